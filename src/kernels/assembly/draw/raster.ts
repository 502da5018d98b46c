// Triangles to samples, in homogeneous coordinates, so that one which reaches behind the camera needs no clipping.
// Olano and Greer, "Triangle scan conversion using 2D homogeneous coordinates".
import { alphaAt, enterColor, stepsOver } from '../pbr';
import { CORNER, NORMAL, PbrMaterial, TRIANGLE } from '../records';
import { add, cross, dot, lane, largestOf, least, most, mul, scale, splat, sub, total, w, x, y, z } from '../simd';
import { Finish, Thing, View } from './records';

/** A rotated grid, from the pixel's centre. */
export function sampleColumns(): v128 {
  return f32x4(-0.125, 0.375, 0.125, -0.375);
}
export function sampleRows(): v128 {
  return f32x4(-0.375, -0.125, 0.375, 0.125);
}
const SAMPLE_REACH: f32 = 0.38;
const NEAREST: f32 = 0.01;
/** Of a pixel. Each sample tests its own alpha, so it reads a finer mip than the pixel would. */
const CUTOUT_FOOTPRINT: f32 = 0.4;

// From the thing in hand to the view.
let byX = splat(0);
let byY = splat(0);
let byZ = splat(0);
let shift = splat(0);

// The triangle in hand: its corners in the view, and the edge that faces each.
let first = splat(0);
let second = splat(0);
let third = splat(0);
let facingFirst = splat(0);
let facingSecond = splat(0);
let facingThird = splat(0);
export let isFront = false;

export function turned(x0: v128, y0: v128, z0: v128, way: v128): v128 {
  return add(add(scale(x0, x(way)), scale(y0, y(way))), scale(z0, z(way)));
}

export function seenBy(view: View, point: v128): v128 {
  return add(turned(view.x, view.y, view.z, point), view.offset);
}

export function enterThing(view: View, thing: Thing): void {
  byX = turned(view.x, view.y, view.z, thing.x);
  byY = turned(view.x, view.y, view.z, thing.y);
  byZ = turned(view.x, view.y, view.z, thing.z);
  shift = seenBy(view, thing.offset);
}

export function project(corners: usize): void {
  first = add(turned(byX, byY, byZ, v128.load(corners)), shift);
  second = add(turned(byX, byY, byZ, v128.load(corners, CORNER)), shift);
  third = add(turned(byX, byY, byZ, v128.load(corners, 2 * CORNER)), shift);
  isFront = dot(first, cross(sub(second, first), sub(third, first))) < 0;
}

/** Twice the cross product. This form keeps its precision on a short edge, and two neighbours get exact opposites. */
function edge(from: v128, to: v128): v128 {
  return scale(cross(add(from, to), sub(to, from)), isFront ? -1 : 1);
}

export function findEdges(): void {
  facingFirst = edge(second, third);
  facingSecond = edge(third, first);
  facingThird = edge(first, second);
}

function sideOf(line: v128, columns: v128, rows: v128): v128 {
  return add(add(scale(columns, x(line)), scale(rows, y(line))), splat(z(line)));
}

/** The weights of the second and third corners, at a place that is measured from the middle of the picture. */
export function weightsAt(column: f32, row: f32): v128 {
  const place = f32x4(column, row, 1, 0);
  const sides = f32x4(dot(facingSecond, place), dot(facingThird, place), dot(facingFirst, place), 0);
  return scale(sides, 1 / (x(sides) + y(sides) + z(sides) + 1e-30));
}

/** In pixels, from such a place to the nearest side of the triangle. */
export function distanceToSide(column: f32, row: f32): f32 {
  const xs = f32x4(x(facingFirst), x(facingSecond), x(facingThird), 0);
  const ys = f32x4(y(facingFirst), y(facingSecond), y(facingThird), 0);
  const sides = add(add(scale(xs, column), scale(ys, row)), f32x4(z(facingFirst), z(facingSecond), z(facingThird), 0));
  const distances = f32x4.div(f32x4.abs(sides), f32x4.sqrt(add(mul(xs, xs), mul(ys, ys))));
  return min(x(distances), min(y(distances), z(distances)));
}

