// The viewer reads the output folder through these alone, so that no link leads it outside.
import { readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../io/errors.js';
import { isBelow } from '../io/paths.js';

export const manifestPath = (id: string): string => `GEN_${id}/GEN_${id}.manifest`;

/** Nothing for a path that is missing or cannot be reached. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Changes when a file is replaced or written to. */
export const stampOf = ({ ino, size, ctimeMs }: Stats): string => `${ino}-${size}-${ctimeMs}`;

export const isFileIn = (folder: string, name: string): boolean =>
  Boolean(statsOf(join(folder, name))?.isFile()) && isBelow(folder, join(folder, name));

export function pathIn(folder: string, name: string): string {
  if (isFileIn(folder, name)) return join(folder, name);
  const cause = statsOf(join(folder, name))?.isFile() ? 'it is a link that leads outside the folder' : 'it is missing';
  throw new InputError(`${name}: ${cause}`);
}

export const readIn = (folder: string, name: string): Uint8Array => readFileSync(pathIn(folder, name));
