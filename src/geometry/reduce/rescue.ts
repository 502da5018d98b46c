import type { Scratch } from '../../kernels/scratch.js';
import { type Mesh, NONE, triangleCountOf } from '../mesh.js';
import { envelope } from './envelope.js';
import { collapseInRounds } from './rounds.js';
import { unlikeness } from './unlikeness.js';

const FEWEST_TRIANGLES = 24;
/** Over the square root of the budget: the unlikeness that so few triangles can be forgiven. */
const FORGIVEN = 6.5;
/** Times the square root of the budget: an envelope's cells. The coarse one bridges holes, the fine one follows lumps. */
const COARSE_CELLS = 0.6;
const FINE_CELLS = 2.2;
const MOST_CELLS = 48;
/** An envelope must be clearly better, because it loses the surface coordinates and the exact creases. */
const MARGIN = 0.85;

/**
 * Hundreds of loose pieces, or of holes, cannot each keep a shape. Given one part and what collapsing made of it, this
 * spends the same triangles on one skin over the whole, and returns that if it looks more like the part.
 */
export function rescue(source: Mesh, collapsed: Mesh, partCount: number, scratch: Scratch): Mesh | undefined {
  const budget = triangleCountOf(collapsed);
  if (budget < FEWEST_TRIANGLES || hasLocks(source)) return undefined;
  const options = { budget, copies: scratch.u8(partCount).fill(1), lockBorders: false };
  let best: Mesh | undefined;
  let least = MARGIN * unlikeness(source, collapsed);
  for (const cells of [COARSE_CELLS, FINE_CELLS]) {
    if (least < FORGIVEN / Math.sqrt(budget)) break;
    const skin = envelope(source, Math.min(MOST_CELLS, Math.ceil(cells * Math.sqrt(budget))), scratch);
    const { mesh } = collapseInRounds(skin, options, scratch);
    const score = unlikeness(source, mesh);
    if (score >= least) continue;
    best = mesh;
    least = score;
  }
  return best;
}

function hasLocks({ channels, layout }: Mesh): boolean {
  const lock = layout.indexOf('lock');
  for (let at = lock; lock !== NONE && at < channels.length; at += layout.length) if (channels[at] > 0.5) return true;
  return false;
}
