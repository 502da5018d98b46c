// What a module stands on: a leg to each side of a rib.

import { type Collider, rectangle, ringAt, type Vec3 } from '../../../src/authoring/index.js';
import { accent, type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import { type HardKit, radial, ringsOf, spaced } from '../forms.js';
import { boxIn } from './colliders.js';
import { type Frame, frameIn } from './frames.js';
import { addEngraving, dowel } from './hardware.js';
import { ACCENT, TRIM, turned, web } from './moulding.js';
import { affords, LAST_EXTRAS } from './quality.js';
import type { AddPart } from './section.js';
import { awash } from './surfaces.js';

export const FOOT_STYLES = ['saddle', 'jack'] as const;
export type FootStyle = (typeof FOOT_STYLES)[number];

/** From the axis to the middle of a foot. */
const STANCE = 1.42;

/** A sinker of cast iron. Every edge is long enough for the class's whole bevel. */
const SHOE = { width: 0.62, height: 0.36, length: 0.56, taper: 0.06 };

function shoe(kit: HardKit, x: number): Piece {
  const rings = ringsOf([SHOE.width, SHOE.length, 0], [0, 0], [-SHOE.taper, SHOE.height]);
  return trim(kit.loft(rings, { faceted: true })).move(x, 0, 0);
}

/** Its holding-down bolts, and the ribs that are cast on each side. */
function shoeEngraving(kit: HardKit, x: number): Piece[] {
  const stud = steel(bolt(kit, 0.036)).move(0.14, SHOE.height, 0.14);
  const ribs = [SHOE.width, SHOE.length].flatMap((side, way) =>
    spaced(3, 0.13).flatMap((along) => {
      const at = (share: number): Vec3 => [side / 2 - share * SHOE.taper, share * SHOE.height, along];
      return radial(trim(dowel(kit, at(0.2), at(0.76), 0.024, 10)).turn('y', 90 * way), 'y', 2);
    }),
  );
  return [awash(kit.group(...radial(stud, 'y', 4), ...ribs)).move(x, 0, 0)];
}

function saddle(kit: HardKit): Piece {
  const frame = web(
    kit,
    0.1,
    [0.75, 0.46, 1.3, 0.26, 1.62, 0.3, 1.58, 0.52, 1.28, 1.12],
    affords(kit, LAST_EXTRAS) ? 0.4 : 0,
  );
  return awash(kit.group(accent(frame), shoe(kit, STANCE + 0.03)));
}

function jack(kit: HardKit): Piece {
  const x = STANCE + 0.14;
  const bracket = web(kit, 0.09, [0.85, 0.58, x, 0.66, x, 0.98, 1.28, 1.14], 0.36);
  const sleeve = turned(kit, [TRIM, 0.05, 0.56, 0.115, 0.6, ACCENT, 0.105, 1.02, TRIM, 0.06, 1.08, 0, 1.09]);
  const ram = steel(turned(kit, [0.14, SHOE.height - 0.004, 0.055, SHOE.height + 0.06, 0.055, 0.6]));
  return awash(kit.group(trim(bracket), kit.group(sleeve, ram).move(x, 0, 0), shoe(kit, x)));
}

const coarseLeg = (kit: HardKit): Piece =>
  kit
    .loft(
      [
        ringAt(rectangle(0.62, 0.56), 0),
        ringAt(rectangle(0.5, 0.4), 0.36),
        ringAt(
          rectangle(0.5, 0.12).map(([x, z]) => [x - 0.3, z]),
          0.9,
        ),
      ],
      { faceted: true },
    )
    .move(STANCE + 0.08, 0, 0);

/** The frames of the two legs at each station. A leg reaches out along its frame's +X. */
export const legsAt = (stations: readonly Frame[]): Frame[] =>
  stations.flatMap((station) => [station, frameIn(station, [0, 0, 0], 180)]);

export function addFeet(kit: HardKit, add: AddPart, legs: readonly Frame[], style: FootStyle): void {
  add('feet', (kit.isFar ? coarseLeg : style === 'saddle' ? saddle : jack)(kit), { copies: legs });
  addEngraving(kit, add, 'feet', () => shoeEngraving(kit, STANCE + (style === 'saddle' ? 0.03 : 0.14)), legs);
}

/** A sinker alone, under the keel, where there is no room for a leg. */
export const addKeelBlocks = (kit: HardKit, add: AddPart, blocks: readonly Frame[]): void =>
  add('keel-blocks', awash(shoe(kit, 0)), { copies: blocks });

export const keelBlockBoxes = (blocks: readonly Frame[]): Collider[] =>
  blocks.map((block) => boxIn(block, [0, SHOE.height / 2, 0], [SHOE.width, SHOE.height, SHOE.length]));

export const footBoxes = (legs: readonly Frame[]): Collider[] =>
  legs.map((leg) => boxIn(leg, [STANCE + 0.06, 0.36, 0], [0.56, 0.72, 0.44]));
