import type { Vec3 } from '../../standard/model.js';
import { facePlanes } from '../measure.js';
import type { Mesh } from '../mesh.js';
import type { Scratch } from '../scratch.js';

/** Loose triangles, which planes can cut freely. Each has three corners, its unit normal, its area and its cuts. */
export type Soup = Float32Array;
export const SOUP_STRIDE = 14;
export const NORMAL = 9;
export const AREA = 12;
/** Not 0 on a triangle that a cut ran through or along: a shape that stops short of it leaves a crack. */
export const IS_CUT = 13;

/** The points p with normal . p = offset. */
export interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

export function soupOf(mesh: Mesh, scratch: Scratch): Soup {
  const planes = facePlanes(mesh, scratch);
  const soup = scratch.f32((planes.length / 4) * SOUP_STRIDE);
  for (let triangle = 0, at = 0; at < soup.length; triangle++, at += SOUP_STRIDE) {
    for (let k = 0; k < 9; k++) soup[at + k] = mesh.positions[mesh.indices[triangle * 3 + ((k / 3) | 0)] * 3 + (k % 3)];
    for (let k = 0; k < 4; k++) soup[at + NORMAL + k] = planes[triangle * 4 + k];
  }
  return soup;
}

export function areaOf(soup: Soup): number {
  let area = 0;
  for (let at = AREA; at < soup.length; at += SOUP_STRIDE) area += soup[at];
  return area;
}

export function filterSoup(soup: Soup, keep: (triangle: number) => boolean, scratch: Scratch): Soup {
  const kept = scratch.f32(soup.length);
  let end = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    if (keep(at / SOUP_STRIDE)) for (let k = 0; k < SOUP_STRIDE; k++) kept[end++] = soup[at + k];
  }
  return kept.subarray(0, end);
}

export function joinSoups(a: Soup, b: Soup, scratch: Scratch): Soup {
  const both = scratch.f32(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  return both;
}

const heights = new Float64Array(3);
const polygon = new Float64Array(12);

/** What lies behind a plane. A triangle within `slack` of it goes with the solid that it bounds. */
export function clipSoup(soup: Soup, { normal, offset }: Plane, slack: number, scratch: Scratch): Soup {
  const [x, y, z] = normal;
  const clipped = scratch.f32(soup.length * 2);
  let end = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    for (let k = 0; k < 3; k++) {
      heights[k] = soup[at + k * 3] * x + soup[at + k * 3 + 1] * y + soup[at + k * 3 + 2] * z - offset;
    }
    const reachesFront = Math.max(heights[0], heights[1], heights[2]) > slack;
    const reachesBack = Math.min(heights[0], heights[1], heights[2]) < -slack;
    if (reachesFront && reachesBack) end = clipTriangle(soup, at, clipped, end);
    else if (reachesBack || (!reachesFront && soup[at + 9] * x + soup[at + 10] * y + soup[at + 11] * z > 0)) {
      for (let k = 0; k < SOUP_STRIDE; k++) clipped[end++] = soup[at + k];
      if (reachesBack && Math.max(heights[0], heights[1], heights[2]) > -slack) clipped[end - SOUP_STRIDE + IS_CUT] = 1;
    }
  }
  return clipped.subarray(0, end);
}

/** Appends the one or two triangles below the zero of `heights`, and returns the new end. */
function clipTriangle(soup: Soup, at: number, out: Soup, start: number): number {
  let size = 0;
  for (let k = 0; k < 3; k++) {
    const next = (k + 1) % 3;
    if (heights[k] < 0) for (let axis = 0; axis < 3; axis++) polygon[size++] = soup[at + k * 3 + axis];
    if (heights[k] < 0 === heights[next] < 0) continue;
    const share = heights[k] / (heights[k] - heights[next]);
    for (let axis = 0; axis < 3; axis++) {
      polygon[size++] = soup[at + k * 3 + axis] * (1 - share) + soup[at + next * 3 + axis] * share;
    }
  }
  let end = start;
  for (let second = 3; second + 3 < size; second += 3, end += SOUP_STRIDE) {
    let doubleArea = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      out[end + axis] = polygon[axis];
      out[end + 3 + axis] = polygon[second + axis];
      out[end + 6 + axis] = polygon[second + 3 + axis];
      out[end + NORMAL + axis] = soup[at + NORMAL + axis];
      doubleArea +=
        soup[at + NORMAL + axis] *
        ((polygon[second + u] - polygon[u]) * (polygon[second + 3 + v] - polygon[v]) -
          (polygon[second + v] - polygon[v]) * (polygon[second + 3 + u] - polygon[u]));
    }
    out[end + IS_CUT] = 1;
    out[end + AREA] = Math.abs(doubleArea) / 2;
  }
  return end;
}
