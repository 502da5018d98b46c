// Distances for painters, in metres of sheet: negative inside a figure.
import { clamp, lettering } from '../../src/authoring/index.js';

export type Figure = (x: number, y: number) => number;

/** How much of a pixel lies inside a figure. */
export const coverage = (distance: number, pixel: number): number => clamp(0.5 - distance / pixel);

export const block = (x: number, y: number, width: number, height: number): number =>
  Math.max(Math.abs(x) - width / 2, Math.abs(y) - height / 2);

/** To the nearest of a row of lines `pitch` apart, one of them at 0. */
export const ruled = (along: number, pitch: number): number => Math.abs(along - pitch * Math.round(along / pitch));

/** A line of text, centred on the origin. */
export function text(words: string, height: number): Figure {
  const line = lettering(words);
  return (x, y) => (line(x / height + words.length / 2 - 1 / 6, y / height + 0.5) - 0.1) * height;
}
