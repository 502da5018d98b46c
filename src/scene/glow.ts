// The light that a glowing asset casts, as one lamp.

import { add, scale, sub, unit } from '../authoring/vec.js';
import type { SceneManifest } from '../formats/scene.js';
import { clamp, hypot } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import { pbrOf } from '../model/pbr.js';
import { meshAtRest } from '../model/poser.js';
import { LINEAR } from '../standard/gates/measure/texels.js';
import type { ScenePlan } from './plan.js';
import type { Stocked } from './stock.js';

/** LOD2 has one small painted page on either route. */
const LEVEL = 2;
/** The weights of a triangle's corners at the points where its glow is read. */
const POINTS = [4, 1, 1, 1, 4, 1, 1, 1, 4, 2, 2, 2].map((sixths) => sixths / 6);
/** Square metres of white light: less than this lights nothing. */
const LEAST_POWER = 0.002;
/** Metres of reach for the root of its power, and the least and the most. */
const [REACH_BY_POWER, NEAREST, FURTHEST] = [13, 2, 8];
/** Of one with the furthest reach. */
const BRIGHTNESS = 1.7;
/** Metres out from a solid's brightest part, at the furthest reach. In its middle, the lamp would light none of it. */
const STANDING_OUT = 1.6;
/** Metres that it stands at least over the solid's foot, so that the ground does not swallow its light. */
const LOWEST = 0.9;
/** Times its reach and its brightness, where it has no sun to vie with. Pools of light that overlap would fill each other's shadows. */
const IN_THE_DARK = { solid: [0.95, 2.5], plant: [0.62, 1.7] };

/** What a station's module throws on the ground in the dark, from under its keel. */
export const WORK_LIGHT: Glow = { glowPosition: [0.9, -0.9, 0.9], glowColor: [10, 5, 2], glowReach: 10.5 };

type Glow = Pick<SceneManifest['assets'][number], 'glowPosition' | 'glowColor' | 'glowReach'>;

/** By the asset's id: the lamps that a scene's file gives. */
export const givenGlows = ({ file, kinds, places }: ScenePlan): Map<string, Glow> => {
  const orders = [...kinds, ...places];
  return new Map(
    [...(file.data.grow ?? []), ...(file.data.place ?? [])].flatMap(({ lamp }, at) =>
      lamp
        ? orders[at].ids.map((id) => [id, { glowPosition: lamp.at, glowColor: lamp.color, glowReach: lamp.reach }])
        : [],
    ),
  );
};

export function glowOf({ model, solid, centre }: Stocked, isDark: boolean): Glow {
  const { positions, uv0, indices, areas, materials, materialOfTriangle } = meshAtRest(model, LEVEL);
  const [power, place, looks] = [[0, 0, 0], [0, 0, 0], materials.map(pbrOf)];
  let outermost = { weight: 0, point: centre };
  for (let triangle = 0; triangle < areas.length; triangle++) {
    const { emission, emissionMap } = looks[materialOfTriangle[triangle]];
    for (let first = 0; first < POINTS.length && emission.some(Boolean); first += 3) {
      const blend = (values: ArrayLike<number>, stride: number, k: number): number =>
        [0, 1, 2].reduce(
          (sum, corner) => sum + POINTS[first + corner] * values[indices[triangle * 3 + corner] * stride + k],
          0,
        );
      const { width = 1, height = 1, channels = 3, pixels = [255, 255, 255] } = emissionMap?.image ?? {};
      const [column, row] = [width, height].map((side, k) => Math.floor(clamp(blend(uv0, 2, k) * side, 0, side - 1)));
      const light = emission.map(
        (factor, k) =>
          (factor * LINEAR[pixels[(row * width + column) * channels + k]] * areas[triangle] * 3) / POINTS.length,
      );
      const point: Vec3 = [blend(positions, 3, 0), blend(positions, 3, 1), blend(positions, 3, 2)];
      const own = light[0] + light[1] + light[2];
      for (let k = 0; k < 3; k++) {
        power[k] += light[k];
        place[k] += own * point[k];
      }
      const weight = Math.sqrt(own) * (hypot(point[0] - centre[0], point[2] - centre[2]) + 0.01);
      if (weight > outermost.weight) outermost = { weight, point };
    }
  }
  const [total, brightest] = [power[0] + power[1] + power[2], Math.max(...power)];
  if (brightest < LEAST_POWER) return { glowPosition: [], glowColor: [], glowReach: 0 };
  const reach = clamp(REACH_BY_POWER * Math.sqrt(brightest), NEAREST, FURTHEST);
  const [further, brighter] = isDark ? IN_THE_DARK[solid ? 'solid' : 'plant'] : [1, 1];
  const brightness = BRIGHTNESS * brighter * (reach / FURTHEST);
  const out = scale(unit(sub(outermost.point, centre)), (STANDING_OUT * reach) / FURTHEST);
  const [x, y, z] = add(outermost.point, out);
  const glowPosition = solid ? [x, Math.max(y, LOWEST), z] : place.map((sum) => sum / total);
  // A tall plant's light must still reach the ground.
  const drop = isDark && !solid ? Math.max(0, glowPosition[1]) : 0;
  return {
    glowPosition,
    glowColor: power.map((own) => (brightness * own) / brightest),
    glowReach: further * reach + drop,
  };
}
