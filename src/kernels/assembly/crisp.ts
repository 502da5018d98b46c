// Draws together the edges of a magnified page. `mkCrispShift`, in src/shader/crisp.ts, is its twin on the GPU.
import { CRISP_FLOOR, CRISP_PIXELS, CRISP_REACH, FRAY, FRAY_FROM } from '../../shader/constants';
import { Quad } from './quad';
import { Texture } from './records';
import { add, betweenCells, least, most, mul, over, plus, positive, scale, splat, squared, sub } from './simd';

function zigzag(at: v128): v128 {
  return f32x4.abs(sub(at, f32x4.nearest(at)));
}

/** From -1 to 1, with a grain of about a texel. */
function fraying(across: v128, down: v128): v128 {
  const first = zigzag(
    add(add(scale(across, 0.53), scale(down, 0.19)), scale(zigzag(sub(scale(down, 0.37), scale(across, 0.13))), 2.7)),
  );
  const second = zigzag(
    add(sub(scale(down, 0.61), scale(across, 0.23)), scale(zigzag(add(scale(across, 0.41), scale(down, 0.11))), 3.1)),
  );
  return plus(scale(add(first, second), 2), -1);
}

function greenAt(map: Texture, across: v128, down: v128): v128 {
  const column = least(splat(<f32>map.width - 1.001), positive(plus(across, -0.5)));
  const row = least(splat(<f32>map.height - 1.001), positive(plus(down, -0.5)));
  return scale(betweenCells(map.pixels + 1, map.channels, map.width * map.channels, column, row, true), 1.0 / 255);
}

/** Moves `place`, which is in texels, away from the nearest edge. A texel covers `pixels` pixels. */
export function moveOffEdge(place: Quad, color: Texture, finish: Texture, pixels: f32): void {
  const gain = (pixels / <f32>CRISP_PIXELS - 1) / <f32>(2 * CRISP_REACH);
  if (gain <= 0) return;
  const left = greenAt(color, plus(place.x, -1), place.y);
  const right = greenAt(color, plus(place.x, 1), place.y);
  const upper = greenAt(color, place.x, plus(place.y, -1));
  const lower = greenAt(color, place.x, plus(place.y, 1));
  const across = sub(right, left);
  const down = sub(lower, upper);
  const step = f32x4.sqrt(plus(add(squared(across), squared(down)), <f32>(CRISP_FLOOR * CRISP_FLOOR)));
  const crest = sub(scale(greenAt(color, place.x, place.y), 4), add(add(left, right), add(upper, lower)));
  const fray = scale(
    positive(plus(greenAt(finish, place.x, place.y), <f32>-FRAY_FROM)),
    <f32>FRAY * min<f32>(1, 0.5 * gain),
  );
  const side = scale(add(over(crest, step), mul(fray, fraying(place.x, place.y))), gain);
  const shift = over(scale(least(splat(1), most(splat(-1), side)), <f32>CRISP_REACH * min<f32>(1, 2 * gain)), step);
  place.x = add(place.x, mul(across, shift));
  place.y = add(place.y, mul(down, shift));
}
