import { pack as packCharts } from '../src/geometry/atlas/pack.js';
import { copyCounts } from '../src/geometry/copies.js';
import { cornerTangents } from '../src/geometry/tangents.js';
import { tilingCoordinates } from '../src/geometry/tiling.js';
import type { Bake } from './state/bake.js';
import { copiesOf, levelsNeeding, meshOf } from './state/levels.js';
import { addMaterials } from './state/materials.js';
import { atlasPageOf, atlasTargets } from './state/pages.js';

function addIslands({ world, scratch }: Bake, level: number, islands: Uint32Array, rects: Float32Array): void {
  const sizes = scratch.u32(rects.length / 4);
  for (let triangle = 0; triangle < islands.length; triangle++) sizes[islands[triangle]]++;
  sizes.forEach((triangles, index) => {
    const at = index * 4;
    const row = { index, triangles, x: rects[at], y: rects[at + 1], width: rects[at + 2], height: rects[at + 3] };
    world.set(world.spawn('island', level), 'Island', row);
  });
}

/** Gives each level its page and materials, and lays its islands out. Tangents come here too, because the packer turns islands. */
export function pack(bake: Bake): void {
  const { world, store, scratch } = bake;
  for (const level of levelsNeeding(bake, ['Unwrapped'], 'Packed')) {
    addMaterials(bake, level);
    const mesh = meshOf(bake, level);
    const unwrapped = world.get(level, 'Unwrapped');
    const charts = { ...unwrapped, uvs: store.f32(unwrapped.uvs), islands: store.u32(unwrapped.islands) };
    const options = {
      ...atlasTargets(bake, level),
      copies: copyCounts(copiesOf(bake, level)),
      hasDecals: unwrapped.hasDecals > 0,
    };
    const { uvs, rects, pageSize, padding, texelsPerMetre, fill } = packCharts(mesh, charts, options, scratch);
    const tiling = atlasPageOf(bake, level)
      ? undefined
      : tilingCoordinates(mesh, uvs, pageSize / texelsPerMetre, scratch);
    const tangents = cornerTangents(mesh, store.f32(world.get(level, 'Smoothed').normals), tiling ?? uvs, scratch);
    const arrays = { uvs: store.put(uvs), tiling: tiling ? store.put(tiling) : 0, tangents: store.put(tangents) };
    world.set(level, 'Packed', { ...arrays, pageSize, padding, texelsPerMetre, fill });
    addIslands(bake, level, charts.islands, rects);
  }
}
