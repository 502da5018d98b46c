import { type Mesh, NONE, selectTriangles, triangleCountOf } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { tableSizeFor } from '../topology.js';
import { linkEdges, mateOf } from './edges.js';
import { DOUBLE_AREA, LONGEST_SQUARED, MEASURES, measureTriangle } from './triangle.js';
import { hashTriple } from './weld.js';

/** Drops triangles that name a vertex twice, and those on the same three vertices as an earlier one. */
export function dropRepeats(mesh: Mesh, scratch: Scratch): { mesh: Mesh; degenerate: number; duplicate: number } {
  const { indices } = mesh;
  const keep = scratch.u8(triangleCountOf(mesh));
  const mark = scratch.mark();
  const mask = tableSizeFor(keep.length) - 1;
  const table = scratch.i32(mask + 1).fill(NONE);
  let degenerate = 0;
  let duplicate = 0;
  for (let triangle = 0; triangle < keep.length; triangle++) {
    const a = indices[triangle * 3];
    const b = indices[triangle * 3 + 1];
    const c = indices[triangle * 3 + 2];
    if (a === b || b === c || c === a) {
      degenerate++;
      continue;
    }
    let slot = hashTriple(Math.min(a, b, c), Math.max(a, b, c), a + b + c) & mask;
    while (table[slot] !== NONE && !liesOn(indices, table[slot], a, b, c)) slot = (slot + 1) & mask;
    if (table[slot] === NONE) {
      table[slot] = triangle;
      keep[triangle] = 1;
    } else duplicate++;
  }
  scratch.release(mark);
  return { mesh: selectTriangles(mesh, keep, scratch), degenerate, duplicate };
}

function liesOn(indices: Uint32Array, triangle: number, a: number, b: number, c: number): boolean {
  for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
    if (indices[corner] !== a && indices[corner] !== b && indices[corner] !== c) return false;
  }
  return true;
}

/** Drops triangles less than `height` high, except those that hold a surface closed along all three edges. */
export function dropFlat(mesh: Mesh, height: number, scratch: Scratch): Mesh {
  const { positions, indices } = mesh;
  const keep = scratch.u8(triangleCountOf(mesh));
  const measures = scratch.f64(MEASURES);
  let around: Int32Array | undefined;
  for (let triangle = 0, corner = 0; triangle < keep.length; triangle++, corner += 3) {
    measureTriangle(measures, positions, indices[corner], indices[corner + 1], indices[corner + 2]);
    keep[triangle] = 1;
    if (measures[DOUBLE_AREA] > height * Math.sqrt(measures[LONGEST_SQUARED])) continue;
    around ??= linkEdges(mesh, scratch);
    for (let k = 0; k < 3; k++) if (mateOf(around, corner + k) === NONE) keep[triangle] = 0;
  }
  return around ? selectTriangles(mesh, keep, scratch) : mesh;
}
