// The one way from bytes to text, as the WHATWG Encoding Standard has it: UTF-8, or what a byte-order mark says.
// No code page is guessed: the same bytes are other letters in each, and a wrong guess would name the wrong file.
import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';

const PIECE_BYTES = 1 << 24;

export const ENCODING_FAULT =
  'is not UTF-8 text: it may be Windows-1252, another code page, or UTF-16 with no mark; save it with the encoding UTF-8';

export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** Where decoded text first shows that its bytes were in some other encoding, or -1. */
export const illegibleAt = (text: string): number => text.search(/[\0\uFFFD]/);

/** The same text as unmarked UTF-8, for a mesh, which may be longer than the longest string. */
export function asUtf8(bytes: Uint8Array): Buffer {
  const marked = getBOMEncoding(bytes);
  if (!marked) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const decoder = new TextDecoder(marked);
  const pieces: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    pieces.push(Buffer.from(decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true })));
  return Buffer.concat(pieces);
}
