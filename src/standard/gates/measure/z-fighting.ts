// Faces that lie in one plane and overlap, which a depth buffer cannot tell apart.

import type { Scratch } from '../../../kernels/scratch.js';
import { cornerAfter, type MergedMesh } from '../../../model/merged-mesh.js';
import { BurialProbe } from './burial.js';
import type { Reading } from './reading.js';
import { cross, dot, edgeVector, load, type Vector, vectors } from './vectors.js';

/** Metres. */
const SAME_PLANE = 2e-4;
const SAME_DIRECTION = 0.999999;
/** Square metres. Neighbours overlap by less than this through rounding. */
const SPECK = 1e-7;
/** Folds a plane's normal into one number that equal planes share, and few others. */
const MIX = Float64Array.of(0.31, 0.47, 0.83);

/** The part of one triangle that lies over another (Sutherland and Hodgman). */
class Overlap {
  /** After `measure`. */
  readonly middle = vectors(1)[0];
  area = 0;
  /** Each of three cuts at most doubles the corners, however they round. */
  private corners = vectors(24);
  private kept = vectors(24);
  private count = 0;
  private readonly depths = new Float64Array(24);
  private readonly work = vectors(2);

  constructor(private readonly mesh: MergedMesh) {}

  /** Keeps what lies inside the side that `corner` starts. */
  private cut(corner: number, normal: Vector): void {
    const { positions, indices } = this.mesh;
    const { corners, kept, depths, count, work } = this;
    const from = load(work[0], positions, indices[corner]);
    const inward = cross(
      work[1],
      normal,
      edgeVector(work[1], positions, indices[corner], indices[cornerAfter(corner)]),
    );
    for (let at = 0; at < count; at++) depths[at] = dot(inward, corners[at]) - dot(inward, from);
    this.count = 0;
    for (let at = 0; at < count; at++) {
      const next = (at + 1) % count;
      if (depths[at] >= 0) load(kept[this.count++], corners[at], 0);
      if (depths[at] >= 0 === depths[next] >= 0) continue;
      const share = depths[at] / (depths[at] - depths[next]);
      for (let k = 0; k < 3; k++) kept[this.count][k] = corners[at][k] + share * (corners[next][k] - corners[at][k]);
      this.count++;
    }
    this.corners = kept;
    this.kept = corners;
  }

  measure(first: number, second: number, normal: Vector): void {
    const { positions, indices } = this.mesh;
    for (let k = 0; k < 3; k++) load(this.corners[k], positions, indices[second * 3 + k]);
    this.count = 3;
    for (let k = 0; k < 3; k++) this.cut(first * 3 + k, normal);
    const { corners, count, middle, work } = this;
    let doubled = 0;
    middle.fill(0);
    for (let at = 0; at < count; at++) {
      doubled += dot(cross(work[0], corners[(at + count - 1) % count], corners[at]), normal);
      for (let k = 0; k < 3; k++) middle[k] += corners[at][k];
    }
    for (let axis = 0; axis < 3; axis++) middle[axis] /= count;
    this.area = doubled / 2;
  }
}

/** 6 a triangle: its least and its greatest x, y and z. */
function triangleBounds({ positions, indices, triangleCount }: MergedMesh, scratch: Scratch): Float64Array {
  const bounds = scratch.f64(triangleCount * 6);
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
function isBeside({ positions: p, indices, faceNormals: n }: MergedMesh, first: number, second: number): boolean {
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

/** The places of the keys, from the least key up, and equal ones in their own order. A sort with a callback would allocate. */
function orderOf(keys: Float64Array, scratch: Scratch): Uint32Array {
  const order = scratch.u32(keys.length);
  const taken = scratch.u32(keys.length);
  const sorted = scratch.f64(keys.length);
  sorted.set(keys);
  sorted.sort();
  for (let at = 0; at < keys.length; at++) {
    let low = 0;
    for (let high = keys.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < keys[at]) low = middle + 1;
      else high = middle;
    }
    order[low + taken[low]++] = at;
  }
  return order;
}

/** Calls `visit` on each pair of triangles that look the same way and may overlap. */
function forEachNearPair(mesh: MergedMesh, scratch: Scratch, visit: (first: number, second: number) => void): void {
  const { positions, indices, faceNormals, triangleCount } = mesh;
  const [normal, other, point] = vectors(3);
  const bounds = triangleBounds(mesh, scratch);
  const keys = scratch.f64(triangleCount);
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    load(normal, faceNormals, triangle);
    // A triangle with no area has no plane, and NaN has no place in an order.
    keys[triangle] = dot(normal, MIX) + dot(normal, load(point, positions, indices[triangle * 3])) || 0;
  }
  const order = orderOf(keys, scratch);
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
      if (gap > SAME_PLANE || dot(normal, load(other, faceNormals, second)) < SAME_DIRECTION) continue;
      if (!isBeside(mesh, first, second) && !isBeside(mesh, second, first)) visit(first, second);
    }
  }
}

/** The share of the surface that fights. What is buried, or lies face down on the ground, does not show. */
export function zFightingShare(mesh: MergedMesh, scratch: Scratch): Reading {
  const { positions, indices, faceNormals } = mesh;
  const probe = new BurialProbe(mesh, scratch);
  const overlap = new Overlap(mesh);
  const [normal, corner] = vectors(2);
  let [fighting, largest] = [0, 0];
  let culprit: number | undefined;
  forEachNearPair(mesh, scratch, (first, second) => {
    overlap.measure(first, second, load(normal, faceNormals, first));
    const { area, middle } = overlap;
    if (area < SPECK) return;
    load(corner, positions, indices[first * 3]);
    if (Math.abs(dot(normal, middle) - dot(normal, corner)) > SAME_PLANE) return;
    if (normal[1] < -SAME_DIRECTION && Math.abs(middle[1]) < SAME_PLANE) return;
    for (let k = 0; k < 3; k++) middle[k] += normal[k] * (2 * SAME_PLANE);
    if (probe.isBuried(middle, normal, first, second)) return;
    fighting += area;
    if (area > largest) culprit = Math.max(first, second);
    largest = Math.max(largest, area);
  });
  return { figure: fighting / mesh.area, culprit };
}
