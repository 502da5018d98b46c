// How sheltered the surface round each corner is. A vertex's own rays would not do: the corners of a broad panel lie in
// seams and under posts, and their darkness would be spread over all of it. So long triangles can be probed inside.

import { type Mesh, NONE, nextCorner, triangleCountOf, vertexCountOf } from '../geometry/mesh.js';
import { uploadCorners } from '../geometry/upload.js';
import { buildTree } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { kernelMemory } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import { setSurroundings } from './scene.js';

export interface Surroundings {
  /** 3 a corner. */
  readonly normals: Float32Array;
  /** What shelters the mesh: the level as it is drawn. Without it, every vertex is in the open. */
  readonly occluders?: Mesh;
  readonly reach: number;
  /** Set where the masks colour whole faces. Otherwise a vertex has its own reading, unless a whole face is sunken. */
  readonly overFaces?: boolean;
}

/** Floats for each corner: openness and runoff. */
export const OCCLUSION_STRIDE = 2;

/** A probe is a position and its openness, then a normal and the runoff there. */
const PROBE = 8;
const [OPENNESS, RUNOFF] = [3, 7];
/** Barycentric. A triangle takes the first one, four or seven. */
const PLACES = Float64Array.from([4, 4, 4, 8, 2, 2, 2, 8, 2, 2, 2, 8, 5, 5, 2, 2, 5, 5, 5, 2, 5], (part) => part / 12);
/** In reaches: a triangle no longer than this is left to its vertices. */
const SHORT = 0.5;
/** A probe less open than this is hidden, and counts for less. */
const HIDDEN = 0.15;
/** Where everything is hidden, the vertex decides. */
const LEAST_WEIGHT = 1e-4;

interface Sizes {
  readonly areas: Float64Array;
  /** The longest side, in reaches. The longer, the less its vertices' own readings count. */
  readonly lengths: Float64Array;
  readonly probeCounts: Uint8Array;
}

function measureTriangles(mesh: Mesh, { overFaces, reach }: Surroundings, scratch: Scratch): Sizes {
  const { positions, indices } = mesh;
  const count = triangleCountOf(mesh);
  const sizes = { areas: scratch.f64(count), lengths: scratch.f64(count), probeCounts: scratch.u8(count) };
  for (let triangle = 0; triangle < count; triangle++) {
    let longest = 0;
    let squares = 0;
    let fourths = 0;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      let square = 0;
      for (let k = 0; k < 3; k++) {
        const step = positions[indices[corner] * 3 + k] - positions[indices[nextCorner(corner)] * 3 + k];
        square += step * step;
      }
      longest = Math.max(longest, square);
      squares += square;
      fourths += square * square;
    }
    const length = Math.sqrt(longest) / reach;
    // Heron's formula.
    sizes.areas[triangle] = Math.sqrt(Math.max(1e-30, squares * squares - 2 * fourths)) / 4;
    sizes.lengths[triangle] = length;
    if (overFaces && length > SHORT) sizes.probeCounts[triangle] = length < 1.5 ? 1 : length < 3 ? 4 : 7;
  }
  return sizes;
}

/** Turns each probe's summed normal into a direction, and reads its shelter if anything can give some. */
function readProbes(probes: Float32Array, { occluders }: Surroundings): void {
  for (let at = 0; at < probes.length; at += PROBE) {
    const length = Math.sqrt(
      probes[at + 4] * probes[at + 4] + probes[at + 5] * probes[at + 5] + probes[at + 6] * probes[at + 6],
    );
    for (let k = 0; k < 3; k++) probes[at + 4 + k] = length > 1e-6 ? probes[at + 4 + k] / length : k & 1;
    probes[at + OPENNESS] = 1;
  }
  if (occluders) kernels().probeVertices(probes.byteOffset, probes.length / PROBE);
}

/** One for each vertex, facing its mean normal. */
function vertexProbes(mesh: Mesh, normals: Float32Array): Float32Array {
  const { positions, indices } = mesh;
  const probes = kernelMemory().f32(vertexCountOf(mesh) * PROBE);
  for (let corner = 0; corner < indices.length; corner++) {
    for (let k = 0; k < 3; k++) {
      probes[indices[corner] * PROBE + k] = positions[indices[corner] * 3 + k];
      probes[indices[corner] * PROBE + 4 + k] += normals[corner * 3 + k];
    }
  }
  return probes;
}

/** A rod between two sockets has no vertex in the open, and may show all the same. Only its middle can say. */
function markSunken({ indices }: Mesh, atVertices: Float32Array, { lengths, probeCounts }: Sizes): void {
  for (let triangle = 0; triangle < probeCounts.length; triangle++) {
    let openest = 0;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++)
      openest = Math.max(openest, atVertices[indices[corner] * PROBE + OPENNESS]);
    if (openest >= HIDDEN || probeCounts[triangle]) continue;
    probeCounts[triangle] = 1;
    lengths[triangle] = Infinity;
  }
}

