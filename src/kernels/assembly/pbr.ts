// What four points of a triangle are made of, where its material has maps. Pictures and rebaked pages both ask.
import { SHARPNESS } from '../shared';
import { moveOffEdge } from './crisp';
import {
  findOnMap,
  locate,
  locateOnMap,
  onMap,
  Placed,
  place,
  placeAlike,
  readLocated,
  readLocatedAlpha,
} from './maps';
import { completeFrame, Quad } from './quad';
import { AUTHORED, COORDINATES, CORNER, MapUse, NORMAL, PbrMaterial } from './records';
import { add, dot, mul, plus, scale, splat, sub, ws, x, xs, y, ys, z, zs } from './simd';
import { linear, signed } from './texture';

const colorMap = changetype<Placed>(memory.data(48, 16));
const normalMap = changetype<Placed>(memory.data(48, 16));
const roughnessMetalMap = changetype<Placed>(memory.data(48, 16));
const emissionMap = changetype<Placed>(memory.data(48, 16));
const anisotropyMap = changetype<Placed>(memory.data(48, 16));
const texel = changetype<Quad>(memory.data(64, 16));

let triangle: usize = 0;
let material = changetype<PbrMaterial>(0);
let alongU = splat(0);
let handedness: f32 = 1;

// What `readPoints` found.
/** Linear, with alpha. */
export const albedo = changetype<Quad>(memory.data(64, 16));
export const glow = changetype<Quad>(memory.data(64, 16));
/** The red of the map that holds roughness and metal. */
export let occlusion = splat(1);
/** Roughness, metal, transmission and clearcoat. */
export const finish = changetype<Quad>(memory.data(64, 16));
/** On the triangle's front. */
export const bentNormal = changetype<Quad>(memory.data(64, 16));
/** The normal map's axes. */
export const tangent = changetype<Quad>(memory.data(64, 16));
export const bitangent = changetype<Quad>(memory.data(64, 16));
/** The way along which highlights stretch, times how much they do. */
export const grain = changetype<Quad>(memory.data(64, 16));

export function materialOf(materials: usize, corners: usize): PbrMaterial {
  return changetype<PbrMaterial>(load<usize>(materials + ((<i32>load<f32>(corners, NORMAL + 12)) << 2)));
}

/** Enough for `alphaAt` and `colorAt`. `steps` are as `place` takes them. */
export function enterColor(corners: usize, own: PbrMaterial, steps: v128): void {
  triangle = corners;
  material = own;
  if (own.colorMap.mips) place(colorMap, own.colorMap, corners, steps);
}

function enterMap(placed: Placed, use: MapUse, steps: v128): void {
  if (!use.mips) return;
  if (material.isOnePage) placeAlike(placed, use, colorMap);
  else place(placed, use, triangle, steps);
}

export function enterTriangle(corners: usize, own: PbrMaterial, steps: v128): void {
  enterColor(corners, own, steps);
  enterMap(normalMap, own.normalMap, steps);
  enterMap(roughnessMetalMap, own.roughnessMetalMap, steps);
  enterMap(emissionMap, own.emissionMap, steps);
  enterMap(anisotropyMap, own.anisotropyMap, steps);
  if (!(own.normalMap.mips || hasGrain())) return;
  const edgeA = sub(v128.load(corners, CORNER), v128.load(corners));
  const edgeB = sub(v128.load(corners, 2 * CORNER), v128.load(corners));
  const second = sub(v128.load(corners, CORNER + COORDINATES), v128.load(corners, COORDINATES));
  const third = sub(v128.load(corners, 2 * CORNER + COORDINATES), v128.load(corners, COORDINATES));
  const u = own.normalMap.mips ? normalMap.u : f32x4(0, x(second), x(third), 0);
  const v = own.normalMap.mips ? normalMap.v : f32x4(0, y(second), y(third), 0);
  // V grows downward, so an island that is not mirrored has a negative area.
  handedness = y(u) * z(v) < z(u) * y(v) ? 1 : -1;
  alongU = scale(sub(scale(edgeB, y(v)), scale(edgeA, z(v))), handedness);
}

export function hasGrain(): bool {
  return material.anisotropyU !== 0 || material.anisotropyV !== 0;
}

