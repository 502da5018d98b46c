// The rule for all that writes: only a file that meshkiln wrote, and that nobody has changed, is replaced or removed.
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { InputError } from './errors.js';
import { sha256 } from './hashes.js';
import { isIntact } from './intact.js';

/** A file of ours that can no longer be read is still `ours`, since nobody's work is in it. */
export type Standing = 'missing' | 'ours' | 'edited' | 'foreign';

/** Writing would cost someone's work. Nothing has been changed. */
export class InTheWay extends InputError {}

/** Version control may change a text's line endings, which is no edit. */
export const withLineFeeds = (file: Buffer): Buffer =>
  Buffer.from(file.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');

/** `written` are the hashes of what meshkiln put at this path, and `coming` is that of what it would put there now. */
export function standingOf(path: string, written: readonly string[], coming?: string): Standing {
  if (!lstatSync(path, { throwIfNoEntry: false })) return 'missing';
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return 'foreign';
  const file = readFileSync(path);
  const isKnown = (hash: string): boolean => hash === coming || written.includes(hash);
  if (isKnown(sha256(file)) || (!file.includes(0) && isKnown(sha256(withLineFeeds(file))))) return 'ours';
  if (!written.length) return 'foreign';
  return isIntact(path, file) ? 'edited' : 'ours';
}

export const isFree = (standing: Standing): boolean => standing === 'missing' || standing === 'ours';

export const whyKept = (path: string, standing: Standing): string =>
  `${path} ${standing === 'edited' ? 'was edited after meshkiln wrote it' : "is not meshkiln's, or was edited"}`;

export const inTheWay = (cause: string): InTheWay =>
  new InTheWay(`${cause}; move it away, or give --replace to write over it`);

/** Throws unless the file may be written. No flag lets a folder be replaced. */
export function checkFree(path: string, standing: Standing, replace: boolean): void {
  if (isFree(standing)) return;
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new InTheWay(`${path} is a folder; move it away`);
  if (!replace) throw inTheWay(whyKept(path, standing));
}
