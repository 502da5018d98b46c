import { kernelMemory, word, writeRecord } from '../kernels/memory.js';

/** Bytes, row by row. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  /** 4 where it is not given. */
  readonly channels?: number;
  readonly pixels: Uint8Array;
}

const halves = new WeakMap<Bitmap, Required<Bitmap>>();

/** The next mip. */
export function halve(bitmap: Bitmap): Required<Bitmap> {
  const known = halves.get(bitmap);
  if (known) return known;
  const width = Math.max(1, bitmap.width >> 1);
  const height = Math.max(1, bitmap.height >> 1);
  const { pixels: from, channels = 4 } = bitmap;
  const pixels = new Uint8Array(width * height * channels);
  const right = bitmap.width > 1 ? channels : 0;
  const below = bitmap.height > 1 ? bitmap.width * channels : 0;
  for (let row = 0, to = 0; row < height; row++) {
    for (let column = 0, at = 2 * row * below; column < width; column++, at += right) {
      for (let k = 0; k < channels; k++, at++)
        pixels[to++] = (from[at] + from[at + right] + from[at + below] + from[at + below + right] + 2) >> 2;
    }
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
