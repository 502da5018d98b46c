import { NOISE_SCALE } from '../../shader/constants';
import { add, addTo, least, lerps, most, mul, plus, scale, splat, squared, sub, w, x, y, z } from './simd';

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

/** Rows of the bands that a field is filled in. Down each four columns of one, a cell is hashed once. */
const BAND = 16;

function placeOfRow(row: i32, rows: i32, size: i32): v128 {
  return splat(((<f32>row + 0.5) * <f32>rows) / <f32>size);
}

/** For the corners of the cells in hand: each one's slope along u times the way to it, and its slope along v. */
const slopes = memory.data(4 * 32, 16);

function noteSlope(corner: i32, bits: v128, dx: v128): void {
  v128.store(slopes + 32 * corner, mul(signed(bits, 0), dx));
  v128.store(slopes + 32 * corner, signed(bits, 10), 16);
}

function slopeAt(corner: i32, dy: v128): v128 {
  return add(v128.load(slopes + 32 * corner), mul(v128.load(slopes + 32 * corner, 16), dy));
}

/** Adds one octave of tiling gradient noise to a square field of f32. */
export function addNoise(field: usize, size: i32, columns: i32, rows: i32, amplitude: f32, seed: i32): void {
  const one = splat(1);
  for (let first = 0; first < size; first += BAND) {
    for (let column = 0; column < size; column += 4) {
      const u = centres(column, <f32>columns / <f32>size);
      const dx = sub(u, f32x4.floor(u));
      const across = fade(dx);
      const left = wrapped(f32x4.floor(u), columns);
      const right = wrapped(add(f32x4.floor(u), one), columns);
      let cell: f32 = -1;
      for (let row = first, at = field + ((first * size + column) << 2); row < first + BAND; row++, at += size << 2) {
        const v = placeOfRow(row, rows, size);
        if (x(f32x4.floor(v)) !== cell) {
          cell = x(f32x4.floor(v));
          const top = wrapped(splat(cell), rows);
          const bottom = wrapped(splat(cell + 1), rows);
          noteSlope(0, hash(left, top, seed), dx);
          noteSlope(1, hash(right, top, seed), sub(dx, one));
          noteSlope(2, hash(left, bottom, seed), dx);
          noteSlope(3, hash(right, bottom, seed), sub(dx, one));
        }
        const dy = sub(v, f32x4.floor(v));
        const upper = lerps(slopeAt(0, dy), slopeAt(1, dy), across);
        const lower = lerps(slopeAt(2, sub(dy, one)), slopeAt(3, sub(dy, one)), across);
        addTo(at, scale(lerps(upper, lower, fade(dy)), amplitude));
      }
    }
  }
}

/** For the nine cells round those in hand: the squared way along u to each one's centre, its v, and its value. */
const NEIGHBOUR = 48;
const neighbours = memory.data(9 * NEIGHBOUR, 16);

function noteNeighbours(u: v128, cell: f32, columns: i32, rows: i32, jitter: f32, seed: i32): void {
  for (let down = -1, at = neighbours; down <= 1; down++) {
    for (let across = -1; across <= 1; across++, at += NEIGHBOUR) {
      const cellU = plus(f32x4.floor(u), <f32>across);
      const cellV = splat(cell + <f32>down);
      const bits = hash(wrapped(cellU, columns), wrapped(cellV, rows), seed);
      v128.store(at, squared(sub(add(plus(cellU, 0.5), scale(signed(bits, 0), jitter / 2)), u)));
      v128.store(at, add(plus(cellV, 0.5), scale(signed(bits, 10), jitter / 2)), 16);
      v128.store(at, signed(bits, 20), 32);
    }
  }
}

/** Tiling cells. Writes three fields in a row: the distance to the nearest centre, to the border, and a value a cell. */
export function fillCells(fields: usize, size: i32, columns: i32, rows: i32, jitter: f32, seed: i32): void {
  const fieldBytes = size * size * 4;
  for (let top = 0; top < size; top += BAND) {
    for (let column = 0; column < size; column += 4) {
      const u = centres(column, <f32>columns / <f32>size);
      let cell: f32 = -1;
      for (let row = top, at = fields + ((top * size + column) << 2); row < top + BAND; row++, at += size << 2) {
        const v = placeOfRow(row, rows, size);
        if (x(f32x4.floor(v)) !== cell) {
          cell = x(f32x4.floor(v));
          noteNeighbours(u, cell, columns, rows, jitter, seed);
        }
        let first = splat(9);
        let second = splat(9);
        let value = splat(0);
        for (let other = neighbours; other < neighbours + 9 * NEIGHBOUR; other += NEIGHBOUR) {
          const gap = add(v128.load(other), squared(sub(v128.load(other, 16), v)));
          value = v128.bitselect(v128.load(other, 32), value, f32x4.lt(gap, first));
          second = least(second, most(first, gap));
          first = least(first, gap);
        }
        v128.store(at, f32x4.sqrt(first));
        v128.store(at + fieldBytes, sub(f32x4.sqrt(second), f32x4.sqrt(first)));
        v128.store(at + 2 * fieldBytes, plus(scale(value, 0.5), 0.5));
      }
    }
  }
}
