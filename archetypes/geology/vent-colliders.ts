// A vent's colliders, from its plan. Hulls that are fitted to so knobbly a mesh take a sixth of the bake.
import { type Collider, collider, TAU, times, vec } from '../../src/authoring/index.js';
import type { Chimney, Node } from './chimneys.js';
import { GROUND } from './family.js';
import { clipAll, planeThrough, pointsOf, toward, trianglesOf } from './polytope.js';
import { MOUND } from './smoker.js';

/** A pinnacle is one capsule, and an open chimney, which tapers more, two. */
function capsulesAlong({ nodes, bore }: Chimney, height: number): Collider[] {
  const count = bore ? 2 : 1;
  const nodeOf = (step: number): Node => nodes[Math.round(((nodes.length - 1) * step) / count)];
  return times(count, (step) => {
    const [from, to] = [nodeOf(step), nodeOf(step + 1)];
    const radius = (from.radius + to.radius) / 2;
    const start = vec.along(from.at, vec.UP, step ? 0 : radius);
    const end = vec.along(to.at, vec.DOWN, step === count - 1 ? radius : 0);
    return collider.capsule(vec.scale(start, height), vec.scale(end, height), radius * height);
  });
}

export function ventColliders(chimneys: readonly Chimney[], ledges: readonly Node[], height: number): Collider[] {
  const flanks = times(8, (side) =>
    planeThrough(vec.polar((side * TAU) / 8, 0.88 * MOUND.radius), toward((side * TAU) / 8, 0.9)),
  );
  const mound = clipAll([...flanks, planeThrough([0, MOUND.height, 0], vec.UP), GROUND]);
  return [
    collider.convex(
      pointsOf(mound).map((point) => vec.scale(point, height)),
      trianglesOf(mound),
    ),
    ...chimneys.flatMap((chimney) => capsulesAlong(chimney, height)),
    ...ledges.map(({ at, radius }) =>
      collider.box(vec.scale(at, height), vec.scale([1.6, 0.35, 1.6], radius * height)),
    ),
  ];
}
