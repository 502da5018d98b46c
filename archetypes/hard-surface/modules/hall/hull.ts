// All of a hall's hull but its walls: the belly and the deck, the eaves, the dome with its lantern, and the ribs.

import { radians, type Vec2, vec } from '../../../../src/authoring/index.js';
import { accent, lit, type Piece, steel, trim } from '../../finish.js';
import { bolt } from '../../fittings.js';
import { type HardKit, spaced } from '../../forms.js';
import { weldBead } from '../../seams.js';
import { addEngraving, beacon } from '../hardware.js';
import { ACCENT, PAINT, TRIM } from '../moulding.js';
import { dealt } from '../plating.js';
import { graded, sparing } from '../quality.js';
import { type AddPart, DECK } from '../section.js';
import { awash, lined, treaded, warm } from '../surfaces.js';
import {
  ATTIC,
  BELLY,
  CORNERS,
  DIAGONALS,
  DOME,
  domeOf,
  EAVES,
  EIGHTHS,
  eighth,
  type Hall,
  INNER,
  isBare,
  LANTERN,
  OUTER,
  rib,
  roundFacets,
  SILL,
  TO_CORNER,
  WAYS,
  WELL,
} from './form.js';

/** How far the eaves and the sill stand out from the wall. */
export const LEDGE = OUTER + 0.11;
/** Over the dome: the lantern's wall, and its cap. */
export const [LANTERN_WALL, LANTERN_CAP] = [0.42, 0.72];
/** The top of the kerb round a well, and its outer radius. */
export const KERB = { top: DECK + 0.1, radius: WELL + 0.17 };

const [[, ATTIC_FOOT], [ATTIC_RADIUS, ATTIC_HEAD]] = ATTIC;
const domeSteps = (kit: HardKit): number => graded(kit, 4, 7);
const atCorner = (points: readonly Vec2[]): Vec2[] => points.map(([radius, y]) => [radius * TO_CORNER, y]);

function belly(kit: HardKit, { hasWell }: Hall): Piece {
  const dish = hasWell
    ? [ACCENT, WELL, 0.2, WELL + 0.05, 0.1, WELL + 0.2, 0.1, TRIM, WELL + 0.3, 0.19, 2.75, BELLY - 0.04]
    : [ACCENT, 0, 0.08, 0.6, 0.09, TRIM, 0.7, 0.17, PAINT, 1.7, 0.19, 2.7, BELLY - 0.02, TRIM];
  return kit.group(
    eighth(kit, [...dish, 3.2, BELLY], hasWell ? roundFacets(kit) : 2),
    eighth(kit, [
      TRIM,
      3.2,
      BELLY,
      OUTER - 0.05,
      BELLY + 0.03,
      LEDGE,
      SILL - 0.06,
      LEDGE,
      SILL + 0.03,
      OUTER - 0.02,
      SILL + 0.07,
    ]),
  );
}

function deck(kit: HardKit, { hasWell }: Hall): Piece {
  const facets = hasWell ? roundFacets(kit) : graded(kit, 3, 5);
  const band = (from: number, to: number): Piece => eighth(kit, [from, DECK, to, DECK], to > 3 ? 1 : facets);
  const outer = [trim(band(INNER + 0.02, 3.15)), treaded(band(3.15, 2.72)), trim(band(2.72, 2.66))];
  if (!hasWell)
    return kit.group(
      ...outer,
      treaded(band(2.66, 2.2)),
      accent(band(2.2, 2.08)),
      treaded(band(2.08, 1.1)),
      trim(band(1.1, 0)),
    );
  const { top, radius } = KERB;
  return kit.group(
    ...outer,
    treaded(band(2.66, radius - 0.02)),
    eighth(kit, [ACCENT, radius, DECK - 0.01, radius - 0.02, top, WELL, top, TRIM, WELL, 0.48], facets),
    lit(eighth(kit, [WELL, 0.48, WELL, 0.4], facets)),
    eighth(kit, [TRIM, WELL, 0.4, WELL, 0.2], facets),
  );
}

/** The ledge outside, and within a cove whose lamp washes the attic. */
const eaves = (kit: HardKit): Piece =>
  kit.group(
    eighth(kit, [
      TRIM,
      OUTER - 0.02,
      EAVES - 0.03,
      LEDGE,
      EAVES + 0.02,
      LEDGE,
      ATTIC_FOOT - 0.04,
      OUTER - 0.04,
      ATTIC_FOOT + 0.03,
    ]),
    eighth(kit, [TRIM, INNER + 0.02, ATTIC_FOOT + 0.02, INNER - 0.2, ATTIC_FOOT - 0.04, INNER - 0.2, EAVES + 0.08]),
    warm(eighth(kit, [INNER - 0.2, EAVES + 0.08, INNER - 0.1, EAVES + 0.01])),
    eighth(kit, [TRIM, INNER - 0.1, EAVES + 0.01, INNER + 0.02, EAVES - 0.02]),
  );

function gore(kit: HardKit, hall: Hall): Piece {
  const [foot, next, ...rest] = domeOf(hall, domeSteps(kit));
  const ledge = [
    TRIM,
    ATTIC_RADIUS,
    ATTIC_HEAD - 0.05,
    ATTIC_RADIUS + 0.06,
    ATTIC_HEAD + 0.02,
    ATTIC_RADIUS,
    DOME.foot,
  ];
  const stripe = [0, 1].map((axis) => foot[axis] + 0.09 * domeSteps(kit) * (next[axis] - foot[axis]));
  return eighth(kit, [...ledge, ...foot, ACCENT, ...stripe, PAINT, ...next, ...rest.flat()], roundFacets(kit));
}

