// A door's geometry: the bulkhead with its frame, the leaf with its dogs, and the wheel that works them.
import type { Vec2, Vec3 } from '../../../src/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { boltCircle, gauge, handwheel, isFine, lamp, sign } from '../fittings.js';
import { BACK, BOTH_SIDES, FRONT, rod, UP, upright } from '../forms.js';
import { NOTICES } from '../labels.js';
import {
  BULKHEAD,
  type Door,
  type Doorway,
  dogsOf,
  HINGE,
  LEAF,
  OPENING,
  outFrom,
  outlineOf,
  SILL,
  type Station,
  WHEEL,
} from './doorway.js';
import type { Frame } from './frames.js';
import { bullseye, hazardStrip, pad, pointsOf, porthole, rivet, spun, stud } from './hardware.js';
import { type Add, bore, eased, FLOOR, type ModuleKit, ring, skin, tube } from './section.js';

const { middle } = OPENING;
/** The z of the frame's face, and of the middle of the dogs and their rods. */
const [COAMING, LINKS] = [0.05, 0.205];
/** How far inside the opening's edge a dog's tail lies. */
const TAIL = -0.13;
/** A plain door's dog, from the side, as (out, z). */
const CLAW = pointsOf(TAIL - 0.05, 0.15, 0.17, 0.06, 0.16, 0.2, TAIL - 0.04, 0.235);
const HINGE_HEIGHTS = [middle - 0.5, middle + 0.5];
const PORTHOLE_Y = middle + 0.5;

const stepsOf = (kit: ModuleKit, { plain }: Door): number => (isFine(kit) ? (plain ? 3 : 4) : kit.detail > 0 ? 2 : 1);
const isRich = (kit: ModuleKit, { plain }: Door): boolean => isFine(kit) && !plain;

/** The door's outline through a profile of (out, z). */
const rings = (kit: ModuleKit, door: Door, ...profile: Vec2[]): Vec3[][] =>
  profile.map(([out, z]) => ring(outlineOf(door, out, stepsOf(kit, door)), z));

/** Stands a fitting on a face that looks to the front, or to the back. */
const onFront = (piece: Piece, x: number, y: number, z: number): Piece => upright(piece).move(x, y, z);
const onBack = (piece: Piece, x: number, y: number, z: number): Piece => upright(piece).turn('y', 180).move(x, y, z);

/** Puts a piece whose +X is the way out at a dog's station, on both sides of the door. */
function atDogs(door: Door, piece: Piece, out: number, z: number): Piece[] {
  const placed = (station: Station): Piece =>
    piece.turn('z', (station.angle * 180) / Math.PI).move(...outFrom(station, out, z));
  return dogsOf(door).flatMap((station) => [placed(station), placed(station).mirror('x')]);
}

function plating(kit: ModuleKit, door: Door): Piece {
  const [front, back] = rings(kit, door, [kit.detail > 0 ? 0.1 : 0, 0], [kit.detail > 0 ? 0.1 : 0, -BULKHEAD]);
  // Each corner of the opening fans out to the two ends of one of the hull's slanted facets.
  const perCorner = front.length / 4;
  const wall = front.map(
    (_, at) => skin(0.05)[(2 + 2 * Math.floor(at / perCorner) + Math.round((at % perCorner) / (perCorner - 1))) % 8],
  );
  const [near, far] = [ring(wall, 0), ring(wall, -BULKHEAD)];
  const faces =
    kit.detail > 0 ? kit.group(tube(kit, [near, front]), tube(kit, [back, far])) : tube(kit, [near, front, back, far]);
  const flat = { up: UP, origin: [0, 0, 0], at: [0, 0] } as const;
  return faces.decal({ ...flat, facing: FRONT }).decal({ ...flat, facing: BACK });
}

/** The half of a hinge that stays on the bulkhead: a pin in two lugs. */
function hingePosts(kit: ModuleKit, door: Door): Piece[] {
  const { hand } = door;
  if (!isRich(kit, door))
    return HINGE_HEIGHTS.map((y) =>
      onFront(trim(pad(kit, 0.2, 0.3, 0.04).scale(1, 3.6, 1)), hand * (HINGE.x + 0.04), y, 0),
    );
  const lug = kit
    .extrude(
      [
        [-0.2, -0.01],
        [0.06, -0.01],
        [0.06, 0.23],
        [-0.06, 0.23],
      ],
      { depth: 0.05 },
    )
    .turn('x', 90);
  const pin = spun(kit, 12, 0, -0.17, 0.03, -0.165, 0.03, 0.165, 0, 0.17).surface('metal');
  const lugs = BOTH_SIDES.map((end) => trim(hand < 0 ? lug : lug.mirror('x')).move(0, end * 0.115, 0));
  const post = kit.group(...lugs, pin.move(0, 0, HINGE.z));
  return HINGE_HEIGHTS.map((y) => post.move(hand * HINGE.x, y, 0));
}

