// Sews charts to larger neighbours wherever the two then take less of the page and stay inside the limits.

import { CLEARLY_MORE, NONE, STITCH_ROUNDS } from '../../shared';
import { F32s, F64s, f32s, f64s, I32s, i32s } from '../arrays';
import { triangleOf } from '../mesh';
import { CUT, edgeKinds, PATCH_BORDER } from './borders';
import * as charts from './charts';
import { areas, perimeters } from './charts';
import * as layout from './layout';
import * as overlapTest from './overlap';
import * as relaxer from './relax';
import * as seam from './seam';
import { area, gutter, widest } from './settings';

/** For each round, the share of its perimeter that a chart must have in common with a host. Snug fits go first. */
const ROUNDS = changetype<F64s>(memory.data<f64>([0.4, 0.3, 0.24, 0.18, 0.1, 0]));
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

/** The neighbours of the chart in hand, and for each chart how much border it shares with that one. */
let neighbours!: I32s;
let shared!: F64s;
/** For each corner, the shared length at which a seam that hinged on it was last refused. */
let refusedAt!: F32s;
let point!: F64s;

function open(): void {
  seam.open();
  neighbours = i32s(charts.count);
  shared = f64s(charts.count);
  refusedAt = f32s(layout.triangleCount * 3);
  point = f64s(2);
}

/** @param order The charts, largest first. */
export function stitchRound(order: I32s, round: i32): void {
  if (round === 0) open();
  for (let k = charts.count - 1; k >= 0; k--) if (areas[order[k]] > 0) findHost(order[k], round);
}

function findHost(chart: i32, round: i32): void {
  const count = listNeighbours(chart);
  const least = ROUNDS[round] * perimeters[chart];
  const isStray = round === STITCH_ROUNDS - 1 && areas[chart] < STRAY_SHARE * area;
  for (;;) {
    let best = NONE;
    for (let k = 0; k < count; k++) {
      if (shared[neighbours[k]] > (best === NONE ? least : shared[best] * CLEARLY_MORE)) best = neighbours[k];
    }
    if (best === NONE || tryHost(chart, best, isStray)) break;
    shared[best] = 0;
  }
  for (let k = 0; k < count; k++) shared[neighbours[k]] = 0;
}

function listNeighbours(chart: i32): i32 {
  let count = 0;
  for (let triangle = charts.firstOnRim[chart]; triangle !== NONE; triangle = charts.nextOnRim[triangle]) {
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      if (edgeKinds[corner] === CUT || layout.links[corner] !== NONE) continue;
      const other = charts.chartOf[triangleOf(layout.twins[corner])];
      if (other === chart || areas[other] < areas[chart] * LEAST_HOST) continue;
      if (shared[other] === 0) neighbours[count++] = other;
      shared[other] += layout.lengths[corner] * (edgeKinds[corner] === PATCH_BORDER ? PATCH_BORDER_WORTH : 1);
    }
  }
  return count;
}

function tryHost(chart: i32, host: i32, isStray: bool): bool {
  seam.trace(chart, host);
  if (!isStray && shared[host] < refusedAt[seam.hinge] * RETRY_GROWTH) return false;
  for (let attempt = 0, tried = 0; attempt < seam.ATTEMPTS; attempt++) {
    seam.align(attempt);
    if (seam.sewnCount === tried || !savesSpace(chart, host, isStray)) break;
    tried = seam.sewnCount;
    seam.close(chart, host);
    if (relaxer.relax(CORRECTIONS_PER_EDGE * seam.sewnCount + LEAST_CORRECTIONS) && !overlapTest.overlaps(host)) {
      charts.merge(chart, host);
      perimeters[host] -= 2 * seam.sewnLength;
      charts.pruneRim(host);
      layout.commit();
      return true;
    }
    layout.rollBack();
  }
  refusedAt[seam.hinge] = shared[host];
  refusedAt[layout.twins[seam.hinge]] = shared[host];
  return false;
}

/** Weighs the gutter that the seam saves against the hollows that it makes. Leaves the trial's hull set. */
function savesSpace(chart: i32, host: i32, isStray: bool): bool {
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
  const isWhole = areas[chart] + areas[host] > WHOLE_SHARE * area;
  const allowed = isWhole ? widest : Math.min(widest, Math.max(widest * SEWN_WIDTH, hostWidth * TRIM_GROWTH));
  if (charts.hullWidth > allowed) return false;
  return isStray || HOLLOW_COST * (charts.hullArea - apart) < gutter * (seam.sewnLength + ISLAND_COST * gutter);
}
