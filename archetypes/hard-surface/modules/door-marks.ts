// The fastenings of a door's leaf, which only its maps show.

import { circle, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import type { HardKit } from '../forms.js';
import { panelLine, rivets } from '../seams.js';
import { onFront } from './door-fitting.js';
import { type Door, LEAF, OPENING, outlineOf, WHEEL } from './doorway.js';
import { rightHalf } from './moulding.js';

export const gearboxRadius = ({ linkage }: Door): number => (linkage === 'bolts' ? 0.235 : 0.16);

/** A bolt's guide, which lies along X. */
export const GUIDE = { length: 0.17, width: 0.13, height: 0.125 };

/** The cap that is screwed down on a guide. */
export const guideMarks = (kit: HardKit): Piece =>
  kit
    .group(
      trim(
        panelLine(
          kit,
          [-1, 1].map((end): Vec3 => [0, 0, 0.06 * end]),
          vec.UP,
          0.011,
        ),
      ),
      ...[-1, 1].map((side) => steel(bolt(kit, 0.02)).move(0.042 * side, 0, 0)),
    )
    .move(0, GUIDE.height, 0);

/** Rivets round the leaf's dish, and bolts round its gearbox. */
export function leafMarks(kit: HardKit, door: Door): Piece[] {
  const edge = rightHalf(outlineOf(door, -0.145, 2))
    .map(([x, y]): Vec3 => [x, y + OPENING.middle, LEAF.face])
    .filter((point, at, all) => !at || vec.distance(point, all[at - 1]) > 0.05);
  const heads = kit.group(...rivets(kit, edge, vec.FRONT, 0.015, 0.1));
  const bolts = circle(gearboxRadius(door) - 0.075, door.linkage === 'bolts' ? 10 : 6).map(([x, y]) =>
    onFront(steel(bolt(kit, 0.017)), x, WHEEL.y + y, WHEEL.z),
  );
  return [heads, heads.mirror('x'), ...bolts];
}
