// A vent's shelves: thin flanges in tiers, whose lobes have grown out over one another.
import { type Block, type Stream, times, vec } from '../../src/authoring/index.js';
import { type Node, ring, trunkAt } from './chimneys.js';

/** A plate with a blunt, ragged rim, on a bracket that runs back to the wall. */
function lobe({ at, radius }: Node, bearing: number, stream: Stream): Block {
  const way = vec.unit(vec.along(vec.UP, vec.polar(bearing, 1), stream.between(-0.05, 0.2)));
  const rim = ring({ at, radius }, way, 8, 0.03, stream);
  const bracket = vec.add(at, vec.polar(bearing, -0.7 * radius, -0.6 * radius));
  return { points: [...rim, ...rim.map((point) => vec.along(vec.lerp(point, at, 0.1), way, 0.008)), bracket] };
}

/** Two flanges, the upper smaller than the lower and turned a little from it. */
export function planTier(trunk: readonly Node[], y: number, bearing: number, reach: number, stream: Stream): Block[] {
  const turn = stream.pick([-0.55, 0.55]);
  return times(2, (rank) =>
    times(3 - rank, (at) => {
      const root = trunkAt(trunk, y + 0.036 * rank + 0.007 * at);
      const radius = 0.58 * reach * stream.between(0.75, 1.1) * (1 - 0.2 * rank);
      const own = bearing + turn * (rank + 0.8 * (at - 1));
      return lobe({ at: vec.add(root.at, vec.polar(own, 1.1 * root.radius + 0.3 * radius)), radius }, own, stream);
    }),
  ).flat();
}
