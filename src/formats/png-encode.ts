// Writes PNG files through the kernels, which give the same bytes everywhere.
import { crc32 } from 'node:zlib';
import { kernels } from '../kernels/kernels.js';
import { borrowing } from '../kernels/memory.js';
import { FILTER_PAETH } from '../kernels/shared.js';
import type { Image } from '../model/model.js';

/** Part of a shared map's name. It rises whenever the bytes change, since a locked package holds on to its maps' bytes. */
export const PNG_ENCODING = 2;

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
/** The most that fflate, and so fast-png, can inflate of a block with no matches. */
const BLOCK_BYTES = 128 * 1024;
/** More than a block's header takes, and than a row's margins. */
const [HEADER_ROOM, MARGIN] = [256, 16];

/** It lies in the kernels' memory, which the caller has borrowed. */
function deflated({ pixels, width, height, channels }: Omit<Image, 'name'>): Uint8Array {
  const { heap, applyPaeth, beginDeflate, deflateBlock } = kernels();
  const stride = width * channels;
  const rows = Math.min(height, Math.max(1, Math.floor(BLOCK_BYTES / (stride + 1))));
  const pair = [0, 1].map(() => heap.u8(stride + 2 * MARGIN).subarray(MARGIN));
  const [block, runs] = [0, 1].map(() => heap.u8(rows * (stride + 1) + MARGIN));
  const start = heap.take(Math.ceil(height / rows) * (1.25 * block.length + HEADER_ROOM));
  let end = start;
  beginDeflate(start);
  for (let y = 0, at = 0; y < height; y++) {
    const [above, row] = [pair[y & 1], pair[~y & 1]];
    row.set(pixels.subarray(y * stride, (y + 1) * stride));
    block[at] = FILTER_PAETH;
    applyPaeth(row.byteOffset, above.byteOffset, block.byteOffset + at + 1, stride, channels);
    at += stride + 1;
    if ((y + 1) % rows && y + 1 < height) continue;
    end = deflateBlock(block.byteOffset, at, runs.byteOffset, Number(y + 1 === height));
    at = 0;
  }
  return new Uint8Array(heap.buffer, start, end - start);
}

function fileOf(chunks: Readonly<Record<string, Uint8Array>>): Uint8Array {
  const bytes = Object.values(chunks).reduce((sum, { length }) => sum + FRAME_BYTES + length, SIGNATURE.length);
  const file = Buffer.allocUnsafeSlow(bytes);
  let at = SIGNATURE.copy(file);
  for (const [type, data] of Object.entries(chunks)) {
    const end = at + 8 + data.length;
    file.writeUInt32BE(data.length, at);
    file.write(type, at + 4, 'latin1');
    file.set(data, at + 8);
    at = file.writeUInt32BE(crc32(file.subarray(at + 4, end)), end);
  }
  return new Uint8Array(file.buffer);
}

export function encodePng(image: Omit<Image, 'name'>): Uint8Array {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, image.channels === 4 ? 6 : 2, 0, 0, 0]);
  header.writeUInt32BE(image.width, 0);
  header.writeUInt32BE(image.height, 4);
  return borrowing(() => fileOf({ IHDR: header, IDAT: deflated(image), IEND: new Uint8Array() }));
}
