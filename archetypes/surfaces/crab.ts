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
  'crab-red': '#ac4430',
  'crab-orange': '#cc7e3e',
  'crab-maroon': '#562a24',
  'crab-olive': '#5e683a',
  'crab-moss': '#25322a',
  'crab-ochre': '#bc9850',
  'crab-blue': '#446a8c',
  'crab-plum': '#6a4060',
  'crab-weed': '#5a6030',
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

/** Close-set beads with pale crowns, which crowd in some places and leave others pitted, under a net of pigment. */
const granules: Pattern = ({ cells, noise, warp }) => {
  const [coarse, fine] = [cells({ columns: 26 }), cells({ columns: 70 })];
  const crowding = noise({ columns: 3, octaves: 2 });
  const marbling = noise({ columns: 9, octaves: 3, gain: 0.6 });
  const net = warp(cells({ columns: 19 }).border, marbling, noise({ columns: 14, octaves: 2 }), 0.01);
  return (at, grain) => {
    const size = 0.14 + 0.32 * coarse.value[at] + 0.16 * crowding[at];
    const out = coarse.centre[at] / Math.max(0.05, size);
    const present = smoothstep(0.2, 0.3, size);
    const bead = present * Math.sqrt(Math.max(0, 1 - out * out));
    const grit = smoothstep(0.5, 0.1, fine.centre[at]) * (2 * fine.value[at] - 0.6);
    grain.height = 0.22 + 1.2 * size * bead + 0.1 * grit + 0.06 * marbling[at];
    grain.tone =
      0.5 + 0.15 * marbling[at] + 0.32 * grit + 0.3 * bead - 0.3 * present * smoothstep(0.4, 0, Math.abs(out - 1.15));
    grain.accent = 0.4 * present * smoothstep(0.65, 0.25, out);
    grain.breakup = 0.7 * marbling[at] + 1.3 * net[at] + 1.2 * bead;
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
const COAT = 0.12;

export function crabSurfaces([shell, blotches, limbs, tips]: CrabScheme): Record<'shell' | 'limbs' | 'eyes', Surface> {
  const chitin = (name: string, color: Color, more: Partial<Layer> = {}): Layer => ({
    name: `crab-${name}`,
    pattern: granules,
    metres: 0.145,
    colors: [shade(color, 0.22), shade(color, 0.98), shade(C['crab-cream'], 0.75)],
    roughness: [0.33, 0.43],
    relief: 0.002,
    ...more,
  });
  const pale = chitin('pale', shade(C['crab-cream'], 0.66), {
    pattern: mottle,
    cover: { alpha: 1.15, always: -0.15 },
    softness: 1.5,
    relief: 0.0008,
    translucency: 0.3,
  });
  const film = chitin('film', C['crab-weed'], {
    cover: { up: 0.3, patches: 0.7, cavity: 0.8, always: -0.2 },
    roughness: [0.65, 0.8],
    softness: 0.6,
    opacity: 0.6,
  });
  const grime = chitin('silt', shade(C['crab-maroon'], 0.45), {
    cover: { cavity: 1.5, always: -0.12 },
    softness: 1.5,
    opacity: 0.8,
  });
  const eye = C['crab-black'];
  return {
    shell: defineSurface({
      name: 'crab-shell',
      painter: carapace,
      clearcoat: COAT,
      layers: [
        chitin('shell', shell),
        chitin('flecks', C['crab-ochre'], { cover: { b: 0.8 }, softness: 0.8, opacity: 0.7 }),
        chitin('blotches', blotches, {
          cover: { always: 0.22, a: 0.5, b: -0.6, growth: 0.75 },
          softness: 0.8,
          opacity: 0.88,
        }),
        film,
        chitin('rim', limbs, { cover: { alpha: 2.2 }, softness: 2.5 }),
        { ...pale, cover: { alpha: 1.6, always: -0.5 } },
        grime,
      ],
    }),
    limbs: defineSurface({
      name: 'crab-limbs',
      clearcoat: COAT,
      layers: [
        chitin('limbs', limbs),
        chitin('shell', shell, { cover: { up: 0.9, always: 0.2, growth: 0.7, patches: 0.3 }, softness: 4 }),
        chitin('blotches', blotches, { cover: { up: 0.42, always: 0.02, growth: 0.95 }, softness: 1.6, opacity: 0.85 }),
        pale,
        grime,
        chitin('tips', tips, {
          colors: [shade(tips, 0.35), shade(tips, 0.8), shade(tips, 1.1)],
          cover: { growth: 1.9, always: -0.9 },
          softness: 1.2,
          relief: 0.0007,
          roughness: [0.24, 0.36],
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
        {
          name: 'crab-cornea',
          pattern: mottle,
          metres: 0.02,
          colors: shades(C['crab-ochre'], 0.2, 0.7),
          roughness: [0.08, 0.14],
          cover: { growth: 1 },
          softness: 2,
        },
      ],
    }),
  };
}
