import { checkImageSize, type ImageSize, MAX_TEXELS } from '../formats/image-limits.js';
import { pngSize } from '../formats/png-chunks.js';
import type { SourceTexture } from '../texture/source-material.js';

const isJpeg = (bytes: Uint8Array): boolean => bytes[0] === 0xff && bytes[1] === 0xd8;

/** From the header. Undefined where it gives none, and the decoder will say why. */
export async function imageSize(bytes: Uint8Array): Promise<ImageSize | undefined> {
  if (!isJpeg(bytes)) return pngSize(bytes);
  const { ImageUtils } = await import('@gltf-transform/core');
  try {
    const size = ImageUtils.getSize(bytes, 'image/jpeg');
    return size ? { width: size[0], height: size[1] } : undefined;
  } catch {
    return undefined;
  }
}

export async function decodeImage(bytes: Uint8Array): Promise<SourceTexture> {
  const size = await imageSize(bytes);
  if (size) checkImageSize(size);
  if (isJpeg(bytes)) {
    // Each block of 8 x 8 takes a bit at least, and the decoder takes room for all of them before it reads one.
    if (size && bytes.length * 8 * 64 < size.width * size.height) throw new Error('it is cut off');
    const { decode } = await import('jpeg-js');
    const options = { useTArray: true, maxResolutionInMP: MAX_TEXELS / 1e6, maxMemoryUsageInMB: 2048 } as const;
    const { width, height, data } = decode(bytes, options);
    return { width, height, pixels: data };
  }
  if (!size) throw new Error('it is neither PNG nor JPEG');
  const { decodePng } = await import('../formats/png.js');
  const { width, height, channels, pixels } = decodePng(bytes);
  if (channels === 4) return { width, height, pixels };
  const rgba = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let k = 0; k < 3; k++) rgba[pixel * 4 + k] = pixels[pixel * 3 + k];
  }
  return { width, height, pixels: rgba };
}
