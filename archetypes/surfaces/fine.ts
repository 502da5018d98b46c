// The surfaces of things that are made to be admired, and kept clean.
import {
  type Color,
  defineColors,
  defineSurface,
  type Layer,
  type Painter,
  type Pattern,
  power,
  type Surface,
  shade,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { cast, dribbles, EXACT, machined } from './workshop.js';

export const FINE = defineColors({
  'glaze-ivory': '#f3ecda',
  'glaze-celadon': '#b9d6c3',
  'glaze-blush': '#f0cfc6',
  'glaze-midnight': '#22305a',
  'glaze-shadow': '#b9a888',
  'enamel-cobalt': '#1f3a8c',
  'enamel-emerald': '#14604a',
  'enamel-claret': '#741c30',
  'enamel-turquoise': '#2f97a6',
  'show-brass': '#cc9748',
  copper: '#d08458',
  verdigris: '#5f8f7c',
  silver: '#c4c6ca',
  'leather-cream': '#efe3cb',
  'leather-oxblood': '#7c2a24',
  'leather-bottle': '#2c5a40',
  'leather-lining': '#3f6a66',
  walnut: '#5c4430',
  'glass-clear': '#f4fafa',
  'lamp-warm': '#ffd9a4',
  'lamp-amber': '#e08a30',
  'dial-face': '#f2ead6',
  'dial-ink': '#241e1a',
  'dial-needle': '#a3241c',
});

/** The slow ripple of a fired glaze. */
const ripple: Pattern = ({ noise }) => {
  const swell = noise({ columns: 6, octaves: 2, gain: 0.35 });
  const clouds = noise({ columns: 3, octaves: 4 });
  return (at, grain) => {
    grain.height = 0.5 + 0.35 * swell[at];
    grain.tone = 0.55 + 0.35 * clouds[at];
    grain.breakup = clouds[at];
  };
};

const plain = (name: string, color: Color, roughness: Layer['roughness'], more: Partial<Layer> = {}): Layer => ({
  name,
  pattern: ripple,
  metres: 0.8,
  colors: [shade(color, 0.84), color],
  roughness,
  softness: EXACT,
  ...more,
});

export interface PorcelainOptions {
  readonly glaze: Color;
  readonly enamel: Color;
  readonly gilt: Color;
  /** Its mark a is gilding, and b enamel. */
  readonly painter?: Painter;
}

export const porcelain = ({ glaze, enamel, gilt, painter }: PorcelainOptions): Surface =>
  defineSurface({
    name: 'porcelain',
    clearcoat: 0.9,
    painter,
    layers: [
      plain('glaze', glaze, [0.3, 0.36], { relief: 0.002 }),
      plain('pooled-glaze', FINE['glaze-shadow'], [0.35, 0.42], { cover: { cavity: 1 }, opacity: 0.3 }),
      plain('enamel', enamel, [0.22, 0.28], { cover: { b: 1 } }),
      plain('gilding', shade(gilt, 1.25), [0.34, 0.42], { cover: { a: 1 }, metal: true, thickness: 0.0007 }),
      plain('verdigris-runs', FINE.verdigris, [0.5, 0.6], {
        pattern: dribbles,
        cover: { grime: 0.6, patches: 0.1, cavity: -0.3, up: -0.6, always: -0.06 },
        softness: 1.3,
        opacity: 0.6,
      }),
    ],
  });

/** Polished, brighter where it is handled, and darker where no cloth reaches. */
export const showMetal = (color: Color): Surface =>
  defineSurface({
    name: 'show-metal',
    layers: [
      plain('metal', shade(color, 1.35), [0.24, 0.34], { pattern: machined, metres: 0.5, metal: true, relief: 0.0003 }),
      plain('polish', shade(color, 1.55), [0.17, 0.22], { metal: true, cover: { wear: 1 } }),
      plain('patina', shade(color, 0.55), [0.38, 0.46], { metal: true, cover: { cavity: 1 }, opacity: 0.6 }),
      plain('verdigris', FINE.verdigris, [0.6, 0.7], {
        cover: { cavity: 0.8, patches: 0.2, up: -0.2, always: -0.42 },
        softness: 1,
        opacity: 0.7,
      }),
    ],
  });

export const clearGlass = defineSurface({
  name: 'clear-glass',
  transmission: 1,
  refraction: { ior: 1.52, thickness: 0.05, attenuationColor: [0.85, 0.96, 0.94], attenuationDistance: 2.5 },
  layers: [plain('glass', shade(FINE['glass-clear'], 1.2), [0.035, 0.035], { relief: 0.00002 })],
});

/** Six diamonds each way, with a button at each crossing. */
const quilt: Pattern = ({ noise }) => {
  const hide = noise({ columns: 40, octaves: 3 });
  const side = Math.sqrt(hide.length);
  return (at, grain) => {
    const [x, y] = [(at % side) / side, Math.floor(at / side) / side];
    const [rising, falling] = [Math.abs(Math.sin(Math.PI * 6 * (x + y))), Math.abs(Math.sin(Math.PI * 6 * (x - y)))];
    const swell = power(rising * falling, 0.5);
    const button = smoothstep(0.3, 0.2, Math.sqrt(rising * rising + falling * falling));
    grain.height = 0.05 + 0.88 * swell + 0.25 * button + 0.006 * hide[at];
    grain.tone = 0.1 + 0.85 * power(swell, 0.6) + 0.05 * hide[at];
    grain.accent = button;
    grain.breakup = hide[at];
  };
};

/** `metres` is the side of six diamonds. Where a vertex's `growth` is 1, it is left smooth. */
export const quiltedLeather = (color: Color, metres: number): Surface =>
  defineSurface({
    name: 'quilted-leather',
    detail: plain('hide', color, [0.42, 0.58], { pattern: cast, metres: 0.16, relief: 0.0009 }),
    layers: [
      {
        name: 'quilting',
        pattern: quilt,
        metres,
        relief: metres * 0.018,
        colors: [shade(color, 0.5), color, COLORS.brass],
        roughness: [0.46, 0.56, 0.35],
        followsSurface: true,
      },
      plain('smooth-leather', color, [0.48, 0.56], { cover: { growth: 1 }, relief: 0.002 }),
    ],
  });

/** Eight planks that run along v, with pale caulking between them. */
const planks: Pattern = ({ noise, cells, warp }) => {
  const figure = warp(
    noise({ columns: 48, rows: 2, octaves: 3 }),
    noise({ columns: 4, rows: 3 }),
    noise({ columns: 2 }),
    0.015,
  );
  const { value } = cells({ columns: 8, rows: 1, jitter: 0 });
  const side = Math.sqrt(figure.length);
  return (at, grain) => {
    const seam = smoothstep(0.16, 0.08, Math.abs(Math.sin((Math.PI * 8 * ((at % side) + 0.5)) / side)));
    grain.height = 0.6 + 0.06 * figure[at] - 0.4 * seam;
    grain.tone = 0.25 + 0.5 * value[at] + 0.3 * figure[at];
    grain.accent = seam;
    grain.breakup = figure[at];
  };
};

export const walnut = defineSurface({
  name: 'walnut',
  clearcoat: 0.5,
  layers: [
    {
      name: 'walnut',
      pattern: planks,
      metres: 0.8,
      relief: 0.002,
      colors: shades(FINE.walnut, 0.55, 1.7, 0.2),
      roughness: [0.35, 0.5],
      followsSurface: true,
    },
  ],
});

/** It deepens to amber as a vertex's `growth` rises. */
export const lampGlass = defineSurface({
  name: 'lamp-glass',
  emissionStrength: 2.5,
  layers: [
    plain('lamp', FINE['lamp-warm'], [0.2, 0.25], { glow: 1, relief: 0.0005 }),
    plain('lamp-edge', FINE['lamp-amber'], [0.2, 0.25], { glow: 0.2, cover: { growth: 1 } }),
  ],
});

/** The painter's mark c is ink, from a half, and b the needle's colour; a is the trace on a screen. */
export const instruments = (painter: Painter): Surface =>
  defineSurface({
    name: 'dial',
    clearcoat: 1,
    painter,
    layers: [
      plain('dial', FINE['dial-face'], [0.4, 0.5], { glow: 0.25, relief: 0.0005 }),
      plain('ink', FINE['dial-ink'], [0.4, 0.5], { cover: { c: 2, always: -1 } }),
      plain('needle', FINE['dial-needle'], [0.4, 0.5], { cover: { b: 1 } }),
      plain('trace', COLORS.lamp, [0.4, 0.5], { cover: { a: 1 }, glow: 1 }),
    ],
  });
