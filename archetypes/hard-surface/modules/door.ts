// A door: the leaf with its dogs, and the wheel that works them.
import { degrees, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { boltCircle, handwheel } from '../fittings.js';
import { type HardKit, slab, upright } from '../forms.js';
import { addBulkheads, KEEPER } from './bulkhead.js';
import { against, atDogs, HINGE_HEIGHTS, isRich, onBack, onFront, paintOf, rings } from './door-fitting.js';
import { type Door, type Doorway, dogsOf, HINGE, LEAF, OPENING, outFrom, type Station, WHEEL } from './doorway.js';
import { bullseye, hazardStrip, latheUpTo, pad, pointsOf, porthole, rivet, stud } from './hardware.js';
import type { AddPart } from './section.js';

const { middle } = OPENING;
/** The z of the middle of the dogs and their rods. */
const LINKS = 0.205;
/** How far inside the opening's edge a dog's tail lies. */
const TAIL = -0.13;
/** A plain door's dog, from the side, as (out, z). */
const CLAW = pointsOf(TAIL - 0.05, 0.15, 0.17, 0.06, 0.16, 0.2, TAIL - 0.04, 0.235);
const PORTHOLE_Y = middle + 0.5;

/** A cam behind the wheel, which shoots a bolt through a guide at each station. */
function bolts(kit: HardKit, door: Door): Piece[] {
  const cam = latheUpTo(
    kit,
    20,
    0.235,
    -0.01,
    0.22,
    WHEEL.z - LEAF.face - 0.012,
    0.1,
    WHEEL.z - LEAF.face,
    0,
    WHEEL.z - LEAF.face,
  );
  const sides = kit.isNear ? kit.count(4, 9) : 4;
  const shoot = (station: Station): Piece => {
    const [x, y] = outFrom(station, KEEPER, 0);
    const from: Vec3 = [0.16, WHEEL.y + 0.14 * (y - WHEEL.y), LINKS];
    const way = vec.direction(from, [x, y, LINKS]);
    const guide = against(door, 'leaf', upright(pad(kit, 0.22, 0.2, 0.13)))
      .turn('z', degrees(Math.atan2(way[1], way[0])))
      .move(...vec.along([x, y, LEAF.rim], way, station.angle ? -0.24 : -0.2));
    const bolt = kit.rod(from, vec.along([x, y, LINKS], way, 0.04), 0.028, sides, 'flat');
    return kit.group(bolt.surface('metal'), guide);
  };
  const half = kit.group(...dogsOf(door).map(shoot));
  return [onFront(against(door, 'leaf', cam), 0, WHEEL.y, LEAF.face), half, half.mirror('x')];
}

/** A lever at each station, a rod down each side through their tails, and a rod from each of those to the gearbox. */
function rods(kit: HardKit, door: Door): Piece[] {
  const lever = slab(kit, 0.045, [TAIL - 0.04, -0.025], [0.165, -0.045], [0.165, 0.045], [TAIL - 0.04, 0.025]);
  // Lever and keeper in one.
  const claw = kit.loft(
    [-0.04, 0.04].map((y) => CLAW.map(([x, z]): Vec3 => [x, y, z])),
    { faceted: true },
  );
  const gearbox = onFront(
    against(door, 'leaf', latheUpTo(kit, 16, 0.15, -0.01, 0.14, WHEEL.z - LEAF.face, 0, WHEEL.z - LEAF.face)),
    0,
    WHEEL.y,
    LEAF.face,
  );
  const tails = dogsOf(door).map((station) => outFrom(station, TAIL, LINKS));
  const sides = kit.isNear ? kit.count(3, 8) : 3;
  const link = kit.sweep(tails, { radius: 0.017, sides, ends: 'open' });
  const elbow = tails[tails.length - 2];
  const side = kit.group(
    link,
    kit.rod([0.08, WHEEL.y, LINKS], elbow, 0.017, sides),
    kit.rod([0.03, WHEEL.y - 0.08, LINKS], tails[0], 0.017, sides),
  );
  const pivot = upright(stud(kit, 0.042, LINKS + 0.025 - LEAF.rim));
  return [
    gearbox,
    kit.group(side, side.mirror('x')).surface('metal'),
    ...(isRich(kit, door)
      ? [...atDogs(door, against(door, 'leaf', lever), 0, LINKS), ...atDogs(door, pivot, 0.012, LEAF.rim)]
      : atDogs(door, trim(claw), 0, 0)),
  ];
}

function hingeArms(kit: HardKit, door: Door): Piece[] {
  const { hand } = door;
  const arm = slab(kit, 0.06, [0, -0.075], [0.36, -0.04], [0.36, 0.04], [0, 0.075]).move(0, 0, -0.018);
  const barrel = latheUpTo(kit, 12, 0, -0.084, 0.058, -0.084, 0.058, 0.084, 0, 0.084);
  const strap = against(door, 'leaf', kit.group(hand < 0 ? arm : arm.mirror('x'), ...(kit.isNear ? [barrel] : [])));
  return HINGE_HEIGHTS.map((y) => strap.move(hand * HINGE.x, y, HINGE.z));
}

function window(kit: HardKit, { porthole: radius, plain }: Door): Piece[] {
  if (!radius) return [-0.14, 0, 0.14].map((up) => onFront(pad(kit, 0.36, 0.08, 0.03), 0, PORTHOLE_Y + up, LEAF.face));
  const outer = onFront(porthole(kit, radius, 0.085, plain ? 12 : 16), 0, PORTHOLE_Y, LEAF.face);
  if (!kit.isNear) return [outer];
  const rivets = boltCircle({ position: [0, PORTHOLE_Y, LEAF.face + 0.085], normal: vec.FRONT }, 0.87 * radius, 8);
  return [
    outer,
    onBack(plain ? bullseye(kit, radius) : porthole(kit, radius, 0.04, 12), 0, PORTHOLE_Y, LEAF.back),
    ...rivets.map((place) =>
      rivet(kit)
        .scale(radius / 0.3)
        .place(place),
    ),
  ];
}

function leaf(kit: HardKit, door: Door): Piece {
  const { overlap, back, rim, face } = LEAF;
  if (kit.isFar) return kit.loft(rings(kit, door, [overlap + 0.06, 0.004], [0, face]), { faceted: true });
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
function leafGear(kit: HardKit, door: Door): Piece {
  const { back, face } = LEAF;
  const stiffener = pad(kit, 0.56, 0.1, 0.035);
  const fine = (): Piece[] => [
    ...[-0.58, -0.38].map((up) => onBack(stiffener, 0, middle + up, back)),
    onBack(stiffener, 0, middle + 0.17, back),
  ];
  return kit.group(
    onFront(hazardStrip(kit, 0.34, 0.16), 0, middle - 0.7, face),
    onFront(pad(kit, 0.6, 0.08, 0.014), 0, middle - 0.53, face),
    ...(door.linkage === 'bolts' ? bolts : rods)(kit, door),
    ...hingeArms(kit, door),
    ...window(kit, door),
    ...(isRich(kit, door) ? fine() : []),
  );
}

/** The handwheel, and a bar on the far end of its shaft. */
function wheel(kit: HardKit, { spokes }: Door): Piece {
  if (kit.isFar) return onFront(latheUpTo(kit, 6, 0.6 * WHEEL.radius, -0.01, 0, 0.1), 0, WHEEL.y, LEAF.face);
  const shaft = stud(kit, 0.06, 0.13);
  const bar = kit.rod([-0.22, 0.1, 0], [0.22, 0.1, 0], 0.022, kit.count(4, 8), 'flat');
  return kit
    .group(
      onFront(handwheel(kit, WHEEL.radius, spokes), 0, WHEEL.y, WHEEL.z),
      onBack(kit.group(shaft, bar), 0, WHEEL.y, LEAF.back),
    )
    .surface('metal');
}

export function addLeaf(kit: HardKit, add: AddPart, door: Door, at: Doorway): void {
  const [leafName, wheelName] = [`${at.prefix}leaf`, `${at.prefix}wheel`];
  add(leafName, paintOf(door, 'leaf', leaf(kit, door)).place(at), { pivot: leafName });
  add(wheelName, wheel(kit, door).place(at), { pivot: wheelName, parent: leafName });
  if (!kit.isFar) add(`${leafName}-gear`, leafGear(kit, door).place(at), { parent: leafName });
}

/** Doors of one design share their bulkhead. Each leaf and wheel is a node on its own pivot. */
export function addDoors(kit: HardKit, add: AddPart, door: Door, doorways: readonly Doorway[]): void {
  addBulkheads(kit, add, door, doorways);
  for (const at of doorways) addLeaf(kit, add, door, at);
}
