// A jack-up leg: a ram in a flanged sleeve, on one foot or on outriggers.
import { type Collider, mix, type Placement, times, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, brass, fouled, type Piece, steel, trim, weathered } from '../finish.js';
import { boltCircle, gauge, lamp, pin, sidesOf } from '../fittings.js';
import { BOTH_SIDES, between, boxCollider, capsuleCollider, type HardKit, radial, spaced, upright } from '../forms.js';
import { BADGE, NOTICES, SECTIONS } from '../labels.js';
import { block, plainly, rounded, SHUT, sideCasting, turned } from '../moulded.js';
import { DIALS } from '../screens.js';
import { engrave, screw, slot, weldBead, weldRing } from '../seams.js';
import {
  anode,
  barnacle,
  cable,
  colony,
  cornersOf,
  gland,
  hazardBand,
  placard,
  smallStud,
  sticker,
  stud,
} from '../services.js';
import { footHeight } from './feet.js';
import { type Frame, polar, tideOf } from './frame.js';
import { MOUNT_THICKNESS } from './mount.js';

export interface Leg extends Frame {
  readonly kind: 'leg';
  /** The sleeve's radius, and the share of the height that it reaches. */
  readonly radius: number;
  readonly sleeve: number;
  /** A rubber boot covers the ram. */
  readonly booted: boolean;
}

const HEAD = 0.3;
const COLLAR = 0.085;
const STRUT = 0.07;

const hasOutriggers = ({ spread }: Leg): boolean => spread > 0;
const sleeveTop = ({ height, sleeve }: Leg): number =>
  Math.min(height * sleeve, height - MOUNT_THICKNESS - HEAD - 0.25);
/** Where the sleeve's plain wall starts. */
const sleeveBottom = (leg: Leg): number => (leg.foot ? footHeight(leg.foot) : MOUNT_THICKNESS + HEAD);
/** The middle of the pump, which faces +Z. */
export const pumpPoint = (leg: Leg): Vec3 => [
  0,
  Math.min(sleeveTop(leg) - 0.42, sleeveBottom(leg) + 0.8),
  leg.radius + 0.13,
];

/** An outrigger's strut and its tie, in the plane x = 0. */
function outrigger(leg: Leg): [from: Vec3, to: Vec3][] {
  const ankle: Vec3 = [0, sleeveBottom(leg) + 0.06, leg.spread];
  const shoulder = Math.min(sleeveTop(leg) - 0.2, ankle[1] + 1.7 * leg.spread);
  return [
    [ankle, [0, shoulder, leg.radius + 0.1]],
    [ankle, [0, ankle[1] + 0.1, leg.radius + 0.08]],
  ];
}

/** Webs and a collar under a mount whose back is at y = 0. */
function capital(kit: HardKit, radius: number): Piece {
  if (kit.isFar)
    return kit.lathe(
      [
        [radius, -HEAD],
        [0.46, 0.01],
      ],
      { sides: 8, faceted: true },
    );
  const corners: Vec3[] = [
    [radius - 0.03, 0.02, 0],
    [radius - 0.03, 0.04 - HEAD, 0],
    [radius + 0.04, 0.04 - HEAD, 0.02],
    [radius + 0.12, -0.12, 0.1],
    [0.43, -0.06, 0.03],
    [0.43, 0.02, 0],
  ];
  const web = sideCasting(kit, rounded(plainly(kit), 0, ...corners), 0.04, 0.008);
  const collar = turned(
    kit,
    sidesOf(kit, 24),
    0.012,
    [0.7 * radius, -HEAD],
    [radius + 0.012, -HEAD],
    [radius + 0.012, 0.02],
  );
  return weathered(kit.group(accent(collar), ...radial(web, 'y', 8)), 0.65);
}

