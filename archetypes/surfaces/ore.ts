// An ore's host, its vein and its crystals.
import {
  defineSurface,
  type Layer,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
  TAU,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { crustsOver, recolored, stoneColors, wetStone } from './encrusted.js';
import { stain } from './stone.js';
import { brokenGrain, terraced } from './stone-grain.js';

export const MINERALS = ['amethyst', 'pyrite', 'fluorite', 'azurite'] as const;
export type Mineral = (typeof MINERALS)[number];

/** Values of `growth` on the vein's surface: a crystal of metal, and the heart of a clear one. */
export const OPAQUE = 0.5;
export const HEART = 1;

/** Close-packed points of two sizes, each with a tone of its own. One size alone would read as scales. */
const druse: Pattern = ({ noise, cells }) => {
  const coarse = cells({ columns: 14, rows: 9, jitter: 1 });
  const fine = cells({ columns: 31, rows: 41, jitter: 1 });
  const drifts = noise({ columns: 4, octaves: 2 });
  return (at, grain) => {
    const { value, border } = coarse.value[at] > 0.55 ? coarse : fine;
    const own = (value[at] * 7) % 1;
    grain.height = 0.05 + (border === coarse.border ? 1.1 : 0.3) * border[at] * (0.3 + own);
    grain.tone = (0.2 + 0.8 * own * own) * (0.6 + 0.4 * smoothstep(0, 0.3, border[at]));
    grain.breakup = drifts[at] * 0.4 + own;
  };
};

/** The straight steps that a face grew by, in sets that lie at slightly different angles. */
const stepped: Pattern = ({ noise, cells, warp }) => {
  const sets = cells({ columns: 3, rows: 5, jitter: 1 }).value;
  const lean = noise({ columns: 2 });
  const lines = warp(noise({ columns: 1, rows: 26, octaves: 2, gain: 0.6 }), lean, sets, 0.2);
  return (at, grain) => {
    const step = terraced(2.2 * lines[at], 0.4);
    grain.height = 0.5 + 0.11 * step * smoothstep(0.15, 0.5, sets[at]) + 0.1 * lean[at] * Math.cos(TAU * sets[at]);
    grain.tone = 0.55 + 0.08 * step + 0.25 * lean[at];
    grain.breakup = sets[at] + 0.3 * lines[at];
  };
};

/** Flaws that catch the light within a crystal: long shards, each bright along one edge. */
const flawed: Pattern = ({ noise, cells, warp }) => {
  const wisps = noise({ columns: 9, rows: 4, octaves: 3 });
  const shards = cells({ columns: 13, rows: 4, jitter: 1 });
  const veils = cells({ columns: 5, rows: 6, jitter: 1 });
  const border = warp(veils.border, wisps, wisps, 0.01);
  return (at, grain) => {
    grain.height = 0.3 + 0.5 * shards.border[at];
    grain.tone = shards.value[at] * (0.2 + 0.9 * shards.centre[at]) + 0.2 * wisps[at];
    grain.accent = 0.8 * smoothstep(0.3, 0, border[at]) * smoothstep(0.55, 0.8, veils.value[at]) * (0.6 + wisps[at]);
    grain.breakup = shards.value[at] + 0.5 * wisps[at];
  };
};

/** Authored alpha is nearness to the vein, and red a fresh break, on which nothing grows yet. */
function hostSurface(): Surface {
  const color = COLORS['ore-host'];
  const host = wetStone('ore-host', brokenGrain, 0.75, stoneColors(color, 0.14, 1.5));
  return defineSurface({
    name: 'ore-host',
    layers: [
      host,
      recolored(host, 'fresh-break', stoneColors(COLORS['sandstone-crust'], 0.2, 1.6), {
        cover: { wear: 1 },
        softness: 1.5,
      }),
      recolored(host, 'gossan', stoneColors(COLORS['vent-ochre'], 0.1, 0.7), {
        cover: { alpha: 0.8, patches: 0.3, wear: -0.3, always: -0.15 },
        softness: 1,
        opacity: 0.65,
      }),
      stain,
      ...crustsOver(host, { scale: 0.8, living: { alpha: -0.7, wear: -0.2, always: -0.04 } }),
    ],
  });
}

/** Authored alpha runs from a vein's wall to its middle, and from a crystal's root to its tip. Pyrite grows with clear quartz. */
export function oreSurfaces(mineral: Mineral): Record<'host' | 'vein' | 'crystal', Surface> {
  const metal = mineral === 'pyrite';
  const color = COLORS[metal ? 'quartz' : mineral];
  const points = { pattern: druse, metres: 0.34, relief: 0.013, roughness: [0.45, 0.7] } as const;
  const faces = { pattern: stepped, metres: 0.32, relief: 0.004 } as const;
  const pyrite: Layer = {
    name: 'pyrite',
    ...faces,
    // Deeper or darker steps read as the grain of wood.
    relief: 0.0009,
    colors: shades(COLORS.pyrite, 0.7, 0.9),
    roughness: [0.4, 0.52],
    metal,
  };
  const seam: Layer = { name: `${mineral}-seam`, ...points, colors: shades(color, 0.03, 0.4) };
  const quartz: Layer = {
    name: 'quartz',
    ...points,
    colors: shades(COLORS.quartz, 0.15, 0.75),
    cover: { alpha: -1.6, always: 1.05, patches: 0.1, growth: -3 },
    softness: 0.15,
  };
  const light = metal ? 0.35 : 1;
  const heart: Layer = {
    name: `${color.role}-heart`,
    pattern: flawed,
    metres: 0.3,
    relief: 0.002,
    colors: shades(color, 0.03, 0.5 * light, 2.6 * light),
    roughness: [0.15, 0.28],
    glow: 0.65,
    cover: { growth: 1 / (HEART - OPAQUE), always: -OPAQUE / (HEART - OPAQUE) },
  };
  const fire: Layer = {
    ...heart,
    name: `${color.role}-fire`,
    colors: [shade(color, 1.4 * light), shade(COLORS.quartz, 1.2 * light), COLORS.quartz],
    glow: 1,
    cover: { growth: 4, always: -2.55, alpha: -1.9 },
    softness: 3,
  };
  const clear: Layer = {
    name: `clear-${color.role}`,
    ...faces,
    colors: shades(color, metal ? 1 : 1.4, metal ? 1.2 : 2.1),
    roughness: [0.12, 0.22],
  };
  const root: Layer = {
    ...clear,
    name: `${color.role}-root`,
    colors: shades(color, 0.15, 0.4),
    cover: { alpha: -1.9, always: 1.3 },
    softness: 4,
  };
  const tip: Layer = {
    ...clear,
    name: `${color.role}-tip`,
    colors: shades(COLORS.quartz, 0.8, 1.1),
    glow: 0.15 * light,
    opacity: 0.55,
    cover: { alpha: 2.2, always: -1.4 },
    softness: 4,
  };
  // Light that is caught in a crystal leaves it at its edges.
  const rim: Layer = {
    ...clear,
    name: `${color.role}-rim`,
    relief: 0,
    glow: 0.7 * light,
    cover: { wear: 0.9, always: -0.4 },
    softness: 3,
  };
  return {
    host: hostSurface(),
    vein: defineSurface({
      name: `${mineral}-vein`,
      detail: metal ? pyrite : undefined,

      layers: metal
        ? [seam, { ...pyrite, cover: { growth: 2, alpha: 0.5, patches: 0.2 }, softness: 1.5 }, heart, fire]
        : [seam, quartz, heart, fire],
    }),
    crystal: defineSurface({
      name: `${color.role}-crystal`,
      layers: [clear, root, tip, rim],
      transmission: 0.8,
      refraction: { ior: 1.54, thickness: 0.07, attenuationColor: [0.8, 0.8, 0.8], attenuationDistance: 0.5 },
    }),
  };
}
