import { maxPageSize, texelDensity } from '../../src/standard/levels.js';
import { type Bake, designOf } from './bake.js';
import { indexOf } from './levels.js';

/** What a level's atlas should give, and the largest page that it may take for that. */
export function pageWishes(bake: Bake, level: number): { texelsPerMetre: number; maxPageSize: number } {
  const { standard, quality, atlas } = bake.recipe;
  const { assetClass, plan } = designOf(bake);
  // A card is flat colour up close, so it gets a level's more pixels than a shell.
  const index = indexOf(bake, level) - Number(bake.world.has(level, 'Cards'));
  return {
    texelsPerMetre: Math.max(texelDensity(standard, assetClass, index), (plan.texelDensity ?? 0) / (1 << index)),
    maxPageSize: maxPageSize(standard, assetClass, quality, index, atlas),
  };
}

/** Whether a level has maps of its own. On the shared route only cards do. */
export const isBaked = (bake: Bake, level: number): boolean =>
  designOf(bake).route === 'baked' || bake.world.has(level, 'Cards');
