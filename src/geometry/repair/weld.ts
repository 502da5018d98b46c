import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf } from '../measure.js';
import { type Mesh, meshWith, NONE, vertexCountOf } from '../mesh.js';
import { tableSizeFor } from '../topology.js';
import { distanceSquared } from './triangle.js';

/** In tolerances. A wide cell means that most vertices are near no wall, and look in one cell only. */
const CELL = 16;

export function hashTriple(a: number, b: number, c: number): number {
  const mixed = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 2;
}

/**
 * Joins vertices that are within `tolerance` of an earlier one. Only the indices are new: the vertices given up stay
 * in `positions`, unused. `merged` counts them.
 */
export function weld(mesh: Mesh, tolerance: number, scratch: Scratch): { mesh: Mesh; merged: number } {
  const { positions } = mesh;
  const indices = scratch.u32(mesh.indices.length);
  const mark = scratch.mark();
  const oldToKept = scratch.i32(vertexCountOf(mesh));
  const mask = tableSizeFor(oldToKept.length) - 1;
  const table = scratch.i32(mask + 1).fill(NONE);
  const [minX, minY, minZ] = boundsOf(positions).min;
  const perCell = 1 / (tolerance * CELL);
  const reach = 1 / CELL;
  let merged = 0;
  for (let vertex = 0; vertex < oldToKept.length; vertex++) {
    const x = (positions[vertex * 3] - minX) * perCell + 1.5;
    const y = (positions[vertex * 3 + 1] - minY) * perCell + 1.5;
    const z = (positions[vertex * 3 + 2] - minZ) * perCell + 1.5;
    let kept = vertex;
    for (let i = (x - reach) | 0; i <= ((x + reach) | 0); i++) {
      for (let j = (y - reach) | 0; j <= ((y + reach) | 0); j++) {
        for (let k = (z - reach) | 0; k <= ((z + reach) | 0); k++) {
          for (let slot = hashTriple(i, j, k) & mask; table[slot] !== NONE; slot = (slot + 1) & mask) {
            const other = table[slot];
            if (other < kept && distanceSquared(positions, vertex, other) <= tolerance * tolerance) kept = other;
          }
        }
      }
    }
    oldToKept[vertex] = kept;
    if (kept !== vertex) {
      merged++;
      continue;
    }
    let slot = hashTriple(x | 0, y | 0, z | 0) & mask;
    while (table[slot] !== NONE) slot = (slot + 1) & mask;
    table[slot] = vertex;
  }
  for (let corner = 0; corner < indices.length; corner++) indices[corner] = oldToKept[mesh.indices[corner]];
  scratch.release(mark);
  return { mesh: meshWith(mesh, { indices }), merged };
}
