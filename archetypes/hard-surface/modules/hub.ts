// Where passages cross: an arm for each way, mitred to its neighbours, with a frame on each mitre and a turret on top.
import {
  type Collider,
  type Placement,
  type Random,
  rectangle,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { handwheel, lamp, printed } from '../fittings.js';
import { BOTH_SIDES, type HardKit, upright } from '../forms.js';
import { SECTIONS } from '../labels.js';
import { boxIn, facetBox, KEEL, plugBox } from './colliders.js';
import { addCaps, CAP_DEPTH } from './flange.js';
import { type Frame, frameAt, frameIn } from './frames.js';
import { latheUpTo, lid, pad } from './hardware.js';
import { addPanels, type Panelling, type Role } from './panels.js';
import { type Side, TURNS } from './ports.js';
import {
  type AddPart,
  AXIS,
  bore,
  CEILING,
  CELL,
  chamfered,
  END,
  FACET,
  FLOOR,
  HALF_WIDTH,
  onFacet,
  PAN,
  ROOF,
  ring,
  skin,
  tube,
  underFacet,
  WALL,
} from './section.js';
import { grating, pickRibs, type RibStyle, rib } from './shell.js';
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
    wall: open.length + capped.length === 3 ? { panels, width: 0.9, section } : undefined,
    crown: random('crown').choose(crown, CROWNS),
    ribs: pickRibs(random),
    section,
  };
}

const facing = (side: Side): Frame => frameAt(0, TURNS[side]);
export const HUB_LEGS = DIAGONALS.map((turn) => frameIn(frameAt(0, turn), [0.42, 0, 0]));

/** Where an arm along +Z meets its neighbours. */
export const mitre = (outline: readonly Vec2[]): Vec3[] => outline.map(([x, y]) => [x, y, Math.abs(x)]);

const outlinesOf = (kit: HardKit): Vec2[][] =>
  [skin(WALL), bore(0, kit.isFar ? FLOOR : PAN)].map((outline) => chamfered(kit, outline));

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

function addArms(kit: HardKit, add: AddPart, name: string, reach: number, sides: readonly Side[]): void {
  const copies = sides.map(facing);
  const [outside, inside] = outlinesOf(kit);
  const end = reach - END;
  const walls = kit.group(
    tube(kit, [mitre(outside), ring(outside, end)]),
    tube(kit, [ring(inside, end), mitre(inside)]),
  );
  add(`${name}s`, walls, { copies });
  if (kit.isFar) return;
  const [from, to] = [1.12, reach - 0.32];
  const shoulders = [FACET.upperLeft, FACET.upperRight].map((facet) =>
    pad(kit, 0.56, to - from, 0.028, 0.07).place(
      onFacet(facet, WALL, (from + to) / 2, facet === FACET.upperRight ? 0.58 : 0.42),
    ),
  );
  const fittings = kit.group(
    grating(kit, end - 0.7).move(0, 0, (end + 0.7) / 2),
    lamp(kit, 0.5, 0.16).place(underFacet(FACET.roof, 0, 1.15)),
    ...(reach === REACH ? shoulders : []),
  );
  add(`${name}-fittings`, fittings, { copies });
}

