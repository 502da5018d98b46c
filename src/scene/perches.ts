// Where on a rock a plant can take hold.
import { times } from '../authoring/series.js';
import { add, distance, polar, scale } from '../authoring/vec.js';
import { TAU } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import { meshAtRest } from '../model/poser.js';
import type { Solid } from './solid.js';
import type { Stocked } from './stock.js';

/** The cosine of the steepest face. */
const LEAST_UP = 0.72;
/** Metres: between perches, and the most that one lies inside the rock's collider. So a plant is on both, at twice the scale too. */
const [APART, DEEPEST] = [0.18, 0.035];

/** Metres: the most that may lie between the rim of a plant's foot and what bears it. */
const MOST_OVERHANG = 0.1;

/** Whether a foot of this radius is borne all round. On a narrow ledge, a tall plant's would grip open water. */
export const bears = (rocks: Pick<Solid, 'clearanceAt'>, perch: Vec3, radius: number): boolean =>
  times(6, (at) => add(perch, polar((TAU * at) / 6, radius))).every(
    (rim) => rocks.clearanceAt(rim, MOST_OVERHANG) < MOST_OVERHANG,
  );

/** In the rock's own space: the middles of faces that look up, where its collider is close. */
export function perchesOn({ model, solid }: Stocked): Vec3[] {
  const { positions, indices, areas, faceNormals } = meshAtRest(model, 0);
  const cornerAt = (at: number): Vec3 => {
    const first = 3 * indices[at];
    return [positions[first], positions[first + 1], positions[first + 2]];
  };
  const perches: Vec3[] = [];
  for (const triangle of [...areas.keys()].sort((a, b) => areas[b] - areas[a] || a - b)) {
    if (!(faceNormals[3 * triangle + 1] > LEAST_UP)) continue;
    const [a, b, c] = [0, 1, 2].map((corner) => cornerAt(3 * triangle + corner));
    const middle = scale(add(add(a, b), c), 1 / 3);
    if (Math.abs(solid?.clearanceAt(middle, 1) ?? 1) > DEEPEST) continue;
    if (perches.every((other) => distance(other, middle) > APART)) perches.push(middle);
  }
  return perches;
}
