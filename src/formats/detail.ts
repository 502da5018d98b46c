import type { Manifest } from './manifest.js';

/** The side of every tile. */
export const TILE_SIZE = 512;

/** For each slot, the texels a metre of the finest tile that our shaders lay under all of it. 0 where there is none. */
export const tileDensitiesOf = ({ textureRoute, slots }: Pick<Manifest, 'textureRoute' | 'slots'>): number[] =>
  slots.map(({ layers, detailTexelsPerMetre }) =>
    Math.max(detailTexelsPerMetre, textureRoute === 'shared' && layers[0] ? TILE_SIZE / layers[0].metresPerTile : 0),
  );

/**
 * A slot's `_DetailScale`: tiles a metre; the mip that holds what the surface shows already, and the texels a metre of
 * that; and 1 where the tile has tone and roughness, or 2 where it also grows with a layer's roughness, as on a made
 * thing. Undefined where it would add nothing.
 */
export function detailScaleOf(
  {
    textureRoute,
    surface,
    levels,
  }: Pick<Manifest, 'textureRoute' | 'surface'> & { levels: readonly { texelsPerMetre: number }[] },
  { layers, detailTexelsPerMetre, detailTints }: Manifest['slots'][number],
): [tilesPerMetre: number, mip: number, shown: number, tints: number] | undefined {
  if (!detailTexelsPerMetre) return undefined;
  const shown = textureRoute === 'shared' ? TILE_SIZE / layers[0].metresPerTile : levels[0].texelsPerMetre;
  if (detailTexelsPerMetre <= shown) return undefined;
  const tints = Number(detailTints) * (surface === 'hard' ? 2 : 1);
  return [detailTexelsPerMetre / TILE_SIZE, Math.log2(detailTexelsPerMetre / shown), shown, tints];
}
