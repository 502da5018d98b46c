// Skeletons and clips, as an archetype states them.
import { quat, vec3 } from 'gl-matrix';
import { radians } from '../geometry/scalar.js';
import type { Quat, Vec3 } from '../model/model.js';

/** A joint of the skeleton. At rest its axes are the asset's. */
export interface Bone {
  /** In the asset's space. */
  readonly position: Vec3;
  /** An earlier bone. Only the first has none. */
  readonly parent?: string;
  /** What a turn in degrees is about. Default +Y. */
  readonly axis?: Vec3;
  /** Gives it a place in `vertex.weights`, for flesh that bends. Any other bone carries only whole parts. */
  readonly soft?: boolean;
}

/** A change from rest, in the frame of whatever carries the thing moved. */
export interface Move {
  /** Degrees about its own axis, or any rotation. */
  readonly turn?: number | Quat;
  /** Metres. */
  readonly shift?: Vec3;
}

/** What is not named stays at rest. */
export interface Posture {
  readonly bones?: Readonly<Record<string, Move>>;
  readonly pivots?: Readonly<Record<string, Move>>;
  /** The asset about its origin, with its markers and colliders. Its axis is +Y. */
  readonly whole?: Move;
}

export interface Loop {
  readonly seconds: number;
  /** The steps that it is sampled in. Default 30. */
  readonly frames?: number;
  /** `phase` runs from 0 to 1, where the posture must be that of 0 again. */
  posture(phase: number): Posture;
}

/** One rotation from several, each in degrees about an axis that stays put. The first is applied first. */
export function turns(...steps: readonly (readonly [axis: Vec3, degrees: number])[]): Quat {
  const total: quat = [0, 0, 0, 1];
  for (const [axis, degrees] of steps)
    quat.multiply(total, quat.setAxisAngle([0, 0, 0, 1], vec3.normalize([0, 0, 0], axis), radians(degrees)), total);
  return [total[0], total[1], total[2], total[3]];
}
