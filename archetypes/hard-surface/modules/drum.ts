// An airlock's pressure vessel: a hooped drum with dished heads, set a little above the passage that runs through it.

import {
  type Collider,
  circle,
  hypot,
  mix,
  type Placement,
  radians,
  shares,
  TAU,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import { BOTH_SIDES, type HardKit, spaced } from '../forms.js';
import { rivets, weldBead } from '../seams.js';
import { boxIn } from './colliders.js';
import { frameAt } from './frames.js';
import { pointsOf } from './hardware.js';
import { ACCENT, mould, PAINT, TRIM } from './moulding.js';
import { evenSpan, strake } from './plating.js';
import { graded } from './quality.js';
import { AXIS, ring, skin, tube } from './section.js';
import { awash } from './surfaces.js';

export const DRUM = { radius: 1.82, middle: 1.95, hoop: 0.08 };
export const DRUM_TOP = DRUM.middle + DRUM.radius;
/** From a socket to the first hoop, where the head ends. */
export const HEAD = 0.8;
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

/** Degrees from the bottom at which the belly, the side and the back begin. */
const STRAKES = [0, 62, 112, 180];

/** The angles of a strake's facets, in radians. */
const anglesOf = (kit: HardKit, strake: number): number[] =>
  shares(graded(kit, strake === 2 ? 5 : 4, strake === 2 ? 10 : 7)).map((share) =>
    radians(mix(STRAKES[strake], STRAKES[strake + 1], share)),
  );

/** Of the whole right half. */
const halfAngles = (kit: HardKit): number[] => [0, ...[0, 1, 2].flatMap((strake) => anglesOf(kit, strake).slice(1))];

const around = (angle: number, out = 0): Vec2 => [
  (DRUM.radius + out) * Math.sin(angle),
  DRUM.middle - (DRUM.radius + out) * Math.cos(angle),
];

/** Counter-clockwise from the bottom right, as the hull's octagon is. */
const evenAngles = (sides: number): number[] => times(sides, (at) => ((at + 0.5) / sides) * TAU);
export const round = (out: number, sides: number): Vec2[] => evenAngles(sides).map((angle) => around(angle, out));

/** A point of a head, `share` of the way from inside the flange's collar to the drum. */
function onHead(angle: number, share: number, z: number): Vec3 {
  const [[corner, keel], [side]] = skin(0.12);
  const [x, y] = [Math.sin(angle), -Math.cos(angle)];
  const [across, up] = [Math.abs(x), Math.abs(y)];
  const reach = Math.min(side / across, (AXIS - keel) / up, (corner + AXIS - keel) / (across + up));
  const [rimX, rimY] = around(angle);
  return [mix(x * reach, rimX, share), mix(AXIS + y * reach, rimY, share), z];
}

/** Of an ellipse: how far round a head runs from its hoop, which stops short of its lying flat. */
const DISH = radians(72);

/** From the hoop to the collar, as (share, z) behind a socket. */
const dish = (steps: number): Vec2[] =>
  shares(steps).map((share) => [
    (Math.cos(share * DISH) - Math.cos(DISH)) / (1 - Math.cos(DISH)),
    mix(-HEAD, -0.24, Math.sin(share * DISH) / Math.sin(DISH)),
  ]);

export function coarseDrum(kit: HardKit, length: number): Piece {
  const head = (end: number): Vec3[][] =>
    pointsOf(0, 0.16, 0.75, 0.38, 1.04, HEAD).map(([share, back]) =>
      evenAngles(12).map((angle) => onHead(angle, share, end * (length / 2 - back))),
    );
  return tube(kit, [...head(-1), ...head(1).reverse()], false);
}

/** The right half of a head, behind a socket at z = 0. */
export const head = (kit: HardKit): Piece =>
  awash(
    kit.sheet(dish(graded(kit, 3, 6)).map(([share, z]) => halfAngles(kit).map((angle) => onHead(angle, share, z)))),
  );

/** It is made of petals, with a riveted strap over each joint, and a row of rivets beside its hoop. */
export function headEngraving(kit: HardKit): Piece[] {
  const [rivet] = rivets(kit, [[0, 0, 0]], vec.UP, 0.02, 1);
  const rows = dish(24);
  const at = (degrees: number, row: number): Vec3 => onHead(radians(degrees), ...rows[row]);
  const seat = (degrees: number, row: number): Required<Pick<Placement, 'position' | 'normal'>> => {
    const inward = vec.sub(at(degrees, Math.min(24, row + 1)), at(degrees, Math.max(0, row - 1)));
    const normal = vec.unit(vec.cross(vec.sub(at(degrees + 1, row), at(degrees - 1, row)), inward));
    return { position: at(degrees, row), normal };
  };
  const straps = [STRAKES[1], 88, STRAKES[2], 135, 160].flatMap((degrees) => {
    const section = pointsOf(-1.5, 0, -1.1, 0.012, 1.1, 0.012, 1.5, 0);
    const strap = rows.map((_, row) =>
      section.map(([aside, out]) => vec.along(at(degrees + aside, row), seat(degrees, row).normal, out)),
    );
    return [
      trim(kit.sheet(strap)),
      ...times(7, (step) =>
        steel(rivet)
          .move(0, 0.012, 0)
          .place(seat(degrees, 5 + 3 * step)),
      ),
    ];
  });
  return [...straps, ...times(34, (step) => rivet.place(seat(44 + 4 * step, 6)))];
}

export const hoop = (kit: HardKit): Piece =>
  awash(
    mould(
      kit,
      [TRIM, -0.02, -0.11, DRUM.hoop, -0.05, DRUM.hoop, 0.05, -0.02, 0.11],
      (out, z) =>
        ring(
          halfAngles(kit).map((angle) => around(angle, out)),
          z,
        ),
      { round: 0.018 },
    ),
  );

export const hoopBolts = (kit: HardKit): Piece[] =>
  times(15, (at) => steel(bolt(kit, 0.024)).place(onDrum(5 + 10 * at, DRUM.hoop, 0)));

/** A strake of the right half. The belly is dark below its boot line, and the back starts with the livery's stripe. */
export function drumStrake(kit: HardKit, which: 'belly' | 'side' | 'back', length: number): Piece {
  const points = anglesOf(kit, ['belly', 'side', 'back'].indexOf(which)).map((angle) => around(angle));
  const stripe = (): number[] =>
    [0, 1].map((axis) =>
      mix(points[0][axis], points[1][axis], 0.22 / hypot(points[1][0] - points[0][0], points[1][1] - points[0][1])),
    );
  const profile =
    which === 'back'
      ? [ACCENT, ...points[0], ...stripe(), PAINT, ...points.slice(1).flat()]
      : [which === 'belly' ? TRIM : PAINT, ...points.flat()];
  return awash(strake(kit, profile, evenSpan(length), true));
}

/** The side, with a round hole whose middle is at height `y`. */
export function piercedSide(kit: HardKit, length: number, y: number, radius: number): Piece {
  const [low, high] = [1, 2].map((strake) => around(radians(STRAKES[strake]))[1]);
  const rings = shares(kit.byTier(1, 1, 2, 4)).map((share) =>
    circle(1, kit.tier === 'source' ? 32 : 16).map(([across, up]): Vec3 => {
      const toSquare = 1 / Math.max(Math.abs(across), Math.abs(up));
      const height = mix(mix(low, high, 0.5 + 0.5 * up * toSquare), y + radius * up, share);
      const rise = height - DRUM.middle;
      return [
        Math.sqrt(DRUM.radius * DRUM.radius - rise * rise),
        height,
        -across * mix((toSquare * length) / 2, radius, share),
      ];
    }),
  );
  return awash(kit.sheet(rings, { wrap: true }));
}

/** The welds between strakes, and rivets beside the hoops. */
export function drumEngraving(kit: HardKit, length: number): Piece[] {
  const welds = [STRAKES[1], STRAKES[2], 150].map((degrees) =>
    weldBead(
      kit,
      BOTH_SIDES.map((end) => onDrum(180 - degrees, 0, (end * length) / 2).position),
      0.026,
    ),
  );
  const heads = BOTH_SIDES.flatMap((end) => times(30, (at) => onDrum(2 + 4 * at, 0, end * (length / 2 - 0.11))));
  const [rivet] = rivets(kit, [[0, 0, 0]], vec.UP, 0.016, 1);
  return [...welds, ...heads.map((place) => rivet.place(place))];
}

/** All round but for the keel, which the passage's own floor fills. */
export const drumBoxes = (length: number): Collider[] =>
  spaced(7, 45).map((degrees) =>
    boxIn(frameAt(0), onDrum(degrees, -0.2, 0).position, [1.4, 0.34, length - HEAD], -degrees),
  );
