import type { Scratch } from '../kernels/scratch.js';
import { NONE, TAG_PART, TAG_STRIDE } from '../kernels/shared.js';

/**
 * A welded triangle mesh in metres, wound counter-clockwise seen from outside. Corner c belongs to triangle c / 3,
 * and also names the edge from its vertex to the next corner's. Two parts never share a vertex.
 */
export interface Mesh {
  /** 3 a vertex. */
  readonly positions: Float32Array;
  /** A vertex for each corner. */
  readonly indices: Uint32Array;
  /** TAG_STRIDE a triangle. A triangle made from another inherits its tags. */
  readonly tags: Uint16Array;
  /**
   * `layout.length` a corner, so that a seam needs no split vertex. Every operation gives a new corner the values
   * that a source triangle has at that point (`blendChannels`), and need not know what they mean.
   */
  readonly channels: Float32Array;
  /**
   * The channels' names. Geometry knows four, each optional. `u` and `v` are the emitter's surface coordinates on
   * CHARTED triangles: about metres, with dP/du x dP/dv outward. A `lock` over 0.5 pins a vertex at every level.
   * `nx`, with the two after it, is the true surface's normal, or 0.
   */
  readonly layout: readonly string[];
}

export {
  BEVEL,
  CHARTED,
  CONVEX,
  CURVED,
  HIDDEN,
  NONE,
  TAG_FLAGS,
  TAG_PART,
  TAG_PATCH,
  TAG_SLOT,
  TAG_STRIDE,
} from '../kernels/shared.js';

export const vertexCountOf = (mesh: Mesh): number => mesh.positions.length / 3;
export const triangleCountOf = (mesh: Mesh): number => mesh.indices.length / 3;
export const triangleOf = (corner: number): number => (corner / 3) | 0;
// With no branch, since a walk round a vertex meets first, second and third corners in no order that can be predicted.
export const nextCorner = (corner: number): number => (corner + 1 - 3 * (((corner >>> 0) % 3) >> 1)) | 0;
export const previousCorner = (corner: number): number => (corner - 1 + (3 & ((((corner >>> 0) % 3) - 1) >> 31))) | 0;

export function allocateMesh(vertices: number, triangles: number, layout: readonly string[], scratch: Scratch): Mesh {
  return {
    positions: scratch.f32(vertices * 3),
    indices: scratch.u32(triangles * 3),
    tags: scratch.u16(triangles * TAG_STRIDE),
    channels: scratch.f32(triangles * 3 * layout.length),
    layout,
  };
}

/** In place of a spread, whose result has another hidden class, and so undoes the code compiled for meshes. */
export function meshWith(mesh: Mesh, changes: Partial<Mesh>): Mesh {
  const { positions, indices, tags, channels, layout } = { ...mesh, ...changes };
  return { positions, indices, tags, channels, layout };
}

/** The used start of a mesh that was allocated for the worst case. */
export function trimMesh(mesh: Mesh, vertices: number, triangles: number): Mesh {
  return {
    positions: mesh.positions.subarray(0, vertices * 3),
    indices: mesh.indices.subarray(0, triangles * 3),
    tags: mesh.tags.subarray(0, triangles * TAG_STRIDE),
    channels: mesh.channels.subarray(0, triangles * 3 * mesh.layout.length),
    layout: mesh.layout,
  };
}

/** With room at the end for `spare` more vertices, and as many triangles. */
export function copyMesh(mesh: Mesh, scratch: Scratch, spare = 0): Mesh {
  const copy = allocateMesh(vertexCountOf(mesh) + spare, triangleCountOf(mesh) + spare, mesh.layout, scratch);
  copy.positions.set(mesh.positions);
  copy.indices.set(mesh.indices);
  copy.tags.set(mesh.tags);
  copy.channels.set(mesh.channels);
  return copy;
}

export function copyTags(target: Mesh, triangle: number, source: Mesh, sourceTriangle: number): void {
  for (let k = 0; k < TAG_STRIDE; k++) {
    target.tags[triangle * TAG_STRIDE + k] = source.tags[sourceTriangle * TAG_STRIDE + k];
  }
}

export function copyChannels(target: Mesh, corner: number, source: Mesh, sourceCorner: number): void {
  const stride = source.layout.length;
  for (let k = 0; k < stride; k++) target.channels[corner * stride + k] = source.channels[sourceCorner * stride + k];
}

/** Gives a corner the channels that a source triangle has at three barycentric `weights`. */
export function blendChannels(
  target: Mesh,
  corner: number,
  source: Mesh,
  triangle: number,
  weights: Float64Array,
): void {
  const stride = source.layout.length;
  const from = source.channels;
  for (let k = 0, at = triangle * 3 * stride; k < stride; k++, at++) {
    target.channels[corner * stride + k] =
      from[at] * weights[0] + from[at + stride] * weights[1] + from[at + 2 * stride] * weights[2];
  }
}

/** Triangles as drawn, where `copies[part]` says how often each part is. */
export function drawnTriangles(mesh: Mesh, copies: ArrayLike<number>): number {
  let count = 0;
  for (let at = TAG_PART; at < mesh.tags.length; at += TAG_STRIDE) count += copies[mesh.tags[at]];
  return count;
}

/** The triangles whose `keep` is not 0, in order, with the vertices that they use. */
export function selectTriangles(mesh: Mesh, keep: Uint8Array, scratch: Scratch): Mesh {
  let kept = 0;
  for (let triangle = 0; triangle < keep.length; triangle++) if (keep[triangle]) kept++;
  const result = allocateMesh(Math.min(vertexCountOf(mesh), kept * 3), kept, mesh.layout, scratch);
  const mark = scratch.mark();
  const oldToNew = scratch.i32(vertexCountOf(mesh)).fill(NONE);
  let vertices = 0;
  for (let triangle = 0, to = 0; triangle < keep.length; triangle++) {
    if (!keep[triangle]) continue;
    copyTags(result, to, mesh, triangle);
    for (let k = 0; k < 3; k++) {
      const vertex = mesh.indices[triangle * 3 + k];
      if (oldToNew[vertex] === NONE) {
        for (let axis = 0; axis < 3; axis++) result.positions[vertices * 3 + axis] = mesh.positions[vertex * 3 + axis];
        oldToNew[vertex] = vertices++;
      }
      result.indices[to * 3 + k] = oldToNew[vertex];
      copyChannels(result, to * 3 + k, mesh, triangle * 3 + k);
    }
    to++;
  }
  scratch.release(mark);
  return trimMesh(result, vertices, kept);
}