/** The steps of a square of this side that lies in the triangle's plane. */
export function stepsOver(corners: usize, metres: f32): v128 {
  const edgeA = sub(v128.load(corners, CORNER), v128.load(corners));
  const edgeB = sub(v128.load(corners, 2 * CORNER), v128.load(corners));
  const skew = dot(edgeA, edgeB) / (dot(edgeA, edgeA) + 1e-30);
  const height = sub(edgeB, scale(edgeA, skew));
  const up = metres / sqrt<f32>(dot(height, height) + 1e-30);
  return f32x4(metres / sqrt<f32>(dot(edgeA, edgeA) + 1e-30), 0, -skew * up, up);
}

/** The side of the base colour's mip that the triangle in hand reads. */
export function mipSide(): i32 {
  return colorMap.texture.width;
}

/** Into `texel`. Our own pages' maps all lie alike, so the base colour's texels serve for the rest. */
function sample(placed: Placed, second: v128, third: v128): void {
  if (!material.isOnePage || placed === colorMap) locate(placed, second, third);
  readLocated(placed.texture, texel);
}

export function alphaAt(second: v128, third: v128): v128 {
  texel.interpolate(triangle + AUTHORED, CORNER, second, third);
  const alpha = mul(ws(material.color), texel.w);
  if (!material.colorMap.mips) return alpha;
  locate(colorMap, second, third);
  return mul(alpha, readLocatedAlpha(colorMap.texture));
}

/** As the base colour's map holds it, from 0 to 1. It lasts until a map is next read. */
export function colorAt(second: v128, third: v128): Quad {
  sample(colorMap, second, third);
  return texel;
}

function tintByTexel(light: Quad): void {
  light.x = mul(light.x, linear(texel.x));
  light.y = mul(light.y, linear(texel.y));
  light.z = mul(light.z, linear(texel.z));
  light.w = mul(light.w, texel.w);
}

function readGrain(second: v128, third: v128): void {
  if (material.anisotropyMap.mips) sample(anisotropyMap, second, third);
  else texel.spread(f32x4(1, 0.5, 1, 0));
  grain.setXyz(plus(texel.x, -0.5), plus(texel.y, -0.5), splat(0));
  grain.normalize();
  const u = mul(grain.x, texel.z);
  const v = mul(grain.y, texel.z);
  grain.setScaled(tangent, sub(scale(u, material.anisotropyU), scale(v, material.anisotropyV)));
  grain.addScaled(bitangent, add(scale(u, material.anisotropyV), scale(v, material.anisotropyU)));
}

function sampleCrisply(second: v128, third: v128): void {
  findOnMap(colorMap, second, third);
  moveOffEdge(
    onMap,
    colorMap.texture,
    roughnessMetalMap.texture,
    <f32>SHARPNESS / sqrt<f32>(colorMap.footprint + 1e-4),
  );
  locateOnMap(colorMap);
  readLocated(colorMap.texture, texel);
}

/** `isCrisp` suits a painted page, as our shaders show it. It leaves the glow and the normals as they are. */
export function readPoints(second: v128, third: v128, isCrisp: bool = false): void {
  const color = material.color;
  albedo.interpolate(triangle + AUTHORED, CORNER, second, third);
  albedo.set(mul(xs(color), albedo.x), mul(ys(color), albedo.y), mul(zs(color), albedo.z), mul(ws(color), albedo.w));
  glow.spread(material.emission);
  finish.spread(material.finish);
  occlusion = splat(1);
  grain.clear();
  bentNormal.interpolate(triangle + NORMAL, CORNER, second, third);
  bentNormal.normalize();
  if (material.colorMap.mips) {
    if (isCrisp) sampleCrisply(second, third);
    else sample(colorMap, second, third);
    tintByTexel(albedo);
  }
  if (material.roughnessMetalMap.mips) {
    sample(roughnessMetalMap, second, third);
    occlusion = texel.x;
    finish.x = mul(finish.x, texel.y);
    finish.y = mul(finish.y, texel.z);
  }
  if (isCrisp) locate(colorMap, second, third);
  if (material.emissionMap.mips) {
    sample(emissionMap, second, third);
    tintByTexel(glow);
  }
  if (!(material.normalMap.mips || hasGrain())) return;
  tangent.set(xs(alongU), ys(alongU), zs(alongU), splat(handedness));
  completeFrame(bentNormal, tangent, bitangent);
  if (hasGrain()) readGrain(second, third);
  if (!material.normalMap.mips) return;
  sample(normalMap, second, third);
  const outward = signed(texel.z);
  const across = signed(texel.y);
  texel.setScaled(tangent, signed(texel.x));
  texel.addScaled(bitangent, across);
  bentNormal.scale(outward);
  bentNormal.addScaled(texel, splat(material.normalScale));
  bentNormal.normalize();
}
