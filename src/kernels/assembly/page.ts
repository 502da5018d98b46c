// Whole-page passes. `owners` holds an i32 a texel: its triangle, or EMPTY.
import { MAX_SLOPE } from '../../shader/constants';
import { CORNER, PIXEL, TRIANGLE } from './records';
import {
  add,
  least,
  loadBytes,
  most,
  mul,
  normalize,
  plus,
  scale,
  splat,
  storeRgb,
  storeWhere,
  sub,
  x,
  xs,
  y,
  ys,
  z,
  zs,
} from './simd';

export const EMPTY = -1;
/** A texel this near a triangle may be painted from it, so that one thinner than a texel still shows. */
const MARGIN: f32 = 0.75;

function edgeLine(from: v128, to: v128, winding: f32): v128 {
  const dx = x(to) - x(from);
  const dy = y(to) - y(from);
  const perLength = winding / sqrt<f32>(dx * dx + dy * dy + 1e-20);
  return f32x4(-dy * perLength, dx * perLength, (dy * x(from) - dx * y(from)) * perLength, 0);
}

/** Gives each texel the triangle that it is deepest inside. `depths` is working space, an f32 a texel. */
export function claimTexels(owners: usize, depths: usize, size: i32, corners: usize, triangles: i32): void {
  memory.fill(owners, 255, size * size * 4);
  for (let triangle = 0; triangle < triangles; triangle++) {
    const record = corners + triangle * TRIANGLE + PIXEL;
    const a = v128.load(record);
    const b = v128.load(record, CORNER);
    const c = v128.load(record, 2 * CORNER);
    const winding: f32 = (x(b) - x(a)) * (y(c) - y(a)) < (y(b) - y(a)) * (x(c) - x(a)) ? -1 : 1;
    const ab = edgeLine(a, b, winding);
    const bc = edgeLine(b, c, winding);
    const ca = edgeLine(c, a, winding);
    const perColumn = f32x4(x(ab), x(bc), x(ca), 0);
    const perRow = f32x4(y(ab), y(bc), y(ca), 0);
    const offset = f32x4(z(ab), z(bc), z(ca), 0);
    const low = sub(f32x4.pmin(a, f32x4.pmin(b, c)), splat(MARGIN - 0.5));
    const high = add(f32x4.pmax(a, f32x4.pmax(b, c)), splat(MARGIN - 0.5));
    const lastColumn = min(size - 1, <i32>x(high));
    for (let row = max(0, <i32>y(low)); row <= min(size - 1, <i32>y(high)); row++) {
      const rowStart = add(offset, scale(perRow, <f32>row + 0.5));
      let entered = false;
      // Where the row has passed every edge that it enters by. A slanting sliver fills little of its box.
      const entries = v128.and(f32x4.div(sub(splat(-MARGIN), rowStart), perColumn), f32x4.gt(perColumn, splat(1e-3)));
      const entry = x(most(entries, most(splat(y(entries)), splat(z(entries)))));
      for (let column = max(max(0, <i32>x(low)), <i32>entry - 1); column <= lastColumn; column += 4) {
        const columns = plus(f32x4(0.5, 1.5, 2.5, 3.5), <f32>column);
        const second = add(ys(rowStart), mul(ys(perColumn), columns));
        const third = add(zs(rowStart), mul(zs(perColumn), columns));
        const depth = least(add(xs(rowStart), mul(xs(perColumn), columns)), least(second, third));
        const isNear = v128.andnot(f32x4.lt(columns, splat(<f32>lastColumn + 1)), f32x4.lt(depth, splat(-MARGIN)));
        const at = (row * size + column) << 2;
        const isOwned = i32x4.ne(v128.load(owners + at), i32x4.splat(EMPTY));
        const isDeeper = v128.andnot(isNear, v128.and(isOwned, f32x4.ge(v128.load(depths + at), depth)));
        storeWhere(owners + at, i32x4.splat(triangle), isDeeper);
        storeWhere(depths + at, depth, isDeeper);
        entered = entered || v128.any_true(isNear);
        if (entered && !i32x4.extract_lane(isNear, 3)) break;
      }
    }
  }
  releaseMargins(owners, depths, size);
}

/** Leaves to the bleed each texel that lies just outside an island's rim, so that the padding repeats the rim. */
function releaseMargins(owners: usize, depths: usize, size: i32): void {
  for (let texel = size + 1; texel < size * (size - 1) - 1; texel++) {
    if (load<i32>(owners + (texel << 2)) === EMPTY || load<f32>(depths + (texel << 2)) >= 0) continue;
    let inside = 0;
    for (let at = (texel - size - 1) << 2, row = 0; row < 3; row++, at += size << 2) {
      const isOwned = i32x4.ne(v128.load(owners + at), i32x4.splat(EMPTY));
      inside |= i32x4.bitmask(v128.and(isOwned, f32x4.ge(v128.load(depths + at), splat(0))));
    }
    if (inside & 7) store<i32>(owners + (texel << 2), EMPTY);
  }
}

