// The family's paint schemes, wear and material slots.
import { anyOf, type Layer, type Random, type Shape, type Surface } from '../../src/authoring/index.js';
import { COLORS } from '../surfaces/colors.js';
import { fittingMetal, litPanel, paintedSteel, rubber } from '../surfaces/made.js';
import { withFouling } from '../surfaces/overgrowth.js';
import { labels } from './labels.js';
import { screens } from './screens.js';

const SCHEMES = ['orange', 'yellow', 'teal', 'ivory', 'olive', 'red'] as const;
type Named = (typeof SCHEMES)[number];

/** Each scheme's body colour and its accent. */
const PAINTS = {
  orange: ['orange', 'ivory'],
  yellow: ['yellow', 'ivory'],
  teal: ['teal', 'ivory'],
  ivory: ['ivory', 'teal'],
  olive: ['olive', 'ivory'],
  red: ['red', 'ivory'],
  rescue: ['ivory', 'orange'],
  survey: ['mist', 'teal'],
  harbour: ['mist', 'orange'],
} as const;
type Scheme = keyof typeof PAINTS;

/** The fleet's own: pale enamel like the submarine's glaze, with teal or orange, over dark castings and brass. */
const LIVERY = ['ivory', 'ivory', 'rescue', 'rescue', 'rescue', 'survey', 'harbour'] as const;

export type Slot = 'casing' | 'metal' | 'rubber' | 'lamp';
export type Piece = Shape<Slot>;

export const MANUFACTURED = {
  surface: 'hard',
  maskAlpha: 'accent (a half) and trim (1) on the casing and the metal, and emission on lamps and screens',
} as const;

export const FINISH_PARAMETERS = {
  wear: { description: 'From new to derelict', min: 0, max: 1, default: 0.5 },
  paint: anyOf('The paint scheme; with any, the seed picks within the livery', SCHEMES),
} as const;

export interface Finish {
  readonly wear: number;
  readonly scheme: Scheme;
}

export const pickFinish = ({ wear, paint }: { wear: number; paint: Named | 'any' }, random: Random): Finish => ({
  wear,
  scheme: paint === 'any' ? random('paint').pick(LIVERY) : paint,
});

/** In the standard's order. */
export function finishSurfaces({ scheme, wear }: Finish): Record<Slot, Surface> {
  const [color, accent] = PAINTS[scheme].map((name) => COLORS[`paint-${name}`]);
  return {
    casing: paintedSteel({ color, accent, age: wear, painter: labels }),
    metal: fittingMetal(wear),
    rubber,
    lamp: litPanel({ painter: screens }),
  };
}

/** For what stands in the sea: the casing is overgrown, by its wear, wherever it is `fouled`. */
export function seaSurfaces(finish: Finish): Record<Slot, Surface> {
  const surfaces = finishSurfaces(finish);
  return { ...surfaces, casing: withFouling(surfaces.casing, finish.wear) };
}

/** The same pattern and slopes, `factor` times as large. */
export const resized = (layer: Layer, factor: number): Layer => ({
  ...layer,
  metres: layer.metres * factor,
  relief: layer.relief && layer.relief * factor,
  thickness: layer.thickness && layer.thickness * factor,
});

/** A casting: dark paint on the casing, and dark steel on the metal. */
export const trim = (shape: Piece): Piece => shape.set({ alpha: 1 });

/** Casing in the scheme's second colour. */
export const accent = (shape: Piece): Piece => shape.set({ alpha: 0.5 });

export const steel = (shape: Piece): Piece => shape.surface('metal');
export const brass = (shape: Piece): Piece => accent(steel(shape));

/** Chips and rust, from 0 to 1, for a smooth part that has no edge or ledge to earn them by. Chips start near 0.5. */
export const weathered = (shape: Piece, chips = 0.45, rust = 0.12): Piece =>
  shape.each((vertex) => {
    vertex.red = Math.max(vertex.red, chips);
    vertex.green = rust;
  });

/** Stained up to y = `line`, and overgrown at y = `bed`. It shows with `seaSurfaces`. */
export const fouled = (shape: Piece, line: number, bed = 0): Piece =>
  shape.each((vertex) => {
    // Below 0 above the line, so that the line is level however long the triangles are.
    vertex.growth = (line - vertex.y) / (line - bed);
  });

/** A lens or a screen, masked for emission. */
export const lit = (shape: Piece): Piece => trim(shape).surface('lamp');
