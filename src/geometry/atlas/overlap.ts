import { NONE } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import type { ChartTable } from './charts.js';
import { DEFORMED, type Layout, UNTOUCHED } from './layout.js';

export interface Tolerances {
  /** Triangles may enter each other by this much: rounding, far below a texel. */
  readonly slack: number;
  /** Triangles that are apart on the surface stay this far apart in a chart, or one would bleed into the other. */
  readonly clearance: number;
}

/**
 * Finds whether a trial lies over itself or its host. A connected sheet with no flipped triangle can only do so where
 * its outline crosses, so only rim triangles are compared, in a sweep along one axis.
 */
export class OverlapTest {
  private count = 0;
  private readonly triangles: Uint32Array;
  /** 4 a listed triangle: least u, least v, most u, most v, with half the clearance around. */
  private readonly boxes: Float64Array;
  /** The box around the trial's rim. */
  private readonly bounds: Float64Array;
  private readonly sorted: Uint32Array;
  private readonly binEnds: Uint32Array;
  private readonly slack: number = 0;
  private readonly clearance: number = 0;

  constructor(
    private readonly layout: Layout,
    private readonly charts: ChartTable,
    { slack, clearance }: Tolerances,
    scratch: Scratch,
  ) {
    this.triangles = scratch.u32(layout.triangleCount);
    this.boxes = scratch.f64(layout.triangleCount * 4);
    this.bounds = scratch.f64(4);
    this.sorted = scratch.u32(layout.triangleCount);
    this.binEnds = scratch.u32(layout.triangleCount + 2);
    this.slack = slack;
    this.clearance = clearance;
  }

  /** @param host The chart that the trial joins, or NONE. */
  overlaps(host: number): boolean {
    this.listTrialRim();
    if (this.count === 0) return false;
    if (host !== NONE) this.listNearbyRim(host);
    return this.sweep();
  }

  private listTrialRim(): void {
    const { layout, boxes, bounds } = this;
    this.count = 0;
    bounds[0] = bounds[1] = Infinity;
    bounds[2] = bounds[3] = -Infinity;
    for (let k = 0; k < layout.touchedCount; k++) {
      if (!layout.hasSeam(layout.touched[k])) continue;
      this.propose(layout.touched[k]);
      const at = this.count++ * 4;
      for (let axis = 0; axis < 2; axis++) {
        if (boxes[at + axis] < bounds[axis]) bounds[axis] = boxes[at + axis];
        if (boxes[at + axis + 2] > bounds[axis + 2]) bounds[axis + 2] = boxes[at + axis + 2];
      }
    }
  }

  private listNearbyRim(host: number): void {
    const { boxes, bounds } = this;
    const { firstOnRim, nextOnRim } = this.charts;
    for (let triangle = firstOnRim[host]; triangle !== NONE; triangle = nextOnRim[triangle]) {
      if (this.layout.states[triangle] !== UNTOUCHED) continue;
      this.propose(triangle);
      const at = this.count * 4;
      const reachesIn = boxes[at + 2] > bounds[0] && boxes[at + 3] > bounds[1];
      if (reachesIn && boxes[at] < bounds[2] && boxes[at + 1] < bounds[3]) this.count++;
    }
  }

  /** Writes a triangle just past the end of the list. */
  private propose(triangle: number): void {
    const { boxes, count } = this;
    const { uvs } = this.layout;
    this.triangles[count] = triangle;
    for (let axis = 0; axis < 2; axis++) {
      const a = uvs[triangle * 6 + axis];
      const b = uvs[triangle * 6 + axis + 2];
      const c = uvs[triangle * 6 + axis + 4];
      boxes[count * 4 + axis] = Math.min(a, b, c) - this.clearance / 2;
      boxes[count * 4 + axis + 2] = Math.max(a, b, c) + this.clearance / 2;
    }
  }

