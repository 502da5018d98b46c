import { writeGlb } from '../src/formats/glb/write.js';
import { encodeManifest } from '../src/formats/manifest.js';
import { type PackageFiles, packageName } from '../src/formats/package.js';
import { encodePng } from '../src/formats/png.js';
import { filesOfLevel } from '../src/model/walk.js';
import { describePackage } from './output/manifest.js';
import { describeSlots } from './output/slots.js';
import { Assembled, type Bake, Described, Files } from './state/bake.js';

/** Encodes the GLB and the maps that lie outside it. */
export async function write(bake: Bake): Promise<void> {
  const { world, asset, recipe } = bake;
  const files: PackageFiles = new Map([
    [`${packageName(recipe.id)}.glb`, await writeGlb(world.read(asset, Assembled))],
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
