// What an output folder remembers: a file for each asset, so that machines can share it and shards can be merged.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Packr } from 'msgpackr';
import { z } from 'zod';
import type { Recipe } from '../../systems/state/recipe.js';
import { isShared, packageName } from '../formats/package.js';
import { InputError, messageOf, newerFormat } from '../io/errors.js';
import { type HashedFile, hashFile, hashSharedFile, isUnchanged, sha256 } from '../io/hashes.js';
import type { Hashes } from '../io/ledger.js';
import { locksOn } from '../io/locks.js';
import { nameOfRead, pathOfRead, relativeName } from '../io/paths.js';
import { discard, STATE_FOLDER, stagingPath, sweepStaging, writeWhole } from '../io/staging.js';
import { discardDump } from './dump-file.js';
import { engineHash } from './engine-hash.js';
import { type Origin, restoredFrom, storedFrom, type Whereabouts } from './origin.js';
import type { Reads } from './task.js';

const JOURNAL_VERSION = 1;
const packr = new Packr({ useRecords: false });

const hashes = z.array(z.tuple([z.string(), z.string()]).readonly());
const saferSetting = z.object({
  stage: z.string(),
  setting: z.string(),
  value: z.number(),
  gate: z.string(),
  refusal: z.string(),
});
const entrySchema = z.object({
  version: z.literal(JOURNAL_VERSION),
  key: z.string(),
  /** All that the bake read, from its source's folder. */
  sources: hashes,
  /** The working folder, from there too, where a read may have depended on it. */
  cwd: z.string().optional(),
  /** From the package's folder. */
  files: hashes,
  warnings: z.array(z.string()),
  safer: z.object({ retries: z.number(), settings: z.array(saferSetting) }).optional(),
  /** The source's `Whereabouts`, from the output folder. */
  from: z.unknown().optional(),
});
type Entry = z.output<typeof entrySchema>;

export interface Cached {
  readonly reads: Reads;
  readonly warnings: readonly string[];
  readonly safer?: Entry['safer'];
  /** Notes where the source is now, so that one that has moved is still known once it is edited. */
  nowFrom(whereabouts: Whereabouts): void;
}

const sorted = (record: object): unknown[] =>
  Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));

/** Holds no folder, so that a project can move. */
function keyOf({ instances: _, source, set, palette, ...settings }: Recipe): string {
  const from = source.kind === 'archetype' ? source : { ...source, path: basename(source.path) };
  return sha256(JSON.stringify([engineHash(), ...[from, set, palette, settings].map(sorted)]));
}

const folderOf = ({ source }: Recipe): string => (source.kind === 'archetype' ? '' : dirname(source.path));

const markPath = (out: string, id: string): string => join(out, STATE_FOLDER, 'unfinished', id);

/** Why a package is not what was last asked for, if it is not. `folder` is the package's own. */
export function stalenessOf(folder: string): string | undefined {
  const whole = resolve(folder);
  const mark = markPath(dirname(whole), basename(whole).replace(/^GEN_/, ''));
  // What is approved is what is wanted, whatever was tried after it was baked.
  if (!existsSync(mark) || locksOn(whole).length) return undefined;
  return `it is stale: a later bake of it failed, because ${readFileSync(mark, 'utf8') || 'it never finished'}`;
}

export class JournalReader {
  constructor(readonly out: string) {}

  protected entryPath(id: string): string {
    return join(this.out, STATE_FOLDER, 'journal', id);
  }

  private unpacked(id: string): unknown {
    try {
      return packr.unpack(readFileSync(this.entryPath(id)));
    } catch {
      return undefined;
    }
  }

  /** An entry that is missing or damaged costs one bake. */
  protected entry(id: string): Entry | undefined {
    return entrySchema.safeParse(this.unpacked(id)).data;
  }

  get ids(): string[] {
    return existsSync(this.entryPath('')) ? readdirSync(this.entryPath('')) : [];
  }

  filesOf(id: string): Hashes {
    return this.entry(id)?.files ?? [];
  }

  whereaboutsOf(id: string): Whereabouts | undefined {
    return restoredFrom(this.out, this.entry(id)?.from);
  }

  /** For a package whose manifest is lost. It is known only where the source was a file. */
  originOf(id: string): Origin | undefined {
    const [whereabouts, sources] = [this.whereaboutsOf(id), this.entry(id)?.sources];
    return whereabouts && sources?.length ? { ...whereabouts, name: sources[0][0], sources } : undefined;
  }

