import type { Scratch } from '../../kernels/scratch.js';
import { libraries } from '../libraries.js';
import { boundsOf } from '../measure.js';
import { type Mesh, NONE, triangleCountOf, triangleOf, vertexCountOf } from '../mesh.js';
import { cornersByVertex } from '../topology.js';
import { findLocks, findWedges, gather, meshOfCorners } from './wedges.js';

/** The simplifier's memory grows with its input and is never given back, so a large mesh goes through it in blocks. */
const BLOCK_TRIANGLES = 400_000;
const GRID_BITS = 6;
const COLOURS = ['red', 'green', 'blue', 'sourceU', 'sourceV'];
/** A change of 1 in a colour or a texture coordinate weighs as much as this share of the mesh's size. */
const COLOUR_WEIGHT = 0.05;

export interface ThinOptions {
  readonly triangles: number;
  /** It stops short rather than move the surface by more than this, in metres. */
  readonly error: number;
  readonly lockBorders: boolean;
}

/**
 * The fast, bulk reduction of a dense mesh, by meshoptimizer. Every seam in tags or channels is kept. It may stop short
 * of the count, and may pinch what is thinner than the error.
 */
export function thin(mesh: Mesh, options: ThinOptions, scratch: Scratch): Mesh {
  const count = triangleCountOf(mesh);
  // Triangles as triples of source corners, each of which stands for its vertex, tags and channels.
  const corners = scratch.u32(count * 3);
  const vertexToWedge = scratch.i32(vertexCountOf(mesh)).fill(NONE);
  let used = corners.length;
  if (count <= BLOCK_TRIANGLES) for (let corner = 0; corner < used; corner++) corners[corner] = corner;
  else {
    sortByPlace(mesh, corners, scratch);
    const share = Math.min(1, (2 * options.triangles) / count);
    used = 0;
    for (let start = 0; start < corners.length; start += BLOCK_TRIANGLES * 3) {
      const block = corners.subarray(start, start + BLOCK_TRIANGLES * 3);
      const blockOptions = { ...options, triangles: Math.floor((block.length / 3) * share), lockBorders: true };
      const length = simplifyCorners(mesh, block, blockOptions, vertexToWedge, scratch);
      corners.copyWithin(used, start, start + length);
      used += length;
    }
  }
  used = simplifyCorners(mesh, corners.subarray(0, used), options, vertexToWedge, scratch);
  return meshOfCorners(mesh, corners.subarray(0, used), vertexToWedge, scratch);
}

/** Lists the triangles' corners along a Z-order curve, so that a run of them is a compact region. */
function sortByPlace(mesh: Mesh, corners: Uint32Array, scratch: Scratch): void {
  const { positions, indices } = mesh;
  const mark = scratch.mark();
  const { min, longestSide } = boundsOf(positions);
  const perCell = ((1 << GRID_BITS) - 1) / longestSide;
  const cells = scratch.u32(triangleCountOf(mesh));
  for (let triangle = 0; triangle < cells.length; triangle++) {
    for (let axis = 0; axis < 3; axis++) {
      const step = ((positions[indices[triangle * 3] * 3 + axis] - min[axis]) * perCell) | 0;
      for (let bit = 0; bit < GRID_BITS; bit++) cells[triangle] |= ((step >> bit) & 1) << (bit * 3 + axis);
    }
  }
  const order = cornersByVertex(cells, 1 << (GRID_BITS * 3), scratch).corners;
  for (let corner = 0; corner < corners.length; corner++)
    corners[corner] = order[triangleOf(corner)] * 3 + (corner % 3);
  scratch.release(mark);
}

/** Overwrites the start of `corners` with fewer, and returns how many. `vertexToWedge` is all NONE before and after. */
function simplifyCorners(
  mesh: Mesh,
  corners: Uint32Array,
  options: ThinOptions,
  vertexToWedge: Int32Array,
  scratch: Scratch,
): number {
  const mark = scratch.mark();
  const { wedges, wedgeToCorner } = findWedges(mesh, corners, vertexToWedge, scratch);
  const weighed = COLOURS.map((name) => mesh.layout.indexOf(name)).filter((channel) => channel >= 0);
  const positions = gather(mesh.positions, 3, [0, 1, 2], wedgeToCorner, mesh.indices, scratch);
  const attributes = gather(mesh.channels, mesh.layout.length, weighed, wedgeToCorner, undefined, scratch);
  const locks = findLocks(mesh, wedgeToCorner, scratch);
  for (let wedge = 0; wedge < wedgeToCorner.length; wedge++) vertexToWedge[mesh.indices[wedgeToCorner[wedge]]] = NONE;
  const [kept] = libraries().meshopt.MeshoptSimplifier.simplifyWithAttributes(
    wedges,
    positions,
    3,
    attributes,
    weighed.length,
    weighed.map(() => COLOUR_WEIGHT),
    locks,
    Math.min(options.triangles * 3, wedges.length),
    options.error,
    options.lockBorders ? ['ErrorAbsolute', 'LockBorder'] : ['ErrorAbsolute'],
  );
  for (let at = 0; at < kept.length; at++) corners[at] = wedgeToCorner[kept[at]];
  scratch.release(mark);
  return kept.length;
}
