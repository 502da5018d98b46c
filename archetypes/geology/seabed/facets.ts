// The ground as its colliders have it: a square grid whose nodes are drawn to the edges of the shelves, so that a riser
// is a steep face with a sharp lip, however wide a cell is.
import { clamp, hypot, noise, type Vec2 } from '../../../src/authoring/index.js';
import type { Terrain } from './terrain.js';

/** Along a tile's side: the cells of its collider, and the edges that every level has on its border. */
export const GROUND_CELLS = 32;
/** In cells: the furthest that a node moves along an axis. At a half, two could meet. */
const MOST_SHIFT = 0.44;
/** In cells: how far a riser's lip and foot lie from its middle, and how much that varies, which breaks the edge. */
const [BATTER, RAGGED] = [0.2, 0.4];
/** In cells: the most that has broken off a lip. */
const NOTCHED = 0.6;
/** Of a square cell's half: no triangle is smaller, seen from above, where its cell can be cut the other way. */
const LEAST_AREA = 0.05;

export interface Patch {
  /** Of a tile: its least x and z. */
  readonly corner: Vec2;
  /** Metres between nodes. */
  readonly cell: number;
  /** Cells along each side, from that corner, and those that are added all round. */
  readonly cells: number;
  readonly margin: number;
}

export class Facets {
  /** By node, row by row from the least z. `across` and `along` are its x and z, in cells from the corner. */
  readonly across: Float64Array;
  readonly along: Float64Array;
  readonly heights: Float64Array;
  /** 1 on the lip or the foot of a riser. */
  readonly breaks: Uint8Array;
  /** Nodes in a row. */
  readonly side: number;
  /** 6 for each cell, by the node at its least corner: the nodes of its two triangles. */
  private readonly corners: Int32Array;

  constructor(
    terrain: Terrain,
    private readonly patch: Patch,
  ) {
    const { corner, cell, cells, margin } = patch;
    // The outermost ring only tells its neighbours where the shelves end.
    this.side = cells + 2 * margin + 3;
    const count = this.side * this.side;
    this.across = new Float64Array(count).map((_, node) => (node % this.side) - margin - 1);
    this.along = new Float64Array(count).map((_, node) => Math.floor(node / this.side) - margin - 1);
    this.heights = new Float64Array(count);
    this.breaks = new Uint8Array(count);
    const shelves = new Float64Array(count);
    for (let node = 0; node < count; node++) {
      const { height, shelf } = terrain.lieAt(
        corner[0] + cell * this.across[node],
        corner[1] + cell * this.along[node],
      );
      this.heights[node] = height;
      shelves[node] = shelf;
    }
    for (let row = -margin; row <= cells + margin; row++)
      for (let column = -margin; column <= cells + margin; column++) this.drawToRiser(column, row, shelves);
    this.corners = new Int32Array(6 * count);
    for (let node = 0; node < count - this.side - 1; node++) this.corners.set(this.cut(node), 6 * node);
  }

  nodeAt(column: number, row: number): number {
    return (row + this.patch.margin + 1) * this.side + column + this.patch.margin + 1;
  }

  private drawToRiser(column: number, row: number, shelves: Float64Array): void {
    const { corner, cell } = this.patch;
    const node = this.nodeAt(column, row);
    const around = [-1, 1, -this.side, this.side].map((step) => shelves[node + step]);
    const own = Math.floor(Math.max(0, shelves[node]));
    const [isFoot, isLip] = [Math.max(...around) >= own + 1, own > 0 && Math.min(...around) < own];
    this.breaks[node] = Number(isFoot || isLip);
    if (isFoot === isLip) return;
    const [eastward, southward] = [(around[1] - around[0]) / 2, (around[3] - around[2]) / 2];
    const steepness = hypot(eastward, southward) + 1e-9;
    const jag = (which: number): number =>
      noise(0.63 * (corner[0] / cell + column), 0.37, 0.63 * (corner[1] / cell + row), 2 * own + which);
    const gap = BATTER + RAGGED * jag(0);
    if (isLip) this.heights[node] -= NOTCHED * cell * Math.max(0, jag(1));
    const uphill = (own + Number(isFoot) - shelves[node]) / steepness + (isFoot ? -gap : gap);
    const shift = (slope: number): number => clamp((uphill * slope) / steepness, -MOST_SHIFT, MOST_SHIFT);
    // A tile's border stays straight.
    if (column % GROUND_CELLS) this.across[node] += shift(eastward);
    if (row % GROUND_CELLS) this.along[node] += shift(southward);
  }

  /** Twice the area, from above and in cells, between two nodes and a point. It is positive where they face up. */
  private turn(from: number, to: number, across: number, along: number): number {
    return (
      (this.along[to] - this.along[from]) * (across - this.across[from]) -
      (this.across[to] - this.across[from]) * (along - this.along[from])
    );
  }

  private areaOf(first: number, second: number, third: number): number {
    return this.turn(first, second, this.across[third], this.along[third]);
  }

  /** A cell is cut along a riser, not up it. */
  private cut(node: number): number[] {
    const [east, south, far] = [node + 1, node + this.side, node + this.side + 1];
    const through = Math.min(this.areaOf(node, south, far), this.areaOf(node, far, east));
    const past = Math.min(this.areaOf(node, south, east), this.areaOf(east, south, far));
    const isThrough =
      Math.min(through, past) < LEAST_AREA
        ? through > past
        : Math.abs(this.heights[node] - this.heights[far]) < Math.abs(this.heights[east] - this.heights[south]);
    return isThrough ? [node, south, far, far, east, node] : [east, node, south, south, far, east];
  }

  /** The nodes of a cell's two triangles. The first and the third are the ends of the edge that they share. */
  cornersOf(column: number, row: number): Int32Array {
    const first = 6 * this.nodeAt(column, row);
    return this.corners.subarray(first, first + 6);
  }

  /** NaN where the point lies outside the triangle. */
  private heightOn(first: number, second: number, third: number, across: number, along: number): number {
    const a = this.turn(second, third, across, along);
    const b = this.turn(third, first, across, along);
    const c = this.turn(first, second, across, along);
    if (Math.min(a, b, c) < -1e-9) return Number.NaN;
    return (a * this.heights[first] + b * this.heights[second] + c * this.heights[third]) / (a + b + c);
  }

  /** Past the margin, that of its edge. */
  readonly heightAt = (x: number, z: number): number => {
    const { corner, cell, cells, margin } = this.patch;
    const across = clamp((x - corner[0]) / cell, -margin, cells + margin);
    const along = clamp((z - corner[1]) / cell, -margin, cells + margin);
    const [column, row] = [Math.floor(across), Math.floor(along)];
    const own = this.nodeAt(column, row);
    const [aside, ahead] = [across - column < 0.5 ? -1 : 1, along - row < 0.5 ? -this.side : this.side];
    // It lies in its own square's cell, or in one of the three others round the nearest node.
    for (let other = 0; other < 4; other++) {
      const first = 6 * (own + (other & 1) * aside + (other >> 1) * ahead);
      for (let at = first; at < first + 6; at += 3) {
        const height = this.heightOn(this.corners[at], this.corners[at + 1], this.corners[at + 2], across, along);
        if (!Number.isNaN(height)) return height;
      }
    }
    return this.heights[own];
  };
}
