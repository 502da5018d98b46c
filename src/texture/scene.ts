// Copies geometry into the kernels' memory, as the records of kernels/assembly/records.ts.
import type { Copies } from '../geometry/copies.js';
import { edgeConvexity } from '../geometry/creases.js';
import {
  CHARTED,
  CONVEX,
  type Mesh,
  nextCorner,
  TAG_FLAGS,
  TAG_PART,
  TAG_STRIDE,
  triangleCountOf,
} from '../geometry/mesh.js';
import { TAU } from '../geometry/scalar.js';
import { buildTree, CORNER } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { kernelMemory } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import { OCCLUSION_RAYS } from '../standard/rules.js';

/** Copies `width` floats a corner, taken every `stride` from `first`, into the records at `field`. */
export function fillField(
  records: Float32Array,
  field: number,
  values: Float32Array,
  width: number,
  stride = width,
  first = 0,
): void {
  for (let corner = 0, at = first; at < values.length; corner++, at += stride) {
    for (let k = 0; k < width; k++) records[corner * CORNER + field + k] = values[at + k];
  }
}

export function fillCharted(records: Float32Array, field: number, { tags, indices }: Mesh): void {
  for (let corner = 0; corner < indices.length; corner++) {
    records[corner * CORNER + field] = tags[((corner / 3) | 0) * TAG_STRIDE + TAG_FLAGS] & CHARTED ? 1 : 0;
  }
}

/** The faces of convex bevels, and each sharp ridge as a triangle with no area. */
export function buildCreaseTree(mesh: Mesh, scratch: Scratch): number {
  const { positions, indices, tags } = mesh;
  const convexity = edgeConvexity(mesh, scratch);
  const corners = scratch.u32(indices.length * 3);
  let count = 0;
  for (let triangle = 0; triangle < triangleCountOf(mesh); triangle++) {
    const onBevel = tags[triangle * TAG_STRIDE + TAG_FLAGS] & CONVEX;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      if (onBevel) corners[count++] = corner;
      else if (convexity[corner] > 0 && indices[corner] < indices[nextCorner(corner)]) {
        corners[count++] = corner;
        corners[count++] = nextCorner(corner);
        corners[count++] = corner;
      }
    }
  }
  const records = kernelMemory().f32(count * CORNER);
  for (let at = 0; at < count; at++) {
    for (let k = 0; k < 3; k++) records[at * CORNER + k] = positions[indices[corners[at]] * 3 + k];
    records[at * CORNER + 3] = tags[((corners[at] / 3) | 0) * TAG_STRIDE + TAG_PART];
  }
  return buildTree(records);
}

/** A cosine-weighted spiral. Rays differ in length, so that what is near shelters more than what is far. */
const SPIRAL = Array.from({ length: OCCLUSION_RAYS }, (_, ray) => {
  const radius = Math.sqrt((0.96 * (ray + 0.5)) / OCCLUSION_RAYS);
  // Every fourth ray is a spiral too, for texel probes, which each trace a quarter.
  const turn = ((ray >> 2) * 0.381966 + (ray & 3) / 4) % 1;
  const length = 0.3 + 0.7 * ((ray * 0.7548777) % 1);
  const way = [radius * Math.cos(TAU * turn), radius * Math.sin(TAU * turn), Math.sqrt(1 - radius * radius)];
  return { quarter: ray & 3, turn, end: way.map((share) => share * length) };
}).sort((a, b) => a.quarter - b.quarter || a.turn - b.turn);

/** In bundles of four that point the same way, a coordinate at a time. */
const RAYS = Array.from({ length: OCCLUSION_RAYS / 4 }, (_, bundle) =>
  [0, 1, 2].flatMap((axis) => SPIRAL.slice(bundle * 4, bundle * 4 + 4).map(({ end }) => end[axis])),
).flat();

/** How many of a part's other copies are probed beside the first. */
const PROBED_COPIES = 3;

/** Tells the kernels what shelters and wears a point, and where else its paint is shown. */
export function setSurroundings(solids: number, creases: number, reach: number, copies: Copies = []): void {
  const rays = kernelMemory().f32(RAYS.length);
  rays.set(RAYS);
  kernels().setSurroundings(solids, creases, rays.byteOffset, reach, reach * 0.075);
  if (!copies.length) return;
  const stride = 16 * (1 + PROBED_COPIES);
  const table = kernelMemory().f32(copies.length * stride);
  copies.forEach((matrices, part) => {
    const probed = matrices.subarray(0, 16 * PROBED_COPIES);
    table[part * stride] = probed.length / 16;
    table.set(probed, part * stride + 16);
  });
  kernels().setCopies(table.byteOffset);
}
