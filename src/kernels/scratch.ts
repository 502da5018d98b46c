/**
 * Where geometry functions and the gates get their arrays, results included. Arrays start as zeros.
 * They live until the caller releases a mark taken before them.
 */
export interface Scratch {
  f32(length: number): Float32Array;
  f64(length: number): Float64Array;
  i32(length: number): Int32Array;
  u32(length: number): Uint32Array;
  u16(length: number): Uint16Array;
  u8(length: number): Uint8Array;
  mark(): number;
  release(mark: number): void;
}

/** Garbage-collected arrays, for work of no fixed size, such as reducing a large import. */
export const heapScratch: Scratch = {
  f32: (length) => new Float32Array(length),
  f64: (length) => new Float64Array(length),
  i32: (length) => new Int32Array(length),
  u32: (length) => new Uint32Array(length),
  u16: (length) => new Uint16Array(length),
  u8: (length) => new Uint8Array(length),
  mark: () => 0,
  release: () => {},
};

/** What `work` takes is free again when it ends. */
export function releasing<Result>(scratch: Scratch, work: () => Result): Result {
  const mark = scratch.mark();
  try {
    return work();
  } finally {
    scratch.release(mark);
  }
}

export function floatsIn(memory: Scratch, values: ArrayLike<number>): Float32Array {
  const floats = memory.f32(values.length);
  floats.set(values);
  return floats;
}
