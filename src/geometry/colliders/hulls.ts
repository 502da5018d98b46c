import { vec3 } from 'gl-matrix';
import type { Scratch } from '../../kernels/scratch.js';
import { type ColliderShape, NO_ROTATION, ORIGIN, type PosedShape } from '../../model/model.js';
import { libraries } from '../libraries.js';
import { facePlanes } from '../measure.js';
import type { Mesh } from '../mesh.js';
import { type Box, perAxis, sizeOf } from './boxes.js';
import type { Gauge } from './gauge.js';
import { distinctCorners, type Soup } from './soup.js';

/** A piece's outermost points, the most telling first, so that any start of the list makes a good hull. */
export interface Outline {
  readonly points: Float32Array;
  /** `shortfalls[n]` is how far the piece sticks out of the hull of the first n points. */
  readonly shortfalls: Float32Array;
}

export interface HullFit {
  readonly outline: Outline;
  readonly mesh: Mesh;
  /** Each triangle's normal and area. */
  readonly planes: Float64Array;
  /** Up to 1 is within tolerance. */
  readonly error: number;
}

export type Point = [x: number, y: number, z: number];
type Convex = Extract<ColliderShape, { type: 'convex' }>;

const MIN_POINTS = 6;
const MAX_POINTS = 50;

/** One of each opposite pair of the 98 points on the outside of a 5 x 5 x 5 lattice. */
const LATTICE = Array.from({ length: 62 }, (_, n) => perAxis((k) => (Math.floor(n / [1, 5, 25][k]) % 5) - 2)).filter(
  (point) => point.some((x) => Math.abs(x) === 2),
);
const DIRECTIONS = 2 * LATTICE.length;

/** The most triangles that the hull of this many points can have. */
export const trianglesFor = (points: number): number => 2 * points - 4;

/** The fewest points of an outline whose hull the piece leaves by no more than `shortfall`. */
export function pointsFor({ shortfalls }: Outline, shortfall: number): number {
  let count = Math.min(MIN_POINTS, shortfalls.length - 1);
  while (count < shortfalls.length - 1 && shortfalls[count] > shortfall) count++;
  return count;
}

export function outlineOf(soup: Soup, box: Box, scratch: Scratch): Outline {
  const points = scratch.f32(MAX_POINTS * 3);
  const shortfalls = scratch.f32(MAX_POINTS + 1);
  const mark = scratch.mark();
  const directions = spreadDirections(box, scratch);
  const corners = distinctCorners(soup, scratch);
  const { extremes, heights } = findExtremes(corners, directions, scratch);
  const reached = scratch.f64(DIRECTIONS).fill(-Infinity);
  let count = 0;
  for (let next = 0; count < MAX_POINTS && (count === 0 || shortfalls[count] > 0); ) {
    const at = extremes[next];
    for (let k = 0; k < 3; k++) points[count * 3 + k] = corners[at + k];
    let worst = 0;
    for (let way = 0; way < DIRECTIONS; way++) {
      const d = (way >> 1) * 3;
      const height =
        corners[at] * directions[d] + corners[at + 1] * directions[d + 1] + corners[at + 2] * directions[d + 2];
      reached[way] = Math.max(reached[way], way & 1 ? -height : height);
      if (heights[way] - reached[way] <= worst) continue;
      worst = heights[way] - reached[way];
      next = way;
    }
    shortfalls[++count] = worst;
  }
  scratch.release(mark);
  return { points, shortfalls: shortfalls.subarray(0, count + 1) };
}

/** Unit directions, crowded toward the box's thin axes, where the normals of a flat or long piece are. */
function spreadDirections(box: Box, scratch: Scratch): Float64Array {
  const directions = scratch.f64(LATTICE.length * 3);
  const weights = sizeOf(box).map((side) => 1 / Math.sqrt(side));
  for (let way = 0; way < LATTICE.length; way++) {
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const along = LATTICE[way][axis] * weights[axis];
      square += along * along;
      for (let k = 0; k < 3; k++) directions[way * 3 + k] += along * box.frame[axis][k];
    }
    for (let k = 0; k < 3; k++) directions[way * 3 + k] /= Math.sqrt(square);
  }
  return directions;
}

