// Short names for f32x4 arithmetic. A vector is either xyzw, or one coordinate of four things.
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}
export function scale(a: v128, factor: f32): v128 {
  return f32x4.mul(a, f32x4.splat(factor));
}
export function least(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}
export function most(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}
/** Also turns NaN into 0. */
export function saturate(a: v128): v128 {
  return least(splat(1), most(splat(0), a));
}
export function lerp(a: v128, b: v128, share: f32): v128 {
  return add(a, scale(sub(b, a), share));
}
export function lerps(a: v128, b: v128, shares: v128): v128 {
  return add(a, mul(sub(b, a), shares));
}
export function x(a: v128): f32 {
  return f32x4.extract_lane(a, 0);
}
export function y(a: v128): f32 {
  return f32x4.extract_lane(a, 1);
}
export function z(a: v128): f32 {
  return f32x4.extract_lane(a, 2);
}
export function w(a: v128): f32 {
  return f32x4.extract_lane(a, 3);
}
/** One lane in all four. */
export function xs(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 0, 0, 0, 0);
}
export function ys(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 1, 1, 1);
}
export function zs(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 2, 2, 2, 2);
}
export function ws(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 3, 3, 3, 3);
}
export function over(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}
export function plus(a: v128, term: f32): v128 {
  return f32x4.add(a, f32x4.splat(term));
}
export function oneMinus(a: v128): v128 {
  return sub(splat(1), a);
}
export function squared(a: v128): v128 {
  return mul(a, a);
}
export function positive(a: v128): v128 {
  return most(splat(0), a);
}
export function isPositive(a: v128): v128 {
  return f32x4.gt(a, splat(0));
}
export function dot(a: v128, b: v128): f32 {
  const product = mul(a, b);
  return x(product) + y(product) + z(product);
}
export function total(a: v128): f32 {
  return x(a) + y(a) + z(a) + w(a);
}
export function eased(from: f32, to: f32, value: f32): f32 {
  const share = x(saturate(splat((value - from) / (to - from))));
  return share * share * (3 - 2 * share);
}
/** As `eased`, for four values that are already shares of their ranges. */
export function smoothed(shares: v128): v128 {
  const share = saturate(shares);
  return mul(squared(share), sub(splat(3), add(share, share)));
}
export function ramp(from: f32, to: f32, values: v128): v128 {
  return smoothed(scale(plus(values, -from), 1 / (to - from)));
}
export function fifthPower(values: v128): v128 {
  return mul(squared(squared(values)), values);
}
export function cross(a: v128, b: v128): v128 {
  const turned = sub(mul(a, yzx(b)), mul(yzx(a), b));
  return yzx(turned);
}
function yzx(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 2, 0, 3);
}
export function normalize(a: v128): v128 {
  return scale(a, 1 / sqrt<f32>(dot(a, a) + 1e-30));
}
/** Four dot products, of vectors held a coordinate at a time. */
export function dots(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return add(add(mul(ax, bx), mul(ay, by)), mul(az, bz));
}
/** One coordinate of four cross products. */
export function minor(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub(mul(a, b), mul(c, d));
}

const spill = memory.data(16, 16);
export function lane(a: v128, index: i32): f32 {
  v128.store(spill, a);
  return load<f32>(spill + (index << 2));
}

/** Stores four vectors, a coordinate at a time. */
export function storeVectors(at: usize, xs: v128, ys: v128, zs: v128): void {
  v128.store(at, xs);
  v128.store(at, ys, 16);
  v128.store(at, zs, 32);
}

/** Dot products with one of the vectors that `storeVectors` stored. `at` is the address of its x. */
export function dotsWithStored(at: usize, xs: v128, ys: v128, zs: v128): v128 {
  return dots(v128.load32_splat(at), v128.load32_splat(at, 16), v128.load32_splat(at, 32), xs, ys, zs);
}

export function storeWhere(at: usize, values: v128, mask: v128): void {
  v128.store(at, v128.bitselect(values, v128.load(at), mask));
}

