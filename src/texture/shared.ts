// The maps that many packages share. Each is named for a hash of what it is made from.
import { TILE_SIZE } from '../formats/detail.js';
import { mix } from '../geometry/scalar.js';
import { sha256, shortHash } from '../io/hashes.js';
import { safeName } from '../standard/rules.js';
import type { Bitmap } from './bitmap.js';
import { layerColors, toSrgb } from './color.js';
import { remember, SharedMap } from './shared-map.js';
import type { Layer, Painter, Palette } from './surface.js';
import { sheetOf, tileOf } from './tiles.js';

/** In place of a layer's name. Many layers have the same relief and roughness, which should be one file. */
const TILE = 'Tile';

const digests = new WeakMap<Bitmap, string>();

function sharedMap(
  owner: string,
  role: string,
  from: Bitmap,
  inputs: unknown,
  channels: 3 | 4,
  draw: (pixels: Uint8ClampedArray) => void,
): SharedMap {
  if (!digests.has(from)) digests.set(from, sha256(from.pixels));
  const name = `TX_${safeName(owner)}_${role}_${shortHash([digests.get(from), inputs])}`;
  return remember(new SharedMap(name, from.width, from.height, channels, draw));
}

const SRGB_STEPS = 4095;
let srgbOfLinear: Uint8ClampedArray | undefined;

function toneChannel(pixels: Uint8ClampedArray, tile: Uint8Array, channel: number, shades: readonly number[]): void {
  srgbOfLinear ??= Uint8ClampedArray.from({ length: SRGB_STEPS + 1 }, (_, step) => 255 * toSrgb(step / SRGB_STEPS));
  const srgb = srgbOfLinear;
  const [dark, light, accent] = shades;
  const tones = Float64Array.from({ length: 256 }, (_, tone) => dark + ((light - dark) * tone) / 255);
  const stepOf = (shade: number): number => (shade < 1 ? (SRGB_STEPS * shade + 0.5) | 0 : SRGB_STEPS);
  const plain = Uint8Array.from(tones, (shade) => srgb[stepOf(shade)]);
  const bytes = new Uint8Array(pixels.buffer);
  for (let from = 0, to = channel; from < tile.length; from += 4, to += 3) {
    const tone = tile[from + 1];
    const share = tile[from + 2];
    bytes[to] = share ? srgb[stepOf(tones[tone] + ((accent - tones[tone]) * share) / 255)] : plain[tone];
  }
}

function colorMap(layer: Layer, role: string, palette: Palette, gain: number): SharedMap {
  const tile = tileOf(layer.pattern);
  const colors = layerColors(layer, palette).map((color) => color.slice(0, 3).map((channel) => channel * gain));
  return sharedMap(TILE, role, tile, colors, 3, (pixels) => {
    for (let k = 0; k < 3; k++)
      toneChannel(
        pixels,
        tile.pixels,
        k,
        colors.map((color) => color[k]),
      );
  });
}

const steepnessOf = ({ relief = 0, metres }: Layer): number => (relief / 255 / 2) * (TILE_SIZE / metres);

/** Writes the first three of every `stride` bytes. */
function drawNormals(pixels: Uint8ClampedArray, stride: number, tile: Bitmap, steepness: number): void {
  const last = TILE_SIZE - 1;
  const heights = tile.pixels;
  for (let row = 0, at = 0; row < TILE_SIZE; row++) {
    const line = row * TILE_SIZE * 4;
    const above = ((row - 1) & last) * TILE_SIZE * 4;
    const below = ((row + 1) & last) * TILE_SIZE * 4;
    for (let column = 0; column < TILE_SIZE; column++, at += stride) {
      const x = (heights[line + ((column - 1) & last) * 4] - heights[line + ((column + 1) & last) * 4]) * steepness;
      const y = (heights[below + column * 4] - heights[above + column * 4]) * steepness;
      const scale = 127.5 / Math.sqrt(x * x + y * y + 1);
      pixels[at] = 127.5 + x * scale;
      pixels[at + 1] = 127.5 + y * scale;
      pixels[at + 2] = 127.5 + scale;
    }
  }
}

