// The tiling maps that many packages share. Each is named for a hash of what it is made from.
import { createHash } from 'node:crypto';
import type { Image } from '../standard/model.js';
import { safeName } from '../standard/rules.js';
import type { Bitmap } from './bitmap.js';
import { layerColors, toSrgb } from './color.js';
import type { Layer, Painter, Palette } from './surface.js';
import { sheetOf, TILE_SIZE, tileOf } from './tiles.js';

export const SHARED_FOLDER = 'textures';

const digests = new WeakMap<Bitmap, string>();
const images = new Map<string, Image>();
/** Enough for every family at once. A worker that meets many palettes starts afresh. */
const MAX_KEPT_IMAGES = 160;

function sharedImage(
  owner: string,
  role: string,
  from: Bitmap,
  inputs: unknown,
  channels: 3 | 4,
  draw: (pixels: Uint8ClampedArray) => void,
): Image {
  if (!digests.has(from)) digests.set(from, createHash('sha256').update(from.pixels).digest('hex'));
  const hash = createHash('sha256')
    .update(JSON.stringify([digests.get(from), inputs]))
    .digest('hex');
  const name = `TX_${safeName(owner)}_${role}_${hash.slice(0, 12)}`;
  let image = images.get(name);
  if (!image) {
    const { width, height } = from;
    const pixels = new Uint8ClampedArray(width * height * channels);
    draw(pixels);
    image = {
      name,
      width,
      height,
      channels,
      pixels: new Uint8Array(pixels.buffer),
      uri: `../${SHARED_FOLDER}/${name}.png`,
    };
    if (images.size >= MAX_KEPT_IMAGES) images.clear();
    images.set(name, image);
  }
  return image;
}

function colorMap(layer: Layer, role: string, palette: Palette, gain: number): Image {
  const tile = tileOf(layer.pattern);
  const colors = layerColors(layer, palette).map((color) => color.slice(0, 3).map((channel) => channel * gain));
  const [dark, light, accent] = colors;
  return sharedImage(layer.name, role, tile, colors, 3, (pixels) => {
    const srgb = Float32Array.from({ length: 4096 }, (_, step) => 255 * toSrgb(step / 4095));
    for (let pixel = 0; pixel < TILE_SIZE * TILE_SIZE; pixel++) {
      for (let k = 0; k < 3; k++) {
        const toned = dark[k] + ((light[k] - dark[k]) * tile.pixels[pixel * 4 + 1]) / 255;
        pixels[pixel * 3 + k] =
          srgb[Math.round(4095 * Math.min(1, toned + ((accent[k] - toned) * tile.pixels[pixel * 4 + 2]) / 255))];
      }
    }
  });
}

export function normalMap(layer: Layer): Image {
  const tile = tileOf(layer.pattern);
  const steepness = ((layer.relief ?? 0) / 255 / 2) * (TILE_SIZE / layer.metres);
  const last = TILE_SIZE - 1;
  const heightAt = (column: number, row: number): number =>
    tile.pixels[((row & last) * TILE_SIZE + (column & last)) * 4];
  return sharedImage(layer.name, 'Normal', tile, steepness, 3, (pixels) => {
    for (let row = 0, at = 0; row < TILE_SIZE; row++) {
      for (let column = 0; column < TILE_SIZE; column++) {
        const x = (heightAt(column - 1, row) - heightAt(column + 1, row)) * steepness;
        const y = (heightAt(column, row + 1) - heightAt(column, row - 1)) * steepness;
        const scale = 127.5 / Math.sqrt(x * x + y * y + 1);
        pixels[at++] = 127.5 + x * scale;
        pixels[at++] = 127.5 + y * scale;
        pixels[at++] = 127.5 + scale;
      }
    }
  });
}

/** Occlusion, roughness, metal; and in alpha the breakup, which engine shaders compare with the layer's cover. */
function ormMap(layer: Layer): Image {
  const tile = tileOf(layer.pattern);
  const [least, most, accent] = layerColors(layer, {}).map((color) => color[3]);
  const metal = layer.metal ? 255 : 0;
  return sharedImage(layer.name, 'ORM', tile, [least, most, accent, metal], 4, (pixels) => {
    for (let at = 0; at < pixels.length; at += 4) {
      const rough = least + ((most - least) * tile.pixels[at + 3]) / 255;
      pixels[at] = 205 + tile.pixels[at] * 0.35;
      pixels[at + 1] = 255 * rough + (accent - rough) * tile.pixels[at + 2];
      pixels[at + 2] = metal;
      pixels[at + 3] = tile.pixels[at + 3];
    }
  });
}

export interface LayerMaps {
  readonly baseColor: Image;
  readonly normal: Image;
  readonly orm: Image;
  readonly emission?: Image;
}

export const layerMaps = (layer: Layer, palette: Palette): LayerMaps => ({
  baseColor: colorMap(layer, 'BaseColor', palette, 1),
  normal: normalMap(layer),
  orm: ormMap(layer),
  emission: layer.glow ? colorMap(layer, 'Emission', palette, layer.glow) : undefined,
});

export function marksMap(owner: string, painter: Painter): Image {
  const sheet = sheetOf(painter);
  return sharedImage(owner, 'Marks', sheet, painter.pixels, 4, (pixels) => pixels.set(sheet.pixels));
}
