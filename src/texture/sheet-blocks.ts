// Which part of a painter's sheet a mesh shows. A family's sheet has millions of pixels, of which one asset uses few.
import { COORDINATES, CORNER, MATERIAL } from '../kernels/corners.js';
import { kernelMemory } from '../kernels/memory.js';
import type { Painter } from './surface.js';

/** The side of a block, in pixels. */
export const BLOCK = 32;

export const blocksAlong = (pixels: number): number => Math.ceil(pixels / BLOCK);

/** A byte for each block, row by row: 1 where a page of this density reads it for a slot of a source's `corners`. */
export function blocksUnder(painter: Painter, corners: Float32Array, slot: number, texelsPerMetre: number): Uint8Array {
  const { area, pixels } = painter;
  const [columns, rows] = pixels.map(blocksAlong);
  const wanted = kernelMemory().u8(columns * rows);
  const perMetre = [0, 1].map((axis) => pixels[axis] / (area[axis + 2] - area[axis]));
  // A read takes in the next texel of its mip, and a mip of an odd side drifts by up to one more.
  const margin = 2 + (3 * perMetre[0]) / texelsPerMetre;
  const box = kernelMemory().i32(4);
  for (let at = COORDINATES; at < corners.length; at += 3 * CORNER) {
    if (corners[at - COORDINATES + MATERIAL] !== slot || !corners[at + 3]) continue;
    let isOnSheet = true;
    for (let axis = 0; axis < 2; axis++) {
      const a = corners[at + axis];
      const b = corners[at + axis + CORNER];
      const c = corners[at + axis + 2 * CORNER];
      const low = (Math.min(a, b, c) - area[axis]) * perMetre[axis] - margin;
      const high = (Math.max(a, b, c) - area[axis]) * perMetre[axis] + margin;
      isOnSheet &&= high >= 0 && low <= pixels[axis];
      // Past a side of the sheet, a read goes on at the other, where the last block may be a narrow one.
      const count = blocksAlong(pixels[axis]);
      const slack = pixels[axis] % BLOCK ? 1 : 0;
      box[axis] = count + Math.max(-count, Math.floor(Math.max(-margin, low) / BLOCK) - slack);
      box[axis + 2] = count + Math.min(2 * count, Math.floor(Math.min(pixels[axis] + margin, high) / BLOCK) + slack);
    }
    for (let row = box[1]; isOnSheet && row <= box[3]; row++)
      for (let column = box[0]; column <= box[2]; column++) wanted[(row % rows) * columns + (column % columns)] = 1;
  }
  return wanted;
}