function normalMap(layer: Layer): SharedMap {
  const [tile, steepness] = [tileOf(layer.pattern), steepnessOf(layer)];
  return sharedMap(TILE, 'Normal', tile, steepness, 3, (pixels) => drawNormals(pixels, 3, tile, steepness));
}

/** The most that a detail's accent may outshine its light colour by, so that a scratch in dark paint does not glare on pale. */
const BRIGHTEST_ACCENT = 1.5;

/** The normal's x and y; the colour's brightness, linear and to any scale; and the roughness. */
export function detailMap(layer: Layer, palette: Palette): SharedMap {
  const [tile, steepness] = [tileOf(layer.pattern), steepnessOf(layer)];
  const colors = layerColors(layer, palette);
  const own = colors.map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue);
  const tones = own.with(2, Math.min(own[2], BRIGHTEST_ACCENT * Math.max(own[0], own[1])));
  // Rounded, so that most colours of one surface share a tile.
  const [dark, light, accent] = tones.map((tone) => Math.round((20 * tone) / Math.max(...tones)) / 20);
  const [least, most, roughAccent] = colors.map((color) => color[3]);
  return sharedMap(TILE, 'Detail', tile, [steepness, dark, light, accent, least, most, roughAccent], 4, (pixels) => {
    drawNormals(pixels, 4, tile, steepness);
    for (let at = 0; at < pixels.length; at += 4) {
      const tone = dark + ((light - dark) * tile.pixels[at + 1]) / 255;
      const rough = least + ((most - least) * tile.pixels[at + 3]) / 255;
      pixels[at + 2] = 255 * tone + (accent - tone) * tile.pixels[at + 2];
      pixels[at + 3] = 255 * rough + (roughAccent - rough) * tile.pixels[at + 2];
    }
  });
}

/** Occlusion, roughness, metal; and in alpha the breakup, which engine shaders compare with the layer's cover. */
function ormMap(layer: Layer): SharedMap {
  const tile = tileOf(layer.pattern);
  const [least, most, accent] = layerColors(layer, {}).map((color) => color[3]);
  const metal = layer.metal ? 255 : 0;
  return sharedMap(TILE, 'ORM', tile, [least, most, accent, metal], 4, (pixels) => {
    for (let at = 0; at < pixels.length; at += 4) {
      const rough = least + ((most - least) * tile.pixels[at + 3]) / 255;
      pixels[at] = 205 + tile.pixels[at] * 0.35;
      pixels[at + 1] = 255 * rough + (accent - rough) * tile.pixels[at + 2];
      pixels[at + 2] = metal;
      pixels[at + 3] = tile.pixels[at + 3];
    }
  });
}

export interface LayerMaps<Map> {
  readonly baseColor: Map;
  readonly normal: Map;
  readonly orm: Map;
  readonly emission?: Map;
}

export const layerMaps = (layer: Layer, palette: Palette): LayerMaps<SharedMap> => ({
  baseColor: colorMap(layer, 'BaseColor', palette, 1),
  normal: normalMap(layer),
  orm: ormMap(layer),
  emission: layer.glow ? colorMap(layer, 'Emission', palette, layer.glow) : undefined,
});

export function marksMap(owner: string, painter: Painter): SharedMap {
  const sheet = sheetOf(painter);
  return sharedMap(owner, 'Marks', sheet, painter.pixels, 4, (pixels) => pixels.set(sheet.pixels));
}

/** What a viewer without our shader clips by: the whole sheet, in the layer's colours by its relief, with mark `a` as alpha. */
export function cutMap(layer: Layer, painter: Painter, palette: Palette): SharedMap {
  const sheet = sheetOf(painter);
  const [dark, light] = layerColors(layer, palette);
  return sharedMap(layer.name, 'Cut', sheet, [dark, light], 4, (pixels) => {
    const ramp = Uint8ClampedArray.from(
      { length: 256 * 3 },
      (_, at) => 255 * toSrgb(mix(dark[at % 3], light[at % 3], at / 768)),
    );
    for (let at = 0; at < pixels.length; at += 4) {
      for (let k = 0; k < 3; k++) pixels[at + k] = ramp[sheet.pixels[at + 3] * 3 + k];
      pixels[at + 3] = sheet.pixels[at];
    }
  });
}