/** What keeps the ram from the sea, or from sinking: a pleated boot, or a pinned collar. */
function ramGuard(kit: HardKit, leg: Leg, ram: number, sides: number): Piece {
  const top = sleeveTop(leg);
  const free = leg.height - MOUNT_THICKNESS - HEAD - top - 0.07;
  if (!leg.booted) {
    const collar = turned(
      kit,
      sides,
      0.01,
      [ram - 0.01, -0.06],
      [ram + 0.035, -0.06],
      [ram + 0.035, 0.06],
      [ram - 0.01, 0.06],
    );
    return kit
      .group(brass(collar), steel(pin(kit, 0.035, 2 * ram + 0.16)))
      .move(0, top + 0.07 + Math.min(0.25, free / 2), 0);
  }
  const steps = kit.byTier(2, 2, 3, 8);
  const last = steps * Math.round(Math.min(free, 0.6) / 0.08);
  const gaiter = times(last + 1, (at): Vec2 => {
    const fold = Math.abs(Math.sin((Math.PI * at) / steps));
    return [at === last ? ram - 0.005 : ram + 0.014 + 0.028 * fold, top + 0.065 + (0.08 * at) / steps];
  });
  return kit.lathe(gaiter, { sides }).surface('rubber');
}

function addSleeve(kit: HardKit, leg: Leg): void {
  const { radius, height, foot, wear } = leg;
  const [bottom, top, head, tide] = [sleeveBottom(leg), sleeveTop(leg), height - MOUNT_THICKNESS, tideOf(leg)];
  const [ram, sides] = [0.66 * radius, kit.isFar ? 8 : sidesOf(kit, height > 4 ? 20 : 30) + 2];
  const round = (...profile: Vec2[]): Piece => turned(kit, sides, 0.012, ...profile);
  const heel: Vec2[] = hasOutriggers(leg)
    ? [
        [0, bottom - 0.14],
        [0.6 * radius, bottom - 0.11],
        [0.92 * radius, bottom - 0.04],
        [radius, bottom + 0.04],
      ]
    : [[radius, bottom - 0.04]];
  kit.part('sleeve', fouled(weathered(turned(kit, sides, 0, ...heel, [radius, top - 0.02]), 0.7, 0.1), tide));
  kit.part('ram', steel(round([ram, top - 0.04], [ram, head - HEAD + 0.02])));
  kit.part('capital', capital(kit, kit.isFar ? ram - 0.01 : ram + 0.03).move(0, head, 0));
  if (!foot)
    kit.part(
      'base',
      capital(kit, kit.isFar ? radius - 0.01 : radius + 0.02)
        .mirror('y')
        .move(0, MOUNT_THICKNESS, 0),
    );
  const rim = radius + COLLAR;
  const neck: Vec2[] = kit.isFar
    ? [[ram - 0.02, 0.04]]
    : [
        [radius - 0.02, 0],
        [ram + 0.04, 0.07],
        [ram - 0.01, 0.07],
      ];
  kit.part('gland', trim(weathered(round([radius - 0.02, -0.1], [rim, -0.1], [rim, 0], ...neck), 0.6)).move(0, top, 0));
  if (kit.isFar) return;

  const from = pumpPoint(leg)[1] + 0.2;
  const count = Math.floor((top - from) / 0.85);
  const joints = times(count, (at) => mix(from, top, (at + 0.45) / (count + 0.3)));
  const joint = trim(
    weathered(round([radius - 0.01, -0.05], [rim - 0.01, -0.05], [rim - 0.01, 0.05], [radius - 0.01, 0.05]), 0.6),
  );
  const copies = joints.map((y): Placement => ({ position: [0, y, 0] }));
  kit.part('joints', joint, { copies });
  engrave(kit, 'gaskets', () => [brass(round([rim - 0.009, -0.008], [rim - 0.009, 0.008]))], { copies });
  kit.part('guard', ramGuard(kit, leg, ram, sidesOf(kit, 20)));
  const belt = (low: number, high: number): Piece =>
    accent(
      weathered(
        turned(
          kit,
          sides,
          0,
          [radius - 0.002, low - 0.008],
          [radius + 0.003, low],
          [radius + 0.003, high],
          [radius - 0.002, high + 0.008],
        ),
        0.75,
      ),
    );
  kit.part(
    'belts',
    [belt(top - 0.27, top - 0.13), belt(top - 0.33, top - 0.3)].map((piece) => fouled(piece, tide)),
  );
  if (top - bottom > 1.3)
    kit.part('band', fouled(hazardBand(kit, radius, 0.12, sides).move(0, bottom + 0.42, 0), tide));
  if (!kit.isNear) return;
  const rings = [top, ...joints.map((y) => y + 0.05)];
  kit.part('bolts', (joints.length ? smallStud : stud)(kit, 0.024), {
    copies: rings.flatMap((y) => boltCircle({ position: [0, y, 0] }, radius + 0.04, count > 1 ? 10 : 14)),
  });
  const crowd = Math.round(wear * kit.count(4, leg.bearings.length > 3 ? 11 : 22));
  kit.part('barnacles', barnacle(kit, 0.017), {
    copies: [20, 85, 190, 290].flatMap((bearing, at) =>
      colony(Math.max(0, crowd - 3 * at), radius, bearing, bottom + 0.19 + 0.02 * at),
    ),
  });
  engrave(kit, 'sleeve-marks', () =>
    [
      ...[55, 235].map((bearing) =>
        weldBead(
          kit,
          [polar(bearing, radius - 0.003, bottom + 0.05), polar(bearing, radius - 0.003, top - 0.1)],
          0.018,
        ),
      ),
      ...[bottom + 0.06, (bottom + top) / 2].map((y) => weldRing(kit, radius, 0.02).move(0, y, 0)),
    ].map((mark) => fouled(mark, tide)),
  );
}

