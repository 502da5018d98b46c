// The pictures that a package cannot hold as they are. Each decoder is loaded when it is first needed.
import type { ImageSize } from '../../formats/image-limits.js';
import type { Pixels } from '../../formats/png.js';

export interface PackedPicture extends ImageSize {
  decode(): Promise<Pixels>;
}

/** Each header that we read is shorter. */
const HEADER_BYTES = 32;

function webpSize(header: Buffer): ImageSize {
  const kind = header.toString('latin1', 12, 16);
  if (kind === 'VP8X') return { width: header.readUIntLE(24, 3) + 1, height: header.readUIntLE(27, 3) + 1 };
  if (kind !== 'VP8L') return { width: header.readUInt16LE(26) & 0x3fff, height: header.readUInt16LE(28) & 0x3fff };
  const bits = header.readUInt32LE(21);
  return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 };
}

/** From the header alone. Undefined where it is no WebP, KTX2 or TGA. */
export function packedPicture(name: string, bytes: Uint8Array): PackedPicture | undefined {
  const header = Buffer.concat([bytes.subarray(0, HEADER_BYTES)], HEADER_BYTES);
  if (header.toString('latin1', 0, 4) === 'RIFF' && header.toString('latin1', 8, 12) === 'WEBP')
    return { ...webpSize(header), decode: async () => (await import('./webp.js')).decodeWebp(bytes) };
  if (header.toString('latin1', 0, 8) === '«KTX 20»') {
    const [width, height] = [header.readUInt32LE(20), header.readUInt32LE(24)];
    return { width, height, decode: async () => (await import('./ktx2.js')).decodeKtx2(bytes) };
  }
  // A TGA has no mark of its own. Its second byte says whether it has a palette.
  if (!/\.tga$/i.test(name) || header[1] > 1) return undefined;
  const [width, height] = [header.readUInt16LE(12), header.readUInt16LE(14)];
  return { width, height, decode: async () => (await import('./tga.js')).decodeTga(bytes) };
}
