// The atlas bake: each texel finds its point on the dense source, and takes that point's look.

import { MIN_AMBIENT } from '../../shader/constants';
import { blendLayers, color, coordinates, emission, growth, normal, physical, point, weather } from './blend';
import { CELL, locateCell } from './locate';
import { filterRow, probeAt, probeCell } from './page-probes';
import { albedo, bentNormal, enterTriangle, finish, glow, grain, readPoint, stepsOver } from './pbr';
import { completeFrame, dotOf, normalizeQuad, Quad, setLanes, setQuad } from './quad';
import {
  AUTHORED,
  COORDINATES,
  interpolateAt,
  LayerStack,
  NORMAL,
  PaintJob,
  PbrMaterial,
  PIXEL,
  POSITION,
  TANGENT,
  TEXEL,
  Texel,
} from './records';
import { add, copyRgb, lerp, most, mul, saturate, scale, splat, sub, w, x, y, z } from './simd';
import { encoded } from './texture';

/** The share of the light that comes back out of a room, through its window. */
const RETURNED: f32 = 0.35;

/** For each of four texels of an import: colour and roughness; emission; metal, no height and alpha; normal; grain. */
const POINT = 80;
const points = memory.data(4 * POINT, 16);
let lastSource: usize = 0;
const probes = changetype<Quad>(memory.data(64, 16));
const authored = changetype<Quad>(memory.data(64, 16));
const sourceNormal = changetype<Quad>(memory.data(64, 16));
const levelNormal = changetype<Quad>(memory.data(64, 16));
const tangent = changetype<Quad>(memory.data(64, 16));
const bitangent = changetype<Quad>(memory.data(64, 16));
const local = changetype<Quad>(memory.data(64, 16));
/** A word for each texel: its base colour, normal, ORM and emission, its height and its anisotropy. */
const results = memory.data(6 * 16, 16);

function texelAt(first: usize, index: i32): Texel {
  return changetype<Texel>(first + index * TEXEL);
}

/** How many times the page's density its island has. */
function zoomOf(texel: Texel): f32 {
  return max<f32>(1, -load<f32>(texel.level, PIXEL + 8));
}

/** `place` is the address of a Texel's triangle, which its two weights follow. */
function fieldAt(place: usize, field: usize): v128 {
  return interpolateAt(load<usize>(place) + field, v128.load32_splat(place, 4), v128.load32_splat(place, 8));
}

function gather(quad: Quad, place: usize, field: usize): void {
  const a = fieldAt(place, field);
  const b = fieldAt(place + TEXEL, field);
  setLanes(quad, a, b, fieldAt(place + 2 * TEXEL, field), fieldAt(place + 3 * TEXEL, field));
}

function lanesOf(quad: Quad, field: usize): void {
  const at = points + field;
  setLanes(quad, v128.load(at), v128.load(at, POINT), v128.load(at, 2 * POINT), v128.load(at, 3 * POINT));
}

/** Leaves an import's own look where blend.ts leaves ours. Alpha is scaled so that a half clips. */
function readImport(job: PaintJob, first: usize, count: i32, material: PbrMaterial): Quad {
  for (let index = 0, at = points; index < count; index++, at += POINT) {
    const texel = texelAt(first, index);
    if (texel.source !== lastSource)
      enterTriangle(texel.source, material, stepsOver(texel.source, 1 / job.texelsPerMetre));
    lastSource = texel.source;
    readPoint(texel.sourceSecond, texel.sourceThird);
    const isGlass = job.isOpaque && z(finish) > 0;
    const alpha: f32 =
      material.cutoff > 0 ? (0.5 * w(albedo)) / material.cutoff : material.blends && !isGlass ? w(albedo) : 1;
    v128.store(
      at,
      f32x4.replace_lane(isGlass ? lerp(albedo, scale(albedo, RETURNED), z(finish)) : albedo, 3, x(finish)),
    );
    v128.store(at, scale(glow, job.glowScale), 16);
    v128.store(at, f32x4(y(finish), 0, alpha, 0), 32);
    v128.store(at, bentNormal, 48);
    v128.store(at, grain, 64);
  }
  lanesOf(color, 0);
  lanesOf(emission, 16);
  lanesOf(physical, 32);
  lanesOf(normal, 48);
  return normal;
}

