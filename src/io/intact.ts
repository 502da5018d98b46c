// Tells a file that was damaged from one that someone changed. Only containers are checked, so nothing is unpacked.
import { extname } from 'node:path';
import { crc32 } from 'node:zlib';

const PNG_SIGNATURE = '89504e470d0a1a0a';

function isPng(file: Buffer): boolean {
  if (file.toString('hex', 0, 8) !== PNG_SIGNATURE) return false;
  for (let at = 8; ; ) {
    const end = at + 8 + file.readUInt32BE(at);
    if (file.readUInt32BE(end) !== crc32(file.subarray(at + 4, end))) return false;
    if (file.toString('latin1', at + 4, at + 8) === 'IEND') return true;
    at = end + 4;
  }
}

const isGlb = (file: Buffer): boolean =>
  file.toString('latin1', 0, 4) === 'glTF' &&
  file.readUInt32LE(8) <= file.length &&
  Boolean(JSON.parse(file.toString('utf8', 20, 20 + file.readUInt32LE(12))));

const isWebp = (file: Buffer): boolean =>
  file.toString('latin1', 8, 12) === 'WEBP' && file.readUInt32LE(4) + 8 <= file.length;

/** The largest mip is listed first, and lies last. */
const isKtx2 = (file: Buffer): boolean =>
  file.toString('latin1', 1, 7) === 'KTX 20' && file.readBigUInt64LE(80) + file.readBigUInt64LE(88) <= file.length;

const isSealed = (file: Buffer): boolean =>
  file.length > 8 && file.readUInt32LE(file.length - 4) === crc32(file.subarray(0, -8));

const CHECKS: Readonly<Record<string, (file: Buffer) => boolean>> = {
  '.png': isPng,
  '.webp': isWebp,
  '.ktx2': isKtx2,
  '.glb': isGlb,
  '.meshkiln': isGlb,
  '.manifest': isSealed,
  '.bin': isSealed,
};

/** Whether a file still parses as what its name says. Text always does. */
export function isIntact(path: string, file: Buffer): boolean {
  try {
    return CHECKS[extname(path)]?.(file) ?? true;
  } catch {
    return false;
  }
}
