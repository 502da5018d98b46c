import type { Scratch } from '../../../kernels/scratch.js';
import { cornerAfter, type MergedMesh } from '../../../model/merged-mesh.js';
import { RAZOR_DEGREES } from '../../rules.js';
import { BurialProbe } from './burial.js';
import type { Edges } from './edges.js';
import type { Reading } from './reading.js';
import { cross, dot, edgeVector, load, vectors } from './vectors.js';
import { depthBehind, type View } from './views.js';

const CREASE_COSINE = Math.cos((10 * Math.PI) / 180);
const RAZOR_COSINE = Math.cos((RAZOR_DEGREES * Math.PI) / 180);

function isSeenTwice(views: readonly View[], from: number, to: number): boolean {
  let sightings = 0;
  for (let side = 0; side < views.length * 2 && sightings < 2; side++) {
    if (depthBehind(views[side >> 1], side & 1, from, to) < 0.25) sightings++;
  }
  return sightings === 2;
}

/** Whether they show or not. */
export function countRazorEdges({ faceNormals }: MergedMesh, { neighbours }: Edges): number {
  const [left, right] = vectors(2);
  let count = 0;
  for (let corner = 0; corner < neighbours.length; corner++) {
    const first = (corner / 3) | 0;
    const second = neighbours[corner];
    if (second > first && dot(load(left, faceNormals, first), load(right, faceNormals, second)) < RAZOR_COSINE) count++;
  }
  return count;
}

/** By length, the share of visible convex creases that are too sharp. The longest of them takes the blame. */
export function sharpEdgeShare(
  mesh: MergedMesh,
  { neighbours }: Edges,
  views: readonly View[],
  scratch: Scratch,
  mayHaveSheets = false,
): Reading {
  const { positions, indices, faceNormals } = mesh;
  const probe = new BurialProbe(mesh, scratch);
  const [left, right, start, along, work] = vectors(5);
  let creases = 0;
  let razors = 0;
  let longest = 0;
  let culprit: number | undefined;
  for (let corner = 0; corner < indices.length; corner++) {
    const first = (corner / 3) | 0;
    const second = neighbours[corner];
    if (second < first) continue;
    const cosine = dot(load(left, faceNormals, first), load(right, faceNormals, second));
    // Where the two sides of a sheet meet is its border, and no crease.
    if (cosine > CREASE_COSINE || (mayHaveSheets && cosine < 1e-6 - 1)) continue;
    const from = indices[corner];
    const to = indices[cornerAfter(corner)];
    edgeVector(along, positions, from, to);
    if (dot(cross(work, left, right), along) < 0 || !isSeenTwice(views, from, to)) continue;
    const length = Math.sqrt(dot(along, along));
    if (cosine < RAZOR_COSINE) {
      // The uneven weights leave a direction even where the two faces lie back to back.
      for (let k = 0; k < 3; k++) work[k] = left[k] + right[k] * 1.01;
      const scale = 1 / Math.sqrt(dot(work, work));
      for (let k = 0; k < 3; k++) {
        work[k] *= scale;
        start[k] = positions[from * 3 + k] + along[k] * 0.5;
      }
      if (probe.isBuried(start, work, first, second)) continue;
      razors += length;
      if (length > longest) culprit = first;
      longest = Math.max(longest, length);
    }
    creases += length;
  }
  return { figure: razors / (creases || 1), culprit };
}
