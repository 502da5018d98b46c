// The two texture arrays in which every engine holds a slot's tiles.
import { shortHash } from '../io/hashes.js';
import type { Manifest } from './manifest.js';

export interface TileStack {
  /** It holds a hash of the slices, so slots that agree on those share the array. */
  readonly name: string;
  /** For each layer: the maps that its slice is packed from. */
  readonly slices: readonly (readonly string[])[];
}

const stack = (role: string, slices: TileStack['slices']): TileStack => ({
  name: `TX_Tiles_${role}_${shortHash(slices)}`,
  slices,
});

export const stacksOf = ({
  layers,
}: Pick<Manifest['slots'][number], 'layers'>): Record<'colors' | 'finishes', TileStack> => ({
  colors: stack(
    'Colors',
    layers.map(({ baseColor, orm }) => [baseColor, orm]),
  ),
  finishes: stack(
    'Finishes',
    layers.map(({ orm, normal }) => [orm, normal]),
  ),
});
