// What stays still in a doorway: the plating, the frame, the hinge posts and the instruments.
import { roundPath, type Vec3, vec } from '../../../src/authoring/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { gauge, lamp, sign } from '../fittings.js';
import { BOTH_SIDES, between, type HardKit, lathe, slab, tiledFlat, upright } from '../forms.js';
import { NOTICES } from '../labels.js';
import { against, atDogs, HINGE_HEIGHTS, isRich, onBack, onFront, paintOf, rings } from './door-fitting.js';
import { BULKHEAD, type Door, HINGE, OPENING, SILL } from './doorway.js';
import type { Frame } from './frames.js';
import { hazardStrip, latheUpTo, pad, pointsOf } from './hardware.js';
import { type AddPart, bore, chamfered, FLOOR, ring, skin, tube } from './section.js';

const { middle } = OPENING;
/** The z of the frame's face. */
const COAMING = 0.05;
/** How far outside the opening's edge a dog bears on the frame. */
export const KEEPER = 0.135;

function plating(kit: HardKit, door: Door): Piece {
  const [front, back] = rings(kit, door, [kit.isFar ? 0 : 0.1, 0], [kit.isFar ? 0 : 0.1, -BULKHEAD]);
  // Each corner of the opening fans out to the two ends of one of the hull's slanted facets.
  const perCorner = front.length / 4;
  const wall = front.map(
    (_, at) => skin(0.05)[(2 + 2 * Math.floor(at / perCorner) + Math.round((at % perCorner) / (perCorner - 1))) % 8],
  );
  const [near, far] = [ring(wall, 0), ring(wall, -BULKHEAD)];
  const faces = kit.isFar
    ? tube(kit, [near, front, back, far])
    : kit.group(tube(kit, [near, front]), tube(kit, [back, far]));
  return tiledFlat(faces, vec.FRONT, vec.BACK);
}

/** The half of a hinge that stays on the bulkhead: a pin in two lugs. */
function hingePosts(kit: HardKit, door: Door): Piece[] {
  const { hand } = door;
  if (!isRich(kit, door))
    return HINGE_HEIGHTS.map((y) =>
      onFront(trim(pad(kit, 0.2, 0.3, 0.04).scale(1, 3.6, 1)), hand * (HINGE.x + 0.04), y, 0),
    );
  const lug = slab(kit, 0.05, [-0.2, -0.01], [0.06, -0.01], [0.06, 0.23], [-0.06, 0.23]).turn('x', 90);
  const pin = latheUpTo(kit, 12, 0, -0.17, 0.03, -0.165, 0.03, 0.165, 0, 0.17).surface('metal');
  const lugs = BOTH_SIDES.map((end) => trim(hand < 0 ? lug : lug.mirror('x')).move(0, end * 0.115, 0));
  const post = kit.group(...lugs, pin.move(0, 0, HINGE.z));
  return HINGE_HEIGHTS.map((y) => post.move(hand * HINGE.x, y, 0));
}

/** Webs that lean from the frame out to the hull. */
function gussets(kit: HardKit): Piece[] {
  const web = kit
    .extrude(pointsOf(0, -0.01, 0.56, -0.01, 0.56, 0.19, 0.42, 0.19, 0, 0.04), { depth: 0.05 })
    .turn('x', 90);
  const pair = (y: number, lean: number, length = 1): Piece[] => {
    const one = web
      .scale(length, 1, 1)
      .turn('z', lean)
      .move(0.64, middle + y, 0);
    return [one, one.mirror('x')];
  };
  return [...pair(0.28, 8), ...pair(-0.28, -8), ...pair(0.7, 32, 0.7), ...pair(-0.66, -24, 0.78)];
}

