// An ore's host, its vein and its crystals.
import {
  defineSurface,
  type Layer,
  type Pattern,
  type Surface,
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

/** Blocks that have grown into one face, each tilted its own way. Straight steps on metal would read as the grain of wood. */
const intergrown: Pattern = ({ noise, cells }) => {
  const [large, small] = [6, 19].map((columns) => cells({ columns, jitter: 0.45 }).value);
  const lean = noise({ columns: 5 });
  return (at, grain) => {
    const own = large[at] > 0.7 ? small[at] : large[at];
    grain.height = 0.4 + 0.1 * own + 0.4 * lean[at] * Math.cos(3 * TAU * own);
    grain.tone = 0.3 + 0.6 * ((7.3 * own) % 1);
    grain.breakup = small[at];
  };
};

/** The planes within a crystal: long shards with straight sides, each of one tone and tilted its own way. */
const flawed: Pattern = ({ cells }) => {
  const shards = cells({ columns: 9, rows: 3, jitter: 1 });
  const veils = cells({ columns: 4, rows: 4, jitter: 1 });
  return (at, grain) => {
    const own = (shards.value[at] + 0.45 * veils.value[at]) % 1;
    grain.height = 0.3 + 0.5 * shards.border[at];
    grain.tone = own * (0.45 + 0.55 * shards.centre[at]);
    grain.accent = 0.6 * smoothstep(0.08, 0, veils.border[at]) * smoothstep(0.5, 0.7, shards.value[at]);
    grain.breakup = own;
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
  const pyrite: Layer = {
    name: 'pyrite',
    pattern: intergrown,
    metres: 0.32,
    relief: 0.003,
    colors: shades(COLORS.pyrite, 0.6, 1),
    roughness: [0.3, 0.44],
    metal,
  };
  // The vein is the host's own stone, which the mineral has soaked.
  const seam = wetStone(`${mineral}-seam`, brokenGrain, 0.75, stoneColors(COLORS['ore-host'], 0.1, 1.1));
  const soaked = recolored(seam, `${mineral}-stain`, shades(color, 0.02, 0.3), {
    cover: { alpha: 0.6, patches: 0.2, always: 0.45 },
    softness: 2,
  });
  const light = metal ? 0.35 : 1;
  const heart: Layer = {
    name: `${color.role}-heart`,
    pattern: flawed,
    metres: 0.3,
    relief: 0.002,
    colors: shades(color, 0.07, 0.6 * light, 1.6 * light),
    roughness: [0.15, 0.28],
    glow: 0.25,
    cover: { growth: 1 / (HEART - OPAQUE), always: -OPAQUE / (HEART - OPAQUE) },
  };
  const fire: Layer = {
    ...heart,
    name: `${color.role}-fire`,
    colors: shades(color, 0.35 * light, 2.2 * light, 3 * light),
    glow: 0.8,
    cover: { growth: 4, always: -4.65, alpha: 1.5 },
    softness: 3,
  };
  const clear: Layer = {
    name: `clear-${color.role}`,
    pattern: stepped,
    metres: 0.32,
    colors: shades(color, metal ? 1 : 1.6, metal ? 1.2 : 2.1),
    relief: 0.0007,
    roughness: [0.05, 0.12],
  };
  const root: Layer = {
    ...clear,
    name: `${color.role}-root`,
    colors: shades(color, 0.5, 0.9),
    cover: { alpha: -1.9, always: 1.3 },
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
      detail: metal ? pyrite : clear,
      layers: metal
        ? [seam, { ...pyrite, cover: { growth: 2, alpha: 0.5, patches: 0.2 }, softness: 1.5 }, heart, fire]
        : [seam, soaked, heart, fire],
    }),
    crystal: defineSurface({
      name: `${color.role}-crystal`,
      layers: [clear, root, rim],
      transmission: 0.92,
      refraction: { ior: 1.54, thickness: 0.07, attenuationColor: [0.8, 0.8, 0.8], attenuationDistance: 0.5 },
    }),
  };
}
