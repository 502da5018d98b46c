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
import { pebbles } from '../geology/seabed/stones.js';
import { COLORS } from './colors.js';
import { stoneColors, wetStone } from './encrusted.js';
import { beddedGrain, cushions, drifted, porousGrain, rosettes } from './stone-grain.js';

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
    grain.tone = 0.55 + 0.4 * crest + 0.18 * grit[at];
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

export const FLOOR_STONES = ['sandstone', 'basalt'] as const;
type FloorStone = (typeof FLOOR_STONES)[number];

/** Times the colours of its sand, its pebbles, its rock and what grows on that. Basalt weathers to a dark silt. */
const TONES = { sandstone: [1, 0.7, 1, 1], basalt: [0.65, 1.3, 1.1, 0.45] };

/** Those of the rocks that stand on it. A picture of whole stones would show double where two projections meet. */
const GRAINS = { sandstone: beddedGrain, basalt: porousGrain };

/** Alpha is rock and growth is rubble. Red is broad patches, and green is shelter. */
export function seaFloor(kind: FloorStone): Surface {
  const [pale, pebble, bedrock, living] = TONES[kind];
  const sand: Layer = {
    name: 'rippled-sand',
    pattern: ripples,
    metres: 2,
    colors: shades(COLORS.sand, 0.36 * pale, 0.66 * pale, 0.9 * pale),
    roughness: [0.85, 0.95],
    relief: 0.05,
  };

  const stone: Layer = {
    ...wetStone('bedrock', GRAINS[kind], 1.6, stoneColors(COLORS[kind], 0.01 * bedrock, 0.72 * bedrock)),
    roughness: [0.8, 0.95],
    relief: 0.34,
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
        colors: stoneColors(COLORS[kind], 0.03 * pebble, pebble),
        roughness: [0.8, 0.95],
        relief: 0.08,
        cover: { growth: 0.12, wear: 0.04, always: -0.005 },
        softness: 0.01,
      },
      // Sand lies in its hollows wherever it cannot slide off.
      { ...stone, cover: { alpha: 1.7, up: -0.9, always: 0.15 }, softness: 0.15 },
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
        cover: { alpha: 1.3, up: 0.7, wear: 0.7, always: -1.6 },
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
        cover: { alpha: 1.2, wear: -0.4, always: -1.02 },
        softness: 0.05,
        opacity: 0.85,
      },
    ],
  });
}
