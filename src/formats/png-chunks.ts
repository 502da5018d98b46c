import { inflateSync } from 'node:zlib';
import { checkImageSize, type ImageSize } from './image-limits.js';

const SIGNATURE_BYTES = 8;
/** The signature and the IHDR chunk. */
const HEADER_BYTES = 33;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
const CHANNELS_OF_COLOUR_TYPE = [1, 0, 3, 1, 2, 0, 4];
const PIXEL_CHUNKS = ['PLTE', 'tRNS', 'IDAT', 'IEND'];
/** Some encoders leave a little after the last row. */
const SLACK_BYTES = 65536;

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Undefined where the bytes do not begin as a PNG does. */
export function pngSize(bytes: Uint8Array): ImageSize | undefined {
  const file = bufferOf(bytes);
  if (file.length < HEADER_BYTES || file.toString('latin1', 1, 4) !== 'PNG') return undefined;
  if (file.toString('latin1', SIGNATURE_BYTES + 4, SIGNATURE_BYTES + 8) !== 'IHDR') return undefined;
  return { width: file.readUInt32BE(16), height: file.readUInt32BE(20) };
}

export interface BoundedPng extends ImageSize {
  file(): Uint8Array;
  /** Inflated, each after the byte that names its filter. */
  readonly rows: Uint8Array;
  /** Where it is 8-bit RGB or RGBA, with no colour key and no interlacing. */
  readonly plainChannels?: 3 | 4;
}

/**
 * The PNG with only the chunks that bear on its pixels, once they are known to fit its header. The decoder inflates
 * all that it is given, a colour profile too, before it looks at a size.
 */
export function boundedPng(bytes: Uint8Array): BoundedPng {
  const size = pngSize(bytes);
  if (!size) throw new Error('it has no PNG header');
  checkImageSize(size);
  const file = bufferOf(bytes);
  const kept = [file.subarray(0, HEADER_BYTES)];
  const packed: Buffer[] = [];
  let keyed = false;
  for (let at = HEADER_BYTES, type = ''; type !== 'IEND'; ) {
    const end = at + FRAME_BYTES + (at + FRAME_BYTES <= file.length ? file.readUInt32BE(at) : 0);
    if (end > file.length) throw new Error('it is cut off');
    type = file.toString('latin1', at + 4, at + 8);
    if (PIXEL_CHUNKS.includes(type)) kept.push(file.subarray(at, end));
    if (type === 'IDAT') packed.push(file.subarray(at + 8, end - 4));
    keyed ||= type === 'tRNS';
    at = end;
  }
  const [depth, channels, interlaced] = [file[24], CHANNELS_OF_COLOUR_TYPE[file[25]] ?? 0, file[28]];
  const rows = inflateRows(
    packed.length === 1 ? packed[0] : Buffer.concat(packed),
    size,
    Math.min(depth, 16) * channels,
  );
  const isPlain = depth === 8 && (channels === 3 || channels === 4) && !keyed && !interlaced;
  return { ...size, file: () => Buffer.concat(kept), rows, plainChannels: isPlain ? channels : undefined };
}

function inflateRows(packed: Buffer, { width, height }: ImageSize, bitsPerPixel: number): Buffer {
  // Interlacing gives a row up to four more bytes, in filter marks and rounding.
  const maxOutputLength = (Math.ceil((width * bitsPerPixel) / 8) + 4) * height + SLACK_BYTES;
  try {
    // One piece with room to spare, so that nothing is copied.
    return inflateSync(packed, { maxOutputLength, chunkSize: maxOutputLength + 1 });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Error(`it holds more data than its ${width} x ${height} pixels`);
  }
}
