import { NONE, nextCorner, triangleOf } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import { CUT } from './borders.js';
import { CARRIED, UNTOUCHED } from './layout.js';
import { CLEARLY_MORE } from './order.js';
import type { Workshop } from './workshop.js';

/** How far two sides of an edge may disagree and still be sewn, in radians: first generously, then hardly at all. */
export const GIVES = Float64Array.of(0.45, 0.05);
/** An edge may miss its other side by this times the give, as a share of its distance from the middle of the fit. */
const DRIFT = 0.7;

/** The edges along which a chart meets a host, and the turn and shift that bring it alongside. */
export class Seam {
  /** The chart's corners on the seam. The first `sewnCount` are to be sewn; the rest stay open, as darts. */
  private readonly corners: Uint32Array;
  private count = 0;
  sewnCount = 0;
  sewnLength = 0;
  /** The longest edge, from which the fit starts. */
  hinge = NONE;
  /** The motion turns the chart about (fromU, fromV) and takes that point to (toU, toV). */
  private cos = 0;
  private sin = 0;
  private fromU = 0;
  private fromV = 0;
  private toU = 0;
  private toV = 0;

  constructor(
    private readonly shop: Workshop,
    scratch: Scratch,
  ) {
    this.corners = scratch.u32(shop.layout.triangleCount * 3);
  }

  trace(chart: number, host: number): void {
    const { layout, charts, edgeKinds } = this.shop;
    this.count = 0;
    let longest = 0;
    for (let triangle = charts.firstOnRim[chart]; triangle !== NONE; triangle = charts.nextOnRim[triangle]) {
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        if (edgeKinds[corner] === CUT || charts.chartOf[triangleOf(layout.twins[corner])] !== host) continue;
        this.corners[this.count++] = corner;
        if (layout.lengths[corner] < longest * CLEARLY_MORE) continue;
        longest = layout.lengths[corner];
        this.hinge = corner;
      }
    }
  }

  /** Finds the motion, and the edges that it brings together within `GIVES[attempt]`. */
  align(attempt: number): void {
    const { corners } = this;
    for (let k = 0; k < this.count; k++) {
      if (corners[k] !== this.hinge) continue;
      corners[k] = corners[0];
      corners[0] = this.hinge;
    }
    this.sewnCount = 1;
    this.fit();
    for (let round = 0, before = 0; round < 3 && before < this.sewnCount; round++) {
      before = this.sewnCount;
      this.admitMatches(attempt);
      if (before < this.sewnCount) this.fit();
    }
  }

  /** Writes to `target[to]` where the motion takes a corner. */
  carry(corner: number, target: Float64Array, to: number): void {
    const { uvs } = this.shop.layout;
    const u = uvs[corner * 2] - this.fromU;
    const v = uvs[corner * 2 + 1] - this.fromV;
    target[to] = this.toU + this.cos * u - this.sin * v;
    target[to + 1] = this.toV + this.sin * u + this.cos * v;
  }

  /** Begins a trial: moves the chart, and sews it to the host, which yields the less the larger it is. */
  close(chart: number, host: number): void {
    const { layout, charts } = this.shop;
    const { uvs, links, twins, touched, states } = layout;
    layout.touch(triangleOf(this.hinge), CARRIED);
    for (let k = 0; k < layout.touchedCount; k++) {
      for (let corner = touched[k] * 3; corner < touched[k] * 3 + 3; corner++) {
        this.carry(corner, uvs, corner * 2);
        const link = links[corner];
        if (link !== NONE && states[triangleOf(link)] === UNTOUCHED) layout.touch(triangleOf(link), CARRIED);
      }
    }
    for (let k = 0; k < this.sewnCount; k++) layout.sew(this.corners[k]);
    const share = charts.areas[host] / (charts.areas[host] + charts.areas[chart]);
    for (let end = 0; end < this.sewnCount * 2; end++) {
      const edge = this.corners[end >> 1];
      const own = end & 1 ? nextCorner(edge) : edge;
      const other = end & 1 ? twins[edge] : nextCorner(twins[edge]);
      uvs[own * 2] += share * (uvs[other * 2] - uvs[own * 2]);
      uvs[own * 2 + 1] += share * (uvs[other * 2 + 1] - uvs[own * 2 + 1]);
      layout.spread(own);
    }
  }

  /** The least-squares motion over both ends of the sewn edges, weighted by length. */
  private fit(): void {
    const { uvs, twins, lengths } = this.shop.layout;
    let total = 0;
    let fromU = 0;
    let fromV = 0;
    let toU = 0;
    let toV = 0;
    let dot = 0;
    let cross = 0;
    for (let end = 0; end < this.sewnCount * 2; end++) {
      const edge = this.corners[end >> 1];
      const own = (end & 1 ? nextCorner(edge) : edge) * 2;
      const other = (end & 1 ? twins[edge] : nextCorner(twins[edge])) * 2;
      const weight = lengths[edge];
      total += weight;
      fromU += weight * uvs[own];
      fromV += weight * uvs[own + 1];
      toU += weight * uvs[other];
      toV += weight * uvs[other + 1];
      dot += weight * (uvs[own] * uvs[other] + uvs[own + 1] * uvs[other + 1]);
      cross += weight * (uvs[own] * uvs[other + 1] - uvs[own + 1] * uvs[other]);
    }
    dot -= (fromU * toU + fromV * toV) / total;
    cross -= (fromU * toV - fromV * toU) / total;
    const size = Math.sqrt(dot * dot + cross * cross);
    this.cos = size > 0 ? dot / size : 1;
    this.sin = size > 0 ? cross / size : 0;
    this.fromU = fromU / total;
    this.fromV = fromV / total;
    this.toU = toU / total;
    this.toV = toV / total;
    this.sewnLength = total / 2;
  }

  private admitMatches(attempt: number): void {
    const { uvs, twins, lengths } = this.shop.layout;
    const { corners, cos, sin } = this;
    const give = GIVES[attempt];
    const drift = DRIFT * give;
    for (let k = this.sewnCount; k < this.count; k++) {
      const edge = corners[k];
      const start = edge * 2;
      const end = nextCorner(edge) * 2;
      const hostStart = nextCorner(twins[edge]) * 2;
      const hostEnd = twins[edge] * 2;
      const du = uvs[end] - uvs[start];
      const dv = uvs[end + 1] - uvs[start + 1];
      const turnU = cos * du - sin * dv - (uvs[hostEnd] - uvs[hostStart]);
      const turnV = sin * du + cos * dv - (uvs[hostEnd + 1] - uvs[hostStart + 1]);
      if (turnU * turnU + turnV * turnV > give * give * lengths[edge] * lengths[edge]) continue;
      const u = uvs[start] + du / 2 - this.fromU;
      const v = uvs[start + 1] + dv / 2 - this.fromV;
      const gapU = this.toU + cos * u - sin * v - (uvs[hostStart] + uvs[hostEnd]) / 2;
      const gapV = this.toV + sin * u + cos * v - (uvs[hostStart + 1] + uvs[hostEnd + 1]) / 2;
      if (gapU * gapU + gapV * gapV > drift * drift * (u * u + v * v + du * du + dv * dv)) continue;
      corners[k] = corners[this.sewnCount];
      corners[this.sewnCount++] = edge;
    }
  }
}