/** The roof, keel, floor and ceiling of the crossing, with a hatch in the deck and one under the turret. */
function addCrossing(kit: HardKit, add: AddPart): void {
  const [[keel, roof], [floor, ceiling]] = outlinesOf(kit).map((outline) => squaresOf(kit, outline));
  add('crossing', kit.group(keel.flip(), roof, floor, ceiling.flip()));
  if (kit.isFar) return;
  const hatch = kit.group(
    trim(latheUpTo(kit, 20, 0.56, -0.01, 0.52, 0.1, 0.43, 0.1, 0.42, 0.06)),
    lit(latheUpTo(kit, 20, 0.43, 0.065, 0.34, 0.07)),
    latheUpTo(kit, 20, 0.345, 0.06, 0.32, 0.11, 0, 0.13),
  );
  const hatches = kit.group(
    trim(pad(kit, 1.76, 1.76, FLOOR - PAN + 0.008, 0.26)).move(0, PAN, 0),
    latheUpTo(kit, 20, 0.56, -0.005, 0.52, 0.012, 0, 0.014)
      .surface('metal')
      .move(0, FLOOR + 0.008, 0),
    kit
      .group(hatch, ...(kit.isNear ? [trim(handwheel(kit, 0.17, 3)).move(0, 0.125, 0)] : []))
      .place({ position: [0, CEILING, 0], normal: vec.DOWN }),
    latheUpTo(kit, 20, 0.62, -0.03, 0.56, 0.17, 0, 0.2).place({ position: [0, KEEL, 0], normal: vec.DOWN }),
  );
  add('hatches', hatches);
}

function addBackWall(kit: HardKit, add: AddPart): void {
  const [outside, inside] = outlinesOf(kit).map((outline) => sideWall(kit, outline));
  add('wall', kit.group(outside, inside.flip()).turn('y', 180));
  if (kit.isFar) return;
  const across = (piece: Piece, place: Placement): Piece => piece.place(place).turn('y', -90);
  const slopes = [FACET.lowerRight, FACET.upperRight].flatMap((facet) => [
    across(pad(kit, 0.5, 0.9, 0.028, 0.07), onFacet(facet, WALL, 0, facet === FACET.upperRight ? 0.35 : 0.6)),
    across(pad(kit, 0.4, 0.9, 0.028), underFacet(facet, 0, 0, facet === FACET.upperRight ? 0.45 : 0.66)),
  ]);
  add('wall-pads', kit.group(...slopes).turn('y', 180));
}

/** In the corner between two arms: a ballast column that bears the section's number. */
function column(kit: HardKit, { section }: Hub): Piece {
  const tank = latheUpTo(kit, 16, 0, 1.02, 0.17, 1.06, 0.24, 1.2, 0.24, 2.3, 0.17, 2.44, 0, 2.48);
  const band = trim(latheUpTo(kit, 16, 0.235, -0.06, 0.26, -0.03, 0.26, 0.03, 0.235, 0.06));
  if (!kit.isNear) return tank;
  const plaque = printed(kit.box(0.36, 0.2, 0.36).move(0, -0.1, 0), SECTIONS[section], 0.36);
  return kit.group(tank, band.move(0, 1.33, 0), upright(plaque).move(0, 1.9, 0.27));
}

/** The corners that have an open arm to each side. */
const cornersOf = ({ open }: Hub): Frame[] =>
  DIAGONALS.filter((turn) =>
    [turn - 45, (turn + 45) % 360].every((way) => open.some((side) => TURNS[side] === way)),
  ).map((turn) => frameIn(frameAt(0, turn), [0, 0, 2.12]));

export function addHub(kit: HardKit, add: AddPart, hub: Hub): void {
  addArms(kit, add, 'arm', REACH, hub.open);
  addArms(kit, add, 'capped-arm', REACH - CAP_DEPTH, hub.capped);
  addCaps(
    kit,
    add,
    hub.capped.map((side) => frameIn(facing(side), [0, 0, REACH - CAP_DEPTH])),
  );
  addCrossing(kit, add);
  if (hub.wall) {
    addBackWall(kit, add);
    addPanels(kit, add, hub.wall);
  }
  addTurret(kit, add, hub.crown, hub.wall !== undefined);

  if (kit.isFar) return;
  // One is a hair higher, so that they are not flush where they cross.
  const mitres = BOTH_SIDES.map((side) => frameIn(MIDDLE, [0, 0.001 * side, 0], 45 * side));
  add('mitres', rib(kit, hub.ribs).scale(Math.SQRT2, 1, 1), { copies: mitres });
  add('columns', column(kit, hub), { copies: cornersOf(hub) });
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
