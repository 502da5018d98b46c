import type { Scratch } from '../../kernels/scratch.js';
import { type Mesh, NONE, nextCorner } from '../mesh.js';
import { tableSizeFor } from '../topology.js';
import { hashTriple } from './weld.js';

/**
 * Links the corners whose edges join the same two vertices into a cycle, however many there are and whichever way they
 * run. A border corner is linked to itself. Unlike twins, this makes sense of a mesh that is not yet repaired.
 */
export function linkEdges(mesh: Mesh, scratch: Scratch): Int32Array {
  const { indices } = mesh;
  const around = scratch.i32(indices.length);
  const mark = scratch.mark();
  const mask = tableSizeFor(indices.length) - 1;
  const table = scratch.i32(mask + 1).fill(NONE);
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner];
    const to = indices[nextCorner(corner)];
    for (let slot = hashTriple(Math.min(from, to), Math.max(from, to), 0) & mask; ; slot = (slot + 1) & mask) {
      const first = table[slot];
      if (first === NONE) {
        table[slot] = corner;
        around[corner] = corner;
        break;
      }
      const start = indices[first];
      const end = indices[nextCorner(first)];
      if (!(start === to && end === from) && !(start === from && end === to)) continue;
      around[corner] = around[first];
      around[first] = corner;
      break;
    }
  }
  scratch.release(mark);
  return around;
}

/** The other corner on an edge that has exactly two, or NONE. */
export const mateOf = (around: Int32Array, corner: number): number =>
  around[corner] !== corner && around[around[corner]] === corner ? around[corner] : NONE;

/** Whether a back face could show: some edge has more triangles running one way along it than the other. */
export function hasBackFaces(mesh: Mesh, scratch: Scratch): boolean {
  const { indices } = mesh;
  const mark = scratch.mark();
  const around = linkEdges(mesh, scratch);
  let balance = 0;
  for (let corner = 0; corner < indices.length && balance === 0; corner++) {
    for (let other = corner; around[other] !== NONE; ) {
      balance += indices[other] === indices[corner] ? 1 : -1;
      const following = around[other];
      around[other] = NONE;
      other = following;
    }
  }
  scratch.release(mark);
  return balance !== 0;
}
