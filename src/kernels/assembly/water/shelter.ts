// How much of the sun, and of the light from above, reaches the points in hand.
import { position, smoothNormal } from '../draw/point';
import { View } from '../draw/records';
import { cells, findCells, lightThrough } from '../draw/shadow';
import { Quad } from '../quad';
import { betweenCells, least, mul, oneMinus, over, plus, positive, scale, splat, sub, total } from '../simd';
import { blur } from './image';
import { water } from './medium';
import { Canopy } from './records';

/** In cells: how far the sun's shadows are blurred. */
const FILTER = 2;
/** The share of its darkness that a shadow has lost, far from what casts it. */
const PALING: f32 = 0.3;

const outward = changetype<Quad>(memory.data(64, 16));

/** `side` is the face's normal, on the side that the sun is on. */
export function sunlight(side: Quad, wanted: v128): v128 {
  let light = splat(1);
  for (let at = water.shadows, left = wanted; load<usize>(at) && v128.any_true(left); at += 4) {
    const found = lightThrough(changetype<View>(load<usize>(at)), side, left, FILTER, PALING);
    const isOutside = f32x4.eq(found, splat(-1));
    light = v128.bitselect(light, found, isOutside);
    left = v128.and(left, isOutside);
  }
  return light;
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

/** The share of the water above that each can see. */
export function skylight(): v128 {
  let open = splat(1);
  outward.setXyz(smoothNormal.x, splat(0), smoothNormal.z);
  for (let at = water.canopies; load<usize>(at); at += 4) {
    const canopy = changetype<Canopy>(load<usize>(at));
    const within = findCells(canopy.view, outward, canopy.radius, 0);
    if (!v128.any_true(within)) continue;
    const pitch = canopy.view.width << 4;
    const height = betweenCells(canopy.heights, 16, pitch, v128.and(cells.x, within), v128.and(cells.y, within));
    const overhead = v128.and(positive(sub(height, position.y)), within);
    open = mul(open, oneMinus(over(scale(overhead, 0.5), plus(overhead, canopy.radius))));
  }
  return open;
}
