// A connector's geometry. It is built with its plane at z = 0, and nothing crosses that.

import { type Placement, radians, shares, times, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, lit, type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import { type HardKit, upright } from '../forms.js';
import { DATA_PLATE } from '../labels.js';
import { panelLine, rivets } from '../seams.js';
import { lockWhere } from '../sockets.js';
import { bothSidesOf, type Frame, inEach, pointIn } from './frames.js';
import { addBolts, addEngraving, hazardStrip, lid, plaque, striplight } from './hardware.js';
import { lamplit } from './lining.js';
import { ACCENT, mould, PAINT, type Profile, pad, TRIM, turned, web } from './moulding.js';
import { type Port, SOCKET_TYPES } from './ports.js';
import { affords, FIRST_EXTRAS, graded } from './quality.js';
import {
  type AddPart,
  AXIS,
  bore,
  DECK,
  END,
  FACET,
  FLOOR,
  filleted,
  halfOf,
  hullHalf,
  onFacet,
  pole,
  ring,
  skin,
  tube,
  underFacet,
  WALL,
} from './section.js';
import { awash } from './surfaces.js';

/** How far out from the inner wall each step reaches. */
const [THROAT, COLLAR, BOLTS, RIM] = [-0.035, 0.19, 0.255, 0.34];
/** How far behind the plane each step lies. */
const [FACE, REAR, NECK] = [-0.04, -0.15, -0.28];
const BOLT_RADIUS = 0.036;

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

const halfRing = (kit: HardKit, profile: Profile): Piece =>
  awash(mould(kit, profile, (out, z) => ring(hullHalf(kit, out), z), { round: 0.018, wear: 1 }));

/** From the hull to the front of the rim. */
const BACK: Profile = [TRIM, 0.1, NECK - 0.02, COLLAR + 0.01, REAR, PAINT, RIM, REAR, ACCENT];

/** The right half. */
function fineFlange(kit: HardKit, { type, hidden }: Port): Piece {
  const { lip, gasket } = SOCKET_TYPES[type];
  const sharp = (outline: readonly Vec2[], z: number): Vec3[] => ring(filleted(kit, outline, 0), z);
  const throat = mould(
    kit,
    [TRIM, 0, 0, THROAT, THROAT, THROAT, NECK + 0.02, 0.02, NECK - 0.02],
    (out, z) => (z ? ring(hullHalf(kit, out, FLOOR - 0.4 * (out - THROAT)), z) : sharp(lip.inner, 0)),
    { wear: 0.5 },
  );
  const body = [
    halfRing(kit, [...BACK, ...(hidden ? [RIM, FACE - 0.02, RIM - 0.02, FACE] : [RIM, FACE, PAINT, 0.13, FACE])]),
    throat,
    striplight(kit, 0.62, 0.06, lit).place(underFacet(FACET.right, THROAT, -0.15)),
  ];
  if (hidden) {
    const seal = kit.sheet([ring(hullHalf(kit, RIM - 0.02), FACE), sharp(lip.inner, 0)]);
    return kit.group(...body, seal.surface('rubber'));
  }
  const flat = (outline: readonly Vec2[], z: number): Vec3[] => ring(halfOf(outline), z);
  const rubber = kit.sheet([flat(skin(0.17), FACE - 0.004), flat(lip.outer, 0), flat(gasket, 0)]);
  const land = kit.sheet([flat(gasket, 0), flat(lip.inner, 0)]);
  return kit.group(...body, rubber.surface('rubber'), steel(land));
}

/** A forged eye on the rim, to lift it by, and for the drift pin that lines it up with its neighbour's. */
function key(kit: HardKit): Piece {
  const arch = shares(graded(kit, 6, 9)).map((share): Vec3 => {
    const angle = radians(-40 + 260 * share);
    return [0.075 * Math.cos(angle), 0.04 + 0.075 * Math.sin(angle), 0];
  });
  return steel(kit.sweep(arch, { radius: 0.024, sides: kit.byTier(4, 4, 6, 12), ends: 'open' }));
}

const boltsOf = ({ type }: Pick<Port, 'type'>, z: number, normal: Vec3, facets: readonly number[]): Placement[] =>
  facets.flatMap((facet) =>
    SOCKET_TYPES[type].bolts.map((along) => ({ position: onFacet(facet, BOLTS, z, along).position, normal })),
  );

const ALL_FACETS = Object.values(FACET);
const UPPER_FACETS = ALL_FACETS.slice(FACET.right, FACET.left + 1);

/** Between the two bolts on the right of the face, reading upward. */
const onFace = (piece: Piece): Piece =>
  upright(piece).turn('z', 90).move(onFacet(FACET.right, BOLTS).position[0], AXIS, FACE);

/** The nuts behind the bolts, and the joints between the segments that the flange is cast in. */
function flangeEngraving(kit: HardKit, port: Port): Piece[] {
  const nuts = boltsOf(port, REAR, vec.BACK, ALL_FACETS).map((seat) => steel(bolt(kit, BOLT_RADIUS)).place(seat));
  const joint = (facet: number): Piece[] => {
    const at = (out: number, z: number): Vec3 => onFacet(facet, out, z).position;
    return [
      panelLine(kit, [at(0.17, FACE), at(RIM, FACE)], vec.FRONT, 0.014),
      accent(panelLine(kit, [at(RIM, FACE), at(RIM, REAR)], onFacet(facet, RIM).normal, 0.014)),
    ];
  };
  // Screws hold the land, and the gasket has two lips.
  const { lip, gasket, striped } = SOCKET_TYPES[port.type];
  const screws = rivets(
    kit,
    ring(halfOf(lip.inner.map(([x, y], at): Vec2 => [(x + gasket[at][0]) / 2, (y + gasket[at][1]) / 2])), 0),
    vec.FRONT,
    0.013,
    0.2,
  );
  const groove = panelLine(kit, ring(halfOf(skin(0.108)), 0), vec.FRONT, 0.016);
  const seal = port.hidden
    ? []
    : [...screws.map(trim), groove.surface('rubber'), ...(striped ? [onFace(hazardStrip(kit, 0.46, 0.125))] : [])];
  return [...seal, ...(port.hidden ? [] : nuts), ...joint(FACET.lowerRight), ...joint(FACET.upperRight)];
}

export function addFlanges(kit: HardKit, add: AddPart, ports: readonly Port[], hasBolts = true): void {
  const nameOf = ({ type, hidden }: Port): string => `${hidden ? 'hidden-' : ''}${type}-flanges`;
  for (const name of new Set(ports.map(nameOf))) {
    const alike = ports.filter((port) => nameOf(port) === name);
    if (kit.isFar) add(name, locked(coarseFlange(kit, alike[0])), { copies: alike });
    else add(name, locked(fineFlange(kit, alike[0])), { copies: bothSidesOf(alike) });
    addEngraving(kit, add, name, () => flangeEngraving(kit, alike[0]), alike);
  }
  if (kit.isFar) return;
  const exposed = ports.filter(({ hidden }) => !hidden);
  for (const type of new Set(ports.map((port) => port.type))) {
    const keys = SOCKET_TYPES[type].keys.map((facet) => key(kit).place(onFacet(facet, RIM, (FACE + REAR) / 2)));
    add(`${type}-keys`, kit.group(...keys), { copies: ports.filter((port) => port.type === type) });
  }
  add('thresholds', hazardStrip(kit, 1.1, 0.17).move(0, FLOOR, -0.15), { copies: exposed });
  const plate = onFace(plaque(kit, DATA_PLATE, 0.24));
  if (affords(kit, FIRST_EXTRAS))
    add('flange-plates', plate, { copies: exposed.filter(({ type }) => !SOCKET_TYPES[type].striped) });
  const heads = exposed.flatMap((port) => inEach([port], boltsOf(port, FACE, vec.FRONT, ALL_FACETS)));
  const nuts = ports
    .filter(({ hidden }) => hidden)
    .flatMap((port) => inEach([port], boltsOf(port, REAR, vec.BACK, UPPER_FACETS)));
  if (hasBolts) addBolts(kit, add, 'flange-bolts', BOLT_RADIUS, [...heads, ...nuts]);
}

/** How far a cap bulges past its flange. */
export const CAP_DEPTH = 0.28;

/** Half of a dished blank with a flange of its own, and of the wall that ends the passage. */
function cap(kit: HardKit): Piece {
  const edge = hullHalf(kit, 0.18);
  const dish = mould(
    kit,
    [1, -0.01, 0.88, 0.08, 0.75, 0.128, ACCENT, 0.62, 0.165, PAINT, 0.3, 0.21, 0, 0.22],
    (share, z) => edge.map(([x, y]) => [x * share, AXIS + (y - AXIS) * share, z]),
  );
  const within = hullHalf(kit, 0.03, DECK - 0.02);
  const wall = kit.sheet([pole(within, -0.06), ring(within, -END - 0.01)]);
  return kit.group(halfRing(kit, [...BACK, RIM, 0, PAINT, 0.16, 0]), awash(dish), lamplit(wall));
}

export function addCaps(kit: HardKit, add: AddPart, frames: readonly Frame[]): void {
  if (kit.isFar) {
    const within = bore(0.03, DECK - 0.02);
    const dish = tube(kit, [ring(skin(WALL - 0.02), NECK), ring(skin(RIM), FACE), pole(within, CAP_DEPTH)]);
    add('caps', kit.group(dish, tube(kit, [pole(within, -END), ring(within, -END - 0.01)])), { copies: frames });
    return;
  }
  add('caps', cap(kit), { copies: bothSidesOf(frames) });
  const rib = trim(web(kit, 0.05, [0.2, 0.1, 1.3, -0.03, 1.24, 0.1, 0.75, 0.235, 0.2, 0.262])).turn('x', 90);
  const spokes = times(3, (at) => rib.turn('z', 60 * at - 60).move(0, AXIS, 0));
  add('cap-ribs', kit.group(...spokes), { copies: bothSidesOf(frames) });
  const boss = upright(
    turned(kit, [TRIM, 0.32, 0.17, 0.29, CAP_DEPTH - 0.005, 0.2, CAP_DEPTH - 0.005, ACCENT, 0, CAP_DEPTH - 0.005]),
  );
  const locker = upright(accent(pad(kit, 0.9, 1.1, 0.14, 0.16)))
    .turn('y', 180)
    .move(0, 0, -0.06);
  add('cap-bosses', kit.group(boss, locker).move(0, AXIS, 0), { copies: frames });
  addBolts(kit, add, 'cap-bolts', BOLT_RADIUS, inEach(frames, boltsOf({ type: 'passage' }, 0, vec.FRONT, ALL_FACETS)));
}
