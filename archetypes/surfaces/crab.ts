// A crab's armour. Alpha is pale, soft shell. Growth marks the grooves of the carapace, and the tips of the limbs.
import {
  type Color,
  defineColors,
  defineSurface,
  type Layer,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { mottle } from './patterns.js';

const C = defineColors({
  'crab-red': '#a83420',
  'crab-orange': '#d9782e',
  'crab-maroon': '#57201c',
  'crab-olive': '#56602e',
  'crab-moss': '#27331f',
  'crab-ochre': '#b8964a',
  'crab-blue': '#34659c',
  'crab-plum': '#57345e',
  'crab-cream': '#e2d2ac',
  'crab-black': '#1e1a1a',
});

export type CrabScheme = readonly [shell: Color, blotches: Color, limbs: Color, tips: Color];

export const CRAB_SCHEMES: readonly CrabScheme[] = [
  [C['crab-red'], C['crab-maroon'], C['crab-orange'], C['crab-black']],
  [C['crab-olive'], C['crab-moss'], C['crab-ochre'], C['crab-red']],
  [C['crab-olive'], C['crab-moss'], C['crab-blue'], C['crab-orange']],
  [C['crab-plum'], C['crab-black'], C['crab-orange'], C['crab-cream']],
  [C['crab-orange'], C['crab-red'], C['crab-ochre'], C['crab-maroon']],
  [C['crab-maroon'], C['crab-black'], C['crab-red'], C['crab-cream']],
];

/** Pale beads of two sizes, which crowd in some places and leave others smooth. */
const granules: Pattern = ({ cells, noise }) => {
  const [coarse, fine] = [cells({ columns: 16 }), cells({ columns: 44 })];
  const crowding = noise({ columns: 3, octaves: 2 });
  const marbling = noise({ columns: 6, octaves: 4, gain: 0.62 });
  return (at, grain) => {
    const bead =
      smoothstep(0.14 + 0.2 * coarse.value[at] + 0.12 * crowding[at], 0.02, coarse.centre[at]) *
      smoothstep(0.25, 0.45, coarse.value[at]);
    const grit = smoothstep(0.45, 0.1, fine.centre[at]);
    grain.height = 0.25 + 0.55 * bead + 0.14 * grit + 0.1 * marbling[at];
    grain.tone = 0.5 + 0.25 * marbling[at] + 0.2 * grit;
    grain.accent = 0.22 * bead;
    grain.breakup = marbling[at] + 0.6 * bead;
  };
};

export function crabSurfaces([shell, blotches, limbs, tips]: CrabScheme): Record<'shell' | 'limbs' | 'eyes', Surface> {
  const chitin = (name: string, color: Color, more: Partial<Layer> = {}): Layer => ({
    name: `crab-${name}`,
    pattern: granules,
    metres: 0.2,
    colors: [shade(color, 0.45), shade(color, 1.05), shade(C['crab-cream'], 0.6)],
    roughness: [0.3, 0.48],
    relief: 0.003,
    ...more,
  });
  const pale = chitin('pale', shade(C['crab-cream'], 0.8), { cover: { alpha: 1.05 }, softness: 2.5, relief: 0.0014 });
  const eye = C['crab-black'];
  return {
    shell: defineSurface({
      name: 'crab-shell',
      layers: [
        chitin('shell', shell),
        chitin('blotches', blotches, {
          cover: { always: 0.1, up: 0.25, patches: 0.3, growth: 0.75 },
          softness: 0.6,
          opacity: 0.9,
        }),
        chitin('rim', limbs, { cover: { alpha: 2.2 }, softness: 2.5 }),
        { ...pale, cover: { alpha: 1.6, always: -0.5 } },
      ],
    }),
    limbs: defineSurface({
      name: 'crab-limbs',
      layers: [
        chitin('limbs', limbs),
        chitin('shell', shell, { cover: { up: 0.75, always: 0.4, patches: 0.2 }, softness: 2 }),
        chitin('blotches', blotches, { cover: { up: 0.3, always: 0.08, patches: 0.15 }, softness: 0.4, opacity: 0.85 }),
        pale,
        chitin('tips', tips, {
          colors: [shade(tips, 0.7), tips],
          cover: { growth: 1.1 },
          softness: 1.5,
          relief: 0.0005,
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
