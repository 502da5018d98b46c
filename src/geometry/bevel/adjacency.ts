import type { Scratch } from '../../kernels/scratch.js';
import { RAZOR_DEGREES } from '../../standard/rules.js';
import { facePlanes } from '../measure.js';
import {
  allocateMesh,
  CURVED,
  HIDDEN,
  type Mesh,
  NONE,
  nextCorner,
  previousCorner,
  TAG_FLAGS,
  TAG_PATCH,
  TAG_STRIDE,
  triangleCountOf,
  triangleOf,
  vertexCountOf,
} from '../mesh.js';
import { radians } from '../scalar.js';
import { findTwins } from '../topology.js';

/** A mesh with what the bevel knows of its edges (by corner, alike on both sides) and its vertices. */
export interface Adjacency {
  readonly mesh: Mesh;
  readonly twins: Int32Array;
  /** Radians between the two faces: positive where the edge is convex. */
  readonly turns: Float32Array;
  /** SHARP and CHOSEN. */
  readonly edges: Uint8Array;
  /** BORDER, TANGLED, LOCKED and TIGHT. A vertex with any of them stays where it is. */
  readonly pins: Uint8Array;
}

/** The standard asks for a bevel here. */
export const SHARP = 1;
/** It is to get one. */
export const CHOSEN = 2;

export const BORDER = 1;
/** More than one fan of triangles meets here. */
export const TANGLED = 2;
export const LOCKED = 4;
/** It turned out to have no room to move. */
export const TIGHT = 8;

/** An edge that turns less is only a diagonal of a flat face. */
export const FLAT_TURN = radians(1);
export const RAZOR_TURN = radians(RAZOR_DEGREES);
/** An edge that turns more is the rim of a two-sided sheet, with no material to cut away. */
const FOLD_TURN = radians(177);

/** The next corner counter-clockwise at the same vertex, or NONE at a border. */
export const cornerAfter = (twins: Int32Array, corner: number): number => twins[previousCorner(corner)];
export const cornerBefore = (twins: Int32Array, corner: number): number =>
  twins[corner] === NONE ? NONE : nextCorner(twins[corner]);

/** The length of each corner's edge. */
export function edgeLengths({ positions, indices }: Mesh, scratch: Scratch): Float32Array {
  const lengths = scratch.f32(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner] * 3;
    const to = indices[nextCorner(corner)] * 3;
    const x = positions[to] - positions[from];
    const y = positions[to + 1] - positions[from + 1];
    const z = positions[to + 2] - positions[from + 2];
    lengths[corner] = Math.sqrt(x * x + y * y + z * z);
  }
  return lengths;
}

/** Whether two corners have the same tags and channels, so that no seam runs between them. */
export function isSeamless({ tags, channels, layout }: Mesh, a: number, b: number): boolean {
  for (let k = 0; k < TAG_STRIDE; k++) {
    if (tags[triangleOf(a) * TAG_STRIDE + k] !== tags[triangleOf(b) * TAG_STRIDE + k]) return false;
  }
  for (let k = 0, stride = layout.length; k < stride; k++) {
    if (Math.abs(channels[a * stride + k] - channels[b * stride + k]) > 1e-6) return false;
  }
  return true;
}

/** Finds the sharp edges, and chooses all that can be bevelled. */
export function buildAdjacency(mesh: Mesh, degrees: number, scratch: Scratch): Adjacency {
  const adjacency: Adjacency = {
    mesh,
    twins: findTwins(mesh, scratch),
    turns: scratch.f32(mesh.indices.length),
    edges: scratch.u8(mesh.indices.length),
    pins: scratch.u8(vertexCountOf(mesh)),
  };
  const mark = scratch.mark();
  measureTurns(adjacency, facePlanes(mesh, scratch));
  pinVertices(adjacency, scratch);
  markSharpEdges(adjacency, radians(degrees));
  scratch.release(mark);
  return adjacency;
}

/** With `room` for more triangles, and for the vertices that splitting edges brings with them. */
export function copyAdjacency(source: Adjacency, room: number, scratch: Scratch): Adjacency {
  const vertices = vertexCountOf(source.mesh) + (room >> 1);
  const triangles = triangleCountOf(source.mesh) + room;
  const mesh = allocateMesh(vertices, triangles, source.mesh.layout, scratch);
  const adjacency = {
    mesh,
    twins: scratch.i32(triangles * 3).fill(NONE),
    turns: scratch.f32(triangles * 3),
    edges: scratch.u8(triangles * 3),
    pins: scratch.u8(vertices),
  };
  for (const key of ['positions', 'indices', 'tags', 'channels'] as const) mesh[key].set(source.mesh[key]);
  for (const key of ['twins', 'turns', 'edges', 'pins'] as const) adjacency[key].set(source[key]);
  return adjacency;
}

function measureTurns({ mesh: { positions, indices }, twins, turns }: Adjacency, faces: Float64Array): void {
  for (let corner = 0; corner < indices.length; corner++) {
    const twin = twins[corner];
    if (twin < corner) continue;
    const left = triangleOf(corner) * 4;
    const right = triangleOf(twin) * 4;
    if (faces[left + 3] === 0 || faces[right + 3] === 0) continue;
    const from = indices[corner] * 3;
    const across = indices[previousCorner(twin)] * 3;
    let cosine = 0;
    let rise = 0;
    for (let axis = 0; axis < 3; axis++) {
      cosine += faces[left + axis] * faces[right + axis];
      rise += faces[left + axis] * (positions[across + axis] - positions[from + axis]);
    }
    const angle = Math.acos(Math.max(-1, Math.min(1, cosine)));
    turns[corner] = turns[twin] = rise > 0 ? -angle : angle;
  }
}

function pinVertices({ mesh, twins, pins }: Adjacency, scratch: Scratch): void {
  const { indices, channels, layout } = mesh;
  const lock = layout.indexOf('lock');
  const visited = scratch.u8(indices.length);
  const hasFan = scratch.u8(pins.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    if (lock >= 0 && channels[corner * layout.length + lock] > 0.5) pins[vertex] |= LOCKED;
    if (twins[corner] === NONE) pins[vertex] |= BORDER;
    if (visited[corner]) continue;
    if (hasFan[vertex]) pins[vertex] |= TANGLED;
    hasFan[vertex] = 1;
    for (let at = corner; at !== NONE && !visited[at]; at = cornerAfter(twins, at)) visited[at] = 1;
    for (let at = cornerBefore(twins, corner); at !== NONE && !visited[at]; at = cornerBefore(twins, at)) {
      visited[at] = 1;
    }
  }
}

function markSharpEdges({ mesh: { indices, tags }, twins, turns, edges, pins }: Adjacency, leastTurn: number): void {
  for (let corner = 0; corner < indices.length; corner++) {
    const turn = Math.abs(turns[corner]);
    if (turn <= leastTurn) continue;
    const left = triangleOf(corner) * TAG_STRIDE;
    const right = triangleOf(twins[corner]) * TAG_STRIDE;
    if ((tags[left + TAG_FLAGS] | tags[right + TAG_FLAGS]) & HIDDEN) continue;
    const curved = tags[left + TAG_FLAGS] & tags[right + TAG_FLAGS] & CURVED;
    if (curved && tags[left + TAG_PATCH] === tags[right + TAG_PATCH]) continue;
    const locked = pins[indices[corner]] & pins[indices[nextCorner(corner)]] & LOCKED;
    edges[corner] = locked || turn > FOLD_TURN ? SHARP : SHARP | CHOSEN;
  }
}
