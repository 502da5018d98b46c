// Groups of controls, each for one gloved hand. They lie on y = 0, within 0.2 m across and 0.28 m along Z.
import type { Vec2 } from '../../../src/authoring/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { bail, lamp, sidesOf } from '../fittings.js';
import { BOTH_SIDES, boss, type HardKit, lathe, latheX, spaced } from '../forms.js';
import { hazardStrip } from '../services.js';
import type { Cluster } from './layout.js';

const round = (kit: HardKit, ...profile: Vec2[]): Piece => lathe(kit, sidesOf(kit, 12), ...profile);

export const key = (kit: HardKit, width: number, length: number): Piece =>
  boss(kit, [width, length, 0], [0.001, -0.002], [-0.007, 0.012]);

function keypad(kit: HardKit): Piece[] {
  const cap = key(kit, 0.05, 0.05);
  const keys = spaced(3, 0.058).flatMap((x) => spaced(3, 0.058).map((z) => cap.move(x, 0, z - 0.03)));
  const enter = lit(key(kit, 0.166, 0.04)).move(0, 0, 0.088);
  return [enter, ...(kit.isNear ? keys : [])];
}

function throttle(kit: HardKit): Piece[] {
  const quadrant = latheX(kit, sidesOf(kit, 16), [0, -0.06], [0.085, -0.06], [0.085, 0.06], [0, 0.06]).scale(
    1,
    0.7,
    1.15,
  );
  const grip = latheX(kit, sidesOf(kit, 12), [0, -0.034], [0.018, -0.027], [0.018, 0.027], [0, 0.034]).surface(
    'rubber',
  );
  const arm = kit.rod([0, 0.02, 0], [0, 0.15, 0], 0.009, sidesOf(kit, 12)).surface('metal');
  const lever = kit.group(arm, grip.move(0, 0.15, 0));
  return [quadrant, lever.turn('x', -24).move(-0.036, 0, 0), lever.turn('x', 8).move(0.036, 0, 0)];
}

function stick(kit: HardKit): Piece[] {
  const folds: Vec2[] = kit.isNear
    ? [
        [0.052, 0.026],
        [0.036, 0.03],
        [0.034, 0.044],
      ]
    : [];
  const boot = round(kit, [0.056, 0.006], ...folds, [0.012, 0.056]).surface('rubber');
  const grip = round(kit, [0.011, 0.04], [0.019, 0.075], [0.017, 0.13], [0.026, 0.16], [0.018, 0.182], [0, 0.186]);
  return [round(kit, [0.082, -0.002], [0.072, 0.012], [0, 0.012]).surface('metal'), boot, grip.turn('x', -12)];
}

export function knob(kit: HardKit, radius: number): Piece {
  const skirt = round(kit, [radius, -0.002], [0.8 * radius, 0.014], [0, 0.016]).surface('metal');
  const wing = boss(kit, [0.55 * radius, 1.8 * radius, 0], [0, 0.004], [-0.003, 0.014 + 0.55 * radius]);
  return kit.group(skirt, wing.surface('rubber'));
}

const knobs = (kit: HardKit): Piece[] => [
  knob(kit, 0.042).turn('y', 35).move(-0.048, 0, 0.05),
  knob(kit, 0.042).turn('y', -60).move(0.048, 0, 0.05),
  lamp(kit, 0.17, 0.05).move(0, 0, -0.07),
];

function stop(kit: HardKit): Piece[] {
  const button = round(kit, [0.024, 0], [0.024, 0.022], [0.043, 0.03], [0.04, 0.046], [0.024, 0.056], [0, 0.058]);
  const guard = bail(kit, 0.13, 0.07, 0.007).turn('y', 90).surface('metal');
  return [hazardStrip(kit, 0.17, 0.2), button, ...BOTH_SIDES.map((side) => guard.move(0.066 * side, 0, 0))];
}

function ball(kit: HardKit): Piece[] {
  const seat = round(kit, [0.078, -0.002], [0.064, 0.018], [0.04, 0.018]);
  const sphere = round(kit, [0.05, 0.012], [0.043, 0.036], [0.025, 0.053], [0, 0.059]).surface('metal');
  const keys = BOTH_SIDES.map((side) => lit(key(kit, 0.07, 0.042)).move(0.042 * side, 0, -0.09));
  return [kit.group(seat, sphere).move(0, 0, 0.035), ...keys];
}

function breakers(kit: HardKit): Piece[] {
  const toggle = boss(kit, [0.028, 0.022, 0], [0, -0.005], [-0.002, 0.055]).surface('metal');
  const row = spaced(3, 0.054).map((x, at) => toggle.turn('x', at === 1 ? 28 : -28).move(x, 0.012, 0.04));
  const block = boss(kit, [0.18, 0.1, 0], [0, -0.002], [-0.008, 0.022]).move(0, 0, 0.04);
  return [block, ...row, lamp(kit, 0.17, 0.045, 'amber').move(0, 0, -0.075)];
}

const CLUSTERS: Record<Cluster, (kit: HardKit) => Piece[]> = { keypad, throttle, stick, knobs, stop, ball, breakers };

/** A panel that lifts out whole, with a group of controls for each hand. */
export function controlPanel(kit: HardKit, clusters: readonly Cluster[]): Piece {
  const top = 0.01;
  const groups = clusters.map((name, hand) => kit.group(...CLUSTERS[name](kit)).move((hand - 0.5) * 0.215, top, 0));
  return kit.group(trim(boss(kit, [0.47, 0.34, 0.025], [0, -0.003], [-0.008, top])), ...groups);
}
