// Reads a material's maps at four points of one triangle, with their transforms, wrapping and mips.
import { Quad } from './quad';
import { COORDINATES, CORNER, MapUse, Texture } from './records';
import { add, mul, oneMinus, plus, saturate, scale, splat, sub, total, w, wordsAt, x, xs, y, ys, z, zs } from './simd';
import { between } from './texture';

const REPEAT = 0;
const MIRROR = 2;

/** A map as it lies on the triangle in hand. */
@unmanaged
export class Placed {
  /** u at the first corner, and its rise to the second and the third. */
  u!: v128;
  v!: v128;
  use!: MapUse;
  texture!: Texture;
  isSharp: i32 = 0;
  /** Texels along the longer side of a pixel, squared. */
  footprint: f32 = 0;
}

/** For a map that has the size and the place of one that has been placed. */
export function placeAlike(placed: Placed, use: MapUse, other: Placed): void {
  placed.u = other.u;
  placed.v = other.v;
  placed.texture = changetype<Texture>(use.mips + changetype<usize>(other.texture) - other.use.mips);
}

/** `steps` is how the second and third weights change along a pixel's width, and along its height. */
export function place(placed: Placed, use: MapUse, triangle: usize, steps: v128): void {
  placed.use = use;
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
  placed.footprint = longest;
  placed.isSharp = i32(use.nearest && mip === 0);
}

function wrap(values: v128, mode: i32): v128 {
  if (mode === MIRROR) return oneMinus(f32x4.abs(add(oneMinus(values), scale(f32x4.floor(scale(values, 0.5)), 2))));
  return saturate(mode === REPEAT ? sub(values, f32x4.floor(values)) : values);
}

function texelsOf(indices: v128, count: i32, mode: i32): v128 {
  const last = i32x4.splat(count - 1);
  const inside = i32x4.min_s(last, i32x4.max_s(i32x4.splat(0), indices));
  return mode === REPEAT ? v128.bitselect(inside, i32x4.sub(last, inside), i32x4.eq(inside, indices)) : inside;
}

function coordinateAt(rises: v128, second: v128, third: v128): v128 {
  return add(add(xs(rises), mul(ys(rises), second)), mul(zs(rises), third));
}

/** The four texels round each point that was last located: the upper two, then the lower two. */
const texels = changetype<Quad>(memory.data(64, 16));
let toRight = splat(0);
let toLower = splat(0);

/** In x and y: where the points lie on the map in hand, in texels. */
export const onMap = changetype<Quad>(memory.data(64, 16));

export function findOnMap(placed: Placed, second: v128, third: v128): void {
  onMap.x = scale(wrap(coordinateAt(placed.u, second, third), placed.use.wrapU), <f32>placed.texture.width);
  onMap.y = scale(wrap(coordinateAt(placed.v, second, third), placed.use.wrapV), <f32>placed.texture.height);
}

export function locate(placed: Placed, second: v128, third: v128): void {
  findOnMap(placed, second, third);
  locateOnMap(placed);
}

export function locateOnMap(placed: Placed): void {
  const use = placed.use;
  const width = placed.texture.width;
  const height = placed.texture.height;
  const across = plus(onMap.x, 0.5);
  const down = plus(onMap.y, 0.5);
  const columns = i32x4.trunc_sat_f32x4_s(across);
  const rows = i32x4.trunc_sat_f32x4_s(down);
  toRight = sub(across, f32x4.convert_i32x4_s(columns));
  toLower = sub(down, f32x4.convert_i32x4_s(rows));
  if (placed.isSharp) {
    toRight = f32x4.nearest(toRight);
    toLower = f32x4.nearest(toLower);
  }
  const left = texelsOf(i32x4.sub(columns, i32x4.splat(1)), width, use.wrapU);
  const right = texelsOf(columns, width, use.wrapU);
  const upper = i32x4.mul(texelsOf(i32x4.sub(rows, i32x4.splat(1)), height, use.wrapV), i32x4.splat(width));
  const lower = i32x4.mul(texelsOf(rows, height, use.wrapV), i32x4.splat(width));
  texels.set(i32x4.add(upper, left), i32x4.add(upper, right), i32x4.add(lower, left), i32x4.add(lower, right));
}

/** RGBA from 0 to 1, where `locate` left off. */
export function readLocated(texture: Texture, rgba: Quad): void {
  const channels = i32x4.splat(texture.channels);
  const a = wordsAt(texture.pixels, i32x4.mul(texels.x, channels));
  const b = wordsAt(texture.pixels, i32x4.mul(texels.y, channels));
  const c = wordsAt(texture.pixels, i32x4.mul(texels.z, channels));
  const d = wordsAt(texture.pixels, i32x4.mul(texels.w, channels));
  rgba.set(
    scale(between(a, b, c, d, 0, toRight, toLower), 1.0 / 255),
    scale(between(a, b, c, d, 1, toRight, toLower), 1.0 / 255),
    scale(between(a, b, c, d, 2, toRight, toLower), 1.0 / 255),
    scale(texture.channels === 4 ? between(a, b, c, d, 3, toRight, toLower) : splat(255), 1.0 / 255),
  );
}

/** The same, of alpha alone. */
export function readLocatedAlpha(texture: Texture): v128 {
  if (texture.channels < 4) return splat(1);
  const a = wordsAt(texture.pixels, i32x4.shl(texels.x, 2));
  const b = wordsAt(texture.pixels, i32x4.shl(texels.y, 2));
  const c = wordsAt(texture.pixels, i32x4.shl(texels.z, 2));
  const d = wordsAt(texture.pixels, i32x4.shl(texels.w, 2));
  return scale(between(a, b, c, d, 3, toRight, toLower), 1.0 / 255);
}
