// A fish's skin. Alpha runs from the belly to the back, growth darkens the mouth and the gills, and green glows.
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
import { type Livery, liveryPainter } from './liveries.js';
import { mottle } from './patterns.js';

export { FLANK_OFFSET, type Livery } from './liveries.js';

export const FISH_FORMS = ['reef', 'predator', 'deep-sea'] as const;
export type FishForm = (typeof FISH_FORMS)[number];

/** Metres. Surface coordinates are those of a fish this long, so that all sizes share their maps. */
export const USUAL_LENGTHS: Readonly<Record<FishForm, number>> = { reef: 0.42, predator: 1.1, 'deep-sea': 0.6 };
/** From one fin ray to the next, as a share of that. */
export const RAY_PITCH = 0.018;

const C = defineColors({
  'fish-yellow': '#f0b818',
  'fish-orange': '#e2661c',
  'fish-red': '#b8342c',
  'fish-blue': '#2358c0',
  'fish-cyan': '#52cfe0',
  'fish-teal': '#18867e',
  'fish-pearl': '#dfdccd',
  'fish-silver': '#a4b3b8',
  'fish-navy': '#16304e',
  'fish-olive': '#4a5636',
  'fish-bronze': '#93703e',
  'fish-ink': '#1a1b26',
  'fish-slate': '#46526c',
  'fish-wine': '#5e3040',
  'fish-umber': '#54402f',
  'fish-gullet': '#6a2428',
  'fish-enamel': '#e4dcc4',
  'fish-light': '#58e4f4',
});

type Unprefixed<Role> = Role extends `fish-${infer Rest}` ? Rest : never;
type Name = Unprefixed<keyof typeof C>;
export type Scheme = readonly [back: Name, flank: Name, belly: Name, marks: Name, accent: Name, fins: Name];

export const SCHEMES: Readonly<Record<FishForm, readonly Scheme[]>> = {
  reef: [
    ['orange', 'yellow', 'pearl', 'ink', 'pearl', 'yellow'],
    ['navy', 'blue', 'cyan', 'ink', 'yellow', 'yellow'],
    ['wine', 'red', 'pearl', 'wine', 'cyan', 'orange'],
    ['navy', 'teal', 'pearl', 'navy', 'orange', 'blue'],
    ['bronze', 'pearl', 'pearl', 'ink', 'orange', 'yellow'],
    ['red', 'orange', 'yellow', 'ink', 'pearl', 'orange'],
  ],
  predator: [
    ['navy', 'silver', 'pearl', 'navy', 'yellow', 'slate'],
    ['olive', 'silver', 'pearl', 'ink', 'bronze', 'olive'],
    ['umber', 'bronze', 'pearl', 'umber', 'pearl', 'umber'],
    ['teal', 'silver', 'pearl', 'navy', 'cyan', 'bronze'],
  ],
  'deep-sea': [
    ['ink', 'slate', 'silver', 'ink', 'silver', 'slate'],
    ['ink', 'wine', 'slate', 'ink', 'red', 'wine'],
    ['ink', 'umber', 'bronze', 'ink', 'bronze', 'umber'],
    ['ink', 'navy', 'slate', 'ink', 'teal', 'navy'],
    ['wine', 'red', 'bronze', 'ink', 'wine', 'wine'],
  ],
};

const SCALE_COLUMNS = 8;
const TILE = 512;

/** Round plates in offset rows. Each lies over those behind it, and rises to its free edge. */
const scales: Pattern = ({ noise }) => {
  const clouds = noise({ columns: 5, octaves: 3 });
  const sheen = noise({ columns: 16, rows: 12 });
  const pitch = TILE / SCALE_COLUMNS;
  return (at, grain) => {
    const u = (at % TILE) / pitch + 0.25;
    const v = Math.floor(at / TILE) / pitch + 0.25;
    // From the row in front to the row behind, the first plate that reaches this far.
    let shadow = 0;
    for (let column = Math.floor(2 * u) - 1; ; column++) {
      const row = Math.round(v - column / 2) + column / 2;
      const [aft, up] = [u - column / 2, v - row];
      const radius = Math.sqrt(aft * aft + up * up) / 0.6;
      if (radius > 1) {
        shadow = Math.max(shadow, smoothstep(1.28, 1, radius));
        continue;
      }
      const own = sheen[((row * pitch) & (TILE - 1)) * TILE + (((column * pitch) / 2) & (TILE - 1))];
      grain.height = 0.2 + 0.7 * smoothstep(-0.1, 0.6, aft) * smoothstep(1.06, 0.86, radius) - 0.15 * shadow;
      grain.tone = 0.62 + 0.2 * own + 0.12 * clouds[at] + 0.2 * smoothstep(0.6, 1, radius) - 0.55 * shadow;
      grain.breakup = own + 0.8 * clouds[at] - 0.7 * shadow;
      return;
    }
  };
};

const RAYS_A_TILE = 8;

