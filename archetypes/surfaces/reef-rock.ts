// The live rock that corals and plants grow on, and what has settled on it.
import { type Layer, type Painter, type Surface, shade, shades } from '../../src/authoring/index.js';
import { type Biome, dimmed, grouped } from './biomes.js';
import type { COLORS } from './colors.js';
import { crusted, gritty } from './crusts.js';
import { mottle } from './patterns.js';
import { spongy } from './polyps.js';
import { beddedGrain, porousGrain, reefGrain } from './stone-grain.js';

/** Each stone's colour, how much it enlarges the crusts' grain, and where turf, old crust and new crust grow on it. */
// biome-ignore format: a stone to a line
const STONES = {
  limestone: { grain: reefGrain, role: 'sandstone-pale', gain: 0.56, scale: 0.8, turf: { always: 0.3, up: -0.12, patches: -0.5, cavity: 0.4 }, old: { always: 0.33, up: -0.3, patches: 0.35 }, fresh: { always: 0.13, up: -0.08, patches: 0.2 } },
  slate: { grain: beddedGrain, role: 'coral-skeleton', gain: 0.18, scale: 1, turf: { always: 0.2, up: 0.1, patches: -0.5 }, old: { always: 0.12, patches: 0.25 }, fresh: { always: 0.07, patches: 0.12 } },
  turfed: { grain: porousGrain, role: 'coral-rock', gain: 0.9, scale: 1, turf: { always: 0.4, up: 0.5, patches: -0.5 }, old: { always: 0.3, up: -0.4, patches: 0.3 }, fresh: { always: 0.08, up: -0.1 } },
} as const;

export type Stone = keyof typeof STONES;

/** Stone, and then its crusts. Dead coral wears them too, so that no line shows where it enters the rock. */
export function liveRock(biome: Biome, stone: Stone): Layer[] {
  const { grain, role: bare, gain, scale, turf, old, fresh } = STONES[stone];
  const layer = (name: string, role: keyof typeof COLORS, more: Partial<Layer> = {}): Layer => ({
    name,
    pattern: crusted,
    metres: 0.3 * scale,
    colors: [shade(dimmed(biome, role), 0.1), shade(dimmed(biome, role), 1.5), shade(dimmed(biome, 'coral-tip'), 0.6)],
    roughness: [0.7, 0.78],
    relief: 0.012 * scale,
    softness: 0.04,
    ...more,
  });
  return [
    layer(stone, bare, {
      pattern: grain,
      metres: 0.6 * scale,
      relief: 0.045 * scale,
      colors: shades(shade(dimmed(biome, bare), gain), 0.1, 1.5, 2),
    }),
    layer('turf', 'coral-turf', { cover: turf, softness: 0.8, opacity: 0.8 }),
    layer('old-coralline', 'coralline-plum', { cover: old, softness: 0.15, opacity: 0.85 }),
    layer('coralline', 'coralline-pink', { cover: fresh, softness: 0.1, opacity: 0.7 }),
    layer('crust-sponge', 'coral-sponge', { cover: { always: 0.05, up: -0.06 }, softness: 0.02 }),
    layer('barnacles', 'coral-skeleton', { cover: { always: 0.03 }, softness: 0.01 }),
  ];
}

/** The `growth` at the foot of each kind of sponge. Its lip has a half more, and all stay under 4, where 16 bits hold them well. */
export const SPONGE_GROWTH = { gold: 2, purple: 3 } as const;

/** Growth is 1 where sand has drifted over it. */
export function reefRock(biome: Biome, stone: Stone): Surface {
  const { scale } = STONES[stone];
  const crusts = liveRock(biome, stone);
  const sand: Layer = {
    name: 'sand',
    pattern: gritty,
    metres: 0.2,
    colors: shades(dimmed(biome, 'sand'), 0.36, 0.6),
    roughness: [0.9, 0.9],
    relief: 0.0005,
    cover: { growth: 1.45, up: 0.2, always: -0.25 },
    softness: 0.7,
  };
  // The finest tile lies on stone and sand alike, so it holds only what they share.
  const grit: Layer = { ...crusts[0], name: `${biome}-reef-grit`, pattern: gritty, metres: 0.32, relief: 0.003 };
  const sponges = (['gold', 'purple'] as const).flatMap((kind): Layer[] => {
    const [color, foot] = [dimmed(biome, kind === 'gold' ? 'sponge-gold' : 'sea-squirt'), SPONGE_GROWTH[kind]];
    const flesh = { pattern: spongy, metres: 0.16 * scale, roughness: [0.45, 0.65], relief: 0.002 * scale } as const;
    const lip = dimmed(biome, kind === 'gold' ? 'coral-gold' : 'coral-sky');
    return [
      {
        ...flesh,
        name: `${kind}-sponge`,
        colors: shades(color, 0.12, 1.2),
        cover: { growth: 4, always: 1 - 4 * foot },
      },
      {
        ...flesh,
        name: `${kind}-lip`,
        colors: shades(lip, 0.6, 1.4),
        translucency: 0.4,
        cover: { growth: 4, always: -1.1 - 4 * foot },
        softness: 2,
      },
    ];
  });
  return grouped(biome, 'reef', { name: 'rock', detail: grit, layers: [...crusts, sand, ...sponges] });
}

/** On its sheet, a is a frond, b makes it red, and c gold. Growth pales its tips. */
export function reefWeed(biome: Biome, painter: Painter): Surface {
  const frond = (name: string, role: keyof typeof COLORS, cover?: Layer['cover']): Layer => ({
    name,
    pattern: mottle,
    metres: 0.3,
    colors: shades(dimmed(biome, role), 0.6, 1.25),
    roughness: [0.4, 0.55],
    relief: 0.004,
    translucency: 0.8,
    cover,
    softness: 3,
  });
  const layers = [
    frond('green-weed', 'green-weed'),
    frond('red-weed', 'red-weed', { b: 1 }),
    frond('gold-weed', 'sponge-gold', { c: 1 }),
    { ...frond('weed-tips', 'coral-tip', { growth: 1.6, always: -0.75 }), opacity: 0.4 },
  ];
  return grouped(biome, 'reef', { name: 'weed', layers, painter });
}
