import type { Lens } from './camera.js';
import { type Canvas, type Colour, FAINT_INK, INK } from './canvas.js';

export const MARGIN = 18;
const LINE = 19;

export const withCommas = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** To three figures, in the unit that suits `reference`. */
export function lengths(metres: readonly number[], reference = Math.max(...metres)): string {
  const [unit, perMetre] = reference >= 1 ? ['m', 1] : reference >= 0.01 ? ['cm', 100] : ['mm', 1000];
  return `${metres.map((length) => Number((length * perMetre).toPrecision(3))).join(' × ')} ${unit}`;
}

/** A heading at the top left, and a quieter line under it. */
export function caption(canvas: Canvas, heading: string, detail = ''): Canvas {
  const maxWidth = canvas.width - 2 * MARGIN;
  canvas.write(heading, MARGIN, MARGIN + 12, { size: 12, maxWidth });
  canvas.write(detail, MARGIN, MARGIN + 12 + LINE, { size: 9.5, colour: FAINT_INK, maxWidth });
  return canvas;
}

/** Swatches and their meanings, at the bottom left. */
export function legend(canvas: Canvas, entries: readonly { colour: Colour; text: string }[]): Canvas {
  for (const [at, { colour, text }] of entries.entries()) {
    const baseline = canvas.height - MARGIN - (entries.length - 1 - at) * LINE;
    canvas.fill(MARGIN, baseline - 11, 12, 12, colour);
    canvas.write(text, MARGIN + 20, baseline, { size: 9.5, maxWidth: canvas.width - 2 * MARGIN - 20 });
  }
  return canvas;
}

/** A bar of a round length at the bottom right, true at the distance of the camera's target. */
export function scaleMark(canvas: Canvas, { focalLength, distance }: Lens): Canvas {
  const pixelsPerMetre = focalLength / distance;
  const longest = (0.24 * canvas.width) / pixelsPerMetre;
  const [digits, exponent] = longest.toExponential().split('e').map(Number);
  const metres = Number(`${digits >= 5 ? 5 : digits >= 2 ? 2 : 1}e${exponent}`);
  const right = canvas.width - MARGIN - 0.5;
  const left = right - Math.round(metres * pixelsPerMetre);
  const y = canvas.height - MARGIN - 0.5;
  canvas.stroke(
    [
      [left, y, right, y],
      [left, y, left, y - 6],
      [right, y, right, y - 6],
    ],
    1.2,
    INK,
  );
  canvas.write(lengths([metres]), (left + right) / 2, y - 8, { size: 9.5, anchor: 0.5 });
  return canvas;
}
