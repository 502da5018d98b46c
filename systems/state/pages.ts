// Pages as entities: sets of maps, and where they come from.
import type { PackOptions } from '../../src/geometry/atlas/pack.js';
import { kernelMemory } from '../../src/kernels/memory.js';
import { maxPageSize, pageDensityFloor, texelDensity } from '../../src/standard/levels.js';
import { FAR_PAGE, LIKENESS_PIXELS, MAX_PAGE } from '../../src/standard/rules.js';
import { type Bake, designOf } from './bake.js';
import { diagonalOf, indexOf, methodOf } from './levels.js';

import { isUsersDesign } from './recipe.js';

const TEXELS_A_PIXEL = 2;
const FLOOR_MARGIN = 1.03;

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

/** Gives back the kernels' memory from `start` on, but for the chosen levels' pages, which move down to there. */
export function keepOnlyPages(bake: Bake, start: number): void {
  const { world } = bake;
  const memory = kernelMemory();
  const maps = world.query(['Atlas', 'Painted']).flatMap((page) => {
    const { level, colorChannels } = world.get(page, 'Atlas');
    const { pageSize } = world.get(level, 'Packed');
    if (world.get(level, 'Level').rejected) return [];
    return Object.entries(world.get(page, 'Painted'))
      .filter(([, address]) => address >= start)
      .map(([role, address]) => ({
        page,
        role,
        address,
        bytes: pageSize * pageSize * (role === 'baseColor' ? colorChannels : 3),
      }));
  });
  memory.release(start);
  for (const { page, role, address, bytes } of maps.sort((a, b) => a.address - b.address)) {
    const moved = memory.take(bytes + 1);
    new Uint8Array(memory.buffer).copyWithin(moved, address, address + bytes);
    world.set(page, 'Painted', { [role]: moved });
  }
}

/** The texel density that a level's atlas should give, and the largest page that it may take for that. */
export function atlasTargets(bake: Bake, level: number): Omit<PackOptions, 'copies'> {
  const { standard, quality, atlas = MAX_PAGE } = bake.recipe;
  const { assetClass, surface, route, plan, imported } = designOf(bake);
  const own = indexOf(bake, level);
  if (own >= 2 && !imported?.kept)
    return { texelsPerMetre: Infinity, maxPageSize: Math.min(FAR_PAGE, atlas) >> (own - 2), sparesQuarter: own === 2 };
  // A card is flat colour up close, so it gets a level's more pixels than a shell.
  const index = own - Number(methodOf(bake, level) === 'cards' && own > 0);
  // However small an import is, its own look must show in the likeness pictures.
  const least = imported?.hasLook ? (TEXELS_A_PIXEL * LIKENESS_PIXELS[own]) / diagonalOf(bake) : 0;
  // Our own archetypes are held to the floor at any quality and size. A little is added, since the gate measures a median.
  const hasFloor = own === 0 && route === 'baked' && !isUsersDesign(bake.recipe, standard);
  const zoom = own === 0 ? bake.settings.page : 1;
  return {
    floor: hasFloor
      ? { texelsPerMetre: FLOOR_MARGIN * pageDensityFloor(standard, assetClass, surface), maxPageSize: atlas }
      : undefined,
    texelsPerMetre:
      zoom * Math.max(least, texelDensity(standard, assetClass, index), (plan.texelDensity ?? 0) / (1 << index)),
    maxPageSize: zoom * maxPageSize(standard, assetClass, quality, index, Math.min(atlas, plan.pageSize ?? atlas)),
  };
}
