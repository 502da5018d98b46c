// Triangles to samples, in homogeneous coordinates, so that one which reaches behind the camera needs no clipping.
// Olano and Greer, "Triangle scan conversion using 2D homogeneous coordinates".
import { alphaAt, enterColor, stepsOver } from '../pbr';
import { Quad } from '../quad';
import { CORNER, NORMAL, TRIANGLE } from '../records';
import {
  add,
  cross,
  dot,
  isPositive,
  least,
  most,
  mul,
  over,
  plus,
  scale,
  splat,
  storeWhere,
  sub,
  w,
  ws,
  x,
  xs,
  y,
  ys,
  z,
  zs,
} from '../simd';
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
const edges = changetype<Quad>(memory.data(64, 16));

export function turned(x0: v128, y0: v128, z0: v128, way: v128): v128 {
  return add(add(mul(x0, xs(way)), mul(y0, ys(way))), mul(z0, zs(way)));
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
  return add(mul(columns, xs(line)), add(mul(rows, ys(line)), zs(line)));
}

/** Into x and y: the weights of the second and third corners, at places that are measured from the middle of the picture. */
export function findWeights(places: Quad, weights: Quad): void {
  const b = sideOf(facingSecond, places.x, places.y);
  const c = sideOf(facingThird, places.x, places.y);
  const perSum = over(splat(1), plus(add(add(b, c), sideOf(facingFirst, places.x, places.y)), 1e-30));
  weights.x = mul(b, perSum);
  weights.y = mul(c, perSum);
}

function distanceTo(line: v128, places: Quad): v128 {
  const length = sqrt<f32>(x(line) * x(line) + y(line) * y(line));
  return over(f32x4.abs(sideOf(line, places.x, places.y)), splat(length));
}

/** In pixels, from such places to the nearest side of the triangle. */
export function distanceToSide(places: Quad): v128 {
  return least(
    distanceTo(facingFirst, places),
    least(distanceTo(facingSecond, places), distanceTo(facingThird, places)),
  );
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

// For each edge of the triangle in hand: the column at which it crosses row 0, widened by the samples' reach, and how
// that moves with each row. An edge is in one pair of these, and out of the way in the other.
let entries = splat(0);
let entriesPerRow = splat(0);
let exits = splat(0);
let exitsPerRow = splat(0);

/** The fourth lane holds the box's own sides. */
function findCrossings(view: View, low: v128, high: v128): void {
  edges.setLanes(facingFirst, facingSecond, facingThird, splat(0));
  const perRise = over(splat(-1), edges.x);
  const reach = scale(add(f32x4.abs(edges.x), f32x4.abs(edges.y)), SAMPLE_REACH);
  const crossings = plus(mul(add(edges.z, reach), perRise), 0.5 * <f32>view.width - 0.5);
  // One that runs nearly with the rows bounds nothing, and its crossing would lose its precision.
  const isSteep = f32x4.gt(f32x4.abs(edges.x), scale(reach, 1e-3));
  const isEntry = v128.and(isSteep, isPositive(edges.x));
  const isExit = v128.andnot(isSteep, isEntry);
  entries = v128.bitselect(crossings, xs(low), isEntry);
  entriesPerRow = v128.and(mul(edges.y, perRise), isEntry);
  exits = v128.bitselect(crossings, xs(high), isExit);
  exitsPerRow = v128.and(mul(edges.y, perRise), isExit);
}

/** The first column of a row that may have a sample in the triangle, and then the last. */
function spanOf(down: v128): v128 {
  const froms = add(entries, mul(entriesPerRow, down));
  const negatedTos = f32x4.neg(add(exits, mul(exitsPerRow, down)));
  const pairs = most(
    v128.shuffle<f32>(froms, negatedTos, 0, 4, 1, 5),
    v128.shuffle<f32>(froms, negatedTos, 2, 6, 3, 7),
  );
  const both = f32x4.ceil(most(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1)));
  return i32x4.trunc_sat_f32x4_s(mul(both, f32x4(1, -1, 0, 0)));
}

