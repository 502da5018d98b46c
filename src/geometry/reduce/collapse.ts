import {
  allocateMesh,
  drawnTriangles,
  type Mesh,
  NONE,
  TAG_PART,
  TAG_STRIDE,
  triangleCountOf,
  triangleOf,
  trimMesh,
  vertexCountOf,
} from '../mesh.js';
import { MeshEditor } from '../repair/editor.js';
import { mendSlivers } from '../repair/slivers.js';
import type { Scratch } from '../scratch.js';
import { findTwins } from '../topology.js';
import { FOLD, KEEP_ALL, MOVE_BORDERS, Round, type RoundOptions } from './round.js';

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

const MOST_ROUNDS = 200;

/** Reduces any mesh to the budget. */
export function collapse(mesh: Mesh, options: CollapseOptions, scratch: Scratch): Mesh {
  const most = Math.min(triangleCountOf(mesh), Math.floor(options.budget));
  const result = allocateMesh(most * 3, most, mesh.layout, scratch);
  const mark = scratch.mark();
  const reduced = collapseEdges(mesh, options, scratch);
  result.positions.set(reduced.positions);
  result.indices.set(reduced.indices);
  result.tags.set(reduced.tags);
  result.channels.set(reduced.channels);
  scratch.release(mark);
  return trimMesh(result, vertexCountOf(reduced), triangleCountOf(reduced));
}

function collapseEdges(mesh: Mesh, options: CollapseOptions, scratch: Scratch): Mesh {
  const { budget, copies, tolerance } = options;
  const editor = new MeshEditor(mesh, 16 + (triangleCountOf(mesh) >> 3), scratch);
  mendSlivers(editor, scratch);
  let licence = options.lockBorders && drawnBorderEdges(mesh, copies, scratch) <= budget / 2 ? KEEP_ALL : MOVE_BORDERS;
  const runRound = (round: RoundOptions): number => {
    const mark = scratch.mark();
    new Round(editor, round, scratch).run();
    scratch.release(mark);
    return drawnTriangles(editor.view(), copies);
  };
  let drawn = drawnTriangles(editor.view(), copies);
  if (tolerance) drawn = runRound({ excess: Infinity, copies, licence, tolerance });
  for (let round = 0, least = drawn, stalls = 0; drawn > budget && licence <= FOLD && round < MOST_ROUNDS; round++) {
    const excess = drawn - budget;
    const step = excess < budget * 0.2 ? excess : Math.min(excess * 0.85, drawn * 0.55);
    drawn = runRound({ excess: step, copies, licence, tolerance: Infinity });
    stalls = drawn < least ? 0 : stalls + 1;
    least = Math.min(least, drawn);
    if (stalls === 3) {
      licence++;
      stalls = 0;
    }
  }
  for (let triangle = editor.triangleCount - 1; drawn > budget; triangle--) {
    drawn -= copies[editor.mesh.tags[triangle * TAG_STRIDE + TAG_PART]];
    editor.remove(triangle);
  }
  editor.compact();
  return editor.view();
}

function drawnBorderEdges(mesh: Mesh, copies: ArrayLike<number>, scratch: Scratch): number {
  const mark = scratch.mark();
  const twins = findTwins(mesh, scratch);
  let count = 0;
  for (let corner = 0; corner < twins.length; corner++) {
    if (twins[corner] === NONE) count += copies[mesh.tags[triangleOf(corner) * TAG_STRIDE + TAG_PART]];
  }
  scratch.release(mark);
  return count;
}
