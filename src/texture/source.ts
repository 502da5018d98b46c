import type { Copies } from '../geometry/copies.js';
import { type Mesh, selectTriangles, TAG_SLOT, TAG_STRIDE, triangleCountOf } from '../geometry/mesh.js';
import { uploadCorners } from '../geometry/upload.js';
import { AUTHORED, buildTree, COORDINATES, CORNER, MATERIAL, NORMAL, PART } from '../kernels/corners.js';
import type { Scratch } from '../kernels/scratch.js';
import { type MaterialUploader, uploadDrawn } from '../likeness/upload.js';
import { pbrOf } from '../model/pbr.js';
import { meshAtRest, type Rig } from '../model/poser.js';
import { isGlass, materialsOf } from '../model/walk.js';
import type { BitmapUploader } from './bitmap.js';
import { uploadSurface } from './materials.js';
import { buildCreaseTree, fillCharted, fillField, setSurroundings } from './scene.js';
import { blocksUnder } from './sheet-blocks.js';
import type { Palette, Surface } from './surface.js';

/** An import's own look, and the part that each of its draws belongs to. */
export interface OwnLook {
  readonly reference: Rig;
  readonly parts: readonly number[];
  /** By slot. */
  readonly glass: readonly boolean[];
}

/** Our surfaces, one a slot; or an import's own materials. */
export type Finish = { readonly surfaces: readonly Surface[]; readonly palette: Palette } | OwnLook;

/** The brightest light that it gives off, where 1 is what an emission map can hold. 0 where nothing glows. */
export const glowOf = (finish: Finish): number =>
  'surfaces' in finish
    ? Number(finish.surfaces.some(({ layers }) => layers.some(({ glow }) => glow)))
    : Math.max(...materialsOf(finish.reference.levels[0]).flatMap((material) => pbrOf(material).emission));

export const isBrushed = (finish: Finish): boolean =>
  !('surfaces' in finish) && materialsOf(finish.reference.levels[0]).some((material) => pbrOf(material).anisotropy);

/** The dense mesh that every level's page is painted from, in the kernels' memory. */
export interface Source {
  readonly corners: Float32Array;
  readonly tree: number;
  /** The same without its glass, or 0 where it is all glass. */
  readonly opaqueTree: number;
  readonly keepsLook: boolean;
  /** Tells the kernels that this is what shelters and wears a point. */
  surround(): void;
  /** Uploads the materials, with the mips that suit a page, and returns their addresses. */
  materialsAt(texelsPerMetre: number, bitmaps: BitmapUploader): number[];
}

/** What can shelter a point from the light. It is `mesh` itself where none of that is glass, or all of it is. */
export function withoutGlass(mesh: Mesh, finish: Finish, scratch: Scratch): Mesh {
  const glass = 'surfaces' in finish ? finish.surfaces.map(({ transmission }) => Boolean(transmission)) : finish.glass;
  const keep = scratch.u8(triangleCountOf(mesh));
  for (let triangle = 0; triangle < keep.length; triangle++)
    keep[triangle] = glass[mesh.tags[triangle * TAG_STRIDE + TAG_SLOT]] ? 0 : 1;
  return keep.includes(0) && keep.includes(1) ? selectTriangles(mesh, keep, scratch) : mesh;
}

function sourceOf(
  corners: Float32Array,
  glass: readonly boolean[],
  creases: () => number,
  reach: number,
  copies?: Copies,
) {
  const tree = buildTree(corners);
  const opaque = glass.map((isGlass) => !isGlass);
  const opaqueTree = glass.includes(true) ? buildTree(corners, opaque, MATERIAL) : tree;
  const ridges = creases();
  return { corners, tree, opaqueTree, surround: () => setSurroundings(opaqueTree || tree, ridges, reach, copies) };
}

/** `mesh` is the source as it is drawn, and `normals` has 3 for each of its corners. */
export function uploadSurfaces(
  mesh: Mesh,
  normals: Float32Array,
  { surfaces, palette }: Exclude<Finish, OwnLook>,
  reach: number,
  copies: Copies,
  scratch: Scratch,
): Source {
  const { channels, layout, tags } = mesh;
  const corners = uploadCorners(mesh);
  const fill = (field: number, channel: string, width: number): void => {
    if (layout.includes(channel)) fillField(corners, field, channels, width, layout.length, layout.indexOf(channel));
  };
  fillField(corners, NORMAL, normals, 3);
  for (let corner = 0; corner < mesh.indices.length; corner++)
    corners[corner * CORNER + MATERIAL] = tags[((corner / 3) | 0) * TAG_STRIDE + TAG_SLOT];
  fill(COORDINATES, 'u', 2);
  fill(COORDINATES + 2, 'growth', 1);
  fillCharted(corners, COORDINATES + 3, mesh);
  // Red and the two after it are an archetype's masks.
  fill(AUTHORED, 'red', 3);
  const glass = surfaces.map(({ transmission }) => Boolean(transmission));
  return {
    ...sourceOf(corners, glass, () => buildCreaseTree(mesh, scratch), reach, copies),
    keepsLook: false,
    materialsAt: (density, bitmaps) =>
      surfaces.map((surface, slot) => {
        const blocks = surface.painter?.sparse ? blocksUnder(surface.painter, corners, slot, density) : undefined;
        return uploadSurface(surface, palette, density, false, bitmaps, blocks);
      }),
  };
}

export function uploadLook(
  { reference, parts }: OwnLook,
  reach: number,
  uploader: MaterialUploader,
  scratch: Scratch,
): Source {
  const mesh = meshAtRest(reference, 0, scratch);
  const corners = uploadDrawn(mesh);
  for (let corner = 0; corner < mesh.indices.length; corner++)
    corners[corner * CORNER + PART] = parts[mesh.drawOfTriangle[(corner / 3) | 0]];
  const materials = mesh.materials.map(pbrOf);
  const addresses = uploader.upload(materials);
  return {
    ...sourceOf(corners, mesh.materials.map(isGlass), () => 0, reach),
    keepsLook: true,
    materialsAt: () => addresses,
  };
}
