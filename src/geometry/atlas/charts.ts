import { NONE } from '../mesh.js';
import { TAU } from '../scalar.js';
import type { Scratch } from '../scratch.js';
import type { Layout } from './layout.js';

const DIRECTIONS = 16;
const OPPOSITE = DIRECTIONS / 2;
const COSINES = Float64Array.from({ length: DIRECTIONS }, (_, k) => Math.cos((k * TAU) / DIRECTIONS));
const SINES = Float64Array.from({ length: DIRECTIONS }, (_, k) => Math.sin((k * TAU) / DIRECTIONS));

/** The charts of a layout while they grow. A chart's rim is its triangles that have a seam. */
export class ChartTable {
  count = 0;
  /** For each triangle; NONE until it has one. */
  readonly chartOf: Int32Array;
  /** On the surface; 0 once the chart is part of another. */
  readonly areas: Float64Array;
  readonly perimeters: Float64Array;
  /** Each chart's rim, as a linked list of triangles. It may hold some whose seams have since been sewn. */
  readonly firstOnRim: Int32Array;
  readonly nextOnRim: Int32Array;
  /** The area and the greatest width of the convex polygon that `measureHull` last found. */
  hullArea = 0;
  hullWidth = 0;
  /** DIRECTIONS a chart, and one more row for the trial: how far it reaches each way. */
  private readonly reaches: Float32Array;
  private readonly trial: number;

  constructor(
    private readonly layout: Layout,
    scratch: Scratch,
  ) {
    const { triangleCount } = layout;
    this.chartOf = scratch.i32(triangleCount).fill(NONE);
    this.areas = scratch.f64(triangleCount);
    this.perimeters = scratch.f64(triangleCount);
    this.firstOnRim = scratch.i32(triangleCount).fill(NONE);
    this.nextOnRim = scratch.i32(triangleCount);
    this.reaches = scratch.f32((triangleCount + 1) * DIRECTIONS);
    this.trial = triangleCount;
  }

  /** Starts the trial's hull as that of a chart, or empty for NONE. */
  beginHull(chart: number): void {
    const { reaches, trial } = this;
    for (let k = 0; k < DIRECTIONS; k++) {
      reaches[trial * DIRECTIONS + k] = chart === NONE ? -Infinity : reaches[chart * DIRECTIONS + k];
    }
  }

  /** Widens the trial's hull to hold the point at `points[at]`. */
  extendHull(points: Float64Array, at: number): void {
    const { reaches } = this;
    for (let k = 0, row = this.trial * DIRECTIONS; k < OPPOSITE; k++, row++) {
      const reach = points[at] * COSINES[k] + points[at + 1] * SINES[k];
      if (reach > reaches[row]) reaches[row] = reach;
      if (-reach > reaches[row + OPPOSITE]) reaches[row + OPPOSITE] = -reach;
    }
  }

  /** Measures a chart's hull, or the trial's for NONE. */
  measureHull(chart: number): void {
    const { reaches } = this;
    const row = (chart === NONE ? this.trial : chart) * DIRECTIONS;
    let sum = 0;
    let width = 0;
    for (let k = 0; k < DIRECTIONS; k++) {
      const reach = reaches[row + k];
      sum += reach * (reaches[row + ((k + 1) % DIRECTIONS)] - reach * COSINES[1]);
      width = Math.max(width, reach + reaches[row + ((k + OPPOSITE) % DIRECTIONS)]);
    }
    this.hullArea = sum / SINES[1];
    this.hullWidth = width;
  }

  /** Makes a chart of the trial's triangles, with the trial's hull. */
  add(): void {
    const { touched, touchedCount, faces, links, lengths } = this.layout;
    const chart = this.count++;
    for (let k = 0; k < touchedCount; k++) {
      const triangle = touched[k];
      this.areas[chart] += faces[triangle * 4 + 3] + Number.MIN_VALUE;
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        if (links[corner] === NONE) this.perimeters[chart] += lengths[corner];
      }
      this.enrol(triangle, chart);
    }
    this.keepHull(chart);
  }

  /** Moves a chart, all of whose triangles are in the trial, into its host, which takes the trial's hull. */
  merge(chart: number, host: number): void {
    const { touched, touchedCount } = this.layout;
    for (let k = 0; k < touchedCount; k++) if (this.chartOf[touched[k]] === chart) this.enrol(touched[k], host);
    this.areas[host] += this.areas[chart];
    this.perimeters[host] += this.perimeters[chart];
    this.areas[chart] = 0;
    this.keepHull(host);
  }

  /** Drops from a chart's rim the triangles that no longer have a seam. */
  pruneRim(chart: number): void {
    const { nextOnRim } = this;
    let last = NONE;
    for (let triangle = this.firstOnRim[chart]; triangle !== NONE; triangle = nextOnRim[triangle]) {
      if (this.layout.hasSeam(triangle)) last = triangle;
      else if (last === NONE) this.firstOnRim[chart] = nextOnRim[triangle];
      else nextOnRim[last] = nextOnRim[triangle];
    }
  }

  private enrol(triangle: number, chart: number): void {
    this.chartOf[triangle] = chart;
    if (!this.layout.hasSeam(triangle)) return;
    this.nextOnRim[triangle] = this.firstOnRim[chart];
    this.firstOnRim[chart] = triangle;
  }

  private keepHull(chart: number): void {
    const { reaches, trial } = this;
    for (let k = 0; k < DIRECTIONS; k++) reaches[chart * DIRECTIONS + k] = reaches[trial * DIRECTIONS + k];
  }
}
