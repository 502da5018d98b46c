import type { Scratch } from '../../kernels/scratch.js';
import type { Vec3 } from '../../model/model.js';
import { facePlanes } from '../measure.js';
import { type Mesh, NONE } from '../mesh.js';
import { tableSizeFor } from '../topology.js';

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

/** The triangles whose label is the wanted one. */
export function selectSoup(soup: Soup, labels: Uint32Array, wanted: number, scratch: Scratch): Soup {
  let count = 0;
  for (let triangle = 0; triangle < labels.length; triangle++) if (labels[triangle] === wanted) count++;
  const selected = scratch.f32(count * SOUP_STRIDE);
  for (let triangle = 0, end = 0; triangle < labels.length; triangle++) {
    if (labels[triangle] !== wanted) continue;
    for (let k = 0; k < SOUP_STRIDE; k++) selected[end++] = soup[triangle * SOUP_STRIDE + k];
  }
  return selected;
}

/** The corners' positions, with nearly all repeats left out. */
export function distinctCorners(soup: Soup, scratch: Scratch): Float32Array {
  const points = scratch.f32((soup.length / SOUP_STRIDE) * 9);
  const table = scratch.i32(tableSizeFor(points.length / 3)).fill(NONE);
  const bits = new Int32Array(soup.buffer, soup.byteOffset, soup.length);
  let end = 0;
  for (let triangle = 0; triangle < soup.length; triangle += SOUP_STRIDE) {
    for (let at = triangle; at < triangle + 9; at += 3) {
      const hash =
        Math.imul(bits[at], 0x9e3779b1) + Math.imul(bits[at + 1], 0x85ebca6b) + Math.imul(bits[at + 2], 0xc2b2ae35);
      // A point whose slot was taken may come twice, which costs only time.
      const slot = (hash >>> 12) & (table.length - 1);
      const seen = table[slot];
      if (
        seen !== NONE &&
        bits[seen] === bits[at] &&
        bits[seen + 1] === bits[at + 1] &&
        bits[seen + 2] === bits[at + 2]
      )
        continue;
      table[slot] = at;
      for (let k = 0; k < 3; k++) points[end++] = soup[at + k];
    }
  }
  return points.subarray(0, end);
}

export function joinSoups(a: Soup, b: Soup, scratch: Scratch): Soup {
  const both = scratch.f32(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  return both;
}

const plane = new Float64Array(4);
const heights = new Float64Array(3);
const polygon = new Float64Array(12);

/** Fills `heights` with those of a triangle's corners above `plane`: a normal, then an offset. */
function measureHeights(soup: Soup, at: number): void {
  heights[0] = soup[at] * plane[0] + soup[at + 1] * plane[1] + soup[at + 2] * plane[2] - plane[3];
  heights[1] = soup[at + 3] * plane[0] + soup[at + 4] * plane[1] + soup[at + 5] * plane[2] - plane[3];
  heights[2] = soup[at + 6] * plane[0] + soup[at + 7] * plane[1] + soup[at + 8] * plane[2] - plane[3];
}

/** What lies behind a plane. A triangle within `slack` of it goes with the solid that it bounds. */
export function clipSoup(soup: Soup, { normal, offset }: Plane, slack: number, scratch: Scratch): Soup {
  plane.set([...normal, offset]);
  let room = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    measureHeights(soup, at);
    if (Math.max(heights[0], heights[1], heights[2]) <= slack) room++;
    else if (Math.min(heights[0], heights[1], heights[2]) < -slack) room += 2;
  }
  const clipped = scratch.f32(room * SOUP_STRIDE);
  let end = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    measureHeights(soup, at);
    const highest = Math.max(heights[0], heights[1], heights[2]);
    const isBehind = Math.min(heights[0], heights[1], heights[2]) < -slack;
    if (highest > slack) {
      if (isBehind) end = clipTriangle(soup, at, clipped, end);
      continue;
    }
    const facing = soup[at + NORMAL] * plane[0] + soup[at + NORMAL + 1] * plane[1] + soup[at + NORMAL + 2] * plane[2];
    if (!isBehind && facing <= 0) continue;
    for (let k = 0; k < SOUP_STRIDE; k++) clipped[end + k] = soup[at + k];
    if (isBehind && highest > -slack) clipped[end + IS_CUT] = 1;
    end += SOUP_STRIDE;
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
