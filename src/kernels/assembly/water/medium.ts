// The water itself: the light that it sends from each way, what it takes from a ray, and the patterns of its waves.
// It works on four rays or points at a step.
import { WAVE_SIDE } from '../../shared';
import { addNoise } from '../noise';
import { Quad } from '../quad';
import {
  add,
  betweenCells,
  isPositive,
  lerps,
  most,
  mul,
  oneMinus,
  over,
  plus,
  positive,
  ramp,
  scale,
  smoothed,
  splat,
  squared,
  sub,
  x,
  xs,
  y,
  ys,
  z,
  zs,
} from '../simd';
import { Water } from './records';

/** Of the noise, along the field's side. */
const FEATURES = 32;
/** Bytes of a row of the field, which ends with its first cell again. */
const PITCH = 4 * (WAVE_SIDE + 1);

export let water = changetype<Water>(0);
// Its own vectors, in every lane.
export const sun = changetype<Quad>(memory.data(64, 16));
export const toSun = changetype<Quad>(memory.data(64, 16));
const above = changetype<Quad>(memory.data(64, 16));
const around = changetype<Quad>(memory.data(64, 16));
const below = changetype<Quad>(memory.data(64, 16));
export const absorption = changetype<Quad>(memory.data(64, 16));

/** Makes it the water that everything here reads, and draws its noise. */
export function enterWater(own: Water): void {
  water = own;
  sun.spread(own.sun);
  toSun.spread(own.toSun);
  above.spread(own.above);
  around.spread(own.around);
  below.spread(own.below);
  absorption.spread(own.absorption);
  memory.fill(own.noise, 0, WAVE_SIDE * WAVE_SIDE * 4);
  addNoise(own.noise, WAVE_SIDE, FEATURES, FEATURES, 1.75, 3);
  for (let row = WAVE_SIDE - 1, at = own.noise + row * PITCH; row >= 0; row--, at -= PITCH) {
    memory.copy(at, own.noise + row * (PITCH - 4), PITCH - 4);
    store<f32>(at + PITCH - 4, load<f32>(at));
  }
  memory.copy(own.noise + WAVE_SIDE * PITCH, own.noise, PITCH);
}

/** Into the field, and short of its last cell even where a value is huge or no number. */
function wrapped(values: v128, shift: i32): v128 {
  const turns = plus(scale(values, 1 / <f32>FEATURES), <f32>shift / <f32>WAVE_SIDE);
  return scale(positive(sub(turns, f32x4.floor(turns))), <f32>WAVE_SIDE - 1e-3);
}

/** About -1..1, with features one unit apart. Reading it from a field takes a fifth of the time of working it out. */
export function noiseAt(across: v128, down: v128, seed: i32): v128 {
  const column = wrapped(across, (seed * 151) & (WAVE_SIDE - 1));
  return betweenCells(water.noise, 4, PITCH, column, wrapped(down, (seed * 89) & (WAVE_SIDE - 1)));
}

/** About e to the minus each, for values that are not negative. */
function faded(values: v128): v128 {
  const eighth = scale(values, 0.125);
  return squared(squared(squared(over(splat(1), plus(mul(eighth, plus(scale(eighth, 0.5), 1)), 1)))));
}

/** A point's x or z where the sunlight that reaches it passed through the plane y = 0. `sunward` is the sun's own x or z. */
function underSun(along: v128, height: v128, sunward: f32): v128 {
  return sub(along, scale(height, sunward / y(water.toSun)));
}

function ridgesOf(noise: v128): v128 {
  return squared(squared(squared(oneMinus(f32x4.abs(noise)))));
}

/** Multiplies the sunlight. Waves gather it along the ridges of a noise. `metres` is a pixel's side there. */
export function causticsAt(position: Quad, metres: v128): v128 {
  const perMetre: f32 = 1 / water.causticMetres;
  const strength = scale(ramp(0.3, 0.05, scale(metres, perMetre)), water.caustics);
  if (!v128.any_true(strength)) return splat(1);
  const u = scale(underSun(position.x, position.y, x(water.toSun)), perMetre);
  const v = scale(underSun(position.z, position.y, z(water.toSun)), perMetre);
  const bend = noiseAt(scale(u, 1.7), scale(v, 1.7), 3);
  const one = ridgesOf(noiseAt(add(u, scale(bend, 0.22)), sub(v, scale(bend, 0.18)), 4));
  const other = ridgesOf(noiseAt(sub(scale(v, 1.3), scale(bend, 0.2)), add(scale(u, 1.3), scale(bend, 0.2)), 5));
  return plus(mul(strength, plus(add(scale(add(one, other), 0.8), scale(mul(one, other), 2)), -0.5)), 1);
}

/** What a surface mirrors: the bright window of the surface, the water around, and the ground. */
export function mirroredToward(way: Quad, roughness: v128, light: Quad): void {
  const blur = squared(roughness);
  const rippling = positive(sub(splat(0.3), blur));
  let up = way.y;
  if (v128.any_true(rippling))
    up = add(up, mul(rippling, noiseAt(add(scale(way.x, 5), way.y), add(scale(way.z, 5), way.y), 6)));
  const window = plus(scale(roughness, -1.3), 2.4);
  const inWindow = smoothed(over(plus(add(up, blur), -0.3), plus(scale(blur, 1.3), 0.45)));
  const offGround = smoothed(over(plus(add(way.y, blur), 0.25), plus(scale(blur, 2), 0.25)));
  for (let k = 0; k < 3; k++) {
    const upper = lerps(lerps(around[k], above[k], splat(0.3)), mul(above[k], window), inWindow);
    light[k] = lerps(below[k], upper, offGround);
  }
}

