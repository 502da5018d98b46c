// What is placed by hand gathers rubble and life: the file says which kinds, and how many of each try.
import type { Stream } from '../authoring/random.js';
import { times } from '../authoring/series.js';
import { add, polar } from '../authoring/vec.js';
import { mix, TAU } from '../geometry/scalar.js';
import type { Seedling } from './ecology.js';
import { placedPoint, turnedBy } from './poses.js';
import type { Place } from './schema.js';
import type { PlacedSolid } from './solid.js';

/** How far from its colliders things gather: these metres, and this share of its radius. */
const [APRON, APRON_BY_RADIUS] = [2, 0.8];

/** The open ground before a front: its length and half its width, times the host's radius, and its least length in metres. */
const [VISTA, VISTA_WIDTH, LEAST_VISTA] = [1.6, 0.42, 7];
/** Metres: a diver sees over this. */
const LOW = 1;

export interface Host extends Pick<Place, 'amid' | 'overgrown'> {
  readonly solid: PlacedSolid;
  /** The side that it is seen from, as a turn about +Y. */
  readonly front?: number;
}

/** Whether something of this reach and height would stand between a host's front and whoever looks at it. */
export function screens({ solid, front }: Host, x: number, z: number, reach: number, height: number): boolean {
  if (front === undefined || height < LOW) return false;
  const [aside, , ahead] = turnedBy(-front, [x - solid.x, 0, z - solid.z]);
  const length = Math.max(LEAST_VISTA, VISTA * solid.radius);
  return ahead > 0 && ahead < length + reach && Math.abs(aside) < VISTA_WIDTH * solid.radius + reach;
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
    const [x, , z] = add(from, polar(TAU * bearing, out * Math.sqrt(out) * (APRON + APRON_BY_RADIUS * radius)));
    const scale = mix(least, most, size * mix(1, 0.4, out));
    return { x, z, scale, variant, turn, rank, name: `${placement.asset} ${at}` };
  });
}
