// How each triangle lies on the atlas.
import { heapScratch, type Scratch } from '../../../kernels/scratch.js';
import type { MergedMesh } from '../../../model/merged-mesh.js';
import { MIN_ISLAND_PIXELS } from '../../rules.js';
import { connectedComponents, edgesOf, firstEqual, weld } from './edges.js';
import type { Reading } from './reading.js';

export interface Charts {
  /** 3 a vertex: x and y in texels, then 0. */
  readonly points: Float64Array;
  /** A vertex for each corner, the same wherever UVs are equal. */
  readonly welded: Uint32Array;
  /** The rest have one value a triangle. An island is numbered by its first triangle. */
  readonly islands: Uint32Array;
  /** The first triangle with the same three UVs. Exact copies may be stacked, and take their place once. */
  readonly originals: Uint32Array;
  readonly texels: Float64Array;
  readonly longestSides: Float64Array;
  /** Texels per metre. */
  readonly densities: Float64Array;
  /** The ratio of the singular values of the surface-to-atlas map, minus 1. */
  readonly stretches: Float64Array;
}

function findOriginals(welded: Uint32Array, scratch: Scratch): Uint32Array {
  const sorted = scratch.i32(welded.length);
  for (let at = 0; at < welded.length; at += 3) {
    sorted[at] = Math.min(welded[at], welded[at + 1], welded[at + 2]);
    sorted[at + 1] = Math.max(welded[at], welded[at + 1], welded[at + 2]);
    sorted[at + 2] = welded[at] + welded[at + 1] + welded[at + 2];
  }
  return firstEqual(sorted, 3, scratch);
}

function squaredDistance(points: Float64Array, from: number, to: number): number {
  const x = points[to * 3] - points[from * 3];
  const y = points[to * 3 + 1] - points[from * 3 + 1];
  const z = points[to * 3 + 2] - points[from * 3 + 2];
  return x * x + y * y + z * z;
}

function flatArea(points: Float64Array | Float32Array, a: number, b: number, c: number): number {
  return (
    Math.abs(
      (points[b] - points[a]) * (points[c + 1] - points[a + 1]) -
        (points[c] - points[a]) * (points[b + 1] - points[a + 1]),
    ) / 2
  );
}

type Unwrapped = Pick<MergedMesh, 'positions' | 'indices' | 'uv1' | 'areas' | 'triangleCount'>;

export function measureCharts(
  { positions, indices, uv1, areas, triangleCount }: Unwrapped,
  size: number,
  scratch = heapScratch,
): Charts {
  const points = scratch.f64(positions.length);
  for (let at = 0; at < uv1.length; at++) points[at + (at >> 1)] = uv1[at] * size;
  const [texels, longestSides, densities, stretches] = [0, 1, 2, 3].map(() => scratch.f64(triangleCount));
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    const a = indices[triangle * 3];
    const b = indices[triangle * 3 + 1];
    const c = indices[triangle * 3 + 2];
    const ab = squaredDistance(positions, a, b);
    const bc = squaredDistance(positions, b, c);
    const ca = squaredDistance(positions, c, a);
    const flatAb = squaredDistance(points, a, b);
    const flatBc = squaredDistance(points, b, c);
    const flatCa = squaredDistance(points, c, a);
    texels[triangle] = flatArea(points, a * 3, b * 3, c * 3);
    longestSides[triangle] = Math.sqrt(Math.max(flatAb, flatBc, flatCa));
    densities[triangle] = Math.sqrt(texels[triangle] / areas[triangle]);
    // By the cotangent formula for the map's Dirichlet energy, this is the mean of the ratio and its inverse.
    const energy = flatAb * (bc + ca - ab) + flatBc * (ca + ab - bc) + flatCa * (ab + bc - ca);
    const mean = Math.max(1, energy / (16 * areas[triangle] * texels[triangle]));
    stretches[triangle] = mean + Math.sqrt(mean * mean - 1) - 1;
  }
  const welded = weld(indices, new Int32Array(uv1.buffer, uv1.byteOffset, uv1.length), 2, scratch);
  const islands = connectedComponents(welded, uv1.length / 2, scratch);
  return {
    points,
    welded,
    islands,
    originals: findOriginals(welded, scratch),
    texels,
    longestSides,
    densities,
    stretches,
  };
}

