import { boxOf, flatten } from './gates/measure/surface.js';
import type { Model, Vec3 } from './model.js';
import { momentsOf, Poser } from './poser.js';
import { drawsOf } from './walk.js';

/** The box that holds LOD0 however far its vertices sway, and each LOD in every frame of every clip. */
export function movingBounds(model: Model): { min: Vec3; max: Vec3 } {
  const { levels, sway = 0 } = model;
  const { positions, indices, masks } = flatten(drawsOf(levels[0]));
  const pushed = (sign: number): Float64Array =>
    positions.map((value, at) => value + (sign * sway * masks[((at / 3) | 0) * 4]) / 255);
  const min: [number, number, number] = [...boxOf({ positions: pushed(-1), indices }).min];
  const max: [number, number, number] = [...boxOf({ positions: pushed(1), indices }).max];
  const moments = momentsOf(model);
  for (const poser of moments.length ? [0, 1, 2].map((index) => new Poser(model, index)) : []) {
    for (const moment of moments) {
      const posed = poser.read('positions', moment);
      for (let axis = 0; axis < 3; axis++) {
        for (let at = axis; at < posed.length; at += 3) {
          if (posed[at] - sway < min[axis]) min[axis] = posed[at] - sway;
          if (posed[at] + sway > max[axis]) max[axis] = posed[at] + sway;
        }
      }
    }
  }
  return { min, max };
}
