// Pictures with a v128 for each pixel: blurring them, and developing radiances into bytes.
import { bytesOf } from '../pbr';
import { add, copyRgb, dot, lerp, most, mul, scale, splat, sub } from '../simd';
import { encoded } from '../texture';

/** A box filter along each of `lines`, whose ends repeat. */
function boxFilter(from: usize, to: usize, lines: i32, length: i32, perLine: i32, perStep: i32, radius: i32): void {
  for (let line = 0; line < lines; line++) {
    const start = from + line * perLine;
    let sum = splat(0);
    for (let at = -radius; at < radius; at++) sum = add(sum, v128.load(start + max(0, min(length - 1, at)) * perStep));
    for (let at = 0; at < length; at++) {
      sum = add(sum, v128.load(start + min(length - 1, at + radius) * perStep));
      v128.store(to + line * perLine + at * perStep, scale(sum, 1 / (2 * <f32>radius + 1)));
      sum = sub(sum, v128.load(start + max(0, at - radius) * perStep));
    }
  }
}

export function blur(image: usize, width: i32, height: i32, radius: i32, spare: usize): void {
  for (let round = 0; round < 2; round++) {
    boxFilter(image, spare, height, width, width << 4, 16, radius);
    boxFilter(spare, image, width, height, 16, width << 4, radius);
  }
}

/** What is brighter than this bleeds into the water around it. */
const HALO_FROM: f32 = 0.55;
const HALO: f32 = 0.32;
const HALO_SHARE_OF_HEIGHT: f32 = 0.014;
const VIGNETTE: f32 = 0.55;
const pixel = memory.data(4, 4);

/** A toe and a long shoulder, as film has. Narkowicz, "ACES filmic tone mapping curve". */
function exposed(light: v128): v128 {
  const rising = mul(light, add(scale(light, 2.51), splat(0.1)));
  return f32x4.div(rising, add(mul(light, add(scale(light, 2.43), splat(0.72))), splat(0.2)));
}

/** Writes three bytes a pixel. `halo` and `spare` have the room of the radiances. */
export function develop(radiances: usize, width: i32, height: i32, halo: usize, spare: usize, bytes: usize): void {
  for (let at = 0; at < (width * height) << 4; at += 16)
    v128.store(halo + at, most(splat(0), sub(v128.load(radiances + at), splat(HALO_FROM))));
  blur(halo, width, height, 1 + <i32>(HALO_SHARE_OF_HEIGHT * <f32>height), spare);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      const place = f32x4(<f32>column / <f32>width - 0.5, <f32>row / <f32>height - 0.5, 0, 0);
      const light = add(v128.load(radiances + (at << 4)), scale(v128.load(halo + (at << 4)), HALO));
      const dimmed = most(splat(0), scale(light, 1 - VIGNETTE * dot(place, place)));
      // A little of the curve acts on brightness alone, which keeps a lamp's hue.
      const grey = splat(dot(dimmed, f32x4(0.3, 0.55, 0.15, 0)) + 1e-6);
      const shown = lerp(exposed(dimmed), mul(dimmed, f32x4.div(exposed(grey), grey)), 0.3);
      store<i32>(pixel, bytesOf(f32x4.convert_i32x4_s(encoded(shown))));
      copyRgb(bytes + at * 3, pixel);
    }
  }
}
