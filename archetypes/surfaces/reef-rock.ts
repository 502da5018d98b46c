// The stone that corals and plants grow on.
import { type Layer, type Surface, shade, shades } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { crustsOver, stoneColors, wetStone } from './encrusted.js';
import { type Biome, grouped } from './reef.js';
import { drifted, reefGrain } from './stone-grain.js';

/** `scale` enlarges its grain, for stones of a metre or more. Growth is 1 at its foot, where sand has drifted. */
export function reefRock(biome: Biome, scale = 1): Surface {
  const light = { shallow: 1, twilight: 0.65, abyss: 0.45 }[biome];
  const colors = stoneColors(shade(COLORS['coral-rock'], light), 0.14, 1.6);
  const stone = wetStone('rock', reefGrain, 0.5 * scale, colors);
  const crusts = crustsOver(stone, { light, scale: 0.55 * scale });
  const drift: Layer = {
    name: 'drift',
    pattern: drifted,
    metres: 0.4 * scale,
    colors: shades(shade(COLORS.sand, light), 0.42, 0.62),
    roughness: [0.88, 0.95],
    relief: 0.003 * scale,
    cover: { growth: 2, patches: 0.3, always: -0.75 },
    softness: 1.6,
  };
  return grouped(biome, 'reef', { name: 'rock', layers: [stone, ...crusts, drift] });
}
