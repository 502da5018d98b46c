// One view of one level, rasterised once. Any number of pictures are then shaded from its fragments.

import { borrowing } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import type { MergedMesh } from '../model/merged-mesh.js';
import { isGlass } from '../model/walk.js';
import type { Lens } from './camera.js';
import { rasterise } from './raster.js';

/** A rotated grid, which gives nearly level and nearly upright edges four steps where a square one gives two. */
const SAMPLE_X = [-0.125, 0.375, 0.125, -0.375];
const SAMPLE_Y = [-0.375, -0.125, 0.375, 0.125];
export const SAMPLES = 4;
/** Neighbours in one pixel are shaded as one where the cosine between their faces is above this. */
const SMOOTH_COSINE = 0.98;

/** What shows in each pixel, in order of pixels. A pixel on an edge has several. */
export interface Fragments {
  readonly count: number;
  readonly pixels: Uint32Array;
  readonly triangles: Uint32Array;
  /** How many of the pixel's samples it takes. */
  readonly coverages: Uint8Array;
  /** 2 a fragment: the weights of the triangle's second and third corners. */
  readonly weights: Float32Array;
}

export interface Frame {
  readonly mesh: MergedMesh;
  readonly lens: Lens;
  /** The surface's vertices, as `Lens.project` gives them. */
  readonly points: Float64Array;
  readonly solid: Fragments;
  /** The nearest glass in front of the solids. */
  readonly glass: Fragments;
}

function continues({ indices, faceNormals: normals }: MergedMesh, first: number, second: number): boolean {
  if (first === second) return true;
  const i = first * 3;
  const j = second * 3;
  if (normals[i] * normals[j] + normals[i + 1] * normals[j + 1] + normals[i + 2] * normals[j + 2] < SMOOTH_COSINE)
    return false;
  for (let k = i; k < i + 3; k++) {
    if (indices[k] === indices[j] || indices[k] === indices[j + 1] || indices[k] === indices[j + 2]) return true;
  }
  return false;
}

/** On entry `weights` holds the offset from its pixel's centre at which each fragment is shaded. */
function weighCorners(
  { count, pixels, triangles, weights }: Fragments,
  { indices }: MergedMesh,
  points: Float64Array,
  width: number,
): void {
  for (let at = 0; at < count; at++) {
    const a = indices[triangles[at] * 3] * 3;
    const b = indices[triangles[at] * 3 + 1] * 3;
    const c = indices[triangles[at] * 3 + 2] * 3;
    const row = (pixels[at] / width) | 0;
    const x = pixels[at] - row * width + 0.5 + weights[at * 2];
    const y = row + 0.5 + weights[at * 2 + 1];
    const first = ((points[b] - x) * (points[c + 1] - y) - (points[c] - x) * (points[b + 1] - y)) * points[a + 2];
    const second = ((points[c] - x) * (points[a + 1] - y) - (points[a] - x) * (points[c + 1] - y)) * points[b + 2];
    const third = ((points[a] - x) * (points[b + 1] - y) - (points[b] - x) * (points[a + 1] - y)) * points[c + 2];
    const total = first + second + third || 1;
    weights[at * 2] = second / total;
    weights[at * 2 + 1] = third / total;
  }
}

/** A sample can start a fragment only where it differs from the one before it in its pixel. */
function mostFragments(samples: Int32Array): number {
  const area = samples.length / SAMPLES;
  let most = 0;
  for (let at = 0; at < samples.length; at++)
    if (samples[at] !== 0 && (at < area || samples[at] !== samples[at - area])) most++;
  return most;
}

/** `samples` holds one plane of triangle numbers, plus 1, for each sample position. */
function gather(samples: Int32Array, mesh: MergedMesh, points: Float64Array, width: number): Fragments {
  const area = samples.length / SAMPLES;
  const room = mostFragments(samples);
  const pixels = new Uint32Array(room);
  const triangles = new Uint32Array(room);
  const coverages = new Uint8Array(room);
  const weights = new Float32Array(room * 2);
  const ownSamples = new Uint8Array(SAMPLES);
  let count = 0;
  for (let pixel = 0; pixel < area; pixel++) {
    const id = samples[pixel];
    if (id === samples[pixel + area] && id === samples[pixel + 2 * area] && id === samples[pixel + 3 * area]) {
      if (id === 0) continue;
      pixels[count] = pixel;
      triangles[count] = id - 1;
      coverages[count++] = SAMPLES;
      continue;
    }
    const first = count;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const triangle = samples[pixel + sample * area] - 1;
      if (triangle < 0) continue;
      let at = first;
      while (at < count && !continues(mesh, triangles[at], triangle)) at++;
      if (at === count) {
        pixels[count] = pixel;
        triangles[count++] = triangle;
        ownSamples[at - first] = 0;
      }
      coverages[at]++;
      // It is shaded amid its own triangle's samples: a point just outside a sliver maps far across the page.
      if (triangles[at] !== triangle) continue;
      const share = 1 / ++ownSamples[at - first];
      weights[at * 2] += (SAMPLE_X[sample] - weights[at * 2]) * share;
      weights[at * 2 + 1] += (SAMPLE_Y[sample] - weights[at * 2 + 1]) * share;
    }
  }
  const fragments = { count, pixels, triangles, coverages, weights };
  weighCorners(fragments, mesh, points, width);
  return fragments;
}

function capture(mesh: MergedMesh, lens: Lens, ground: number | undefined, scratch: Scratch): Frame {
  const { width, height } = lens;
  const area = width * height;
  const points = lens.project(mesh.positions);
  const shifted = scratch.f64(points.length);
  shifted.set(points);
  const depths = scratch.f32(area);
  const layers = [true, mesh.materials.some(isGlass)].map((used) => scratch.i32(used ? area * SAMPLES : 0));
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (let at = 0; at < points.length; at += 3) {
      shifted[at] = points[at] - SAMPLE_X[sample];
      shifted[at + 1] = points[at + 1] - SAMPLE_Y[sample];
    }
    for (let y = 0; y < height; y++) {
      const floor = ground === undefined ? 0 : lens.nearnessOfPlane(ground, y + 0.5 + SAMPLE_Y[sample]);
      depths.fill(floor, y * width, (y + 1) * width);
    }
    layers.forEach((samples, layer) => {
      const triangles = samples.subarray(sample * area, (sample + 1) * area);
      if (samples.length > 0)
        rasterise(mesh, shifted, { width, height, depths, triangles }, { perspective: true, glass: layer === 1 });
    });
  }
  const [solid, glass] = layers.map((samples) => gather(samples, mesh, points, width));
  return { mesh, lens, points, solid, glass };
}

/** A floor at height `ground` hides what is bedded into it. */
export const captureFrame = (mesh: MergedMesh, lens: Lens, ground?: number): Frame =>
  borrowing((scratch) => capture(mesh, lens, ground, scratch));
