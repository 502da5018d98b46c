import type { Bitmap } from '../texture/bitmap.js';

/** A copy of its pixels at another size, each from the nearest. With no image they are white. */
export function resampled(image: Bitmap | undefined, width: number, height: number): Uint8Array {
  const pixels = new Uint8Array(width * height * 4);
  if (!image) return pixels.fill(255);
  const from = image.pixels;
  for (let y = 0, to = 0; y < height; y++) {
    const row = Math.floor((y * image.height) / height) * image.width;
    for (let x = 0; x < width; x++) {
      const at = (row + Math.floor((x * image.width) / width)) * 4;
      for (let k = 0; k < 4; k++) pixels[to++] = from[at + k];
    }
  }
  return pixels;
}
