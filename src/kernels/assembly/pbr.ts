// What a point of a mesh is made of, where its material has maps. Likeness pictures and rebaked pages both ask.
import { AUTHORED, COORDINATES, CORNER, interpolate, MapUse, NORMAL, PbrMaterial, Texture } from './records';
import {
  add,
  cross,
  dot,
  lerp,
  loadBytes,
  mul,
  normalize,
  saturate,
  scale,
  splat,
  sub,
  total,
  w,
  x,
  y,
  z,
} from './simd';
import { linear } from './texture';

const CLAMP = 1;
const MIRROR = 2;

/** A map as it lies on the triangle in hand. */
@unmanaged
class Placed {
  /** u at the first corner, and its rise to the second and the third. */
  u!: v128;
  v!: v128;
  use!: MapUse;
  texture!: Texture;
  isSharp: i32 = 0;
}

const colorMap = changetype<Placed>(memory.data(48, 16));
const normalMap = changetype<Placed>(memory.data(48, 16));
const roughnessMetalMap = changetype<Placed>(memory.data(48, 16));
const emissionMap = changetype<Placed>(memory.data(48, 16));
const anisotropyMap = changetype<Placed>(memory.data(48, 16));

let triangle: usize = 0;
let material = changetype<PbrMaterial>(0);
let alongU = splat(0);
let handedness: f32 = 1;

// What `readPoint` found.
/** Linear, with alpha. */
export let albedo = splat(0);
export let glow = splat(0);
/** The red of the map that holds roughness and metal. */
export let occlusion: f32 = 1;
/** Roughness, metal, transmission and clearcoat. */
export let finish = splat(0);
/** On the triangle's front. */
export let bentNormal = splat(0);
/** The normal map's axes. */
export let tangent = splat(0);
export let bitangent = splat(0);
/** The way along which highlights stretch, times how much they do. */
export let grain = splat(0);

function place(placed: Placed, use: MapUse, steps: v128): void {
  placed.use = use;
  if (!use.mips) return;
  if (material.isOnePage && placed !== colorMap) {
    placed.u = colorMap.u;
    placed.v = colorMap.v;
    placed.texture = changetype<Texture>(use.mips + changetype<usize>(colorMap.texture) - colorMap.use.mips);
    return;
  }
  const first = v128.load(triangle, COORDINATES);
  const second = sub(v128.load(triangle, CORNER + COORDINATES), first);
  const third = sub(v128.load(triangle, 2 * CORNER + COORDINATES), first);
  const u = f32x4(
    total(mul(first, use.across)) + use.offsetU,
    total(mul(second, use.across)),
    total(mul(third, use.across)),
    0,
  );
  const v = f32x4(
    total(mul(first, use.down)) + use.offsetV,
    total(mul(second, use.down)),
    total(mul(third, use.down)),
    0,
  );
  const finest = changetype<Texture>(use.mips);
  const du = scale(mul(steps, v128.shuffle<f32>(u, u, 1, 2, 1, 2)), <f32>finest.width);
  const dv = scale(mul(steps, v128.shuffle<f32>(v, v, 1, 2, 1, 2)), <f32>finest.height);
  const texels = f32x4(x(du) + y(du), x(dv) + y(dv), z(du) + w(du), z(dv) + w(dv));
  const squares = mul(texels, texels);
  // As a GPU picks it, by the longer side of the pixel. The exponent of twice the square is twice the nearest mip.
  const longest = max(x(squares) + y(squares), z(squares) + w(squares));
  const mip = max(0, min(use.lastMip, (((reinterpret<i32>(2 * longest) >> 23) & 255) - 127) >> 1));
  placed.u = u;
  placed.v = v;
  placed.texture = changetype<Texture>(use.mips + (mip << 4));
  placed.isSharp = i32(use.nearest && mip === 0);
}

function wrap(value: f32, mode: i32): f32 {
  if (mode === MIRROR) return 1 - abs<f32>(1 - value + floor<f32>(value * 0.5) * 2);
  return x(saturate(splat(mode === CLAMP ? value : value - floor(value))));
}

function texelOf(index: i32, count: i32, mode: i32): i32 {
  if (<u32>index < <u32>count) return index;
  return index < 0 === (mode === 0) ? count - 1 : 0;
}

// The four texels that were last located, and the shares of the right and the lower ones.
let upperLeft = 0;
let upperRight = 0;
let lowerLeft = 0;
let lowerRight = 0;
let toRight: f32 = 0;
let toLower: f32 = 0;

function locate(placed: Placed, second: f32, third: f32): void {
  const use = placed.use;
  const texture = placed.texture;
  const weights = f32x4(1, second, third, 0);
  const across = wrap(dot(placed.u, weights), use.wrapU) * <f32>texture.width + 0.5;
  const down = wrap(dot(placed.v, weights), use.wrapV) * <f32>texture.height + 0.5;
  const column = i32x4.extract_lane(i32x4.trunc_sat_f32x4_s(splat(across)), 0);
  const row = i32x4.extract_lane(i32x4.trunc_sat_f32x4_s(splat(down)), 0);
  toRight = placed.isSharp ? nearest(across - <f32>column) : across - <f32>column;
  toLower = placed.isSharp ? nearest(down - <f32>row) : down - <f32>row;
  const left = texelOf(column - 1, texture.width, use.wrapU);
  const right = texelOf(column, texture.width, use.wrapU);
  const upper = texelOf(row - 1, texture.height, use.wrapV) * texture.width;
  const lower = texelOf(row, texture.height, use.wrapV) * texture.width;
  upperLeft = upper + left;
  upperRight = upper + right;
  lowerLeft = lower + left;
  lowerRight = lower + right;
}

