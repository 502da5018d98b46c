// What has fallen: slabs and broken columns, in heaps at the foot.
import { type Block, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { GROUND } from './family.js';
import { chipped, clip, clipAll, type Polytope, planeThrough, pointsOf } from './polytope.js';

/** A chipped prism. `half` is half its length along `axis`. */
export function prism(centre: Vec3, axis: Vec3, radius: number, half: number, sides: number, stream: Stream): Polytope {
  const first = vec.rotate(vec.normalTo(axis, [0.8, 0.1, 0.6]), axis, stream.between(0, TAU));
  const walls = times(sides, (side) => {
    const way = vec.rotate(first, axis, ((side + stream.between(-0.2, 0.2)) * TAU) / sides);
    const lean = (stream.between(-0.25, 0.25) * Math.min(radius, half)) / half;
    return planeThrough(vec.along(centre, way, radius * stream.between(0.72, 1.05)), vec.along(way, axis, lean));
  });
  const ends = [1, -1].map((sign) =>
    planeThrough(
      vec.along(centre, axis, sign * half),
      vec.along(vec.scale(axis, sign), vec.cross(axis, first), stream.between(-0.2, 0.2)),
    ),
  );
  return chipped(clipAll([...walls, ...ends]), stream, 5, 0.35 * Math.min(radius, half));
}

export interface Scree {
  readonly count: number;
  /** The radius of the largest stone. */
  readonly radius: number;
  readonly shape: 'slab' | 'column';
  /** The bearings of the heaps. */
  readonly heaps: readonly number[];
  /** Where the foot of the rock is, on a bearing. */
  readonly foot: (bearing: number) => Vec3;
}

/** In each heap the largest stone leans on the foot, and the smaller ones have rolled further. */
export function planRubble({ count, radius, shape, heaps, foot }: Scree, stream: Stream): Block[] {
  return times(count, (stone) => {
    const rank = Math.floor(stone / heaps.length);
    const own = (radius * stream.between(0.8, 1.1)) / (1 + 0.55 * Math.min(rank, 4));
    const side = (rank % 2 ? 1 : -1) * Math.min(rank, 2) * stream.between(0.9, 2.2) * radius;
    const bearing = heaps[stone % heaps.length] + side;
    const outward = vec.polar(bearing, 1);
    const away = rank ? own + radius * stream.between(0, 1.1) : own * 0.55;
    const isSlab = shape === 'slab';
    const axis = isSlab
      ? vec.unit(vec.polar(bearing + stream.between(-0.8, 0.8), rank ? stream.between(0, 0.4) : 0.6, 1))
      : vec.unit(vec.polar(bearing + stream.between(0.7, 2.4), 1, stream.between(-0.1, 0.3)));
    const [x, , z] = vec.along(foot(bearing), outward, away);
    const half = own * (isSlab ? stream.between(0.35, 0.55) : stream.between(1.1, 1.9));
    const solid = prism([x, own * (isSlab ? 0.25 : 0.5), z], axis, own, half, isSlab ? 5 : 6, stream);
    return { points: pointsOf(clip(solid, GROUND)), alpha: stream.between(0.35, 0.95) };
  });
}

/** How far the blocks that stand on the ground reach from the middle, near a bearing. */
export function footOf(blocks: readonly Block[], bearing: number): Vec3 {
  const [cos, , sin] = vec.polar(bearing, 1);
  let reach = 0.1;
  for (const { points } of blocks) {
    const low = points.filter(([, y]) => y < 0.05);
    // Where the line between two low points crosses the bearing.
    for (const [ax, , az] of low) {
      const left = az * cos - ax * sin;
      for (const [bx, , bz] of left > 0 ? low : []) {
        const right = bz * cos - bx * sin;
        if (right <= 0)
          reach = Math.max(reach, ((bx * cos + bz * sin) * left - (ax * cos + az * sin) * right) / (left - right));
      }
    }
  }
  return vec.polar(bearing, reach);
}
