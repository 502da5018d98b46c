// The atlas bake: each texel finds its point on the dense source, and takes that point's look.
import { blendLayers, color, copyLook, emission, height, metal } from './material';
import { noise3 } from './noise';
import { EMPTY } from './page';
import { exposure, openness, runoff } from './probe';
import { foundDistance, foundLeaf, foundSecond, foundThird, foundTriangle, nearest, trace } from './query';
import {
  AUTHORED,
  COORDINATES,
  CORNER,
  interpolate,
  Look,
  NORMAL,
  PIXEL,
  POSITION,
  Stack,
  TANGENT,
  TRIANGLE,
} from './records';
import { add, cross, dot, lerp, normalize, saturate, scale, splat, storeRgb, sub, unit, w, x, y, z } from './simd';

/** Rays are traced at one texel in each square of this side. Four neighbours share out the directions. */
const PROBE_STEP = 4;

@unmanaged
class Bake {
  /** The pattern's frame: three axes and an offset. */
  patternX!: v128;
  patternY!: v128;
  patternZ!: v128;
  patternOffset!: v128;
  sourceCorners: usize = 0;
  sourceTree: usize = 0;
  /** The parts that this level has dropped, and how far from its surface to look for them. */
  droppedTree: usize = 0;
  cage: f32 = 0;
  /** A card shows only what its rays meet. */
  isCard: i32 = 0;
  /** A pointer for each material: to a Look if `keepsLook`, else to a Stack. */
  materials: usize = 0;
  keepsLook: i32 = 0;
  /** 1 where edges wear and grime runs, 0 on living tissue. */
  weathering: f32 = 0;
  diagonal: f32 = 0;
  levelCorners: usize = 0;
  size: i32 = 0;
  owners: usize = 0;
  heights: usize = 0;
  /** Two grids of v128, each with a cell for every probe and a border of one. The first starts as zeros. */
  probes: usize = 0;
  baseColor: usize = 0;
  normals: usize = 0;
  orm: usize = 0;
  emission: usize = 0;
}

const SRGB_STEPS = 4095;
const srgbOfLinear = memory.data(SRGB_STEPS + 1, 16);
export function srgbTable(): usize {
  return srgbOfLinear;
}

// The texel in hand.
let level: usize = 0;
let levelSecond: f32 = 0;
let levelThird: f32 = 0;
let levelNormal: v128 = splat(0);
let source: usize = 0;
let sourceSecond: f32 = 0;
let sourceThird: f32 = 0;
let sourceNormal: v128 = splat(0);
let lastLeaf: usize = 0;

function locate(bake: Bake, triangle: i32, column: i32, row: i32): bool {
  level = bake.levelCorners + triangle * TRIANGLE;
  const origin = v128.load(level, PIXEL);
  const a = sub(v128.load(level, CORNER + PIXEL), origin);
  const b = sub(v128.load(level, 2 * CORNER + PIXEL), origin);
  const to = sub(f32x4(<f32>column + 0.5, <f32>row + 0.5, 0, 0), origin);
  const perArea: f32 = 1 / (x(a) * y(b) - y(a) * x(b));
  const second = (x(to) * y(b) - y(to) * x(b)) * perArea;
  const third = (x(a) * y(to) - y(a) * x(to)) * perArea;
  // The point may lie just off a thin triangle; the frame must not be extrapolated with it.
  const point = interpolate(level, POSITION, second, third);
  const inside = saturate(f32x4(1 - second - third, second, third, 0));
  const perTotal: f32 = 1 / (dot(inside, splat(1)) + 1e-20);
  levelSecond = y(inside) * perTotal;
  levelThird = z(inside) * perTotal;
  levelNormal = normalize(interpolate(level, NORMAL, levelSecond, levelThird));

  const part = load<f32>(level, 12);
  let depth = bake.cage * 2;
  let found = false;
  if (!bake.isCard) {
    found = nearest(bake.sourceTree, point, levelNormal, part, 1e15, bake.diagonal * bake.diagonal * 0.001, lastLeaf);
    lastLeaf = foundLeaf;
    // A dropped part shows if it lies above the level's own, even in a hollow that the level has filled.
    if (part >= 0) depth = min(depth, bake.cage * 1.02 + sqrt<f32>(foundDistance));
  }
  // A ray that meets nothing leaves the nearest point as it was found.
  const outside = add(point, scale(levelNormal, bake.cage));
  if (bake.droppedTree && trace(bake.droppedTree, outside, f32x4.neg(levelNormal), depth)) found = true;
  if (!found) return false;
  source = bake.sourceCorners + foundTriangle * TRIANGLE;
  sourceSecond = foundSecond;
  sourceThird = foundThird;
  sourceNormal = normalize(fromSource(NORMAL));
  return true;
}

