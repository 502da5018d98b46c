// The studio's floor, and the soft shadows on it.
import { drawThing } from '../draw/raster';
import { View } from '../draw/records';
import { add, eased, scale, splat, storeRgb, sub, x, y, z } from '../simd';
import { toDisplay } from './light';
import { Floor, FloorShade } from './records';

const VIGNETTE: f32 = 2.6;

/** Adds the shadow of one ray. `view` looks along it, with a cell for each of the shade's, and has the floor at depth `floor`. */
export function castOnFloor(shade: FloorShade, view: View, thing: usize, floor: f32, share: f32): void {
  const cells = shade.side * shade.side;
  for (let cell = 0; cell < cells; cell++) v128.store(view.depths + (cell << 4), splat(floor));
  drawThing(changetype<usize>(view), thing, 0);
  for (let cell = 0, at = shade.shares; cell < cells; cell++, at += 4) {
    const hidden = i32x4.bitmask(f32x4.lt(v128.load(view.depths + (cell << 4)), splat(floor)));
    if (hidden) store<f32>(at, load<f32>(at) + 0.25 * share * <f32>popcnt(hidden));
  }
}

/** One pass of a 1-2-1 filter between cells that lie `step` apart in memory. `spare` has the room of the shares. */
export function softenFloorShade(shade: FloorShade, step: i32, spare: usize): void {
  const bytes = (shade.side * shade.side) << 2;
  const gap = step << 2;
  memory.copy(spare, shade.shares, bytes);
  for (let at = gap; at + 16 <= bytes - gap; at += 16) {
    const beside = add(v128.load(spare + at - gap), v128.load(spare + at + gap));
    v128.store(shade.shares + at, add(scale(beside, 0.25), scale(v128.load(spare + at), 0.5)));
  }
}

/** Fades it out toward its border. */
export function finishFloorShade(shade: FloorShade): void {
  const side = shade.side;
  for (let row = 0, at = shade.shares; row < side; row++) {
    const down = eased(0, 0.2 * <f32>side, <f32>min(row, side - 1 - row));
    for (let column = 0; column < side; column++, at += 4)
      store<f32>(at, load<f32>(at) * down * eased(0, 0.2 * <f32>side, <f32>min(column, side - 1 - column)));
  }
}

function shadeAt(shade: FloorShade, position: v128): f32 {
  const last = <f32>shade.side - 1;
  const across: f32 = (x(position) - shade.x) * shade.cellsPerMetre + 0.5 * last;
  const down: f32 = (z(position) - shade.z) * shade.cellsPerMetre + 0.5 * last;
  if (!(across >= 0 && down >= 0 && across < last && down < last)) return 0;
  const at = shade.shares + ((<i32>down * shade.side + <i32>across) << 2);
  const upper = v128.load64_zero(at);
  const pair = add(upper, scale(sub(v128.load64_zero(at + (shade.side << 2)), upper), down - floor(down)));
  return x(pair) + (y(pair) - x(pair)) * (across - floor(across));
}

/** Writes RGB, darkening toward the corners. */
export function paintFloor(own: Floor, pixels: usize): void {
  const view = own.view;
  for (let row = 0, at = pixels; row < view.height; row++) {
    const down: f32 = (<f32>row + 0.5) / <f32>view.height - 0.58;
    const middle = sub(scale(own.up, (0.5 * <f32>view.height - <f32>row - 0.5) * view.pixelMetres), own.back);
    const depth = (own.height - y(view.eye)) / y(middle);
    const start = add(view.eye, scale(middle, depth));
    const width = scale(own.right, depth * view.pixelMetres * <f32>view.width);
    for (let column = 0; column < view.width; column++, at += 3) {
      const across: f32 = (<f32>column + 0.5) / <f32>view.width - 0.5;
      const position = add(start, scale(width, across));
      // Shadows die away at the sides, so that pictures set side by side show no seam.
      const edge: f32 = depth > 0 ? eased(0.5, 0.36, abs(across)) : 0;
      const open: f32 = 1 - shadeAt(own.byRoom, position);
      const byKey = splat(0.04 * (1 - edge * shadeAt(own.byKey, position)));
      const byRoom = scale(f32x4(0.046, 0.053, 0.064, 0), 1 + edge * (open * open - 1));
      storeRgb(at, toDisplay(scale(add(byKey, byRoom), 1 / (1 + VIGNETTE * (across * across + down * down)))));
    }
  }
}
