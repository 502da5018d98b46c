// A jack-up leg: a ram in a flanged sleeve, on one foot or on outriggers.
import { type Collider, mix, times, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim, weathered } from '../finish.js';
import { boltCircle, gauge, pin, sidesOf } from '../fittings.js';
import {
  BOTH_SIDES,
  between,
  boss,
  boxCollider,
  capsuleCollider,
  type HardKit,
  lathe,
  loftBox,
  radial,
  section,
  upright,
} from '../forms.js';
import { NOTICES, SECTIONS } from '../labels.js';
import { DIALS } from '../screens.js';
import { anode, cable, gland, hazardBand, placard, stud } from '../services.js';
import { footHeight } from './feet.js';
import { type Frame, polar } from './frame.js';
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
  const web = section(
    kit,
    0.04,
    [radius - 0.03, 0.02],
    [radius - 0.03, 0.04 - HEAD],
    [radius + 0.04, 0.04 - HEAD],
    [0.43, -0.06],
    [0.43, 0.02],
  ).buried(vec.UP);
  const collar = lathe(kit, sidesOf(kit, 24), [0.7 * radius, -HEAD], [radius + 0.012, -HEAD], [radius + 0.012, 0.02]);
  return kit.group(collar, ...radial(web, 'y', 8));
}

function addSleeve(kit: HardKit, leg: Leg): void {
  const { radius, height, booted, foot } = leg;
  const [bottom, top, head] = [sleeveBottom(leg), sleeveTop(leg), height - MOUNT_THICKNESS];
  const [ram, sides] = [0.66 * radius, kit.isFar ? 8 : sidesOf(kit, 20) + 4];
  const heel: Vec2[] = hasOutriggers(leg)
    ? [
        [0, bottom - 0.14],
        [0.6 * radius, bottom - 0.1],
        [radius, bottom + 0.02],
      ]
    : [[radius, bottom - 0.04]];
  kit.part('sleeve', weathered(lathe(kit, sides, ...heel, [radius, top - 0.02])));
  kit.part('ram', lathe(kit, sides, [ram, top - 0.04], [ram, head - HEAD + 0.02]).surface('metal'));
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
  kit.part('gland', trim(lathe(kit, sides, [radius - 0.02, -0.1], [rim, -0.1], [rim, 0], ...neck)).move(0, top, 0));
  if (kit.isFar) return;

  const from = pumpPoint(leg)[1] + 0.2;
  const count = Math.floor((top - from) / 0.85);
  const joints = times(count, (at) => mix(from, top, (at + 0.45) / (count + 0.3)));
  const half = lathe(
    kit,
    sides,
    [radius - 0.01, 0.007],
    [rim - 0.01, 0.007],
    [rim - 0.01, 0.05],
    [radius - 0.01, 0.05],
  );
  const gasket = lathe(kit, sides, [rim - 0.025, -0.012], [rim - 0.025, 0.012]).surface('rubber');
  kit.part('joints', kit.group(half, half.mirror('y'), gasket), {
    copies: joints.map((y) => ({ position: [0, y, 0] })),
  });
  const free = head - HEAD - top - 0.07;
  if (booted) {
    const folds = 2 * Math.round(Math.min(free, 0.6) / 0.08);
    const boot = times(
      folds + 1,
      (at): Vec2 => [at === folds ? ram - 0.005 : ram + (at % 2 ? 0.042 : 0.02), top + 0.065 + 0.04 * at],
    );
    kit.part('boot', lathe(kit, sides, ...boot).surface('rubber'));
  } else {
    const lock = pin(kit, 0.035, 2 * ram + 0.16);
    const collar = lathe(
      kit,
      sides,
      [ram - 0.01, -0.06],
      [ram + 0.035, -0.06],
      [ram + 0.035, 0.06],
      [ram - 0.01, 0.06],
    );
    kit.part('lock', kit.group(collar, lock.surface('metal')).move(0, top + 0.07 + Math.min(0.25, free / 2), 0));
  }
  if (top - bottom > 1.3) kit.part('band', hazardBand(kit, radius, 0.2, sides).move(0, bottom + 0.38, 0));
  const rings = [top, ...joints.map((y) => y + 0.05)];
  if (kit.isNear)
    kit.part('bolts', stud(kit, 0.026), {
      copies: rings.flatMap((y) => boltCircle({ position: [0, y, 0] }, radius + 0.04, 12)),
    });
}

