import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import type { Scratch } from '../kernels/scratch.js';
import { CHARTED, copyChannels, copyMesh, type Mesh, TAG_FLAGS, TAG_STRIDE, triangleCountOf } from './mesh.js';

/** Multiplies the xyz at the start of every `stride` floats, in place. `w` is 1 for points and 0 for directions. */
export function transformVectors(vectors: Float32Array, stride: number, m: ReadonlyMat4, w: number): void {
  for (let at = 0; at < vectors.length; at += stride) {
    const x = vectors[at];
    const y = vectors[at + 1];
    const z = vectors[at + 2];
    for (let row = 0; row < 3; row++)
      vectors[at + row] = m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w;
  }
}

/** Negates u on charted triangles whose coordinates run clockwise, in place. */
export function rightHandCoordinates(mesh: Mesh): void {
  const { channels, tags, layout } = mesh;
  const stride = layout.length;
  const u = layout.indexOf('u');
  for (let triangle = 0; triangle < triangleCountOf(mesh); triangle++) {
    if (!(tags[triangle * TAG_STRIDE + TAG_FLAGS] & CHARTED)) continue;
    const a = triangle * 3 * stride + u;
    const b = a + stride;
    const c = b + stride;
    if (
      (channels[b] - channels[a]) * (channels[c + 1] - channels[a + 1]) >=
      (channels[c] - channels[a]) * (channels[b + 1] - channels[a + 1])
    )
      continue;
    for (let at = a; at <= c; at += stride) channels[at] = -channels[at];
  }
}

export function flipMesh(mesh: Mesh, scratch: Scratch): Mesh {
  const flipped = copyMesh(mesh, scratch);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    const from = corner + 2 - 2 * (corner % 3);
    flipped.indices[corner] = mesh.indices[from];
    copyChannels(flipped, corner, mesh, from);
  }
  rightHandCoordinates(flipped);
  return flipped;
}

/** Turns a mesh inside out, with the normals that it was given. */
export function invertMesh(mesh: Mesh, scratch: Scratch): Mesh {
  const inverted = flipMesh(mesh, scratch);
  turnGivenNormals(inverted, mat4.fromScaling(mat4.create(), [-1, -1, -1]));
  return inverted;
}

function turnGivenNormals({ channels, layout }: Mesh, matrix: ReadonlyMat4): void {
  const first = layout.indexOf('nx');
  if (first < 0) return;
  const inverse = mat4.create();
  mat4.invert(inverse, matrix);
  transformVectors(channels.subarray(first), layout.length, mat4.transpose(inverse, inverse), 0);
}

/** A mirroring matrix also reverses the winding, so that outside stays outside. */
export function transformMesh(mesh: Mesh, matrix: ReadonlyMat4, scratch: Scratch): Mesh {
  const result = mat4.determinant(matrix) < 0 ? flipMesh(mesh, scratch) : copyMesh(mesh, scratch);
  transformVectors(result.positions, 3, matrix, 1);
  turnGivenNormals(result, matrix);
  return result;
}
