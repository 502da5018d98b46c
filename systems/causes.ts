import { hasSparseVertices, paintCauses } from '../src/texture/causes.js';
import { withoutGlass } from '../src/texture/source.js';
import { type Bake, designOf } from './state/bake.js';
import { copiesOf, drawnMeshOf, levelAt, meshOf, occlusionReach } from './state/levels.js';
import { atlasPageOf } from './state/pages.js';

/** For LOD0 and LOD1: the largest side of the page. */
const SIDES = [512, 256];
/** A page of causes has at most this share of its layout's side, and at least this, so that islands stay apart. */
const [MOST_SHARE, LEAST_SHARE] = [0.5, 0.25];

/** Gives the levels that read tiles a page of causes, where things weather and LOD0's vertices cannot say where. */
export function causes(bake: Bake): void {
  const { world, store, scratch } = bake;
  const { surface, finish, route } = designOf(bake);
  if (route !== 'shared' || surface === 'organic') return;
  const reach = occlusionReach(bake);
  if (!hasSparseVertices(meshOf(bake, levelAt(bake, 0)), reach, scratch)) return;
  for (const [index, side] of SIDES.entries()) {
    const level = levelAt(bake, index);
    if (atlasPageOf(bake, level)) continue;
    world.arena.moveCursor('refine', level);
    const { uvs, pageSize } = world.get(level, 'Packed');
    const size = Math.max(LEAST_SHARE * pageSize, Math.min(side, MOST_SHARE * pageSize));
    const normals = store.f32(world.get(level, 'Smoothed').normals);
    const occluders = withoutGlass(drawnMeshOf(bake, level), finish, scratch);
    const copies = surface === 'hard' ? copiesOf(bake, level) : [];
    const options = { normals, uvs: store.f32(uvs), size, occluders, reach, copies };
    const pixels = paintCauses(meshOf(bake, level), options, scratch);
    world.set(level, 'Causes', { pixels: store.put(pixels), size });
  }
}
