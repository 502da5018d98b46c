// Shadows, from the depths of a parallel view that looks along the light.
import { Quad } from '../quad';
import { add, least, most, mul, plus, saturate, scale, splat, sub, total } from '../simd';
import { position } from './point';
import { View } from './records';

/** Of the filter's reach: how far a point is lifted so that it does not shadow itself. */
const LIFT: f32 = 0.8;
/** The gap over which a shadow pales. */
const PALING_METRES: f32 = 8.3;

/** What `findCells` found: a column and a row of the view, and in w a depth. */
export const cells = changetype<Quad>(memory.data(64, 16));
const lifted = changetype<Quad>(memory.data(64, 16));
const shares = memory.data(16, 16);

/** For the points in hand, moved by `metres` along `way`. Returns a mask of those that lie `margin` cells inside the view. */
export function findCells(view: View, way: Quad, metres: f32, margin: f32): v128 {
  lifted.copy(position);
  lifted.addScaled(way, splat(metres));
  cells.place(changetype<usize>(view), lifted);
  cells.x = plus(cells.x, 0.5 * <f32>view.width - 0.5);
  cells.y = plus(cells.y, 0.5 * <f32>view.height - 0.5);
  const isPastStart = v128.and(f32x4.ge(cells.x, splat(margin)), f32x4.ge(cells.y, splat(margin)));
  return v128.and(isPastStart, f32x4.lt(most(cells.x, cells.y), splat(<f32>view.width - 1 - margin)));
}

/** `cell` is the address of one lane of `cells`. */
export function filtered(view: View, cell: usize, reach: i32, paling: f32): f32 {
  const across = load<f32>(cell);
  const down = load<f32>(cell, 16);
  const depth = splat(load<f32>(cell, 48) - view.pixelMetres);
  const left = <i32>across - reach + 1;
  const top = <i32>down - reach + 1;
  const first = view.depths + ((top * view.width + left) << 4);
  const pitch = view.width << 4;
  let nearest = depth;
  for (let row = 0, at = first; row < 2 * reach; row++, at += pitch)
    for (let step = 0; step < reach << 5; step += 32)
      nearest = least(nearest, least(v128.load(at + step), v128.load(at + step, 16)));
  if (!v128.any_true(f32x4.lt(nearest, depth))) return 1;
  const perCell = splat(1 / view.pixelMetres);
  const palest = splat(paling);
  const perGap = splat(paling / PALING_METRES);
  let shadowed = splat(0);
  for (let row = 0, at = first; row < 2 * reach; row++, at += pitch) {
    let sum = splat(0);
    for (let column = 0; column < 2 * reach; column++) {
      const gaps = sub(depth, v128.load(at + (column << 4)));
      const kept = sub(splat(1), least(palest, mul(gaps, perGap)));
      sum = add(sum, scale(mul(saturate(mul(gaps, perCell)), kept), <f32>reach - abs(<f32>(left + column) - across)));
    }
    shadowed = add(shadowed, scale(sum, <f32>reach - abs(<f32>(top + row) - down)));
  }
  return 1 - (0.25 * total(shadowed)) / <f32>(reach * reach * reach * reach);
}

/**
 * The share of the light that reaches each `wanted` point in hand, filtered over `reach` cells each way; or -1 outside the
 * view. `side` is the face's normal. A shadow from far off has lost the share `paling` of its darkness.
 */
export function lightThrough(view: View, side: Quad, wanted: v128, reach: i32, paling: f32): v128 {
  const within = findCells(view, side, LIFT * <f32>reach * view.pixelMetres, <f32>reach);
  v128.store(shares, splat(-1));
  for (let left = i32x4.bitmask(v128.and(within, wanted)); left; left &= left - 1)
    store<f32>(shares + (ctz(left) << 2), filtered(view, changetype<usize>(cells) + (ctz(left) << 2), reach, paling));
  return v128.load(shares);
}
