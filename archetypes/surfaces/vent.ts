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
import { porousGrain } from './stone-grain.js';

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
    const bore = 0.5 * pores.value[at] * (1 - budding);
    const pore = smoothstep(bore, 0.4 * bore - 0.02, pores.centre[at]) * smoothstep(0.06, 0.14, bore);
    grain.height = 0.1 + 0.5 * knob + 0.2 * bud + 0.1 * blotches[at] + 0.05 * rough[at] - 0.1 * pore + 0.022 * grit[at];
    grain.tone =
      clamp(1.15 * bud * (0.35 + 0.65 * knob) - 0.1 + 0.12 * other[at] + 0.24 * grit[at]) * (1 - 0.95 * pore);
    grain.accent = 0.8 * smoothstep(0.98, 0.99, grains[at]);
    grain.breakup = blotches[at] + 0.4 * knobs[2][at] + 0.35 * budding * buds[2][at] - 0.7 * knob;
  };
};

/** Broken, porous sulphide, on which nodules have grown in drifts. */
const crusted: Pattern = (fields) => {
  const [broken, nodular] = [porousGrain(fields), sinter(fields)];
  const drifts = fields.noise({ columns: 3, octaves: 3, gain: 0.55 });
  return (at, grain) => {
    const share = smoothstep(-0.1, 0.15, drifts[at]);
    nodular(at, grain);
    const { height, tone, accent, breakup } = grain;
    broken(at, grain);
    grain.height = mix(grain.height, 0.25 + 0.5 * height, share);
    grain.tone = mix(grain.tone, tone, share);
    grain.accent = mix(0.6 * grain.accent, accent, share);
    grain.breakup = mix(0.7 * grain.breakup - 0.4, breakup, share);
  };
};

/** The crust's own clefts, which heat fills from the deepest up. Cracks drawn over its relief would look painted. */
const clefts: Pattern = (fields) => {
  const surface = crusted(fields);
  const joints = fields.cells({ columns: 7, rows: 5, jitter: 1 }).border;
  const [across, down] = [0, 1].map(() => fields.noise({ columns: 16, octaves: 3, gain: 0.6 }));
  const border = fields.warp(joints, across, down, 0.02);
  return (at, grain) => {
    surface(at, grain);
    grain.breakup = grain.height + 0.35 * smoothstep(0, 0.3, border[at]);
    grain.tone = smoothstep(0.85, 0.45, grain.breakup);
    grain.accent = smoothstep(0.56, 0.35, grain.breakup);
  };
};

const crust: Layer = {
  name: 'old-sulphide',
  pattern: crusted,
  metres: 0.75,
  colors: shades(COLORS.sulphide, 0.05, 2.8, 7),
  roughness: [0.72, 0.95],
  relief: 0.085,
};

const zone = (name: string, role: keyof typeof COLORS, light: number, cover: Layer['cover'], softness: number): Layer =>
  recolored(crust, name, shades(COLORS[role], 0.14 * light, light, 1.5 * light), { cover, softness });

/** Authored alpha is heat. From cold to hot: weathered sulphide, ochre, white anhydrite, black sulphide, and the glow of clefts and throat. */
export const ventCrust = defineSurface({
  name: 'vent-crust',
  emissionStrength: 2.5,
  layers: [
    crust,
    zone(
      'vent-rust',
      'rust',
      0.7,
      { alpha: 1.2, up: 0.35, wear: 0.3, always: -0.05, patches: 0.25, cavity: -0.6 },
      0.5,
    ),
    zone('vent-ochre', 'vent-ochre', 1.2, { alpha: 1.5, always: -0.4, wear: 0.2, up: 0.3, cavity: -0.5 }, 0.25),
    zone('anhydrite', 'anhydrite', 0.75, { alpha: 1.8, always: -0.8, up: 0.6, cavity: -0.5 }, 0.3),
    zone('fresh-sulphide', 'sulphide', 1.2, { alpha: 7, always: -3.4 }, 0.8),
    zone('mats', 'anhydrite', 0.7, { up: 1, cavity: 0.3, patches: -0.25, alpha: -0.6, always: -0.55 }, 0.3),
    // What the clefts throw on their own walls.
    recolored(crust, 'firelight', shades(COLORS.ember, 0.002, 0.2), {
      cover: { alpha: 2.2, cavity: 0.3, always: -1.3 },
      softness: 3,
      glow: 0.45,
    }),
    {
      name: 'clefts',
      pattern: clefts,
      metres: crust.metres,
      colors: [shade(COLORS.ember, 0.12), shade(COLORS.ember, 1.3), COLORS['glow-amber']],
      roughness: [0.8, 0.9],
      glow: 1,
      cover: { alpha: 2.2, always: -1.58 },
      softness: 0.45,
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
  metres: 0.4,
  colors: [shade(COLORS.anhydrite, 0.5), shade(COLORS.anhydrite, 1.1), COLORS['vent-ochre']],
  roughness: [0.4, 0.55],
  relief: 0.003,
};

/** Growth runs up the tube to 0.5, and is 1 on the plume. */
export const tubeWorm = defineSurface({
  name: 'tube-worm',
  layers: [
    tube,
    {
      ...tube,
      name: 'worm-foot',
      colors: shades(COLORS['vent-ochre'], 0.2, 0.6),
      cover: { growth: -3, always: 1.1 },
      softness: 3,
    },
    {
      ...tube,
      name: 'worm-plume',
      metres: 0.2,
      colors: shades(COLORS['worm-plume'], 0.3, 1.2),
      cover: { growth: 3, always: -1.7 },
    },
  ],
});
