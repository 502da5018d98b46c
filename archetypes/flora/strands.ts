// How roots grow: buttresses run from the crown over the host, and fork again and again into ever finer strands.
import { mix, noise, power, type Stream, smoothstep, TAU, times, vec } from '../../src/authoring/index.js';
import { type Course, crawl, type DistanceField, type Strand, smoothMin } from './crawl.js';
import type { Life } from './family.js';
import type { Stump } from './stump.js';
import type { Knot } from './tube.js';

export interface Root {
  readonly knots: readonly Knot[];
  /** Its place in the order above. */
  readonly parent?: number;
}

/** Each order grows from the one before, but claspers grow from mains. */
export interface RootSystem {
  readonly mains: readonly Root[];
  readonly forks: readonly Root[];
  readonly twigs: readonly Root[];
  readonly hairs: readonly Root[];
  /** Short roots that end in a pad. */
  readonly claspers: readonly Root[];
  readonly crossings: number;
}

interface Runner extends Strand {
  readonly course: Course;
  readonly parent?: number;
}

interface Order {
  readonly count: number;
  /** Between these shares of its parent's length it may start. */
  readonly from: readonly [number, number];
  /** When it starts at the first of those, and at the last. */
  readonly length: readonly [number, number];
  readonly steps: number;
  /** The most radians by which it leaves its parent. */
  readonly turn: number;
  /** Its radius at the start, as a share of its parent's there, and at the end. */
  readonly girth: number;
  readonly tip: number;
}

const ORDERS = {
  claspers: { count: 6, from: [0.36, 0.46], length: [0.115, 0.1], steps: 7, turn: 1.9, girth: 0.5, tip: 0.0065 },
  forks: { count: 18, from: [0.25, 0.72], length: [0.37, 0.15], steps: 16, turn: 1, girth: 0.72, tip: 0.0036 },
  twigs: { count: 30, from: [0.18, 0.62], length: [0.19, 0.11], steps: 8, turn: 1, girth: 0.72, tip: 0.003 },
  hairs: { count: 20, from: [0.3, 0.55], length: [0.07, 0.055], steps: 3, turn: 1.1, girth: 0.8, tip: 0.0028 },
} satisfies Record<string, Order>;

const MAIN_STEPS = 36;
const COURSES_TRIED = 3;

/** Radians of wander after a distance: long bends, with kinks on them. */
const wander = (run: number, seed: number): number =>
  0.62 * Math.sin(seed + 31 * run + 2.5 * noise(run * 7, 0.5, 0.5, seed)) + 0.6 * noise(run * 22, 3.5, 0.5, seed);

function growMains(host: DistanceField, stump: Stump, { age, current }: Life, stream: Stream): Runner[] {
  const { foot } = stump;
  const count = Math.round(mix(5, 7, age) + stream.between(-0.4, 0.49));
  const start = stream.between(0, TAU);
  const mains: Runner[] = [];
  for (let at = 0; at < count; at++) {
    const bearing = start + (TAU * (at + stream.between(-0.15, 0.15))) / count;
    const rise = stump.height * 0.62;
    const vigour = (at % 2 ? 0.82 : 1.1) * stream.between(0.92, 1.08);
    const length = rise + mix(0.42, 0.62, vigour) * (1 - 0.15 * current * Math.cos(bearing));
    // The first two steer across each other, the second as hard as it must.
    const biases = [[-0.62], [0.62, 0.35, 0.9, 0.1, 1.15]][at] ?? [stream.between(-0.25, 0.25)];
    const [clear, burl, seed] = [rise / length, stream.between(0.35, 0.55), stream.integer(0, 9999)];
    const girth = 0.031 * vigour * Math.sqrt(6 / count);
    const courseOf = (bias: number): Course => ({
      from: vec.add(foot, vec.polar(bearing, stump.radius, rise)),
      origin: foot,
      length,
      steps: MAIN_STEPS,
      veer: (share) =>
        mix(
          0.4 * stump.twist,
          bias * smoothstep(0.9, 0.5, share) + mix(0.55, 1.35, share) * wander(share * length, seed),
          smoothstep(0.7 * clear, 1.6 * clear, share),
        ),
      section: (share) => ({
        radius:
          mix(0.0045, girth, power(Math.min(1, (1 - share) / (1 - clear)), 1.15)) *
          mix(0.8, 1, smoothstep(0, clear, share)) *
          (1 + 0.36 * smoothstep(0.05, 0, Math.abs(share - burl))),
        tall: mix(1, 0.78, smoothstep(clear, 0.5, share)) + 0.45 * smoothstep(0.25, 0, Math.abs(share - clear)),
        growth: 0.2 * share * share,
        glow: 0.6 * smoothstep(0.5, 1, share),
      }),
      stand: (share) =>
        mix(-1.1, -0.35, power(smoothstep(0, clear, share), 0.6)) + 0.75 * smoothstep(clear, 0.5, share),
    });
    const tries = biases.map(courseOf).map((course) => ({ ...crawl(host, course, mains), course }));
    mains.push(tries.find(({ crosses }) => crosses) ?? tries[0]);
  }
  return mains;
}

