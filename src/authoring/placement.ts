import { mat4, vec3 } from 'gl-matrix';
import { rearOf } from '../geometry/emit/cap.js';
import { radians } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';

export type Axis = 'x' | 'y' | 'z';
export const AXES: Readonly<Record<Axis, Vec3>> = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

/** Where to put a shape that was built standing on the origin. A sampled surface point is one. */
export interface Placement {
  readonly position: Vec3;
  /** Where the shape's +Y points. */
  readonly normal?: Vec3;
  /** Degrees about that. */
  readonly turn?: number;
  readonly scale?: number;
  /** Reflects the shape in its own X first, so that one half serves for both sides of a thing that is turned. */
  readonly mirrored?: boolean;
}

/** gl-matrix makes float32 matrices unless it is given a plain array. */
export const identity = (): mat4 => mat4.identity(new Array<number>(16));

export function placementMatrix({ position, normal = AXES.y, turn = 0, scale = 1, mirrored }: Placement): mat4 {
  const y = vec3.normalize([0, 0, 0], normal);
  const z = vec3.negate([0, 0, 0], rearOf(y));
  const matrix: mat4 = [...vec3.cross([0, 0, 0], y, z), 0, ...y, 0, ...z, 0, ...position, 1];
  return mat4.scale(matrix, mat4.rotateY(matrix, matrix, radians(turn)), [mirrored ? -scale : scale, scale, scale]);
}

export const mirrorMatrix = (axis: Axis): mat4 =>
  mat4.fromScaling(
    identity(),
    AXES[axis].map((along) => 1 - 2 * along),
  );
