// A crab's armour. Alpha is pale, soft shell. Growth marks the grooves of the carapace; on a limb, bands and then its tip.
import {
  type Color,
  defineColors,
  defineSurface,
  hypot,
  type Layer,
  noise,
  type Painter,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { mottle } from './patterns.js';

const C = defineColors({
  'crab-red': '#a04a36',
  'crab-orange': '#c98a52',
  'crab-maroon': '#562a24',
  'crab-olive': '#62602f',
  'crab-moss': '#333020',
  'crab-ochre': '#b39c62',
  'crab-blue': '#4a6a88',
  'crab-plum': '#5f4452',
  'crab-cream': '#e2d2ac',
  'crab-black': '#1e1a1a',
});

export type CrabScheme = readonly [shell: Color, blotches: Color, limbs: Color, tips: Color];

export const CRAB_SCHEMES: readonly CrabScheme[] = [
  [C['crab-red'], C['crab-maroon'], C['crab-orange'], C['crab-black']],
  [C['crab-olive'], C['crab-moss'], C['crab-ochre'], C['crab-red']],
  [C['crab-olive'], C['crab-moss'], C['crab-blue'], C['crab-orange']],
  [C['crab-plum'], C['crab-black'], C['crab-ochre'], C['crab-cream']],
  [C['crab-orange'], C['crab-maroon'], C['crab-ochre'], C['crab-maroon']],
  [C['crab-maroon'], C['crab-black'], C['crab-red'], C['crab-cream']],
];

/** Metres of the sheet to half the width of a shell. */
export const SHELL_CHART = 0.15;

/** Close-set beads with pale crowns, which crowd in some places and leave others smooth, under a net of pigment. */
const granules: Pattern = ({ cells, noise, warp }) => {
  const [coarse, fine] = [cells({ columns: 24 }), cells({ columns: 64 })];
  const crowding = noise({ columns: 3, octaves: 2 });
  const marbling = noise({ columns: 9, octaves: 3, gain: 0.6 });
  const net = warp(cells({ columns: 15 }).border, marbling, noise({ columns: 14, octaves: 2 }), 0.012);
  return (at, grain) => {
    const size = 0.16 + 0.26 * coarse.value[at] + 0.16 * crowding[at];
    const bead = smoothstep(Math.max(0.05, size), 0.02, coarse.centre[at]) * smoothstep(0.15, 0.45, size);
    const grit = smoothstep(0.5, 0.1, fine.centre[at]);
    grain.height = 0.2 + 0.6 * bead + 0.16 * grit + 0.05 * marbling[at];
    grain.tone = 0.45 + 0.15 * marbling[at] + 0.28 * grit;
    grain.accent = 0.42 * bead * bead;
    grain.breakup = 0.55 * marbling[at] + 1.6 * net[at] + 0.8 * bead;
  };
};

/** Alike on both halves: a is dark marbling, and b is pale flecks and the crescent of dimples over each gill. */
const carapace: Painter = {
  area: [-0.2, -0.2, 0.2, 0.2],
  pixels: [256, 256],
  depth: 0.0006,
  paint(mark) {
    const [x, z] = [Math.abs(mark.u) / SHELL_CHART, -mark.v / SHELL_CHART];
    const marbling = noise(4.5 * x, 4 * z, 0.5, 3) + 0.55 * noise(11 * x, 11 * z, 0.5, 4);
    const arc = Math.atan2(z - 0.52, x - 0.62) * 3.2;
    const dimple = hypot(hypot(x - 0.62, z - 0.52) - 0.36, 0.11 * (arc - Math.round(arc)));
    const dimpled = smoothstep(0.032, 0.016, dimple) * smoothstep(0.5, 0.4, z);
    mark.a = smoothstep(-0.2, 0.5, marbling) * smoothstep(1.1, 0.6, hypot(x, z));
    mark.b = Math.max(dimpled, 0.65 * smoothstep(-0.3, -0.7, marbling));
    mark.relief = -dimpled;
  },
};

/** The film of water on it. */
const COAT = 0.35;

export function crabSurfaces([shell, blotches, limbs, tips]: CrabScheme): Record<'shell' | 'limbs' | 'eyes', Surface> {
  const chitin = (name: string, color: Color, more: Partial<Layer> = {}): Layer => ({
    name: `crab-${name}`,
    pattern: granules,
    metres: 0.17,
    colors: [shade(color, 0.38), shade(color, 1), shade(C['crab-cream'], 0.7)],
    roughness: [0.3, 0.46],
    relief: 0.002,
    ...more,
  });
  const pale = chitin('pale', shade(C['crab-cream'], 0.68), { cover: { alpha: 1.05 }, softness: 2.5, relief: 0.0005 });
  const eye = C['crab-black'];
  return {
    shell: defineSurface({
      name: 'crab-shell',
      painter: carapace,
      clearcoat: COAT,
      layers: [
        chitin('shell', shell),
        chitin('flecks', C['crab-ochre'], { cover: { b: 1 }, softness: 0.8 }),
        chitin('blotches', blotches, {
          cover: { always: 0.22, a: 0.5, b: -0.6, growth: 0.75 },
          softness: 0.7,
          opacity: 0.9,
        }),
        chitin('rim', limbs, { cover: { alpha: 2.2 }, softness: 2.5 }),
        { ...pale, cover: { alpha: 1.6, always: -0.5 } },
      ],
    }),
    limbs: defineSurface({
      name: 'crab-limbs',
      clearcoat: COAT,
      layers: [
        chitin('limbs', limbs),
        chitin('shell', shell, { cover: { up: 0.7, always: 0.3, growth: 0.7 }, softness: 3 }),
        chitin('blotches', blotches, { cover: { up: 0.25, always: 0.03, growth: 1 }, softness: 0.6, opacity: 0.85 }),
        pale,
        chitin('silt', shade(C['crab-maroon'], 0.5), {
          cover: { cavity: 1.1, always: -0.15 },
          softness: 1.5,
          opacity: 0.7,
        }),
        chitin('tips', tips, {
          colors: [shade(tips, 0.35), shade(tips, 0.8), shade(tips, 1.1)],
          cover: { growth: 1.9, always: -0.9 },
          softness: 1.2,
          relief: 0.0002,
          roughness: [0.2, 0.32],
        }),
      ],
    }),
    eyes: defineSurface({
      name: 'crab-eyes',
      layers: [
        {
          name: 'crab-eye',
          pattern: mottle,
          metres: 0.05,
          colors: shades(eye, 1.2, 3.2),
          roughness: [0.08, 0.14],
        },
      ],
    }),
  };
}
