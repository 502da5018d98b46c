// The files that an export puts in a project.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export interface ProjectFile {
  /** From the project's folder, with forward slashes. */
  readonly path: string;
  /** Called once in an export, however many packages name the file. */
  contents(): Uint8Array | string;
  /** The engine or the user goes on to edit it, so it is written only where it is missing. */
  readonly isSeed?: boolean;
}

const ENGINES = join(dirname(createRequire(import.meta.url).resolve('#package')), 'src/export/engines');

export const readShipped = (name: string): Buffer => readFileSync(join(ENGINES, name));

/** A file of `engines/`, to be copied to `path`. */
const shipped = (name: string, path: string): ProjectFile => ({ path, contents: () => readShipped(name) });

export function shippedFolder(name: string, path: string): ProjectFile[] {
  return readdirSync(join(ENGINES, name), { withFileTypes: true }).flatMap((entry) =>
    (entry.isDirectory() ? shippedFolder : shipped)(`${name}/${entry.name}`, `${path}/${entry.name}`),
  );
}

export const shippedText = (name: string): string => readFileSync(join(ENGINES, name), 'utf8');
