// The water itself: the light that it sends from each way, what it takes from a ray, and the patterns of its waves.
import { WAVE_SIDE } from '../../shared';
import { addNoise } from '../noise';
import { add, dot, eased, lerp, mul, scale, splat, sub, wordsAt, x, y, z } from '../simd';
import { Water } from './records';

/** Of the noise, along the field's side. */
const FEATURES = 32;

export function drawNoise(water: Water): void {
  memory.fill(water.noise, 0, WAVE_SIDE * WAVE_SIDE * 4);
  addNoise(water.noise, WAVE_SIDE, FEATURES, FEATURES, 1.75, 3);
}

/** About -1..1, with features one unit apart. Reading it from a field takes a fifth of the time of working it out. */
export function noiseAt(water: Water, across: f32, down: f32, seed: i32): f32 {
  const place = scale(f32x4(across, down, 0, 0), <f32>(WAVE_SIDE / FEATURES));
  const cell = f32x4.floor(place);
  const first = i32x4.add(i32x4.trunc_sat_f32x4_s(v128.shuffle<f32>(cell, cell, 0, 0, 1, 1)), i32x4(0, 1, 0, 1));
  const at = v128.and(
    i32x4.add(first, i32x4(seed * 151, seed * 151, seed * 89, seed * 89)),
    i32x4.splat(WAVE_SIDE - 1),
  );
  const rows = i32x4.mul(v128.shuffle<i32>(at, at, 2, 2, 3, 3), i32x4.splat(WAVE_SIDE));
  const texels = i32x4.add(rows, v128.shuffle<i32>(at, at, 0, 1, 0, 1));
  const values = wordsAt(i32x4.add(i32x4.shl(texels, 2), i32x4.splat(<i32>water.noise)));
  const share = sub(place, cell);
  const pair = lerp(values, v128.shuffle<f32>(values, values, 2, 3, 2, 3), y(share));
  return x(pair) + (y(pair) - x(pair)) * x(share);
}

/** Its length is the metres along it for each metre of depth. */
export function rayThrough(water: Water, across: f32, down: f32): v128 {
  const step = water.view.pixelMetres;
  return sub(sub(scale(water.right, across * step), scale(water.up, down * step)), water.back);
}

/** About e to the minus each, for values that are not negative. */
function faded(values: v128): v128 {
  const eighth = scale(values, 0.125);
  let left = f32x4.div(splat(1), add(splat(1), mul(eighth, add(splat(1), scale(eighth, 0.5)))));
  left = mul(left, left);
  left = mul(left, left);
  return mul(left, left);
}

/** Where the sunlight that reaches a point passed through the plane y = 0. */
function underSun(water: Water, position: v128): v128 {
  return sub(position, scale(water.toSun, y(position) / y(water.toSun)));
}

/** Multiplies the sunlight. Waves gather it along the ridges of a noise. `metres` is a pixel's side there. */
export function causticsAt(water: Water, position: v128, metres: f32): f32 {
  const strength = water.caustics * eased(0.3, 0.05, metres / water.causticMetres);
  if (strength === 0) return 1;
  const at = scale(underSun(water, position), 1 / water.causticMetres);
  const bend = noiseAt(water, 1.7 * x(at), 1.7 * z(at), 3);
  const one: f32 = 1 - abs(noiseAt(water, x(at) + 0.22 * bend, z(at) - 0.18 * bend, 4));
  const other: f32 = 1 - abs(noiseAt(water, 1.3 * z(at) - 0.2 * bend, 1.3 * x(at) + 0.2 * bend, 5));
  let ridges = f32x4(one, other, 0, 0);
  ridges = mul(ridges, ridges);
  ridges = mul(ridges, ridges);
  ridges = mul(ridges, ridges);
  return 1 + strength * (0.8 * (x(ridges) + y(ridges)) + 2 * x(ridges) * y(ridges) - 0.5);
}

