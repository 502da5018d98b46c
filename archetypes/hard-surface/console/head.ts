// The instruments, and the housings that hold them at eye level.
import { type Collider, degrees, radians, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { gauge, lamp, louvres, printed, screen, sidesOf } from '../fittings.js';
import { BOTH_SIDES, boss, boxCollider, type HardKit, lathe, loftBox, section, spaced } from '../forms.js';
import { NOTICES } from '../labels.js';
import { DIALS, PAGES_OF_DATA, READOUT, SCOPE } from '../screens.js';
import { placard } from '../services.js';
import { key } from './controls.js';
import { type Bay, DESK, type Station } from './layout.js';

/** The height of the face that an instrument is set in. */
const FACE = 0.44;
const POD = { rise: 0.29, z: -0.11, yaw: 32 };
const OVERHEAD = { height: 0.2, reach: 0.17 };

function scope(kit: HardKit): Piece {
  const sides = sidesOf(kit, 22);
  const hood = lathe(kit, sides, [0.192, -0.003], [0.178, 0.055], [0.16, 0.055], [0.142, 0.008]).surface('rubber');
  return kit.group(hood, lit(printed(lathe(kit, sides, [0.15, 0.012], [0, 0.012]), SCOPE, 0.3)));
}

/** It lies as a `sign` does, within 0.44 by 0.39 m. */
function instrument(kit: HardKit, { instrument: kind, page }: Bay): Piece {
  if (kind === 'scope') return scope(kit);
  if (kind === 'dials') {
    const dials = DIALS.map((dial, side) =>
      gauge(kit, 0.088, dial)
        .scale(1, 0.6, 1)
        .move((side - 0.5) * 0.21, 0, -0.08),
    );
    return kit.group(...dials, screen(kit, READOUT, 0.15, 0.016).move(0, 0, 0.1));
  }
  const keys = kit.isNear ? spaced(4, 0.09).map((x) => trim(key(kit, 0.07, 0.036)).move(x, 0, 0.152)) : [];
  return kit.group(screen(kit, PAGES_OF_DATA[page], 0.36, 0.026).move(0, 0, -0.028), ...keys);
}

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
function bankOutline(station: Station, out: number): Vec2[] {
  const [z, y] = browOf(station);
  const rear = DESK.rear + 0.02 - out;
  const crown: Vec2[] =
    station.head === 'tower'
      ? [
          [z + OVERHEAD.reach + out, y + OVERHEAD.height - 0.4 * out],
          [z + OVERHEAD.reach - 0.03 + out, y + 0.27 + out],
          [rear + 0.08, y + 0.27 + out],
          [rear, y + 0.17],
        ]
      : [
          [z + 0.11 + out, y + 0.025 - out],
          [z + 0.1 + out, y + 0.06 + out],
          [rear + 0.07, y + 0.06 + out],
          [rear, y - 0.03],
        ];
  const foot = DESK.shelf - 0.01 - out;
  // The cheeks run straight from the shelf to the crown, and so shade the instruments.
  const throat: Vec2 = out ? [z + 0.06, y - 0.1] : [z, y];
  return [[DESK.brow - 0.02 + 1.6 * out, foot], throat, ...crown, [rear, foot]];
}

function addOverhead(kit: HardKit, station: Station): void {
  const [z, y] = browOf(station);
  const pitch = 90 + degrees(Math.atan2(OVERHEAD.reach, OVERHEAD.height));
  const panels = station.bays.map(({ x }, at) =>
    (at % 2
      ? placard(kit, NOTICES.pressure, 0.32)
      : kit.group(
          ...BOTH_SIDES.map((side) => lamp(kit, 0.17, 0.09, side > 0 ? 'amber' : 'plain').move(0.105 * side, 0, 0)),
        )
    )
      .turn('x', pitch)
      .move(x, y + OVERHEAD.height / 2, z + OVERHEAD.reach / 2),
  );
  kit.part('overhead', panels);
}

function addBank(kit: HardKit, station: Station): void {
  const { width, bays, head } = station;
  kit.part('bank', section(kit, width - 0.04, ...bankOutline(station, 0)));
  kit.part('bank-cheeks', trim(section(kit, 0.034, ...bankOutline(station, 0.014))).move(width / 2 - 0.025, 0, 0), {
    mirror: ['x'],
  });
  if (kit.isFar) return;
  if (head === 'tower') addOverhead(kit, station);

  const [z, y] = browOf(station);
  const eye = lathe(kit, sidesOf(kit, 12), [0.05, -0.002], [0.042, 0.03], [0, 0.03]);
  const beacon = lit(lathe(kit, sidesOf(kit, 12), [0.033, 0.028], [0.031, 0.07], [0.018, 0.09], [0, 0.094]));
  const top = y + (head === 'tower' ? 0.27 : 0.06);
  kit.part('beacon', kit.group(trim(eye), beacon).move(bays[0].x - 0.1, top, z + 0.035));
  if (!kit.isNear) return;
  const vent = louvres(kit, width - 0.24, 0.2, 3)
    .turn('x', 90)
    .turn('y', 180);
  kit.part('bank-vent', vent.move(0, DESK.shelf + 0.26, DESK.rear + 0.02));
}

/** A pressure housing for one instrument, lying with its face at y = 0. */
function pod(kit: HardKit, { instrument: kind }: Bay): Piece {
  const size: Vec3 = [0.46, 0.42, kit.isFar ? 0 : 0.05];
  if (kit.isFar) {
    return kind === 'scope'
      ? lathe(kit, 8, [0, -0.27], [0.17, -0.2], [0.22, 0.03], [0, 0.03])
      : loftBox(kit, size, [-0.09, -0.25], [0, -0.06], [0, 0.01]);
  }
  if (kind !== 'scope') {
    const back = boss(kit, size, [-0.022, 0.04], [-0.03, 0.15], [-0.1, 0.25]).turn('x', 180);
    return kit.group(loftBox(kit, size, [0, -0.06], [0, 0]), trim(back));
  }
  const sides = sidesOf(kit, 22);
  const back = lathe(kit, sides, [0, -0.27], [0.1, -0.25], [0.165, -0.2], [0.19, -0.13], [0.19, -0.04]);
  return kit.group(lathe(kit, sides, [0.18, -0.05], [0.218, -0.05], [0.218, 0], [0.14, 0]), trim(back));
}

function addPods(kit: HardKit, station: Station): void {
  const stalks = station.bays.map((bay) => {
    const [x, y, z] = faceOf(station, bay).position;
    const foot: Vec3 = [bay.x, DESK.shelf, -0.24];
    const neck = kit
      .rod([bay.x, DESK.shelf - 0.02, -0.24], [x, y - 0.08, z - 0.13], 0.04, kit.isFar ? 4 : sidesOf(kit, 12))
      .surface('metal');
    return kit.isFar
      ? neck
      : kit.group(neck, trim(lathe(kit, sidesOf(kit, 12), [0.085, -0.002], [0.07, 0.025], [0, 0.04])).move(...foot));
  });
  kit.part('stalks', stalks);
  kit.part('pods', kit.group(...station.bays.map((bay) => onFace(station, bay, pod(kit, bay)))));
}

export function addHead(kit: HardKit, station: Station): void {
  (station.head === 'pods' ? addPods : addBank)(kit, station);
  if (kit.isFar) return;
  kit.part('instruments', kit.group(...station.bays.map((bay) => onFace(station, bay, instrument(kit, bay)))));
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
