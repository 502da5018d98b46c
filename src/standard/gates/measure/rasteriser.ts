import { heapScratch } from '../../../kernels/scratch.js';

/** Turns triangles and lines into the cells of a grid. Points are 3 values each: x and y in cells, then a depth. */
export class Rasteriser {
  /** After `triangle`: its rows are `top` up to `bottom`, and its cells in row y are `starts[y]` up to `ends[y]`. */
  top = 0;
  bottom = 0;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** After `line`: x, y and so on for each cell. */
  readonly cells: Int32Array;
  /** After `interpolate`: the value at the centre of cell (x, y) is `plane[0] + x * plane[1] + y * plane[2]`. */
  readonly plane = new Float64Array(3);

  constructor(
    readonly points: Float64Array,
    readonly width: number,
    readonly height: number,
    scratch = heapScratch,
  ) {
    this.starts = scratch.i32(height);
    this.ends = scratch.i32(height);
    this.cells = scratch.i32(2 * (width + height + 2));
  }

  /** Takes the cells whose centres lie inside. Two triangles that share an edge never take the same cell. */
  triangle(a: number, b: number, c: number): void {
    const { points, starts, ends, width } = this;
    const aFirst = points[a * 3 + 1] <= points[b * 3 + 1];
    const upper = (aFirst ? a : b) * 3;
    const lower = (aFirst ? b : a) * 3;
    const high = points[c * 3 + 1] < points[upper + 1] ? c * 3 : upper;
    const low = points[c * 3 + 1] >= points[lower + 1] ? c * 3 : lower;
    const middle = (a + b + c) * 3 - high - low;
    const highY = points[high + 1] - 0.5;
    const middleY = points[middle + 1] - 0.5;
    const lowY = points[low + 1] - 0.5;
    this.top = Math.min(this.height, Math.max(0, Math.ceil(highY))) | 0;
    this.bottom = Math.min(this.height, Math.max(0, Math.ceil(lowY))) | 0;
    if (this.top >= this.bottom) return;
    const highX = points[high] - 0.5;
    const middleX = points[middle] - 0.5;
    const longSlope = (points[low] - points[high]) / (lowY - highY);
    const upperSlope = (points[middle] - points[high]) / (middleY - highY);
    const lowerSlope = (points[low] - points[middle]) / (lowY - middleY);
    for (let y = this.top; y < this.bottom; y++) {
      const long = highX + (y - highY) * longSlope;
      const short = y < middleY ? highX + (y - highY) * upperSlope : middleX + (y - middleY) * lowerSlope;
      const left = Math.min(long, short);
      const right = Math.max(long, short);
      starts[y] = left < 0 ? 0 : left > width ? width : Math.ceil(left);
      ends[y] = right < 0 ? 0 : right > width ? width : Math.ceil(right);
    }
  }

  /** Takes the cells that a line passes through, so that a sliver between centres still shows. Returns their count. */
  line(from: number, to: number): number {
    const { points, cells, width, height } = this;
    const startX = points[from * 3];
    const startY = points[from * 3 + 1];
    const dx = points[to * 3] - startX;
    const dy = points[to * 3 + 1] - startY;
    const steps = Math.min(2 * (width + height), Math.ceil(2 * Math.sqrt(dx * dx + dy * dy))) || 1;
    let length = 0;
    for (let step = 0; step <= steps; step++) {
      const x = startX + dx * (step / steps);
      const y = startY + dy * (step / steps);
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      if (length > 0 && cells[length - 2] === (x | 0) && cells[length - 1] === (y | 0)) continue;
      cells[length++] = x;
      cells[length++] = y;
    }
    return length >> 1;
  }

  /** Fits `plane` to a value that each vertex has at `values[vertex * stride + offset]`. */
  interpolate(
    a: number,
    b: number,
    c: number,
    values: Float64Array | Float32Array,
    stride: number,
    offset: number,
  ): void {
    const { points, plane } = this;
    const x1 = points[b * 3] - points[a * 3];
    const y1 = points[b * 3 + 1] - points[a * 3 + 1];
    const x2 = points[c * 3] - points[a * 3];
    const y2 = points[c * 3 + 1] - points[a * 3 + 1];
    const base = values[a * stride + offset];
    const rise1 = values[b * stride + offset] - base;
    const rise2 = values[c * stride + offset] - base;
    const inverse = 1 / (x1 * y2 - x2 * y1);
    plane[1] = (rise1 * y2 - rise2 * y1) * inverse;
    plane[2] = (rise2 * x1 - rise1 * x2) * inverse;
    plane[0] = base + (0.5 - points[a * 3]) * plane[1] + (0.5 - points[a * 3 + 1]) * plane[2];
  }

  /** Positive where the corners run from the x axis toward the y axis. */
  winding(a: number, b: number, c: number): number {
    const { points: p } = this;
    const area =
      (p[b * 3] - p[a * 3]) * (p[c * 3 + 1] - p[a * 3 + 1]) - (p[c * 3] - p[a * 3]) * (p[b * 3 + 1] - p[a * 3 + 1]);
    return area > 0 ? 1 : area < 0 ? -1 : 0;
  }
}