/** The lines that even out the pressure, from the instruments' box up and down into the hull. */
function equalisers(kit: HardKit, { hand }: Door): Piece[] {
  const line = (radius: number, ...route: number[]): Piece => {
    const corners = pointsOf(...route).map(([x, y], at): Vec3 => [-hand * x, middle + y, at ? 0.06 : 0.02]);
    const path = roundPath(corners, 0.09, kit.count(1, 3));
    const pipe = kit.sweep(path, { radius, sides: kit.count(5, 9), ends: 'open' }).surface('metal');
    if (!kit.isNear) return pipe;
    const [inner, outer] = [0.9 * radius, 1.6 * radius];
    const union = lathe(kit, 12, [inner, -0.06], [outer, -0.035], [outer, 0.035], [inner, 0.06]);
    return kit.group(pipe, union.move(...between(corners[1], corners[2])));
  };
  return [
    line(0.04, 0.8, 0.14, 0.8, 0.28, 0.8, 0.72, 0.98, 0.9),
    line(0.028, 0.95, 0.14, 0.95, 0.26, 0.95, 0.52, 1.2, 0.52),
    line(0.04, 0.87, -0.14, 0.87, -0.28, 0.87, -0.62, 1.07, -0.82),
    ...BOTH_SIDES.map((end) => onFront(pad(kit, 0.62, 0.11, 0.045), hand * 0.91, middle + end * 0.29, 0)),
  ];
}

/** Bracing, and on the side away from the hinges a box for the instruments. */
function furniture(kit: HardKit, door: Door): Piece[] {
  const { bracing = 'stiffeners' } = door;
  const stiffener = pad(kit, 0.62, 0.11, 0.045);
  const stiffeners = BOTH_SIDES.flatMap((side) =>
    BOTH_SIDES.flatMap((end) => [
      ...(bracing === 'stiffeners' ? [onFront(stiffener, side * 0.91, middle + end * 0.29, 0)] : []),
      ...(isRich(kit, door) ? [onBack(stiffener, side * 0.91, middle + end * 0.29, -BULKHEAD)] : []),
    ]),
  );
  const box = onFront(against(door, 'bulkhead', pad(kit, 0.36, 0.44, 0.07)), -door.hand * 0.88, middle, 0);
  const braces = bracing === 'gussets' ? gussets(kit) : bracing === 'pipes' ? equalisers(kit, door) : [];
  return [...stiffeners, ...braces, box];
}

/** The pressure gauge with its lamp, and the notices. */
function instruments(kit: HardKit, { hand, plain }: Door): Piece {
  const dials = plain
    ? [onFront(lit(pad(kit, 0.14, 0.24, 0.02)), -hand * 0.88, middle, 0.07)]
    : [
        onFront(gauge(kit, 0.1), -hand * 0.88, middle + 0.06, 0.07),
        onFront(lamp(kit, 0.2, 0.08, 'amber'), -hand * 0.88, middle - 0.115, 0.07),
      ];
  return kit.group(
    ...dials,
    onFront(sign(kit, NOTICES.pressure, 0.4), hand * 0.89, middle, 0),
    ...[NOTICES.step, NOTICES.escape].map((notice, at) =>
      onBack(sign(kit, notice, 0.4), (2 * at - 1) * 0.87, middle, -BULKHEAD),
    ),
  );
}

/** What is fixed to the plating, and the stretch of wall between that and the flange in front. */
function frame(kit: HardKit, door: Door): Piece {
  const rear = -BULKHEAD - COAMING;
  const coaming = rings(
    kit,
    door,
    [0.21, -0.01],
    [0.19, COAMING],
    [0, COAMING],
    [0, rear],
    [0.17, rear + 0.01],
    [0.19, 0.01 - BULKHEAD],
  );
  const gasket = rings(kit, door, [0.13, COAMING - 0.002], [0.055, 0.072], [0.04, 0.03]);
  const porch = chamfered(kit, bore(0, FLOOR - 0.01));
  const keeper = upright(pad(kit, 0.1, 0.15, 0.035).scale(1, 3.8, 1)).surface('metal');
  return kit.group(
    against(door, 'leaf', tube(kit, coaming)),
    tube(kit, [ring(porch, 0.2), ring(porch, -0.05)]),
    hazardStrip(kit, 0.74, 0.25, 0, SILL - FLOOR + 0.03).move(0, SILL, -0.085),
    ...hingePosts(kit, door),
    ...furniture(kit, door),
    ...(kit.isNear ? [tube(kit, gasket).surface('rubber')] : []),
    ...(isRich(kit, door) ? atDogs(door, keeper, KEEPER, COAMING) : []),
  );
}

/** What a level leaves out is a part of its own, so that it is painted on what remains. */
export function addBulkheads(kit: HardKit, add: AddPart, door: Door, copies: readonly Frame[]): void {
  add('bulkheads', paintOf(door, 'bulkhead', plating(kit, door)), { copies });
  if (!kit.isFar) add('door-frames', frame(kit, door), { copies });
  if (kit.isNear) add('door-instruments', instruments(kit, door), { copies });
}
