import type { Scratch } from '../../kernels/scratch.js';
import { libraries } from '../libraries.js';
import { boundsOf } from '../measure.js';
import {
  allocateMesh,
  copyChannels,
  copyTags,
  type Mesh,
  NONE,
  TAG_FLAGS,
  TAG_PATCH,
  TAG_SLOT,
  TAG_STRIDE,
  triangleCountOf,
  triangleOf,
  trimMesh,
  vertexCountOf,
} from '../mesh.js';
import { cornersByVertex } from '../topology.js';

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

/** Some fields of the record of each corner, or of its vertex where `indices` are given. */
function gather(
  records: Float32Array,
  stride: number,
  fields: readonly number[],
  corners: Uint32Array,
  indices: Uint32Array | undefined,
  scratch: Scratch,
): Float32Array {
  const gathered = scratch.f32(corners.length * fields.length);
  for (let at = 0; at < gathered.length; at++) {
    const corner = corners[(at / fields.length) | 0];
    gathered[at] = records[(indices ? indices[corner] : corner) * stride + fields[at % fields.length]];
  }
  return gathered;
}

function findLocks({ layout, channels }: Mesh, corners: Uint32Array, scratch: Scratch): Uint8Array {
  const lock = layout.indexOf('lock');
  const locks = scratch.u8(corners.length);
  for (let at = 0; at < locks.length && lock !== NONE; at++)
    locks[at] = channels[corners[at] * layout.length + lock] > 0.5 ? 1 : 0;
  return locks;
}

/** A wedge is the corners at one vertex that no seam parts. The simplifier takes them as its vertices. */
function findWedges(mesh: Mesh, corners: Uint32Array, vertexToWedge: Int32Array, scratch: Scratch) {
  const wedges = scratch.u32(corners.length);
  const wedgeToCorner = scratch.u32(corners.length);
  const nextAtVertex = scratch.i32(corners.length);
  const flagsOf = (corner: number): number => mesh.tags[triangleOf(corner) * TAG_STRIDE + TAG_FLAGS];
  let count = 0;
  for (let at = 0; at < corners.length; at++) {
    const corner = corners[at];
    const vertex = mesh.indices[corner];
    let wedge = vertexToWedge[vertex];
    while (wedge !== NONE) {
      if (flagsOf(corner) === flagsOf(wedgeToCorner[wedge]) && sameWedge(mesh, corner, wedgeToCorner[wedge])) break;
      wedge = nextAtVertex[wedge];
    }
    if (wedge === NONE) {
      wedge = count++;
      wedgeToCorner[wedge] = corner;
      nextAtVertex[wedge] = vertexToWedge[vertex];
      vertexToWedge[vertex] = wedge;
    }
    wedges[at] = wedge;
  }
  return { wedges, wedgeToCorner: wedgeToCorner.subarray(0, count) };
}

function meshOfCorners(mesh: Mesh, corners: Uint32Array, oldToNew: Int32Array, scratch: Scratch): Mesh {
  const result = allocateMesh(Math.min(vertexCountOf(mesh), corners.length), corners.length / 3, mesh.layout, scratch);
  let vertices = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    const vertex = mesh.indices[corners[corner]];
    if (oldToNew[vertex] === NONE) {
      for (let axis = 0; axis < 3; axis++) result.positions[vertices * 3 + axis] = mesh.positions[vertex * 3 + axis];
      oldToNew[vertex] = vertices++;
    }
    result.indices[corner] = oldToNew[vertex];
    copyChannels(result, corner, mesh, corners[corner]);
    if (corner % 3 === 0) copyTags(result, corner / 3, mesh, triangleOf(corners[corner]));
  }
  return trimMesh(result, vertices, corners.length / 3);
}

/** Whether two corners agree in slot, patch and every channel, so that no seam runs between them. */
function sameWedge({ tags, channels, layout }: Mesh, a: number, b: number): boolean {
  const tagsA = triangleOf(a) * TAG_STRIDE;
  const tagsB = triangleOf(b) * TAG_STRIDE;
  if (tags[tagsA + TAG_SLOT] !== tags[tagsB + TAG_SLOT]) return false;
  if (tags[tagsA + TAG_PATCH] !== tags[tagsB + TAG_PATCH]) return false;
  const stride = layout.length;
  for (let k = 0; k < stride; k++)
    if (Math.abs(channels[a * stride + k] - channels[b * stride + k]) > 1e-5) return false;
  return true;
}
