// The layer blend on the CPU, for four points at a time: texels of a page, or a fragment of a proof picture and its
// neighbours. src/shader/layers.ts is its twin on the GPU.
import {
  MIN_NORMAL_Z_SQUARED,
  MIN_VISIBLE_SHARE,
  PATCH_GAIN,
  PATCH_LACUNARITY,
  TRIPLANAR_SHIFT,
} from '../../shader/constants';
import { noise3 } from './noise';
import { Quad } from './quad';
import { LAYER_BYTES, Layer, LayerStack, PatternFrame } from './records';
import { add, least, lerps, most, mul, scale, smoothed, splat, sub, w, x, xs, y, ys, z, zs } from './simd';
import { addSample, linear, sampleFirst, signed } from './texture';
import { toPattern, weighProjections } from './triplanar';

// What the caller fills in. `blendLayers` takes `point` and `normal` from the asset's space into the pattern's.
export const point = changetype<Quad>(memory.data(64, 16));
export const normal = changetype<Quad>(memory.data(64, 16));
export const coordinates = changetype<Quad>(memory.data(64, 16));
/** These two hold the causes in Layer's order. */
export const weather = changetype<Quad>(memory.data(64, 16));
export const growth = changetype<Quad>(memory.data(64, 16));

// What it gets back.
/** Linear, with roughness in w. */
export const color = changetype<Quad>(memory.data(64, 16));
export const emission = changetype<Quad>(memory.data(64, 16));
/** The metalness, the metres above the surface, the translucency and the alpha. */
export const physical = changetype<Quad>(memory.data(64, 16));

const marks = changetype<Quad>(memory.data(64, 16));
const fields = changetype<Quad>(memory.data(64, 16));
/** How much each axis's projection shows. In w, 1 where the surface has coordinates of its own. */
const projections = changetype<Quad>(memory.data(64, 16));
/** One layer's colour. In w, the height that its normal map gives. */
const shown = changetype<Quad>(memory.data(64, 16));
const sample = changetype<Quad>(memory.data(64, 16));

/** The `patches` cause, at a point that is measured in patches. */
export function patchesAt(at: v128): f32 {
  const fine = scale(at, <f32>PATCH_LACUNARITY);
  return noise3(x(at), y(at), z(at), 1) + <f32>PATCH_GAIN * noise3(x(fine), y(fine), z(fine), 2);
}

/**
 * Only a fragment has maps, and its neighbours need no colour. A normal map has slopes and no heights, so its relief is
 * the plane through the fragment.
 */
function addMaps(layer: Layer, u: v128, v: v128, weight: v128): void {
  const across = scale(sub(u, splat(x(u))), 1 / layer.tilesPerMetre);
  const down = scale(sub(v, splat(x(v))), 1 / layer.tilesPerMetre);
  const tint = linear(sampleFirst(layer.colorMap, u, v));
  sample.set(xs(tint), ys(tint), zs(tint), splat(0));
  shown.addScaled(sample, weight);
  if (!layer.relief) return;
  const bend = signed(sampleFirst(layer.normalMap, u, v));
  const bendU = x(bend);
  const bendV = y(bend);
  const perZ: f32 = 1 / sqrt<f32>(max(<f32>MIN_NORMAL_Z_SQUARED, 1 - bendU * bendU - bendV * bendV));
  shown.w = add(shown.w, scale(sub(scale(down, bendV), scale(across, bendU)), perZ * x(weight)));
}

function addProjection(layer: Layer, u: v128, v: v128, shift: f32, weight: v128): void {
  if (!v128.any_true(weight)) return;
  const across = add(scale(u, layer.tilesPerMetre), splat(shift));
  const down = scale(v, layer.tilesPerMetre);
  addSample(fields, layer.tile, across, down, weight);
  if (layer.colorMap.pixels) addMaps(layer, across, down, weight);
}

/** Into `fields`, and from a layer's maps into `shown`, for the lanes of the mask `wanted`. */
function sampleTile(layer: Layer, wanted: v128): void {
  fields.clear();
  if (layer.colorMap.pixels) shown.clear();
  let projected = wanted;
  if (layer.followsSurface) {
    addProjection(layer, coordinates.x, coordinates.y, 0, v128.and(projections.w, wanted));
    projected = v128.and(wanted, f32x4.eq(projections.w, splat(0)));
  }
  addProjection(layer, point.z, point.y, 0, v128.and(projections.x, projected));
  addProjection(layer, point.x, point.z, 0, v128.and(projections.y, projected));
  addProjection(layer, point.x, point.y, <f32>TRIPLANAR_SHIFT, v128.and(projections.z, projected));
}

