// What a support meets the sea bed with. Each foot stands on y = 0, and is sized by its radius.
import type { Collider, Vec3 } from '../../../src/authoring/index.js';
import { accent, type Piece, steel, trim, weathered } from '../finish.js';
import { boltCircle, sidesOf } from '../fittings.js';
import { boxCollider, type HardKit, radial } from '../forms.js';
import { block, plainly, rounded, SHUT, sideCasting, turned } from '../moulded.js';
import { cornersOf, hazardBand, smallStud, studsAt } from '../services.js';

export const FEET = ['pad', 'plate', 'can'] as const;
export type FootKind = (typeof FEET)[number];

export interface Foot {
  readonly kind: FootKind;
  readonly radius: number;
  /** The radius of the boss that the leg goes into. */
  readonly neck: number;
}

/** Of the boss's top. */
export const footHeight = ({ kind, radius }: Foot): number =>
  kind === 'can' ? 0.3 + 0.42 * radius : 0.16 + 0.32 * radius;

/** Webs from the boss out to the rim, over a deck whose edge is `floor` high. */
function webs(kit: HardKit, foot: Foot, count: number, floor: number, reach: number): Piece[] {
  const top = footHeight(foot) - 0.05;
  const corners: Vec3[] = [
    [0.7 * foot.neck, floor - 0.02, 0],
    [reach, floor - 0.02, 0],
    [reach, floor + 0.05, 0.025],
    [foot.neck + 0.03, top, 0.03],
    [0.7 * foot.neck, top, 0],
  ];
  const web = weathered(sideCasting(kit, rounded(plainly(kit), 0, ...corners), 0.02 + 0.035 * foot.radius, 0.008), 0.7);
  return radial(web, 'y', count);
}

/** A dished mud mat. */
function pad(kit: HardKit, foot: Foot, sides: number): Piece[] {
  const { radius } = foot;
  const dish = turned(
    kit,
    sides,
    0.012,
    [0, 0],
    [0.92 * radius, 0],
    [radius, 0.06],
    [radius, 0.12],
    [0.9 * radius, 0.12],
    [0.85 * radius, 0.07],
    [0, 0.07 + 0.1 * radius],
  );
  return [trim(dish), ...webs(kit, foot, radius > 0.5 ? 8 : 4, 0.07, 0.88 * radius)];
}

/** A base plate, bolted down at its corners. */
function plate(kit: HardKit, foot: Foot): Piece[] {
  const side = 1.7 * foot.radius;
  const bolts = cornersOf(0.66 * side, 0.66 * side, 0.1);
  const washer = turned(kit, sidesOf(kit, 12), 0, [0.03 + 0.06 * side, -0.035], [0.012 + 0.06 * side, 0], [0, 0]);
  const base = block(kit, [side, side, 0.16 * side], 0.014, [SHUT, 0], [0, 0], [0, 0.07], [SHUT, 0.07]);
  return [
    trim(base),
    ...bolts.map((place) => steel(washer).place(place)),
    ...studsAt(kit, 0.02 + 0.035 * side, bolts),
    ...webs(kit, foot, 4, 0.07, 0.46 * side),
  ];
}

/** The top of a suction pile, with the valve that it was pumped down by. */
function can(kit: HardKit, foot: Foot, sides: number): Piece[] {
  const [radius, lid] = [0.86 * foot.radius, 0.24 + 0.12 * foot.radius];
  const drum = turned(
    kit,
    sides,
    0.012,
    [0, 0],
    [radius, 0],
    [radius, lid - 0.06],
    [radius + 0.035, lid - 0.06],
    [radius + 0.035, lid],
    [0, lid],
  );
  const bolts = boltCircle({ position: [0, lid, 0] }, radius - 0.035, foot.radius > 0.5 ? 12 : 6);
  return [
    trim(drum),
    hazardBand(kit, radius, 0.1, sides).move(0, lid - 0.15, 0),
    ...(kit.isNear ? bolts.map((place) => smallStud(kit, 0.028).place(place)) : []),
    ...webs(kit, foot, foot.radius > 0.5 ? 8 : 4, lid, radius - 0.02),
  ];
}

export function footShape(kit: HardKit, foot: Foot): Piece {
  const { kind, radius, neck } = foot;
  const top = footHeight(foot);
  if (kit.isFar) {
    const [rim, edge] = kind === 'can' ? [0.92 * radius, 0.24 + 0.12 * radius] : [radius, kind === 'pad' ? 0.12 : 0.08];
    const sides = kind === 'plate' ? 4 : radius > 0.5 ? 10 : 6;
    const outer = kind === 'plate' ? 1.17 * rim : rim;
    return kit
      .lathe(
        [
          [0, 0],
          [outer, 0],
          [outer, edge],
          [0, top + 0.04],
        ],
        { sides, faceted: true },
      )
      .turn('y', 45);
  }
  const sides = radius > 0.5 ? sidesOf(kit, 24) + 8 : sidesOf(kit, 18) + 2;
  const socket = accent(turned(kit, sidesOf(kit, neck > 0.2 ? 32 : 18), 0.02, [neck, 0.05], [neck, top], [0, top]));
  return kit.group(socket, ...{ pad, plate, can }[kind](kit, foot, sides));
}

export function footCollider(foot: Foot, [x, , z]: Vec3, yaw: number): Collider {
  const height = foot.kind === 'can' ? 0.27 + 0.16 * foot.radius : 0.12 + 0.1 * foot.radius;
  return boxCollider([x, height / 2, z], [1.66 * foot.radius, height, 1.66 * foot.radius], yaw);
}
