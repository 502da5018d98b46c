// A map as WebP: whole where that is cheap, and else at the best quality that its share of the download allows.
import type { EncodeOptions, WebPModule } from '@jsquash/webp/codec/enc/webp_enc.js';
import createEncoder from '@jsquash/webp/codec/enc/webp_enc_simd.js';
import { defaultOptions } from '@jsquash/webp/meta.js';
import { instantiator } from '../../import/codecs/wasm.js';
import { type Bitmap, halve } from '../../texture/bitmap.js';
import type { MapUse, Picture } from './pictures.js';

const MAX_SIDE = 16383;
/** Each quality, and about how many bytes it takes beside the first. */
const QUALITIES = [
  [90, 1],
  [86, 0.82],
  [82, 0.7],
  [78, 0.61],
  [72, 0.52],
  [64, 0.46],
  [55, 0.41],
] as const;
/** Bytes for a map of 1024 px. */
const ALLOWANCE = { color: 250_000, normal: 210_000, data: 190_000 };
/** A map of twice the side gets this many times as much, and one of half the side this share. */
const [LARGER, SMALLER] = [1.35, 0.4];
/** Tiles are all grain, so no allowance suits them. */
const TILE_QUALITY = 84;
/** A far page's texels are each a pixel on screen, and lossy WebP would blur their colour, normals and metal. */
const LOSSLESS_BYTES = 80_000;
/** Lossless WebP is seldom under a third of our PNG, so a larger file is not worth the try. */
const LOSSLESS_SOURCE_BYTES = 3 * LOSSLESS_BYTES;

/** `exact` keeps the colour under an alpha of 0, which filtering and mips bring into view. */
const LOSSLESS = { lossless: 1, exact: 1, quality: 25, method: 2 };
/** Sharp conversion moves some of what half-size colour loses into the brightness. Noise shaping is for photographs. */
const LOSSY = { exact: 1, use_sharp_yuv: 1, sns_strength: 0, method: 3 };

const instantiateWasm = instantiator('@jsquash/webp/codec/enc/webp_enc_simd.wasm');

function allowanceOf({ width, height }: Bitmap, { kind }: MapUse): number {
  let bytes = ALLOWANCE[kind];
  for (let texels = 2 * 1024 * 1024; texels < width * height; texels *= 4) bytes *= LARGER;
  for (let texels = 512 * 1024; texels > width * height; texels /= 4) bytes *= SMALLER;
  return bytes;
}

/** The picture at a size that WebP takes. */
export const fitted = (picture: Bitmap): Bitmap =>
  Math.max(picture.width, picture.height) > MAX_SIDE ? fitted(halve(picture)) : picture;

/** Each picture has an encoder of its own, whose memory goes with it. */
export async function encode(picture: Picture, use: MapUse): Promise<Uint8Array> {
  const encoder = await (createEncoder as unknown as (options: object) => Promise<WebPModule>)({ instantiateWasm });
  const encoded = (options: Partial<EncodeOptions>): Uint8Array => {
    const { pixels, width, height } = picture;
    const file = encoder.encode(pixels as Uint8Array<ArrayBuffer>, width, height, { ...defaultOptions, ...options });
    if (!file) throw new Error('the WebP encoder refused it');
    return file;
  };
  const whole = use.isPalette || picture.fileBytes <= LOSSLESS_SOURCE_BYTES ? encoded(LOSSLESS) : undefined;
  if (whole && (use.isPalette || whole.length <= LOSSLESS_BYTES)) return whole;
  if (use.isShared) return encoded({ ...LOSSY, quality: TILE_QUALITY, use_sharp_yuv: Number(!picture.isGrey) });
  const best = encoded({ ...LOSSY, quality: QUALITIES[0][0] });
  const allowance = allowanceOf(picture, use);
  if (best.length <= allowance) return whole && whole.length <= best.length ? whole : best;
  const [quality] = QUALITIES.find(([, share]) => share * best.length <= allowance) ?? QUALITIES[QUALITIES.length - 1];
  return encoded({ ...LOSSY, quality });
}
