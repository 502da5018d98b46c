import { HLOD } from '../src/model/kinds.js';
import { bakeMasks } from '../src/texture/masks.js';
import { withoutGlass } from '../src/texture/source.js';
import { type Bake, designOf } from './state/bake.js';
import { drawnMeshOf, indexOf, levelsNeeding, meshOf, methodOf, occlusionReach } from './state/levels.js';

export function mask(bake: Bake): void {
  const { world, store, scratch } = bake;
  const { surface, finish, route } = designOf(bake);
  const reach = occlusionReach(bake);
  for (const level of levelsNeeding(bake, ['Smoothed'], 'Masked')) {
    const normals = store.f32(world.get(level, 'Smoothed').normals);
    // Crossed cards would shade one another; their occlusion is in their maps.
    const crossed = methodOf(bake, level) === 'cards' && indexOf(bake, level) === HLOD;
    const occluders = crossed ? undefined : withoutGlass(drawnMeshOf(bake, level), finish, scratch);
    const options = { surface, normals, occluders, reach, overFaces: route === 'shared' };
    world.set(level, 'Masked', {
      masks: store.put(bakeMasks(meshOf(bake, level), options, scratch)),
    });
  }
}
