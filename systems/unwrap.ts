import { unwrap as unwrapMesh } from '../src/geometry/atlas/unwrap.js';
import { surfaceArea } from '../src/geometry/measure.js';
import { stretchLimit } from '../src/standard/rules.js';
import type { Bake } from './state/bake.js';
import { indexOf, levelsNeeding, meshOf } from './state/levels.js';
import { atlasTargets } from './state/pages.js';

const USUAL_FILL = 0.5;

export function unwrap(bake: Bake): void {
  const { world, store, scratch } = bake;
  for (const level of levelsNeeding(bake, ['Smoothed', 'Shipped'], 'Unwrapped')) {
    const mesh = meshOf(bake, level);
    const { texelsPerMetre: wanted, maxPageSize } = atlasTargets(bake, level);
    const most = maxPageSize * Math.sqrt(USUAL_FILL / surfaceArea(mesh, scratch));
    const options = { stretchLimit: stretchLimit(indexOf(bake, level)), texelsPerMetre: Math.min(wanted, most) };
    const { uvs, islands, islandCount } = unwrapMesh(mesh, options, scratch);
    world.set(level, 'Unwrapped', { uvs: store.put(uvs), islands: store.put(islands), islandCount });
  }
}
