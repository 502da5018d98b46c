// Bilinear, repeating reads of a Texture.
import { Quad } from './quad';
import { Texture } from './records';
import { add, channelOf, lerps, loadBytes, mul, packed, saturate, scale, splat, sub, wordsAt, xs, ys } from './simd';

/** The index before each, where the one before 0 is the last. */
function before(indices: v128, count: v128): v128 {
  return i32x4.sub(i32x4.add(indices, v128.and(count, i32x4.eq(indices, i32x4.splat(0)))), i32x4.splat(1));
}

function wrapped(indices: v128, count: v128): v128 {
  return v128.and(indices, i32x4.lt_s(indices, count));
}

/** One channel, from 0 to 255, between four texels' words: the upper two and then the lower two. */
export function between(a: v128, b: v128, c: v128, d: v128, channel: i32, toRight: v128, toLower: v128): v128 {
  const upper = lerps(channelOf(a, channel), channelOf(b, channel), toRight);
  return lerps(upper, lerps(channelOf(c, channel), channelOf(d, channel), toRight), toLower);
}

/** Adds to `sum` the four channels at (u, v), as 0..1, times `weight`. In an RGB texture the fourth means nothing. */
export function addSample(sum: Quad, texture: Texture, u: v128, v: v128, weight: v128): void {
  const width = i32x4.splat(texture.width);
  const height = i32x4.splat(texture.height);
  const across = add(mul(sub(u, f32x4.floor(u)), f32x4.convert_i32x4_s(width)), splat(0.5));
  const down = add(mul(sub(v, f32x4.floor(v)), f32x4.convert_i32x4_s(height)), splat(0.5));
  const columns = i32x4.trunc_sat_f32x4_s(across);
  const rows = i32x4.trunc_sat_f32x4_s(down);
  const channels = i32x4.splat(texture.channels);
  const pitch = i32x4.splat(texture.width * texture.channels);
  const left = i32x4.mul(before(columns, width), channels);
  const right = i32x4.mul(wrapped(columns, width), channels);
  const upper = i32x4.mul(before(rows, height), pitch);
  const lower = i32x4.mul(wrapped(rows, height), pitch);
  const a = wordsAt(texture.pixels, i32x4.add(upper, left));
  const b = wordsAt(texture.pixels, i32x4.add(upper, right));
  const c = wordsAt(texture.pixels, i32x4.add(lower, left));
  const d = wordsAt(texture.pixels, i32x4.add(lower, right));
  const toRight = sub(across, f32x4.convert_i32x4_s(columns));
  const toLower = sub(down, f32x4.convert_i32x4_s(rows));
  const perByte = scale(weight, 1.0 / 255);
  sum.x = add(sum.x, mul(between(a, b, c, d, 0, toRight, toLower), perByte));
  sum.y = add(sum.y, mul(between(a, b, c, d, 1, toRight, toLower), perByte));
  sum.z = add(sum.z, mul(between(a, b, c, d, 2, toRight, toLower), perByte));
  sum.w = add(sum.w, mul(between(a, b, c, d, 3, toRight, toLower), perByte));
}

/** As `addSample` of the first point alone, at a third of the cost. Gives its four channels, as 0..1. */
export function sampleFirst(texture: Texture, u: v128, v: v128): v128 {
  const sides = i32x4(texture.width, texture.height, texture.width, texture.height);
  const place = v128.shuffle<f32>(u, v, 0, 4, 0, 4);
  const at = add(mul(sub(place, f32x4.floor(place)), f32x4.convert_i32x4_s(sides)), splat(0.5));
  const whole = i32x4.trunc_sat_f32x4_s(at);
  const pitch = texture.width * texture.channels;
  const steps = i32x4(texture.channels, pitch, texture.channels, pitch);
  const offsets = i32x4.mul(v128.shuffle<i32>(before(whole, sides), wrapped(whole, sides), 0, 1, 4, 5), steps);
  const left = texture.pixels + i32x4.extract_lane(offsets, 0);
  const right = texture.pixels + i32x4.extract_lane(offsets, 2);
  const upper = i32x4.extract_lane(offsets, 1);
  const lower = i32x4.extract_lane(offsets, 3);
  const shares = sub(at, f32x4.convert_i32x4_s(whole));
  const above = lerps(loadBytes(left + upper), loadBytes(right + upper), xs(shares));
  const below = lerps(loadBytes(left + lower), loadBytes(right + lower), xs(shares));
  return scale(lerps(above, below, ys(shares)), 1.0 / 255);
}

const SRGB_STEPS = 4095;
const linearOfByte = memory.data(256 * 4, 16);
const byteOfLinear = memory.data(SRGB_STEPS + 4, 16);

export function fillColorTables(): void {
  for (let byte = 0; byte < 256; byte++) {
    const srgb = <f64>byte / 255;
    store<f32>(
      linearOfByte + (byte << 2),
      <f32>(srgb <= 0.04045 ? srgb / 12.92 : Math.exp(2.4 * Math.log((srgb + 0.055) / 1.055))),
    );
  }
  for (let step = 0; step <= SRGB_STEPS; step++) {
    const light = <f64>step / SRGB_STEPS;
    store<u8>(
      byteOfLinear + step,
      <u8>(0.5 + 255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * Math.exp(Math.log(light) / 2.4) - 0.055)),
    );
  }
}

/** From linear light to sRGB, as whole numbers up to 255. */
export function encoded(light: v128): v128 {
  const steps = i32x4.trunc_sat_f32x4_s(add(scale(saturate(light), <f32>SRGB_STEPS), splat(0.5)));
  return v128.and(wordsAt(byteOfLinear, steps), i32x4.splat(255));
}

/** Four words of sRGB. */
export function packedSrgb(light: Quad): v128 {
  return packed(encoded(light.x), encoded(light.y), encoded(light.z));
}

/** Decodes a sample of an sRGB texture. */
export function linear(srgb: v128): v128 {
  const offsets = i32x4.shl(i32x4.trunc_sat_f32x4_s(add(scale(srgb, 255), splat(0.5))), 2);
  return wordsAt(linearOfByte, offsets);
}

/** Decodes a sample of a normal map. */
export function signed(channel: v128): v128 {
  return sub(add(channel, channel), splat(1));
}
