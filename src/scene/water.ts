// Each biome's water and light.
import type { SceneWater } from '../formats/scene.js';
import { direction } from '../proof/camera.js';
import type { Biome } from '../texture/grade.js';
import { turnedBy } from './poses.js';

/** Two fifths of what clear coastal water takes (Jerlov's type IB), so that a reef keeps its reds for more than a few metres. */
const ABSORPTION = [0.098, 0.029, 0.014] as const;
const SUN_ELEVATION = 52;
/** Times the visibility: haze has taken all but a twentieth from there. */
export const REACH = 1.85;

type Light = Omit<SceneWater, 'toSun' | 'absorption' | 'current'>;

const LIGHTS: Readonly<Record<Biome, Light>> = {
  shallow: {
    ...{ sun: [1.5, 2.2, 2.35], above: [0.24, 0.48, 0.62], around: [0.008, 0.17, 0.3], below: [0.26, 0.36, 0.32] },
    ...{ visibility: 36, caustics: 1.25, causticMetres: 0.75, shafts: 0.36, lamp: [0.22, 0.17, 0.14], lampReach: 16 },
  },
  twilight: {
    ...{ sun: [0.22, 0.42, 0.55], above: [0.07, 0.17, 0.28], around: [0.005, 0.04, 0.09], below: [0.03, 0.06, 0.08] },
    ...{ visibility: 30, caustics: 0.1, causticMetres: 2, shafts: 0.3, lamp: [1.1, 0.95, 0.75], lampReach: 16 },
  },
  abyss: {
    ...{
      sun: [0.16, 0.6, 0.8],
      above: [0.015, 0.115, 0.165],
      around: [0.001, 0.044, 0.076],
      below: [0.016, 0.042, 0.06],
    },
    ...{ visibility: 23, caustics: 0, causticMetres: 2, shafts: 0.14, lamp: [0.7, 0.8, 0.72], lampReach: 20 },
  },
};

/** Whether what glows outshines the sun. */
export const isDark = (biome: string): boolean => biome !== 'shallow';

/** The sun's azimuth is in degrees, and the current's in radians. */
export const waterOf = (
  biome: Biome,
  sun: number,
  current: number,
  visibility = LIGHTS[biome].visibility,
): SceneWater => ({
  ...LIGHTS[biome],
  visibility,
  toSun: direction(sun, SUN_ELEVATION),
  absorption: ABSORPTION,
  current: turnedBy(current, [0, 0, 1]),
});