/** The middle of some of a pixel's samples, from the middle of the picture. */
export function amid(view: View, column: i32, row: i32, samples: v128): v128 {
  const middle = f32x4(<f32>column + 0.5 - 0.5 * <f32>view.width, <f32>row + 0.5 - 0.5 * <f32>view.height, 0, 0);
  if (i32x4.all_true(samples)) return middle;
  const sums = f32x4(total(v128.and(sampleColumns(), samples)), total(v128.and(sampleRows(), samples)), 0, 0);
  return add(middle, scale(sums, 1 / <f32>popcnt(i32x4.bitmask(samples))));
}

/** Gives every sample the depth of a level floor that lies `drop` below the eye. `up` and `back` are those axes' heights. */
export function clearView(record: usize, drop: f32, up: f32, back: f32): void {
  const view = changetype<View>(record);
  for (let row = 0, at = view.depths; row < view.height; row++) {
    const rows = add(sampleRows(), splat(<f32>row + 0.5 - 0.5 * <f32>view.height));
    const floor = f32x4.div(splat(drop), most(splat(1e-9), add(scale(rows, up * view.pixelMetres), splat(back))));
    for (let column = 0; column < view.width; column++, at += 16) v128.store(at, floor);
  }
}

export function finishOf(thing: Thing, corners: usize): Finish {
  return changetype<Finish>(load<usize>(thing.finishes + ((<i32>load<f32>(corners, NORMAL + 12)) << 2)));
}

function uncut(material: PbrMaterial, inside: v128, seconds: v128, thirds: v128): v128 {
  let kept = 0;
  for (let sample = 0, wanted = i32x4.bitmask(inside); sample < 4; sample++) {
    if ((wanted >> sample) & 1 && alphaAt(lane(seconds, sample), lane(thirds, sample)) >= material.cutoff)
      kept |= 1 << sample;
  }
  return i32x4.ne(v128.and(i32x4.splat(kept), i32x4(1, 2, 4, 8)), i32x4.splat(0));
}

/** The columns between which an edge lets samples of this row lie, as lanes 0 and 1 of `span`. */
function narrowed(span: v128, line: v128, row: f32): v128 {
  const limit = -(y(line) * row + z(line) + SAMPLE_REACH * (abs(x(line)) + abs(y(line)))) / x(line);
  if (x(line) > 0) return f32x4.replace_lane(span, 0, max(x(span), limit));
  return x(line) < 0 ? f32x4.replace_lane(span, 1, min(y(span), limit)) : span;
}

function cover(view: View, thing: Thing, corners: usize, material: PbrMaterial, low: v128, high: v128): void {
  const left: f32 = 0.5 - 0.5 * <f32>view.width;
  const top: f32 = 0.5 - 0.5 * <f32>view.height;
  for (let row = <i32>y(low); row <= <i32>y(high); row++) {
    const down = top + <f32>row;
    const rows = add(splat(down), sampleRows());
    let span = f32x4(x(low) + left, x(high) + left, 0, 0);
    if (x(high) - x(low) > 3)
      span = narrowed(narrowed(narrowed(span, facingFirst, down), facingSecond, down), facingThird, down);
    if (!(x(span) <= y(span))) continue;
    for (let column = <i32>ceil(x(span) - left); column <= <i32>(y(span) - left); column++) {
      const columns = add(splat(left + <f32>column), sampleColumns());
      const a = sideOf(facingFirst, columns, rows);
      const b = sideOf(facingSecond, columns, rows);
      const c = sideOf(facingThird, columns, rows);
      let inside = f32x4.ge(least(a, least(b, c)), splat(0));
      if (!v128.any_true(inside)) continue;
      const perSum = f32x4.div(splat(1), add(a, add(b, c)));
      const depths = mul(add(scale(a, w(first)), add(scale(b, w(second)), scale(c, w(third)))), perSum);
      const at = (row * view.width + column) << 4;
      const before = v128.load(view.depths + at);
      inside = v128.and(inside, v128.and(f32x4.lt(depths, before), f32x4.gt(depths, splat(NEAREST))));
      if (material.cutoff > 0 && v128.any_true(inside))
        inside = uncut(material, inside, mul(b, perSum), mul(c, perSum));
      if (!v128.any_true(inside)) continue;
      v128.store(view.depths + at, v128.bitselect(depths, before, inside));
      if (!view.owners) continue;
      v128.store(view.owners + at, v128.bitselect(i32x4.splat(<i32>corners), v128.load(view.owners + at), inside));
      const own = i32x4.splat(changetype<i32>(thing));
      v128.store(view.things + at, v128.bitselect(own, v128.load(view.things + at), inside));
    }
  }
}

