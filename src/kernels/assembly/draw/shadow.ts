// Shadows, from the depths of a parallel view that looks along the light.
import { add, least, mul, saturate, scale, splat, sub, total, w, x, y } from '../simd';
import { seenBy } from './raster';
import { View } from './records';

/** Of the filter's reach: how far a point is lifted so that it does not shadow itself. */
const LIFT: f32 = 0.8;
/** The gap over which a shadow pales. */
const PALING_METRES: f32 = 8.3;

export function cellOf(view: View, position: v128): v128 {
  return add(seenBy(view, position), f32x4(0.5 * <f32>view.width - 0.5, 0.5 * <f32>view.height - 0.5, 0, 0));
}

export function isWithin(view: View, cell: v128, margin: f32): bool {
  return min(x(cell), y(cell)) >= margin && max(x(cell), y(cell)) < <f32>view.width - 1 - margin;
}

/**
 * The share of the light that reaches a point, filtered over `reach` cells each way; or -1 outside the view.
 * `side` is the face's normal. A shadow from far off has lost the share `paling` of its darkness.
 */
export function lightThrough(view: View, position: v128, side: v128, reach: i32, paling: f32): f32 {
  const cell = cellOf(view, add(position, scale(side, LIFT * <f32>reach * view.pixelMetres)));
  if (!isWithin(view, cell, <f32>reach)) return -1;
  const depth = splat(w(cell) - view.pixelMetres);
  const left = <i32>x(cell) - reach + 1;
  const top = <i32>y(cell) - reach + 1;
  const first = view.depths + ((top * view.width + left) << 4);
  const pitch = view.width << 4;
  let nearest = depth;
  for (let row = 0, at = first; row < 2 * reach; row++, at += pitch)
    for (let step = 0; step < reach << 5; step += 32)
      nearest = least(nearest, least(v128.load(at + step), v128.load(at + step, 16)));
  if (!v128.any_true(f32x4.lt(nearest, depth))) return 1;
  const perCell: f32 = 1 / view.pixelMetres;
  let shadowed = splat(0);
  for (let row = 0, at = first; row < 2 * reach; row++, at += pitch) {
    let sum = splat(0);
    for (let column = 0; column < 2 * reach; column++) {
      const gaps = sub(depth, v128.load(at + (column << 4)));
      const kept = sub(splat(1), least(splat(paling), scale(gaps, paling / PALING_METRES)));
      sum = add(
        sum,
        scale(mul(saturate(scale(gaps, perCell)), kept), <f32>reach - abs(<f32>(left + column) - x(cell))),
      );
    }
    shadowed = add(shadowed, scale(sum, <f32>reach - abs(<f32>(top + row) - y(cell))));
  }
  return 1 - (0.25 * total(shadowed)) / <f32>(reach * reach * reach * reach);
}
