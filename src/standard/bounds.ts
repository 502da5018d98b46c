import { boxOf, flatten } from './gates/measure/surface.js';
import type { Model, Vec3 } from './model.js';
import { drawsOf } from './walk.js';

/** The box that holds LOD0 however far its vertices sway. */
export function movingBounds({ levels, sway = 0 }: Model): { min: Vec3; max: Vec3 } {
  const { positions, indices, masks } = flatten(drawsOf(levels[0]));
  const pushed = (sign: number): Float64Array =>
    positions.map((value, at) => value + (sign * sway * masks[((at / 3) | 0) * 4]) / 255);
  return { min: boxOf({ positions: pushed(-1), indices }).min, max: boxOf({ positions: pushed(1), indices }).max };
}
