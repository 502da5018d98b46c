// What grows in a patch of each form. Lengths are shares of its width, and each has as many shoots as LOD2 has triangles for.
import { mix, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import type { Build, Shoot } from './shoots.js';

// biome-ignore format: a level to a line
const BUILDS = {
  strap: { give: 1, rings: [
    [[0, 0.9], [0.62, 1.15], [1, 0]],
    [[0, 0.8], [0.4, 1], [0.75, 0.9], [1, 0]],
    [[0, 0.8], [0.3, 1], [0.58, 1], [0.84, 0.8], [1, 0]],
  ] },
  leaf: { give: 0.7, fold: 0.5, rings: [
    [[0, 0], [0.4, 0.95], [0.78, 0.9], [1, 0]],
    [[0, 0], [0.4, 0.9], [0.78, 0.9], [1, 0]],
    [[0, 0], [0.3, 0.65], [0.58, 1], [0.84, 0.75], [1, 0]],
  ] },
  tentacle: { give: 0.6, rings: [
    [[0, 0.9], [0.7, 1.1], [1, 0]],
    [[0, 0.9], [0.7, 1.1], [1, 0]],
    [[0, 0.9], [0.4, 0.9], [0.82, 1], [1, 0]],
  ] },
  spine: { give: 0, rings: [[[0, 1], [1, 0]], [[0, 1], [1, 0]], [[0, 1], [1, 0]]] },
  vase: { give: 0.25, lumps: 0.06, sides: [5, 6, 8], rings: [
    [[0, 0.6], [0.6, 1.1], [1, 0.9], [0.5, 0]],
    [[0, 0.55], [0.6, 1.05], [1, 0.85], [0.5, 0]],
    [[0, 0.5], [0.35, 0.9], [0.75, 1], [1, 0.8], [0.97, 0.58], [0.4, 0]],
  ] },
  pebble: { give: 0, lumps: 0.13, isStone: true, sides: [5, 5, 7], rings: [
    [[0, 1.1], [0.75, 0.85], [1, 0]],
    [[0, 1.1], [0.75, 0.85], [1, 0]],
    [[0, 0.9], [0.45, 1], [0.87, 0.62], [1, 0]],
  ] },
  arm: { give: 0, sides: [3, 3, 4], rings: [[[0, 1], [1, 0]], [[0, 1], [1, 0]], [[0, 1], [0.6, 0.6], [1, 0]]] },
} satisfies Record<string, Build>;

/** How far roots lie under the ground. */
const SUNK = 0.012;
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
  readonly girth: number;
  /** Radians from upright: the outermost at its root, and what that adds by its tip. */
  readonly splay: number;
  readonly curl: number;
  /** How far out the outermost is rooted. */
  readonly foot: number;
}

/** The inner shoots are upright, young and pale. */
const tuftOf = ({ root, vigour }: Stand, { build, count, length, girth, splay, curl, foot }: Tuft, stream: Stream) => {
  const [first, tone] = [stream.between(0, TAU), stream.between(0, 0.5)];
  return times(count, (at): Shoot => {
    const [out, bearing] = [Math.sqrt((at + 0.5) / count), first + GOLDEN_ANGLE * at];
    const lean = splay * out * stream.between(0.75, 1.15);
    return {
      build,
      root: vec.add(root, vec.polar(bearing, foot * vigour * out)),
      bearing,
      lean: [lean, lean + curl * out * stream.between(0.4, 1.3)],
      twist: stream.between(-1, 1),
      length: length * vigour * stream.between(0.7, 1.15),
      girth: girth * mix(vigour, 1, 0.5) * stream.between(0.8, 1.15),
      tone: tone + stream.between(0, 0.5),
    };
  });
};

const tufts = (count: number, radius: number, tuft: Tuft, stream: Stream): Shoot[] =>
  standsOf(count, radius, stream).flatMap((stand) => tuftOf(stand, tuft, stream));

const GRASS: Tuft = { build: BUILDS.strap, count: 5, length: 0.42, girth: 0.0115, splay: 0.4, curl: 0.9, foot: 0.04 };
const WEED: Tuft = { build: BUILDS.leaf, count: 12, length: 0.44, girth: 0.042, splay: 0.8, curl: 0.9, foot: 0.02 };
const CROWN: Tuft = { build: BUILDS.tentacle, count: 32, length: 0.3, girth: 0.013, splay: 1, curl: 0.7, foot: 0.07 };
const VASES: Tuft = { build: BUILDS.vase, count: 4, length: 0.55, girth: 0.075, splay: 0.35, curl: -0.3, foot: 0.1 };
const URCHIN: Tuft = { build: BUILDS.spine, count: 36, length: 0.11, girth: 0.006, splay: 1.3, curl: 0, foot: 0.015 };

const starOn = ({ root: [x, , z] }: Stand, stream: Stream): Shoot[] =>
  times(5, (arm) => ({
    build: BUILDS.arm,
    root: [x, 0.012, z],
    bearing: (TAU * (arm + stream.between(-0.15, 0.15))) / 5,
    lean: [1.5, 1.7],
    twist: 0,
    length: 0.085,
    girth: 0.02,
    tone: 1,
  }));

function shingle(stream: Stream): Shoot[] {
  const stands = standsOf(17, 0.48, stream);
  const [weed, lodger] = [stands[2], stands[9]];
  const stones = stands
    .filter((stand) => stand !== weed && stand !== lodger)
    .map(({ root }, at): Shoot => {
      const girth = (0.095 * stream.between(0.6, 1.15)) / Math.sqrt(1 + 0.6 * at);
      const [bearing, lean, tone] = [stream.between(0, TAU), stream.between(0, 0.15), stream.between(0, 1)];
      const length = SUNK + girth * stream.between(0.6, 1);
      return { build: BUILDS.pebble, root, bearing, lean: [lean, lean], twist: 0.4, length, girth, tone };
    });
  return [
    ...stones,
    ...tuftOf(weed, { ...GRASS, count: 9, length: 0.2, girth: 0.007, foot: 0.015 }, stream),
    ...(stream.chance(0.5) ? starOn(lodger, stream) : tuftOf(lodger, URCHIN, stream)),
  ];
}

export const FORMS = {
  grass: (stream) => tufts(20, 0.46, GRASS, stream),
  weed: (stream) => tufts(6, 0.34, WEED, stream),
  anemones: (stream) => tufts(3, 0.36, CROWN, stream),
  sponges: (stream) => tufts(3, 0.32, VASES, stream),
  shingle,
} satisfies Record<string, (stream: Stream) => Shoot[]>;
