// A page's probes. Rays are traced at one texel in each cell, and four neighbours share out the directions.
// A probe holds openness (plus 1, so that 0 means no probe), exposure, runoff and broad patches.

import { PATCHES_ACROSS } from '../../shader/constants';
import { patchesAt } from './blend';
import { CELL } from './locate';
import { exposure, shelter } from './probe';
import { interpolate, NORMAL, PaintJob, POSITION, TEXEL, Texel } from './records';
import { add, lerp, normalize, scale, splat, x, y } from './simd';

function pitchOf(job: PaintJob): i32 {
  return (<i32>(<u32>job.size / CELL) + 2) << 4;
}

function rawAt(job: PaintJob, column: i32, row: i32): usize {
  return job.probes + (row + 1) * pitchOf(job) + ((column + 1) << 4);
}

function filteredAt(job: PaintJob, column: i32, row: i32): usize {
  return rawAt(job, column, row + <i32>(<u32>job.size / CELL) + 2);
}

/** From the middle of a cell outward: its second row or column, then its third, first and last. */
function rankOf(place: i32): i32 {
  return (0b11010010 >> ((place & 3) << 1)) & 3;
}

/** The cell's texels are listed from `first` up to `end`. */
export function probeCell(job: PaintJob, column: i32, row: i32, first: usize, end: usize): void {
  let texel = changetype<Texel>(first);
  for (let at = first, best = CELL * CELL; at < end && best > 0; at += TEXEL) {
    const rank = rankOf(changetype<Texel>(at).row) * CELL + rankOf(changetype<Texel>(at).column);
    if (rank >= best) continue;
    best = rank;
    texel = changetype<Texel>(at);
  }
  const point = interpolate(texel.source, POSITION, texel.sourceSecond, texel.sourceThird);
  const normal = normalize(interpolate(texel.source, NORMAL, texel.sourceSecond, texel.sourceThird));
  const probe = rawAt(job, column, row);
  const part = load<f32>(texel.source, 12);
  const sheltered = shelter(
    point,
    normal,
    part,
    4 * (column & 1) + 8 * (row & 1),
    !job.keepsLook && job.weathering > 0,
  );
  store<f32>(probe, 1 + x(sheltered));
  if (job.keepsLook) return;
  store<f32>(probe, patchesAt(add(scale(point, <f32>PATCHES_ACROSS / job.diagonal), job.pattern.offset)), 12);
  if (!job.weathering) return;
  store<f32>(probe, exposure(point, part), 4);
  store<f32>(probe, y(sheltered), 8);
}

/** The rows on both sides must have been probed. The filtered grid reaches one cell past the probes. */
export function filterRow(job: PaintJob, row: i32): void {
  const pitch = pitchOf(job);
  const shift = filteredAt(job, 0, 0) - rawAt(job, 0, 0);
  for (let at = rawAt(job, 0, row), end = at + pitch - 32; at < end; at += 16) {
    let total = splat(0);
    let weights: f32 = 0;
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) {
        const probe = v128.load(at + down * pitch + (across << 4));
        const weight = select<f32>(1, 2, down) * select<f32>(1, 2, across);
        total = add(total, scale(probe, weight));
        if (x(probe) > 0) weights += weight;
      }
    }
    const own = v128.load(at);
    const mean = scale(total, 1 / (weights + 1e-20));
    // Only openness is noisy. The rest keep their sharpness.
    v128.store(at + shift, x(own) > 0 ? f32x4.replace_lane(own, 0, x(mean)) : mean);
  }
}

export function probeAt(job: PaintJob, texel: Texel): v128 {
  const across = <u32>texel.column + CELL - 1;
  const down = <u32>texel.row + CELL - 1;
  const at = filteredAt(job, across / CELL - 1, down / CELL - 1);
  const below = at + pitchOf(job);
  const share = <f32>(<i32>(across % CELL)) * (1 / <f32>CELL);
  const upper = lerp(v128.load(at), v128.load(at, 16), share);
  return lerp(upper, lerp(v128.load(below), v128.load(below, 16), share), <f32>(<i32>(down % CELL)) * (1 / <f32>CELL));
}
