// Files in someone's engine project.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { relativeName } from '../formats/paths.js';
import { InputError, messageOf } from '../standard/errors.js';

export interface ProjectFile {
  /** From the project's folder, with forward slashes. */
  readonly path: string;
  /** Called once in an export, however many packages name the file. */
  contents(): Uint8Array | string;
  /** The engine or the user goes on to edit it, so it is written only where it is missing. */
  readonly isSeed?: boolean;
}

const ENGINES = join(dirname(createRequire(import.meta.url).resolve('#package')), 'src/export/engines');

/** A file of `engines/`, to be copied to `path`. */
export const shipped = (name: string, path: string): ProjectFile => ({
  path,
  contents: () => readFileSync(join(ENGINES, name)),
});

export function shippedFolder(name: string, path: string): ProjectFile[] {
  return readdirSync(join(ENGINES, name), { withFileTypes: true }).flatMap((entry) =>
    (entry.isDirectory() ? shippedFolder : shipped)(`${name}/${entry.name}`, `${path}/${entry.name}`),
  );
}

/** Engines watch their folders, but pass over names that start with a dot. */
function replaceWhole(path: string, bytes: Uint8Array): void {
  const staged = join(dirname(path), `.${basename(path)}.${process.pid}`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(staged, bytes);
    renameSync(staged, path);
  } finally {
    rmSync(staged, { force: true });
  }
}

export class Project {
  private readonly written = new Set<string>();

  constructor(private readonly folder: string) {
    if (folder === '') throw new InputError('the project has no name; write . for this folder');
    if (existsSync(folder) && !statSync(folder).isDirectory())
      throw new InputError(`${folder}: it is a file; name the project's folder`);
  }

  /** A file that is right already is not touched, so the engine does not import it again. */
  write(files: readonly ProjectFile[]): void {
    for (const { path, contents, isSeed } of files) {
      const whole = join(this.folder, path);
      if (this.written.has(path) || (isSeed && existsSync(whole))) continue;
      const bytes = Buffer.from(contents());
      try {
        if (!(existsSync(whole) && bytes.equals(readFileSync(whole)))) replaceWhole(whole, bytes);
      } catch (error) {
        throw new InputError(`${whole}: it cannot be written: ${messageOf(error)}`);
      }
      this.written.add(path);
    }
  }

  /** Removes the files of a folder that match and that this export did not write, with the engine's notes on them. */
  sweep(folder: string, ours: RegExp): void {
    const whole = join(this.folder, folder);
    for (const name of existsSync(whole) ? readdirSync(whole) : []) {
      if (!ours.test(name) || this.written.has(relativeName(this.folder, join(whole, name)))) continue;
      for (const suffix of ['', '.meta', '.import']) rmSync(join(whole, name + suffix), { force: true });
    }
  }
}
