// Collapses a mesh that has been laid out, so that what is left reads the same page.
import type { Scratch } from '../../kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../standard/rules.js';
import { libraries } from '../libraries.js';
import { boundsOf, facePlanes } from '../measure.js';
import {
  drawnTriangles,
  type Mesh,
  meshWith,
  NONE,
  TAG_PART,
  TAG_STRIDE,
  triangleCountOf,
  triangleOf,
  vertexCountOf,
} from '../mesh.js';
import { findLocks, findWedges, gather, meshOfCorners } from './wedges.js';

/** A mesh with, for each corner, its normal and its place on the page. */
export interface LaidOut {
  readonly mesh: Mesh;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
}

export interface PageCollapse {
  /** Drawn triangles. */
  readonly budget: number;
  readonly copies: ArrayLike<number>;
  /** For each triangle. */
  readonly islands: Uint32Array;
  /** The length on the surface of the page's side. */
  readonly pageMetres: number;
}

/** What makes a wedge here. */
const LAYOUT = ['x', 'y', 'z', 'u', 'v'];
/** meshoptimizer's flag for a seam that must stay one. */
const PROTECT = 2;
/** How much a change of normal counts, beside a move by the mesh's own size. */
const NORMAL_WEIGHT = 0.25;
const MOST_TRIES = 6;
/** The least cosine between a corner's normal and its triangle's. */
const LEAST_FACING = 0.2;

function asWedged({ mesh, normals, uvs }: LaidOut, scratch: Scratch): Mesh {
  const channels = scratch.f32(mesh.indices.length * LAYOUT.length);
  for (let corner = 0, at = 0; at < channels.length; corner++) {
    for (let k = 0; k < 3; k++) channels[at++] = normals[corner * 3 + k];
    for (let k = 0; k < 2; k++) channels[at++] = uvs[corner * 2 + k];
  }
  return meshWith(mesh, { channels, layout: LAYOUT, tags: scratch.u16(mesh.tags.length) });
}

/** A hard edge may go, but no seam on the page and no locked vertex. */
function lockSeams(
  { mesh, uvs }: LaidOut,
  corners: Uint32Array,
  positions: Float32Array,
  scratch: Scratch,
): Uint8Array {
  const firsts = libraries().meshopt.MeshoptSimplifier.generatePositionRemap(positions, 3);
  const locks = findLocks(mesh, corners, scratch);
  for (let wedge = 0; wedge < locks.length; wedge++) {
    const own = corners[wedge] * 2;
    const first = corners[firsts[wedge]] * 2;
    locks[firsts[wedge]] |= locks[wedge] | (uvs[own] !== uvs[first] || uvs[own + 1] !== uvs[first + 1] ? PROTECT : 0);
  }
  for (let wedge = 0; wedge < locks.length; wedge++) locks[wedge] = locks[firsts[wedge]];
  return locks;
}

/** The source's corners, without the triangles that span two islands or have no area. */
function soundCorners(kept: Uint32Array, mesh: Mesh, islands: Uint32Array, scratch: Scratch): Uint32Array {
  const indices = scratch.u32(kept.length);
  for (let at = 0; at < kept.length; at++) indices[at] = mesh.indices[kept[at]];
  const faces = facePlanes(meshWith(mesh, { indices }), scratch);
  let count = 0;
  for (let at = 0; at < kept.length; at += 3) {
    const island = islands[triangleOf(kept[at])];
    const isWhole = islands[triangleOf(kept[at + 1])] === island && islands[triangleOf(kept[at + 2])] === island;
    if (!(isWhole && faces[(at / 3) * 4 + 3] > MIN_DOUBLE_AREA)) continue;
    kept.copyWithin(count, at, at + 3);
    count += 3;
  }
  return kept.subarray(0, count);
}

/** A normal that a collapse has left behind its triangle leans toward the triangle's own. */
function faceOutward({ mesh, normals }: LaidOut, scratch: Scratch): void {
  const faces = facePlanes(mesh, scratch);
  for (let at = 0; at < normals.length; at += 3) {
    const face = ((at / 9) | 0) * 4;
    const facing = normals[at] * faces[face] + normals[at + 1] * faces[face + 1] + normals[at + 2] * faces[face + 2];
    if (facing >= LEAST_FACING) continue;
    for (let k = 0; k < 3; k++) normals[at + k] += (2 * LEAST_FACING - facing) * faces[face + k];
    const length = Math.sqrt(1 - facing * facing + 4 * LEAST_FACING * LEAST_FACING);
    for (let k = 0; k < 3; k++) normals[at + k] /= length;
  }
}

/** Undefined where the seams keep it over the budget. */
export function collapseOnPage(source: LaidOut, options: PageCollapse, scratch: Scratch): LaidOut | undefined {
  const { mesh, normals, uvs } = source;
  const { budget, copies, islands, pageMetres } = options;
  const wedged = asWedged(source, scratch);
  const all = scratch.u32(mesh.indices.length);
  for (let corner = 0; corner < all.length; corner++) all[corner] = corner;
  const noVertices = (): Int32Array => scratch.i32(vertexCountOf(mesh)).fill(NONE);
  const { wedges, wedgeToCorner } = findWedges(wedged, all, noVertices(), scratch);
  const positions = gather(mesh.positions, 3, [0, 1, 2], wedgeToCorner, mesh.indices, scratch);
  const attributes = gather(wedged.channels, LAYOUT.length, [...LAYOUT.keys()], wedgeToCorner, undefined, scratch);
  const locks = lockSeams(source, wedgeToCorner, positions, scratch);
  const uvWeight = pageMetres / boundsOf(positions).longestSide;
  const weights = [NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT, uvWeight, uvWeight];
  const { simplifyWithAttributes } = libraries().meshopt.MeshoptSimplifier;
  let target = Math.min(
    triangleCountOf(mesh),
    Math.floor((budget * triangleCountOf(mesh)) / drawnTriangles(mesh, copies)),
  );
  let best: Uint32Array | undefined;
  for (let tries = 0; tries < MOST_TRIES && target > 0; tries++) {
    const [kept] = simplifyWithAttributes(
      wedges,
      positions,
      3,
      attributes,
      LAYOUT.length,
      weights,
      locks,
      3 * target,
      1,
      ['Permissive', 'Prune'],
    );
    for (let at = 0; at < kept.length; at++) kept[at] = wedgeToCorner[kept[at]];
    const corners = soundCorners(kept, mesh, islands, scratch);
    let drawn = 0;
    for (let at = 0; at < corners.length; at += 3)
      drawn += copies[mesh.tags[triangleOf(corners[at]) * TAG_STRIDE + TAG_PART]];
    if (drawn === 0 || (drawn > budget && (best || kept.length > 3 * target))) break;
    if (drawn <= budget) best = corners;
    // Parts with many copies are mostly small, and go first, which can leave much of the budget unspent.
    if (best && (drawn > 0.85 * budget || target === triangleCountOf(mesh))) break;
    target = Math.min(triangleCountOf(mesh), Math.floor((0.96 * target * budget) / drawn));
  }
  if (!best) return undefined;
  const result = {
    mesh: meshOfCorners(mesh, best, noVertices(), scratch),
    normals: gather(normals, 3, [0, 1, 2], best, undefined, scratch),
    uvs: gather(uvs, 2, [0, 1], best, undefined, scratch),
  };
  faceOutward(result, scratch);
  return result;
}
