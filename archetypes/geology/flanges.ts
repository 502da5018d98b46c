// A vent's shelves. Hot water pools under each and spills over its rim, so it grows outward like a bracket fungus.
import { mix, type Stream, times, vec } from '../../src/authoring/index.js';
import { type Chimney, type Node, nodeAt } from './chimneys.js';

/** Two or three flanges, each smaller than the one below and turned a little from it. */
export function planTier(chimney: Chimney, y: number, bearing: number, reach: number, stream: Stream): Node[] {
  const turn = stream.pick([-0.5, 0.5]);
  return times(stream.integer(2, 3), (rank) => {
    const root = nodeAt(chimney, y + 0.052 * rank);
    const radius = reach * mix(1, 0.8, rank) * stream.between(0.9, 1.1);
    return { at: vec.add(root.at, vec.polar(bearing + turn * rank, root.radius - 0.1 * radius)), radius };
  });
}
