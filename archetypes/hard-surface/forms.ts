// Short ways to say the forms that equipment is built from, and the colliders that stand in for them.
import { quat, vec3 } from 'gl-matrix';
import { type Kit, type Plan, radians, rectangle, type Vec2, type Vec3 } from '../../src/authoring/index.js';
import { along as stepped, UP } from '../vectors.js';
import type { Piece, Slot } from './finish.js';

export { stepped, UP };

export type Tools = Kit<Slot>;
export type Collider = NonNullable<NonNullable<Plan['collision']>['shapes']>[number];

export const RIGHT: Vec3 = [1, 0, 0];
export const DOWN: Vec3 = [0, -1, 0];
export const FRONT: Vec3 = [0, 0, 1];
export const BACK: Vec3 = [0, 0, -1];
export const BOTH_SIDES = [-1, 1] as const;

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** `count` values `pitch` apart, centred on 0. */
export const spaced = (count: number, pitch: number): number[] => times(count, (at) => (at - (count - 1) / 2) * pitch);

export function heading(from: Vec3, to: Vec3): Vec3 {
  const [x, y, z] = vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, from));
  return [x, y, z];
}

export const between = (from: Vec3, to: Vec3, share = 0.5): Vec3 =>
  stepped(from, heading(from, to), share * vec3.distance(from, to));

/** A profile of (radius, y), turned about Y. */
export const turned = (kit: Tools, sides: number, ...profile: Vec2[]): Piece => kit.lathe(profile, { sides });

/** A profile of (radius, x), turned about X. */
export const spindle = (kit: Tools, sides: number, ...profile: Vec2[]): Piece =>
  kit.lathe(profile, { sides }).turn('z', -90);

/** A front view, as (x, y), made `depth` thick along Z. */
export const slab = (kit: Tools, depth: number, ...outline: Vec2[]): Piece => kit.extrude(outline, { depth });

/** A side view, as (z, y), made `width` wide along X. */
export const section = (kit: Tools, width: number, ...outline: Vec2[]): Piece =>
  kit.extrude(outline, { depth: width }).turn('y', -90);

const ringsOf = ([width, length, corner]: Vec3, profile: readonly Vec2[]): Vec3[][] =>
  profile.map(([out, y]) =>
    rectangle(width + 2 * out, length + 2 * out, corner && Math.max(0.15 * corner, corner + 0.586 * out)).map(
      ([x, z]): Vec3 => [x, y, z],
    ),
  );

/** Lays tiles straight across the faces that look these ways. Coordinates that turned a mitre would have no tangent there. */
export const tiledFlat = (shape: Piece, ...facings: Vec3[]): Piece =>
  facings.reduce(
    (mapped, facing) => mapped.decal({ facing, up: facing[1] ? BACK : UP, origin: [0, 0, 0], at: [0, 0] }),
    shape,
  );

/** A rectangle with clipped corners, lofted through a profile of (how far outside it, y). */
export const tiers = (kit: Tools, size: Vec3, ...profile: Vec2[]): Piece =>
  kit.loft(ringsOf(size, profile), { faceted: true });

/** `tiers` with no floor, for a part whose foot is sunk in another: it spends nothing on what cannot be seen. */
export function boss(kit: Tools, size: Vec3, ...profile: Vec2[]): Piece {
  const rings = ringsOf(size, profile);
  const middle = rings[0].map((): Vec3 => [0, profile[profile.length - 1][1], 0]);
  return tiledFlat(kit.loft([...rings, middle], { faceted: true, open: true }), UP);
}

/** A tube whose ends are sunk in other parts. */
export const rod = (kit: Tools, from: Vec3, to: Vec3, radius: number, sides: number): Piece =>
  kit.sweep([from, to], { radius, sides, ends: 'open' });

/** Stands a part that was built lying down on a wall that faces +Z. */
export const upright = (shape: Piece): Piece => shape.turn('x', 90);

export const boxCollider = (centre: Vec3, size: Vec3, yaw = 0, pitch = 0): Collider => {
  const turn = quat.setAxisAngle([0, 0, 0, 1], UP, radians(yaw));
  const [x, y, z, w] = quat.rotateX(turn, turn, radians(pitch));
  return { translation: centre, rotation: [x, y, z, w], shape: { type: 'box', size } };
};

/** `from` and `to` are the centres of its caps. */
export function capsuleCollider(from: Vec3, to: Vec3, radius: number): Collider {
  const [x, y, z, w] = quat.rotationTo([0, 0, 0, 1], UP, heading(from, to));
  const shape = { type: 'capsule', radius, height: vec3.distance(from, to) } as const;
  return { translation: between(from, to), rotation: [x, y, z, w], shape };
}
