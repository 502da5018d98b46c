// Convex solids that are made by cutting with planes. For plans: nothing here is meant to run once a vertex.
import { type Stream, times, type Vec3, vec } from '../../src/authoring/index.js';

/** What lies further than `offset` along the unit `normal` is cut away. */
export interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
  /** It lies against more stone, where nothing weathers it. */
  readonly sealed?: boolean;
}

/** Three planes meet at every corner, and two corners that share two planes share an edge. */
export interface Corner {
  readonly at: Vec3;
  readonly planes: readonly Plane[];
}

export type Polytope = readonly Corner[];

export function planeThrough(point: Vec3, facing: Vec3, sealed = false): Plane {
  const normal = vec.unit(facing);
  return { normal, offset: vec.dot(normal, point), sealed };
}

export const offsetPlane = (plane: Plane, distance: number): Plane => ({ ...plane, offset: plane.offset + distance });
export const flipPlane = (plane: Plane): Plane => ({
  ...plane,
  normal: vec.scale(plane.normal, -1),
  offset: -plane.offset,
});
const signedDistance = ({ normal, offset }: Plane, point: Vec3): number =>
  normal[0] * point[0] + normal[1] * point[1] + normal[2] * point[2] - offset;

/** The direction at a compass bearing and an angle above the level. */
export const toward = (bearing: number, rise: number): Vec3 => [
  Math.cos(bearing) * Math.cos(rise),
  Math.sin(rise),
  Math.sin(bearing) * Math.cos(rise),
];

export function boxBetween(min: Vec3, max: Vec3): Polytope {
  const sides = [vec.RIGHT, vec.UP, vec.FRONT].map((axis) => [
    planeThrough(min, vec.scale(axis, -1), true),
    planeThrough(max, axis, true),
  ]);
  return times(8, (bits) => ({
    at: [(bits & 1 ? max : min)[0], (bits & 2 ? max : min)[1], (bits & 4 ? max : min)[2]],
    planes: sides.map((pair, axis) => pair[(bits >> axis) & 1]),
  }));
}

export function clip(solid: Polytope, plane: Plane): Polytope {
  const kept = solid.filter(({ at }) => signedDistance(plane, at) <= 0);
  if (kept.length === solid.length) return solid;
  const added: Corner[] = [];
  for (const lost of solid) {
    const over = signedDistance(plane, lost.at);
    if (over <= 0) continue;
    const [a, b, c] = lost.planes;
    for (const { at, planes } of kept) {
      if (Number(planes.includes(a)) + Number(planes.includes(b)) + Number(planes.includes(c)) < 2) continue;
      const crossing = vec.lerp(lost.at, at, over / (over - signedDistance(plane, at)));
      added.push({ at: crossing, planes: [...planes.filter((other) => lost.planes.includes(other)), plane] });
    }
  }
  return kept.concat(added);
}

const EVERYTHING = boxBetween([-4, -4, -4], [4, 4, 4]);

/** What is left of `solid` by all the planes. Geology is planned one unit long, so by default that is everything. */
export const clipAll = (planes: readonly Plane[], solid = EVERYTHING): Polytope => planes.reduce(clip, solid);

export const pointsOf = (solid: Polytope): Vec3[] => solid.map(({ at }) => at);
export const facesOf = (solid: Polytope): Plane[] => [...new Set(solid.flatMap(({ planes }) => planes))];
export const centreOf = (solid: Polytope): Vec3 =>
  solid.reduce<Vec3>((sum, { at }) => vec.along(sum, at, 1 / solid.length), [0, 0, 0]);
export const supportOf = (solid: Polytope, way: Vec3): number =>
  solid.reduce((most, { at }) => Math.max(most, vec.dot(at, way)), -Infinity);
export const widthOf = (solid: Polytope, way: Vec3): number =>
  supportOf(solid, way) + supportOf(solid, vec.scale(way, -1));
export const thinnestOf = (solid: Polytope): number =>
  solid.length < 4 ? 0 : Math.min(...facesOf(solid).map(({ normal }) => widthOf(solid, normal)));

/** How far a ray from a point inside goes before it leaves. */
export const exitFrom = (planes: readonly Plane[], from: Vec3, way: Vec3): number =>
  Math.min(
    ...planes.map((plane) =>
      vec.dot(plane.normal, way) > 1e-9 ? -signedDistance(plane, from) / vec.dot(plane.normal, way) : Infinity,
    ),
  );

/** Knocks off exposed corners. A chip leans toward one edge, so it runs along that edge and tapers out. */
export function chipped(solid: Polytope, stream: Stream, chips: number, depth: number): Polytope {
  let result = solid;
  const whole = solid.filter(({ planes }) => planes.some(({ sealed }) => !sealed));
  for (let chip = 0; chip < chips && whole.length > 0; chip++) {
    const [{ planes }] = whole.splice(stream.integer(0, whole.length - 1), 1);
    const least = stream.integer(0, 2);
    const normal = vec.unit(
      planes.reduce<Vec3>(
        (sum, plane, at) => {
          const weight = at === least && plane.sealed ? stream.between(0.05, 0.3) : stream.between(0.15, 1);
          return vec.along(sum, plane.normal, plane.sealed ? weight * 0.7 : weight);
        },
        [0, 0, 0],
      ),
    );
    const deep = Math.min(depth * stream.between(0.4, 1.3), 0.22 * widthOf(result, normal));
    result = clip(result, { normal, offset: supportOf(result, normal) - deep });
  }
  return result;
}

/** A face's corners, counter-clockwise from outside. */
export function ringOf(solid: Polytope, face: Plane): Corner[] {
  const corners = solid.filter(({ planes }) => planes.includes(face));
  const centre = centreOf(corners);
  const first = vec.unit(vec.along(corners[0].at, centre, -1));
  const second = vec.cross(face.normal, first);
  const angleOf = ({ at }: Corner): number =>
    Math.atan2(vec.dot(at, second) - vec.dot(centre, second), vec.dot(at, first) - vec.dot(centre, first));
  return corners.toSorted((a, b) => angleOf(a) - angleOf(b));
}

/** The solid as triangles that face outward, over its corners in order. */
export function trianglesOf(solid: Polytope): number[] {
  return facesOf(solid).flatMap((face) => {
    const ring = ringOf(solid, face).map((corner) => solid.indexOf(corner));
    return ring.slice(2).flatMap((last, at) => [ring[0], ring[at + 1], last]);
  });
}