function fromSource(field: usize): v128 {
  return interpolate(source, field, sourceSecond, sourceThird);
}

function inPattern(bake: Bake, vector: v128): v128 {
  return f32x4(dot(vector, bake.patternX), dot(vector, bake.patternY), dot(vector, bake.patternZ), 0);
}

/** Openness (plus 1, so that 0 means no probe), exposure, runoff and broad patches. */
function probeCell(bake: Bake, cellColumn: i32, cellRow: i32): v128 {
  for (let attempt = 0; attempt < PROBE_STEP * PROBE_STEP; attempt++) {
    // From the middle of the cell outward.
    const column = cellColumn * PROBE_STEP + ((0b11001001 >> ((attempt & 3) << 1)) & 3);
    const row = cellRow * PROBE_STEP + ((0b11001001 >> ((attempt >> 2) << 1)) & 3);
    const triangle = load<i32>(bake.owners + ((row * bake.size + column) << 2));
    if (triangle === EMPTY || !locate(bake, triangle, column, row)) continue;
    const point = fromSource(POSITION);
    const open: f32 = 1 + openness(point, sourceNormal, 4 * (cellColumn & 1) + 8 * (cellRow & 1), 4);
    if (bake.keepsLook) return f32x4(open, 0, 0, 0);
    const at = add(scale(point, 5 / bake.diagonal), bake.patternOffset);
    const patches = noise3(x(at), y(at), z(at), 1) + 0.5 * noise3(x(at) * 2.7, y(at) * 2.7, z(at) * 2.7, 2);
    if (!bake.weathering) return f32x4(open, 0, 0, patches);
    return f32x4(open, exposure(point, load<f32>(source, 12)), runoff(point, sourceNormal), patches);
  }
  return splat(0);
}

/** Returns the filtered grid, which reaches one cell past the probes. */
function probePage(bake: Bake): usize {
  const cells = bake.size / PROBE_STEP;
  const pitch = (cells + 2) << 4;
  const filtered = bake.probes + pitch * (cells + 2);
  for (let row = 0; row < cells; row++) {
    for (let column = 0; column < cells; column++) {
      v128.store(bake.probes + (row + 1) * pitch + ((column + 1) << 4), probeCell(bake, column, row));
    }
  }
  for (let row = 1; row <= cells; row++) {
    for (let at = row * pitch + 16; at < (row + 1) * pitch - 16; at += 16) {
      let total = splat(0);
      let weights: f32 = 0;
      for (let down = -1; down <= 1; down++) {
        for (let across = -1; across <= 1; across++) {
          const probe = v128.load(bake.probes + at + down * pitch + (across << 4));
          const weight = select<f32>(1, 2, down) * select<f32>(1, 2, across);
          total = add(total, scale(probe, weight));
          if (x(probe) > 0) weights += weight;
        }
      }
      const own = v128.load(bake.probes + at);
      const mean = scale(total, 1 / (weights + 1e-20));
      // Only openness is noisy. The rest keep their sharpness.
      v128.store(filtered + at, x(own) > 0 ? f32x4.replace_lane(own, 0, x(mean)) : mean);
    }
  }
  return filtered;
}

