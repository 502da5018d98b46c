import type { Vec3 } from '../../model/model.js';
import type { EmitContext } from './lattice.js';
import { Vertex } from './vertex.js';

/** A tapering capsule. */
export interface Limb {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly radii: readonly [from: number, to: number];
  readonly growth?: readonly [from: number, to: number];
}

/** A point at which a field is asked for. */
export class FieldPoint extends Vertex {
  /** Metres outside the surface; negative inside. It arrives as the distance to the limbs, if there are any. */
  distance = 0.5;
}

export interface ImplicitOptions {
  /** The box that holds the solid. Whatever reaches past it is cut off and closed. */
  readonly min: Vec3;
  readonly max: Vec3;
  /** Metres between samples. */
  readonly cell: number;
  /** Chains of limbs. Within a chain they join plainly; chains melt together over `blend` metres. */
  readonly chains?: readonly (readonly Limb[])[];
  readonly blend?: number;
  /** Sets or changes `distance`, which should change by no more than about 1.5 metres in a metre. */
  readonly field?: (point: FieldPoint) => void;
}

/** Samples on a grid, x fastest. */
export interface Field {
  readonly counts: Vec3;
  readonly origin: Vec3;
  readonly cell: number;
  readonly distances: Float32Array;
  /** Empty without chains. */
  readonly growth: Float32Array;
}

const BLOCK = 3;
/** In cells. A block's samples lie within 1.74 of its middle, and their neighbours' signs matter too. */
const BAND = 3.4;

/** Visits the samples within `reach` of a limb. The first pass gathers its chain's distances; the second melts them in. */
function splat(field: Field, limb: Limb, reach: number, chain: Field, blend: number | undefined): void {
  const { counts, origin, cell, distances, growth } = field;
  const { from, to, radii, growth: grown = [0, 0] } = limb;
  const margin = Math.max(radii[0], radii[1]) + reach;
  const low = from.map((start, axis) =>
    Math.max(0, Math.ceil((Math.min(start, to[axis]) - margin - origin[axis]) / cell)),
  );
  const high = from.map((start, axis) =>
    Math.min(counts[axis] - 1, Math.floor((Math.max(start, to[axis]) + margin - origin[axis]) / cell)),
  );
  const [ax, ay, az] = to.map((end, axis) => end - from[axis]);
  const perSquare = 1 / (ax * ax + ay * ay + az * az + 1e-18);
  for (let k = low[2]; k <= high[2]; k++) {
    for (let j = low[1]; j <= high[1]; j++) {
      for (let i = low[0], at = (k * counts[1] + j) * counts[0] + i; i <= high[0]; i++, at++) {
        const own = chain.distances[at];
        if (blend !== undefined) {
          if (own >= reach) continue;
          const overlap = Math.max(0, 1 - Math.abs(distances[at] - own) / blend);
          const share = own < distances[at] ? 1 - overlap / 2 : overlap / 2;
          growth[at] += (chain.growth[at] - growth[at]) * share;
          distances[at] = Math.min(distances[at], own) - (overlap * overlap * blend) / 4;
          chain.distances[at] = Infinity;
          continue;
        }
        const x = origin[0] + i * cell - from[0];
        const y = origin[1] + j * cell - from[1];
        const z = origin[2] + k * cell - from[2];
        const t = Math.max(0, Math.min(1, (x * ax + y * ay + z * az) * perSquare));
        const squared = (x - ax * t) * (x - ax * t) + (y - ay * t) * (y - ay * t) + (z - az * t) * (z - az * t);
        const distance = Math.sqrt(squared) - radii[0] - (radii[1] - radii[0]) * t;
        if (distance >= own) continue;
        chain.distances[at] = distance;
        chain.growth[at] = grown[0] + (grown[1] - grown[0]) * t;
      }
    }
  }
}

function meltChains(field: Field, chains: readonly (readonly Limb[])[], blend: number, { scratch }: EmitContext): void {
  const mark = scratch.mark();
  const { length } = field.distances;
  const chain = { ...field, distances: scratch.f32(length).fill(Infinity), growth: scratch.f32(length) };
  const reach = Math.max(blend + field.cell, BAND * field.cell);
  for (const limbs of chains) {
    for (const limb of limbs) splat(field, limb, reach, chain, undefined);
    for (const limb of limbs) splat(field, limb, reach, chain, blend);
  }
  scratch.release(mark);
}

/** Asks once for each block of samples, and for every sample only where the surface may pass through the block. */
function applyCallback(field: Field, callback: (point: FieldPoint) => void, { layout }: EmitContext): void {
  const { counts, origin, cell, distances, growth } = field;
  const [nx, ny, nz] = counts;
  const point = new FieldPoint(layout);
  const ask = (i: number, j: number, k: number): void => {
    const at = (k * ny + j) * nx + i;
    point.x = origin[0] + i * cell;
    point.y = origin[1] + j * cell;
    point.z = origin[2] + k * cell;
    point.distance = distances[at];
    if (growth.length) point.growth = growth[at];
    callback(point);
  };
  const band = BAND * cell;
  for (let k = 1; k < nz; k += BLOCK) {
    for (let j = 1; j < ny; j += BLOCK) {
      for (let i = 1; i < nx; i += BLOCK) {
        ask(i, j, k);
        const near = !(Math.abs(point.distance) > band);
        for (let sample = 0; sample < 27; sample++) {
          const si = i - 1 + (sample % 3);
          const sj = j - 1 + (((sample / 3) | 0) % 3);
          const sk = k - 1 + ((sample / 9) | 0);
          if (near) ask(si, sj, sk);
          distances[(sk * ny + sj) * nx + si] = point.distance;
        }
      }
    }
  }
}

export function sampleField(
  { min, max, cell, chains, blend = cell, field: callback }: ImplicitOptions,
  context: EmitContext,
): Field {
  const count = (axis: number): number => Math.ceil(((max[axis] - min[axis]) / cell + 3) / BLOCK) * BLOCK;
  const counts: Vec3 = [count(0), count(1), count(2)];
  const samples = counts[0] * counts[1] * counts[2];
  const { scratch } = context;
  const field: Field = {
    counts,
    origin: [min[0] - cell, min[1] - cell, min[2] - cell],
    cell,
    distances: scratch.f32(samples).fill(1e3),
    growth: scratch.f32(chains ? samples : 0),
  };
  if (chains) meltChains(field, chains, blend, context);
  if (callback) applyCallback(field, callback, context);
  return field;
}
