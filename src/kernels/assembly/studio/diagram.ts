// The point in hand, in a picture that shows how an asset is built.
import { distanceToSide } from '../draw/raster';
import { here } from '../draw/surface';
import { NORMAL } from '../records';
import { add, dot, least, lerp, most, mul, saturate, scale, splat, sub, total, w, x, y, z } from '../simd';
import { Diagram } from './records';

/** Squares that are coloured by their place on the page, so that seams show. */
function checker(diagram: Diagram): v128 {
  const both = mul(here.coordinates, diagram.coordinates);
  const uv = add(both, v128.shuffle<f32>(both, both, 2, 3, 0, 1));
  const place = sub(uv, f32x4.floor(uv));
  // A product of triangle waves, steepened, has the squares' signs and soft edges.
  const phase = scale(add(scale(place, diagram.squares), splat(1.5)), 0.5);
  const waves = sub(f32x4.abs(sub(scale(sub(phase, f32x4.floor(phase)), 2), splat(1))), splat(0.5));
  const signs = most(splat(-1), least(splat(1), scale(waves, 24)));
  const own = f32x4(40 + 170 * x(place), 70 + 110 * y(place), 200 - 140 * x(place), 0);
  return scale(lerp(own, splat(245), 0.5 + 0.5 * x(signs) * y(signs)), 1.0 / 255);
}

/** A display colour, over the one `behind`. `place` is from the middle of the picture. */
export function inDiagram(diagram: Diagram, corners: usize, place: v128, behind: v128): v128 {
  const own = v128.load(diagram.colors + ((<i32>load<f32>(corners, NORMAL + 12)) << 4));
  let color = diagram.squares > 0 ? checker(diagram) : own;
  if (v128.any_true(diagram.masks)) color = splat((16 + 239 * total(mul(here.masks, diagram.masks))) / 255);
  if (w(diagram.ink) > 0)
    color = lerp(color, diagram.ink, w(diagram.ink) * x(saturate(splat(0.9 - distanceToSide(x(place), y(place))))));
  const brightness: f32 = (0.66 + 0.34 * dot(here.smoothNormal, diagram.toLight)) * (0.65 + 0.35 * z(here.masks));
  return lerp(behind, scale(color, 1 + (brightness - 1) * diagram.relief), w(own));
}
