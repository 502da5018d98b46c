// Shades a View's samples: once for each triangle that shows in a pixel, amid that one's own samples.
import { amid, finishOf } from '../draw/raster';
import { Thing, View } from '../draw/records';
import { forgetTriangle, here, readSurface } from '../draw/surface';
import { add, dot, lane, lerp, mul, normalize, scale, splat, sub, w, x, y } from '../simd';
import { lightFrom, passedByGlass } from './light';
import { drawNoise, passedOver, rayThrough, throughWater, wavesToward } from './medium';
import { Water } from './records';
import { readSand } from './sand';

/** Times the visibility: nothing shows from this far. */
const OPEN_WATER: f32 = 4;
/** How far glass shifts what lies behind it, for each metre of its thickness. */
const BENDING: f32 = 0.35;

function background(water: Water, ray: v128): v128 {
  const way = normalize(ray);
  const furthest = OPEN_WATER * water.visibility;
  const distance: f32 = (water.sandHeight - y(water.view.eye)) / y(way);
  if (!(water.hasSand && distance > 0 && distance < furthest))
    return add(throughWater(water, splat(0), way, furthest), wavesToward(water, way));
  const metres = (distance * water.view.pixelMetres) / sqrt<f32>(-y(way));
  readSand(water, add(water.view.eye, scale(way, distance)), metres);
  return throughWater(water, lightFrom(water, f32x4.neg(way), metres), way, distance);
}

/** The radiance that was shaded before, at a pixel that a glass of this thickness bends into view. */
function seenThrough(water: Water, view: View, before: usize, column: i32, row: i32, thickness: f32, depth: f32): v128 {
  const shift = (BENDING * thickness) / (depth * view.pixelMetres);
  const across = max(0, min(view.width - 1, column - <i32>(shift * dot(here.normal, water.right))));
  const down = max(0, min(view.height - 1, row + <i32>(shift * dot(here.normal, water.up))));
  return v128.load(before + ((down * view.width + across) << 4));
}

function fragment(water: Water, before: usize, column: i32, row: i32, thing: usize, corners: usize, at: v128): v128 {
  const view = water.view;
  if (!corners)
    return before
      ? seenThrough(water, view, before, column, row, 0, 1)
      : background(water, rayThrough(water, x(at), y(at)));
  readSurface(view, changetype<Thing>(thing), corners, x(at), y(at));
  if (water.contacts && !before) here.occlusion *= load<f32>(water.contacts + ((row * view.width + column) << 2));
  const own = finishOf(changetype<Thing>(thing), corners);
  const offset = sub(here.position, water.view.eye);
  const distance = sqrt<f32>(dot(offset, offset));
  const way = scale(offset, 1 / distance);
  const toEye = f32x4.neg(way);
  const leaving = own.pbr.unlit ? here.color : lightFrom(water, toEye, distance * view.pixelMetres);
  const light = throughWater(water, leaving, way, distance);
  if (!before) return light;
  // What lies behind has its haze already, and the part of that which is nearer than the glass must not count twice.
  const beyond = seenThrough(
    water,
    view,
    before,
    column,
    row,
    own.thickness * changetype<Thing>(thing).scale,
    distance,
  );
  const passed = mul(
    passedByGlass(toEye),
    f32x4.pmax(splat(0), sub(beyond, sub(light, mul(leaving, passedOver(water, distance))))),
  );
  return lerp(beyond, add(light, passed), own.pbr.blends ? w(here.color) : 1);
}

/** `before` is 0 for the solids. For what is clear, it is a copy of the radiances that the solids left. */
export function shadeView(record: usize, before: usize): void {
  const water = changetype<Water>(record);
  const view = water.view;
  forgetTriangle();
  drawNoise(water);
  for (let row = 0, at = 0; row < view.height; row++) {
    for (let column = 0; column < view.width; column++, at += 16) {
      const owners = v128.load(view.owners + at);
      if (before && !v128.any_true(owners)) continue;
      const things = v128.load(view.things + at);
      let sum = splat(0);
      let weights: f32 = 0;
      for (let left = 15; left; ) {
        const corners = reinterpret<u32>(lane(owners, ctz(left)));
        const thing = reinterpret<u32>(lane(things, ctz(left)));
        const same = v128.and(i32x4.eq(owners, i32x4.splat(corners)), i32x4.eq(things, i32x4.splat(thing)));
        const count = <f32>popcnt(i32x4.bitmask(same));
        const light = fragment(water, before, column, row, thing, corners, amid(view, column, row, same));
        // A bright sample counts for less, or an edge against a lamp would not look smooth.
        const weight = count / (1 + y(light));
        sum = add(sum, scale(light, weight));
        weights += weight;
        left &= ~i32x4.bitmask(same);
      }
      v128.store(water.radiances + at, f32x4.replace_lane(scale(sum, 1 / weights), 3, 0));
    }
  }
}
