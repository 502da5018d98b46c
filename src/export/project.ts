// Someone's engine project or web folder. Ledgers in it say which files are ours, so that every other is left alone.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../io/errors.js';
import { hashFile, sha256 } from '../io/hashes.js';
import { type Hashes, Ledger } from '../io/ledger.js';
import { checkFileUnlocked } from '../io/locks.js';
import { checkFree, isFree, type Standing, whyKept } from '../io/ownership.js';
import { discard, writeWhole } from '../io/staging.js';
import type { ProjectFile } from './files.js';

interface Change {
  readonly path: string;
  readonly bytes: Uint8Array | string;
  readonly hash: string;
  readonly standing: Standing;
}

export interface ProjectOptions {
  readonly folder: string;
  readonly replace: boolean;
  readonly onKept: (message: string) => void;
}

export class Project {
  /** The files that this export has dealt with. */
  private readonly met = new Set<string>();

  readonly folder: string;
  readonly replace: boolean;
  private readonly onKept: ProjectOptions['onKept'];

  /** `assets` is the folder in it that holds the packages. */
  constructor(
    private readonly assets: string,
    { folder, replace, onKept }: ProjectOptions,
  ) {
    [this.folder, this.replace, this.onKept] = [folder, replace, onKept];
    if (folder === '') throw new InputError('the project has no name; write . for this folder');
    if (existsSync(folder) && !statSync(folder).isDirectory())
      throw new InputError(`${folder}: it is a file; name the project's folder`);
  }

  /** Engines pass over a folder whose name starts with a dot. `unrecorded` finds our files where there is no ledger. */
  ledger(name: string, unrecorded: () => Hashes = () => []): Ledger {
    const ledger = new Ledger(this.folder, join(this.folder, this.assets, '.exported', `${name}.json`));
    return ledger.found ? ledger : ledger.add(unrecorded());
  }

  /** The files that are not yet as they should be. One that is right is not touched, so it is not imported again. */
  plan(ledger: Ledger, files: readonly ProjectFile[]): Change[] {
    const byPath = new Map(files.filter(({ path }) => !this.met.has(path)).map((file) => [file.path, file]));
    return [...byPath.values()].flatMap(({ path, contents, isSeed }) => {
      if (isSeed && existsSync(join(this.folder, path))) return [];
      const bytes = contents();
      const hash = sha256(bytes);
      return { path, bytes, hash, standing: this.writing(path, () => ledger.standingOf(path, hash)) };
    });
  }

  /** Throws for someone's file that would have to change, and so would no longer fit the files round it. */
  checkFits(ledger: Ledger, changes: readonly Change[]): void {
    for (const { path, hash, standing } of changes)
      if (!ledger.hashesOf(path).includes(hash)) checkFree(join(this.folder, path), standing, this.replace);
  }

  private writing<T>(path: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new InputError(`${join(this.folder, path)}: it cannot be written: ${messageOf(error)}`);
    }
  }

  /** Writes them in order, but for edited and foreign ones, which are kept and reported. */
  apply(ledger: Ledger, changes: readonly Change[]): void {
    const isTaken = ({ path, standing }: Change): boolean =>
      isFree(standing) ||
      (this.replace && !statSync(join(this.folder, path), { throwIfNoEntry: false })?.isDirectory());
    const taken = changes.filter(isTaken);
    for (const { path, standing } of changes.filter((change) => !isTaken(change)))
      this.onKept(`${whyKept(join(this.folder, path), standing)}, and was kept; --replace takes meshkiln's`);
    for (const { path } of changes) this.met.add(path);
    if (!taken.length) return;
    const differs = ({ path, hash }: Change): boolean => hashFile(join(this.folder, path)).sha256 !== hash;
    const written = taken.filter(differs);
    for (const { path, hash } of written) checkFileUnlocked(join(this.folder, path), hash);
    this.writing(this.assets, () => ledger.add(taken.map(({ path, hash }) => [path, hash])).save());
    for (const { path, bytes } of written) this.writing(path, () => writeWhole(join(this.folder, path), bytes));
    for (const { path, hash } of taken) ledger.settle(path, hash);
    this.writing(this.assets, () => ledger.save());
  }

  /** Removes the ledger's files that are not among these, where nobody has changed them. */
  sweep(ledger: Ledger, files: readonly ProjectFile[]): void {
    const wanted = new Set(files.map(({ path }) => path));
    for (const path of ledger.names.filter((name) => !wanted.has(name))) {
      if (ledger.standingOf(path) === 'ours') this.writing(path, () => discard(join(this.folder, path)));
      ledger.settle(path);
    }
    this.writing(this.assets, () => ledger.save());
  }

  read(path: string): Buffer | undefined {
    const whole = join(this.folder, path);
    return statSync(whole, { throwIfNoEntry: false })?.isFile() ? readFileSync(whole) : undefined;
  }
}
