// What stands in a hall: a room's chart table, benches and desks, and a moon pool's rail, ladders and hoist.

import { type Collider, radians, shares, type Vec3, vec } from '../../../../src/authoring/index.js';
import { accent, lit, type Piece, steel, trim } from '../../finish.js';
import { printed } from '../../fittings.js';
import { BOTH_SIDES, type HardKit, spaced } from '../../forms.js';
import { PAGES_OF_DATA, SCOPE } from '../../screens.js';
import { boxIn } from '../colliders.js';
import { frameAt } from '../frames.js';
import { hazardStrip, pipe } from '../hardware.js';
import { ACCENT, pad, TRIM, turned } from '../moulding.js';
import { affords, FIRST_EXTRAS, graded, MORE_EXTRAS, sparing } from '../quality.js';
import { type AddPart, DECK } from '../section.js';
import { DIAGONALS, EIGHTHS, type Hall, INNER, sideAt, WELL } from './form.js';
import { KERB } from './hull.js';

const TABLE = { radius: 0.72, height: 0.88 };
/** Of a bench or a desk, under a window. */
const SEAT = { width: 2, depth: 0.48, z: INNER - 0.3 };
const [BENCHES, DESKS] = [0, 1].map((odd) => DIAGONALS.filter((_, at) => at % 2 === odd));

function table(kit: HardKit): Piece {
  const { radius, height } = TABLE;
  const sides = graded(kit, 20, 32);
  const stem = [TRIM, 0.45, -0.01, 0.28, 0.14, 0.3, 0.55, radius, height - 0.12, ACCENT];
  return kit.group(
    turned(kit, [...stem, radius, height, radius - 0.12, height - 0.01], { sides }),
    printed(lit(turned(kit, [radius - 0.1, height - 0.015, 0, height - 0.015], { sides })), SCOPE, 2 * radius),
  );
}

const bench = (kit: HardKit): Piece =>
  kit.group(
    trim(pad(kit, SEAT.width, SEAT.depth, 0.34, 0.05)),
    ...spaced(affords(kit, FIRST_EXTRAS) ? 3 : 0, 0.63).map((x) =>
      accent(pad(kit, 0.6, 0.42, 0.09, 0.06)).move(x, 0.34, 0),
    ),
  );

function desk(kit: HardKit): Piece {
  const screens = spaced(affords(kit, FIRST_EXTRAS) ? 3 : 0, 0.6).map((x, at) => {
    const page = PAGES_OF_DATA[at];
    return printed(lit(pad(kit, 0.5, (0.5 * page.height) / page.width, 0.008)), page, 0.5).move(x, 0.09, 0);
  });
  const top = kit.group(trim(pad(kit, SEAT.width - 0.04, SEAT.depth, 0.09, 0.05)), ...screens);
  const under = trim(pad(kit, SEAT.width - 0.04, SEAT.depth, 0.012, 0.05)).turn('z', 180);
  return kit.group(
    ...BOTH_SIDES.map((end) => trim(pad(kit, 0.4, 0.3, 0.74, 0.05)).move(0.65 * end, 0, 0.08)),
    kit.group(top, under).turn('x', 20).turn('y', 180).move(0, 0.7, 0),
  );
}

function addRoom(kit: HardKit, add: AddPart): void {
  add('table', table(kit).move(0, DECK, 0));
  add('benches', bench(kit).move(0, DECK, SEAT.z), { copies: BENCHES });
  add('desks', desk(kit).move(0, DECK, SEAT.z), { copies: DESKS });
}

const RAIL = { radius: WELL + 0.085, height: DECK + 1.05 };
/** To the left and the right, where the docked thing's sides are, the rail gives way to a ladder. */
const [LADDERS, RAILS] = [true, false].map((isGap) => EIGHTHS.filter(({ turn }) => (turn % 180 === 90) === isGap));

/** Round three eighths of the well, about +Z. */
function rail(kit: HardKit): Piece {
  const at = (share: number, y: number): Vec3 => vec.polar(radians(157.5 - 135 * share), RAIL.radius, y);
  const arc = (y: number): Vec3[] => shares(3 * graded(kit, 3, 5)).map((share) => at(share, y));
  const sides = Math.max(4, graded(kit, 6, 9));
  const top = [at(0, DECK), ...arc(RAIL.height), at(1, DECK)];
  const posts = [1, 2].map((third) => kit.rod(at(third / 3, DECK), at(third / 3, RAIL.height), 0.022, sides));
  return kit.group(
    accent(kit.sweep(top, { radius: 0.03, sides, ends: 'open' })),
    steel(kit.group(...posts, kit.sweep(arc(DECK + 0.56), { radius: 0.018, sides, ends: 'open' }))),
  );
}

function ladder(kit: HardKit): Piece {
  const z = WELL - 0.14;
  const stile = (x: number): Piece =>
    pipe(
      kit,
      [
        [x, DECK, KERB.radius + 0.12],
        [x, DECK + 0.8, KERB.radius + 0.12],
        [x, DECK + 0.8, z],
        [x, 0.16, z],
        [x, 0.16, WELL + 0.08],
      ],
      0.024,
      0.14,
    );
  const rungs = [0.3, 0.56].map((y) => kit.rod([-0.42, y, z], [0.42, y, z], 0.018, 6));
  const warning = hazardStrip(kit, 0.7, 0.2).move(0, DECK, KERB.radius + 0.14);
  return kit.group(steel(kit.group(...BOTH_SIDES.map((side) => stile(0.42 * side)), ...rungs)), warning);
}

/** A winch under the dome, and the block that hangs from it. */
function hoist(kit: HardKit, { top }: Hall): Piece {
  const low = 3;
  return kit.group(
    turned(kit, [TRIM, 0, top - 0.75, 0.26, top - 0.72, ACCENT, 0.34, top - 0.55, 0.34, top - 0.28]),
    ...BOTH_SIDES.map((side) => steel(kit.rod([0.07 * side, low + 0.2, 0], [0.14 * side, top - 0.65, 0], 0.014, 5))),
    turned(kit, [TRIM, 0, low - 0.2, 0.05, low - 0.02, ACCENT, 0.16, low + 0.06, 0.16, low + 0.24, 0, low + 0.32]),
  );
}

function addPool(kit: HardKit, add: AddPart, hall: Hall): void {
  add('rails', rail(sparing(kit, 0)), { copies: [frameAt(0), frameAt(0, 180)] });
  if (affords(kit, FIRST_EXTRAS)) add('ladders', ladder(sparing(kit, 0)), { copies: LADDERS });
  if (affords(kit, MORE_EXTRAS)) add('hoist', hoist(sparing(kit, 0), hall));
}

export const addFurniture = (kit: HardKit, add: AddPart, hall: Hall): void =>
  (hall.hasWell ? addPool : addRoom)(kit, add, hall);

export function furnitureBoxes({ hasWell }: Hall): Collider[] {
  const standing = (frames: typeof RAILS, z: number, [width, height, depth]: Vec3): Collider[] =>
    frames.map((frame) => boxIn(frame, [0, DECK + height / 2, z], [width, height, depth]));
  if (hasWell) return standing(RAILS, WELL + 0.04, [sideAt(WELL), RAIL.height - DECK, 0.08]);
  return [
    ...standing(EIGHTHS.slice(0, 2), 0, [1.6 * TABLE.radius, TABLE.height, 1.6 * TABLE.radius]),
    ...standing(BENCHES, SEAT.z, [SEAT.width, 0.43, SEAT.depth]),
    ...standing(DESKS, SEAT.z, [SEAT.width, 0.85, SEAT.depth]),
  ];
}
