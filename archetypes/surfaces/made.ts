// The surfaces of manufactured things.
import {
  type Color,
  defineSurface,
  type Layer,
  type Painter,
  type Surface,
  shade,
  shades,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';
import {
  cast,
  chalked,
  dribbles,
  EXACT,
  enamel,
  flakes,
  handled,
  haze,
  machined,
  SWELL,
  specks,
  stains,
} from './workshop.js';

/** A vertex's alpha, or a painter's mark c, is a ramp: at a half it gives the accent, and at 1 the trim. */
const ACCENT = { alpha: 2, c: 2 };
const TRIM = { ...ACCENT, always: -1 };

const coat = (name: string, color: Color, cover?: Layer['cover']): Layer => ({
  name,
  pattern: enamel,
  metres: 1,
  onPage: SWELL,
  colors: [shade(color, 0.86), shade(color, 1.05)],
  roughness: [0.16, 0.34],
  cover,
  softness: EXACT,
});

/** Metres from trough to crest of a coat's swell. */
const SWELL_DEPTH = 0.032;

/** Only its contrast shows, on whatever colour lies under it. */
const HANDLING: Layer = {
  name: 'handling',
  pattern: handled,
  metres: 0.55,
  relief: 0.0008,
  colors: shades(COLORS.primer, 0.15, 1, 1.5),
  roughness: [0.24, 0.44, 0.6],
};

/** A ground face. `roughness` is its least. */
const bright = (name: string, color: Color, roughness: number, cover?: Layer['cover']): Layer => ({
  name,
  pattern: machined,
  metres: 0.3,
  colors: shades(color, 0.75, 1.3),
  roughness: [roughness, roughness + 0.16],
  metal: true,
  cover,
  softness: EXACT,
});

/** A face as it left the mould. */
const rough = (name: string, color: Color, roughness: number, cover?: Layer['cover']): Layer => ({
  ...bright(name, color, roughness, cover),
  pattern: cast,
  metres: 0.14,
  relief: 0.0004,
  colors: shades(color, 0.8, 1.15, 0.4),
});

/** A whole part of one metal. Its grain is finer than a page can show, so the page holds the swell of the casting. */
const casting = (name: string, color: Color, roughness: number): Layer => ({
  ...rough(name, color, roughness),
  pattern: enamel,
  metres: 1,
  onPage: SWELL,
  relief: SWELL_DEPTH,
});

/** No edge is worn all along: only where it lies in one of the asset's broad patches, and most where it looks up. */
const knocks = (age: number, inset: number): Layer['cover'] => ({
  wear: 0.95 + 0.5 * age,
  patches: 0.08 + 0.4 * age,
  up: 0.04,
  always: -0.8 - inset,
});

const rustRuns = (age: number): Layer => ({
  name: 'rust-runs',
  pattern: dribbles,
  metres: 0.6,
  colors: [shade(COLORS.rust, 0.4), shade(COLORS['rust-stain'], 0.8)],
  roughness: [0.55, 0.7],
  cover: { grime: 0.2 + 1.05 * age, patches: 0.3 * age, cavity: -0.1, up: -0.6, always: -0.1 },
  softness: 0.5,
  opacity: 0.85,
});

const seaStains = (age: number): Layer => ({
  name: 'sea-stains',
  pattern: stains,
  metres: 1.1,
  colors: [shade(COLORS['rust-stain'], 0.16), shade(COLORS.grime, 1.6)],
  roughness: [0.75, 0.9],
  cover: { always: 0.4 * age, patches: 0.6 * age, cavity: 1.2 * age, up: 0.3 * age, wear: -0.5 },
  softness: 0.22,
  opacity: 0.36 * age,
});

const dirt = (age: number): Layer => ({
  name: 'dirt',
  pattern: dribbles,
  metres: 0.45,
  colors: shades(COLORS.grime, 0.7, 1.7),
  roughness: [0.55, 0.7],
  cover: { cavity: 0.55 + 1.3 * age, patches: 0.2 * age, up: 0.08 * age, always: 0.05 * age },
  softness: 4,
  opacity: 0.85,
});

export interface PaintOptions {
  readonly color?: Color;
  /** A second colour, for where a vertex's `alpha` is a half. */
  readonly accent?: Color;
  /** 0 is new, 1 is derelict. */
  readonly age?: number;
  /** Its mark a is stencil paint, b is hazard yellow and c is the trim colour. */
  readonly painter?: Painter;
}

/** Where the authored alpha is 1, it is a casting in the dark trim colour. */
export function paintedSteel({ color = COLORS['paint-teal'], accent, age = 0.5, painter }: PaintOptions = {}): Surface {
  const chipped = { pattern: flakes, metres: 0.42, softness: 0.04 };
  return defineSurface({
    name: 'painted-steel',
    painter,
    detail: HANDLING,
    layers: [
      { ...coat('paint', color), relief: SWELL_DEPTH },
      ...(accent ? [coat('accent-paint', accent, ACCENT)] : []),
      {
        ...coat('trim-paint', COLORS['paint-trim'], accent ? TRIM : { alpha: 1, c: 1 }),
        pattern: chalked,
        metres: 0.7,
        onPage: undefined,
        colors: [shade(COLORS['paint-trim'], 1), shade(COLORS['paint-trim'], 1.35), shade(COLORS.primer, 0.75)],
        roughness: [0.2, 0.34, 0.5],
      },
      coat('hazard-paint', COLORS.hazard, { b: 1 }),
      coat('stencil-paint', COLORS.stencil, { a: 1 }),
      {
        // Paint is thinnest on an edge, and the line that this leaves is what makes the edge look hard.
        ...coat('rubbed-edge', shade(COLORS.steel, 1.7), { wear: 2.6, patches: 0.3, always: -2.05 }),
        pattern: specks,
        metres: 0.6,
        onPage: undefined,
        roughness: [0.25, 0.35],
        metal: true,
        softness: 0.5,
        opacity: Math.min(0.85, 0.2 + 0.9 * age),
      },
      {
        // A little wider than the bare metal, so that every chip has a rim of primer.
        ...chipped,
        name: 'chip-rim',
        colors: [shade(COLORS.rust, 0.3), shade(COLORS.rust, 0.4 + 0.7 * age), shade(COLORS.primer, 0.7)],
        roughness: [0.6, 0.8],
        thickness: -0.0004,
        cover: knocks(age, 0),
      },
      {
        ...chipped,
        name: 'chip',
        colors: shades(COLORS.steel, 0.3, 0.9, 0.2),
        roughness: [0.35, 0.5, 0.6],
        metal: true,
        thickness: -0.0006,
        cover: knocks(age, 0.11),
      },
      seaStains(age),
      rustRuns(age),
      dirt(age),
    ],
  });
}

const corrosion = (age: number): Layer[] => [
  {
    name: 'rust',
    pattern: mottle,
    metres: 0.3,
    colors: shades(COLORS.rust, 0.4, 1.1, 1.6),
    roughness: [0.7, 0.9],
    relief: 0.003,
    thickness: 0.0002,
    cover: { cavity: 0.9 * age, grime: 0.45 * age, patches: 0.25 * age, wear: -0.4, always: -0.16 },
    softness: 0.7,
  },
  dirt(age * 0.4),
];

export const bareSteel = ({ age = 0.5 } = {}): Surface =>
  defineSurface({
    name: 'bare-steel',
    detail: rough('cast-grain', COLORS.steel, 0.4),
    layers: [
      casting('steel', COLORS.steel, 0.4),
      bright('polished-steel', COLORS.steel, 0.24, { wear: 0.9 }),
      ...corrosion(age),
    ],
  });

/** For hardware: machined steel, which is brass where the authored alpha is a half, and a dark casting where it is 1. */
export const fittingMetal = (age: number): Surface =>
  defineSurface({
    name: 'bare-steel',
    detail: { ...HANDLING, metres: 0.3, relief: 0.0005 },
    layers: [
      { ...bright('steel', shade(COLORS.steel, 1.3), 0.24), relief: 0.00042 },
      bright('brass', shade(COLORS.brass, 1.3), 0.2, ACCENT),
      { ...rough('cast-steel', shade(COLORS.steel, 0.42), 0.32, TRIM), relief: 0.0003 },
      {
        ...seaStains(age),
        name: 'tarnish',
        metres: 0.35,
        softness: 0.9,
        colors: shades(COLORS.tarnish, 0.4, 1),
        opacity: Math.min(0.9, 0.95 * age),
      },
      ...corrosion(age),
    ],
  });

export const brass = defineSurface({
  name: 'brass',
  detail: rough('cast-grain', COLORS.steel, 0.4),
  layers: [
    casting('brass', COLORS.brass, 0.34),
    bright('polished-brass', COLORS.brass, 0.17, { wear: 1 }),
    { ...dirt(0.5), name: 'tarnish', colors: shades(COLORS.tarnish, 0.6, 1), roughness: [0.5, 0.65] },
  ],
});

export const rubber = defineSurface({
  name: 'rubber',
  detail: { ...HANDLING, metres: 0.5, relief: 0.0003, colors: shades(COLORS.primer, 0.5, 1, 1.2) },
  layers: [
    {
      name: 'rubber',
      pattern: enamel,
      metres: 1,
      onPage: SWELL,
      colors: shades(COLORS.rubber, 0.68, 1.42),
      roughness: [0.33, 0.5],
      relief: SWELL_DEPTH,
    },
    {
      name: 'scuffed-rubber',
      pattern: mottle,
      metres: 0.4,
      colors: shades(COLORS.rubber, 1.6, 2.8),
      roughness: [0.75, 0.9],
      cover: { wear: 0.5, up: 0.12 },
      softness: 1.5,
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

/** Times white. A lamp that is no brighter than sunlit paint has no halo, and reads as a sticker. */
const BURNING = 3.5;

/** `light` is in times white. */
const phosphor = (name: string, color: Color, light: number, cover?: Layer['cover']): Layer => ({
  name,
  pattern: haze,
  metres: 0.5,
  colors: [shade(color, 0.88), color],
  // Etched under its cover, so that a lamp's reflection does not wash out what it shows.
  roughness: [0.55, 0.62],
  relief: 0.0002,
  glow: light / BURNING,
  cover,
  softness: EXACT,
});

/**
 * A light under glass. With a painter it is also a display: mark c is the dark screen, or at a half the pale face of a
 * dial; a is a trace in the lamp's colour, and b is amber.
 */
export const litPanel = ({ color = COLORS.lamp, painter }: Pick<PaintOptions, 'color' | 'painter'> = {}): Surface =>
  defineSurface({
    name: 'lit-panel',
    painter,
    clearcoat: 1,
    emissionStrength: BURNING,
    layers: [
      { ...phosphor('lamp', color, 2), colors: shades(color, 0.25, 0.4) },
      // A lens burns nearly white in its middle, and shows its colour where its housing shades it.
      {
        ...phosphor('filament', color, BURNING, { always: 0.45, wear: 0.8, cavity: -1.6 }),
        colors: [color, shade(color, 1.2)],
      },
      ...(painter
        ? [
            phosphor('dial', COLORS.stencil, 0.12, { c: 2 }),
            phosphor('screen', shade(color, 0.018), 1, { c: 2, always: -1 }),
            phosphor('trace', color, 1.6, { a: 1 }),
            phosphor('alert', COLORS['lamp-amber'], 2.2, { b: 1 }),
          ]
        : []),
    ],
  });
