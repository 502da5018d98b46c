// The stones of a stand. Each leans on an earlier one, where its plant will have room.
import { type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { type Boulder, planBoulder } from './boulder.js';

export interface Stone {
  readonly radius: number;
  readonly height: number;
}

interface Placed extends Stone {
  readonly centre: Vec3;
}

/** Between two centres, as a share of their radii: they touch well, and neither hides the other's top. */
const LEAN = 0.78;
/** More would always find the one best layout. */
const TRIES = 3;

/** Distance along the current counts for more, since a stand is seen at its best from the side. */
const roomAt = (centre: Vec3, others: readonly Placed[]): number =>
  Math.min(
    ...others.map((other) =>
      vec.distance([centre[0], 0, 0.6 * centre[2]], [other.centre[0], 0, 0.6 * other.centre[2]]),
    ),
  );

function leaning(stone: Stone, others: readonly Placed[], stream: Stream): Vec3 {
  const start = stream.between(0, TAU);
  const free = others
    .flatMap(({ centre, radius }) =>
      times(12, (step) => vec.along(centre, vec.polar(start + (TAU * step) / 12, 1), LEAN * (radius + stone.radius))),
    )
    .filter((place) =>
      others.every(({ centre, radius }) => vec.distance(place, centre) > 0.99 * LEAN * (radius + stone.radius)),
    );
  // The places that have most room are at the ends of a row, and a row looks laid by hand.
  const sprawl = (place: Vec3): number => others.reduce((sum, { centre }) => sum + vec.distance(place, centre), 0);
  const heaped = free
    .sort((a, b) => sprawl(a) - sprawl(b))
    .slice(0, others.length > 1 ? Math.ceil(free.length / 4) : Infinity);
  const tried = times(TRIES, () => stream.pick(heaped));
  return tried.sort((a, b) => roomAt(b, others) - roomAt(a, others))[0];
}

/** Broken from one bed, so their tops all dip one way. The first stands at the origin. */
export function planOutcrop(stones: readonly Stone[], stream: Stream): Boulder[] {
  const placed: Placed[] = [];
  for (const { radius, height } of stones) {
    const stone = { radius: radius * stream.between(0.88, 1.2), height: height * stream.between(0.85, 1.5) };
    placed.push({ ...stone, centre: placed.length ? leaning(stone, placed, stream) : [0, 0, 0] });
  }
  const bed = vec.polar(stream.between(0, TAU), stream.between(0.4, 0.6), 1.5);
  return placed.map(({ centre, radius, height }) => {
    const stretch = stream.between(0.92, 1.12);
    const boulder = planBoulder(centre, [radius * stretch, 1.35 * height, radius / stretch], stream);
    const joints = [0, 1].map(() => vec.polar(stream.between(0, TAU), 1.3, 0.05));
    return { ...boulder, planes: [...boulder.planes, bed, ...joints] };
  });
}
