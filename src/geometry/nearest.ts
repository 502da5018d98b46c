import { buildTree } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import type { Mesh } from './mesh.js';
import { uploadCorners } from './upload.js';

/** Floats for each point: the nearest triangle, the weights of its second and third corners, and the distance. */
export const NEAREST_STRIDE = 4;

export interface Search {
  /** Only this one is searched. */
  readonly part?: number;
  /** 3 a point. A triangle that faces away from a point's normal counts as `penalty` further, squared. */
  readonly normals?: Float32Array;
  readonly penalty?: number;
}

/** The place on a mesh that is nearest to each point. */
export function nearestPoints(
  mesh: Mesh,
  points: ArrayLike<number>,
  scratch: Scratch,
  search: Search = {},
): Float32Array {
  const { part = -1, normals, penalty = 0 } = search;
  const count = points.length / 3;
  const found = scratch.f32(count * NEAREST_STRIDE);
  borrowing((memory) => {
    const tree = buildTree(uploadCorners(mesh));
    const samples = memory.f32(count * 8);
    for (let at = 0; at < count * 4; at++)
      samples[(at >> 2) * 8 + (at & 3)] = (at & 3) < 3 ? points[at - (at >> 2)] : part;
    for (let at = 0; normals && at < count * 3; at++) samples[((at / 3) | 0) * 8 + 4 + (at % 3)] = normals[at];
    kernels().findNearest(tree, samples.byteOffset, count, penalty);
    for (let at = 0; at < found.length; at++) found[at] = samples[(at >> 2) * 8 + (at & 3)];
  });
  return found;
}
