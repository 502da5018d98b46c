// The few forms that every assembly is made of. Each picks its own density from its size and the level's detail.
import {
  circle,
  type Kit,
  type Placement,
  power,
  ringAt,
  type Shape,
  smoothstep,
  TAU,
  times,
  type Vec2,
  type Vec3,
  type Vertex,
} from '../../src/authoring/index.js';

export type Slot = 'porcelain' | 'brass' | 'glass' | 'leather' | 'lining' | 'walnut' | 'lamp' | 'gauge';
export type SubmarineKit = Kit<Slot>;
export type Piece = Shape<Slot>;

/** Mirrored parts are built on the +X side. */
export const BOTH_SIDES = { mirror: ['x'] } as const;

export const signedPower = (value: number, exponent: number): number =>
  Math.abs(value) < 1e-9 ? 0 : Math.sign(value) * power(Math.abs(value), exponent);

/** `count` shares of a whole turn, from 0. */
export const around = (count: number): number[] => times(count, (at) => at / count);

export function placeVertex(vertex: Vertex, point: Vec3, normal?: Vec3): void {
  vertex.moveTo(point);
  if (normal) vertex.extra.set(normal);
}

/** Six sides at least from near by, where a sharper turn would be a razor edge. */
export function sidesFor(kit: SubmarineKit, radius: number): number {
  const most = 2 + 44 * Math.sqrt(radius);
  return Math.max(kit.byTier(3, 4, 6), kit.count(0.3 * most, most));
}

/** Steps round a whole circle. */
export const stepsFor = (kit: SubmarineKit, radius: number): number =>
  Math.max(6, kit.count(20 * Math.sqrt(radius), 86 * Math.sqrt(radius)));

/** A brass rod. Its ends are open unless it says otherwise, so they must be sunk in something. */
export function rod(
  kit: SubmarineKit,
  path: readonly Vec3[],
  radius: number | readonly number[],
  ends: 'open' | 'round' | 'loop' = 'open',
): Piece {
  return kit.sweep(path, { radius, ends, sides: sidesFor(kit, Math.max(...[radius].flat())) }).surface('brass');
}

/** A straight one. */
export const straightRod = (kit: SubmarineKit, from: Vec3, to: Vec3, radius: number): Piece =>
  rod(kit, [from, to], radius);

/** A small brass ring about +Y. */
export const hoop = (kit: SubmarineKit, radius: number, tube: number, y = 0): Piece =>
  rod(kit, ringAt(circle(radius, stepsFor(kit, radius)), y), tube, 'loop');

export interface LatheProfile {
  readonly y: readonly number[];
  readonly radius: readonly number[];
}

/** Turned brass about +Y, flowing through these points. An end whose radius is not 0 is open. */
export function brassLathe(
  kit: SubmarineKit,
  { y, radius }: LatheProfile,
  sides = sidesFor(kit, Math.max(...radius)),
): Piece {
  const rings = y.map((height, at) => ringAt(circle(radius[at], sides), height));
  return kit.loft(rings, { open: true, steps: kit.isNear ? 2 : 1 }).surface('brass');
}

/** The top of a ball, `degrees` down from its pole, flattened to `height`. */
export function cap(kit: SubmarineKit, radius: number, height: number, degrees = 90): Piece {
  const sides = sidesFor(kit, radius);
  return kit.grid({
    columns: sides,
    rows: Math.max(2, Math.round((sides * degrees) / 360)),
    wrap: true,
    point(vertex) {
      const down = ((1 - vertex.t) * degrees * TAU) / 360;
      vertex.x = -radius * Math.sin(down) * Math.sin(vertex.s * TAU);
      vertex.y = height * Math.cos(down);
      vertex.z = -radius * Math.sin(down) * Math.cos(vertex.s * TAU);
    },
  });
}

export const ball = (kit: SubmarineKit, radius: number): Piece => cap(kit, radius, radius, 180).surface('brass');

/** Lamp glass about +Y, brightest at height `hot` and amber `reach` from there. */
export const glowing = (piece: Piece, hot: number, reach: number): Piece =>
  piece.surface('lamp').each((vertex) => {
    vertex.growth = Math.min(1, power(Math.abs(vertex.y - hot) / reach, 0.6));
  });

/** A glowing lens in a brass bezel, standing on the origin and sunk a little below it. */
export function lamp(kit: SubmarineKit, radius: number): Piece {
  const lens = glowing(cap(kit, radius * 0.8, radius * 0.55), radius * 0.55, radius * 0.42).move(0, radius * 0.25, 0);
  if (kit.isFar) return lens.move(0, -radius * 0.25, 0);
  const bezel = {
    y: [-0.3, 0.22, 0.42, 0.25].map((y) => y * radius),
    radius: [0.95, 1.02, 0.9, 0.74].map((r) => r * radius),
  };
  return kit.group(brassLathe(kit, bezel), lens);
}

