// Vectors as values, for plans. Each call allocates, so none is meant to run once a vertex. Angles are radians.
import { vec3 } from 'gl-matrix';
import type { Quat, Vec3 } from '../model/model.js';

export const RIGHT: Vec3 = [1, 0, 0];
export const LEFT: Vec3 = [-1, 0, 0];
export const UP: Vec3 = [0, 1, 0];
export const DOWN: Vec3 = [0, -1, 0];
export const FRONT: Vec3 = [0, 0, 1];
export const BACK: Vec3 = [0, 0, -1];

/** `from + way * distance`. */
export const along = (from: Vec3, way: Vec3, distance: number): Vec3 => [
  from[0] + way[0] * distance,
  from[1] + way[1] * distance,
  from[2] + way[2] * distance,
];
export const add = (a: Vec3, b: Vec3): Vec3 => along(a, b, 1);
export const sub = (a: Vec3, b: Vec3): Vec3 => along(a, b, -1);
export const scale = (way: Vec3, factor: number): Vec3 => along([0, 0, 0], way, factor);
export const lerp = (from: Vec3, to: Vec3, share: number): Vec3 => along(from, sub(to, from), share);
export const dot = (a: Vec3, b: Vec3): number => vec3.dot(a, b);
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const length = (way: Vec3): number => Math.sqrt(dot(way, way));
export const distance = (a: Vec3, b: Vec3): number => Math.sqrt(vec3.squaredDistance(a, b));
export const unit = (way: Vec3): Vec3 => scale(way, 1 / length(way));
export const direction = (from: Vec3, to: Vec3): Vec3 => unit(sub(to, from));

/** The unit vector nearest to `way` that is perpendicular to the unit vector `axis`. */
export const normalTo = (axis: Vec3, way: Vec3): Vec3 => unit(along(way, axis, -dot(way, axis)));

/** Turns `way` about a unit `axis` that is perpendicular to it. */
export const rotate = (way: Vec3, axis: Vec3, angle: number): Vec3 =>
  along(scale(way, Math.cos(angle)), cross(axis, way), Math.sin(angle));

export function applyQuat(way: Vec3, rotation: Quat): Vec3 {
  const [x, y, z] = vec3.transformQuat([0, 0, 0], way, rotation);
  return [x, y, z];
}

/** A point on a level circle, `bearing` from +X toward +Z. */
export const polar = (bearing: number, radius: number, y = 0): Vec3 => [
  radius * Math.cos(bearing),
  y,
  radius * Math.sin(bearing),
];

/** A Catmull-Rom curve through the points, at `share` of the way from the first to the last. */
export function spline(points: readonly Vec3[], share: number): Vec3 {
  const span = Math.min(points.length - 2, Math.floor(share * (points.length - 1)));
  const t = share * (points.length - 1) - span;
  const [from, to] = [points[span], points[span + 1]];
  const chord = sub(to, from);
  const leaving = span > 0 ? scale(sub(to, points[span - 1]), 0.5) : chord;
  const arriving = span < points.length - 2 ? scale(sub(points[span + 2], from), 0.5) : chord;
  const eased = along(from, chord, t * t * (3 - 2 * t));
  return along(along(eased, leaving, t * (1 - t) * (1 - t)), arriving, t * t * (t - 1));
}
