// The gates work out topology for themselves, from what is saved, and trust nothing that the pipeline knew.
import { heapScratch, type Scratch } from '../../../kernels/scratch.js';
import { cornerAfter, type Triangles } from '../../../model/merged-mesh.js';

/** Positions that round to the same micrometre are one. */
const WELD_STEPS_PER_METRE = 1e6;

/** For each record of `stride` integers, the number of the first record that equals it. */
export function firstEqual(keys: Int32Array, stride: number, scratch: Scratch): Uint32Array {
  const firsts = scratch.u32(keys.length / stride);
  const mark = scratch.mark();
  const mask = (1 << (33 - Math.clz32(firsts.length))) - 1;
  const slots = scratch.i32(mask + 1).fill(-1);
  for (let record = 0; record < firsts.length; record++) {
    let hash = 0;
    for (let k = 0; k < stride; k++) hash = Math.imul(hash ^ (hash >>> 16) ^ keys[record * stride + k], 0x9e3779b1);
    let slot = (hash ^ (hash >>> 16)) & mask;
    for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
      let k = 0;
      while (k < stride && keys[slots[slot] * stride + k] === keys[record * stride + k]) k++;
      if (k === stride) break;
    }
    if (slots[slot] < 0) slots[slot] = record;
    firsts[record] = slots[slot];
  }
  scratch.release(mark);
  return firsts;
}

/** Disjoint sets of the numbers below `count`. */
export class DisjointSets {
  private readonly parents: Uint32Array;

  constructor(count: number, scratch: Scratch) {
    this.parents = scratch.u32(count);
    for (let member = 0; member < count; member++) this.parents[member] = member;
  }

  rootOf(member: number): number {
    const { parents } = this;
    let root = member;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }

  union(a: number, b: number): void {
    this.parents[this.rootOf(b)] = this.rootOf(a);
  }
}

/** Gives corners with equal keys the same vertex. */
export function weld(indices: Uint32Array, keys: Int32Array, stride: number, scratch: Scratch): Uint32Array {
  const firsts = firstEqual(keys, stride, scratch);
  const welded = scratch.u32(indices.length);
  for (let corner = 0; corner < indices.length; corner++) welded[corner] = firsts[indices[corner]];
  return welded;
}

function weldPositions({ positions, indices }: Triangles, scratch: Scratch): Uint32Array {
  const keys = scratch.i32(positions.length);
  for (let at = 0; at < keys.length; at++) keys[at] = Math.round(positions[at] * WELD_STEPS_PER_METRE);
  return weld(indices, keys, 3, scratch);
}

/** For each triangle, the first triangle of the piece to which shared vertices join it. */
export function connectedComponents(welded: Uint32Array, vertexCount: number, scratch = heapScratch): Uint32Array {
  const groups = new DisjointSets(vertexCount, scratch);
  for (let corner = 0; corner < welded.length; corner++) groups.union(welded[corner - (corner % 3)], welded[corner]);
  const roots = scratch.i32(welded.length / 3);
  for (let triangle = 0; triangle < roots.length; triangle++) roots[triangle] = groups.rootOf(welded[triangle * 3]);
  return firstEqual(roots, 1, scratch);
}

/** An edge is numbered by the first corner that starts it. `uses` and `balances` are read at that number. */
export interface Edges {
  /** A vertex for each corner, after welding. */
  readonly welded: Uint32Array;
  readonly edgeOfCorner: Uint32Array;
  readonly uses: Uint32Array;
  /** Uses in one direction, less those in the other. */
  readonly balances: Int32Array;
  /** For each corner, the triangle across its edge; -1 unless there is exactly one, and it is wound to match. */
  readonly neighbours: Int32Array;
}

export function edgesOf(welded: Uint32Array, scratch: Scratch): Edges {
  const ends = scratch.i32(welded.length * 2);
  for (let corner = 0; corner < welded.length; corner++) {
    ends[corner * 2] = Math.min(welded[corner], welded[cornerAfter(corner)]);
    ends[corner * 2 + 1] = Math.max(welded[corner], welded[cornerAfter(corner)]);
  }
  const edgeOfCorner = firstEqual(ends, 2, scratch);
  const uses = scratch.u32(welded.length);
  const balances = scratch.i32(welded.length);
  for (let corner = 0; corner < welded.length; corner++) {
    uses[edgeOfCorner[corner]]++;
    balances[edgeOfCorner[corner]] += welded[corner] < welded[cornerAfter(corner)] ? 1 : -1;
  }
  const neighbours = scratch.i32(welded.length).fill(-1);
  for (let corner = 0; corner < welded.length; corner++) {
    const edge = edgeOfCorner[corner];
    if (edge === corner || uses[edge] !== 2 || balances[edge] !== 0) continue;
    neighbours[corner] = edge / 3;
    neighbours[edge] = corner / 3;
  }
  return { welded, edgeOfCorner, uses, balances, neighbours };
}

export const findEdges = (triangles: Triangles, scratch = heapScratch): Edges =>
  edgesOf(weldPositions(triangles, scratch), scratch);
