// The ground. Every tile's side divides 16 m, and nothing covers by `patches`, so the pattern runs on across a border.
import {
  clamp,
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
import { beddedGrain, drifted, porousGrain, reefGrain, rosettes } from './stone-grain.js';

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

/** Blocks with open joints between them, each standing out by its own amount. They lie in beds, or stand in columns. */
const jointed =
  (face: Pattern, columns: number, rows: number): Pattern =>
  (fields) => {
    const skin = face(fields);
    const [rags, tatters] = [0, 1].map(() => fields.noise({ columns: 7, octaves: 4, gain: 0.5 }));
    const open = fields.noise({ columns: 5, octaves: 2 });
    const { border, value } = fields.cells({ columns, rows, jitter: 0.9 });
    const [joints, blocks] = [border, value].map((field) => fields.warp(field, rags, tatters, 0.012));
    return (at, grain) => {
      skin(at, grain);
      const gape = smoothstep(-0.55, 0.3, open[at]);
      const [joint, shoulder] = [0.05, 0.3].map((width) => gape * smoothstep(width, 0, joints[at]));
      grain.height = clamp(0.2 + 0.75 * grain.height + 0.2 * blocks[at] - 0.25 * shoulder);
      grain.tone *= (0.75 + 0.6 * blocks[at]) * (1 - 0.85 * joint) * (1 - 0.45 * shoulder);
    };
  };

export const FLOOR_STONES = ['sandstone', 'basalt'] as const;
type FloorStone = (typeof FLOOR_STONES)[number];

/** Times the colours of its sand, its rock and what grows on that. Basalt weathers to a dark silt. */
const TONES = { sandstone: [1, 0.8, 1], basalt: [0.75, 1.4, 0.45] };

const FACES = { sandstone: jointed(beddedGrain, 2, 6), basalt: jointed(porousGrain, 6, 2) };

/** Alpha is rock and growth is rubble. Red is broad patches, and green is shelter. */
export function seaFloor(kind: FloorStone): Surface {
  const [pale, bedrock, living] = TONES[kind];
  const sand: Layer = {
    name: 'rippled-sand',
    pattern: ripples,
    metres: 2,
    colors: shades(COLORS.sand, 0.34 * pale, 0.68 * pale, 0.9 * pale),
    roughness: [0.85, 0.95],
    relief: 0.07,
  };

  const stone = (name: string, pattern: Pattern, metres: number): Layer => ({
    ...wetStone(name, pattern, metres, stoneColors(COLORS[kind], 0.05 * bedrock, bedrock)),
    roughness: [0.7, 0.9],
    relief: 0.16 * metres,
    wetness: 0,
  });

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
      { ...stone('caprock', reefGrain, 1.6), cover: { alpha: 1.3, always: -0.2 }, softness: 0.1 },
      // No sand lies on what is steep.
      { ...stone('riser', FACES[kind], 2), cover: { up: -5, always: 4.3 }, softness: 0.1 },
      {
        ...stone('bedrock-turf', FACES[kind], 2),
        colors: [shade(COLORS['rock-weed'], 0.1), shade(COLORS['kelp-olive'], 0.8 * living), COLORS.lichen],
        relief: 0,
        cover: { alpha: 1, wear: 0.6, grime: -0.5, always: -0.72 },
        softness: 0.6,
        opacity: 0.8,
      },
      {
        name: 'bedrock-coralline',
        pattern: rosettes,
        metres: 0.5,
        colors: stoneColors(COLORS['coralline-algae'], 0.2 * living, 0.6 * living),
        roughness: [0.6, 0.8],
        thickness: 0.001,
        cover: { alpha: 0.6, wear: -0.4, always: -0.33 },
        softness: 0.05,
        opacity: 0.6,
      },
    ],
  });
}