  /** Says so, where a later release made the asset's entry. */
  warningsAbout(id: string): string[] {
    const version = Object(this.unpacked(id)).version;
    if (!(version > JOURNAL_VERSION)) return [];
    return [`${newerFormat('journal', version, JOURNAL_VERSION)} to reuse the packages of that release`];
  }
}

let openJournals = 0;

export class Journal extends JournalReader {
  constructor(out: string) {
    super(out);
    try {
      for (const name of ['staging', 'journal', 'unfinished'])
        mkdirSync(join(out, STATE_FOLDER, name), { recursive: true });
      sweepStaging(out, openJournals === 0);
    } catch (error) {
      throw new InputError(`${out}: it cannot be used as the output folder: ${messageOf(error)}`);
    }
    openJournals++;
  }

  private put(id: string, entry: Entry): void {
    writeWhole(this.entryPath(id), packr.pack(entry), stagingPath(this.out));
  }

  /** A bake from the command line leaves the package with the recipe that last named it. */
  private stored(id: string, { paths, recipeFile }: Whereabouts): Whereabouts {
    return storedFrom(this.out, { paths, recipeFile: recipeFile ?? this.whereaboutsOf(id)?.recipeFile });
  }

  /** Where the asset's package is intact, and baking it again would change nothing. */
  current(recipe: Recipe): Cached | undefined {
    const { id } = recipe;
    const entry = this.entry(id);
    if (entry?.key !== keyOf(recipe)) return undefined;
    if (entry.cwd !== undefined && entry.cwd !== relativeName(folderOf(recipe), '.')) return undefined;
    const files = entry.sources.map(([name, sha256]) => ({
      path: pathOfRead(folderOf(recipe), name),
      bytes: 0,
      sha256,
    }));
    const isIntact = ([path, hash]: Hashes[number]): boolean =>
      (isShared(path) ? hashSharedFile : hashFile)(join(this.out, packageName(id), path)).sha256 === hash;
    if (!files.every(isUnchanged) || !entry.files.every(isIntact)) return undefined;
    const nowFrom = (whereabouts: Whereabouts): void => {
      const from = this.stored(id, whereabouts);
      if (!isDeepStrictEqual(from, entry.from)) this.put(id, { ...entry, from });
    };
    return { reads: { files }, warnings: entry.warnings, safer: entry.safer, nowFrom };
  }

  /** From now until `finish`, an older package is stale, even if this process is killed. Gives a way to take that back. */
  begin(id: string): () => void {
    const mark = markPath(this.out, id);
    const earlier = existsSync(mark) ? readFileSync(mark, 'utf8') : undefined;
    mkdirSync(dirname(mark), { recursive: true });
    writeFileSync(mark, '');
    return () => {
      // Another bake may have settled it since.
      if (this.cutOffAt(id) === undefined) return;
      if (earlier === undefined) discard(mark);
      else this.fail(id, earlier);
    };
  }

  fail(id: string, reason: string): void {
    writeWhole(markPath(this.out, id), reason, stagingPath(this.out));
  }

  /** When a bake of it began that was never heard of again, in milliseconds. */
  cutOffAt(id: string): number | undefined {
    const stats = statSync(markPath(this.out, id), { throwIfNoEntry: false });
    return stats?.size === 0 ? stats.mtimeMs : undefined;
  }

  record(
    recipe: Recipe,
    { reads, files, warnings, safer }: Omit<Cached, 'nowFrom'> & { files: readonly HashedFile[] },
    whereabouts: Whereabouts,
  ): void {
    this.put(recipe.id, {
      version: JOURNAL_VERSION,
      key: reads.untraced ? '' : keyOf(recipe),
      sources: reads.files.map(({ path, sha256 }) => [nameOfRead(folderOf(recipe), path), sha256]),
      ...(reads.followsCwd && { cwd: relativeName(folderOf(recipe), '.') }),
      files: files.map(({ path, sha256 }) => [path, sha256]),
      warnings: [...warnings],
      ...(safer && { safer }),
      from: this.stored(recipe.id, whereabouts),
    });
  }

  /** The package is what was asked for, so what an earlier failure left is cleared. */
  finish(id: string): void {
    if (!existsSync(markPath(this.out, id))) return;
    discardDump(this.out, id);
    discard(markPath(this.out, id));
  }

  /** Call it once the workers have ended. */
  close(): void {
    sweepStaging(this.out, --openJournals === 0);
  }
}
