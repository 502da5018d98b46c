// Vectors as values, for plans. Nothing here is meant to run once a vertex.
import { vec3 } from 'gl-matrix';
import type { Stream, Vec3 } from '../src/authoring/index.js';

export const UP: Vec3 = [0, 1, 0];
/** The way that every current flows. */
export const DOWNSTREAM: Vec3 = [1, 0, 0];

export const along = (from: Vec3, way: Vec3, distance: number): Vec3 => [
  from[0] + way[0] * distance,
  from[1] + way[1] * distance,
  from[2] + way[2] * distance,
];
export const minus = (a: Vec3, b: Vec3): Vec3 => along(a, b, -1);
export const times = (way: Vec3, factor: number): Vec3 => along([0, 0, 0], way, factor);
export const between = (from: Vec3, to: Vec3, share: number): Vec3 => along(from, minus(to, from), share);
export const dot = (a: Vec3, b: Vec3): number => vec3.dot(a, b);
export const distance = (a: Vec3, b: Vec3): number => Math.sqrt(vec3.squaredDistance(a, b));
export const unit = (way: Vec3): Vec3 => times(way, 1 / Math.sqrt(dot(way, way)));
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
/** The unit vector nearest to `way` that is square to the unit vector `axis`. */
export const squareTo = (axis: Vec3, way: Vec3): Vec3 => unit(along(way, axis, -dot(way, axis)));
/** Turns `way` about a unit `axis` that is square to it. */
export const turned = (way: Vec3, axis: Vec3, angle: number): Vec3 =>
  along(times(way, Math.cos(angle)), cross(axis, way), Math.sin(angle));
export const polar = (bearing: number, radius: number, y = 0): Vec3 => [
  radius * Math.cos(bearing),
  y,
  radius * Math.sin(bearing),
];
export const jitter = (stream: Stream, amount: number): Vec3 => [
  stream.between(-amount, amount),
  stream.between(-amount, amount),
  stream.between(-amount, amount),
];

export function nearestOnSegment(point: Vec3, from: Vec3, to: Vec3): number {
  const span = minus(to, from);
  return Math.max(0, Math.min(1, dot(minus(point, from), span) / dot(span, span)));
}

/** A Catmull-Rom curve through the points, at `share` of the way from the first to the last. */
export function onCurve(points: readonly Vec3[], share: number): Vec3 {
  const span = Math.min(points.length - 2, Math.floor(share * (points.length - 1)));
  const t = share * (points.length - 1) - span;
  const [from, to] = [points[span], points[span + 1]];
  const chord = minus(to, from);
  const leaving = span > 0 ? times(minus(to, points[span - 1]), 0.5) : chord;
  const arriving = span < points.length - 2 ? times(minus(points[span + 2], from), 0.5) : chord;
  const eased = along(from, chord, t * t * (3 - 2 * t));
  return along(along(eased, leaving, t * (1 - t) * (1 - t)), arriving, t * t * (t - 1));
}

/** `count + 1` shares, evenly from 0 to 1. */
export const shares = (count: number): number[] => Array.from({ length: count + 1 }, (_, at) => at / count);
