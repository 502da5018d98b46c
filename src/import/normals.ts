import { boundsOf } from '../geometry/measure.js';
import { type Mesh, TAG_STRIDE } from '../geometry/mesh.js';
import { smoothNormals } from '../geometry/normals.js';
import { weld } from '../geometry/repair/weld.js';
import { heapScratch } from '../kernels/scratch.js';
import type { Primitive } from '../model/model.js';
import { gatherVertices, joinEqualVertices, NO_FLOATS } from '../model/vertices.js';

/** As a share of the longest side. Text formats commonly round to six decimals. */
export const WELD_DISTANCE = 2e-6;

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
