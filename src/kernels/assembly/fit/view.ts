// One view of a far level beside LOD0's, and what would bring the two closer: in its texels, its alpha and its vertices.
import { albedo, bitangent, finish, glow, mipSide, tangent } from '../pbr';
import { claimSamples, lit, seenNormal, shadeClaimed } from '../picture';
import { Quad } from '../quad';
import { FitJob, PbrMaterial, PictureJob, PLACE, Place } from '../records';
import { curves, isFront, places } from '../samples';
import {
  add,
  channelOf,
  loadBytes,
  mul,
  oneMinus,
  packed,
  plus,
  rounded,
  scale,
  splat,
  storeWordsAt,
  sub,
  w,
  wordsAt,
} from '../simd';
import { packedSrgb } from '../texture';
import { weighAlpha } from './alpha';
import { weighMoves } from './moves';
import { addAround, texelsAt } from './page';
import { COVERED, RESIDUAL, shownAt } from './pixels';

/** A far material has no clear coat. It stands in for one with the light that a coat mirrors, and this much less roughness. */
const COAT_LIGHT: f32 = 0.035;
const COAT_GLOSS: f32 = 0.3;

const spare = changetype<Quad>(memory.data(64, 16));

function withAlpha(words: v128, alpha: v128): v128 {
  return v128.or(words, i32x4.shl(rounded(alpha), 24));
}

function notePlaces(job: FitJob, samples: v128, normals: v128): void {
  const wanted = wordsAt(job.wanted + 4, i32x4.shl(samples, 4));
  for (let k = 0; k < 3; k++) spare[k] = scale(sub(channelOf(wanted, k), channelOf(normals, k)), isFront ? 1 : -1);
  const at = i32x4.mul(samples, i32x4.splat(PLACE));
  storeWordsAt(job.places + offsetof<Place>('second'), at, places.x);
  storeWordsAt(job.places + offsetof<Place>('third'), at, places.y);
  storeWordsAt(job.places + offsetof<Place>('tiltU'), at, spare.dot(tangent));
  storeWordsAt(job.places + offsetof<Place>('tiltV'), at, spare.dot(bitangent));
  storeWordsAt(job.places + offsetof<Place>('mipSide'), at, i32x4.splat(mipSide()));
}

function noteLooks(picture: PictureJob, material: PbrMaterial, samples: v128): void {
  const job = changetype<FitJob>(picture);
  const at = i32x4.shl(samples, 4);
  storeWordsAt(job.looks + 12, at, withAlpha(lit(job, material, splat(0)), splat(COVERED)));
  const coat = scale(finish.w, COAT_LIGHT);
  spare.setXyz(add(albedo.x, coat), add(albedo.y, coat), add(albedo.z, coat));
  storeWordsAt(job.looks, at, packedSrgb(spare));
  spare.setScaled(glow, splat(job.glowScale));
  storeWordsAt(job.looks + 8, at, withAlpha(packedSrgb(spare), scale(finish.y, 255)));
  for (let k = 0; k < 3; k++) spare[k] = rounded(plus(scale(seenNormal[k], 127.5), 127.5));
  // A surface that curves within a sample looks rougher, and so must the flat one that stands for it.
  const roughness = plus(mul(finish.x, oneMinus(scale(finish.w, COAT_GLOSS))), curves);
  const normals = withAlpha(packed(spare.x, spare.y, spare.z), scale(roughness, 255));
  storeWordsAt(job.looks + 4, at, normals);
  if (job.wanted) notePlaces(job, samples, normals);
}

/** Fills the job's looks. */
export function recordView(record: usize): void {
  const job = changetype<FitJob>(record);
  claimSamples(job);
  memory.fill(job.looks, 0, (job.size * job.size) << 6);
  shadeClaimed(job, noteLooks);
}

/** What each sample lacks of LOD0's material there. Light plays no part, so none is baked in. */
function weighTexels(job: FitJob): void {
  for (let sample = 0; sample < 4 * job.size * job.size; sample++) {
    const corners = load<usize>(job.owners + (sample << 2));
    const wanted = job.wanted + (sample << 4);
    if (!(corners && load<i32>(wanted, 12))) continue;
    const own = job.looks + (sample << 4);
    const place = changetype<Place>(job.places + sample * PLACE);
    const first = texelsAt(job, corners, place.second, place.third, place.mipSide);
    const roughness = <f32>(<i32>load<u8>(wanted, 7) - <i32>load<u8>(own, 7));
    const emission = sub(loadBytes(wanted + 8), loadBytes(own + 8));
    addAround(job, first, f32x4.replace_lane(sub(loadBytes(wanted), loadBytes(own)), 3, 1));
    addAround(job, first + 16, f32x4(place.tiltU, place.tiltV, roughness, w(emission)));
    if (job.emission) addAround(job, first + 32, emission);
  }
}

export function compareView(record: usize): void {
  const job = changetype<FitJob>(record);
  recordView(record);
  weighTexels(job);
  if (!(job.moves || job.behind)) return;
  for (let row = 0, at = job.residuals; row < job.size; row++) {
    for (let column = 0; column < job.size; column++, at += RESIDUAL) {
      v128.store(at, sub(shownAt(job, job.wanted, column, row), shownAt(job, job.looks, column, row)));
    }
  }
  if (job.moves) weighMoves(job);
  if (job.behind) weighAlpha(job);
}
