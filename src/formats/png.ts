import { crc32 } from 'node:zlib';
import { type DecodedPng, decode } from 'fast-png';
import { zlibSync } from 'fflate';
import type { Image } from '../standard/model.js';

export type Pixels = Omit<Image, 'name'>;

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const COLOUR_TYPES = { 3: 2, 4: 6 } as const;
const FILTER_UP = 2;

function chunk(type: string, data: Uint8Array): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length, 0);
  bytes.write(type, 4, 'latin1');
  bytes.set(data, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

function filterRows({ width, height, channels, pixels }: Pixels): Uint8Array {
  const stride = width * channels;
  const rows = new Uint8Array((stride + 1) * height);
  rows.set(pixels.subarray(0, stride), 1);
  for (let y = 1, from = stride, to = stride + 1; y < height; y++) {
    rows[to++] = FILTER_UP;
    for (const end = from + stride; from < end; from++) rows[to++] = pixels[from] - pixels[from - stride];
  }
  return rows;
}

/**
 * On 1024 px colour, normal and ORM pages the Up filter was the fastest, 6% smaller than Sub and 3% larger than
 * Paeth. Deflate level 3 saved 6% of the bytes and took half as long again.
 */
export function encodePng(image: Pixels): Uint8Array {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(image.width, 0);
  header.writeUInt32BE(image.height, 4);
  header.set([8, COLOUR_TYPES[image.channels]], 8);
  const data = zlibSync(filterRows(image), { level: 1, mem: 2 });
  return Buffer.concat([SIGNATURE, chunk('IHDR', header), chunk('IDAT', data), chunk('IEND', new Uint8Array())]);
}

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

/** Any PNG, as 8-bit RGB or RGBA. */
export function decodePng(bytes: Uint8Array): Pixels {
  const png = decode(bytes);
  const { width, height, channels, data } = png;
  if (png.depth !== 8 || png.transparency || (channels !== 3 && channels !== 4)) return expand(png);
  return { width, height, channels, pixels: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}
