import { MOST_ZOOM } from '../geometry/atlas/decals.js';
import { uvArea } from '../geometry/atlas/outlines.js';
import { facePlanes } from '../geometry/measure.js';
import { BEVEL, type Mesh, TAG_FLAGS, TAG_PART, TAG_STRIDE, triangleCountOf } from '../geometry/mesh.js';
import { REACH } from '../geometry/reduce/card-mesh.js';
import { uploadCorners } from '../geometry/upload.js';
import { buildTree, CORNER, NORMAL, PART, PIXEL, TANGENT } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';
import type { Quat, Vec3 } from '../model/model.js';
import { BitmapUploader } from './bitmap.js';
import { uploadPatternFrame } from './materials.js';
import { fillField } from './scene.js';
import type { Source } from './source.js';

/** A level to paint. Its arrays have values for each corner. */
export interface Canvas {
  readonly mesh: Mesh;
  readonly normals: Float32Array;
  readonly tangents: Float32Array;
  readonly uvs: Float32Array;
  readonly size: number;
  readonly texelsPerMetre: number;
  /** `parts` follow the source's parts. A `shell` wraps them all, and `cards` show them from afar. A `cutout` shows what lies close to it. */
  readonly form: 'parts' | 'shell' | 'cards' | 'cutout';
  /** Whether some islands are enlarged for their marks. */
  readonly hasDecals?: boolean;
  /** Whether it shows the hard edges of small parts and of chipped paint. */
  readonly hasEngraving?: boolean;
  /** Whether the base colour has alpha. */
  readonly hasAlpha?: boolean;
  /** One material stands for all, so glass is painted as it looks. */
  readonly isOpaque?: boolean;
  /** Above 0, a solid is cut away where the source lies further off than this. */
  readonly trim?: number;
  /** Of the diagonal: how far out an import's level looks down on its source. At 0 it takes the nearest point. */
  readonly cage?: number;
  /** The emission map holds the source's glow over this. */
  readonly glow?: number;
}

export interface Weather {
  /** Whether edges wear and grime runs. */
  readonly weathers: boolean;
  /** The frame that tiles are projected in. */
  readonly grain: Quat;
  readonly offset: Vec3;
  /** The asset's, which sizes its broad patches. */
  readonly diagonal: number;
}

/** Addresses in the kernels' memory. Three bytes a texel, but four in the base colour of cards. */
export interface Page {
  readonly baseColor: number;
  readonly normal: number;
  readonly orm: number;
  /** 0 where nothing glows. */
  readonly emission: number;
  /** 0 where nothing is brushed. */
  readonly anisotropy: number;
}

/** How far out a level looks for what it has left out, as a share of the diagonal. */
const CAGE = { parts: 0.025, shell: 0.08, cards: 1, cutout: 0.02 };

/** Times the page's density: an island that counts as enlarged, and the one that its tiles are chosen for. */
const [ENLARGED, USUAL_ZOOM] = [1.25, 3];

/** A card's place in the kernels' records, in place of a part. */
const CARD = -2;

function partsOf({ corners }: Source): boolean[] {
  const present: boolean[] = [];
  for (let at = 0; at < corners.length; at += 3 * CORNER) present[corners[at + PART] | 0] = true;
  return present;
}

const isClipped = (form: Canvas['form']): boolean => form === 'cards' || form === 'cutout';

function uploadCanvas(canvas: Canvas, source: Source, diagonal: number): Float32Array {
  const { mesh, normals, tangents, uvs, size, form } = canvas;
  const inSource = partsOf(source);
  const records = uploadCorners(mesh);
  const faces = canvas.hasDecals ? facePlanes(mesh, kernelMemory()) : undefined;
  const reaches = mesh.layout.indexOf(REACH);
  const usualReach = isClipped(form) ? CAGE[form] * diagonal : 0;
  fillField(records, NORMAL, normals, 3);
  fillField(records, TANGENT, tangents, 4);
  for (let corner = 0, at = 0; corner < mesh.indices.length; corner++, at += CORNER) {
    const reach = reaches < 0 ? usualReach : mesh.channels[corner * mesh.layout.length + reaches];
    for (let k = 0; k < 2; k++) records[at + PIXEL + k] = uvs[corner * 2 + k] * size;
    const triangle = (corner / 3) | 0;
    // An import's source has no bevel, and its normals would undo ours.
    if (source.keepsLook) records[at + PIXEL + 2] = mesh.tags[triangle * TAG_STRIDE + TAG_FLAGS] & BEVEL ? 1 : 0;
    else if (faces) {
      const zoom =
        (size * Math.sqrt(Math.abs(uvArea(uvs, triangle)) / faces[triangle * 4 + 3])) / canvas.texelsPerMetre;
      records[at + PIXEL + 2] = zoom > ENLARGED ? -Math.min(zoom, MOST_ZOOM) : 0;
    }
    records[at + PIXEL + 3] = reach > 0 ? 1 : 0;
    records[at + NORMAL + 3] = reach;
    // A part that only this level has, such as a stand-in for several, looks at them all.
    if (reach > 0) records[at + PART] = CARD;
    else if (form === 'shell' || !inSource[records[at + PART] | 0]) records[at + PART] = -1;
  }
  return records;
}

