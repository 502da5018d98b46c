import type { Scratch } from '../../kernels/scratch.js';
import { type Mesh, nextCorner, previousCorner, triangleCountOf, vertexCountOf } from '../mesh.js';
import { cornersByVertex, type VertexCorners } from '../topology.js';
import { sameUv, uvArea } from './outlines.js';

/** Two steps of a float32 just under 1: a two-thousandth of a texel on the largest page. */
const NUDGE = 1.2e-7;
const PASSES = 12;

/** Opens again the triangles that rounding to float32 has closed or turned over. */
export function reopenSlivers(mesh: Mesh, uvs: Float32Array, scratch: Scratch): void {
  const mark = scratch.mark();
  let around: VertexCorners | undefined;
  for (let pass = 0, nudged = true; pass < PASSES && nudged; pass++) {
    nudged = false;
    for (let triangle = triangleCountOf(mesh) - 1; triangle >= 0; triangle--) {
      const area = uvArea(uvs, triangle);
      // A crowd of slivers can go on turning each other over, so the last passes mend only the closed.
      if (area > 0 || (area < 0 && pass >= PASSES / 2)) continue;
      around ??= cornersByVertex(mesh.indices, vertexCountOf(mesh), scratch);
      nudge(mesh, uvs, around, apexOf(uvs, triangle));
      nudged = true;
    }
  }
  scratch.release(mark);
}

/** The corner that faces the longest edge. */
function apexOf(uvs: Float32Array, triangle: number): number {
  let apex = triangle * 3;
  let longest = 0;
  for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
    const du = uvs[nextCorner(corner) * 2] - uvs[corner * 2];
    const dv = uvs[nextCorner(corner) * 2 + 1] - uvs[corner * 2 + 1];
    if (du * du + dv * dv <= longest) continue;
    longest = du * du + dv * dv;
    apex = previousCorner(corner);
  }
  return apex;
}

/** Moves a corner, and those that share its vertex and its UV, away from the edge that it faces. */
function nudge({ indices }: Mesh, uvs: Float32Array, { starts, corners }: VertexCorners, apex: number): void {
  const du = uvs[previousCorner(apex) * 2] - uvs[nextCorner(apex) * 2];
  const dv = uvs[previousCorner(apex) * 2 + 1] - uvs[nextCorner(apex) * 2 + 1];
  const u = uvs[apex * 2] + (dv < 0 ? -NUDGE : NUDGE);
  const v = uvs[apex * 2 + 1] + (du < 0 ? NUDGE : -NUDGE);
  for (let at = starts[indices[apex]]; at < starts[indices[apex] + 1]; at++) {
    if (corners[at] === apex || !sameUv(uvs, corners[at], apex)) continue;
    uvs[corners[at] * 2] = u;
    uvs[corners[at] * 2 + 1] = v;
  }
  uvs[apex * 2] = u;
  uvs[apex * 2 + 1] = v;
}
