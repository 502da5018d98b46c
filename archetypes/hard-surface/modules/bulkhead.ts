// What stays still in a doorway: the plating, the frame, the hinge posts and the instruments.

import { type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { brass, type Piece, steel, trim } from '../finish.js';
import { gauge, screen } from '../fittings.js';
import { BOTH_SIDES, decalOnTop, type HardKit, tiledFlat, upright } from '../forms.js';
import { HAZARD, NOTICES } from '../labels.js';
import { READOUT } from '../screens.js';
import { rivets, weldBead } from '../seams.js';
import { atDogs, doorRelief, HINGE_HEIGHTS, isRich, onBack, onFront, paintOf } from './door-fitting.js';
import { BULKHEAD, type Door, HINGE, OPENING, outlineOf, SILL } from './doorway.js';
import { bothSidesOf, type Frame } from './frames.js';
import { addEngraving, collar, dowel, pipe, plaque, striplight } from './hardware.js';
import { lamplit } from './lining.js';
import { ACCENT, pad, pierced, rightHalf, TRIM, web } from './moulding.js';
import { graded } from './quality.js';
import { type AddPart, DECK, FLOOR, hullHalf, ring, skin, tube } from './section.js';

const { middle } = OPENING;
/** The z of the frame's face. */
const COAMING = 0.05;
/** How far outside the opening's edge a dog bears on the frame. */
export const KEEPER = 0.135;

function coarsePlating(kit: HardKit, door: Door): Piece {
  const opening = outlineOf(door, 0, 1).map(([x, y]): Vec2 => [x, y + middle]);
  const wall = opening.map((_, at) => skin(0.05)[(2 + at) % 8]);
  const faces = tube(kit, [ring(wall, 0), ring(opening, 0), ring(opening, -BULKHEAD), ring(wall, -BULKHEAD)]);
  return tiledFlat(faces, vec.FRONT, vec.BACK);
}

/** The right half of the plating, its frame and gasket, and the stretch of wall between it and the flange in front. */
function halfBulkhead(kit: HardKit, door: Door): Piece {
  const wall = hullHalf(kit, 0.05, FLOOR - 0.06).map(([x, y]): Vec2 => [x, y - middle]);
  const plate = onFront(
    pierced(kit, wall, rightHalf(outlineOf(door, 0.1, wall.length / 2 - 2)), 0, true),
    0,
    middle,
    0,
  );
  const rear = -BULKHEAD - COAMING;
  const coaming = [
    door.dark === 'leaf' ? TRIM : ACCENT,
    0.235,
    -0.01,
    0.19,
    COAMING,
    0,
    COAMING,
    TRIM,
    0,
    rear,
    0.19,
    0.004 - BULKHEAD,
  ];
  const porch = kit.sheet([0.14, -0.02].map((z) => ring(hullHalf(kit, -0.004, DECK + 0.003), z)));
  const keeper = steel(upright(pad(kit, 0.085, 0.14, 0.128)));
  return kit.group(
    paintOf(door, 'bulkhead', plate),
    lamplit(plate.flip().move(0, 0, -BULKHEAD)),
    doorRelief(kit, door, coaming, true),
    trim(porch),
    onFront(striplight(kit, 0.36, 0.09).turn('y', -45), 0.8, middle + 0.72, 0),
    ...(isRich(kit, door) ? [doorRelief(kit, door, [0.09, COAMING - 0.002, 0.05, 0.072], true).surface('rubber')] : []),
    ...(isRich(kit, door) ? atDogs(door, keeper, KEEPER + 0.01, COAMING) : []),
    ...bracing(kit, door),
  );
}

/** What stiffens the right half, above and below its instruments. */
function bracing(kit: HardKit, { bracing = 'stiffeners', plain }: Door): Piece[] {
  if (plain) return [];
  if (bracing === 'gussets') {
    const gusset = trim(web(kit, 0.04, [0, -0.02, 0.54, -0.02, 0.54, 0.17, 0.42, 0.17, 0, 0.04], 0.35)).turn('x', 90);
    return [0.4, -0.4].map((y) => gusset.move(0.64, middle + y, 0));
  }
  const stiffeners = [0.4, -0.4].map((y) => onFront(trim(pad(kit, 0.56, 0.07, 0.05)), 0.9, middle + y, 0));
  if (bracing === 'stiffeners') return stiffeners;
  // The lines that even out the pressure, from behind the instruments down into the hull.
  const line = (radius: number, x: number, drop: number): Piece[] => [
    steel(
      pipe(
        kit,
        [
          [x, middle - 0.28, -0.02],
          [x, middle - 0.3, 0.07],
          [x, middle - drop, 0.07],
          [x + 0.2, middle - drop - 0.2, 0.07],
        ],
        radius,
        0.06,
      ),
    ),
    brass(collar(kit, radius, 0.08)).move(x, middle - 0.42, 0.07),
  ];
  return [stiffeners[0], ...line(0.036, 0.8, 0.66), ...line(0.026, 0.93, 0.54)];
}

/** What makes a hinge of a plain block: three knuckles, with a brass washer between each two. */
function knuckles(kit: HardKit): Piece {
  const knuckle = (from: number, to: number, radius: number): Piece => kit.rod([0, 0, from], [0, 0, to], radius, 24);
  return kit
    .group(trim(knuckle(-0.1, 0.1, 0.055)), ...BOTH_SIDES.map((end) => brass(knuckle(0.035 * end, 0.055 * end, 0.057))))
    .scale(1, 0.4, 1);
}

function plateEngraving(kit: HardKit, door: Door): Piece[] {
  const edge = (out: number, z: number): Vec3[] =>
    rightHalf(outlineOf(door, out, 8)).map(([x, y]) => [x, y + middle, z]);
  const round = hullHalf(kit, -0.075, FLOOR + 0.06)
    .slice(3)
    .filter((_, at) => at % 5 === 0 || at % 5 === 2);
  return [
    weldBead(
      kit,
      edge(0.228, 0).filter((point, at, all) => !at || vec.distance(point, all[at - 1]) > 0.01),
      0.024,
    ),
    ...rivets(kit, ring(round, 0), vec.FRONT, 0.016, 0.12),
    ...(door.plain
      ? HINGE_HEIGHTS.map((y) => onFront(knuckles(kit), door.hand * (HINGE.x + 0.02), y, HINGE.z + 0.05))
      : []),
  ];
}

/** The half of a hinge that stays on the bulkhead: a pin in two lugs. */
function hingePosts(kit: HardKit, door: Door): Piece[] {
  const lug = trim(web(kit, 0.05, [-0.07, -0.02, 0.2, -0.02, 0.055, HINGE.z + 0.06, -0.06, HINGE.z + 0.06])).turn(
    'x',
    90,
  );
  const lugs = BOTH_SIDES.map((end) => (door.hand < 0 ? lug.mirror('x') : lug).move(0, 0.118 * end, 0));
  const pin = brass(dowel(kit, [0, -0.165, HINGE.z], [0, 0.165, HINGE.z], 0.028, graded(kit, 8, 12)));
  const post = isRich(kit, door)
    ? kit.group(...lugs, pin)
    : onFront(trim(pad(kit, 0.13, 0.22, HINGE.z + 0.05)), 0.02 * door.hand, 0, 0);
  return HINGE_HEIGHTS.map((y) => post.move(door.hand * HINGE.x, y, 0));
}

/** On the side away from the hinges, a box with a display and a gauge. On the other, and behind, the notices. */
function instruments(kit: HardKit, door: Door): Piece[] {
  const x = -door.hand * 0.89;
  const box = onFront(trim(pad(kit, 0.33, 0.5, 0.07)), x, middle + 0.02, 0);
  if (!kit.isNear) return [box];
  const notices = [NOTICES.step, NOTICES.escape].map((notice, at) =>
    onBack(plaque(kit, notice, 0.34), (2 * at - 1) * 0.87, middle, -BULKHEAD),
  );
  return [
    box,
    onFront(screen(kit, READOUT, 0.23, 0.016), x, middle + 0.15, 0.07),
    onFront(door.plain ? striplight(kit, 0.2, 0.08) : gauge(kit, 0.095), x, middle - 0.085, 0.07),
    onFront(plaque(kit, NOTICES.pressure, 0.36), -x + 0.01 * door.hand, middle + 0.02, 0),
    ...(door.plain ? [] : notices),
  ];
}

export function addBulkheads(kit: HardKit, add: AddPart, door: Door, copies: readonly Frame[]): void {
  if (kit.isFar) {
    add('bulkheads', coarsePlating(kit, door), { copies });
    return;
  }
  add('bulkheads', halfBulkhead(kit, door), { copies: bothSidesOf(copies) });
  addEngraving(kit, add, 'bulkheads', () => plateEngraving(kit, door), copies);
  const sill = decalOnTop(trim(pad(kit, 0.8, 0.25, SILL - FLOOR)), HAZARD.at, 0.55).move(0, FLOOR - 0.003, -0.075);
  add('door-frames', kit.group(sill, ...hingePosts(kit, door), ...instruments(kit, door)), { copies });
}
