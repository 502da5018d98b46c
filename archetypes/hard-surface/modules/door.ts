// A door: the leaf with its dogs, and the wheel that works them.

import { degrees, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { brass, type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import { type HardKit, upright } from '../forms.js';
import { BADGE, DATA_PLATE } from '../labels.js';
import { addBulkheads, KEEPER } from './bulkhead.js';
import { atDogs, doorRelief, doorSteps, HINGE_HEIGHTS, isRich, onBack, onFront, paintOf } from './door-fitting.js';
import { GUIDE, gearboxRadius, guideMarks, leafMarks } from './door-marks.js';
import { type Door, type Doorway, dogsOf, HINGE, LEAF, OPENING, outFrom, outlineOf, WHEEL } from './doorway.js';
import { bothSidesOf } from './frames.js';
import { addEngraving, dowel, hazardStrip, plaque, wheel } from './hardware.js';
import { ACCENT, PAINT, type Profile, pad, pierced, rightHalf, TRIM, turned, web } from './moulding.js';
import { graded } from './quality.js';
import type { AddPart } from './section.js';
import { frameBolts, glazing, holeFor, porthole } from './window.js';

const { middle } = OPENING;
/** The z of the middle of the dogs and their rods. */
const LINKS = 0.205;
/** How far inside the opening's edge a dog's tail lies. */
const TAIL = -0.12;
const PORTHOLE_Y = middle + 0.5;

/** The right half's bolts, which a cam behind the wheel shoots through a guide at each station. */
const boltRuns = (door: Door) =>
  dogsOf(door).map((station) => {
    const [x, y] = outFrom(station, KEEPER, 0);
    const from: Vec3 = [0.16, WHEEL.y + 0.14 * (y - WHEEL.y), LINKS];
    const way = vec.direction(from, [x, y, LINKS]);
    const asGuide = (piece: Piece): Piece =>
      upright(piece)
        .turn('z', degrees(Math.atan2(way[1], way[0])))
        .move(...vec.along([x, y, LEAF.rim], way, station.angle ? -0.22 : -0.18));
    return { from, to: vec.along([x, y, LINKS], way, 0.01), asGuide };
  });

const bolts = (kit: HardKit, door: Door): Piece[] =>
  boltRuns(door).flatMap(({ from, to, asGuide }) => [
    steel(dowel(kit, from, to, 0.024, Math.max(4, graded(kit, 6, 12)))),
    asGuide(trim(pad(kit, GUIDE.length, GUIDE.width, GUIDE.height))),
  ]);

/** The right half's levers, with a rod down through their tails, and a rod from that to the gearbox. */
function rods(kit: HardKit, door: Door): Piece[] {
  const lever = trim(
    web(kit, 0.05, [TAIL - 0.04, -0.028, 0.02, -0.055, 0.18, -0.035, 0.18, 0.035, 0.02, 0.055, TAIL - 0.04, 0.028]),
  );
  const tails = dogsOf(door).map((station) => outFrom(station, TAIL, LINKS));
  const sides = Math.max(4, graded(kit, 6, 9));
  const links = [
    kit.sweep(tails, { radius: 0.014, sides, ends: 'open' }),
    kit.rod([0.08, WHEEL.y, LINKS], tails[tails.length - 2], 0.017, sides),
  ];
  const pivot = brass(
    upright(
      turned(
        kit,
        [0.04, 0, 0.036, LINKS + 0.03 - LEAF.rim, 0.024, LINKS + 0.044 - LEAF.rim, 0, LINKS + 0.048 - LEAF.rim],
        { sides: 2 * sides - 2 },
      ),
    ),
  );
  return [
    ...links.map(steel),
    ...atDogs(door, lever, 0, LINKS),
    ...(isRich(kit, door) ? atDogs(door, pivot, 0.015, LEAF.rim) : []),
  ];
}

function hingeArms(kit: HardKit, door: Door): Piece[] {
  const { hand } = door;
  const arm = web(kit, 0.05, [0, -0.075, 0.33, -0.04, 0.33, 0.04, 0, 0.075]).move(0, 0, -0.008);
  const barrel = turned(kit, [0.02, -0.088, 0.056, -0.08, 0.056, 0.08, 0.02, 0.088]);
  const strap = trim(kit.group(hand < 0 ? arm : arm.mirror('x'), ...(isRich(kit, door) ? [barrel] : [])));
  return HINGE_HEIGHTS.map((y) => strap.move(hand * HINGE.x, y, HINGE.z));
}

/** The leaf with its window, or the right half of them. */
function leaf(kit: HardKit, door: Door, isHalf: boolean): Piece {
  const { overlap, back, rim, face } = LEAF;
  const edge = [-0.11, back, overlap, 0.068, TRIM, overlap, rim, -0.04, rim, PAINT, -0.11, face];
  const painted = (profile: Profile): Profile =>
    profile.map((step) => (step === PAINT && door.dark === 'leaf' ? ACCENT : step));
  const spine = -OPENING.width / 2;
  if (!door.porthole) return doorRelief(kit, door, painted([PAINT, spine, back, ...edge, spine, face]), isHalf);
  const [window, steps] = [porthole(door.porthole), doorSteps(kit)];
  const [field, hole] = [
    outlineOf(door, -0.11, steps),
    holeFor(window, steps).map(([x, y]): Vec2 => [x, y + PORTHOLE_Y - middle]),
  ].map((points) => (isHalf ? rightHalf(points) : points));
  const plate = paintOf(door, 'leaf', onFront(pierced(kit, field, hole, 0, isHalf), 0, middle, 0));
  return kit.group(
    doorRelief(kit, door, painted([PAINT, ...edge]), isHalf),
    plate.move(0, 0, face),
    plate.flip().move(0, 0, back),
    onFront(glazing(kit, window, face - back, { isHalf }), 0, PORTHOLE_Y, face),
  );
}

function coarseLeaf(kit: HardKit, door: Door): Piece {
  const ringAt = (out: number, z: number): Vec3[] => outlineOf(door, out, 1).map(([x, y]) => [x, y + middle, z]);
  return kit.loft([ringAt(LEAF.overlap + 0.06, 0.004), ringAt(0, LEAF.face)], { faceted: true });
}

const portholeBolts = (kit: HardKit, { porthole: radius }: Door): Piece[] =>
  (radius ? frameBolts(porthole(radius), 10) : []).map((place) =>
    onFront(steel(bolt(kit, 0.05 * radius + 0.006)).place(place), 0, PORTHOLE_Y, LEAF.face),
  );

const engraving = (kit: HardKit, door: Door): Piece[] => [
  ...leafMarks(kit, door),
  ...(door.plain ? portholeBolts(kit, door) : []),
  ...(door.linkage === 'bolts' ? boltRuns(door).map(({ asGuide }) => asGuide(guideMarks(kit))) : []),
];

/** What the leaf carries on its middle line, and its hinges. */
function leafGear(kit: HardKit, door: Door): Piece {
  const { face } = LEAF;
  const [reach, deep] = [gearboxRadius(door), WHEEL.z - face];
  const gearbox = turned(kit, [TRIM, reach + 0.015, -0.006, reach, deep - 0.012, reach - 0.05, deep, 0, deep]);
  const badge = door.porthole ? [] : [onFront(plaque(kit, BADGE, 0.32), 0, PORTHOLE_Y, face)];
  return kit.group(
    onFront(gearbox, 0, WHEEL.y, face),
    onFront(hazardStrip(kit, 0.36, 0.12), 0, middle - 0.7, face),
    ...(isRich(kit, door) ? [onFront(plaque(kit, DATA_PLATE, 0.26), 0, middle - 0.52, face)] : []),
    ...badge,
    ...(isRich(kit, door) ? portholeBolts(kit, door) : []),
    ...hingeArms(kit, door),
  );
}

/** The handwheel, and a bar on the far end of its shaft. */
function handwheel(kit: HardKit, door: Door): Piece {
  if (kit.isFar) return onFront(turned(kit, [0.6 * WHEEL.radius, -0.01, 0, 0.1]), 0, WHEEL.y, LEAF.face);
  const shaft = turned(kit, [0.07, -0.004, 0.04, 0.12, 0, 0.14], { sides: 6 });
  const bar = dowel(kit, [-0.2, 0.1, 0], [0.2, 0.1, 0], 0.02, 6);
  const front = wheel(kit, WHEEL.radius, door.spokes);
  return kit.group(
    onFront(door.dark === 'leaf' ? brass(front) : front, 0, WHEEL.y, WHEEL.z),
    onBack(steel(kit.group(shaft, bar)), 0, WHEEL.y, LEAF.back),
  );
}

export function addLeaf(kit: HardKit, add: AddPart, door: Door, at: Doorway): void {
  const [leafName, wheelName] = [`${at.prefix}leaf`, `${at.prefix}wheel`];
  const halves = bothSidesOf([at]);
  if (kit.isFar) add(leafName, coarseLeaf(kit, door).place(at), { pivot: leafName });
  else add(leafName, leaf(kit, door, door.plain === true), { pivot: leafName, copies: door.plain ? halves : [at] });
  add(wheelName, handwheel(kit, door).place(at), { pivot: wheelName, parent: leafName });
  if (kit.isFar) return;
  add(`${leafName}-gear`, leafGear(kit, door).place(at), { parent: leafName });
  addEngraving(kit, add, leafName, () => engraving(kit, door), [at]);
  add(`${leafName}-dogs`, kit.group(...(door.linkage === 'bolts' ? bolts : rods)(kit, door)), {
    parent: leafName,
    copies: halves,
  });
}

/** Doors of one design share their bulkhead. Each leaf and wheel is a node on its own pivot. */
export function addDoors(kit: HardKit, add: AddPart, door: Door, doorways: readonly Doorway[]): void {
  addBulkheads(kit, add, door, doorways);
  for (const at of doorways) addLeaf(kit, add, door, at);
}
