// The family's paint schemes, wear and material slots.
import { anyOf, type Layer, type Random, type Shape, type Surface } from '../../src/authoring/index.js';
import { bareSteel, COLORS, litPanel, paintedSteel, rubber } from '../surfaces/library.js';
import { labels } from './labels.js';
import { screens } from './screens.js';

const SCHEMES = ['orange', 'yellow', 'teal', 'ivory', 'olive', 'red'] as const;
type Scheme = (typeof SCHEMES)[number];

export type Slot = 'casing' | 'metal' | 'rubber' | 'lamp';
export type Piece = Shape<Slot>;

export const MANUFACTURED = {
  surface: 'hard',
  maskAlpha: 'trim paint on the casing, and emission on lamps and screens',
} as const;

export const FINISH_PARAMETERS = {
  wear: { description: 'From new to derelict', min: 0, max: 1, default: 0.5 },
  paint: anyOf('The paint scheme; with any, the seed picks', SCHEMES),
} as const;

export interface Finish {
  readonly wear: number;
  readonly scheme: Scheme;
}

export const pickFinish = ({ wear, paint }: { wear: number; paint: Scheme | 'any' }, random: Random): Finish => ({
  wear,
  scheme: random('paint').choose(paint, SCHEMES),
});

/** In the standard's order. */
export const finishSurfaces = ({ scheme, wear }: Finish): Record<Slot, Surface> => ({
  casing: paintedSteel({ color: COLORS[`paint-${scheme}`], age: wear, painter: labels }),
  metal: bareSteel({ age: wear }),
  rubber,
  lamp: litPanel({ painter: screens }),
});

/** The same pattern and slopes, `factor` times as large. */
export const resized = (layer: Layer, factor: number): Layer => ({
  ...layer,
  metres: layer.metres * factor,
  relief: layer.relief && layer.relief * factor,
  thickness: layer.thickness && layer.thickness * factor,
});

/** Casing in the dark trim colour. */
export const trim = (shape: Piece): Piece => shape.set({ alpha: 1 });

/** Chips and rust, from 0 to 1, for a smooth part that has no edge or ledge to earn them by. */
export const weathered = (shape: Piece, chips = 0.25, rust = 0.3): Piece => shape.set({ red: chips, green: rust });

/** A lens or a screen, masked for emission. */
export const lit = (shape: Piece): Piece => trim(shape).surface('lamp');