function cover(view: View, thing: Thing, corners: usize, cutoff: f32, low: v128, high: v128): void {
  const width = view.width;
  const depths = view.depths;
  const owners = view.owners;
  const things = view.things;
  for (let row = <i32>y(low), last = <i32>y(high); row <= last; row++) {
    const down = splat(<f32>row + 0.5 - 0.5 * <f32>view.height);
    const span = spanOf(down);
    const start = i32x4.extract_lane(span, 0);
    if (start > i32x4.extract_lane(span, 1)) continue;
    const rows = add(down, sampleRows());
    const end = (row * width + i32x4.extract_lane(span, 1)) << 4;
    let columns = plus(sampleColumns(), <f32>start + 0.5 - 0.5 * <f32>width);
    for (let at = (row * width + start) << 4; at <= end; at += 16, columns = plus(columns, 1)) {
      const a = sideOf(facingFirst, columns, rows);
      const b = sideOf(facingSecond, columns, rows);
      const c = sideOf(facingThird, columns, rows);
      const perSum = over(splat(1), add(a, add(b, c)));
      const own = mul(add(mul(a, ws(first)), add(mul(b, ws(second)), mul(c, ws(third)))), perSum);
      const before = v128.load(depths + at);
      const isNearer = v128.and(f32x4.lt(own, before), f32x4.gt(own, splat(NEAREST)));
      let inside = v128.and(f32x4.ge(least(a, least(b, c)), splat(0)), isNearer);
      if (cutoff > 0 && v128.any_true(inside))
        inside = v128.and(inside, f32x4.ge(alphaAt(mul(b, perSum), mul(c, perSum)), splat(cutoff)));
      v128.store(depths + at, v128.bitselect(own, before, inside));
      if (owners) storeWhere(owners + at, i32x4.splat(<i32>corners), inside);
      if (things) storeWhere(things + at, i32x4.splat(changetype<i32>(thing)), inside);
    }
  }
}

/** As `cover`, for a shadow that no alpha cuts. Along parallel rays the depth rises evenly across a row. */
function coverEvenly(view: View, low: v128, high: v128): void {
  const width = view.width;
  const perSum: f32 = 1 / (z(facingFirst) + z(facingSecond) + z(facingThird));
  const plane = add(
    scale(facingSecond, (w(second) - w(first)) * perSum),
    scale(facingThird, (w(third) - w(first)) * perSum),
  );
  const riseA = xs(facingFirst);
  const riseB = xs(facingSecond);
  const riseC = xs(facingThird);
  for (let row = <i32>y(low), last = <i32>y(high); row <= last; row++) {
    const down = splat(<f32>row + 0.5 - 0.5 * <f32>view.height);
    const span = spanOf(down);
    const start = i32x4.extract_lane(span, 0);
    if (start > i32x4.extract_lane(span, 1)) continue;
    const rows = add(down, sampleRows());
    const end = view.depths + ((row * width + i32x4.extract_lane(span, 1)) << 4);
    let columns = plus(sampleColumns(), <f32>start + 0.5 - 0.5 * <f32>width);
    const a = add(mul(rows, ys(facingFirst)), zs(facingFirst));
    const b = add(mul(rows, ys(facingSecond)), zs(facingSecond));
    const c = add(mul(rows, ys(facingThird)), zs(facingThird));
    const depths = add(mul(rows, ys(plane)), add(zs(plane), ws(first)));
    for (let at = view.depths + ((row * width + start) << 4); at <= end; at += 16, columns = plus(columns, 1)) {
      const inner = least(add(a, mul(columns, riseA)), least(add(b, mul(columns, riseB)), add(c, mul(columns, riseC))));
      const before = v128.load(at);
      v128.store(
        at,
        v128.bitselect(least(before, add(depths, mul(columns, xs(plane)))), before, f32x4.ge(inner, splat(0))),
      );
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
    findCrossings(view, low, high);
    if (material.cutoff > 0) {
      const metres = (CUTOUT_FOOTPRINT * view.pixelMetres * abs(z(first))) / thing.scale;
      enterColor(corners, material, stepsOver(corners, metres));
    }
    if (view.isParallel && material.cutoff === 0) coverEvenly(view, low, high);
    else cover(view, thing, corners, material.cutoff, low, high);
  }
}
