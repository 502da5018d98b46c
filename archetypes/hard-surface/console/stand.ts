// What a console's desk stands on: a cabinet, one or two columns, or a pressure vessel between two legs.
import { type Collider, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { trim, weathered } from '../finish.js';
import { bail, boltCircle, louvres, sidesOf } from '../fittings.js';
import {
  boss,
  boxCollider,
  capsuleCollider,
  type HardKit,
  lathe,
  latheX,
  loftBox,
  radial,
  section,
  upright,
} from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { cornersOf, hazardBand, placard, stud, studsAt } from '../services.js';
import { DESK, type Station } from './layout.js';

/** Z of every stand's middle. */
const MIDDLE = -0.11;
const TOP = DESK.under + 0.02;
const CABINET = { depth: 0.42, door: 0.42 };
const COLUMN = { radius: 0.125, foot: 0.29 };
const VESSEL = { radius: 0.19, y: 0.4 };

const columnsOf = ({ bays }: Station): number[] => (bays.length > 2 ? [-0.42, 0.42] : [0]);
const legOf = ({ width }: Station): number => width / 2 - 0.09;

function addCabinet(kit: HardKit, { width, bays, sector }: Station): void {
  const size: Vec3 = [width - 0.06, CABINET.depth, 0.05];
  kit.part('plinth', trim(loftBox(kit, size, [0.035, 0], [0.035, 0.06], [-0.004, 0.11])).move(0, 0, MIDDLE));
  kit.part('cabinet', boss(kit, size, [0, 0.08], [0, TOP]).move(0, 0, MIDDLE));
  if (kit.isFar) return;
  const door = (notice: boolean) => [
    boss(kit, [0.38, 0.5, 0.05], [0, -0.003], [-0.004, 0.018]),
    ...studsAt(kit, 0.014, cornersOf(0.3, 0.42, 0.018)),
    notice || !kit.isNear
      ? placard(kit, NOTICES.voltage, 0.24).move(0, 0.018, -0.05)
      : louvres(kit, 0.26, 0.28, 4).move(0, 0.018, 0),
    ...(notice ? [bail(kit, 0.14, 0.04, 0.009).surface('metal').move(0, 0.018, 0.11)] : []),
  ];
  const doors = bays.map(({ x }, at) => upright(kit.group(...door(at === bays.length >> 1))).move(x, CABINET.door, 0));
  kit.part('doors', kit.group(...doors).move(0, 0, MIDDLE + CABINET.depth / 2));
  const flank = kit.group(
    trim(boss(kit, [0.25, 0.5, 0.04], [0, -0.003], [-0.016, 0.016])),
    placard(kit, SECTIONS[sector], 0.17).move(0, 0.016, -0.09),
  );
  kit.part('flanks', upright(flank).move(0, CABINET.door, size[0] / 2), {
    copies: [90, -90].map((turn) => ({ position: [0, 0, MIDDLE], turn })),
  });
}

function addColumns(kit: HardKit, station: Station): void {
  const { radius, foot } = COLUMN;
  const copies = columnsOf(station).map((x) => ({ position: [x, 0, MIDDLE] as const }));
  const sides = sidesOf(kit);
  if (kit.isFar) {
    kit.part(
      'column',
      lathe(kit, 6, [0, 0], [foot, 0], [foot, 0.04], [radius + 0.01, 0.14], [radius + 0.01, 0.6], [0.21, TOP]),
      { copies },
    );
    return;
  }
  kit.part('column', weathered(lathe(kit, sides, [radius, 0.03], [radius, 0.6], [radius + 0.025, 0.66], [0.21, TOP])), {
    copies,
  });
  kit.part('foot', trim(lathe(kit, sides, [0, 0], [foot, 0], [foot, 0.04], [0.1, 0.04])), { copies });
  const gusset = section(
    kit,
    0.024,
    [radius - 0.02, 0.03],
    [foot - 0.03, 0.03],
    [foot - 0.04, 0.07],
    [radius - 0.02, 0.27],
  ).buried(vec.DOWN);
  kit.part('gussets', radial(gusset, 'y', 4), { copies });
  kit.part('band', hazardBand(kit, radius, 0.12, sides).move(0, 0.44, 0), { copies });
  const bolts = copies.flatMap(({ position: [x, , z] }) => boltCircle({ position: [x, 0.04, z] }, foot - 0.065, 4));
  if (kit.isNear) kit.part('bolts', stud(kit, 0.026), { copies: bolts });
}

function addVessel(kit: HardKit, station: Station): void {
  const { radius, y } = VESSEL;
  const [leg, sides] = [legOf(station), sidesOf(kit, 18)];
  const arch: Vec2[] = kit.isFar
    ? []
    : [
        [-0.2, 0],
        [-0.13, 0.09],
        [0.13, 0.09],
        [0.2, 0],
      ];
  const frame = section(
    kit,
    0.05,
    [-0.3, 0],
    ...arch,
    [0.36, 0],
    [0.35, 0.05],
    [0.23, 0.24],
    [0.21, TOP],
    [-0.21, TOP],
    [-0.23, 0.24],
  );
  kit.part('legs', trim(frame).move(leg, 0, MIDDLE), { mirror: ['x'] });
  const add = (name: string, profile: Vec2[], mirror: 'x'[] = []): void =>
    kit.part(name, weathered(latheX(kit, sides, ...profile)).move(0, y, MIDDLE), { mirror });
  add('vessel', [
    [radius, -leg],
    [radius, leg],
  ]);
  const face = leg + 0.06;
  if (kit.isFar) {
    add(
      'domes',
      [
        [radius, leg],
        [0.1, face + 0.06],
        [0, face + 0.07],
      ],
      ['x'],
    );
    return;
  }
  add(
    'domes',
    [
      [radius, leg],
      [radius, face],
      [0.135, face],
      [0.115, face + 0.04],
      [0.065, face + 0.068],
      [0, face + 0.076],
    ],
    ['x'],
  );
  const band = hazardBand(kit, radius, 0.07, sides).turn('z', -90);
  kit.part('band', band.move(leg - 0.1, y, MIDDLE), { mirror: ['x'] });
  const tag = boss(kit, [0.17, 0.17, 0.02], [0, -0.04], [0, 0.012]);
  kit.part(
    'tag',
    upright(kit.group(tag, placard(kit, SECTIONS[station.sector], 0.125).move(0, 0.012, 0))).move(
      0,
      y,
      MIDDLE + radius,
    ),
  );
  if (!kit.isNear) return;
  kit.part('bolts', stud(kit, 0.016), {
    copies: boltCircle({ position: [face, y, MIDDLE], normal: [1, 0, 0] }, 0.16, 6),
    mirror: ['x'],
  });
}

export function addStand(kit: HardKit, station: Station): void {
  ({ cabinet: addCabinet, column: addColumns, vessel: addVessel })[station.stand](kit, station);
}

/** The middle of the part that is opened for service, which faces +Z. */
export function servicePoint(station: Station): Vec3 {
  if (station.stand === 'column') return [columnsOf(station)[0], 0.44, MIDDLE + COLUMN.radius];
  if (station.stand === 'vessel') return [0, VESSEL.y, MIDDLE + VESSEL.radius];
  return [station.bays[station.bays.length >> 1].x, CABINET.door, MIDDLE + CABINET.depth / 2 + 0.018];
}

/** A point inside the stand, where the supply cables end. */
export function inletOf(station: Station): Vec3 {
  if (station.stand === 'column') return [columnsOf(station)[0], 0.5, MIDDLE - 0.06];
  return [0, station.stand === 'vessel' ? VESSEL.y : 0.25, MIDDLE - 0.14];
}

export function standColliders(station: Station): Collider[] {
  const { stand, width } = station;
  if (stand === 'cabinet') return [boxCollider([0, TOP / 2, MIDDLE], [width - 0.06, TOP, CABINET.depth])];
  if (stand === 'column') {
    return columnsOf(station).flatMap((x) => [
      capsuleCollider([x, COLUMN.radius + 0.02, MIDDLE], [x, TOP, MIDDLE], COLUMN.radius + 0.02),
      boxCollider([x, 0.04, MIDDLE], [1.6 * COLUMN.foot, 0.08, 1.6 * COLUMN.foot]),
    ]);
  }
  const leg = legOf(station);
  return [
    capsuleCollider([0.06 - leg, VESSEL.y, MIDDLE], [leg - 0.06, VESSEL.y, MIDDLE], VESSEL.radius),
    ...[-leg, leg].map((x) => boxCollider([x, TOP / 2, MIDDLE + 0.01], [0.05, TOP, 0.48])),
  ];
}
