// The surfaces of vents and ores.
import {
  type Color,
  defineSurface,
  type Layer,
  type Pattern,
  type Surface,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { COLORS } from '../surfaces/colors.js';
import { mottle, runs } from '../surfaces/patterns.js';

/** Knobs upon knobs, with pores between them. */
const sinter: Pattern = ({ noise, cells, warp }) => {
  const rough = noise({ columns: 9, octaves: 5, gain: 0.65 });
  const other = noise({ columns: 9, octaves: 4, gain: 0.6 });
  const knobs = warp(cells({ columns: 13, rows: 8 }).centre, rough, other, 0.02);
  const warts = warp(cells({ columns: 37, rows: 29 }).centre, other, rough, 0.01);
  const drips = noise({ columns: 14, rows: 2, octaves: 3, gain: 0.7 });
  return (at, grain) => {
    grain.height = 0.72 - 0.5 * knobs[at] * knobs[at] - 0.26 * warts[at] * warts[at] + 0.14 * rough[at];
    grain.tone = 0.85 - 0.4 * knobs[at] - 0.35 * warts[at] + 0.3 * other[at];
    grain.accent = smoothstep(0.95, 1.35, knobs[at] + warts[at]);
    grain.breakup = drips[at] + 0.3 * rough[at] + 0.5 * knobs[at] + 0.6 * warts[at];
  };
};

/** Angular grains of two sizes, each a flat facet. */
const granular: Pattern = ({ noise, cells, warp }) => {
  const rough = noise({ columns: 6, octaves: 6, gain: 0.62 });
  const other = noise({ columns: 7, octaves: 5, gain: 0.6 });
  const plates = warp(cells({ columns: 7, rows: 9 }).value, rough, other, 0.03);
  const chips = warp(cells({ columns: 21 }).value, other, rough, 0.012);
  const grains = cells({ columns: 150 }).value;
  return (at, grain) => {
    grain.height = 0.3 + 0.22 * plates[at] + 0.1 * chips[at] + 0.03 * grains[at] + 0.2 * rough[at];
    grain.tone = 0.1 + 0.25 * plates[at] + 0.2 * chips[at] + 0.2 * grains[at] + 0.25 * other[at];
    grain.accent = smoothstep(0.9, 0.96, grains[at]);
    grain.breakup = rough[at] + 0.8 * chips[at] + 0.4 * grains[at];
  };
};

/** Close-packed points of two sizes, each a pyramid with a tone of its own. One size alone would read as scales. */
const druse: Pattern = ({ noise, cells }) => {
  const coarse = cells({ columns: 14, rows: 9, jitter: 1 });
  const fine = cells({ columns: 31, rows: 47, jitter: 1 });
  const drifts = noise({ columns: 4, octaves: 2 });
  return (at, grain) => {
    const { value, border } = coarse.value[at] > 0.55 ? coarse : fine;
    const own = (value[at] * 7) % 1;
    grain.height = 0.05 + (border === coarse.border ? 1.1 : 0.3) * border[at] * (0.3 + own);
    grain.tone = (0.05 + 0.9 * own * own) * (0.25 + 0.75 * smoothstep(0, 0.3, border[at]));
    grain.breakup = drifts[at] * 0.4 + own;
  };
};

/** The faces and flaws that show through a crystal, as long shards of light and dark, under faint growth lines. */
const striated: Pattern = ({ noise, cells }) => {
  const lines = noise({ columns: 2, rows: 40, octaves: 2, gain: 0.7 });
  const shards = cells({ columns: 11, rows: 4, jitter: 1 });
  const flaws = cells({ columns: 6, rows: 8, jitter: 1 });
  return (at, grain) => {
    const lit = shards.value[at] * (0.35 + 0.65 * flaws.value[at]);
    grain.height = 0.5 + 0.12 * lines[at] + 0.3 * flaws.border[at];
    grain.tone = lit * (0.4 + lit + 0.5 * shards.centre[at]);
    grain.accent = 0.35 * smoothstep(0.04, 0, flaws.border[at]) * smoothstep(0.5, 0.9, shards.value[at]);
    grain.breakup = shards.value[at] + 0.5 * flaws.value[at] + 0.15 * lines[at];
  };
};

const tones = (color: Color, dark: number, light: number, accent = dark / 2): Layer['colors'] =>
  shades(color, dark, light, accent);

const crust = (name: string, colors: Layer['colors'], cover?: Layer['cover']): Layer => ({
  name,
  pattern: sinter,
  metres: 1.3,
  colors,
  roughness: [0.6, 0.9],
  relief: 0.045,
  cover,
  softness: 1.1,
});

/** Authored alpha is heat. From cold to hot: weathered sulphide, ochre, white anhydrite, black sulphide, the throat. */
export const ventCrust = defineSurface({
  name: 'vent-crust',
  layers: [
    crust('old-sulphide', tones(COLORS['sandstone-crust'], 0.22, 0.85)),
    crust('mats', tones(COLORS.anhydrite, 0.3, 0.8), { up: 0.3, patches: -0.4, always: -0.15 }),
    crust('vent-rust', tones(COLORS.rust, 0.25, 0.85), { alpha: 1.8, always: -0.14, patches: 0.4, cavity: -0.6 }),
    crust('vent-ochre', tones(COLORS['vent-ochre'], 0.3, 1.15), {
      alpha: 3.4,
      always: -0.92,
      patches: 0.25,
      up: 0.25,
      cavity: -0.6,
    }),
    crust('anhydrite', tones(COLORS.anhydrite, 0.3, 0.9), { alpha: 5, always: -2.25, patches: 0.3, wear: 0.3 }),
    crust('fresh-sulphide', tones(COLORS.sulphide, 0.55, 1.7), { alpha: 7, always: -3.8 }),
    { ...crust('ember', tones(COLORS.ember, 0.2, 1), { alpha: 7, always: -6.35 }), glow: 0.9 },
  ],
});

const tube: Layer = {
  name: 'worm-tube',
  pattern: mottle,
  metres: 0.4,
  colors: tones(COLORS.anhydrite, 0.55, 1.05),
  roughness: [0.5, 0.7],
  relief: 0.006,
};

/** Authored red is the plume. */
export const tubeWorm = defineSurface({
  name: 'tube-worm',
  layers: [
    tube,
    {
      ...tube,
      name: 'worm-plume',
      colors: tones(COLORS['worm-plume'], 0.6, 1.3),
      cover: { growth: 1.5, always: -0.3 },
    },
  ],
});

export const MINERALS = ['amethyst', 'pyrite', 'fluorite', 'azurite'] as const;
export type Mineral = (typeof MINERALS)[number];

const host: Layer = {
  name: 'ore-host',
  pattern: granular,
  metres: 1,
  colors: tones(COLORS['ore-host'], 0.22, 1, 1),
  roughness: [0.78, 0.95],
  relief: 0.03,
};

/** Authored alpha is nearness to the vein on the host, and a crystal's length from root to tip. */
export function oreSurfaces(mineral: Mineral): Record<'host' | 'vein' | 'crystal', Surface> {
  const color = COLORS[mineral];
  const metal = mineral === 'pyrite';
  const crystal: Layer = {
    name: mineral,
    pattern: striated,
    metres: 0.35,
    colors: metal ? tones(color, 0.7, 1.15, 0.5) : tones(color, 0.1, 1.25, 2.5),
    roughness: metal ? [0.25, 0.4] : [0.08, 0.16],
    relief: 0.0022,
    metal,
    translucency: metal ? 0 : 0.6,
  };
  const quartz: Layer = {
    ...host,
    name: 'quartz',
    pattern: druse,
    metres: 0.5,
    relief: 0.02,
    colors: tones(COLORS.quartz, 0.3, 1.1),
    roughness: [0.3, 0.55],
  };
  const hostLayers: Layer[] = [
    host,
    {
      ...host,
      name: 'fresh-break',
      colors: tones(COLORS['ore-host'], 0.6, 1.9, 2),
      cover: { wear: 1.1 },
      softness: 0.8,
    },
    {
      ...host,
      name: 'gossan',
      colors: tones(COLORS['vent-ochre'], 0.15, 0.7),
      cover: { alpha: 1, patches: 0.3, wear: -0.3, always: -0.1 },
      softness: 0.7,
      opacity: 0.8,
    },
    {
      name: 'ore-stain',
      pattern: runs,
      metres: 1.2,
      colors: tones(COLORS.grime, 0.8, 1.8),
      roughness: [0.7, 0.9],
      cover: { grime: 0.5, cavity: 0.7 },
      softness: 1,
      opacity: 0.6,
    },
  ];
  const seam: Layer = {
    ...crystal,
    name: `${mineral}-seam`,
    pattern: druse,
    metres: 0.5,
    relief: 0.02,
    roughness: [0.15, 0.3],
  };
  // Light leaves a crystal at its edges.
  const rim: Layer = {
    ...crystal,
    name: `${mineral}-rim`,
    colors: tones(color, 1.3, 2.6, 2.6),
    cover: { wear: 0.85 },
    softness: 2,
    opacity: 0.8,
  };
  const root: Layer = {
    ...crystal,
    name: 'milky-root',
    colors: quartz.colors,
    cover: { alpha: -1.7, always: 1.15 },
    softness: 1.5,
    opacity: 0.75,
  };
  return {
    host: defineSurface({ name: 'ore-host', layers: hostLayers }),
    vein: defineSurface({
      name: `${mineral}-vein`,
      layers: [seam, { ...quartz, cover: { alpha: -1.5, always: 1.35, patches: 0.2 }, softness: 0.9 }],
    }),
    crystal: defineSurface({ name: `${mineral}-crystal`, layers: metal ? [crystal] : [crystal, rim, root] }),
  };
}
