import type { Scratch } from '../../kernels/scratch.js';
import { BEVEL_CLAMP, MIN_DOUBLE_AREA } from '../../standard/rules.js';
import { NONE, nextCorner, previousCorner, triangleCountOf } from '../mesh.js';
import { radians } from '../scalar.js';
import { crossOf, sideProducts } from '../sides.js';
import { type Adjacency, CHOSEN, edgeLengths, FLAT_TURN } from './adjacency.js';
import { type Chains, chainOf } from './chains.js';
import { canFlip, flip } from './flips.js';
import type { Sectors } from './sectors.js';
import { spareThinWalls } from './walls.js';

/** Below this the bevel's own triangles would be degenerate. */
const MIN_WIDTH = Math.sqrt(2 * MIN_DOUBLE_AREA);
/** Metres. The rim of anything thinner has no room for a bevel. */
export const THINNEST_BEVELLED = MIN_WIDTH / BEVEL_CLAMP;
/** Metres of width gained in a metre of crease: slow enough to pass for parallel. */
const MAX_TAPER = 0.04;
const MAX_SMOOTHING_SWEEPS = 24;
/** An edge between two bevels loses the clamp at each end. */
const MAX_SHORTENING = 2 * BEVEL_CLAMP;
const MIN_AREA_SHARE = 0.1;
const MIN_TILT_COSINE = Math.cos(radians(20));
const NARROWING = 0.75;
/** After this many rounds of narrowing, a vertex that still spoils a face is not moved at all. */
const PATIENT_ROUNDS = 32;
/** A sliver may also be flipped away across an edge this mild, if that moves the surface by under a tenth of a width. */
const MILD_TURN = radians(12);
const MAX_FLIP_SHIFT = 0.1;

const before = new Float64Array(4);
const after = new Float64Array(4);
const products = new Float64Array(3);
const harms = new Float64Array(3);
const shapes = new Float64Array(4);

/** Finds the widest bevel at each vertex that keeps to the clamp and leaves every face sound. */
export class Widths {
  /** For each vertex; 0 where it stays. */
  readonly widths: Float32Array;
  /** The vertices, then each sector's copy of one. */
  readonly points: Float32Array;
  private readonly limits: Float32Array;
  /** Each chosen edge once: its two vertices, and how much the width may differ between them. */
  private readonly links: Uint32Array;
  private readonly slacks: Float32Array;
  /** Vertices whose triangles must be checked again. */
  private readonly changed: Uint8Array;
  private readonly previous: Float32Array;
  private rounds = 0;

  constructor(
    private readonly adjacency: Adjacency,
    chains: Chains,
    private readonly sectors: Sectors,
    private readonly wanted: number,
    scratch: Scratch,
  ) {
    const vertices = adjacency.pins.length;
    this.widths = scratch.f32(vertices);
    this.previous = scratch.f32(vertices);
    this.limits = scratch.f32(vertices);
    this.changed = scratch.u8(vertices);
    this.points = scratch.f32((vertices + sectors.toVertex.length) * 3);
    this.points.set(adjacency.mesh.positions);
    this.links = scratch.u32(chains.corners.length);
    this.slacks = scratch.f32(chains.corners.length / 2);
    const mark = scratch.mark();
    const lengths = edgeLengths(adjacency.mesh, scratch);
    this.clampEdges(chains, lengths, clampsAtVertices(adjacency, chains, lengths, scratch));
    scratch.release(mark);
    spareThinWalls(adjacency, chains, wanted, this.limits, scratch);
  }

  /** Leaves a vertex where it is, from the next `settle` on. */
  pin(vertex: number): void {
    this.limits[vertex] = 0;
  }

  settle(): void {
    do {
      this.smooth();
      this.moveCopies();
      this.rounds++;
    } while (this.mendFaces());
  }

  private clampEdges({ corners, valences }: Chains, lengths: Float32Array, clamps: Float32Array): void {
    const { limits, links, slacks } = this;
    const { indices } = this.adjacency.mesh;
    for (let vertex = 0; vertex < limits.length; vertex++) {
      if (valences[vertex]) limits[vertex] = Math.min(this.wanted, clamps[vertex]);
    }
    for (let at = 0, link = 0; at < corners.length; at++) {
      const from = indices[corners[at]];
      const to = indices[nextCorner(corners[at])];
      // A far end too tight for any bevel just ends it.
      if (clamps[to] >= MIN_WIDTH) limits[from] = Math.min(limits[from], clamps[to]);
      if (from > to) continue;
      links[link * 2] = from;
      links[link * 2 + 1] = to;
      slacks[link++] = lengths[corners[at]] * MAX_TAPER;
    }
  }

