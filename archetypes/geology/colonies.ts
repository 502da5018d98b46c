// Where things that live in crowds stand on a rock. The plan draws rays, and the finished rock says where they land.
import { type Placement, type Shape, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { toward } from './polytope.js';

export interface Site {
  readonly position: Vec3;
  readonly normal: Vec3;
}

/** A place to try: a point within the rock, and the way from it to open water. */
export interface Colony {
  readonly target: Vec3;
  readonly way: Vec3;
  readonly turn: number;
  /** The size of its largest member, up to 1. */
  readonly vigour: number;
}

export interface Habit {
  readonly members: number;
  /** Metres between neighbours. */
  readonly pitch: number;
  readonly suits: (site: Site) => boolean;
}

export interface Seat extends Site {
  /** From the colony's middle; 0 there, and 1 long at its edge. */
  readonly outward: Vec3;
  /** Its size, up to 1, and its turn in degrees. */
  readonly share: number;
  readonly turn: number;
}

/** Metres: further than any rock reaches. */
const AFAR = 40;

/** Their bearings are spread evenly, so that no side is left bare. The last argument bounds their radians above level. */
export function planColonies(
  targets: readonly Vec3[],
  count: number,
  stream: Stream,
  [lowest, highest] = [0.05, 0.6],
): Colony[] {
  const first = stream.between(0, TAU);
  return times(count, (at) => ({
    target: stream.pick(targets),
    way: toward(first + at * 2.4, stream.between(lowest, highest)),
    turn: stream.between(0, TAU),
    vigour: stream.between(0.7, 1),
  }));
}

export const landingOf = (rock: Shape, { target, way }: Colony): Site | undefined =>
  rock.probe(vec.along(target, way, AFAR), vec.scale(way, -1));

/** Up to `wanted` colonies. Each keeps clear of the places in `taken`, and is added to them. */
export function seatColonies(
  rock: Shape,
  tries: readonly Colony[],
  wanted: number,
  habit: Habit,
  taken: Vec3[],
): Seat[] {
  const { members, pitch, suits } = habit;
  const reach = pitch * Math.sqrt(members);
  const seats: Seat[] = [];
  const full = taken.length + wanted;
  for (const colony of tries) {
    if (taken.length === full) break;
    const { turn, vigour } = colony;
    const middle = landingOf(rock, colony);
    if (!middle || !suits(middle) || taken.some((other) => vec.distance(other, middle.position) < 1.6 * reach))
      continue;
    taken.push(middle.position);
    const side = vec.normalTo(middle.normal, [0.6, 0.1, 0.8]);
    for (let rank = 0; rank < members; rank++) {
      const outward = vec.scale(vec.rotate(side, middle.normal, turn + rank * 2.4), Math.sqrt(rank / members));
      const near = vec.along(middle.position, outward, reach);
      const site = rock.probe(vec.along(near, middle.normal, reach), vec.scale(middle.normal, -1));
      if (!site || vec.distance(site.position, near) > 0.7 * reach || vec.dot(site.normal, middle.normal) < 0.3)
        continue;
      const share = vigour * (1 - (0.55 * rank) / members);
      seats.push({ position: site.position, normal: site.normal, outward, share, turn: 57 * turn + 137 * rank });
    }
  }
  return seats;
}

/** `rise` is how far each turns from the rock's normal to the light. The largest comes first, since the page is laid out for that one. */
export const standing = (seats: readonly Seat[], rise: number): Placement[] =>
  seats
    .toSorted((a, b) => b.share - a.share)
    .map(({ position, normal, outward, share, turn }) => ({
      position,
      normal: vec.unit(vec.along(vec.along(normal, vec.UP, rise), outward, Math.min(0.9, 0.45 * rise))),
      turn,
      scale: share,
    }));
