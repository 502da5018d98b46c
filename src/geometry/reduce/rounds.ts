import { kernels } from '../../kernels/kernels.js';
import { borrowing, kernelMemory } from '../../kernels/memory.js';
import type { Scratch } from '../../kernels/scratch.js';
import { FOLD, KEEP_ALL, MOVE_BORDERS } from '../../kernels/shared.js';
import {
  copyMesh,
  drawnTriangles,
  type Mesh,
  NONE,
  TAG_PART,
  TAG_STRIDE,
  triangleCountOf,
  triangleOf,
} from '../mesh.js';
import { MeshEditor } from '../repair/editor.js';
import { findTwins } from '../topology.js';
import { thickenWalls } from './thicken.js';
import { dropVoids } from './voids.js';

export interface CollapseOptions {
  /** Drawn triangles. */
  readonly budget: number;
  /** How often each part is drawn. */
  readonly copies: ArrayLike<number>;
  /** Keeps open borders exactly, if they take no more than half of the budget. */
  readonly lockBorders: boolean;
  /** Metres. Goes on below the budget while the error stays under this. */
  readonly tolerance?: number;
}

export interface Reduction {
  readonly mesh: Mesh;
  /** How many handles were cut. */
  readonly cuts: number;
  readonly keptBorders: boolean;
}

const MOST_ROUNDS = 200;
/** Rounds in a row that may gain nothing before a rule is given up. Cutting a loop gains only in the next one. */
const MOST_STALLS = 3;

/**
 * Collapses edges in rounds of about half the triangles. Each round measures afresh: with one set of quadrics, a
 * bolt that is long gone would go on pinning a vertex to the middle of a flat panel.
 */
export function collapseInRounds(mesh: Mesh, options: CollapseOptions, scratch: Scratch): Reduction {
  return borrowing(() => {
    const reduction = collapseInKernels(mesh, options, scratch);
    return { ...reduction, mesh: copyMesh(reduction.mesh, scratch) };
  });
}

function collapseInKernels(mesh: Mesh, options: CollapseOptions, scratch: Scratch): Reduction {
  const { budget, tolerance } = options;
  const { mendSlivers, collapseRound } = kernels();
  const copies = kernelMemory().i32(options.copies.length);
  copies.set(options.copies);
  const editor = new MeshEditor(mesh, 16 + (triangleCountOf(mesh) >> 3));
  mendSlivers();
  const before = drawnTriangles(editor.view(), copies);
  let relaxation =
    options.lockBorders && drawnBorderEdges(mesh, copies, scratch) <= budget / 2 ? KEEP_ALL : MOVE_BORDERS;
  let drawn = before;
  let cuts = 0;
  const runRound = (excess: number, limit: number): void => {
    cuts += editor.withQuadrics((twins) => collapseRound(twins, copies.byteOffset, excess, relaxation, limit));
    drawn = drawnTriangles(editor.view(), copies);
  };
  // Far over the budget, the free collapses go first anyway, and their own round costs less on what is left.
  const isFarOver = drawn > 2 * budget;
  if (tolerance && !isFarOver) runRound(Infinity, tolerance);
  for (let round = 0, least = drawn, stalls = 0; drawn > budget && relaxation <= FOLD && round < MOST_ROUNDS; round++) {
    const excess = drawn - budget;
    runRound(excess < budget * 0.2 ? excess : Math.min(excess * 0.85, drawn * 0.55), Infinity);
    stalls = drawn < least ? 0 : stalls + 1;
    least = Math.min(least, drawn);
    if (stalls < MOST_STALLS) continue;
    relaxation++;
    stalls = 0;
  }
  if (tolerance && isFarOver) runRound(Infinity, tolerance);
  if (drawn > budget) dropLastTriangles(editor, drawn - budget, copies);
  if (drawn < before && triangleCountOf(editor.view()) > 0) {
    thickenWalls(editor, scratch);
    dropVoids(editor, scratch);
  }
  return { mesh: editor.view(), cuts, keptBorders: relaxation === KEEP_ALL };
}

/** The last resort, for a tangle in which no edge can collapse at all. */
function dropLastTriangles(editor: MeshEditor, excess: number, copies: ArrayLike<number>): void {
  const mesh = editor.view();
  for (let triangle = triangleCountOf(mesh) - 1, left = excess; left > 0; triangle--) {
    left -= copies[mesh.tags[triangle * TAG_STRIDE + TAG_PART]];
    kernels().removeTriangle(triangle);
  }
  kernels().compact();
}

export function drawnBorderEdges(mesh: Mesh, copies: ArrayLike<number>, scratch: Scratch): number {
  const mark = scratch.mark();
  const twins = findTwins(mesh, scratch);
  let count = 0;
  for (let corner = 0; corner < twins.length; corner++) {
    if (twins[corner] === NONE) count += copies[mesh.tags[triangleOf(corner) * TAG_STRIDE + TAG_PART]];
  }
  scratch.release(mark);
  return count;
}
