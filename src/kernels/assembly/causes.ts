// The shared route's page of causes: openness, wear and grime for each texel of a level's own atlas.
import { EMPTY } from './page';
import { exposure, shelter } from './probe';
import { CORNER, interpolate, NORMAL, PIXEL, POSITION, TANGENT, TRIANGLE } from './records';
import { add, least, most, normalize, scale, splat, storeRgb, sub, w, x, y, z } from './simd';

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

/** Neighbours whose runoff differs by more than this have the edge of a streak between them. */
const STREAK: f32 = 0.03;

/** The sum of the probes on the four sides. Its w counts them. */
function sumAround(at: usize, pitch: i32): v128 {
  return add(add(v128.load(at - 16), v128.load(at, 16)), add(v128.load(at - pitch), v128.load(at + pitch)));
}

function isAtStreak(at: usize, pitch: i32): bool {
  const lowest = least(
    least(v128.load(at - 16), v128.load(at, 16)),
    least(v128.load(at - pitch), v128.load(at + pitch)),
  );
  const highest = most(most(v128.load(at - 16), v128.load(at, 16)), most(v128.load(at - pitch), v128.load(at + pitch)));
  return z(highest) - z(lowest) > STREAK;
}

/**
 * Stores openness, exposure, runoff and 1. The black texels of a chessboard each trace a quarter of the rays, so that the
 * four round a white one have traced them all. That one traces its own only at the edge of an island or a streak.
 */
function probe(corners: usize, column: i32, row: i32, at: usize, pitch: i32): void {
  const weights = weightsAt(corners, column, row);
  const point = interpolate(corners, POSITION, x(weights), y(weights));
  const part = load<f32>(corners, 12);
  const around = sumAround(at, pitch);
  let open = x(around) / w(around);
  let runoff = z(around) / w(around);
  if (w(around) < 3 || isAtStreak(at, pitch)) {
    const normal = normalize(interpolate(corners, NORMAL, x(weights), y(weights)));
    const sheltered = shelter(point, normal, part, 2 * ((column + row) & 2) + 4 * ((column - row) & 2), true);
    open = (x(around) + x(sheltered)) / (w(around) + 1);
    runoff = y(sheltered);
  }
  v128.store(at, f32x4(open, exposure(point, part), runoff, 1));
}

function causesAt(corners: usize, column: i32, row: i32, at: usize, pitch: i32): v128 {
  const weights = weightsAt(corners, column, row);
  const authored = interpolate(corners, TANGENT, x(weights), y(weights));
  const own = v128.load(at);
  const around = sumAround(at, pitch);
  const open = (column + row) & 1 || !w(around) ? x(own) : x(around) / w(around);
  return f32x4(open, x(authored) + y(own) * y(own) * open, y(authored) + z(own), 0);
}

const BLACK = 0;
const WHITE = 1;
const ALL = 2;

/** The corners have an archetype's red and green masks in place of tangents. `probes` has a v128 of zeros for each texel. */
export function paintCauses(owners: usize, size: i32, corners: usize, probes: usize, page: usize): void {
  for (let pass = BLACK; pass <= ALL; pass++) {
    for (let row = 1; row < size - 1; row++) {
      for (let column = 1, texel = row * size + 1; column < size - 1; column++, texel++) {
        const owner = load<i32>(owners + (texel << 2));
        if (owner === EMPTY) continue;
        const triangle = corners + owner * TRIANGLE;
        const at = probes + (texel << 4);
        if (pass === ALL) storeRgb(page + texel * 3, causesAt(triangle, column, row, at, size << 4));
        else if (((column + row) & WHITE) === pass) probe(triangle, column, row, at, size << 4);
      }
    }
  }
}
