import type { Vec3 } from '../../model/model.js';
import type { Field } from './field.js';

/** How closely shapes must follow the mesh, in metres. */
export interface Tolerance {
  /** The root mean square by which a shape's skin may stand off the solid. */
  readonly mean: number;
  /** The most by which it may, anywhere. Half the width of the narrowest opening that is kept. */
  readonly deepest: number;
  /** How far the mesh may stick out of the shapes. */
  readonly reach: number;
}

/** Adds up how far the skin of one shape lies out in the air. */
export class Gauge {
  /** Probes are this far apart. */
  readonly spacing: number;
  /** Write a point to the first three, then call `probe`. */
  readonly point = new Float64Array(4);
  private readonly worst = new Float64Array(4);
  private readonly sums = new Float64Array(2);

  constructor(
    readonly field: Field,
    readonly tolerance: Tolerance,
  ) {
    this.spacing = 1.5 * field.cell;
  }

  reset(): void {
    this.worst.fill(0);
    this.sums.fill(0);
  }

  probe(): void {
    const { point, worst, sums } = this;
    this.field.measure(point);
    sums[0] += point[3] * point[3];
    sums[1]++;
    if (point[3] > worst[3]) for (let k = 0; k < 4; k++) worst[k] = point[k];
  }

  /** Probes the parallelogram with sides `u` and `v`, or the triangle that is its first half. */
  probeFace(origin: ArrayLike<number>, u: ArrayLike<number>, v: ArrayLike<number>, isTriangle: boolean): void {
    const columns = Math.ceil(Math.sqrt(u[0] * u[0] + u[1] * u[1] + u[2] * u[2]) / this.spacing) || 1;
    const rows = Math.ceil(Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]) / this.spacing) || 1;
    const { point } = this;
    for (let row = 0; row <= rows; row++) {
      const x = (v[0] * row) / rows;
      const y = (v[1] * row) / rows;
      const z = (v[2] * row) / rows;
      const last = isTriangle ? (columns * (rows - row)) / rows : columns;
      for (let column = 0; column <= last; column++) {
        point[0] = origin[0] + (u[0] * column) / columns + x;
        point[1] = origin[1] + (u[1] * column) / columns + y;
        point[2] = origin[2] + (u[2] * column) / columns + z;
        this.probe();
      }
    }
  }

  /** Probes the middle of the line between two points, each given by its offset in an array. */
  probeBetween(a: Float32Array, atA: number, b: Float32Array, atB: number): void {
    for (let axis = 0; axis < 3; axis++) this.point[axis] = (a[atA + axis] + b[atB + axis]) / 2;
    this.probe();
  }

  get isTooDeep(): boolean {
    return this.worst[3] > this.tolerance.deepest;
  }

  /** Up to 1 is within tolerance. */
  get error(): number {
    const mean = Math.sqrt(this.sums[0] / (this.sums[1] || 1));
    return Math.max(mean / this.tolerance.mean, this.worst[3] / this.tolerance.deepest);
  }

  get deepestPoint(): Vec3 {
    return [this.worst[0], this.worst[1], this.worst[2]];
  }
}
