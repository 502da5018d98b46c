// Bilinear, repeating reads of a Texture.
import { Quad } from './quad';
import { Texture } from './records';
import { add, lerp, lerps, loadBytes, mul, saturate, scale, splat, sub, wordsAt } from './simd';

/** The index before each, where the one before 0 is the last. */
function before(indices: v128, count: v128): v128 {
  return i32x4.sub(i32x4.add(indices, v128.and(count, i32x4.eq(indices, i32x4.splat(0)))), i32x4.splat(1));
}

function wrapped(indices: v128, count: v128): v128 {
  return v128.and(indices, i32x4.lt_s(indices, count));
}

function lowBytes(pixels: v128): v128 {
  return f32x4.convert_i32x4_s(v128.and(pixels, i32x4.splat(255)));
}

/** Adds to `sum` the four channels at (u, v), as 0..1, times `weight`. In an RGB texture the fourth means nothing. */
export function addSample(sum: Quad, texture: Texture, u: v128, v: v128, weight: v128): void {
  const width = i32x4.splat(texture.width);
  const height = i32x4.splat(texture.height);
  const across = add(mul(sub(u, f32x4.floor(u)), f32x4.convert_i32x4_s(width)), splat(0.5));
  const down = add(mul(sub(v, f32x4.floor(v)), f32x4.convert_i32x4_s(height)), splat(0.5));
  const columns = i32x4.trunc_sat_f32x4_s(across);
  const rows = i32x4.trunc_sat_f32x4_s(down);
  const pixels = i32x4.splat(<i32>texture.pixels);
  const channels = i32x4.splat(texture.channels);
  const pitch = i32x4.splat(texture.width * texture.channels);
  const left = i32x4.add(pixels, i32x4.mul(before(columns, width), channels));
  const right = i32x4.add(pixels, i32x4.mul(wrapped(columns, width), channels));
  const upper = i32x4.mul(before(rows, height), pitch);
  const lower = i32x4.mul(wrapped(rows, height), pitch);
  let a = wordsAt(i32x4.add(upper, left));
  let b = wordsAt(i32x4.add(upper, right));
  let c = wordsAt(i32x4.add(lower, left));
  let d = wordsAt(i32x4.add(lower, right));
  const toRight = sub(across, f32x4.convert_i32x4_s(columns));
  const toLower = sub(down, f32x4.convert_i32x4_s(rows));
  const perByte = scale(weight, 1.0 / 255);
  for (let field = changetype<usize>(sum); field < changetype<usize>(sum) + 64; field += 16) {
    const value = lerps(lerps(lowBytes(a), lowBytes(b), toRight), lerps(lowBytes(c), lowBytes(d), toRight), toLower);
    v128.store(field, add(v128.load(field), mul(value, perByte)));
    a = i32x4.shr_u(a, 8);
    b = i32x4.shr_u(b, 8);
    c = i32x4.shr_u(c, 8);
    d = i32x4.shr_u(d, 8);
  }
}

/** The four channels at one place, as 0..1. Its sides must be powers of two. */
export function texelAt(texture: Texture, u: f32, v: f32): v128 {
  const across = (u - floor(u)) * <f32>texture.width + 0.5;
  const down = (v - floor(v)) * <f32>texture.height + 0.5;
  const left = texture.pixels + ((<i32>across - 1) & (texture.width - 1)) * texture.channels;
  const right = texture.pixels + (<i32>across & (texture.width - 1)) * texture.channels;
  const upper = ((<i32>down - 1) & (texture.height - 1)) * texture.width * texture.channels;
  const lower = (<i32>down & (texture.height - 1)) * texture.width * texture.channels;
  const above = lerp(loadBytes(left + upper), loadBytes(right + upper), across - floor(across));
  const below = lerp(loadBytes(left + lower), loadBytes(right + lower), across - floor(across));
  return scale(lerp(above, below, down - floor(down)), 1.0 / 255);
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
  return v128.and(wordsAt(i32x4.add(steps, i32x4.splat(<i32>byteOfLinear))), i32x4.splat(255));
}

/** Decodes a sample of an sRGB texture. */
export function linear(srgb: v128): v128 {
  const offsets = i32x4.shl(i32x4.trunc_sat_f32x4_s(add(scale(srgb, 255), splat(0.5))), 2);
  return wordsAt(i32x4.add(offsets, i32x4.splat(<i32>linearOfByte)));
}

/** Decodes a sample of a normal map. */
export function signed(channel: v128): v128 {
  return sub(add(channel, channel), splat(1));
}
