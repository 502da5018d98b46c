// A connector's geometry. It is built with its plane at z = 0, and nothing crosses that.
import { type Placement, times, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { bothHalves, type HardKit, upright } from '../forms.js';
import { lockWhere } from '../sockets.js';
import { type Frame, inEach, pointIn } from './frames.js';
import { hazardStrip, latheUpTo, lid, pad, pointsOf, striped, stud } from './hardware.js';
import { type Port, SOCKET_TYPES } from './ports.js';
import {
  type AddPart,
  AXIS,
  bore,
  chamfered,
  END,
  FACET,
  FLOOR,
  onFacet,
  PAN,
  pole,
  ring,
  skin,
  tube,
  WALL,
} from './section.js';

/** How far out from the inner wall each step reaches. */
const [THROAT, COLLAR, BOLTS, RIM] = [-0.035, 0.19, 0.255, 0.34];
/** How far behind the plane each step lies. */
const [FACE, REAR, NECK] = [-0.04, -0.15, -0.28];
const BOLT_RADIUS = 0.046;

/** Pins the lip, so that no bevel or collapse can move it. */
const locked = (shape: Piece): Piece => lockWhere(shape, (_x, _y, z) => z > -1e-6);

/** The same for a whole module. */
export const lockLips = (shape: Piece, ports: readonly Port[]): Piece =>
  ports.reduce(
    (result, { position: [outX, , outZ] }) =>
      lockWhere(result, (x, _y, z) => (x - outX) * outX + (z - outZ) * outZ > -1e-5),
    shape,
  );

/** From the flange's rim to the lip's inner edge. A hidden connector goes straight there, with no face in its plane. */
function sealRings({ type, hidden }: Port): Vec3[][] {
  const { inner, outer } = SOCKET_TYPES[type].lip;
  return hidden ? [ring(inner, 0)] : [ring(outer, 0), ring(inner, 0)];
}

/** A connector of the HLOD, in the asset's space: its rings from the outer wall round to the inner. */
export const hlodRings = (port: Port): Vec3[][] =>
  [ring(skin(RIM - 0.03), 2 * FACE), ring(SOCKET_TYPES[port.type].lip.inner, 0)].map((points) =>
    points.map((point) => pointIn(port, point)),
  );

/** The same for a port at the back: it faces the other way, so its rings run the other way round. */
export const fromBehind = (port: Port): Vec3[][] =>
  hlodRings(port)
    .map((points) => points.toReversed())
    .reverse();

/** The HLOD of a module whose two ports are shut by doors at `shut`, with `belly` for rings between its flanges. */
export function closedHlod(
  kit: HardKit,
  [back, front]: readonly Port[],
  belly: readonly Vec3[][],
  shut: readonly number[],
): Piece {
  const [rear, fore] = shut.map((z) => ring(bore(0), z));
  const door = (outline: readonly Vec3[]): Piece =>
    lid(
      kit,
      outline.map(([x, y]) => [x, -y]),
      0,
    ).turn('x', 90);
  return kit.group(
    lockLips(tube(kit, [rear, ...fromBehind(back), ...belly, ...hlodRings(front), fore]), [back, front]),
    door(fore.toReversed()).move(0, 0, shut[1]),
    door(rear.toReversed()).flip().move(0, 0, shut[0]),
  );
}

function coarseFlange(kit: HardKit, port: Port): Piece {
  const outside = [ring(skin(WALL - 0.02), NECK), ring(skin(RIM), REAR), ring(skin(RIM), FACE)];
  return tube(kit, [...outside, ...sealRings(port), ring(bore(0), -END)]);
}

function fineFlange(kit: HardKit, { type, hidden }: Port): Piece {
  const { lip, gasket, striped: isStriped } = SOCKET_TYPES[type];
  const soft = (outline: readonly Vec2[], z: number): Vec3[] => ring(chamfered(kit, outline), z);
  const sharp = (outline: readonly Vec2[], z: number): Vec3[] => ring(chamfered(kit, outline, 0), z);
  const steps = tube(kit, [
    soft(skin(0.06), NECK),
    soft(skin(COLLAR), NECK),
    soft(skin(COLLAR), REAR),
    soft(skin(RIM), REAR),
    soft(skin(RIM), FACE),
    ...(hidden ? [] : [soft(skin(0.15), FACE)]),
  ]);
  const throat = tube(kit, [
    sharp(lip.inner, 0),
    sharp(bore(THROAT), THROAT),
    soft(bore(THROAT), NECK),
    soft(bore(0.05, PAN - 0.02), NECK),
  ]);
  const body = [
    isStriped ? striped(steps, vec.RIGHT, vec.FRONT, [0, onFacet(FACET.right, 0).position[1], REAR]) : steps,
    trim(throat),
  ];
  if (hidden) return kit.weld(...body, tube(kit, [soft(skin(RIM), FACE), sharp(lip.inner, 0)]).surface('rubber'));
  const rubber = tube(kit, [ring(skin(0.18), FACE - 0.004), ring(lip.outer, 0), ring(gasket, 0)]);
  const land = tube(kit, [ring(gasket, 0), ring(lip.inner, 0)]);
  return kit.group(...body, kit.weld(rubber.surface('rubber'), land.surface('metal')));
}

/** A forked lug on the rim, which a drift pin lines up with its neighbour's. */
function key(kit: HardKit): Piece {
  const outline = bothHalves([0.2, -0.02], [0.11, 0.11], [0.045, 0.11], [0.035, 0.035]);
  return trim(kit.extrude(outline, { depth: 0.085 }).buried([0, -1, 0]));
}

const boltsOf = ({ type }: Pick<Port, 'type'>, z: number, normal: Vec3, facets: readonly number[]): Placement[] =>
  facets.flatMap((facet) =>
    SOCKET_TYPES[type].bolts.map((along) => ({ position: onFacet(facet, BOLTS, z, along).position, normal })),
  );

const ALL_FACETS = Object.values(FACET);
const UPPER_FACETS = ALL_FACETS.slice(FACET.right, FACET.left + 1);

/** With `nuts`, an exposed flange shows its bolts from behind too, as a hidden one always does. */
export function addFlanges(kit: HardKit, add: AddPart, ports: readonly Port[], nuts = false): void {
  const nameOf = ({ type, hidden }: Port): string => `${hidden ? 'hidden-' : ''}${type}-flanges`;
  for (const name of new Set(ports.map(nameOf))) {
    const copies = ports.filter((port) => nameOf(port) === name);
    add(name, locked((kit.isFar ? coarseFlange : fineFlange)(kit, copies[0])), { copies });
  }
  if (kit.isFar) return;
  const exposed = ports.filter(({ hidden }) => !hidden);
  for (const type of new Set(ports.map((port) => port.type))) {
    const keys = SOCKET_TYPES[type].keys.map((facet) => key(kit).place(onFacet(facet, RIM, (FACE + REAR) / 2)));
    add(`${type}-keys`, kit.group(...keys), { copies: ports.filter((port) => port.type === type) });
  }
  add('thresholds', hazardStrip(kit, 1.2, 0.16).move(0, FLOOR, -0.155), { copies: exposed });
  if (!kit.isNear) return;
  const heads = exposed.flatMap((port) => inEach([port], boltsOf(port, FACE, vec.FRONT, ALL_FACETS)));
  const behind = ports
    .filter(({ hidden }) => hidden || nuts)
    .flatMap((port) => inEach([port], boltsOf(port, REAR, vec.BACK, UPPER_FACETS)));
  add('flange-bolts', stud(kit, BOLT_RADIUS), { copies: [...heads, ...behind] });
}

/** How far a cap bulges past its flange. */
export const CAP_DEPTH = 0.28;

/** A dished blank, stiffened like a wheel, bolted to a flange of its own. */
function cap(kit: HardKit): Piece {
  const soft = (out: number, z: number): Vec3[] => ring(chamfered(kit, skin(out)), z);
  const within = chamfered(kit, bore(0.03, PAN - 0.02));
  const inside = tube(kit, [pole(within, -0.04), ring(within, -END - 0.01)]);
  if (kit.isFar)
    return kit.group(tube(kit, [soft(WALL - 0.02, NECK), soft(RIM, FACE), pole(within, CAP_DEPTH)]), inside);
  const dish = [soft(0.19, -0.01), soft(0, 0.1), soft(-0.4, 0.18), pole(within, 0.21)];
  const web = kit
    .extrude(pointsOf(0.2, 0.1, 1.2, -0.02, 1.28, 0.07, 0.75, 0.235, 0.2, 0.255), { depth: 0.06 })
    .turn('x', 90);
  const webs = times(8, (at) => web.turn('z', 45 * at).move(0, AXIS, 0));
  return kit.group(
    trim(tube(kit, [soft(0.06, NECK), soft(RIM, REAR), soft(RIM, 0), soft(0.17, 0)])),
    tube(kit, dish),
    ...(kit.isNear ? webs : []),
    upright(trim(latheUpTo(kit, 16, 0.3, 0.15, 0.28, CAP_DEPTH - 0.005, 0, CAP_DEPTH - 0.005))).move(0, AXIS, 0),
    inside,
    upright(trim(pad(kit, 0.9, 0.9, 0.12, 0.2)))
      .turn('y', 180)
      .move(0, AXIS, -0.04),
  );
}

export function addCaps(kit: HardKit, add: AddPart, frames: readonly Frame[]): void {
  add('caps', cap(kit), { copies: frames });
  const heads = inEach(frames, boltsOf({ type: 'passage' }, 0, vec.FRONT, ALL_FACETS));
  if (kit.isNear) add('cap-bolts', stud(kit, BOLT_RADIUS), { copies: heads });
}
