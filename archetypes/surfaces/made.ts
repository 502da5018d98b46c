// The surfaces of manufactured things.
import {
  type Color,
  defineSurface,
  type Layer,
  type Painter,
  type Pattern,
  type Surface,
  shade,
  shades,
  smoothstep,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { brushed, flakes, mottle, runs } from './patterns.js';

/** Enamel on knocked-about plate: shallow dents, orange peel, fading and a few hairline scratches. */
const enamel: Pattern = ({ noise, warp }) => {
  const fading = noise({ columns: 3, octaves: 5, gain: 0.58 });
  const dents = noise({ columns: 8, octaves: 5, gain: 0.47 });
  const peel = noise({ columns: 60, octaves: 2 });
  const slant = noise({ columns: 2 });
  const lines = warp(noise({ columns: 3, rows: 14 }), slant, noise({ columns: 3 }), 0.1);
  const scratched = noise({ columns: 9, octaves: 2 });
  return (at, grain) => {
    const scratch = smoothstep(0.05, 0.01, Math.abs(lines[at])) * smoothstep(0.45, 0.8, scratched[at]);
    grain.height = 0.5 + 0.3 * dents[at] + 0.025 * peel[at] - 0.04 * scratch;
    grain.tone = 0.5 + 0.4 * fading[at] + 0.06 * peel[at];
    grain.accent = 0.7 * scratch;
    grain.breakup = fading[at] + 0.2 * peel[at];
  };
};

const coat = (name: string, color: Color, cover?: Layer['cover']): Layer => ({
  name,
  pattern: enamel,
  metres: 0.9,
  colors: [shade(color, 0.78), shade(color, 1.1), COLORS.primer],
  roughness: [0.38, 0.56, 0.6],
  cover,
  softness: 1,
});

const METAL_RELIEF = 0.008;

const steel: Layer = {
  name: 'steel',
  pattern: brushed,
  metres: 0.5,
  colors: [shade(COLORS.steel, 0.62), COLORS.steel, shade(COLORS.steel, 0.3)],
  roughness: [0.28, 0.48, 0.6],
  metal: true,
};

const rustRuns = (age: number): Layer => ({
  name: 'rust-runs',
  pattern: runs,
  metres: 0.6,
  colors: shades(COLORS.rust, 0.4, 1.1),
  roughness: [0.65, 0.85],
  cover: { grime: 1.25 * age, patches: 0.45 * age, always: 0.02, up: -0.6 },
  softness: 1.1,
  opacity: 0.85,
});

const dirt = (age: number): Layer => ({
  name: 'dirt',
  pattern: mottle,
  metres: 0.7,
  colors: shades(COLORS.grime, 0.7, 1.5),
  roughness: [0.7, 0.9],
  cover: { cavity: 0.6 + 1.2 * age, patches: 0.3 * age, always: 0.16 * age },
  softness: 1.2,
  opacity: 0.75,
});

export interface PaintOptions {
  readonly color?: Color;
  /** 0 is new, 1 is derelict. */
  readonly age?: number;
  /** Its mark a is stencil paint, b is hazard yellow and c is the trim colour. */
  readonly painter?: Painter;
}

/** Where the authored alpha is 1, it has the dark trim colour. */
export const paintedSteel = ({ color = COLORS['paint-teal'], age = 0.5, painter }: PaintOptions = {}): Surface =>
  defineSurface({
    name: 'painted-steel',
    painter,
    layers: [
      { ...coat('paint', color), relief: 0.014 },
      coat('trim-paint', COLORS['paint-trim'], { alpha: 1, c: 1 }),
      coat('hazard-paint', COLORS.hazard, { b: 1 }),
      coat('stencil-paint', COLORS.stencil, { a: 0.92 }),
      {
        // A little wider than the bare metal, so that every chip has a rim.
        name: 'chip-rim',
        pattern: flakes,
        metres: 0.55,
        colors: [shade(COLORS.rust, 0.3), shade(COLORS.rust, 0.9), COLORS.primer],
        roughness: [0.6, 0.8],
        thickness: -0.0004,
        cover: { wear: 0.2 + 0.8 * age, patches: 0.04 * age, always: 0.004 * age },
        softness: 0.05,
      },
      {
        ...steel,
        name: 'chip',
        pattern: flakes,
        metres: 0.55,
        thickness: -0.0005,
        cover: { wear: 0.2 + 0.7 * age, always: -0.1 },
        softness: 0.05,
      },
      rustRuns(age),
      dirt(age),
    ],
  });

export const bareSteel = ({ age = 0.5 } = {}): Surface =>
  defineSurface({
    name: 'bare-steel',
    layers: [
      { ...steel, relief: METAL_RELIEF },
      {
        ...steel,
        name: 'polished-steel',
        colors: [COLORS.steel, shade(COLORS.steel, 1.5)],
        roughness: [0.2, 0.32],
        cover: { wear: 0.9 },
        softness: 1,
      },
      {
        name: 'rust',
        pattern: mottle,
        metres: 0.3,
        colors: shades(COLORS.rust, 0.4, 1.2, 1.8),
        roughness: [0.7, 0.9],
        relief: 0.003,
        thickness: 0.0002,
        cover: { cavity: 1.1 * age, grime: 0.6 * age, patches: 0.3 * age, wear: -0.4 },
        softness: 0.4,
      },
      dirt(age * 0.4),
    ],
  });

export const brass = defineSurface({
  name: 'brass',
  layers: [
    {
      ...steel,
      name: 'brass',
      relief: METAL_RELIEF,
      colors: [shade(COLORS.brass, 0.7), shade(COLORS.brass, 1.15), COLORS.tarnish],
      roughness: [0.26, 0.42, 0.5],
    },
    {
      ...steel,
      name: 'polished-brass',
      colors: [COLORS.brass, shade(COLORS.brass, 1.45)],
      roughness: [0.15, 0.24],
      cover: { wear: 1 },
      softness: 1,
    },
    { ...dirt(0.5), name: 'tarnish', colors: [shade(COLORS.tarnish, 0.6), COLORS.tarnish], roughness: [0.5, 0.65] },
  ],
});

export const rubber = defineSurface({
  name: 'rubber',
  layers: [
    {
      name: 'rubber',
      pattern: mottle,
      metres: 0.3,
      colors: shades(COLORS.rubber, 0.8, 1.3),
      roughness: [0.62, 0.82],
      relief: 0.007,
    },
    {
      name: 'scuffed-rubber',
      pattern: flakes,
      metres: 0.4,
      colors: shades(COLORS.rubber, 1.8, 3.6),
      roughness: [0.8, 0.95],
      cover: { wear: 0.6, up: 0.12 },
      softness: 0.8,
    },
  ],
});

export const glass = defineSurface({
  name: 'glass',
  transmission: 1,
  layers: [
    {
      name: 'glass',
      pattern: mottle,
      metres: 1,
      colors: [shade(COLORS.glass, 0.92), COLORS.glass],
      roughness: [0.03, 0.09],
      relief: 0.00005,
    },
  ],
});

/** A ribbed diffuser. */
const diffuser: Pattern = ({ cells, noise }) => {
  const { centre } = cells({ columns: 32, jitter: 0 });
  const clouds = noise({ columns: 4, octaves: 3 });
  return (at, grain) => {
    grain.height = 1 - 1.8 * centre[at] * centre[at];
    grain.tone = 1 - 1.2 * centre[at] + 0.1 * clouds[at];
    grain.breakup = clouds[at];
  };
};

const phosphor = (name: string, color: Color, cover: Layer['cover']): Layer => ({
  name,
  pattern: mottle,
  metres: 0.5,
  colors: [shade(color, 0.75), color],
  // Etched, so that a lamp's reflection does not wash out what it shows.
  roughness: [0.55, 0.68],
  relief: 0.0002,
  glow: 1,
  cover,
  softness: 1,
});

/** With a painter it is also a display: mark c is the dark screen, a is a trace in the lamp's colour and b is amber. */
export const litPanel = ({ color = COLORS.lamp, painter }: Pick<PaintOptions, 'color' | 'painter'> = {}): Surface =>
  defineSurface({
    name: 'lit-panel',
    painter,
    layers: [
      {
        name: 'lamp',
        pattern: diffuser,
        metres: 0.25,
        colors: [shade(color, 0.45), color],
        roughness: [0.18, 0.3],
        relief: 0.0002,
        glow: 1,
      },
      ...(painter
        ? [
            phosphor('screen', shade(color, 0.035), { c: 1 }),
            phosphor('trace', color, { a: 1 }),
            phosphor('alert', COLORS['lamp-amber'], { b: 1 }),
          ]
        : []),
    ],
  });
