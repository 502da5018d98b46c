// A record of the files that meshkiln wrote below a folder, by which it knows them again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, newerFormat } from './errors.js';
import { type Standing, standingOf } from './ownership.js';
import { writeWhole } from './staging.js';

const LEDGER_VERSION = 1;
const versionSchema = z.object({ version: z.int() });
const ledgerSchema = z.object({
  files: z.record(z.string().regex(/^(?![/\\])(?!(.*[/\\])?\.\.([/\\]|$))[^:]+$/), z.array(z.string())),
  origin: z.unknown().optional(),
});

/** A path from some folder, with forward slashes, and a SHA-256. */
export type Hashes = readonly (readonly [path: string, sha256: string])[];

function parsed(path: string): { text: string; data: unknown } {
  try {
    const text = readFileSync(path, 'utf8');
    return { text, data: JSON.parse(text) };
  } catch {
    return { text: '', data: undefined };
  }
}

export class Ledger {
  /** False where it is missing or damaged, and so vouches for nothing. */
  readonly found: boolean;
  /** What the files were made from. */
  origin: unknown;
  private readonly files: Map<string, string[]>;
  private text: string;

  constructor(
    private readonly folder: string,
    private readonly path: string,
  ) {
    const { text, data } = parsed(path);
    const version = versionSchema.safeParse(data).data?.version ?? 0;
    if (version > LEDGER_VERSION) throw new InputError(`${path}: ${newerFormat('ledger', version, LEDGER_VERSION)}`);
    const known = ledgerSchema.safeParse(data).data;
    this.found = known !== undefined;
    this.files = new Map(Object.entries(known?.files ?? {}));
    this.origin = known?.origin;
    this.text = text;
  }

  get names(): string[] {
    return [...this.files.keys()];
  }

  hashesOf(name: string): readonly string[] {
    return this.files.get(name) ?? [];
  }

  standingOf(name: string, coming?: string): Standing {
    return standingOf(join(this.folder, name), this.hashesOf(name), coming);
  }

  /** Save it before writing them: a run that is killed then leaves each file known, whether old or new. */
  add(files: Hashes): this {
    for (const [name, hash] of files) this.files.set(name, [...new Set([...this.hashesOf(name), hash])]);
    return this;
  }

  /** The file now has this hash, or without one, is no longer ours. */
  settle(name: string, hash?: string): void {
    if (hash === undefined) this.files.delete(name);
    else this.files.set(name, [hash]);
  }

  save(): void {
    const files = Object.fromEntries([...this.files].sort(([a], [b]) => (a < b ? -1 : 1)));
    const text = `${JSON.stringify({ version: LEDGER_VERSION, origin: this.origin, files }, undefined, 1)}\n`;
    if (text !== this.text) writeWhole(this.path, text);
    this.text = text;
  }
}
