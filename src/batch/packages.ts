// Packages as they lie on disk.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isUsersDesign } from '../../systems/state/recipe.js';
import { tileDensitiesOf } from '../formats/detail.js';
import { decodeManifest, type Manifest } from '../formats/manifest.js';
import { InputError, messageOf } from '../io/errors.js';
import { sha256 } from '../io/hashes.js';
import { damageUnder, lockPath, locksOn, manifestIn } from '../io/locks.js';
import type { Standard } from '../standard/standard.js';

export interface Validation {
  readonly id: string;
  readonly kind: 'package' | 'scene';
  /** Its folder. */
  readonly path: string;
  readonly valid: boolean;
  readonly problems: readonly { readonly code: string; readonly message: string }[];
  readonly warnings: readonly string[];
}

const isPackageName = (name: string): boolean => /^GEN_\w+$/.test(name);

/** The package folders that a path means: the package itself, one of its two files, or a folder of packages. */
export function findPackages(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${path}: there is no such file or folder`);
  if (!stats.isDirectory() && !/^GEN_\w+\.(glb|manifest)$/.test(basename(path)))
    throw new InputError(`${path}: it is not a package's GLB or manifest`);
  if (!stats.isDirectory()) return [dirname(path)];
  const entries = readdirSync(path, { withFileTypes: true });
  if (isPackageName(basename(resolve(path))) || entries.some(({ name }) => name.endsWith('.manifest'))) return [path];
  const folders = entries
    .filter((entry) => entry.isDirectory() && isPackageName(entry.name))
    .map(({ name }) => join(path, name));
  if (!folders.length) throw new InputError(`${path}: it holds no package`);
  return folders.sort();
}

function readManifest(folder: string): Manifest {
  const name = readdirSync(folder).find((file) => file.endsWith('.manifest'));
  if (!name) throw new InputError(`${folder}: the manifest is missing`);
  if (name.startsWith('SCN_')) throw new InputError(`${folder}: it is a scene, which \`inspectScene\` reads`);
  return decodeManifest(readFileSync(join(folder, name)), join(folder, name));
}

/** A package's manifest. */
export function inspect(path: string): Manifest {
  if (path.endsWith('.manifest') && statSync(path, { throwIfNoEntry: false })?.isFile())
    return decodeManifest(readFileSync(path), path);
  const folders = findPackages(path);
  if (folders.length > 1)
    throw new InputError(`${path}: it holds ${folders.length} packages; name one, such as ${folders[0]}`);
  return readManifest(folders[0]);
}

export function checkFiles(folder: string, { files }: Pick<Manifest, 'files'>): Validation['problems'] {
  return files.flatMap(({ path, sha256: expected }) => {
    if (!statSync(join(folder, path), { throwIfNoEntry: false })?.isFile())
      return [{ code: 'file-missing', message: `${path} is missing` }];
    return sha256(readFileSync(join(folder, path))) === expected
      ? []
      : [{ code: 'file-changed', message: `${path} does not have the hash in the manifest` }];
  });
}

/** The manifest vouches for the other files, so a package that was swapped whole shows only here. */
export function checkLocks(folder: string): Validation['problems'] {
  const manifest = basename(manifestIn(folder));
  return locksOn(folder).flatMap((lock) => {
    if (lock.fault) return { code: 'lock-unreadable', message: `${lockPath(lock.folder)}: ${lock.fault}` };
    const { altered } = damageUnder({ ...lock, files: lock.files.filter(([name]) => basename(name) === manifest) });
    return altered.map(() => ({
      code: 'lock-broken',
      message: `it is not what ${lockPath(lock.folder)} approves`,
    }));
  });
}

/** Checks its files' hashes, and runs the gates again: by `standard`, or else by the one that it records. */
export async function validatePackage(folder: string, standard: Standard | undefined): Promise<Validation> {
  const [{ readModel }, { judge }] = await Promise.all([
    import('../formats/read-package.js'),
    import('../standard/gates/judge.js'),
  ]);
  let id = basename(resolve(folder)).replace('GEN_', '');
  const problems: Validation['problems'][number][] = [];
  const warnings: string[] = [];
  let reading = 'manifest';
  try {
    const manifest = readManifest(folder);
    id = manifest.id;
    reading = 'glb';
    problems.push(...checkFiles(folder, manifest));
    const read = (path: string): Uint8Array => readFileSync(join(folder, path));
    const model = await readModel(manifest, read);
    const recipe = JSON.parse(manifest.recipe);
    for (const { outcome, code, message } of judge(model, standard ?? JSON.parse(manifest.standard), {
      bevelled: recipe.bevel,
      isUsers: isUsersDesign(recipe, JSON.parse(manifest.standard)),
      atlas: recipe.atlas,
      tileDensities: tileDensitiesOf(manifest),
      version: manifest.validatorVersion,
    })) {
      if (outcome === 'fail') problems.push({ code, message });
      if (outcome === 'warn') warnings.push(message);
    }
  } catch (error) {
    if (!problems.some(({ code }) => code === 'file-missing'))
      problems.push({ code: `${reading}-unreadable`, message: messageOf(error) });
  }
  problems.push(...checkLocks(folder));
  const stale = (await import('./journal.js')).stalenessOf(folder);
  if (stale) problems.push({ code: 'stale', message: stale });
  return { id, kind: 'package', path: folder, valid: !problems.length, problems, warnings };
}