/** Starts a strand in the middle of its parent's knot. */
function grafted(strand: Strand, { position }: Knot): Strand {
  const offset = vec.sub(position, strand.knots[0].position);
  const knots = strand.knots.map((knot, step) => ({
    ...knot,
    position: vec.along(knot.position, offset, smoothstep(0.35 * strand.knots.length, 0, step)),
  }));
  return { ...strand, knots };
}

/** How much bare host lies round the outer half of a strand. */
function roomOf({ track }: Strand, others: readonly Strand[]): number {
  let room = 0;
  for (const point of [track[track.length >> 1], track[track.length - 1]]) {
    let nearest = 0.08;
    for (const other of others)
      for (const taken of other.track) nearest = Math.min(nearest, vec.distance(point, taken));
    room += nearest;
  }
  return room;
}

/** Each leaves its parent at a sharp angle, on whichever side has more room, and rides over what it meets. */
function growOrder(
  host: DistanceField,
  order: Order,
  parents: readonly Runner[],
  grown: Runner[],
  stream: Stream,
): Runner[] {
  const rounds = Math.ceil(order.count / parents.length);
  return times(order.count, (at) => {
    const parent = at % parents.length;
    const bearer = parents[parent];
    const late = (Math.floor(at / parents.length) + stream.between(0.1, 0.7)) / rounds;
    const node = Math.round(mix(...order.from, late) * bearer.course.steps);
    const { radius, growth, glow } = bearer.knots[node];
    const heading = bearer.course.veer(node / bearer.course.steps);
    const length = mix(...order.length, late) * stream.between(0.85, 1.1);
    const firstSide = stream.pick([-1, 1]);
    const [{ course }] = times(COURSES_TRIED, (attempt) => {
      const turn = (attempt % 2 ? -firstSide : firstSide) * order.turn * stream.between(0.65, 1);
      const seed = stream.integer(0, 9999);
      const course: Course = {
        from: bearer.track[node],
        origin: bearer.course.origin,
        length,
        steps: order.steps,
        veer: (share) =>
          heading * mix(0.7, 0.2, share) +
          turn * mix(1.05, 0.45, share) +
          smoothstep(0, 0.3, share) * wander(1.2 * share * length, seed),
        section: (share) => ({
          radius: mix(Math.max(order.tip, order.girth * radius), order.tip, power(share, 0.75)),
          growth: mix(growth, 0.22, share * share),
          glow: mix(glow, 0.7, share),
        }),
        stand: () => 0.45,
      };
      return { course, room: roomOf(crawl(host, course), grown) };
    }).sort((a, b) => b.room - a.room);
    const others = grown.filter((other) => other !== bearer);
    const runner = { ...grafted(crawl(host, course, others), bearer.knots[node]), course, parent };
    grown.push(runner);
    return runner;
  });
}

/** Its tip noses into the host. */
function pointed({ knots, track, parent }: Runner): Root {
  return {
    parent,
    knots: knots.with(-1, { ...knots[knots.length - 1], position: track[track.length - 1], radius: 0 }),
  };
}

/** How far ahead of a clasper's end, and how wide, as shares of the pad's radius. */
const PAD = [
  [0.3, 0.78],
  [0.9, 1],
  [1.5, 0.7],
  [1.75, 0],
];
const PAD_RADIUS = 0.022;

/** Its end spreads into a pad, pressed flat on the host. */
function padded({ knots, track, parent }: Runner): Root {
  const [end, ground] = [knots[knots.length - 1], track[track.length - 1]];
  const heading = vec.direction(track[track.length - 2], ground);
  const pad = PAD.map(([ahead, width]) => ({
    ...end,
    position: vec.along(vec.along(ground, heading, ahead * PAD_RADIUS), end.up ?? vec.UP, 0.003 * width),
    radius: width * PAD_RADIUS,
    tall: 0.28,
    glow: 1,
  }));
  return { parent, knots: [...knots, ...pad] };
}

export function growRoots(ground: DistanceField, stump: Stump, life: Life, stream: Stream): RootSystem {
  const { foot, radius } = stump;
  const host: DistanceField = (point) =>
    smoothMin(ground(point), Math.max(vec.distance(point, [foot[0], point[1], foot[2]]) - radius, -point[1]), 0.06);
  const mains = growMains(host, stump, life, stream);
  const grown = [...mains];
  const claspers = growOrder(host, ORDERS.claspers, mains, grown, stream);
  const forks = growOrder(host, ORDERS.forks, mains, grown, stream);
  const crossings = grown.filter(({ crosses }) => crosses).length;
  const twigs = growOrder(ground, ORDERS.twigs, forks, grown, stream);
  const hairs = growOrder(ground, ORDERS.hairs, twigs, grown, stream);
  return {
    mains: mains.map(pointed),
    forks: forks.map(pointed),
    twigs: twigs.map(pointed),
    hairs: hairs.map(pointed),
    claspers: claspers.map(padded),
    crossings,
  };
}
