import { clamp } from '../geometry/scalar.js';
import { BASELINE, CAP_HEIGHT, strokesOf } from './font.js';

const ADVANCE = 6;

/**
 * The distance from a point to the strokes of a line of capitals and digits. Lengths are in letter heights, from the
 * left end of the baseline; each letter is one height along from the last.
 */
export function lettering(text: string): (x: number, y: number) => number {
  const letters = [...text.toUpperCase()].map((letter) => {
    const strokes = strokesOf(letter);
    if (!strokes) throw new Error(`the lettering has no "${letter}"`);
    return strokes.map(([x0, y0, x1, y1]) => [x0, y0 - BASELINE, x1, y1 - BASELINE]);
  });
  return (x, y) => {
    const index = Math.floor((x * CAP_HEIGHT + 1) / ADVANCE);
    if (index < 0 || index >= letters.length || y < -0.5 || y > 1.5) return 1;
    const px = x * CAP_HEIGHT - index * ADVANCE;
    const py = y * CAP_HEIGHT;
    let nearest = CAP_HEIGHT * CAP_HEIGHT;
    for (const stroke of letters[index]) {
      const dx = stroke[2] - stroke[0];
      const dy = stroke[3] - stroke[1];
      const along = clamp(((px - stroke[0]) * dx + (py - stroke[1]) * dy) / (dx * dx + dy * dy || 1));
      const offX = px - stroke[0] - dx * along;
      const offY = py - stroke[1] - dy * along;
      nearest = Math.min(nearest, offX * offX + offY * offY);
    }
    return Math.sqrt(nearest) / CAP_HEIGHT;
  };
}
