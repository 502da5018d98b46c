// The points in hand, in a picture that shows how an asset is built.
import { fragments } from '../draw/pixels';
import { masks, smoothNormal } from '../draw/point';
import { distanceToSide } from '../draw/raster';
import { weights } from '../draw/surface';
import { Quad } from '../quad';
import { COORDINATES, CORNER, NORMAL } from '../records';
import { add, least, lerps, most, mul, plus, saturate, scale, splat, sub, w, ws, xs, ys, zs } from '../simd';
import { Diagram } from './records';

const color = changetype<Quad>(memory.data(64, 16));
const ink = changetype<Quad>(memory.data(64, 16));

/** A triangle wave, steepened. The product of two has the squares' signs and soft edges. */
function signsOf(place: v128, squares: f32): v128 {
  const phase = scale(plus(scale(place, squares), 1.5), 0.5);
  const waves = plus(f32x4.abs(plus(scale(sub(phase, f32x4.floor(phase)), 2), -1)), -0.5);
  return most(splat(-1), least(splat(1), scale(waves, 24)));
}

/** Squares that are coloured by their place on the page, so that seams show. */
function checker(diagram: Diagram, corners: usize): void {
  const sets = diagram.coordinates;
  color.interpolate(corners + COORDINATES, CORNER, weights.x, weights.y);
  const u = add(mul(color.x, xs(sets)), mul(color.z, zs(sets)));
  const v = add(mul(color.y, ys(sets)), mul(color.w, ws(sets)));
  const across = sub(u, f32x4.floor(u));
  const down = sub(v, f32x4.floor(v));
  const white = plus(scale(mul(signsOf(across, diagram.squares), signsOf(down, diagram.squares)), 0.5), 0.5);
  color.setXyz(plus(scale(across, 170), 40), plus(scale(down, 110), 70), plus(scale(across, -140), 200));
  for (let k = 0; k < 3; k++) color[k] = scale(lerps(color[k], splat(245), white), 1.0 / 255);
}

/** Paints display colours over those in `shown`. */
export function paintDiagram(diagram: Diagram, corners: usize, shown: Quad): void {
  const own = v128.load(diagram.colors + ((<i32>load<f32>(corners, NORMAL + 12)) << 4));
  if (v128.any_true(diagram.masks)) {
    const grey = scale(
      plus(scale(masks.weigh(changetype<usize>(diagram) + offsetof<Diagram>('masks')), 239), 16),
      1.0 / 255,
    );
    color.setXyz(grey, grey, grey);
  } else if (diagram.squares > 0) checker(diagram, corners);
  else color.spread(own);
  if (w(diagram.ink) > 0) {
    ink.spread(diagram.ink);
    const inked = mul(ink.w, saturate(sub(splat(0.9), distanceToSide(fragments))));
    for (let k = 0; k < 3; k++) color[k] = lerps(color[k], ink[k], inked);
  }
  const brightness = mul(
    plus(scale(smoothNormal.along(diagram.toLight), 0.34), 0.66),
    plus(scale(masks.z, 0.35), 0.65),
  );
  color.scale(lerps(splat(1), brightness, splat(diagram.relief)));
  for (let k = 0; k < 3; k++) shown[k] = lerps(shown[k], color[k], ws(own));
}
