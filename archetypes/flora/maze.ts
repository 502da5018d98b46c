// Meanders of constant width on any surface. Noise is sharpened again and again by a narrow blur less a wide one.
import { clamp } from '../../src/authoring/index.js';
import { lot } from './sheet.js';

interface Maze {
  /** 3 a sample, about five to a wavelength. */
  readonly points: Float32Array;
  /** -1 in a valley, 1 on a ridge. */
  readonly values: Float32Array;
  /** From one ridge to the next. */
  readonly wavelength: number;
}

const ROUNDS = 26;
/** The radii of the three blurs, in wavelengths. */
const [NARROW, WIDE, READING] = [0.46, 0.84, 0.4];
/** Makes ridges a little wider than valleys. */
const BIAS = 0.06;
const BUCKETS = 1 << 14;

/** Finds the samples within `reach` of a point. */
class SpatialHash {
  readonly found = new Int32Array(1024);
  /** For each, its squared distance over the squared reach. */
  readonly spreads = new Float64Array(1024);
  private readonly heads = new Int32Array(BUCKETS).fill(-1);
  private readonly links: Int32Array;

  constructor(
    private readonly points: Float32Array,
    private readonly reach: number,
  ) {
    this.links = new Int32Array(points.length / 3);
    for (let sample = 0, at = 0; at < points.length; sample++, at += 3) {
      const bucket = this.bucketOf(points[at], points[at + 1], points[at + 2]) & (BUCKETS - 1);
      this.links[sample] = this.heads[bucket];
      this.heads[bucket] = sample;
    }
  }

  private bucketOf(x: number, y: number, z: number): number {
    return Math.floor(x / this.reach) + 67 * Math.floor(y / this.reach) + 2311 * Math.floor(z / this.reach);
  }

  /** Returns how many it found. */
  search(x: number, y: number, z: number): number {
    const { points, heads, links, reach } = this;
    const middle = this.bucketOf(x, y, z);
    let count = 0;
    for (let cell = 0; cell < 27; cell++) {
      const bucket = middle + (cell % 3) - 1 + 67 * ((((cell / 3) | 0) % 3) - 1) + 2311 * (((cell / 9) | 0) - 1);
      for (let sample = heads[bucket & (BUCKETS - 1)]; sample >= 0; sample = links[sample]) {
        const dx = points[sample * 3] - x;
        const dy = points[sample * 3 + 1] - y;
        const dz = points[sample * 3 + 2] - z;
        const spread = (dx * dx + dy * dy + dz * dz) / (reach * reach);
        if (spread >= 1) continue;
        this.found[count] = sample;
        this.spreads[count++] = spread;
      }
    }
    return count;
  }
}

const bell = (spread: number): number => (spread < 1 ? (1 - spread) * (1 - spread) * (1 - spread) : 0);

export function growMaze(points: Float32Array, wavelength: number): Maze {
  const samples = points.length / 3;
  const near = new SpatialHash(points, WIDE * wavelength);
  const ratio = (WIDE * WIDE) / (NARROW * NARROW);
  const blurs: { others: Int32Array; weights: Float64Array }[] = [];
  for (let sample = 0; sample < samples; sample++) {
    const count = near.search(points[sample * 3], points[sample * 3 + 1], points[sample * 3 + 2]);
    let narrow = 0;
    let wide = 0;
    for (let at = 0; at < count; at++) {
      narrow += bell(near.spreads[at] * ratio);
      wide += bell(near.spreads[at]);
    }
    const weights = new Float64Array(count);
    for (let at = 0; at < count; at++)
      weights[at] = bell(near.spreads[at] * ratio) / narrow - bell(near.spreads[at]) / wide;
    blurs.push({ others: near.found.slice(0, count), weights });
  }
  let values = Float32Array.from({ length: samples }, (_, sample) => 2 * lot(sample, 1) - 1);
  let next = new Float32Array(samples);
  for (let round = 0; round < ROUNDS; round++) {
    for (let sample = 0; sample < samples; sample++) {
      const { others, weights } = blurs[sample];
      let sum = 0;
      for (let at = 0; at < others.length; at++) sum += weights[at] * values[others[at]];
      next[sample] = clamp(2.9 * sum + BIAS, -1, 1);
    }
    [values, next] = [next, values];
  }
  return { points, values, wavelength };
}

/** Gives the maze's value at any point of its surface, and 0 away from it. */
export function samplerOf({ points, values, wavelength }: Maze): (x: number, y: number, z: number) => number {
  const near = new SpatialHash(points, READING * wavelength);
  return (x, y, z) => {
    const count = near.search(x, y, z);
    let sum = 0;
    let total = 1e-4;
    for (let at = 0; at < count; at++) {
      sum += bell(near.spreads[at]) * values[near.found[at]];
      total += bell(near.spreads[at]);
    }
    return sum / total;
  };
}
