// The draw latches, hinges, handles and seal that every form of crate has.
import { ringAt, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import type { Piece } from '../finish.js';
import { bail, pin, plate, sidesOf } from '../fittings.js';
import { BOTH_SIDES, boss, type HardKit, lathe, section, upright } from '../forms.js';
import { andOpposite, type Body, type Build } from './body.js';

export const hingeOf = ({ joint, reach }: Body): Vec3 => [0, joint, -reach - 0.006];

const LEVER: Vec2[] = [
  [0.004, -0.02],
  [0.024, -0.03],
  [0.026, -0.075],
  [0.016, -0.135],
  [0.024, -0.16],
  [0.014, -0.163],
  [-0.003, -0.125],
];
const KEEPER: Vec2[] = [
  [-0.004, 0.012],
  [0.024, 0.02],
  [0.027, 0.05],
  [0.01, 0.046],
  [0.008, 0.075],
  [-0.004, 0.075],
];

export function closures(kit: HardKit, body: Body): Pick<Build, 'onTub' | 'onLid'> {
  const { joint, reach, latches } = body;
  const row = (shape: Piece, z: number): Piece[] => latches.map((x) => shape.surface('metal').move(x, joint, z));
  const lever = section(kit, 0.044, ...LEVER);
  const loop = kit.group(bail(kit, 0.06, 0.098, 0.0045), pin(kit, 0.008, 0.074)).move(0, -0.06, 0.016);
  const leaf = plate(kit, 0.066, 0.07, 0.008).turn('x', -90);
  return {
    onTub: {
      latches: row(kit.isNear ? kit.group(lever, loop) : lever, reach),
      hinges: row(kit.group(leaf.move(0, -0.043, 0.006), pin(kit, 0.015, 0.09)), hingeOf(body)[2]),
    },
    onLid: { keepers: row(section(kit, 0.04, ...KEEPER), reach), 'hinge-leaves': row(leaf.move(0, 0.043, 0), -reach) },
  };
}

/** Bars across the inside, behind each latch: `across` long, and standing on y = 0. */
export const battens = (kit: HardKit, { latches }: Body, across: number): Piece =>
  kit.group(...latches.map((x) => boss(kit, [0.04, across, 0], [0.012, -0.002], [0, 0.014]).move(x, 0, 0)));

/** Battens on the floor and up both long walls of a tub whose inside is this deep, from `floor` to `top`. */
export const lining = (kit: HardKit, body: Body, depth: number, floor: number, top: number): Piece[] => [
  battens(kit, body, depth).move(0, floor, 0),
  ...andOpposite(
    upright(battens(kit, body, top - floor - 0.04).scale(1, 0.8, 1)).move(0, (top + floor) / 2 - 0.015, -depth / 2),
  ),
];

const HANDLE = { reach: 0.085, droop: 160 };

/** The middle of a handle's grip, from where it hangs on the +X end. */
export const gripBelow = ([x, y, z]: Vec3): Vec3 => [x + 0.342 * HANDLE.reach, y - 0.94 * HANDLE.reach, z];

/** A folding handle with a ridged grip, on a wall that faces +X. */
export function handle(kit: HardKit, at: Vec3): Piece {
  const span = 0.17;
  const ridges = kit.isNear
    ? [-0.04, -0.02, 0, 0.02, 0.04].map((x, step): Vec2 => [step % 2 ? 0.0125 : 0.0155, x])
    : [];
  const grip = lathe(
    kit,
    sidesOf(kit, 12),
    [0.006, -0.062],
    [0.013, -0.056],
    ...ridges,
    [0.013, 0.056],
    [0.006, 0.062],
  );
  const hanging = kit.group(
    bail(kit, span, HANDLE.reach, 0.008).surface('metal'),
    grip.surface('rubber').turn('z', 90).move(0, HANDLE.reach, 0),
  );
  const lug = upright(boss(kit, [0.036, 0.04, 0], [0, -0.024], [0, 0.014])).surface('metal');
  return kit
    .group(hanging.turn('x', HANDLE.droop), ...BOTH_SIDES.map((side) => lug.move((side * span) / 2, 0.004, 0)))
    .turn('y', 90)
    .move(...at);
}

/** A cord along an outline in (x, z). */
export const gasket = (kit: HardKit, outline: readonly Vec2[], y: number): Piece =>
  kit.sweep(ringAt(outline, y), { radius: 0.0095, sides: 6, ends: 'loop' }).surface('rubber');

/** Lets the pressure equalise before the lid is opened. */
export const purgeValve = (kit: HardKit): Piece =>
  lathe(kit, sidesOf(kit), [0.03, -0.004], [0.03, 0.008], [0.019, 0.008], [0.019, 0.024], [0, 0.027]).surface('metal');
