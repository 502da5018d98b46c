// A hall at LOD2 and as an HLOD.

import type { Vec2, Vec3 } from '../../../../src/authoring/index.js';
import type { Piece } from '../../finish.js';
import { boss, bothHalves, type HardKit, radial } from '../../forms.js';
import { hlodRings, lockLips } from '../flange.js';
import { frameAt } from '../frames.js';
import { type Port, portOn } from '../ports.js';
import { type AddPart, bore, DECK, ring, skin, tube, WALL } from '../section.js';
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
  LANTERN,
  OUTER,
  REACH,
  SILL,
  TO_CORNER,
  WAYS,
  WELL,
} from './form.js';
import { LANTERN_CAP, LANTERN_WALL, LEDGE } from './hull.js';
import { cornersOf, EYE, onAttic, PORT } from './walls.js';

const FRONT: Port = portOn('front', REACH, 'passage', 'none');

/** A window's pane. One sees in through it at LOD2, which has no glass. */
const [PANE_X, PANE_Y] = [PORT.width / 2 - 0.14, PORT.height / 2 - 0.14];
const OPENING = bothHalves(...[-1, -1, 1, 1].map((up): Vec2 => [PANE_X, EYE + up * PANE_Y]));

/** Both faces of a wall, which meet through some rings. */
const wallThrough = (kit: HardKit, rings: readonly Vec3[][], high: number): Piece =>
  tube(kit, [ring(cornersOf(OUTER, BELLY, high), OUTER), ...rings, ring(cornersOf(INNER, DECK, high), INNER)]);

export function addCoarseHall(kit: HardKit, add: AddPart, hall: Hall): void {
  const { top, hasWell, ports, glazed } = hall;
  const [[, atticFoot], [atticRadius]] = ATTIC;
  const head: Vec2 = [atticRadius + 0.03, DOME.foot - 0.04];
  const dome = domeOf(hall, 2, -0.07).slice(1);
  const eighths = kit.group(
    eighth(kit, [
      INNER,
      DECK,
      ...(hasWell ? [0.97 * WELL, DECK + 0.05, 0.97 * WELL, 0.12] : [0, DECK, 0, 0.15]),
      OUTER,
      BELLY,
    ]),
    eighth(kit, [...head, ...dome.flat()]),
    eighth(kit, [LANTERN, top - 0.15, LANTERN, top + LANTERN_WALL + 0.07, 0, top + LANTERN_CAP + 0.08]),
    eighth(kit, [0, top - 0.2, 2.5, DOME.foot - 0.1, INNER, EAVES]),
  );
  add('hull', eighths, { copies: EIGHTHS });
  const attic = eighth(kit, [OUTER, EAVES, LEDGE, atticFoot - 0.1, ...head]);
  add('over-doors', attic, { copies: WAYS });
  add('over-windows', attic, { copies: DIAGONALS });
  if (hasWell) add('flasks', onAttic(boss(kit, [1.9, 0.6, 0], [0, -0.05], [-0.1, 0.56])), { copies: DIAGONALS });
  const post = [BELLY, atticFoot].map((y) =>
    [-1, 0, 1].map((side): Vec3 => [0.16 * side, y, OUTER * TO_CORNER + (side ? -0.08 : 0.13)]),
  );
  add('ribs', kit.sheet(post, { faceted: true }), { copies: CORNERS });
  add('window-walls', wallThrough(kit, [ring(OPENING, OUTER), ring(OPENING, INNER)], EAVES), { copies: glazed });
  const doorway = wallThrough(
    kit,
    [ring(skin(WALL), OUTER + 0.03), ...hlodRings(FRONT), ring(bore(0), INNER - 0.04)],
    EAVES,
  );
  add('flanges', lockLips(doorway, [FRONT]), { copies: ports.map(({ turn }) => frameAt(0, turn)) });
}

export function hallHlod(kit: HardKit, { top, hasWell, ports, glazed }: Hall): Piece {
  const [[, eaves]] = ATTIC;
  const eighths = kit.group(
    eighth(kit, [INNER, DECK, hasWell ? WELL : 0, SILL, OUTER, BELLY]),
    eighth(kit, [OUTER, eaves, 2.3, 0.4 * DOME.foot + 0.6 * top, 0, top + LANTERN_WALL]),
    eighth(kit, [0, top - 0.6, INNER, eaves]),
  );
  const blind = kit.group(eighth(kit, [OUTER, BELLY, OUTER, eaves]), eighth(kit, [INNER, eaves, INNER, DECK]));
  const doorways = ports.map(({ turn }) => wallThrough(kit, hlodRings(FRONT), eaves).turn('y', turn));
  return lockLips(
    kit.group(...radial(eighths, 'y', 8), ...doorways, ...glazed.map((frame) => blind.place(frame))),
    ports,
  );
}
