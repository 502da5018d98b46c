// Corrections to a far page, gathered from views and then applied.

import { CORRECTION } from '../../shared';
import { COORDINATES, FitJob, interpolate } from '../records';
import {
  add,
  addTo,
  bytesOf,
  copyRgb,
  least,
  loadBytes,
  mul,
  plus,
  positive,
  scale,
  splat,
  w,
  ws,
  x,
  xs,
  y,
  ys,
  z,
  zs,
} from '../simd';

/** What the painted page counts for, in samples. A texel that few views show stays near it. */
const PRIOR: f32 = 4;
/** The least rise of a normal out of the surface. */
const LEAST_RISE: f32 = 0.2;

let shares = splat(0);
const bytes = memory.data(4, 4);

/**
 * The corrections of the first of the four texels that a point of a triangle reads, whose shares it leaves for
 * `addAround`. A coarser mip stands for many texels, so one of those is taken, by Roberts's sequence.
 */
export function texelsAt(job: FitJob, corners: usize, second: f32, third: f32, mipSide: i32): usize {
  const side = <f32>job.pageSize;
  const footprint = side / <f32>mipSide;
  const uv = interpolate(corners, COORDINATES, second, third);
  const turn = job.scattered++;
  const scatter = (footprint - 1) / 65536;
  const jitter = scale(f32x4(<f32>(<i16>(turn * 49472)), <f32>(<i16>(turn * 37345)), 0, 0), scatter);
  const place = least(splat(side - 1.01), positive(add(plus(scale(uv, side), -0.5), jitter)));
  const across = x(place);
  const down = y(place);
  const right = across - floor(across);
  const lower = down - floor(down);
  const spread = f32x4((1 - right) * (1 - lower), right * (1 - lower), (1 - right) * lower, right * lower);
  shares = scale(spread, 1 / footprint);
  return job.corrections + (<i32>down * job.pageSize + <i32>across) * CORRECTION;
}

export function addAround(job: FitJob, first: usize, value: v128): void {
  const below = first + job.pageSize * CORRECTION;
  addTo(first, mul(value, xs(shares)));
  addTo(first + CORRECTION, mul(value, ys(shares)));
  addTo(below, mul(value, zs(shares)));
  addTo(below + CORRECTION, mul(value, ws(shares)));
}

function storeBytes(at: usize, value: v128): void {
  store<i32>(bytes, bytesOf(value));
  copyRgb(at, bytes);
}

function tilt(at: usize, by: v128): void {
  const across: f32 = (<f32>load<u8>(at) + x(by)) / 127.5 - 1;
  const up: f32 = (<f32>load<u8>(at, 1) + y(by)) / 127.5 - 1;
  const squared = across * across + up * up;
  const room: f32 = 1 - LEAST_RISE * LEAST_RISE;
  const shrink: f32 = squared > room ? sqrt<f32>(room / squared) : 1;
  const normal = f32x4(across * shrink, up * shrink, sqrt<f32>(1 - min(squared, room)), 0);
  storeBytes(at, scale(add(normal, splat(1)), 127.5));
}

/**
 * Moves each texel toward the mean of what its views want, and clears the sums. Earlier views still count, times
 * `memory`. Alpha takes a step of `alphaStep` down its slope.
 */
export function correctPage(record: usize, memory: f32, alphaStep: f32): void {
  const job = changetype<FitJob>(record);
  for (let texel = 0, at = job.corrections; texel < job.pageSize * job.pageSize; texel++, at += CORRECTION) {
    const color = v128.load(at);
    const alpha = v128.load(at, 48);
    if (w(color) === 0 && y(alpha) === 0) continue;
    const weight = z(alpha) * memory + w(color);
    const share: f32 = 1 / (weight + PRIOR);
    const finish = scale(v128.load(at, 16), share);
    const base = job.baseColor + texel * job.colorChannels;
    storeBytes(base, add(loadBytes(base), scale(color, share)));
    if (y(alpha) > 0)
      store<u8>(base, bytesOf(splat(<f32>load<u8>(base, 3) + (alphaStep * x(alpha)) / (y(alpha) + 1))), 3);
    tilt(job.normals + texel * 3, finish);
    storeBytes(job.orm + texel * 3, add(loadBytes(job.orm + texel * 3), f32x4(0, z(finish), w(finish), 0)));
    if (job.emission)
      storeBytes(job.emission + texel * 3, add(loadBytes(job.emission + texel * 3), scale(v128.load(at, 32), share)));
    for (let k = 0; k < 48; k += 16) v128.store(at + k, splat(0));
    v128.store(at, f32x4(0, 0, weight, 0), 48);
  }
}
