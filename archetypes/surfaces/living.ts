import { defineSurface, type Layer, type Pattern, shade, smoothstep } from '../../src/index.js';
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';

/** Wrinkles that run along a blade. */
const corrugated: Pattern = ({ noise, warp }) => {
  const sway = noise({ columns: 4, octaves: 2 });
  const wrinkles = warp(noise({ columns: 22, rows: 4, octaves: 2 }), sway, sway, 0.02);
  const spots = noise({ columns: 36, octaves: 2 });
  return (at, grain) => {
    grain.height = 0.5 + 0.4 * wrinkles[at];
    grain.tone = 0.5 + 0.25 * wrinkles[at] + 0.3 * sway[at];
    grain.accent = 0.6 * smoothstep(0.7, 1, spots[at]);
    grain.breakup = sway[at] + 0.4 * wrinkles[at];
  };
};

const blade: Layer = {
  name: 'kelp',
  pattern: corrugated,
  metres: 0.4,
  colors: [shade(COLORS.kelp, 0.7), shade(COLORS.kelp, 1.6), shade(COLORS.kelp, 0.35)],
  roughness: [0.5, 0.75],
  relief: 0.003,
  wetness: 0.6,
  translucency: 0.6,
  followsSurface: true,
};

export const kelpTissue = defineSurface({
  name: 'kelp-tissue',
  layers: [
    blade,
    {
      ...blade,
      name: 'young-kelp',
      colors: [COLORS['kelp-young'], shade(COLORS['kelp-young'], 1.5)],
      cover: { growth: 1.6, always: -0.7 },
      softness: 1.5,
    },
  ],
});

const hide: Layer = {
  name: 'skin',
  pattern: mottle,
  metres: 0.4,
  colors: [shade(COLORS.skin, 0.72), shade(COLORS.skin, 1.1)],
  roughness: [0.48, 0.66],
  relief: 0.008,
};

/** A neutral tissue, for a mesh that has no look of its own. */
export const skin = defineSurface({
  name: 'skin',
  layers: [
    hide,
    {
      ...hide,
      name: 'skin-creases',
      colors: [shade(COLORS.skin, 0.3), shade(COLORS.skin, 0.5)],
      cover: { cavity: 1.3, patches: 0.2 },
      softness: 1.5,
    },
  ],
});
