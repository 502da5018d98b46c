import { boundsOf } from '../geometry/measure.js';
import { type Mesh, nextCorner, previousCorner, TAG_STRIDE } from '../geometry/mesh.js';
import { smoothNormals } from '../geometry/normals.js';
import { weld } from '../geometry/repair/weld.js';
import { crossOf, sideProducts } from '../geometry/sides.js';
import { heapScratch } from '../kernels/scratch.js';
import type { Primitive } from '../model/model.js';
import { gatherVertices, joinEqualVertices, NO_FLOATS } from '../model/vertices.js';

/** As a share of the longest side. Text formats commonly round to six decimals. */
export const WELD_DISTANCE = 2e-6;

/** A textured mesh with no normals is most often a scan. It is smooth, but for the edges that turn by more than this. */
export const SCAN_DEGREES = 60;

const [normal, products] = [new Float64Array(4), new Float64Array(3)];

/** Adds to `sums`, from `at`, the normal of a corner's triangle times the angle at that corner. */
export function addFaceNormal(
  p: Float32Array,
  indices: Uint32Array,
  corner: number,
  sums: Float32Array,
  at: number,
): void {
  const next = indices[nextCorner(corner)];
  const previous = indices[previousCorner(corner)];
  crossOf(p, indices[corner], next, previous, normal);
  sideProducts(p, indices[corner], next, previous, products);
  const weight = normal[3] && Math.atan2(normal[3], products[1]) / normal[3];
  for (let k = 0; k < 3; k++) sums[at + k] += normal[k] * weight;
}

/** One of no length points up. */
export function makeUnit(normals: Float32Array): void {
  for (let at = 0; at < normals.length; at += 3) {
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    for (let k = 0; k < 3; k++) normals[at + k] = length ? normals[at + k] / length : Number(k === 1);
  }
}

/** With a normal for each vertex as it is, which takes next to no memory. */
export function withVertexNormals(primitive: Primitive): Primitive {
  const { positions, indices } = primitive;
  const normals = new Float32Array(positions.length);
  for (let corner = 0; corner < indices.length; corner++)
    addFaceNormal(positions, indices, corner, normals, indices[corner] * 3);
  makeUnit(normals);
  return { ...primitive, normals };
}

/** With new normals, smooth across every edge that turns by less than `degrees`. */
export function withSmoothNormals(primitive: Primitive, degrees: number): Primitive {
  const { positions, indices } = primitive;
  const loose: Mesh = {
    positions,
    indices,
    tags: new Uint16Array((indices.length / 3) * TAG_STRIDE),
    channels: NO_FLOATS,
    layout: [],
  };
  const { mesh } = weld(loose, WELD_DISTANCE * boundsOf(positions).longestSide || 1, heapScratch);
  const { normals } = smoothNormals(mesh, { degrees, splitSlots: false }, heapScratch);
  // A triangle with no area has no normal of its own.
  for (let at = 0; at < normals.length; at += 3)
    if (!(normals[at] || normals[at + 1] || normals[at + 2])) normals[at + 1] = 1;
  const corners = indices.map((_, corner) => corner);
  return joinEqualVertices({ ...gatherVertices({ ...primitive, tangents: NO_FLOATS }, indices, corners), normals });
}
