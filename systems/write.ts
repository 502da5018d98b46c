import { embeddedMapsOf, writeGlb } from '../src/formats/glb/write.js';
import { encodeManifest } from '../src/formats/manifest.js';
import { type PackageFiles, packageName } from '../src/formats/package.js';
import { encodePng } from '../src/formats/png.js';
import { filesOfLevel } from '../src/model/walk.js';
import { describePackage } from './output/manifest.js';
import { describeSlots } from './output/slots.js';
import { Assembled, type Bake, Described, Files } from './state/bake.js';
import { awaitedLater, Encoded, mayHandOver } from './state/spare.js';

/** Has a spare thread encode the asset's own maps. An author's have their files. */
export function encodeAhead({ world, asset, spare }: Bake): void {
  if (!spare) return;
  const maps = embeddedMapsOf(world.read(asset, Assembled)).filter((map) => !('file' in map));
  if (!mayHandOver(maps)) return;
  const encoded = spare.encode(maps).then((files) => new Map(maps.map((map, at) => [map, files[at]])));
  world.attach(asset, Encoded, awaitedLater(encoded));
}

/** Encodes the GLB and the maps that lie outside it. */
export async function write(bake: Bake): Promise<void> {
  const { world, asset, recipe } = bake;
  const encoded = world.holds(asset, Encoded) ? await world.read(asset, Encoded) : undefined;
  const files: PackageFiles = new Map([
    [`${packageName(recipe.id)}.glb`, await writeGlb(world.read(asset, Assembled), encoded)],
  ]);
  for (const { uri, png } of describeSlots(bake).sharedMaps) files.set(uri, png);
  for (const map of world.read(asset, Assembled).levels.flatMap(filesOfLevel))
    files.set(map.uri as string, encodePng(map));
  world.attach(asset, Files, files);
}

/** The end of `write`, which waits for the proof pictures because the manifest holds their hashes too. */
export async function save(bake: Bake): Promise<void> {
  const { world, asset, recipe } = bake;
  const files = world.read(asset, Files);
  const manifest = describePackage(bake, describeSlots(bake).slots);
  world.attach(asset, Described, manifest);
  files.set(`${packageName(recipe.id)}.manifest`, encodeManifest(manifest));
  await bake.save?.(files);
}
