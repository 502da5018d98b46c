// Grows a branching colony: each bough in turn forks toward the light, in the plane where there is most room.
import {
  clamp,
  mix,
  power,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { DOWNSTREAM, type Life } from './family.js';
import { dome, type Knot } from './tube.js';

/** Lengths are shares of the colony's width. */
export interface Habit {
  readonly stems: number;
  /** On the oldest colony. */
  readonly tips: number;
  /** How far the outer stems lean from upright, and the angle in a crotch, in radians. */
  readonly spread: number;
  readonly fork: number;
  /** How strongly boughs turn upward. */
  readonly lift: number;
  readonly height: number;
  readonly bough: number;
  readonly tipRadius: number;
  /** What is left of that radius at a tip's very end. */
  readonly taper: number;
  /** A bough's radius grows as this power of the tips that it carries. */
  readonly thickening: number;
}

/** From one fork to the next, or to a tip. */
export interface Bough {
  readonly points: readonly Vec3[];
  readonly heading: Vec3;
  readonly reach: number;
  readonly length: number;
  readonly taper: number;
  /** The normal of the plane in which it forks. The first child lies toward heading × axis. */
  axis: Vec3;
  children: Bough[];
  tips: number;
  radius: number;
  broken: boolean;
  /** It has died back from the foot. */
  shaded?: boolean;
}

export const FOOT_HEIGHT = 0.085;
const STEPS = 3;
const PLANES_TRIED = 5;

export const boughsOf = (bough: Bough): Bough[] => [bough, ...bough.children.flatMap(boughsOf)];

export function growColony(habit: Habit, { age, damage, current }: Life, stream: Stream): Bough[] {
  const sprout = (from: Vec3, way: Vec3, reach: number, length: number): Bough => {
    const points = [from];
    const drift = vec.along(vec.polar(0, 0, habit.lift), DOWNSTREAM, 0.07 * current);
    let heading = way;
    for (let step = 0; step < STEPS; step++) {
      if (step) heading = vec.unit(vec.add(vec.add(heading, drift), stream.jitter(0.24)));
      points.push(vec.along(points[step], heading, length / STEPS));
    }
    const axis = vec.normalTo(heading, stream.jitter(1));
    return {
      points,
      heading,
      reach,
      length,
      taper: habit.taper,
      axis,
      children: [],
      tips: 1,
      radius: 0,
      broken: false,
    };
  };
  const start = stream.between(0, TAU);
  const stems = times(habit.stems, (stem) => {
    const inner = stem < 2;
    const turn = inner ? stem / 2 + 0.1 : (stem + stream.between(-0.15, 0.15)) / (habit.stems - 2);
    const lean = habit.spread * (inner ? stream.between(0.2, 0.35) : stream.between(0.8, 1.1));
    const base = vec.polar(start + turn * TAU, inner ? 0.022 : 0.052, FOOT_HEIGHT * 0.6);
    const way = vec.polar(start + turn * TAU, Math.sin(lean), Math.cos(lean));
    return sprout(base, way, 0, habit.bough * stream.between(0.75, 1));
  });
  const all = [...stems];
  const roomFor = (child: Bough, parent: Bough): number => {
    let room = child.points[STEPS][1] - FOOT_HEIGHT * 0.6;
    for (const other of all) {
      if (other === parent) continue;
      for (let at = 1; at <= STEPS; at++)
        room = Math.min(
          room,
          vec.distance(other.points[at], child.points[2]),
          vec.distance(other.points[at], child.points[3]),
        );
    }
    return room;
  };
  const onDome = ({ points }: Bough): number => {
    const [x, y, z] = points[STEPS];
    return vec.length([(x - 0.12 * current * y) / 0.5, y / habit.height, z / 0.5]);
  };

  const tips = Math.round(habit.tips * mix(0.55, 1, age));
  const open = stems.map((bough) => ({ bough, turn: 0 }));
  while (open.length && (all.length + stems.length) / 2 < tips) {
    const [{ bough }] = open.sort((a, b) => a.turn - b.turn).splice(0, 1);
    const { points, heading, reach, length } = bough;
    const vigour = mix(1.05, 0.95, clamp(onDome(bough)));
    const lengths = [stream.between(0.95, 1.3), stream.between(0.6, 1.05)].map((by) => by * vigour * habit.bough);
    const lead = stream.between(0.03, 0.2);
    const [best] = times(PLANES_TRIED, (plane) => {
      const axis = vec.rotate(bough.axis, heading, (plane * TAU) / PLANES_TRIED);
      const children = [-lead, 1 - lead].map((share, at) =>
        sprout(points[STEPS], vec.rotate(heading, axis, share * habit.fork), reach + length, lengths[at]),
      );
      return { axis, children, room: Math.min(...children.map((child) => roomFor(child, bough))) };
    }).sort((a, b) => b.room - a.room);
    if (best.room < 2.15 * habit.tipRadius) continue;
    bough.axis = best.axis;
    bough.children = best.children;
    all.push(...best.children);
    for (const child of best.children)
      if (onDome(child) < 0.88) open.push({ bough: child, turn: onDome(child) + stream.between(0, 0.3) });
  }
  for (const bough of all.toReversed()) {
    if (bough.children.length) bough.tips = bough.children[0].tips + bough.children[1].tips;
    bough.radius = habit.tipRadius * power(bough.tips, habit.thickening) * stream.between(0.86, 1.12);
    bough.broken = stream.chance(0.2 * damage) && !bough.children.length;
  }
  for (const stem of stems) stem.shaded = stream.chance(1.4 * damage);
  return stems;
}

/** Where a bough ends, as a share of its length. */
export const endOf = ({ broken }: Bough): number => (broken ? 0.75 : 1);

/** The colony at `share` of the way along a bough. It swells to a knuckle at each fork and pales toward each tip. */
export function knotOn(bough: Bough, share: number, longest: number): Knot {
  const { points, length, children, broken } = bough;
  const reach = bough.reach + share * length;
  const tip = children.length || broken ? 0 : smoothstep(0.08, -0.02, (1 - share) * length);
  const girth = children.length
    ? 1 + 0.08 * smoothstep(0.5, 1, share)
    : mix(1.15, bough.taper, share * (0.5 + 0.5 * share));
  return {
    position: vec.spline(points, share),
    radius: bough.radius * girth,
    reach,
    growth: broken ? 0.4 : mix((0.72 * reach) / longest, 1, tip),
    life: broken ? mix(0.4, 1, smoothstep(0.75, 0.45, share)) : smoothstep(0.02, bough.shaded ? 0.2 : 0.09, reach),
    glow: mix(0.22 * smoothstep(0.4, 0.9, reach / longest), 1, tip),
  };
}

export interface Shoots {
  /** On the oldest colony. */
  readonly count: number;
  /** Of the longest, beyond its bough's skin. */
  readonly length: number;
  readonly radius: number;
  /** Keeps them to boughs that fork, clear of the tips. */
  readonly low?: boolean;
}

/** Young side shoots, the longest first. Each is sunk in its bough, and turns up into the most room that it finds. */
export function growTwigs(boughs: readonly Bough[], shoots: Shoots, longest: number, stream: Stream): Knot[][] {
  const bearers = boughs.filter(({ reach, broken, children }) => (shoots.low ? children.length : reach > 0 && !broken));
  const taken = boughs.flatMap((bough) =>
    shares(5).map((share) => ({ bough, position: vec.spline(bough.points, share) })),
  );
  const tips: Vec3[] = [];
  return times(bearers.length && shoots.count, (twig) => twig).flatMap((twig) => {
    const bough = bearers[twig % bearers.length];
    const root = knotOn(bough, stream.between(0.25, bough.children.length ? 0.9 : 0.55), longest);
    const vigour = mix(1, 0.35, twig / shoots.count) * stream.between(0.85, 1.15);
    const [radius, start] = [Math.min(0.75 * root.radius, shoots.radius * mix(0.7, 1, vigour)), stream.between(0, TAU)];
    const [{ knee, way, position, room }] = shares(PLANES_TRIED - 1)
      .map((share) => {
        const out = vec.unit(
          vec.along(vec.rotate(bough.axis, bough.heading, start + 0.8 * TAU * share), bough.heading, 1.1),
        );
        const knee = vec.along(root.position, out, root.radius + 0.45 * vigour * shoots.length);
        const way = vec.unit(vec.along(vec.along(out, bough.heading, 0.15), vec.UP, 0.25));
        const position = vec.along(knee, way, 0.55 * vigour * shoots.length);
        const others = [...tips, ...taken.filter((other) => other.bough !== bough).map((other) => other.position)];
        return {
          knee,
          way,
          position,
          room: Math.min(...others.map((other) => vec.distance(other, position))) + 0.02 * out[1],
        };
      })
      .sort((a, b) => b.room - a.room);
    if (room < 1.9 * radius) return [];
    tips.push(position, knee);
    const at = (place: Vec3, girth: number, youth: number): Knot => ({
      ...root,
      position: place,
      radius: radius * girth,
      reach: root.reach + vec.distance(root.position, place),
      growth: mix(root.growth, 0.85, youth),
      glow: mix(root.glow, 1, youth),
    });
    const tip = at(position, 0.7, 0.8);
    return [[at(root.position, 1.4, 0), tip, ...dome({ ...tip, growth: mix(tip.growth, 1, 0.6) }, way, 1, 0.9)]];
  });
}