export function addTo(at: usize, value: v128): void {
  v128.store(at, add(v128.load(at), value));
}

export function copyRgb(to: usize, from: usize): void {
  store<u16>(to, load<u16>(from));
  store<u8>(to, load<u8>(from, 2), 2);
}

/** The 32 bits at each of four offsets from `base`. */
export function wordsAt(base: usize, offsets: v128): v128 {
  let words = v128.load32_zero(base + i32x4.extract_lane(offsets, 0));
  words = v128.load32_lane(base + i32x4.extract_lane(offsets, 1), words, 1);
  words = v128.load32_lane(base + i32x4.extract_lane(offsets, 2), words, 2);
  return v128.load32_lane(base + i32x4.extract_lane(offsets, 3), words, 3);
}

export function storeWordsAt(base: usize, offsets: v128, words: v128): void {
  v128.store32_lane(base + i32x4.extract_lane(offsets, 0), words, 0);
  v128.store32_lane(base + i32x4.extract_lane(offsets, 1), words, 1);
  v128.store32_lane(base + i32x4.extract_lane(offsets, 2), words, 2);
  v128.store32_lane(base + i32x4.extract_lane(offsets, 3), words, 3);
}

/** One byte of each of four words, as 0..255. */
export function channelOf(words: v128, channel: i32): v128 {
  return f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(words, channel << 3), i32x4.splat(255)));
}

/** Four words, from a whole number for each of their three lowest bytes. */
export function packed(red: v128, green: v128, blue: v128): v128 {
  return v128.or(red, v128.or(i32x4.shl(green, 8), i32x4.shl(blue, 16)));
}

/** To the nearest whole numbers from 0 to 255. */
export function rounded(values: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(least(splat(255), positive(plus(values, 0.5))));
}

/** Four values from 0 to 255, rounded, as one word. */
export function bytesOf(values: v128): i32 {
  const words = i32x4.trunc_sat_f32x4_s(add(values, splat(0.5)));
  const halves = i16x8.narrow_i32x4_s(words, words);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
}

/** The three lowest bytes of each of four words, side by side. */
export function storeRgbs(at: usize, words: v128): void {
  const bytes = i8x16.shuffle(words, words, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
  v128.store64_lane(at, bytes, 0);
  v128.store32_lane(at + 8, bytes, 2);
}

function cellsAt(grid: usize, offsets: v128, areBytes: bool): v128 {
  const words = wordsAt(grid, offsets);
  return areBytes ? channelOf(words, 0) : words;
}

/** Reads a grid of f32, or of bytes, between its cells, which lie `step` and `pitch` bytes apart. Every place must be inside it. */
export function betweenCells(
  grid: usize,
  step: i32,
  pitch: i32,
  across: v128,
  down: v128,
  areBytes: bool = false,
): v128 {
  const columns = i32x4.trunc_sat_f32x4_s(across);
  const rows = i32x4.trunc_sat_f32x4_s(down);
  const at = i32x4.add(i32x4.mul(columns, i32x4.splat(step)), i32x4.mul(rows, i32x4.splat(pitch)));
  const toRight = sub(across, f32x4.floor(across));
  const upper = lerps(cellsAt(grid, at, areBytes), cellsAt(grid + step, at, areBytes), toRight);
  const lower = lerps(cellsAt(grid + pitch, at, areBytes), cellsAt(grid + pitch + step, at, areBytes), toRight);
  return lerps(upper, lower, sub(down, f32x4.floor(down)));
}

/** Four bytes as 0..255. */
export function loadBytes(at: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(at))));
}

/** Stores xyz, each 0..1, as three bytes. */
export function storeRgb(at: usize, value: v128): void {
  const bytes = bytesOf(scale(saturate(value), 255));
  store<u16>(at, bytes);
  store<u8>(at, bytes >> 16, 2);
}

/** Quicker than `max` and `min`, which look out for NaN. */
export function larger(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}
export function smaller(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}