  private smooth(): void {
    const { widths, limits, links, slacks } = this;
    for (let vertex = 0; vertex < widths.length; vertex++) {
      widths[vertex] = limits[vertex] < MIN_WIDTH ? 0 : limits[vertex];
    }
    for (let sweep = 0, busy = true; busy && sweep < MAX_SMOOTHING_SWEEPS; sweep++) {
      busy = false;
      for (let step = 0; step < slacks.length; step++) {
        const link = sweep & 1 ? slacks.length - 1 - step : step;
        const a = links[link * 2];
        const b = links[link * 2 + 1];
        const narrower = Math.min(widths[a], widths[b]);
        const most = Math.fround(narrower + slacks[link]);
        if (narrower === 0 || Math.max(widths[a], widths[b]) <= most) continue;
        widths[widths[a] > widths[b] ? a : b] = most;
        busy = true;
      }
    }
  }

  private moveCopies(): void {
    const { widths, previous, changed, points } = this;
    const { toVertex, offsets } = this.sectors;
    for (let vertex = 0; vertex < widths.length; vertex++) {
      if (widths[vertex] !== previous[vertex]) changed[vertex] = 2;
      else changed[vertex] >>= 1;
    }
    previous.set(widths);
    for (let sector = 0; sector < toVertex.length; sector++) {
      const vertex = toVertex[sector];
      for (let axis = 0; axis < 3; axis++) {
        points[(widths.length + sector) * 3 + axis] =
          points[vertex * 3 + axis] + widths[vertex] * offsets[sector * 3 + axis];
      }
    }
  }

  private pointOf(corner: number): number {
    const sector = this.sectors.ofCorner[corner];
    return sector === NONE ? this.adjacency.mesh.indices[corner] : this.widths.length + sector;
  }

  /** Returns whether anything had to change. */
  private mendFaces(): boolean {
    const { changed, widths } = this;
    const { mesh } = this.adjacency;
    const { indices } = mesh;
    let busy = false;
    for (let triangle = 0; triangle < triangleCountOf(mesh); triangle++) {
      const first = triangle * 3;
      if (!((changed[indices[first]] | changed[indices[first + 1]] | changed[indices[first + 2]]) & 6)) continue;
      if (widths[indices[first]] + widths[indices[first + 1]] + widths[indices[first + 2]] === 0) continue;
      for (let corner = first; corner < first + 3; corner++) if (this.spareEdge(corner)) busy = true;
      if (this.isSound(first)) continue;
      busy = true;
      const patient = this.rounds < PATIENT_ROUNDS;
      if (patient && (this.tryFlip(first) || this.tryFlip(first + 1) || this.tryFlip(first + 2))) continue;
      this.narrowCulprits(first, patient);
    }
    return busy;
  }

  /** Narrows the bevel at those corners of an unsound triangle that, each moved alone, shrink or tilt it most. */
  private narrowCulprits(first: number, patient: boolean): void {
    const { points, widths, limits } = this;
    const { indices } = this.adjacency.mesh;
    crossOf(points, indices[first], indices[first + 1], indices[first + 2], before);
    for (let corner = first; corner < first + 3; corner++) {
      crossOf(points, this.pointOf(corner), indices[nextCorner(corner)], indices[previousCorner(corner)], after);
      let change = 0;
      let growth = 0;
      for (let axis = 0; axis < 3; axis++) {
        change += (after[axis] - before[axis]) * (after[axis] - before[axis]);
        growth += (after[axis] - before[axis]) * before[axis];
      }
      harms[corner - first] = Math.max(0, Math.sqrt(change) * before[3] - growth);
    }
    for (let k = 0; k < 3; k++) {
      const vertex = indices[first + k];
      if (2 * harms[k] < Math.max(harms[0], harms[1], harms[2])) continue;
      limits[vertex] = Math.min(limits[vertex], patient ? widths[vertex] * NARROWING : 0);
    }
  }

  /** Narrows the bevels at an edge's ends where they take too much of it. Returns whether they did. */
  private spareEdge(corner: number): boolean {
    const { points, widths, limits } = this;
    const from = this.adjacency.mesh.indices[corner];
    const to = this.adjacency.mesh.indices[nextCorner(corner)];
    const movedFrom = this.pointOf(corner);
    const movedTo = this.pointOf(nextCorner(corner));
    let whole = 0;
    let kept = 0;
    for (let axis = 0; axis < 3; axis++) {
      const side = points[to * 3 + axis] - points[from * 3 + axis];
      whole += side * side;
      kept += side * (points[movedTo * 3 + axis] - points[movedFrom * 3 + axis]);
    }
    const shortening = 1 - kept / whole;
    if (!(shortening > MAX_SHORTENING * 1.02)) return false;
    const share = this.rounds < PATIENT_ROUNDS ? MAX_SHORTENING / shortening : 0;
    limits[from] = Math.min(limits[from], widths[from] * share);
    limits[to] = Math.min(limits[to], widths[to] * share);
    return true;
  }

