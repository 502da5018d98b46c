// Crystals of one habit, in clusters: one large, several medium and many small.
import { type Block, type Stream, TAU, type Vec3 } from '../../src/authoring/index.js';
import { along, cross, dot, jitter, polar, squareTo, times, turned, UP, unit } from '../vectors.js';
import type { Mineral } from './minerals.js';
import { type Plane, type Polytope, pointsOf, reachOf, through, toward, within } from './polytope.js';

export interface Crystal {
  readonly root: Vec3;
  readonly way: Vec3;
  readonly length: number;
  readonly plain: Block;
  readonly chamfered: Block;
}

const around = (count: number, face: (bearing: number, at: number) => Plane): Plane[] =>
  Array.from({ length: count }, (_, at) => face((at * TAU) / count, at));

/** Each habit's faces, one unit tall along +Y, and sunk a little below its root. No two faces grow equally. */
const HABITS: Record<Mineral, (stream: Stream) => Plane[]> = {
  amethyst(stream) {
    const radius = stream.between(0.125, 0.17);
    return [
      ...around(6, (bearing) =>
        through(polar(bearing, radius * stream.between(0.9, 1.1), 0.7), toward(bearing, -0.04)),
      ),
      ...around(6, (bearing, at) => through([0, at % 2 ? 1 : stream.between(1.01, 1.07), 0], toward(bearing, 0.62))),
      through([0, -0.25, 0], [0, -1, 0]),
    ];
  },
  pyrite(stream) {
    const x = unit(along(jitter(stream, 0.6), [1, 0.5, 0], 1));
    const y = squareTo(x, along(jitter(stream, 0.4), UP, 1));
    return [x, y, cross(x, y)].flatMap((axis) =>
      [1, -1].map((sign) => through(along([0, 0.24, 0], axis, sign * stream.between(0.27, 0.33)), times(axis, sign))),
    );
  },
  fluorite: (stream) =>
    [1, -1].flatMap((sign) =>
      around(4, (bearing) => {
        const normal = toward(bearing, sign * 0.6155);
        return through(along([0, 0.24, 0], normal, stream.between(0.3, 0.34)), normal);
      }),
    ),
  azurite: (stream) => [
    ...around(2, (bearing) => through(polar(bearing, stream.between(0.075, 0.1)), toward(bearing, 0))),
    ...around(4, (_, at) => through([0, 0.6, at < 2 ? 0.23 : -0.23], [at % 3 ? -1 : 1, -0.04, at < 2 ? 0.8 : -0.8])),
    ...[1, -1].flatMap((x) => [
      through([0, 1.08, 0.06], [x * stream.between(1.3, 1.8), 1, stream.between(1.5, 1.9)]),
      through([0, 1.08, 0.06], [x * stream.between(1.3, 1.8), 1, -stream.between(0.9, 1.2)]),
    ]),
    through([0, -0.25, 0], [0, -1, 0]),
  ],
};

/** A narrow face along every edge that stands clear of the root. */
function chamfer(solid: Polytope): Polytope {
  const planes = solid.flatMap((corner, index) =>
    solid.slice(0, index).flatMap((other) => {
      const [a, b] = corner.planes.filter((plane) => other.planes.includes(plane));
      if (!b || Math.max(corner.at[1], other.at[1]) < 0.1) return [];
      const normal = unit(along(a.normal, b.normal, 1));
      return { normal, offset: reachOf(solid, normal) - 0.011 * (1 - dot(a.normal, b.normal)) };
    }),
  );
  return within(planes, solid);
}

/** `girth` widens a prism or a blade. Cubes and octahedra keep their shape. */
export function growCrystal(
  mineral: Mineral,
  root: Vec3,
  way: Vec3,
  length: number,
  stream: Stream,
  girth = 1,
): Crystal {
  const solid = within(HABITS[mineral](stream));
  const side = turned(squareTo(way, [0.6, 0.1, 0.8]), way, stream.between(0, TAU));
  const front = cross(side, way);
  const width = length * (mineral === 'amethyst' || mineral === 'azurite' ? girth : 1);
  const placed = (shape: Polytope): Block => ({
    points: pointsOf(shape).map(([x, y, z]) =>
      along(along(along(root, side, x * width), way, y * length), front, z * width),
    ),
    alpha: length,
  });
  return { root, way, length, plain: placed(solid), chamfered: placed(chamfer(solid)) };
}
