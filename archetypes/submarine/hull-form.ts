// The hull as a surface, with no triangles: the skin, the ornament and every fitting on it ask this where things are.
import { clamp, hypot, mix, radians, smoothstep, TAU, type Vec2, type Vec3, vec } from '../../src/authoring/index.js';
import type { Dimensions } from './dimensions.js';
import { signedPower } from './forms.js';

interface Curve {
  readonly at: readonly number[];
  readonly is: readonly number[];
}

/** A point's slope is that of the parabola through it and its neighbours. */
function slopeAt({ at, is }: Curve, point: number): number {
  const [low, high] = [Math.max(0, point - 1), Math.min(at.length - 2, point)];
  const [before, after] = [at[low + 1] - at[low], at[high + 1] - at[high]];
  return (((is[low + 1] - is[low]) * after) / before + ((is[high + 1] - is[high]) * before) / after) / (before + after);
}

/** The span of a rising list that holds `value`; the first or the last where none does. */
function spanOf(list: ArrayLike<number>, value: number): number {
  let [low, high] = [0, list.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (list[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

function valueOn(curve: Curve, t: number): number {
  const span = spanOf(curve.at, t);
  const width = curve.at[span + 1] - curve.at[span];
  const s = (t - curve.at[span]) / width;
  const lean = slopeAt(curve, span) * (1 - s) - slopeAt(curve, span + 1) * s;
  return mix(curve.is[span], curve.is[span + 1], s * s * (3 - 2 * s)) + width * s * (1 - s) * lean;
}

export interface Ring {
  readonly y: number;
  readonly z: number;
  readonly radius: number;
  /** Radians that its top leans aft. */
  readonly tilt: number;
}

/** `inset` is toward the ring's centre. */
export function onRing({ y, z, radius, tilt }: Ring, u: number, inset = 0): Vec3 {
  const up = -(radius - inset) * Math.cos(u * TAU);
  return [(radius - inset) * Math.sin(u * TAU), y + up * Math.cos(tilt), z - up * Math.sin(tilt)];
}

const STEP = 1e-3;

export class HullForm {
  /** Metres from v = 0 to v = 1. */
  readonly length: number;
  /** The distance to each planned ring. */
  private readonly distances = [0];
  /** The -z of each. */
  private readonly afts: number[];

  constructor(private readonly table: Dimensions) {
    const last = table.hull.samples - 1;
    for (let sample = 1; sample <= last; sample++) {
      const [from, to] = [this.ringAt((sample - 1) / last), this.ringAt(sample / last)];
      const [aft, inward] = [to.z - from.z, to.radius - from.radius];
      this.distances.push(this.distances[sample - 1] + hypot(aft, inward) + Math.abs(to.y - from.y));
    }
    this.length = this.distances[last];
    this.afts = this.distances.map((_, sample) => -this.ringAt(sample / last).z);
  }

  ringAt(t: number): Ring {
    const { hull, collar } = this.table;
    const { from, peak, to, ease } = hull.brow;
    return {
      y: valueOn(hull.centreY, t),
      z: mix(collar.centre[2], hull.tailZ, t) - ease * smoothstep(from, peak, t) * smoothstep(to, peak, t),
      radius: valueOn(hull.radius, t),
      tilt: radians(collar.tilt) * (1 - smoothstep(0, hull.uprightFrom, t)),
    };
  }

  ring(v: number): Ring {
    const { distances } = this;
    const span = spanOf(distances, v * this.length);
    const share = (v * this.length - distances[span]) / (distances[span + 1] - distances[span]);
    return this.ringAt((span + share) / (distances.length - 1));
  }

  vAt(t: number): number {
    const place = t * (this.distances.length - 1);
    const span = clamp(Math.floor(place), 0, this.distances.length - 2);
    return mix(this.distances[span], this.distances[span + 1], place - span) / this.length;
  }

  /** Of the ring whose centre is at `z`. */
  vAtZ(z: number): number {
    const span = spanOf(this.afts, -z);
    const share = (-z - this.afts[span]) / (this.afts[span + 1] - this.afts[span]);
    return this.vAt((span + share) / (this.afts.length - 1));
  }

  normal(u: number, v: number): Vec3 {
    const ring = this.ring(v);
    const aft = vec.sub(onRing(this.ring(v + STEP), u), onRing(this.ring(v - STEP), u));
    return vec.unit(vec.cross(aft, vec.sub(onRing(ring, u + STEP), onRing(ring, u - STEP))));
  }

  /** `lift` is along the normal. */
  point(u: number, v: number, lift = 0): Vec3 {
    const point = onRing(this.ring(v), u);
    return lift ? vec.along(point, this.normal(u, v), lift) : point;
  }

  /** Where to stand a fitting. */
  seat(u: number, v: number): { position: Vec3; normal: Vec3 } {
    return { position: this.point(u, v), normal: this.normal(u, v) };
  }

  /** The window's one outline, as (u, v): a shield, flat toward the collar. `turn` runs counter-clockwise from aft. */
  window(turn: number, scale = 1): Vec2 {
    const { u, v, halfU, halfV } = this.table.window;
    const cosine = Math.cos(turn * TAU);
    const aft = signedPower(cosine, cosine > 0 ? 1 : 0.6);
    const up = signedPower(Math.sin(turn * TAU), 0.85) * (0.96 - 0.24 * aft);
    return [u + halfU * scale * up, v + halfV * scale * aft];
  }
}
