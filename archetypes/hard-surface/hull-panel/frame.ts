// The bolted frame whose outer faces are the four sockets.

import type { Placement, Vec3 } from '../../../src/authoring/index.js';
import type { Piece } from '../finish.js';
import { BOTH_SIDES, type HardKit, spaced } from '../forms.js';
import { addBolts } from '../modules/hardware.js';
import { mould, TRIM } from '../modules/moulding.js';
import { lockWhere, PANEL_EDGE } from '../sockets.js';
import { bend, FRAME, footed, outwardAt, type Panel, SKIN, stations } from './skin.js';

const { back, front } = PANEL_EDGE;
const [FACE, REAR] = [front + FRAME.chamfer, back - FRAME.chamfer];
const GROOVE = 0.028;

type Edge = 'bottom' | 'right' | 'top';

/** One edge of the panel's outline at a depth, drawn in from its sides and from its ends. It runs counter-clockwise. */
function edgeAt(panel: Panel, edge: Edge, fromSides: number, fromEnds: number, z: number): Vec3[] {
  const [reach, top] = [panel.width / 2 - fromSides, panel.height - fromEnds];
  if (edge === 'right') return [fromEnds, top].map((y) => bend(panel, reach, y, z));
  const xs = stations(panel, -reach, reach);
  return edge === 'bottom'
    ? xs.map((x) => bend(panel, x, fromEnds, z))
    : xs.toReversed().map((x) => bend(panel, x, top, z));
}

/** A member of the frame. Its profile is (how far outside the panel's outline, z). */
function member(kit: HardKit, panel: Panel, edge: Edge): Piece {
  const { width, chamfer } = FRAME;
  const [sides, ends] = [panel.hidden.sides, panel.hidden.ends].map((hidden) => (hidden ? 0 : 1));
  const groove = (sides || ends) && !kit.isFar ? [0, -0.105, -GROOVE, -0.075, -GROOVE, -0.015, 0, 0.015] : [];
  const profile = kit.isFar
    ? [-width, 0, -width, REAR, 0, back, 0, front, -width, FACE, -width, 0]
    : [
        -width - 0.045,
        0.01 - SKIN,
        -width,
        REAR,
        -chamfer,
        REAR,
        0,
        back,
        ...groove,
        0,
        front,
        -chamfer,
        FACE,
        -width,
        FACE,
        -width - 0.035,
        -0.015,
      ];
  const bar = mould(kit, [TRIM, ...profile], (out, z) => {
    const isInGroove = out >= -GROOVE && z > back && z < front;
    return edgeAt(panel, edge, -out * (isInGroove ? sides : 1), -out * (isInGroove ? ends : 1), z);
  });
  const lips = [back, front].flatMap((z) => edgeAt(panel, edge, 0, 0, z));
  return lockWhere(bar, (x, y, z) =>
    lips.some((at) => Math.abs(at[0] - x) + Math.abs(at[1] - y) + Math.abs(at[2] - z) < 1e-4),
  );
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

export function addFrame(kit: HardKit, panel: Panel): void {
  const bead = [-GROOVE - 0.004, -0.074, -0.008, -0.056, -0.008, -0.034, -GROOVE - 0.004, -0.016];
  const sealed = (edge: Edge, isHidden: boolean): Piece[] => [
    footed(panel, member(kit, panel, edge)),
    ...(isHidden || kit.isFar
      ? []
      : [mould(kit, bead, (out, z) => edgeAt(panel, edge, -out, -out, z)).surface('rubber')]),
  ];
  kit.part('frame-ends', [...sealed('bottom', panel.hidden.ends), ...sealed('top', panel.hidden.ends)]);
  kit.part('frame-sides', sealed('right', panel.hidden.sides), { mirror: ['x'] });
  addBolts(kit, kit.part.bind(kit), 'bolts', 0.026, boltPlaces(panel));
}
