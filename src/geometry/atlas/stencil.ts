import type { Scratch } from '../scratch.js';
import type { Outlines } from './outlines.js';

/** More than any winding number, so that an edge's margin is never cancelled by one. */
const MARGIN_WEIGHT = 1024;

/** The cells that one island covers, with its half of the padding. Islands whose stencils are apart keep the gap. */
export class Stencil {
  /** In cells, before any turn. */
  columns = 0;
  rows = 0;
  /** The stencil as `turn` last left it: its size, and 3 a run of covered cells (row, start, length). */
  width = 0;
  height = 0;
  readonly spans: Int32Array;
  spanCount = 0;
  longestSpan = 0;
  cellCount = 0;
  /** The mean row of the covered cells, times `cellCount`. */
  rowSum = 0;
  private readonly cover: Int32Array;
  /** Runs along the rows, then from `columnRuns` on, along the columns. */
  private readonly runs: Int32Array;
  private columnRuns = 0;
  private runsEnd = 0;

  /**
   * @param sizes 2 an island: cells per metre along its width and its height.
   * @param margin In cells.
   */
  constructor(
    private readonly outlines: Outlines,
    private readonly sizes: Float64Array,
    private readonly margin: number,
    private readonly side: number,
    scratch: Scratch,
  ) {
    this.cover = scratch.i32((side + 1) * (side + 1));
    this.runs = scratch.i32(3 * side * (side + 1));
    this.spans = scratch.i32((3 * side * (side + 1)) / 2);
  }

  /** False if the island is larger than the page. */
  draw(island: number): boolean {
    const { outlines, sizes, margin } = this;
    this.columns = Math.ceil(outlines.widths[island] * sizes[island * 2] + 2 * margin);
    this.rows = Math.ceil(outlines.heights[island] * sizes[island * 2 + 1] + 2 * margin);
    if (!(this.columns <= this.side && this.rows <= this.side)) return false;
    const { cover, columns, rows } = this;
    cover.fill(0, 0, (columns + 1) * (rows + 1));
    for (let edge = outlines.starts[island]; edge < outlines.starts[island + 1]; edge++) this.drawEdge(island, edge);
    // Each row's steps sum to zero, so one running sum serves them all and leaves an empty last column.
    for (let cell = 1; cell < (columns + 1) * rows; cell++) cover[cell] += cover[cell - 1];
    this.columnRuns = this.findRuns(0, rows, columns + 1, columns, 1);
    this.runsEnd = this.findRuns(this.columnRuns, columns, 1, rows, columns + 1);
    return true;
  }

  /** Lists the spans after `quarters` right-angle turns, each of which takes (x, y) to (rows - y, x). */
  turn(quarters: number): void {
    const { runs, spans } = this;
    const sideways = quarters & 1;
    const width = sideways ? this.rows : this.columns;
    const height = sideways ? this.columns : this.rows;
    const end = sideways ? this.runsEnd : this.columnRuns;
    let to = 0;
    let longest = 0;
    let cellCount = 0;
    let rowSum = 0;
    for (let at = sideways ? this.columnRuns : 0; at < end; at += 3, to += 3) {
      const length = runs[at + 2];
      spans[to] = quarters < 2 ? runs[at] : height - 1 - runs[at];
      spans[to + 1] = quarters === 1 || quarters === 2 ? width - runs[at + 1] - length : runs[at + 1];
      spans[to + 2] = length;
      if (length > spans[longest + 2]) longest = to;
      cellCount += length;
      rowSum += length * spans[to];
    }
    this.width = width;
    this.height = height;
    this.spanCount = to / 3;
    this.longestSpan = longest / 3;
    this.cellCount = cellCount;
    this.rowSum = rowSum;
  }

  /** Adds steps to `cover`: one where the edge crosses a row's middle, and a pair around all within the margin of it. */
  private drawEdge(island: number, edge: number): void {
    const { cover, margin, columns, sizes } = this;
    const { edges } = this.outlines;
    const downward = edges[edge * 4 + 3] > edges[edge * 4 + 1];
    const top = downward ? edge * 4 : edge * 4 + 2;
    const bottom = downward ? edge * 4 + 2 : edge * 4;
    const x0 = edges[top] * sizes[island * 2] + margin;
    const y0 = edges[top + 1] * sizes[island * 2 + 1] + margin;
    const y1 = edges[bottom + 1] * sizes[island * 2 + 1] + margin;
    const dx = edges[bottom] * sizes[island * 2] + margin - x0;
    const dy = Math.max(y1 - y0, 1e-9);
    const slope = dx / dy;
    // Within a row, the margin reaches furthest sideways from the point of the edge this far from the row's middle.
    const lead = (margin * dx) / Math.sqrt(dx * dx + dy * dy) + (dx > 0 ? 0.5 : -0.5);
    const lastRow = Math.min(this.rows, Math.ceil(y1 + margin));
    for (let row = Math.max(0, (y0 - margin) | 0); row < lastRow; row++) {
      const at = row * (columns + 1);
      const middle = row + 0.5 - y0;
      for (let side = -1; side <= 1; side += 2) {
        let down = middle + side * lead;
        if (down < 0) down = 0;
        if (down > dy) down = dy;
        const outside = Math.abs(down - middle) - 0.5;
        const chord = Math.sqrt(Math.abs(margin * margin - (outside > 0 ? outside * outside : 0)));
        const column = (x0 + down * slope + side * chord) | 0;
        cover[at + (side < 0 ? column : Math.min(columns, column + 1))] -= side * MARGIN_WEIGHT;
      }
      if (y0 <= row + 0.5 && row + 0.5 < y1) cover[at + ((x0 + middle * slope) | 0)] += downward ? 1 : -1;
    }
  }

  private findRuns(first: number, lines: number, lineStep: number, length: number, step: number): number {
    const { cover, runs } = this;
    let to = first;
    for (let line = 0; line < lines; line++) {
      for (let along = 0, cell = line * lineStep; along < length; along++, cell += step) {
        if (cover[cell] === 0) continue;
        const start = along;
        for (; cover[cell] !== 0; cell += step) along++;
        runs[to++] = line;
        runs[to++] = start;
        runs[to++] = along - start;
      }
    }
    return to;
  }
}
