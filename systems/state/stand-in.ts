// Tiles are blended only in a shader. So on the shared route, a small painted copy of LOD0 shows the far levels what to look like.
import { cornerTangents } from '../../src/geometry/tangents.js';
import { FAR_PAGE } from '../../src/standard/rules.js';
import type { Bake } from './bake.js';
import { addLevel, levelAt, meshOf, methodOf, setRejected, storeMesh } from './levels.js';
import { addMaterials } from './materials.js';

export function addStandIn(bake: Bake): void {
  const { world, store, scratch } = bake;
  const lod0 = levelAt(bake, 0);
  const mesh = meshOf(bake, lod0);
  const level = addLevel(bake, 0, methodOf(bake, lod0), world.get(lod0, 'Level').budget);
  setRejected(bake, level, true);
  storeMesh(bake, level, mesh, lod0);
  world.set(level, 'StandIn', {});
  for (const name of ['Bevelled', 'Smoothed', 'Unwrapped', 'Masked'] as const)
    world.set(level, name, world.get(lod0, name));
  const { uvs, pageSize, texelsPerMetre } = world.get(lod0, 'Packed');
  const tangents = cornerTangents(mesh, store.f32(world.get(lod0, 'Smoothed').normals), store.f32(uvs), scratch);
  const share = Math.min(1, FAR_PAGE / pageSize);
  world.set(level, 'Packed', {
    uvs,
    tangents: store.put(tangents),
    pageSize: share * pageSize,
    texelsPerMetre: share * texelsPerMetre,
  });
  addMaterials(bake, level);
}

/** LOD0 as a plain viewer could draw it. */
export const paintedLod0 = (bake: Bake): number => bake.world.query(['StandIn'])[0] ?? levelAt(bake, 0);
