// Lets a callback carve a mesh along its normals, as far as it can without turning a triangle over.

import type { Scratch } from '../../kernels/scratch.js';
import { facePlanes } from '../measure.js';
import { type Mesh, nextCorner, previousCorner, triangleCountOf, triangleOf, vertexCountOf } from '../mesh.js';
import { Vertex } from './vertex.js';

/** A vertex that knows how the surface lies round it. */
export class ExposedPoint extends Vertex {
  nx = 0.5;
  ny = 0.5;
  nz = 0.5;
  /** 0 on a flat face, about 0.7 on a square edge and 0.8 on a corner, and below 0 in a cleft. */
  ridge = 0.5;
}

/** A triangle may turn to this cosine, and keep this share of its area. */
const LEAST_AGREEMENT = 0.55;
const LEAST_AREA = 0.3;
const EASINGS = 4;

/** 4 a vertex: its normal, and its ridge. */
function surveyVertices(mesh: Mesh, faces: Float64Array, scratch: Scratch): Float64Array {
  const { positions, indices } = mesh;
  const survey = scratch.f64(vertexCountOf(mesh) * 4);
  const pulls = scratch.f64(vertexCountOf(mesh) * 3);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    const face = triangleOf(corner) * 4;
    const ahead = indices[nextCorner(corner)] * 3;
    const behind = indices[previousCorner(corner)] * 3;
    let along = 0;
    for (let k = 0; k < 3; k++)
      along += (positions[ahead + k] - positions[vertex * 3 + k]) * (positions[behind + k] - positions[vertex * 3 + k]);
    const angle = Math.atan2(2 * faces[face + 3], along);
    for (let k = 0; k < 3; k++) {
      survey[vertex * 4 + k] += faces[face + k] * angle;
      pulls[vertex * 3 + k] += positions[ahead + k] - positions[vertex * 3 + k];
    }
    survey[vertex * 4 + 3] += angle;
  }
  for (let vertex = 0, at = 0; at < survey.length; vertex++, at += 4) {
    const length =
      Math.sqrt(survey[at] * survey[at] + survey[at + 1] * survey[at + 1] + survey[at + 2] * survey[at + 2]) + 1e-12;
    const agreement = length / (survey[at + 3] + 1e-12);
    let pull = 0;
    for (let k = 0; k < 3; k++) {
      survey[at + k] /= length;
      pull += survey[at + k] * pulls[vertex * 3 + k];
    }
    survey[at + 3] = Math.sqrt(Math.max(0, 1 - agreement * agreement)) * (pull > 0 ? -1 : 1);
  }
  return survey;
}

/** Marks the vertices of the triangles that have turned or shrunk too far, and says if there are any. */
function findSpoilt(mesh: Mesh, before: Float64Array, spoilt: Uint8Array, scratch: Scratch): boolean {
  const mark = scratch.mark();
  const after = facePlanes(mesh, scratch);
  let any = false;
  spoilt.fill(0);
  for (let triangle = 0, at = 0; triangle < triangleCountOf(mesh); triangle++, at += 4) {
    const agreement = before[at] * after[at] + before[at + 1] * after[at + 1] + before[at + 2] * after[at + 2];
    if (agreement > LEAST_AGREEMENT && after[at + 3] > LEAST_AREA * before[at + 3]) continue;
    for (let k = 0; k < 3; k++) spoilt[mesh.indices[triangle * 3 + k]] = 1;
    any = true;
  }
  scratch.release(mark);
  return any;
}

/** Changes the mesh in place. `alphas` has one for each vertex. */
export function weather(
  mesh: Mesh,
  alphas: Float32Array,
  carve: (point: ExposedPoint) => void,
  scratch: Scratch,
): void {
  const { positions, indices, channels, layout } = mesh;
  const mark = scratch.mark();
  const faces = facePlanes(mesh, scratch);
  const survey = surveyVertices(mesh, faces, scratch);
  const start = scratch.f32(positions.length);
  start.set(positions);
  const stride = layout.length;
  const painted = scratch.f32(alphas.length * stride);
  const point = new ExposedPoint(layout);
  for (let vertex = 0; vertex < alphas.length; vertex++) {
    point.readPosition(positions, vertex);
    point.readChannels(painted, vertex * stride);
    point.alpha = alphas[vertex];
    point.nx = survey[vertex * 4];
    point.ny = survey[vertex * 4 + 1];
    point.nz = survey[vertex * 4 + 2];
    point.ridge = survey[vertex * 4 + 3];
    carve(point);
    point.writePosition(positions, vertex);
    point.writeChannels(painted, vertex * stride);
  }
  for (let corner = 0; corner < indices.length; corner++)
    for (let k = 0; k < stride; k++) channels[corner * stride + k] = painted[indices[corner] * stride + k];

  const spoilt = scratch.u8(alphas.length);
  for (let easing = 0; easing <= 2 * EASINGS && findSpoilt(mesh, faces, spoilt, scratch); easing++) {
    const kept = easing < EASINGS ? 0.5 : 0;
    for (let at = 0; at < positions.length; at++)
      if (spoilt[(at / 3) | 0]) positions[at] = start[at] + (positions[at] - start[at]) * kept;
  }
  scratch.release(mark);
}
