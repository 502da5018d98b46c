// What a point of the source looks like: a stack of layers blended by causes, or an imported material.
import { COORDINATES, CORNER, LAYER_BYTES, Layer, Look, Picture, Stack } from './records';
import { add, cross, dot, lerp, loadBytes, mul, normalize, scale, splat, sub, sum, unit, w, x, y, z } from './simd';

/** Linear colour, with roughness in w. */
export let color: v128 = splat(0);
export let emission: v128 = splat(0);
export let metal: f32 = 0;
/** Metres above the surface. */
export let height: f32 = 0;

const linearOfByte = memory.data(256 * 4, 16);
export function linearTable(): usize {
  return linearOfByte;
}

/** Bilinear and repeating, as 0..1. */
function sample(picture: Picture, u: f32, v: f32): v128 {
  const width = picture.width;
  const rows = picture.height;
  const across = (u - floor(u)) * <f32>width + 0.5;
  const down = (v - floor(v)) * <f32>rows + 0.5;
  const column = <i32>across;
  const row = <i32>down;
  const left = select(column - 1, width - 1, column > 0) << 2;
  const right = select(column, 0, column < width) << 2;
  const upper = picture.pixels + ((select(row - 1, rows - 1, row > 0) * width) << 2);
  const lower = picture.pixels + ((select(row, 0, row < rows) * width) << 2);
  const share = across - <f32>column;
  const above = lerp(loadBytes(upper + left), loadBytes(upper + right), share);
  const below = lerp(loadBytes(lower + left), loadBytes(lower + right), share);
  return scale(lerp(above, below, down - <f32>row), 1.0 / 255);
}

/** How much each axis's projection shows. Sharp, so that most texels need one sample. */
function projectionWeights(normal: v128): v128 {
  const squared = mul(normal, normal);
  const fourth = mul(squared, squared);
  const sharp = mul(fourth, fourth);
  const kept = f32x4.pmax(splat(0), sub(sharp, splat(0.04 * dot(sharp, splat(1)))));
  return scale(kept, 1 / (dot(kept, splat(1)) + 1e-20));
}

function sampleTile(layer: Layer, point: v128, weights: v128, coordinates: v128): v128 {
  const perMetre = layer.tilesPerMetre;
  if (layer.followsSurface && w(coordinates) > 0.5)
    return sample(layer.tile, x(coordinates) * perMetre, y(coordinates) * perMetre);
  const at = scale(point, perMetre);
  let fields = splat(0);
  if (x(weights) > 0) fields = scale(sample(layer.tile, z(at), y(at)), x(weights));
  if (y(weights) > 0) fields = add(fields, scale(sample(layer.tile, x(at), z(at)), y(weights)));
  if (z(weights) > 0) fields = add(fields, scale(sample(layer.tile, x(at) + 0.37, y(at)), z(weights)));
  return fields;
}

/** `point` and `normal` are in the pattern's frame. `weather` and `growth` hold the causes in Layer's order. */
export function blendLayers(
  stack: Stack,
  point: v128,
  normal: v128,
  coordinates: v128,
  weather: v128,
  growth: v128,
): void {
  let marks = splat(0);
  height = 0;
  if (stack.sheet.pixels && w(coordinates) > 0.5) {
    const area = stack.sheetArea;
    const u = (x(coordinates) - x(area)) * z(area);
    const v = (y(coordinates) - y(area)) * w(area);
    if (u > 0 && u < 1 && v > 0 && v < 1) {
      marks = sample(stack.sheet, u, v);
      height = (w(marks) - 128.0 / 255) * 2 * stack.sheetDepth;
    }
  }
  const weights = projectionWeights(normal);
  color = splat(0);
  emission = splat(0);
  metal = 0;
  // From the top down, so that what is covered is never sampled.
  let uncovered: f32 = 1;
  let conforming: f32 = 0;
  for (let index = stack.layerCount - 1; index >= 0; index--) {
    const layer = changetype<Layer>(stack.layers + index * LAYER_BYTES);
    const amount = sum(add(add(mul(layer.weather, weather), mul(layer.growth, growth)), mul(layer.marks, marks)));
    if (index ? amount <= 0 || uncovered < 0.002 : uncovered + conforming < 0.002) continue;
    const fields = sampleTile(layer, point, weights, coordinates);
    // Breakup is spread evenly over 0..1, so an amount of 0.2 covers a fifth of the area.
    const edge = unit((amount * (1 + layer.softness) - w(fields)) / layer.softness);
    const share = index ? uncovered * edge * edge * (3 - 2 * edge) * layer.opacity : uncovered;
    const toned = v128.bitselect(
      lerp(layer.dark, layer.light, y(fields)),
      lerp(layer.dark, layer.light, w(fields)),
      i32x4(-1, -1, -1, 0),
    );
    const shown = scale(lerp(toned, layer.accent, z(fields)), share);
    color = add(color, shown);
    emission = add(emission, scale(shown, layer.glow));
    metal += share * layer.metal;
    height += (index ? share : share + conforming) * (x(fields) - 0.5) * layer.relief + share * layer.thickness;
    if (!layer.relief) conforming += share;
    uncovered -= share;
  }
}

function linear(srgb: v128): v128 {
  const bytes = add(scale(srgb, 255), splat(0.5));
  const red = load<f32>(linearOfByte + ((<i32>x(bytes)) << 2));
  const green = load<f32>(linearOfByte + ((<i32>y(bytes)) << 2));
  return f32x4(red, green, load<f32>(linearOfByte + ((<i32>z(bytes)) << 2)), 1);
}

/** Returns the normal, bent by the material's own map. `triangle` is the source's, for its tangent frame. */
export function copyLook(look: Look, triangle: usize, normal: v128, coordinates: v128, tint: v128): v128 {
  const u = x(coordinates);
  const v = y(coordinates);
  let base = mul(look.color, tint);
  let roughness = look.roughness;
  emission = look.emission;
  metal = look.metal;
  height = 0;
  if (look.colorMap.pixels) base = mul(base, linear(sample(look.colorMap, u, v)));
  if (look.emissionMap.pixels) emission = mul(emission, linear(sample(look.emissionMap, u, v)));
  if (look.roughnessMetalMap.pixels) {
    const packed = sample(look.roughnessMetalMap, u, v);
    roughness *= y(packed);
    metal *= z(packed);
  }
  color = f32x4.replace_lane(base, 3, roughness);
  if (!look.normalMap.pixels) return normal;

  const edgeA = sub(v128.load(triangle, CORNER), v128.load(triangle));
  const edgeB = sub(v128.load(triangle, 2 * CORNER), v128.load(triangle));
  const uvA = sub(v128.load(triangle, CORNER + COORDINATES), v128.load(triangle, COORDINATES));
  const uvB = sub(v128.load(triangle, 2 * CORNER + COORDINATES), v128.load(triangle, COORDINATES));
  // V grows downward, so an island that is not mirrored has a negative area.
  const handedness: f32 = x(uvA) * y(uvB) - x(uvB) * y(uvA) < 0 ? 1 : -1;
  const alongU = scale(sub(scale(edgeB, y(uvA)), scale(edgeA, y(uvB))), handedness);
  const tangent = normalize(sub(alongU, scale(normal, dot(alongU, normal))));
  const bend = sub(scale(sample(look.normalMap, u, v), 2), splat(1));
  const sideways = add(scale(tangent, x(bend)), scale(cross(normal, tangent), y(bend) * handedness));
  return normalize(add(scale(sideways, look.normalScale), scale(normal, z(bend))));
}
