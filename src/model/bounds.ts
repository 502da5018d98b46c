import { HLOD } from './kinds.js';
import type { Model, Vec3 } from './model.js';
import { isAlphaTested } from './pbr.js';
import { meshAtRest, momentsOf, Poser } from './poser.js';
import { materialsOf } from './walk.js';

/** The box that holds LOD0, every level however far its vertices sway, and each LOD in every frame of every clip. */
export function movingBounds(model: Model): { min: Vec3; max: Vec3 } {
  const { levels, sway = 0 } = model;
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  // A far card's corners are empty, and what it shows lies within LOD0.
  const solid = [...levels.keys()].filter((index) => index < 2 || !materialsOf(levels[index]).some(isAlphaTested));
  for (const index of sway ? solid : [0]) {
    const { positions, indices, masks } = meshAtRest(model, index);
    for (let corner = 0; corner < indices.length; corner++) {
      const vertex = indices[corner];
      const travel = (sway * masks[vertex * 4]) / 255;
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], positions[vertex * 3 + axis] - travel);
        max[axis] = Math.max(max[axis], positions[vertex * 3 + axis] + travel);
      }
    }
  }
  const moments = momentsOf(model);
  for (const poser of moments.length
    ? solid.filter((index) => index < HLOD).map((index) => new Poser(model, index))
    : []) {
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
