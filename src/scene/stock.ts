// A scene's packages as they lie on disk. A map is decoded only when a picture asks for it.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { decodeManifest, type Manifest } from '../formats/manifest.js';
import { once } from '../formats/once.js';
import { isShared, packageName } from '../formats/package.js';
import { lazyPng } from '../formats/png.js';
import { readModel } from '../formats/read-package.js';
import { InputError, messageOf } from '../io/errors.js';
import { sha256 } from '../io/hashes.js';
import { type AssetCost, costOf, downloadOf } from '../lane/cost.js';
import { boxOf } from '../model/merged-mesh.js';
import type { Image, Model, Vec3 } from '../model/model.js';
import { Solid } from './solid.js';

export interface Stocked {
  readonly manifest: Manifest;
  /** Of the manifest's file. */
  readonly sha256: string;
  readonly model: Model;
  readonly cost: AssetCost;
  /** Its colliders, where any is solid. */
  readonly solid?: Solid;
  /** Of its bounds, which hold every sway and frame. */
  readonly centre: Vec3;
  readonly radius: number;
  /** Metres: the radius of the disc in which a patch of ground cover is rooted. Anything else has one foot, and 0. */
  readonly spread: number;
  mapOf(name: string): Image;
}

export type Stock = ReadonlyMap<string, Stocked>;

async function stocked(folder: string, sharedMap: (path: string) => Image): Promise<Stocked> {
  const name = `${basename(folder)}.manifest`;
  const read = (path: string): Uint8Array => readFileSync(join(folder, path));
  const bytes = read(name);
  const manifest = decodeManifest(bytes, join(folder, name));
  const paths = [...manifest.files.map(({ path }) => path), name];
  const shared = paths.filter(isShared).map((path) => sharedMap(join(folder, path)));
  const model = await readModel(manifest, read, shared, 'lazily');
  const corners = Float64Array.of(...manifest.boundsMin, ...manifest.boundsMax);
  const { centre, diagonal } = boxOf({ positions: corners, indices: Uint32Array.of(0, 1) });
  return {
    manifest,
    sha256: sha256(bytes),
    model,
    cost: costOf(
      model,
      { maps: shared, slots: manifest.slots },
      downloadOf(paths, (path) => statSync(join(folder, path)).size),
    ),
    solid: model.ground ? undefined : Solid.of(model),
    centre,
    radius: diagonal / 2,
    spread: Number(manifest.facts.find((fact) => fact.name === 'spread')?.value) || 0,
    mapOf: (map) => sharedMap(join(folder, `../textures/${map}.png`)),
  };
}

export async function readStock(out: string, ids: Iterable<string>): Promise<Stock> {
  const sharedMap = once((path: string): Image => {
    const name = basename(path, '.png');
    return Object.assign(
      lazyPng(() => readFileSync(path)),
      { name, uri: `../textures/${name}.png` },
    );
  });
  const stock = new Map<string, Stocked>();
  for (const id of new Set(ids)) {
    const folder = join(out, packageName(id));
    if (!existsSync(folder))
      throw new InputError(`${folder}: it is missing, and the scene needs it beside its own folder`);
    try {
      stock.set(id, await stocked(folder, sharedMap));
    } catch (error) {
      throw new InputError(`${folder}: it cannot be read (${messageOf(error)})`);
    }
  }
  return stock;
}
