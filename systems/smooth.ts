import { type SmoothOptions, smoothNormals } from '../src/geometry/normals.js';
import { SMOOTH_DEGREES } from '../src/standard/rules.js';
import { type Bake, designOf } from './state/bake.js';
import { levelsNeeding, meshOf } from './state/levels.js';

export function smoothingOf(bake: Bake): SmoothOptions {
  const { surface, plan } = designOf(bake);
  return { degrees: Math.min(SMOOTH_DEGREES[surface], plan.crease ?? Infinity), splitSlots: surface === 'hard' };
}

export function smooth(bake: Bake): void {
  for (const level of levelsNeeding(bake, ['Bevelled', 'Shipped'], 'Smoothed')) {
    const { normals, ...splits } = smoothNormals(meshOf(bake, level), smoothingOf(bake), bake.scratch);
    bake.world.set(level, 'Smoothed', { normals: bake.store.put(normals), ...splits });
  }
}
