// How much of the sun, and of the light from above, reaches a point.
import { add, dot, least, lerp, mul, saturate, scale, splat, sub, w, x, y } from '../simd';
import { blur } from './image';
import { seenBy } from './raster';
import { Canopy, View, Water } from './records';

/** In cells: how far the filter reaches, and how far a point is lifted so that it does not shadow itself. */
const FILTER = 2;
const LIFT: f32 = 1.6;

function total(values: v128): f32 {
  return dot(values, splat(1)) + w(values);
}

function cellOf(view: View, seen: v128): v128 {
  return add(seen, f32x4(0.5 * <f32>view.width - 0.5, 0.5 * <f32>view.height - 0.5, 0, 0));
}

function isWithin(view: View, cell: v128, margin: f32): bool {
  return min(x(cell), y(cell)) >= margin && max(x(cell), y(cell)) < <f32>view.width - 1 - margin;
}

/** `side` is the face's normal, on the side that the sun is on. Water blurs a shadow, so one from far off is paler. */
export function sunlightAt(water: Water, position: v128, side: v128): f32 {
  for (let at = water.shadows; load<usize>(at); at += 4) {
    const view = changetype<View>(load<usize>(at));
    const cell = cellOf(view, seenBy(view, add(position, scale(side, LIFT * view.pixelMetres))));
    if (!isWithin(view, cell, <f32>FILTER)) continue;
    const depth = splat(w(cell) - view.pixelMetres);
    let shadowed = splat(0);
    for (let row = <i32>y(cell) - FILTER + 1; row <= <i32>y(cell) + FILTER; row++) {
      const down = <f32>FILTER - abs(<f32>row - y(cell));
      for (let column = <i32>x(cell) - FILTER + 1; column <= <i32>x(cell) + FILTER; column++) {
        const gaps = sub(depth, v128.load(view.depths + ((row * view.width + column) << 4)));
        const dark = mul(saturate(scale(gaps, 1 / view.pixelMetres)), paling(gaps));
        shadowed = add(shadowed, scale(dark, down * (<f32>FILTER - abs(<f32>column - x(cell)))));
      }
    }
    return 1 - (0.25 * total(shadowed)) / <f32>(FILTER * FILTER * FILTER * FILTER);
  }
  return 1;
}

function paling(gaps: v128): v128 {
  return sub(splat(1), scale(saturate(scale(gaps, 0.12)), 0.3));
}

/** Turns the depths of a Canopy's view into blurred heights, none under `floor`. `spare` has the room of the heights. */
export function spreadCanopy(record: usize, floor: f32, spare: usize): void {
  const canopy = changetype<Canopy>(record);
  const view = canopy.view;
  for (let at = 0; at < (view.width * view.height) << 4; at += 16) {
    const depths = least(splat(canopy.top - floor), v128.load(view.depths + at));
    v128.store(canopy.heights + at, splat(canopy.top - 0.25 * total(depths)));
  }
  blur(canopy.heights, view.width, view.height, max(1, <i32>((0.5 * canopy.radius) / view.pixelMetres)), spare);
}

/** The share of the water above that a point can see. */
export function skylightAt(water: Water, position: v128, normal: v128): f32 {
  let open: f32 = 1;
  for (let at = water.canopies; load<usize>(at); at += 4) {
    const canopy = changetype<Canopy>(load<usize>(at));
    const view = canopy.view;
    const outside = add(position, scale(mul(normal, f32x4(1, 0, 1, 0)), canopy.radius));
    const cell = cellOf(view, seenBy(view, outside));
    if (!isWithin(view, cell, 0)) continue;
    const upper = canopy.heights + ((<i32>y(cell) * view.width + <i32>x(cell)) << 4);
    const lower = upper + (view.width << 4);
    const share = sub(cell, f32x4.floor(cell));
    const above = lerp(v128.load(upper), v128.load(upper, 16), x(share));
    const height = x(lerp(above, lerp(v128.load(lower), v128.load(lower, 16), x(share)), y(share)));
    const over = max<f32>(0, height - y(position));
    open *= 1 - (0.5 * over) / (over + canopy.radius);
  }
  return open;
}