/** The light that falls on a matte face, other than the sun's, times `share`. `up` is its normal's height. */
export function ambientOn(up: v128, share: v128, light: Quad): void {
  for (let k = 0; k < 3; k++) {
    const level = scale(add(add(above[k], below[k]), around[k]), 0.36);
    light[k] = mul(lerps(level, v128.bitselect(above[k], below[k], isPositive(up)), f32x4.abs(up)), share);
  }
}

const SHAFT_STEPS = 3;

/** Multiplies the haze along a ray: sunlight comes down in shafts. */
function shaftsAlong(way: Quad, distance: v128): v128 {
  const strength = scale(ramp(-0.25, 0.3, way.y), water.shafts);
  if (!v128.any_true(strength)) return splat(1);
  const eye = water.view.eye;
  let sum = splat(-0.3);
  for (let step = 1; step <= SHAFT_STEPS; step++) {
    const along: f32 = 0.2 * water.visibility * <f32>step;
    const shown = ramp(0.6 * along, 1.6 * along, distance);
    if (!v128.any_true(shown)) break;
    const height = add(ys(eye), scale(way.y, along));
    const u = underSun(add(xs(eye), scale(way.x, along)), height, x(water.toSun));
    const v = underSun(add(zs(eye), scale(way.z, along)), height, z(water.toSun));
    sum = add(sum, mul(shown, ramp(0, 0.8, noiseAt(scale(u, 9 / along), scale(v, 9 / along), 6 + step))));
  }
  return plus(mul(strength, sum), 1);
}

/** Metres from the eye up to the waves, and between the crests of the longest. */
const WAVES_ABOVE: f32 = 13;
const WAVE_METRES: f32 = 2.6;
/** The sine of a ray's climb under which haze hides the waves. */
const LEAST_CLIMB: f32 = 0.15;

/** In wavelengths: the step over which the waves' slope is measured. */
const SLOPE_STEP: f32 = 0.03;

/** A swell, and two sizes of chop with sharp crests. The smaller counts for `rippled` of itself. */
function wavesAt(u: v128, v: v128, rippled: v128): v128 {
  const swell = noiseAt(scale(u, 0.5), scale(v, 0.8), 15);
  const chop = noiseAt(add(add(u, v), scale(swell, 0.25)), scale(sub(v, u), 1.5), 16);
  const ripple = noiseAt(scale(u, 2.9), add(scale(v, 4.3), scale(chop, 0.3)), 17);
  return sub(scale(swell, 0.07), add(scale(crested(chop), 0.04), mul(scale(crested(ripple), 0.017), rippled)));
}

function crested(noise: v128): v128 {
  return f32x4.sqrt(plus(squared(noise), 0.02));
}

/**
 * Adds the underside of the waves, which shows where they throw caustics, to the `wanted` rays. A face that a ray meets
 * steeply lets the sky through, and any other mirrors the dark below.
 */
export function addWaves(way: Quad, wanted: v128, light: Quad): void {
  const shows = v128.and(wanted, f32x4.ge(way.y, splat(LEAST_CLIMB)));
  if (!v128.any_true(shows) || water.caustics === 0) return;
  const distance = over(splat(WAVES_ABOVE), most(splat(LEAST_CLIMB), way.y));
  const u = scale(add(xs(water.view.eye), mul(way.x, distance)), 1 / WAVE_METRES);
  const v = scale(add(zs(water.view.eye), mul(way.z, distance)), 1 / WAVE_METRES);
  const rippled = ramp(0.18, 0.45, way.y);
  const further = wavesAt(add(u, scale(way.x, SLOPE_STEP)), add(v, scale(way.z, SLOPE_STEP)), rippled);
  const tilt = scale(sub(wavesAt(u, v, rippled), further), 1 / SLOPE_STEP);
  const sunward = ramp(0.3, 1, way.dot(toSun));
  const sky = mul(ramp(0.15, 0.45, add(scale(way.y, 0.45), tilt)), plus(scale(sunward, 1.2), 0.8));
  const glitter = mul(squared(ramp(0.15, 0.42, add(tilt, scale(sunward, 0.13)))), scale(sunward, 8));
  const mirrored = scale(ramp(0.05, -0.2, tilt), 0.4);
  const strength = v128.and(scale(ramp(LEAST_CLIMB, 0.4, way.y), water.caustics), shows);
  for (let k = 0; k < 3; k++) {
    const change = sub(mul(above[k], add(sky, glitter)), mul(light[k], mirrored));
    light[k] = add(light[k], mul(change, mul(passedOver(absorption[k], scale(distance, 0.5)), strength)));
  }
}

function hazeOver(distance: v128): v128 {
  const share = scale(distance, 1 / water.visibility);
  return mul(share, plus(scale(share, 0.5), 0.5));
}

/** The share of its light that reaches the eye from this far, where a metre takes `absorbed` of it. */
export function passedOver(absorbed: v128, distance: v128): v128 {
  return faded(add(mul(absorbed, distance), hazeOver(distance)));
}

/** Turns light from this far along each ray into what reaches the eye. */
export function throughWater(light: Quad, way: Quad, distance: v128): void {
  const haze = hazeOver(distance);
  const hazed = mul(oneMinus(faded(haze)), shaftsAlong(way, distance));
  const sunward = plus(scale(way.dot(toSun), 0.5), 0.5);
  const fromAround = mul(plus(scale(ramp(-0.55, 0.35, way.y), 0.75), 0.45), hazed);
  const fromAbove = mul(scale(mul(squared(sunward), ramp(-0.1, 0.9, way.y)), 0.7), hazed);
  for (let k = 0; k < 3; k++) light[k] = mul(light[k], faded(add(mul(absorption[k], distance), haze)));
  light.addScaled(around, fromAround);
  light.addScaled(above, fromAbove);
}