/** What open water looks like along a direction. */
export function depthsToward(water: Water, way: v128): v128 {
  const sunward: f32 = 0.5 + 0.5 * dot(way, water.toSun);
  const level = scale(water.around, 0.45 + 0.75 * eased(-0.55, 0.35, y(way)));
  return add(level, scale(water.above, 0.7 * sunward * sunward * eased(-0.1, 0.9, y(way))));
}

/** What a surface mirrors: the bright window of the surface, the water around, and the ground. */
export function mirroredToward(water: Water, way: v128, roughness: f32): v128 {
  const blur = roughness * roughness;
  const ripple: f32 = blur < 0.3 ? (0.3 - blur) * noiseAt(water, 5 * x(way) + y(way), 5 * z(way) + y(way), 6) : 0;
  const window = scale(water.above, 2.4 - 1.3 * roughness);
  const level = lerp(water.around, water.above, 0.3);
  const upper = lerp(level, window, eased(0.3 - blur, 0.75 + 0.3 * blur, y(way) + ripple));
  return lerp(water.below, upper, eased(-0.25 - blur, blur, y(way)));
}

/** The light that falls on a matte face, other than the sun's. */
export function ambientOn(water: Water, normal: v128): v128 {
  const level = scale(add(add(water.above, water.below), water.around), 0.36);
  return y(normal) > 0 ? lerp(level, water.above, y(normal)) : lerp(level, water.below, -y(normal));
}

const SHAFT_STEPS = 3;

/** Multiplies the haze along a ray: sunlight comes down in shafts. */
function shaftsAlong(water: Water, way: v128, distance: f32): f32 {
  const strength = water.shafts * eased(-0.25, 0.3, y(way));
  if (strength === 0) return 1;
  let sum: f32 = 0;
  for (let step = 1; step <= SHAFT_STEPS; step++) {
    const along: f32 = 0.2 * water.visibility * <f32>step;
    const shown = eased(0.6 * along, 1.6 * along, distance);
    if (shown === 0) break;
    const at = scale(underSun(water, add(water.view.eye, scale(way, along))), 9 / along);
    sum += shown * eased(0, 0.8, noiseAt(water, x(at), z(at), 6 + step));
  }
  return 1 + strength * (sum - 0.3);
}

/** Metres from the eye up to the waves, and between their crests. */
const WAVES_ABOVE: f32 = 13;
const WAVE_METRES: f32 = 1.9;

/** The underside of the waves, which shows where they throw caustics. */
export function wavesToward(water: Water, way: v128): v128 {
  if (y(way) < 0.15 || water.caustics === 0) return splat(0);
  const distance = WAVES_ABOVE / y(way);
  const at = scale(add(water.view.eye, scale(way, distance)), 1 / WAVE_METRES);
  const swell = noiseAt(water, 0.35 * x(at), 0.5 * z(at), 15);
  const crests = eased(0.45, 0, abs(noiseAt(water, 2 * x(at) + 0.5 * swell, 3 * z(at), 16) + 0.4 * swell));
  const sunward = eased(-0.2, 1, dot(way, water.toSun));
  return scale(
    mul(water.above, passedOver(water, 0.8 * distance)),
    water.caustics * crests * crests * eased(-0.5, 0.6, swell) * (0.15 + 2 * sunward * sunward * sunward),
  );
}

/** The share of its light that reaches the eye from this far. */
export function passedOver(water: Water, distance: f32): v128 {
  const share = distance / water.visibility;
  return faded(add(scale(water.absorption, distance), splat(share * (0.5 + 0.5 * share))));
}

/** Light from this far along a ray, as it reaches the eye. */
export function throughWater(water: Water, light: v128, way: v128, distance: f32): v128 {
  const share = distance / water.visibility;
  const hazed: f32 = 1 - x(faded(splat(share * (0.5 + 0.5 * share))));
  const haze = scale(depthsToward(water, way), hazed * shaftsAlong(water, way, distance));
  return add(mul(light, passedOver(water, distance)), haze);
}
