// Ground cover's one surface. Growth runs from root to tip, alpha is 0 on stones, and green glows.
import { defineColors, type Layer, type Surface, shade, shades } from '../../src/authoring/index.js';
import { type Biome, DAYLIGHT, grouped } from '../surfaces/biomes.js';
import { COLORS } from '../surfaces/colors.js';
import { mottle } from '../surfaces/patterns.js';
import { glowing, type Hue } from '../surfaces/reef.js';
import { porousGrain } from '../surfaces/stone-grain.js';

const PIGMENTS = defineColors({
  'cover-rose': '#b83a44',
  'cover-rose-tip': '#f08c78',
  'cover-violet': '#7440a4',
  'cover-violet-tip': '#d08cdc',
  'cover-amber': '#c8701c',
  'cover-amber-tip': '#f4c450',
  'cover-jade': '#44802c',
  'cover-jade-tip': '#acc850',
});

export function coverTissue(biome: Biome, hue: Hue, hasStones: boolean): Surface {
  const [body, tip] = [PIGMENTS[`cover-${hue}`], PIGMENTS[`cover-${hue}-tip`]].map((own) =>
    shade(own, DAYLIGHT[biome]),
  );
  const tissue: Layer = {
    name: 'tissue',
    pattern: mottle,
    metres: 0.3,
    colors: shades(body, 0.45, 1.2, 0.3),
    roughness: [0.55, 0.7],
    relief: 0.008,
    translucency: 0.6,
  };
  const stone: Layer = {
    name: 'stone',
    pattern: porousGrain,
    metres: 0.4,
    colors: shades(shade(COLORS['sandstone-crust'], DAYLIGHT[biome]), 0.3, 1.8, 2.5),
    roughness: [0.7, 0.9],
    relief: 0.02,
    cover: { alpha: -2, always: 1.5 },
  };
  const pale = shades(shade(COLORS.limestone, DAYLIGHT[biome]), 0.3, 1.2, 1.5);
  const stones = [stone, { ...stone, name: 'pale', colors: pale, cover: { alpha: -2, growth: 1 }, softness: 4 }];
  return grouped(biome, 'cover', {
    name: hue,
    twoSided: true,
    layers: [
      tissue,
      { ...tissue, name: 'tip', colors: shades(tip, 0.7, 1.1, 0.5), cover: { growth: 1.4, always: -0.4 }, softness: 5 },
      ...(hasStones ? stones : []),
      ...glowing(tissue, biome, hue).map((light) => ({ ...light, cover: { grime: 0.7 }, softness: 5 })),
    ],
  });
}
