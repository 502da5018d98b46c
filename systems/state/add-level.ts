import { LEVEL_METHODS, type LevelMethod, SOURCE } from '../../src/ecs/components.js';
import { LEVEL_NAMES } from '../../src/model/kinds.js';
import type { Bake } from './bake.js';
import { takeUp } from './levels.js';
import { addMaterials } from './materials.js';

/** A new level, taken up, with its materials but no geometry yet. */
export function addLevel(bake: Bake, index: number, method: LevelMethod, budget: number, detail = 0): number {
  const level = bake.world.spawn('level', bake.asset, LEVEL_NAMES[index] ?? 'source');
  bake.world.set(level, 'Level', { index, method: LEVEL_METHODS.indexOf(method), budget, detail });
  takeUp(bake, level);
  if (index === SOURCE) return level;
  bake.world.set(level, 'Shipped', {});
  addMaterials(bake, level);
  return level;
}
