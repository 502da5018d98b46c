// Collapses cannot remove a handle: they stop once it is three edges round. Cutting that loop lets them go on.
import { NONE, nextCorner, previousCorner } from '../mesh.js';
import type { MeshEditor } from '../repair/editor.js';
import { SAFE_DOUBLE_AREA } from '../repair/slivers.js';
import { DOUBLE_AREA, MEASURES, measureTriangle } from '../repair/triangle.js';
import type { Scratch } from '../scratch.js';
import type { FoldCheck } from './folds.js';

const DIMPLE_VERTICES = 40;
/** The share of the way to its neighbours that a cut vertex draws back. */
const RETREAT = 0.05;
const MOST_CORNERS = 256;

export class LoopCutter {
  /** The three vertices of the loop in hand. */
  readonly loop: Int32Array;
  private readonly left: Int32Array;
  private readonly right: Int32Array;
  private readonly fan: Int32Array;
  private readonly measures: Float64Array;

  constructor(
    private readonly editor: MeshEditor,
    private readonly folds: FoldCheck,
    scratch: Scratch,
  ) {
    this.loop = scratch.i32(3);
    this.left = scratch.i32(3);
    this.right = scratch.i32(3);
    this.fan = scratch.i32(MOST_CORNERS);
    this.measures = scratch.f64(MEASURES);
  }

  /** Takes a loop in hand. False where it cannot be cut. */
  take(a: number, b: number, c: number): boolean {
    const { editor, loop, left, right, measures } = this;
    if (editor.vertexCount + 3 >= editor.first.length || editor.triangleCount + 2 > editor.dead.length) return false;
    loop[0] = a;
    loop[1] = b;
    loop[2] = c;
    for (let k = 0; k < 3; k++) {
      left[k] = editor.findEdge(loop[k], loop[(k + 1) % 3]);
      right[k] = editor.findEdge(loop[k], loop[(k + 2) % 3]);
      if (left[k] === NONE || right[k] === NONE) return false;
    }
    measureTriangle(measures, editor.mesh.positions, a, b, c);
    return measures[DOUBLE_AREA] > SAFE_DOUBLE_AREA && this.listLeftCorners() > 0;
  }

  /** Whether the surface faces the loop's middle, as round a tunnel, and not away from it, as round a strut. */
  isTunnel(): boolean {
    const { positions, indices } = this.editor.mesh;
    const { loop, measures } = this;
    let inward = 0;
    for (let side = 0; side < 6; side++) {
      const k = side % 3;
      const corner = side < 3 ? this.left[k] : this.right[k];
      const across = loop[(k + (side < 3 ? 2 : 1)) % 3];
      measureTriangle(measures, positions, loop[k], indices[nextCorner(corner)], indices[previousCorner(corner)]);
      for (let axis = 0; axis < 3; axis++) {
        inward += measures[axis] * (positions[across * 3 + axis] - positions[loop[k] * 3 + axis]);
      }
    }
    return inward > 0 && !this.isDeadEnd(this.left[0], this.right[0]) && !this.isDeadEnd(this.right[0], this.left[0]);
  }

  /** Whether the surface on one side ends within a few vertices, as in a dimple, and never reaches the other side. */
  private isDeadEnd(side: number, otherSide: number): boolean {
    const { editor, fan: seen } = this;
    const { indices } = editor.mesh;
    const goal = indices[previousCorner(otherSide)];
    seen.set(this.loop);
    seen[3] = indices[previousCorner(side)];
    for (let at = 3, count = 4; at < count; at++) {
      if (seen[at] === goal) return false;
      for (let corner = editor.first[seen[at]]; corner !== NONE; corner = editor.next[corner]) {
        seen[count] = indices[nextCorner(corner)];
        if (seen.indexOf(seen[count]) === count && ++count === DIMPLE_VERTICES) return false;
      }
    }
    return true;
  }

  /** Gives the surface on the left three vertices of its own, and closes each side with a triangle. */
  cut(): void {
    const { editor, loop, left, right, fan } = this;
    const count = this.listLeftCorners();
    for (let k = 0; k < 3; k++) {
      const clone = editor.cloneVertex(loop[k]);
      for (let at = 0; at < count; at++) if (editor.mesh.indices[fan[at]] === loop[k]) editor.reattach(fan[at], clone);
    }
    editor.addTriangle(left[2], left[1], left[0]);
    editor.addTriangle(right[0], right[1], right[2]);
    // Left in one place, the two sides would be one non-manifold surface to whoever welds the mesh.
    for (let k = 0; k < 3; k++) if (!this.retreat(editor.mesh.indices[left[k]])) this.retreat(loop[k]);
  }

  private retreat(vertex: number): boolean {
    const { editor, measures: offset } = this;
    const { positions, indices } = editor.mesh;
    let count = 0;
    offset.fill(0);
    for (let corner = editor.first[vertex]; corner !== NONE; corner = editor.next[corner], count++) {
      const ahead = indices[nextCorner(corner)];
      for (let axis = 0; axis < 3; axis++) offset[axis] += positions[ahead * 3 + axis] - positions[vertex * 3 + axis];
    }
    for (let tries = 0; tries < 3; tries++) {
      for (let axis = 0; axis < 3; axis++) offset[axis] *= tries === 0 ? RETREAT / count : 0.2;
      if (this.folds.move(vertex, offset)) return true;
    }
    return false;
  }

  /** Returns how many, or 0 where the surface round a vertex does not lead from one loop edge to the other. */
  private listLeftCorners(): number {
    const { editor, loop, fan } = this;
    let count = 0;
    for (let k = 0; k < 3; k++) {
      for (let corner = this.left[k]; ; ) {
        if (corner === NONE || count === fan.length) return 0;
        fan[count++] = corner;
        const behind = editor.mesh.indices[previousCorner(corner)];
        if (behind === loop[(k + 2) % 3]) break;
        corner = editor.findEdge(loop[k], behind);
      }
    }
    return count;
  }
}
