import { MIN_DOUBLE_AREA } from '../../standard/rules.js';
import { blendChannels, copyChannels, copyTags, NONE, nextCorner, previousCorner, triangleOf } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import type { MeshEditor } from './editor.js';
import { DOUBLE_AREA, distanceSquared, dot3, LONGEST_SQUARED, MEASURES, measureTriangle } from './triangle.js';

/** A little over the standard's limit, so that rounding in a later transform cannot cross it. */
export const SAFE_DOUBLE_AREA = MIN_DOUBLE_AREA * 1.05;
/** Metres. The surface may move by this at first, and by twice as much in each later pass that mends too little. */
const FIRST_REACH = 2 * Math.sqrt(MIN_DOUBLE_AREA);
/** Past this reach a collapse may fold a triangle over. */
const FOLDING_REACH = 64 * FIRST_REACH;
const PASSES = 48;

/**
 * Removes every triangle that is too small for the standard, by collapses and flips that keep the surface closed and
 * move it as little as they can. Returns how many there were.
 */
export function mendSlivers(editor: MeshEditor, scratch: Scratch): number {
  const mark = scratch.mark();
  const mender = new SliverMender(editor, scratch);
  const slivers = scratch.u32(editor.triangleCount);
  const found = mender.list(slivers);
  let left = found;
  for (let pass = 0; left > 0 && pass < PASSES; pass++) {
    const before = left;
    for (let at = 0; at < left; at++) mender.mend(slivers[at]);
    left = mender.list(slivers);
    if (left >= before && pass > 2) mender.reach *= 2;
  }
  // What is left is a speck: a whole piece that is too small to hold one fair triangle.
  for (let at = 0; at < left; at++) editor.remove(slivers[at]);
  if (found > 0) editor.compact();
  scratch.release(mark);
  return found;
}

class SliverMender {
  reach = FIRST_REACH;
  private readonly before: Float64Array;
  private readonly after: Float64Array;
  private readonly weights: Float64Array;

  constructor(
    private readonly editor: MeshEditor,
    scratch: Scratch,
  ) {
    this.before = scratch.f64(MEASURES);
    this.after = scratch.f64(MEASURES);
    this.weights = scratch.f64(3);
  }

  list(slivers: Uint32Array): number {
    let count = 0;
    for (let triangle = 0; triangle < this.editor.triangleCount; triangle++)
      if (this.isSliver(triangle)) slivers[count++] = triangle;
    return count;
  }

  mend(triangle: number): void {
    if (!this.isSliver(triangle)) return;
    const { positions, indices } = this.editor.mesh;
    let shortest = triangle * 3;
    let longest = shortest;
    let least = Infinity;
    let most = -1;
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const length = distanceSquared(positions, indices[corner], indices[nextCorner(corner)]);
      if (length < least) shortest = corner;
      if (length >= most) longest = corner;
      least = Math.min(least, length);
      most = Math.max(most, length);
    }
    if (least < this.reach * this.reach && this.collapseEdge(shortest)) return;
    // Flips can go round in a circle, so once progress has stalled they come last.
    for (let k = 0; k < 3 && this.reach > FIRST_REACH; k++)
      if (this.collapseEdge(triangle * 3 + ((shortest + k) % 3))) return;
    if (!this.flip(longest)) this.collapseEdge(shortest);
  }

  private isSliver(triangle: number): boolean {
    const { positions, indices } = this.editor.mesh;
    measureTriangle(
      this.before,
      positions,
      indices[triangle * 3],
      indices[triangle * 3 + 1],
      indices[triangle * 3 + 2],
    );
    return !this.editor.dead[triangle] && this.before[DOUBLE_AREA] <= SAFE_DOUBLE_AREA;
  }

  private collapseEdge(corner: number): boolean {
    const a = this.editor.mesh.indices[corner];
    const b = this.editor.mesh.indices[nextCorner(corner)];
    return this.merge(a, b) || this.merge(b, a);
  }

  private merge(from: number, to: number): boolean {
    const { editor, before, after, reach } = this;
    const { positions, indices } = editor.mesh;
    editor.gather(from);
    if (editor.obstacle(from, to) !== NONE) return false;
    const isShort = distanceSquared(positions, from, to) < reach * reach;
    for (let corner = editor.first[from]; corner !== NONE; corner = editor.next[corner]) {
      const b = indices[nextCorner(corner)];
      const c = indices[previousCorner(corner)];
      // A border vertex may only take a short step along its border.
      if ((editor.shared[b] === 1 || editor.shared[c] === 1) && (editor.shared[to] === 2 || !isShort)) return false;
      if (b === to || c === to) continue;
      measureTriangle(before, positions, from, b, c);
      measureTriangle(after, positions, to, b, c);
      if (before[DOUBLE_AREA] <= SAFE_DOUBLE_AREA) {
        if (isShort || after[DOUBLE_AREA] <= SAFE_DOUBLE_AREA) continue;
        if (reach === FIRST_REACH) return false;
      } else if (dot3(before, after) < 0.5 && reach < FOLDING_REACH) return false;
      let depth = 0;
      for (let axis = 0; axis < 3; axis++)
        depth += before[axis] * (positions[to * 3 + axis] - positions[from * 3 + axis]);
      if (Math.abs(depth) > reach) return false;
    }
    editor.merge(from, to);
    return true;
  }

  /**
   * The sliver a, b, c has c almost on its long edge. The neighbour b, a, d is split at c, and takes its place:
   *
   *     a---c---b        a---c---b
   *      `-----'          \  |  /
   *       \   /     to     \ | /
   *         d                d
   */
  private flip(corner: number): boolean {
    const { editor, before, after, weights } = this;
    const { mesh } = editor;
    const { positions, indices } = mesh;
    const a = indices[corner];
    const b = indices[nextCorner(corner)];
    const c = indices[previousCorner(corner)];
    const twin = editor.findEdge(b, a);
    if (twin === NONE) {
      editor.remove(triangleOf(corner));
      return true;
    }
    const d = indices[previousCorner(twin)];
    if (d === c || editor.findEdge(c, d) !== NONE || editor.findEdge(d, c) !== NONE) return false;

    const longest = distanceSquared(positions, a, b);
    measureTriangle(before, positions, b, a, d);
    if (before[DOUBLE_AREA] > SAFE_DOUBLE_AREA) {
      measureTriangle(after, positions, c, a, d);
      if (dot3(before, after) < 0.5) return false;
      measureTriangle(after, positions, b, c, d);
      if (dot3(before, after) < 0.5) return false;
    } else if (before[LONGEST_SQUARED] > longest * 1.0001 || distanceSquared(positions, c, d) >= longest) {
      // Between two slivers, only a flip that shortens the longest edge of both leads anywhere.
      return false;
    }

    const share = Math.min(1, Math.sqrt(distanceSquared(positions, a, c) / longest));
    weights[twin % 3] = share;
    weights[nextCorner(twin) % 3] = 1 - share;
    weights[previousCorner(twin) % 3] = 0;
    copyTags(mesh, triangleOf(corner), mesh, triangleOf(twin));
    blendChannels(mesh, previousCorner(corner), mesh, triangleOf(twin), weights);
    copyChannels(mesh, corner, mesh, nextCorner(twin));
    copyChannels(mesh, nextCorner(corner), mesh, previousCorner(twin));
    copyChannels(mesh, nextCorner(twin), mesh, previousCorner(corner));
    editor.reattach(nextCorner(corner), d);
    editor.reattach(nextCorner(twin), c);
    return true;
  }
}
