import type { Scratch } from '../../kernels/scratch.js';
import type { Vec3 } from '../../model/model.js';
import type { Bounds } from '../measure.js';
import { NONE } from '../mesh.js';
import { NORMAL, SOUP_STRIDE, type Soup } from './soup.js';

const MAX_CELLS = 150_000;
/** Empty cells round the mesh. The odd fraction keeps rows of cell centres off its edges and diagonals. */
const MARGINS: Vec3 = [1.37, 1.43, 1.59];
/** Of the six rays along the axes, how many must start inside: a box with no floor is solid, and so is an open pipe. */
const INSIDE_VOTES = 4;

const SOLID = 0;
const SURFACE = 1;
const AIR = 2;

/** The cell size nearest to the wanted one that keeps the grid small. */
export function cellSizeFor({ min, max }: Bounds, wanted: number): number {
  const cellsAt = (size: number): number => max.reduce((cells, high, k) => cells * ((high - min[k]) / size + 4), 1);
  let size = wanted;
  while (cellsAt(size) > MAX_CELLS) size *= 1.1;
  return size;
}

/** Tells how far a point lies out in the open air, for a mesh that may be open or made of overlapping parts. */
export class Field {
  private readonly origin: Float64Array;
  private readonly counts: Int32Array;
  private readonly strides: Int32Array;
  private readonly states: Uint8Array;
  /** 3 a cell: a point of the surface in it or, for air, about the nearest one. */
  private readonly nearest: Float32Array;

  constructor(
    soup: Soup,
    { min, max }: Bounds,
    readonly cell: number,
    scratch: Scratch,
  ) {
    this.origin = scratch.f64(3);
    this.counts = scratch.i32(3);
    this.strides = scratch.i32(4).fill(1);
    for (let axis = 0; axis < 3; axis++) {
      this.origin[axis] = min[axis] - MARGINS[axis] * cell;
      this.counts[axis] = Math.floor((max[axis] - this.origin[axis]) / cell) + 2;
      this.strides[axis + 1] = this.strides[axis] * this.counts[axis];
    }
    const cells = this.strides[3];
    this.states = scratch.u8(cells);
    this.nearest = scratch.f32(cells * 3);
    const mark = scratch.mark();
    const queue = scratch.i32(cells);
    this.markSurface(soup, scratch.f64(3));
    this.floodAir(this.countInsideRays(soup, scratch), queue);
    this.spreadNearest(queue, scratch.f32(cells).fill(Infinity));
    scratch.release(mark);
  }

  /** Reads a point from `probe[0..2]`. Writes its distance from the solid to `probe[3]`. */
  measure(probe: Float64Array): void {
    const cell = this.cellAt(probe);
    const x = probe[0] - this.nearest[cell * 3];
    const y = probe[1] - this.nearest[cell * 3 + 1];
    const z = probe[2] - this.nearest[cell * 3 + 2];
    probe[3] = this.states[cell] === AIR ? Math.sqrt(x * x + y * y + z * z) : 0;
  }

  /** The surface point nearest to a point in the air. */
  footOf(point: Vec3): Vec3 {
    const at = this.cellAt(Float64Array.from(point)) * 3;
    return [this.nearest[at], this.nearest[at + 1], this.nearest[at + 2]];
  }

  private cellAt(point: Float64Array): number {
    const { origin, counts, cell } = this;
    const x = Math.max(0, Math.min(counts[0] - 1, ((point[0] - origin[0]) / cell) | 0));
    const y = Math.max(0, Math.min(counts[1] - 1, ((point[1] - origin[1]) / cell) | 0));
    const z = Math.max(0, Math.min(counts[2] - 1, ((point[2] - origin[2]) / cell) | 0));
    return x + counts[0] * (y + counts[1] * z);
  }

  private markSurface(soup: Soup, point: Float64Array): void {
    const spacing = 0.7 * this.cell;
    for (let at = 0; at < soup.length; at += SOUP_STRIDE) {
      // Rows run from a tip to the shortest side, so that a sliver costs little.
      let tip = 0;
      let shortest = Infinity;
      let longest = 0;
      for (let k = 0; k < 3; k++) {
        const a = at + ((k + 1) % 3) * 3;
        const b = at + ((k + 2) % 3) * 3;
        const x = soup[a] - soup[b];
        const y = soup[a + 1] - soup[b + 1];
        const z = soup[a + 2] - soup[b + 2];
        const length = Math.sqrt(x * x + y * y + z * z);
        if (length < shortest) tip = k;
        shortest = Math.min(shortest, length);
        longest = Math.max(longest, length);
      }
      const left = at + ((tip + 1) % 3) * 3;
      const right = at + ((tip + 2) % 3) * 3;
      const rows = Math.ceil(longest / spacing) || 1;
      for (let row = 0; row <= rows; row++) {
        const columns = Math.ceil((shortest * row) / rows / spacing);
        for (let column = 0; column <= columns; column++) {
          for (let axis = 0; axis < 3; axis++) {
            const base = soup[left + axis] + ((soup[right + axis] - soup[left + axis]) * column) / (columns || 1);
            point[axis] = soup[at + tip * 3 + axis] + ((base - soup[at + tip * 3 + axis]) * row) / rows;
          }
          const cell = this.cellAt(point);
          this.states[cell] = SURFACE;
          for (let axis = 0; axis < 3; axis++) this.nearest[cell * 3 + axis] = point[axis];
        }
      }
    }
  }