/** The rise in height over one texel, from whichever neighbours are painted. */
function rise(owners: usize, heights: usize, at: usize, step: usize): f32 {
  const hasBefore = load<i32>(owners + at - step) !== EMPTY;
  const hasAfter = load<i32>(owners + at + step) !== EMPTY;
  const change =
    load<f32>(heights + select(at + step, at, hasAfter)) - load<f32>(heights + select(at - step, at, hasBefore));
  return hasBefore && hasAfter ? change / 2 : change;
}

/** Tilts the normal map by the slope of the painted heights. */
export function emboss(owners: usize, heights: usize, normals: usize, size: i32, texelsPerMetre: f32): void {
  for (let texel = size; texel < size * (size - 1); texel++) {
    const at: usize = texel << 2;
    if (load<i32>(owners + at) === EMPTY) continue;
    // Green is up, which is towards the row before.
    const slope = scale(
      f32x4(-rise(owners, heights, at, 4), rise(owners, heights, at, size << 2), 0, 0),
      texelsPerMetre,
    );
    const normal = sub(scale(loadBytes(normals + texel * 3), 2.0 / 255), splat(1));
    const limited = f32x4.pmin(splat(<f32>MAX_SLOPE), f32x4.pmax(splat(<f32>-MAX_SLOPE), slope));
    storeRgb(normals + texel * 3, add(scale(normalize(add(normal, scale(limited, z(normal)))), 0.5), splat(0.5)));
  }
}

const NO_SOURCE = 0x3fff3fff;

/** Sources and texels are a column and a row, 16 bits each. */
function squaredGap(source: i32, column: i32, row: i32): i32 {
  const across = (source & 0xffff) - column;
  const down = (source >> 16) - row;
  return across * across + down * down;
}

/** One sweep of a vector distance transform, in the direction `step` (1 or -1). */
function sweep(sources: usize, size: i32, step: i32): void {
  const start = step > 0 ? 0 : size - 1;
  for (let row = start; <u32>row < <u32>size; row += step) {
    const line = sources + ((row * size) << 2);
    const before = row === start ? line : line - ((step * size) << 2);
    let previous = NO_SOURCE;
    for (let column = start; <u32>column < <u32>size; column += step) {
      const own = load<i32>(line + (column << 2));
      if (own === (column | (row << 16))) {
        previous = own;
        continue;
      }
      const above = load<i32>(before + (column << 2));
      const ahead = load<i32>(before + (max(0, min(size - 1, column + step)) << 2));
      const toOwn = squaredGap(own, column, row);
      const toPrevious = squaredGap(previous, column, row);
      const toAbove = squaredGap(above, column, row);
      const toAhead = squaredGap(ahead, column, row);
      const inRow = select(previous, own, toPrevious < toOwn);
      previous = select(select(ahead, above, toAhead < toAbove), inRow, min(toAbove, toAhead) < min(toOwn, toPrevious));
      store<i32>(line + (column << 2), previous);
    }
  }
}

/** Texels: the padding that repeats the rim exactly, and how far along the rim one colour may stand for the rest. It is under any gap between islands. */
const EXACT_PADDING = 3;
const PATCH = 6;

function isWithin(a: i32, b: i32, reach: i32): bool {
  return squaredGap(a, b & 0xffff, b >> 16) <= reach * reach;
}

/** After `findBleedSources`: further out, neighbours share a source. Patches cost a PNG far fewer bytes than streaks, and give the same mips. */
export function joinPatches(sources: usize, size: i32): void {
  for (let row = 1; row < size; row++) {
    for (let column = 1, at = sources + ((row * size + 1) << 2); column < size; column++, at += 4) {
      const own = load<i32>(at);
      if (isWithin(own, column | (row << 16), EXACT_PADDING)) continue;
      const above = load<i32>(at - (size << 2));
      if (isWithin(own, above, PATCH)) store<i32>(at, above);
      else if (isWithin(own, load<i32>(at - 4), PATCH)) store<i32>(at, load<i32>(at - 4));
    }
  }
}

/** Turns `owners` into each texel's nearest painted texel. */
export function findBleedSources(owners: usize, size: i32): void {
  for (let row = 0, at = owners; row < size; row++) {
    for (let column = 0; column < size; column++, at += 4) {
      store<i32>(at, load<i32>(at) === EMPTY ? NO_SOURCE : column | (row << 16));
    }
  }
  sweep(owners, size, 1);
  sweep(owners, size, -1);
}

/** Fills every unpainted texel of a map from its source. */
export function bleed(sources: usize, size: i32, map: usize, channels: i32, withAlpha: i32): void {
  for (let row = 0, at = sources, target = map; row < size; row++) {
    let last = NO_SOURCE;
    let texel = 0;
    for (let own = row << 16, end = own + size; own < end; own++, at += 4, target += channels) {
      const source = load<i32>(at);
      if (source === own || source === NO_SOURCE) continue;
      if (source !== last) texel = load<i32>(map + ((source >> 16) * size + (source & 0xffff)) * channels);
      last = source;
      store<u16>(target, texel);
      if (withAlpha) store<u16>(target, texel >> 16, 2);
      else store<u8>(target, texel >> 16, 2);
    }
  }
}
