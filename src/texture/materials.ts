// Surfaces and a package's slots as the kernels' LayerStack records.
import { mat3, type ReadonlyQuat } from 'gl-matrix';
import { TILE_SIZE } from '../formats/detail.js';
import type { Manifest } from '../formats/manifest.js';
import { word, writeRecord } from '../kernels/memory.js';
import { MIN_SOFTNESS } from '../shader/constants.js';
import { CAUSES } from '../standard/rules.js';
import { type Bitmap, BitmapUploader } from './bitmap.js';
import { layerColors } from './color.js';
import type { Layer, Palette, Surface } from './surface.js';
import { sheetOf, tileOf } from './tiles.js';

export const DEFAULT_SOFTNESS = 0.3;
/** The share of the light that comes back out of a room, through its window. */
const RETURNED = 0.07;

export function uploadPatternFrame(rotation: ReadonlyQuat, offset: readonly number[]): bigint {
  const axes = Array.from(mat3.fromQuat(mat3.create(), rotation));
  return word(writeRecord([...[0, 3, 6].flatMap((at) => [...axes.slice(at, at + 3), 0]), ...offset, 0]));
}

type Fields = (number | bigint)[];

/** A Layer record. `colors` are 12 numbers, and `maps` its tile, colour map and normal map. */
function layerFields(
  layer: Omit<Layer, 'name' | 'pattern' | 'colors' | 'roughness'>,
  colors: readonly number[],
  maps: readonly (Bitmap | undefined)[],
  texelsPerMetre: number,
  bitmaps: BitmapUploader,
): Fields {
  const { cover = {}, metal, glow = 0, relief = 0, thickness = 0, softness = DEFAULT_SOFTNESS, opacity = 1 } = layer;
  return [
    ...colors,
    ...CAUSES.map((cause) => cover[cause] ?? 0),
    0,
    ...[metal ? 1 : 0, glow, relief, thickness, Math.max(MIN_SOFTNESS, softness), opacity, 1 / layer.metres],
    word(layer.followsSurface ?? false),
    ...[0, 1, 2].map((map) => bitmaps.upload(maps[map], TILE_SIZE / layer.metres / texelsPerMetre)),
    layer.translucency ?? 0,
  ];
}

/** A painter's marks, the rectangle of surface coordinates that they lie on, and the depth of their relief. */
interface Marks {
  readonly sheet: Bitmap;
  readonly area: readonly number[];
  readonly depth?: number;
  readonly cuts?: boolean;
}

function uploadStack(
  layers: readonly Fields[],
  marks: Marks | undefined,
  texelsPerMetre: number,
  bitmaps: BitmapUploader,
): number {
  const { sheet, area: [u0, v0, u1, v1] = [0, 0, 1, 1], depth = 0, cuts = false } = marks ?? {};
  const picture = bitmaps.upload(sheet, (sheet?.width ?? 0) / (u1 - u0) / texelsPerMetre);
  const records = word(writeRecord(layers.flat()));
  const area = [u0, v0, 1 / (u1 - u0), 1 / (v1 - v0)];
  return writeRecord([records, word(layers.length), picture, depth, ...area, word(cuts)]);
}

function sizedFor(layer: Layer, texelsPerMetre: number): Layer {
  if (!layer.onPage) return layer;
  const metres = layer.onPage.texels / texelsPerMetre;
  return { ...layer, metres, relief: ((layer.relief ?? 0) * layer.onPage.steepness * metres) / layer.metres };
}

/** `blocks` are those of its painter's sheet that will be read, where that is known. */
export function uploadSurface(
  surface: Surface,
  palette: Palette,
  texelsPerMetre: number,
  opaque: boolean,
  bitmaps = new BitmapUploader(),
  blocks?: Uint8Array,
): number {
  const { layers, painter, transmission = 0 } = surface;
  const brightness = opaque ? 1 - transmission * (1 - RETURNED) : 1;
  const colorsOf = (layer: Layer): number[] =>
    layerColors(layer, palette).flatMap((color) => color.map((value, at) => (at < 3 ? value * brightness : value)));
  const fields = layers.map((layer) =>
    layerFields(sizedFor(layer, texelsPerMetre), colorsOf(layer), [tileOf(layer.pattern)], texelsPerMetre, bitmaps),
  );
  return uploadStack(fields, painter && { ...painter, sheet: sheetOf(painter, blocks) }, texelsPerMetre, bitmaps);
}

/** A surface as a package on the shared route holds it: the manifest's slot, and the maps that it names. */
export function uploadSlot(
  slot: Manifest['slots'][number],
  mapOf: (name: string) => Bitmap,
  texelsPerMetre: number,
  bitmaps: BitmapUploader,
): number {
  const fields = slot.layers.map(({ cover, normal, metresPerTile, triplanar, ...layer }) =>
    layerFields(
      {
        ...layer,
        cover: Object.fromEntries(cover.map(({ cause, weight }) => [cause, weight])),
        relief: normal ? 1 : 0,
        metres: metresPerTile,
        followsSurface: !triplanar,
      },
      new Array(12).fill(0),
      [layer.orm, layer.baseColor, normal].filter(Boolean).map((name) => mapOf(name)),
      texelsPerMetre,
      bitmaps,
    ),
  );
  const marks = slot.marks ? { sheet: mapOf(slot.marks), area: slot.marksArea, depth: slot.marksDepth } : undefined;
  return uploadStack(fields, marks, texelsPerMetre, bitmaps);
}