/** Those of each triangle in turn. */
function faceProbes({ positions, indices }: Mesh, normals: Float32Array, probeCounts: Uint8Array): Float32Array {
  let count = 0;
  for (let triangle = 0; triangle < probeCounts.length; triangle++) count += probeCounts[triangle];
  const probes = kernelMemory().f32(count * PROBE);
  for (let triangle = 0, at = 0; triangle < probeCounts.length; triangle++) {
    for (let place = 0; place < probeCounts[triangle]; place++, at += PROBE) {
      for (let side = 0, corner = triangle * 3; side < 3; side++, corner++) {
        for (let k = 0; k < 3; k++) {
          probes[at + k] += PLACES[place * 3 + side] * positions[indices[corner] * 3 + k];
          probes[at + 4 + k] += PLACES[place * 3 + side] * normals[corner * 3 + k];
        }
      }
    }
  }
  return probes;
}

/** For each corner, the first with its vertex and its normal. Those get one value, so that no vertex is split for it. */
function findLeaders(mesh: Mesh, normals: Float32Array, scratch: Scratch): Int32Array {
  const { indices } = mesh;
  const leaders = scratch.i32(indices.length);
  const latest = scratch.i32(vertexCountOf(mesh)).fill(NONE);
  const earlier = scratch.i32(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    let other = latest[indices[corner]];
    while (
      other !== NONE &&
      (normals[other * 3] !== normals[corner * 3] ||
        normals[other * 3 + 1] !== normals[corner * 3 + 1] ||
        normals[other * 3 + 2] !== normals[corner * 3 + 2])
    )
      other = earlier[other];
    leaders[corner] = other === NONE ? corner : other;
    if (other !== NONE) continue;
    earlier[corner] = latest[indices[corner]];
    latest[indices[corner]] = corner;
  }
  return leaders;
}

/** 3 for each leader: openness and runoff, each times their weights, and then the weights. */
function gather(
  mesh: Mesh,
  [atVertices, onFaces]: Float32Array[],
  sizes: Sizes,
  leaders: Int32Array,
  scratch: Scratch,
): Float64Array {
  const { areas, lengths, probeCounts } = sizes;
  const sums = scratch.f64(leaders.length * 3);
  for (let triangle = 0, first = 0; triangle < areas.length; first += probeCounts[triangle++]) {
    const count = probeCounts[triangle];
    const own = count ? (SHORT * SHORT) / (lengths[triangle] * lengths[triangle]) : 1;
    for (let side = 0, corner = triangle * 3; side < 3; side++, corner++) {
      const to = leaders[corner] * 3;
      // The vertex's own probe comes first.
      for (let place = -1; place < count; place++) {
        const probes = place < 0 ? atVertices : onFaces;
        const from = (place < 0 ? mesh.indices[corner] : first + place) * PROBE;
        const share = place < 0 ? own : ((1 - own) * 3 * PLACES[place * 3 + side]) / count;
        const seen = Math.min(1, probes[from + OPENNESS] / HIDDEN);
        const weight = areas[triangle] * (share * seen + (place < 0 ? LEAST_WEIGHT : 0));
        sums[to] += weight * probes[from + OPENNESS];
        sums[to + 1] += weight * probes[from + RUNOFF];
        sums[to + 2] += weight;
      }
    }
  }
  return sums;
}

function average(sums: Float64Array, leaders: Int32Array, occlusion: Float32Array): void {
  for (let corner = 0; corner < leaders.length; corner++) {
    const from = leaders[corner] * 3;
    for (let k = 0; k < OCCLUSION_STRIDE; k++)
      occlusion[corner * OCCLUSION_STRIDE + k] = sums[from + k] / sums[from + 2];
  }
}

export function measureOcclusion(mesh: Mesh, surroundings: Surroundings, scratch: Scratch): Float32Array {
  const { normals, occluders, reach } = surroundings;
  const occlusion = scratch.f32(mesh.indices.length * OCCLUSION_STRIDE);
  const [mark, kernelMark] = [scratch.mark(), kernelMemory().mark()];
  const sizes = measureTriangles(mesh, surroundings, scratch);
  if (occluders) setSurroundings(buildTree(uploadCorners(occluders)), 0, reach);
  const atVertices = vertexProbes(mesh, normals);
  readProbes(atVertices, surroundings);
  markSunken(mesh, atVertices, sizes);
  const onFaces = faceProbes(mesh, normals, sizes.probeCounts);
  readProbes(onFaces, surroundings);
  const leaders = findLeaders(mesh, normals, scratch);
  const sums = gather(mesh, [atVertices, onFaces], sizes, leaders, scratch);
  average(sums, leaders, occlusion);
  kernelMemory().release(kernelMark);
  scratch.release(mark);
  return occlusion;
}
