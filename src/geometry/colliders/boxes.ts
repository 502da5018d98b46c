import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../model/model.js';
import { AREA, IS_CUT, NORMAL, SOUP_STRIDE, type Soup } from './soup.js';

/** Three unit axes, right-handed. */
export type Frame = readonly [Vec3, Vec3, Vec3];

/** Along each axis of its frame, a box runs from `low` to `high`. */
export interface Box {
  readonly frame: Frame;
  readonly low: Vec3;
  readonly high: Vec3;
}

export const WORLD: Frame = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** A turned box must be this much smaller than one on the world's axes to be worth turning. */
const TURN_GAIN = 0.88;
/** A side of a box moves in past details until this share of it rests on the mesh. */
const RESTING_SHARE = 0.35;
const TRIM_BINS = 16;
const BOXY_SHARE = 0.96;
const SQUARE_COSINE = 0.995;

export const perAxis = (value: (axis: number) => number): Vec3 => [value(0), value(1), value(2)];
export const sizeOf = ({ low, high }: Box): Vec3 => perAxis((axis) => high[axis] - low[axis]);
export const toWorld = ([x, y, z]: Frame, local: Vec3): Vec3 =>
  perAxis((k) => x[k] * local[0] + y[k] * local[1] + z[k] * local[2]);
export const centreOf = ({ frame, low, high }: Box): Vec3 =>
  toWorld(
    frame,
    perAxis((axis) => (low[axis] + high[axis]) / 2),
  );

/** With `padding` on each side's length, so that flat boxes can be compared. */
export const volumeOf = ({ low, high }: Box, padding: number): number =>
  (high[0] - low[0] + padding) * (high[1] - low[1] + padding) * (high[2] - low[2] + padding);

/** The smallest box round a soup on the world's axes, on those of its main faces, or on its principal axes. */
export function tightBox(soup: Soup, padding: number): Box {
  let best = boxOn(WORLD, soup);
  let least = volumeOf(best, padding) * TURN_GAIN;
  for (const frame of [facesFrame(soup), principalFrame(soup)]) {
    const box = boxOn(frame, soup);
    if (volumeOf(box, padding) >= least) continue;
    best = box;
    least = volumeOf(box, padding);
  }
  return best;
}

export function boxOn(frame: Frame, soup: Soup): Box {
  const low: [number, number, number] = [0, 0, 0];
  const high: [number, number, number] = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const x = frame[axis][0];
    const y = frame[axis][1];
    const z = frame[axis][2];
    let least = Infinity;
    let most = -Infinity;
    for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
      const a = soup[at] * x + soup[at + 1] * y + soup[at + 2] * z;
      const b = soup[at + 3] * x + soup[at + 4] * y + soup[at + 5] * z;
      const c = soup[at + 6] * x + soup[at + 7] * y + soup[at + 8] * z;
      if (a < least || b < least || c < least) least = Math.min(a, b, c);
      if (a > most || b > most || c > most) most = Math.max(a, b, c);
    }
    low[axis] = least;
    high[axis] = most;
  }
  return { frame, low, high };
}

/** The frame whose first axis is `first`, and whose second leans toward `second`. */
export function frameFrom(first: Vec3, second: Vec3): Frame {
  const [x, y, z] = [0, 1, 2].map((): [number, number, number] => [0, 0, 0]);
  vec3.normalize(x, first);
  if (!(vec3.length(vec3.cross(z, x, second)) > 1e-4 * vec3.length(second))) return WORLD;
  vec3.cross(y, vec3.normalize(z, z), x);
  return [x, y, z];
}

/** Square to the largest triangle, and to the largest that stands across it. */
export function facesFrame(soup: Soup): Frame {
  let first = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) if (soup[at + AREA] > soup[first + AREA]) first = at;
  let second = first;
  let most = 0;
  const x = soup[first + NORMAL];
  const y = soup[first + NORMAL + 1];
  const z = soup[first + NORMAL + 2];
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    if (soup[at + AREA] <= most) continue;
    const cosine = soup[at + NORMAL] * x + soup[at + NORMAL + 1] * y + soup[at + NORMAL + 2] * z;
    const across = soup[at + AREA] * (1 - Math.abs(cosine) - 1e-3);
    if (across <= most) continue;
    most = across;
    second = at;
  }
  return frameFrom(
    perAxis((k) => soup[first + NORMAL + k]),
    perAxis((k) => soup[second + NORMAL + k]),
  );
}

const moments = new Float64Array(9);
const mean = new Float64Array(3);

/** Fills `mean` and the lower half of `moments`, by area and about the first corner. Returns the area. */
function sumMoments(soup: Soup): number {
  moments.fill(0);
  mean.fill(0);
  let area = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    const weight = soup[at + AREA];
    const ax = soup[at] - soup[0];
    const ay = soup[at + 1] - soup[1];
    const az = soup[at + 2] - soup[2];
    const bx = soup[at + 3] - soup[0];
    const by = soup[at + 4] - soup[1];
    const bz = soup[at + 5] - soup[2];
    const cx = soup[at + 6] - soup[0];
    const cy = soup[at + 7] - soup[1];
    const cz = soup[at + 8] - soup[2];
    const x = ax + bx + cx;
    const y = ay + by + cy;
    const z = az + bz + cz;
    area += weight;
    mean[0] += (weight * x) / 3;
    mean[1] += (weight * y) / 3;
    mean[2] += (weight * z) / 3;
    moments[0] += weight * (x * x + (ax * ax + bx * bx + cx * cx));
    moments[3] += weight * (y * x + (ay * ax + by * bx + cy * cx));
    moments[4] += weight * (y * y + (ay * ay + by * by + cy * cy));
    moments[6] += weight * (z * x + (az * ax + bz * bx + cz * cx));
    moments[7] += weight * (z * y + (az * ay + bz * by + cz * cy));
    moments[8] += weight * (z * z + (az * az + bz * bz + cz * cz));
  }
  return area;
}

