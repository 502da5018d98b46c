// A failed bake's dump in the output folder. A dump is known by its identifier, since nobody can edit one.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DUMP_FORMAT } from '../formats/dump.js';
import { dumpPath } from '../formats/package.js';
import { whyKept } from '../io/ownership.js';
import { discard, stagingPath, writeWhole } from '../io/staging.js';

const isDump = (path: string): boolean =>
  Boolean(statSync(path, { throwIfNoEntry: false })?.isFile()) &&
  readFileSync(path).toString('latin1', 4, 8) === DUMP_FORMAT.identifier;

/** Returns its path. */
export function saveDump(out: string, id: string, bytes: Uint8Array): string {
  const path = join(out, dumpPath(id));
  if (existsSync(path) && !isDump(path)) throw new Error(whyKept(path, 'foreign'));
  writeWhole(path, bytes, stagingPath(out));
  return path;
}

export function discardDump(out: string, id: string): void {
  const path = join(out, dumpPath(id));
  if (isDump(path)) discard(path);
}
