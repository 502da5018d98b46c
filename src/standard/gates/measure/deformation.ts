import type { Scratch } from '../../../kernels/scratch.js';
import { type MergedMesh, measureFaces } from '../../../model/merged-mesh.js';
import type { Moment, Poser } from '../../../model/poser.js';
import type { Reading } from './reading.js';

/** How far the cosine between a face and its vertices' normals must swing, through 0, for the face to have turned over. */
const FLIP_SWING = 0.5;

export interface Deformation {
  /** Triangles that are turned over in some frame. */
  readonly flips: Reading;
  /** The least share of its area that any triangle keeps. */
  readonly keptArea: Reading;
}

/** The cosine between each triangle's plane and the mean of its vertices' normals. */
function normalCosines(
  into: Float64Array,
  mesh: Pick<MergedMesh, 'indices' | 'normals' | 'faceNormals'>,
): Float64Array {
  const { indices, normals, faceNormals } = mesh;
  for (let at = 0; at < indices.length; at += 3) {
    let along = 0;
    let squared = 0;
    for (let k = 0; k < 3; k++) {
      const mean = normals[indices[at] * 3 + k] + normals[indices[at + 1] * 3 + k] + normals[indices[at + 2] * 3 + k];
      along += mean * faceNormals[at + k];
      squared += mean * mean;
    }
    into[at / 3] = along / Math.sqrt(squared);
  }
  return into;
}

export function measureDeformation(poser: Poser, moments: readonly Moment[], scratch: Scratch): Deformation {
  const { indices, triangleCount, areas: restAreas } = poser.rest;
  const before = normalCosines(scratch.f64(triangleCount), poser.rest);
  const after = scratch.f64(triangleCount);
  const flipped = scratch.u8(triangleCount);
  const flips: { figure: number; culprit?: number } = { figure: 0 };
  const keptArea: { figure: number; culprit?: number } = { figure: 1 };
  for (const moment of moments) {
    const [positions, normals] = [poser.read('positions', moment), poser.read('normals', moment)];
    const mark = scratch.mark();
    const { faceNormals, areas } = measureFaces({ indices, positions }, scratch);
    normalCosines(after, { indices, faceNormals, normals });
    for (let triangle = 0; triangle < triangleCount; triangle++) {
      if (areas[triangle] / restAreas[triangle] < keptArea.figure) {
        keptArea.figure = areas[triangle] / restAreas[triangle];
        keptArea.culprit = triangle;
      }
      const hasTurned =
        before[triangle] * after[triangle] < 0 && Math.abs(before[triangle] - after[triangle]) > FLIP_SWING;
      if (!hasTurned || flipped[triangle]) continue;
      flipped[triangle] = 1;
      flips.figure++;
      flips.culprit ??= triangle;
    }
    scratch.release(mark);
  }
  return { flips, keptArea };
}

/** The farthest that a vertex lies from itself in two poses. */
export function farthestApart(indices: Uint32Array, one: Float64Array, other: Float64Array): Reading {
  let farthest = 0;
  let culprit = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    let squared = 0;
    for (let at = indices[corner] * 3; at < indices[corner] * 3 + 3; at++)
      squared += (one[at] - other[at]) * (one[at] - other[at]);
    if (squared <= farthest) continue;
    farthest = squared;
    culprit = (corner / 3) | 0;
  }
  return { figure: Math.sqrt(farthest), culprit };
}
