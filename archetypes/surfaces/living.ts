import {
  type Color,
  defineSurface,
  type Layer,
  type Pattern,
  type Surface,
  shade,
  smoothstep,
} from '../../src/index.js';
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';

/** Close-set cups: a raised, pale lip round a dark mouth. */
const corallites: Pattern = ({ cells, noise }) => {
  const { centre, value } = cells({ columns: 20, rows: 17, jitter: 0.62 });
  const grit = noise({ columns: 80, octaves: 2 });
  const clouds = noise({ columns: 4, octaves: 4 });
  return (at, grain) => {
    const radius = centre[at] / (0.8 + 0.3 * value[at]);
    const cone = smoothstep(0.62, 0.2, radius);
    const mouth = smoothstep(0.2, 0.07, radius);
    grain.height = 0.15 + 0.75 * cone - 0.5 * mouth + 0.04 * grit[at];
    grain.tone = 0.2 + 0.7 * cone + 0.18 * clouds[at] + 0.08 * grit[at];
    grain.accent = 0.85 * mouth;
    grain.breakup = clouds[at] * 0.5 - cone;
  };
};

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

const polyps = (name: string, color: Color, lip: Color, cover?: Layer['cover']): Layer => ({
  name,
  pattern: corallites,
  metres: 0.2,
  colors: [shade(color, 0.5), lip, shade(color, 0.16)],
  roughness: [0.45, 0.68, 0.8],
  relief: 0.0034,
  translucency: 0.15,
  cover,
  softness: 3,
});

/** Growth runs from 0 at the foot to 1 at the tips. Below 0 is the dead rock that the colony grows on. */
export const coralTissue = ({ color = COLORS['coral-rose'], blush = COLORS['coral-peach'] } = {}): Surface =>
  defineSurface({
    name: 'coral-tissue',
    layers: [
      polyps('coral', color, shade(color, 1.55)),
      polyps('old-coral', COLORS['coral-stem'], shade(COLORS['coral-stem'], 1.6), {
        growth: -1.2,
        always: 0.59,
        patches: 0.25,
        cavity: 0.25,
      }),
      polyps('young-coral', blush, shade(blush, 1.25), { growth: 1.5, always: -0.6, up: 0.15, patches: -0.15 }),
      {
        ...polyps('coral-tip', shade(COLORS['coral-tip'], 1.5), COLORS['coral-tip'], { growth: 3.6, always: -2.7 }),
        relief: 0.0012,
      },
      {
        name: 'reef-rock',
        pattern: mottle,
        metres: 0.16,
        colors: [shade(COLORS['coral-rock'], 0.4), shade(COLORS['coral-rock'], 1.2), shade(COLORS['coral-rock'], 0.2)],
        roughness: [0.75, 0.92],
        relief: 0.008,
        cover: { growth: -9 },
        softness: 0.25,
      },
      {
        name: 'coralline-algae',
        pattern: mottle,
        metres: 0.3,
        colors: [shade(COLORS['coralline-algae'], 0.6), shade(COLORS['coralline-algae'], 1.2)],
        roughness: [0.6, 0.8],
        relief: 0.002,
        thickness: 0.001,
        cover: { growth: -2, patches: 0.2, always: -0.1 },
        softness: 0.12,
      },
    ],
  });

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
