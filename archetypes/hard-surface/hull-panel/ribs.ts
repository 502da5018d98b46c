// What stiffens the plating: ribs and butt straps over its seams, pressings in its bays, and the frames behind it.
import { circle, type Placement, smoothstep, times, type Vec2 } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { boltCircle, sidesOf } from '../fittings.js';
import { BOTH_SIDES, boss, bothHalves, type HardKit, lathe, section, spaced } from '../forms.js';
import { studsAt } from '../services.js';
import { along, type Bay, bend, layOn, levelSeams, outwardAt, type Panel, SKIN, setOn, uprightSeams } from './skin.js';

/** Ribs end inside the frame. */
const END = 0.07;
const STRAP = { half: 0.085, proud: 0.018 };
const RIB_DEPTHS = { rings: 0.19, fins: 0.24, waffle: 0.095 };

function levelBar(kit: HardKit, panel: Panel, y: number, outline: (x: number) => Vec2[]): Piece {
  const reach = panel.width / 2 - END;
  return along(kit, panel, -reach, reach, (x) => outline(x).map(([across, z]) => [y + across, z]));
}

function uprightBar(kit: HardKit, panel: Panel, x: number, outline: Vec2[]): Piece {
  // A little deeper in the plating than the level bars, or their buried faces would coincide where they cross.
  const sunk = (z: number): number => (z < 0 && z > -SKIN ? z + 0.3 * (-SKIN / 2 - z) : z);
  const rings = [END, panel.height - END].map((y) => outline.map(([across, z]) => [across, y, sunk(z)] as const));
  return setOn(panel, kit.loft(rings, { faceted: true }), x, 0);
}

const strap = (proud: number): Vec2[] => bothHalves([STRAP.half + 0.012, -0.015], [STRAP.half, proud]);

/** T-sections that follow the curve, held square by brackets. */
function rings(kit: HardKit, panel: Panel): Piece[] {
  const depth = RIB_DEPTHS.rings;
  const tee = kit.isFar
    ? bothHalves([0.03, -0.02], [0.06, depth])
    : bothHalves([0.022, -0.02], [0.022, depth - 0.04], [0.07, depth - 0.04], [0.07, depth]);
  const bars = levelSeams(panel).map((y) => levelBar(kit, panel, y, () => tee));
  if (kit.isFar) return bars;
  // Its foot is deeper in the plating than the rib's, or the two would coincide in the seam.
  const bracket = section(
    kit,
    0.03,
    [-0.024, -0.22],
    [0.04, -0.22],
    [depth - 0.02, -0.045],
    [depth - 0.02, 0.045],
    [0.04, 0.22],
    [-0.024, 0.22],
  );
  const xs = [...uprightSeams(panel), ...BOTH_SIDES.map((side) => side * (panel.width / 2 - END - 0.03))];
  const brackets = levelSeams(panel).flatMap((y) => xs.map((x) => setOn(panel, bracket, x, y)));
  return [...bars, ...brackets, ...uprightSeams(panel).map((x) => uprightBar(kit, panel, x, strap(STRAP.proud)))];
}

/** Upright webs with lightening holes, sniped at both ends. */
function fins(kit: HardKit, panel: Panel): Piece[] {
  const [depth, top] = [RIB_DEPTHS.fins, panel.height - END];
  const edge: Vec2[] = [
    [0.05, END],
    [depth, END + 0.3],
    [depth, top - 0.3],
    [0.05, top],
  ];
  const holes = spaced(kit.isFar ? 0 : 3 * panel.height - 2, 0.31).map((y) =>
    circle(0.062, sidesOf(kit, 12)).map(([across, up]): Vec2 => [0.125 + across, panel.height / 2 + y + 1.35 * up]),
  );
  const web = kit.extrude([[-0.02, END], ...edge, [-0.02, top]], { depth: 0.04, holes }).turn('y', -90);
  if (kit.isFar) return uprightSeams(panel).map((x) => setOn(panel, web, x, 0));
  const rider = section(
    kit,
    0.11,
    ...edge.map(([z, y]): Vec2 => [z + 0.02, y]),
    ...edge.map(([z, y], at): Vec2 => [z - 0.016, y + [0.012, 0.012, -0.012, -0.012][at]]).reverse(),
  );
  return [
    ...uprightSeams(panel).flatMap((x) => [
      setOn(panel, kit.group(web, trim(rider)), x, 0),
      uprightBar(kit, panel, x, strap(STRAP.proud + 0.008)),
    ]),
    ...levelSeams(panel).map((y) => levelBar(kit, panel, y, () => strap(STRAP.proud - 0.004))),
  ];
}

