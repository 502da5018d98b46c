import { TGALoader } from 'three-pinned/addons/loaders/TGALoader.js';
import type { Pixels } from '../../formats/png.js';
import { need } from '../../io/errors.js';

const HEADER_BYTES = 18;
/** In the third byte: the pixels come in runs, each of which starts with its length. */
const IN_RUNS = 8;

/** The library would make black of whatever is missing. */
function checkLength(file: Buffer): void {
  need(file.length > HEADER_BYTES, 'it is cut off');
  const pixelBytes = file[16] >> 3;
  let left = file.readUInt16LE(12) * file.readUInt16LE(14);
  let end = HEADER_BYTES + file[0] + file[1] * file.readUInt16LE(5) * (file[7] >> 3);
  while (file[2] & IN_RUNS && left > 0 && end < file.length) {
    const count = (file[end] & 0x7f) + 1;
    end += 1 + pixelBytes * (file[end] & 0x80 ? 1 : count);
    left -= count;
  }
  need(file[2] & IN_RUNS ? left <= 0 && end <= file.length : end + left * pixelBytes <= file.length, 'it is cut off');
}

export function decodeTga(bytes: Uint8Array): Pixels {
  checkLength(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  try {
    const { width = 0, height = 0, data } = new TGALoader().parse(new Uint8Array(bytes).buffer);
    return { width, height, channels: 4, pixels: data as Uint8Array };
  } catch (error) {
    throw new Error('it is a TGA that is damaged, or of a rare kind; save it as PNG', { cause: error });
  }
}
