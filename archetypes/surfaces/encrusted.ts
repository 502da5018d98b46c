// What the sea lays on any stone: turf and crusts where light falls, sponge in the shade, and sand on sheltered ledges.
import { type Color, type Layer, type Pattern, shade, shades } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { crustose, drifted, lobes } from './stone-grain.js';

/** A stone's dark and light tones, with shell for its accent. */
export const stoneColors = (color: Color, dark: number, light: number): Layer['colors'] => [
  shade(color, dark),
  shade(color, light),
  shade(COLORS.barnacle, Math.min(1, light)),
];

/** A first layer. `metres` is its tile's side, and its relief keeps in step. */
export const wetStone = (name: string, pattern: Pattern, metres: number, colors: Layer['colors']): Layer => ({
  name,
  pattern,
  metres,
  colors,
  roughness: [0.4, 0.66],
  relief: 0.075 * metres,
  wetness: 0.22,
});

/** The same, as glossy all over, which makes a baked page lighter. */
export const evenStone: typeof wetStone = (name, pattern, metres, colors) => ({
  ...wetStone(name, pattern, metres, colors),
  roughness: [0.45, 0.45],
  relief: 0.07 * metres,
});

/** The same stone in another colour. It takes the first layer's relief. */
export const recolored = (stone: Layer, name: string, colors: Layer['colors'], more: Partial<Layer>): Layer => ({
  ...stone,
  name,
  colors,
  relief: 0,
  ...more,
});

export interface Crusts {
  /** Multiplies their colours. */
  readonly light?: number;
  /** Enlarges their grain, for a page whose texels are large. */
  readonly scale?: number;
  /** Added to the turf's cover. */
  readonly turfed?: number;
  /** Added to the cover of all that lives. */
  readonly living?: { readonly always?: number; readonly alpha?: number; readonly wear?: number };
}

export function crustsOver(stone: Layer, { light = 1, scale = 1, turfed = 0, living = {} }: Crusts = {}): Layer[] {
  const [turf, brown, coralline, plum, sponge, sand] = (
    ['kelp-olive', 'rock-weed', 'coralline-algae', 'coralline-plum', 'cup-coral', 'sand'] as const
  ).map((role) => shade(COLORS[role], light));
  const alive = (always: number) => ({ ...living, always: always + (living.always ?? 0) });
  const corallineCover = (more: number) => ({ up: -0.25, patches: 0.5, cavity: 0.2, ...alive(0.06 + more) });
  const crust = (name: string, colors: Layer['colors'], cover: Layer['cover'], more: Partial<Layer>): Layer => ({
    name,
    pattern: crustose,
    metres: 0.7 * scale,
    colors,
    roughness: [0.5, 0.5],
    relief: 0.004 * scale,
    cover,
    softness: 0.03,
    ...more,
  });
  return [
    // It has the stone's own grain, which the detail tile keeps sharp.
    recolored(stone, 'turf', [shade(brown, 0.12), shade(turf, 0.8), shade(COLORS.lichen, light)], {
      roughness: [0.66, 0.66],
      thickness: 0.002 * scale,
      cover: { up: 1.1, patches: -0.45, cavity: -0.1, ...alive(turfed - 0.25) },
      softness: 0.35,
      opacity: 0.92,
    }),
    // The same crust in white, a little wider, is its growing margin.
    crust('coralline-margin', shades(shade(COLORS.barnacle, light), 0.5, 0.95), corallineCover(0.035), {
      opacity: 0.55,
    }),
    crust('coralline', [shade(plum, 0.3), shade(coralline, 1.1)], corallineCover(0), {
      thickness: 0.002 * scale,
      opacity: 0.88,
    }),
    crust(
      'crust-sponge',
      [shade(sponge, 0.2), shade(COLORS['sponge-gold'], 0.85 * light)],
      { cavity: 0.3, up: -0.35, patches: -0.34, ...alive(-0.02) },
      {
        metres: 0.57 * scale,
        roughness: [0.36, 0.4],
        relief: 0.009 * scale,
        thickness: 0.008 * scale,
      },
    ),
    {
      name: 'sand',
      pattern: drifted,
      metres: 0.8 * scale,
      colors: shades(sand, 0.5, 0.85),
      roughness: [0.9, 0.9],
      relief: 0.008 * scale,
      cover: { up: 2.4, cavity: 2.4, patches: 0.2, wear: -1.2, always: -2.25 },
      softness: 0.9,
    },
  ];
}

/** Values of `growth` at which a settler has each colour. Between two, it shades from one to the other. */
export const TISSUE = { plate: 0.2, rim: 0.4, sponge: 0.6, stalk: 0.8, frond: 1 } as const;

export type Hues = Readonly<Record<keyof typeof TISSUE, Color>>;

/** The colours of the animals and weeds that stand on a stone. They share its surface, and so cost no material. */
export const settlerLayers = (scale: number, hues: Hues): Layer[] =>
  (Object.keys(TISSUE) as (keyof Hues)[]).map((tissue) => ({
    name: `settler-${tissue}`,
    pattern: lobes,
    metres: 0.22 * scale,
    colors: shades(hues[tissue], 0.6, 1.25, 0.6),
    roughness: [0.45, 0.6],
    relief: 0.004 * scale,
    cover: { growth: 5, always: 1 - 5 * TISSUE[tissue] },
    softness: 6,
  }));
