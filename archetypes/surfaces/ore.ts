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

/** Whole waves across and down the tile, so that each set of planes repeats with it. */
// biome-ignore format: a set to a pair
const CLEAVAGES = [[5, 1], [4, -2], [3, 4], [-7, 2], [2, -5], [9, 4]];

/** What is seen within a crystal: straight planes that cross, each of which flashes along one edge and fades from it. */
const flawed: Pattern = ({ noise, cells }) => {
  const sheens = CLEAVAGES.map(() => noise({ columns: 4 }));
  const motes = cells({ columns: 34, jitter: 1 });
  const side = Math.sqrt(motes.value.length);
  return (at, grain) => {
    const [x, y] = [(at % side) / side, Math.floor(at / side) / side];
    let [light, flash, shard] = [0, 0, 0];
    CLEAVAGES.forEach(([across, down], set) => {
      const phase = across * x + down * y + 0.37 * set + 9;
      const [within, shown] = [phase % 1, smoothstep(-0.35, 0.45, sheens[set][at])];
      light += shown * (1 - within) * (1 - within);
      flash = Math.max(flash, smoothstep(0.07, 0, within) * smoothstep(0.1, 0.6, sheens[set][at]));
      shard += Math.abs(2 * within - 1);
    });
    const mote = smoothstep(0.2, 0.08, motes.centre[at]) * smoothstep(0.88, 0.92, motes.value[at]);
    grain.height = 0.1 + 0.14 * shard;
    grain.tone = smoothstep(0.15, 2, light);
    grain.accent = Math.max(0.7 * flash, mote, 0.5 * smoothstep(1.7, 2.6, light));
    grain.breakup = 0.2 * shard - light;
  };
};

/** A crust of small points, packed close: each a pyramid on its own cell. A few are of another mineral. */
const drusy: Pattern = ({ noise, cells }) => {
  const sizes = [8, 17].map((columns) => cells({ columns, jitter: 1 }));
  const zones = noise({ columns: 3, octaves: 2 });
  return (at, grain) => {
    const isLarge = sizes[0].value[at] > 0.5;
    const { border, value } = sizes[isLarge ? 0 : 1];
    const inward = isLarge ? border[at] : Math.min(0.47 * border[at], sizes[0].border[at]);
    grain.height = 0.1 + 1.2 * inward;
    grain.tone = smoothstep(-0.04, 0.1, inward) * (0.5 + 0.5 * ((value[at] * 7.3) % 1) + 0.25 * zones[at]);
    grain.accent = Number(!isLarge && value[at] + 0.4 * zones[at] < 0.14);
    grain.breakup = -inward;
  };
};

/** Authored alpha is nearness to the vein, and red a fresh break, on which nothing grows yet. */
function hostSurface(): Surface {
  const color = COLORS['ore-host'];
  const host = wetStone('ore-host', brokenGrain, 0.55, stoneColors(color, 0.06, 1.6));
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
      ...crustsOver(host, { scale: 0.8, living: { alpha: -0.7, wear: -0.2, always: -0.1 } }),
    ],
  });
}

/** Authored alpha runs from a vein's wall to its middle, and from a crystal's root to its tip. Pyrite grows with clear quartz. */
export function oreSurfaces(mineral: Mineral): Record<'host' | 'vein' | 'crystal', Surface> {
  const metal = mineral === 'pyrite';
  const color = COLORS[metal ? 'quartz' : mineral];
  // Water gives bare metal little to mirror, and it would look olive: so it glows a little, and has sheens of its own.
  const pyrite: Layer = {
    name: 'pyrite',
    pattern: flawed,
    metres: 0.65,
    relief: 0.022,
    colors: shades(COLORS.pyrite, 0.55, 1.15, 1.3),
    roughness: [0.26, 0.4],
    metal,
    glow: 0.1,
    cover: { growth: 2 },
    softness: 0.1,
  };
  const glint: Layer = {
    ...pyrite,
    name: 'pyrite-edge',
    colors: shades(COLORS.pyrite, 1.2, 1.5),
    metal: false,
    glow: 0.2,
    cover: { wear: 1.2, growth: 2, always: -1.55 },
    softness: 1,
    opacity: 0.7,
  };
  const light = metal ? 0.7 : 1;
  const white = shade(COLORS.quartz, 1.3);
  const massive: Layer = {
    name: `massive-${color.role}`,
    pattern: flawed,
    metres: 0.36,
    relief: 0.022,
    colors: metal ? shades(color, 0.45, 1.1, 1.2) : shades(color, 0.04, 0.7, 1.8),
    roughness: [0.12, 0.22],
    glow: metal ? 0 : 0.25,
  };
  const druse: Layer = {
    ...massive,
    name: `drusy-${color.role}`,
    pattern: drusy,
    metres: 0.85,
    relief: 0.1,
    colors: [shade(color, 0.03), shade(color, 0.8), COLORS.pyrite],
    cover: { always: 1, growth: -1 / OPAQUE },
    softness: 0.1,
  };
  const heart: Layer = {
    ...massive,
    name: `${color.role}-heart`,
    colors: shades(color, metal ? 0.35 : 0.06, 0.9 * light, 2.4 * light),
    relief: 0.001,
    glow: 0.6,
    cover: { growth: 1 / (HEART - OPAQUE), always: -OPAQUE / (HEART - OPAQUE) },
  };
  const fire: Layer = {
    ...heart,
    name: `${color.role}-fire`,
    colors: [shade(color, metal ? 0.5 : 0.15), shade(color, 2.6 * light), white],
    glow: light,
    cover: { growth: 4, always: -4.5, alpha: 1.5 },
    softness: 2,
  };
  const clear: Layer = {
    name: `clear-${color.role}`,
    pattern: stepped,
    metres: 0.32,
    colors: shades(color, metal ? 1.1 : 2.6, metal ? 1.3 : 3.1),
    relief: 0.0007,
    roughness: [0.05, 0.12],
  };
  const root: Layer = {
    ...clear,
    name: `${color.role}-root`,
    colors: shades(color, 1, 1.5),
    cover: { alpha: -1.9, always: 1.4 },
    softness: 4,
  };
  // Light that is caught in a crystal leaves it at its edges.
  const rim: Layer = {
    ...clear,
    name: `${color.role}-rim`,
    relief: 0,
    glow: 0.8 * light,
    cover: { wear: 1.2, always: -0.4 },
    softness: 2,
  };
  return {
    host: hostSurface(),
    vein: defineSurface({
      name: `${mineral}-vein`,
      layers: [massive, ...(metal ? [druse, pyrite, glint] : []), heart, fire],
    }),
    crystal: defineSurface({
      name: `${color.role}-crystal`,
      layers: [clear, root, rim],
      transmission: 0.92,
      refraction: { ior: 1.54, thickness: 0.09, attenuationColor: [0.8, 0.8, 0.8], attenuationDistance: 0.5 },
    }),
  };
}
