// With a few dozen vertices, the mesh that is nearest to a surface is not the one that looks most like it.
import type { View } from './likeness.js';

const VIEW_COUNT = 14;
const GOLDEN_ANGLE = 137.5;
/** Degrees. A far asset is mostly seen from the side. */
const [LOWEST, HIGHEST] = [-40, 65];
/** In pixels, for each pass over the vertices. */
const STEPS = [0.9, 0.5];
/** A larger mesh takes too many pictures, and has triangles enough. */
export const MOST_POLISHED_VERTICES = 64;

/** None is a view of the gate's, which would otherwise judge what was fitted to it. */
export const POLISH_VIEWS: readonly View[] = Array.from({ length: VIEW_COUNT }, (_, at) => {
  const along = (2 * (at + 0.5)) / VIEW_COUNT - 1;
  const elevation = (LOWEST + HIGHEST + (HIGHEST - LOWEST) * along * (0.4 + 0.6 * along * along)) / 2;
  return { name: `side ${at + 1}`, from: [at * GOLDEN_ANGLE, elevation] };
});

/** Nudges each coordinate either way, and keeps what lowers `wrong`, which draws the positions as they then are. */
export function polish(positions: Float32Array, pixel: number, wrong: () => number): void {
  let least = wrong();
  for (const step of STEPS) {
    for (let at = 0; at < positions.length; at++) {
      const start = positions[at];
      for (const sign of [1, -1]) {
        positions[at] = start + sign * step * pixel;
        const now = wrong();
        if (now < least) {
          least = now;
          break;
        }
        positions[at] = start;
      }
    }
  }
}