/** Reads the painter's marks, and returns its relief. */
function readSheet(stack: LayerStack): v128 {
  marks.clear();
  if (!stack.sheet.pixels) return splat(0);
  const area = stack.sheetArea;
  const u = scale(sub(coordinates.x, splat(x(area))), z(area));
  const v = scale(sub(coordinates.y, splat(y(area))), w(area));
  const inside = v128.and(f32x4.gt(least(u, v), splat(0)), f32x4.lt(most(u, v), splat(1)));
  const weight = v128.and(projections.w, inside);
  if (v128.any_true(weight)) addSample(marks, stack.sheet, u, v, weight);
  return mul(scale(sub(marks.w, splat(128.0 / 255)), 2 * stack.sheetDepth), weight);
}

/** One channel of a layer's colour. `dark` is the address of that channel of its dark colour. */
function toned(dark: usize, tone: v128): v128 {
  const plain = lerps(v128.load32_splat(dark), v128.load32_splat(dark, 16), tone);
  return lerps(plain, v128.load32_splat(dark, 32), fields.z);
}

export function blendLayers(stack: LayerStack, frame: PatternFrame): void {
  toPattern(frame, point, point, frame.offset);
  toPattern(frame, normal, normal, splat(0));
  weighProjections(normal, projections);
  projections.w = v128.and(splat(1), f32x4.gt(coordinates.w, splat(0.5)));
  let height = readSheet(stack);
  color.clear();
  emission.clear();
  let metal = splat(0);
  let translucency = splat(0);
  // From the top down, so that what is covered is never sampled.
  let uncovered = splat(1);
  let conforming = splat(0);
  for (let index = stack.layerCount - 1; index >= 0; index--) {
    const at = stack.layers + index * LAYER_BYTES;
    const layer = changetype<Layer>(at);
    const byWeather = weather.weigh(at + offsetof<Layer>('weather'));
    const byGrowth = growth.weigh(at + offsetof<Layer>('growth'));
    const amount = add(add(byWeather, byGrowth), marks.weigh(at + offsetof<Layer>('marks')));
    const wanted = index
      ? v128.and(f32x4.gt(amount, splat(0)), f32x4.ge(uncovered, splat(<f32>MIN_VISIBLE_SHARE)))
      : f32x4.ge(add(uncovered, conforming), splat(<f32>MIN_VISIBLE_SHARE));
    if (!v128.any_true(wanted)) continue;
    sampleTile(layer, wanted);
    // Breakup is spread evenly over 0..1, so an amount of 0.2 covers a fifth of the area.
    const edge = smoothed(f32x4.div(sub(scale(amount, 1 + layer.softness), fields.w), splat(layer.softness)));
    const cover = index ? scale(edge, layer.opacity) : splat(1);
    const share = v128.and(mul(uncovered, cover), wanted);
    const isMapped = layer.colorMap.pixels !== 0;
    if (!isMapped)
      shown.set(toned(at, fields.y), toned(at + 4, fields.y), toned(at + 8, fields.y), sub(fields.x, splat(0.5)));
    color.addScaled(shown, share);
    color.w = add(color.w, mul(isMapped ? fields.y : toned(at + 12, fields.w), share));
    if (layer.glow) emission.addScaled(shown, scale(share, layer.glow));
    metal = add(metal, mul(share, isMapped ? fields.z : splat(layer.metal)));
    translucency = add(translucency, scale(share, layer.translucency));
    const raised = index ? share : v128.and(add(share, conforming), wanted);
    const relief = scale(mul(isMapped ? splat(x(raised)) : raised, shown.w), layer.relief);
    height = add(height, add(relief, scale(share, layer.thickness)));
    if (!layer.relief) conforming = add(conforming, share);
    uncovered = sub(uncovered, share);
  }
  physical.x = metal;
  physical.y = height;
  physical.z = translucency;
  physical.w = stack.sheetCuts ? marks.x : splat(1);
}
