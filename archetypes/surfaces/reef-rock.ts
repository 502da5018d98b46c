// The stone that corals and plants grow on.
import { type Surface, shade } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { crustsOver, stoneColors, wetStone } from './encrusted.js';
import { type Biome, grouped } from './reef.js';
import { porousGrain } from './stone-grain.js';

/** `scale` enlarges its grain, for stones of a metre or more. */
export function reefRock(biome: Biome, scale = 1): Surface {
  const light = { shallow: 1, twilight: 0.65, abyss: 0.45 }[biome];
  const colors = stoneColors(shade(COLORS['coral-rock'], light), 0.14, 1.5);
  const stone = wetStone('rock', porousGrain, 0.5 * scale, colors);
  const crusts = crustsOver(stone, { light, scale: 0.55 * scale });
  return grouped(biome, 'reef', { name: 'rock', layers: [stone, ...crusts] });
}