/** The eigenvectors of the surface's covariance. */
export function principalFrame(soup: Soup): Frame {
  const area = sumMoments(soup);
  if (area === 0) return WORLD;
  for (let i = 0; i < 3; i++) {
    for (let j = 0; j <= i; j++) {
      moments[j * 3 + i] = moments[i * 3 + j] = moments[i * 3 + j] / 12 - (mean[i] * mean[j]) / area;
    }
  }
  return diagonalise(moments);
}

const vectors = new Float64Array(9);

/** Jacobi's rotations on a symmetric 3 x 3 matrix, which they overwrite. */
function diagonalise(matrix: Float64Array): Frame {
  for (let k = 0; k < 9; k++) vectors[k] = k % 4 === 0 ? 1 : 0;
  for (let step = 0; step < 9; step++) {
    const p = step % 3;
    const q = (p + 1) % 3;
    const r = (p + 2) % 3;
    const off = matrix[p * 3 + q];
    if (Math.abs(off) <= 1e-6 * (matrix[p * 4] + matrix[q * 4])) continue;
    const ratio = (matrix[q * 4] - matrix[p * 4]) / (2 * off);
    const tangent = (ratio < 0 ? -1 : 1) / (Math.abs(ratio) + Math.sqrt(ratio * ratio + 1));
    const cosine = 1 / Math.sqrt(tangent * tangent + 1);
    const rp = matrix[r * 3 + p];
    const rq = matrix[r * 3 + q];
    matrix[p * 4] -= tangent * off;
    matrix[q * 4] += tangent * off;
    matrix[p * 3 + q] = matrix[q * 3 + p] = 0;
    matrix[r * 3 + p] = matrix[p * 3 + r] = cosine * (rp - tangent * rq);
    matrix[r * 3 + q] = matrix[q * 3 + r] = cosine * (rq + tangent * rp);
    for (let k = 0; k < 3; k++) {
      const along = vectors[p * 3 + k];
      vectors[p * 3 + k] = cosine * (along - tangent * vectors[q * 3 + k]);
      vectors[q * 3 + k] = cosine * (vectors[q * 3 + k] + tangent * along);
    }
  }
  return frameFrom([vectors[0], vectors[1], vectors[2]], [vectors[3], vectors[4], vectors[5]]);
}

/** Whether nearly all of a soup is square to a frame, so that a few boxes will fit it exactly. */
export function isBoxy(soup: Soup, [x, y, z]: Frame): boolean {
  let margin = 0;
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    let alongX = 0;
    let alongY = 0;
    let alongZ = 0;
    for (let k = 0; k < 3; k++) {
      alongX += soup[at + NORMAL + k] * x[k];
      alongY += soup[at + NORMAL + k] * y[k];
      alongZ += soup[at + NORMAL + k] * z[k];
    }
    const isSquare = Math.max(Math.abs(alongX), Math.abs(alongY), Math.abs(alongZ)) > SQUARE_COSINE;
    margin += soup[at + AREA] * ((isSquare ? 1 : 0) - BOXY_SHARE);
  }
  return margin > 0;
}

/** Moves each side in, by `reach` at most, past the bolts and handles to the face that carries them. Never past a cut. */
export function trimBox(box: Box, soup: Soup, reach: number): Box {
  return {
    frame: box.frame,
    low: perAxis((axis) => box.low[axis] + trimOf(box, soup, axis, -1, reach)),
    high: perAxis((axis) => box.high[axis] - trimOf(box, soup, axis, 1, reach)),
  };
}

const binAreas = new Float64Array(TRIM_BINS);
const binDepths = new Float64Array(TRIM_BINS);

function trimOf(box: Box, soup: Soup, axis: number, sign: number, reach: number): number {
  const size = sizeOf(box);
  const limit = Math.min(reach, 0.4 * size[axis]);
  const x = box.frame[axis][0] * sign;
  const y = box.frame[axis][1] * sign;
  const z = box.frame[axis][2] * sign;
  const side = sign > 0 ? box.high[axis] : -box.low[axis];
  const beyond = 1.001 * limit;
  let cutDepth = Infinity;
  binAreas.fill(0);
  for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
    const a = soup[at] * x + soup[at + 1] * y + soup[at + 2] * z;
    const b = soup[at + 3] * x + soup[at + 4] * y + soup[at + 5] * z;
    const c = soup[at + 6] * x + soup[at + 7] * y + soup[at + 8] * z;
    // Most triangles lie too deep to matter.
    if (side - a > beyond && side - b > beyond && side - c > beyond) continue;
    if (soup[at + IS_CUT]) cutDepth = Math.min(cutDepth, side - a, side - b, side - c);
    const facing = soup[at + NORMAL] * x + soup[at + NORMAL + 1] * y + soup[at + NORMAL + 2] * z;
    if (facing <= 0) continue;
    const depth = Math.max(0, side - (a + b + c) / 3);
    if (depth >= limit) continue;
    const bin = Math.floor((depth / limit) * TRIM_BINS);
    const area = soup[at + AREA] * facing;
    binDepths[bin] = (binAreas[bin] ? binDepths[bin] : 0) + depth * area;
    binAreas[bin] += area;
  }
  let missing = RESTING_SHARE * size[(axis + 1) % 3] * size[(axis + 2) % 3];
  for (let bin = 0; bin < TRIM_BINS; bin++) {
    missing -= binAreas[bin];
    if (missing < 0) return Math.min(cutDepth, binDepths[bin] / binAreas[bin]);
  }
  return 0;
}