export interface Sector {
  /** How many make the whole. */
  readonly of: number;
  /** Round the whole. */
  readonly steps: number;
  readonly rows: number;
  /** (radius, y), with the outside to the right of its way. */
  readonly profile: (share: number) => Vec2;
}

/**
 * A slice of a surface of revolution about +Y. Copies of it make the whole and share one place in the atlas; it has
 * true normals, so no joint shows.
 */
export function sector(kit: SubmarineKit, { of, steps, rows, profile }: Sector): Piece {
  return kit.grid({
    columns: Math.ceil(steps / of),
    rows,
    point(vertex) {
      const [radius, y] = profile(vertex.t);
      const [before, after] = [profile(vertex.t - 1e-3), profile(vertex.t + 1e-3)];
      const [x, z] = [-Math.sin((vertex.s * TAU) / of), -Math.cos((vertex.s * TAU) / of)];
      const outward = after[1] - before[1];
      placeVertex(vertex, [x * radius, y, z * radius], [x * outward, before[0] - after[0], z * outward]);
    },
  });
}

/** A slice of a brass ring. Rings that lie on another surface take its `steps`. */
export const ringSector = (
  kit: SubmarineKit,
  of: number,
  [radius, y]: Vec2,
  tube: number,
  steps = stepsFor(kit, radius),
): Piece =>
  sector(kit, {
    of,
    steps,
    rows: sidesFor(kit, tube),
    profile: (share) => [radius - tube * Math.cos(share * TAU), y - tube * Math.sin(share * TAU)],
  }).surface('brass');

/** Places for `count` copies about an axis. */
export const about = (position: Vec3, normal: Vec3, count: number, first = 0): Placement[] =>
  around(count).map((share) => ({ position, normal, turn: first + 360 * share }));

/** A point of a rounded rectangle in X and Z. At `corner` 1 it is an ellipse, and toward 0 it has corners. */
export const oval = (turn: number, width: number, depth: number, corner: number, y = 0): Vec3 => [
  (-width / 2) * signedPower(Math.sin(turn * TAU), corner),
  y,
  (-depth / 2) * signedPower(Math.cos(turn * TAU), corner),
];

export interface Pillow {
  readonly size: Vec3;
  readonly corner: number;
  /** Like `corner`, for the section. */
  readonly edge: number;
  /** Only the +X side, to be mirrored. */
  readonly half?: boolean;
}

/** A soft block. Its coordinates lie flat on its top, and its growth is 1 off the top, where quilting stops. */
export function pillow(kit: SubmarineKit, { size: [width, height, depth], corner, edge, half }: Pillow): Piece {
  return kit.grid({
    columns: (half ? 2 : 4) * kit.count(2, 5 + 6 * width),
    rows: 2 * kit.count(1.5, 6),
    wrap: !half,
    point(vertex) {
      const out = signedPower(Math.sin(vertex.t * Math.PI), edge);
      const up = -signedPower(Math.cos(vertex.t * Math.PI), 0.7);
      const [x, , z] = oval(half ? (1 + vertex.s) / 2 : vertex.s, width, depth, corner);
      vertex.moveTo([x * out, (up * height) / 2, z * out]);
      const unrolled = (up > 0 ? out : 2 - out) + ((1 - up) * height) / width / 2;
      vertex.u = x * unrolled;
      vertex.v = -z * unrolled;
      vertex.growth = smoothstep(0.75, 0.45, up);
    },
  });
}

/** A blade's section, as (along the chord, across it). Its edges are rounded, so that none is a razor. */
export function foil(kit: SubmarineKit, chord: number, thickness: number): Vec2[] {
  const nose = Math.min(0.003, chord / 5, thickness / 2.5);
  const end = chord / 2;
  const face: Vec2[] = kit.isNear
    ? [
        [end, 0.45 * nose],
        [end - nose, nose],
        [end * 0.4, thickness / 2],
        [-end * 0.4, thickness / 2],
        [nose - end, nose],
        [-end, 0.45 * nose],
      ]
    : [
        [end, 0],
        [0, thickness / 2],
      ];
  return [...face, ...face.map(([x, y]): Vec2 => [-x, -y])];
}

/** Polished by hands and boots. */
export const handled = (piece: Piece): Piece => piece.set({ red: 0.8 });
