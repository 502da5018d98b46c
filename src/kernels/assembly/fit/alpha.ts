// Whether each texel of a clipped level should show. A hole gains by what it would cover, and the rest by what it hides.
import { bytesOf, colorAt, enterColor, materialOf } from '../pbr';
import { high, isFront, low, placeAt, setUp, stepsInHand } from '../picture';
import { FitJob, PbrMaterial, TRIANGLE } from '../records';
import { add, loadBytes, scale, splat, sub, w, x, y } from '../simd';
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

function vote(job: FitJob, corners: usize, place: v128, residual: v128, change: v128): void {
  addAround(job, texelsAt(job, corners, place) + 48, f32x4(product(residual, change) / (COVERED * COVERED), 1, 0, 0));
}

/** The first pass lets holes vote, and finds what lies next behind each sample. In the second, what shows votes. */
function walk(job: FitJob, corners: usize, material: PbrMaterial, isFirstPass: bool): void {
  for (let row = <i32>y(low); row <= <i32>y(high); row++) {
    for (let column = <i32>x(low); column <= <i32>x(high); column++) {
      const at = (row * 2 * job.size + column) << 2;
      if ((load<usize>(job.owners + at) !== corners) !== isFirstPass) continue;
      const place = placeAt(column, row);
      if (i32x4.bitmask(f32x4.lt(place, splat(-1e-6))) & 7) continue;
      const own = load<usize>(job.owners + at) ? covering(loadBytes(job.looks + (at << 2))) : splat(0);
      if (!isFirstPass) vote(job, corners, place, residualAt(job, column, row), sub(own, loadBytes(job.behind + at)));
      else if (w(place) > load<f32>(job.depths + at))
        vote(job, corners, place, residualAt(job, column, row), sub(covering(colorAt(x(place), y(place))), own));
      else if (w(place) > load<f32>(job.samples + at)) {
        const color = colorAt(x(place), y(place));
        if (w(color) < 255 * material.cutoff) continue;
        store<f32>(job.samples + at, w(place));
        store<i32>(job.behind + at, bytesOf(covering(color)));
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
