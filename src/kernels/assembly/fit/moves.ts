// How each corner should move. Shifting the step between two samples changes a pixel by that step, so even a rod that is
// thinner than a pixel learns its width.
import { CORNER, FitJob, PLACE, Place } from '../records';
import { add, addTo, loadBytes, normalize, scale, sub, x, y, z } from '../simd';
import { product, RESIDUAL } from './pixels';

/** `first` and `next` are neighbouring samples along `axis`. A step moves with the one that is in front. */
function weighStep(job: FitJob, first: i32, next: i32, axis: v128, residual: v128): void {
  const step = sub(loadBytes(job.looks + (first << 4) + 12), loadBytes(job.looks + (next << 4) + 12));
  const strength = product(step, step);
  if (strength < 64) return;
  const sample = load<f32>(job.depths + (first << 2)) > load<f32>(job.depths + (next << 2)) ? first : next;
  const pull = product(step, residual);
  const second = changetype<Place>(job.places + sample * PLACE).second;
  const third = changetype<Place>(job.places + sample * PLACE).third;
  let sums = job.moves + load<usize>(job.owners + (sample << 2)) - job.corners;
  for (let side = 0; side < 3; side++, sums += CORNER) {
    const share: f32 = side === 0 ? 1 - second - third : side === 1 ? second : third;
    addTo(sums, scale(axis, share * strength * x(axis)));
    addTo(sums + 16, scale(axis, share * strength * y(axis)));
    addTo(sums + 32, scale(axis, share * strength * z(axis)));
    addTo(sums + 48, scale(axis, share * pull));
  }
}

export function weighMoves(job: FitJob): void {
  const right = normalize(f32x4(x(job.x), x(job.y), x(job.z), 0));
  const down = normalize(f32x4(y(job.x), y(job.y), y(job.z), 0));
  const side = 2 * job.size;
  for (let row = 0; row < side - 1; row++) {
    const line = job.residuals + (row >> 1) * job.size * RESIDUAL;
    const below = job.residuals + ((row + 1) >> 1) * job.size * RESIDUAL;
    for (let column = 0, sample = row * side; column < side - 1; column++, sample++) {
      const owners = job.owners + (sample << 2);
      if (!(load<i64>(owners) || load<i32>(owners + (side << 2)))) continue;
      const own = v128.load(line + (column >> 1) * RESIDUAL);
      const beside = v128.load(line + ((column + 1) >> 1) * RESIDUAL);
      weighStep(job, sample, sample + 1, right, scale(add(own, beside), 0.5));
      weighStep(job, sample, sample + side, down, scale(add(own, v128.load(below + (column >> 1) * RESIDUAL)), 0.5));
    }
  }
}
