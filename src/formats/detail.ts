import type { Manifest } from './manifest.js';

/** The side of every tile. */
export const TILE_SIZE = 512;

/**
 * A slot's `_DetailScale`: tiles a metre; the mip that holds what the surface shows already, and the texels a metre of
 * that; and 1 where the tile has tone and roughness. Undefined where it would add nothing.
 */
export function detailScaleOf(
  { textureRoute, levels }: Pick<Manifest, 'textureRoute'> & { levels: readonly { texelsPerMetre: number }[] },
  { layers, detailTexelsPerMetre, detailTints }: Manifest['slots'][number],
): [tilesPerMetre: number, mip: number, shown: number, tints: number] | undefined {
  if (!detailTexelsPerMetre) return undefined;
  const shown = textureRoute === 'shared' ? TILE_SIZE / layers[0].metresPerTile : levels[0].texelsPerMetre;
  if (detailTexelsPerMetre <= shown) return undefined;
  return [detailTexelsPerMetre / TILE_SIZE, Math.log2(detailTexelsPerMetre / shown), shown, Number(detailTints)];
}