/** Jointed rays along v, with a streaked membrane between them. */
const rays: Pattern = ({ noise }) => {
  const streaks = noise({ columns: 40, rows: 3, octaves: 2 });
  const joints = noise({ columns: 8, rows: 24 });
  return (at, grain) => {
    const ray = smoothstep(0.3, 0.95, Math.cos((2 * Math.PI * RAYS_A_TILE * ((at % TILE) + 0.5)) / TILE));
    grain.height = 0.25 + ray * (0.55 + 0.08 * joints[at]) + 0.05 * streaks[at];
    grain.tone = 0.3 + 0.6 * ray + 0.14 * streaks[at];
    grain.breakup = ray + 0.4 * streaks[at];
  };
};

const IRISES = { reef: 'yellow', predator: 'bronze', 'deep-sea': 'silver' } as const;
/** Scales along the body. */
const SCALE_COUNTS = { reef: 26, predator: 40, 'deep-sea': 26 };

const toned = (color: Color, dark = 0.55): Layer['colors'] => shades(color, dark, 1.1);

export function fishSurfaces(
  form: FishForm,
  scheme: Scheme,
  livery: Livery,
): Record<'scales' | 'head' | 'fins' | 'eyes', Surface> {
  const [back, flank, belly, marks, accent, fins] = scheme.map((name) => C[`fish-${name}`]);
  const length = USUAL_LENGTHS[form];
  const skinOf = (name: string, grain: Omit<Layer, 'name' | 'colors'>, dark: number): Surface => {
    const layer = (part: string, color: Color, more: Partial<Layer> = {}): Layer => ({
      ...grain,
      name: `${name}-${part}`,
      colors: toned(color, dark),
      ...more,
    });
    return defineSurface({
      name,
      painter: liveryPainter(livery, length),
      layers: [
        layer('flank', flank),
        layer('belly', belly, { cover: { alpha: -2.6, always: 1.22 }, softness: 2.5 }),
        layer('back', back, { cover: { alpha: 2.7, always: -1.5, patches: 0.08 }, softness: 2 }),
        layer('marks', marks, { cover: { a: 1 }, softness: 0.8, opacity: 0.95 }),
        layer('accent', accent, { cover: { b: 1 }, softness: 0.8 }),
        layer('gullet', shade(C['fish-gullet'], 0.45), { cover: { growth: 1.1 }, softness: 2 }),
      ],
    });
  };
  const scaleTile = (length * SCALE_COLUMNS) / SCALE_COUNTS[form];
  const web: Layer = {
    name: 'fish-fin',
    pattern: rays,
    metres: length * RAY_PITCH * RAYS_A_TILE,
    colors: toned(fins, 0.45),
    roughness: [0.4, 0.52],
    relief: 0.0016 * length,
    translucency: 0.6,
    followsSurface: true,
  };
  const iris: Layer = {
    name: 'fish-iris',
    pattern: mottle,
    metres: 0.08 * length,
    colors: toned(C[`fish-${IRISES[form]}`], 0.3),
    roughness: [0.08, 0.12],
  };
  const light: Layer = {
    ...iris,
    name: 'fish-light',
    colors: toned(C['fish-light'], 0.8),
    glow: 1,
    cover: { grime: 1.2 },
  };
  return {
    scales: skinOf(
      'fish-scales',
      { pattern: scales, metres: scaleTile, relief: 0.016 * scaleTile, roughness: [0.3, 0.44], followsSurface: true },
      0.5,
    ),
    head: skinOf(
      'fish-head',
      { pattern: mottle, metres: 0.35 * length, relief: 0.003 * length, roughness: [0.28, 0.42] },
      0.62,
    ),
    fins: defineSurface({
      name: 'fish-fins',
      twoSided: true,
      layers: [
        web,
        { ...web, name: 'fish-fin-root', colors: toned(flank, 0.4), cover: { growth: -2.2, always: 1 }, softness: 2 },
        {
          ...web,
          name: 'fish-fin-band',
          colors: toned(marks),
          cover: { growth: 4.5, always: -3.1 },
          softness: 2,
          opacity: 0.85,
        },
        {
          ...web,
          name: 'fish-fin-edge',
          colors: toned(accent),
          cover: { growth: 14, always: -12.6 },
          softness: 2,
          opacity: form === 'reef' ? 1 : 0.4,
        },
      ],
    }),
    eyes: defineSurface({
      name: 'fish-eyes',
      layers: [
        iris,
        { ...iris, name: 'fish-pupil', colors: toned(shade(C['fish-ink'], 0.6)), cover: { growth: 1 }, softness: 2 },
        {
          ...iris,
          name: 'fish-enamel',
          colors: toned(C['fish-enamel'], 0.8),
          roughness: [0.2, 0.3],
          cover: { alpha: 1 },
        },
        ...(form === 'deep-sea' ? [light] : []),
      ],
    }),
  };
}
