import { libraries } from './libraries.js';
import type { Mesh } from './mesh.js';
import type { Scratch } from './scratch.js';

/** MikkTSpace tangents, 4 a corner, for `normals` and glTF `uvs` given a corner at a time. */
export function cornerTangents(
  { positions, indices }: Mesh,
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
  scratch.release(mark);
  // MikkTSpace takes V to grow upward; in glTF it grows downward.
  for (let at = 3; at < tangents.length; at += 4) tangents[at] = -tangents[at];
  return tangents;
}