/** As `cover`, for a shadow that no alpha cuts. Along parallel rays the edges and the depth rise evenly across a row. */
function coverEvenly(view: View, low: v128, high: v128): void {
  const left: f32 = 0.5 - 0.5 * <f32>view.width;
  const top: f32 = 0.5 - 0.5 * <f32>view.height;
  const perSum: f32 = 1 / (z(facingFirst) + z(facingSecond) + z(facingThird));
  const plane = add(
    scale(facingSecond, (w(second) - w(first)) * perSum),
    scale(facingThird, (w(third) - w(first)) * perSum),
  );
  const rises = f32x4(x(facingFirst), x(facingSecond), x(facingThird), 0);
  const falls = f32x4(y(facingFirst), y(facingSecond), y(facingThird), 0);
  const starts = add(
    f32x4(z(facingFirst), z(facingSecond), z(facingThird), 0),
    scale(add(f32x4.abs(rises), f32x4.abs(falls)), SAMPLE_REACH),
  );
  const perRise = f32x4.div(splat(-1), rises);
  const isEntry = f32x4.gt(rises, splat(0));
  const isExit = f32x4.lt(rises, splat(0));
  for (let row = <i32>y(low), last = <i32>y(high); row <= last; row++) {
    const down = top + <f32>row;
    const limits = sub(mul(add(scale(falls, down), starts), perRise), splat(left));
    const from = largestOf(most(splat(x(low)), v128.and(limits, isEntry)));
    const to = -largestOf(most(splat(-x(high)), v128.bitselect(f32x4.neg(limits), splat(-1e9), isExit)));
    if (!(from <= to)) continue;
    const rows = add(splat(down), sampleRows());
    const start = <i32>ceil(from);
    const end = view.depths + ((row * view.width + <i32>to) << 4);
    let columns = add(splat(left + <f32>start), sampleColumns());
    const a = add(scale(rows, y(facingFirst)), splat(z(facingFirst)));
    const b = add(scale(rows, y(facingSecond)), splat(z(facingSecond)));
    const c = add(scale(rows, y(facingThird)), splat(z(facingThird)));
    const depths = add(scale(rows, y(plane)), splat(z(plane) + w(first)));
    for (let at = view.depths + ((row * view.width + start) << 4); at <= end; at += 16) {
      const inner = least(add(a, scale(columns, x(rises))), add(b, scale(columns, y(rises))));
      const inside = f32x4.ge(least(inner, add(c, scale(columns, z(rises)))), splat(0));
      const before = v128.load(at);
      v128.store(at, v128.bitselect(least(before, add(depths, scale(columns, x(plane)))), before, inside));
      columns = add(columns, splat(1));
    }
  }
}

/** Draws a Thing's solid triangles, or its clear ones, into a View. */
export function drawThing(viewRecord: usize, thingRecord: usize, clear: i32): void {
  const view = changetype<View>(viewRecord);
  const thing = changetype<Thing>(thingRecord);
  if (clear && !thing.hasClear) return;
  enterThing(view, thing);
  const last = f32x4(<f32>view.width - 1, <f32>view.height - 1, 0, 0);
  const middle = scale(last, 0.5);
  for (let corners = thing.corners, end = corners + thing.triangles * TRIANGLE; corners < end; corners += TRIANGLE) {
    const material = finishOf(thing, corners).pbr;
    if (material.isClear !== clear) continue;
    project(corners);
    if (!(isFront || material.twoSided || view.drawsBacks) || z(most(first, most(second, third))) < NEAREST) continue;
    let low = splat(0);
    let high = last;
    if (z(least(first, least(second, third))) > NEAREST) {
      const a = scale(first, 1 / z(first));
      const b = scale(second, 1 / z(second));
      const c = scale(third, 1 / z(third));
      low = most(low, f32x4.ceil(add(least(a, least(b, c)), sub(middle, splat(SAMPLE_REACH)))));
      high = least(high, f32x4.floor(add(most(a, most(b, c)), add(middle, splat(SAMPLE_REACH)))));
      if (!(x(low) <= x(high) && y(low) <= y(high))) continue;
    }
    findEdges();
    if (material.cutoff > 0) {
      const metres = (CUTOUT_FOOTPRINT * view.pixelMetres * abs(z(first))) / thing.scale;
      enterColor(corners, material, stepsOver(corners, metres));
    }
    if (view.isParallel && material.cutoff === 0) coverEvenly(view, low, high);
    else cover(view, thing, corners, material, low, high);
  }
}