/** Top-hat sections both ways, with a bolted node at each crossing. */
function waffle(kit: HardKit, panel: Panel): Piece[] {
  const depth = RIB_DEPTHS.waffle;
  const hat = (top: number, x = 0): Vec2[] =>
    bothHalves([0.095, -0.015], [0.045, top - 0.045 * smoothstep(0.3, 0.1, panel.width / 2 - Math.abs(x))]);
  const bars = [
    ...levelSeams(panel).map((y) => levelBar(kit, panel, y, (x) => hat(depth, panel.curve === 'flat' ? 0 : x))),
    ...uprightSeams(panel).map((x) => uprightBar(kit, panel, x, hat(depth - 0.015))),
  ];
  if (kit.isFar) return bars;
  const top = depth + 0.02;
  const node = kit.group(
    trim(lathe(kit, sidesOf(kit), [0.19, -0.03], [0.165, top], [0.07, top], [0.05, top + 0.025], [0, top + 0.025])),
    ...studsAt(kit, 0.024, boltCircle({ position: [0, top, 0] }, 0.118, 6)),
  );
  return [...bars, ...levelSeams(panel).flatMap((y) => uprightSeams(panel).map((x) => layOn(panel, node, x, y)))];
}

/** Two rows along each butt strap. */
function rivetPlaces(panel: Panel): Placement[] {
  const at = (x: number, y: number, z: number): Placement => ({
    position: bend(panel, x, y, z),
    normal: outwardAt(panel, x),
  });
  if (panel.ribs === 'waffle') return [];
  return BOTH_SIDES.flatMap((side) =>
    panel.ribs === 'rings'
      ? uprightSeams(panel).flatMap((x) =>
          times(panel.height, (row) =>
            spaced(4, 0.16).map((y) => at(x + 0.048 * side, row + 0.5 + y, STRAP.proud)),
          ).flat(),
        )
      : levelSeams(panel).flatMap((y) =>
          times(panel.width, (column) =>
            spaced(4, 0.18).map((x) => at(column + 0.5 - panel.width / 2 + x, y + 0.048 * side, STRAP.proud - 0.009)),
          ).flat(),
        ),
  );
}

function pressing(kit: HardKit, panel: Panel, { x, y }: Bay): Piece[] {
  if (panel.pressing === 'beads') {
    const bead = boss(kit, [0.07, 0.56, 0.02], [0.025, -0.012], [-0.008, 0.026]);
    return spaced(3, 0.21).map((across) => layOn(panel, bead, x + across, y));
  }
  if (panel.pressing === 'cross') {
    const arm = (proud: number): Piece => boss(kit, [0.06, 0.8, 0.018], [0.04, -0.035], [-0.006, proud]);
    return [
      layOn(
        panel,
        kit.group(
          arm(0.022).turn('y', 45),
          arm(0.028).turn('y', -45),
          lathe(kit, sidesOf(kit, 12), [0.13, -0.015], [0.085, 0.042], [0, 0.042]),
        ),
        x,
        y,
      ),
    ];
  }
  return [
    layOn(panel, boss(kit, [0.52, 0.52, 0.09], [0.075, -0.035], [0, 0.03], [-0.05, 0.03], [-0.075, 0.012]), x, y),
  ];
}

/** The inboard side: a frame behind every seam, and a stringer across each row of bays. */
function framing(kit: HardKit, panel: Panel): Piece {
  const beam = (half: number, depth: number): Vec2[] => bothHalves([half, 0.01 - SKIN], [0.6 * half, -depth]);
  return kit.group(
    ...uprightSeams(panel).map((x) => uprightBar(kit, panel, x, beam(0.07, 0.14))),
    ...levelSeams(panel).map((y) => levelBar(kit, panel, y, () => beam(0.07, 0.125))),
    ...times(panel.height, (row) => levelBar(kit, panel, row + 0.5, () => beam(0.03, 0.1))),
  );
}

export function addRibs(kit: HardKit, panel: Panel): void {
  kit.part('ribs', { rings, fins, waffle }[panel.ribs](kit, panel));
  if (kit.isFar) return;
  kit.part('framing', framing(kit, panel));
  const pressings = panel.bays.filter(({ service }) => !service).flatMap((bay) => pressing(kit, panel, bay));
  kit.part('pressings', pressings);
  if (kit.isNear)
    kit.part('rivets', lathe(kit, 6, [0.024, -0.002], [0.014, 0.014], [0, 0.018]), { copies: rivetPlaces(panel) });
}