/** The corners that start an edge on the border of an island. */
export function borderCorners({ welded, originals }: Charts, scratch = heapScratch): Uint32Array {
  const corners = scratch.u32(welded.length);
  const vertices = scratch.u32(welded.length);
  let count = 0;
  for (let corner = 0; corner < welded.length; corner++) {
    const triangle = (corner / 3) | 0;
    if (originals[triangle] !== triangle) continue;
    corners[count] = corner;
    vertices[count++] = welded[corner];
  }
  const { edgeOfCorner, uses } = edgesOf(vertices.subarray(0, count), scratch);
  let borders = 0;
  for (let at = 0; at < count; at++) if (uses[edgeOfCorner[at]] !== 2) corners[borders++] = corners[at];
  return corners.subarray(0, borders);
}

export function borderMargin({ indices }: MergedMesh, { points }: Charts, size: number): Reading {
  let figure = Infinity;
  let culprit = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const x = points[indices[corner] * 3];
    const y = points[indices[corner] * 3 + 1];
    const margin = Math.min(x, y, size - x, size - y);
    if (margin < figure) culprit = (corner / 3) | 0;
    figure = Math.min(figure, margin);
  }
  return { figure, culprit };
}

export function countTinyIslands(
  { indices }: MergedMesh,
  { points, islands, originals, texels }: Charts,
  scratch: Scratch,
): Reading {
  const areas = scratch.f64(islands.length);
  const lows = scratch.f64(islands.length * 2).fill(Infinity);
  const highs = scratch.f64(islands.length * 2).fill(-Infinity);
  for (let corner = 0; corner < indices.length; corner++) {
    const triangle = (corner / 3) | 0;
    if (corner % 3 === 0 && originals[triangle] === triangle) areas[islands[triangle]] += texels[triangle];
    for (let axis = 0, at = islands[triangle] * 2; axis < 2; axis++, at++) {
      lows[at] = Math.min(lows[at], points[indices[corner] * 3 + axis]);
      highs[at] = Math.max(highs[at], points[indices[corner] * 3 + axis]);
    }
  }
  const lengthOf = (island: number): number =>
    Math.max(highs[island * 2] - lows[island * 2], highs[island * 2 + 1] - lows[island * 2 + 1]);
  const tiny = islands.filter(
    (island, triangle) =>
      island === triangle && (areas[island] < MIN_ISLAND_PIXELS || lengthOf(island) < MIN_ISLAND_PIXELS - 0.01),
  );
  return { figure: tiny.length, culprit: tiny.at(0) };
}

/** The density that half of the surface's area lies below. */
export function medianDensity({ areas, area }: MergedMesh, { densities }: Charts, scratch: Scratch): number {
  const sorted = scratch.f64(densities.length);
  sorted.set(densities);
  sorted.sort();
  let low = 0;
  for (let high = sorted.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    let below = 0;
    for (let triangle = 0; triangle < areas.length; triangle++)
      if (densities[triangle] <= sorted[middle]) below += areas[triangle];
    if (below >= area / 2) high = middle;
    else low = middle + 1;
  }
  return sorted[low];
}

/** The longest side of any triangle, in texels. */
export function longestSide({ longestSides }: Charts): number {
  let longest = 0;
  for (let triangle = 0; triangle < longestSides.length; triangle++)
    longest = Math.max(longest, longestSides[triangle]);
  return longest;
}

/** Units of TEXCOORD_0 to a metre, over the whole surface. */
export function uvPerMetre({ indices, uv0, area }: MergedMesh): number {
  let uvArea = 0;
  for (let at = 0; at < indices.length; at += 3)
    uvArea += flatArea(uv0, indices[at] * 2, indices[at + 1] * 2, indices[at + 2] * 2);
  return Math.sqrt(uvArea / area);
}
