// Where passages cross: an arm for each way, mitred to its neighbours, with a frame on each mitre and a turret on top.

import { type Collider, type Random, rectangle, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, type Piece, steel, trim } from '../finish.js';
import { screen } from '../fittings.js';
import { BOTH_SIDES, type HardKit, upright } from '../forms.js';
import { SECTIONS } from '../labels.js';
import { READOUT } from '../screens.js';
import { boxIn, facetBox, KEEL, plugBox } from './colliders.js';
import { addCaps, CAP_DEPTH } from './flange.js';
import { bothSidesOf, type Frame, frameAt, frameIn, reversed } from './frames.js';
import { addEngraving, flask, grab, lid, pipe, plaque } from './hardware.js';
import { addCabinLamps, liningEngraving, liningStrakes, sideStrake } from './lining.js';
import { ACCENT, pad, TRIM, turned } from './moulding.js';
import { addPanels, type Panelling, type Role } from './panels.js';
import {
  innerRib,
  outerRib,
  outerStrakes,
  RIB_CHOICES,
  type RibStyle,
  ribEngraving,
  rubbingStrake,
  type Span,
  strakeEngraving,
} from './plating.js';
import { type Side, TURNS } from './ports.js';
import { affords, FIRST_EXTRAS, MORE_EXTRAS, sparing } from './quality.js';
import {
  type AddPart,
  AXIS,
  bore,
  CEILING,
  CELL,
  END,
  FACET,
  FLOOR,
  HALF_WIDTH,
  onFacet,
  ROOF,
  ring,
  skin,
  tube,
  WALL,
} from './section.js';
import { warm } from './surfaces.js';
import { addTurret, CROWNS, type Crown, turretBox } from './turret.js';

export const REACH = CELL / 2;
const MIDDLE = frameAt(0);
const DIAGONALS = [45, 135, 225, 315];

export interface Hub {
  readonly open: readonly Side[];
  readonly capped: readonly Side[];
  /** What a hub of three ways has in place of its back arm. */
  readonly wall?: Panelling;
  readonly crown: Crown;
  readonly ribs: RibStyle;
  readonly section: number;
}

export function planHub(open: readonly Side[], capped: readonly Side[], crown: Crown | 'any', random: Random): Hub {
  const section = random('section').integer(0, SECTIONS.length - 1);
  const roles = random('wall').pick<Role[]>([
    ['viewport', 'viewport'],
    ['hatch', 'vent'],
    ['viewport', 'vent'],
  ]);
  const panels = roles.map((role, at) => ({ ...frameIn(frameAt(0, 180), [at - 0.5, 0, HALF_WIDTH]), role }));
  return {
    open,
    capped,
    wall: open.length + capped.length === 3 ? { panels, width: 0.92, window: 'tall', section } : undefined,
    crown: random('crown').choose(crown, CROWNS),
    ribs: random('ribs').pick(RIB_CHOICES),
    section,
  };
}

const facing = (side: Side): Frame => frameAt(0, TURNS[side]);
export const HUB_LEGS = DIAGONALS.map((turn) => frameIn(frameAt(0, turn), [0.42, 0, 0]));

/** Where an arm along +Z meets its neighbours. */
export const mitre = (outline: readonly Vec2[]): Vec3[] => outline.map(([x, y]) => [x, y, Math.abs(x)]);

/** The squares that the mitres leave open at the top and the bottom of an outline, each facing up. */
export const squaresOf = (kit: HardKit, outline: readonly Vec2[]): Piece[] =>
  [Math.min, Math.max].map((extreme) => {
    const level = extreme(...outline.map(([, y]) => y));
    const side = 2 * Math.max(...outline.filter(([, y]) => Math.abs(y - level) < 1e-9).map(([x]) => x));
    return lid(kit, rectangle(side, side), level);
  });

/** One side of a passage along X, from mitre to mitre, on the side of +Z. It faces away from the axis. */
export function sideWall(kit: HardKit, outline: readonly Vec2[]): Piece {
  const heights = outline.map(([, y]) => y);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const right = outline.filter(([x]) => x > 0).sort((a, b) => a[1] - b[1] || (a[1] < AXIS ? a[0] - b[0] : b[0] - a[0]));
  const profile = right.slice(
    right.findLastIndex(([, y]) => y < low + 1e-9),
    right.findIndex(([, y]) => y > high - 1e-9) + 1,
  );
  const rows = profile.map(([out, y]) => BOTH_SIDES.map((side): Vec3 => [side * out, y, out]));
  return kit.sheet(rows, { faceted: true });
}

