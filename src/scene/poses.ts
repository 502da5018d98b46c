import { mat4, quat, vec3 } from 'gl-matrix';
import { FRONT, UP } from '../authoring/vec.js';
import type { ScenePlacement } from '../formats/scene.js';
import type { Quat, Vec3 } from '../model/model.js';
import { identity } from '../model/walk.js';

/** A turn about +Y, in radians, which takes +Z toward +X. */
export const yawed = (yaw: number): Quat => [0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)];

export const turnedBy = (yaw: number, [x, y, z]: Vec3): Vec3 => [
  x * Math.cos(yaw) + z * Math.sin(yaw),
  y,
  z * Math.cos(yaw) - x * Math.sin(yaw),
];

/** The way that its +Z points. */
export function yawOf({ rotation }: ScenePlacement): number {
  const [x, , z] = vec3.transformQuat([0, 0, 0], FRONT, rotation);
  return Math.atan2(x, z);
}

/** Turned about +Y, and then leant so that its +Y is `up`. */
export function leant(yaw: number, up: Vec3): Quat {
  const lean = quat.normalize([0, 0, 0, 1], [...vec3.cross([0, 0, 0], UP, up), 1 + up[1]]);
  const [x, y, z, w] = quat.multiply(lean, lean, yawed(yaw));
  return [x, y, z, w];
}

/** With its own +Z raised by `pitch` and its +X by `roll`, in radians. */
export function tilted(rotation: Quat, pitch: number, roll: number): Quat {
  const pitched = quat.rotateX([0, 0, 0, 1], rotation, -pitch);
  const [x, y, z, w] = quat.rotateZ(pitched, pitched, roll);
  return [x, y, z, w];
}

export const matrixOfPlacement = ({ position, rotation, scale }: ScenePlacement): mat4 =>
  mat4.fromRotationTranslationScale(identity(), rotation, position, [scale, scale, scale]);

/** From its asset's space to the scene's. */
export function placedPoint({ position, rotation, scale }: ScenePlacement, point: Readonly<vec3>): Vec3 {
  const [x, y, z] = vec3.transformQuat([0, 0, 0], point, rotation);
  return [position[0] + scale * x, position[1] + scale * y, position[2] + scale * z];
}
