import type { Image, Model } from '../model/model.js';
import { safeName } from '../standard/rules.js';
import { type Decoding, readGlb } from './glb/read.js';
import { checkIsMaster, type Manifest } from './manifest.js';
import { packageName } from './package.js';

/** Gives a package's file, by its path from the package's folder. */
export type PackageReader = (path: string) => Uint8Array;

/** A saved package's model. A map that is among `decoded` is not decoded again. */
export function readModel(
  manifest: Manifest,
  read: PackageReader,
  decoded?: readonly Image[],
  when?: Decoding,
): Promise<Model> {
  checkIsMaster(manifest);
  return readGlb(read(`${packageName(safeName(manifest.id))}.glb`), manifest, read, decoded, when);
}
