// Tests of the normals and tangents at the corners of one triangle.
import type { MergedMesh } from '../../../model/merged-mesh.js';

const UNIT_TOLERANCE = 0.005;
/** The cosine of the angle between a tangent and its normal. */
const MAX_SKEW = 0.05;

const dot = (a: Float64Array, i: number, b: Float64Array, j: number): number =>
  a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2];

const isUnit = (values: Float64Array, at: number): boolean =>
  Math.abs(Math.sqrt(dot(values, at, values, at)) - 1) <= UNIT_TOLERANCE;

export function hasNonUnitFrame({ indices, normals, tangents }: MergedMesh, triangle: number): boolean {
  for (let k = 0; k < 3; k++) {
    const vertex = indices[triangle * 3 + k];
    if (!isUnit(normals, vertex * 3) || !isUnit(tangents, vertex * 4)) return true;
    if (Math.abs(tangents[vertex * 4 + 3]) !== 1) return true;
  }
  return false;
}

export function hasInwardNormal({ indices, normals, faceNormals }: MergedMesh, triangle: number): boolean {
  for (let k = 0; k < 3; k++) {
    if (dot(normals, indices[triangle * 3 + k] * 3, faceNormals, triangle * 3) <= 0) return true;
  }
  return false;
}

const alongU = new Float64Array(3);
const alongV = new Float64Array(3);

/** The tangent must run with U, and the bitangent against V: V grows downward, and green is up. */
export function hasWrongTangent(
  { indices, positions, normals: n, tangents: t, uv0 }: MergedMesh,
  triangle: number,
): boolean {
  const a = indices[triangle * 3];
  const b = indices[triangle * 3 + 1];
  const c = indices[triangle * 3 + 2];
  const u1 = uv0[b * 2] - uv0[a * 2];
  const v1 = uv0[b * 2 + 1] - uv0[a * 2 + 1];
  const u2 = uv0[c * 2] - uv0[a * 2];
  const v2 = uv0[c * 2 + 1] - uv0[a * 2 + 1];
  const winding = Math.sign(u1 * v2 - u2 * v1);
  for (let axis = 0; axis < 3; axis++) {
    const first = positions[b * 3 + axis] - positions[a * 3 + axis];
    const second = positions[c * 3 + axis] - positions[a * 3 + axis];
    alongU[axis] = (first * v2 - second * v1) * winding;
    alongV[axis] = (second * u1 - first * u2) * winding;
  }
  for (let k = 0; k < 3; k++) {
    const i = indices[triangle * 3 + k] * 3;
    const j = indices[triangle * 3 + k] * 4;
    const bitangentAlongV =
      (n[i + 1] * t[j + 2] - n[i + 2] * t[j + 1]) * alongV[0] +
      (n[i + 2] * t[j] - n[i] * t[j + 2]) * alongV[1] +
      (n[i] * t[j + 1] - n[i + 1] * t[j]) * alongV[2];
    if (dot(t, j, alongU, 0) <= 0 || bitangentAlongV * t[j + 3] >= 0 || Math.abs(dot(n, i, t, j)) > MAX_SKEW)
      return true;
  }
  return false;
}
