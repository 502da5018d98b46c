// The ways in which an import's level can keep its author's coordinates and materials.
import type { LevelMethod } from '../../src/ecs/components.js';
import { countFoliage, thinFoliage } from '../../src/geometry/reduce/foliage.js';
import { collapseOnUvs, type UvCollapse } from '../../src/geometry/reduce/on-uvs.js';
import type { PartNode } from '../../src/model/model.js';
import { triangleCountOfLevel } from '../../src/model/walk.js';
import { type Bake, importOf } from './bake.js';
import { addKeptLevel, Tree } from './kept.js';
import { levelAt } from './levels.js';
import { FOLIAGE_SHARE } from './rebaked.js';

/** A lower level of a larger source starts from LOD0. */
const DENSE_TRIANGLES = 20_000;
/** A level with more of the source's triangles than this would nearly double the file, unless it shared their vertices. */
const SHARING_SHARE = 0.4;

function startOf(bake: Bake, index: number): PartNode {
  const own = importOf(bake)
    .trees.slice(0, index + 1)
    .findLast(Boolean) as PartNode;
  const lod0 = index > 0 && levelAt(bake, 0);
  const isDense = triangleCountOfLevel({ node: own }) > DENSE_TRIANGLES;
  return lod0 && isDense && bake.world.holds(lod0, Tree) ? bake.world.read(lod0, Tree) : own;
}

export function keptWays(bake: Bake, index: number, budget: number): (() => number)[] {
  const start = startOf(bake, index);
  const triangles = triangleCountOfLevel({ node: start });
  const add = (method: LevelMethod, tree?: PartNode): number =>
    tree ? addKeptLevel(bake, index, method, budget, tree) : 0;
  if (triangles <= budget) return [() => add('kept', start)];
  const collapsed = (options: Omit<UvCollapse, 'budget'>, from = start): PartNode | undefined =>
    triangleCountOfLevel({ node: from }) <= budget ? from : collapseOnUvs(from, { ...options, budget });
  const foliage = countFoliage(start);
  const room = Math.max(FOLIAGE_SHARE * budget, budget - (triangles - foliage.triangles));
  const shares = [...new Set([room / foliage.triangles, room / (2 * foliage.cards)])].filter((share) => share < 1);
  const variants: Omit<UvCollapse, 'budget'>[] = [
    ...(index > 0 && budget > SHARING_SHARE * triangles ? [{ vertices: 'shared', normalWeight: 0.1 } as const] : []),
    { vertices: 'moved', normalWeight: 0.1 },
    { vertices: 'moved', normalWeight: 0.02 },
  ];
  return [
    ...shares.map((share) => () => add('thin', collapsed(variants[0], thinFoliage(start, share)))),
    ...variants.map((options) => () => add('collapse', collapsed(options))),
  ];
}
