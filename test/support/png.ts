import { crc32, deflateSync } from 'node:zlib';

export function pngChunk(type, data) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

export function pngHeader(width, height) {
  const header = Buffer.of(0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return pngChunk('IHDR', header);
}

/** An RGBA PNG whose data inflates to `length` zeros, whatever its header says. */
export const pngOfZeros = (width, height, length, ...others) =>
  Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    pngHeader(width, height),
    ...others,
    pngChunk('IDAT', deflateSync(Buffer.alloc(length))),
    pngChunk('IEND', Buffer.alloc(0)),
  ]);
