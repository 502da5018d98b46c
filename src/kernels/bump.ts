import { BakeError } from '../io/errors.js';
import type { Scratch } from './scratch.js';

const ZEROS = new Uint8Array(256);

/** A bump allocator over part of one fixed buffer. */
export class BumpScratch implements Scratch {
  private cursor: number;
  private readonly bytes: Buffer;
  /** The most bytes in use at once since `reset`. */
  peak = 0;

  constructor(
    readonly buffer: ArrayBufferLike,
    private readonly start = 0,
    private readonly end = buffer.byteLength,
  ) {
    this.cursor = start;
    this.bytes = Buffer.from(buffer);
  }

  /** The offset of `bytes` that are not cleared. */
  take(bytes: number): number {
    const offset = this.cursor;
    const next = offset + Math.ceil(bytes / 16) * 16;
    if (!(next <= this.end)) {
      const megabytes = (count: number): string => `${(count / 1048576).toFixed(1)} MB`;
      const wanted = `${megabytes(bytes)} more were needed, of ${megabytes(this.end - this.start)}`;
      throw new BakeError('arena-full', `the arena is full: ${wanted}`);
    }
    this.cursor = next;
    this.peak = Math.max(this.peak, next - this.start);
    return offset;
  }

  /** Filling shared memory with a number goes an element at a time, and takes five times as long as with a pattern. */
  private takeZeros(bytes: number): number {
    const offset = this.take(bytes);
    this.bytes.fill(ZEROS, offset, offset + bytes);
    return offset;
  }

  f32(length: number): Float32Array {
    return new Float32Array(this.buffer, this.takeZeros(length * 4), length);
  }
  f64(length: number): Float64Array {
    return new Float64Array(this.buffer, this.takeZeros(length * 8), length);
  }
  i32(length: number): Int32Array {
    return new Int32Array(this.buffer, this.takeZeros(length * 4), length);
  }
  u32(length: number): Uint32Array {
    return new Uint32Array(this.buffer, this.takeZeros(length * 4), length);
  }
  u16(length: number): Uint16Array {
    return new Uint16Array(this.buffer, this.takeZeros(length * 2), length);
  }
  u8(length: number): Uint8Array {
    return new Uint8Array(this.buffer, this.takeZeros(length), length);
  }
  mark(): number {
    return this.cursor;
  }
  release(mark: number): void {
    this.cursor = mark;
  }
  reset(): void {
    this.cursor = this.start;
    this.peak = 0;
  }
}
