// A small orthographic picture of a mesh with its materials, at four samples a pixel.
import { albedo, alphaAt, bentNormal, bytesOf, enterColor, enterTriangle, materialOf, readPoint } from './pbr';
import { CORNER, NORMAL, PbrMaterial, PictureJob, TRIANGLE } from './records';
import { shadePoint, toDisplay } from './room';
import { add, dot, least, lerp, loadBytes, most, mul, scale, splat, sub, w, x, y, z } from './simd';
import { linear } from './texture';

// The triangle in hand. At the centre of sample (column, row), its second weight, third weight, first weight and depth
// are `origin` + column * `perColumn` + row * `perRow`.
let origin = splat(0);
let perColumn = splat(0);
let perRow = splat(0);
export let low = splat(0);
export let high = splat(0);
export let isFront = false;
/** How far its vertices' normal turns from one sample to the next. */
export let curves: f32 = 0;

function project(job: PictureJob, corner: usize): v128 {
  const along = add(mul(job.x, v128.load32_splat(corner)), mul(job.y, v128.load32_splat(corner, 4)));
  return add(add(along, mul(job.z, v128.load32_splat(corner, 8))), job.offset);
}

/** False where it covers no sample. */
export function setUp(job: PictureJob, corners: usize): bool {
  const a = project(job, corners);
  const b = project(job, corners + CORNER);
  const c = project(job, corners + 2 * CORNER);
  low = f32x4.ceil(most(splat(0), sub(least(a, least(b, c)), splat(0.5))));
  high = f32x4.floor(least(splat(<f32>job.size * 2 - 1), sub(most(a, most(b, c)), splat(0.5))));
  if (!(x(low) <= x(high) && y(low) <= y(high))) return false;
  const toB = sub(b, a);
  const toC = sub(c, a);
  const area = x(toB) * y(toC) - y(toB) * x(toC);
  if (!(abs(area) > 1e-9)) return false;
  isFront = area < 0;
  const bySecond = scale(f32x4(1, 0, -1, z(toB)), 1 / area);
  const byThird = scale(f32x4(0, 1, -1, z(toC)), 1 / area);
  perColumn = sub(scale(bySecond, y(toC)), scale(byThird, y(toB)));
  perRow = sub(scale(byThird, x(toB)), scale(bySecond, x(toC)));
  // Reckoned from its own corner, since far from there the sums would lose their precision.
  origin = add(f32x4(0, 0, 1, z(a)), add(scale(perColumn, x(low) + 0.5 - x(a)), scale(perRow, y(low) + 0.5 - y(a))));
  return true;
}

export function stepsInHand(): v128 {
  return v128.shuffle<f32>(perColumn, perRow, 0, 1, 4, 5);
}

export function enter(corners: usize, material: PbrMaterial): void {
  enterTriangle(corners, material, stepsInHand());
  const second = sub(v128.load(corners, CORNER + NORMAL), v128.load(corners, NORMAL));
  const third = sub(v128.load(corners, 2 * CORNER + NORMAL), v128.load(corners, NORMAL));
  const across = add(scale(second, x(perColumn)), scale(third, y(perColumn)));
  const down = add(scale(second, x(perRow)), scale(third, y(perRow)));
  curves = sqrt<f32>(max(dot(across, across), dot(down, down)));
}

export function placeAt(column: i32, row: i32): v128 {
  return add(origin, add(scale(perColumn, <f32>column - x(low)), scale(perRow, <f32>row - y(low))));
}

/** Reads a point of the triangle in hand, and returns its colour on screen. `through` is the light from behind it. */
export function lit(job: PictureJob, material: PbrMaterial, place: v128, through: v128): v128 {
  readPoint(x(place), y(place));
  const normal = isFront ? bentNormal : f32x4.neg(bentNormal);
  return toDisplay(material.unlit ? albedo : shadePoint(job.room, normal, job.toEye, through, curves));
}

/** Shades the point in hand over the sample at `target`. */
function shade(job: PictureJob, material: PbrMaterial, place: v128, target: usize): void {
  const behind = loadBytes(target);
  const shown = lit(job, material, place, material.isClear ? linear(scale(behind, 1.0 / 255)) : splat(0));
  store<i32>(target, bytesOf(material.blends ? lerp(behind, shown, w(albedo)) : shown));
}

/** A solid triangle claims its samples, to be shaded later. A clear one is shaded at once, over what is there. */
function cover(job: PictureJob, corners: usize, material: PbrMaterial): void {
  if (material.isClear) enter(corners, material);
  else if (material.cutoff > 0) enterColor(corners, material, stepsInHand());
  const rising = f32x4.gt(perColumn, splat(1e-12));
  const perStep = f32x4.div(splat(-1), perColumn);
  for (let row = <i32>y(low); row <= <i32>y(high); row++) {
    const entries = v128.and(mul(placeAt(<i32>x(low), row), perStep), rising);
    const skipped = min(x(high) - x(low), max(x(entries), max(y(entries), z(entries))));
    let entered = false;
    for (let column = <i32>x(low) + (skipped > 0 ? <i32>skipped : 0); column <= <i32>x(high); column++) {
      const place = placeAt(column, row);
      if (i32x4.bitmask(f32x4.lt(place, splat(-1e-6))) & 7) {
        if (entered) break;
        continue;
      }
      entered = true;
      const at = (row * 2 * job.size + column) << 2;
      if (w(place) < load<f32>(job.depths + at)) continue;
      if (material.cutoff > 0 && alphaAt(x(place), y(place)) < material.cutoff) continue;
      if (!material.blends) store<f32>(job.depths + at, w(place));
      if (material.isClear) shade(job, material, place, job.samples + at);
      else store<usize>(job.owners + at, corners);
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

function shadeSolids(job: PictureJob): void {
  let last: usize = 0;
  let material = changetype<PbrMaterial>(0);
  for (let row = 0, at = 0; row < 2 * job.size; row++) {
    for (let column = 0; column < 2 * job.size; column++, at += 4) {
      const corners = load<usize>(job.owners + at);
      if (!corners) continue;
      if (corners !== last) {
        material = materialOf(job.materials, corners);
        setUp(job, corners);
        enter(corners, material);
        last = corners;
      }
      shade(job, material, placeAt(column, row), job.samples + at);
    }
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

export function drawPicture(record: usize): void {
  const job = changetype<PictureJob>(record);
  const pitch = job.size << 3;
  claimSamples(job);
  shadeSolids(job);
  for (let pass = CLEAR_BACKS; job.hasClear && pass <= CLEAR_FRONTS; pass++) drawPass(job, pass);
  for (let row = 0, target = job.pixels; row < job.size; row++) {
    for (let at = job.samples + 2 * row * pitch, end = at + pitch; at < end; at += 8, target += 4) {
      const upper = add(loadBytes(at), loadBytes(at + 4));
      store<i32>(target, bytesOf(scale(add(upper, add(loadBytes(at + pitch), loadBytes(at + pitch + 4))), 0.25)));
    }
  }
}
