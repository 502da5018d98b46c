// What stiffens the plating: ribs and butt straps over its seams, and the frames behind it.

import { clamp, mix, type Placement, times, type Vec3 } from '../../../src/authoring/index.js';
import { brass, type Piece, trim } from '../finish.js';
import { boltCircle } from '../fittings.js';
import { BOTH_SIDES, bothHalves, type HardKit, spaced, upright } from '../forms.js';
import { addBolts, pointsOf } from '../modules/hardware.js';
import { ACCENT, type Coat, mould, type Profile, roundedBox, TRIM, turned, web } from '../modules/moulding.js';
import { graded } from '../modules/quality.js';
import { studsAt } from '../services.js';
import { bend, footed, levelSeams, outwardAt, type Panel, SKIN, seatAt, stations, uprightSeams } from './skin.js';

/** Ribs end inside the frame. */
const END = 0.09;
const STRAP = { half: 0.08, proud: 0.018 };
const RIB_DEPTHS = { rings: 0.19, fins: 0.24, waffle: 0.095 };
/** Over this length a deep rib sinks to the frame's own depth. */
const SNIPE = 0.26;

/** A section of (across, z) from its right half, which runs up from the plate. */
const barSection = (coat: Coat, ...half: number[]): Profile => [coat, ...bothHalves(...pointsOf(...half)).flat()];

/** The depth that is left of `z`, at a distance from a rib's end. */
const sniped = (z: number, fromEnd: number): number =>
  z > 0 ? mix(Math.min(z, 0.22 * z + 0.005), z, clamp(fromEnd / SNIPE)) : z;

/** Along a level seam at y = 0. */
function levelBar(kit: HardKit, panel: Panel, profile: Profile): Piece {
  const reach = panel.width / 2 - END;
  const xs = panel.curve === 'flat' ? [-reach, SNIPE - reach, reach - SNIPE, reach] : stations(panel, -reach, reach);
  return mould(
    kit,
    profile,
    (across, z) => xs.map((x) => bend(panel, x, across, sniped(z, reach - Math.abs(x)))).reverse(),
    { round: 0.009, wear: 1 },
  );
}

/** Up a seam at x = 0. */
function uprightBar(kit: HardKit, panel: Panel, profile: Profile): Piece {
  const { height } = panel;
  const ys = [END, END + SNIPE, height - END - SNIPE, height - END];
  const line = (across: number, z: number): Vec3[] =>
    ys.map((y) => [across, y, sniped(z, Math.min(y, height - y) - END)]);
  return footed(panel, mould(kit, profile, line, { round: 0.009, wear: 1 }));
}

const strap = (proud: number): Profile => barSection(TRIM, STRAP.half + 0.03, -0.02, STRAP.half, proud);

const levelSeats = (panel: Panel): Placement[] =>
  levelSeams(panel).map((y, at) => ({ position: [0, y, 0], mirrored: at > 0 }));
const uprightSeats = (panel: Panel): Placement[] =>
  uprightSeams(panel).map((x, at) => ({ ...seatAt(panel, x), mirrored: at === 1 }));
const crossings = (panel: Panel): Placement[] =>
  levelSeams(panel).flatMap((y) => uprightSeams(panel).map((x) => seatAt(panel, x, y)));

/** T-sections that follow the curve, held square by brackets. */
function rings(kit: HardKit, panel: Panel): void {
  const depth = RIB_DEPTHS.rings;
  const tee = kit.isFar
    ? barSection(TRIM, 0.03, -0.02, 0.06, depth)
    : [
        TRIM,
        0.024,
        -0.02,
        0.02,
        depth - 0.045,
        0.07,
        depth - 0.035,
        ACCENT,
        0.07,
        depth,
        -0.07,
        depth,
        TRIM,
        -0.07,
        depth - 0.035,
        -0.02,
        depth - 0.045,
        -0.024,
        -0.02,
      ];
  kit.part('ribs', levelBar(kit, panel, tee), { copies: levelSeats(panel) });
  if (kit.isFar) return;
  const bracket = trim(
    web(kit, 0.03, [-0.01, -0.27, 0.04, -0.26, depth - 0.02, -0.05, depth - 0.02, 0.05, 0.04, 0.26, -0.01, 0.27]),
  );
  kit.part('brackets', bracket.turn('y', -90), { copies: crossings(panel) });
  kit.part('straps', uprightBar(kit, panel, strap(STRAP.proud)), { copies: uprightSeats(panel) });
}

