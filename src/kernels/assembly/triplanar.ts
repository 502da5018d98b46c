// Tiles are projected along the three axes of a pattern's frame.
import { TRIPLANAR_CUTOFF } from '../../shader/constants';
import { Quad } from './quad';
import { PatternFrame } from './records';
import { add, most, over, plus, positive, scale, splat, squared, sub, xs, ys, zs } from './simd';

export function toPattern(frame: PatternFrame, from: Quad, to: Quad, offset: v128): void {
  const alongX = add(from.along(frame.x), xs(offset));
  const alongY = add(from.along(frame.y), ys(offset));
  to.set(alongX, alongY, add(from.along(frame.z), zs(offset)), splat(0));
}

/** The floor keeps the result clear of denormals, which are very slow. */
function eighthPower(value: v128): v128 {
  return squared(squared(most(splat(1e-3), squared(value))));
}

/** How much each axis's projection shows. Sharp, so that most points need one sample. */
export function weighProjections(normal: Quad, weights: Quad): void {
  const alongX = eighthPower(normal.x);
  const alongY = eighthPower(normal.y);
  const alongZ = eighthPower(normal.z);
  const cut = scale(add(add(alongX, alongY), alongZ), <f32>TRIPLANAR_CUTOFF);
  weights.setXyz(positive(sub(alongX, cut)), positive(sub(alongY, cut)), positive(sub(alongZ, cut)));
  weights.scale(over(splat(1), add(add(weights.x, weights.y), plus(weights.z, 1e-20))));
}
