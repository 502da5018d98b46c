// Where a close-up looks.
import { times } from '../../authoring/series.js';
import { clamp } from '../../geometry/scalar.js';
import { CORNER } from '../../kernels/corners.js';
import type { MergedMesh } from '../../model/merged-mesh.js';
import type { Vec3 } from '../../model/model.js';
import type { Lens } from '../camera.js';
import type { Frame } from '../frame.js';

/** Along each side of the frame. */
const CELLS = 32;
/** A pixel on an edge counts this many times more than one on a plain face, up to this share of a cell. */
const EDGE_WEIGHT = 5;
const MOST_EDGES = 0.2;
/** What a place at the edge of the frame loses. */
const OFF_CENTRE = 0.9;
/** Shares of the surface around the chosen place: what lies nearer than the point, and what the camera may pass. */
const [NEARER, NEAREST] = [0.25, 0.03];
/** Of the picture's reach: how far from its middle a wanted point may lie. */
const WITHIN = 0.9;
const DEPTH_EVERY = 7;
/** Neighbours show no edge between them where the cosine between their faces is above this. */
const SMOOTH_COSINE = 0.98;
const TRIANGLE_BYTES = 3 * CORNER * 4;

function continues({ indices, faceNormals: normals }: MergedMesh, first: number, second: number): boolean {
  const i = first * 3;
  const j = second * 3;
  if (normals[i] * normals[j] + normals[i + 1] * normals[j + 1] + normals[i + 2] * normals[j + 2] < SMOOTH_COSINE)
    return false;
  for (let k = i; k < i + 3; k++) {
    if (indices[k] === indices[j] || indices[k] === indices[j + 1] || indices[k] === indices[j + 2]) return true;
  }
  return false;
}

/** For each cell: the pixels that the solids cover, those that hold an edge, and the depth at some of them. */
function survey({ mesh, figure, lens, layers: [{ owners, depths }] }: Frame) {
  const [covered, edges] = times(2, () => new Float64Array(CELLS * CELLS));
  const found = times(CELLS * CELLS, (): number[] => []);
  const perPixel = CELLS / lens.width;
  for (let y = 0, at = 0; y < lens.height; y++) {
    for (let x = 0; x < lens.width; x++, at += 4) {
      const own = owners[at];
      if (!own) continue;
      const cell = ((y * perPixel) | 0) * CELLS + ((x * perPixel) | 0);
      if (covered[cell]++ % DEPTH_EVERY === 0) found[cell].push(depths[at]);
      for (let sample = 1; sample < 4; sample++) {
        const other = owners[at + sample];
        if (!other || other === own) continue;
        if (continues(mesh, (own - figure.corners) / TRIANGLE_BYTES, (other - figure.corners) / TRIANGLE_BYTES))
          continue;
        edges[cell]++;
        break;
      }
    }
  }
  return { covered, edges, found };
}

function cellOf(lens: Lens, point: Vec3): number {
  const [column, row] = lens.project(point).map((pixels) => clamp((pixels * CELLS) / lens.width, 0, CELLS - 1) | 0);
  return row * CELLS + column;
}

/** A point of the surface amid the most edges, for a picture that reaches `reach` metres each way and takes in `wanted`. */
export function pointOfInterest(frame: Frame, reach: number, wanted?: Vec3): Vec3 {
  const { lens } = frame;
  const side = lens.width / CELLS;
  const { covered, edges, found } = survey(frame);
  const worth = covered.map((count, cell) => count + EDGE_WEIGHT * Math.min(edges[cell], MOST_EDGES * side * side));
  const radius = (reach * lens.focalLength) / lens.distance / side + 1;
  const apart = (one: number, other: number): number => {
    const across = (one % CELLS) - (other % CELLS);
    const down = ((one / CELLS) | 0) - ((other / CELLS) | 0);
    return Math.sqrt(across * across + down * down);
  };
  const middle = (CELLS * CELLS + CELLS) / 2;
  const scores = worth.map((own, cell) => {
    if (!own) return 0;
    const around = worth.reduce(
      (sum, value, other) => sum + (value && value * Math.max(0, radius - apart(cell, other))),
      0,
    );
    return around * (1 - (OFF_CENTRE * apart(cell, middle)) / CELLS);
  });
  const near = wanted && cellOf(lens, wanted);
  const fitting = scores.map((score, cell) => (near === undefined || apart(cell, near) <= WITHIN * radius ? score : 0));
  const ranks = fitting.some(Boolean) ? fitting : scores;
  const best = ranks.indexOf(Math.max(...ranks));
  const depths = found.filter((_, cell) => apart(cell, best) <= Math.max(1, radius / 2)).flat();
  if (!depths.length) return lens.camera.target;
  depths.sort((a, b) => a - b);
  const behind = (share: number): number => depths[Math.floor(share * depths.length)];
  // Or the camera would pass between the bars of an open frame, and see only what lies behind it.
  const depth = Math.min(behind(NEARER), behind(NEAREST) + reach);
  const across = (((best % CELLS) + 0.5) * side - lens.width / 2) / lens.focalLength;
  const down = ((Math.floor(best / CELLS) + 0.5) * side - lens.height / 2) / lens.focalLength;
  const [x, y, z] = lens.camera.position.map(
    (start, k) => start + depth * (across * lens.right[k] - down * lens.up[k] - lens.back[k]),
  );
  return [x, y, z];
}
