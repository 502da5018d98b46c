import { BitDepth, ColorType, Compression, decode, encode, FilterType } from '@cf-wasm/png';
import type { Image } from '../standard/model.js';

export type Pixels = Omit<Image, 'name'>;

/**
 * Rust's `png`, as WebAssembly: the same bytes everywhere, in under half the time that fflate took. On 1024 px pages
 * the Paeth filter saved 4% of the bytes, and took a quarter as long again.
 */
export const encodePng = ({ pixels, width, height, channels }: Pixels): Uint8Array =>
  encode(pixels, width, height, {
    color: channels === 4 ? ColorType.RGBA : ColorType.RGB,
    depth: BitDepth.Eight,
    compression: Compression.Fast,
    filter: FilterType.Up,
  });

/** Any PNG, as 8-bit RGB or RGBA. The decoder has already expanded palettes, colour keys and other depths. */
export function decodePng(bytes: Uint8Array): Pixels {
  const { image, width, height } = decode(bytes);
  const stored = image.length / (width * height);
  if (stored === 3 || stored === 4) return { width, height, channels: stored, pixels: image };
  const channels = stored === 2 ? 4 : 3;
  const pixels = new Uint8Array(width * height * channels);
  for (let from = 0, to = 0; from < image.length; from += stored, to += channels) {
    pixels[to] = pixels[to + 1] = pixels[to + 2] = image[from];
    if (channels === 4) pixels[to + 3] = image[from + 1];
  }
  return { width, height, channels, pixels };
}
