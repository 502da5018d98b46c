// A lock is a small file in a package's or a scene's folder. It lists the files that were approved, which nothing replaces.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { messageOf, newerFormat } from './errors.js';
import { hashSharedFile, SETTLED_MS } from './hashes.js';
import type { Hashes } from './ledger.js';
import { InTheWay } from './ownership.js';
import { isSameFile } from './paths.js';
import { readText } from './text-file.js';

const LOCK_VERSION = 1;
const MAX_MEGABYTES = 16;
const MAX_REMEMBERED = 1024;

const versionSchema = z.object({ version: z.int() });
const lockSchema = z.object({
  version: z.literal(LOCK_VERSION),
  files: z.record(z.string().regex(/^(\.\.\/)?(\w+\/)*[\w.-]+$/), z.string()),
});

export interface Lock {
  /** Of the package or the scene. */
  readonly folder: string;
  /** By path from the folder. A scene's are also those of its packages. */
  readonly files: Hashes;
  /** Why it cannot be read. It holds all the same. */
  readonly fault?: string;
  readonly isNewer?: boolean;
}

export const lockPath = (folder: string): string => join(folder, `${basename(resolve(folder))}.lock.json`);

/** It has no date and no name, so that two people who lock one package write the same bytes. */
export function lockText(files: Hashes): string {
  const sorted = files.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return `${JSON.stringify({ version: LOCK_VERSION, files: Object.fromEntries(sorted) }, undefined, 1)}\n`;
}

function parseLock(path: string): Omit<Lock, 'folder'> {
  try {
    const data: unknown = JSON.parse(readText(path, MAX_MEGABYTES));
    const { version } = versionSchema.parse(data);
    if (version > LOCK_VERSION) return { files: [], fault: newerFormat('lock', version, LOCK_VERSION), isNewer: true };
    return { files: Object.entries(lockSchema.parse(data).files) };
  } catch (error) {
    return {
      files: [],
      fault: `the lock is damaged (${error instanceof z.ZodError ? 'it lists no files' : messageOf(error)})`,
    };
  }
}

/** By the hash of the file: a batch asks of each scene's lock once for each asset. */
const parsed = new Map<string, Omit<Lock, 'folder'>>();

export function readLock(folder: string): Lock | undefined {
  const path = lockPath(folder);
  if (!existsSync(path)) return undefined;
  const { sha256 } = hashSharedFile(path);
  const lock = parsed.get(sha256) ?? parseLock(path);
  if (parsed.size >= MAX_REMEMBERED) parsed.clear();
  if (!lock.fault) parsed.set(sha256, lock);
  return { ...lock, folder };
}

const foldersIn = (out: string, pattern: RegExp): string[] =>
  readdirSync(out)
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(out, name));

let listed: { stamp: string; scenes: string[] } | undefined;

/** A folder of thousands is listed again only when it has changed. */
function scenesIn(out: string): string[] {
  const stats = statSync(out, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return [];
  const stamp = `${out} ${stats.ino} ${stats.ctimeMs}`;
  if (listed?.stamp === stamp) return listed.scenes;
  const scenes = foldersIn(out, /^SCN_\w+$/);
  if (Date.now() - stats.ctimeMs > SETTLED_MS) listed = { stamp, scenes };
  return scenes;
}

const locksOf = (folders: readonly string[]): Lock[] => folders.flatMap((folder) => readLock(folder) ?? []);

/** Some disks take names that differ in case for one. */
const isAt = (lock: Lock, name: string, path: string): boolean =>
  name.toLowerCase().endsWith(basename(path).toLowerCase()) && isSameFile(join(lock.folder, name), path);

const hashIn = (lock: Lock, path: string): string | undefined =>
  lock.files.find(([name]) => isAt(lock, name, path))?.[1];

export const manifestIn = (folder: string): string => join(folder, `${basename(resolve(folder))}.manifest`);

/** The folder's own lock, and then those of the scenes that place it. */
export const locksOn = (folder: string): Lock[] => [
  ...locksOf([folder]),
  ...locksOf(scenesIn(join(folder, '..'))).filter(
    (lock) => !isSameFile(lock.folder, folder) && hashIn(lock, manifestIn(folder)),
  ),
];

export const liftedBy = ({ folder }: Lock): string => `\`meshkiln lock --undo ${folder}\``;

export function refusalBy(lock: Lock, path: string): InTheWay {
  const { folder, fault } = lock;
  if (fault)
    return new InTheWay(`${lockPath(folder)}: ${fault}. It may hold ${path}; restore it, or run ${liftedBy(lock)}`);
  return new InTheWay(
    `${path} is locked${path === folder ? '' : ` with ${folder}`}; only ${liftedBy(lock)} lifts that`,
  );
}

/** Throws unless a package's or a scene's folder may be written. */
export function checkUnlocked(folder: string): void {
  const isPackage = basename(folder).startsWith('GEN_') && existsSync(folder);
  const unknown = isPackage ? locksOf(scenesIn(dirname(folder))).filter(({ fault }) => fault) : [];
  const [lock] = [...locksOn(folder), ...unknown];
  if (lock) throw refusalBy(lock, folder);
}

/** Throws if a lock holds the file that is there, unless `coming` is the hash that was approved. */
export function checkFileUnlocked(path: string, coming?: string): void {
  if (!existsSync(path)) return;
  const real = realpathSync(path);
  for (const folder of new Set([resolve(path), real].flatMap((file) => [dirname(file), dirname(dirname(file))]))) {
    const name = basename(folder);
    const isShared = name === 'textures';
    if (!isShared && !/^(GEN|SCN)_\w+$/.test(name)) continue;
    for (const lock of isShared ? locksOf(foldersIn(dirname(folder), /^(GEN|SCN)_\w+$/)) : locksOn(folder)) {
      const approved = hashIn(lock, real);
      const isHeld = approved === undefined ? isSameFile(lockPath(lock.folder), real) : approved !== coming;
      if (isHeld || lock.fault) throw refusalBy(lock, path);
    }
  }
}

/** The lock's files that are not as they were approved, by path from its folder. */
export function damageUnder({ folder, files }: Lock): { missing: string[]; altered: string[] } {
  const found = files.map(([name, approved]) => ({ name, approved, now: hashSharedFile(join(folder, name)).sha256 }));
  return {
    missing: found.filter(({ now }) => !now).map(({ name }) => name),
    altered: found.filter(({ now, approved }) => now && now !== approved).map(({ name }) => name),
  };
}
