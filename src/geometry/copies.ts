import type { Scratch } from '../kernels/scratch.js';
import { joinMeshes } from './emit/combine.js';
import { type Mesh, selectTriangles, TAG_PART, TAG_STRIDE, triangleCountOf } from './mesh.js';
import { transformMesh } from './transform.js';

/** For each part, a matrix of 16 for every copy but the first, which is the mesh as it lies. */
export type Copies = readonly Float32Array[];

export const copyCounts = (copies: Copies): number[] => copies.map((matrices) => 1 + matrices.length / 16);

/** The counts for a mesh that has no copies. */
export function eachPartOnce({ tags }: Mesh): number[] {
  let last = 0;
  for (let at = TAG_PART; at < tags.length; at += TAG_STRIDE) last = Math.max(last, tags[at]);
  return new Array<number>(last + 1).fill(1);
}

export const matricesOf = (packed: Float32Array): Float32Array[] =>
  Array.from({ length: packed.length / 16 }, (_, copy) => packed.subarray(copy * 16, copy * 16 + 16));

export function selectParts(mesh: Mesh, wanted: (part: number) => boolean, scratch: Scratch): Mesh {
  const keep = scratch.u8(triangleCountOf(mesh));
  for (let triangle = 0; triangle < keep.length; triangle++)
    keep[triangle] = Number(wanted(mesh.tags[triangle * TAG_STRIDE + TAG_PART]));
  return selectTriangles(mesh, keep, scratch);
}

/** The mesh as it is drawn. The original's triangles and vertices come first, under their own numbers. */
export function expandCopies(mesh: Mesh, copies: Copies, scratch: Scratch): Mesh {
  const repeats = copies.flatMap((matrices, part) => {
    if (!matrices.length) return [];
    const piece = selectParts(mesh, (other) => other === part, scratch);
    return matricesOf(matrices).map((matrix) => transformMesh(piece, matrix, scratch));
  });
  return repeats.length ? joinMeshes([mesh, ...repeats], scratch) : mesh;
}
