// Shapes for a plan's `collision`. Spread one to add `trigger`, `pivot`, `bone` or `layer`.
import { quat } from 'gl-matrix';
import { NO_ROTATION, type Vec3 } from '../model/model.js';
import type { GivenShape } from './archetype.js';
import { direction, distance, lerp, UP } from './vec.js';

export const box = (centre: Vec3, size: Vec3, rotation = NO_ROTATION): GivenShape => ({
  shape: { type: 'box', size },
  translation: centre,
  rotation,
});

export const sphere = (centre: Vec3, radius: number): GivenShape => ({
  shape: { type: 'sphere', radius },
  translation: centre,
  rotation: NO_ROTATION,
});

/** `from` and `to` are the centres of its caps. */
export function capsule(from: Vec3, to: Vec3, radius: number): GivenShape {
  const height = distance(from, to);
  if (height === 0) return sphere(from, radius);
  const [x, y, z, w] = quat.rotationTo([0, 0, 0, 1], UP, direction(from, to));
  return { shape: { type: 'capsule', radius, height }, translation: lerp(from, to, 0.5), rotation: [x, y, z, w] };
}

const meshOf =
  (type: 'convex' | 'trimesh') =>
  (points: readonly Vec3[], indices: readonly number[]): GivenShape => ({
    shape: { type, positions: Float32Array.from(points.flat()), indices: Uint32Array.from(indices) },
    translation: [0, 0, 0],
    rotation: NO_ROTATION,
  });

/** `indices` has three points for each triangle, counter-clockwise from outside. */
export const convex = meshOf('convex');
/** The same for a ground tile, from above. */
export const trimesh = meshOf('trimesh');
