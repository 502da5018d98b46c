import { writeGlb } from '../src/formats/glb/write.js';
import { encodeManifest } from '../src/formats/manifest.js';
import { type PackageFiles, packageName, savePackage } from '../src/formats/package.js';
import { encodePng } from '../src/formats/png.js';
import type { Image } from '../src/standard/model.js';
import { describePackage } from './output/manifest.js';
import { describeSlots } from './output/slots.js';
import { Assembled, type Bake, Described, Files } from './state/bake.js';

/** A shared map is encoded once for each worker. */
const encoded = new WeakMap<Image, Uint8Array>();

/** Encodes the GLB and the maps that lie outside it. */
export async function write(bake: Bake): Promise<void> {
  const { world, asset, recipe } = bake;
  const files: PackageFiles = new Map([
    [`${packageName(recipe.id)}.glb`, await writeGlb(world.read(asset, Assembled))],
  ]);
  for (const image of describeSlots(bake).sharedMaps) {
    const bytes = encoded.get(image) ?? encodePng(image);
    encoded.set(image, bytes);
    files.set(image.uri as string, bytes);
  }
  for (const { vat } of world.read(asset, Assembled).levels)
    for (const map of vat ? [vat.high, vat.low, vat.normal] : []) files.set(map.uri as string, encodePng(map));
  world.attach(asset, Files, files);
}

/** The end of `write`, which waits for the proof pictures because the manifest holds their hashes too. */
export function save(bake: Bake): void {
  const { world, asset, recipe, out } = bake;
  const files = world.read(asset, Files);
  const manifest = describePackage(bake, describeSlots(bake).slots);
  world.attach(asset, Described, manifest);
  files.set(`${packageName(recipe.id)}.manifest`, encodeManifest(manifest));
  if (out !== undefined) savePackage(out, recipe.id, files);
}
