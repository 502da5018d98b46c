// Pages as entities: sets of maps, and where they come from.
import { maxPageSize, texelDensity } from '../../src/standard/levels.js';
import { LIKENESS_PIXELS } from '../../src/standard/rules.js';
import { type Bake, designOf } from './bake.js';
import { diagonalOf, indexOf, methodOf } from './levels.js';

const TEXELS_A_PIXEL = 2;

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
  const { assetClass, plan, imported } = designOf(bake);
  // A card is flat colour up close, so it gets a level's more pixels than a shell.
  const index = indexOf(bake, level) - Number(methodOf(bake, level) === 'cards' && indexOf(bake, level) > 0);
  // However small an import is, its own look must show in the likeness pictures.
  const least = imported?.hasLook ? (TEXELS_A_PIXEL * LIKENESS_PIXELS[indexOf(bake, level)]) / diagonalOf(bake) : 0;
  return {
    texelsPerMetre: Math.max(least, texelDensity(standard, assetClass, index), (plan.texelDensity ?? 0) / (1 << index)),
    maxPageSize: maxPageSize(standard, assetClass, quality, index, atlas),
  };
}
