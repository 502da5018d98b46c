// What a surface mirrors at the points in hand.
import { Quad } from '../quad';
import {
  add,
  fifthPower,
  least,
  lerps,
  most,
  mul,
  oneMinus,
  over,
  plus,
  positive,
  scale,
  splat,
  squared,
  sub,
} from '../simd';
import { color, here, toEye } from './point';

export const DIELECTRIC: f32 = 0.04;

/** The colour of the surface's reflection, head on, and of a clear coat's. */
export const tint = changetype<Quad>(memory.data(64, 16));
export const coatTint = changetype<Quad>(memory.data(64, 16));
/** What `highlight` found, for each channel. */
export const glint = changetype<Quad>(memory.data(64, 16));
/** What `reflect` found. In w, the cosine between the normal and the eye. */
export const reflection = changetype<Quad>(memory.data(64, 16));

/** A pane has two faces, and both reflect. */
export function dielectric(): f32 {
  return DIELECTRIC * (1 + 1.5 * here.transmission);
}

export function findTints(): void {
  const plain = splat(dielectric());
  tint.setXyz(lerps(plain, color.x, here.metal), lerps(plain, color.y, here.metal), lerps(plain, color.z, here.metal));
  coatTint.setXyz(splat(DIELECTRIC), splat(DIELECTRIC), splat(DIELECTRIC));
}

export function reflect(normal: Quad): void {
  reflection.w = positive(normal.dot(toEye));
  reflection.setScaled(normal, add(reflection.w, reflection.w));
  reflection.addScaled(toEye, splat(-1));
}

/** The share of what lies behind the glass that gets through it. */
export function passedBy(normal: Quad): v128 {
  return scale(oneMinus(scale(fifthPower(oneMinus(f32x4.abs(normal.dot(toEye)))), 0.8)), here.transmission);
}

/** GGX, widened by the light's `spread` in radians, with Schlick's Fresnel term. */
export function highlight(normal: Quad, toLight: Quad, roughness: v128, spread: f32, headOn: Quad): void {
  const toLamp = positive(normal.dot(toLight));
  const toViewer = most(splat(0.03), normal.dot(toEye));
  const halfway = f32x4.sqrt(most(splat(1e-6), scale(plus(toLight.dot(toEye), 1), 2)));
  const toHalf = least(splat(1), over(add(toLamp, toViewer), halfway));
  const alpha = squared(roughness);
  const width = plus(squared(alpha), spread * spread);
  const bell = plus(mul(squared(toHalf), sub(width, splat(1))), 1);
  const masking = scale(lerps(scale(mul(toLamp, toViewer), 2), add(toLamp, toViewer), alpha), 2);
  const lobe = over(mul(width, toLamp), plus(mul(squared(bell), masking), 1e-12));
  const grazing = fifthPower(oneMinus(scale(halfway, 0.5)));
  glint.setXyz(
    lerps(headOn.x, splat(1), grazing),
    lerps(headOn.y, splat(1), grazing),
    lerps(headOn.z, splat(1), grazing),
  );
  glint.scale(lobe);
}
