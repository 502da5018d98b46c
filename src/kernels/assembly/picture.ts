// A small orthographic picture of a mesh with its materials.
import { addFragment, Batch, closeBatches, openBatches } from './batches';
import { albedo, alphaAt, bentNormal, enterColor, materialOf, readPoints } from './pbr';
import { Quad } from './quad';
import { CORNER, PbrMaterial, PictureJob, TRIANGLE } from './records';
import { shadePoints, toneMap } from './room';
import { curves, enter, fourFrom, high, isFront, low, placeFour, places, setUp, spanOf, stepsInHand } from './samples';
import { channelOf, lerps, packed, rounded, scale, splat, storeWhere, storeWordsAt, y } from './simd';
import { linear, packedSrgb } from './texture';

const toEye = changetype<Quad>(memory.data(64, 16));
const light = changetype<Quad>(memory.data(64, 16));
/** The bent normal, on the side that is seen. */
export const seenNormal = changetype<Quad>(memory.data(64, 16));

/** Reads the four `places`, and returns their colours on screen. `behind` are the colours there, for a clear material. */
export function lit(job: PictureJob, material: PbrMaterial, behind: v128): v128 {
  readPoints(places.x, places.y);
  seenNormal.setScaled(bentNormal, splat(isFront ? 1 : -1));
  if (material.unlit) light.copy(albedo);
  else {
    light.clear();
    for (let k = 0; material.isClear && k < 3; k++) light[k] = linear(scale(channelOf(behind, k), 1.0 / 255));
    toEye.spread(job.toEye);
    shadePoints(job.room, seenNormal, toEye, curves, light);
  }
  toneMap(light);
  return packedSrgb(light);
}

function shadeOver(job: PictureJob, material: PbrMaterial, behind: v128): v128 {
  const shown = lit(job, material, behind);
  if (!material.blends) return shown;
  for (let k = 0; k < 3; k++) light[k] = rounded(lerps(channelOf(behind, k), channelOf(shown, k), albedo.w));
  return packed(light.x, light.y, light.z);
}

/** A solid triangle claims its samples, to be shaded later. A clear one is shaded at once, over what is there. */
function cover(job: PictureJob, corners: usize, material: PbrMaterial): void {
  if (material.isClear) enter(corners, material);
  else if (material.cutoff > 0) enterColor(corners, material, stepsInHand());
  for (let row = <i32>y(low), last = <i32>y(high); row <= last; row++) {
    const span = spanOf(row);
    for (let column = i32x4.extract_lane(span, 0); column <= i32x4.extract_lane(span, 1); column += 4) {
      const at = (row * 2 * job.size + column) << 2;
      const inside = placeFour(fourFrom(column), splat(<f32>row));
      let shown = v128.andnot(inside, f32x4.lt(places.w, v128.load(job.depths + at)));
      if (material.cutoff > 0 && v128.any_true(shown))
        shown = v128.andnot(shown, f32x4.lt(alphaAt(places.x, places.y), splat(material.cutoff)));
      if (!material.blends) storeWhere(job.depths + at, places.w, shown);
      if (!material.isClear) storeWhere(job.owners + at, i32x4.splat(<i32>corners), shown);
      else if (v128.any_true(shown))
        storeWhere(job.samples + at, shadeOver(job, material, v128.load(job.samples + at)), shown);
    }
  }
}

const SOLIDS = 0;
const CLEAR_BACKS = 1;
const CLEAR_FRONTS = 2;

function drawPass(job: PictureJob, pass: i32): void {
  for (let corners = job.corners, end = corners + job.triangles * TRIANGLE; corners < end; corners += TRIANGLE) {
    const material = materialOf(job.materials, corners);
    if (bool(material.isClear) !== (pass !== SOLIDS) || !setUp(job, corners)) continue;
    if (isFront ? pass !== CLEAR_BACKS : material.twoSided && pass !== CLEAR_FRONTS) cover(job, corners, material);
  }
}

/** Gives each sample its depth, and the solid triangle that is nearest there. */
export function claimSamples(job: PictureJob): void {
  for (let at = 0; at < (job.size * job.size) << 4; at += 16) {
    v128.store(job.depths + at, splat(-1e30));
    v128.store(job.owners + at, splat(0));
    v128.store(job.samples + at, i32x4.splat(job.backdrop));
  }
  drawPass(job, SOLIDS);
}

let picture = changetype<PictureJob>(0);
let shadeFour: (job: PictureJob, material: PbrMaterial, samples: v128) => void = () => unreachable();

function shadeBatch(batch: Batch): void {
  const material = materialOf(picture.materials, batch.corners);
  setUp(picture, batch.corners);
  enter(batch.corners, material);
  for (let first = 0; first < batch.count; first += 4) {
    const columns = v128.and(batch.fragmentsFrom(first), i32x4.splat(0xffff));
    const rows = i32x4.shr_u(batch.fragmentsFrom(first), 16);
    placeFour(f32x4.convert_i32x4_s(columns), f32x4.convert_i32x4_s(rows));
    shadeFour(picture, material, i32x4.add(i32x4.mul(rows, i32x4.splat(2 * picture.size)), columns));
  }
}

/** Gives `shade` the numbers of the claimed samples, four of one triangle at a time, with `places` filled. One may repeat. */
export function shadeClaimed(
  job: PictureJob,
  shade: (job: PictureJob, material: PbrMaterial, samples: v128) => void,
): void {
  const side = 2 * job.size;
  picture = job;
  shadeFour = shade;
  openBatches(shadeBatch);
  for (let row = 0, at = job.owners; row < side; row++) {
    for (let column = 0; column < side; column++, at += 4) {
      const corners = load<usize>(at);
      if (corners) addFragment(<i32>((corners - job.corners) / CORNER), 0, corners, column | (row << 16));
    }
  }
  closeBatches();
}

function shadeSolids(job: PictureJob, material: PbrMaterial, samples: v128): void {
  storeWordsAt(job.samples, i32x4.shl(samples, 2), lit(job, material, splat(0)));
}

export function drawPicture(record: usize): void {
  const job = changetype<PictureJob>(record);
  const pitch = job.size << 3;
  claimSamples(job);
  shadeClaimed(job, shadeSolids);
  for (let pass = CLEAR_BACKS; job.hasClear && pass <= CLEAR_FRONTS; pass++) drawPass(job, pass);
  for (let row = 0, target = job.pixels; row < job.size; row++) {
    for (let at = job.samples + 2 * row * pitch, end = at + pitch; at < end; at += 8, target += 4) {
      const pair = i16x8.add(v128.load8x8_u(at), v128.load8x8_u(at + pitch));
      const mean = i16x8.shr_u(i16x8.add(i16x8.add(pair, v128.shuffle<i64>(pair, pair, 1, 0)), i16x8.splat(2)), 2);
      v128.store32_lane(target, i8x16.narrow_i16x8_u(mean, mean), 0);
    }
  }
}
