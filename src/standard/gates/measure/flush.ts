// Faces that lie in one plane and overlap, which a depth buffer cannot tell apart.
import { vec3 } from 'gl-matrix';
import type { Reading } from '../gate.js';
import { BurialProbe, load, vectors } from './burial.js';
import type { Surface } from './surface.js';

/** Metres. */
const SAME_PLANE = 2e-4;
const SAME_DIRECTION = 0.999999;
/** Square metres. Neighbours overlap by less than this through rounding. */
const SPECK = 1e-7;
/** Folds a plane's normal into one number that equal planes share, and few others. */
const MIX = [0.31, 0.47, 0.83];

type Point = number[];

const cornersOf = ({ positions, indices }: Surface, triangle: number): Point[] =>
  [0, 1, 2].map((corner) => load([0, 0, 0], positions, indices[triangle * 3 + corner]));

/** The part of `polygon` that lies over `triangle` (Sutherland and Hodgman). */
function clip(polygon: Point[], triangle: Point[], normal: Point): Point[] {
  return triangle.reduce((kept, from, side) => {
    const inward = vec3.cross([0, 0, 0], normal, vec3.sub([0, 0, 0], triangle[(side + 1) % 3], from));
    const depths = kept.map((point) => vec3.dot(inward, point) - vec3.dot(inward, from));
    return kept.flatMap((point, at) => {
      const next = (at + 1) % kept.length;
      const inside = depths[at] >= 0 ? [point] : [];
      if (depths[at] >= 0 === depths[next] >= 0) return inside;
      return [...inside, vec3.lerp([0, 0, 0], point, kept[next], depths[at] / (depths[at] - depths[next])) as Point];
    });
  }, polygon);
}

function areaOf(polygon: Point[], normal: Point): number {
  const doubled = polygon.map((point, at) =>
    vec3.dot(vec3.cross([0, 0, 0], polygon.at(at - 1) ?? point, point), normal),
  );
  return doubled.reduce((sum, part) => sum + part, 0) / 2;
}

/** 6 a triangle: its least and its greatest x, y and z. */
function triangleBounds({ positions, indices, triangleCount }: Surface): Float64Array {
  const bounds = new Float64Array(triangleCount * 6);
  for (let corner = 0; corner < indices.length; corner += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[indices[corner] * 3 + axis];
      const b = positions[indices[corner + 1] * 3 + axis];
      const c = positions[indices[corner + 2] * 3 + axis];
      bounds[corner * 2 + axis] = Math.min(a, b, c);
      bounds[corner * 2 + 3 + axis] = Math.max(a, b, c);
    }
  }
  return bounds;
}

/** Whether one of the first triangle's sides has all of the second outside it. Neighbours end here. */
function isBeside({ positions: p, indices, faceNormals: n }: Surface, first: number, second: number): boolean {
  for (let side = 0; side < 3; side++) {
    const from = indices[first * 3 + side] * 3;
    const to = indices[first * 3 + ((side + 1) % 3)] * 3;
    const x = n[first * 3 + 1] * (p[to + 2] - p[from + 2]) - n[first * 3 + 2] * (p[to + 1] - p[from + 1]);
    const y = n[first * 3 + 2] * (p[to] - p[from]) - n[first * 3] * (p[to + 2] - p[from + 2]);
    const z = n[first * 3] * (p[to + 1] - p[from + 1]) - n[first * 3 + 1] * (p[to] - p[from]);
    let deepest = -Infinity;
    for (let corner = second * 3; corner < second * 3 + 3; corner++) {
      const at = indices[corner] * 3;
      deepest = Math.max(
        deepest,
        x * (p[at] - p[from]) + y * (p[at + 1] - p[from + 1]) + z * (p[at + 2] - p[from + 2]),
      );
    }
    if (deepest < SPECK) return true;
  }
  return false;
}

/** Calls `visit` on each pair of triangles that look the same way and may overlap. */
function forEachNearPair(surface: Surface, visit: (first: number, second: number) => void): void {
  const { positions, indices, faceNormals, triangleCount } = surface;
  const [normal, other, point] = vectors(3);
  const bounds = triangleBounds(surface);
  const keys = new Float64Array(triangleCount).map((_, triangle) => {
    load(normal, faceNormals, triangle);
    return vec3.dot(normal, MIX) + vec3.dot(normal, load(point, positions, indices[triangle * 3]));
  });
  const order = Uint32Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
  for (let at = 0; at < triangleCount; at++) {
    const first = order[at];
    load(normal, faceNormals, first);
    for (let next = at + 1; next < triangleCount && keys[order[next]] - keys[first] < 3 * SAME_PLANE; next++) {
      const second = order[next];
      let gap = 0;
      for (let axis = 0; axis < 3; axis++) {
        gap = Math.max(
          gap,
          bounds[first * 6 + axis] - bounds[second * 6 + 3 + axis],
          bounds[second * 6 + axis] - bounds[first * 6 + 3 + axis],
        );
      }
      if (gap > SAME_PLANE || vec3.dot(normal, load(other, faceNormals, second)) < SAME_DIRECTION) continue;
      if (!isBeside(surface, first, second) && !isBeside(surface, second, first)) visit(first, second);
    }
  }
}

/** The share of the surface that fights. What is buried, or lies face down on the ground, does not show. */
export function flushShare(surface: Surface): Reading {
  let probe: BurialProbe | undefined;
  let [fighting, largest] = [0, 0];
  let culprit: number | undefined;
  forEachNearPair(surface, (first, second) => {
    const normal = load([0, 0, 0], surface.faceNormals, first);
    const corners = cornersOf(surface, first);
    const overlap = clip(cornersOf(surface, second), corners, normal);
    const area = areaOf(overlap, normal);
    if (area < SPECK) return;
    const middle = [0, 1, 2].map((axis) => overlap.reduce((sum, point) => sum + point[axis], 0) / overlap.length);
    if (Math.abs(vec3.dot(normal, middle) - vec3.dot(normal, corners[0])) > SAME_PLANE) return;
    if (normal[1] < -SAME_DIRECTION && Math.abs(middle[1]) < SAME_PLANE) return;
    probe ??= new BurialProbe(surface);
    if (probe.isBuried(vec3.scaleAndAdd(middle, middle, normal, 2 * SAME_PLANE) as Point, normal, first, second))
      return;
    fighting += area;
    if (area > largest) culprit = Math.max(first, second);
    largest = Math.max(largest, area);
  });
  return { figure: fighting / surface.area, culprit };
}
