// Distances for painters, in metres of sheet: negative inside a figure.
import { clamp, hypot, lettering } from '../../src/authoring/index.js';

export type Figure = (x: number, y: number) => number;

/** How much of a pixel lies inside a figure. */
export const coverage = (distance: number, pixel: number): number => clamp(0.5 - distance / pixel);

export const block = (x: number, y: number, width: number, height: number): number =>
  Math.max(Math.abs(x) - width / 2, Math.abs(y) - height / 2);

/** To the nearest of a row of lines `pitch` apart, one of them at 0. */
export const ruled = (along: number, pitch: number): number => Math.abs(along - pitch * Math.round(along / pitch));

/** A `block` whose corners have this radius. */
export function tablet(x: number, y: number, width: number, height: number, radius: number): number {
  const across = Math.abs(x) - width / 2 + radius;
  const up = Math.abs(y) - height / 2 + radius;
  return (across > 0 && up > 0 ? hypot(across, up) : Math.max(across, up)) - radius;
}

/** A line of text, centred on the origin. `weight` is a stroke's width, in letter heights. */
export function text(words: string, height: number, weight = 0.2): Figure {
  const line = lettering(words);
  const middle = words.length / 2 - 1 / 6;
  // Letters are set a little closer and narrower than the font's own.
  const pitch = 0.86 * height;
  return (x, y) => (Math.abs(y) > height ? height : (line(x / pitch + middle, y / height + 0.5) - weight / 2) * height);
}

/** The fleet's badge, of radius 1: three waves in a ring. */
export function badge(x: number, y: number): number {
  const out = hypot(x, y);
  const swell = y - 0.09 * Math.sin(6.5 * x);
  const waves = Math.max(ruled(swell, 0.36) - 0.095, Math.abs(swell) - 0.5, out - 0.7);
  return Math.min(Math.abs(out - 0.92) - 0.08, waves);
}
