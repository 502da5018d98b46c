// Undoes PNG's filters, a row at a time. Each row has 16 bytes to spare after it.
import { FILTER_AVERAGE, FILTER_PAETH, FILTER_SUB, FILTER_UP } from '../shared';
import { storeWordsAt, wordsAt } from './simd';

function gap(a: v128, b: v128): v128 {
  return v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
}

function paeth(left: v128, up: v128, corner: v128): v128 {
  const fromLeft = gap(up, corner);
  const fromUp = gap(left, corner);
  // With both on one side of the corner, the corner is the furthest of the three.
  const isOneSided = i8x16.eq(i8x16.ge_u(up, corner), i8x16.ge_u(left, corner));
  const fromCorner = v128.or(gap(fromLeft, fromUp), isOneSided);
  const other = v128.bitselect(up, corner, i8x16.le_u(fromUp, fromCorner));
  return v128.bitselect(left, other, i8x16.le_u(fromLeft, i8x16.min_u(fromUp, fromCorner)));
}

export function undoFilter(filter: i32, filtered: usize, above: usize, row: usize, bytes: i32, channels: i32): void {
  let left = i8x16.splat(0);
  let corner = left;
  const step = filter === FILTER_SUB || filter > FILTER_UP ? channels : 16;
  for (let at = 0; at < bytes; at += step) {
    const up = v128.load(above + at);
    let guess = i8x16.splat(0);
    if (filter === FILTER_PAETH) guess = paeth(left, up, corner);
    else if (filter === FILTER_UP) guess = up;
    else if (filter === FILTER_SUB) guess = left;
    else if (filter === FILTER_AVERAGE)
      guess = i8x16.sub(i8x16.avgr_u(left, up), v128.and(v128.xor(left, up), i8x16.splat(1)));
    left = i8x16.add(guess, v128.load(filtered + at));
    corner = up;
    v128.store(row + at, left);
  }
}

/**
 * Each pixel waits for the one on its left, so four rows go at once, each a pixel behind the one above. Rows lie `pitch`
 * apart, with 16 zeros before each filtered one. `above` is followed by the four that are written.
 */
export function undoFourPaeths(filtered: usize, above: usize, pitch: i32, bytes: i32, channels: i32): void {
  const lag = pitch - channels;
  let left = i8x16.splat(0);
  let corner = left;
  for (let at = 0; at < bytes + 3 * channels; at += channels) {
    const up = v128.load32_lane(above + at, v128.shuffle<i32>(left, left, 0, 0, 1, 2), 0);
    left = i8x16.add(paeth(left, up, corner), wordsAt(filtered + at, i32x4(0, lag, 2 * lag, 3 * lag)));
    corner = up;
    storeWordsAt(above + pitch + at, i32x4(0, lag, 2 * lag, 3 * lag), left);
  }
}
