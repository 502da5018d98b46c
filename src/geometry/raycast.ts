import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../model/model.js';
import type { Mesh } from './mesh.js';

export interface SurfacePoint {
  readonly position: Vec3;
  readonly normal: Vec3;
}

/** Where a ray first meets the front of a face. It tries every triangle: it is for placing a few fittings. */
export function raycast({ positions, indices }: Mesh, origin: Vec3, direction: Vec3): SurfacePoint | undefined {
  const [first, second, offset, normal, turn, hitNormal] = Array.from({ length: 6 }, () => new Float64Array(3));
  let nearest = Infinity;
  for (let corner = 0; corner < indices.length; corner += 3) {
    for (let k = 0; k < 3; k++) {
      const start = positions[indices[corner] * 3 + k];
      first[k] = positions[indices[corner + 1] * 3 + k] - start;
      second[k] = positions[indices[corner + 2] * 3 + k] - start;
      offset[k] = origin[k] - start;
    }
    const facing = -vec3.dot(vec3.cross(normal, first, second), direction);
    if (!(facing > 0)) continue;
    vec3.cross(turn, offset, direction);
    const a = vec3.dot(second, turn) / facing;
    const b = -vec3.dot(first, turn) / facing;
    const distance = vec3.dot(offset, normal) / facing;
    if (Math.min(a, b, 1 - a - b) < -1e-6 || distance < 0 || distance >= nearest) continue;
    nearest = distance;
    vec3.normalize(hitNormal, normal);
  }
  if (nearest === Infinity) return undefined;
  const along = (axis: number): number => origin[axis] + direction[axis] * nearest;
  return { position: [along(0), along(1), along(2)], normal: [hitNormal[0], hitNormal[1], hitNormal[2]] };
}
