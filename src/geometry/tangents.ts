import type { Scratch } from '../kernels/scratch.js';
import { libraries } from './libraries.js';
import type { Mesh } from './mesh.js';

/**
 * A tangent is averaged round its vertex, and at the point of a spike it can end up against a triangle's own U or V.
 * Such a corner takes its triangle's.
 */
function mendReversed(tangents: Float32Array, points: Float32Array, n: Float32Array, uvs: Float32Array): void {
  const [alongU, alongV] = [new Float64Array(3), new Float64Array(3)];
  for (let first = 0; first < points.length / 3; first += 3) {
    const u1 = uvs[first * 2 + 2] - uvs[first * 2];
    const v1 = uvs[first * 2 + 3] - uvs[first * 2 + 1];
    const u2 = uvs[first * 2 + 4] - uvs[first * 2];
    const v2 = uvs[first * 2 + 5] - uvs[first * 2 + 1];
    const winding = Math.sign(u1 * v2 - u2 * v1);
    for (let k = 0, at = first * 3; k < 3; k++, at++) {
      alongU[k] = ((points[at + 3] - points[at]) * v2 - (points[at + 6] - points[at]) * v1) * winding;
      alongV[k] = ((points[at + 6] - points[at]) * u1 - (points[at + 3] - points[at]) * u2) * winding;
    }
    for (let corner = first; winding && corner < first + 3; corner++) {
      const i = corner * 3;
      const j = corner * 4;
      let withU = 0;
      let withV = 0;
      let lean = 0;
      for (let k = 0; k < 3; k++) {
        const next = (k + 1) % 3;
        const last = (k + 2) % 3;
        withU += tangents[j + k] * alongU[k];
        withV += (n[i + next] * tangents[j + last] - n[i + last] * tangents[j + next]) * alongV[k];
        lean += n[i + k] * alongU[k];
      }
      if (withU > 0 && withV * tangents[j + 3] < 0) continue;
      const x = alongU[0] - lean * n[i];
      const y = alongU[1] - lean * n[i + 1];
      const z = alongU[2] - lean * n[i + 2];
      const length = Math.sqrt(x * x + y * y + z * z);
      if (!(length > 0)) continue;
      tangents[j] = x / length;
      tangents[j + 1] = y / length;
      tangents[j + 2] = z / length;
      tangents[j + 3] = -winding;
    }
  }
}

/** MikkTSpace tangents, 4 a corner, for `normals` and glTF `uvs` given a corner at a time. */
export function cornerTangents(
  { positions, indices }: Pick<Mesh, 'positions' | 'indices'>,
  normals: Float32Array,
  uvs: Float32Array,
  scratch: Scratch,
): Float32Array {
  const mark = scratch.mark();
  const points = scratch.f32(indices.length * 3);
  for (let corner = 0; corner < indices.length; corner++) {
    for (let k = 0; k < 3; k++) points[corner * 3 + k] = positions[indices[corner] * 3 + k];
  }
  const tangents = libraries().meshopt.MeshoptTangents.generateTangents(null, points, 3, normals, 3, uvs, 2, [
    'Compatible',
  ]);
  // MikkTSpace takes V to grow upward; in glTF it grows downward.
  for (let at = 3; at < tangents.length; at += 4) tangents[at] = -tangents[at];
  mendReversed(tangents, points, normals, uvs);
  scratch.release(mark);
  return tangents;
}
