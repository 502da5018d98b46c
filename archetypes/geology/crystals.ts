// Crystals of one habit, in clusters: one large, several medium and many small.
import { type Block, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import type { Mineral } from '../surfaces/ore.js';
import {
  clipAll,
  exitFrom,
  flipPlane,
  offsetPlane,
  type Plane,
  type Polytope,
  planeThrough,
  pointsOf,
  supportOf,
  toward,
} from './polytope.js';

/** Where a crystal grows. */
export interface Growth {
  readonly root: Vec3;
  readonly way: Vec3;
  readonly length: number;
}

export interface Crystal extends Growth {
  readonly isClear: boolean;
  readonly plain: Block;
  readonly chamfered: Block;
  /** Smaller crystals that have grown parallel to it, and stand out of its faces as steps. */
  readonly steps: readonly Block[];
  /** The shape that it had when it was younger, which shows through it. */
  readonly heart: Block;
  /** Healed cracks: thin sheets that slant across it, between its heart and its faces. */
  readonly veils: readonly Block[];
}

/** Of a crystal's length: half a veil's thickness. */
const VEIL = 0.008;

const around = (count: number, face: (bearing: number, at: number) => Plane): Plane[] =>
  times(count, (at) => face((at * TAU) / count, at));

/** Each habit's faces, one unit tall along +Y, and sunk a little below its root. No two faces grow equally. */
const HABITS: Record<Mineral, (stream: Stream) => Plane[]> = {
  amethyst(stream) {
    const radius = stream.between(0.15, 0.19);
    return [
      ...around(6, (bearing) =>
        planeThrough(vec.polar(bearing, radius * stream.between(0.9, 1.1), 0.7), toward(bearing, 0.015)),
      ),
      ...around(6, (bearing, at) =>
        planeThrough([0, at % 2 ? 1 : stream.between(1.01, 1.07), 0], toward(bearing, 0.56)),
      ),
      planeThrough([0, -0.25, 0], [0, -1, 0]),
    ];
  },
  pyrite(stream) {
    const x = vec.unit(vec.add(stream.jitter(0.6), [1, 0.5, 0]));
    const y = vec.normalTo(x, vec.add(stream.jitter(0.4), vec.UP));
    return [x, y, vec.cross(x, y)].flatMap((axis) =>
      [1, -1].map((sign) =>
        planeThrough(vec.along([0, 0.24, 0], axis, sign * stream.between(0.27, 0.33)), vec.scale(axis, sign)),
      ),
    );
  },
  fluorite: (stream) =>
    [1, -1].flatMap((sign) =>
      around(4, (bearing) => {
        const normal = toward(bearing, sign * 0.6155);
        return planeThrough(vec.along([0, 0.24, 0], normal, stream.between(0.3, 0.34)), normal);
      }),
    ),
  azurite: (stream) => [
    ...around(2, (bearing) => planeThrough(vec.polar(bearing, stream.between(0.075, 0.1)), toward(bearing, 0))),
    ...around(4, (_, at) =>
      planeThrough([0, 0.6, at < 2 ? 0.23 : -0.23], [at % 3 ? -1 : 1, -0.04, at < 2 ? 0.8 : -0.8]),
    ),
    ...[1, -1].flatMap((x) => [
      planeThrough([0, 1.08, 0.06], [x * stream.between(1.3, 1.8), 1, stream.between(1.5, 1.9)]),
      planeThrough([0, 1.08, 0.06], [x * stream.between(1.3, 1.8), 1, -stream.between(0.9, 1.2)]),
    ]),
    planeThrough([0, -0.25, 0], [0, -1, 0]),
  ],
};

/** A narrow face along every edge that stands clear of the root. */
function chamfer(solid: Polytope): Polytope {
  const planes = solid.flatMap((corner, index) =>
    solid.slice(0, index).flatMap((other) => {
      const [a, b] = corner.planes.filter((plane) => other.planes.includes(plane));
      if (!b || Math.max(corner.at[1], other.at[1]) < 0.1) return [];
      const normal = vec.unit(vec.add(a.normal, b.normal));
      return { normal, offset: supportOf(solid, normal) - 0.011 * (1 - vec.dot(a.normal, b.normal)) };
    }),
  );
  return clipAll(planes, solid);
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
  const faces = HABITS[mineral](stream);
  const solid = clipAll(faces);
  const side = vec.rotate(vec.normalTo(way, [0.6, 0.1, 0.8]), way, stream.between(0, TAU));
  const front = vec.cross(side, way);
  const isLong = mineral === 'amethyst' || mineral === 'azurite';
  const width = length * (isLong ? girth : 1);
  const placed = (shape: Polytope, [across, along] = [1, 1], shift: Vec3 = [0, 0, 0]): Block => ({
    points: pointsOf(shape)
      .map(([x, y, z]) => vec.add([x * across, y * along, z * across], shift))
      .map(([x, y, z]) => vec.along(vec.along(vec.along(root, side, x * width), way, y * length), front, z * width)),
    alpha: length,
  });
  const first = stream.between(0, TAU);
  const steps = [0.72, 0.55, 0.4].map((share, step) => {
    const out = vec.polar(first + step * 2.2, 1);
    const girth = isLong ? 0.62 : share;
    const reach = exitFrom(faces, [0, 0.24, 0], out) * (1.2 - girth + 0.12 * step);
    return placed(solid, [girth, share], vec.along([0, isLong ? 0 : 0.3 * (1 - share), 0], out, reach));
  });
  return {
    root,
    way,
    length,
    isClear: mineral !== 'pyrite',
    plain: placed(solid),
    chamfered: placed(chamfer(solid)),
    steps,
    heart: placed(solid, isLong ? [0.62, 0.8] : [0.62, 0.62], [0, isLong ? 0 : 0.09, 0]),
    veils: (isLong ? [0.42, 0.68] : [0.2, 0.36]).map((y, at) => {
      const crack = planeThrough([0, y, 0], toward(first + 2 * at, stream.between(0.3, 0.6)));
      const sheet = clipAll([offsetPlane(crack, VEIL), offsetPlane(flipPlane(crack), VEIL)], solid);
      return placed(sheet, [0.9, isLong ? 0.97 : 0.9], [0, isLong ? 0 : 0.024, 0]);
    }),
  };
}
