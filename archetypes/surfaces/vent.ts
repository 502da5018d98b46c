// A chimney's crust, and the worms that live on it.
import {
  clamp,
  defineSurface,
  type Layer,
  mix,
  type Pattern,
  shade,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { recolored } from './encrusted.js';
import { fleshy } from './polyps.js';

/**
 * Nodules upon nodules, porous in places, with a glitter of sulphide. Breakup is level on each nodule,
 * so a mineral ends in the creases, which the detail tile keeps sharp.
 */
const sinter: Pattern = ({ noise, cells, warp }) => {
  const [rough, other] = [0, 1].map(() => noise({ columns: 13, octaves: 4, gain: 0.55 }));
  const drifts = noise({ columns: 4, octaves: 2 });
  const [knobs, buds] = [
    { columns: 13, rows: 12 },
    { columns: 37, rows: 35 },
  ].map((sizes) => {
    const { centre, border, value } = cells({ ...sizes, jitter: 1 });
    return [centre, border, value].map((field) => warp(field, rough, other, 0.009));
  });
  const pores = cells({ columns: 46, rows: 38, jitter: 1 });
  const grit = noise({ columns: 100, octaves: 2, gain: 0.8 });
  const grains = cells({ columns: 170 }).value;
  const blotches = noise({ columns: 7, rows: 6, octaves: 3, gain: 0.6 });
  const domeOf = ([centre, border]: Float32Array[], at: number): number =>
    (1 - 0.8 * centre[at] * centre[at]) * (0.6 + 0.4 * smoothstep(0, 0.35, border[at]));
  return (at, grain) => {
    const budding = smoothstep(-0.35, 0.15, drifts[at] + 0.5 * (knobs[2][at] - 0.5));
    const [knob, bud] = [domeOf(knobs, at), mix(0.75, domeOf(buds, at), budding)];
    const bore = 0.36 * pores.value[at] * (1 - budding);
    const pore = smoothstep(bore, 0.4 * bore - 0.02, pores.centre[at]) * smoothstep(0.06, 0.14, bore);
    grain.height = 0.1 + 0.5 * knob + 0.2 * bud + 0.1 * blotches[at] + 0.05 * rough[at] - 0.1 * pore + 0.014 * grit[at];
    grain.tone =
      clamp(1.15 * bud * (0.35 + 0.65 * knob) - 0.1 + 0.12 * other[at] + 0.14 * grit[at]) * (1 - 0.95 * pore);
    grain.accent = 0.8 * smoothstep(0.98, 0.99, grains[at]);
    grain.breakup = blotches[at] + 0.4 * knobs[2][at] + 0.35 * budding * buds[2][at] - 0.7 * knob;
  };
};

/** Fine cracks that run upward, of which heat opens the widest first. */
const clefts: Pattern = ({ cells, noise, warp }) => {
  const [across, down] = [0, 1].map(() => noise({ columns: 16, octaves: 3, gain: 0.6 }));
  const border = warp(cells({ columns: 8, rows: 4, jitter: 1 }).border, across, down, 0.018);
  const widths = noise({ columns: 5, octaves: 2 });
  return (at, grain) => {
    const out = border[at] + 0.05 * widths[at];
    grain.breakup = out;
    grain.height = 0.5;
    grain.tone = smoothstep(0.3, 0, out);
    grain.accent = smoothstep(0.02, -0.02, out);
  };
};

const crust: Layer = {
  name: 'old-sulphide',
  pattern: sinter,
  metres: 0.8,
  colors: shades(COLORS.sulphide, 0.04, 1.3, 7),
  roughness: [0.7, 0.78],
  relief: 0.05,
};

const zone = (name: string, colors: Layer['colors'], cover: Layer['cover'], softness: number): Layer =>
  recolored(crust, name, colors, { cover, softness });

/** The `growth` of its underside. */
export const BURIED = 2;

/** Authored alpha is heat, green rust, growth the mats of bacteria, and red the crown of a nodule. */
export const ventCrust = defineSurface({
  name: 'vent-crust',
  emissionStrength: 2.5,
  layers: [
    crust,
    zone('worn-sulphide', shades(COLORS['sandstone-crust'], 0.06, 1.1, 3), { wear: 0.9, up: 0.2, alpha: -0.4 }, 1.5),
    zone('vent-rust', shades(COLORS.rust, 0.05, 0.85, 1.5), { grime: 1.2, wear: 0.5, always: -0.3, cavity: -0.3 }, 3),
    zone(
      'vent-ochre',
      shades(COLORS['vent-ochre'], 0.12, 1.15, 2),
      { grime: 0.6, growth: 1.3, wear: 0.4, always: -0.6 },
      2.5,
    ),
    zone(
      'mats',
      [shade(COLORS['sponge-ochre'], 0.7), shade(COLORS.anhydrite, 0.85), COLORS.anhydrite],
      { growth: 1.6, up: 0.15, wear: 0.2, always: -0.65 },
      1.2,
    ),
    // What the clefts throw on their own walls.
    recolored(crust, 'firelight', shades(COLORS.ember, 0.004, 0.3), {
      cover: { alpha: 2.8, always: -1.85 },
      softness: 3,
      glow: 0.45,
    }),
    {
      name: 'clefts',
      pattern: clefts,
      metres: crust.metres,
      colors: [shade(COLORS.ember, 0.2), shade(COLORS.ember, 1.1), COLORS['glow-amber']],
      roughness: [0.8, 0.9],
      glow: 1,
      cover: { alpha: 0.9, always: -0.48 },
      softness: 0.06,
    },
    // What is in the ground has no grain, which would only add to the page's weight.
    {
      ...crust,
      name: 'vent-buried',
      pattern: fleshy,
      metres: 4,
      relief: 0.001,
      colors: shades(COLORS.sulphide, 0.7, 0.8),
      roughness: [0.8, 0.8],
      cover: { growth: 3, always: -3.6 },
      softness: 1,
    },
  ],
});

/** Growth rings along v. */
const ringed: Pattern = ({ noise }) => {
  const rings = noise({ columns: 1, rows: 22, octaves: 3, gain: 0.7 });
  const stains = noise({ columns: 5, rows: 3, octaves: 3 });
  return (at, grain) => {
    grain.height = 0.5 + 0.35 * rings[at];
    grain.tone = 0.6 + 0.3 * rings[at] + 0.3 * stains[at];
    grain.accent = 0.7 * smoothstep(0.1, 0.8, -stains[at]);
    grain.breakup = stains[at] + rings[at];
  };
};

const tube: Layer = {
  name: 'worm-tube',
  pattern: ringed,
  metres: 0.6,
  colors: [shade(COLORS['sponge-ochre'], 0.9), shade(COLORS.anhydrite, 1.15), COLORS['vent-ochre']],
  translucency: 0.4,
  roughness: [0.4, 0.55],
  relief: 0.003,
};

/** Growth runs up the tube to a half, and on to 1 in its throat. */
export const tubeWorm = defineSurface({
  name: 'tube-worm',
  layers: [
    tube,
    {
      ...tube,
      name: 'worm-foot',
      colors: shades(COLORS['vent-ochre'], 0.35, 1.2),
      cover: { growth: -2.2, always: 1.05 },
      softness: 3,
    },
    {
      ...tube,
      name: 'worm-throat',
      colors: shades(COLORS['worm-plume'], 0.1, 0.4),
      cover: { growth: 8, always: -4.1 },
    },
  ],
});
