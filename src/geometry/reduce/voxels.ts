import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf } from '../measure.js';
import { type Mesh, NONE } from '../mesh.js';
import { distanceSquared } from '../repair/triangle.js';
import { createSets, joinSets } from '../topology.js';

/** Empty cells on every side, so that a cell's neighbours need no bounds check. */
const PADDING = 2;

/** The cells of a grid that a mesh passes through. */
export class Voxels {
  readonly cellSize: number;
  readonly origin: readonly number[];
  readonly counts: readonly number[];
  /** From a cell to the next along each axis. */
  readonly strides: readonly number[];
  /** For each cell, a triangle in it, or NONE. */
  readonly triangles: Int32Array;
  /** 6 a cell: the least x, y and z of the surface in it, then the greatest, in cells from the origin. */
  readonly boxes: Float32Array;

  /** A union-find forest over the triangles, in which those that share a cell are joined. */
  readonly contacts: Int32Array;

  constructor(mesh: Mesh, cellsAlongLongest: number, scratch: Scratch) {
    const { min, max, longestSide } = boundsOf(mesh.positions);
    this.cellSize = longestSide / cellsAlongLongest;
    this.origin = min.map((low) => low - (PADDING + 0.5) * this.cellSize);
    this.counts = max.map((high, axis) => Math.ceil((high - this.origin[axis]) / this.cellSize) + PADDING + 1);
    this.strides = [1, this.counts[0], this.counts[0] * this.counts[1]];
    this.triangles = scratch.i32(this.strides[2] * this.counts[2]).fill(NONE);
    this.boxes = scratch.f32(this.triangles.length * 6);
    this.contacts = createSets(mesh.indices.length / 3, scratch);
    const point = scratch.f64(3);
    for (let triangle = 0; triangle < mesh.indices.length / 3; triangle++) this.addTriangle(mesh, triangle, point);
  }

  /** Samples it in rows from a corner, at under half a cell. */
  private addTriangle({ positions, indices }: Mesh, triangle: number, point: Float64Array): void {
    const { cellSize, origin } = this;
    const a = indices[triangle * 3];
    const b = indices[triangle * 3 + 1];
    const c = indices[triangle * 3 + 2];
    const reach = Math.max(distanceSquared(positions, a, b), distanceSquared(positions, a, c));
    const rows = Math.ceil((2.2 * Math.sqrt(reach)) / cellSize) || 1;
    const width = (2.2 * Math.sqrt(distanceSquared(positions, b, c))) / cellSize;
    for (let row = 0; row <= rows; row++) {
      const columns = Math.ceil((width * row) / rows);
      for (let column = 0; column <= columns; column++) {
        const across = column / (columns || 1);
        for (let axis = 0; axis < 3; axis++) {
          const start = positions[a * 3 + axis];
          const end = positions[b * 3 + axis] * (1 - across) + positions[c * 3 + axis] * across;
          point[axis] = (start + ((end - start) * row) / rows - origin[axis]) / cellSize;
        }
        this.addPoint(point, triangle);
      }
    }
  }

  private addPoint(point: Float64Array, triangle: number): void {
    const { boxes, strides, triangles } = this;
    const cell = (point[0] | 0) + (point[1] | 0) * strides[1] + (point[2] | 0) * strides[2];
    const isFirst = triangles[cell] === NONE;
    if (!isFirst && triangles[cell] !== triangle) joinSets(this.contacts, triangles[cell], triangle);
    triangles[cell] = triangle;
    for (let axis = 0, at = cell * 6; axis < 3; axis++, at++) {
      if (isFirst || point[axis] < boxes[at]) boxes[at] = point[axis];
      if (isFirst || point[axis] > boxes[at + 3]) boxes[at + 3] = point[axis];
    }
  }
}
