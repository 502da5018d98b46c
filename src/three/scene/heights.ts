// The highest of some triangles over each node of a square grid, which is centred on the origin.
import { MathUtils, type Matrix4, Vector3 } from 'three';

const FINEST_METRES = 0.25;
const MOST_CELLS = 1024;
/** Of a triangle: a node on an edge belongs to both sides. */
const SLACK = 1e-4;

const point = new Vector3();

export class Heights {
  /** Nodes along each side. */
  readonly side: number;
  /** Metres between them. */
  readonly step: number;
  /** Row by row, along +X and then +Z. */
  readonly values: Float32Array;
  private corners = new Float32Array(0);

  constructor(
    readonly size: number,
    floor: number,
  ) {
    this.side = Math.min(MOST_CELLS, Math.ceil(size / FINEST_METRES)) + 1;
    this.step = size / (this.side - 1);
    this.values = new Float32Array(this.side * this.side).fill(floor);
  }

  raise(positions: ArrayLike<number>, indices: ArrayLike<number>, matrix: Matrix4): void {
    const { side, step, size, values } = this;
    if (this.corners.length < positions.length) this.corners = new Float32Array(positions.length);
    const { corners } = this;
    for (let at = 0; at < positions.length; at += 3) {
      const { x, y, z } = point.fromArray(positions, at).applyMatrix4(matrix);
      corners[at] = (x + size / 2) / step;
      corners[at + 1] = y;
      corners[at + 2] = (z + size / 2) / step;
    }
    for (let at = 0; at < indices.length; at += 3) {
      const a = 3 * indices[at];
      const b = 3 * indices[at + 1];
      const c = 3 * indices[at + 2];
      const left = Math.max(0, Math.ceil(Math.min(corners[a], corners[b], corners[c]) - SLACK));
      const right = Math.min(side - 1, Math.max(corners[a], corners[b], corners[c]) + SLACK);
      const near = Math.max(0, Math.ceil(Math.min(corners[a + 2], corners[b + 2], corners[c + 2]) - SLACK));
      const far = Math.min(side - 1, Math.max(corners[a + 2], corners[b + 2], corners[c + 2]) + SLACK);
      const bx = corners[b] - corners[a];
      const bz = corners[b + 2] - corners[a + 2];
      const cx = corners[c] - corners[a];
      const cz = corners[c + 2] - corners[a + 2];
      const area = bx * cz - bz * cx;
      for (let row = near; row <= far; row++) {
        for (let column = left; column <= right; column++) {
          const x = column - corners[a];
          const z = row - corners[a + 2];
          const toB = (x * cz - z * cx) / area;
          const toC = (bx * z - bz * x) / area;
          if (!(toB > -SLACK && toC > -SLACK && toB + toC < 1 + SLACK)) continue;
          const height = (1 - toB - toC) * corners[a + 1] + toB * corners[b + 1] + toC * corners[c + 1];
          values[row * side + column] = Math.max(values[row * side + column], height);
        }
      }
    }
  }

  /** Past its edge, that of the edge. */
  at(x: number, z: number): number {
    const { side, step, size, values } = this;
    const [across, along] = [x, z].map((metres) => MathUtils.clamp((metres + size / 2) / step, 0, side - 1));
    const [column, row] = [across, along].map((nodes) => Math.min(Math.floor(nodes), side - 2));
    const onRow = (first: number): number => MathUtils.lerp(values[first], values[first + 1], across - column);
    return MathUtils.lerp(onRow(row * side + column), onRow((row + 1) * side + column), along - row);
  }

  /** Two rounds of a box filter that is about this many metres wide. */
  blurred(metres: number): Float32Array {
    const { side } = this;
    const radius = Math.max(1, Math.floor(metres / 2 / this.step));
    let values = this.values;
    // Each pass filters the rows and turns them into columns.
    for (let pass = 0; pass < 4; pass++) {
      const turned = new Float32Array(values.length);
      for (let row = 0; row < side; row++) {
        let sum = 0;
        for (let at = -radius; at < radius; at++) sum += values[row * side + MathUtils.clamp(at, 0, side - 1)];
        for (let at = 0; at < side; at++) {
          sum += values[row * side + Math.min(side - 1, at + radius)];
          turned[at * side + row] = sum / (2 * radius + 1);
          sum -= values[row * side + Math.max(0, at - radius)];
        }
      }
      values = turned;
    }
    return values;
  }
}
