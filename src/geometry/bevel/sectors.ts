import type { Scratch } from '../../kernels/scratch.js';
import { NONE, nextCorner, previousCorner } from '../mesh.js';
import { radians } from '../scalar.js';
import { sideProducts } from '../sides.js';
import { type Adjacency, CHOSEN, cornerAfter, FLAT_TURN } from './adjacency.js';
import type { Chains } from './chains.js';

/**
 * The chosen edges at a vertex divide its triangles into sectors. The bevel gives each sector a copy of the vertex,
 * moved along the surface and away from those edges. A vertex's sectors are numbered in a row, counter-clockwise.
 */
export interface Sectors {
  /** NONE at a vertex that cannot move. */
  readonly ofCorner: Int32Array;
  readonly toVertex: Uint32Array;
  /** 3 a sector: how far its copy moves for a bevel of width 1. */
  readonly offsets: Float32Array;
}

/** Into a very pointed face the copy goes at most 30 widths, and round a notch 2. */
const LEAST_SINE = 1 / 30;
const LEAST_REFLEX_SINE = 1 / 2;
/** A copy slides along an edge that turns this much, so that the faces on both sides keep their planes... */
const RAIL_TURN = radians(20);
/** ...or along a milder one, where that lies within this angle of the way it would go anyway. */
const RAIL_DETOUR = radians(20);
const RAIL_CLEARANCE = radians(15);

const products = new Float64Array(3);

export function findSectors(adjacency: Adjacency, { corners, valences }: Chains, scratch: Scratch): Sectors {
  const { mesh, twins, edges } = adjacency;
  let count = 0;
  for (let vertex = 0; vertex < valences.length; vertex++) count += valences[vertex];
  const sectors = {
    ofCorner: scratch.i32(twins.length).fill(NONE),
    toVertex: scratch.u32(count),
    offsets: scratch.f32(count * 3),
  };
  const mark = scratch.mark();
  const angles = scratch.f64(twins.length);
  for (let at = 0, sector = 0; at < corners.length; at++) {
    const first = corners[at];
    const vertex = mesh.indices[first];
    if (!valences[vertex] || sectors.ofCorner[first] !== NONE) continue;
    let corner = first;
    do {
      const start = corner;
      do {
        sectors.ofCorner[corner] = sector;
        const { positions, indices } = mesh;
        sideProducts(positions, vertex, indices[nextCorner(corner)], indices[previousCorner(corner)], products);
        const cosine = products[1] / (Math.sqrt(products[0] * products[2]) || 1);
        angles[corner] = Math.acos(Math.max(-1, Math.min(1, cosine)));
        corner = cornerAfter(twins, corner);
      } while (!(edges[corner] & CHOSEN));
      sectors.toVertex[sector] = vertex;
      aimSector(adjacency, angles, start, corner, sectors.offsets, sector++);
    } while (corner !== first);
  }
  scratch.release(mark);
  return sectors;
}

/** Lays the corners from `start` up to `end` out flat, and finds the point one unit from both bounding edges. */
function aimSector(
  { mesh: { positions, indices }, twins, turns }: Adjacency,
  angles: Float64Array,
  start: number,
  end: number,
  offsets: Float32Array,
  sector: number,
): void {
  let span = 0;
  for (let corner = start; corner !== end; corner = cornerAfter(twins, corner)) span += angles[corner];

  let heading = span / 2;
  let strongest = 0;
  for (let corner = start, swept = 0; corner !== end; swept += angles[corner], corner = cornerAfter(twins, corner)) {
    const turn = Math.abs(turns[corner]);
    if (turn <= Math.max(strongest, FLAT_TURN) || Math.min(swept, span - swept) < RAIL_CLEARANCE) continue;
    if (turn < RAIL_TURN && Math.abs(swept - span / 2) > RAIL_DETOUR) continue;
    strongest = turn;
    heading = swept;
  }
  const sine = (Math.sin(Math.min(heading, Math.PI)) + Math.sin(Math.min(span - heading, Math.PI))) / 2;
  const reach = 1 / Math.max(sine, span > Math.PI ? LEAST_REFLEX_SINE : LEAST_SINE);

  let corner = start;
  while (heading > angles[corner] && cornerAfter(twins, corner) !== end) {
    heading -= angles[corner];
    corner = cornerAfter(twins, corner);
  }
  const vertex = indices[corner];
  const ahead = indices[nextCorner(corner)];
  const behind = indices[previousCorner(corner)];
  sideProducts(positions, vertex, ahead, behind, products);
  const scale = reach / Math.sin(angles[corner]);
  const alongAhead = (scale * Math.sin(angles[corner] - heading)) / Math.sqrt(products[0]);
  const alongBehind = (scale * Math.sin(heading)) / Math.sqrt(products[2]);
  if (!Number.isFinite(alongAhead + alongBehind)) return;
  for (let axis = 0; axis < 3; axis++) {
    const origin = positions[vertex * 3 + axis];
    offsets[sector * 3 + axis] =
      alongAhead * (positions[ahead * 3 + axis] - origin) + alongBehind * (positions[behind * 3 + axis] - origin);
  }
}
