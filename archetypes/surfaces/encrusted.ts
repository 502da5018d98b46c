// What the sea lays on any stone: turf and crusts where light falls, sponge in the shade, and sand on sheltered ledges.
import { type Color, type Layer, type Pattern, shade, shades } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { drifted, lobes, rosettes } from './stone-grain.js';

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
  const [turf, brown, coralline, sponge, sand] = (
    ['kelp-olive', 'rock-weed', 'coralline-algae', 'lichen-orange', 'sand'] as const
  ).map((role) => shade(COLORS[role], light));
  const alive = (always: number) => ({ ...living, always: always + (living.always ?? 0) });
  return [
    // It has the stone's own grain, which the detail tile keeps sharp.
    recolored(stone, 'turf', [shade(brown, 0.15), shade(turf, 0.95), shade(COLORS.lichen, light)], {
      roughness: [0.65, 0.85],
      thickness: 0.002 * scale,
      cover: { up: 1.7, patches: -0.3, cavity: -0.1, ...alive(turfed - 0.62) },
      softness: 0.7,
      opacity: 0.92,
    }),
    recolored(stone, 'coralline', [shade(coralline, 0.35), shade(coralline, 1.05), shade(COLORS.barnacle, light)], {
      pattern: rosettes,
      metres: 0.9 * scale,
      roughness: [0.45, 0.65],
      thickness: 0.002 * scale,
      cover: { up: -0.15, patches: 0.4, cavity: -0.2, ...alive(0.02) },
      softness: 0.05,
      opacity: 0.8,
    }),
    {
      name: 'crust-sponge',
      pattern: lobes,
      metres: 0.6 * scale,
      colors: shades(sponge, 0.3, 1.1, 0.1),
      roughness: [0.35, 0.5],
      relief: 0.012 * scale,
      thickness: 0.005 * scale,
      cover: { cavity: 0.2, up: -0.3, patches: -0.25, ...alive(0) },
      softness: 0.04,
    },
    {
      name: 'sand',
      pattern: drifted,
      metres: 0.8 * scale,
      colors: shades(sand, 0.5, 0.85),
      roughness: [0.88, 0.95],
      relief: 0.008 * scale,
      cover: { up: 2.4, cavity: 2.6, patches: 0.2, wear: -1.2, always: -2.2 },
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
