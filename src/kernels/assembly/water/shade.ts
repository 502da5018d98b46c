// Shades a View's fragments under water.
import { passedBy } from '../draw/highlight';
import { columns, count, fragments, offsetsOf, rows, sumFragments } from '../draw/pixels';
import { color, here, normal, position, toEye } from '../draw/point';
import { finishOf } from '../draw/raster';
import { Thing } from '../draw/records';
import { forgetTriangle, readSurface } from '../draw/surface';
import { Quad } from '../quad';
import { add, isPositive, lerps, most, mul, over, plus, positive, scale, splat, sub, w, wordsAt, ws, y } from '../simd';
import { findLight } from './light';
import { absorption, addWaves, enterWater, passedOver, throughWater, water } from './medium';
import { Water } from './records';
import { readSand } from './sand';

/** Times the visibility: nothing shows from this far. */
const OPEN_WATER: f32 = 4;
/** How far glass shifts what lies behind it, for each metre of its thickness. */
const BENDING: f32 = 0.35;

let before: usize = 0;
/** From the eye. */
const way = changetype<Quad>(memory.data(64, 16));
const light = changetype<Quad>(memory.data(64, 16));
const leaving = changetype<Quad>(memory.data(64, 16));
const beyond = changetype<Quad>(memory.data(64, 16));

function shadeBackground(): void {
  const view = water.view;
  way.spread(f32x4.neg(water.back));
  way.addAlong(water.right, scale(fragments.x, view.pixelMetres));
  way.addAlong(water.up, scale(fragments.y, -view.pixelMetres));
  way.normalize();
  const furthest = splat(OPEN_WATER * water.visibility);
  const toSand = over(splat(water.sandHeight - y(view.eye)), way.y);
  const isSand = water.hasSand ? v128.and(isPositive(toSand), f32x4.lt(toSand, furthest)) : splat(0);
  const distance = v128.bitselect(toSand, furthest, isSand);
  if (v128.any_true(isSand)) {
    const metres = over(scale(distance, view.pixelMetres), f32x4.sqrt(most(splat(1e-9), f32x4.abs(way.y))));
    position.spread(view.eye);
    position.addScaled(way, distance);
    toEye.setScaled(way, splat(-1));
    readSand(metres);
    findLight(metres, light);
  }
  light.setXyz(v128.and(light.x, isSand), v128.and(light.y, isSand), v128.and(light.z, isSand));
  throughWater(light, way, distance);
  addWaves(way, v128.not(isSand), light);
}

function shifted(pixels: v128, by: v128, end: i32): v128 {
  return i32x4.max_s(i32x4.splat(0), i32x4.min_s(i32x4.splat(end - 1), i32x4.add(pixels, i32x4.trunc_sat_f32x4_s(by))));
}

/** Adds the radiance that was shaded before, at the pixels that a glass of this thickness bends into view. */
function addWhatIsBehind(thickness: f32, blends: bool): void {
  const view = water.view;
  const shift = over(splat((BENDING * thickness) / view.pixelMetres), toEye.w);
  const across = shifted(columns, f32x4.neg(mul(shift, normal.along(water.right))), view.width);
  const down = shifted(rows, mul(shift, normal.along(water.up)), view.height);
  beyond.gather(i32x4.add(i32x4.splat(<i32>before), offsetsOf(across, down)));
  const passed = scale(passedBy(normal), 0.92);
  for (let k = 0; k < 3; k++) {
    // What lies behind has its haze already, and the part of that which is nearer than the glass must not count twice.
    const haze = sub(light[k], mul(leaving[k], passedOver(absorption[k], toEye.w)));
    const through = add(light[k], mul(mul(color[k], passed), positive(sub(beyond[k], haze))));
    light[k] = blends ? lerps(beyond[k], through, color.w) : through;
  }
}

function shadeSurface(thing: Thing, corners: usize): void {
  const own = finishOf(thing, corners);
  readSurface(water.view, thing, corners, fragments, count);
  if (water.contacts && !before)
    here.occlusion = mul(here.occlusion, wordsAt(water.contacts, i32x4.shr_u(offsetsOf(columns, rows), 2)));
  if (own.pbr.unlit) leaving.copy(color);
  else findLight(scale(toEye.w, water.view.pixelMetres), leaving);
  way.setScaled(toEye, splat(-1));
  light.copy(leaving);
  throughWater(light, way, toEye.w);
  if (before) addWhatIsBehind(own.thickness * thing.scale, <bool>own.pbr.blends);
}

/** Each fragment's light times its weight, and the weight. */
function weighed(thing: Thing, corners: usize): Quad {
  if (corners) shadeSurface(thing, corners);
  else if (before) light.gather(i32x4.add(i32x4.splat(<i32>before), offsetsOf(columns, rows)));
  else shadeBackground();
  // A bright sample counts for less, or an edge against a lamp would not look smooth.
  light.w = over(fragments.z, plus(light.y, 1));
  light.scale(light.w);
  return light;
}

/**
 * `solids` is 0 for the solids. For what is clear, it is a copy of the radiances that they left. It takes memory from its
 * caller's borrowing.
 */
export function shadeView(own: Water, solids: usize): void {
  before = solids;
  forgetTriangle();
  if (!solids) enterWater(own);
  sumFragments(own.view, own.radiances, !solids, weighed);
  for (let at = own.radiances, end = at + ((own.view.width * own.view.height) << 4); at < end; at += 16) {
    const sum = v128.load(at);
    if (w(sum) > 0) v128.store(at, f32x4.replace_lane(over(sum, ws(sum)), 3, 0));
  }
}
