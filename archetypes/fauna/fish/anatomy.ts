// The skin of a fish as a function: `x` from the nose, and `angle` from 0 on the back to pi under the belly.
import { clamp, mix, power, shares, smoothstep, type Vec3 } from '../../../src/authoring/index.js';
import type { FishForm } from '../../surfaces/fish.js';
import type { Build } from './builds.js';
import { boneRelief } from './skull.js';

export interface Body extends Build {
  readonly form: FishForm;
  /** Metres from the nose to the root of the tail. */
  readonly length: number;
}

/** A point of one flank. `out` is its distance from the midplane, and `reach` is the flank's at its widest. */
export interface Spot {
  x: number;
  y: number;
  out: number;
  reach: number;
}

/** The place along the body that lies at the origin, and that the head turns about. */
export const ORIGIN_X = 0.38;
const NARROWEST_X = 0.93;

export const newSpot = (): Spot => ({ x: 0.5, y: 0.5, out: 0.5, reach: 0.5 });

export const pointOf = ({ length }: Body, x: number, y: number, out = 0): Vec3 => [
  out * length,
  y * length,
  (ORIGIN_X - x) * length,
];

/** 0 at the tip of either jaw, and 1 at the corner of the mouth. */
function towardCorner(angle: number): number {
  const rise = Math.cos(angle);
  return mix(1 - rise * rise, (Math.sqrt(1.04) - Math.sqrt(rise * rise + 0.04)) / (Math.sqrt(1.04) - 0.2), 0.6);
}

export const lipX = ({ gape, jut }: Build, angle: number): number =>
  mix(jut * (0.5 + 0.5 * Math.cos(angle)), gape, towardCorner(angle));

/** The edge of the mouth, `margin` outside the opening itself. */
export function lipSpot(build: Build, angle: number, margin: number, spot: Spot): Spot {
  spot.x = lipX(build, angle);
  spot.y = build.mouth - build.droop * towardCorner(angle) + (build.opening + margin) * Math.cos(angle);
  spot.reach = build.jawWidth + margin - 2 * build.lip;
  spot.out = spot.reach * Math.sin(angle);
  return spot;
}

/** The cover's edge is a bow that sweeps forward over the nape and under the throat. */
export function gillX({ gill, gape }: Build, angle: number): number {
  const rise = Math.cos(angle) - 0.1;
  return gill - (gill - gape) * rise * rise * (rise > 0 ? 0.5 : 0.42);
}

/** How free the gill cover is: 0 where it is grown to the nape. */
export const gillFreedom = (angle: number): number => smoothstep(0.55, 1.05, angle) * smoothstep(3.3, 2.5, angle);

/** How far bone lifts the skin at a place, as a share of the body's width. */
export function boneAt(build: Build, x: number, angle: number): number {
  if (!build.gaunt) return 0;
  const lip = lipX(build, angle);
  return build.gaunt * boneRelief(x, (x - lip) / (gillX(build, angle) - lip), angle);
}

/** Sets `spot` to the skin, `lift` proud of it. */
export function skinSpot(build: Build, x: number, angle: number, lift: number, spot: Spot): Spot {
  const { peak, width, stalk, snout } = build;
  const [rise, spread] = [Math.cos(angle), Math.sin(angle)];
  const depth = mix(build.belly, build.back, 0.5 + 0.5 * rise);
  // A deep body is a lens in section, and a shallow one an oval.
  const keel = 1 - 0.3 * rise * rise * clamp(1.2 - width / depth);
  if (x < peak) {
    lipSpot(build, angle, 2 * build.lip, spot);
    const forward = clamp((peak - x) / (peak - spot.x));
    // The chin is blunter than the snout, or the lower jaw would be a mere blade.
    const taper = snout * mix(1, 0.78, smoothstep(0, -0.7, rise));
    spot.y = mix(spot.y, depth * rise, power(1 - power(forward, 1.5 + 0.7 * snout), taper));
    spot.reach = mix(spot.reach, width * keel, power(1 - power(forward, 3), Math.min(snout, 1)));
  } else {
    const aft = clamp((x - peak) / (NARROWEST_X - peak));
    const flare = smoothstep(NARROWEST_X - 0.03, 1.03, x);
    spot.y = mix(stalk * (1 + 0.35 * flare), depth, power(1 - power(aft, build.fullness), 1.45)) * rise;
    spot.reach = mix(0.008 + 0.12 * stalk, width, power(1 - power((x - peak) / (1.001 - peak), 1.8), 1.2)) * keel;
  }
  spot.x = x;
  const proud = lift + width * boneAt(build, x, angle);
  spot.y += proud * rise;
  spot.reach += proud;
  spot.out = spot.reach * spread;
  return spot;
}

/** For plans and fittings: it makes an array. */
export function skinPoint(body: Body, x: number, angle: number, lift = 0, side = 1): Vec3 {
  const { y, out } = skinSpot(body, x, angle, lift, newSpot());
  return pointOf(body, x, y, out * side);
}

/** The height of the back, at angle 0, or of the belly, at pi. */
export const outlineAt = (build: Build, x: number, angle: number): number => skinSpot(build, x, angle, 0, newSpot()).y;

/** The angle at which an eye sits as high as it can with its rim under the brow, and clear of the lip. */
export function eyeAngle(body: Body): number {
  const angles = shares(40).map((share) => mix(0.4, 1.4, share));
  const brow = outlineAt(body, body.eyeX, 0);
  const lowest = mix(brow, body.mouth, 0.42);
  const fits = (angle: number): boolean =>
    skinPoint(body, body.eyeX, angle)[1] / body.length <
    Math.max(Math.min(brow - 1.75 * body.eye, lowest + 0.03), lowest - 0.01);
  return angles
    .filter((angle) => lipX(body, angle) < body.eyeX - 0.02)
    .reduce((best, angle) => (fits(best) ? best : angle));
}
