import { NOISE_SCALE } from '../../shader/constants';
import { add, least, most, mul, scale, splat, sub, w, x, y, z } from './simd';

function scramble(keys: v128): v128 {
  let bits = i32x4.mul(v128.xor(keys, i32x4.shr_u(keys, 15)), i32x4.splat(0x2c1b3c6d));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0x297a2d39));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

function hash(columns: v128, rows: v128, seed: i32): v128 {
  const keys = i32x4.add(i32x4.mul(columns, i32x4.splat(0x27d4eb2d)), i32x4.mul(rows, i32x4.splat(0x165667b1)));
  return scramble(i32x4.add(keys, i32x4.splat(seed * 0x3c6ef372)));
}

/** Ten bits of a hash, from `shift` up, as -1..1. */
function signed(bits: v128, shift: i32): v128 {
  return scale(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(bits, 22 - shift), 22)), 1.0 / 512);
}

function fade(t: v128): v128 {
  return mul(mul(mul(t, t), t), add(mul(t, sub(scale(t, 6), splat(15))), splat(10)));
}

function slope(bits: v128, dx: v128, dy: v128): v128 {
  return add(mul(signed(bits, 0), dx), mul(signed(bits, 10), dy));
}

/** Gradient noise, about -1..1, with features one unit apart. */
export function noise3(px: f32, py: f32, pz: f32, seed: i32): f32 {
  const point = f32x4(px, py, pz, 0);
  const cell = f32x4.floor(point);
  const within = sub(point, cell);
  const columns = i32x4.add(i32x4.splat(<i32>x(cell)), i32x4(0, 1, 0, 1));
  const rows = i32x4.add(i32x4.splat(<i32>y(cell)), i32x4(0, 0, 1, 1));
  const dx = sub(splat(x(within)), f32x4(0, 1, 0, 1));
  const dy = sub(splat(y(within)), f32x4(0, 0, 1, 1));
  const below = hash(columns, rows, seed * 4099 + <i32>z(cell));
  const above = hash(columns, rows, seed * 4099 + <i32>z(cell) + 1);
  const low = add(slope(below, dx, dy), scale(signed(below, 20), z(within)));
  const high = add(slope(above, dx, dy), scale(signed(above, 20), z(within) - 1));
  const eased = fade(within);
  const square = add(low, scale(sub(high, low), z(eased)));
  const near = x(square) + (y(square) - x(square)) * x(eased);
  const far = z(square) + (w(square) - z(square)) * x(eased);
  return <f32>NOISE_SCALE * (near + (far - near) * y(eased));
}

/** Whole numbers from -1 to `period`, wrapped into the period. */
function wrapped(cells: v128, period: i32): v128 {
  const whole = i32x4.trunc_sat_f32x4_s(cells);
  const periods = i32x4.splat(period);
  const raised = i32x4.add(whole, v128.and(periods, i32x4.lt_s(whole, i32x4.splat(0))));
  return i32x4.sub(raised, v128.and(periods, i32x4.ge_s(raised, periods)));
}

function centres(column: i32, cellsPerPixel: f32): v128 {
  return scale(add(splat(<f32>column), f32x4(0.5, 1.5, 2.5, 3.5)), cellsPerPixel);
}

/** Adds one octave of tiling gradient noise to a square field of f32. */
export function addNoise(field: usize, size: i32, columns: i32, rows: i32, amplitude: f32, seed: i32): void {
  const one = splat(1);
  for (let row = 0, at = field; row < size; row++) {
    const v = splat(((<f32>row + 0.5) * <f32>rows) / <f32>size);
    const dy = sub(v, f32x4.floor(v));
    const top = wrapped(f32x4.floor(v), rows);
    const bottom = wrapped(add(f32x4.floor(v), one), rows);
    for (let column = 0; column < size; column += 4, at += 16) {
      const u = centres(column, <f32>columns / <f32>size);
      const dx = sub(u, f32x4.floor(u));
      const left = wrapped(f32x4.floor(u), columns);
      const right = wrapped(add(f32x4.floor(u), one), columns);
      const a = slope(hash(left, top, seed), dx, dy);
      const b = slope(hash(right, top, seed), sub(dx, one), dy);
      const c = slope(hash(left, bottom, seed), dx, sub(dy, one));
      const d = slope(hash(right, bottom, seed), sub(dx, one), sub(dy, one));
      const upper = add(a, mul(sub(b, a), fade(dx)));
      const lower = add(c, mul(sub(d, c), fade(dx)));
      v128.store(at, add(v128.load(at), scale(add(upper, mul(sub(lower, upper), fade(dy))), amplitude)));
    }
  }
}

/** Tiling cells. Writes three fields in a row: the distance to the nearest centre, to the border, and a value a cell. */
export function fillCells(fields: usize, size: i32, columns: i32, rows: i32, jitter: f32, seed: i32): void {
  const fieldBytes = size * size * 4;
  for (let row = 0, at = fields; row < size; row++) {
    const v = splat(((<f32>row + 0.5) * <f32>rows) / <f32>size);
    for (let column = 0; column < size; column += 4, at += 16) {
      const u = centres(column, <f32>columns / <f32>size);
      let first = splat(9);
      let second = splat(9);
      let value = splat(0);
      for (let neighbour = 0; neighbour < 9; neighbour++) {
        const cellU = add(f32x4.floor(u), splat(<f32>((neighbour % 3) - 1)));
        const cellV = add(f32x4.floor(v), splat(<f32>(neighbour / 3 - 1)));
        const bits = hash(wrapped(cellU, columns), wrapped(cellV, rows), seed);
        const dx = sub(add(add(cellU, splat(0.5)), scale(signed(bits, 0), jitter / 2)), u);
        const dy = sub(add(add(cellV, splat(0.5)), scale(signed(bits, 10), jitter / 2)), v);
        const squared = add(mul(dx, dx), mul(dy, dy));
        value = v128.bitselect(signed(bits, 20), value, f32x4.lt(squared, first));
        second = least(second, most(first, squared));
        first = least(first, squared);
      }
      v128.store(at, f32x4.sqrt(first));
      v128.store(at + fieldBytes, sub(f32x4.sqrt(second), f32x4.sqrt(first)));
      v128.store(at + 2 * fieldBytes, add(scale(value, 0.5), splat(0.5)));
    }
  }
}
