// The atlas bake: each texel finds its point on the dense source, and takes that point's look.

import { MIN_AMBIENT } from '../../shader/constants';
import { blendLayers, color, coordinates, emission, growth, normal, physical, point, weather } from './blend';
import { CELL, locateCell } from './locate';
import { bendNormal, readMaterial, tangentOf } from './material';
import { filterRow, probeAt, probeCell } from './page-probes';
import { completeFrame, dotOf, normalizeQuad, Quad, setLanes, setQuad } from './quad';
import {
  AUTHORED,
  COORDINATES,
  ImportedMaterial,
  interpolateAt,
  LayerStack,
  NORMAL,
  PaintJob,
  POSITION,
  TANGENT,
  TEXEL,
  Texel,
} from './records';
import { add, copyRgb, most, mul, saturate, scale, splat, sub, wordsAt } from './simd';

const SRGB_STEPS = 4095;
const srgbOfLinear = memory.data(SRGB_STEPS + 4, 16);
export function srgbTable(): usize {
  return srgbOfLinear;
}

const probes = changetype<Quad>(memory.data(64, 16));
const authored = changetype<Quad>(memory.data(64, 16));
const sourceNormal = changetype<Quad>(memory.data(64, 16));
const levelNormal = changetype<Quad>(memory.data(64, 16));
const tangent = changetype<Quad>(memory.data(64, 16));
const bitangent = changetype<Quad>(memory.data(64, 16));
const local = changetype<Quad>(memory.data(64, 16));
/** A word for each texel: its base colour, normal, ORM and emission, and then its height. */
const results = memory.data(5 * 16, 16);

function texelAt(first: usize, index: i32): Texel {
  return changetype<Texel>(first + index * TEXEL);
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

/** Leaves the look in blend.ts, and returns the normal to store. */
function shade(job: PaintJob, first: usize, material: usize, open: v128): Quad {
  const onSource = first + offsetof<Texel>('source');
  gather(coordinates, onSource, COORDINATES);
  gather(authored, onSource, AUTHORED);
  const facing = job.keepsLook ? normal : sourceNormal;
  gather(facing, onSource, NORMAL);
  normalizeQuad(facing);
  if (job.keepsLook) {
    const look = changetype<ImportedMaterial>(material);
    readMaterial(look, authored);
    if (!look.normalMap.pixels) return facing;
    const a = tangentOf(texelAt(first, 0).source);
    const b = tangentOf(texelAt(first, 1).source);
    setLanes(tangent, a, b, tangentOf(texelAt(first, 2).source), tangentOf(texelAt(first, 3).source));
    bendNormal(look, tangent);
    return facing;
  }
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

function packed(red: v128, green: v128, blue: v128): v128 {
  return v128.or(red, v128.or(i32x4.shl(green, 8), i32x4.shl(blue, 16)));
}

function srgbOf(linear: v128): v128 {
  const bytes = wordsAt(i32x4.add(stepsOf(linear, <f32>SRGB_STEPS), i32x4.splat(<i32>srgbOfLinear)));
  return v128.and(bytes, i32x4.splat(255));
}

function packedSrgb(linear: Quad): v128 {
  return packed(srgbOf(linear.x), srgbOf(linear.y), srgbOf(linear.z));
}

/** Level is the middle of a byte's step. At 0.5 it would lie between two, and a mirror would show them flicker. */
function normalByte(coordinate: v128): v128 {
  return stepsOf(add(scale(coordinate, 0.5), splat(128.0 / 255)), 255);
}

function inTangentSpace(first: usize, facing: Quad): v128 {
  const onLevel = first + offsetof<Texel>('level');
  gather(levelNormal, onLevel, NORMAL);
  normalizeQuad(levelNormal);
  gather(tangent, onLevel, TANGENT);
  completeFrame(levelNormal, tangent, bitangent);
  // The back of a sheet, or an overhang, cannot be stored in a tangent-space map.
  const outward = most(splat(0.2), f32x4.abs(dotOf(facing, levelNormal)));
  setQuad(local, dotOf(facing, tangent), dotOf(facing, bitangent), outward, splat(0));
  normalizeQuad(local);
  return packed(normalByte(local.x), normalByte(local.y), normalByte(local.z));
}

/** Works out four texels in the material of the first, and stores `count` of them. */
function paintQuad(job: PaintJob, first: usize, count: i32, material: usize): void {
  const a = probeAt(job, texelAt(first, 0));
  const b = probeAt(job, texelAt(first, 1));
  setLanes(probes, a, b, probeAt(job, texelAt(first, 2)), probeAt(job, texelAt(first, 3)));
  const open = saturate(sub(probes.x, splat(1)));
  v128.store(results, inTangentSpace(first, shade(job, first, material, open)), 16);
  v128.store(results, packedSrgb(color));
  const occlusion = stepsOf(add(splat(<f32>MIN_AMBIENT), scale(open, <f32>(1 - MIN_AMBIENT))), 255);
  v128.store(results, packed(occlusion, stepsOf(color.w, 255), stepsOf(physical.x, 255)), 32);
  if (job.emission) v128.store(results, packedSrgb(emission), 48);
  v128.store(results, physical.y, 64);
  for (let index = 0, result = results; index < count; index++, result += 4) {
    const texel = texelAt(first, index).row * job.size + texelAt(first, index).column;
    copyRgb(job.baseColor + texel * (job.isCard ? 4 : 3), result);
    copyRgb(job.normals + texel * 3, result + 16);
    copyRgb(job.orm + texel * 3, result + 32);
    if (job.emission) copyRgb(job.emission + texel * 3, result + 48);
    store<f32>(job.heights + (texel << 2), load<f32>(result, 64));
  }
}

function slotAt(texel: usize): f32 {
  return load<f32>(changetype<Texel>(texel).source, NORMAL + 12);
}

function paintList(job: PaintJob, list: usize, end: usize): void {
  // The last quad may reach past the end.
  for (let spare = 0; spare < 3 && end > list; spare++) memory.copy(end + spare * TEXEL, list, TEXEL);
  for (let first = list; first < end; ) {
    const slot = slotAt(first);
    let count = 1;
    while (count < 4 && first + count * TEXEL < end && slotAt(first + count * TEXEL) === slot) count++;
    paintQuad(job, first, count, load<usize>(job.materials + ((<i32>slot) << 2)));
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
