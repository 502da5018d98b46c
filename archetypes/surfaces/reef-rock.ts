// The stone that corals and plants grow on.
import { type Layer, type Surface, shade, shades } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { crustsOver, recolored, stoneColors, wetStone } from './encrusted.js';
import { mottle } from './patterns.js';
import { type Biome, grouped } from './reef.js';
import { reefGrain } from './stone-grain.js';

/** `scale` enlarges its grain, for stones of a metre or more. Growth is 1 at its foot, which is dark with damp film. */
export function reefRock(biome: Biome, scale = 1): Surface {
  const light = { shallow: 1, twilight: 0.65, abyss: 0.45 }[biome];
  const colors = stoneColors(shade(COLORS['coral-rock'], light), 0.1, 1.35);
  const stone = wetStone('rock', reefGrain, 0.5 * scale, colors);
  // Sand would lie in the shade of whatever grows here, and outline it.
  const crusts = crustsOver(stone, { light, scale: 0.6 * scale }).filter(({ name }) => name !== 'sand');
  const film = recolored(stone, 'film', stoneColors(shade(COLORS['coral-turf'], light), 0.06, 0.6), {
    cover: { growth: 0.7, cavity: 1.1, patches: 0.2, always: -0.1 },
    softness: 1.6,
    opacity: 0.75,
  });
  // What is in the ground has no grain, which would only add to the page's weight.
  const buried: Layer = {
    name: 'buried',
    pattern: mottle,
    metres: 2,
    colors: shades(shade(COLORS['coral-turf'], light), 0.16, 0.24),
    roughness: [0.85, 0.85],
    cover: { growth: 4, always: -2.4 },
    softness: 1,
  };
  return grouped(biome, 'reef', { name: 'rock', layers: [stone, ...crusts, film, buried] });
}