function probeAt(grid: usize, size: i32, column: i32, row: i32): v128 {
  const pitch = (size / PROBE_STEP + 2) << 4;
  const across = column + PROBE_STEP - 1;
  const down = row + PROBE_STEP - 1;
  const at = grid + (down / PROBE_STEP) * pitch + ((across / PROBE_STEP) << 4);
  const share = <f32>(across % PROBE_STEP) / <f32>PROBE_STEP;
  const above = lerp(v128.load(at), v128.load(at, 16), share);
  const below = lerp(v128.load(at + pitch), v128.load(at + pitch, 16), share);
  return lerp(above, below, <f32>(down % PROBE_STEP) / <f32>PROBE_STEP);
}

function storeSrgb(at: usize, linear: v128): void {
  const steps = i32x4.trunc_sat_f32x4_s(add(scale(saturate(linear), <f32>SRGB_STEPS), splat(0.5)));
  store<u8>(at, load<u8>(srgbOfLinear + i32x4.extract_lane(steps, 0)));
  store<u8>(at, load<u8>(srgbOfLinear + i32x4.extract_lane(steps, 1)), 1);
  store<u8>(at, load<u8>(srgbOfLinear + i32x4.extract_lane(steps, 2)), 2);
}

function paintTexel(bake: Bake, texel: i32, probe: v128): void {
  const open = unit(x(probe) - 1);
  const coordinates = fromSource(COORDINATES);
  const authored = fromSource(AUTHORED);
  const material = load<usize>(bake.materials + ((<i32>load<f32>(source, NORMAL + 12)) << 2));
  let normal = sourceNormal;
  if (bake.keepsLook) {
    normal = copyLook(changetype<Look>(material), source, normal, coordinates, authored);
  } else {
    const wear = x(authored) + y(probe) * y(probe) * open;
    const grime = y(authored) + z(probe);
    const weather = saturate(f32x4(wear, grime, 1 - open, y(normal)));
    const point = add(inPattern(bake, fromSource(POSITION)), bake.patternOffset);
    const growth = f32x4(z(coordinates), z(authored), w(probe), 1);
    blendLayers(changetype<Stack>(material), point, inPattern(bake, normal), coordinates, weather, growth);
  }
  const along = interpolate(level, TANGENT, levelSecond, levelThird);
  const tangent = normalize(sub(along, scale(levelNormal, dot(along, levelNormal))));
  const bitangent = scale(cross(levelNormal, tangent), load<f32>(level, TANGENT + 12));
  // The back of a sheet, or an overhang, cannot be stored in a tangent-space map.
  const local = f32x4(dot(normal, tangent), dot(normal, bitangent), max<f32>(0.2, abs(dot(normal, levelNormal))), 0);
  // Level is the middle of a byte's step. At 0.5 it would lie between two, and a mirror would show them flicker.
  storeRgb(bake.normals + texel * 3, add(scale(normalize(local), 0.5), splat(128.0 / 255)));
  storeRgb(bake.orm + texel * 3, f32x4(0.12 + 0.88 * open, w(color), metal, 0));
  storeSrgb(bake.baseColor + texel * (bake.isCard ? 4 : 3), color);
  if (bake.emission) storeSrgb(bake.emission + texel * 3, emission);
  store<f32>(bake.heights + (texel << 2), height);
}

/** Paints every claimed texel. One that finds no source becomes EMPTY. */
export function paintPage(record: usize): void {
  const bake = changetype<Bake>(record);
  lastLeaf = 0;
  const grid = probePage(bake);
  for (let row = 0, texel = 0; row < bake.size; row++) {
    for (let column = 0; column < bake.size; column++, texel++) {
      const triangle = load<i32>(bake.owners + (texel << 2));
      if (triangle === EMPTY) continue;
      if (locate(bake, triangle, column, row)) paintTexel(bake, texel, probeAt(grid, bake.size, column, row));
      else store<i32>(bake.owners + (texel << 2), EMPTY);
    }
  }
}