  /** For each cell, how many of its six rays leave more solids than they enter. */
  private countInsideRays(soup: Soup, scratch: Scratch): Uint8Array {
    const { counts, strides } = this;
    const votes = scratch.u8(strides[3]);
    const entries = scratch.i32(strides[3]);
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      entries.fill(0);
      for (let at = 0; at < soup.length; at += SOUP_STRIDE) this.markCrossings(soup, at, axis, entries);
      for (let line = 0; line < counts[u] * counts[v]; line++) {
        const first = (line % counts[u]) * strides[u] + ((line / counts[u]) | 0) * strides[v];
        const end = first + counts[axis] * strides[axis];
        let total = 0;
        for (let cell = first; cell < end; cell += strides[axis]) total += entries[cell];
        for (let cell = first, entered = 0; cell < end; cell += strides[axis]) {
          entered += entries[cell];
          votes[cell] += (entered > 0 ? 1 : 0) + (entered > total ? 1 : 0);
        }
      }
    }
    return votes;
  }

  /** Where a row of cell centres along `axis` crosses the triangle, adds 1 if it enters there and -1 if it leaves. */
  private markCrossings(soup: Soup, at: number, axis: number, entries: Int32Array): void {
    const { origin, cell, strides } = this;
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const au = (soup[at + u] - origin[u]) / cell - 0.5;
    const av = (soup[at + v] - origin[v]) / cell - 0.5;
    const bu = (soup[at + 3 + u] - soup[at + u]) / cell;
    const bv = (soup[at + 3 + v] - soup[at + v]) / cell;
    const cu = (soup[at + 6 + u] - soup[at + u]) / cell;
    const cv = (soup[at + 6 + v] - soup[at + v]) / cell;
    const area = bu * cv - bv * cu;
    if (area === 0) return;
    for (let j = Math.ceil(av + Math.min(0, bv, cv)); j <= av + Math.max(0, bv, cv); j++) {
      for (let i = Math.ceil(au + Math.min(0, bu, cu)); i <= au + Math.max(0, bu, cu); i++) {
        const b = ((i - au) * cv - (j - av) * cu) / area;
        const c = (bu * (j - av) - bv * (i - au)) / area;
        if (b < 0 || c < 0 || b + c > 1) continue;
        const height = soup[at + axis] * (1 - b - c) + soup[at + 3 + axis] * b + soup[at + 6 + axis] * c;
        const step = Math.floor((height - origin[axis]) / cell);
        entries[i * strides[u] + j * strides[v] + step * strides[axis]] += soup[at + NORMAL + axis] < 0 ? 1 : -1;
      }
    }
  }

  /** A row's end borders on the next row's start, which does no harm: both lie in the margin. */
  private neighbour(cell: number, side: number): number {
    const next = side & 1 ? cell + this.strides[side >> 1] : cell - this.strides[side >> 1];
    return next < 0 || next >= this.states.length ? NONE : next;
  }

  /** Air is what can be reached from outside, so a sealed cavity counts as solid. */
  private floodAir(votes: Uint8Array, queue: Int32Array): void {
    const { states } = this;
    states[0] = AIR;
    for (let head = 0, tail = 1; head < tail; head++) {
      for (let side = 0; side < 6; side++) {
        const next = this.neighbour(queue[head], side);
        if (next === NONE || states[next] !== SOLID) continue;
        if (votes[next] >= INSIDE_VOTES) this.capHole(next);
        else {
          states[next] = AIR;
          queue[tail++] = next;
        }
      }
    }
  }

  /** Where air meets the inside with no surface between, the cell's centre stands in for the missing face. */
  private capHole(cell: number): void {
    this.states[cell] = SURFACE;
    for (let axis = 0; axis < 3; axis++) {
      const step = ((cell / this.strides[axis]) | 0) % this.counts[axis];
      this.nearest[cell * 3 + axis] = this.origin[axis] + (step + 0.5) * this.cell;
    }
  }

  /** Breadth first from the surface: each cell of air takes the best of its finished neighbours' points. */
  private spreadNearest(queue: Int32Array, squares: Float32Array): void {
    const { states, nearest, origin, counts, strides, cell: size } = this;
    let tail = 0;
    for (let cell = 0; cell < states.length; cell++) if (states[cell] === SURFACE) queue[tail++] = cell;
    for (let head = 0; head < tail; head++) {
      const cell = queue[head];
      const line = (cell / counts[0]) | 0;
      const layer = (line / counts[1]) | 0;
      const column = cell - line * counts[0];
      const row = line - layer * counts[1];
      const x = origin[0] + (column + 0.5) * size - nearest[cell * 3];
      const y = origin[1] + (row + 0.5) * size - nearest[cell * 3 + 1];
      const z = origin[2] + (layer + 0.5) * size - nearest[cell * 3 + 2];
      for (let side = 0; side < 6; side++) {
        const axis = side >> 1;
        if ((axis === 0 ? column : axis === 1 ? row : layer) === (side & 1 ? counts[axis] - 1 : 0)) continue;
        const next = side & 1 ? cell + strides[axis] : cell - strides[axis];
        if (states[next] !== AIR) continue;
        const along = axis === 0 ? x : axis === 1 ? y : z;
        const square = x * x + y * y + z * z + size * (size + 2 * (side & 1 ? along : -along));
        if (square >= squares[next]) continue;
        if (squares[next] === Infinity) queue[tail++] = next;
        squares[next] = square;
        for (let k = 0; k < 3; k++) nearest[next * 3 + k] = nearest[cell * 3 + k];
      }
    }
  }
}
