// Pictures with a v128 for each pixel: blurring them, and developing radiances into bytes.
import { Quad } from '../quad';
import { add, addTo, lerp, lerps, mul, over, plus, positive, scale, splat, squared, storeRgbs, sub } from '../simd';
import { packedSrgb } from '../texture';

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
const light = changetype<Quad>(memory.data(64, 16));

/** A toe and a long shoulder, as film has. Narkowicz, "ACES filmic tone mapping curve". */
function exposed(value: v128): v128 {
  return over(mul(value, plus(scale(value, 2.51), 0.1)), plus(mul(value, plus(scale(value, 2.43), 0.72)), 0.2));
}

/** Pixels along the side of a cell of the halo, which is too soft to need more. `develop` takes as many at a step. */
const HALO_CELL = 4;

function gatherHalo(radiances: usize, width: i32, height: i32, from: f32, halo: usize, columns: i32): void {
  for (let row = 0, at = radiances; row < height; row++) {
    for (let column = 0; column < width; column++, at += 16) {
      addTo(halo + (((row / HALO_CELL) * columns + column / HALO_CELL) << 4), positive(plus(v128.load(at), -from)));
    }
  }
}

/**
 * Writes three bytes a pixel, and up to three pixels past the end, with a halo round what is brighter than `haloFrom`.
 * `halo` and `spare` have the room of the radiances.
 */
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
  for (let row = 0; row < height; row++) {
    const down = max<f32>(0, (<f32>row + 0.5) / <f32>HALO_CELL - 0.5);
    for (let cell = 0, upper = halo + ((<i32>down * columns) << 4); cell < columns << 4; cell += 16) {
      const mixed = lerp(v128.load(upper + cell), v128.load(upper + cell + (columns << 4)), down - floor(down));
      v128.store(spare + cell, scale(mixed, HALO / (sqrt<f32>(haloFrom) * <f32>(HALO_CELL * HALO_CELL))));
    }
    const fromMiddle = <f32>row / <f32>height - 0.5;
    for (let column = 0, at = row * width; column < width; column += HALO_CELL, at += HALO_CELL) {
      const cell = spare + (column << 2);
      const own = v128.load(cell);
      const left = column ? v128.load(cell - 16) : own;
      const from = radiances + (at << 4);
      light.setLanes(
        add(v128.load(from), lerp(own, left, 0.375)),
        add(v128.load(from, 16), lerp(own, left, 0.125)),
        add(v128.load(from, 32), lerp(own, v128.load(cell, 16), 0.125)),
        add(v128.load(from, 48), lerp(own, v128.load(cell, 16), 0.375)),
      );
      const across = plus(scale(plus(f32x4(0, 1, 2, 3), <f32>column), 1 / <f32>width), -0.5);
      light.scale(plus(scale(squared(across), -VIGNETTE), 1 - VIGNETTE * fromMiddle * fromMiddle));
      light.setXyz(positive(light.x), positive(light.y), positive(light.z));
      // A little of the curve acts on brightness alone, which keeps a lamp's hue.
      const grey = plus(light.along(f32x4(0.3, 0.55, 0.15, 0)), 1e-6);
      const gain = over(exposed(grey), grey);
      for (let k = 0; k < 3; k++) light[k] = lerps(exposed(light[k]), mul(light[k], gain), splat(0.3));
      storeRgbs(bytes + at * 3, packedSrgb(light));
    }
  }
}
