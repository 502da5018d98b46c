import { NONE, nextCorner, previousCorner } from '../mesh.js';
import type { MeshEditor } from '../repair/editor.js';
import { SAFE_DOUBLE_AREA } from '../repair/slivers.js';
import { DOUBLE_AREA, dot3, LONGEST_SQUARED, MEASURES, measureTriangle } from '../repair/triangle.js';
import type { Scratch } from '../scratch.js';
import { AREA, NORMAL, type Quadrics, STRIDE } from './quadrics.js';

/** What moving a vertex does to its triangles, from best to worst. */
export const SOUND = 0;
export const SLENDER = 1;
export const FOLDED = 2;
export const DEGENERATE = 3;

/** The cosine of the most that a triangle may turn in one move. */
const TURN = 0.3;
/** Height over length. */
const SLENDER_SHAPE = 0.06;

export class FoldCheck {
  /** After `judge`: the farthest that the new place lies from the plane of an old triangle. */
  depth = 0.5;
  private readonly before: Float64Array;
  private readonly after: Float64Array;

  constructor(
    private readonly editor: MeshEditor,
    private readonly quadrics: Quadrics,
    scratch: Scratch,
  ) {
    this.before = scratch.f64(MEASURES);
    this.after = scratch.f64(MEASURES);
  }

  /** Moves a vertex, unless that would fold a triangle. */
  move(vertex: number, offset: Float64Array): boolean {
    const { positions } = this.editor.mesh;
    const trial = this.editor.vertexCount;
    if (trial * 3 === positions.length) return false;
    for (let axis = 0; axis < 3; axis++) positions[trial * 3 + axis] = positions[vertex * 3 + axis] + offset[axis];
    if (this.judge(vertex, trial) >= FOLDED) return false;
    for (let axis = 0; axis < 3; axis++) positions[vertex * 3 + axis] = positions[trial * 3 + axis];
    return true;
  }

  /** Judges moving `from` to the place of `to`. The triangles that have both would vanish, and are left out. */
  judge(from: number, to: number): number {
    const { editor, before, after } = this;
    const { positions, indices } = editor.mesh;
    const x = positions[to * 3] - positions[from * 3];
    const y = positions[to * 3 + 1] - positions[from * 3 + 1];
    const z = positions[to * 3 + 2] - positions[from * 3 + 2];
    let folded = false;
    let depth = 0;
    let shapeBefore = 1;
    let shapeAfter = 1;
    for (let corner = editor.first[from]; corner !== NONE; corner = editor.next[corner]) {
      const b = indices[nextCorner(corner)];
      const c = indices[previousCorner(corner)];
      if (b === to || c === to) continue;
      measureTriangle(before, positions, from, b, c);
      measureTriangle(after, positions, to, b, c);
      if (after[DOUBLE_AREA] <= SAFE_DOUBLE_AREA) return DEGENERATE;
      const turn = dot3(before, after);
      folded ||= turn < TURN || (turn < 0.98 && this.leansOver(from, b, c));
      depth = Math.max(depth, Math.abs(before[0] * x + before[1] * y + before[2] * z));
      shapeBefore = Math.min(shapeBefore, before[DOUBLE_AREA] / before[LONGEST_SQUARED]);
      shapeAfter = Math.min(shapeAfter, after[DOUBLE_AREA] / after[LONGEST_SQUARED]);
    }
    this.depth = depth;
    if (folded) return FOLDED;
    return shapeAfter < SLENDER_SHAPE && shapeAfter < shapeBefore / 2 ? SLENDER : SOUND;
  }

  /**
   * Small turns can add up to a fold, so the new normal is also held to the mean normal of the surface that the three
   * vertices stand for. The flatter that surface, the longer its mean normal, and the tighter the hold.
   */
  private leansOver(a: number, b: number, c: number): boolean {
    const { values } = this.quadrics;
    // A vertex that a cut has just made stands for no surface yet.
    if (Math.max(a, b, c) * STRIDE >= values.length) return false;
    let flatness = 0;
    let was = 0;
    let now = 0;
    for (let axis = 0; axis < 3; axis++) {
      const mean =
        (values[a * STRIDE + NORMAL + axis] / values[a * STRIDE + AREA] +
          values[b * STRIDE + NORMAL + axis] / values[b * STRIDE + AREA] +
          values[c * STRIDE + NORMAL + axis] / values[c * STRIDE + AREA]) /
        3;
      flatness += mean * mean;
      was += mean * this.before[axis];
      now += mean * this.after[axis];
    }
    return now < flatness - 0.5 && now < was - 0.1;
  }
}
