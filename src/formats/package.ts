// A package's files on disk.
import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Holds all that may differ between two runs, but for the dumps. */
export const STATE_FOLDER = '.meshkiln';

export const packageName = (id: string): string => `GEN_${id}`;

/** By path from the package's folder. A shared map's path starts with `../`. */
export type PackageFiles = Map<string, Uint8Array>;

const stagingPath = (out: string): string => join(out, STATE_FOLDER, 'staging', `${process.pid}-${randomUUID()}`);

async function writeNew(path: string, bytes: Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
}

/** The file appears whole or not at all, however many workers race to write it. */
export async function writeWhole(out: string, path: string, bytes: Uint8Array): Promise<void> {
  const staged = stagingPath(out);
  await writeNew(staged, bytes);
  await mkdir(dirname(path), { recursive: true });
  await rename(staged, path);
}

/** Puts the package in place of any older one, whole or not at all. */
export async function savePackage(out: string, id: string, files: PackageFiles): Promise<void> {
  const folder = join(out, packageName(id));
  const [staged, retired] = [stagingPath(out), stagingPath(out)];
  try {
    for (const [path, bytes] of files) {
      if (!path.startsWith('../')) await writeNew(join(staged, path), bytes);
      else if (!(await readFile(join(folder, path)).catch(() => undefined))?.equals(bytes))
        await writeWhole(out, join(folder, path), bytes);
    }
    await rename(folder, retired).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    await rename(staged, folder);
  } finally {
    await Promise.all([staged, retired].map((path) => rm(path, { recursive: true, force: true })));
  }
}