/** Along each direction and then against it: where in the list the furthest corner is, and how far it lies. */
function findExtremes(corners: Float32Array, directions: Float64Array, scratch: Scratch) {
  const extremes = scratch.i32(DIRECTIONS);
  const heights = scratch.f64(DIRECTIONS);
  for (let way = 0; way < LATTICE.length; way++) {
    const x = directions[way * 3];
    const y = directions[way * 3 + 1];
    const z = directions[way * 3 + 2];
    let most = -Infinity;
    let least = Infinity;
    for (let at = 0; at < corners.length; at += 3) {
      const height = corners[at] * x + corners[at + 1] * y + corners[at + 2] * z;
      if (height > most) {
        most = height;
        extremes[way * 2] = at;
      }
      if (height < least) {
        least = height;
        extremes[way * 2 + 1] = at;
      }
    }
    heights[way * 2] = most;
    heights[way * 2 + 1] = -least;
  }
  return { extremes, heights };
}

/** Whether the middles of the lines between an outline's points stay near the solid: a quick test before the hull. */
export function mayBeConvex({ points }: Outline, count: number, gauge: Gauge): boolean {
  gauge.reset();
  for (let a = 1; a < count && !gauge.isTooDeep; a++) {
    for (let b = 0; b < a; b++) gauge.probeBetween(points, a * 3, points, b * 3);
  }
  return !gauge.isTooDeep;
}

export const pointsOf = (positions: Float32Array): Point[] =>
  Array.from({ length: positions.length / 3 }, (_, n) => [
    positions[n * 3],
    positions[n * 3 + 1],
    positions[n * 3 + 2],
  ]);

/** Undefined where its volume is no more than its area times `thinnest`. */
export function convexHull(points: Point[], thinnest = 0): Convex | undefined {
  const solid = libraries().manifold.Manifold.hull(points);
  const isSolid = solid.volume() > thinnest * solid.surfaceArea();
  const { vertProperties: positions, triVerts: indices } = solid.getMesh();
  solid.delete();
  return isSolid ? { type: 'convex', positions, indices } : undefined;
}

/** The hull of the first `count` points of an outline, or undefined where they enclose nothing. */
export function fitHull(outline: Outline, count: number, gauge: Gauge, scratch: Scratch): HullFit | undefined {
  const hull = convexHull(pointsOf(outline.points.subarray(0, count * 3)), 1e-3 * gauge.field.cell);
  if (!hull) return undefined;
  const { positions, indices } = hull;
  const points = pointsOf(positions);

  gauge.reset();
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => points[indices[corner + k]]);
    gauge.probeFace(a, vec3.subtract([], b, a), vec3.subtract([], c, a), true);
  }
  const mesh = { positions, indices, tags: scratch.u16(0), channels: scratch.f32(0), layout: [] };
  return { outline, mesh, planes: facePlanes(mesh, scratch), error: gauge.error };
}

/** Reads a point from `probe[0..2]`, and writes to `probe[3]` how far it lies in front of the hull's faces. */
export function measureHullGap({ mesh: { positions, indices }, planes }: HullFit, probe: Float64Array): void {
  probe[3] = -Infinity;
  for (let triangle = 0; triangle * 3 < indices.length; triangle++) {
    let height = 0;
    for (let k = 0; k < 3; k++)
      height += (probe[k] - positions[indices[triangle * 3] * 3 + k]) * planes[triangle * 4 + k];
    probe[3] = Math.max(probe[3], height);
  }
}

export const poseHull = ({ mesh: { positions, indices } }: HullFit): PosedShape => ({
  translation: ORIGIN,
  rotation: NO_ROTATION,
  shape: { type: 'convex', positions, indices },
});