/** RGBA from 0 to 1. Our own pages' maps all lie alike, so the base colour's texels serve for the rest. */
function sample(placed: Placed, second: f32, third: f32): v128 {
  if (!(material.isOnePage && placed !== colorMap)) locate(placed, second, third);
  const pixels = placed.texture.pixels;
  const channels = placed.texture.channels;
  const top = lerp(loadBytes(pixels + upperLeft * channels), loadBytes(pixels + upperRight * channels), toRight);
  const bottom = lerp(loadBytes(pixels + lowerLeft * channels), loadBytes(pixels + lowerRight * channels), toRight);
  const bytes = lerp(top, bottom, toLower);
  return scale(channels === 4 ? bytes : f32x4.replace_lane(bytes, 3, 255), 1.0 / 255);
}

export function materialOf(materials: usize, corners: usize): PbrMaterial {
  return changetype<PbrMaterial>(load<usize>(materials + ((<i32>load<f32>(corners, NORMAL + 12)) << 2)));
}

/** Enough for `alphaAt`. `steps` is how the second and third weights change along a pixel's width, and along its height. */
export function enterColor(corners: usize, own: PbrMaterial, steps: v128): void {
  triangle = corners;
  material = own;
  place(colorMap, own.colorMap, steps);
}

export function enterTriangle(corners: usize, own: PbrMaterial, steps: v128): void {
  enterColor(corners, own, steps);
  place(normalMap, own.normalMap, steps);
  place(roughnessMetalMap, own.roughnessMetalMap, steps);
  place(emissionMap, own.emissionMap, steps);
  place(anisotropyMap, own.anisotropyMap, steps);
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

function hasGrain(): bool {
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

export function alphaAt(second: f32, third: f32): f32 {
  const alpha = w(material.color) * w(interpolate(triangle, AUTHORED, second, third));
  return material.colorMap.mips ? alpha * w(sample(colorMap, second, third)) : alpha;
}

/** As the base colour's map holds it, from 0 to 255. */
export function colorAt(second: f32, third: f32): v128 {
  return scale(sample(colorMap, second, third), 255);
}

function decoded(srgb: v128): v128 {
  return f32x4.replace_lane(linear(srgb), 3, w(srgb));
}

export function readPoint(second: f32, third: f32): void {
  albedo = mul(material.color, interpolate(triangle, AUTHORED, second, third));
  glow = material.emission;
  finish = material.finish;
  bentNormal = normalize(interpolate(triangle, NORMAL, second, third));
  if (material.colorMap.mips) albedo = mul(albedo, decoded(sample(colorMap, second, third)));
  if (material.emissionMap.mips) glow = mul(glow, decoded(sample(emissionMap, second, third)));
  if (material.roughnessMetalMap.mips) {
    const texel = sample(roughnessMetalMap, second, third);
    occlusion = x(texel);
    finish = mul(finish, f32x4(y(texel), z(texel), 1, 1));
  }
  grain = splat(0);
  if (!(material.normalMap.mips || hasGrain())) return;
  tangent = normalize(sub(alongU, scale(bentNormal, dot(alongU, bentNormal))));
  bitangent = scale(cross(bentNormal, tangent), handedness);
  if (hasGrain()) {
    const texel = material.anisotropyMap.mips ? sample(anisotropyMap, second, third) : f32x4(1, 0.5, 1, 0);
    const way = scale(normalize(f32x4(x(texel) - 0.5, y(texel) - 0.5, 0, 0)), z(texel));
    const across = scale(bitangent, material.anisotropyV * x(way) + material.anisotropyU * y(way));
    grain = add(scale(tangent, material.anisotropyU * x(way) - material.anisotropyV * y(way)), across);
  }
  if (!material.normalMap.mips) return;
  const texel = sub(scale(sample(normalMap, second, third), 2), splat(1));
  const tilt = add(scale(tangent, x(texel)), scale(bitangent, y(texel)));
  bentNormal = normalize(add(scale(bentNormal, z(texel)), scale(tilt, material.normalScale)));
}

/** Fills the next mip. Squares are near enough to linear light, in which a GPU averages an sRGB map. */
export function halveTexture(record: usize, isSrgb: i32): void {
  const from = changetype<Texture>(record);
  const to = changetype<Texture>(record + 16);
  const right = from.width > 1 ? from.channels : 0;
  const below = from.height > 1 ? from.width * from.channels : 0;
  const squared = i32x4(-isSrgb, -isSrgb, -isSrgb, 0);
  for (let row = 0, target = to.pixels; row < to.height; row++) {
    for (let column = 0, at = from.pixels + 2 * row * below; column < to.width; column++, at += 2 * right) {
      const a = loadBytes(at);
      const b = loadBytes(at + right);
      const c = loadBytes(at + below);
      const d = loadBytes(at + below + right);
      const light = f32x4.sqrt(scale(add(add(mul(a, a), mul(b, b)), add(mul(c, c), mul(d, d))), 0.25));
      const mean = v128.bitselect(light, scale(add(add(a, b), add(c, d)), 0.25), squared);
      store<i32>(target, bytesOf(mean));
      target += to.channels;
    }
  }
}

/** Four values from 0 to 255, rounded. */
export function bytesOf(values: v128): i32 {
  const words = i32x4.trunc_sat_f32x4_s(add(values, splat(0.5)));
  const halves = i16x8.narrow_i32x4_u(words, words);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
}
