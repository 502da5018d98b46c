// The detail tile on the CPU. `mkAddDetail`, in src/shader/pattern.ts, is its twin on the GPU.
import { MIN_NORMAL_Z_SQUARED, TRIPLANAR_CUTOFF, TRIPLANAR_SHIFT } from '../../../shader/constants';
import { add, dot, lerp, most, mul, scale, splat, sub, w, x, y, z } from '../simd';
import { texelAt } from '../texture';
import { Detail, mipOf } from './records';

// What `readDetail` found: the rise for each metre, a factor on the colour, and what is added to the roughness.
export let detailGradient = splat(0);
export let detailTone: f32 = 1;
export let detailRoughness: f32 = 0;

function filtered(detail: Detail, u: f32, v: f32, mip: f32): v128 {
  const finer = min(<i32>mip, detail.lastMip - 1);
  const sharp = texelAt(mipOf(detail.mips, finer), u, v);
  return mip > 0 ? lerp(sharp, texelAt(mipOf(detail.mips, finer + 1), u, v), mip - <f32>finer) : sharp;
}

/** The rise along u and v, then tone and roughness. */
function decoded(texel: v128): v128 {
  const across: f32 = 2 * x(texel) - 1;
  const down: f32 = 2 * y(texel) - 1;
  const perZ: f32 = 1 / sqrt<f32>(max(<f32>MIN_NORMAL_Z_SQUARED, 1 - across * across - down * down));
  return f32x4(-across * perZ, down * perZ, z(texel), w(texel));
}

function addProjection(detail: Detail, alongU: v128, alongV: v128, u: f32, v: f32, mip: f32, weight: f32): void {
  if (weight === 0) return;
  const fine = decoded(filtered(detail, u, v, mip));
  const coarse = decoded(filtered(detail, u, v, detail.coarseMip));
  const more = scale(sub(fine, coarse), weight);
  detailGradient = add(detailGradient, add(scale(alongU, x(more)), scale(alongV, y(more))));
  detailTone += (detail.tints * z(more)) / (z(coarse) + 0.01);
  detailRoughness += detail.tints * w(more);
}

/** False where a pixel of this many metres shows none of it. */
export function readDetail(detail: Detail, point: v128, normal: v128, metres: f32): bool {
  const texels = metres * detail.tilesPerMetre * <f32>mipOf(detail.mips, 0).width;
  // A float's bits are near enough to its logarithm.
  const mip = max<f32>(0, <f32>reinterpret<i32>(texels) / 8388608 - 127);
  if (mip >= detail.coarseMip) return false;
  const frame = detail.pattern;
  const placed = add(f32x4(dot(frame.x, point), dot(frame.y, point), dot(frame.z, point), 0), frame.offset);
  const at = scale(placed, detail.tilesPerMetre);
  let sharp = f32x4(dot(frame.x, normal), dot(frame.y, normal), dot(frame.z, normal), 0);
  sharp = most(splat(1e-3), mul(sharp, sharp));
  sharp = mul(mul(sharp, sharp), mul(sharp, sharp));
  const kept = most(splat(0), sub(sharp, splat(<f32>TRIPLANAR_CUTOFF * dot(sharp, splat(1)))));
  const weights = scale(kept, 1 / dot(kept, splat(1)));
  detailGradient = splat(0);
  detailTone = 1;
  detailRoughness = 0;
  addProjection(detail, frame.z, frame.y, z(at), y(at), mip, x(weights));
  addProjection(detail, frame.x, frame.z, x(at), z(at), mip, y(weights));
  addProjection(detail, frame.x, frame.y, x(at) + <f32>TRIPLANAR_SHIFT, y(at), mip, z(weights));
  return true;
}
