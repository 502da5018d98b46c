// What a module has beyond the family's finish: a lining, deck plates, warm lamps and glass.

import {
  hypot,
  type Layer,
  type Pattern,
  type Shape,
  type Surface,
  shades,
  smoothstep,
} from '../../../src/authoring/index.js';
import { COLORS, glass } from '../../surfaces/library.js';
import { type Finish, fouled, lit, type Piece, type Slot, seaSurfaces } from '../finish.js';

export type ModuleSlot = Slot | 'glass';

export const glazed = (pane: Shape<ModuleSlot>): Piece => pane.surface('glass');
/** `light` is how much of the ceiling's lamps reaches it. */
export const lined = (shape: Piece, light = 0.3): Piece => shape.surface('rubber').set({ alpha: 1, growth: light });
export const treaded = (shape: Piece): Piece => shape.surface('rubber').set({ alpha: 0, growth: 1 });
export const warm = (lens: Piece): Piece => lit(lens).set({ growth: 1 });

/** Moulded panels, all but plain. Its breakup is even, so that a layer of it fades in. */
const composite: Pattern = ({ noise }) => {
  const clouds = noise({ columns: 3, octaves: 3 });
  return (at, grain) => {
    grain.height = 0.5 + 0.2 * clouds[at];
    grain.tone = 0.5 + 0.3 * clouds[at];
    grain.breakup = clouds[at];
  };
};

const BARS = 8;

/** Chequer plate: slanting bars that cross their neighbours' way, rubbed bright on top and with dirt at their feet. */
const chequer: Pattern = ({ noise }) => {
  const scuffs = noise({ columns: 3, octaves: 4 });
  const side = Math.sqrt(scuffs.length);
  return (at, grain) => {
    const [u, v] = [at % side, Math.floor(at / side)].map((pixel) => ((pixel + 0.5) * BARS) / side);
    const [x, y] = [((u % 1) - 0.5) * ((Math.floor(u) + Math.floor(v)) % 2 ? 1 : -1), (v % 1) - 0.5];
    const out = hypot((x + y) / 0.8, (x - y) / 0.22);
    const bar = smoothstep(1, 0.75, out);
    grain.height = 0.2 + 0.6 * bar;
    grain.tone = 0.08 + 0.24 * smoothstep(1, 1.7, out) + 0.8 * bar + 0.12 * scuffs[at];
    grain.breakup = scuffs[at];
  };
};

const LINING: Layer = {
  name: 'lining',
  pattern: composite,
  metres: 1,
  colors: shades(COLORS['cabin-lining'], 0.85, 1),
  roughness: [0.42, 0.52],
  relief: 0.002,
  glow: 0.16,
  cover: { alpha: 1 },
};

const LAMPLIGHT: Layer = {
  ...LINING,
  name: 'lamplight',
  colors: shades(COLORS['lamp-warm'], 0.7, 0.75),
  glow: 0.42,
  cover: { growth: 1, alpha: 1, always: -1 },
  softness: 12,
};

/** The lining's own light fails in its corners. */
const SHADOW: Layer = {
  ...LINING,
  name: 'shadow',
  colors: shades(COLORS.grime, 1.2, 1.5),
  glow: 0,
  cover: { cavity: 1.5, alpha: 2, always: -2 },
  softness: 12,
  opacity: 0.85,
};

const TREAD: Layer = {
  name: 'tread',
  pattern: chequer,
  metres: 0.64,
  colors: shades(COLORS.steel, 0.06, 0.85),
  roughness: [0.45, 0.65],
  relief: 0.006,
  glow: 0.12,
  cover: { growth: 1, alpha: -1 },
};

/** Stained and overgrown toward the ground. It suits a part that is built at its own height, and stands in the sea. */
export const awash = (shape: Piece): Piece => fouled(shape, 1.15, 0.1);

/** A `clarity` of 1.2 takes most of the tint from the glass. */
export function moduleSurfaces(finish: Finish, { clarity = 0.8 } = {}): Record<ModuleSlot, Surface> {
  const { casing, metal, rubber, lamp } = seaSurfaces(finish);
  const tube: Layer = { ...LINING, name: 'warm-lamp', colors: shades(COLORS['lamp-warm'], 0.9, 1), glow: 0.85 };
  return {
    casing,
    metal,
    rubber: { ...rubber, layers: [...rubber.layers, TREAD, LINING, LAMPLIGHT, SHADOW] },
    lamp: { ...lamp, layers: [...lamp.layers, { ...tube, cover: { growth: 1 } }] },
    glass: { ...glass, layers: [{ ...glass.layers[0], colors: shades(COLORS.glass, clarity, clarity + 0.04) }] },
  };
}
