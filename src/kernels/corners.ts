// A triangle's corners as the records of assembly/records.ts, and trees over them.
import { kernels } from './kernels.js';
import { kernelMemory } from './memory.js';

/** Floats in a corner's record, and where its four vectors start. */
export const CORNER = 16;
export const [POSITION, NORMAL, COORDINATES, AUTHORED] = [0, 4, 8, 12];
/** A level that is being painted has these in place of the last two. */
export const [TANGENT, PIXEL] = [COORDINATES, AUTHORED];
/** Where a corner's record has its part, and its material. */
export const [PART, MATERIAL] = [POSITION + 3, NORMAL + 3];

/** A mesh with more triangles than twice this has few long ones. */
const MOST_CUTS = 20_000;

/** A tree over the records' triangles, or those whose `field` is wanted. Returns its address, or 0 if there are none. */
export function buildTree(records: Float32Array, wanted?: readonly boolean[], field = PART): number {
  const memory = kernelMemory();
  const all = records.length / (3 * CORNER);
  const triangles = memory.u32(all);
  let count = 0;
  for (let triangle = 0; triangle < all; triangle++) {
    if (!wanted || wanted[records[triangle * 3 * CORNER + field] | 0]) triangles[count++] = triangle;
  }
  if (wanted && !count) return 0;
  const spare = Math.min(count >> 1, MOST_CUTS);
  const work = memory.take((count + spare) * 32);
  const root = memory.take((count + spare) * 288 + 112);
  memory.release(kernels().buildTree(root, records.byteOffset, triangles.byteOffset, count, spare, work));
  return root;
}
