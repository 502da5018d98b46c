import type { PosedShape } from '../../model/model.js';
import { MAX_COLLIDERS, MAX_HULL_TRIANGLES } from '../../standard/rules.js';
import { type Mesh, triangleCountOf } from '../mesh.js';

export interface Allowance {
  readonly maxShapes: number;
  /** Over all the hulls. */
  readonly hullTriangles: number;
}

const hullTrianglesOf = (shapes: readonly PosedShape[]): number =>
  shapes.reduce((sum, { shape }) => sum + (shape.type === 'convex' ? shape.indices.length / 3 : 0), 0);

/**
 * Fits bodies within what the standard allows beside the `given` shapes. Smallest first, each with an even share of
 * what is left, so that the main body gets what the others do not use.
 */
export function shareOut<Body extends { readonly mesh: Mesh }, Shape extends PosedShape>(
  bodies: readonly Body[],
  given: readonly PosedShape[],
  fit: (body: Body, allowance: Allowance) => Shape[],
): Shape[] {
  const fitted: Shape[] = [];
  const waiting = bodies.toSorted((a, b) => triangleCountOf(a.mesh) - triangleCountOf(b.mesh));
  for (const [done, body] of waiting.entries()) {
    const all = [...given, ...fitted];
    const shareOf = (left: number): number => Math.floor(left / (waiting.length - done));
    const allowance = {
      // One at least: the gate then names the excess, where a part would otherwise silently not collide.
      maxShapes: Math.max(1, shareOf(MAX_COLLIDERS - all.length)),
      hullTriangles: Math.max(0, shareOf(MAX_HULL_TRIANGLES - hullTrianglesOf(all))),
    };
    fitted.push(...fit(body, allowance));
  }
  return fitted;
}
