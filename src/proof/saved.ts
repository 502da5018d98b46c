// A package that is about to be saved, as plain data from which any thread can draw its pictures.
import { type Facts, readGlb } from '../formats/glb/read.js';
import type { PackageFiles } from '../formats/package.js';
import type { Image } from '../model/model.js';
import { sharedImage } from '../texture/shared-map.js';
import type { Layering } from './layers.js';
import { inStudio, type ProofScene } from './render.js';

export interface Saved {
  /** The GLB's path among the files. */
  readonly glb: string;
  readonly files: PackageFiles;
  readonly facts: Facts;
  /** Those that need no decoding. PNG is lossless, and decoding a large page again would double its memory. */
  readonly maps: readonly Image[];
  readonly layering: Omit<Layering, 'mapOf'>;
}

/** Reads the model from the GLB's own bytes, so that its pictures show what was saved. */
export async function withSaved<Result>(
  { glb, files, facts, maps, layering }: Saved,
  work: (scene: ProofScene) => Result,
): Promise<Result> {
  const bytesOf = (path: string): Uint8Array => files.get(path) as Uint8Array;
  const model = await readGlb(bytesOf(glb), facts, bytesOf, maps);
  return inStudio(model, work, { ...layering, mapOf: (name) => sharedImage(name, bytesOf) });
}
