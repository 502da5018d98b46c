import type { BumpScratch } from './bump.js';
import { kernels } from './kernels.js';
import { releasing } from './scratch.js';

/** The kernels' memory. An array's `byteOffset` is its address there. */
export const kernelMemory = (): BumpScratch => kernels().heap;

/** What `work` takes from the kernels' memory is free again when it ends. Large arrays on the heap would linger. */
export const borrowing = <Result>(work: (memory: BumpScratch) => Result): Result =>
  releasing(kernelMemory(), () => work(kernelMemory()));

/** A field of a record that is an integer or an address. */
export const word = (value: number | boolean): bigint => BigInt(value);

/** Lays out a record of kernels/assembly: numbers become f32, and words i32. Returns its address. */
export function writeRecord(fields: readonly (number | bigint)[]): number {
  const floats = kernelMemory().f32(fields.length);
  const words = new Int32Array(floats.buffer, floats.byteOffset, fields.length);
  fields.forEach((field, at) => {
    if (typeof field === 'bigint') words[at] = Number(field);
    else floats[at] = field;
  });
  return floats.byteOffset;
}