/** Stiffeners, and on the side away from the hinges a box for the instruments. */
function furniture(kit: ModuleKit, door: Door): Piece[] {
  const stiffener = pad(kit, 0.62, 0.11, 0.045);
  const stiffeners = BOTH_SIDES.flatMap((side) =>
    BOTH_SIDES.flatMap((end) => [
      onFront(stiffener, side * 0.91, middle + end * 0.29, 0),
      ...(isRich(kit, door) ? [onBack(stiffener, side * 0.91, middle + end * 0.29, -BULKHEAD)] : []),
    ]),
  );
  return [...stiffeners, onFront(trim(pad(kit, 0.36, 0.44, 0.07)), -door.hand * 0.88, middle, 0)];
}

/** The pressure gauge with its lamp, and the notices. */
function instruments(kit: ModuleKit, { hand, plain }: Door): Piece {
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
function frame(kit: ModuleKit, door: Door): Piece {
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
  const porch = eased(kit, bore(0, FLOOR - 0.01));
  const keeper = upright(pad(kit, 0.1, 0.15, 0.035).scale(1, 3.8, 1)).surface('metal');
  return kit.group(
    trim(tube(kit, coaming)),
    tube(kit, [ring(porch, 0.2), ring(porch, -0.05)]),
    hazardStrip(kit, 0.74, 0.25, 0, SILL - FLOOR + 0.03).move(0, SILL, -0.085),
    ...hingePosts(kit, door),
    ...furniture(kit, door),
    ...(isFine(kit) ? [tube(kit, gasket).surface('rubber')] : []),
    ...(isRich(kit, door) ? atDogs(door, keeper, 0.135, COAMING) : []),
  );
}

/** A lever at each station, a rod down each side through their tails, and a rod from each of those to the gearbox. */
function mechanism(kit: ModuleKit, door: Door): Piece[] {
  const lever = kit.extrude(
    [
      [TAIL - 0.04, -0.025],
      [0.165, -0.045],
      [0.165, 0.045],
      [TAIL - 0.04, 0.025],
    ],
    { depth: 0.045 },
  );
  // Lever and keeper in one.
  const claw = kit.loft(
    [-0.04, 0.04].map((y) => CLAW.map(([x, z]): Vec3 => [x, y, z])),
    { faceted: true },
  );
  const gearbox = onFront(
    trim(spun(kit, 16, 0.15, -0.01, 0.14, WHEEL.z - LEAF.face, 0, WHEEL.z - LEAF.face)),
    0,
    WHEEL.y,
    LEAF.face,
  );
  const tails = dogsOf(door).map((station) => outFrom(station, TAIL, LINKS));
  const sides = isFine(kit) ? kit.count(3, 8) : 3;
  const link = kit.sweep(tails, { radius: 0.017, sides, ends: 'open' });
  const elbow = tails[tails.length - 2];
  const rods = kit.group(
    link,
    rod(kit, [0.08, WHEEL.y, LINKS], elbow, 0.017, sides),
    rod(kit, [0.03, WHEEL.y - 0.08, LINKS], tails[0], 0.017, sides),
  );
  const pivot = upright(stud(kit, 0.042, LINKS + 0.025 - LEAF.rim));
  return [
    gearbox,
    kit.group(rods, rods.mirror('x')).surface('metal'),
    ...(isRich(kit, door)
      ? [...atDogs(door, trim(lever), 0, LINKS), ...atDogs(door, pivot, 0.012, LEAF.rim)]
      : atDogs(door, trim(claw), 0, 0)),
  ];
}

function hingeArms(kit: ModuleKit, { hand }: Door): Piece[] {
  const arm = kit
    .extrude(
      [
        [0, -0.075],
        [0.36, -0.04],
        [0.36, 0.04],
        [0, 0.075],
      ],
      { depth: 0.06 },
    )
    .move(0, 0, -0.018);
  const barrel = spun(kit, 12, 0, -0.084, 0.058, -0.084, 0.058, 0.084, 0, 0.084);
  const strap = trim(kit.group(hand < 0 ? arm : arm.mirror('x'), ...(isFine(kit) ? [barrel] : [])));
  return HINGE_HEIGHTS.map((y) => strap.move(hand * HINGE.x, y, HINGE.z));
}

function window(kit: ModuleKit, { porthole: radius, plain }: Door): Piece[] {
  if (!radius) return [-0.14, 0, 0.14].map((up) => onFront(pad(kit, 0.36, 0.08, 0.03), 0, PORTHOLE_Y + up, LEAF.face));
  const outer = onFront(porthole(kit, radius, 0.085, plain ? 12 : 16), 0, PORTHOLE_Y, LEAF.face);
  if (!isFine(kit)) return [outer];
  const bolts = boltCircle({ position: [0, PORTHOLE_Y, LEAF.face + 0.085], normal: FRONT }, 0.87 * radius, 8);
  return [
    outer,
    onBack(plain ? bullseye(kit, radius) : porthole(kit, radius, 0.04, 12), 0, PORTHOLE_Y, LEAF.back),
    ...bolts.map((place) =>
      rivet(kit)
        .scale(radius / 0.3)
        .place(place),
    ),
  ];
}

function leaf(kit: ModuleKit, door: Door): Piece {
  const { overlap, back, rim, face } = LEAF;
  if (kit.detail === 0) return kit.loft(rings(kit, door, [overlap + 0.06, 0.004], [0, face]), { faceted: true });
  const profile = rings(
    kit,
    door,
    [-0.11, back],
    [-0.02, 0.068],
    [overlap, 0.068],
    [overlap, rim],
    [-0.03, rim],
    [-0.11, face],
  );
  return kit.loft(profile, { faceted: true });
}

/** All that the leaf carries but its wheel. */
function leafGear(kit: ModuleKit, door: Door): Piece {
  const { back, face } = LEAF;
  const stiffener = pad(kit, 0.56, 0.1, 0.035);
  const fine = (): Piece[] => [
    ...[-0.58, -0.38].map((up) => onBack(stiffener, 0, middle + up, back)),
    onBack(stiffener, 0, middle + 0.17, back),
  ];
  return kit.group(
    onFront(hazardStrip(kit, 0.34, 0.16), 0, middle - 0.7, face),
    onFront(pad(kit, 0.6, 0.08, 0.014), 0, middle - 0.53, face),
    ...mechanism(kit, door),
    ...hingeArms(kit, door),
    ...window(kit, door),
    ...(isRich(kit, door) ? fine() : []),
  );
}

/** The handwheel, and a bar on the far end of its shaft. */
function wheel(kit: ModuleKit, { spokes }: Door): Piece {
  if (kit.detail === 0) return onFront(spun(kit, 6, 0.6 * WHEEL.radius, -0.01, 0, 0.1), 0, WHEEL.y, LEAF.face);
  const shaft = stud(kit, 0.06, 0.13);
  const bar = kit.sweep(
    [
      [-0.22, 0.1, 0],
      [0.22, 0.1, 0],
    ],
    { radius: 0.022, sides: kit.count(4, 8) },
  );
  return kit
    .group(
      onFront(handwheel(kit, WHEEL.radius, spokes), 0, WHEEL.y, WHEEL.z),
      onBack(kit.group(shaft, bar), 0, WHEEL.y, LEAF.back),
    )
    .surface('metal');
}

/** What a level leaves out is a part of its own, so that it is painted on what remains. */
export function addBulkheads(kit: ModuleKit, add: Add, door: Door, copies: readonly Frame[]): void {
  add('bulkheads', plating(kit, door), { copies });
  if (kit.detail > 0) add('door-frames', frame(kit, door), { copies });
  if (isFine(kit)) add('door-instruments', instruments(kit, door), { copies });
}

export function addLeaf(kit: ModuleKit, add: Add, door: Door, at: Doorway): void {
  const [leafName, wheelName] = [`${at.prefix}leaf`, `${at.prefix}wheel`];
  add(leafName, leaf(kit, door).place(at), { pivot: leafName });
  add(wheelName, wheel(kit, door).place(at), { pivot: wheelName, parent: leafName });
  if (kit.detail > 0) add(`${leafName}-gear`, leafGear(kit, door).place(at), { parent: leafName });
}

/** Doors of one design share their bulkhead. Each leaf and wheel is a node on its own pivot. */
export function addDoors(kit: ModuleKit, add: Add, door: Door, doorways: readonly Doorway[]): void {
  addBulkheads(kit, add, door, doorways);
  for (const at of doorways) addLeaf(kit, add, door, at);
}
