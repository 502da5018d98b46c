// A vent's shelves: thin flanges in tiers, which grew outward in terraces. Hot water pools under them and whitens the rim.
import { type Kit, noise, type Shape, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { type Node, trunkAt } from './chimneys.js';

export interface Flange {
  readonly at: Vec3;
  readonly radius: number;
  readonly bearing: number;
  readonly seed: number;
}

/** Two, the upper smaller than the lower and turned a little from it. */
export function planTier(trunk: readonly Node[], y: number, bearing: number, reach: number, stream: Stream): Flange[] {
  const turn = stream.pick([-0.55, 0.55]);
  return times(2, (rank) => {
    const root = trunkAt(trunk, y + 0.032 * rank);
    const radius = (0.35 * root.radius + 0.62 * reach) * (1 - 0.2 * rank);
    const at = vec.add(root.at, vec.polar(bearing + turn * rank, 0.85 * root.radius + 0.25 * radius));
    return { at, radius, bearing: bearing + turn * rank, seed: stream.integer(0, 9999) };
  });
}

/** Out along the underside, round the lip, and up the terraces: radius and height in radii, and heat. */
// biome-ignore format: a ring to a triple
const SECTION = [
  [0, -0.5, 0.2], [0.6, -0.28, 0.3], [0.95, -0.1, 0.4], [1, 0.03, 0.48], [0.8, 0.08, 0.36], [0.72, 0.2, 0.4], [0.5, 0.24, 0.25], [0, 0.42, 0.1],
];

export const flangeOf = <Slot extends string>(kit: Kit<Slot>, { at, radius, bearing, seed }: Flange): Shape<Slot> =>
  kit.grid({
    columns: 26,
    rows: SECTION.length - 1,
    wrap: true,
    point(vertex) {
      const [out, y, heat] = SECTION[vertex.row];
      // Its columns crowd to the side that stands out of the wall.
      const round = TAU * (0.5 - vertex.s);
      const [cos, , sin] = vec.polar(bearing + round - 0.5 * Math.sin(round), 1);
      const lobed = out * (1 + 0.2 * noise(1.3 * cos, 0, 1.3 * sin, seed) + 0.1 * noise(3.5 * cos, out, 3.5 * sin, seed));
      const sag = 0.1 * out * out * noise(1.8 * cos, 5, 1.8 * sin, seed);
      vertex.moveTo(vec.along(at, [cos * lobed, y + sag, sin * lobed], radius));
      vertex.alpha = heat;
      vertex.green = 0.6 * heat;
    },
  });
