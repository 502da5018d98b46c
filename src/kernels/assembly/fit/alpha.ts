// Whether each texel of a clipped level should show. A hole gains by what it would cover, and the rest by what it hides.
import { colorAt, enterColor, materialOf, mipSide } from '../pbr';
import { FitJob, PbrMaterial, TRIANGLE } from '../records';
import { fourFrom, high, isFront, low, placeFour, places, setUp, stepsInHand } from '../samples';
import { add, bytesOf, loadBytes, scale, splat, sub, w, x, y } from '../simd';
import { addAround, texelsAt } from './page';
import { COVERED, product, RESIDUAL } from './pixels';

/** With a share of its neighbours', so that a twig which views place apart keeps its coverage and does not fade. */
function residualAt(job: FitJob, column: i32, row: i32): v128 {
  const pitch = job.size * RESIDUAL;
  const at =
    job.residuals + max(1, min(job.size - 2, row >> 1)) * pitch + max(1, min(job.size - 2, column >> 1)) * RESIDUAL;
  const beside = add(
    add(v128.load(at - RESIDUAL), v128.load(at + RESIDUAL)),
    add(v128.load(at - pitch), v128.load(at + pitch)),
  );
  return add(scale(v128.load(at), 0.5), scale(beside, 0.125));
}

/** Base colours are compared here, since lighting every hidden layer would cost several times as much. */
function covering(color: v128): v128 {
  return f32x4.replace_lane(color, 3, COVERED);
}

function vote(job: FitJob, corners: usize, column: i32, row: i32, lane: i32, change: v128): void {
  const place = places.lane(lane);
  const gain = product(residualAt(job, column + lane, row), change) / (COVERED * COVERED);
  addAround(job, texelsAt(job, corners, x(place), y(place), mipSide()) + 48, f32x4(gain, 1, 0, 0));
}

function colorShown(job: FitJob, at: i32): v128 {
  return load<usize>(job.owners + at) ? covering(loadBytes(job.looks + (at << 2))) : splat(0);
}

/** The `wanted` samples of four are another's. The holes in front vote, and what is next behind is kept. */
function weighHidden(job: FitJob, corners: usize, cutoff: f32, column: i32, row: i32, wanted: v128): void {
  const first = (row * 2 * job.size + column) << 2;
  const holes = i32x4.bitmask(v128.and(wanted, f32x4.gt(places.w, v128.load(job.depths + first))));
  const both = holes | i32x4.bitmask(v128.and(wanted, f32x4.gt(places.w, v128.load(job.samples + first))));
  if (!both) return;
  const colors = colorAt(places.x, places.y);
  for (let left = both; left; left &= left - 1) {
    const lane = ctz(left);
    const at = first + (lane << 2);
    const color = scale(colors.lane(lane), 255);
    if ((holes >> lane) & 1) vote(job, corners, column, row, lane, sub(covering(color), colorShown(job, at)));
    else if (!(w(color) < 255 * cutoff)) {
      store<f32>(job.samples + at, w(places.lane(lane)));
      store<i32>(job.behind + at, bytesOf(covering(color)));
    }
  }
}

/** The first pass lets holes vote, and finds what lies next behind each sample. In the second, what shows votes. */
function walk(job: FitJob, corners: usize, material: PbrMaterial, isFirstPass: bool): void {
  for (let row = <i32>y(low); row <= <i32>y(high); row++) {
    for (let column = <i32>x(low), last = <i32>x(high); column <= last; column += 4) {
      const first = (row * 2 * job.size + column) << 2;
      const inside = placeFour(fourFrom(column), splat(<f32>row));
      const isOwn = i32x4.eq(v128.load(job.owners + first), i32x4.splat(<i32>corners));
      if (isFirstPass) weighHidden(job, corners, material.cutoff, column, row, v128.andnot(inside, isOwn));
      for (let left = isFirstPass ? 0 : i32x4.bitmask(v128.and(inside, isOwn)); left; left &= left - 1) {
        const at = first + (ctz(left) << 2);
        vote(job, corners, column, row, ctz(left), sub(colorShown(job, at), loadBytes(job.behind + at)));
      }
    }
  }
}

export function weighAlpha(job: FitJob): void {
  for (let at = 0; at < (job.size * job.size) << 4; at += 16) {
    v128.store(job.samples + at, splat(-1e30));
    v128.store(job.behind + at, splat(0));
  }
  for (let pass = 0; pass < 2; pass++) {
    for (let corners = job.corners, end = corners + job.triangles * TRIANGLE; corners < end; corners += TRIANGLE) {
      const material = materialOf(job.materials, corners);
      if (material.isClear || !setUp(job, corners) || !(isFront || material.twoSided)) continue;
      enterColor(corners, material, stepsInHand());
      walk(job, corners, material, pass === 0);
    }
  }
}
