import { joinMeshes } from './emit/combine.js';
import { emitGrid } from './emit/grid.js';
import type { EmitContext } from './emit/lattice.js';
import { boundsOf } from './measure.js';
import type { Mesh } from './mesh.js';

/** Each card's axis across and axis up. They face +X, +Y and +Z. */
const CARDS = [
  [1, 2],
  [2, 0],
  [0, 1],
] as const;
/** No card is narrower than this share of the diagonal. */
const LEAST_SIDE = 0.04;

/** The middle of the surface, which lies in the body even where limbs or fins stretch the bounds. */
function centroidOf({ positions, indices }: Mesh): number[] {
  const total = [0, 0, 0];
  for (let corner = 0; corner < indices.length; corner++)
    for (let axis = 0; axis < 3; axis++) total[axis] += positions[indices[corner] * 3 + axis];
  return total.map((sum) => sum / indices.length);
}

/** Three cards through a creature's middle: its side, its back and its face. The largest come first. */
export function impostor(mesh: Mesh, cardBudget: number, context: EmitContext): Mesh {
  const { min, max, diagonal } = boundsOf(mesh.positions);
  const sides = [0, 1, 2].map((axis) => Math.max(max[axis] - min[axis], LEAST_SIDE * diagonal));
  const middle = centroidOf(mesh);
  const cards = CARDS.toSorted(([a, b], [c, d]) => sides[c] * sides[d] - sides[a] * sides[b])
    .slice(0, Math.max(1, cardBudget))
    .map(([across, up]) =>
      emitGrid(
        {
          columns: 1,
          rows: 1,
          point: (vertex) => {
            [vertex.x, vertex.y, vertex.z] = middle
              .with(across, min[across] + sides[across] * vertex.s)
              .with(up, min[up] + sides[up] * vertex.t);
          },
        },
        context,
      ),
    );
  return joinMeshes(cards, context.scratch);
}
