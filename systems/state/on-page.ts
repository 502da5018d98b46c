// LOD1 as a collapse of the finished LOD0, whose normals it keeps and whose page it reads.
import { copyCounts } from '../../src/geometry/copies.js';
import { collapseOnPage } from '../../src/geometry/reduce/on-page.js';
import { cornerTangents } from '../../src/geometry/tangents.js';
import type { Bake } from './bake.js';
import { addLevel, copiesOf, levelAt, mergeCopies, meshOf, storeMesh } from './levels.js';
import { borrowMaterials } from './materials.js';
import { atlasPageOf } from './pages.js';
import { keepTogether } from './remade.js';

/** Gives 0 where the page's seams keep it over the budget. */
export function addFromFinishedLod0(bake: Bake, budget: number): number {
  const { world, store, scratch } = bake;
  const lod0 = levelAt(bake, 0);
  const [smoothed, packed, copies] = [world.get(lod0, 'Smoothed'), world.get(lod0, 'Packed'), copiesOf(bake, lod0)];
  const result = collapseOnPage(
    { mesh: meshOf(bake, lod0), normals: store.f32(smoothed.normals), uvs: store.f32(packed.uvs) },
    {
      budget,
      copies: copyCounts(copies),
      islands: store.u32(world.get(lod0, 'Unwrapped').islands),
      pageMetres: packed.pageSize / packed.texelsPerMetre,
    },
    scratch,
  );
  if (!result) return 0;
  const { normals, uvs } = result;
  const mesh = keepTogether(bake, result.mesh, copies, 1);
  const level = addLevel(bake, 1, 'collapse', budget);
  storeMesh(bake, level, mesh, lod0);
  mergeCopies(bake, level, false);
  world.set(level, 'Bevelled', {});
  world.set(level, 'Smoothed', { normals: store.put(normals) });
  // With tiles the layout is for lightmaps alone, and it gets one of its own.
  if (!atlasPageOf(bake, lod0)) return level;
  borrowMaterials(bake, level, lod0);
  world.set(level, 'Unwrapped', {});
  const tangents = store.put(cornerTangents(mesh, normals, uvs, scratch));
  world.set(level, 'Packed', { ...packed, uvs: store.put(uvs), tangents });
  return level;
}
