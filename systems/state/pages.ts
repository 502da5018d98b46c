// Pages as entities: sets of maps, and where they come from.
import { maxPageSize, texelDensity } from '../../src/standard/levels.js';
import { type Bake, designOf } from './bake.js';
import { indexOf, methodOf } from './levels.js';

/** A page to be painted in a level's atlas layout. */
export function addAtlasPage({ world, asset }: Bake, level: number, hasAlpha: boolean): number {
  const page = world.spawn('page', asset, world.nameOf(level));
  world.set(page, 'Atlas', { level, colorChannels: hasAlpha ? 4 : 3 });
  return page;
}

/** The tiles of a slot's surface, which every level reads. */
export function tilePageOf({ world, asset }: Bake, slot: number): number {
  const known = world.query(['Tiles']).find((page) => world.get(page, 'Tiles').slot === slot);
  const page = known ?? world.spawn('page', asset);
  world.set(page, 'Tiles', { slot });
  return page;
}

/** The page that is painted in a level's layout, or 0 where it reads tiles. */
export const atlasPageOf = ({ world }: Bake, level: number): number =>
  world.query(['Atlas']).find((page) => world.get(page, 'Atlas').level === level) ?? 0;

/** The texel density that a level's atlas should give, and the largest page that it may take for that. */
export function atlasTargets(bake: Bake, level: number): { texelsPerMetre: number; maxPageSize: number } {
  const { standard, quality, atlas } = bake.recipe;
  const { assetClass, plan } = designOf(bake);
  // A card is flat colour up close, so it gets a level's more pixels than a shell.
  const index = indexOf(bake, level) - Number(methodOf(bake, level) === 'cards');
  return {
    texelsPerMetre: Math.max(texelDensity(standard, assetClass, index), (plan.texelDensity ?? 0) / (1 << index)),
    maxPageSize: maxPageSize(standard, assetClass, quality, index, atlas),
  };
}
