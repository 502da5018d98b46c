// The plain that a lone asset is shown on.
import { here } from '../draw/surface';
import { add, eased, lerp, normalize, scale, splat, x, z } from '../simd';
import { noiseAt } from './medium';
import { Water } from './records';

const RIPPLE_METRES: f32 = 0.17;
const GRAIN_METRES: f32 = 0.0022;
const SHELL_METRES: f32 = 0.013;

/** A noise with features of this size, which fades out as they near a pixel's. */
function mottling(water: Water, position: v128, size: f32, metres: f32, seed: i32): f32 {
  const shown = eased(1.4 * size, 0.4 * size, metres);
  return shown > 0 ? shown * noiseAt(water, x(position) / size, z(position) / size, seed) : 0;
}

/** Fills `here`. `metres` is a pixel's side there. */
export function readSand(water: Water, position: v128, metres: f32): void {
  const drift = mottling(water, position, 2.3, metres, 11);
  const wander = mottling(water, position, 0.45, metres, 12);
  const phase: f32 = (0.45 * x(position) + 0.89 * z(position)) / RIPPLE_METRES + 1.6 * drift + 0.75 * wander;
  const within: f32 = 2 * (phase - floor(phase)) - 1;
  const rippled = eased(0.5 * RIPPLE_METRES, 0.1 * RIPPLE_METRES, metres) * eased(-0.7, 0.4, wander - drift);
  // Sharp crests between wide troughs.
  const slope: f32 = 0.55 * rippled * within * (1 - within * within * within * within);
  // The noise repeats within half a metre, unless it is bent.
  const bent = add(position, f32x4(0.06 * wander, 0, 0.3 * drift, 0));
  const grain = mottling(water, bent, GRAIN_METRES, metres, 13);
  const grit = mottling(water, bent, SHELL_METRES, metres, 14);
  const tone: f32 = 1 + 0.1 * drift + 0.16 * grain + 0.06 * grit + 0.14 * rippled * (within * within - 0.33);
  const sand = scale(f32x4(0.235, 0.205, 0.15, 0), tone);
  here.position = position;
  here.faceNormal = f32x4(0, 1, 0, 0);
  here.smoothNormal = here.faceNormal;
  here.normal = normalize(f32x4(-0.45 * slope + 0.12 * grit, 1, -0.89 * slope + 0.1 * grain, 0));
  here.color = lerp(sand, f32x4(0.38, 0.35, 0.3, 0), eased(0.7, 0.85, grit - 0.2 * wander));
  here.emission = splat(0);
  here.roughness = 0.9;
  here.metal = 0;
  here.transmission = 0;
  here.clearcoat = 0;
  here.occlusion = 1;
  here.translucency = 0;
}