/** Upright webs with lightening holes, under a rider. */
function fins(kit: HardKit, panel: Panel): void {
  const depth = RIB_DEPTHS.fins;
  const seats = uprightSeats(panel);
  if (kit.isFar) {
    kit.part('ribs', uprightBar(kit, panel, barSection(TRIM, 0.02, -0.02, 0.05, depth)), { copies: seats });
    return;
  }
  const rider = barSection(ACCENT, 0, depth - 0.03, 0.055, depth - 0.03, 0.055, depth + 0.005);
  const toe = trim(
    web(kit, 0.034, [0, END, 0.045, END, depth - 0.015, END + SNIPE + 0.005, 0, END + SNIPE + 0.005]),
  ).turn('y', -90);
  const toes = kit.group(toe, toe.mirror('y').move(0, panel.height, 0));
  kit.part('ribs', [uprightBar(kit, panel, rider), toes, uprightBar(kit, panel, strap(STRAP.proud + 0.008))], {
    copies: seats,
  });
  const count = 3 * panel.height - 2;
  const [pitch, steps] = [(panel.height - 2 * (END + SNIPE)) / count, graded(kit, 3, 4)];
  // Between the cell's own rectangle, 0.1 out, and the hole.
  const cell = mould(
    kit,
    [TRIM, 0.1, 0.015, 0, 0.015, 0, -0.015, 0.1, -0.015],
    (out, x) => {
      const [hole, whole] = [roundedBox(0.11, 0.17, 0.055, steps), roundedBox(depth - 0.02, pitch, 0, steps)];
      return hole.map(
        ([z, y], at): Vec3 => [x, mix(y, whole[at][1], 10 * out), depth / 2 - 0.005 - mix(z, whole[at][0], 10 * out)],
      );
    },
    { wrap: true, round: 0.008 },
  );
  kit.part('webs', cell, {
    copies: uprightSeams(panel).flatMap((x) => spaced(count, pitch).map((y) => seatAt(panel, x, panel.height / 2 + y))),
  });
  kit.part('straps', levelBar(kit, panel, strap(STRAP.proud - 0.004)), { copies: levelSeats(panel) });
}

/** Top-hat sections both ways, with a bolted node at each crossing. */
function waffle(kit: HardKit, panel: Panel): void {
  const depth = RIB_DEPTHS.waffle;
  const hat = (top: number): Profile => barSection(TRIM, 0.1, -0.02, 0.04, top);
  kit.part('ribs', levelBar(kit, panel, hat(depth)), { copies: levelSeats(panel) });
  kit.part('uprights', uprightBar(kit, panel, hat(depth - 0.015)), { copies: uprightSeats(panel) });
  if (kit.isFar) return;
  const top = depth + 0.02;
  const node = kit.group(
    turned(kit, [ACCENT, 0.19, -0.03, 0.165, top, 0.06, top]),
    brass(turned(kit, [0.07, top - 0.002, 0.05, top + 0.022, 0, top + 0.028])),
    ...studsAt(kit, 0.022, boltCircle({ position: [0, top, 0] }, 0.115, 6)),
  );
  kit.part('nodes', upright(node), { copies: crossings(panel) });
}

/** A row along each rib's crown, and two along each butt strap. */
function strapBolts(panel: Panel): Placement[] {
  const at = (x: number, y: number, z: number): Placement => ({
    position: bend(panel, x, y, z),
    normal: outwardAt(panel, x),
  });
  if (panel.ribs === 'waffle') return [];
  const crowns =
    panel.ribs === 'rings'
      ? levelSeams(panel).flatMap((y) =>
          spaced(3 * panel.width - 2, 1 / 3).map((x) => at(x, y, RIB_DEPTHS.rings - 0.004)),
        )
      : uprightSeams(panel).flatMap((x) =>
          spaced(3 * panel.height - 2, 0.32).map((y) => at(x, panel.height / 2 + y, RIB_DEPTHS.fins + 0.005)),
        );
  const rows = BOTH_SIDES.flatMap((side) =>
    panel.ribs === 'rings'
      ? uprightSeams(panel).flatMap((x) =>
          times(panel.height, (row) =>
            spaced(3, 0.17).map((y) => at(x + 0.042 * side, row + 0.5 + y, STRAP.proud - 0.004)),
          ).flat(),
        )
      : levelSeams(panel).flatMap((y) =>
          times(panel.width, (column) =>
            spaced(3, 0.22).map((x) => at(column + 0.5 - panel.width / 2 + x, y + 0.042 * side, STRAP.proud - 0.008)),
          ).flat(),
        ),
  );
  return [...crowns, ...rows];
}

export function addRibs(kit: HardKit, panel: Panel): void {
  ({ rings, fins, waffle })[panel.ribs](kit, panel);
  if (kit.isFar) return;
  // The inboard side has a frame behind every seam.
  const beam = (depth: number): Profile => barSection(TRIM, -0.09, 0.01 - SKIN, -0.04, -depth);
  kit.part('frames', uprightBar(kit, panel, beam(0.125)), { copies: uprightSeats(panel) });
  kit.part('stringers', levelBar(kit, panel, beam(0.115)), { copies: levelSeats(panel) });
  addBolts(kit, kit.part.bind(kit), 'strap-bolts', 0.018, strapBolts(panel));
}
