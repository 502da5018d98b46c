import { buildTree } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import type { Mesh } from './mesh.js';
import { uploadCorners } from './upload.js';

/** Floats for each point: the nearest triangle, the weights of its second and third corners, and the distance. */
export const NEAREST_STRIDE = 4;

/** The place on a mesh that is nearest to each point. With a `part`, only that is searched. */
export function nearestPoints(mesh: Mesh, points: ArrayLike<number>, scratch: Scratch, part = -1): Float32Array {
  const count = points.length / 3;
  const found = scratch.f32(count * NEAREST_STRIDE);
  borrowing((memory) => {
    const tree = buildTree(uploadCorners(mesh));
    const samples = memory.f32(count * 8);
    for (let at = 0; at < count * 4; at++)
      samples[(at >> 2) * 8 + (at & 3)] = (at & 3) < 3 ? points[at - (at >> 2)] : part;
    kernels().findNearest(tree, samples.byteOffset, count, 0);
    for (let at = 0; at < found.length; at++) found[at] = samples[(at >> 2) * 8 + (at & 3)];
  });
  return found;
}
