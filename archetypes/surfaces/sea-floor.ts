// The ground. Every tile's side divides 16 m, and nothing covers by `patches`, so the pattern runs on across a border.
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
import { stoneColors, wetStone } from './encrusted.js';
import { cushions, drifted, porousGrain, rosettes } from './stone-grain.js';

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

/** Grains with hard edges, among which lie chips of shell and of dark stone. It lies on rock as well as on sand. */
const grains: Pattern = ({ noise, cells }) => {
  const coarse = noise({ columns: 36, octaves: 2, gain: 0.7 });
  const [fine, chips] = [170, 42].map((columns) => cells({ columns, jitter: 1 }));
  return (at, grain) => {
    const chip = smoothstep(0.08, 0.2, chips.border[at]) * smoothstep(0.5, 0.35, chips.centre[at]);
    const [shell, stone] = [chip * Number(chips.value[at] > 0.9), chip * Number(chips.value[at] < 0.1)];
    grain.height = 0.3 + 0.2 * fine.value[at] + 0.15 * coarse[at] + 0.4 * (shell + stone);
    grain.tone = (0.3 + 0.5 * fine.value[at] + 0.12 * coarse[at]) * (1 - stone);
    grain.accent = shell;
    grain.breakup = fine.value[at];
  };
};

/** Pebbles of two sizes, packed close. Sand drowns the low ones first, and leaves the crowns of the rest. */
const pebbles: Pattern = ({ noise, cells, warp }) => {
  const [across, down] = [0, 1].map(() => noise({ columns: 20, octaves: 2 }));
  const [large, small] = [15, 38].map((columns) => {
    const { centre, border, value } = cells({ columns, jitter: 1 });
    const [middle, rim, own] = [centre, border, value].map((field) => warp(field, across, down, 0.006));
    const heightAt = (at: number): number => smoothstep(0, 0.5, rim[at]) * smoothstep(0.75, 0.1, middle[at]);
    return { own, heightAt };
  });
  const grit = noise({ columns: 110, octaves: 2, gain: 0.7 });
  return (at, grain) => {
    const high = Math.sqrt(large.heightAt(at)) * smoothstep(0.5, 0.9, large.own[at]);
    const low = 0.45 * Math.sqrt(small.heightAt(at)) * (0.4 + 0.6 * small.own[at]);
    const own = (high > low ? large : small).own[at];
    grain.height = Math.max(high, low);
    grain.tone = smoothstep(0, 0.3, grain.height) * (0.2 + 0.8 * ((own * 7.3) % 1)) + 0.1 * grit[at];
    grain.accent = 0.5 * smoothstep(0.9, 0.95, (own * 13.7) % 1);
    grain.breakup = 0.12 * grit[at] + 0.2 * across[at] - grain.height;
  };
};

/**
 * Talus: angular blocks of two sizes, each a flat face that tilts its own way, with dark gaps between them. It has no
 * grain, since a bank may face any way. The largest show first, and whole.
 */
const talus: Pattern = (fields) => {
  const { noise, cells, warp } = fields;
  const face = porousGrain(fields);
  const [across, down] = [0, 1].map(() => noise({ columns: 14, octaves: 3, gain: 0.5 }));
  const [tiltA, tiltB] = [0, 1].map(() => noise({ columns: 6 }));
  const [large, small] = [5, 13].map((columns) => {
    const { border, value } = cells({ columns, jitter: 1 });
    return { border: warp(border, across, down, 0.008), value: warp(value, across, down, 0.008) };
  });
  return (at, grain) => {
    face(at, grain);
    const isLarge = large.value[at] > 0.42;
    const own = (isLarge ? large : small).value[at];
    const inward = isLarge ? large.border[at] : Math.min(0.45 * small.border[at], large.border[at]);
    const tilt = Math.cos(40 * own) * tiltA[at] + Math.sin(40 * own) * tiltB[at];
    const top = (isLarge ? 0.6 : 0.3) + 0.2 * own + 0.2 * tilt;
    grain.height = smoothstep(-0.15, 0.3, inward) * 0.8 * top + 0.3 * grain.height;
    grain.tone *=
      (0.3 + 0.7 * smoothstep(0.003, 0.035, inward)) * (isLarge ? 0.75 : 0.5) * (0.45 + 1.3 * ((own * 17.3) % 1));
    grain.breakup = inward < 0.02 ? 0.2 : -own * (isLarge ? 1 : 0.4);
  };
};

export const FLOOR_STONES = ['sandstone', 'basalt'] as const;
type FloorStone = (typeof FLOOR_STONES)[number];

/** Times the colours of its sand, its rock and what grows on that. Basalt weathers to a dark silt. */
const TONES = { sandstone: [1, 1, 1], basalt: [0.75, 1.5, 0.3] };

/** Alpha is rock and growth is rubble. Red is broad patches, and green is shelter. */
export function seaFloor(kind: FloorStone): Surface {
  const [pale, bedrock, living] = TONES[kind];
  const sand: Layer = {
    name: 'rippled-sand',
    pattern: ripples,
    metres: 2,
    colors: shades(COLORS.sand, 0.36 * pale, 0.66 * pale, 0.9 * pale),
    roughness: [0.85, 0.95],
    relief: 0.042,
  };

  const stone: Layer = {
    ...wetStone('bedrock', talus, 16 / 12, stoneColors(COLORS[kind], 0.02 * bedrock, 1.25 * bedrock)),
    roughness: [0.6, 0.85],
    relief: 0.2,
    wetness: 0,
  };

  return defineSurface({
    name: 'sea-floor',
    detail: {
      ...sand,
      name: 'sand-grains',
      pattern: grains,
      metres: 1,
      relief: 0.008,
      colors: shades(COLORS.sand, 0.2, 0.7, 1),
    },
    layers: [
      sand,
      {
        name: 'sand-film',
        pattern: drifted,
        metres: 8,
        colors: [shade(COLORS['rock-weed'], 0.7), shade(COLORS.sand, 0.35 * pale)],
        roughness: [0.85, 0.95],
        cover: { wear: 0.9, growth: 0.6, alpha: 1.5, always: -0.35 },
        softness: 1,
        opacity: 0.5,
      },
      {
        name: 'rubble',
        pattern: pebbles,
        metres: 2,
        colors: [shade(COLORS[kind], 0.1 * bedrock), shade(COLORS[kind], 1.35 * bedrock), COLORS['coralline-algae']],
        roughness: [0.6, 0.85],
        relief: 0.06,
        cover: { growth: 0.62, alpha: 1.5, always: -0.1 },
        softness: 0.08,
      },
      { ...stone, cover: { alpha: 1.5, always: -0.15 }, softness: 0.08 },
      {
        name: 'bedrock-turf',
        pattern: cushions,
        metres: 0.8,
        colors: [
          shade(COLORS['rock-turf'], 0.2),
          shade(COLORS['rock-turf'], 1.7 * living),
          shade(COLORS['rock-weed'], 0.8 * living),
        ],
        roughness: [0.75, 0.9],
        relief: 0.014,
        cover: { alpha: 1.3, up: 0.7, wear: 0.7, always: -2 },
        softness: 0.15,
        opacity: 0.65,
      },
      {
        name: 'bedrock-coralline',
        pattern: rosettes,
        metres: 1,
        colors: stoneColors(COLORS['coralline-algae'], 0.25 * living, 0.85 * living),
        roughness: [0.6, 0.8],
        thickness: 0.004,
        cover: { alpha: 1.2, wear: -0.4, always: -0.82 },
        softness: 0.05,
        opacity: 0.85,
      },
    ],
  });
}