function addOutriggers(kit: HardKit, leg: Leg): void {
  const [[ankle, shoulder], [, hip]] = outrigger(leg);
  const sides = kit.isFar ? 4 : sidesOf(kit, 14);
  const copies = leg.bearings.map((turn) => ({ position: [0, 0, 0] as const, turn }));
  const along = (share: number): Vec3 => between(ankle, shoulder, share);
  if (kit.isFar) {
    const into = ([x, y]: Vec3): Vec3 => [x, y + 0.03, leg.radius - 0.09];
    const foot: Vec3 = [0, ankle[1] - 0.1, ankle[2] + 0.02];
    kit.part(
      'outriggers',
      kit.group(
        kit.rod(foot, [0, shoulder[1] + 0.2, leg.radius - 0.08], STRUT, sides),
        kit.rod(ankle, into(hip), 0.05, sides),
      ),
      { copies },
    );
    return;
  }
  const barrel = kit.rod(along(0.4), along(0.93), STRUT + 0.012, sides, 'flat');
  const nut = kit.rod(along(0.38), along(0.45), STRUT + 0.032, sides, 'flat');
  const piston = kit.rod(ankle, shoulder, 0.045, sides).surface('metal');
  kit.part('outriggers', kit.group(weathered(barrel), trim(nut), piston, trim(kit.rod(ankle, hip, 0.042, sides))), {
    copies,
  });
  const eye = (at: Vec3): Piece => kit.group(pin(kit, 0.07, 0.1), pin(kit, 0.032, 0.23).surface('metal')).move(...at);
  const lug = ([, y, z]: Vec3): Piece =>
    section(kit, 0.03, [leg.radius - 0.05, -0.15], [z + 0.07, -0.05], [z + 0.07, 0.05], [leg.radius - 0.05, 0.1]).move(
      0,
      y,
      0,
    );
  const stirrup = section(kit, 0.03, [-0.1, -0.08], [0.1, -0.08], [0.05, 0.08], [-0.05, 0.08]).move(...ankle);
  const cheeks = kit.group(lug(shoulder), lug(hip), stirrup);
  kit.part(
    'clevises',
    kit.group(...[ankle, shoulder, hip].map(eye), ...BOTH_SIDES.map((side) => trim(cheeks).move(0.072 * side, 0, 0))),
    { copies },
  );
}

function addPump(kit: HardKit, leg: Leg): void {
  const { radius, sector } = leg;
  const [, y, z] = pumpPoint(leg);
  const box = upright(
    loftBox(kit, [0.27, 0.34, kit.isFar ? 0 : 0.035], [-0.02, -0.2], [-0.02, -0.05], [0, -0.04], [0, 0]),
  );
  kit.part('pump', box.move(0, y, z));
  if (kit.isFar) return;
  const face = kit.group(
    gauge(kit, 0.062, DIALS[1]).move(0, 0, -0.072),
    placard(kit, NOTICES.load, 0.21).move(0, 0, 0.075),
  );
  kit.part('pump-face', upright(face).move(0, y, z));
  const tag = kit.group(
    boss(kit, [0.24, 0.24, 0.02], [0, -0.06], [0, 0.01]),
    placard(kit, SECTIONS[sector], 0.19).move(0, 0.01, 0),
  );
  const onWall = (shape: Piece, bearing: number): Piece => upright(shape).move(0, y, radius).turn('y', bearing);
  const [first, second] = leg.bearings.length === 3 ? [120, 240] : [90, 270];
  kit.part('tags', [onWall(tag, first), onWall(anode(kit, 0.24), second)]);
  if (!kit.isNear) return;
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
