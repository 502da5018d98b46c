// On a thin-walled shell, a bevel on the outside could cut through to the inside, which no adjacent edge tells of.

import type { Scratch } from '../../kernels/scratch.js';
import { facePlanes } from '../measure.js';
import { NONE, triangleOf } from '../mesh.js';
import { findPieces, tableSizeFor } from '../topology.js';
import { type Adjacency, edgeLengths, FLAT_TURN } from './adjacency.js';
import type { Chains } from './chains.js';

/** How much of the way to the inside of a wall a bevel may cut. */
const WALL_SHARE = 0.7;
/** A vertex closer to a face's plane than this share of the width is on that face, not behind it. */
const ON_FACE = 0.01;

/** Lowers `limits` at the ends of convex edges that have a hollow of their own piece close behind them. */
export function spareThinWalls(
  adjacency: Adjacency,
  chains: Chains,
  wanted: number,
  limits: Float32Array,
  scratch: Scratch,
): void {
  const { corners } = chains;
  const mark = scratch.mark();
  const lengths = edgeLengths(adjacency.mesh, scratch);
  let total = 0;
  for (let at = 0; at < corners.length; at++) total += lengths[corners[at]];
  const hollows = new Hollows(adjacency, wanted, Math.max(4 * wanted, total / (corners.length + 1)), scratch);
  for (let at = 0; at < corners.length; at++) {
    const corner = corners[at];
    if (adjacency.turns[corner] > 0 && corner < adjacency.twins[corner]) hollows.limitEdge(corner, lengths, limits);
  }
  scratch.release(mark);
}

/** The vertices of concave edges, in a hashed grid. */
class Hollows {
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private readonly pieceOfTriangle: Uint32Array;
  private readonly planes: Float64Array;
  /** The first and last cell along each axis. */
  private readonly span: Int32Array;

  constructor(
    private readonly adjacency: Adjacency,
    private readonly wanted: number,
    private readonly cell: number,
    scratch: Scratch,
  ) {
    const { mesh, turns, pins } = adjacency;
    this.heads = scratch.i32(tableSizeFor(pins.length)).fill(NONE);
    this.links = scratch.i32(turns.length);
    this.pieceOfTriangle = findPieces(mesh, scratch).pieceOfTriangle;
    this.planes = facePlanes(mesh, scratch);
    this.span = scratch.i32(6);
    this.fill(scratch.u8(pins.length));
  }

  private fill(isListed: Uint8Array): void {
    const { heads, links, span } = this;
    const { mesh, turns } = this.adjacency;
    for (let corner = 0; corner < turns.length; corner++) {
      const vertex = mesh.indices[corner];
      if (turns[corner] >= -FLAT_TURN || isListed[vertex]) continue;
      isListed[vertex] = 1;
      for (let axis = 0; axis < 3; axis++) span[axis] = Math.floor(mesh.positions[vertex * 3 + axis] / this.cell);
      const slot = this.slotOf(span[0], span[1], span[2]);
      links[corner] = heads[slot];
      heads[slot] = corner;
    }
  }

  private slotOf(x: number, y: number, z: number): number {
    return (Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791)) & (this.heads.length - 1);
  }

  limitEdge(corner: number, lengths: Float32Array, limits: Float32Array): void {
    const { span, cell, wanted } = this;
    const { positions, indices } = this.adjacency.mesh;
    const from = indices[corner] * 3;
    const to = indices[this.adjacency.twins[corner]] * 3;
    const steps = Math.ceil(lengths[corner] / cell);
    for (let step = 0; step < steps; step++) {
      for (let axis = 0; axis < 3; axis++) {
        const stride = (positions[to + axis] - positions[from + axis]) / steps;
        const start = positions[from + axis] + stride * step;
        span[axis] = Math.floor((start + Math.min(0, stride) - wanted) / cell);
        span[axis + 3] = Math.floor((start + Math.max(0, stride) + wanted) / cell);
      }
      for (let x = span[0]; x <= span[3]; x++) {
        for (let y = span[1]; y <= span[4]; y++) {
          for (let z = span[2]; z <= span[5]; z++) this.limitByCell(corner, this.slotOf(x, y, z), limits);
        }
      }
    }
  }

  private limitByCell(corner: number, slot: number, limits: Float32Array): void {
    const { planes, pieceOfTriangle } = this;
    const { mesh, twins, turns } = this.adjacency;
    const left = triangleOf(corner);
    const right = triangleOf(twins[corner]);
    const from = mesh.indices[corner];
    const to = mesh.indices[twins[corner]];
    for (let hollow = this.heads[slot]; hollow !== NONE; hollow = this.links[hollow]) {
      if (pieceOfTriangle[triangleOf(hollow)] !== pieceOfTriangle[left]) continue;
      let behindLeft = 0;
      let behindRight = 0;
      let along = 0;
      let whole = 0;
      for (let axis = 0; axis < 3; axis++) {
        const offset = mesh.positions[mesh.indices[hollow] * 3 + axis] - mesh.positions[from * 3 + axis];
        const side = mesh.positions[to * 3 + axis] - mesh.positions[from * 3 + axis];
        behindLeft -= offset * planes[left * 4 + axis];
        behindRight -= offset * planes[right * 4 + axis];
        along += offset * side;
        whole += side * side;
      }
      if (along < 0 || along > whole || Math.min(behindLeft, behindRight) < ON_FACE * this.wanted) continue;
      // A chamfer of width w is the plane on which the two depths sum to w sin(turn).
      const most = (WALL_SHARE * (behindLeft + behindRight)) / Math.sin(turns[corner]);
      limits[from] = Math.min(limits[from], most);
      limits[to] = Math.min(limits[to], most);
    }
  }
}
