// The plates inside the frame, a square metre each. Those that are alike share their paint, in two variants for each row.

import { type Placement, type Vec2, vec } from '../../../src/authoring/index.js';
import type { Piece } from '../finish.js';
import { BOTH_SIDES, type HardKit, spaced, upright } from '../forms.js';
import { addEngraving } from '../modules/hardware.js';
import { boxOutline, mould, type Profile, relief, TRIM, turned } from '../modules/moulding.js';
import { graded } from '../modules/quality.js';
import type { AddPart } from '../modules/section.js';
import { lined } from '../modules/surfaces.js';
import { rivets } from '../seams.js';
import { type Bay, bend, footed, outwardAt, type Panel, SKIN, seatAt, stations } from './skin.js';

/** Half of a plate. The ribs and the frame cover its edges. */
const HALF = 0.48;

/** Centred on the origin, and bent as the panel is. */
function sheet(kit: HardKit, panel: Panel, profile: Profile): Piece {
  const xs = stations({ width: 1, curve: panel.curve }, -HALF, HALF);
  return mould(kit, profile, (z, y) => xs.map((x) => bend(panel, x, y, z)));
}

/** What stiffens a plain plate, lying on it. Each has a skirt deep enough for the tightest curve. */
const PRESSED: Readonly<Record<Panel['pressing'], (kit: HardKit) => Piece[]>> = {
  beads: (kit) => spaced(3, 0.2).map((x) => bead(kit, 0.1, 0.6, 0.024).move(x, 0, 0)),
  cross: (kit) => [
    bead(kit, 0.1, 0.74, 0.02).turn('y', 45),
    bead(kit, 0.1, 0.74, 0.024).turn('y', -45),
    turned(kit, [0.15, -0.015, 0.1, 0.036, 0.06, 0.036, TRIM, 0.05, 0.046, 0, 0.046]),
  ],
  pillow: (kit) => [
    relief(
      kit,
      boxOutline(0.6, 0.6, 0.14, graded(kit, 3, 8)),
      [0.05, -0.035, 0, 0.022, -0.07, 0.022, -0.09, 0.008, -0.3, 0.008],
    ),
  ],
};

const bead = (kit: HardKit, width: number, length: number, height: number): Piece =>
  relief(
    kit,
    boxOutline(width, length, width / 2, graded(kit, 2, 6)),
    [0.035, -0.04, -0.012, 0.6 * height, -0.03, height, -width / 2, height],
    { wear: 0.5 },
  );

/** Rivets round a plate. */
function plateEngraving(kit: HardKit, panel: Panel): Piece[] {
  const [rivet] = rivets(kit, [[0, 0, 0]], vec.UP, 0.013, 1);
  const places = BOTH_SIDES.flatMap((side) =>
    spaced(8, 0.094).flatMap((along): Vec2[] => [
      [along, 0.375 * side],
      [0.375 * side, along],
    ]),
  );
  return places.map(([x, y]) => rivet.place({ position: bend(panel, x, y, 0), normal: outwardAt(panel, x) }));
}

export function addPlates(kit: HardKit, panel: Panel): void {
  const add: AddPart = kit.part.bind(kit);
  if (kit.isFar) {
    const xs = stations(panel, 0.08 - panel.width / 2, panel.width / 2 - 0.08);
    const face = (z: number): Piece =>
      kit.sheet([0.08, panel.height - 0.08].map((y) => xs.map((x) => bend(panel, x, y, z))));
    add('plating', kit.group(face(0), face(-SKIN).flip()));
    return;
  }
  // A plate with a service weathers by what it carries, so it shares with none.
  const nameOf = ({ x, y, service }: Bay): string =>
    `${service ?? `plain-${Math.min(1, Math.floor(y))}-${Math.floor(x + y + 4) % 2}`}-plate`;
  const seats = (bays: readonly Bay[]): Placement[] =>
    bays.map(({ x, y }, at) => ({ ...seatAt(panel, x, y), mirrored: at % 2 === 1 }));
  for (const name of new Set(panel.bays.map(nameOf))) {
    const alike = panel.bays.filter((bay) => nameOf(bay) === name);
    const pressings = alike[0].service ? [] : PRESSED[panel.pressing](kit).map(upright);
    add(name, footed(panel, kit.group(sheet(kit, panel, [0, -HALF, 0, 0, 0, HALF]), ...pressings), alike[0].y), {
      copies: seats(alike),
    });
    addEngraving(kit, add, name, () => plateEngraving(kit, panel), seats(alike));
  }
  add('lining', lined(sheet(kit, panel, [-SKIN, HALF, -SKIN, 0, -SKIN, -HALF]), 0), { copies: seats(panel.bays) });
}
