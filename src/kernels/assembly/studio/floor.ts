// The studio's floor, and the soft shadows on it.
import { drawThing } from '../draw/raster';
import { View } from '../draw/records';
import {
  add,
  betweenCells,
  eased,
  isPositive,
  lerps,
  most,
  mul,
  oneMinus,
  over,
  packed,
  plus,
  ramp,
  rounded,
  scale,
  splat,
  squared,
  storeRgbs,
  sub,
  xs,
  y,
  zs,
} from '../simd';
import { toDisplay } from './light';
import { Floor, FloorShade } from './records';

const VIGNETTE: f32 = 2.6;

/** Adds the shadow of one ray. `view` looks along it, with a cell for each of the shade's, and has the floor at depth `floor`. */
export function castOnFloor(shade: FloorShade, view: View, thing: usize, floor: f32, share: f32): void {
  const cells = shade.side * shade.side;
  const depths = view.depths;
  for (let at = depths; at < depths + (cells << 4); at += 16) v128.store(at, splat(floor));
  drawThing(changetype<usize>(view), thing, 0);
  for (let at = shade.shares, from = depths; from < depths + (cells << 4); from += 16, at += 4) {
    const hidden = i32x4.bitmask(f32x4.lt(v128.load(from), splat(floor)));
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

function shadeAt(shade: FloorShade, eastward: v128, southward: v128): v128 {
  const last = <f32>shade.side - 1;
  const across = plus(scale(plus(eastward, -shade.x), shade.cellsPerMetre), 0.5 * last);
  const down = plus(scale(plus(southward, -shade.z), shade.cellsPerMetre), 0.5 * last);
  const inside = v128.and(v128.and(isPositive(across), isPositive(down)), f32x4.lt(most(across, down), splat(last)));
  if (!v128.any_true(inside)) return splat(0);
  return v128.and(
    inside,
    betweenCells(shade.shares, 4, shade.side << 2, v128.and(across, inside), v128.and(down, inside)),
  );
}

function shownAs(byKey: v128, byRoom: v128, share: f32): v128 {
  return rounded(scale(toDisplay(add(byKey, scale(byRoom, share))), 255));
}

/** Writes RGB, darkening toward the corners. `pixels` has room for three more. */
export function paintFloor(own: Floor, pixels: usize): void {
  const view = own.view;
  for (let row = 0; row < view.height; row++) {
    const down: f32 = (<f32>row + 0.5) / <f32>view.height - 0.58;
    const middle = sub(scale(own.up, (0.5 * <f32>view.height - <f32>row - 0.5) * view.pixelMetres), own.back);
    const depth = (own.height - y(view.eye)) / y(middle);
    const start = add(view.eye, scale(middle, depth));
    const width = scale(own.right, depth * view.pixelMetres * <f32>view.width);
    for (let column = 0, at = pixels + 3 * row * view.width; column < view.width; column += 4, at += 12) {
      const across = plus(scale(plus(f32x4(0.5, 1.5, 2.5, 3.5), <f32>column), 1 / <f32>view.width), -0.5);
      const eastward = add(xs(start), mul(xs(width), across));
      const southward = add(zs(start), mul(zs(width), across));
      // Shadows die away at the sides, so that pictures set side by side show no seam.
      const edge = depth > 0 ? ramp(0.5, 0.36, f32x4.abs(across)) : splat(0);
      const dimming = over(splat(1), plus(scale(squared(across), VIGNETTE), 1 + VIGNETTE * down * down));
      const open = oneMinus(shadeAt(own.byRoom, eastward, southward));
      const byRoom = mul(lerps(splat(1), squared(open), edge), dimming);
      const byKey = scale(mul(oneMinus(mul(edge, shadeAt(own.byKey, eastward, southward))), dimming), 0.04);
      storeRgbs(
        at,
        packed(shownAs(byKey, byRoom, 0.046), shownAs(byKey, byRoom, 0.053), shownAs(byKey, byRoom, 0.064)),
      );
    }
  }
}
