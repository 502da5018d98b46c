// A door's design, and all that follows from its outline. The bulkhead's face is at z = 0, and the leaf swings out to +Z.

import {
  anyOf,
  type Collider,
  mix,
  type Plan,
  type Stream,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { BOTH_SIDES } from '../forms.js';
import { boxIn } from './colliders.js';
import { type Frame, heading, pointIn } from './frames.js';
import { roundedBox } from './moulding.js';
import { CEILING, FLOOR } from './section.js';

/** The radius of each outline's corners. The octagon's are cut straight. */
const CORNERS = { rounded: 0.28, oval: 0.42, octagon: 0.25 };
const OUTLINES = ['rounded', 'oval', 'octagon'] as const;
export const LINKAGES = ['rods', 'bolts'] as const;
export const BRACINGS = ['stiffeners', 'gussets', 'pipes'] as const;
const PORTHOLES = { none: 0, small: 0.17, large: 0.235 };

export const OPENING = { width: 0.9, height: 1.92, middle: FLOOR + 1.05 };
export const SILL = FLOOR + 0.11;
export const BULKHEAD = 0.1;
/** From the bulkhead's face to its socket: room for the wheel. */
export const RECESS = 0.4;
/** How far the leaf overlaps the opening, and the z of its back, its rim and its dished face. */
export const LEAF = { overlap: 0.06, back: 0.02, rim: 0.125, face: 0.17 };
export const HINGE = { x: OPENING.width / 2 + 0.17, z: 0.17 };
export const WHEEL = { y: OPENING.middle - 0.08, z: 0.25, radius: 0.25 };

export interface Door {
  readonly outline: (typeof OUTLINES)[number];
  readonly dogs: number;
  /** Its radius, or 0. */
  readonly porthole: number;
  /** The sign of the hinges' x. */
  readonly hand: number;
  readonly spokes: number;
  /** Without the small fittings, and with halves that share their paint, for a module that must afford two doors. */
  readonly plain?: boolean;
  /** From the wheel to the dogs: rods down each side, or a bolt straight out to each. */
  readonly linkage?: (typeof LINKAGES)[number];
  /** What stiffens the bulkhead beside the frame. */
  readonly bracing?: (typeof BRACINGS)[number];
  /** The part that is painted dark, to set the leaf off. */
  readonly dark?: 'leaf' | 'bulkhead';
}

export const DOOR_PARAMETERS = {
  outline: anyOf('The shape of the opening', OUTLINES),
  dogs: anyOf('The levers that clamp the leaf shut', ['6', '8']),
  porthole: anyOf('The window in the leaf', ['none', 'small', 'large']),
  hinges: anyOf('Their side, for one who pulls it open', ['left', 'right']),
} as const;
type DoorValues = {
  readonly [Name in keyof typeof DOOR_PARAMETERS]: (typeof DOOR_PARAMETERS)[Name]['choices'][number];
};

export const planDoor = (values: Partial<DoorValues>, random: (name: string) => Stream): Door => ({
  outline: random('outline').choose(values.outline ?? 'any', OUTLINES),
  dogs: Number(random('dogs').choose(values.dogs ?? 'any', ['6', '8'])),
  porthole:
    PORTHOLES[random('porthole').choose(values.porthole ?? 'any', ['large', 'small', 'large', 'none', 'large'])],
  hand: random('hinges').choose(values.hinges ?? 'any', ['left', 'right']) === 'left' ? -1 : 1,
  spokes: random('wheel').integer(3, 5),
});

/** The opening about its own middle, `out` metres larger all round. An octagon's corners are nearly chords. */
export function outlineOf({ outline }: Door, out: number, steps: number): Vec2[] {
  const isCut = outline === 'octagon';
  const points = roundedBox(
    OPENING.width + 2 * out,
    OPENING.height + 2 * out,
    CORNERS[outline] + (isCut ? 0.7 : 1) * out,
    steps,
  );
  return points.map(([x, y], at) => {
    const step = at % (steps + 1);
    const chord = (axis: number): number => mix(points[at - step][axis], points[at - step + steps][axis], step / steps);
    return isCut ? [mix(chord(0), x, 0.2), mix(chord(1), y, 0.2)] : [x, y];
  });
}

/** A place on the opening's edge, and the angle in radians from +X to the way out. */
export interface Station {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
}

export const outFrom = ({ x, y, angle }: Station, out: number, z: number): Vec3 => [
  x + out * Math.cos(angle),
  y + out * Math.sin(angle),
  z,
];

/** The dogs of the right-hand side, from the bottom up. The end ones bear on the corners. */
export function dogsOf({ outline, dogs }: Door): Station[] {
  const corner = CORNERS[outline];
  const angle = outline === 'oval' ? 0.6 : Math.PI / 4;
  const reach = outline === 'octagon' ? corner * Math.SQRT1_2 : corner;
  const x = OPENING.width / 2 - corner + reach * Math.cos(angle);
  const rise = OPENING.height / 2 - corner + reach * Math.sin(angle);
  const between = (dogs === 6 ? [0] : [-0.25, 0.25]).map((y) => ({
    x: OPENING.width / 2,
    y: OPENING.middle + y,
    angle: 0,
  }));
  return [{ x, y: OPENING.middle - rise, angle: -angle }, ...between, { x, y: OPENING.middle + rise, angle }];
}

/** A door in a module. `prefix` starts the names of its parts, pivots and anchor. */
export interface Doorway extends Frame {
  readonly prefix: string;
}

/** A positive turn about the leaf's axis opens it. */
export const doorPivots = ({ hand }: Door, at: Doorway): NonNullable<Plan['pivots']> => ({
  [`${at.prefix}leaf`]: { position: pointIn(at, [hand * HINGE.x, OPENING.middle, HINGE.z]), axis: [0, hand, 0] },
  [`${at.prefix}wheel`]: { position: pointIn(at, [0, WHEEL.y, WHEEL.z]), axis: heading(at, vec.FRONT) },
});

export const wheelAnchor = (at: Frame): NonNullable<Plan['anchors']>[string] => ({
  position: pointIn(at, [0, WHEEL.y, WHEEL.z + 0.3 * WHEEL.radius]),
  forward: heading(at, vec.FRONT),
});

/** Two jambs, the lintel and the sill. */
export function frameBoxes(at: Frame): Collider[] {
  const top = OPENING.middle + OPENING.height / 2;
  const band = (x: number, width: number, from: number, to: number): Collider =>
    boxIn(at, [x, (from + to) / 2, -BULKHEAD / 2], [width, to - from, 2 * BULKHEAD]);
  return [
    ...BOTH_SIDES.map((side) => band(side * (OPENING.width / 2 + 0.35), 0.7, SILL, top)),
    band(0, 1.6, top, CEILING),
    band(0, 1.6, FLOOR, SILL),
  ];
}

export const leafBox = (at: Frame): Collider =>
  boxIn(at, [0, OPENING.middle, 0.12], [OPENING.width + 2 * LEAF.overlap, OPENING.height + 2 * LEAF.overlap, 0.12]);

export const doorBoxes = (at: Doorway): Collider[] => [
  ...frameBoxes(at),
  { ...leafBox(at), pivot: `${at.prefix}leaf` },
];
