import type { Scratch } from '../../../kernels/scratch.js';

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A square grid with one bit a cell, so that growing and comparing outlines takes 32 cells at a step. */
export class BitGrid {
  private readonly stride: number;
  private readonly words: Int32Array;

  constructor(
    readonly size: number,
    private readonly scratch: Scratch,
  ) {
    this.stride = (size + 31) >> 5;
    this.words = scratch.i32(this.stride * size);
  }

  has(x: number, y: number): boolean {
    if (x < 0 || y < 0 || x >= this.size || y >= this.size) return false;
    return ((this.words[y * this.stride + (x >> 5)] >>> (x & 31)) & 1) === 1;
  }

  set(x: number, y: number): void {
    this.words[y * this.stride + (x >> 5)] |= 1 << (x & 31);
  }

  /** From `start` up to `end`. */
  setSpan(start: number, end: number, y: number): void {
    for (let x = start; x < end; x = (x | 31) + 1) {
      const length = Math.min(end, (x | 31) + 1) - x;
      this.words[y * this.stride + (x >> 5)] |= (-1 >>> (32 - length)) << (x & 31);
    }
  }

  hasInSpan(start: number, end: number, y: number): boolean {
    for (let x = start; x < end; x = (x | 31) + 1) {
      const length = Math.min(end, (x | 31) + 1) - x;
      if (this.words[y * this.stride + (x >> 5)] & ((-1 >>> (32 - length)) << (x & 31))) return true;
    }
    return false;
  }

  /** The cells that are set, or those that are set here and in `other`. */
  count(other: BitGrid = this): number {
    let count = 0;
    for (let at = 0; at < this.words.length; at++) count += countBits(this.words[at] & other.words[at]);
    return count;
  }

  /** Spreads by `rings` cells. Taking four and eight neighbours by turns gives an octagon, which is nearly a disc. */
  dilated(rings: number): BitGrid {
    const { size, stride, scratch } = this;
    const result = new BitGrid(size, scratch);
    const firstRow = Math.floor(this.words.findIndex(Boolean) / stride) - rings;
    const lastRow = Math.floor(this.words.findLastIndex(Boolean) / stride) + rings;
    result.words.set(this.words);
    const words = result.words.subarray(Math.max(0, firstRow) * stride, (lastRow + 1) * stride);
    const before = scratch.i32(words.length);
    const lastWordMask = -1 >>> (stride * 32 - size);
    for (let ring = 0; ring < rings; ring++) {
      before.set(words);
      for (let row = 0; row < words.length; row += stride) {
        const last = row + stride - 1;
        let left = 0;
        let own = before[row];
        for (let at = row; at < last; at++) {
          const right = before[at + 1];
          words[at] = own | (own << 1) | (own >>> 1) | (left >>> 31) | (right << 31);
          left = own;
          own = right;
        }
        words[last] = (own | (own << 1) | (own >>> 1) | (left >>> 31)) & lastWordMask;
      }
      if (ring % 2 === 1) before.set(words);
      for (let at = stride; at < words.length; at++) {
        words[at] |= before[at - stride];
        words[at - stride] |= before[at];
      }
    }
    return result;
  }
}
