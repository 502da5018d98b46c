import { NONE } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import type { Stencil } from './stencil.js';

/**
 * The free cells of a page, a bit each. Level k has a bit wherever 2^k free cells start, so two look-ups test a span
 * of any length at 32 positions at once.
 */
export class Grid {
  private readonly words: number;
  /** Words in a level of one row: one more than it needs, always zero, so that a shifted read stays inside. */
  private readonly stride: number;
  private readonly levels: number;
  private readonly free: Int32Array;
  /** For each row, how many of its levels have a bit. */
  private readonly depths: Uint8Array;

  /** @param side In cells, a multiple of 32. */
  constructor(
    readonly side: number,
    scratch: Scratch,
  ) {
    this.words = side / 32;
    this.stride = this.words + 1;
    this.levels = levelOf(side) + 1;
    this.free = scratch.i32(side * this.levels * this.stride);
    this.depths = scratch.u8(side);
  }

  clear(): void {
    const size = this.levels * this.stride;
    this.free.fill(-1, 0, this.words);
    this.depths.fill(this.levels);
    this.deriveLevels(0, 0, this.words - 1);
    for (let row = 1; row < this.side; row++) this.free.copyWithin(row * size, 0, size);
  }

  /** The first cell, row by row up to `lastRow`, at which the stencil's corner can go; or NONE. */
  findRoom(stencil: Stencil, lastRow: number): number {
    const { side, depths } = this;
    const { spans, spanCount } = stencil;
    const lastColumn = side - stencil.width;
    const lastWord = lastColumn >> 5;
    const longestRow = spans[stencil.longestSpan * 3];
    const longestLevel = levelOf(spans[stencil.longestSpan * 3 + 2]);
    // The span that ruled out one place usually rules out the next.
    let blocker = stencil.longestSpan;
    for (let row = 0; row <= lastRow; row++) {
      if (depths[row + longestRow] <= longestLevel) continue;
      for (let word = 0; word <= lastWord; word++) {
        let fits = this.fitsAt(spans, stencil.longestSpan, row, word);
        if (word === lastWord) fits &= -1 >>> (31 - (lastColumn & 31));
        if (fits === 0) continue;
        fits &= this.fitsAt(spans, blocker, row, word);
        for (let k = 0; k < spanCount && fits !== 0; k++) {
          // From both ends inward: the top and the bottom say the most.
          const span = k & 1 ? spanCount - 1 - (k >> 1) : k >> 1;
          fits &= this.fitsAt(spans, span, row, word);
          if (fits === 0) blocker = span;
        }
        if (fits !== 0) return row * side + word * 32 + levelOf(fits & -fits);
      }
    }
    return NONE;
  }

  occupy({ spans, spanCount, width, height }: Stencil, column: number, row: number): void {
    const { free } = this;
    for (let at = 0; at < spanCount * 3; at += 3) {
      const base = (row + spans[at]) * this.levels * this.stride;
      const first = column + spans[at + 1];
      const last = first + spans[at + 2] - 1;
      for (let word = first >> 5; word <= last >> 5; word++) {
        const from = word === first >> 5 ? -1 << (first & 31) : -1;
        const to = word === last >> 5 ? -1 >>> (31 - (last & 31)) : -1;
        free[base + word] &= ~(from & to);
      }
    }
    for (let k = 0; k < height; k++) this.deriveLevels(row + k, column, (column + width - 1) >> 5);
  }

  /** A bit for each of a word's 32 columns: whether the span is free when the stencil's corner is there. */
  private fitsAt(spans: Int32Array, span: number, row: number, word: number): number {
    const start = spans[span * 3 + 1];
    const length = spans[span * 3 + 2];
    const level = levelOf(length);
    const base = ((row + spans[span * 3]) * this.levels + level) * this.stride + word;
    return bitsAt(this.free, base, start) & bitsAt(this.free, base, start + length - (1 << level));
  }

  /** Brings a row's higher levels up to date after a change from `firstColumn` to `lastWord`. */
  private deriveLevels(row: number, firstColumn: number, lastWord: number): void {
    const { free, stride, words } = this;
    let depth = 1;
    for (let level = 1; level < this.depths[row]; level++) {
      const below = (row * this.levels + level - 1) * stride;
      const half = 1 << (level - 1);
      for (let word = Math.max(0, firstColumn - 2 * half) >> 5; word <= lastWord; word++) {
        free[below + stride + word] =
          word + (half >> 5) < words ? free[below + word] & bitsAt(free, below + word, half) : 0;
      }
      for (let word = words - 1; word >= 0 && depth <= level; word--)
        if (free[below + stride + word] !== 0) depth = level + 1;
    }
    this.depths[row] = depth;
  }
}

const levelOf = (length: number): number => 31 - Math.clz32(length);

function bitsAt(bits: Int32Array, base: number, offset: number): number {
  const at = base + (offset >> 5);
  return (bits[at] >>> (offset & 31)) | ((bits[at + 1] << 1) << (31 - (offset & 31)));
}
