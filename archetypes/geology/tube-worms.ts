// A vent's tube worms. Three are drawn many times each, on one place of the page, and stand in clumps that make thickets.
import {
  degrees,
  type Kit,
  mix,
  type Placement,
  radians,
  type Shape,
  type Stream,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { placeOnPlume } from '../surfaces/plume.js';
import type { Node } from './chimneys.js';
import { type Colony, type Seat, type Site, seatColonies, standing } from './colonies.js';
import { toward } from './polytope.js';

/** Of a clump, and of all thickets: with more, the lowest quality could not keep them whole. */
const [WORMS, CLUMPS] = [8, 14];

/** Up a worm: the share of its length, its radius, and its growth. The tube widens to its mouth, and turns in. */
// biome-ignore format: a ring to a triple
const WORM = [[-0.4, 0, 0], [0.06, 0.026, 0.06], [0.24, 0.026, 0.18], [0.41, 0.026, 0.3], [0.57, 0.027, 0.4], [0.71, 0.032, 0.5], [0.67, 0, 1]];
/** The shares at which a plume starts, bends and ends, and half its width. */
const PLUME = [0.66, 0.84, 1.02];
const PLUME_HALF = 0.062;

type Course = (share: number) => Vec3;

/** How far a worm sprawls before it turns up, snakes, and nods. From the middle of a clump to its edge. */
// biome-ignore format: a worm to a triple
const HABITS = [[0.05, 0.036, 0.6], [0.34, -0.028, 0.9], [0.75, 0.02, -0.3]];

/** Each sprawls toward +X. */
const COURSES = HABITS.map(
  ([sprawl, snake, nod]): Course =>
    (share) => {
      const [up, head] = [Math.max(0, share), Math.max(0, share - 0.55)];
      return [
        sprawl * up * (1 - 0.7 * up) + nod * head * head + snake * Math.sin(7 * share),
        share,
        0.03 * Math.sin(4.5 * share + 9 * sprawl),
      ];
    },
);

/** A unit vector across a worm, `turn` radians round it. */
function acrossOf(centreAt: Course, share: number, turn: number): Vec3 {
  const way = vec.direction(centreAt(share - 0.05), centreAt(share + 0.05));
  return vec.rotate(vec.normalTo(way, vec.RIGHT), way, turn);
}

const wormTube = (kit: Kit, centreAt: Course): Shape =>
  kit.grid({
    columns: 4,
    rows: WORM.length - 1,
    wrap: true,
    point(vertex) {
      const [share, radius, growth] = WORM[vertex.row];
      const aside = acrossOf(centreAt, share, TAU * (vertex.s % 1));
      vertex.moveTo(vec.along(centreAt(share), aside, radius));
      // With the normals of a round tube, its four sides do not show.
      if (radius) vertex.extra.set(aside);
      vertex.growth = growth;
    },
  });

const plumeCard = (kit: Kit, centreAt: Course, turn: number): Shape =>
  kit.grid({
    columns: 1,
    rows: PLUME.length - 1,
    point(vertex) {
      const share = PLUME[vertex.row];
      vertex.moveTo(vec.along(centreAt(share), acrossOf(centreAt, share, turn), PLUME_HALF * (2 * vertex.s - 1)));
      placeOnPlume(vertex);
      vertex.growth = vertex.t;
      vertex.red = 1;
    },
  });

/** One unit long. It takes the surfaces `worms` and `plumes`. */
const wormShape = (kit: Kit, centreAt: Course): Shape =>
  kit.group(
    wormTube(kit, centreAt).surface('worms'),
    ...[1, 3].map((eighth) => plumeCard(kit, centreAt, (TAU * eighth) / 8).surface('plumes')),
  );

/** The worms of a clump whose tallest has this `length`. The outer ones are shorter, and sprawl away from its middle. */
function clumpAt({ position, normal = vec.UP, turn = 0, scale = 1 }: Placement, length: number) {
  return times(WORMS, (rank) => {
    const [out, bearing] = [Math.sqrt((rank + 0.2) / WORMS), radians(turn) + 2.4 * rank];
    const aside = vec.normalTo(normal, vec.polar(bearing, 1));
    return {
      habit: Math.floor((HABITS.length * rank) / WORMS),
      position: vec.along(position, aside, 0.13 * out * length * scale),
      normal: vec.unit(vec.along(normal, aside, 0.06 * out)),
      turn: -degrees(bearing) + 25 * Math.sin(3 * rank),
      scale: scale * mix(1, 0.66, out * out) * (1 + 0.14 * Math.sin(5.1 * rank + turn)),
    };
  });
}

/** Adds a clump at each seat of a vent one unit tall, and scales them all to its `height`. */
export function addWorms(kit: Kit, seats: readonly Seat[], length: number, height: number): void {
  const worms = standing(seats, 2.4)
    .flatMap((seat) => clumpAt(seat, length))
    .sort((a, b) => b.scale - a.scale);
  COURSES.forEach((centreAt, at) => {
    kit.part(`worms_${at + 1}`, wormShape(kit, centreAt).scale(length), {
      copies: worms.filter(({ habit }) => habit === at),
      within: { position: [0, 0, 0], scale: height },
      whole: true,
    });
  });
}

/** Places to try for thickets, in turn on a ledge and at the foot, round from the `front`. */
export const planThickets = (ledges: readonly Node[], front: number, stream: Stream): Colony[] =>
  times(24, (at) => {
    const bearing = front + 1.2 * at + stream.between(-0.4, 0.4);
    const [x, y, z] = ledges[(at >> 1) % ledges.length].at;
    return {
      target: at % 2 ? vec.polar(bearing, 0.2) : [1.3 * x, y, 1.3 * z],
      way: at % 2 ? toward(bearing, 0.8) : toward(Math.atan2(z, x), 1.2),
      turn: stream.between(0, TAU),
      vigour: stream.between(0.9, 1),
    };
  });

/** Where clumps of this `length` stand on a vent one unit tall. None is near its `mouths`, or under a flange. */
export function seatThickets(crust: Shape, tries: readonly Colony[], mouths: readonly Vec3[], length: number): Seat[] {
  const suits = ({ position, normal }: Site): boolean =>
    normal[1] > 0.1 && mouths.every((at) => vec.distance(at, position) > length);
  const hasRoom = ({ position, normal }: Site): boolean => {
    const roof = crust.probe(vec.along(position, normal, 0.2 * length), vec.UP);
    return !roof || roof.position[1] - position[1] > 0.8 * length;
  };
  const taken: Vec3[] = [];
  const thickets = (count: number, members: number): Seat[] =>
    seatColonies(crust, tries, count, { members, pitch: 0.2 * length, suits }, taken).filter(hasRoom);
  return [...thickets(1, 6), ...thickets(5, 4)].slice(0, CLUMPS);
}
