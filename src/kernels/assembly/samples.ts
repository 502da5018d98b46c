// The samples that a triangle covers in a small orthographic picture, which has four for each pixel.
import { enterTriangle } from './pbr';
import { Quad } from './quad';
import { CORNER, NORMAL, PbrMaterial, PictureJob } from './records';
import { add, dot, least, most, mul, plus, scale, splat, sub, ws, x, xs, y, ys, z, zs } from './simd';

// The triangle in hand. At the centre of sample (column, row), its second weight, third weight, first weight and depth
// are `origin` + column * `perColumn` + row * `perRow`.
let origin = splat(0);
let perColumn = splat(0);
let perRow = splat(0);
export let low = splat(0);
export let high = splat(0);
export let isFront = false;
/** How far its vertices' normal turns from one sample to the next. */
export let curves: f32 = 0;

function project(job: PictureJob, corner: usize): v128 {
  const along = add(mul(job.x, v128.load32_splat(corner)), mul(job.y, v128.load32_splat(corner, 4)));
  return add(add(along, mul(job.z, v128.load32_splat(corner, 8))), job.offset);
}

/** False where it covers no sample. */
export function setUp(job: PictureJob, corners: usize): bool {
  const a = project(job, corners);
  const b = project(job, corners + CORNER);
  const c = project(job, corners + 2 * CORNER);
  low = f32x4.ceil(most(splat(0), sub(least(a, least(b, c)), splat(0.5))));
  high = f32x4.floor(least(splat(<f32>job.size * 2 - 1), sub(most(a, most(b, c)), splat(0.5))));
  if (!(x(low) <= x(high) && y(low) <= y(high))) return false;
  const toB = sub(b, a);
  const toC = sub(c, a);
  const area = x(toB) * y(toC) - y(toB) * x(toC);
  if (!(abs(area) > 1e-9)) return false;
  isFront = area < 0;
  const bySecond = scale(f32x4(1, 0, -1, z(toB)), 1 / area);
  const byThird = scale(f32x4(0, 1, -1, z(toC)), 1 / area);
  perColumn = sub(scale(bySecond, y(toC)), scale(byThird, y(toB)));
  perRow = sub(scale(byThird, x(toB)), scale(bySecond, x(toC)));
  // Reckoned from its own corner, since far from there the sums would lose their precision.
  origin = add(f32x4(0, 0, 1, z(a)), add(scale(perColumn, x(low) + 0.5 - x(a)), scale(perRow, y(low) + 0.5 - y(a))));
  return true;
}

export function stepsInHand(): v128 {
  return v128.shuffle<f32>(perColumn, perRow, 0, 1, 4, 5);
}

export function enter(corners: usize, material: PbrMaterial): void {
  enterTriangle(corners, material, stepsInHand());
  const second = sub(v128.load(corners, CORNER + NORMAL), v128.load(corners, NORMAL));
  const third = sub(v128.load(corners, 2 * CORNER + NORMAL), v128.load(corners, NORMAL));
  const across = add(scale(second, x(perColumn)), scale(third, y(perColumn)));
  const down = add(scale(second, x(perRow)), scale(third, y(perRow)));
  curves = sqrt<f32>(max(dot(across, across), dot(down, down)));
}

export function placeAt(column: i32, row: i32): v128 {
  return add(origin, add(scale(perColumn, <f32>column - x(low)), scale(perRow, <f32>row - y(low))));
}

/** What `placeAt` would give for four samples. */
export const places = changetype<Quad>(memory.data(64, 16));

/** Fills `places`, and returns a mask of those that lie in the triangle. */
export function placeFour(columns: v128, rows: v128): v128 {
  const across = sub(columns, xs(low));
  const down = sub(rows, ys(low));
  const second = add(xs(origin), add(mul(xs(perColumn), across), mul(xs(perRow), down)));
  const third = add(ys(origin), add(mul(ys(perColumn), across), mul(ys(perRow), down)));
  const first = add(zs(origin), add(mul(zs(perColumn), across), mul(zs(perRow), down)));
  places.set(second, third, first, add(ws(origin), add(mul(ws(perColumn), across), mul(ws(perRow), down))));
  return v128.andnot(f32x4.le(columns, xs(high)), f32x4.lt(least(second, least(third, first)), splat(-1e-6)));
}

export function fourFrom(column: i32): v128 {
  return plus(f32x4(0, 1, 2, 3), <f32>column);
}

/** The columns of a row that may lie in the triangle: the first in x, and the last in y. */
export function spanOf(row: i32): v128 {
  const start = add(origin, scale(perRow, <f32>row - y(low)));
  const crossings = mul(start, f32x4.div(splat(-1), perColumn));
  const entries = v128.and(crossings, f32x4.gt(perColumn, splat(1e-12)));
  // Along an edge that runs nearly with the row, rounding may keep samples that lie well past its crossing.
  const exits = v128.bitselect(plus(crossings, 1), splat(1e9), f32x4.lt(perColumn, splat(-1e-4)));
  const first = most(most(splat(0), entries), most(ys(entries), zs(entries)));
  const last = least(exits, least(ys(exits), zs(exits)));
  const offsets = least(xs(sub(high, low)), v128.shuffle<f32>(first, last, 0, 4, 0, 4));
  return i32x4.trunc_sat_f32x4_s(add(xs(low), f32x4.floor(offsets)));
}
