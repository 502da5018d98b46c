// A vent's large form: where its chimneys stand round the trunk, and where its flanges hang.
import { hypot, mix, type Random, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { type Chimney, type Node, planPinnacles, planSpire, planSuckers, planTrunk, topOf } from './chimneys.js';
import { planTier } from './flanges.js';

/** Radians from its front, tallest first. The front is left open, to show the trunk. */
const SPIRE_BEARINGS = [1.9, -1.5, 3.5, 1];

export interface Edifice {
  /** A bearing. */
  readonly front: number;
  readonly chimneys: readonly Chimney[];
  /** The trunk's first. */
  readonly mouths: readonly Vec3[];
  readonly flanges: readonly Node[];
  /** The top flange of each tier. The first is a broad terrace at the front, with open water over it. */
  readonly ledges: readonly Node[];
}

const apart = (a: Vec3, b: Vec3): number => hypot(a[0] - b[0], a[2] - b[2]);

export function planEdifice(spires: number, random: Random): Edifice {
  const [form, ledge, leaks] = ['form', 'shelves', 'pinnacles'].map(random);
  const front = form.between(0.6, 1.4);
  const hand = form.pick([-1, 1]);
  const trunk = planTrunk(vec.polar(form.between(0, TAU), form.between(0.02, 0.12)), form);
  const count = form.integer(Math.max(2, spires - 1), spires);
  const bearings = times(count, (spire) => front + hand * SPIRE_BEARINGS[spire] + form.between(-0.3, 0.3));
  const [tallest, lowest] = [form.between(0.7, 0.96), form.between(0.3, 0.48)];
  const sides = bearings.map((bearing, spire) =>
    planSpire(trunk, bearing, mix(tallest, lowest, (spire + form.between(0, 0.7)) / count), form),
  );
  const open = [trunk, ...sides];
  const mouths = open.map((chimney) => topOf(chimney).at);
  const clearsMouths = ({ at, radius }: Node): boolean =>
    mouths.every((mouth) => at[1] < mouth[1] - 0.06 || apart(at, mouth) > radius + 0.035);

  const [terrace] = planTier(trunk, ledge.between(0.28, 0.39), front, ledge.between(0.13, 0.17), ledge);
  const isClear = (node: Node): boolean =>
    clearsMouths(node) &&
    (Math.abs(node.at[1] - terrace.at[1] - 0.1) > 0.12 || apart(node.at, terrace.at) > node.radius + 0.06);
  const onTrunk = times(3, (at) =>
    planTier(
      trunk,
      0.3 + 0.16 * at + ledge.between(0, 0.07),
      front + hand * (2.6 + 1.6 * at),
      0.135 - 0.02 * at,
      ledge,
    ),
  );
  const onSides = sides.map((side, at) =>
    planTier(
      side,
      topOf(side).at[1] * ledge.between(0.3, 0.6),
      bearings[at] + ledge.between(-1.2, 1.2),
      ledge.between(0.07, 0.1),
      ledge,
    ),
  );
  const tiers = [[terrace].filter(clearsMouths), ...[...onTrunk, ...onSides].map((tier) => tier.filter(isClear))];
  const pinnacles = open.flatMap((parent) => planPinnacles(parent, parent === trunk ? 8 : 3, leaks));
  return {
    front,
    chimneys: [...open, ...pinnacles.filter(({ nodes }) => nodes.every(isClear)), ...planSuckers(4, leaks)],
    mouths,
    flanges: tiers.flat(),
    ledges: tiers.flatMap((tier) => tier.slice(-1)),
  };
}
