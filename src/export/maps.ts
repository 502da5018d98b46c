// A package's maps, packed as engines want them.

import type { Manifest } from '../formats/manifest.js';
import { encodePng, type Pixels } from '../formats/png.js';
import { stacksOf, type TileStack } from '../formats/tile-stacks.js';
import type { AuthoredImage } from '../model/authored.js';
import type { Image, PageMaterial, VertexAnimation } from '../model/model.js';
import type { MapUse } from '../model/pbr.js';
import { safeName } from '../standard/rules.js';

/**
 * `color` is sRGB, and so is `cutout`, whose alpha clips. The rest are linear: the four channels of `fine` have
 * nothing in common, which only the best compression keeps; `exact` is neither compressed nor filtered.
 */
export type MapKind = 'color' | 'cutout' | 'normal' | 'data' | 'fine' | 'exact';

export interface EngineMap {
  readonly name: string;
  /** Many packages name it, and its name holds a hash of its contents. */
  readonly isShared: boolean;
  readonly kind: MapKind;
  /** A colour map whose neighbouring texels have little in common, so that it needs the best compression too. */
  readonly isFine?: boolean;
  /** Set on a texture array. Its slices lie in a row, since engines differ on which way is up. */
  readonly slices?: number;
  /** Unless it repeats, and is filtered. */
  readonly sampler?: Pick<MapUse, 'wrap' | 'nearest'>;
  /** An author's picture that goes in as it is. */
  readonly own?: AuthoredImage;
  pixels(): Pixels;
}

export const fileNameOf = ({ name, own }: EngineMap): string =>
  `${name}.${own?.mimeType === 'image/jpeg' ? 'jpg' : 'png'}`;
export const bytesOf = (map: EngineMap): Uint8Array => map.own?.file ?? encodePng(map.pixels());

/** Gives one of the batch's shared maps, by name. */
export type SharedImages = (name: string) => Image;

/** One byte for each pixel, `stride` apart. */
interface Channel {
  readonly bytes: Uint8Array;
  readonly stride: number;
}

const channelOf = ({ pixels, channels }: Pixels, channel: number): Channel => ({
  bytes: pixels.subarray(channel),
  stride: channels,
});
const constant = (byte: number): Channel => ({ bytes: Uint8Array.of(byte), stride: 0 });
const rgbOf = (image: Pixels): Channel[] => [0, 1, 2].map((channel) => channelOf(image, channel));

function inverted({ width, height }: Pixels, source: Channel): Channel {
  const bytes = new Uint8Array(width * height);
  for (let pixel = 0; pixel < bytes.length; pixel++) bytes[pixel] = 255 - source.bytes[pixel * source.stride];
  return { bytes, stride: 1 };
}

function brightest({ width, height, channels, pixels }: Pixels): Channel {
  const bytes = new Uint8Array(width * height);
  for (let pixel = 0, at = 0; pixel < bytes.length; pixel++, at += channels)
    bytes[pixel] = Math.max(pixels[at], pixels[at + 1], pixels[at + 2]);
  return { bytes, stride: 1 };
}

/** Slices of the first argument's size, side by side. */
function packed({ width, height }: Pixels, slices: readonly (readonly Channel[])[]): Pixels {
  const channels = slices[0].length === 4 ? 4 : 3;
  const pixels = new Uint8Array(width * height * slices.length * channels);
  for (const [slice, sources] of slices.entries()) {
    for (const [channel, { bytes, stride }] of sources.entries()) {
      for (let row = 0; row < height; row++) {
        const start = (row * slices.length + slice) * width * channels + channel;
        for (let column = 0, from = row * width * stride; column < width; column++, from += stride)
          pixels[start + column * channels] = bytes[from];
      }
    }
  }
  return { width: width * slices.length, height, channels, pixels };
}

/** A picture as large as the largest of these. `fill` makes its texel from theirs, in shares of 1. A missing one is white. */
export function composed(
  images: readonly (Pixels | undefined)[],
  fill: (from: readonly Float32Array[], to: Float32Array) => void,
): Pixels {
  const given = images.map(
    (image) => image ?? { width: 1, height: 1, channels: 3, pixels: Uint8Array.of(255, 255, 255) },
  );
  const [width, height] = [
    Math.max(...given.map(({ width }) => width)),
    Math.max(...given.map(({ height }) => height)),
  ];
  const [from, to] = [given.map(() => new Float32Array(4).fill(1)), new Float32Array(4)];
  const pixels = new Uint8Array(width * height * 4);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      for (let source = 0; source < given.length; source++) {
        const { width: across, height: down, channels, pixels: bytes } = given[source];
        const start = (Math.floor((row * down) / height) * across + Math.floor((column * across) / width)) * channels;
        for (let k = 0; k < channels; k++) from[source][k] = bytes[start + k] / 255;
      }
      fill(from, to);
      for (let k = 0; k < 4; k++) pixels[at++] = Math.round(255 * Math.min(1, Math.max(0, to[k])));
    }
  }
  return { width, height, channels: 4, pixels };
}

export const asItIs = (image: Image, kind: MapKind): EngineMap => ({
  name: safeName(image.name),
  isShared: image.uri !== undefined,
  kind,
  pixels: () => image,
});

function repacked(orm: Image, role: string, channels: () => Channel[]): EngineMap {
  const name = safeName(orm.name).replace(/ORM(?!.*ORM)/, role);
  return { ...asItIs(orm, 'data'), name, pixels: () => packed(orm, [channels()]) };
}

/** The standard's mask map: metal, roughness, occlusion, and how much light is given off. */
export function mraoMap({ page, orm, emission }: PageMaterial): EngineMap {
  const [occlusion, roughness, metal] = rgbOf(orm);
  // A shared map is named for its own inputs alone, and a layer's glow is not among them.
  const glow = (): Channel => (emission && page !== 'tiles' ? brightest(emission) : constant(0));
  return repacked(orm, 'MRAO', () => [metal, roughness, occlusion, glow()]);
}

/** What URP's Lit reads: metal, occlusion, nothing, smoothness. */
export function urpMaskMap({ orm }: PageMaterial): EngineMap {
  const [occlusion, roughness, metal] = rgbOf(orm);
  return repacked(orm, 'Mask', () => [metal, occlusion, constant(0), inverted(orm, roughness)]);
}

/** A slice for each layer: colour with breakup in alpha; and the normal's x and y, roughness and metal. */
export function tileMaps(
  { layers }: Manifest['slots'][number],
  shared: SharedImages,
): { colors: EngineMap; finishes: EngineMap } {
  const { colors, finishes } = stacksOf({ layers });
  const stack = ({ name, slices }: TileStack, kind: MapKind, slice: (...images: Image[]) => Channel[]) => ({
    name,
    isShared: true,
    kind,
    slices: layers.length,
    pixels: () =>
      packed(
        shared(layers[0].orm),
        slices.map((maps) => slice(...maps.filter(Boolean).map(shared))),
      ),
  });
  const flat = constant(128);
  return {
    colors: stack(colors, 'color', (color, orm) => [...rgbOf(color), channelOf(orm, 3)]),
    finishes: stack(finishes, 'fine', (orm, normal) => [
      ...(normal ? rgbOf(normal).slice(0, 2) : [flat, flat]),
      ...rgbOf(orm).slice(1),
    ]),
  };
}

/** The high bytes, the low bytes and the normals, side by side in one picture. */
export const vatMap = ({ high, low, normal }: VertexAnimation): EngineMap => ({
  name: safeName(high.name).replace(/High$/, ''),
  isShared: false,
  kind: 'exact',
  pixels: () => packed(high, [high, low, normal].map(rgbOf)),
});
