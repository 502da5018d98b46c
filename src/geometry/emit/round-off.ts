import type { Scratch } from '../../kernels/scratch.js';
import { type Mesh, nextCorner, vertexCountOf } from '../mesh.js';

/**
 * Wears a closed mesh's edges and spikes round, in place: each pass takes a vertex half way to the mean of its
 * neighbours, and a part of a pass goes that part as far. What lies below `floor` stays.
 */
export function roundOff(mesh: Mesh, passes: number, floor: number, scratch: Scratch): void {
  const { positions, indices } = mesh;
  const mark = scratch.mark();
  const sums = scratch.f64(vertexCountOf(mesh) * 4);
  for (let pass = 0; pass < passes; pass++) {
    sums.fill(0);
    for (let corner = 0; corner < indices.length; corner++) {
      const at = indices[corner] * 4;
      for (let k = 0; k < 3; k++) sums[at + k] += positions[indices[nextCorner(corner)] * 3 + k];
      sums[at + 3]++;
    }
    const step = 0.5 * Math.min(1, passes - pass);
    for (let at = 0, to = 0; at < sums.length; at += 4, to += 3) {
      if (positions[to + 1] < floor || sums[at + 3] === 0) continue;
      for (let k = 0; k < 3; k++) positions[to + k] += step * (sums[at + k] / sums[at + 3] - positions[to + k]);
    }
  }
  scratch.release(mark);
}
