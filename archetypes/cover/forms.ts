// What grows in a patch of each form. Lengths are shares of its width, and each has as many shoots as LOD2 has triangles for.
import { mix, power, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { FRONDS } from './fronds.js';
import type { Build, Shoot } from './shoots.js';

// biome-ignore format: a level to a line
const BUILDS = {
  strap: { give: 1, rings: [
    [[0, 0.9], [0.62, 1.15], [1, 0]],
    [[0, 0.8], [0.4, 1], [0.75, 0.9], [1, 0]],
    [[0, 0.8], [0.3, 1], [0.58, 1], [0.84, 0.8], [1, 0]],
  ] },
  leaf: { give: 0.7, fold: 0.45, rings: [
    [[0, 0.7], [0.5, 1], [1, 0.7]],
    [[0, 0.6], [0.33, 1], [0.7, 1], [1, 0.65]],
    [[0, 0.6], [0.25, 1], [0.5, 1], [0.76, 1], [1, 0.6]],
  ] },
  streamer: { give: 1, frond: FRONDS.ribbon, rings: [
    [[0, 0.85], [0.5, 0.9], [1, 0.5]],
    [[0, 0.8], [0.33, 1], [0.66, 0.9], [1, 0.5]],
    [[0, 0.8], [0.25, 1], [0.5, 1], [0.75, 0.8], [1, 0.5]],
  ] },
  stipe: { give: 0.6, frond: FRONDS.ribbon, rings: [
    [[0, 1], [0.25, 1], [0.5, 1], [0.75, 1], [1, 0.6]],
    [[0, 1], [0.25, 1], [0.5, 1], [0.75, 1], [1, 0.6]],
    [[0, 1], [0.25, 1], [0.5, 1], [0.75, 1], [1, 0.6]],
  ] },
  tentacle: { give: 0.5, sides: [0, 3, 3], rings: [
    [[0, 1], [0.6, 1.2], [1, 0]],
    [[0, 1.2], [0.36, 1.1], [0.68, 0.92], [0.96, 0.72], [1, 0]],
    [[0, 1.2], [0.3, 1.1], [0.56, 0.95], [0.78, 0.8], [0.96, 0.7], [1, 0]],
  ] },
  spine: { give: 0, rings: [[[0, 1], [1, 0]], [[0, 1], [1, 0]], [[0, 1], [1, 0]]] },
  vase: { give: 0.2, lumps: 0.07, sides: [5, 7, 10], rings: [
    [[0, 0.7], [0.6, 1.1], [1, 0.85], [0.5, 0]],
    [[0, 0.6], [0.35, 0.95], [0.78, 1.03], [1, 0.72], [0.5, 0]],
    [[0, 0.6], [0.25, 0.9], [0.5, 0.92], [0.76, 1.03], [0.95, 0.85], [1, 0.66], [0.94, 0.5], [0.4, 0]],
  ] },
  pebble: { give: 0, lumps: 0.13, isStone: true, sides: [5, 6, 8], rings: [
    [[0, 1.1], [0.8, 0.85], [1, 0]],
    [[0, 0.85], [0.45, 1.03], [0.87, 0.62], [1, 0]],
    [[0, 0.8], [0.45, 1], [0.87, 0.62], [1, 0]],
  ] },
  arm: { give: 0, sides: [3, 3, 4], rings: [[[0, 1], [1, 0]], [[0, 1], [1, 0]], [[0, 1], [0.6, 0.6], [1, 0]]] },
} satisfies Record<string, Build>;

/** How far roots lie under the ground. */
const SUNK = 0.02;
const GOLDEN_ANGLE = 2.39996;

interface Stand {
  readonly root: Vec3;
  /** 1 in the middle of the patch, and less toward its edge. */
  readonly vigour: number;
}

/** Spread evenly over a disc, from its middle out. */
const standsOf = (count: number, radius: number, stream: Stream): Stand[] =>
  times(count, (at) => {
    const out = Math.sqrt(at / count);
    return {
      root: vec.polar(GOLDEN_ANGLE * at + stream.between(-0.5, 0.5), radius * out * stream.between(0.8, 1.15), -SUNK),
      vigour: mix(1, 0.55, out * out) * stream.between(0.75, 1.1),
    };
  });

interface Tuft {
  readonly build: Build;
  readonly count: number;
  readonly length: number;
  /** A frond's follows from its length. */
  readonly girth?: number;
  /** Radians from upright: the outermost at its root, and what that adds by its tip. */
  readonly splay: number;
  readonly curl: number;
  /** How far out the outermost is rooted. */
  readonly foot: number;
}

/** The inner shoots are upright, young and pale. */
const tuftOf = (
  { root, vigour }: Stand,
  { build, count, length, girth = 0, splay, curl, foot }: Tuft,
  stream: Stream,
) => {
  const [first, tone] = [stream.between(0, TAU), stream.between(0, 0.5)];
  return times(count, (at): Shoot => {
    const [out, bearing] = [Math.sqrt((at + 0.5) / count), first + GOLDEN_ANGLE * at];
    const lean = splay * out * stream.between(0.75, 1.15);
    const own = length * vigour * stream.between(0.6, 1.2);
    return {
      build,
      root: vec.add(root, vec.polar(bearing, foot * vigour * out)),
      bearing,
      lean: [lean, lean + curl * out * stream.between(0.4, 1.3)],
      twist: stream.between(-1, 1),
      length: own,
      girth: build.frond ? build.frond.half * own : girth * mix(vigour, 1, 0.5) * stream.between(0.8, 1.15),
      tone: tone + stream.between(0, 0.5),
    };
  });
};

const tufts = (count: number, radius: number, tuft: Tuft, stream: Stream): Shoot[] =>
  standsOf(count, radius, stream).flatMap((stand) => tuftOf(stand, tuft, stream));

const GRASS: Tuft = { build: BUILDS.strap, count: 5, length: 0.5, girth: 0.0095, splay: 0.4, curl: 1.3, foot: 0.05 };
const WEED: Tuft = { build: BUILDS.leaf, count: 12, length: 0.55, splay: 0.7, curl: 1.1, foot: 0.02 };
const CROWN: Tuft = {
  build: BUILDS.tentacle,
  count: 34,
  length: 0.36,
  girth: 0.014,
  splay: 1.4,
  curl: -1.8,
  foot: 0.08,
};
const VASES: Tuft = { build: BUILDS.vase, count: 6, length: 0.62, girth: 0.055, splay: 0.6, curl: -0.45, foot: 0.13 };
const URCHIN: Tuft = { build: BUILDS.spine, count: 36, length: 0.14, girth: 0.006, splay: 1.3, curl: 0, foot: 0.015 };

const starOn = ({ root: [x, , z] }: Stand, stream: Stream): Shoot[] =>
  times(5, (arm) => ({
    build: BUILDS.arm,
    root: [x, 0.008, z],
    bearing: (TAU * (arm + stream.between(-0.15, 0.15))) / 5,
    lean: [1.5, 1.7],
    twist: 0,
    length: 0.085,
    girth: 0.02,
    tone: 1,
  }));

function shingle(stream: Stream): Shoot[] {
  const stands = standsOf(17, 0.48, stream);
  const [tuft, lodger] = [stands[2], stands[9]];
  const stones = stands
    .filter((stand) => stand !== tuft && stand !== lodger)
    .map(({ root }, at): Shoot => {
      const girth = (0.115 * stream.between(0.6, 1.15)) / Math.sqrt(1 + 0.6 * at);
      const [bearing, lean, tone] = [stream.between(0, TAU), stream.between(0, 0.15), stream.between(0, 1)];
      const length = SUNK + girth * stream.between(0.7, 1.1);
      return { build: BUILDS.pebble, root, bearing, lean: [lean, lean], twist: 0.4, length, girth, tone };
    });
  return [
    ...stones,
    ...tuftOf(tuft, { ...GRASS, count: 9, length: 0.2, girth: 0.007, foot: 0.015 }, stream),
    ...(stream.chance(0.5) ? starOn(lodger, stream) : tuftOf(lodger, URCHIN, stream)),
  ];
}

function weed(stream: Stream): Shoot[] {
  const build = { ...BUILDS.leaf, frond: stream.pick([FRONDS.feather, FRONDS.lobed]) };
  return tufts(5, 0.3, { ...WEED, build }, stream);
}

const STREAMERS = 22;

/** Its blades take turns up each stipe. */
const wrack = (stream: Stream): Shoot[] =>
  tufts(3, 0.16, { build: BUILDS.stipe, count: 1, length: 3.4, splay: 0.15, curl: 0.2, foot: 0 }, stream).flatMap(
    (grown) => {
      const stipe = { ...grown, girth: 0.008, twist: 4 };
      const blades = times(STREAMERS, (at): Shoot => {
        const [along, length] = [power(at / (STREAMERS - 1), 1.2), stream.between(0.4, 0.68)];
        return {
          build: BUILDS.streamer,
          host: [stipe, along],
          root: [0, 0, 0],
          bearing: GOLDEN_ANGLE * at + stipe.bearing,
          lean: [stream.between(0.6, 1.1), stream.between(-0.3, 0.9)],
          twist: stream.between(-1.4, 1.4),
          length,
          girth: FRONDS.ribbon.half * length,
          tone: mix(along, stream.between(0, 1), 0.5),
        };
      });
      return [stipe, ...blades];
    },
  );

export const FORMS = {
  grass: (stream) => tufts(20, 0.46, GRASS, stream),
  weed,
  wrack,
  anemones: (stream) => tufts(2, 0.4, CROWN, stream),
  sponges: (stream) => tufts(2, 0.5, VASES, stream),
  shingle,
} satisfies Record<string, (stream: Stream) => Shoot[]>;

export type Form = keyof typeof FORMS;
