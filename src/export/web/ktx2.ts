// A map as Basis Universal with its mips, which a browser turns into whatever its GPU keeps compressed.
import { NodeBasisEncoder } from 'ktx2-encoder';
import { resampled } from '../../import/resample.js';
import { type Bitmap, halve } from '../../texture/bitmap.js';
import type { MapUse, Picture } from './pictures.js';

/** The encoder refuses more. */
const MAX_KTX2_TEXELS = 12 * 1024 * 1024;
const BLOCK = 4;
/** ETC1S has one hue in a block, which blurs the small islands of a far page, and saves little there. */
const SMALL_TEXELS = 512 * 512;
const SMALL_SIDE = 256;

const RAW_RGBA = 0;
const HEADER_BYTES = 65536;

const library = new NodeBasisEncoder();

/** The wrapper's own call cannot reach these, and so prints its progress and filters colours without their gamma. */
interface Unwrapped {
  setStatusOutput(on: boolean): void;
  setSRGBOptions(on: boolean): void;
  setMipWrapping(on: boolean): void;
  setETC1SCompressionLevel(level: number): void;
}

/** glTF asks for whole blocks. A short side grows by a whole factor, so that a palette's cells keep their places. */
function inBlocks(side: number): number {
  if (side % BLOCK === 0) return side;
  return side < SMALL_SIDE ? side * (side % 2 ? BLOCK : 2) : Math.ceil(side / BLOCK) * BLOCK;
}

/** The picture at a size that KTX2 and its encoder take. */
export function fitted(picture: Bitmap): Bitmap {
  const [width, height] = [inBlocks(picture.width), inBlocks(picture.height)];
  if (width * height > MAX_KTX2_TEXELS) return fitted(halve(picture));
  if (width === picture.width && height === picture.height) return picture;
  return { width, height, pixels: resampled(picture, width, height) };
}

export async function encode({ width, height, pixels }: Picture, use: MapUse): Promise<Uint8Array> {
  const plain = new (await library.init()).BasisEncoder();
  const encoder = plain as typeof plain & Unwrapped;
  const isColor = use.kind === 'color';
  try {
    encoder.setStatusOutput(false);
    encoder.setCreateKTX2File(true);
    encoder.setUASTC(!isColor || use.isPalette === true || width * height <= SMALL_TEXELS);
    encoder.setPackUASTCFlags(1);
    encoder.setKTX2UASTCSupercompression(true);
    encoder.setQualityLevel(255);
    encoder.setETC1SCompressionLevel(1);
    encoder.setSRGBOptions(isColor);
    encoder.setMipGen(true);
    encoder.setMipWrapping(use.isShared === true);
    encoder.setSliceSourceImage(0, pixels, width, height, RAW_RGBA);
    // UASTC takes a byte a texel, and a strip's mips are padded to whole blocks.
    const file = new Uint8Array(3 * width * height + HEADER_BYTES);
    const length = encoder.encode(file);
    if (!length) throw new Error('the KTX2 encoder refused it');
    return file.slice(0, length);
  } finally {
    encoder.delete();
  }
}
