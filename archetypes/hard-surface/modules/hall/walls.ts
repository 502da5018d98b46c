// A hall's eight walls and the attic over each. All are built on the side of +Z.

import { degrees, hypot, type Vec2, vec } from '../../../../src/authoring/index.js';
import { lit, type Piece, steel, trim } from '../../finish.js';
import { bolt, printed } from '../../fittings.js';
import { BOTH_SIDES, type HardKit, spaced, upright } from '../../forms.js';
import { BADGE, SECTIONS } from '../../labels.js';
import { rivets } from '../../seams.js';
import { bothSidesOf, frameAt } from '../frames.js';
import { addEngraving, flask, plaque, striplight } from '../hardware.js';
import { lamplit } from '../lining.js';
import { ACCENT, boxOutline, mould, type Profile, pad, pierced, relief, roundedBox, TRIM } from '../moulding.js';
import { graded, sparing } from '../quality.js';
import { type AddPart, bore, DECK, END, hullHalf, ring, WALL } from '../section.js';
import { awash, lined, warm } from '../surfaces.js';
import { frameBolts, glazing, holeFor, type Window, windowSteps } from '../window.js';
import { ATTIC, DIAGONALS, EAVES, eighth, type Hall, INNER, isBare, OUTER, REACH, SILL, sideAt, WAYS } from './form.js';

const THICKNESS = OUTER - INNER;
export const PORT: Window = { width: 2.2, height: 1.42, corner: 0.46 };
/** Heights: the top of the dado, and the foot of the livery's stripe. The port lies midway. */
const [DADO, STRIPE] = [1.2, 2.9];
export const EYE = (DADO + STRIPE) / 2;

/** Stands what was built lying down on the outside of a wall, or on its inside. */
const outside = (piece: Piece, y: number, x = 0): Piece => upright(piece).move(x, y, OUTER);
const inside = (piece: Piece, y: number, x = 0): Piece => upright(piece).turn('y', 180).move(x, y, INNER);

function windowWall(kit: HardKit): Piece {
  const steps = windowSteps(kit, PORT);
  const sheet = (radius: number): Piece =>
    pierced(kit, roundedBox(sideAt(radius), STRIPE - DADO, 0, steps), holeFor(PORT, steps), 0);
  const bar = [TRIM, OUTER - 0.01, DADO - 0.04, OUTER + 0.03, DADO - 0.015, OUTER + 0.03, DADO + 0.015, OUTER - 0.01];
  const plate = outside(trim(pad(kit, 0.76, 0.42, 0.03, 0.06)), 0.88);
  const mullions = spaced(2, 0.86).map((x) =>
    outside(trim(kit.rod([0, -0.02, -0.66], [0, -0.02, 0.66], 0.035, kit.isNear ? 8 : 4)), EYE, x),
  );
  return kit.group(
    awash(kit.group(eighth(kit, [OUTER, SILL, OUTER, DADO]), plate)),
    eighth(kit, [...bar, DADO + 0.04]),
    outside(kit.group(sheet(OUTER), glazing(kit, PORT, THICKNESS)), EYE),
    ...mullions,
    eighth(kit, [ACCENT, OUTER, STRIPE, OUTER, EAVES]),
    eighth(kit, [ACCENT, INNER, EAVES, INNER, STRIPE]),
    lamplit(inside(sheet(INNER), EYE)),
    eighth(kit, [TRIM, INNER, DADO, INNER - 0.05, DADO - 0.02, INNER - 0.05, DADO - 0.07, INNER, DADO - 0.1]),
    lamplit(eighth(kit, [INNER, DADO - 0.1, INNER, DECK + 0.12])),
    eighth(kit, [TRIM, INNER, DECK + 0.12, INNER - 0.06, DECK - 0.01]),
  );
}

/** A wall's corners, each twice, to match the eight of a passage. */
export function cornersOf(radius: number, low = SILL, high = EAVES): Vec2[] {
  const x = sideAt(radius) / 2;
  const right: Vec2[] = [low, low, high, high].map((y) => [x, y]);
  return [...right, ...right.map(([, y]): Vec2 => [-x, y]).reverse()];
}

function doorWall(kit: HardKit): Piece {
  const sheet = (radius: number): Piece => pierced(kit, cornersOf(radius), bore(0.04, SILL + 0.06), 0);
  return kit.group(awash(outside(sheet(OUTER), 0)), lamplit(inside(sheet(INNER), 0)));
}

/** The right half of the neck from a wall to its flange, and of the portal that frames it from within. */
function neck(kit: HardKit): Piece {
  const along = (profile: Profile, floorAt: (out: number) => number): Piece =>
    mould(kit, profile, (out, z) => ring(hullHalf(kit, out, floorAt(out)), z), { wear: 0.4 });
  const portal = [TRIM, 0, REACH - END, -0.03, INNER - 0.07, ACCENT];
  return kit.group(
    awash(along([TRIM, WALL + 0.04, INNER + 0.03, WALL, REACH - END], () => 0)),
    along([...portal, 0.16, INNER + 0.02], (out) => DECK - 0.002 - 0.14 * out),
  );
}

