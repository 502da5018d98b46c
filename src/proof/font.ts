// Sets a line of the stroke font with each letter as wide as it is drawn.
import { strokesOf } from '../authoring/font.js';

const SPACE = 1.7;
const LETTER_GAP = 1.8;

/** The strokes of a line of text as segments, each x0, y0, x1, y1, and its width. Other characters show as `?`. */
export function layOut(text: string): { segments: number[][]; width: number } {
  const segments: number[][] = [];
  let pen = 0;
  for (const character of text) {
    const strokes = strokesOf(character) ?? strokesOf('?') ?? [];
    const xs = strokes.flatMap(([from, , to]) => [from, to]);
    const left = Math.min(...xs);
    for (const [x0, y0, x1, y1] of strokes) segments.push([pen + x0 - left, y0, pen + x1 - left, y1]);
    pen += (strokes.length ? Math.max(...xs) - left : SPACE) + LETTER_GAP;
  }
  return { segments, width: Math.max(0, pen - LETTER_GAP) };
}
