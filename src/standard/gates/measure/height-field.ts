import { type Box, boxOf, type Triangles } from '../../../model/merged-mesh.js';

const CELLS = 32;
/** Of a triangle: how far outside it a point may lie by rounding. */
const SLACK = 1e-4;

/** Triangles as seen from above. */
export class HeightField {
  private readonly box: Box;
  /** The triangles whose bounds reach into each cell. */
  private readonly cells = Array.from({ length: CELLS * CELLS }, (): number[] => []);

  constructor(private readonly triangles: Triangles) {
    const { positions, indices } = triangles;
    this.box = boxOf(triangles);
    for (let first = 0; first < indices.length; first += 3) {
      const [columns, rows] = [0, 2].map((axis) =>
        [0, 1, 2].map((corner) => this.cellOf(positions[indices[first + corner] * 3 + axis], axis)),
      );
      for (let row = Math.min(...rows); row <= Math.max(...rows); row++)
        for (let column = Math.min(...columns); column <= Math.max(...columns); column++)
          this.cells[row * CELLS + column].push(first);
    }
  }

  private cellOf(value: number, axis: number): number {
    const { min, max } = this.box;
    const cell = Math.floor((CELLS * (value - min[axis])) / (max[axis] - min[axis])) || 0;
    return Math.min(Math.max(cell, 0), CELLS - 1);
  }

  /** Of the highest triangle there, or -Infinity. */
  heightAt(x: number, z: number): number {
    const { positions: p, indices } = this.triangles;
    let highest = -Infinity;
    for (const first of this.cells[this.cellOf(z, 2) * CELLS + this.cellOf(x, 0)]) {
      const a = indices[first] * 3;
      const b = indices[first + 1] * 3;
      const c = indices[first + 2] * 3;
      const area = (p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (p[b + 2] - p[a + 2]);
      const second = ((x - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (z - p[a + 2])) / area;
      const third = ((p[b] - p[a]) * (z - p[a + 2]) - (x - p[a]) * (p[b + 2] - p[a + 2])) / area;
      if (Math.min(second, third, 1 - second - third) >= -SLACK)
        highest = Math.max(highest, p[a + 1] + second * (p[b + 1] - p[a + 1]) + third * (p[c + 1] - p[a + 1]));
    }
    return highest;
  }
}