  private isSound(first: number): boolean {
    const { indices } = this.adjacency.mesh;
    crossOf(this.points, indices[first], indices[first + 1], indices[first + 2], before);
    crossOf(this.points, this.pointOf(first), this.pointOf(first + 1), this.pointOf(first + 2), after);
    const leastArea = Math.max(before[3] * MIN_AREA_SHARE, Math.min(before[3], 2 * MIN_DOUBLE_AREA));
    const facing = before[0] * after[0] + before[1] * after[1] + before[2] * after[2];
    return after[3] >= leastArea && facing >= MIN_TILT_COSINE * before[3] * after[3];
  }

  /** Flips an edge if the worse of its two triangles, as the bevel leaves them, gets better. */
  private tryFlip(corner: number): boolean {
    const { adjacency } = this;
    const { indices } = adjacency.mesh;
    const twin = adjacency.twins[corner];
    const turn = Math.abs(adjacency.turns[corner]);
    if (turn > MILD_TURN || !canFlip(adjacency, corner)) return false;
    const atC = previousCorner(corner);
    const atD = previousCorner(twin);
    if (turn > FLAT_TURN) {
      sideProducts(this.points, indices[corner], indices[twin], indices[twin], products);
      crossOf(this.points, indices[corner], indices[twin], indices[atC], before);
      crossOf(this.points, indices[twin], indices[corner], indices[atD], after);
      const height = (before[3] * after[3]) / (before[3] + after[3]) / Math.sqrt(products[0]);
      if (height * turn > MAX_FLIP_SHIFT * this.wanted) return false;
    }
    this.rateShape(corner, twin, atC, 0);
    this.rateShape(twin, corner, atD, 1);
    this.rateShape(corner, atD, atC, 2);
    this.rateShape(twin, atC, atD, 3);
    if (Math.min(shapes[2], shapes[3]) <= Math.min(shapes[0], shapes[1]) + 1e-6) return false;

    const { ofCorner } = this.sectors;
    flip(adjacency, corner);
    ofCorner[nextCorner(corner)] = ofCorner[atD];
    ofCorner[nextCorner(twin)] = ofCorner[atC];
    // Both triangles hold c, so both are checked again in the next round.
    this.changed[indices[atC]] = 4;
    return true;
  }

  /** The area that three corners keep after moving, negative if they turn over, for the size of their triangle. */
  private rateShape(a: number, b: number, c: number, slot: number): void {
    const { indices } = this.adjacency.mesh;
    crossOf(this.points, indices[a], indices[b], indices[c], before);
    crossOf(this.points, this.pointOf(a), this.pointOf(b), this.pointOf(c), after);
    sideProducts(this.points, indices[a], indices[b], indices[c], products);
    const facing = before[0] * after[0] + before[1] * after[1] + before[2] * after[2];
    shapes[slot] = facing / Math.max(before[3] * (products[0] + products[2] - products[1]), Number.MIN_VALUE);
  }
}

/** The clamp's share of the shortest real edge at each vertex. A chain counts as one edge, however finely it is cut. */
function clampsAtVertices(adjacency: Adjacency, chains: Chains, lengths: Float32Array, scratch: Scratch): Float32Array {
  const { mesh, twins, turns, edges } = adjacency;
  const { corners, sides } = chains;
  const chainLengths = scratch.f32(twins.length);
  for (let at = 0; at < corners.length; at++) chainLengths[sides[corners[at]]] += lengths[corners[at]];
  const clamps = scratch.f32(adjacency.pins.length).fill(Infinity);
  for (let corner = 0; corner < twins.length; corner++) {
    if (twins[corner] !== NONE && Math.abs(turns[corner]) <= FLAT_TURN) continue;
    const length = edges[corner] & CHOSEN ? chainLengths[chainOf(sides, twins, corner)] : lengths[corner];
    const from = mesh.indices[corner];
    const to = mesh.indices[nextCorner(corner)];
    clamps[from] = Math.min(clamps[from], length * BEVEL_CLAMP);
    clamps[to] = Math.min(clamps[to], length * BEVEL_CLAMP);
  }
  return clamps;
}
