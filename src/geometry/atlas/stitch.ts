import { NONE, triangleOf } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { CUT, PATCH_BORDER } from './borders.js';
import { CLEARLY_MORE, largestFirst } from './order.js';
import { GIVES, Seam } from './seam.js';
import type { Workshop } from './workshop.js';

/** For each round, the share of its perimeter that a chart must have in common with a host. Snug fits go first. */
const ROUNDS = Float64Array.of(0.4, 0.3, 0.24, 0.18, 0.1, 0);
/** A patch border counts for this share of its length, so that seams are left there before anywhere else. */
const PATCH_BORDER_WORTH = 0.7;
/** The share of the empty space in an island's hull that no other island will fill. */
const HOLLOW_COST = 0.6;
/** What an island costs beyond its outline, as a length of seam in gutters. */
const ISLAND_COST = 4;
/** A chart still under this share of the surface in the last round, such as a bevel's corner, joins any host it can. */
const STRAY_SHARE = 0.001;
/** Sewing widens a chart to at most this share of the widest, since large islands pack badly. */
const SEWN_WIDTH = 0.5;
/** Past that width, a chart may still take on trim that widens it by this factor, or become nearly the whole mesh. */
const TRIM_GROWTH = 1.05;
const WHOLE_SHARE = 0.9;
/** Nearly every seam that settles at all does so well within this. */
const CORRECTIONS_PER_EDGE = 14;
/** Even a seam of one edge may need this many to settle. */
const LEAST_CORRECTIONS = 32;
/** A chart joins only hosts that are about as large or larger, since it is the one that is moved. */
const LEAST_HOST = 0.9;
/** A refused seam is tried again once merges have made it this much longer. */
const RETRY_GROWTH = 1.2;

/** Sews charts to larger neighbours wherever the two then take less of the page and stay inside the limits. */
export class Stitcher {
  private readonly seam: Seam;
  /** The neighbours of the chart in hand, and for each chart how much border it shares with that one. */
  private readonly neighbours: Uint32Array;
  private readonly shared: Float64Array;
  /** For each corner, the shared length at which a seam that hinged on it was last refused. */
  private readonly refusedAt: Float32Array;
  private readonly point: Float64Array;

  constructor(
    private readonly shop: Workshop,
    private readonly scratch: Scratch,
  ) {
    this.seam = new Seam(shop, scratch);
    this.neighbours = scratch.u32(shop.charts.count);
    this.shared = scratch.f64(shop.charts.count);
    this.refusedAt = scratch.f32(shop.layout.triangleCount * 3);
    this.point = scratch.f64(2);
  }

  stitch(): void {
    const { areas, count } = this.shop.charts;
    for (let round = 0; round < ROUNDS.length; round++) {
      const mark = this.scratch.mark();
      const order = largestFirst(areas.subarray(0, count), this.scratch);
      for (let k = count - 1; k >= 0; k--) if (areas[order[k]] > 0) this.findHost(order[k], round);
      this.scratch.release(mark);
    }
  }

  private findHost(chart: number, round: number): void {
    const { neighbours, shared } = this;
    const { areas, perimeters } = this.shop.charts;
    const count = this.listNeighbours(chart);
    const least = ROUNDS[round] * perimeters[chart];
    const isStray = round === ROUNDS.length - 1 && areas[chart] < STRAY_SHARE * this.shop.area;
    for (;;) {
      let best = NONE;
      for (let k = 0; k < count; k++) {
        if (shared[neighbours[k]] > (best === NONE ? least : shared[best] * CLEARLY_MORE)) best = neighbours[k];
      }
      if (best === NONE || this.tryHost(chart, best, isStray)) break;
      shared[best] = 0;
    }
    for (let k = 0; k < count; k++) shared[neighbours[k]] = 0;
  }

  private listNeighbours(chart: number): number {
    const { layout, charts, edgeKinds } = this.shop;
    let count = 0;
    for (let triangle = charts.firstOnRim[chart]; triangle !== NONE; triangle = charts.nextOnRim[triangle]) {
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        if (edgeKinds[corner] === CUT || layout.links[corner] !== NONE) continue;
        const other = charts.chartOf[triangleOf(layout.twins[corner])];
        if (other === chart || charts.areas[other] < charts.areas[chart] * LEAST_HOST) continue;
        if (this.shared[other] === 0) this.neighbours[count++] = other;
        this.shared[other] += layout.lengths[corner] * (edgeKinds[corner] === PATCH_BORDER ? PATCH_BORDER_WORTH : 1);
      }
    }
    return count;
  }

  private tryHost(chart: number, host: number, isStray: boolean): boolean {
    const { seam, refusedAt } = this;
    const { layout, charts, relaxer, overlapTest } = this.shop;
    seam.trace(chart, host);
    if (!isStray && this.shared[host] < refusedAt[seam.hinge] * RETRY_GROWTH) return false;
    for (let attempt = 0, tried = 0; attempt < GIVES.length; attempt++) {
      seam.align(attempt);
      if (seam.sewnCount === tried || !this.savesSpace(chart, host, isStray)) break;
      tried = seam.sewnCount;
      seam.close(chart, host);
      if (relaxer.relax(CORRECTIONS_PER_EDGE * seam.sewnCount + LEAST_CORRECTIONS) && !overlapTest.overlaps(host)) {
        charts.merge(chart, host);
        charts.perimeters[host] -= 2 * seam.sewnLength;
        charts.pruneRim(host);
        layout.commit();
        return true;
      }
      layout.rollBack();
    }
    refusedAt[seam.hinge] = refusedAt[layout.twins[seam.hinge]] = this.shared[host];
    return false;
  }

  /** Weighs the gutter that the seam saves against the hollows that it makes. Leaves the trial's hull set. */
  private savesSpace(chart: number, host: number, isStray: boolean): boolean {
    const { seam, point } = this;
    const { layout, charts, area, gutter, widest } = this.shop;
    charts.beginHull(host);
    for (let triangle = charts.firstOnRim[chart]; triangle !== NONE; triangle = charts.nextOnRim[triangle]) {
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        if (layout.links[corner] !== NONE) continue;
        seam.carry(corner, point, 0);
        charts.extendHull(point, 0);
      }
    }
    charts.measureHull(chart);
    let apart = charts.hullArea;
    charts.measureHull(host);
    apart += charts.hullArea;
    const hostWidth = charts.hullWidth;
    charts.measureHull(NONE);
    const isWhole = charts.areas[chart] + charts.areas[host] > WHOLE_SHARE * area;
    const allowed = isWhole ? widest : Math.min(widest, Math.max(widest * SEWN_WIDTH, hostWidth * TRIM_GROWTH));
    if (charts.hullWidth > allowed) return false;
    return isStray || HOLLOW_COST * (charts.hullArea - apart) < gutter * (seam.sewnLength + ISLAND_COST * gutter);
  }
}
