// Surfaces and imported materials as the kernels' Stack and Look records.

import { word, writeRecord } from '../kernels/memory.js';
import { CAUSES } from '../standard/rules.js';
import { type Bitmap, uploadBitmap } from './bitmap.js';
import { layerColors } from './color.js';
import type { SourceMaterial } from './source-material.js';
import type { Layer, Palette, Surface } from './surface.js';
import { sheetOf, TILE_SIZE, tileOf } from './tiles.js';

export const DEFAULT_SOFTNESS = 0.3;
/** The share of the light that comes back out of a room, through its window. */
const RETURNED = 0.07;

function layerFields(layer: Layer, palette: Palette, texelsPerMetre: number, brightness: number): (number | bigint)[] {
  const { cover = {}, metal, glow = 0, relief = 0, thickness = 0, softness = DEFAULT_SOFTNESS, opacity = 1 } = layer;
  const tile = uploadBitmap(tileOf(layer.pattern), TILE_SIZE / layer.metres / texelsPerMetre);
  return [
    ...layerColors(layer, palette).flatMap((color) => color.map((value, at) => (at < 3 ? value * brightness : value))),
    ...CAUSES.map((cause) => cover[cause] ?? 0),
    0,
    ...[metal ? 1 : 0, glow, relief, thickness, Math.max(0.01, softness), opacity, 1 / layer.metres],
    word(layer.followsSurface ?? false),
    ...[tile, 0, 0, 0],
  ];
}

export function uploadSurface(surface: Surface, palette: Palette, texelsPerMetre: number, opaque: boolean): number {
  const { layers, painter, transmission = 0 } = surface;
  const brightness = opaque ? 1 - transmission * (1 - RETURNED) : 1;
  const records = writeRecord(layers.flatMap((layer) => layerFields(layer, palette, texelsPerMetre, brightness)));
  const [u0, v0, u1, v1] = painter?.area ?? [0, 0, 1, 1];
  const sheet = painter && sheetOf(painter);
  const picture = uploadBitmap(sheet, (sheet?.width ?? 0) / (u1 - u0) / texelsPerMetre);
  return writeRecord([
    word(records),
    word(layers.length),
    picture,
    painter?.depth ?? 0,
    u0,
    v0,
    1 / (u1 - u0),
    1 / (v1 - v0),
  ]);
}

/** `uvPerTexel` is how far the source's coordinates move from one texel of the page to the next. */
export function uploadLook(material: SourceMaterial, uvPerTexel: number): number {
  const upload = (map: Bitmap | undefined): bigint =>
    uploadBitmap(map, map ? uvPerTexel * Math.sqrt(map.width * map.height) : 0);
  return writeRecord([
    ...material.baseColor,
    ...material.emission,
    0,
    ...[material.roughness, material.metal, material.normalScale],
    ...[material.baseColorMap, material.normalMap, material.roughnessMetalMap, material.emissionMap].map(upload),
  ]);
}
