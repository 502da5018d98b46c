// A connector's geometry. It is built with its plane at z = 0, and nothing crosses that.
import type { Placement, Vec2, Vec3 } from '../../../src/index.js';
import { type Piece, trim } from '../finish.js';
import { isFine } from '../fittings.js';
import { BACK, FRONT, RIGHT } from '../forms.js';
import { lockWhere } from '../sockets.js';
import { inEach, pointIn } from './frames.js';
import { hazardStrip, striped, stud } from './hardware.js';
import { type Port, SOCKET_TYPES } from './ports.js';
import {
  type Add,
  bore,
  END,
  eased,
  FACET,
  FLOOR,
  type ModuleKit,
  onFacet,
  PAN,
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

/** From the flange's rim to the lip's inner edge. A hidden connector goes straight there, with no face in its plane. */
function sealRings({ type, hidden }: Port): Vec3[][] {
  const { inner, outer } = SOCKET_TYPES[type].lip;
  return hidden ? [ring(inner, 0)] : [ring(outer, 0), ring(inner, 0)];
}

/** A connector of the HLOD, in the asset's space: its rings from the outer wall round to the inner. */
export const distantRings = (port: Port): Vec3[][] =>
  [ring(skin(RIM - 0.03), 2 * FACE), ...sealRings(port)].map((points) => points.map((point) => pointIn(port, point)));

function coarseFlange(kit: ModuleKit, port: Port): Piece {
  const outside = [ring(skin(WALL - 0.02), NECK), ring(skin(RIM), REAR), ring(skin(RIM), FACE)];
  return tube(kit, [...outside, ...sealRings(port), ring(bore(0), -END)]);
}

function fineFlange(kit: ModuleKit, { type, hidden }: Port): Piece {
  const { lip, gasket, striped: isStriped } = SOCKET_TYPES[type];
  const soft = (outline: readonly Vec2[], z: number): Vec3[] => ring(eased(kit, outline), z);
  const sharp = (outline: readonly Vec2[], z: number): Vec3[] => ring(eased(kit, outline, 0), z);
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
    isStriped ? striped(steps, RIGHT, FRONT, [0, onFacet(FACET.right, 0).position[1], REAR]) : steps,
    trim(throat),
  ];
  if (hidden) return kit.weld(...body, tube(kit, [soft(skin(RIM), FACE), sharp(lip.inner, 0)]).surface('rubber'));
  const rubber = tube(kit, [ring(skin(0.18), FACE - 0.004), ring(lip.outer, 0), ring(gasket, 0)]);
  const land = tube(kit, [ring(gasket, 0), ring(lip.inner, 0)]);
  return kit.group(...body, rubber.surface('rubber'), land.surface('metal'));
}

/** A forked lug on the rim, which a drift pin lines up with its neighbour's. */
function key(kit: ModuleKit): Piece {
  const half: Vec2[] = [
    [0.2, -0.02],
    [0.11, 0.11],
    [0.045, 0.11],
    [0.035, 0.035],
  ];
  const outline = [...half, ...half.map(([x, y]): Vec2 => [-x, y]).reverse()];
  return trim(kit.extrude(outline, { depth: 0.085 }).buried([0, -1, 0]));
}

const boltsOf = ({ type }: Port, z: number, normal: Vec3, facets: readonly number[]): Placement[] =>
  facets.flatMap((facet) =>
    SOCKET_TYPES[type].bolts.map((along) => ({ position: onFacet(facet, BOLTS, z, along).position, normal })),
  );

const ALL_FACETS = Object.values(FACET);
const UPPER_FACETS = ALL_FACETS.slice(FACET.right, FACET.left + 1);

/** With `nuts`, an exposed flange shows its bolts from behind too, as a hidden one always does. */
export function addFlanges(kit: ModuleKit, add: Add, ports: readonly Port[], nuts = false): void {
  const nameOf = ({ type, hidden }: Port): string => `${hidden ? 'hidden-' : ''}${type}-flanges`;
  for (const name of new Set(ports.map(nameOf))) {
    const copies = ports.filter((port) => nameOf(port) === name);
    add(name, locked((kit.detail > 0 ? fineFlange : coarseFlange)(kit, copies[0])), { copies });
  }
  if (kit.detail === 0) return;
  const exposed = ports.filter(({ hidden }) => !hidden);
  for (const type of new Set(ports.map((port) => port.type))) {
    const keys = SOCKET_TYPES[type].keys.map((facet) => key(kit).place(onFacet(facet, RIM, (FACE + REAR) / 2)));
    add(`${type}-keys`, kit.group(...keys), { copies: ports.filter((port) => port.type === type) });
  }
  add('thresholds', hazardStrip(kit, 1.2, 0.16).move(0, FLOOR, -0.155), { copies: exposed });
  if (!isFine(kit)) return;
  const heads = exposed.flatMap((port) => inEach([port], boltsOf(port, FACE, FRONT, ALL_FACETS)));
  const behind = ports
    .filter(({ hidden }) => hidden || nuts)
    .flatMap((port) => inEach([port], boltsOf(port, REAR, BACK, UPPER_FACETS)));
  add('flange-bolts', stud(kit, BOLT_RADIUS), { copies: [...heads, ...behind] });
}
