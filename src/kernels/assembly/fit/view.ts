// One view of a far level beside LOD0's, and what would bring the two closer: in its texels, its alpha and its vertices.
import { albedo, bentNormal, bitangent, bytesOf, finish, glow, materialOf, tangent } from '../pbr';
import { claimSamples, curves, enter, isFront, lit, placeAt, setUp } from '../picture';
import { FitJob, PbrMaterial } from '../records';
import { add, dot, loadBytes, mul, scale, splat, sub, w, x, y } from '../simd';
import { encoded } from '../texture';
import { weighAlpha } from './alpha';
import { weighMoves } from './moves';
import { addAround, texelsAt } from './page';
import { COVERED, RESIDUAL, shownAt } from './pixels';

/** A far material has no clear coat. It stands in for one with the light that a coat mirrors, and this much less roughness. */
const COAT_LIGHT: f32 = 0.035;
const COAT_GLOSS: f32 = 0.3;

function withLast(value: v128, last: f32): v128 {
  return f32x4.replace_lane(value, 3, last);
}

function srgbOf(light: v128): v128 {
  return f32x4.convert_i32x4_s(encoded(light));
}

/** What the point that was last read lacks of LOD0's material there. Light plays no part, so none is baked in. */
function weighTexels(job: FitJob, corners: usize, place: v128, own: usize, wanted: usize): void {
  const first = texelsAt(job, corners, place);
  const normal = sub(loadBytes(wanted + 4), loadBytes(own + 4));
  const emission = sub(loadBytes(wanted + 8), loadBytes(own + 8));
  const turn = isFront ? normal : f32x4.neg(normal);
  addAround(job, first, withLast(sub(loadBytes(wanted), loadBytes(own)), 1));
  addAround(job, first + 16, f32x4(dot(turn, tangent), dot(turn, bitangent), w(normal), w(emission)));
  if (job.emission) addAround(job, first + 32, emission);
}

/** Fills the job's looks. Where it has LOD0's too, it gathers corrections to the page. */
export function recordView(record: usize): void {
  const job = changetype<FitJob>(record);
  claimSamples(job);
  let last: usize = 0;
  let material = changetype<PbrMaterial>(0);
  for (let row = 0, sample = 0; row < 2 * job.size; row++) {
    for (let column = 0; column < 2 * job.size; column++, sample++) {
      const corners = load<usize>(job.owners + (sample << 2));
      const look = job.looks + (sample << 4);
      if (!corners) {
        v128.store(look, splat(0));
        continue;
      }
      if (corners !== last) {
        material = materialOf(job.materials, corners);
        setUp(job, corners);
        enter(corners, material);
        last = corners;
      }
      const place = placeAt(column, row);
      store<i32>(look, bytesOf(withLast(lit(job, material, place, splat(0)), COVERED)), 12);
      // A surface that curves within a sample looks rougher, and so must the flat one that stands for it.
      const normal = add(scale(bentNormal, isFront ? 127.5 : -127.5), splat(127.5));
      store<i32>(look, bytesOf(srgbOf(add(albedo, splat(COAT_LIGHT * w(finish))))));
      store<i32>(look, bytesOf(withLast(normal, 255 * (x(finish) * (1 - COAT_GLOSS * w(finish)) + curves))), 4);
      store<i32>(look, bytesOf(withLast(srgbOf(mul(glow, splat(job.glowScale))), 255 * y(finish))), 8);
      if (!job.wanted) continue;
      v128.store64_lane(job.weights + (sample << 3), place, 0);
      if (load<i32>(job.wanted + (sample << 4), 12)) weighTexels(job, corners, place, look, job.wanted + (sample << 4));
    }
  }
}

export function compareView(record: usize): void {
  const job = changetype<FitJob>(record);
  recordView(record);
  if (!(job.moves || job.behind)) return;
  for (let row = 0, at = job.residuals; row < job.size; row++) {
    for (let column = 0; column < job.size; column++, at += RESIDUAL) {
      v128.store(at, sub(shownAt(job, job.wanted, column, row), shownAt(job, job.looks, column, row)));
    }
  }
  if (job.moves) weighMoves(job);
  if (job.behind) weighAlpha(job);
}