function addOutriggers(kit: HardKit, leg: Leg): void {
  const [[ankle, shoulder], [, hip]] = outrigger(leg);
  const sides = kit.isFar ? 4 : sidesOf(kit, leg.height > 4 ? 14 : 18);
  const copies = leg.bearings.map((turn) => ({ position: [0, 0, 0] as const, turn }));
  const add = (name: string, ...pieces: Piece[]): void =>
    kit.part(name, fouled(kit.group(...pieces), tideOf(leg)), { copies });
  if (kit.isFar) {
    const foot: Vec3 = [0, ankle[1] - 0.1, ankle[2] + 0.02];
    add(
      'outriggers',
      kit.rod(foot, [0, shoulder[1] + 0.2, leg.radius - 0.08], STRUT, sides),
      kit.rod(ankle, [0, hip[1] + 0.03, leg.radius - 0.09], 0.05, sides),
    );
    return;
  }
  const length = vec.distance(ankle, shoulder);
  const sleeve = (radius: number, from: number, to: number): Piece =>
    weathered(
      turned(
        kit,
        sides,
        0.01,
        [0.04, from * length],
        [radius, from * length],
        [radius, to * length],
        [0.04, to * length],
      ),
      0.68,
    ).place({ position: ankle, normal: vec.direction(ankle, shoulder) });
  engrave(
    kit,
    'outrigger-marks',
    () => {
      const place = (share: number): Placement => ({
        position: between(ankle, shoulder, share),
        normal: vec.direction(ankle, shoulder),
      });
      const stripe = (share: number): Piece =>
        turned(kit, 32, 0, [STRUT + 0.013, -0.012], [STRUT + 0.013, 0.012]).place(place(share));
      return [
        ...[0.72, 0.76].map(stripe),
        ...[0.5, 0.86].map((share) => accent(weldRing(kit, STRUT + 0.012, 0.014)).place(place(share))),
      ];
    },
    { copies },
  );
  add(
    'outriggers',
    accent(sleeve(STRUT + 0.012, 0.44, 0.9)),
    trim(sleeve(STRUT + 0.028, 0.38, 0.45)),
    steel(kit.rod(ankle, shoulder, 0.045, sides)),
    weathered(kit.rod(ankle, hip, 0.042, sides), 0.7),
  );
  const eye = (at: Vec3): Piece =>
    kit.group(trim(kit.rod([-0.06, 0, 0], [0.06, 0, 0], 0.056, sides)), brass(pin(kit, 0.032, 0.22))).move(...at);
  const cheek = (...corners: Vec3[]): Piece =>
    weathered(sideCasting(kit, rounded(plainly(kit), 0, ...corners), 0.03, 0.007), 0.6);
  const lug = ([, y, z]: Vec3): Piece =>
    cheek(
      [leg.radius - 0.05, -0.15, 0],
      [z + 0.07, -0.06, 0.05],
      [z + 0.07, 0.06, 0.05],
      [leg.radius - 0.05, 0.1, 0],
    ).move(0, y, 0);
  const stirrup = cheek([-0.1, -0.08, 0], [0.1, -0.08, 0], [0.055, 0.075, 0.045], [-0.055, 0.075, 0.045]).move(
    ...ankle,
  );
  const cheeks = trim(kit.group(lug(shoulder), lug(hip), stirrup));
  add('clevises', ...[ankle, shoulder, hip].map(eye), ...BOTH_SIDES.map((side) => cheeks.move(0.072 * side, 0, 0)));
}

