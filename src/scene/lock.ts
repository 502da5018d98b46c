// Sets and lifts the locks of packages and scenes.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { someOf } from '../batch/locked.js';
import { inspect } from '../batch/packages.js';
import { packageName } from '../formats/package.js';
import { InputError, messageOf, need } from '../io/errors.js';
import { hashFile, hashSharedFile } from '../io/hashes.js';
import type { Hashes } from '../io/ledger.js';
import { damageUnder, liftedBy, lockPath, locksOn, lockText, manifestIn, readLock } from '../io/locks.js';
import { findSaved, inspectScene, isScenePath } from './folder.js';

export interface LockOptions {
  /** Lifts the locks. */
  readonly undo?: boolean;
}

export interface LockResult {
  readonly id: string;
  readonly kind: 'package' | 'scene';
  /** Its folder. */
  readonly path: string;
  /** Whether it now has a lock of its own. */
  readonly locked: boolean;
  /** The ids of the locked scenes that place it. Each keeps it from being replaced too. */
  readonly scenes: readonly string[];
  readonly warnings: readonly string[];
}

const nameOf = (folder: string): string => basename(resolve(folder));
const idOf = (folder: string): string => nameOf(folder).slice('GEN_'.length);

/** With the hashes that they were written with, by path from its folder. */
function filesOfPackage(folder: string): Hashes {
  const path = manifestIn(folder);
  need(existsSync(path), `${folder}: it has no ${basename(path)}, so there is nothing to lock`);
  const listed = inspect(path).files.map((file) => [file.path, file.sha256] as const);
  return [[basename(path), hashFile(path).sha256], ...listed];
}

function filesOfScene(folder: string): Hashes {
  const { assets, files } = inspectScene(folder);
  const placed = assets.flatMap(({ id, sha256 }) => {
    const beside = `../${packageName(id)}`;
    need(
      hashFile(manifestIn(join(folder, beside))).sha256 === sha256,
      `${folder}: ${packageName(id)} is missing, or was baked again after the scene was laid out; run \`meshkiln scene\` again`,
    );
    return filesOfPackage(join(folder, beside)).map(([name, hash]) => [posix.join(beside, name), hash] as const);
  });
  const own = files.map((file) => [file.path, file.sha256] as const);
  return [...new Map([[basename(manifestIn(folder)), hashFile(manifestIn(folder)).sha256], ...own, ...placed])];
}

interface Approval {
  readonly folder: string;
  /** As they are now, which is what was looked at. */
  readonly files: Hashes;
  readonly warnings: readonly string[];
}

function approvalOf(folder: string): Approval {
  const old = readLock(folder);
  need(!old?.isNewer, `${lockPath(folder)}: ${old?.fault}`);
  const written = isScenePath(folder) ? filesOfScene(folder) : filesOfPackage(folder);
  const { missing, altered } = damageUnder({ folder, files: written });
  need(!missing.length, `${folder}: it lacks ${someOf(missing)}; bake it again before you lock it`);
  const files = written.map(([name]) => [name, hashSharedFile(join(folder, name)).sha256] as const);
  const warnings = altered.length ? [`${someOf(altered)} changed after the bake, and is locked as it is now`] : [];
  return { folder, files, warnings };
}

function changing(folder: string, work: (path: string) => void): void {
  try {
    work(lockPath(folder));
  } catch (error) {
    throw new InputError(`${lockPath(folder)}: it cannot be written: ${messageOf(error)}`);
  }
}

/** A bake looks for locks once it has moved the old manifest away, so either it sees this one or this sees it. */
function setLock({ folder, files }: Approval): void {
  const text = lockText(files);
  if (lockText(readLock(folder)?.files ?? []) === text) return;
  changing(folder, (path) => {
    // A link that came with a checkout is not followed, and a folder that a bake is swapping is not made again.
    rmSync(path, { force: true });
    writeFileSync(path, text, { flag: 'wx' });
  });
  const { missing, altered } = damageUnder({ folder, files });
  if (!missing.length && !altered.length) return;
  rmSync(lockPath(folder), { force: true });
  throw new InputError(`${folder}: it was baked again at this moment; look at it once more, and lock it then`);
}

function resultOf(path: string, warnings: readonly string[]): LockResult {
  const locks = locksOn(path);
  const scenes = locks.filter(({ folder }) => folder !== path);
  const locked = locks.length > scenes.length;
  const held = locked ? [] : scenes.map((scene) => `a locked scene still holds it, until ${liftedBy(scene)}`);
  return {
    ...{ id: idOf(path), kind: isScenePath(path) ? 'scene' : 'package', path, locked },
    ...{ scenes: scenes.map(({ folder }) => idOf(folder)), warnings: [...warnings, ...held] },
  };
}

/** Marks packages and scenes as approved, so that no bake replaces them. If one cannot be locked, none is. */
export function lock(paths: readonly string[], { undo = false }: LockOptions = {}): LockResult[] {
  need(
    Array.isArray(paths) && paths.every((path) => typeof path === 'string' && path),
    'the paths must be a list of packages, scenes and folders of them, none of them empty',
  );
  const folders = [...new Map(paths.flatMap(findSaved).map((folder) => [resolve(folder), folder])).values()];
  for (const folder of folders)
    need(/^(GEN|SCN)_\w+$/.test(nameOf(folder)), `${folder}: only a folder named as a bake names it can be locked`);
  if (undo) {
    for (const folder of folders) changing(folder, (path) => rmSync(path, { force: true }));
    return folders.map((folder) => resultOf(folder, []));
  }
  const approvals = folders.map(approvalOf);
  for (const approval of approvals) setLock(approval);
  return approvals.map(({ folder, warnings }) => resultOf(folder, warnings));
}
