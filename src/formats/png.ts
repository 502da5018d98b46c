import { BitDepth, ColorType, Compression, encode, FilterType } from '@cf-wasm/png';
import { type DecodedPng, decode } from 'fast-png';
import { kernels } from '../kernels/kernels.js';
import { borrowing } from '../kernels/memory.js';
import { FILTER_PAETH } from '../kernels/shared.js';
import type { Image } from '../model/model.js';
import { keepLatest } from './keep-latest.js';
import { type BoundedPng, boundedPng } from './png-chunks.js';

export type Pixels = Omit<Image, 'name'>;

function encodeWith(
  { pixels, width, height, channels }: Pixels,
  filter: (typeof FilterType)[keyof typeof FilterType],
): Uint8Array {
  const color = channels === 4 ? ColorType.RGBA : ColorType.RGB;
  // A page has few repeats but runs: a search for others saves under 1% of the bytes, and takes seven times as long.
  return encode(pixels, width, height, { color, depth: BitDepth.Eight, compression: Compression.Rle, filter });
}

/** Rust's `png`, as WebAssembly, which gives the same bytes everywhere. Shared and exported maps are known by these bytes. */
export const encodePng = (image: Pixels): Uint8Array => encodeWith(image, FilterType.Up);

/** A sixth smaller, for half as much time again. */
export const encodeSmallPng = (image: Pixels): Uint8Array => encodeWith(image, FilterType.Paeth);

/** Sample `index` of row `y`, at the file's own depth. Depths under 8 are packed, and each row starts on a byte. */
function sampleAt({ width, channels, depth, data }: DecodedPng, y: number, index: number): number {
  if (depth >= 8) return data[y * width * channels + index];
  const bit = index * depth;
  return (data[y * Math.ceil((width * depth) / 8) + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** Palettes, greys, colour keys and other depths, as 8-bit RGB or RGBA. */
function expand(png: DecodedPng): Pixels {
  const { width, height, palette, transparency: key } = png;
  const colours = png.channels < 3 ? 1 : 3;
  const hasAlpha = png.channels > colours;
  const channels = hasAlpha || key || palette?.[0].length === 4 ? 4 : 3;
  const toByte = 255 / ((1 << png.depth) - 1);
  const pixels = new Uint8Array(width * height * channels);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, from = 0; x < width; x++, from += png.channels, to += channels) {
      if (palette && colours === 1) {
        pixels.set(palette[sampleAt(png, y, x)], to);
        continue;
      }
      let keyed = key !== undefined;
      for (let k = 0; k < 3; k++) {
        const sample = sampleAt(png, y, from + (k % colours));
        keyed &&= sample === key?.[k % colours];
        pixels[to + k] = Math.round(sample * toByte);
      }
      if (hasAlpha) pixels[to + 3] = Math.round(sampleAt(png, y, from + colours) * toByte);
      else if (channels === 4) pixels[to + 3] = keyed ? 0 : 255;
    }
  }
  return { width, height, channels, pixels };
}

/** Bytes that the kernels may touch on each side of a row. */
const MARGIN = 32;

/** Plain RGB or RGBA. The check of its size has inflated it already. Undefined for any other file. */
function fromPlain({ width, height, rows, plainChannels: channels }: BoundedPng): Pixels | undefined {
  if (!channels) return undefined;
  const stride = width * channels;
  if (!stride || !height || rows.length !== (stride + 1) * height) return undefined;
  for (let y = 0; y < height; y++) if (rows[y * (stride + 1)] > FILTER_PAETH) return undefined;
  const pixels = new Uint8Array(stride * height);
  const { undoFilter, undoFourPaeths } = kernels();
  const filterOf = (y: number): number => rows[y * (stride + 1)];
  borrowing((memory) => {
    const pitch = stride + MARGIN;
    const [filtered, plain] = [0, 1].map(() => memory.u8(MARGIN + 5 * pitch).subarray(MARGIN));
    for (let y = 0, count = 1; y < height; y += count) {
      count = [0, 1, 2, 3].every((k) => filterOf(y + k) === FILTER_PAETH) ? 4 : 1;
      for (let k = 0, at = y * (stride + 1) + 1; k < count; k++, at += stride + 1)
        filtered.set(rows.subarray(at, at + stride), k * pitch);
      if (count > 1) undoFourPaeths(filtered.byteOffset, plain.byteOffset, pitch, stride, channels);
      else undoFilter(filterOf(y), filtered.byteOffset, plain.byteOffset, plain.byteOffset + pitch, stride, channels);
      for (let k = 0; k < count; k++)
        pixels.set(plain.subarray((k + 1) * pitch, (k + 1) * pitch + stride), (y + k) * stride);
      plain.copyWithin(0, count * pitch, count * pitch + stride);
    }
  });
  return { width, height, channels, pixels };
}

/** Where a PNG's header has its width, its height and its kind of colour; and those kinds for RGB and for RGBA. */
const [WIDTH_AT, HEIGHT_AT, COLOR_AT, RGB, RGBA] = [16, 20, 25, 2, 6];

/** A scene's maps would take most of a gigabyte if all stayed decoded. */
const MOST_DECODED_BYTES = 128 * 1048576;
/** The one that was read last comes last. */
const decoded = new Map<() => Uint8Array, Uint8Array>();

function pixelsOf(read: () => Uint8Array): Uint8Array {
  const pixels = decoded.get(read) ?? decodePng(read()).pixels;
  if (!decoded.delete(read)) keepLatest(decoded, MOST_DECODED_BYTES, ({ length }) => length);
  decoded.set(read, pixels);
  return pixels;
}

/** One that we wrote is decoded only when its pixels are read. Its file is not kept, and is asked for again then. */
export function lazyPng(read: () => Uint8Array): Pixels {
  const bytes = read();
  if (bytes[COLOR_AT] !== RGB && bytes[COLOR_AT] !== RGBA) return decodePng(bytes);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const channels = bytes[COLOR_AT] === RGBA ? 4 : 3;
  return {
    width: header.getUint32(WIDTH_AT),
    height: header.getUint32(HEIGHT_AT),
    channels,
    get pixels() {
      return pixelsOf(read);
    },
  };
}

/** Any PNG within the limits, as 8-bit RGB or RGBA. */
export function decodePng(bytes: Uint8Array): Pixels {
  const bounded = boundedPng(bytes);
  const plain = fromPlain(bounded);
  if (plain) return plain;
  const png = decode(bounded.file());
  const { width, height, channels, data } = png;
  if (png.depth !== 8 || png.transparency || (channels !== 3 && channels !== 4)) return expand(png);
  return { width, height, channels, pixels: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}
