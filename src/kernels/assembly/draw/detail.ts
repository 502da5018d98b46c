// The detail tile on the CPU. `mkAddDetail`, in src/shader/pattern.ts, is its twin on the GPU.
import { GRIT_GAIN, MIN_NORMAL_Z_SQUARED, TRIPLANAR_SHIFT } from '../../../shader/constants';
import { Quad } from '../quad';
import { add, most, mul, oneMinus, over, plus, positive, scale, splat, squared, sub } from '../simd';
import { addSample, signed } from '../texture';
import { toPattern, weighProjections } from '../triplanar';
import { here } from './point';
import { Detail, mipOf } from './records';

// What `readDetail` found: a factor on the colour, and what is added to the roughness.
export let detailTone = splat(1);
export let detailRoughness = splat(0);

const placed = changetype<Quad>(memory.data(64, 16));
const weights = changetype<Quad>(memory.data(64, 16));
const fine = changetype<Quad>(memory.data(64, 16));
const coarse = changetype<Quad>(memory.data(64, 16));

/** The rise along u and v, then tone and roughness. */
function readMip(detail: Detail, u: v128, v: v128, mip: f32, texel: Quad): void {
  const finer = min(<i32>mip, detail.lastMip - 1);
  const share = mip - <f32>finer;
  texel.clear();
  addSample(texel, mipOf(detail.mips, finer), u, v, splat(1 - share));
  if (share > 0) addSample(texel, mipOf(detail.mips, finer + 1), u, v, splat(share));
  const across = signed(texel.x);
  const down = signed(texel.y);
  const outward = f32x4.sqrt(most(splat(<f32>MIN_NORMAL_Z_SQUARED), oneMinus(add(squared(across), squared(down)))));
  texel.x = over(f32x4.neg(across), outward);
  texel.y = over(down, outward);
}

function addProjection(
  detail: Detail,
  alongU: v128,
  alongV: v128,
  u: v128,
  v: v128,
  mip: f32,
  weight: v128,
  gradient: Quad,
): void {
  if (!v128.any_true(weight)) return;
  readMip(detail, u, v, mip, fine);
  readMip(detail, u, v, detail.coarseMip, coarse);
  const tints = min<f32>(1, detail.tints);
  const grit = mul(
    weight,
    plus(scale(positive(sub(here.roughness, coarse.w)), <f32>GRIT_GAIN * (detail.tints - tints)), 1),
  );
  gradient.addAlong(alongU, mul(sub(fine.x, coarse.x), grit));
  gradient.addAlong(alongV, mul(sub(fine.y, coarse.y), grit));
  detailTone = add(detailTone, over(mul(scale(grit, tints), sub(fine.z, coarse.z)), plus(coarse.z, 0.01)));
  detailRoughness = add(detailRoughness, mul(scale(weight, tints), sub(fine.w, coarse.w)));
}

/** Adds its rise for each metre to `gradient`. False where a pixel of this many metres shows none of it. */
export function readDetail(detail: Detail, point: Quad, normal: Quad, metres: f32, gradient: Quad): bool {
  const texels = metres * detail.tilesPerMetre * <f32>mipOf(detail.mips, 0).width;
  // A float's bits are near enough to its logarithm.
  const mip = max<f32>(0, <f32>reinterpret<i32>(texels) / 8388608 - 127);
  if (mip >= detail.coarseMip) return false;
  const frame = detail.pattern;
  toPattern(frame, normal, placed, splat(0));
  weighProjections(placed, weights);
  toPattern(frame, point, placed, frame.offset);
  placed.scale(splat(detail.tilesPerMetre));
  detailTone = splat(1);
  detailRoughness = splat(0);
  addProjection(detail, frame.z, frame.y, placed.z, placed.y, mip, weights.x, gradient);
  addProjection(detail, frame.x, frame.z, placed.x, placed.z, mip, weights.y, gradient);
  addProjection(detail, frame.x, frame.y, plus(placed.x, <f32>TRIPLANAR_SHIFT), placed.y, mip, weights.z, gradient);
  return true;
}
