// Fits a far level to LOD0's pictures. With few triangles, the nearest surface is not the one that looks most alike.
import { mat3, vec3 } from 'gl-matrix';
import { AUTHORED, COORDINATES, CORNER, MATERIAL, NORMAL } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';
import { CORRECTION } from '../kernels/shared.js';
import type { PageMaterial } from '../model/model.js';
import { pbrOf } from '../model/pbr.js';
import type { Reference } from './reference.js';
import { MaterialUploader } from './upload.js';

/** A level that is drawn once, and reads one page that lies in the kernels' memory. */
export interface FarLevel {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** These two have values for each corner. */
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  readonly materials: readonly PageMaterial[];
  readonly materialOf: (triangle: number) => number;
  /** Called after each move, to put back the vertices that may not be there. Without it, none moves. */
  readonly constrain?: () => void;
}

const [VIEWS_A_ROUND, MOST_VIEWS] = [12, 72];
/** How many times its Newton step a vertex takes, and the longest step in pixels. */
const [PACE, LONGEST_STEP] = [2, 0.35];
/** Holds back a vertex along the ways in which its pictures hardly change: as a share of the rest, and outright. */
const [DAMPING, INERTIA] = [0.05, 20_000];
/** What the earlier rounds' views count for, where the level has changed since. */
const MEMORY = 0.75;
/** Of 255, for a texel that all its samples vote on. */
const ALPHA_STEP = 200;
/** Steps shrink by this share over a fit, so that the last few views do not have the last word. */
const SLOWING = 0.7;

function uploadLevel({ positions, indices, normals, uvs, materialOf }: FarLevel): Float32Array {
  const records = kernelMemory().f32(indices.length * CORNER);
  for (let corner = 0, at = 0; corner < indices.length; corner++, at += CORNER) {
    for (let k = 0; k < 3; k++) {
      records[at + k] = positions[indices[corner] * 3 + k];
      records[at + NORMAL + k] = normals[corner * 3 + k];
    }
    for (let k = 0; k < 2; k++) records[at + COORDINATES + k] = uvs[corner * 2 + k];
    records[at + MATERIAL] = materialOf((corner / 3) | 0);
    records.fill(1, at + AUTHORED, at + AUTHORED + 4);
  }
  return records;
}

/** One damped Gauss-Newton step for each vertex, from its corners' sums. `pixel` is in metres. */
function move({ positions, indices }: FarLevel, moves: Float32Array, pixel: number, pace: number): void {
  const sums = kernelMemory().f64((positions.length / 3) * CORNER);
  for (let at = 0; at < moves.length; at++) sums[indices[(at / CORNER) | 0] * CORNER + (at % CORNER)] += moves[at];
  const [matrix, step] = [new Float64Array(9), new Float64Array(3)];
  for (let vertex = 0, at = 0; at < sums.length; vertex++, at += CORNER) {
    for (let k = 0; k < 9; k++) matrix[k] = sums[at + 4 * ((k / 3) | 0) + (k % 3)];
    const damping = DAMPING * (matrix[0] + matrix[4] + matrix[8]) + INERTIA;
    for (let k = 0; k < 3; k++) {
      matrix[4 * k] += damping;
      step[k] = sums[at + 12 + k];
    }
    vec3.transformMat3(step, step, mat3.invert(matrix, matrix) ?? matrix.fill(0));
    const metres = pixel * Math.min(pace, LONGEST_STEP / (vec3.length(step) + 1e-9));
    for (let k = 0; k < 3; k++) positions[vertex * 3 + k] += step[k] * metres;
  }
}

/** Changes the level's page and positions in place. The page's padding is left as it was. */
export function fitLevel(level: FarLevel, reference: Reference, size: number, rounds: number): void {
  const main = level.materials.find(({ transmission }) => !transmission);
  if (!main) return;
  const { baseColor, normal, orm, emission, emissionStrength = 1 } = main;
  const wanted = reference.looks(Math.min(MOST_VIEWS, rounds * VIEWS_A_ROUND), size, 1 / emissionStrength);
  const clips = main.alphaCutoff !== undefined;
  borrowing((memory) => {
    const corrections = memory.u8(baseColor.width * baseColor.width * CORRECTION).byteOffset;
    const maps = [baseColor, normal, orm, emission].map((map) => map?.pixels.byteOffset ?? 0);
    const [looks, residuals, places, behind] = [64, 16, 80, 16].map((bytes) => memory.take(size * size * bytes));
    for (let round = 0; round < rounds; round++) {
      const mark = memory.mark();
      const corners = uploadLevel(level);
      const table = writeRecord(new MaterialUploader().upload(level.materials.map(pbrOf)).map(word));
      const moves = level.constrain && memory.f32(corners.length);
      const sums = [residuals, places, clips ? behind : 0, moves?.byteOffset ?? 0, corrections];
      const page = [baseColor.width, baseColor.channels, ...maps, 0];
      let job = 0;
      for (let view = round * VIEWS_A_ROUND; view < (round + 1) * VIEWS_A_ROUND; view++) {
        const picture = reference.job(view % MOST_VIEWS, size, corners, level.indices.length / 3, table);
        job = writeRecord([
          ...picture,
          word(looks),
          1 / emissionStrength,
          ...[wanted[view % MOST_VIEWS], ...sums, ...page].map(word),
        ]);
        kernels().compareView(job);
      }
      const pace = 1 - (SLOWING * round) / rounds;
      kernels().correctPage(job, moves || clips ? MEMORY : 1, ALPHA_STEP * pace);
      if (moves) move(level, moves, reference.frame.diagonal / size, PACE * pace);
      level.constrain?.();
      memory.release(mark);
    }
  });
}
