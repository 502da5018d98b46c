// Puts a package in the output folder, whole or not at all, and leaves every other file as it is.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isShared, type PackageFiles } from '../formats/package.js';
import { BakeError, InputError, messageOf } from '../io/errors.js';
import { hashConstant, hashSharedFile } from '../io/hashes.js';
import { checkFileUnlocked, checkUnlocked, lockPath } from '../io/locks.js';
import { checkFree, InTheWay } from '../io/ownership.js';
import { isSameFile } from '../io/paths.js';
import { discard, errorCode, move, moveIfThere, stagingPath, writeWhole } from '../io/staging.js';
import { PackageFolder, type Permit } from './package-folder.js';

/** The code of a failure that every later asset would meet too. */
export const DISK_FULL = 'disk-full';

export function writeFailure(out: string, error: unknown): BakeError {
  return ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error))
    ? new BakeError(DISK_FULL, `there is no room left for ${out}: ${messageOf(error)}`)
    : new BakeError('cannot-write', `it cannot be saved in ${out}: ${messageOf(error)}`);
}

export interface Saving extends Permit {
  readonly out: string;
  readonly id: string;
  /** The files that the bake read, which nothing may replace. */
  readonly inputs: readonly string[];
}

type Move = readonly [from: string, to: string];

function stage(staged: string, own: PackageFiles): void {
  // Not recursive: a folder that was swept away must not come back with half of its files.
  for (const folder of new Set(['.', ...[...own.keys()].map(dirname)])) mkdirSync(join(staged, folder));
  for (const [name, bytes] of own) writeFileSync(join(staged, name), bytes);
}

/** Makes every move, or takes back those that it made. `between` may throw, once the old files have left. */
function moveAll(leaving: readonly Move[], between: () => void, arriving: readonly Move[]): void {
  const made: Move[] = [];
  try {
    for (const [from, to] of leaving) if (moveIfThere(from, to)) made.push([from, to]);
    between();
    for (const [from, to] of arriving) {
      mkdirSync(dirname(to), { recursive: true });
      move(from, to);
      made.push([from, to]);
    }
  } catch (error) {
    for (const [from, to] of made.reverse()) moveIfThere(to, from);
    throw error;
  }
}

const changedMaps = (folder: PackageFolder, files: PackageFiles): [string, Uint8Array][] =>
  [...files].filter(
    ([name, bytes]) => isShared(name) && hashSharedFile(join(folder.path, name)).sha256 !== hashConstant(bytes),
  );

/** The names of the files that make way. Throws if one that must do so is someone's work. */
function outgoing(folder: PackageFolder, files: PackageFiles, { replace, inputs }: Saving): string[] {
  checkUnlocked(folder.path);
  folder.checkIsPackage(replace);
  for (const [name, bytes] of changedMaps(folder, files))
    checkFileUnlocked(join(folder.path, name), hashConstant(bytes));
  return [...new Set([folder.manifestName, ...folder.ledger.names, ...files.keys()])].filter((name) => {
    const [path, bytes] = [join(folder.path, name), files.get(name)];
    if (isShared(name) && !bytes) return false;
    const standing = folder.standingOf(name, bytes && hashConstant(bytes));
    if (bytes) checkFree(path, standing, replace);
    if (standing === 'missing' || isShared(name)) return false;
    if (!inputs.some((input) => isSameFile(input, path))) return bytes !== undefined || standing === 'ours';
    if (bytes) throw new InTheWay(`${path} is a source of this bake; give the asset another id, or another --out`);
    return false;
  });
}

function replacePackage(folder: PackageFolder, files: PackageFiles, saving: Saving): void {
  const old = outgoing(folder, files, saving);
  const own = new Map([...files].filter(([name]) => !isShared(name)));
  const [staged, retired] = [stagingPath(saving.out), stagingPath(saving.out)];
  // A lock may have been set since `outgoing` looked, and may have left with the folder.
  const checkAgain = (): void => {
    if (existsSync(join(retired, basename(lockPath(folder.path))))) throw new InTheWay(`${folder.path} is locked`);
    checkUnlocked(folder.path);
  };
  try {
    for (const [name, bytes] of changedMaps(folder, files))
      writeWhole(join(folder.path, name), bytes, stagingPath(saving.out));
    stage(staged, own);
    if (folder.holdsOnly(old)) moveAll([[folder.path, retired]], checkAgain, [[staged, folder.path]]);
    else {
      // Other files must not move even for a moment, so ours go one by one: the manifest out first, and in last.
      for (const name of folder.ledger.names.filter(isShared)) folder.ledger.settle(name);
      folder.ledger.add([...own].map(([name, bytes]) => [name, hashConstant(bytes)])).save();
      mkdirSync(retired);
      moveAll(
        old.map((name, at) => [join(folder.path, name), join(retired, String(at))]),
        checkAgain,
        [...own.keys()].map((name) => [join(staged, name), join(folder.path, name)]),
      );
    }
    discard(folder.ledgerPath);
  } finally {
    discard(staged);
    discard(retired);
  }
}

/** What another bake into the same folder can cause, by saving this package or sweeping at the same moment. */
const RACES = ['ENOTEMPTY', 'EEXIST', 'ENOENT'];
const ATTEMPTS = 5;

/** The manifest is the last of `files`. */
export function savePackage(files: PackageFiles, saving: Saving): void {
  for (let attempt = 1; ; attempt++) {
    const folder = new PackageFolder(saving.out, saving.id, saving.remembered);
    try {
      replacePackage(folder, files, saving);
      return;
    } catch (error) {
      if (attempt < ATTEMPTS && (RACES.includes(errorCode(error)) || folder.hasChanged)) continue;
      throw error instanceof InputError ? error : writeFailure(saving.out, error);
    }
  }
}
