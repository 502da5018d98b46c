import type { Scratch } from '../../kernels/scratch.js';
import { type Mesh, NONE, nextCorner, previousCorner, selectTriangles, triangleCountOf, triangleOf } from '../mesh.js';
import { createSets, findSet, joinSets, tableSizeFor } from '../topology.js';
import { linkEdges, mateOf } from './edges.js';
import { isHigherThan } from './triangle.js';
import { hashTriple } from './weld.js';

/**
 * Drops triangles that name a vertex twice, those that repeat an earlier one, and the second side of a sheet that was
 * modelled with two. With `keepsSheets`, only a closed surface loses its second side. `doubled` counts the pairs.
 */
export function dropRepeats(
  mesh: Mesh,
  scratch: Scratch,
  keepsSheets = false,
): { mesh: Mesh; degenerate: number; duplicate: number; doubled: number } {
  const { indices } = mesh;
  const keep = scratch.u8(triangleCountOf(mesh));
  const mark = scratch.mark();
  const mask = tableSizeFor(keep.length) - 1;
  const table = scratch.i32(mask + 1).fill(NONE);
  let reverses: Int32Array | undefined;
  let degenerate = 0;
  let doubled = 0;
  for (let triangle = 0; triangle < keep.length; triangle++) {
    const a = indices[triangle * 3];
    const b = indices[triangle * 3 + 1];
    const c = indices[triangle * 3 + 2];
    if (a === b || b === c || c === a) {
      degenerate++;
      continue;
    }
    let slot = hashTriple(Math.min(a, b, c), Math.max(a, b, c), a + b + c) & mask;
    let reverse = NONE;
    for (; table[slot] !== NONE && !runsThrough(indices, table[slot], a, b, c); slot = (slot + 1) & mask) {
      if (runsThrough(indices, table[slot], a, c, b)) reverse = table[slot];
    }
    if (table[slot] !== NONE) continue;
    table[slot] = triangle;
    keep[triangle] = 1;
    if (reverse === NONE) continue;
    reverses ??= scratch.i32(keep.length).fill(NONE);
    doubled++;
    reverses[triangle] = reverse;
    reverses[reverse] = triangle;
  }
  if (reverses) dropSecondSides(mesh, reverses, keep, keepsSheets, scratch);
  scratch.release(mark);
  const kept = selectTriangles(mesh, keep, scratch);
  return { mesh: kept, degenerate, doubled, duplicate: keep.length - triangleCountOf(kept) - degenerate };
}

function runsThrough(indices: Uint32Array, triangle: number, a: number, b: number, c: number): boolean {
  for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
    if (indices[corner] === a) return indices[nextCorner(corner)] === b && indices[previousCorner(corner)] === c;
  }
  return false;
}

const HAS_FREE_EDGE = 1;
const MEETS_OTHERS = 2;

/** Back-to-back triangles that other faces ring all round are where two solids touch, and each solid keeps its own. */
function dropSecondSides(
  mesh: Mesh,
  reverses: Int32Array,
  keep: Uint8Array,
  keepsSheets: boolean,
  scratch: Scratch,
): void {
  const around = linkEdges(mesh, scratch);
  const patches = createSets(keep.length, scratch);
  const traits = scratch.u8(keep.length);
  for (let corner = 0; corner < around.length; corner++) {
    const triangle = triangleOf(corner);
    if (reverses[triangle] === NONE) continue;
    let faces = 1;
    for (let other = around[corner], seen = 0; other !== corner && seen < 32; other = around[other], seen++) {
      if (!keep[triangleOf(other)]) continue;
      faces++;
      if (reverses[triangleOf(other)] === NONE) traits[triangle] |= MEETS_OTHERS;
      else joinSets(patches, triangle, triangleOf(other));
    }
    if (faces === 2) traits[triangle] |= HAS_FREE_EDGE;
  }
  for (let triangle = 0; triangle < keep.length; triangle++) traits[findSet(patches, triangle)] |= traits[triangle];
  for (let triangle = 0; triangle < keep.length; triangle++) {
    const isSecond = reverses[triangle] !== NONE && reverses[triangle] < triangle;
    const own = traits[findSet(patches, triangle)];
    if (isSecond && own !== MEETS_OTHERS && !(keepsSheets && own & HAS_FREE_EDGE)) keep[triangle] = 0;
  }
}

/** Drops triangles less than `height` high, except those that hold a surface closed along all three edges. */
export function dropFlat(mesh: Mesh, height: number, scratch: Scratch): Mesh {
  const keep = scratch.u8(triangleCountOf(mesh));
  let around: Int32Array | undefined;
  for (let triangle = 0, corner = 0; triangle < keep.length; triangle++, corner += 3) {
    keep[triangle] = 1;
    if (isHigherThan(mesh, triangle, height)) continue;
    around ??= linkEdges(mesh, scratch);
    for (let k = 0; k < 3; k++) if (mateOf(around, corner + k) === NONE) keep[triangle] = 0;
  }
  return around ? selectTriangles(mesh, keep, scratch) : mesh;
}
