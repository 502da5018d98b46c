// Where a level that reads tiles has too few vertices to say where wear and grime lie, a small page says it.
import type { Copies } from '../geometry/copies.js';
import { facePlanes } from '../geometry/measure.js';
import { type Mesh, nextCorner, triangleCountOf } from '../geometry/mesh.js';
import { uploadCorners } from '../geometry/upload.js';
import { buildTree, CORNER, NORMAL, PIXEL, TANGENT } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing } from '../kernels/memory.js';
import type { Scratch } from '../kernels/scratch.js';
import { buildCreaseTree, fillField, setSurroundings } from './scene.js';

/** Of the occlusion's reach: an edge along which a mask cannot follow its causes. */
const LONG_EDGE = 0.5;
/** The share of the surface in triangles with such an edge, above which a page is needed. */
const SPARSE_SHARE = 0.3;

export function hasSparseVertices(mesh: Mesh, reach: number, scratch: Scratch): boolean {
  const { positions, indices } = mesh;
  const faces = facePlanes(mesh, scratch);
  const area = { all: Number.MIN_VALUE, sparse: Number.MIN_VALUE };
  for (let triangle = 0; triangle < triangleCountOf(mesh); triangle++) {
    let isLong = false;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      let squared = 0;
      for (let k = 0; k < 3; k++) {
        const step = positions[indices[corner] * 3 + k] - positions[indices[nextCorner(corner)] * 3 + k];
        squared += step * step;
      }
      isLong ||= squared > LONG_EDGE * LONG_EDGE * reach * reach;
    }
    area.all += faces[triangle * 4 + 3];
    if (isLong) area.sparse += faces[triangle * 4 + 3];
  }
  return area.sparse > SPARSE_SHARE * area.all;
}

export interface CausesOptions {
  /** For each corner. */
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  readonly size: number;
  /** The level as it is drawn, without its glass. */
  readonly occluders: Mesh;
  readonly reach: number;
  readonly copies: Copies;
}

/** Openness, wear and grime: three bytes a texel, bled over the whole page. */
export function paintCauses(mesh: Mesh, options: CausesOptions, scratch: Scratch): Uint8Array {
  const { normals, uvs, size, occluders, reach, copies } = options;
  const { channels, layout } = mesh;
  const pixels = scratch.u8(size * size * 3);
  const kernel = kernels();
  borrowing((memory) => {
    setSurroundings(buildTree(uploadCorners(occluders)), buildCreaseTree(occluders, scratch), reach, copies);
    const corners = uploadCorners(mesh);
    fillField(corners, NORMAL, normals, 3);
    if (layout.includes('red')) fillField(corners, TANGENT, channels, 2, layout.length, layout.indexOf('red'));
    for (let at = 0; at < uvs.length; at++) corners[(at >> 1) * CORNER + PIXEL + (at & 1)] = uvs[at] * size;
    const [owners, depths] = [0, 1].map(() => memory.take(size * size * 4));
    const page = memory.u8(pixels.length + 1);
    kernel.claimTexels(owners, depths, size, corners.byteOffset, triangleCountOf(mesh));
    kernel.paintCauses(owners, size, corners.byteOffset, memory.f32(size * size * 4).byteOffset, page.byteOffset);
    kernel.findBleedSources(owners, size);
    kernel.joinPatches(owners, size);
    kernel.bleed(owners, size, page.byteOffset, 3, 0);
    pixels.set(page.subarray(0, pixels.length));
  });
  return pixels;
}
