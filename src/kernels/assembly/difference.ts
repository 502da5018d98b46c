// The pixels in which two pictures plainly differ.
import { PLAINLY_WRONG } from '../shared';

/** For each of four pixels, all ones where no colour channel is more than `limit` from `color`'s. */
function areNear(pixels: v128, color: i32, limit: i8): v128 {
  const own = i32x4.splat(color);
  const apart = v128.or(i8x16.sub_sat_u(pixels, own), i8x16.sub_sat_u(own, pixels));
  return i32x4.eq(v128.and(i8x16.sub_sat_u(apart, i8x16.splat(limit)), i32x4.splat(0xffffff)), i32x4.splat(0));
}

function hasMatch(color: i32, other: usize, pitch: i32): bool {
  let near = areNear(v128.load(other - 4), color, <i8>PLAINLY_WRONG);
  near = v128.or(near, areNear(v128.load(other - pitch - 4), color, <i8>PLAINLY_WRONG));
  near = v128.or(near, areNear(v128.load(other + pitch - 4), color, <i8>PLAINLY_WRONG));
  return (i32x4.bitmask(near) & 7) !== 0;
}

/** Writes a byte for each pixel: 0 where neither picture shows anything, 1 where they agree, and 2 where one is wrong. */
export function markDifference(one: usize, other: usize, size: i32, backdrop: i32, marks: usize): void {
  for (let pixel = size + 1; pixel < size * (size - 1) - 1; pixel++) {
    const a = load<i32>(one + (pixel << 2));
    const b = load<i32>(other + (pixel << 2));
    if (i32x4.all_true(areNear(i32x4(a, b, a, b), backdrop, 2))) continue;
    const agree = hasMatch(a, other + (pixel << 2), size << 2) && hasMatch(b, one + (pixel << 2), size << 2);
    store<u8>(marks + pixel, agree ? 1 : 2);
  }
}

/**
 * Adds 1 to `counts[r]` for each marked pixel whose colour, in either picture, is r pixels from its nearest match in the
 * other. The last count, `counts[most]`, takes those that have none nearer.
 */
export function countShifts(one: usize, other: usize, size: i32, marks: usize, counts: usize, most: i32): void {
  for (let pixel = 0; pixel < size * size; pixel++) {
    if (!load<u8>(marks + pixel)) continue;
    const shift = max(shiftOf(one, other, size, pixel, most), shiftOf(other, one, size, pixel, most));
    store<i32>(counts + (shift << 2), load<i32>(counts + (shift << 2)) + 1);
  }
}

/** A colour that lies between those around it is an edge that falls across the pixel in another way, and has not moved. */
function shiftOf(own: usize, other: usize, size: i32, pixel: i32, most: i32): i32 {
  const color = load<i32>(own + (pixel << 2));
  const column = pixel % size;
  const row = pixel / size;
  let darkest = v128.load32_splat(other + (pixel << 2));
  let lightest = darkest;
  for (let reach = 0; reach < most; reach++) {
    for (let down = max(0, row - reach); down <= min(size - 1, row + reach); down++) {
      for (let across = max(0, column - reach); across <= min(size - 1, column + reach); across++) {
        const there = v128.load32_splat(other + ((down * size + across) << 2));
        darkest = i8x16.min_u(darkest, there);
        lightest = i8x16.max_u(lightest, there);
      }
    }
    const nearest = i8x16.min_u(lightest, i8x16.max_u(darkest, i32x4.splat(color)));
    if (v128.any_true(areNear(nearest, color, <i8>PLAINLY_WRONG))) return reach;
  }
  return most;
}
