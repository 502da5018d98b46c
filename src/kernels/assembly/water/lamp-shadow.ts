// A lamp's shadows, from the six views round it.
import { position } from '../draw/point';
import { seenBy } from '../draw/raster';
import { View } from '../draw/records';
import { cells, filtered } from '../draw/shadow';
import { Quad } from '../quad';
import { scale, splat, sub, x, y, z } from '../simd';

/** In cells: how far they are blurred, and how far a point is lifted so that it does not shadow itself. */
const FILTER = 2;
const LIFT: f32 = 1.5;
/** The share of its light that the water scatters into a shadow. */
const SCATTERED: f32 = 0.1;

const lifted = changetype<Quad>(memory.data(64, 16));
const shares = memory.data(16, 16);

/** They go +X, -X, +Y, -Y, +Z, -Z. */
function faceToward(way: v128): i32 {
  const size = f32x4.abs(way);
  const axis = x(size) >= max(y(size), z(size)) ? 0 : y(size) >= z(size) ? 1 : 2;
  return 2 * axis + ((i32x4.bitmask(way) >> axis) & 1);
}

/** The share of its light that reaches each `wanted` point in hand, from `metres` off. `side` is the face's normal. */
export function lamplight(faces: usize, side: Quad, metres: v128, wanted: v128): v128 {
  const first = changetype<View>(load<usize>(faces));
  lifted.copy(position);
  lifted.addScaled(side, scale(metres, LIFT * first.pixelMetres));
  lifted.transpose();
  v128.store(shares, splat(1));
  for (let left = i32x4.bitmask(wanted); left; left &= left - 1) {
    const point = lifted[ctz(left)];
    const view = changetype<View>(load<usize>(faces + (faceToward(sub(point, first.eye)) << 2)));
    const seen = seenBy(view, point);
    // Any nearer, and rounding could take it off the face.
    if (!(z(seen) > 0.05)) continue;
    const middle: f32 = 0.5 * <f32>view.width - 0.5;
    cells.spread(f32x4(x(seen) / z(seen) + middle, y(seen) / z(seen) + middle, 0, 0));
    cells.w = splat(z(seen));
    const share = filtered(view, changetype<usize>(cells), FILTER, 0);
    store<f32>(shares + (ctz(left) << 2), SCATTERED + (1 - SCATTERED) * share);
  }
  return v128.load(shares);
}
