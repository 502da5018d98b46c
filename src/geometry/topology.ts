import { kernels } from '../kernels/kernels.js';
import { borrowing } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import { type Mesh, NONE, nextCorner, vertexCountOf } from './mesh.js';

/** The corners at vertex v are `corners[starts[v]]` up to `corners[starts[v + 1]]`, in rising order. */
export interface VertexCorners {
  readonly starts: Uint32Array;
  readonly corners: Uint32Array;
}

export function cornersByVertex(indices: Uint32Array, vertexCount: number, scratch: Scratch): VertexCorners {
  const starts = scratch.u32(vertexCount + 2);
  const corners = scratch.u32(indices.length);
  for (let corner = 0; corner < indices.length; corner++) starts[indices[corner] + 2]++;
  for (let vertex = 2; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  for (let corner = 0; corner < indices.length; corner++) corners[starts[indices[corner] + 1]++] = corner;
  return { starts: starts.subarray(0, vertexCount + 1), corners };
}

/**
 * For each corner's edge, the corner whose edge runs the other way along it.
 * NONE on a border, and wherever the edge does not have exactly two triangles of opposite winding.
 */
export function findTwins(mesh: Mesh, scratch: Scratch): Int32Array {
  const { length } = mesh.indices;
  const twins = scratch.i32(length);
  borrowing((memory) => {
    const indices = memory.u32(length);
    indices.set(mesh.indices);
    twins.set(
      new Int32Array(memory.buffer, kernels().findTwins(indices.byteOffset, length, tableSizeFor(length)), length),
    );
  });
  return twins;
}

/** A power of two that keeps an open-addressed table of `count` entries under two thirds full. */
export const tableSizeFor = (count: number): number => 1 << (32 - Math.clz32(Math.max(8, Math.ceil(count * 1.5))));

/** A union-find forest in which every element stands alone. */
export function createSets(count: number, scratch: Scratch): Int32Array {
  const parents = scratch.i32(count);
  for (let element = 0; element < count; element++) parents[element] = element;
  return parents;
}

/** The lowest element of the set. */
export function findSet(parents: Int32Array, element: number): number {
  let root = element;
  while (parents[root] !== root) {
    parents[root] = parents[parents[root]];
    root = parents[root];
  }
  return root;
}

export function joinSets(parents: Int32Array, a: number, b: number): void {
  const rootA = findSet(parents, a);
  const rootB = findSet(parents, b);
  parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
}

/** Numbers the pieces that share no vertex, in order of their first triangle. */
export function findPieces(mesh: Mesh, scratch: Scratch): { pieceOfTriangle: Uint32Array; pieceCount: number } {
  const { indices } = mesh;
  const pieceOfTriangle = scratch.u32(indices.length / 3);
  const mark = scratch.mark();
  const sets = createSets(vertexCountOf(mesh), scratch);
  const rootToPiece = scratch.i32(sets.length).fill(NONE);
  for (let corner = 0; corner < indices.length; corner++) joinSets(sets, indices[corner], indices[nextCorner(corner)]);
  let pieceCount = 0;
  for (let triangle = 0; triangle < pieceOfTriangle.length; triangle++) {
    const root = findSet(sets, indices[triangle * 3]);
    if (rootToPiece[root] === NONE) rootToPiece[root] = pieceCount++;
    pieceOfTriangle[triangle] = rootToPiece[root];
  }
  scratch.release(mark);
  return { pieceOfTriangle, pieceCount };
}
