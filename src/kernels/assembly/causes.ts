// The shared route's page of causes: openness, wear and grime for each texel of a level's own atlas.
import { EMPTY } from './page';
import { exposure, shelter } from './probe';
import { CORNER, interpolate, NORMAL, PIXEL, POSITION, TANGENT, TRIANGLE } from './records';
import { add, most, normalize, scale, splat, storeRgb, sub, w, x, y, z } from './simd';

/** The weights of the second and third corners at a texel's centre, brought into the triangle. */
function weightsAt(corners: usize, column: i32, row: i32): v128 {
  const first = v128.load(corners, PIXEL);
  const toSecond = sub(v128.load(corners, CORNER + PIXEL), first);
  const toThird = sub(v128.load(corners, 2 * CORNER + PIXEL), first);
  const offset = sub(f32x4(<f32>column + 0.5, <f32>row + 0.5, 0, 0), first);
  const area = x(toSecond) * y(toThird) - y(toSecond) * x(toThird);
  const second = (x(offset) * y(toThird) - y(offset) * x(toThird)) / area;
  const third = (x(toSecond) * y(offset) - y(toSecond) * x(offset)) / area;
  const weights = most(splat(0.01), f32x4(second, third, 1 - second - third, 0));
  return scale(weights, 1 / (x(weights) + y(weights) + z(weights)));
}

/** Openness, from a quarter of the rays; exposure; runoff; and 1. */
function probe(corners: usize, column: i32, row: i32, weights: v128): v128 {
  const point = interpolate(corners, POSITION, x(weights), y(weights));
  const normal = normalize(interpolate(corners, NORMAL, x(weights), y(weights)));
  const part = load<f32>(corners, 12);
  const sheltered = shelter(point, normal, part, 4 * (column & 1) + 8 * (row & 1), true);
  return f32x4(x(sheltered), exposure(point, part), y(sheltered), 1);
}

/** The corners have an archetype's red and green masks in place of tangents. `probes` has a v128 of zeros for each texel. */
export function paintCauses(owners: usize, size: i32, corners: usize, probes: usize, page: usize): void {
  for (let pass = 0; pass < 2; pass++) {
    for (let row = 1; row < size - 1; row++) {
      for (let column = 1, texel = row * size + 1; column < size - 1; column++, texel++) {
        const owner = load<i32>(owners + (texel << 2));
        if (owner === EMPTY) continue;
        const triangle = corners + owner * TRIANGLE;
        const weights = weightsAt(triangle, column, row);
        const at = probes + (texel << 4);
        if (pass)
          storeRgb(page + texel * 3, causesAt(at, size << 4, interpolate(triangle, TANGENT, x(weights), y(weights))));
        else v128.store(at, probe(triangle, column, row, weights));
      }
    }
  }
}

function causesAt(at: usize, pitch: i32, authored: v128): v128 {
  let total = splat(0);
  for (let down = -1; down <= 1; down++) {
    const row = at + down * pitch;
    const across = add(add(v128.load(row - 16), v128.load(row, 16)), scale(v128.load(row), 2));
    total = add(total, scale(across, down ? 1 : 2));
  }
  const own = v128.load(at);
  const open = x(total) / w(total);
  return f32x4(open, x(authored) + y(own) * y(own) * open, y(authored) + z(own), 0);
}
