// One crystal: its habit's faces, and the shapes that are built from them.
import { clamp, type Kit, type Shape, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import type { Mineral } from '../surfaces/ore.js';
import {
  clip,
  clipAll,
  facesOf,
  flipPlane,
  offsetPlane,
  type Plane,
  type Polytope,
  planeThrough,
  ringOf,
  supportOf,
  thinnestOf,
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
  /** Upright, and one unit tall. */
  readonly solid: Polytope;
  /** What shows through it, where it is clear: itself under a skin of glass, whole and as its flaws have parted it. */
  readonly heart: Polytope;
  readonly shards: readonly Polytope[];
  /** Smaller cubes that have grown parallel to a cube, and stand out of its faces as steps. */
  readonly steps: readonly Polytope[];
  /** Degrees about its axis. */
  readonly turn: number;
}

/** Of its length: how far a cube's or an octahedron's middle lies above its root. */
export const MIDDLE = 0.24;

const around = (count: number, face: (bearing: number, at: number) => Plane): Plane[] =>
  times(count, (at) => face((at * TAU) / count, at));

/** Each habit's faces, one unit tall along +Y, and sunk a little below its root. No two faces grow equally. */
const HABITS: Record<Mineral, (stream: Stream, girth: number) => Plane[]> = {
  amethyst(stream, girth) {
    const radius = girth * stream.between(0.1, 0.13);
    return [
      ...around(6, (bearing) =>
        planeThrough(vec.polar(bearing, radius * stream.between(0.9, 1.1), 0.7), toward(bearing, 0.01)),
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
        planeThrough(vec.along([0, MIDDLE, 0], axis, sign * stream.between(0.27, 0.33)), vec.scale(axis, sign)),
      ),
    );
  },
  fluorite: (stream) =>
    [1, -1].flatMap((sign) =>
      around(4, (bearing) => {
        const normal = toward(bearing, sign * 0.6155);
        return planeThrough(vec.along([0, MIDDLE, 0], normal, stream.between(0.3, 0.34)), normal);
      }),
    ),
  azurite: (stream, girth) => [
    ...around(2, (bearing) => planeThrough(vec.polar(bearing, girth * stream.between(0.06, 0.08)), toward(bearing, 0))),
    ...around(4, (_, at) =>
      planeThrough([0, 0.6, girth * (at < 2 ? 0.17 : -0.17)], [at % 3 ? -1 : 1, -0.04, at < 2 ? 0.8 : -0.8]),
    ),
    ...[1, -1].flatMap((x) => [
      planeThrough([0, 1.08, 0.06], [x * stream.between(1.3, 1.8), 1, stream.between(1.5, 1.9)]),
      planeThrough([0, 1.08, 0.06], [x * stream.between(1.3, 1.8), 1, -stream.between(0.9, 1.2)]),
    ]),
    planeThrough([0, -0.25, 0], [0, -1, 0]),
  ],
};

/** A narrow face along every edge that stands clear of the root. */
export function chamfer(solid: Polytope): Polytope {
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

/** Of a crystal's length: the least depth of glass over its heart. */
const SKIN = 0.011;

const shrunk = (solid: Polytope, depth: () => number): Polytope =>
  clipAll(facesOf(solid).map((face) => offsetPlane(face, -depth())));

/** Each lies at its own depth under each face, so the flaws between them shift as the eye moves. */
function shardsOf(heart: Polytope, stream: Stream): Polytope[] {
  const [first, top] = [stream.between(0, TAU), supportOf(heart, vec.UP)];
  const shards: Polytope[] = [];
  let rest = heart;
  for (const [at, share] of [0.76, 0.56, 0.36].entries()) {
    const flaw = planeThrough(
      [0, top * (share + stream.between(-0.05, 0.05)), 0],
      toward(first + 2.4 * at, stream.between(0.35, 0.7)),
    );
    shards.push(clip(rest, offsetPlane(flipPlane(flaw), 0.012)));
    rest = clip(rest, offsetPlane(flaw, 0.012));
  }
  return [...shards, rest]
    .filter((shard) => thinnestOf(shard) > 0.06)
    .map((shard, at) => shrunk(shard, () => (at ? 0.012 : 0.001) * stream.between(0, 1)));
}

function stepsOf(cube: Polytope, stream: Stream): Polytope[] {
  const faces = facesOf(cube);
  const first = stream.integer(0, 7);
  return [0.62, 0.5, 0.4, 0.3].map((share, step) => {
    const corner = cube[(first + 3 * step) % cube.length];
    return clipAll(
      faces.map((face) => {
        const inset = corner.planes.includes(face) ? -stream.between(0.025, 0.06 + 0.03 * step) : 0.6 * (1 - share);
        return offsetPlane(face, -inset);
      }),
    );
  });
}

/** `girth` widens a prism or a blade. Cubes and octahedra keep their shape. */
export function growCrystal(habit: Mineral, growth: Growth, stream: Stream, girth = 1): Crystal {
  const solid = clipAll(HABITS[habit](stream, girth));
  const isClear = habit !== 'pyrite';
  const heart = shrunk(solid, () => SKIN);
  return {
    ...growth,
    isClear,
    solid,
    steps: isClear ? [] : stepsOf(solid, stream),
    heart,
    shards: shardsOf(heart, stream),
    turn: stream.between(0, 360),
  };
}

/**
 * An upright solid of this length, whose alpha runs from its root to the `top`. Each face has a green of its own, and its own part
 * of a tile, square to its longest edge, so that no pattern runs on round a corner.
 */
export function crystalShape<Slot extends string>(
  kit: Kit<Slot>,
  solid: Polytope,
  metres: number,
  top = supportOf(solid, vec.UP),
): Shape<Slot> {
  const faces = facesOf(solid).map((face, index) => {
    const ring = ringOf(solid, face).map(({ at }) => vec.scale(at, metres));
    const edges = ring.map((at, corner) => vec.sub(ring[(corner + 1) % ring.length], at));
    const along = vec.unit(edges.reduce((a, b) => (vec.length(b) > vec.length(a) ? b : a)));
    const across = vec.cross(along, face.normal);
    const lot = (0.618 * index + 37 * metres + 13 * solid[0].at[1] + 13) % 1;
    const columns = Math.ceil(ring.length / 2) - 1;
    return kit.grid({
      columns,
      rows: 1,
      faceted: true,
      point(vertex) {
        const at = ring[vertex.row ? ring.length - 1 - vertex.column : vertex.column];
        vertex.moveTo(at);
        vertex.u = vec.dot(at, across) + lot;
        vertex.v = vec.dot(at, along) + 0.23 * index;
        vertex.alpha = clamp(at[1] / (top * metres));
        vertex.green = lot;
      },
    });
  });
  // Reducing mends the slivers that a cut can leave.
  return kit.weld(...faces).reduce(Infinity);
}
