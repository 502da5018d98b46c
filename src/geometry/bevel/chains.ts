import type { Scratch } from '../../kernels/scratch.js';
import { RAZOR_DEGREES } from '../../standard/rules.js';
import { NONE } from '../mesh.js';
import { radians } from '../scalar.js';
import { createSets, findSet, joinSets } from '../topology.js';
import { type Adjacency, CHOSEN } from './adjacency.js';

/** A chain is a run of chosen edges through free vertices at which exactly two of them meet. */
export interface Chains {
  /** The corners of the chosen edges, both ways. */
  readonly corners: Int32Array;
  /** For each vertex, how many chosen edges meet there. 0 where it cannot move: it is pinned, or a crease ends at it. */
  readonly valences: Uint32Array;
  /** For each chosen corner, the lowest corner on its side of its chain. */
  readonly sides: Int32Array;
}

/** One flat cut halves an edge's turn. Past this it would still be a razor, given a little skew. */
const ACUTE_TURN = radians(2 * RAZOR_DEGREES - 16);

/** Names a chain by its lowest corner. */
export const chainOf = (sides: Int32Array, twins: Int32Array, corner: number): number =>
  Math.min(sides[corner], sides[twins[corner]]);

export function findChains({ mesh: { indices }, twins, edges, pins }: Adjacency, scratch: Scratch): Chains {
  const corners = scratch.i32(indices.length);
  const valences = scratch.u32(pins.length);
  const sides = createSets(indices.length, scratch);
  const firstAtVertex = scratch.i32(pins.length).fill(NONE);
  let count = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    if (!(edges[corner] & CHOSEN)) continue;
    corners[count++] = corner;
    if (!pins[indices[corner]]) valences[indices[corner]]++;
  }
  for (let at = 0; at < count; at++) {
    const corner = corners[at];
    const vertex = indices[corner];
    if (valences[vertex] === 1) valences[vertex] = 0;
    if (valences[vertex] !== 2) continue;
    const other = firstAtVertex[vertex];
    firstAtVertex[vertex] = corner;
    if (other === NONE) continue;
    joinSets(sides, twins[other], corner);
    joinSets(sides, twins[corner], other);
  }
  for (let at = 0; at < count; at++) sides[corners[at]] = findSet(sides, corners[at]);
  return { corners: corners.subarray(0, count), valences, sides };
}

/** For each chain, the fewest segments that leave no razor on it. */
export function leastSegments({ twins, turns }: Adjacency, { corners, sides }: Chains, scratch: Scratch): Uint8Array {
  const segments = scratch.u8(twins.length).fill(1);
  for (let at = 0; at < corners.length; at++) {
    if (turns[corners[at]] > ACUTE_TURN) segments[chainOf(sides, twins, corners[at])] = 2;
  }
  return segments;
}
