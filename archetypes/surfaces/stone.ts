import {
  defineSurface,
  type Layer,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { mottle, runs } from './patterns.js';

/** Sets of thin laminae that cut across one another, spalled in flakes. Pits and grit stay weaker than the bedding. */
const bedding: Pattern = ({ noise, cells, warp }) => {
  const sway = noise({ columns: 3, octaves: 3, gain: 0.4 });
  const drift = noise({ columns: 5, octaves: 6, gain: 0.62 });
  const ragged = noise({ columns: 7, octaves: 5, gain: 0.6 });
  const spalls = warp(cells({ columns: 4, rows: 13 }).value, drift, ragged, 0.014);
  const flakes = warp(cells({ columns: 11, rows: 31 }).value, ragged, drift, 0.01);
  const laminae = warp(
    warp(noise({ columns: 2, rows: 34, octaves: 2, gain: 0.7 }), spalls, spalls, 0.3),
    drift,
    sway,
    0.012,
  );
  const grit = noise({ columns: 56, octaves: 3, gain: 0.8 });
  const pits = cells({ columns: 34, rows: 52 });
  return (at, grain) => {
    const bedded = smoothstep(0.15, 0.7, spalls[at]);
    const pit =
      smoothstep(0.42 * pits.value[at] + 0.02, 0, pits.centre[at]) * smoothstep(0.1, 0.7, -sway[at] - bedded * 0.4);
    grain.height =
      0.42 +
      0.075 * laminae[at] * bedded -
      0.2 * spalls[at] +
      0.09 * flakes[at] +
      0.03 * grit[at] +
      0.13 * drift[at] -
      0.18 * pit;
    grain.tone =
      0.5 +
      0.24 * laminae[at] * bedded -
      0.2 * spalls[at] +
      0.14 * flakes[at] +
      0.2 * grit[at] +
      0.22 * drift[at] -
      0.5 * pit;
    grain.accent = 0.6 * smoothstep(0.3, 1, -laminae[at]) * bedded;
    grain.breakup = ragged[at] + 0.4 * laminae[at] + 0.7 * flakes[at] + 0.25 * grit[at];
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
  colors: shades(COLORS.lichen, 0.5, 1.15),
  roughness: [0.85, 0.95],
  thickness: 0.001,
  cover: { up: 0.16, patches: 0.3, always: -0.08, cavity: -0.3 },
  softness: 0.06,
  opacity: 0.85,
};

const { biofilm, 'coralline-algae': coralline } = COLORS;

/** What grows on the reef's own rock, so that both belong to one sea bed. */
const SEA_GROWTH: readonly Layer[] = [
  {
    name: 'rock-turf',
    pattern: mottle,
    metres: 0.7,
    colors: shades(biofilm, 0.3, 1.2, 1.7),
    roughness: [0.6, 0.9],
    thickness: 0.001,
    cover: { patches: -0.6, up: 0.22, cavity: 0.45, grime: 0.25, wear: -0.4, always: -0.06 },
    softness: 0.45,
    opacity: 0.85,
  },
  {
    ...lichen,
    name: 'rock-coralline',
    metres: 1.2,
    colors: shades(coralline, 0.9, 2.1),
    cover: { patches: -0.26, up: -0.1, always: 0.01 },
    opacity: 0.65,
  },
];

const stain: Layer = {
  name: 'rock-stain',
  pattern: runs,
  metres: 1.7,
  colors: shades(COLORS.grime, 0.9, 2.2),
  roughness: [0.6, 0.8],
  cover: { grime: 0.55, cavity: 0.9, patches: 0.15 },
  softness: 1,
  opacity: 0.7,
};

const bed: Layer = {
  name: 'sandstone',
  pattern: bedding,
  metres: 1.5,
  colors: [shade(COLORS.sandstone, 0.42), shade(COLORS.sandstone, 1.2), COLORS['sandstone-iron']],
  roughness: [0.68, 0.9],
  relief: 0.05,
};

const pale = COLORS['sandstone-pale'];
const crust = COLORS['sandstone-crust'];
const iron = COLORS['sandstone-iron'];

/** Authored alpha picks the bed: iron-red at 0, pale at 1. */
export const sandstone = defineSurface({
  name: 'sandstone',
  layers: [
    bed,
    {
      ...bed,
      name: 'iron-bed',
      colors: shades(iron, 0.45, 1.3, 0.35),
      cover: { alpha: -1.5, always: 1, patches: 0.3 },
      softness: 1.6,
    },
    {
      ...bed,
      name: 'pale-bed',
      colors: [shade(pale, 0.42), shade(pale, 1.05), COLORS.sandstone],
      cover: { alpha: 1.5, always: -0.8, wear: 0.7, patches: -0.3 },
      softness: 1.4,
    },
    {
      ...bed,
      name: 'weathered-crust',
      colors: shades(crust, 0.45, 1.4, 0.4),
      cover: { up: 0.42, patches: 0.55, wear: -0.7, always: 0.08 },
      softness: 0.45,
      opacity: 0.8,
    },
    stain,
    {
      name: 'sand',
      pattern: mottle,
      metres: 0.5,
      colors: shades(pale, 0.55, 0.85),
      roughness: [0.88, 0.97],
      relief: 0.008,
      cover: { up: 1.3, cavity: 1.2, always: -1.35 },
      softness: 0.5,
    },
    lichen,
    ...SEA_GROWTH,
  ],
});

function basaltOf(name: string, scars: Pick<Layer, 'metres' | 'relief'>): Surface {
  const lava: Layer = {
    name,
    pattern: vesicular,
    ...scars,
    colors: shades(COLORS.basalt, 0.5, 1.5, 0.25),
    roughness: [0.55, 0.8, 0.9],
  };
  const weathered: Layer = {
    ...lava,
    name: `weathered-${name}`,
    colors: [shade(COLORS.basalt, 1.5), shade(COLORS.basalt, 3), COLORS.basalt],
    cover: { wear: 0.8, alpha: 0.45, up: 0.2, always: -0.2 },
    softness: 1,
  };
  const oxide: Layer = {
    ...stain,
    name: 'oxide',
    colors: shades(iron, 0.3, 0.8),
    cover: { grime: 0.6, patches: 0.4 },
    opacity: 0.55,
  };
  return defineSurface({ name, layers: [lava, weathered, oxide, lichen, ...SEA_GROWTH] });
}

export const basalt = basaltOf('basalt', { metres: 1.1, relief: 0.02 });
/** A cliff's texels are centimetres wide, and would average a boulder's scars away. */
export const cliffBasalt = basaltOf('cliff-basalt', { metres: 2.8, relief: 0.075 });

/** Cones with a dark mouth, in crowds. */
const barnacles: Pattern = ({ noise, cells }) => {
  const { centre, value } = cells({ columns: 30 });
  const crowds = noise({ columns: 5, octaves: 3 });
  return (at, grain) => {
    const mouth = smoothstep(0.16, 0.08, centre[at]);
    grain.height = 0.9 - centre[at] - 0.4 * mouth;
    grain.tone = 0.9 - centre[at] - 0.3 * value[at];
    grain.accent = mouth;
    grain.breakup = centre[at] + 0.45 * crowds[at] + 0.2 * value[at];
  };
};

const { limestone, barnacle, 'shore-weed': weed, 'lichen-orange': orange } = COLORS;
const strand: Layer = {
  ...bed,
  name: 'limestone',
  colors: shades(limestone, 0.4, 1.25, 0.45),
};

/** Authored alpha is the tide: dry at 0, the waterline at 0.5, and the sea floor at 1. */
export const shoreStone = defineSurface({
  name: 'shore-stone',
  layers: [
    strand,
    { ...bed, name: 'buff-bed', cover: { growth: -1.2, always: 1, patches: 0.35 }, softness: 1.4, opacity: 0.8 },
    stain,
    {
      ...lichen,
      name: 'orange-lichen',
      colors: [shade(orange, 0.5), orange],
      cover: { up: 0.22, patches: 0.3, alpha: -1.2, always: 0.02 },
    },
    {
      ...strand,
      name: 'wet-stone',
      colors: shades(limestone, 0.14, 0.45, 0.15),
      roughness: [0.35, 0.6],
      wetness: 0.7,
      cover: { alpha: 16, always: -7.3 },
    },
    {
      name: 'barnacles',
      pattern: barnacles,
      metres: 0.6,
      colors: [shade(barnacle, 0.25), barnacle, shade(barnacle, 0.06)],
      roughness: [0.6, 0.8],
      relief: 0.008,
      cover: { alpha: 0.9, always: -0.52, patches: 0.16, up: -0.12 },
      softness: 0.06,
    },
    {
      name: 'weed',
      pattern: mottle,
      metres: 0.5,
      colors: shades(weed, 0.25, 1.25, 2),
      roughness: [0.35, 0.6],
      relief: 0.012,
      wetness: 0.5,
      cover: { alpha: 2.2, always: -1.8, up: 0.22, patches: 0.6, wear: -0.4 },
      softness: 0.35,
    },
  ],
});