/** A tree of what may lie above the level's own surface, and would show there. */
function droppedParts({ mesh, form, cage }: Canvas, source: Source): number {
  if (cage === 0) return 0;
  // A shell shows what lies close behind glass.
  if (form === 'shell' || cage) return source.opaqueTree;
  const dropped = partsOf(source);
  for (let at = TAG_PART; at < mesh.tags.length; at += TAG_STRIDE) dropped[mesh.tags[at]] = false;
  return buildTree(source.corners, dropped);
}

export function blankPage(size: number, hasAlpha: boolean, glows: boolean, isBrushed = false): Page {
  const map = (channels: number): number => kernelMemory().u8(size * size * channels + 1).byteOffset;
  return {
    baseColor: map(hasAlpha ? 4 : 3),
    normal: map(3),
    orm: map(3),
    emission: glows ? map(3) : 0,
    anisotropy: isBrushed ? map(3) : 0,
  };
}

/** Flattens the source's look into a level's atlas, and bleeds each map over the whole page. */
export function paintPage(page: Page, canvas: Canvas, source: Source, weather: Weather): void {
  const { size, texelsPerMetre, form, hasAlpha = false, isOpaque = false, trim = 0, glow = 1 } = canvas;
  const memory = kernelMemory();
  const kernel = kernels();
  const { diagonal } = weather;
  const texels = size * size;
  const mark = memory.mark();
  const corners = uploadCanvas(canvas, source, diagonal).byteOffset;
  const owners = memory.take(texels * 4);
  const heights = memory.take(texels * 4);
  const probes = memory.f32((size / 4 + 2) * (size / 4 + 2) * 8).byteOffset;
  const lists = memory.take(3 * (size * 4 + 3) * 32);
  const bitmaps = new BitmapUploader();
  const materialsAt = (density: number): number => writeRecord(source.materialsAt(density, bitmaps).map(word));
  source.surround();
  kernel.claimTexels(owners, heights, size, corners, triangleCountOf(canvas.mesh));
  // The PaintJob of kernels/assembly/records.ts.
  kernel.paintPage(
    writeRecord([
      uploadPatternFrame(weather.grain, weather.offset),
      ...[source.corners.byteOffset, source.tree, droppedParts(canvas, source)].map(word),
      (canvas.cage ?? CAGE[isClipped(form) ? 'parts' : form]) * diagonal,
      ...[word(hasAlpha), trim, word(isOpaque), 1 / glow],
      ...[materialsAt(texelsPerMetre), source.keepsLook].map(word),
      ...[weather.weathers ? 1 : 0, diagonal, texelsPerMetre],
      ...[
        corners,
        size,
        owners,
        heights,
        probes,
        lists,
        page.baseColor,
        page.normal,
        page.orm,
        page.emission,
        page.anisotropy,
        canvas.hasDecals ? materialsAt(USUAL_ZOOM * texelsPerMetre) : 0,
        ...[0, 0, 0],
      ].map(word),
    ]),
  );
  if (!source.keepsLook) kernel.emboss(owners, heights, page.normal, size, texelsPerMetre);
  if (canvas.hasEngraving && !hasAlpha)
    for (const map of [page.baseColor, page.normal, page.orm, page.emission])
      if (map) kernel.unstep(map, heights, owners, size, corners);
  if (!source.keepsLook) kernel.coarsen(page.baseColor, hasAlpha ? 4 : 3, page.normal, page.orm, texels);
  if (hasAlpha) {
    bleedPage(page, owners, canvas, false);
    // That filled the holes in each card. The padding must repeat the card's edge, holes and all.
    kernel.claimTexels(owners, heights, size, corners, triangleCountOf(canvas.mesh));
  }
  bleedPage(page, owners, canvas, hasAlpha);
  memory.release(mark);
}

/** Makes the padding repeat each island's rim again, after the texels have changed. */
export function bleedAgain(page: Page, canvas: Canvas): void {
  const { mesh, uvs, size, hasAlpha = false } = canvas;
  borrowing((memory) => {
    const corners = memory.f32(mesh.indices.length * CORNER);
    for (let at = 0; at < uvs.length; at++) corners[(at >> 1) * CORNER + PIXEL + (at & 1)] = uvs[at] * size;
    const [owners, depths] = [0, 1].map(() => memory.take(size * size * 4));
    kernels().claimTexels(owners, depths, size, corners.byteOffset, triangleCountOf(mesh));
    bleedPage(page, owners, canvas, hasAlpha);
  });
}

/** Uses up `owners`. */
function bleedPage(page: Page, owners: number, { size, hasAlpha }: Canvas, withAlpha: boolean): void {
  const { findBleedSources, joinPatches, bleed } = kernels();
  findBleedSources(owners, size);
  joinPatches(owners, size);
  bleed(owners, size, page.baseColor, hasAlpha ? 4 : 3, Number(withAlpha));
  for (const address of [page.normal, page.orm, page.emission, page.anisotropy])
    if (address) bleed(owners, size, address, 3, 0);
}

/** A square map in the kernels' memory. */
interface SquareMap {
  readonly address: number;
  readonly size: number;
  readonly channels: number;
}

/** Copies a map so that its corner is `corner` texels across and down. One with no alpha becomes opaque. */
export function pasteMap(from: SquareMap, to: SquareMap, corner: number): void {
  const bytes = new Uint8Array(kernelMemory().buffer);
  for (let row = 0, source = from.address; row < from.size; row++) {
    let target = to.address + ((corner + row) * to.size + corner) * to.channels;
    for (let column = 0; column < from.size; column++, source += from.channels)
      for (let k = 0; k < to.channels; k++) bytes[target++] = k < from.channels ? bytes[source + k] : 255;
  }
}
