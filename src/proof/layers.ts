// The shared route: the kernel that paints pages blends a slot's layers for each fragment, as a shader would.

import type { Manifest } from '../formats/manifest.js';
import { word, writeRecord } from '../kernels/memory.js';
import type { Image, PageMaterial } from '../model/model.js';
import type { BitmapUploader } from '../texture/bitmap.js';
import { uploadPatternFrame, uploadSlot } from '../texture/materials.js';

/** What a GLB cannot say of its materials, and its manifest does. */
export interface Layering extends Pick<Manifest, 'slots' | 'surface' | 'textureRoute' | 'alphaIsThickness'> {
  readonly levels: readonly { readonly texelsPerMetre: number }[];
  /** One of the shared maps that the slots name. */
  mapOf(name: string): Image;
}

/** Where a Shading takes its triangle from, and where it leaves its results. */
interface ShadingRoom {
  readonly corners: Float32Array;
  readonly results: Float32Array;
}

/** The Shading of kernels/assembly/records.ts, for a material that reads tiles. */
export function uploadShading(
  { slot: index = 0 }: PageMaterial,
  { slots, surface, mapOf }: Layering,
  causes: Image | undefined,
  pixelsPerMetre: number,
  { corners, results }: ShadingRoom,
  bitmaps: BitmapUploader,
): number {
  const slot = slots[index];
  return writeRecord([
    uploadPatternFrame(slot.patternRotation, slot.patternOffset),
    word(uploadSlot(slot, mapOf, pixelsPerMetre, bitmaps)),
    word(corners.byteOffset),
    1 / (slot.patchMetres || 1),
    Number(surface !== 'organic' && !causes),
    word(results.byteOffset),
    bitmaps.upload(causes, 1),
  ]);
}
