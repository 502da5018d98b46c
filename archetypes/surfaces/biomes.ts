// What depth does to any living surface.
import { type Color, defineSurface, type Surface, shade } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';

export type Biome = 'shallow' | 'twilight' | 'abyss';

export const DAYLIGHT = { shallow: 1, twilight: 0.55, abyss: 0.35 };

/** What has no pigment of the biome's own is only dimmed. */
export const dimmed = (biome: Biome, role: keyof typeof COLORS): Color => shade(COLORS[role], DAYLIGHT[biome]);

/** A surface whose name, and so the names of its shared maps, start with its biome and material family. */
export const grouped = (biome: Biome, family: string, surface: Surface): Surface =>
  defineSurface({
    ...surface,
    name: `${biome}-${family}-${surface.name}`,
    layers: surface.layers.map((layer) => ({ ...layer, name: `${biome}-${family}-${layer.name}` })),
  });
