// How a plain viewer lights four points: a white room with a few lamps, and Khronos's neutral tone curve.
import { ROOM_BLURS, ROOM_SIDE } from '../shared';
import { albedo, finish, glow, grain, hasGrain } from './pbr';
import { Quad } from './quad';
import {
  add,
  least,
  lerps,
  most,
  mul,
  oneMinus,
  over,
  plus,
  positive,
  saturate,
  scale,
  splat,
  squared,
  sub,
  wordsAt,
} from './simd';

const DIELECTRIC: f32 = 0.04;
const SMOOTHEST: f32 = 0.05;
const COAT_ROUGHNESS: f32 = 0.1;

const way = changetype<Quad>(memory.data(64, 16));
const leaning = changetype<Quad>(memory.data(64, 16));

/** One coordinate of the octahedron's lower half, folded outward, as a cell of the table. */
function cellsOf(own: v128, other: v128, isBelow: v128): v128 {
  const folded = v128.bitselect(own, oneMinus(f32x4.abs(other)), i32x4.splat(i32.MIN_VALUE));
  const share = saturate(plus(scale(v128.bitselect(folded, own, isBelow), 0.5), 0.5));
  return i32x4.trunc_sat_f32x4_s(scale(share, <f32>ROOM_SIDE - 0.01));
}

/** The room's radiance along a direction, as a surface of this roughness blurs it. The table is folded as an octahedron. */
function radiance(room: usize, toward: Quad, roughness: v128): v128 {
  const perSum = over(splat(1), plus(add(add(f32x4.abs(toward.x), f32x4.abs(toward.y)), f32x4.abs(toward.z)), 1e-20));
  const across = mul(toward.x, perSum);
  const deep = mul(toward.z, perSum);
  const isBelow = f32x4.lt(toward.y, splat(0));
  const rows = i32x4.mul(cellsOf(deep, across, isBelow), i32x4.splat(ROOM_SIDE));
  const cells = i32x4.mul(i32x4.add(rows, cellsOf(across, deep, isBelow)), i32x4.splat(ROOM_BLURS));
  const blur = scale(saturate(roughness), <f32>ROOM_BLURS - 1.001);
  const at = i32x4.shl(i32x4.add(cells, i32x4.trunc_sat_f32x4_s(blur)), 2);
  return lerps(wordsAt(room, at), wordsAt(room + 4, at), sub(blur, f32x4.floor(blur)));
}

function fourthPower(value: v128): v128 {
  return mul(mul(squared(value), value), value);
}

function mirrored(room: usize, normal: Quad, toEye: Quad, roughness: v128): v128 {
  const twice = scale(normal.dot(toEye), 2);
  const blur = fourthPower(roughness);
  for (let k = 0; k < 3; k++) way[k] = lerps(sub(mul(normal[k], twice), toEye[k]), normal[k], blur);
  return radiance(room, way, roughness);
}

/** A brushed surface mirrors as if its normal leant toward the eye across the grain. McAuley, "Rendering the world of Far Cry 4". */
function stretched(normal: Quad, toEye: Quad, roughness: v128): Quad {
  if (!hasGrain()) return normal;
  const strength = f32x4.sqrt(grain.dot(grain));
  const kept = fourthPower(oneMinus(mul(strength, oneMinus(roughness))));
  way.setCross(normal, grain);
  leaning.setCross(way, toEye);
  leaning.setCross(leaning, way);
  leaning.normalize();
  for (let k = 0; k < 3; k++) leaning[k] = lerps(leaning[k], normal[k], kept);
  leaning.normalize();
  for (let k = 0; k < 3; k++) leaning[k] = v128.bitselect(normal[k], leaning[k], f32x4.eq(strength, splat(0)));
  return leaning;
}

/**
 * Replaces `light`, which is what glass lets through, with what leaves the points that pbr.ts has read. A surface that
 * `curves` within a pixel looks rougher by as much.
 */
export function shadePoints(room: usize, normal: Quad, toEye: Quad, curves: f32, light: Quad): void {
  const roughness = least(splat(1), plus(most(splat(SMOOTHEST), finish.x), curves));
  const slant = oneMinus(positive(normal.dot(toEye)));
  // Karis, "Physically based shading on mobile": the share that is mirrored, as a factor on the colour and a constant.
  const gloss = oneMinus(roughness);
  const away = squared(slant);
  const grazing = add(
    mul(least(squared(gloss), mul(squared(away), away)), gloss),
    plus(scale(roughness, -0.0275), 0.0425),
  );
  const factor = sub(plus(scale(roughness, -0.572), 1.04), scale(grazing, 1.04));
  const constant = add(plus(scale(roughness, 0.022), -0.04), scale(grazing, 1.04));
  // What a rough surface loses at the first bounce comes back in its own colour.
  const lost = over(sub(oneMinus(factor), constant), add(factor, constant));
  const matte = mul(oneMinus(finish.y), sub(oneMinus(scale(factor, DIELECTRIC)), constant));
  const ambient = radiance(room, normal, splat(1));
  const seen = mirrored(room, stretched(normal, toEye, roughness), toEye, roughness);
  for (let k = 0; k < 3; k++) {
    const tint = lerps(splat(DIELECTRIC), albedo[k], finish.y);
    const once = add(mul(tint, factor), constant);
    const diffuse = mul(mul(albedo[k], lerps(ambient, light[k], finish.z)), matte);
    light[k] = add(add(mul(once, seen), mul(mul(mul(once, tint), lost), ambient)), add(diffuse, glow[k]));
  }
  if (!v128.any_true(finish.w)) return;
  const coat = mul(finish.w, plus(mul(mul(scale(away, 1 - DIELECTRIC), away), slant), DIELECTRIC));
  leaning.copy(normal);
  leaning.normalize();
  const inCoat = mirrored(room, leaning, toEye, splat(min<f32>(1, COAT_ROUGHNESS + curves)));
  for (let k = 0; k < 3; k++) light[k] = lerps(light[k], inCoat, coat);
}

const KNEE: f32 = 0.76;

/** The tone curve, from linear light to linear light. */
export function toneMap(light: Quad): void {
  const darkest = least(light.x, least(light.y, light.z));
  const toe = sub(darkest, mul(scale(darkest, 6.25), darkest));
  const lowered = v128.bitselect(toe, splat(0.04), f32x4.lt(darkest, splat(0.08)));
  light.setXyz(sub(light.x, lowered), sub(light.y, lowered), sub(light.z, lowered));
  const peak = most(light.x, most(light.y, light.z));
  const isBright = f32x4.gt(peak, splat(KNEE));
  if (!v128.any_true(isBright)) return;
  const shown = oneMinus(over(splat((1 - KNEE) * (1 - KNEE)), plus(plus(peak, 1), -2 * KNEE)));
  const paling = oneMinus(over(splat(1), plus(scale(sub(peak, shown), 0.15), 1)));
  for (let k = 0; k < 3; k++)
    light[k] = v128.bitselect(lerps(mul(light[k], over(shown, peak)), shown, paling), light[k], isBright);
}
