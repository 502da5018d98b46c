// What the surroundings do to a point of the surface: shelter it, wear it, drip on it.

import { closestSquared, findClosest, isFound, setPoint } from './closest';
import { countEscapes, setBundle } from './fan';
import { foundDistance, trace } from './query';
import { add, dots, normalize, scale, splat, sub, x, y, z } from './simd';

let solids: usize = 0;
let creases: usize = 0;
let directions: usize = 0;
let reach: f32 = 0;
let wearWidth: f32 = 0;
let copies: usize = 0;

/** `rayDirections` are 16 bundles of four rays about +Z, a coordinate at a time, in shares of the reach. */
export function setSurroundings(
  solidTree: usize,
  creaseTree: usize,
  rayDirections: usize,
  rayReach: f32,
  creaseReach: f32,
): void {
  solids = solidTree;
  creases = creaseTree;
  directions = rayDirections;
  reach = rayReach;
  wearWidth = creaseReach;
  copies = 0;
}

/** After `setSurroundings`. Each part has 256 bytes: a count of up to three, and from byte 64 that many of its copies' matrices. */
export function setCopies(table: usize): void {
  copies = table;
}

/** How many rays escape, of `count` bundles from `first`. */
function escapes(point: v128, normal: v128, first: i32, count: i32): i32 {
  // Duff and others, "Building an orthonormal basis, revisited".
  const sign: f32 = z(normal) < 0 ? -1 : 1;
  const a: f32 = -1 / (sign + z(normal));
  const b = x(normal) * y(normal) * a;
  const tangent = f32x4(1 + sign * x(normal) * x(normal) * a, sign * b, -sign * x(normal), 0);
  const bitangent = f32x4(b, sign + y(normal) * y(normal) * a, -y(normal), 0);
  for (let bundle = 0; bundle < count; bundle++) {
    const at = directions + (first + bundle) * 48;
    const u = scale(v128.load(at), reach);
    const v = scale(v128.load(at, 16), reach);
    const n = scale(v128.load(at, 32), reach);
    setBundle(
      bundle,
      dots(u, v, n, splat(x(tangent)), splat(x(bitangent)), splat(x(normal))),
      dots(u, v, n, splat(y(tangent)), splat(y(bitangent)), splat(y(normal))),
      dots(u, v, n, splat(z(tangent)), splat(z(bitangent)), splat(z(normal))),
    );
  }
  return countEscapes(solids, add(point, scale(normal, reach * 0.004)), normal, reach, count);
}

function openness(point: v128, normal: v128, first: i32, count: i32): f32 {
  return <f32>escapes(point, normal, first, count) / <f32>count / 4;
}

/** 1 just below something that juts out, such as a bolt or a seam, fading down the wall. */
function runoff(point: v128, normal: v128): f32 {
  const steepness: f32 = 1 - y(normal) * y(normal);
  if (steepness < 0.1) return 0;
  const uphill = normalize(sub(f32x4(0, 1, 0, 0), scale(normal, y(normal))));
  const length = reach * 0.8;
  if (!trace(solids, add(point, scale(normal, reach * 0.012)), uphill, length, 0)) return 0;
  const closeness: f32 = 1 - foundDistance / length;
  return steepness * closeness * closeness;
}

/** A point this open has no shadow to give another copy. */
const UNSHADED: f32 = 0.9;

function turned(matrix: usize, way: v128): v128 {
  const across = add(scale(v128.load(matrix), x(way)), scale(v128.load(matrix, 16), y(way)));
  return add(across, scale(v128.load(matrix, 32), z(way)));
}

/**
 * Openness from four bundles, and runoff. Copies share their paint, so both are read on the most open of them: what
 * stands on one alone would leave its shadow on the rest.
 */
export function shelter(point: v128, normal: v128, part: f32, first: i32, weathers: bool): v128 {
  let open = openness(point, normal, first, 4);
  let place = point;
  let facing = normal;
  if (copies) {
    const record = copies + ((<i32>part) << 8);
    for (let copy = <i32>load<f32>(record); copy > 0 && open < UNSHADED; copy--) {
      const matrix = record + (copy << 6);
      const there = add(turned(matrix, point), v128.load(matrix, 48));
      const way = normalize(turned(matrix, normal));
      const other = openness(there, way, first, 4);
      if (other <= open) continue;
      open = other;
      place = there;
      facing = way;
    }
  }
  return f32x4(open, weathers ? runoff(place, facing) : 0, 0, 0);
}

/** 1 on a convex crease of the point's own part, fading beside it. */
export function exposure(point: v128, part: f32): f32 {
  setPoint(0, point, point);
  findClosest(creases, part, wearWidth, 0, 0);
  return isFound(0) ? 1 - sqrt<f32>(closestSquared(0)) / wearWidth : 0;
}

/** Each sample is a position and a normal. Its openness and runoff replace their w. */
export function probeVertices(samples: usize, count: i32): void {
  for (let at = samples; at < samples + (count << 5); at += 32) {
    const point = v128.load(at);
    const normal = v128.load(at, 16);
    store<f32>(at, openness(point, normal, 0, 16), 12);
    store<f32>(at, runoff(point, normal), 28);
  }
}

/** Of 64 rays. One alone may have slipped through a crack. */
const LEAST_ESCAPES = 2;

/** Whether rays from any of `count` samples get out. Most do, and show it with their first few. */
export function isSeen(samples: usize, count: i32): bool {
  for (let at = samples; at < samples + (count << 5); at += 32) {
    const early = escapes(v128.load(at), v128.load(at, 16), 0, 4);
    if (early >= LEAST_ESCAPES || early + escapes(v128.load(at), v128.load(at, 16), 4, 12) >= LEAST_ESCAPES)
      return true;
  }
  return false;
}