  private sweep(): boolean {
    const { count, boxes, bounds, sorted, binEnds, triangles } = this;
    const { states } = this.layout;
    const along = bounds[2] - bounds[0] > bounds[3] - bounds[1] ? 0 : 1;
    const origin = bounds[along];
    const binsPerMetre = count / (bounds[along + 2] - origin);
    for (let bin = 0; bin < count + 2; bin++) binEnds[bin] = 0;
    for (let item = 0; item < count; item++)
      binEnds[binOf((boxes[item * 4 + along] - origin) * binsPerMetre, count) + 1]++;
    for (let bin = 1; bin <= count; bin++) binEnds[bin] += binEnds[bin - 1];
    for (let item = 0; item < count; item++) {
      sorted[binEnds[binOf((boxes[item * 4 + along] - origin) * binsPerMetre, count)]++] = item;
    }
    for (let first = 0; first < count; first++) {
      const a = sorted[first];
      const state = states[triangles[a]];
      const end = binEnds[binOf((boxes[a * 4 + along + 2] - origin) * binsPerMetre, count)];
      const lowU = boxes[a * 4];
      const lowV = boxes[a * 4 + 1];
      const highU = boxes[a * 4 + 2];
      const highV = boxes[a * 4 + 3];
      for (let second = first + 1; second < end; second++) {
        const b = sorted[second];
        if (boxes[b * 4 + 1] > highV || boxes[b * 4 + 3] < lowV || boxes[b * 4] > highU || boxes[b * 4 + 2] < lowU)
          continue;
        // Two triangles that moved as one, or not at all, were compared before.
        if (state !== DEFORMED && state === states[triangles[b]]) continue;
        if (this.collide(triangles[a], triangles[b])) return true;
      }
    }
    return false;
  }

  private collide(a: number, b: number): boolean {
    const { links } = this.layout;
    for (let corner = a * 3; corner < a * 3 + 3; corner++) {
      if (links[corner] >= b * 3 && links[corner] < b * 3 + 3) return false;
    }
    if (!this.separates(a, b, false) && !this.separates(b, a, false)) return true;
    if (this.charts.chartOf[a] === this.charts.chartOf[b] || this.nearOnSurface(a, b)) return false;
    return !this.separates(a, b, true) && !this.separates(b, a, true);
  }

  /** Whether all of triangle b lies outside one edge of triangle a. */
  private separates(a: number, b: number, byClearance: boolean): boolean {
    const { uvs, lengths } = this.layout;
    const depth = byClearance ? -this.clearance : this.slack;
    for (let k = 0; k < 3; k++) {
      const from = a * 6 + k * 2;
      const to = k === 2 ? a * 6 : from + 2;
      const du = uvs[to] - uvs[from];
      const dv = uvs[to + 1] - uvs[from + 1];
      const most = du * uvs[from + 1] - dv * uvs[from] + depth * lengths[a * 3 + k];
      if (
        du * uvs[b * 6 + 1] - dv * uvs[b * 6] <= most &&
        du * uvs[b * 6 + 3] - dv * uvs[b * 6 + 2] <= most &&
        du * uvs[b * 6 + 5] - dv * uvs[b * 6 + 4] <= most
      ) {
        return true;
      }
    }
    return false;
  }

  private nearOnSurface(a: number, b: number): boolean {
    const { positions, indices } = this.layout.mesh;
    for (let corner = a * 3; corner < a * 3 + 3; corner++) {
      const vertex = indices[corner];
      if (vertex === indices[b * 3] || vertex === indices[b * 3 + 1] || vertex === indices[b * 3 + 2]) return true;
    }
    for (let axis = 0; axis < 3; axis++) {
      const a0 = positions[indices[a * 3] * 3 + axis];
      const a1 = positions[indices[a * 3 + 1] * 3 + axis];
      const a2 = positions[indices[a * 3 + 2] * 3 + axis];
      const b0 = positions[indices[b * 3] * 3 + axis];
      const b1 = positions[indices[b * 3 + 1] * 3 + axis];
      const b2 = positions[indices[b * 3 + 2] * 3 + axis];
      const least = Math.min(a0, a1, a2) - Math.max(b0, b1, b2);
      const most = Math.max(a0, a1, a2) - Math.min(b0, b1, b2);
      if (least > 4 * this.clearance || most < -4 * this.clearance) return false;
    }
    return true;
  }
}

const binOf = (position: number, bins: number): number =>
  position > 0 ? (position < bins ? position | 0 : bins - 1) : 0;
