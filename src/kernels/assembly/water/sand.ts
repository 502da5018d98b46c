// The plain that a lone asset is shown on.
import { color, here, normal, position, setMatte, smoothNormal } from '../draw/point';
import { add, lerps, mul, oneMinus, plus, ramp, scale, splat, squared, sub } from '../simd';
import { noiseAt } from './medium';

const RIPPLE_METRES: f32 = 0.17;
const GRAIN_METRES: f32 = 0.0022;
const SHELL_METRES: f32 = 0.013;

/** A noise with features of this size, which fades out as they near a pixel's. */
function mottling(eastward: v128, southward: v128, size: f32, metres: v128, seed: i32): v128 {
  const shown = ramp(1.4 * size, 0.4 * size, metres);
  return v128.any_true(shown)
    ? mul(shown, noiseAt(scale(eastward, 1 / size), scale(southward, 1 / size), seed))
    : shown;
}

/** Fills the points in hand, from their positions. `metres` is a pixel's side there. */
export function readSand(metres: v128): void {
  const drift = mottling(position.x, position.z, 2.3, metres, 11);
  const wander = mottling(position.x, position.z, 0.45, metres, 12);
  const phase = add(
    position.along(f32x4(0.45 / RIPPLE_METRES, 0, 0.89 / RIPPLE_METRES, 0)),
    add(scale(drift, 1.6), scale(wander, 0.75)),
  );
  const within = plus(scale(sub(phase, f32x4.floor(phase)), 2), -1);
  const rippled = mul(ramp(0.5 * RIPPLE_METRES, 0.1 * RIPPLE_METRES, metres), ramp(-0.7, 0.4, sub(wander, drift)));
  // Sharp crests between wide troughs.
  const slope = scale(mul(mul(rippled, within), oneMinus(squared(squared(within)))), 0.55);
  // The noise repeats within half a metre, unless it is bent.
  const eastward = add(position.x, scale(wander, 0.06));
  const southward = add(position.z, scale(drift, 0.3));
  const grain = mottling(eastward, southward, GRAIN_METRES, metres, 13);
  const grit = mottling(eastward, southward, SHELL_METRES, metres, 14);
  const mottled = add(add(scale(drift, 0.1), scale(grain, 0.16)), scale(grit, 0.06));
  const tone = plus(add(mottled, scale(mul(rippled, plus(squared(within), -0.33)), 0.14)), 1);
  const shell = ramp(0.7, 0.85, sub(grit, scale(wander, 0.2)));
  color.x = lerps(scale(tone, 0.235), splat(0.38), shell);
  color.y = lerps(scale(tone, 0.205), splat(0.35), shell);
  color.z = lerps(scale(tone, 0.15), splat(0.3), shell);
  here.faceNormal = f32x4(0, 1, 0, 0);
  smoothNormal.spread(here.faceNormal);
  normal.setXyz(add(scale(slope, -0.45), scale(grit, 0.12)), splat(1), add(scale(slope, -0.89), scale(grain, 0.1)));
  normal.normalize();
  setMatte(0.9);
}
