// How much of the sky the ground sees. It looks past a tile's edge, so neighbours agree along their border.
import { hypot, times } from '../../../src/authoring/index.js';

/** In cells: where each horizon is looked for. */
const STEPS = [1, 2, 3, 5, 8];
const MARGIN = Math.max(...STEPS);
const WAYS = times(9, (at) => [(at % 3) - 1, Math.floor(at / 3) - 1]).filter(([across, along]) => across || along);

/** From 0 to 1, for each node of a square grid, row by row. `cell` is the metres between nodes. */
export function skiesOver(heightOf: (column: number, row: number) => number, side: number, cell: number): number[] {
  const wide = side + 2 * MARGIN;
  const heights = times(wide * wide, (at) => heightOf((at % wide) - MARGIN, Math.floor(at / wide) - MARGIN));
  return times(side * side, (node) => {
    const at = (Math.floor(node / side) + MARGIN) * wide + (node % side) + MARGIN;
    const hidden = WAYS.map(([across, along]) => {
      const slopes = STEPS.map(
        (step) => (heights[at + step * (along * wide + across)] - heights[at]) / (step * cell * hypot(across, along)),
      );
      const steepest = Math.max(0, ...slopes);
      return steepest / hypot(1, steepest);
    });
    return 1 - hidden.reduce((sum, share) => sum + share) / WAYS.length;
  });
}
