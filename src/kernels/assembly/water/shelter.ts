// How much of the sun, and of the light from above, reaches a point.
import { View } from '../draw/records';
import { cellOf, isWithin, lightThrough } from '../draw/shadow';
import { add, least, lerp, mul, scale, splat, sub, total, x, y } from '../simd';
import { blur } from './image';
import { Canopy, Water } from './records';

/** In cells: how far the sun's shadows are blurred. */
const FILTER = 2;
/** The share of its darkness that a shadow has lost, far from what casts it. */
const PALING: f32 = 0.3;

/** `side` is the face's normal, on the side that the sun is on. */
export function sunlightAt(water: Water, position: v128, side: v128): f32 {
  for (let at = water.shadows; load<usize>(at); at += 4) {
    const light = lightThrough(changetype<View>(load<usize>(at)), position, side, FILTER, PALING);
    if (light >= 0) return light;
  }
  return 1;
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
    const cell = cellOf(view, outside);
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
