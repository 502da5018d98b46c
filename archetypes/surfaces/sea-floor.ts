// The ground. Every tile's side divides 16 m, and nothing covers by `patches`, so the pattern runs on across a border.
import { defineSurface, type Layer, type Pattern, shade, shades, smoothstep } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { recolored, stoneColors, wetStone } from './encrusted.js';
import { cushions, drifted, porousGrain } from './stone-grain.js';

const RIPPLES = 11;

/** Sharp crests that wander and fork, with darker grit in the troughs. */
const ripples: Pattern = ({ noise }) => {
  const [drift, wander, calm] = [2, 6, 3].map((columns) => noise({ columns, octaves: 2, gain: 0.4 }));
  const grit = noise({ columns: 120, octaves: 2, gain: 0.8 });
  const side = Math.sqrt(grit.length);
  return (at, grain) => {
    const phase = (RIPPLES * Math.floor(at / side) + 3 * (at % side)) / side + 0.9 * drift[at] + 0.45 * wander[at];
    const within = 2 * (phase - Math.floor(phase)) - 1;
    const crest =
      (within * within * (1.5 - 0.5 * within * within * within * within) - 0.4) * smoothstep(-0.9, 0.4, calm[at]);
    grain.height = 0.45 + 0.55 * crest;
    grain.tone = 0.55 + 0.3 * crest + 0.18 * grit[at];
    grain.accent = 0.7 * smoothstep(0.75, 1, grit[at] - 0.5 * crest);
    grain.breakup = drift[at];
  };
};

const grains: Pattern = ({ noise }) => {
  const [fine, coarse] = [150, 45].map((columns) => noise({ columns, octaves: 2, gain: 0.7 }));
  return (at, grain) => {
    grain.height = 0.5 + 0.25 * fine[at] + 0.2 * coarse[at];
    grain.tone = 0.5 + 0.4 * fine[at] + 0.15 * coarse[at];
    grain.accent = smoothstep(0.8, 1, coarse[at]);
    grain.breakup = fine[at];
  };
};

/** Broken coral and pebbles of many sizes. The largest show first. */
const pebbles: Pattern = ({ noise, cells, warp }) => {
  const [across, down] = [0, 1].map(() => noise({ columns: 24, octaves: 2 }));
  const stones = [17, 41].map((columns) => {
    const { centre, value } = cells({ columns, jitter: 1 });
    return { centre: warp(centre, across, down, 0.011), value: warp(value, across, down, 0.011) };
  });
  const [large, small] = stones;
  return (at, grain) => {
    const isLarge = large.centre[at] < 0.42 * large.value[at];
    const { centre, value } = isLarge ? large : small;
    const out = Math.min(1, centre[at] / (isLarge ? 0.42 * value[at] : 0.25 + 0.3 * value[at]));
    grain.height = (isLarge ? 1 : 0.45) * Math.sqrt(1 - out * out);
    grain.tone = ((value[at] * 7.3) % 1) * (1 - 0.6 * out * out) + 0.1 * across[at];
    grain.accent = smoothstep(0.85, 0.9, (value[at] * 13.7) % 1);
    grain.breakup = out < 1 ? (isLarge ? 0 : 1) + ((value[at] * 3.1) % 1) : 2.2 + down[at] * 0.1;
  };
};

/** Knobs and slabs of old reef, with dark clefts between some of them. */
const slabs: Pattern = (fields) => {
  const { noise, cells, warp } = fields;
  const fine = porousGrain(fields);
  const [across, down] = [0, 1].map(() => noise({ columns: 8, octaves: 4, gain: 0.55 }));
  const open = noise({ columns: 3, octaves: 2 });
  const [large, small] = [4, 11].map((columns) => {
    const { border, value } = cells({ columns, jitter: 1 });
    return { border: warp(border, across, down, 0.03), value: warp(value, across, down, 0.03) };
  });
  return (at, grain) => {
    fine(at, grain);
    const cleft = smoothstep(0.3, 0, large.border[at]) * smoothstep(-0.7, 0.2, open[at]);
    const crack = smoothstep(0.35, 0, small.border[at]) * smoothstep(0.4, -0.4, open[at]);
    grain.height = 0.45 + 0.4 * grain.height + 0.1 * large.value[at] - 0.4 * cleft * cleft - 0.14 * crack * crack;
    grain.tone *= (0.75 + 0.5 * large.value[at]) * (1 - 0.9 * cleft * cleft) * (1 - 0.6 * crack * crack);
    grain.breakup += 0.9 * cleft + 0.4 * crack;
  };
};

const sand: Layer = {
  name: 'rippled-sand',
  pattern: ripples,
  metres: 2,
  colors: shades(COLORS.sand, 0.36, 0.66, 0.9),
  roughness: [0.85, 0.95],
  relief: 0.042,
};

const stone: Layer = {
  ...wetStone('bedrock', slabs, 16 / 7, stoneColors(COLORS['coral-rock'], 0.1, 1)),
  roughness: [0.6, 0.85],
  relief: 0.17,
  wetness: 0,
};

/** Alpha is rock and growth is rubble. Red is broad patches, and green is shelter. */
export const seaFloor = defineSurface({
  name: 'sea-floor',
  detail: { ...sand, name: 'sand-grains', pattern: grains, metres: 0.5, relief: 0.002 },
  layers: [
    sand,
    {
      name: 'sand-film',
      pattern: drifted,
      metres: 8,
      colors: [shade(COLORS['rock-weed'], 0.7), shade(COLORS.sand, 0.35)],
      roughness: [0.85, 0.95],
      cover: { wear: 0.9, growth: 0.5, always: -0.35 },
      softness: 1,
      opacity: 0.45,
    },
    {
      name: 'rubble',
      pattern: pebbles,
      metres: 2,
      colors: [shade(COLORS['coral-rock'], 0.25), shade(COLORS.barnacle, 0.7), COLORS['coralline-algae']],
      roughness: [0.55, 0.8],
      relief: 0.045,
      cover: { growth: 0.55, alpha: 0.6, always: -0.03 },
      softness: 0.03,
    },
    { ...stone, cover: { alpha: 1.15, always: -0.1 }, softness: 0.04 },
    recolored(stone, 'bedrock-coralline', stoneColors(COLORS['coralline-algae'], 0.2, 1.1), {
      cover: { alpha: 1.2, wear: -0.9, always: -0.55 },
      softness: 0.1,
      opacity: 0.7,
    }),
    {
      name: 'bedrock-turf',
      pattern: cushions,
      metres: 2,
      colors: [shade(COLORS['rock-turf'], 0.2), shade(COLORS['rock-turf'], 1.5), shade(COLORS['rock-weed'], 0.8)],
      roughness: [0.75, 0.9],
      relief: 0.03,
      cover: { alpha: 1.3, up: 0.8, wear: 0.8, always: -2.1 },
      softness: 0.6,
      opacity: 0.92,
    },
  ],
});
