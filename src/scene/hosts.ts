// What is placed by hand gathers rubble and life: the file says which kinds, and how many of each try.
import type { Stream } from '../authoring/random.js';
import { times } from '../authoring/series.js';
import { add, polar } from '../authoring/vec.js';
import { mix, TAU } from '../geometry/scalar.js';
import type { Seedling } from './ecology.js';
import { placedPoint } from './poses.js';
import type { Place } from './schema.js';
import type { PlacedSolid } from './solid.js';

/** How far from its colliders things gather: these metres, and this share of its radius. */
const [APRON, APRON_BY_RADIUS] = [2, 0.55];

export interface Host extends Pick<Place, 'amid' | 'overgrown'> {
  readonly solid: PlacedSolid;
}

/** Most lie close to its foot, and those further out are smaller. */
export function seedlingsAmid(
  { solid: { placement, solid, radius } }: Host,
  count: number,
  [least, most]: readonly number[],
  stream: Stream,
): Seedling[] {
  return times(count, (at) => {
    const [out, bearing, size, variant, turn, rank] = times(6, () => stream.between(0, 1));
    const from = placedPoint(placement, stream.pick(solid.points));
    const [x, , z] = add(from, polar(TAU * bearing, out * (APRON + APRON_BY_RADIUS * radius)));
    const scale = mix(least, most, size * mix(1, 0.4, out));
    return { x, z, scale, variant, turn, rank, name: `${placement.asset} ${at}` };
  });
}
