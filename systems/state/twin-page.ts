// A fit starts from a copy of a level, which mostly comes out with the same layout, and need not be painted again.
import { isDeepStrictEqual } from 'node:util';
import { kernelMemory } from '../../src/kernels/memory.js';
import { canvasOf } from '../paint.js';
import type { Bake } from './bake.js';
import { atlasPageOf } from './pages.js';

/** Gives a level a copy of its twin's page, which must be as it was painted, if painting would give just that. */
export function copyPageOfTwin(bake: Bake, level: number, twin: number): void {
  const { world } = bake;
  const [own, other] = [level, twin].map((entity) => atlasPageOf(bake, entity));
  if (!own) return;
  const canvas = canvasOf(bake, level);
  if (!isDeepStrictEqual(canvas, canvasOf(bake, twin))) return;
  const memory = kernelMemory();
  for (const [role, from] of Object.entries(world.get(other, 'Painted'))) {
    const bytes = canvas.size * canvas.size * (role === 'baseColor' && canvas.hasAlpha ? 4 : 3);
    const to = from && memory.take(bytes + 1);
    if (from) new Uint8Array(memory.buffer).copyWithin(to, from, from + bytes);
    world.set(own, 'Painted', { [role]: to });
  }
}