/** Leaves the look in blend.ts, and returns the normal to store. */
function shade(job: PaintJob, first: usize, material: usize, open: v128): Quad {
  const onSource = first + offsetof<Texel>('source');
  const facing = sourceNormal;
  gather(coordinates, onSource, COORDINATES);
  gather(authored, onSource, AUTHORED);
  gather(facing, onSource, NORMAL);
  normalizeQuad(facing);
  const wear = saturate(add(authored.x, mul(mul(probes.y, probes.y), open)));
  setQuad(weather, wear, saturate(add(authored.y, probes.z)), sub(splat(1), open), saturate(facing.y));
  setQuad(growth, coordinates.z, authored.z, probes.w, splat(1));
  gather(point, onSource, POSITION);
  setQuad(normal, facing.x, facing.y, facing.z, facing.w);
  blendLayers(changetype<LayerStack>(material), job.pattern);
  return facing;
}

function stepsOf(share: v128, steps: f32): v128 {
  return i32x4.trunc_sat_f32x4_s(add(scale(saturate(share), steps), splat(0.5)));
}

/** Occlusion and roughness take every third byte. No eye sees the rest, which would be a quarter of the map's file. */
function coarseByte(share: v128): v128 {
  return i32x4.mul(stepsOf(share, 85), i32x4.splat(3));
}

function packed(red: v128, green: v128, blue: v128): v128 {
  return v128.or(red, v128.or(i32x4.shl(green, 8), i32x4.shl(blue, 16)));
}

function packedSrgb(linear: Quad): v128 {
  return packed(encoded(linear.x), encoded(linear.y), encoded(linear.z));
}

/** Level is the middle of a byte's step. At 0.5 it would lie between two, and a mirror would show them flicker. */
function normalByte(coordinate: v128): v128 {
  return stepsOf(add(scale(coordinate, 0.5), splat(128.0 / 255)), 255);
}

function inTangentSpace(first: usize, facing: Quad, hasSheets: bool): v128 {
  const onLevel = first + offsetof<Texel>('level');
  gather(levelNormal, onLevel, NORMAL);
  normalizeQuad(levelNormal);
  gather(tangent, onLevel, TANGENT);
  completeFrame(levelNormal, tangent, bitangent);
  gather(local, onLevel, PIXEL);
  const along = dotOf(facing, levelNormal);
  // An overhang cannot be stored in a tangent-space map. The back of an import's leaf has its whole normal turned
  // round. Our own cards meet the backs of solid branches, which turning would make hollow.
  const isTurned = v128.and(f32x4.lt(along, splat(0)), f32x4.gt(local.w, splat(hasSheets ? 0.5 : 1)));
  const lean = v128.and(v128.bitselect(splat(-1), splat(1), isTurned), f32x4.lt(local.z, splat(0.5)));
  const outward = most(splat(0.2), f32x4.abs(along));
  setQuad(local, mul(lean, dotOf(facing, tangent)), mul(lean, dotOf(facing, bitangent)), outward, splat(0));
  normalizeQuad(local);
  return packed(normalByte(local.x), normalByte(local.y), normalByte(local.z));
}

/** After `inTangentSpace`. A grain has no sign, so it is given the one that keeps neighbours alike. */
function anisotropyBytes(): v128 {
  lanesOf(local, 64);
  const strength = f32x4.sqrt(dotOf(local, local));
  const along = dotOf(local, tangent);
  const across = dotOf(local, bitangent);
  const sign = v128.bitselect(splat(-1), splat(1), f32x4.lt(add(along, scale(across, 0.41)), splat(0)));
  setQuad(local, add(mul(along, sign), splat(1e-6)), mul(across, sign), splat(0), splat(0));
  normalizeQuad(local);
  return packed(normalByte(local.x), normalByte(local.y), stepsOf(strength, 255));
}

