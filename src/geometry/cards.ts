import { joinMeshes } from './emit/combine.js';
import { emitGrid } from './emit/grid.js';
import type { Workshop } from './emit/lattice.js';
import { boundsOf } from './measure.js';
import type { Mesh } from './mesh.js';

const CARDS = 3;

/** Upright quads that cross on a plant's axis, each just wide enough for it. Their sway rises from 0 at the foot. */
export function crossedCards({ positions, channels, layout }: Mesh, cardBudget: number, workshop: Workshop): Mesh {
  const { min, max } = boundsOf(positions);
  const [centreX, centreZ] = [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2];
  const red = layout.indexOf('red');
  let sway = 0;
  for (let at = red; red >= 0 && at < channels.length; at += layout.length) sway = Math.max(sway, channels[at]);
  const count = Math.max(1, Math.min(CARDS, cardBudget));
  const cards = Array.from({ length: count }, (_, card) => {
    const angle = (card * Math.PI) / count;
    const [acrossX, acrossZ] = [Math.cos(angle), -Math.sin(angle)];
    // A flat plant seen edge-on still gets a card with some area.
    let right = 0.02 * (max[1] - min[1]);
    let left = -right;
    for (let at = 0; at < positions.length; at += 3) {
      const across = (positions[at] - centreX) * acrossX + (positions[at + 2] - centreZ) * acrossZ;
      left = Math.min(left, across);
      right = Math.max(right, across);
    }
    const height = Math.max(max[1] - min[1], 0.02 * (right - left));
    return emitGrid(
      {
        columns: 1,
        rows: 1,
        point: (vertex) => {
          const across = left + (right - left) * vertex.s;
          vertex.x = centreX + acrossX * across;
          vertex.y = min[1] + height * vertex.t;
          vertex.z = centreZ + acrossZ * across;
          vertex.red = sway * vertex.t;
        },
      },
      workshop,
    );
  });
  return joinMeshes(cards, workshop.scratch);
}
