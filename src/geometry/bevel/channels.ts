import { blendChannels, copyChannels, type Mesh, triangleOf } from '../mesh.js';
import { type Adjacency, CHOSEN, cornerAfter, isSeamless, LOCKED } from './adjacency.js';

/** Cutting a face into other triangles may change a channel by this share of its range there. */
export const CHANNEL_TOLERANCE = 0.02;

const weights = new Float64Array(3);

/** The barycentric `weights` of a vertex of `target`, projected on a triangle of `source`. */
function locate(source: Mesh, triangle: number, target: Mesh, vertex: number): void {
  const { positions, indices } = source;
  let uu = 0;
  let uv = 0;
  let vv = 0;
  let up = 0;
  let vp = 0;
  for (let axis = 0; axis < 3; axis++) {
    const origin = positions[indices[triangle * 3] * 3 + axis];
    const u = positions[indices[triangle * 3 + 1] * 3 + axis] - origin;
    const v = positions[indices[triangle * 3 + 2] * 3 + axis] - origin;
    const p = target.positions[vertex * 3 + axis] - origin;
    uu += u * u;
    uv += u * v;
    vv += v * v;
    up += u * p;
    vp += v * p;
  }
  const determinant = uu * vv - uv * uv;
  weights[1] = determinant > 0 ? (vv * up - uv * vp) / determinant : 0;
  weights[2] = determinant > 0 ? (uu * vp - uv * up) / determinant : 0;
  weights[0] = 1 - weights[1] - weights[2];
}

/** Whether a triangle's channels, carried on past its edges, arrive at the values that another corner has. */
export function runsOnTo(mesh: Mesh, triangle: number, corner: number): boolean {
  const { channels, layout } = mesh;
  locate(mesh, triangle, mesh, mesh.indices[corner]);
  for (let k = 0, stride = layout.length; k < stride; k++) {
    let miss = 0;
    let range = 0;
    for (let n = 0; n < 3; n++) {
      const difference = channels[(triangle * 3 + n) * stride + k] - channels[corner * stride + k];
      miss += weights[n] * difference;
      range += Math.abs(difference) / 3;
    }
    if (Math.abs(miss) > CHANNEL_TOLERANCE * range + 1e-6) return false;
  }
  return true;
}

/** Gives a corner of `target` the channels that a triangle of `source` has beneath its vertex. */
export function sampleChannels(target: Mesh, corner: number, source: Mesh, triangle: number): void {
  locate(source, triangle, target, target.indices[corner]);
  blendChannels(target, corner, source, triangle, weights);
}

/**
 * Fills the channels of the source's own triangles, which come first in `target`, and returns in `donors` the triangle
 * that each corner sampled. The corners round a moved vertex with no seam between them share a donor, so none opens.
 */
export function carryChannels(adjacency: Adjacency, widths: Float32Array, target: Mesh, donors: Int32Array): void {
  const { mesh, twins, edges } = adjacency;
  for (let first = 0; first < twins.length; first++) {
    if (widths[mesh.indices[first]] === 0) {
      donors[first] = triangleOf(first);
      copyChannels(target, first, mesh, first);
    } else if (edges[first] & CHOSEN) {
      let corner = first;
      do corner = carryRun(adjacency, corner, target, donors);
      while (!(edges[corner] & CHOSEN));
    }
  }
}

/** Returns the corner after the seamless run that begins at `start`. */
function carryRun({ mesh, twins, edges }: Adjacency, start: number, target: Mesh, donors: Int32Array): number {
  let donor = triangleOf(start);
  let deepest = -Infinity;
  let end = start;
  do {
    locate(mesh, triangleOf(end), target, target.indices[start]);
    const depth = Math.min(weights[0], weights[1], weights[2]);
    if (depth > deepest) {
      deepest = depth;
      donor = triangleOf(end);
    }
    end = cornerAfter(twins, end);
  } while (!(edges[end] & CHOSEN) && isSeamless(mesh, start, end));
  locate(mesh, donor, target, target.indices[start]);
  for (let corner = start; corner !== end; corner = cornerAfter(twins, corner)) {
    donors[corner] = donor;
    blendChannels(target, corner, mesh, donor, weights);
  }
  return end;
}

/** A vertex made close to a locked one blends in most of its lock, and must not become locked by that. */
export function releaseNewLocks({ indices, channels, layout }: Mesh, pins: Uint8Array): void {
  const lock = layout.indexOf('lock');
  if (lock < 0) return;
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    if (vertex >= pins.length || !(pins[vertex] & LOCKED)) channels[corner * layout.length + lock] = 0;
  }
}
