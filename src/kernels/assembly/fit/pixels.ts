// A pixel is four samples. Its colour is over black, and its fourth value is its coverage, so no backdrop plays a part.
import { FitJob } from '../records';
import { add, loadBytes, mul, scale, w, x, y, z } from '../simd';

/** The coverage of a sample, beside colours that reach 255. */
export const COVERED: f32 = 160;
export const RESIDUAL = 16;

export function shownAt(job: FitJob, looks: usize, column: i32, row: i32): v128 {
  const pitch = job.size << 5;
  const at = looks + 2 * row * pitch + (column << 5) + 12;
  return scale(
    add(add(loadBytes(at), loadBytes(at + 16)), add(loadBytes(at + pitch), loadBytes(at + pitch + 16))),
    0.25,
  );
}

export function product(a: v128, b: v128): f32 {
  const each = mul(a, b);
  return x(each) + y(each) + z(each) + w(each);
}
