// An airlock's pressure vessel: a hooped drum with dished heads, set a little above the passage that runs through it.
import {
  type Collider,
  mix,
  type Placement,
  radians,
  TAU,
  times,
  type Vec2,
  type Vec3,
} from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { type HardKit, spaced } from '../forms.js';
import { boxIn } from './colliders.js';
import { frameAt } from './frames.js';
import { AXIS, END, ring, skin, tube } from './section.js';

export const DRUM = { radius: 1.82, middle: 1.95, hoop: 0.08 };
export const DRUM_TOP = DRUM.middle + DRUM.radius;
/** From a socket to the first hoop, where the head ends. */
const HEAD = 0.8;
/** A head, as (distance from the socket, share of the way from the flange's collar to the drum). */
const DISH: readonly Vec2[] = [
  [END, 0],
  [0.32, 0.4],
  [0.52, 0.8],
  [HEAD, 1],
];

/** The distance between hoops, and the z of each hoop and of each bay between two. */
export function hoopsOf(length: number): { pitch: number; hoops: number[]; bays: number[] } {
  const count = length > 3 ? 2 : 1;
  const pitch = (length - 2 * HEAD) / count;
  return { pitch, hoops: spaced(count + 1, pitch), bays: spaced(count, pitch) };
}

/** `degrees` from the top toward +X. A shape placed there keeps its Z along the drum. */
export function onDrum(degrees: number, out: number, z: number): Required<Pick<Placement, 'position' | 'normal'>> {
  const [x, y] = [Math.sin(radians(degrees)), Math.cos(radians(degrees))];
  return { position: [x * (DRUM.radius + out), DRUM.middle + y * (DRUM.radius + out), z], normal: [x, y, 0] };
}

const sidesAt = (kit: HardKit): number => kit.byTier(12, 20, kit.detail > 0.8 ? 32 : 28);

/** Counter-clockwise from the bottom right, as the hull's octagon is. */
const wayOf = (at: number, sides: number): Vec2 => [
  Math.sin(((at + 0.5) / sides) * TAU),
  -Math.cos(((at + 0.5) / sides) * TAU),
];

export const round = (out: number, sides: number): Vec2[] =>
  times(sides, (at) => wayOf(at, sides)).map(([x, y]) => [
    x * (DRUM.radius + out),
    DRUM.middle + y * (DRUM.radius + out),
  ]);

/** Where rays from the axis leave an octagon that lies inside the flange's collar. */
function collar(sides: number): Vec2[] {
  const [[corner, keel], [side]] = skin(0.17);
  return times(sides, (at) => wayOf(at, sides)).map(([x, y]) => {
    const [across, up] = [Math.abs(x), Math.abs(y)];
    const reach = Math.min(side / across, (AXIS - keel) / up, (corner + AXIS - keel) / (across + up));
    return [x * reach, AXIS + y * reach];
  });
}

export function drum(kit: HardKit, length: number): Piece {
  const sides = sidesAt(kit);
  const [neck, belly] = [collar(sides), round(0, sides)];
  const dish: readonly Vec2[] = kit.isFar
    ? [
        [0.16, 0],
        [0.6, 1],
      ]
    : DISH;
  const head = (end: number): Vec3[][] =>
    dish.map(([back, share]) =>
      neck.map(
        ([x, y], at): Vec3 => [mix(x, belly[at][0], share), mix(y, belly[at][1], share), end * (length / 2 - back)],
      ),
    );
  const middles = kit.isFar ? [] : hoopsOf(length).bays.map((z) => ring(belly, z));
  return tube(kit, [...head(-1), ...middles, ...head(1).reverse()], false);
}

export function hoop(kit: HardKit): Piece {
  const at = (out: number, z: number): Vec3[] => ring(round(out, sidesAt(kit)), z);
  return trim(tube(kit, [at(-0.02, -0.09), at(DRUM.hoop, -0.06), at(DRUM.hoop, 0.06), at(-0.02, 0.09)]));
}

/** All round but for the keel, which the passage's own floor fills. */
export const drumBoxes = (length: number): Collider[] =>
  spaced(7, 45).map((degrees) =>
    boxIn(frameAt(0), onDrum(degrees, -0.2, 0).position, [1.4, 0.34, length - HEAD], -degrees),
  );
