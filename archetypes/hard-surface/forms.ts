// Short ways to say the forms that equipment is built from, and the colliders that stand in for them.
import { quat } from 'gl-matrix';
import {
  type Collider,
  collider,
  type Kit,
  radians,
  rectangle,
  ringAt,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import type { Piece, Slot } from './finish.js';

export type HardKit = Kit<Slot>;

export const BOTH_SIDES = [-1, 1] as const;

/** `count` values `pitch` apart, centred on 0. */
export const spaced = (count: number, pitch: number): number[] => times(count, (at) => (at - (count - 1) / 2) * pitch);

/** As `vec.lerp`, but by distance, which rounds otherwise in the last bit. The family's released bytes rest on that. */
export const between = (from: Vec3, to: Vec3, share = 0.5): Vec3 =>
  vec.along(from, vec.direction(from, to), share * vec.distance(from, to));

/** An outline that is symmetric about its second axis, from one half of it. */
export const bothHalves = (...half: Vec2[]): Vec2[] => [...half, ...half.map(([x, y]): Vec2 => [-x, y]).reverse()];

/** A profile of (radius, y), turned about Y. */
export const lathe = (kit: HardKit, sides: number, ...profile: Vec2[]): Piece => kit.lathe(profile, { sides });

/** A profile of (radius, x), turned about X. */
export const latheX = (kit: HardKit, sides: number, ...profile: Vec2[]): Piece =>
  kit.lathe(profile, { sides }).turn('z', -90);

/** A front view, as (x, y), made `depth` thick along Z. */
export const slab = (kit: HardKit, depth: number, ...outline: Vec2[]): Piece => kit.extrude(outline, { depth });

/** A side view, as (z, y), made `width` wide along X. */
export const section = (kit: HardKit, width: number, ...outline: Vec2[]): Piece =>
  kit.extrude(outline, { depth: width }).turn('y', -90);

export const ringsOf = ([width, length, corner]: Vec3, ...profile: Vec2[]): Vec3[][] =>
  profile.map(([out, y]) =>
    ringAt(rectangle(width + 2 * out, length + 2 * out, corner && Math.max(0.15 * corner, corner + 0.586 * out)), y),
  );

/** Lays tiles straight across the faces that look these ways. Coordinates that turned a mitre would have no tangent there. */
export const tiledFlat = (shape: Piece, ...facings: Vec3[]): Piece =>
  facings.reduce(
    (mapped, facing) => mapped.decal({ facing, up: facing[1] ? vec.BACK : vec.UP, origin: [0, 0, 0], at: [0, 0] }),
    shape,
  );

/** Puts the top of a part on the painter's sheet, with its origin at `at`. It reads from +Z. */
export const decalOnTop = (shape: Piece, at: Vec2, scale = 1): Piece =>
  shape.decal({ facing: vec.UP, up: vec.BACK, origin: [0, 0, 0], at, scale });

/** A rectangle with clipped corners, lofted through a profile of (how far outside it, y). */
export const loftBox = (kit: HardKit, size: Vec3, ...profile: Vec2[]): Piece =>
  kit.loft(ringsOf(size, ...profile), { faceted: true });

/** `loftBox` with no floor, for a part whose foot is sunk in another: it spends nothing on what cannot be seen. */
export function boss(kit: HardKit, size: Vec3, ...profile: Vec2[]): Piece {
  const rings = ringsOf(size, ...profile);
  const middle = rings[0].map((): Vec3 => [0, profile[profile.length - 1][1], 0]);
  return tiledFlat(kit.loft([...rings, middle], { faceted: true, open: true }), vec.UP);
}

/** `count` copies, evenly round an axis. */
export const radial = (shape: Piece, axis: 'x' | 'y', count: number): Piece[] =>
  times(count, (at) => shape.turn(axis, (360 * at) / count));

/** Stands a part that was built lying down on a wall that faces +Z. */
export const upright = (shape: Piece): Piece => shape.turn('x', 90);

export function boxCollider(centre: Vec3, size: Vec3, yaw = 0, pitch = 0): Collider {
  const turn = quat.setAxisAngle([0, 0, 0, 1], vec.UP, radians(yaw));
  const [x, y, z, w] = quat.rotateX(turn, turn, radians(pitch));
  return collider.box(centre, size, [x, y, z, w]);
}

export const capsuleCollider = (from: Vec3, to: Vec3, radius: number): Collider => ({
  ...collider.capsule(from, to, radius),
  translation: between(from, to),
});
