import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf } from '../measure.js';
import { type Mesh, NONE, nextCorner } from '../mesh.js';
import { distanceSquared } from '../repair/triangle.js';
import { createSets, joinSets } from '../topology.js';

/** Empty cells on every side, so that a cell's neighbours need no bounds check. */
const PADDING = 2;
const SAMPLES_A_CELL = 2.2;
const NO_BOXES = new Float32Array(0);

/** The cells of a grid that a mesh passes through. */
export class Voxels {
  readonly cellSize: number;
  readonly origin: readonly number[];
  readonly counts: readonly number[];
  /** From a cell to the next along each axis. */
  readonly strides: readonly number[];
  /** For each cell, a triangle in it, or NONE. */
  readonly triangles: Int32Array;
  /** A union-find forest over the triangles, in which those that share a cell are joined. */
  readonly contacts: Int32Array;
  /** The vertices, in cells from the origin. */
  private readonly points: Float64Array;

  constructor(
    private readonly mesh: Mesh,
    cellsAlongLongest: number,
    private readonly scratch: Scratch,
  ) {
    const { positions, indices } = mesh;
    const { min, max, longestSide } = boundsOf(positions);
    this.cellSize = longestSide / cellsAlongLongest;
    this.origin = min.map((low) => low - (PADDING + 0.5) * this.cellSize);
    this.counts = max.map((high, axis) => Math.ceil((high - this.origin[axis]) / this.cellSize) + PADDING + 1);
    this.strides = [1, this.counts[0], this.counts[0] * this.counts[1]];
    this.triangles = scratch.i32(this.strides[2] * this.counts[2]).fill(NONE);
    this.contacts = createSets(indices.length / 3, scratch);
    this.points = scratch.f64(positions.length);
    for (let at = 0; at < positions.length; at++)
      this.points[at] = (positions[at] - this.origin[at % 3]) / this.cellSize;
    for (let triangle = 0; triangle < indices.length / 3; triangle++) this.sample(triangle, NO_BOXES);
  }

  /** 6 a cell: the least x, y and z of the surface in it, then the greatest, in cells from the origin. Zeros where there is none. */
  measureBoxes(): Float32Array {
    const boxes = this.scratch.f32(this.triangles.length * 6);
    for (let triangle = 0; triangle < this.contacts.length; triangle++) this.sample(triangle, boxes);
    return boxes;
  }

  /** The corner that faces its shortest side. */
  private apexOf(triangle: number): number {
    const { positions, indices } = this.mesh;
    const first = triangle * 3;
    const a = distanceSquared(positions, indices[first + 1], indices[first + 2]);
    const b = distanceSquared(positions, indices[first + 2], indices[first]);
    const c = distanceSquared(positions, indices[first], indices[first + 1]);
    return first + (a <= b && a <= c ? 0 : b <= c ? 1 : 2);
  }

  /** Goes over it at under half a cell, in rows along its shortest side, so that a sliver costs little. It fills `boxes`, or else the cells. */
  private sample(triangle: number, boxes: Float32Array): void {
    const { points: p, triangles, strides } = this;
    const { positions, indices } = this.mesh;
    const apex = this.apexOf(triangle);
    const a = indices[apex];
    const b = indices[nextCorner(apex)];
    const c = indices[nextCorner(nextCorner(apex))];
    const perMetre = SAMPLES_A_CELL / this.cellSize;
    const reach = Math.max(distanceSquared(positions, a, b), distanceSquared(positions, a, c));
    const rows = Math.ceil(perMetre * Math.sqrt(reach)) || 1;
    const width = perMetre * Math.sqrt(distanceSquared(positions, b, c));
    for (let row = 0; row <= rows; row++) {
      const share = row / rows;
      const columns = Math.ceil(width * share);
      const step = share / (columns || 1);
      const dx = (p[c * 3] - p[b * 3]) * step;
      const dy = (p[c * 3 + 1] - p[b * 3 + 1]) * step;
      const dz = (p[c * 3 + 2] - p[b * 3 + 2]) * step;
      let x = p[a * 3] + (p[b * 3] - p[a * 3]) * share;
      let y = p[a * 3 + 1] + (p[b * 3 + 1] - p[a * 3 + 1]) * share;
      let z = p[a * 3 + 2] + (p[b * 3 + 2] - p[a * 3 + 2]) * share;
      for (let column = 0; column <= columns; column++, x += dx, y += dy, z += dz) {
        const cell = (x | 0) + (y | 0) * strides[1] + (z | 0) * strides[2];
        if (boxes !== NO_BOXES) {
          // No point lies at 0, for the padding.
          const at = cell * 6;
          if (x < boxes[at] || !boxes[at]) boxes[at] = x;
          if (y < boxes[at + 1] || !boxes[at + 1]) boxes[at + 1] = y;
          if (z < boxes[at + 2] || !boxes[at + 2]) boxes[at + 2] = z;
          if (x > boxes[at + 3]) boxes[at + 3] = x;
          if (y > boxes[at + 4]) boxes[at + 4] = y;
          if (z > boxes[at + 5]) boxes[at + 5] = z;
        } else if (triangles[cell] !== triangle) {
          if (triangles[cell] !== NONE) joinSets(this.contacts, triangles[cell], triangle);
          triangles[cell] = triangle;
        }
      }
    }
  }
}
