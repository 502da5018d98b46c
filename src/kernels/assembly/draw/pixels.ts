// Turns a View's samples into fragments: one for each triangle that shows in a pixel, amid that one's own samples.
import { addFragment, Batch, closeBatches, openBatches } from '../batches';
import { Quad } from '../quad';
import { CORNER } from '../records';
import { add, addTo, plus, scale, splat, total } from '../simd';
import { sampleColumns, sampleRows } from './raster';
import { Thing, View } from './records';

/** The four fragments in hand: each one's place from the middle of the picture, and in z its share of its pixel. */
export const fragments = changetype<Quad>(memory.data(64, 16));
/** Their pixels, as whole numbers. */
export let columns = splat(0);
export let rows = splat(0);
/** Past this many, they repeat the last. */
export let count = 0;

/** A fragment is a word: the mask of its samples, then its column, then its row. */
const COLUMN_SHIFT = 4;
const ROW_SHIFT = 18;
/** For each mask: the middle of those samples, and their share. */
const middles = memory.data(16 * 16, 16);

let view = changetype<View>(0);
let sums: usize = 0;
let shade: (thing: Thing, corners: usize) => Quad = () => unreachable();

function fillMiddles(): void {
  for (let mask = 1; mask < 16; mask++) {
    const samples = i32x4.ne(v128.and(i32x4.splat(mask), i32x4(1, 2, 4, 8)), i32x4.splat(0));
    const sums = f32x4(total(v128.and(sampleColumns(), samples)), total(v128.and(sampleRows(), samples)), 0, 0);
    const share = <f32>popcnt(mask) / 4;
    v128.store(middles + (mask << 4), f32x4.replace_lane(scale(sums, 0.25 / share), 2, share));
  }
}

/** Where each pixel lies in a buffer that has a v128 for each. */
export function offsetsOf(atColumns: v128, atRows: v128): v128 {
  return i32x4.shl(i32x4.add(i32x4.mul(atRows, i32x4.splat(view.width)), atColumns), 4);
}

function shadeBatch(batch: Batch): void {
  for (let first = 0; first < batch.count; first += 4) {
    count = batch.count - first;
    const words = batch.fragmentsFrom(first);
    columns = v128.and(i32x4.shr_u(words, COLUMN_SHIFT), i32x4.splat((1 << (ROW_SHIFT - COLUMN_SHIFT)) - 1));
    rows = i32x4.shr_u(words, ROW_SHIFT);
    fragments.gather(i32x4.add(i32x4.splat(<i32>middles), i32x4.shl(v128.and(words, i32x4.splat(15)), 4)));
    fragments.x = add(fragments.x, plus(f32x4.convert_i32x4_s(columns), 0.5 - 0.5 * <f32>view.width));
    fragments.y = add(fragments.y, plus(f32x4.convert_i32x4_s(rows), 0.5 - 0.5 * <f32>view.height));
    const values = shade(changetype<Thing>(batch.thing), batch.corners);
    const at = offsetsOf(columns, rows);
    values.transpose();
    addTo(sums + i32x4.extract_lane(at, 0), values.x);
    if (count > 1) addTo(sums + i32x4.extract_lane(at, 1), values.y);
    if (count > 2) addTo(sums + i32x4.extract_lane(at, 2), values.z);
    if (count > 3) addTo(sums + i32x4.extract_lane(at, 3), values.w);
  }
}

function addOwner(thing: usize, corners: usize, fragment: i32): void {
  if (!corners) {
    addFragment(0, 0, 0, fragment);
    return;
  }
  const own = changetype<Thing>(thing);
  const place = i32x4.extract_lane(own.offset, 0) + i32x4.extract_lane(own.offset, 2);
  addFragment(1 + <i32>((corners - own.corners) / CORNER) + (place >> 8), thing, corners, fragment);
}

/**
 * Sets each pixel of `target`, a v128, to the sum of what `shadeFour` gives for its fragments. Samples that no triangle
 * covers are a fragment with no corners. A pixel that has only those is left as it is, unless `withEmpty`.
 */
export function sumFragments(
  from: View,
  target: usize,
  withEmpty: bool,
  shadeFour: (thing: Thing, corners: usize) => Quad,
): void {
  view = from;
  sums = target;
  shade = shadeFour;
  fillMiddles();
  openBatches(shadeBatch);
  const owners = from.owners;
  const things = from.things;
  for (let row = 0, at = 0; row < from.height; row++) {
    for (let column = 0, width = from.width; column < width; column++, at += 16) {
      const triangles = v128.load(owners + at);
      if (!(withEmpty || v128.any_true(triangles))) continue;
      const shown = things ? v128.load(things + at) : i32x4.splat(<i32>from.loneThing);
      const own = v128.andnot(shown, i32x4.eq(triangles, splat(0)));
      v128.store(target + at, splat(0));
      for (let left = 15; left; ) {
        const corners = load<usize>(owners + at + (ctz(left) << 2));
        const thing = corners ? (things ? load<usize>(things + at + (ctz(left) << 2)) : from.loneThing) : 0;
        const same = v128.and(i32x4.eq(triangles, i32x4.splat(<i32>corners)), i32x4.eq(own, i32x4.splat(<i32>thing)));
        addOwner(thing, corners, i32x4.bitmask(same) | (column << COLUMN_SHIFT) | (row << ROW_SHIFT));
        left &= ~i32x4.bitmask(same);
      }
    }
  }
  closeBatches();
}
