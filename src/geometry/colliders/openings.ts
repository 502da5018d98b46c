// Doorways, windows, tunnels and rooms, found by their shape, since a file's units cannot be trusted.
import type { Scratch } from '../../kernels/scratch.js';
import type { Vec3 } from '../../model/model.js';
import { type Box, perAxis, sizeOf, toWorld } from './boxes.js';
import type { Field } from './field.js';

/** A point midway between the walls of a passage, and how far it lies from them. */
export interface Opening {
  readonly point: Vec3;
  readonly clearance: number;
}

export interface Openings {
  readonly openings: readonly Opening[];
  /** Much of it is hollow. */
  readonly isRoom: boolean;
}

/** In cells: the field cannot tell a narrower gap from none. */
const LEAST_CLEARANCE = 1.2;
/** A mesh is a room or a tunnel where this share of its box is air with walls on two axes. All its openings count. */
const HOLLOW_SHARE = 0.35;
/** Metres. In any other, those count that a player could walk through, if its size is that of a building. */
const DOOR = { width: 0.6, height: 1.2 };
const BUILDING = { least: 3, most: 60 };
/** A shape must leave this share of an opening's clearance. */
const KEPT_SHARE = 0.72;
const MOST_OPENINGS = 256;

/** The field, sampled along the axes of the mesh's box. Walls then run along the rows, however the mesh is turned. */
class Lattice {
  readonly counts: Vec3;
  readonly strides: Vec3;
  readonly steps: Vec3;
  readonly clearances: Float32Array;

  constructor(
    private readonly box: Box,
    field: Field,
    scratch: Scratch,
  ) {
    const size = sizeOf(box);
    // Closer than the cells, so that no row steps over a thin wall.
    this.counts = perAxis((axis) => Math.ceil(size[axis] / (0.9 * field.cell)) + 1);
    this.steps = perAxis((axis) => size[axis] / (this.counts[axis] - 1 || 1));
    this.strides = [1, this.counts[0], this.counts[0] * this.counts[1]];
    this.clearances = scratch.f32(this.strides[2] * this.counts[2]);
    const probe = scratch.f64(4);
    for (let first = 0; first < this.clearances.length; first += this.counts[0]) {
      const start = this.pointOf(first);
      for (let step = 0; step < this.counts[0]; step++) {
        for (let k = 0; k < 3; k++) probe[k] = start[k] + box.frame[0][k] * this.steps[0] * step;
        field.measure(probe);
        this.clearances[first + step] = probe[3];
      }
    }
  }

  pointOf(site: number): Vec3 {
    const { box, steps, strides, counts } = this;
    return toWorld(
      box.frame,
      perAxis((k) => box.low[k] + steps[k] * (Math.floor(site / strides[k]) % counts[k])),
    );
  }

  /** For each site with a wall both ways along an axis: the steps between them, negated except at the middle. */
  spans(axis: number, ground: 'low' | 'high' | undefined, scratch: Scratch): Int32Array {
    const { clearances } = this;
    const [count, stride] = [this.counts[axis], this.strides[axis]];
    const spans = scratch.i32(clearances.length);
    for (let row = 0; row < clearances.length / count; row++) {
      const first = (row % stride) + Math.floor(row / stride) * stride * count;
      let hasWall = ground === 'low';
      for (let step = 0, wall = -1; step <= count; step++) {
        if (step < count ? clearances[first + step * stride] > 0 : ground !== 'high') continue;
        for (let air = wall + 1; hasWall && air < step; air++)
          spans[first + air * stride] = air === (wall + step) >> 1 ? step - wall : wall - step;
        wall = step;
        hasWall = true;
      }
    }
    return spans;
  }
}

/** `box` is tight round the mesh of the field. The ground counts as a floor. */
export function findOpenings(field: Field, box: Box, scratch: Scratch): Openings {
  const mark = scratch.mark();
  const lattice = new Lattice(box, field, scratch);
  const { clearances, steps } = lattice;
  const rises = box.frame.map((axis) => Math.abs(axis[1]));
  const up = rises.indexOf(Math.max(...rises));
  const [left, right] = [(up + 1) % 3, (up + 2) % 3];
  const heights = lattice.spans(up, box.frame[up][1] > 0 ? 'low' : 'high', scratch);
  const widths = lattice.spans(left, undefined, scratch);
  const depths = lattice.spans(right, undefined, scratch);
  let enclosed = 0;
  const middles: number[] = [];
  for (let site = 0; site < clearances.length; site++) {
    if ((heights[site] ? 1 : 0) + (widths[site] ? 1 : 0) + (depths[site] ? 1 : 0) < 2) continue;
    enclosed++;
    const centred = (heights[site] > 0 ? 1 : 0) + (widths[site] > 0 ? 1 : 0) + (depths[site] > 0 ? 1 : 0);
    if (centred >= 2 && clearances[site] >= LEAST_CLEARANCE * field.cell) middles.push(site);
  }
  const longest = Math.max(...sizeOf(box));
  const isWide = (site: number): boolean => 2 * clearances[site] >= DOOR.width;
  const isDoor = (site: number): boolean => isWide(site) && heights[site] * steps[up] >= DOOR.height;
  const isBuilding = longest >= BUILDING.least && longest <= BUILDING.most && middles.some(isDoor);
  const isRoom = enclosed >= HOLLOW_SHARE * clearances.length;
  const sites = isRoom ? middles : isBuilding ? middles.filter(isWide) : [];
  // A doorway is a few sites among a room's many, and the narrowest of them.
  sites.sort((a, b) => clearances[a] - clearances[b]);
  const every = Math.ceil(sites.length / MOST_OPENINGS);
  const openings = sites
    .filter((_, at) => at < MOST_OPENINGS || at % every === 0)
    .map((site) => ({ point: lattice.pointOf(site), clearance: clearances[site] }));
  scratch.release(mark);
  return { openings, isRoom };
}

const probe = new Float64Array(4);

/** An opening that a shape comes too near. `measureGap` is as for `findPinch`. */
export function findCrowded(openings: readonly Opening[], measureGap: (probe: Float64Array) => void): Vec3 | undefined {
  return openings.find(({ point, clearance }) => {
    probe.set(point);
    measureGap(probe);
    return probe[3] < KEPT_SHARE * clearance;
  })?.point;
}
