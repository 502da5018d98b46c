import { MIN_DOUBLE_AREA } from '../../standard/rules.js';
import { blendChannels, copyChannels, copyTags, NONE, nextCorner, previousCorner, triangleOf } from '../mesh.js';
import type { Scratch } from '../scratch.js';
import type { MeshEditor } from './editor.js';
import { DOUBLE_AREA, distanceSquared, dot3, LONGEST_SQUARED, MEASURES, measureTriangle } from './triangle.js';

/** A little over the standard's limit, so that rounding in a later transform cannot cross it. */
export const SAFE_DOUBLE_AREA = MIN_DOUBLE_AREA * 1.05;
/** An edge this short can be collapsed unseen. */
const SHORT_SQUARED = 4 * MIN_DOUBLE_AREA;
const GENTLE_PASSES = 4;
const PASSES = 24;

/**
 * Removes every triangle that is too small for the standard, without opening the surface: by collapsing a short edge
 * or flipping a long one, and failing those by any collapse that keeps it manifold. Returns how many there were.
 */
export function mendSlivers(editor: MeshEditor, scratch: Scratch): number {
  const mark = scratch.mark();
  const mender = new SliverMender(editor, scratch);
  const found = mender.forEachSliver('count');
  for (let pass = 0, left = found; left > 0 && pass < PASSES; pass++) {
    left = mender.forEachSliver(pass < GENTLE_PASSES ? 'gently' : pass < PASSES / 2 ? 'firmly' : 'folding');
  }
  if (found > 0) {
    mender.forEachSliver('drop');
    editor.compact();
  }
  scratch.release(mark);
  return found;
}

type Treatment = 'count' | 'gently' | 'firmly' | 'folding' | 'drop';

class SliverMender {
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

  forEachSliver(treatment: Treatment): number {
    const { editor, before } = this;
    const { positions, indices } = editor.mesh;
    let count = 0;
    for (let triangle = 0; triangle < editor.triangleCount; triangle++) {
      if (editor.dead[triangle]) continue;
      measureTriangle(before, positions, indices[triangle * 3], indices[triangle * 3 + 1], indices[triangle * 3 + 2]);
      if (before[DOUBLE_AREA] > SAFE_DOUBLE_AREA) continue;
      count++;
      if (treatment === 'drop') editor.remove(triangle);
      else if (treatment !== 'count') this.mend(triangle, treatment);
    }
    return count;
  }

  private mend(triangle: number, treatment: Treatment): void {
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
    const mayFold = treatment === 'folding';
    if (least < SHORT_SQUARED && this.collapseEdge(shortest, mayFold)) return;
    if (this.flip(longest, treatment === 'gently') || treatment === 'gently') return;
    if (this.collapseEdge(shortest, mayFold) || !mayFold) return;
    if (!this.collapseEdge(nextCorner(shortest), true)) this.collapseEdge(previousCorner(shortest), true);
  }

  private collapseEdge(corner: number, mayFold: boolean): boolean {
    const a = this.editor.mesh.indices[corner];
    const b = this.editor.mesh.indices[nextCorner(corner)];
    return this.merge(a, b, mayFold) || this.merge(b, a, mayFold);
  }

  private merge(from: number, to: number, mayFold: boolean): boolean {
    const { editor, before, after } = this;
    const { positions, indices } = editor.mesh;
    editor.gather(from);
    if (editor.obstacle(from, to) !== NONE) return false;
    for (let corner = editor.first[from]; corner !== NONE && !mayFold; corner = editor.next[corner]) {
      const b = indices[nextCorner(corner)];
      const c = indices[previousCorner(corner)];
      if (b === to || c === to) continue;
      // A border vertex may only slide along its border.
      if (editor.shared[to] === 2 && (editor.shared[b] === 1 || editor.shared[c] === 1)) return false;
      measureTriangle(before, positions, from, b, c);
      measureTriangle(after, positions, to, b, c);
      if (before[DOUBLE_AREA] > SAFE_DOUBLE_AREA && dot3(before, after) < 0.5) return false;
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
  private flip(corner: number, mustClearLimit: boolean): boolean {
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

    measureTriangle(after, positions, a, b, c);
    const longest = after[LONGEST_SQUARED];
    const least = mustClearLimit ? SAFE_DOUBLE_AREA : after[DOUBLE_AREA] * 1.5;
    measureTriangle(before, positions, b, a, d);
    measureTriangle(after, positions, c, a, d);
    if (after[DOUBLE_AREA] <= least || dot3(before, after) < 0.5) return false;
    measureTriangle(after, positions, b, c, d);
    if (after[DOUBLE_AREA] <= least || dot3(before, after) < 0.5) return false;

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
