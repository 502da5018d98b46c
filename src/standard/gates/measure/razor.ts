import { vec3 } from 'gl-matrix';
import { RAZOR_DEGREES } from '../../rules.js';
import type { Reading } from '../gate.js';
import { BurialProbe, load, vectors } from './burial.js';
import type { Edges } from './edges.js';
import { cornerAfter, type Surface } from './surface.js';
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

/** By length, the share of visible convex creases that are too sharp. The longest of them takes the blame. */
export function razorShare(surface: Surface, { neighbours }: Edges, views: readonly View[]): Reading {
  const { positions, indices, faceNormals } = surface;
  const probe = new BurialProbe(surface);
  const [left, right, start, along, work] = vectors(5);
  let creases = 0;
  let razors = 0;
  let longest = 0;
  let culprit: number | undefined;
  for (let corner = 0; corner < indices.length; corner++) {
    const first = (corner / 3) | 0;
    const second = neighbours[corner];
    if (second < first) continue;
    const cosine = vec3.dot(load(left, faceNormals, first), load(right, faceNormals, second));
    if (cosine > CREASE_COSINE) continue;
    const from = indices[corner];
    const to = indices[cornerAfter(corner)];
    vec3.sub(along, load(along, positions, to), load(start, positions, from));
    if (vec3.dot(vec3.cross(work, left, right), along) < 0 || !isSeenTwice(views, from, to)) continue;
    const length = vec3.length(along);
    if (cosine < RAZOR_COSINE) {
      // The uneven weights leave a direction even where the two faces lie back to back.
      vec3.normalize(work, vec3.scaleAndAdd(work, left, right, 1.01));
      vec3.scaleAndAdd(start, start, along, 0.5);
      if (probe.isBuried(start, work, first, second)) continue;
      razors += length;
      if (length > longest) culprit = first;
      longest = Math.max(longest, length);
    }
    creases += length;
  }
  return { figure: razors / (creases || 1), culprit };
}
