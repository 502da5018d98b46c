// A fish's skin. Alpha runs from the belly to the back, and green glows.
import {
  type Color,
  defineColors,
  defineSurface,
  type Layer,
  type Surface,
  shade,
  shades,
} from '../../src/authoring/index.js';
import { eyePainter, pored, RAYS_A_TILE, rays, SCALE_COLUMNS, scales, seams, warted } from './fish-patterns.js';
import { type Livery, liveryPainter } from './liveries.js';

export { FLANK_OFFSET, type Livery } from './liveries.js';

export const FISH_FORMS = ['reef', 'predator', 'deep-sea'] as const;
export type FishForm = (typeof FISH_FORMS)[number];

/** Metres. Surface coordinates are those of a fish this long, so that all sizes share their maps. */
export const USUAL_LENGTHS: Readonly<Record<FishForm, number>> = { reef: 0.42, predator: 1.1, 'deep-sea': 0.6 };
/** From one fin ray to the next, as a share of that. */
export const RAY_PITCH = 0.018;

/** Growth up to this gives a head its small scales. From there to 1 it darkens the mouth and the gills. */
export const SCALY = 0.3;

const C = defineColors({
  'fish-yellow': '#dfb94a',
  'fish-orange': '#cc8250',
  'fish-red': '#a85448',
  'fish-blue': '#3d66ae',
  'fish-cyan': '#68c8d8',
  'fish-teal': '#356e68',
  'fish-pearl': '#dfdccd',
  'fish-silver': '#a4b3b8',
  'fish-navy': '#16304e',
  'fish-olive': '#4a5636',
  'fish-bronze': '#9a7c4e',
  'fish-ink': '#1a1b26',
  'fish-slate': '#46526c',
  'fish-wine': '#5a3842',
  'fish-umber': '#54402f',
  'fish-gullet': '#5c2c2e',
  'fish-membrane': '#7fa8a8',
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

const IRISES = { reef: 'yellow', predator: 'bronze', 'deep-sea': 'teal' } as const;
/** What a flank flashes with, where that is not cyan. */
const SHEENS: Partial<Record<Name, Name>> = {
  red: 'yellow',
  orange: 'yellow',
  yellow: 'pearl',
  bronze: 'yellow',
  umber: 'bronze',
  wine: 'silver',
};
/** Scales along the body. */
const SCALE_COUNTS = { reef: 38, predator: 58, 'deep-sea': 36 };
/** The slime over the skin. On a black fish its glints are more than a lower level can follow. */
const COATS = { reef: 0.38, predator: 0.4, 'deep-sea': 0 };

const toned = (color: Color, dark = 0.55): Layer['colors'] => shades(color, dark, 1.15);

export function fishSurfaces(
  form: FishForm,
  scheme: Scheme,
  livery: Livery,
  hide: 'scaled' | 'naked',
): Record<'scales' | 'head' | 'fins' | 'eyes', Surface> {
  const [back, flank, belly, marks, accent, fins] = scheme.map((name) => C[`fish-${name}`]);
  const sheen = C[`fish-${SHEENS[scheme[1]] ?? 'cyan'}`];
  const length = USUAL_LENGTHS[form];
  const isNaked = hide === 'naked';
  const pores: Layer = {
    name: 'fish-pores',
    pattern: form === 'deep-sea' ? warted : pored,
    metres: (isNaked ? 0.3 : 0.24) * length,
    colors: toned(C['fish-pearl'], 0.6),
    relief: (form === 'deep-sea' ? 0.0032 : 0.0017) * length,
    roughness: [0.34, 0.38],
  };
  const skinOf = (name: string, grain: Omit<Layer, 'name' | 'colors'>, dark: number, over: Layer[] = []): Surface => {
    const layer = (part: string, color: Color, more: Partial<Layer> = {}): Layer => ({
      ...grain,
      name: `${name}-${part}`,
      colors: shades(color, dark, form === 'deep-sea' ? 1.9 : 1.25),
      ...more,
    });
    return defineSurface({
      name,
      painter: liveryPainter(livery, length),
      clearcoat: COATS[form],
      layers: [
        layer('flank', flank),
        layer('belly', belly, { cover: { alpha: -2.4, always: 1.2 }, softness: 3 }),
        layer('back', isNaked ? shade(flank, 0.4) : shade(back, 0.72), {
          cover: { alpha: 2.3, always: -1.15, patches: 0.1 },
          softness: 2,
        }),
        layer('sheen', shade(sheen, 1.1), {
          cover: { always: 0.42, patches: 0.5, up: -0.25 },
          metal: true,
          softness: 1.2,
          opacity: form === 'deep-sea' ? 0.16 : 0.3,
        }),
        layer('clouds', back, { cover: { c: 1 }, softness: 0.9, opacity: 0.7 }),
        layer('marks', marks, { cover: { a: 1 }, softness: 1.4, opacity: 0.9 }),
        layer('accent', shade(accent, 0.85), { cover: { b: 1 }, softness: 1, opacity: 0.75 }),
        ...over,
        layer('creases', shade(back, 0.3), { cover: { cavity: 1.3, always: -0.05 }, softness: 1.5, opacity: 0.6 }),
        layer('gullet', shade(C['fish-gullet'], 0.35), {
          cover: { growth: 1.1 / (1 - SCALY), always: (-1.1 * SCALY) / (1 - SCALY) },
          softness: 2,
        }),
      ],
    });
  };
  const scaleTile = (length * SCALE_COLUMNS) / SCALE_COUNTS[form];
  const scaled = { pattern: scales, metres: scaleTile, relief: 0.011 * scaleTile, followsSurface: true };
  const cheekScales: Layer = {
    ...scaled,
    name: 'fish-cheek',
    pattern: seams,
    metres: 0.7 * scaleTile,
    relief: 0,
    thickness: -0.003 * scaleTile,
    colors: shades(back, 0.1, 0.3),
    roughness: [0.3, 0.45],
    cover: { growth: 0.36 / SCALY },
    softness: 0.6,
    opacity: 0.55,
  };
  // The membrane is the pale part of the tile, and the rays the dark.
  const web: Layer = {
    name: 'fish-fin',
    pattern: rays,
    metres: length * RAY_PITCH * RAYS_A_TILE,
    colors: shades(fins, 0.2, 1.55),
    roughness: [0.3, 0.45],
    relief: 0.0014 * length,
    translucency: 1,
    followsSurface: true,
  };
  const film = (name: string, color: Color, cover: Layer['cover'], opacity: number): Layer => ({
    ...web,
    name: `fish-fin-${name}`,
    colors: shades(color, 0.22, 1.25),
    cover,
    softness: 2,
    opacity,
  });
  const iris: Layer = {
    name: 'fish-iris',
    pattern: pored,
    metres: 0.1 * length,
    colors: shades(C[`fish-${isNaked ? 'yellow' : IRISES[form]}`], 0.3, 0.75),
    roughness: [0.1, 0.16],
  };
  const inEye = (name: string, color: Color, cover: Layer['cover']): Layer => ({
    ...iris,
    name: `fish-${name}`,
    colors: toned(color, 0.85),
    cover,
    softness: 4,
  });
  const lights: Layer[] = [
    { ...inEye('halo', C['fish-blue'], { grime: 2.2, always: -0.3 }), glow: 0.8 },
    {
      ...inEye('light', C['fish-light'], { grime: 2.4, always: -1.05 }),
      pattern: warted,
      colors: shades(C['fish-light'], 0.3, 1.2),
      glow: 1,
      softness: 1,
    },
  ];
  return {
    scales: isNaked
      ? skinOf('fish-scales', pores, 0.25)
      : skinOf('fish-scales', { ...scaled, roughness: [0.26, 0.34] }, 0.3),
    head: skinOf('fish-head', pores, form === 'deep-sea' ? 0.25 : 0.35, isNaked ? [] : [cheekScales]),
    fins: defineSurface({
      name: 'fish-fins',
      twoSided: true,
      layers: [
        web,
        film('root', flank, { growth: -2, always: 1 }, 1),
        film('clear', C['fish-membrane'], { growth: 1.9, always: -0.45 }, form === 'reef' ? 0.4 : 0.55),
        film('band', marks, { growth: 5, always: -3.7 }, 0.75),
        film('edge', accent, { growth: 16, always: -14.6 }, form === 'reef' ? 0.9 : 0.35),
      ],
    }),
    eyes: defineSurface({
      name: 'fish-eyes',
      painter: eyePainter(length),
      clearcoat: 1,
      layers: [
        iris,
        inEye('gleam', C['fish-pearl'], { b: 1 }),
        inEye('pupil', shade(C['fish-ink'], 0.5), { a: 1, growth: 1 }),
        { ...inEye('gum', C['fish-umber'], { alpha: 4 }), roughness: [0.3, 0.4] },
        {
          ...inEye('enamel', C['fish-enamel'], { alpha: 1.6, always: -0.55 }),
          roughness: [0.2, 0.3],
          translucency: 0.5,
        },
        ...(form === 'deep-sea' ? lights : []),
      ],
    }),
  };
}
