// How much of the sky the ground sees. It looks past a tile's edge, so neighbours agree along their border.
import { hypot, times } from '../../../src/authoring/index.js';
import type { Facets } from './facets.js';

/** In cells: where each horizon is looked for. */
const STEPS = [1, 2, 3, 5, 8];
export const SKY_CELLS = Math.max(...STEPS);
const WAYS = times(9, (at) => [(at % 3) - 1, Math.floor(at / 3) - 1]).filter(([across, along]) => across || along);

/** Gives it for a node, from 0 to 1. `cell` is the metres between nodes. */
export function skyOver({ heights, side }: Facets, cell: number): (node: number) => number {
  const skyAt = (node: number): number => {
    const hidden = WAYS.map(([across, along]) => {
      const slopes = STEPS.map(
        (step) =>
          (heights[node + step * (along * side + across)] - heights[node]) / (step * cell * hypot(across, along)),
      );
      const steepest = Math.max(0, ...slopes);
      return steepest / hypot(1, steepest);
    });
    return 1 - hidden.reduce((sum, share) => sum + share) / WAYS.length;
  };
  const known: number[] = [];
  return (node) => (known[node] ??= skyAt(node));
}
