import { kernels } from '../kernels/kernels.js';
import { borrowing, kernelMemory, word, writeRecord } from '../kernels/memory.js';

/** Bytes, row by row. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  /** 4 where it is not given. */
  readonly channels?: number;
  readonly pixels: Uint8Array;
}

/** A picture may be too large to lie in the kernels' memory whole. */
const STRIP_ROWS = 64;

const halves = new WeakMap<Bitmap, Required<Bitmap>>();

/** The next mip. */
export function halve(bitmap: Bitmap): Required<Bitmap> {
  const known = halves.get(bitmap);
  if (known) return known;
  const width = Math.max(1, bitmap.width >> 1);
  const height = Math.max(1, bitmap.height >> 1);
  const { pixels: from, channels = 4 } = bitmap;
  const pixels = new Uint8Array(width * height * channels);
  const rowsEach = bitmap.height > 1 ? 2 : 1;
  for (let top = 0; top < height; top += STRIP_ROWS) {
    const rows = Math.min(STRIP_ROWS, height - top);
    const source = from.subarray(2 * top * bitmap.width * channels, 2 * (top + rows) * bitmap.width * channels);
    borrowing((memory) => {
      // The kernels read and write four bytes at every pixel.
      const [fine, coarse] = [source.length, rows * width * channels].map((bytes) => memory.take(bytes + 4));
      new Uint8Array(memory.buffer, fine).set(source);
      const pair = [fine, bitmap.width, rowsEach * rows, channels, coarse, width, rows, channels];
      kernels().halveTexture(writeRecord(pair.map(word)), 0);
      pixels.set(new Uint8Array(memory.buffer, coarse, rows * width * channels), top * width * channels);
    });
  }
  const half = { width, height, channels, pixels };
  halves.set(bitmap, half);
  return half;
}

/** It keeps each picture that it has uploaded, so it lasts only as long as the memory that was in use when it was asked. */
export class BitmapUploader {
  private readonly known = new Map<Bitmap, bigint>();

  /** Copies into the kernels' memory the mip that will not alias where `pixelsPerTexel` fall on each texel. Returns its Texture. */
  upload(bitmap: Bitmap | undefined, pixelsPerTexel: number): bigint {
    if (!bitmap) return word(writeRecord([0, 0, 0, 0].map(word)));
    if (pixelsPerTexel > 1.7 && bitmap.width * bitmap.height > 1) return this.upload(halve(bitmap), pixelsPerTexel / 2);
    const known = this.known.get(bitmap);
    if (known) return known;
    // The kernels read four bytes at every pixel, the last of an RGB picture too.
    const address = kernelMemory().take(bitmap.pixels.length + 1);
    new Uint8Array(kernelMemory().buffer, address).set(bitmap.pixels);
    const texture = word(writeRecord([address, bitmap.width, bitmap.height, bitmap.channels ?? 4].map(word)));
    this.known.set(bitmap, texture);
    return texture;
  }
}
