// A finely cut flat face has vertices in the bevel's way that give it no shape. Those close to a chosen edge are removed.

import type { Scratch } from '../../kernels/scratch.js';
import { MIN_DOUBLE_AREA } from '../../standard/rules.js';
import {
  copyChannels,
  type Mesh,
  NONE,
  nextCorner,
  previousCorner,
  selectTriangles,
  triangleCountOf,
  triangleOf,
} from '../mesh.js';
import { radians } from '../scalar.js';
import { crossOf, sideProducts } from '../sides.js';
import { type Adjacency, CHOSEN, copyAdjacency, cornerAfter, isSeamless } from './adjacency.js';
import { runsOnTo } from './channels.js';
import { canFlip, flip, mayBeJoined, moveEdge } from './flips.js';

/** Vertices go within this many widths of a chosen edge's vertex. A bevel can then take its share of what is left. */
const CLEARING_WIDTHS = 3;
const MAX_SWEEPS = 24;
/** Bounds the work at the hub of a huge fan. */
const MAX_TRIES = 64;
/** Far stricter than the flatness that lets a diagonal flip, since these errors would add up. */
const EXACT_TURN = radians(0.1);
const EXACT_COSINE = Math.cos(EXACT_TURN);

const before = new Float64Array(4);
const after = new Float64Array(4);

/** The same shape with fewer vertices, or the same mesh where none is in the way. */
export function dissolveIdleVertices(source: Adjacency, width: number, scratch: Scratch): Mesh {
  const isInTheWay = findObstacles(source, CLEARING_WIDTHS * width, scratch);
  const alive = scratch.u8(triangleCountOf(source.mesh)).fill(1);
  const triedInSweep = scratch.u8(isInTheWay.length);
  let adjacency = source;
  for (let sweep = 1, busy = true; busy && sweep <= MAX_SWEEPS; sweep++) {
    busy = false;
    for (let corner = 0; corner < alive.length * 3; corner++) {
      const vertex = adjacency.mesh.indices[corner];
      if (!isInTheWay[vertex] || triedInSweep[vertex] === sweep || !alive[triangleOf(corner)]) continue;
      triedInSweep[vertex] = sweep;
      if (!isShapeless(adjacency, corner)) {
        isInTheWay[vertex] = 0;
        continue;
      }
      if (adjacency === source) adjacency = copyAdjacency(source, 0, scratch);
      const edge = makeIdleEdge(adjacency, corner);
      if (edge === NONE) continue;
      // The survivor waits for the next sweep, or one vertex would gather a whole row's edges.
      triedInSweep[adjacency.mesh.indices[nextCorner(edge)]] = sweep;
      alive[triangleOf(edge)] = alive[triangleOf(adjacency.twins[edge])] = 0;
      collapseEdge(adjacency, edge);
      busy = true;
    }
  }
  return adjacency === source ? source.mesh : selectTriangles(adjacency.mesh, alive, scratch);
}

/** The free vertices, with at most two bent edges, that lie within `range` of another vertex on a chosen edge. */
function findObstacles({ mesh, turns, edges, pins }: Adjacency, range: number, scratch: Scratch): Uint8Array {
  const { positions, indices } = mesh;
  const isInTheWay = scratch.u8(pins.length);
  const mark = scratch.mark();
  const bends = scratch.u32(pins.length);
  const squares = scratch.f64(pins.length).fill(range * range);
  const nearby = scratch.i32(pins.length).fill(NONE);
  for (let corner = 0; corner < indices.length; corner++) {
    if (Math.abs(turns[corner]) > EXACT_TURN) bends[indices[corner]]++;
    if (edges[corner] & CHOSEN) nearby[indices[corner]] = indices[corner];
  }
  for (let busy = true; busy; ) {
    busy = false;
    for (let corner = 0; corner < indices.length; corner++) {
      const vertex = indices[corner];
      if (bends[vertex] > 2 || pins[vertex]) continue;
      const origin = nearby[indices[nextCorner(corner)]];
      if (origin === NONE || origin === vertex) continue;
      sideProducts(positions, vertex, origin, origin, before);
      if (before[0] >= squares[vertex]) continue;
      isInTheWay[vertex] = 1;
      if (nearby[vertex] === vertex) continue;
      squares[vertex] = before[0];
      nearby[vertex] = origin;
      busy = true;
    }
  }
  scratch.release(mark);
  return isInTheWay;
}

