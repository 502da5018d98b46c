// A scene as it lies on disk.
import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { findPackages } from '../batch/packages.js';
import { decodeScene, encodeScene, type SceneManifest, sceneName } from '../formats/scene.js';
import { InputError, messageOf, need } from '../io/errors.js';
import { hashed, hashFile, sha256 } from '../io/hashes.js';
import { checkUnlocked } from '../io/locks.js';
import { checkFree, InTheWay, standingOf } from '../io/ownership.js';
import { stagingPath, writeWhole } from '../io/staging.js';

/** A manifest may list anything, and only these can be ours. */
const PICTURE_PATH = /^route\/\w+\.png$/;
const isSceneName = (name: string): boolean => /^SCN_\w+$/.test(name);

/** Whether a path names a scene's folder or its manifest. */
export const isScenePath = (path: string): boolean =>
  typeof path === 'string' && isSceneName(basename(resolve(path)).replace(/\.manifest$/, ''));

/** The scene that a path names, or those in the folder that it names. */
export function findScenes(path: string): string[] {
  if (isScenePath(path)) return [path.endsWith('.manifest') ? dirname(path) : path];
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(path)
    .filter(isSceneName)
    .sort()
    .map((name) => join(path, name));
}

/** The packages that a path means, and then the scenes. */
export function findSaved(path: string): string[] {
  need(existsSync(path), `${path}: there is no such file or folder`);
  const scenes = findScenes(path);
  if (isScenePath(path)) return scenes;
  try {
    return [...findPackages(path), ...scenes];
  } catch (error) {
    if (scenes.length) return scenes;
    throw error;
  }
}

/** A scene's manifest, from its folder or its own path. */
export function inspectScene(path: string): SceneManifest {
  const file = path.endsWith('.manifest') ? path : join(path, `${basename(resolve(path))}.manifest`);
  if (!existsSync(file)) throw new InputError(`${file}: there is no such file`);
  try {
    return decodeScene(readFileSync(file), file);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${file}: it cannot be read (${messageOf(error)})`);
  }
}

export class SceneFolder {
  readonly path: string;
  private readonly manifestName: string;
  private readonly saved?: SceneManifest;

  constructor(
    private readonly out: string,
    id: string,
  ) {
    this.path = join(out, sceneName(id));
    this.manifestName = `${sceneName(id)}.manifest`;
    if (
      lstatSync(this.path, { throwIfNoEntry: false }) &&
      !statSync(this.path, { throwIfNoEntry: false })?.isDirectory()
    )
      throw new InTheWay(`${this.path} is not a folder; move it away`);
    try {
      this.saved = inspectScene(this.path);
    } catch {
      // `save` finds whether what is there may be replaced.
    }
  }

  get hadPictures(): boolean {
    return Boolean(this.saved?.files.length);
  }

  /** The pictures that are there already and that nobody has changed, if they are of this very layout. */
  picturesOf(scene: SceneManifest): Map<string, Uint8Array> | undefined {
    const { saved, path } = this;
    if (!saved || Buffer.compare(encodeScene({ ...saved, files: [] }), encodeScene(scene))) return undefined;
    const whole = saved.files.filter(
      (file) => PICTURE_PATH.test(file.path) && hashFile(join(path, file.path)).sha256 === file.sha256,
    );
    return new Map(whole.map((file) => [file.path, readFileSync(join(path, file.path))]));
  }

  /** Nothing is written unless all can be. Files that are not ours stay as they are. */
  save(scene: SceneManifest, pictures: ReadonlyMap<string, Uint8Array>, replace: boolean): SceneManifest {
    const files = [...pictures].map(([path, bytes]) => hashed(path, bytes));
    const manifest = encodeScene({ ...scene, files });
    const old = (this.saved?.files ?? []).filter(({ path }) => PICTURE_PATH.test(path));
    const standing = (name: string, coming?: string) => {
      const written =
        name === this.manifestName
          ? [this.saved ? hashFile(join(this.path, name)).sha256 : '']
          : old.filter(({ path }) => path === name).map((file) => file.sha256);
      return standingOf(join(this.path, name), written, coming);
    };
    checkUnlocked(this.path);
    const coming = new Map([...pictures, [this.manifestName, manifest]]);
    for (const [name, bytes] of coming) checkFree(join(this.path, name), standing(name, sha256(bytes)), replace);
    const stale = old.filter(({ path }) => !coming.has(path) && standing(path) === 'ours');
    try {
      for (const [name, bytes] of coming) writeWhole(join(this.path, name), bytes, stagingPath(this.out));
      for (const { path } of stale) rmSync(join(this.path, path));
      if (stale.length && !readdirSync(join(this.path, 'route')).length) rmdirSync(join(this.path, 'route'));
    } catch (error) {
      throw new InputError(`${this.path}: it cannot be saved (${messageOf(error)})`);
    }
    return decodeScene(manifest, this.manifestName);
  }
}
