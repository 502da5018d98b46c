// Paints a View's samples over a picture: once for each triangle that shows in a pixel.
import { amid, finishOf } from '../draw/raster';
import { Thing, View } from '../draw/records';
import { forgetTriangle, here, readShape, readSurface } from '../draw/surface';
import { add, lane, lerp, loadBytes, mul, normalize, scale, splat, storeRgb, sub, w, x, y, z } from '../simd';
import { inDiagram } from './diagram';
import { underLights } from './light';
import { Diagram, Style } from './records';

function asClay(isGlass: bool): void {
  here.color = isGlass ? splat(1) : f32x4(0.36, 0.335, 0.31, 1);
  here.emission = splat(0);
  here.roughness = 0.5;
  here.metal = 0;
  here.transmission = isGlass ? 0.8 : 0;
  here.clearcoat = 0;
  here.occlusion = z(here.masks);
}

function fragment(style: Style, view: View, thing: Thing, corners: usize, place: v128, behind: v128): v128 {
  const material = finishOf(thing, corners).pbr;
  if (style.diagram || style.isClay) readShape(view, thing, corners, x(place), y(place));
  else readSurface(view, thing, corners, x(place), y(place));
  if (style.diagram) return inDiagram(changetype<Diagram>(style.diagram), corners, place, behind);
  if (style.isClay) asClay(z(material.finish) > 0);
  const shown = underLights(style, normalize(sub(view.eye, here.position)), behind);
  return material.blends ? lerp(behind, shown, w(here.color)) : shown;
}

/** `pixels` are RGB, with a byte to spare. */
export function paintFrame(style: Style, view: View, thing: Thing, pixels: usize): void {
  forgetTriangle();
  for (let row = 0, at = view.owners, target = pixels; row < view.height; row++) {
    for (let column = 0; column < view.width; column++, at += 16, target += 3) {
      const owners = v128.load(at);
      if (!v128.any_true(owners)) continue;
      const behind = scale(loadBytes(target), 1.0 / 255);
      // Squares are near enough to linear light, in which coverage must be blended for an edge to look smooth.
      let squares = splat(0);
      for (let left = 15; left; ) {
        const corners = reinterpret<u32>(lane(owners, ctz(left)));
        const same = i32x4.eq(owners, i32x4.splat(corners));
        // Amid its own samples, since a point just outside a sliver maps far across the page.
        const shown = corners ? fragment(style, view, thing, corners, amid(view, column, row, same), behind) : behind;
        squares = add(squares, scale(mul(shown, shown), 0.25 * <f32>popcnt(i32x4.bitmask(same))));
        left &= ~i32x4.bitmask(same);
      }
      storeRgb(target, f32x4.sqrt(squares));
    }
  }
}
