import { vec3 } from 'gl-matrix';
import { RAZOR_DEGREES } from '../../rules.js';
import type { Reading } from '../gate.js';
import type { Edges } from './edges.js';
import { type Box, boxOf, cornerAfter, type Surface } from './surface.js';
import { depthBehind, type View } from './views.js';

const CREASE_COSINE = Math.cos((10 * Math.PI) / 180);
const RAZOR_COSINE = Math.cos((RAZOR_DEGREES * Math.PI) / 180);
/** Consecutive triangles lie close together, so the bounds of short runs spare a ray most of them. */
const RUN = 32;
/** In metres. An edge with a face this close in front of it cannot be seen. */
const TOUCHING = 1e-3;

const vectors = (count: number): number[][] => Array.from({ length: count }, () => [0.5, 0.5, 0.5]);

function load(target: number[], values: Float64Array, element: number): number[] {
  for (let axis = 0; axis < 3; axis++) target[axis] = values[element * 3 + axis];
  return target;
}

/** Tells an edge that is sunk into another part by less than a pixel from one that shows. */
class BurialProbe {
  private readonly runs: Box[] = [];
  private readonly work = vectors(5);

  constructor(private readonly surface: Surface) {
    const { positions, indices } = surface;
    for (let corner = 0; corner < indices.length; corner += RUN * 3) {
      this.runs.push(boxOf({ positions, indices: indices.subarray(corner, corner + RUN * 3) }));
    }
  }

  private contains(triangle: number, point: number[], normal: number[]): boolean {
    const { positions, indices } = this.surface;
    const [side, offset] = this.work;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      load(offset, positions, indices[corner]);
      vec3.sub(side, load(side, positions, indices[cornerAfter(corner)]), offset);
      if (vec3.dot(vec3.cross(side, side, vec3.sub(offset, point, offset)), normal) < 0) return false;
    }
    return true;
  }

  /** Whether a ray that leaves the edge between two triangles first meets a face from behind, or one at once. */
  isBuried(origin: number[], direction: number[], first: number, second: number): boolean {
    const { positions, indices, faceNormals, triangleCount } = this.surface;
    const [, , normal, offset, hit] = this.work;
    let nearest = Infinity;
    let fromBehind = false;
    for (let run = 0; run < this.runs.length; run++) {
      const { centre, diagonal } = this.runs[run];
      const along = Math.max(0, vec3.dot(vec3.sub(offset, centre, origin), direction));
      if (vec3.dot(offset, offset) - along * along > (diagonal * diagonal) / 4) continue;
      for (let triangle = run * RUN; triangle < Math.min(triangleCount, (run + 1) * RUN); triangle++) {
        const facing = vec3.dot(load(normal, faceNormals, triangle), direction);
        const distance =
          vec3.dot(vec3.sub(offset, load(offset, positions, indices[triangle * 3]), origin), normal) / facing;
        if (!(distance > -1e-6 && distance < nearest) || triangle === first || triangle === second) continue;
        if (!this.contains(triangle, vec3.scaleAndAdd(hit, origin, direction, distance) as number[], normal)) continue;
        nearest = distance;
        fromBehind = facing > 0;
      }
    }
    return fromBehind || nearest < TOUCHING;
  }
}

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
