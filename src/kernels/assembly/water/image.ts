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

/** Over the root of its threshold, so that it is stronger in the dark. */
const HALO: f32 = 0.237;
const HALO_SHARE_OF_HEIGHT: f32 = 0.014;
const VIGNETTE: f32 = 0.55;
const pixel = memory.data(4, 4);

/** A toe and a long shoulder, as film has. Narkowicz, "ACES filmic tone mapping curve". */
function exposed(light: v128): v128 {
  const rising = mul(light, add(scale(light, 2.51), splat(0.1)));
  return f32x4.div(rising, add(mul(light, add(scale(light, 2.43), splat(0.72))), splat(0.2)));
}

/** Pixels along the side of a cell of the halo, which is too soft to need more. */
const HALO_CELL = 4;

function gatherHalo(radiances: usize, width: i32, height: i32, from: f32, halo: usize, columns: i32): void {
  for (let row = 0, at = radiances; row < height; row++) {
    for (let column = 0; column < width; column++, at += 16) {
      const cell = halo + (((row / HALO_CELL) * columns + column / HALO_CELL) << 4);
      v128.store(cell, add(v128.load(cell), most(splat(0), sub(v128.load(at), splat(from)))));
    }
  }
}

/** Writes three bytes a pixel, with a halo round what is brighter than `haloFrom`. `halo` and `spare` have the room of the radiances. */
export function develop(
  radiances: usize,
  width: i32,
  height: i32,
  haloFrom: f32,
  halo: usize,
  spare: usize,
  bytes: usize,
): void {
  const columns = width / HALO_CELL + 2;
  const rows = height / HALO_CELL + 2;
  memory.fill(halo, 0, (columns * rows) << 4);
  gatherHalo(radiances, width, height, haloFrom, halo, columns);
  blur(halo, columns, rows, max(1, <i32>((HALO_SHARE_OF_HEIGHT * <f32>height) / <f32>HALO_CELL)), spare);
  for (let row = 0, at = 0; row < height; row++) {
    const down = max<f32>(0, (<f32>row + 0.5) / <f32>HALO_CELL - 0.5);
    for (let cell = 0, upper = halo + ((<i32>down * columns) << 4); cell < columns << 4; cell += 16) {
      const mixed = lerp(v128.load(upper + cell), v128.load(upper + cell + (columns << 4)), down - floor(down));
      v128.store(spare + cell, scale(mixed, HALO / (sqrt<f32>(haloFrom) * <f32>(HALO_CELL * HALO_CELL))));
    }
    for (let column = 0; column < width; column++, at++) {
      const across = max(0, 2 * column + 1 - HALO_CELL);
      const left = spare + ((across / (2 * HALO_CELL)) << 4);
      const glow = lerp(
        v128.load(left),
        v128.load(left, 16),
        (0.5 * <f32>(across & (2 * HALO_CELL - 1))) / <f32>HALO_CELL,
      );
      const place = f32x4(<f32>column / <f32>width - 0.5, <f32>row / <f32>height - 0.5, 0, 0);
      const light = add(v128.load(radiances + (at << 4)), glow);
      const dimmed = most(splat(0), scale(light, 1 - VIGNETTE * dot(place, place)));
      // A little of the curve acts on brightness alone, which keeps a lamp's hue.
      const grey = splat(dot(dimmed, f32x4(0.3, 0.55, 0.15, 0)) + 1e-6);
      const shown = lerp(exposed(dimmed), mul(dimmed, f32x4.div(exposed(grey), grey)), 0.3);
      store<i32>(pixel, bytesOf(f32x4.convert_i32x4_s(encoded(shown))));
      copyRgb(bytes + at * 3, pixel);
    }
  }
}
