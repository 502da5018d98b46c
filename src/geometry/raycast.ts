import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../model/model.js';
import type { Mesh } from './mesh.js';

export interface SurfacePoint {
  readonly position: Vec3;
  readonly normal: Vec3;
}

/** Where a ray first meets the front of a face. It tries every triangle: it is for placing a few fittings. */
export function raycast({ positions, indices }: Mesh, origin: Vec3, direction: Vec3): SurfacePoint | undefined {
  const [[fromX, fromY, fromZ], [x, y, z]] = [origin, direction];
  const hitNormal = new Float64Array(3);
  let nearest = Infinity;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const start = indices[corner] * 3;
    const second = indices[corner + 1] * 3;
    const third = indices[corner + 2] * 3;
    const ax = positions[second] - positions[start];
    const ay = positions[second + 1] - positions[start + 1];
    const az = positions[second + 2] - positions[start + 2];
    const bx = positions[third] - positions[start];
    const by = positions[third + 1] - positions[start + 1];
    const bz = positions[third + 2] - positions[start + 2];
    const nx = ay * bz - az * by;
    const ny = az * bx - ax * bz;
    const nz = ax * by - ay * bx;
    const facing = -(nx * x + ny * y + nz * z);
    if (!(facing > 0)) continue;
    const sx = fromX - positions[start];
    const sy = fromY - positions[start + 1];
    const sz = fromZ - positions[start + 2];
    const turnX = sy * z - sz * y;
    const turnY = sz * x - sx * z;
    const turnZ = sx * y - sy * x;
    const a = (bx * turnX + by * turnY + bz * turnZ) / facing;
    const b = -(ax * turnX + ay * turnY + az * turnZ) / facing;
    if (a < -1e-6 || b < -1e-6 || 1 - a - b < -1e-6) continue;
    const distance = (sx * nx + sy * ny + sz * nz) / facing;
    if (distance < 0 || distance >= nearest) continue;
    nearest = distance;
    vec3.normalize(hitNormal, [nx, ny, nz]);
  }
  if (nearest === Infinity) return undefined;
  const along = (axis: number): number => origin[axis] + direction[axis] * nearest;
  return { position: [along(0), along(1), along(2)], normal: [hitNormal[0], hitNormal[1], hitNormal[2]] };
}
