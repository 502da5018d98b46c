// A package's map, on its way to an encoder.
import { authoredImage } from '../../formats/authored-image.js';
import { InputError, messageOf } from '../../io/errors.js';
import type { Bitmap } from '../../texture/bitmap.js';

/** How a map is read. */
export interface MapUse {
  readonly kind: 'color' | 'normal' | 'data';
  /** It is sampled a texel at a time. */
  readonly isPalette?: boolean;
  /** A tile that many packages read. */
  readonly isShared?: boolean;
}

export interface Picture extends Bitmap {
  /** Of the PNG or JPEG that it came from. */
  readonly fileBytes: number;
  readonly isGrey?: boolean;
}

export function pictureOf(name: string, file: Uint8Array): Picture {
  try {
    const { width, height, pixels } = authoredImage(name, file);
    return { width, height, pixels, fileBytes: file.length };
  } catch (error) {
    throw new InputError(`the map ${name} cannot be read (${messageOf(error)})`);
  }
}

/**
 * R, G, B and A as the quarters of one grey picture, in reading order. Lossy WebP keeps grey at its full resolution,
 * and colour at half. A normal's z is left out, since the shaders work it out.
 */
export function planesOf({ width, height, pixels, fileBytes }: Picture, { kind }: MapUse): Picture {
  const planes = new Uint8Array(width * height * 16).fill(255);
  for (const channel of kind === 'normal' ? [0, 1] : [0, 1, 2, 3]) {
    for (let y = 0; y < height; y++) {
      let to = (((channel >> 1) * height + y) * 2 + (channel & 1)) * width * 4;
      for (let from = y * width * 4 + channel, x = 0; x < width; x++, from += 4, to += 4)
        planes[to] = planes[to + 1] = planes[to + 2] = pixels[from];
    }
  }
  return { width: 2 * width, height: 2 * height, pixels: planes, fileBytes, isGrey: true };
}