/** Works out four texels in the material of the first, and stores `count` of them. */
function paintQuad(job: PaintJob, first: usize, count: i32, material: usize): void {
  const a = probeAt(job, texelAt(first, 0));
  const b = probeAt(job, texelAt(first, 1));
  setLanes(probes, a, b, probeAt(job, texelAt(first, 2)), probeAt(job, texelAt(first, 3)));
  const open = saturate(sub(probes.x, splat(1)));
  const facing = job.keepsLook
    ? readImport(job, first, count, changetype<PbrMaterial>(material))
    : shade(job, first, material, open);
  v128.store(results, inTangentSpace(first, facing, <bool>job.keepsLook), 16);
  v128.store(results, v128.or(packedSrgb(color), i32x4.shl(stepsOf(job.keepsLook ? physical.z : physical.w, 255), 24)));
  const occlusion = coarseByte(add(splat(<f32>MIN_AMBIENT), scale(open, <f32>(1 - MIN_AMBIENT))));
  v128.store(results, packed(occlusion, coarseByte(color.w), stepsOf(physical.x, 255)), 32);
  if (job.emission) v128.store(results, packedSrgb(emission), 48);
  v128.store(results, physical.y, 64);
  if (job.anisotropy) v128.store(results, anisotropyBytes(), 80);
  for (let index = 0, result = results; index < count; index++, result += 4) {
    const texel = texelAt(first, index).row * job.size + texelAt(first, index).column;
    if (job.hasAlpha) store<i32>(job.baseColor + (texel << 2), load<i32>(result));
    else copyRgb(job.baseColor + texel * 3, result);
    copyRgb(job.normals + texel * 3, result + 16);
    copyRgb(job.orm + texel * 3, result + 32);
    if (job.emission) copyRgb(job.emission + texel * 3, result + 48);
    if (job.anisotropy) copyRgb(job.anisotropy + texel * 3, result + 80);
    store<f32>(job.heights + (texel << 2), load<f32>(result, 64) * zoomOf(texelAt(first, index)));
  }
}

function materialAt(job: PaintJob, texel: Texel): usize {
  const slot = <i32>load<f32>(texel.source, NORMAL + 12);
  return load<usize>((zoomOf(texel) > 1 ? job.fineMaterials : job.materials) + (slot << 2));
}

function paintList(job: PaintJob, list: usize, end: usize): void {
  // Locating texels has used the sampler since.
  lastSource = 0;
  // The last quad may reach past the end.
  for (let spare = 0; spare < 3 && end > list; spare++) memory.copy(end + spare * TEXEL, list, TEXEL);
  for (let first = list; first < end; ) {
    const material = materialAt(job, texelAt(first, 0));
    let count = 1;
    while (count < 4 && first + count * TEXEL < end && materialAt(job, texelAt(first, count)) === material) count++;
    paintQuad(job, first, count, material);
    first += count * TEXEL;
  }
}

/** A row of cells is painted once the two below it have been probed, so three are listed at a time. */
const LISTS = 3;
const ends = memory.data(LISTS * 4, 4);

function listOf(job: PaintJob, row: i32): usize {
  return job.lists + (row % LISTS) * (job.size * CELL + 3) * TEXEL;
}

function probeRow(job: PaintJob, row: i32): void {
  let end = listOf(job, row);
  for (let column = 0; column * CELL < job.size; column++) {
    const first = end;
    end = locateCell(job, column * CELL, row * CELL, first);
    if (end > first) probeCell(job, column, row, first, end);
  }
  store<usize>(ends + ((row % LISTS) << 2), end);
}

/** Paints every claimed texel. One that finds no source becomes EMPTY. */
export function paintPage(record: usize): void {
  const job = changetype<PaintJob>(record);
  const rows = job.size / CELL;
  for (let row = -2; row < rows; row++) {
    if (row + 2 < rows) probeRow(job, row + 2);
    if (row + 1 >= 0 && row + 1 < rows) filterRow(job, row + 1);
    if (row >= 0) paintList(job, listOf(job, row), load<usize>(ends + ((row % LISTS) << 2)));
  }
}
