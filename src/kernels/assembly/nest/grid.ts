// The free cells of an atlas page, a bit each. Level k has a bit wherever 2^k free cells start, so two look-ups test a
// span of any length at 64 positions at once.
import { bitsAt, bitsBetween, highestBit } from './bits';
import { SPAN, Span, Stencil } from './stencil';

const REMEMBERED = 1024;

@unmanaged
export class Grid {
  /** In cells, a multiple of 32 up to 1,024. */
  side: i32 = 0;
  /** Bytes in a level of one row: a word more than it needs, always zero, so that a shifted read stays inside. */
  stride: i32 = 0;
  levels: i32 = 0;
  free: usize = 0;
  /** For each level of each row, a bit for each of its words that is not zero. */
  liveWords: usize = 0;
  /** 2 a shape that was searched for: its hash, and how many rows had no room. A page only fills, so they never will. */
  searches: usize = 0;

  /** Takes its arrays from `start` on, and returns where they end. */
  layOut(side: i32, start: usize): usize {
    this.side = side;
    this.stride = (((side + 63) >> 6) + 1) << 3;
    this.levels = highestBit(side) + 1;
    this.free = start;
    this.liveWords = start + side * this.levels * this.stride;
    this.searches = this.liveWords + side * this.levels * 4;
    return this.searches + REMEMBERED * 8;
  }

  clear(): void {
    const rowBytes = this.levels * this.stride;
    memory.fill(this.searches, 0, REMEMBERED * 8);
    memory.fill(this.free, 0, rowBytes);
    for (let level = 0; level < this.levels; level++) {
      const last = this.side - (1 << level);
      for (let word = 0; word <= last >> 6; word++) {
        store<u64>(this.free + level * this.stride + (word << 3), bitsBetween(0, last, word));
      }
      store<i32>(this.liveWords + (level << 2), (2 << (last >> 6)) - 1);
    }
    for (let done = 1; done < this.side; done *= 2) {
      const rows = min(done, this.side - done);
      memory.copy(this.free + done * rowBytes, this.free, rows * rowBytes);
      memory.copy(this.liveWords + done * this.levels * 4, this.liveWords, rows * this.levels * 4);
    }
  }

  /** The first cell, row by row up to `lastRow`, at which the stencil's corner can go; or -1. */
  findRoom(stencil: Stencil, lastRow: i32): i32 {
    const slot = this.searches + ((stencil.shape >> 12) & (REMEMBERED - 1)) * 8;
    const firstRow = load<i32>(slot) === stencil.shape ? load<i32>(slot, 4) : 0;
    const cell = this.search(stencil, firstRow, lastRow);
    store<i32>(slot, stencil.shape);
    store<i32>(slot, cell < 0 ? max(firstRow, lastRow + 1) : cell / this.side, 4);
    return cell;
  }

  occupy(stencil: Stencil, column: i32, row: i32): void {
    for (let index = 0; index < stencil.spanCount; index++) {
      const span = changetype<Span>(stencil.spans + index * SPAN);
      this.occupyRun(row + span.row, column + span.start, span.length);
    }
  }

  occupyRun(row: i32, start: i32, length: i32): void {
    const levels = this.levels;
    const last = start + length - 1;
    let live = this.liveWords + row * levels * 4;
    let line = this.free + row * levels * this.stride;
    for (let level = 0; level < levels && load<i32>(live); level++, live += 4, line += this.stride) {
      const first = max(0, start + 1 - (1 << level));
      let emptied = 0;
      for (let word = first >> 6; word <= last >> 6; word++) {
        const left = load<u64>(line + (word << 3)) & ~bitsBetween(first, last, word);
        store<u64>(line + (word << 3), left);
        emptied |= i32(left === 0) << word;
      }
      store<i32>(live, load<i32>(live) & ~emptied);
    }
  }

  private search(stencil: Stencil, firstRow: i32, lastRow: i32): i32 {
    const count = stencil.spanCount;
    const longest = changetype<Span>(stencil.longest);
    const lastColumn = this.side - stencil.width;
    const allWords = (2 << (lastColumn >> 6)) - 1;
    // The span that ruled out one place usually rules out the next.
    let blocker = longest;
    const step = this.levels * 4;
    const shift = longest.start >> 6;
    let live = this.liveWords + this.lineOf(longest, firstRow) * 4;
    for (let row = firstRow; row <= lastRow; row++, live += step) {
      const near = load<i32>(live) >>> shift;
      for (let words = allWords & (near | (near >>> 1)); words !== 0; words &= words - 1) {
        const word = ctz(words);
        let fits = this.fitsAt(longest, row, word);
        if (fits === 0) continue;
        fits &= bitsBetween(0, lastColumn, word) & this.fitsAt(blocker, row, word);
        for (let k = 0; k < count && fits !== 0; k++) {
          // From both ends inward: the top and the bottom say the most.
          const span = changetype<Span>(stencil.spans + select(count - 1 - (k >> 1), k >> 1, k & 1) * SPAN);
          fits &= this.fitsAt(span, row, word);
          if (fits === 0) blocker = span;
        }
        if (fits !== 0) return row * this.side + (word << 6) + i32(ctz(fits));
      }
    }
    return -1;
  }

  @inline
  private lineOf(span: Span, row: i32): i32 {
    return (row + span.row) * this.levels + highestBit(span.length);
  }

  /** A bit for each of a word's 64 columns: whether the span is free when the stencil's corner is there. */
  @inline
  private fitsAt(span: Span, row: i32, word: i32): u64 {
    const line = this.free + this.lineOf(span, row) * this.stride + (word << 3);
    return bitsAt(line, span.start) & bitsAt(line, span.start + span.length - (1 << highestBit(span.length)));
  }
}
