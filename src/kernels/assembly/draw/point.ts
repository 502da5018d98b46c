// The four points in hand, which all lie on one triangle. They are in the world, with normals on the side that is seen.
import { Quad } from '../quad';
import { over, plus, splat } from '../simd';

export const position = changetype<Quad>(memory.data(64, 16));
/** In w, how far the eye is. */
export const toEye = changetype<Quad>(memory.data(64, 16));
export const smoothNormal = changetype<Quad>(memory.data(64, 16));
export const normal = changetype<Quad>(memory.data(64, 16));
/** With alpha. */
export const color = changetype<Quad>(memory.data(64, 16));
export const emission = changetype<Quad>(memory.data(64, 16));
export const masks = changetype<Quad>(memory.data(64, 16));

@unmanaged
class Traits {
  /** One vector for all four. */
  faceNormal!: v128;
  roughness!: v128;
  metal!: v128;
  occlusion!: v128;
  translucency!: v128;
  transmission: f32 = 0;
  clearcoat: f32 = 0;
}

export const here = changetype<Traits>(memory.data(96, 16));

/** Fills `toEye`, from `position`. */
export function lookFrom(eye: v128): void {
  toEye.setToward(eye, position);
  toEye.w = f32x4.sqrt(plus(toEye.dot(toEye), 1e-30));
  toEye.scale(over(splat(1), toEye.w));
}

/** A plain matte surface, whose colour is left to the caller. */
export function setMatte(roughness: f32): void {
  emission.clear();
  here.roughness = splat(roughness);
  here.metal = splat(0);
  here.occlusion = splat(1);
  here.translucency = splat(0);
  here.transmission = 0;
  here.clearcoat = 0;
}
