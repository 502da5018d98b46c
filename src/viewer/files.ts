// The viewer reads the output folder through these alone, so that no link leads it outside.
import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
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

const MAX_FOLDERS_SEARCHED = 5000;
const NO_SOURCES_HERE = /^(\.|GEN_|node_modules$)/;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Where a package's source may lie, nearest first. */
export function* filesNamed(name: string, root: string): Generator<string> {
  const folders = [root];
  for (let at = 0; at < Math.min(folders.length, MAX_FOLDERS_SEARCHED); at++) {
    for (const entry of entriesOf(folders[at])) {
      const path = join(folders[at], entry.name);
      if (entry.isFile() && entry.name === name) yield path;
      else if (entry.isDirectory() && !NO_SOURCES_HERE.test(entry.name)) folders.push(path);
    }
  }
}
