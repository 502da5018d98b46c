// A picture that keeps its own bytes, and is decoded only if something looks at it.
import { ImageUtils } from '@gltf-transform/core';
import jpeg from 'jpeg-js';
import type { AuthoredImage } from '../model/authored.js';
import { checkImageSize, type ImageSize, MAX_TEXELS } from './image-limits.js';
import { decodePng, encodePng, type Pixels } from './png.js';
import { pngSize } from './png-chunks.js';

const JPEG_QUALITY = 92;

const isJpeg = (bytes: Uint8Array): boolean => bytes[0] === 0xff && bytes[1] === 0xd8;

/** From the header. Undefined where it is no PNG or JPEG. */
export function imageSize(bytes: Uint8Array): ImageSize | undefined {
  if (!isJpeg(bytes)) return pngSize(bytes);
  try {
    const size = ImageUtils.getSize(bytes, 'image/jpeg');
    return size ? { width: size[0], height: size[1] } : undefined;
  } catch {
    return undefined;
  }
}

function withAlpha({ width, height, channels, pixels }: Pixels): Uint8Array {
  if (channels === 4) return pixels;
  const rgba = new Uint8Array(width * height * 4).fill(255);
  for (let from = 0, to = 0; to < rgba.length; from += 3, to += 4) {
    rgba[to] = pixels[from];
    rgba[to + 1] = pixels[from + 1];
    rgba[to + 2] = pixels[from + 2];
  }
  return rgba;
}

function decode(file: Uint8Array, { width, height }: ImageSize): Uint8Array {
  if (!isJpeg(file)) return withAlpha(decodePng(file));
  // Each block of 8 x 8 takes a bit at least, and the decoder takes room for all of them before it reads one.
  if (file.length * 8 * 64 < width * height) throw new Error('it is cut off');
  const options = { useTArray: true, maxResolutionInMP: MAX_TEXELS / 1e6, maxMemoryUsageInMB: 2048 } as const;
  const { data } = jpeg.decode(file, options);
  if (data.length !== width * height * 4) throw new Error('it is not the size that its header says');
  return data;
}

/** Throws where the header is not that of a PNG or JPEG within the limit. */
export function authoredImage(name: string, file: Uint8Array, decoded?: Uint8Array): AuthoredImage {
  const size = imageSize(file);
  if (!size) throw new Error(isJpeg(file) ? 'it is cut off' : 'it is not PNG, JPEG, WebP, KTX2 or TGA');
  checkImageSize(size);
  let pixels = decoded;
  return {
    name,
    mimeType: isJpeg(file) ? 'image/jpeg' : 'image/png',
    file,
    ...size,
    channels: 4,
    get pixels() {
      pixels ??= decode(file, size);
      return pixels;
    },
  };
}

/** A PNG has alpha only where some pixel needs it. */
export function imageOfPixels(name: string, picture: Pixels, mimeType = 'image/png'): AuthoredImage {
  const { width, height } = picture;
  const rgba = withAlpha(picture);
  if (mimeType === 'image/jpeg')
    return authoredImage(name, new Uint8Array(jpeg.encode({ width, height, data: rgba }, JPEG_QUALITY).data));
  const isOpaque = rgba.every((value, at) => (at & 3) < 3 || value === 255);
  const pixels = isOpaque ? rgba.filter((_, at) => (at & 3) < 3) : rgba;
  return authoredImage(name, encodePng({ width, height, channels: isOpaque ? 3 : 4, pixels }), rgba);
}
