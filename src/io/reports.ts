// Files that a call names itself, such as --sheet and --html. They replace whatever is there, but never an input or a locked file.
import { accessSync, constants, existsSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError, messageOf } from './errors.js';
import { checkFileUnlocked } from './locks.js';
import { isSameFile } from './paths.js';
import { writeWhole } from './staging.js';

function writing(path: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new InputError(`${path}: it cannot be written: ${messageOf(error)}`);
  }
}

export function checkReport(path: string, inputs: Iterable<string>): void {
  writing(path, () => {
    for (const input of inputs)
      if (isSameFile(input, path)) throw new Error('this command reads it, or names it for something else too');
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
    checkFileUnlocked(path);
    let nearest = resolve(path);
    while (!existsSync(nearest)) nearest = dirname(nearest);
    accessSync(nearest, constants.W_OK);
  });
}

/** `read` are the files that the run opened, some of which only running an archetype shows. */
export function writeReport(path: string, contents: Uint8Array | string, read: Iterable<string>): void {
  checkReport(path, read);
  writing(path, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    // A pipe or a terminal cannot be renamed onto.
    if (stats && !stats.isFile()) writeFileSync(path, contents);
    else writeWhole(stats ? realpathSync(path) : path, contents);
  });
}
