// An ore's vein: a thin sheet through its host, which swells into open pockets where the host has broken.
import { mix, type Stream, times, type Vec3, vec } from '../../src/authoring/index.js';
import { exitFrom, type Plane, planeThrough, toward } from './polytope.js';

/** Half the vein's width. */
export const VEIN = 0.022;
/** About the thickness of the quartz that lines a pocket. */
export const LINING = 0.04;

export interface Pocket {
  readonly centre: Vec3;
  readonly planes: readonly Plane[];
}

export interface Seam {
  readonly middle: Plane;
  /** Within it: a point deep in the host, the way out through the broken face, and the way up that face. */
  readonly core: Vec3;
  readonly out: Vec3;
  readonly rise: Vec3;
  /** Where the vein ends, a little below the host's surface. */
  readonly walls: readonly Plane[];
  /** Largest first. */
  readonly pockets: readonly Pocket[];
}

/** A place where something can take root, and the way to open water. */
export interface Footing {
  readonly root: Vec3;
  readonly way: Vec3;
}

/** Evenly spread directions. */
const spiral = (count: number): Vec3[] => times(count, (at) => toward(at * 2.4, Math.asin((2 * at + 1) / count - 1)));

/** A rough ellipsoid with these half axes. */
function pocketAt(centre: Vec3, arms: readonly Vec3[], stream: Stream): Pocket {
  const planes = spiral(30).map((normal) => {
    const reach = vec.length([vec.dot(arms[0], normal), vec.dot(arms[1], normal), vec.dot(arms[2], normal)]);
    return planeThrough(vec.along(centre, normal, reach * stream.between(0.9, 1.04)), normal);
  });
  return { centre, planes };
}

/** The vein runs slantwise up the face that looks `out`, through `mouth`, which lies on that face. */
export function planSeam(mouth: Vec3, out: Vec3, walls: readonly Plane[], stream: Stream): Seam {
  const rise = vec.rotate(vec.normalTo(out, vec.UP), out, stream.pick([-1, 1]) * stream.between(0.45, 0.9));
  const normal = vec.cross(out, rise);
  const core = vec.along(mouth, out, -0.22);
  const [length, width] = [stream.between(0.2, 0.25), stream.between(0.14, 0.17)];
  const pockets = [
    [0, 1],
    [-1, 0.55],
    [1, 0.62],
  ].map(([place, size]) => {
    const way = vec.direction(core, vec.along(mouth, rise, 1.05 * place * length));
    const centre = vec.along(core, way, exitFrom(walls, core, way) + 0.01);
    const arms = [
      vec.scale(rise, length * mix(size, 1, 0.3)),
      vec.scale(normal, width * size),
      vec.scale(out, 0.12 * size),
    ];
    return pocketAt(centre, arms, stream);
  });
  return { middle: planeThrough(mouth, normal, true), core, out, rise, walls, pockets };
}

/** How far a point lies outside a convex solid; below 0 within it. */
export function beyond(planes: readonly Plane[], x: number, y: number, z: number): number {
  let most = -Infinity;
  for (let at = 0; at < planes.length; at++) {
    const { normal, offset } = planes[at];
    most = Math.max(most, x * normal[0] + y * normal[1] + z * normal[2] - offset);
  }
  return most;
}

/** Where the vein comes to the surface, at an angle from the broken face toward the top and the back. */
export function outcropOf({ middle, core, out, rise, walls }: Seam, angle: number, across: number): Footing {
  const way = vec.along(vec.scale(out, Math.cos(angle)), rise, Math.sin(angle));
  const from = vec.along(core, middle.normal, across);
  return { root: vec.along(from, way, exitFrom(walls, from, way) - 0.01), way };
}

export const isInPocket = ({ pockets }: Seam, [x, y, z]: Vec3): boolean =>
  pockets.some(({ planes }) => beyond(planes, x, y, z) < -0.004);

/** Places on the pockets' walls, no two nearer than `pitch`. */
export function liningOf(seam: Seam, pitch: number): Footing[] {
  const footings: Footing[] = [];
  for (const { centre, planes } of seam.pockets)
    for (const way of spiral(420)) {
      const root = vec.along(centre, way, exitFrom(planes, centre, way));
      const isWall = beyond(seam.walls, ...root) < -0.008 && !isInPocket(seam, root);
      if (isWall && footings.every((other) => vec.distance(other.root, root) > pitch))
        footings.push({ root, way: vec.scale(way, -1) });
    }
  return footings;
}
