import { heapScratch, type Scratch } from '../../../kernels/scratch.js';
import { type Box, cornerAfter, type MergedMesh } from '../../../model/merged-mesh.js';
import { connectedComponents, DisjointSets, type Edges } from './edges.js';
import { IntList } from './int-list.js';
import type { Reading } from './reading.js';

const SAMPLES_PER_CELL = 1.5;
/** How far past the frame the grid reaches, as a share of its diagonal. */
const OVERHANG = 0.1;

/** A grid of cubic cells in which pieces that share a cell, or lie in neighbouring ones, are joined. */
class ContactGrid {
  readonly groups: DisjointSets;
  /** By piece: its cells, and the lowest row that it reaches. */
  readonly sizes: Uint32Array;
  readonly lowestRows: Uint16Array;
  /** The piece in each cell, plus 1. An empty layer surrounds the grid. */
  private readonly cells: Int32Array;
  private readonly filled: IntList;
  private readonly sides: number[];
  /** The vertices, in cells. */
  private readonly points: Float64Array;
  /** Of the triangle in hand. */
  private readonly lengths = new Float64Array(3);

  constructor(
    private readonly mesh: MergedMesh,
    frame: Box,
    cellSize: number,
    scratch: Scratch,
  ) {
    this.sides = frame.max.map(
      (high, axis) => Math.ceil((high - frame.min[axis] + OVERHANG * frame.diagonal) / cellSize) + 3,
    );
    const cellCount = this.sides[0] * this.sides[1] * this.sides[2];
    this.cells = scratch.i32(cellCount);
    this.points = scratch.f64(mesh.positions.length);
    for (let at = 0; at < this.points.length; at++) {
      const cells = (mesh.positions[at] - frame.min[at % 3]) / cellSize;
      this.points[at] = 1 + Math.min(this.sides[at % 3] - 3, Math.max(0, cells));
    }
    this.filled = new IntList(scratch);
    this.groups = new DisjointSets(mesh.triangleCount, scratch);
    this.sizes = scratch.u32(mesh.triangleCount);
    this.lowestRows = scratch.u16(mesh.triangleCount).fill(0xffff);
  }

  private measureSides(triangle: number): void {
    const { points } = this;
    for (let k = 0; k < 3; k++) {
      const from = this.mesh.indices[triangle * 3 + k] * 3;
      const to = this.mesh.indices[cornerAfter(triangle * 3 + k)] * 3;
      const x = points[to] - points[from];
      const y = points[to + 1] - points[from + 1];
      const z = points[to + 2] - points[from + 2];
      this.lengths[k] = Math.sqrt(x * x + y * y + z * z);
    }
  }

  /** Samples a triangle in rows parallel to its shortest side, so that a long sliver costs little. */
  add(triangle: number, piece: number): void {
    const { points: p, cells, sides, lengths } = this;
    this.measureSides(triangle);
    const { indices } = this.mesh;
    let base = triangle * 3;
    for (let k = 1; k < 3; k++) if (lengths[k] < lengths[base % 3]) base = triangle * 3 + k;
    const next = cornerAfter(base);
    const left = indices[base] * 3;
    const right = indices[next] * 3;
    const apex = indices[cornerAfter(next)] * 3;
    const rows = Math.ceil(SAMPLES_PER_CELL * Math.max(lengths[next % 3], lengths[(next + 1) % 3])) || 1;
    const width = SAMPLES_PER_CELL * lengths[base % 3];
    this.lowestRows[piece] = Math.min(this.lowestRows[piece], p[left + 1], p[right + 1], p[apex + 1]);
    for (let row = 0; row <= rows; row++) {
      const share = row / rows;
      const columns = Math.ceil(width * share) || 1;
      const x = p[apex] + (p[left] - p[apex]) * share;
      const y = p[apex + 1] + (p[left + 1] - p[apex + 1]) * share;
      const z = p[apex + 2] + (p[left + 2] - p[apex + 2]) * share;
      const dx = ((p[right] - p[left]) * share) / columns;
      const dy = ((p[right + 1] - p[left + 1]) * share) / columns;
      const dz = ((p[right + 2] - p[left + 2]) * share) / columns;
      for (let column = 0; column <= columns; column++) {
        const cell =
          ((x + dx * column) | 0) + sides[0] * (((y + dy * column) | 0) + sides[1] * ((z + dz * column) | 0));
        if (cells[cell] === piece + 1) continue;
        if (cells[cell] === 0) {
          this.filled.push(cell);
          this.sizes[piece]++;
        } else this.groups.union(cells[cell] - 1, piece);
        cells[cell] = piece + 1;
      }
    }
  }

  /** Every contact has a side that is not `body`, so the cells of that group need no search. */
  joinNeighbours(body: number): void {
    const { cells, sides, groups } = this;
    const steps = Array.from(
      { length: 27 },
      (_, k) => (k % 3) - 1 + sides[0] * ((Math.floor(k / 3) % 3) - 1 + sides[1] * (Math.floor(k / 9) - 1)),
    );
    const filled = this.filled.view();
    for (let at = 0; at < filled.length; at++) {
      const cell = filled[at];
      const piece = cells[cell] - 1;
      if (groups.rootOf(piece) === groups.rootOf(body)) continue;
      for (let k = 0; k < steps.length; k++)
        if (cells[cell + steps[k]] > 0) groups.union(cells[cell + steps[k]] - 1, piece);
    }
  }

  /** The groups that the pieces have formed, the largest first. */
  bodies(pieces: readonly number[]): { piece: number; size: number; lowestRow: number }[] {
    const byRoot = new Map<number, { piece: number; size: number; lowestRow: number }>();
    for (const piece of pieces) {
      const root = this.groups.rootOf(piece);
      const { size, lowestRow } = byRoot.get(root) ?? { size: 0, lowestRow: Infinity };
      byRoot.set(root, {
        piece,
        size: size + this.sizes[piece],
        lowestRow: Math.min(lowestRow, this.lowestRows[piece]),
      });
    }
    return [...byRoot.values()].sort((a, b) => b.size - a.size);
  }
}

/** The ground is y = 0 for an asset that is bedded into it, and otherwise the asset's lowest point. */
export function groundHeight({ min, max }: Box): number {
  return min[1] < 0 && -min[1] < 0.25 * (max[1] - min[1]) ? 0 : min[1];
}

/** Pieces that touch neither the largest one nor the ground, on a grid of `divisions` to the frame's diagonal. */
export function countFloatingPieces(
  mesh: MergedMesh,
  { welded }: Edges,
  frame: Box,
  divisions: number,
  scratch = heapScratch,
): Reading {
  const pieceOfTriangle = connectedComponents(welded, mesh.positions.length / 3, scratch);
  const pieces = [...pieceOfTriangle.filter((piece, triangle) => piece === triangle)];
  if (pieces.length === 1) return { figure: 0 };
  const cellSize = frame.diagonal / divisions;
  const grid = new ContactGrid(mesh, frame, cellSize, scratch);
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) grid.add(triangle, pieceOfTriangle[triangle]);
  const touching = grid.bodies(pieces);
  if (touching.length > 1) grid.joinNeighbours(touching[0].piece);
  const groundRow = 3 + (groundHeight(frame) - frame.min[1]) / cellSize;
  const floating = grid
    .bodies(pieces)
    .slice(1)
    .filter(({ lowestRow }) => lowestRow > groundRow);
  return { figure: floating.length, culprit: floating[0]?.piece };
}