const [[FOOT_Z, FOOT_Y], [HEAD_Z, HEAD_Y]] = ATTIC;
const SLANT = hypot(FOOT_Z - HEAD_Z, HEAD_Y - FOOT_Y);

/** Lays what was built lying down on the attic. */
export const onAttic = (piece: Piece): Piece =>
  piece
    .turn('x', degrees(Math.atan2(HEAD_Y - FOOT_Y, FOOT_Z - HEAD_Z)))
    .move(0, (FOOT_Y + HEAD_Y) / 2, (FOOT_Z + HEAD_Z) / 2);

/** Both its faces. */
function attic(kit: HardKit): Piece {
  const outline = roundedBox(1, SLANT, 0, 1).map(([x, up]): Vec2 => [x * sideAt(up > 0 ? HEAD_Z : FOOT_Z), up]);
  const sheet = pierced(kit, outline, roundedBox(0, 0, 0, 1), 0);
  const panels = spaced(2, 1.1).map((x) =>
    lined(pad(kit, 0.95, 0.62, 0.02), 0.6)
      .move(x, THICKNESS, 0)
      .turn('z', 180),
  );
  return kit.group(sheet, lined(sheet.flip().move(0, -THICKNESS, 0), 0.8), ...panels);
}

/** A frosted light, which shows where a room's doors are from afar. Its bars are in the maps. */
function deadlight(kit: HardKit): Piece {
  const bars = spaced(kit.tier === 'source' ? 2 : 0, 0.54).map((x) =>
    trim(pad(kit, 0.06, 0.56, 0.015)).move(x, 0.058, 0),
  );
  const outline = boxOutline(1.8, 0.66, 0.2, graded(kit, 3, 5));
  return kit.group(
    relief(kit, outline, [TRIM, 0.02, -0.006, 0, 0.06, -0.09, 0.06]),
    warm(relief(kit, outline, [-0.085, 0.056, -0.33, 0.056])),
    ...bars,
  );
}

/** Its blades are in the maps. */
function vent(kit: HardKit, width: number): Piece {
  const blades = spaced(kit.tier === 'source' ? 4 : 0, 0.12).map((z) =>
    pad(kit, width - 0.12, 0.07, 0.02).move(0, 0.035, z),
  );
  return kit.group(trim(pad(kit, width, 0.62, 0.035, 0.06)), ...blades);
}

/** What the attic carries over a window: a room's badge between two vents, or the air that holds a moon pool down. */
function atticGear(kit: HardKit, { hasWell }: Hall): Piece[] {
  if (hasWell) {
    const cradles = BOTH_SIDES.map((end) => trim(pad(kit, 0.16, 0.56, 0.16)).move(0.42 * end, 0, 0));
    return [flask(kit, 0.29, 2).turn('z', 90).move(0, 0.33, 0), ...cradles];
  }
  const badge = printed(pad(kit, 0.62, 0.62, 0.02, 0.06), BADGE, 0.62);
  return [badge, ...BOTH_SIDES.map((end) => vent(kit, 0.6).move(0.74 * end, 0, 0))];
}

function wallEngraving(kit: HardKit): Piece[] {
  const rows = BOTH_SIDES.flatMap((end) =>
    rivets(
      kit,
      [DADO + 0.12, STRIPE - 0.08].map((y) => [1.23 * end, y, OUTER]),
      vec.FRONT,
      0.017,
      0.14,
    ),
  );
  const plates = BOTH_SIDES.map((end) => awash(outside(pad(kit, 0.76, 0.42, 0.015, 0.06), 0.88, 0.86 * end)));
  return [
    ...plates,
    ...rows,
    ...frameBolts(PORT, 32).map((place) => outside(steel(bolt(kit, 0.02)).place(place), EYE)),
  ];
}

export function addWalls(kit: HardKit, add: AddPart, hall: Hall): void {
  const { glazed, ports, section } = hall;
  const doors = ports.map(({ turn }) => frameAt(0, turn));
  const plain = sparing(kit, 0);
  add('window-walls', windowWall(kit), { copies: glazed });
  addEngraving(kit, add, 'window-walls', () => wallEngraving(kit), glazed);
  add('door-walls', doorWall(kit), { copies: doors });
  add('necks', neck(plain), { copies: bothSidesOf(doors) });
  const overDoor = hall.hasWell ? vent(plain, 1.5) : deadlight(kit);
  add('over-doors', onAttic(kit.group(attic(kit), overDoor)), { copies: WAYS });
  add('over-windows', onAttic(kit.group(attic(kit), ...atticGear(plain, hall))), { copies: DIAGONALS });
  if (isBare(kit)) return;
  const number = plaque(kit, SECTIONS[section], 0.3).move(0, 0.03, 0);
  const overhead = (STRIPE + EAVES) / 2;
  add('fittings', kit.group(outside(striplight(kit, 0.9, 0.15), overhead), outside(number, 0.88)), { copies: glazed });
  if (kit.isNear) add('guide-lights', inside(striplight(kit, 1.4, 0.06, lit), overhead), { copies: glazed });
}