function coarseHub(kit: HardKit, hub: Hub): Piece {
  const [outside, inside] = [skin(WALL), bore(0)];
  const arm = (side: Side, reach: number): Piece =>
    kit
      .group(
        tube(kit, [mitre(outside), ring(outside, reach - END)]),
        tube(kit, [ring(inside, reach - END), mitre(inside)]),
      )
      .turn('y', TURNS[side]);
  const [[keel], [floor, ceiling]] = [outside, inside].map((outline) => squaresOf(kit, outline));
  return kit.group(
    ...hub.open.map((side) => arm(side, REACH)),
    ...hub.capped.map((side) => arm(side, REACH - CAP_DEPTH)),
    ...(hub.wall ? [kit.group(sideWall(kit, outside), sideWall(kit, inside).flip()).turn('y', 180)] : []),
    keel.flip(),
    floor,
    ceiling.flip(),
  );
}

/** Half of a passage's skin and lining, but for the flat of its side. */
const shellOf = (kit: HardKit, span: Span): Piece[] => [
  ...outerStrakes(kit, span),
  ...BOTH_SIDES.map((side) => rubbingStrake(kit, side, span)),
  liningStrakes(kit, span),
];
const sidesOf = (kit: HardKit, span: Span): Piece[] => [sideStrake(kit, WALL, span), sideStrake(kit, 0, span)];

/** A capped arm is the same as an open one, and runs on into its cap. */
function addArms(kit: HardKit, add: AddPart, { open, capped }: Hub): void {
  const span: Span = (x) => [x, REACH - END - 0.085];
  const halves = bothSidesOf([...open, ...capped].map(facing));
  add('arms', kit.group(...shellOf(kit, span), ...sidesOf(kit, span)), { copies: halves });
  addCabinLamps(kit, add, 'arms', [0.5, 1.36], bothSidesOf(open.map(facing)));
  const doubler = (): Piece => pad(kit, 0.34, 0.26, 0.018, 0.05).place(onFacet(FACET.upperRight, WALL, 1.42, 0.55));
  addEngraving(
    kit,
    add,
    'arms',
    () => [...strakeEngraving(kit, span), ...liningEngraving(kit, span), doubler()],
    halves,
  );
}

/** A hatch in the deck, another under the turret with a ring of light, and the sump. They cover where the frames cross. */
function addCrossing(whole: HardKit, add: AddPart): void {
  const kit = sparing(whole, 0.4);
  const deck = turned(kit, [ACCENT, 0.64, -0.01, 0.62, 0.012, 0.52, 0.012, TRIM, 0.5, 0.02, 0, 0.024]).move(
    0,
    FLOOR,
    0,
  );
  const overhead = kit.group(
    turned(kit, [TRIM, 0.56, -0.01, 0.52, 0.11, 0.46, 0.11]),
    warm(turned(kit, [0.465, 0.105, 0.41, 0.125, 0.35, 0.105])),
    turned(kit, [ACCENT, 0.36, 0.1, 0.3, 0.13, 0, 0.14]),
    ...(kit.isNear ? [steel(grab(kit, 0.3, 0.07)).move(0, 0.13, 0)] : []),
  );
  const sump = turned(kit, [TRIM, 0.45, -0.03, 0.4, 0.17, 0, 0.2], { sides: 12 });
  add(
    'hatches',
    kit.group(
      deck,
      overhead.place({ position: [0, CEILING, 0], normal: vec.DOWN }),
      sump.place({ position: [0, KEEL, 0], normal: vec.DOWN }),
    ),
  );
}

/** One side of a passage along X, in two halves with a rib between. */
function addBackWall(kit: HardKit, add: AddPart, style: RibStyle): void {
  const back = frameAt(0, 90);
  const half = kit.group(...shellOf(kit, (x) => [0, x]), ...sidesOf(kit, (x) => [0.96, x]));
  addCabinLamps(kit, add, 'wall', [0.36, 0.36], [back, reversed(back)]);
  add('wall', half, { copies: [back, reversed(back)] });
  add('wall-rib', kit.group(outerRib(kit, style), innerRib(kit)), { copies: [back] });
}

