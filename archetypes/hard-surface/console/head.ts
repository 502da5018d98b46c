// The instruments, and the housings that hold them at eye level.
import { type Collider, degrees, radians, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { accent, brass, lit, type Piece, steel, trim, weathered } from '../finish.js';
import { gauge, lamp, lens, screen, sidesOf } from '../fittings.js';
import { BOTH_SIDES, boxCollider, type HardKit, spaced, upright } from '../forms.js';
import { NOTICES } from '../labels.js';
import { block, plainly, rounded, SHUT, sideCasting, span, turned } from '../moulded.js';
import { AMBER, DIALS, PAGES_OF_DATA, READOUT, SCOPE } from '../screens.js';
import { engrave, screw, slot } from '../seams.js';
import { placard } from '../services.js';
import { key } from './controls.js';
import { type Bay, DESK, INSTRUMENTS, type Station } from './layout.js';

/** The height of the face that an instrument is set in. */
const FACE = 0.44;
const POD = { rise: 0.29, z: -0.11, yaw: 32 };
const OVERHEAD = { height: 0.2, reach: 0.17 };

function scope(kit: HardKit): Piece {
  const sides = sidesOf(kit, 28);
  const bezel = turned(kit, sides, 0, [0.186, -0.003], [0.182, 0.022], [0.166, 0.032], [0.146, 0.016]);
  return kit.group(brass(bezel), lens(kit, sides, 0.15, 0.03, SCOPE).move(0, 0.016, 0));
}

/** It lies as a `sign` does, within 0.44 by 0.39 m. */
function instrument(kit: HardKit, { instrument: kind, page }: Bay): Piece {
  if (kind === 'scope') return scope(kit);
  if (kind === 'dials') {
    const dials = DIALS.map((dial, side) =>
      gauge(kit, 0.088, dial)
        .scale(1, 0.5, 1)
        .move((side - 0.5) * 0.2, 0, -0.075),
    );
    return kit.group(...dials, screen(plainly(kit), READOUT, 0.15, 0.014).move(0, 0, 0.1));
  }
  const keys = kit.isNear
    ? spaced(4, 0.08).map((x, at) => (at < 3 ? trim : accent)(key(kit, 0.062, 0.026)).move(x, 0, 0.15))
    : [];
  return kit.group(screen(kit, PAGES_OF_DATA[page], 0.36, 0.022).move(0, 0, -0.028), ...keys);
}

/** The screws at the corners of an instrument's face. */
const screws = (kit: HardKit): Piece =>
  kit.group(
    ...BOTH_SIDES.flatMap((x) => BOTH_SIDES.map((z) => screw(kit, 0.008).move(0.195 * x, 0, 0.172 * z + 0.008))),
  );

/** The middle of a bay's instrument, and the degrees that it is turned toward the user. */
export function faceOf({ head, lean }: Station, { x }: Bay): { position: Vec3; yaw: number } {
  if (head === 'pods') return { position: [1.04 * x, DESK.shelf + POD.rise, POD.z + 0.14 * x * x], yaw: -POD.yaw * x };
  const [sine, cosine] = [Math.sin(radians(lean)), Math.cos(radians(lean))];
  return { position: [x, DESK.shelf + (FACE / 2) * cosine, DESK.brow - 0.02 - (FACE / 2) * sine], yaw: 0 };
}

function onFace(station: Station, bay: Bay, shape: Piece): Piece {
  const { position, yaw } = faceOf(station, bay);
  return shape
    .turn('x', 90 - station.lean)
    .turn('y', yaw)
    .move(...position);
}

/** The top edge of a bank's face, as (z, y). */
const browOf = ({ lean }: Station): Vec2 => [
  DESK.brow - 0.02 - FACE * Math.sin(radians(lean)),
  DESK.shelf + FACE * Math.cos(radians(lean)),
];

/** A bank's side view. A tower's goes on up, to a panel that leans out over the user. */
function bankOutline(kit: HardKit, station: Station, out: number): Vec2[] {
  const [z, y] = browOf(station);
  const rear = DESK.rear + 0.02 - out;
  const crown: Vec3[] =
    station.head === 'tower'
      ? [
          [z + OVERHEAD.reach + out, y + OVERHEAD.height - 0.4 * out, 0.025],
          [z + OVERHEAD.reach - 0.02 + out, y + 0.27 + out, 0.04],
          [rear, y + 0.27 + out, 0.13],
        ]
      : [
          [z + 0.11 + out, y + 0.01 - out, 0.02],
          [z + 0.1 + out, y + 0.07 + out, 0.03],
          [rear, y + 0.07 + out, 0.1],
        ];
  const foot = DESK.shelf - 0.01 - out;
  // The cheeks sweep from the shelf to the crown, and so shade the instruments.
  const throat: Vec3 = out ? [z + 0.05, y - 0.06, 0.1] : [z, y, 0.012];
  return rounded(kit, 0, [DESK.brow - 0.02 + 2.5 * out, foot], throat, ...crown, [rear, foot]);
}

function addOverhead(kit: HardKit, station: Station): void {
  const [z, y] = browOf(station);
  const pitch = 90 + degrees(Math.atan2(OVERHEAD.reach, OVERHEAD.height));
  const panels = station.bays.map(({ x }, at) =>
    (at % 2 ? placard(kit, NOTICES.pressure, 0.32) : lamp(kit, 0.36, 0.07, at ? 'amber' : 'plain'))
      .turn('x', pitch)
      .move(x, y + OVERHEAD.height / 2, z + OVERHEAD.reach / 2),
  );
  kit.part('overhead', panels);
}

function addBank(kit: HardKit, station: Station): void {
  const { width, bays, head } = station;
  const side = width / 2 - 0.03;
  kit.part('bank', weathered(span(kit, bankOutline(kit, station, 0), -side, side), 0.6));
  const cheek = sideCasting(kit, bankOutline(kit, station, 0.016), 0.036, 0.012);
  kit.part('bank-cheeks', trim(weathered(cheek, 0.6)).move(side, 0, 0), { mirror: ['x'] });
  if (kit.isFar) return;
  if (head === 'tower') addOverhead(kit, station);

  const [z, y] = browOf(station);
  const sides = sidesOf(kit, 14);
  const beacon = lens(kit, sides, 0.036, 0.026, AMBER).move(0, 0.018, 0);
  const top = y + (head === 'tower' ? 0.27 : 0.07);
  kit.part(
    'beacon',
    kit
      .group(brass(turned(kit, sides, 0, [0.044, -0.004], [0.04, 0.018], [0.028, 0.022])), beacon)
      .move(bays[0].x - 0.1, top, z + 0.04),
  );
  engrave(kit, 'bank-marks', () => [
    ...bays.map((bay) => onFace(station, bay, screws(kit))),
    ...spaced(6, 0.04).map((up) =>
      upright(slot(kit, width - 0.24, 0.016))
        .turn('y', 180)
        .move(0, DESK.shelf + 0.22 + up, DESK.rear + 0.02),
    ),
    ...spaced(6, 0.036).map((up) =>
      upright(lit(slot(kit, 0.08, 0.011)))
        .turn('y', 90)
        .move(side + 0.018, DESK.shelf + 0.2 + up, -0.24),
    ),
  ]);
}

/** A pressure housing for one instrument, lying with its face at y = 0. */
function pod(kit: HardKit, isRound: boolean): Piece {
  if (!isRound) {
    const size: Vec3 = [0.46, 0.42, 0.06];
    const back = block(kit, size, 0.04, [SHUT, -0.24], [-0.075, -0.24], [-0.014, -0.05]);
    return kit.group(block(kit, size, 0.014, [-0.02, -0.06], [0, -0.06], [0, 0], [SHUT, 0]), accent(back));
  }
  const sides = kit.isFar ? 8 : sidesOf(kit, 28);
  const back = turned(kit, sides, 0, [0, -0.27], [0.1, -0.25], [0.17, -0.19], [0.2, -0.05]);
  return kit.group(
    turned(kit, sides, 0.014, [0.19, -0.06], [0.218, -0.06], [0.218, 0], [kit.isFar ? 0 : 0.17, 0]),
    accent(back),
  );
}

function addPods(kit: HardKit, station: Station): void {
  const sides = kit.isFar ? 4 : sidesOf(kit, 12);
  const stalks = station.bays.map((bay) => {
    const [x, y, z] = faceOf(station, bay).position;
    const neck = steel(kit.rod([bay.x, DESK.shelf - 0.02, -0.24], [x, y - 0.08, z - 0.13], 0.04, sides));
    return kit.isFar
      ? neck
      : kit.group(
          neck,
          trim(turned(kit, sides, 0, [0.08, -0.002], [0.066, 0.025], [0, 0.04])).move(bay.x, DESK.shelf, -0.24),
        );
  });
  kit.part('stalks', stalks);
  // Only pods of one instrument share their paint, which shows its shadow.
  for (const kind of INSTRUMENTS) {
    const faces = station.bays.filter(({ instrument }) => instrument === kind).map((bay) => faceOf(station, bay));
    const copies = faces.map(({ position, yaw }) => ({ position, turn: yaw }));
    kit.part(`${kind}-pods`, weathered(pod(kit, kind === 'scope'), 0.65).turn('x', 90 - station.lean), { copies });
    if (kind !== 'scope') engrave(kit, `${kind}-marks`, () => [screws(kit).turn('x', 90 - station.lean)], { copies });
  }
}

export function addHead(kit: HardKit, station: Station): void {
  (station.head === 'pods' ? addPods : addBank)(kit, station);
  if (kit.isFar) return;
  kit.part(
    'instruments',
    station.bays.map((bay) => onFace(station, bay, instrument(kit, bay))),
  );
}

export function headColliders(station: Station): Collider[] {
  const { width, head, bays, lean } = station;
  if (head === 'pods') {
    return bays.map((bay) => {
      const {
        position: [x, y, z],
        yaw,
      } = faceOf(station, bay);
      return boxCollider([x - 0.1 * Math.sin(radians(yaw)), y - 0.03, z - 0.1], [0.44, 0.44, 0.22], yaw, -lean);
    });
  }
  const [z, y] = browOf(station);
  const bank = boxCollider([0, (DESK.shelf + y + 0.06) / 2, -0.24], [width, y + 0.06 - DESK.shelf, 0.22]);
  const depth = z + OVERHEAD.reach - DESK.rear - 0.03;
  return head === 'bank' ? [bank] : [bank, boxCollider([0, y + 0.165, DESK.rear + depth / 2], [width, 0.21, depth])];
}
