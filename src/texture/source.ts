import { facePlanes } from '../geometry/measure.js';
import { type Mesh, selectTriangles, TAG_PATCH, TAG_SLOT, TAG_STRIDE, triangleCountOf } from '../geometry/mesh.js';
import type { Scratch } from '../kernels/scratch.js';
import { uploadMaterial, uploadSurface } from './materials.js';
import {
  AUTHORED,
  buildCreaseTree,
  buildTree,
  COORDINATES,
  CORNER,
  fillCharted,
  fillField,
  MATERIAL,
  NORMAL,
  setSurroundings,
  uploadCorners,
} from './scene.js';
import type { SourceMaterial } from './source-material.js';
import type { Palette, Surface } from './surface.js';

/** Our surfaces, one a slot; or an import's own materials. */
export type Finish =
  | { readonly surfaces: readonly Surface[]; readonly palette: Palette }
  | { readonly materials: readonly SourceMaterial[] };

export const glows = (finish: Finish): boolean =>
  'surfaces' in finish
    ? finish.surfaces.some(({ layers }) => layers.some(({ glow }) => glow))
    : finish.materials.some(({ emission }) => emission.some((channel) => channel > 0));

/** The dense mesh that every level's page is painted from, in the kernels' memory. */
export interface Source {
  readonly corners: Float32Array;
  readonly tree: number;
  readonly keepsLook: boolean;
  /** Which slots are glass. */
  readonly glass: readonly boolean[];
  /** Uploads the materials, with the mips that suit a page, and returns their addresses. On an `opaque` page glass is dark. */
  materialsAt(texelsPerMetre: number, opaque: boolean): number[];
}

/** What can shelter a point from the light. It is `mesh` itself where none of that is glass, or all of it is. */
export function withoutGlass(mesh: Mesh, finish: Finish, scratch: Scratch): Mesh {
  if (!('surfaces' in finish)) return mesh;
  const keep = scratch.u8(triangleCountOf(mesh));
  for (let triangle = 0; triangle < keep.length; triangle++)
    keep[triangle] = finish.surfaces[mesh.tags[triangle * TAG_STRIDE + TAG_SLOT]].transmission ? 0 : 1;
  return keep.includes(0) && keep.includes(1) ? selectTriangles(mesh, keep, scratch) : mesh;
}

/** For each imported material, how far its coordinates move in a metre. A geometric mean, which wild UVs sway little. */
function uvRates(mesh: Mesh, records: Float32Array, materials: number, scratch: Scratch): number[] {
  const faces = facePlanes(mesh, scratch);
  const sums = scratch.f64(materials * 2);
  for (let triangle = 0; triangle < triangleCountOf(mesh); triangle++) {
    const a = triangle * 3 * CORNER + COORDINATES;
    const b = a + CORNER;
    const c = b + CORNER;
    const uvArea =
      Math.abs(
        (records[b] - records[a]) * (records[c + 1] - records[a + 1]) -
          (records[c] - records[a]) * (records[b + 1] - records[a + 1]),
      ) / 2;
    const area = faces[triangle * 4 + 3];
    if (!(area > 0)) continue;
    const material = mesh.tags[triangle * TAG_STRIDE + TAG_PATCH];
    sums[material * 2] += area * Math.log(uvArea / area + 1e-12);
    sums[material * 2 + 1] += area;
  }
  return Array.from({ length: materials }, (_, material) =>
    Math.exp(sums[material * 2] / (2 * sums[material * 2 + 1] || 1)),
  );
}

/** `mesh` is the source as it is drawn, and `normals` has 3 for each of its corners. */
export function uploadSource(
  mesh: Mesh,
  normals: Float32Array,
  finish: Finish,
  reach: number,
  scratch: Scratch,
): Source {
  const keepsLook = 'materials' in finish;
  const { channels, layout, tags } = mesh;
  const corners = uploadCorners(mesh);
  const fill = (field: number, channel: string, width: number): void => {
    if (layout.includes(channel)) fillField(corners, field, channels, width, layout.length, layout.indexOf(channel));
  };
  fillField(corners, NORMAL, normals, 3);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    corners[corner * CORNER + MATERIAL] = tags[((corner / 3) | 0) * TAG_STRIDE + (keepsLook ? TAG_PATCH : TAG_SLOT)];
    for (let k = 0; keepsLook && k < 3; k++) corners[corner * CORNER + AUTHORED + k] = 1;
  }
  fill(COORDINATES, keepsLook ? 'sourceU' : 'u', 2);
  fill(COORDINATES + 2, 'growth', 1);
  fillCharted(corners, COORDINATES + 3, mesh);
  // Red, green and what follows are an import's vertex colour, or an archetype's masks.
  if (keepsLook || layout.includes('growth')) fill(AUTHORED, 'red', 3);

  const tree = buildTree(corners);
  const glass = 'surfaces' in finish ? finish.surfaces.map(({ transmission }) => Boolean(transmission)) : [];
  const opaque = glass.map((isGlass) => !isGlass);
  const solids = (glass.includes(true) && buildTree(corners, opaque, MATERIAL)) || tree;
  setSurroundings(solids, keepsLook ? 0 : buildCreaseTree(mesh, scratch), reach);
  if (!keepsLook) {
    return {
      corners,
      tree,
      keepsLook,
      glass,
      materialsAt: (density, darkGlass) =>
        finish.surfaces.map((surface) => uploadSurface(surface, finish.palette, density, darkGlass)),
    };
  }
  const rates = uvRates(mesh, corners, finish.materials.length, scratch);
  return {
    corners,
    tree,
    keepsLook,
    glass,
    materialsAt: (density) => finish.materials.map((material, at) => uploadMaterial(material, rates[at] / density)),
  };
}
