import { type Mesh, TAG_PART, TAG_STRIDE, triangleCountOf } from '../geometry/mesh.js';
import { kernels } from '../kernels/kernels.js';
import { kernelMemory, word, writeRecord } from '../kernels/memory.js';
import type { Quat, Vec3 } from '../model/model.js';
import { uploadColorTables, uploadPatternFrame } from './materials.js';
import { buildTree, CORNER, fillField, MATERIAL, NORMAL, PART, PIXEL, TANGENT, uploadCorners } from './scene.js';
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
}

/** How far out a level looks for what it has left out, as a share of the diagonal. */
const CAGE = { parts: 0.025, shell: 0.08, cards: 1, cutout: 0.02 };

/** The parts that have a face outside the `ignored` slots. */
function partsOf({ corners }: Source, ignored: readonly boolean[] = []): boolean[] {
  const present: boolean[] = [];
  for (let at = 0; at < corners.length; at += 3 * CORNER)
    if (!ignored[corners[at + MATERIAL]]) present[corners[at + PART] | 0] = true;
  return present;
}

function uploadCanvas({ mesh, normals, tangents, uvs, size, form }: Canvas, source: Source): Float32Array {
  const inSource = partsOf(source);
  const records = uploadCorners(mesh);
  fillField(records, NORMAL, normals, 3);
  fillField(records, TANGENT, tangents, 4);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    for (let k = 0; k < 2; k++) records[corner * CORNER + PIXEL + k] = uvs[corner * 2 + k] * size;
    // A part that only this level has, such as a stand-in for several, looks at them all.
    if (form !== 'parts' || !inSource[records[corner * CORNER + 3] | 0]) records[corner * CORNER + 3] = -1;
  }
  return records;
}

/** A tree of the source's parts that the level lacks. */
function droppedParts({ mesh, form }: Canvas, source: Source): number {
  // A shell shows what lies close behind glass.
  if (form === 'shell' && source.glass.includes(true)) return buildTree(source.corners, partsOf(source, source.glass));
  if (form !== 'parts') return source.tree;
  const dropped = partsOf(source);
  for (let at = TAG_PART; at < mesh.tags.length; at += TAG_STRIDE) dropped[mesh.tags[at]] = false;
  return buildTree(source.corners, dropped);
}

const isClipped = (form: Canvas['form']): boolean => form === 'cards' || form === 'cutout';
const colorChannelsOf = (form: Canvas['form']): number => (isClipped(form) ? 4 : 3);

export function blankPage(size: number, form: Canvas['form'], glows: boolean): Page {
  const map = (channels: number): number => kernelMemory().u8(size * size * channels + 1).byteOffset;
  return { baseColor: map(colorChannelsOf(form)), normal: map(3), orm: map(3), emission: glows ? map(3) : 0 };
}

/** Flattens the source's look into a level's atlas, and bleeds each map over the whole page. */
export function paintPage(page: Page, canvas: Canvas, source: Source, weather: Weather): void {
  const { size, texelsPerMetre, form } = canvas;
  const memory = kernelMemory();
  const kernel = kernels();
  const { diagonal } = weather;
  const texels = size * size;
  const clipped = isClipped(form);
  const mark = memory.mark();
  const corners = uploadCanvas(canvas, source).byteOffset;
  const owners = memory.take(texels * 4);
  const heights = memory.take(texels * 4);
  const probes = memory.f32((size / 4 + 2) * (size / 4 + 2) * 8).byteOffset;
  const lists = memory.take(3 * (size * 4 + 3) * 32);
  uploadColorTables();
  kernel.claimTexels(owners, heights, size, corners, triangleCountOf(canvas.mesh));
  // The PaintJob of kernels/assembly/records.ts.
  kernel.paintPage(
    writeRecord([
      uploadPatternFrame(weather.grain, weather.offset),
      ...[source.corners.byteOffset, source.tree, droppedParts(canvas, source)].map(word),
      CAGE[form] * diagonal,
      ...[clipped, writeRecord(source.materialsAt(texelsPerMetre, form === 'shell').map(word)), source.keepsLook].map(
        word,
      ),
      ...[weather.weathers ? 1 : 0, diagonal, texelsPerMetre],
      ...[corners, size, owners, heights, probes, lists, page.baseColor, page.normal, page.orm, page.emission, 0].map(
        word,
      ),
    ]),
  );
  if (!source.keepsLook) kernel.emboss(owners, heights, page.normal, size, texelsPerMetre);
  if (clipped) {
    kernel.clipToOwners(owners, size, page.baseColor);
    bleedPage(page, owners, canvas);
    // That filled the holes in each card. The padding must repeat the card's edge, holes and all.
    kernel.claimTexels(owners, heights, size, corners, triangleCountOf(canvas.mesh));
  }
  bleedPage(page, owners, canvas);
  memory.release(mark);
}

/** Uses up `owners`. */
function bleedPage(page: Page, owners: number, { size, form }: Canvas): void {
  const { findBleedSources, bleed } = kernels();
  findBleedSources(owners, size);
  bleed(owners, size, page.baseColor, colorChannelsOf(form));
  for (const address of [page.normal, page.orm, page.emission]) if (address) bleed(owners, size, address, 3);
}
