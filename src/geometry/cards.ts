import { joinMeshes } from './emit/combine.js';
import { emitGrid } from './emit/grid.js';
import type { EmitContext } from './emit/lattice.js';
import { boundsOf } from './measure.js';
import type { Mesh } from './mesh.js';

/** A plant is flat where its depth is under this share of its width, and squat where its height is under the other. */
const FLAT = 0.45;
const SQUAT = 0.72;
/** Where a squat plant's level card lies, as a share of its height. */
const WAIST = 0.38;

/**
 * Upright quads that cross on a plant's axis, each just wide enough for it. Their sway rises from 0 at the foot.
 * A flat plant takes two, since a third would double its face. A squat one is mostly seen from above, and adds a level one.
 */
export function crossedCards({ positions, channels, layout }: Mesh, cardBudget: number, context: EmitContext): Mesh {
  const { min, max } = boundsOf(positions);
  const [centreX, centreZ] = [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2];
  const [width, height, depth] = [0, 1, 2].map((axis) => max[axis] - min[axis]);
  const red = layout.indexOf('red');
  let sway = 0;
  for (let at = red; red >= 0 && at < channels.length; at += layout.length) sway = Math.max(sway, channels[at]);
  const count = Math.max(1, Math.min(Math.min(width, depth) < FLAT * Math.max(width, depth) ? 2 : 3, cardBudget));
  const cards = Array.from({ length: count }, (_, card) => {
    const angle = (card * Math.PI) / count;
    const [acrossX, acrossZ] = [Math.cos(angle), -Math.sin(angle)];
    // A flat plant seen edge-on still gets a card with some area.
    let right = 0.02 * height;
    let left = -right;
    for (let at = 0; at < positions.length; at += 3) {
      const across = (positions[at] - centreX) * acrossX + (positions[at + 2] - centreZ) * acrossZ;
      left = Math.min(left, across);
      right = Math.max(right, across);
    }
    return emitGrid(
      {
        columns: 1,
        rows: 1,
        point: (vertex) => {
          const across = left + (right - left) * vertex.s;
          vertex.x = centreX + acrossX * across;
          vertex.y = min[1] + Math.max(height, 0.02 * (right - left)) * vertex.t;
          vertex.z = centreZ + acrossZ * across;
          vertex.red = sway * vertex.t;
        },
      },
      context,
    );
  });
  if (count < cardBudget && height < SQUAT * Math.min(width, depth))
    cards.push(
      emitGrid(
        {
          columns: 1,
          rows: 1,
          point: (vertex) => {
            vertex.x = min[0] + width * vertex.s;
            vertex.y = min[1] + WAIST * height;
            vertex.z = max[2] - depth * vertex.t;
            vertex.red = sway * WAIST;
          },
        },
        context,
      ),
    );
  return joinMeshes(cards, context.scratch);
}
