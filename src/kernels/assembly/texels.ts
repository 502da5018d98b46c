// The atlas bake: each texel finds its point on the dense source, and takes that point's look.

import { MIN_AMBIENT } from '../../shader/constants';
import { blendLayers, color, coordinates, emission, growth, normal, physical, point, weather } from './blend';
import { CELL, locateCell } from './locate';
import { filterRow, probeAt, probeCell } from './page-probes';
import { albedo, bentNormal, enterTriangle, finish, glow, grain, readPoints, stepsOver } from './pbr';
import { completeFrame, Quad } from './quad';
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
import { add, copyRgb, lerps, most, mul, over, packed, saturate, scale, splat, sub, wordsAt, z } from './simd';
import { packedSrgb } from './texture';

/** The share of the light that comes back out of a room, through its window. */
const RETURNED: f32 = 0.35;

let lastSource: usize = 0;
const probes = changetype<Quad>(memory.data(64, 16));
const authored = changetype<Quad>(memory.data(64, 16));
const sourceNormal = changetype<Quad>(memory.data(64, 16));
const levelNormal = changetype<Quad>(memory.data(64, 16));
const tangent = changetype<Quad>(memory.data(64, 16));
const bitangent = changetype<Quad>(memory.data(64, 16));
const grains = changetype<Quad>(memory.data(64, 16));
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
  quad.setLanes(a, b, fieldAt(place + 2 * TEXEL, field), fieldAt(place + 3 * TEXEL, field));
}

function keep(into: Quad, lanes: v128, x: v128, y: v128, z: v128, w: v128): void {
  into.x = v128.bitselect(x, into.x, lanes);
  into.y = v128.bitselect(y, into.y, lanes);
  into.z = v128.bitselect(z, into.z, lanes);
  into.w = v128.bitselect(w, into.w, lanes);
}

/** Leaves an import's own look where blend.ts leaves ours. Alpha is scaled so that a half clips. */
function readImport(job: PaintJob, first: usize, count: i32, material: PbrMaterial): Quad {
  const onSource = first + offsetof<Texel>('source');
  const offsets = i32x4(0, TEXEL, 2 * TEXEL, 3 * TEXEL);
  const sources = wordsAt(onSource, offsets);
  const isGlass = job.isOpaque && z(material.finish) > 0;
  for (let left = (1 << count) - 1; left; ) {
    const source = texelAt(first, ctz(left)).source;
    const lanes = i32x4.eq(sources, i32x4.splat(<i32>source));
    left &= ~i32x4.bitmask(lanes);
    if (source !== lastSource) enterTriangle(source, material, stepsOver(source, 1 / job.texelsPerMetre));
    lastSource = source;
    // The other lanes' weights are of other triangles, but still lie inside this one.
    readPoints(wordsAt(onSource + 4, offsets), wordsAt(onSource + 8, offsets));
    let alpha = material.blends && !isGlass ? albedo.w : splat(1);
    if (material.cutoff > 0) alpha = over(scale(albedo.w, 0.5), splat(material.cutoff));
    for (let k = 0; isGlass && k < 3; k++) albedo[k] = lerps(albedo[k], scale(albedo[k], RETURNED), finish.z);
    glow.scale(splat(job.glowScale));
    keep(color, lanes, albedo.x, albedo.y, albedo.z, finish.x);
    keep(emission, lanes, glow.x, glow.y, glow.z, splat(0));
    keep(physical, lanes, finish.y, splat(0), alpha, splat(0));
    keep(normal, lanes, bentNormal.x, bentNormal.y, bentNormal.z, splat(0));
    if (job.anisotropy) keep(grains, lanes, grain.x, grain.y, grain.z, splat(0));
  }
  return normal;
}

/** Leaves the look in blend.ts, and returns the normal to store. */
function shade(job: PaintJob, first: usize, material: usize, open: v128): Quad {
  const onSource = first + offsetof<Texel>('source');
  const facing = sourceNormal;
  gather(coordinates, onSource, COORDINATES);
  gather(authored, onSource, AUTHORED);
  gather(facing, onSource, NORMAL);
  facing.normalize();
  const wear = saturate(add(authored.x, mul(mul(probes.y, probes.y), open)));
  weather.set(wear, saturate(add(authored.y, probes.z)), sub(splat(1), open), saturate(facing.y));
  growth.set(coordinates.z, authored.z, probes.w, splat(1));
  gather(point, onSource, POSITION);
  normal.set(facing.x, facing.y, facing.z, facing.w);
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

/** Level is the middle of a byte's step. At 0.5 it would lie between two, and a mirror would show them flicker. */
function normalByte(coordinate: v128): v128 {
  return stepsOf(add(scale(coordinate, 0.5), splat(128.0 / 255)), 255);
}

function inTangentSpace(first: usize, facing: Quad, hasSheets: bool): v128 {
  const onLevel = first + offsetof<Texel>('level');
  gather(levelNormal, onLevel, NORMAL);
  levelNormal.normalize();
  gather(tangent, onLevel, TANGENT);
  completeFrame(levelNormal, tangent, bitangent);
  gather(local, onLevel, PIXEL);
  const along = facing.dot(levelNormal);
  // An overhang cannot be stored in a tangent-space map. The back of an import's leaf has its whole normal turned
  // round. Our own cards meet the backs of solid branches, which turning would make hollow.
  const isTurned = v128.and(f32x4.lt(along, splat(0)), f32x4.gt(local.w, splat(hasSheets ? 0.5 : 1)));
  const lean = v128.and(v128.bitselect(splat(-1), splat(1), isTurned), f32x4.lt(local.z, splat(0.5)));
  const outward = most(splat(0.2), f32x4.abs(along));
  local.set(mul(lean, facing.dot(tangent)), mul(lean, facing.dot(bitangent)), outward, splat(0));
  local.normalize();
  return packed(normalByte(local.x), normalByte(local.y), normalByte(local.z));
}

/** After `inTangentSpace`. A grain has no sign, so it is given the one that keeps neighbours alike. */
function anisotropyBytes(): v128 {
  local.copy(grains);
  const strength = f32x4.sqrt(local.dot(local));
  const along = local.dot(tangent);
  const across = local.dot(bitangent);
  const sign = v128.bitselect(splat(-1), splat(1), f32x4.lt(add(along, scale(across, 0.41)), splat(0)));
  local.set(add(mul(along, sign), splat(1e-6)), mul(across, sign), splat(0), splat(0));
  local.normalize();
  return packed(normalByte(local.x), normalByte(local.y), stepsOf(strength, 255));
}

/** Works out four texels in the material of the first, and stores `count` of them. */
function paintQuad(job: PaintJob, first: usize, count: i32, material: usize): void {
  const a = probeAt(job, texelAt(first, 0));
  const b = probeAt(job, texelAt(first, 1));
  probes.setLanes(a, b, probeAt(job, texelAt(first, 2)), probeAt(job, texelAt(first, 3)));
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