function addPump(kit: HardKit, leg: Leg): void {
  const { radius, sector } = leg;
  const [, y, z] = pumpPoint(leg);
  const size: Vec3 = [0.27, 0.34, 0.05];
  const onPump = (...pieces: Piece[]): Piece => upright(kit.group(...pieces)).move(0, y, z);
  const cover = block(kit, size, 0.012, [-0.022, -0.045], [0, -0.045], [0, 0], [SHUT, 0]);
  kit.part('pump', onPump(trim(block(kit, size, 0, [-0.02, -0.2], [-0.02, -0.04])), accent(weathered(cover, 0.7))));
  if (kit.isFar) return;
  kit.part(
    'pump-face',
    onPump(
      gauge(kit, 0.06, DIALS[1]).move(-0.03, 0, -0.068),
      lamp(kit, 0.036, 0.08, 'amber').move(0.078, 0, -0.068),
      placard(kit, NOTICES.load, 0.19).move(0, 0, 0.07),
    ),
  );
  const [first, second] = leg.bearings.length === 3 ? [120, 240] : [90, 270];
  kit.part('tags', [
    sticker(kit, SECTIONS[sector], radius, 0.17, 'y')
      .turn('y', first)
      .move(0, y + 0.02, 0),
    sticker(kit, BADGE, radius, 0.17, 'y')
      .turn('y', 180)
      .move(0, y + 0.02, 0),
    upright(anode(kit, 0.24)).move(0, y, radius).turn('y', second),
  ]);
  if (!kit.isNear) return;
  engrave(kit, 'pump-marks', () => [
    onPump(...cornersOf(0.215, 0.285, 0).map((place) => screw(kit, 0.009).place(place))),
    ...spaced(5, 0.04).map((up) =>
      upright(slot(kit, 0.06, 0.014))
        .turn('y', 90)
        .move(0.115, y + up, z - 0.09),
    ),
  ]);
  const top = sleeveTop(leg);
  const hoses = BOTH_SIDES.map((side) =>
    cable(
      kit,
      0.017,
      [0.06 * side, y + 0.15, z - 0.08],
      [0.06 * side, y + 0.23, z - 0.075],
      [0.045 * side, top - 0.16, radius + COLLAR + 0.005],
      [0.04 * side, top - 0.08, radius + 0.03],
    ),
  );
  kit.part('cables', [...hoses, ...BOTH_SIDES.map((side) => gland(kit, 0.017).move(0.06 * side, y + 0.15, z - 0.08))]);
}

export function addLeg(kit: HardKit, leg: Leg): void {
  addSleeve(kit, leg);
  addPump(kit, leg);
  if (hasOutriggers(leg)) addOutriggers(kit, leg);
}

export function legColliders(leg: Leg): Collider[] {
  const { radius, height, bearings } = leg;
  const turnedTo = (bearing: number, [, y, z]: Vec3): Vec3 => polar(bearing, z, y);
  const struts = hasOutriggers(leg)
    ? bearings.flatMap((bearing) =>
        outrigger(leg).map(([from, to]) => capsuleCollider(turnedTo(bearing, from), turnedTo(bearing, to), STRUT)),
      )
    : [];
  const [, y, z] = pumpPoint(leg);
  return [
    capsuleCollider([0, sleeveBottom(leg) + 0.1, 0], [0, sleeveTop(leg) - 0.1, 0], radius + 0.02),
    capsuleCollider([0, sleeveTop(leg), 0], [0, height - 0.8 * radius, 0], 0.75 * radius),
    boxCollider([0, y, z - 0.08], [0.27, 0.34, 0.16]),
    ...struts,
  ];
}
