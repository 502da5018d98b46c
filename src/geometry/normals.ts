import type { Scratch } from '../kernels/scratch.js';
import { BEVEL_SMOOTH_DEGREES } from '../standard/rules.js';
import { facePlanes } from './measure.js';
import {
  BEVEL,
  CURVED,
  type Mesh,
  NONE,
  nextCorner,
  previousCorner,
  TAG_FLAGS,
  TAG_PATCH,
  TAG_SLOT,
  TAG_STRIDE,
  triangleOf,
} from './mesh.js';
import { radians } from './scalar.js';
import { createSets, findSet, findTwins, joinSets } from './topology.js';

export interface SmoothOptions {
  /** Edges that turn by more than this are hard. */
  readonly degrees: number;
  /** Made things change material at a joint; tissue and rock shade on across the border. */
  readonly splitSlots: boolean;
}

export interface Smoothing {
  /** 3 a corner. */
  readonly normals: Float32Array;
  readonly hardEdges: number;
  readonly slotBorders: number;
}

/** A bevel face counts for little beside a panel, so that the panel stays flat and the highlight rolls over the bevel. */
const BEVEL_WEIGHT = 0.02;
/** A normal that leans further from its face than this cosine would shade it as if from behind. */
const LEAST_AGREEMENT = 0.15;

/** Joins the corners that share a normal. */
function groupCorners(
  mesh: Mesh,
  faces: Float64Array,
  groups: Int32Array,
  options: SmoothOptions,
  scratch: Scratch,
): Omit<Smoothing, 'normals'> {
  const { tags } = mesh;
  const twins = findTwins(mesh, scratch);
  const plainLimit = Math.cos(radians(options.degrees));
  const bevelLimit = Math.cos(radians(BEVEL_SMOOTH_DEGREES));
  let hardEdges = 0;
  let slotBorders = 0;
  for (let corner = 0; corner < twins.length; corner++) {
    const twin = twins[corner];
    if (twin === NONE || twin < corner) continue;
    const a = triangleOf(corner);
    const b = triangleOf(twin);
    const flagsA = tags[a * TAG_STRIDE + TAG_FLAGS];
    const flagsB = tags[b * TAG_STRIDE + TAG_FLAGS];
    const onBevel = (flagsA | flagsB) & BEVEL;
    if (tags[a * TAG_STRIDE + TAG_SLOT] !== tags[b * TAG_STRIDE + TAG_SLOT]) {
      slotBorders++;
      if (options.splitSlots && !onBevel) continue;
    }
    const curved = flagsA & flagsB & CURVED && tags[a * TAG_STRIDE + TAG_PATCH] === tags[b * TAG_STRIDE + TAG_PATCH];
    const cosine =
      faces[a * 4] * faces[b * 4] + faces[a * 4 + 1] * faces[b * 4 + 1] + faces[a * 4 + 2] * faces[b * 4 + 2];
    if (cosine < (curved ? -0.55 : onBevel ? Math.min(plainLimit, bevelLimit) : plainLimit)) {
      hardEdges++;
      continue;
    }
    joinSets(groups, corner, nextCorner(twin));
    joinSets(groups, twin, nextCorner(corner));
  }
  return { hardEdges, slotBorders };
}

/** Sums each group's face normals, weighted by area and corner angle, at the group's first corner. */
function sumGroups(
  { positions, indices, tags }: Mesh,
  faces: Float64Array,
  groups: Int32Array,
  sums: Float64Array,
): void {
  for (let corner = 0; corner < indices.length; corner++) {
    const triangle = triangleOf(corner);
    const at = indices[corner] * 3;
    const next = indices[nextCorner(corner)] * 3;
    const previous = indices[previousCorner(corner)] * 3;
    let along = 0;
    for (let k = 0; k < 3; k++)
      along += (positions[next + k] - positions[at + k]) * (positions[previous + k] - positions[at + k]);
    const area = faces[triangle * 4 + 3];
    const weight =
      area * Math.atan2(2 * area, along) * (tags[triangle * TAG_STRIDE + TAG_FLAGS] & BEVEL ? BEVEL_WEIGHT : 1);
    const group = findSet(groups, corner);
    for (let k = 0; k < 3; k++) sums[group * 3 + k] += faces[triangle * 4 + k] * weight;
  }
}

/** Takes the emitter's own normals, except round a vertex where the triangles are too coarse to agree with them. */
function takeGivenNormals(
  { channels, layout }: Mesh,
  faces: Float64Array,
  groups: Int32Array,
  normals: Float32Array,
  scratch: Scratch,
): void {
  const first = layout.indexOf('nx');
  if (first < 0) return;
  const lengths = scratch.f64(groups.length);
  const refused = scratch.u8(groups.length);
  for (let corner = 0, at = first; corner < groups.length; corner++, at += layout.length) {
    const face = triangleOf(corner) * 4;
    const x = channels[at];
    const y = channels[at + 1];
    const z = channels[at + 2];
    lengths[corner] = Math.sqrt(x * x + y * y + z * z);
    const agreement = x * faces[face] + y * faces[face + 1] + z * faces[face + 2];
    if (!(agreement > LEAST_AGREEMENT * lengths[corner])) refused[findSet(groups, corner)] = 1;
  }
  for (let corner = 0, at = first; corner < groups.length; corner++, at += layout.length) {
    if (refused[findSet(groups, corner)]) continue;
    for (let k = 0; k < 3; k++) normals[corner * 3 + k] = channels[at + k] / lengths[corner];
  }
}

export function smoothNormals(mesh: Mesh, options: SmoothOptions, scratch: Scratch): Smoothing {
  const corners = mesh.indices.length;
  const normals = scratch.f32(corners * 3);
  const mark = scratch.mark();
  const faces = facePlanes(mesh, scratch);
  const groups = createSets(corners, scratch);
  const sums = scratch.f64(corners * 3);
  const splits = groupCorners(mesh, faces, groups, options, scratch);
  sumGroups(mesh, faces, groups, sums);
  for (let corner = 0; corner < corners; corner++) {
    const sum = findSet(groups, corner) * 3;
    const face = triangleOf(corner) * 4;
    const length = Math.sqrt(sums[sum] * sums[sum] + sums[sum + 1] * sums[sum + 1] + sums[sum + 2] * sums[sum + 2]);
    const agreement = sums[sum] * faces[face] + sums[sum + 1] * faces[face + 1] + sums[sum + 2] * faces[face + 2];
    const shared = agreement > LEAST_AGREEMENT * length;
    for (let k = 0; k < 3; k++) normals[corner * 3 + k] = shared ? sums[sum + k] / length : faces[face + k];
  }
  takeGivenNormals(mesh, faces, groups, normals, scratch);
  scratch.release(mark);
  return { normals, ...splits };
}
