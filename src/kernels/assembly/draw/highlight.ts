import { dot, fifthPower, lerp, scale, splat } from '../simd';

/** GGX, widened by the light's `spread` in radians, with Schlick's Fresnel term. `color` is the layer's, head on. */
export function highlight(normal: v128, toEye: v128, toLight: v128, roughness: f32, spread: f32, color: v128): v128 {
  const toLamp = max<f32>(0, dot(normal, toLight));
  const toViewer = max<f32>(0.03, dot(normal, toEye));
  const halfway = sqrt<f32>(max<f32>(1e-6, 2 + 2 * dot(toLight, toEye)));
  const toHalf = min<f32>(1, (toLamp + toViewer) / halfway);
  const alpha = roughness * roughness;
  const squared = alpha * alpha + spread * spread;
  const bell = toHalf * toHalf * (squared - 1) + 1;
  const masking: f32 = 2 * (2 * toLamp * toViewer * (1 - alpha) + (toLamp + toViewer) * alpha);
  return scale(
    lerp(color, splat(1), fifthPower(1 - 0.5 * halfway)),
    (squared * toLamp) / (bell * bell * masking + 1e-12),
  );
}