/** A ring of light hangs under its middle. */
function ceiling(kit: HardKit, hall: Hall): Piece {
  const facets = graded(kit, 2, 3);
  const vault = domeOf(hall, graded(kit, 3, 4), 0.16).reverse();
  const [[radius, y]] = vault;
  return kit.group(
    eighth(kit, [TRIM, 0, y - 0.16, radius - 0.25, y - 0.14], facets),
    warm(eighth(kit, [radius - 0.25, y - 0.14, radius + 0.05, y - 0.12], facets)),
    eighth(kit, [TRIM, radius + 0.05, y - 0.12, radius + 0.14, y + 0.02], facets),
    lined(eighth(kit, vault.flat(), facets), 0.7),
    eighth(kit, [TRIM, ...vault[vault.length - 1], 2.6, ATTIC_HEAD - 0.2, 2.9, ATTIC_HEAD - 0.2], facets),
  );
}

/** An eighth of it: warm over a room, and the colour of the sea over a moon pool. */
function lantern(kit: HardKit, { hasWell }: Hall): Piece {
  const facets = graded(kit, 2, 3);
  const [wall, rim] = [LANTERN - 0.08, LANTERN + 0.07];
  const cap = [TRIM, wall - 0.02, LANTERN_WALL - 0.04, rim, LANTERN_WALL, rim - 0.02, LANTERN_WALL + 0.07, ACCENT];
  const post = [0.1, LANTERN_WALL].map((y) => vec.polar(radians(67.5), wall + 0.02, y));
  return kit.group(
    eighth(kit, [TRIM, LANTERN + 0.2, -0.1, LANTERN + 0.12, 0.1, wall - 0.02, 0.16], facets),
    (hasWell ? lit : warm)(eighth(kit, [wall, 0.14, wall, LANTERN_WALL - 0.02], facets)),
    eighth(kit, [...cap, 0.55, LANTERN_CAP - 0.09, 0, LANTERN_CAP], facets),
    trim(kit.rod(post[0], post[1], 0.055, kit.isNear ? 6 : 4)),
  );
}

function ribs(kit: HardKit, hall: Hall): Piece {
  const keel: Vec2 = [hall.hasWell ? WELL + 0.15 : 0.6, hall.hasWell ? BELLY : 0.2];
  const frame = atCorner([
    [OUTER - 0.08, BELLY + 0.04],
    [OUTER + 0.02, SILL],
    [OUTER + 0.02, ATTIC_FOOT],
    [ATTIC_RADIUS, ATTIC_HEAD + 0.03],
  ]);
  const dome = domeOf(hall, domeSteps(kit));
  const within = atCorner([
    [2.68, ATTIC_HEAD - 0.12],
    [INNER, ATTIC_FOOT - 0.06],
    [INNER, DECK - 0.02],
  ]);
  return kit.group(
    awash(rib(kit, [keel, ...frame], 0.26, 0.08, 0.14)),
    rib(kit, [[DOME.radius + 0.1, ATTIC_HEAD], ...dome.slice(1)], 0.2, 0.05).set(PAINT),
    rib(kit, [...domeOf(hall, graded(kit, 3, 4), 0.16).reverse(), ...within], 0.2, 0.12, 0.06),
  );
}

function ribBolts(kit: HardKit): Piece[] {
  const z = (OUTER + 0.02) * TO_CORNER + 0.08;
  return spaced(10, 0.27).map((y) => steel(bolt(kit, 0.028)).place({ position: [0, 1.95 + y, z], normal: vec.FRONT }));
}

const goreWeld = (kit: HardKit, hall: Hall): Piece =>
  weldBead(
    kit,
    domeOf(hall, 7).map(([radius, y]) => [0, y, radius]),
    0.03,
  );

export function addHull(kit: HardKit, add: AddPart, hall: Hall): void {
  const reach = hall.hasWell ? KERB.radius - 0.05 : 1;
  const joint = (to: number): Piece =>
    rib(
      kit,
      [
        [to, DECK],
        [reach, DECK],
      ],
      0.07,
      0.004,
      0.004,
    );
  add('belly', awash(belly(kit, hall)), { copies: EIGHTHS });
  add('deck', deck(kit, hall), { copies: EIGHTHS });
  add('deck-joints', joint(INNER * TO_CORNER), { copies: CORNERS });
  // The first copy lends its paint to the rest, so it is one that no flange touches.
  add('eaves', eaves(kit), { copies: [...DIAGONALS, ...WAYS] });
  add('ceiling', ceiling(kit, hall), { copies: EIGHTHS });
  dealt(EIGHTHS, 2, 0, false).forEach((copies, variant) => {
    add(`gores-${variant}`, gore(kit, hall), { copies });
    addEngraving(kit, add, `gores-${variant}`, () => [goreWeld(kit, hall)], copies);
  });
  add('ribs', ribs(kit, hall), { copies: CORNERS });
  addEngraving(kit, add, 'ribs', () => ribBolts(kit), CORNERS);
  add('lantern', lantern(kit, hall).move(0, hall.top, 0), { copies: EIGHTHS });
  if (!isBare(kit))
    add(
      'beacon',
      beacon(sparing(kit, 0))
        .scale(1.2)
        .move(0, hall.top + LANTERN_CAP, 0),
    );
}
