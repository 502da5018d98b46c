// What a module stands on: a leg to each side of a rib.
import type { Collider } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import type { HardKit } from '../forms.js';
import { boxIn } from './colliders.js';
import { type Frame, frameIn } from './frames.js';
import { latheUpTo, pointsOf } from './hardware.js';
import type { AddPart } from './section.js';

export const FOOT_STYLES = ['saddle', 'jack'] as const;
export type FootStyle = (typeof FOOT_STYLES)[number];

/** From the axis to the middle of a foot. */
const STANCE = 1.42;

function saddle(kit: HardKit): Piece {
  const outline = pointsOf(0.62, 0.33, 1.12, 0.05, 1.66, 0.05, 1.66, 0.2, 1.27, 1.0);
  if (kit.isFar) return kit.extrude(pointsOf(0.62, 0.33, 1.1, 0, 1.75, 0, 1.27, 1), { depth: 0.14 });
  const web = kit.extrude(outline, { depth: 0.11, holes: [pointsOf(1.12, 0.26, 1.44, 0.22, 1.3, 0.54)] });
  return kit.group(trim(web), kit.box(0.76, 0.07, 0.42).move(STANCE - 0.03, 0.035, 0));
}

function jack(kit: HardKit): Piece {
  const x = STANCE + 0.14;
  const bracket = kit.extrude(pointsOf(0.72, 0.42, x, 0.42, x, 0.78, 1.27, 1.02), { depth: 0.11 });
  if (kit.isFar) return kit.extrude(pointsOf(0.72, 0.42, x - 0.2, 0, x + 0.2, 0, x, 0.85, 1.27, 1.02), { depth: 0.16 });
  const sleeve = latheUpTo(kit, 12, 0, 0.34, 0.115, 0.34, 0.115, 0.86, 0, 0.9);
  const ram = latheUpTo(kit, 12, 0.06, 0.08, 0.06, 0.36).surface('metal');
  const shoe = latheUpTo(kit, 16, 0, 0, 0.26, 0, 0.26, 0.05, 0, 0.14);
  return kit.group(trim(bracket), kit.group(sleeve, ram, trim(shoe)).move(x, 0, 0));
}

/** The frames of the two legs at each station. A leg reaches out along its frame's +X. */
export const legsAt = (stations: readonly Frame[]): Frame[] =>
  stations.flatMap((station) => [station, frameIn(station, [0, 0, 0], 180)]);

export function addFeet(kit: HardKit, add: AddPart, legs: readonly Frame[], style: FootStyle): void {
  add('feet', style === 'saddle' ? saddle(kit) : jack(kit), { copies: legs });
}

export const footBoxes = (legs: readonly Frame[]): Collider[] =>
  legs.map((leg) => boxIn(leg, [STANCE, 0.36, 0], [0.5, 0.72, 0.2]));
