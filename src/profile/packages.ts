// The costs of packages as they lie on disk.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { list } from '../batch/catalog.js';
import { findPackages, inspect } from '../batch/packages.js';
import { readModel } from '../formats/read-package.js';
import { InputError, messageOf } from '../io/errors.js';
import { type AssetCost, costOf, downloadOf, isSharedFile } from '../lane/cost.js';
import { findScenes, isScenePath } from '../scene/folder.js';
import { forgetOldMaps, sharedImage } from '../texture/shared-map.js';
import { type FailedAsset, UNREADABLE } from './sample.js';

export interface CostedAsset {
  readonly id: string;
  /** The archetype's name, or the mesh's. */
  readonly archetype: string;
  readonly cost: AssetCost;
}

/** A GLB is a mesh to bake, even a package's, and a folder does not hide the archetype of its name. */
async function isSaved(source: string): Promise<boolean> {
  if (typeof source !== 'string') return false;
  if (/\.manifest$|(^|[\\/])GEN_\w+[\\/]?$/.test(source)) return true;
  if (!statSync(source, { throwIfNoEntry: false })?.isDirectory()) return false;
  return !(await list()).some(({ name }) => name === source.toLowerCase());
}

/** The sources to bake, and each saved package's folder and scene's, once. */
export async function sortSources(
  sources: readonly string[],
): Promise<Record<'toBake' | 'folders' | 'scenes', string[]>> {
  if (!Array.isArray(sources)) throw new InputError('the sources must be a list of names and paths');
  const toBake: string[] = [];
  const [folders, scenes] = [new Map<string, string>(), new Map<string, string>()];
  for (const source of sources) {
    if (!isScenePath(source) && !(await isSaved(source))) {
      toBake.push(source);
      continue;
    }
    for (const folder of findScenes(source)) scenes.set(resolve(folder), folder);
    if (!isScenePath(source)) for (const folder of findPackages(source)) folders.set(resolve(folder), folder);
  }
  return { toBake, folders: [...folders.values()], scenes: [...scenes.values()] };
}

async function readPackage(folder: string, opened: Set<string>): Promise<CostedAsset> {
  for (const name of readdirSync(folder)) opened.add(join(folder, name));
  const manifest = inspect(folder);
  const paths = [...manifest.files.map(({ path }) => path), `GEN_${manifest.id}.manifest`];
  for (const path of paths) opened.add(join(folder, path));
  const read = (path: string): Uint8Array => readFileSync(join(folder, path));
  const model = await readModel(manifest, read);
  const maps = paths.filter(isSharedFile).map((path) => sharedImage(basename(path, '.png'), read));
  const download = downloadOf(paths, (path) => statSync(join(folder, path)).size);
  return {
    id: manifest.id,
    archetype: manifest.family,
    cost: costOf(model, { maps, slots: manifest.slots }, download),
  };
}

/** `taken` are the ids of what is to be baked. `read` are the packages' files. */
export async function readPackages(
  folders: readonly string[],
  taken: ReadonlySet<string>,
): Promise<{ packages: CostedAsset[]; failed: FailedAsset[]; read: Set<string> }> {
  const packages = new Map<string, CostedAsset>();
  const failed: FailedAsset[] = [];
  const read = new Set<string>();
  for (const folder of folders) {
    const found = await readPackage(folder, read).catch((error: unknown) => {
      const id = basename(resolve(folder)).replace('GEN_', '');
      failed.push({ id, code: UNREADABLE, message: messageOf(error) });
    });
    forgetOldMaps();
    if (!found) continue;
    if (taken.has(found.id) || packages.has(found.id))
      throw new InputError(`${folder}: another source also gives ${found.id}; profile them apart`);
    packages.set(found.id, found);
  }
  return { packages: [...packages.values()], failed, read };
}
