// The scenes that an export is asked for, each with the packages that it was laid out with.
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findPackages, inspect } from '../batch/packages.js';
import type { Manifest } from '../formats/manifest.js';
import { packageName } from '../formats/package.js';
import type { SceneManifest } from '../formats/scene.js';
import { InputError, need } from '../io/errors.js';
import { hashFile } from '../io/hashes.js';
import { findScenes, inspectScene, isScenePath } from '../scene/folder.js';

/** Every one of its packages is in the project by the time that a destination is given it. */
export interface FoundScene {
  readonly folder: string;
  readonly manifest: SceneManifest;
  /** By id: the masters, as they were baked. */
  readonly packages: ReadonlyMap<string, { readonly folder: string; readonly manifest: Manifest }>;
}

/** One of its assets is no longer what it was laid out with. */
export class StaleScene extends InputError {}

const MEND = 'run meshkiln scene again';

const packageBeside = (scene: string, id: string): string => resolve(scene, '..', packageName(id));
const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** A scene's own path means that scene and its assets alone. */
export function findExports(paths: readonly string[]): { packages: Set<string>; scenes: Set<string> } {
  const packagesOf = (path: string): string[] =>
    isScenePath(path)
      ? inspectScene(path)
          .assets.map(({ id }) => packageBeside(findScenes(path)[0], id))
          .filter(isFolder)
      : findPackages(path);
  const all = (find: (path: string) => string[]) => new Set(paths.flatMap(find).map((folder) => resolve(folder)));
  return { packages: all(packagesOf), scenes: all(findScenes) };
}

/** `exported` are the folders of the packages that this export has delivered. */
export function foundScene(folder: string, exported: ReadonlySet<string>): FoundScene {
  const manifest = inspectScene(folder);
  const packages = manifest.assets.map(({ id, sha256 }) => {
    const [name, own] = [packageName(id), packageBeside(folder, id)];
    need(isFolder(own), `${name} is missing from beside it; ${MEND}`);
    need(exported.has(own), `it needs ${name}, which was left out`);
    if (hashFile(join(own, `${name}.manifest`)).sha256 !== sha256)
      throw new StaleScene(`${name} was baked again after the scene was laid out; ${MEND}`);
    return [id, { folder: own, manifest: inspect(own) }] as const;
  });
  return { folder, manifest, packages: new Map(packages) };
}
