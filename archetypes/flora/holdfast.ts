// A holdfast: tiers of haptera that leave a cone, fork in two again and again, ride over the older ones, and grip.
import {
  clamp,
  hypot,
  type Kit,
  mix,
  power,
  type Shape,
  type Stream,
  smoothstep,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { smoothMin } from '../fields.js';
import { crawl, type DistanceField, type Laid, restOn } from './crawl.js';
import type { Organism } from './family.js';
import { dome, type Knot, nearestOn, ringsOf, simplifyPath, tube } from './tube.js';

/** One year's ring of haptera. */
export interface Whorl {
  readonly count: number;
  /** Where they leave the cone, as a share of its height. */
  readonly rise: number;
  readonly length: number;
  /** How often each forks on the way to a tip. With a half, every other one forks once more. */
  readonly forks: number;
  readonly radius: number;
  /** Radians by which they all wind round the cone, and so cross the whorl below. */
  readonly slant?: number;
}

export interface Cone {
  /** On the ground or the rock. */
  readonly foot: Vec3;
  readonly height: number;
  /** Its radius at the foot, and where the stipes leave it. */
  readonly spread: number;
  readonly neck: number;
}

export interface Hapteron {
  readonly knots: readonly Knot[];
  /** The earlier one that it forks from. */
  readonly parent?: number;
  /** 0 in the oldest whorl, and 1 in the youngest. */
  readonly youth: number;
  /** Whether it ends in a pad on the host, and whether it rides over another. */
  readonly grips: boolean;
  readonly crosses: boolean;
}

export interface Holdfast extends Cone {
  readonly haptera: readonly Hapteron[];
}

const STEPS = 32;
/** The most radians that a hapteron turns aside to regain the middle of its sector. */
const FORK = 0.75;
/** What is left of a hapteron's radius at its tip, and how much its pad swells. */
const TAPER = 0.34;
const PAD = 0.3;
/** How deep in the host a tip ends, in its own radii. */
const BURIED = 1.1;

/** The cone's radius at a share of its height. It bulges, so that haptera arch over it. */
const radiusAt = ({ spread, neck }: Cone, rise: number): number => mix(spread, neck, power(clamp(rise), 2));

/** The ground with the cone on it. */
const withCone =
  (ground: DistanceField, cone: Cone): DistanceField =>
  (point) => {
    const { foot, height, spread, neck } = cone;
    const rise = (point[1] - foot[1]) / height;
    const out = hypot(point[0] - foot[0], point[2] - foot[2]) - radiusAt(cone, rise);
    const wall = out / hypot(1, (2 * clamp(rise) * (spread - neck)) / height) + height * Math.max(0, rise - 1);
    return smoothMin(ground(point), Math.max(wall, -height * (rise + 0.5)), 0.25 * spread);
  };

/** Where a hapteron starts: at a step of its parent, or on the cone. */
interface Bud extends Pick<Laid, 'position' | 'stand'> {
  readonly step: number;
  readonly forks: number;
  /** The bearings round the cone that are its own. A fork parts them, so no two of one whorl run together. */
  readonly sector: readonly [from: number, to: number];
  readonly parent?: number;
}

/** `whorls` run from the oldest. */
export function growHoldfast(ground: DistanceField, cone: Cone, whorls: readonly Whorl[], stream: Stream): Holdfast {
  const { foot, height } = cone;
  const host = withCone(ground, cone);
  const haptera: Hapteron[] = [];
  const pile: Laid[] = [];

  function growTree(whorl: Whorl, sector: Bud['sector'], youth: number): void {
    const rise = whorl.rise + stream.between(-0.04, 0.04);
    const [girth, span] = [whorl.radius * stream.between(0.88, 1.12), whorl.length * stream.between(0.85, 1.1)];
    const [arch, tint] = [girth * stream.between(0.3, 1.5), stream.between(-0.08, 0.08)];
    const older = [...pile];

    function grow(bud: Bud): void {
      const shares = times(STEPS + 1 - bud.step, (step) => (bud.step + step) / STEPS);
      let kept = bud.sector;
      const forks = times(bud.forks, (fork) => {
        const share = mix(0.02, 0.98, (whorl.forks - bud.forks + fork + stream.between(0.7, 1.25)) / (whorl.forks + 1));
        const [own, given] = stream.chance(0.5) ? kept : [kept[1], kept[0]];
        const border = mix(own, given, stream.between(0.45, 0.6));
        kept = [own, border];
        return { step: Math.max(2, Math.round(STEPS * share) - bud.step), kept, given: [border, given] as const };
      });
      const [phase, stride] = [stream.between(0, TAU), (span / STEPS) * (bud.step ? stream.between(0.7, 1.15) : 1)];
      const way = { origin: foot, from: bud.position, stride, steps: shares.length };
      const track = crawl(host, way, ([x, , z], at) => {
        const [from, to] = forks.findLast(({ step }) => step <= at)?.kept ?? bud.sector;
        const bearing = (from + to) / 2 + (whorl.slant ?? 0) * shares[at];
        const aside = (z - foot[2]) * Math.cos(bearing) - (x - foot[0]) * Math.sin(bearing);
        return FORK * clamp(aside / (1.2 * girth), -1, 1) + 0.5 * Math.sin(phase + 15 * shares[at]);
      });
      const radii = shares.map((share) => girth * mix(1, TAPER, power(share, 0.75)));
      const knuckle = (at: number): number =>
        forks.reduce(
          (swell, { step }) => swell + 0.05 * smoothstep(2.5, 0, Math.abs(at - step)),
          1 + 0.07 * Math.sin(3 * phase + 1.1 * at),
        );
      const rests = track.map(({ position }, at) => Math.min(restOn(older, position, radii[at]), 2.4 * girth));
      const grips = Math.max(...rests.slice(-2)) < radii[radii.length - 1];
      const stands = shares.map((share, at) => {
        const own = 0.35 * radii[at] + arch * Math.sin(Math.PI * power(share, 0.7)) * (1 - share);
        const bridged = Math.max(...rests.map((rest, other) => rest * smoothstep(5, 0, Math.abs(other - at))));
        const sunk = smoothstep(0.8, 1.02, share);
        const stand = mix(Math.max(own, bridged), -BURIED * radii[at], sunk);
        return mix(bud.stand, stand, smoothstep(0, 5, at));
      });
      const centres = track.map(({ position, normal }, at) => vec.along(position, normal, stands[at]));
      for (let round = 0; round < 6; round++)
        for (let at = 1; at < centres.length - 1; at++)
          centres[at] = vec.lerp(centres[at], vec.lerp(centres[at - 1], centres[at + 1], 0.5), 0.5);
      const knots = shares.map(
        (share, at): Knot => ({
          position: centres[at],
          radius: radii[at] * (knuckle(at) + (grips ? PAD : 0) * smoothstep(0.88, 1, share)),
          reach: 0,
          growth:
            mix(0.25, mix(0.1, 0.42, youth) + tint, smoothstep(0, 0.4, share)) +
            0.1 * share +
            mix(0.05, 0.42, youth) * smoothstep(0.55, 0.95, share),
          life: 1,
          glow: smoothstep(0.72, 1, share),
        }),
      );
      const inward = vec.direction(centres[0], [foot[0], mix(centres[0][1], foot[1] + height, 0.5), foot[2]]);
      const heart = { ...knots[0], position: vec.along(centres[0], inward, 1.6 * girth) };
      const parent = haptera.length;
      const crosses = rests.slice(rests.length >> 1).some((rest) => rest > girth);
      haptera.push({ knots: bud.step ? knots : [heart, ...knots.slice(2)], parent: bud.parent, youth, grips, crosses });
      pile.push(...track.map(({ position }, at) => ({ position, stand: stands[at], radius: radii[at] })));
      forks.forEach(({ step, given }, fork) => {
        const start = { position: track[step].position, stand: stands[step], step: bud.step + step, parent };
        grow({ ...start, forks: bud.forks - fork - 1, sector: given });
      });
    }

    const position = vec.add(foot, vec.polar((sector[0] + sector[1]) / 2, radiusAt(cone, rise), rise * height));
    grow({ position, stand: -0.6 * girth, step: 0, forks: whorl.forks, sector });
  }

  const start = stream.between(0, TAU);
  whorls.forEach((whorl, year) => {
    const offsets = times(whorl.count, () => year / 2 + stream.between(-0.15, 0.15));
    const border = (tree: number): number => start + (TAU * (tree + offsets[tree % whorl.count])) / whorl.count;
    for (let tree = 0; tree < whorl.count; tree++)
      growTree(
        { ...whorl, forks: Math.floor(whorl.forks + (tree % 2) / 2) },
        [border(tree), border(tree + 1)],
        year / (whorls.length - 1),
      );
  });
  return { ...cone, haptera };
}

/** The dead heart of the tangle, which shows dark between the haptera. From afar it swells to stand for them. */
export function coneShape(kit: Kit, organism: Organism, cone: Cone): Shape {
  const swell = kit.isFar ? 0.01 : -0.003;
  const rises = kit.isFar ? [-0.4, 0.55, 1.1] : [-0.4, 0.25, 0.7, 1.03];
  const knots = rises.map(
    (rise): Knot => ({
      position: vec.along(cone.foot, vec.UP, rise * cone.height),
      radius: rise > 1 ? 0 : radiusAt(cone, rise) + swell,
      reach: 0,
      growth: 0,
      life: kit.isFar ? 0.75 : smoothstep(0.85, 1.2, rise),
      glow: 0,
    }),
  );
  return tube(kit, organism, ringsOf(knots), { sides: kit.isNear ? 8 : 6, caps: 'start' });
}

const lengthOf = ({ knots }: Hapteron): number =>
  knots.slice(1).reduce((sum, { position }, at) => sum + vec.distance(position, knots[at].position), 0);

/** Without the knots at which it turns so sharply that its tube would fold inside out. */
function unkinked(knots: readonly Knot[]): readonly Knot[] {
  const kink = knots.findIndex(
    ({ position }, at) =>
      at > 0 &&
      at < knots.length - 1 &&
      vec.dot(vec.direction(knots[at - 1].position, position), vec.direction(position, knots[at + 1].position)) < 0.2,
  );
  return kink < 0 ? knots : unkinked(knots.toSpliced(kink, 1));
}

/** About `triangles` of tubes, shared out by length. A hapteron that leaves the cone has one more than `sides`. */
export function hapteraShapes(
  kit: Kit,
  organism: Organism,
  haptera: readonly Hapteron[],
  { sides, triangles }: { sides: number; triangles: number },
): Shape[] {
  const sidesOf = ({ parent }: Hapteron): number => sides + Number(parent === undefined);
  const ends = haptera.reduce((sum, one) => sum + 2 * sidesOf(one) - 2, 0);
  const spansPerLength = (triangles - ends) / haptera.reduce((sum, one) => sum + 2 * sidesOf(one) * lengthOf(one), 0);
  const paths: (readonly Knot[])[] = [];
  let owed = 0;
  return haptera.map((hapteron) => {
    const { knots, parent } = hapteron;
    owed += spansPerLength * lengthOf(hapteron);
    const few = simplifyPath(knots, Math.max(1, Math.floor(owed)));
    owed -= few.length - 1;
    // A parent that has lost knots has moved, and its children follow it.
    if (parent !== undefined)
      few[0] = { ...few[0], position: nearestOn(paths[parent], few[0]).position, radius: 0.85 * few[0].radius };
    const path = unkinked(few);
    paths.push(path);
    const [before, end] = path.slice(-2);
    const tip = dome(end, vec.direction(before.position, end.position), 1, 1.3);
    return tube(kit, organism, ringsOf([...path, ...tip]), { sides: sidesOf(hapteron), caps: 'start' });
  });
}