/** In the corner between two arms: an air flask that bears the section's number, with its gauge and its main. */
function column(kit: HardKit, { section }: Hub): Piece {
  const tank = flask(kit, 0.235, 1.4).move(0, 1.72, 0);
  if (kit.isFar) return tank;
  const main = steel(
    pipe(
      kit,
      [
        [0, 2.42, 0],
        [0, 2.72, 0],
        [0, 2.72, -0.8],
      ],
      0.034,
    ),
  );
  if (!kit.isNear) return kit.group(tank, main);
  const onFace = (piece: Piece, y: number, z: number): Piece => upright(piece).move(0, y, z);
  return kit.group(
    tank,
    main,
    onFace(trim(pad(kit, 0.29, 0.46, 0.07)), 1.7, 0.18),
    onFace(plaque(kit, SECTIONS[section], 0.2), 1.79, 0.25),
    ...(affords(kit, FIRST_EXTRAS) ? [onFace(screen(kit, READOUT, 0.2, 0.012), 1.575, 0.25)] : []),
  );
}

/** The corners that have an open arm to each side. */
const cornersOf = ({ open }: Hub): Frame[] =>
  DIAGONALS.filter((turn) =>
    [turn - 45, (turn + 45) % 360].every((way) => open.some((side) => TURNS[side] === way)),
  ).map((turn) => frameIn(frameAt(0, turn), [0, 0, 2.12]));

export function addHub(kit: HardKit, add: AddPart, hub: Hub): void {
  addCaps(
    kit,
    add,
    hub.capped.map((side) => frameIn(facing(side), [0, 0, REACH - CAP_DEPTH])),
  );
  addTurret(kit, add, hub.crown, hub.wall !== undefined);
  add('columns', column(kit, hub), { copies: cornersOf(hub) });
  if (kit.isFar) {
    add('hull', coarseHub(kit, hub));
    return;
  }
  addArms(kit, add, hub);
  addCrossing(kit, add);
  if (hub.wall) {
    addBackWall(kit, add, hub.ribs);
    addPanels(kit, add, hub.wall);
  }
  const mitres = DIAGONALS.map((turn) => frameAt(0, turn));
  add('mitres', kit.group(outerRib(kit, hub.ribs), innerRib(kit)).scale(Math.SQRT2, 1, 1), {
    copies: mitres,
  });
  addEngraving(kit, add, 'mitres', () => ribEngraving(kit, hub.ribs, Math.SQRT2), mitres);
  const pole = accent(grab(sparing(kit, 0), 0.8, 0.09, 0.021)).turn('z', 90);
  if (affords(kit, MORE_EXTRAS))
    add('handrails', pole.move((HALF_WIDTH - 0.06) * Math.SQRT2, AXIS, 0), { copies: mitres });
}

const SLOPES = [FACET.lowerRight, FACET.upperRight, FACET.upperLeft, FACET.lowerLeft];

function armBoxes(side: Side, reach: number): Collider[] {
  const frame = facing(side);
  return [
    ...[FACET.left, FACET.right].map((facet) => facetBox(frame, facet, HALF_WIDTH, reach)),
    ...SLOPES.map((facet) => facetBox(frame, facet, 0.95, reach)),
  ];
}

/** Opposite arms share one roof and one floor. */
function deckBoxes({ open, capped }: Hub): Collider[] {
  const reachOf = (side: Side): number => (open.includes(side) ? REACH : capped.includes(side) ? REACH - CAP_DEPTH : 0);
  return [FACET.roof, FACET.keel].flatMap((facet) => [
    facetBox(facing('front'), facet, -reachOf('back'), reachOf('front')),
    facetBox(facing('right'), facet, -reachOf('left'), reachOf('right')),
  ]);
}

export function hubBoxes(hub: Hub): Collider[] {
  const back = facing('right');
  return [
    ...hub.open.flatMap((side) => armBoxes(side, REACH)),
    ...hub.capped.flatMap((side) => [
      ...armBoxes(side, REACH - CAP_DEPTH),
      plugBox(facing(side), REACH - CAP_DEPTH - 0.1, REACH - 0.1),
    ]),
    ...(hub.wall
      ? [FACET.lowerRight, FACET.right, FACET.upperRight].map((facet) => facetBox(back, facet, -1.15, 1.15))
      : []),
    ...deckBoxes(hub),
    boxIn(MIDDLE, [0, (KEEL + FLOOR) / 2, 0], [1.9, FLOOR - KEEL, 1.9]),
    boxIn(MIDDLE, [0, (CEILING + ROOF) / 2, 0], [1.9, WALL, 1.9]),
    turretBox(hub.crown),
  ];
}
