// What a console's desk stands on: a cabinet, one or two columns, or a pressure vessel between two legs.
import { type Collider, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, brass, type Piece, trim, weathered } from '../finish.js';
import { bail, boltCircle, sidesOf } from '../fittings.js';
import { boxCollider, capsuleCollider, type HardKit, radial, spaced, upright } from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { blockPiece, pad, plainly, rounded, SHUT, sideCasting, turned, turnedX } from '../moulded.js';
import { engrave, screw, slot, weldRing } from '../seams.js';
import { cornersOf, hazardBand, placard, smallStud, sticker } from '../services.js';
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
  const size: Vec3 = [width - 0.06, CABINET.depth, 0.07];

  const whole = (name: string, shape: Piece): void => kit.part(name, shape.move(0, 0, MIDDLE), { mirror: ['x'] });
  const half = (edge: number, ...profile: Vec2[]): Piece =>
    blockPiece(kit, 'half', [size[1], size[0], size[2]], edge, ...profile).turn('y', 90);
  whole('plinth', trim(half(0.014, [SHUT, 0], [0.03, 0], [0.03, 0.07], [-0.004, 0.11])));
  whole('cabinet', weathered(half(0, [0, 0.08], [0, TOP]), 0.65));
  if (kit.isFar) return;
  const front = MIDDLE + CABINET.depth / 2;
  const copies = bays.map(({ x }) => ({ position: [x, CABINET.door, front] as const }));
  const handle = brass(bail(plainly(kit), 0.14, 0.036, 0.008)).move(0, 0.018, -0.17);
  kit.part('doors', upright(kit.group(weathered(pad(kit, [0.36, 0.5, 0.05], 0.018), 0.6), handle)), { copies });
  kit.part(
    'notice',
    upright(placard(kit, NOTICES.voltage, 0.2)).move(bays[bays.length >> 1].x, CABINET.door + 0.05, front + 0.018),
  );
  kit.part('tags', upright(placard(kit, SECTIONS[sector], 0.15)).move(0, 0.55, size[0] / 2), {
    copies: [90, -90].map((turn) => ({ position: [0, 0, MIDDLE], turn })),
  });
  const vent = (): Piece[] => spaced(4, 0.036).map((z) => slot(kit, 0.22, 0.016).move(0, 0, z));
  engrave(
    kit,
    'door-marks',
    () =>
      [
        ...vent().map((piece) => piece.move(0, 0.018, 0.12)),
        ...cornersOf(0.29, 0.43, 0.018).map((place) => screw(kit, 0.009).place(place)),
      ].map(upright),
    { copies },
  );
  engrave(kit, 'flank-marks', () =>
    vent().map((piece) =>
      upright(piece)
        .turn('y', 90)
        .move(size[0] / 2, 0.3, MIDDLE),
    ),
  );
}

function addColumns(kit: HardKit, station: Station): void {
  const { radius, foot } = COLUMN;
  const copies = columnsOf(station).map((x) => ({ position: [x, 0, MIDDLE] as const }));
  const sides = sidesOf(kit, copies.length > 1 ? 14 : 26);
  const flare: Vec2[] = [
    [radius, 0.56],
    [radius + 0.02, 0.66],
    [0.21, TOP],
  ];
  kit.part('column', weathered(turned(kit, sides, 0, [radius, 0.12], ...flare), 0.68, 0.2), { copies });
  const bell: Vec2[] = [
    [foot - 0.09, 0.045],
    [radius + 0.035, 0.09],
    [radius - 0.002, 0.18],
  ];
  kit.part(
    'foot',
    trim(turned(kit, sides + 2, 0, [0, 0], [foot - 0.015, 0], [foot, 0.018], [foot - 0.012, 0.04], ...bell)),
    { copies },
  );
  if (!kit.isNear) return;
  const bolts = copies.flatMap(({ position: [x, , z] }) =>
    boltCircle({ position: [x, 0.042, z] }, foot - 0.05, copies.length > 1 ? 4 : 6),
  );
  kit.part('bolts', smallStud(kit, 0.022), { copies: bolts });
  engrave(
    kit,
    'column-marks',
    () => [
      weldRing(kit, radius, 0.014).move(0, 0.56, 0),
      hazardBand(kit, radius, 0.09, sides).move(0, 0.44, 0),
      ...radial(upright(slot(kit, 0.014, 0.1)).move(0, 0.29, radius), 'y', 16),
    ],
    { copies },
  );
}

function addVessel(kit: HardKit, station: Station): void {
  const { radius, y } = VESSEL;
  const [leg, sides] = [legOf(station), sidesOf(kit, 22)];
  const arch: Vec3[] = kit.isFar
    ? []
    : [
        [-0.2, 0, 0.012],
        [-0.13, 0.1, 0.06],
        [0.13, 0.1, 0.06],
        [0.22, 0, 0.012],
      ];
  const outline = rounded(
    plainly(kit),
    0.02,
    [-0.32, 0],
    ...arch,
    [0.38, 0],
    [0.23, 0.24, 0.1],
    [0.21, TOP, 0],
    [-0.21, TOP, 0],
    [-0.23, 0.24, 0.1],
  );
  kit.part('legs', trim(sideCasting(kit, outline, 0.05, 0.007)).move(leg, 0, MIDDLE), { mirror: ['x'] });
  const add = (name: string, shape: Piece): void =>
    kit.part(name, weathered(shape, 0.6, 0.2).move(0, y, MIDDLE), { mirror: ['x'] });
  const face = leg + 0.055;
  add('vessel', turnedX(kit, sides, 0, [radius, 0], [radius, leg]));
  add(
    'domes',
    accent(
      turnedX(kit, sides, 0, [0.14, face - 0.002], [0.118, face + 0.04], [0.068, face + 0.068], [0, face + 0.078]),
    ),
  );
  add('flanges', turnedX(kit, sides, 0.01, [radius, leg], [radius, face], [0.13, face]));
  if (kit.isFar) return;

  kit.part('tag', sticker(kit, SECTIONS[station.sector], radius, 0.13).move(0, y, MIDDLE));
  engrave(kit, 'vessel-marks', () => [
    ...boltCircle({ position: [face, y, MIDDLE], normal: vec.RIGHT }, 0.162, 10).map((place) =>
      screw(kit, 0.011).place(place),
    ),
    hazardBand(kit, radius, 0.05, sides)
      .turn('z', -90)
      .move(leg - 0.08, y, MIDDLE),
    weldRing(kit, radius, 0.014)
      .turn('z', -90)
      .move(leg - 0.15, y, MIDDLE),
  ]);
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
