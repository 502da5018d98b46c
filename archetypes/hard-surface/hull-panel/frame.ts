// The bolted frame whose outer faces are the four sockets, and the plating inside it.
import { type Placement, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { BOTH_SIDES, type HardKit, spaced, tiledFlat } from '../forms.js';
import { stud } from '../services.js';
import { lockWhere, PANEL_EDGE } from '../sockets.js';
import { along, bend, FRAME, outwardAt, type Panel, SKIN, stations } from './skin.js';

const { back, front } = PANEL_EDGE;
const [FACE, REAR] = [front + FRAME.chamfer, back - FRAME.chamfer];
const GROOVE = 0.028;
/** Half the gap between two plates. */
const SEAM = 0.012;

/** The panel's outline at a depth, drawn in from its sides and from its ends. */
function ring(panel: Panel, fromSides: number, fromEnds: number, z: number): Vec3[] {
  const xs = stations(panel, fromSides - panel.width / 2, panel.width / 2 - fromSides);
  return [
    ...xs.map((x) => bend(panel, x, fromEnds, z)),
    ...xs.toReversed().map((x) => bend(panel, x, panel.height - fromEnds, z)),
  ];
}

const ringsOf = (panel: Panel, ...profile: Vec2[]): Vec3[][] =>
  profile.map(([inset, z]) => ring(panel, inset, inset, z));

function frame(kit: HardKit, panel: Panel): Piece {
  const { width, chamfer } = FRAME;
  const [backLip, frontLip] = ringsOf(panel, [0, back], [0, front]);
  const loft = (...rings: Vec3[][]): Piece =>
    lockWhere(kit.loft([backLip, ...rings, backLip], { open: true, faceted: true }), (x, y, z) =>
      [backLip, frontLip].some((lip) =>
        lip.some((at) => Math.abs(at[0] - x) + Math.abs(at[1] - y) + Math.abs(at[2] - z) < 1e-4),
      ),
    );
  if (kit.isFar) return loft(frontLip, ...ringsOf(panel, [width, FACE], [width, REAR]));
  const [sides, ends] = [panel.hidden.sides, panel.hidden.ends].map((hidden) => (hidden ? 0 : GROOVE));
  const groove =
    sides || ends
      ? [
          ring(panel, 0, 0, -0.095),
          ring(panel, sides, ends, -0.075),
          ring(panel, sides, ends, -0.015),
          ring(panel, 0, 0, 0.005),
        ]
      : [];
  const body = ringsOf(panel, [chamfer, FACE], [width, FACE], [width + 0.025, -0.03], [width, REAR], [chamfer, REAR]);
  return loft(...groove, frontLip, ...body);
}

function boltPlaces(panel: Panel): Placement[] {
  const { width, height } = panel;
  const inset = (FRAME.width + FRAME.chamfer) / 2;
  // Each sits in the middle of a facet, which lies a little inside the true curve.
  const at = (x: number, y: number): Placement => ({
    position: bend(panel, x, y, FACE - 0.004),
    normal: outwardAt(panel, x),
  });
  return BOTH_SIDES.flatMap((side) => [
    ...spaced(3 * width, 1 / 3).map((x) => at(x, height / 2 + side * (height / 2 - inset))),
    ...spaced(3 * height, 1 / 3).map((y) => at(side * (width / 2 - inset), height / 2 + y)),
  ]);
}

function plating(kit: HardKit, panel: Panel): Piece {
  const [reach, top] = [panel.width / 2 - 0.08, panel.height - 0.08];
  const sheet = (left: number, right: number, low: number, high: number): Piece =>
    along(kit, panel, Math.max(left, -reach), Math.min(right, reach), () => {
      const [from, to] = [Math.max(low, 0.08), Math.min(high, top)];
      return [
        [from, -SKIN],
        [to, -SKIN],
        [to, 0],
        [from, 0],
      ];
    });
  if (kit.isFar) return sheet(-reach, reach, 0, top);
  const half = 0.5 - SEAM;
  return kit.group(...panel.bays.map(({ x, y }) => sheet(x - half, x + half, y - half, y + half)));
}

export function addFrame(kit: HardKit, panel: Panel): void {
  const facings = [0, -panel.width / 2, panel.width / 2].flatMap((x) =>
    BOTH_SIDES.map((side) => vec.scale(outwardAt(panel, x), side)),
  );
  kit.part('frame', trim(tiledFlat(frame(kit, panel), ...facings)));
  kit.part('plating', plating(kit, panel));
  if (kit.isFar) return;
  if (!(panel.hidden.sides && panel.hidden.ends)) {
    const bead = ringsOf(panel, [GROOVE + 0.004, -0.072], [0.008, -0.056], [0.008, -0.034], [GROOVE + 0.004, -0.018]);
    kit.part('gasket', kit.loft(bead, { open: true, faceted: true }).surface('rubber'));
  }
  if (kit.isNear) kit.part('bolts', stud(kit, 0.028), { copies: boltPlaces(panel) });
}
