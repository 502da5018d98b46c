// Levels that have their author's vertices and materials.
import type { LevelMethod } from '../../src/ecs/components.js';
import { Local } from '../../src/ecs/world.js';
import { boundsOf } from '../../src/geometry/measure.js';
import type { Mesh } from '../../src/geometry/mesh.js';
import { weld } from '../../src/geometry/repair/weld.js';
import { rigOf } from '../../src/import/arrange.js';
import { flatten } from '../../src/import/flatten.js';
import { WELD_DISTANCE } from '../../src/import/normals.js';
import type { PartNode } from '../../src/model/model.js';
import { meshAtRest } from '../../src/model/poser.js';
import { type Bake, importOf } from './bake.js';
import { addLevel, storeMesh } from './levels.js';

export const Tree = new Local<PartNode>('tree');

/** Its corners are those of the tree's draws, in order. */
export function weldedMeshOf(bake: Bake, tree: PartNode): Mesh {
  const imported = importOf(bake);
  const loose = flatten(rigOf(imported, tree), imported);
  return weld(loose, WELD_DISTANCE * boundsOf(loose.positions).longestSide, bake.scratch).mesh;
}

/** It comes with all that `bevel`, `smooth`, `unwrap` and `pack` would give it, so they pass it by. */
export function addKeptLevel(bake: Bake, index: number, method: LevelMethod, budget: number, tree: PartNode): number {
  const { world, store, scratch } = bake;
  const level = addLevel(bake, index, method, budget);
  const twin = world
    .query(['Level', 'Smoothed'])
    .find((other) => world.holds(other, Tree) && world.read(other, Tree) === tree);
  world.attach(level, Tree, tree);
  world.remove(level, 'Shipped');
  world.set(level, 'Bevelled', {});
  if (twin) {
    world.set(level, 'Geometry', world.get(twin, 'Geometry'));
    world.set(level, 'Smoothed', world.get(twin, 'Smoothed'));
    return level;
  }
  storeMesh(bake, level, weldedMeshOf(bake, tree));
  const { normals, indices } = meshAtRest(rigOf(importOf(bake), tree), 0, scratch);
  const byCorner = scratch.f32(indices.length * 3);
  for (let at = 0; at < byCorner.length; at++) byCorner[at] = normals[indices[(at / 3) | 0] * 3 + (at % 3)];
  world.set(level, 'Smoothed', { normals: store.put(byCorner) });
  return level;
}
