// What a tree is built over: boxes, each round a triangle or a piece of one. A long slanting triangle has a box that is
// nearly all air, which every ray nearby would enter, so it is listed as several short pieces.
import { CORNER, TRIANGLE } from './records';
import { add, cross, dot, lane, least, lerp, most, scale, splat, sub, x, y, z } from './simd';

/** A piece is its box's low corner, with its triangle's number in w, and then the high corner. */
export const PIECE: usize = 32;
export const FAR: f32 = 1e30;

let end: usize = 0;

export function halfArea(low: v128, high: v128): f32 {
  const side = sub(high, low);
  return x(side) * y(side) + y(side) * z(side) + z(side) * x(side);
}

/** Grows with the area that a triangle's box has over what the boxes of many small pieces would have. */
function needOf(record: usize): f32 {
  const a = v128.load(record);
  const b = v128.load(record, CORNER);
  const c = v128.load(record, 2 * CORNER);
  const least3 = least(a, least(b, c));
  const tightest = dot(f32x4.abs(cross(sub(b, a), sub(c, a))), splat(0.5));
  const waste = halfArea(least3, most(a, most(b, c))) - tightest;
  return waste > 0 && waste < FAR ? sqrt<f32>(waste) : 0;
}

function addPieces(record: usize, triangle: i32, low: v128, high: v128, count: i32): void {
  if (count <= 1) {
    v128.store(end, i32x4.replace_lane(low, 3, triangle));
    v128.store(end, high, 16);
    end += PIECE;
    return;
  }
  const side = sub(high, low);
  const axis = x(side) >= y(side) && x(side) >= z(side) ? 0 : y(side) >= z(side) ? 1 : 2;
  const near = count >> 1;
  const plane = lane(low, axis) + (lane(side, axis) * <f32>near) / <f32>count;
  let nearLow = splat(FAR);
  let nearHigh = splat(-FAR);
  let farLow = nearLow;
  let farHigh = nearHigh;
  for (let corner = 0, from = v128.load(record, 2 * CORNER); corner < 3; corner++) {
    const to = v128.load(record + corner * CORNER);
    const before = lane(from, axis) - plane;
    const after = lane(to, axis) - plane;
    if (after <= 0) {
      nearLow = least(nearLow, to);
      nearHigh = most(nearHigh, to);
    }
    if (after >= 0) {
      farLow = least(farLow, to);
      farHigh = most(farHigh, to);
    }
    if (before * after < 0) {
      const crossing = lerp(from, to, before / (before - after));
      // Rounding must not open a crack between the two.
      const slack = scale(add(f32x4.abs(from), f32x4.abs(to)), 4e-7);
      nearLow = least(nearLow, sub(crossing, slack));
      nearHigh = most(nearHigh, add(crossing, slack));
      farLow = least(farLow, sub(crossing, slack));
      farHigh = most(farHigh, add(crossing, slack));
    }
    from = to;
  }
  addPieces(record, triangle, most(low, nearLow), least(high, nearHigh), near);
  addPieces(record, triangle, most(low, farLow), least(high, farHigh), count - near);
}

/** Lists the triangles' pieces from `pieces`, at most `count` + `spare` of them, and returns their end. */
export function listPieces(corners: usize, triangles: usize, count: i32, spare: i32, pieces: usize): usize {
  let needs: f64 = 1e-30;
  for (let at = 0; spare && at < count; at++) needs += needOf(corners + load<i32>(triangles + (at << 2)) * TRIANGLE);
  const perNeed = <f64>spare / needs;
  end = pieces;
  for (let at = 0; at < count; at++) {
    const triangle = load<i32>(triangles + (at << 2));
    const record = corners + triangle * TRIANGLE;
    const a = v128.load(record);
    const b = v128.load(record, CORNER);
    const c = v128.load(record, 2 * CORNER);
    const cuts = spare ? <i32>(perNeed * needOf(record)) : 0;
    addPieces(record, triangle, least(a, least(b, c)), most(a, most(b, c)), 1 + cuts);
  }
  return end;
}
