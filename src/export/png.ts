import { BitDepth, ColorType, Compression, encode, FilterType } from '@cf-wasm/png';
import type { Pixels } from '../formats/png.js';

/** Rust's `png`, as WebAssembly. In a project with no ledger, the maps that we exported are known by these bytes. */
export function encodeEnginePng({ pixels, width, height, channels }: Pixels): Uint8Array {
  const color = channels === 4 ? ColorType.RGBA : ColorType.RGB;
  const options = { color, depth: BitDepth.Eight, compression: Compression.Rle, filter: FilterType.Up };
  return encode(pixels, width, height, options);
}