/** Whether a corner's vertex lies inside a flat face, or on a straight line between two. */
function isShapeless(adjacency: Adjacency, first: number): boolean {
  const { positions, indices } = adjacency.mesh;
  let features = 0;
  let behind = NONE;
  let corner = first;
  do {
    if (isFeature(adjacency, corner)) {
      const ahead = indices[nextCorner(corner)];
      if (features++ > 0) {
        sideProducts(positions, indices[corner], behind, ahead, before);
        if (-before[1] < EXACT_COSINE * Math.sqrt(before[0] * before[2])) return false;
      }
      behind = ahead;
    }
    corner = cornerAfter(adjacency.twins, corner);
  } while (corner !== first);
  return features === 0 || features === 2;
}

/** A vertex that cannot be collapsed loses edges to flips: with few enough left, it can. */
function makeIdleEdge(adjacency: Adjacency, first: number): number {
  for (let corner = first; corner !== NONE; corner = flipSpoke(adjacency, corner)) {
    const edge = findIdleEdge(adjacency, corner);
    if (edge !== NONE) return edge;
  }
  return NONE;
}

/** Returns a corner that is still at the vertex, or NONE where no edge could be flipped. */
function flipSpoke(adjacency: Adjacency, first: number): number {
  let corner = first;
  do {
    if (!isFeature(adjacency, corner) && canFlip(adjacency, corner)) {
      flip(adjacency, corner);
      return corner;
    }
    corner = cornerAfter(adjacency.twins, corner);
  } while (corner !== first);
  return NONE;
}

/** Starting with `first`, an edge along which its vertex can be collapsed. */
function findIdleEdge(adjacency: Adjacency, first: number): number {
  let edge = first;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    if (isIdle(adjacency, edge)) return edge;
    edge = cornerAfter(adjacency.twins, edge);
    if (edge === first) break;
  }
  return NONE;
}

/** A bend, or a border of tags or channels. */
function isFeature({ mesh, twins, turns }: Adjacency, corner: number): boolean {
  if (Math.abs(turns[corner]) > EXACT_TURN) return true;
  const twin = twins[corner];
  return !isSeamless(mesh, corner, nextCorner(twin)) || !isSeamless(mesh, nextCorner(corner), twin);
}

/** Whether a shapeless vertex can slide along its edge to the far end, and change neither shape nor channels. */
function isIdle(adjacency: Adjacency, edge: number): boolean {
  const { mesh, twins } = adjacency;
  const { positions, indices } = mesh;
  const vertex = indices[edge];
  const target = indices[nextCorner(edge)];
  const last = nextCorner(twins[edge]);
  let featuresLeft = isFeature(adjacency, edge) ? 1 : 0;
  let donor = nextCorner(edge);
  for (let corner = cornerAfter(twins, edge); corner !== last; corner = cornerAfter(twins, corner)) {
    const ahead = indices[nextCorner(corner)];
    if (isFeature(adjacency, corner)) {
      if (featuresLeft-- === 0) return false;
      donor = twins[edge];
    }
    crossOf(positions, vertex, ahead, indices[previousCorner(corner)], before);
    crossOf(positions, target, ahead, indices[previousCorner(corner)], after);
    const facing = before[0] * after[0] + before[1] * after[1] + before[2] * after[2];
    if (after[3] < 4 * MIN_DOUBLE_AREA || facing <= EXACT_COSINE * before[3] * after[3]) return false;
    if (!runsOnTo(mesh, triangleOf(corner), donor)) return false;
    if (corner !== cornerAfter(twins, edge) && mayBeJoined(adjacency, nextCorner(corner), target)) return false;
  }
  return featuresLeft === 0 && !isFeature(adjacency, last);
}

function collapseEdge(adjacency: Adjacency, edge: number): void {
  const { mesh, twins } = adjacency;
  const twin = twins[edge];
  const last = nextCorner(twin);
  let turning = cornerAfter(twins, edge);
  while (turning !== last && !isFeature(adjacency, turning)) turning = cornerAfter(twins, turning);
  let donor = nextCorner(edge);
  for (let corner = cornerAfter(twins, edge); corner !== last; corner = cornerAfter(twins, corner)) {
    if (corner === turning) donor = twin;
    mesh.indices[corner] = mesh.indices[twin];
    copyChannels(mesh, corner, mesh, donor);
  }
  moveEdge(adjacency, nextCorner(edge), twins[previousCorner(edge)]);
  moveEdge(adjacency, previousCorner(twin), twins[last]);
}
