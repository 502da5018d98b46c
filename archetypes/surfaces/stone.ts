import { defineSurface, type Layer, type Pattern, shade, smoothstep } from '../../src/index.js';
import { COLORS } from './colors.js';
import { mottle, runs } from './patterns.js';

/** Thin laminae that pinch out and spall, with grit weaker than the bedding. */
const bedding: Pattern = ({ noise, cells, warp }) => {
  const sway = noise({ columns: 3, octaves: 4, gain: 0.55 });
  const drift = noise({ columns: 4, octaves: 5, gain: 0.6 });
  const laminae = warp(noise({ columns: 2, rows: 22, octaves: 3, gain: 0.65 }), drift, sway, 0.012);
  const spalls = warp(cells({ columns: 5, rows: 17 }).value, drift, sway, 0.02);
  const grit = noise({ columns: 64, octaves: 3, gain: 0.75 });
  const eroded = noise({ columns: 3, rows: 5, octaves: 3 });
  return (at, grain) => {
    const bedded = smoothstep(-0.6, 0.5, eroded[at]);
    grain.height = 0.3 + 0.16 * laminae[at] * bedded + 0.3 * spalls[at] + 0.05 * grit[at] + 0.1 * drift[at];
    grain.tone = 0.42 + 0.22 * laminae[at] * bedded + 0.2 * spalls[at] + 0.16 * grit[at] + 0.15 * drift[at];
    grain.accent = 0.55 * smoothstep(0.35, 1, -laminae[at]) * bedded;
    grain.breakup = drift[at] + 0.6 * laminae[at] + 0.3 * grit[at];
  };
};

/** Shell-like fracture scars, and gas pores in drifts. */
const vesicular: Pattern = ({ noise, cells, warp }) => {
  const rough = noise({ columns: 6, octaves: 6, gain: 0.6 });
  const scars = warp(cells({ columns: 7 }).centre, rough, noise({ columns: 5, octaves: 4 }), 0.025);
  const pores = cells({ columns: 60 });
  const gassy = noise({ columns: 4, octaves: 2 });
  return (at, grain) => {
    const pore =
      smoothstep(0.4 * pores.value[at] + 0.02, 0.2 * pores.value[at], pores.centre[at]) *
      smoothstep(-0.1, 0.5, gassy[at]);
    grain.height = 0.35 + 0.5 * scars[at] * scars[at] + 0.13 * rough[at] - 0.22 * pore;
    grain.tone = 0.35 + 0.3 * rough[at] + 0.3 * scars[at];
    grain.accent = pore;
    grain.breakup = rough[at];
  };
};

/** Rosettes that spread from their middles. */
const rosettes: Pattern = ({ noise, cells, warp }) => {
  const frill = noise({ columns: 30, octaves: 3, gain: 0.7 });
  const other = noise({ columns: 30, octaves: 3, gain: 0.7 });
  const { centre, value } = cells({ columns: 11 });
  const [distance, age] = [centre, value].map((field) => warp(field, frill, other, 0.012));
  return (at, grain) => {
    grain.height = 0.5 + 0.3 * frill[at];
    grain.tone = 0.2 + distance[at] + 0.25 * other[at];
    grain.breakup = distance[at] + 0.55 * age[at];
  };
};

const lichen: Layer = {
  name: 'lichen',
  pattern: rosettes,
  metres: 0.9,
  colors: [shade(COLORS.lichen, 0.5), shade(COLORS.lichen, 1.15)],
  roughness: [0.85, 0.95],
  relief: 0.002,
  thickness: 0.001,
  cover: { up: 0.16, patches: 0.3, always: -0.08, cavity: -0.3 },
  softness: 0.06,
  opacity: 0.85,
};

const stain: Layer = {
  name: 'rock-stain',
  pattern: runs,
  metres: 1.7,
  colors: [shade(COLORS.grime, 0.9), shade(COLORS.grime, 2.2)],
  roughness: [0.6, 0.8],
  relief: 0.004,
  cover: { grime: 0.9, cavity: 0.75, always: -0.08 },
  softness: 1,
  opacity: 0.7,
};

const bed: Layer = {
  name: 'sandstone',
  pattern: bedding,
  metres: 1.25,
  colors: [shade(COLORS.sandstone, 0.55), shade(COLORS.sandstone, 1.15), COLORS['sandstone-iron']],
  roughness: [0.74, 0.92],
  relief: 0.02,
};

const pale = COLORS['sandstone-pale'];
const iron = COLORS['sandstone-iron'];

/** Authored alpha picks the bed: iron-red at 0, pale at 1. */
export const sandstone = defineSurface({
  name: 'sandstone',
  layers: [
    bed,
    {
      ...bed,
      name: 'iron-bed',
      colors: [shade(iron, 0.6), shade(iron, 1.3), shade(iron, 0.4)],
      cover: { alpha: -1.7, always: 0.59, patches: 0.2 },
      softness: 1.2,
    },
    {
      ...bed,
      name: 'pale-bed',
      colors: [shade(pale, 0.65), pale, COLORS.sandstone],
      cover: { alpha: 1.9, always: -1.05, wear: 0.7, patches: 0.15 },
      softness: 1.2,
    },
    stain,
    {
      name: 'sand',
      pattern: mottle,
      metres: 0.5,
      colors: [shade(pale, 0.6), shade(pale, 0.9)],
      roughness: [0.88, 0.97],
      relief: 0.002,
      cover: { up: 1.3, cavity: 1.2, always: -1.25 },
      softness: 0.5,
    },
    lichen,
  ],
});

const lava: Layer = {
  name: 'basalt',
  pattern: vesicular,
  metres: 1.1,
  colors: [shade(COLORS.basalt, 0.5), shade(COLORS.basalt, 1.5), shade(COLORS.basalt, 0.25)],
  roughness: [0.55, 0.8, 0.9],
  relief: 0.02,
};

export const basalt = defineSurface({
  name: 'basalt',
  layers: [
    lava,
    {
      ...lava,
      name: 'weathered-basalt',
      colors: [shade(COLORS.basalt, 1.5), shade(COLORS.basalt, 3), COLORS.basalt],
      cover: { wear: 0.8, alpha: 0.45, up: 0.2, always: -0.2 },
      softness: 1,
    },
    {
      ...stain,
      name: 'oxide',
      colors: [shade(iron, 0.3), shade(iron, 0.8)],
      cover: { grime: 0.6, patches: 0.4 },
      opacity: 0.55,
    },
    lichen,
  ],
});
