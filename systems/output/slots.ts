// What the manifest says of each material slot, and the shared maps that it names.
import { TILE_SIZE } from '../../src/formats/detail.js';
import type { Manifest } from '../../src/formats/manifest.js';
import { PATCHES_ACROSS } from '../../src/shader/constants.js';
import { CAUSES } from '../../src/standard/rules.js';
import { DEFAULT_SOFTNESS } from '../../src/texture/materials.js';
import { cutMap, detailMap, layerMaps, marksMap } from '../../src/texture/shared.js';
import type { SharedMap } from '../../src/texture/shared-map.js';
import type { Layer, Surface } from '../../src/texture/surface.js';
import { weatherOf } from '../paint.js';
import { type Bake, designOf } from '../state/bake.js';
import { levelAt } from '../state/levels.js';
import { materialReader } from './materials.js';

/** The layer that is a slot's detail tile, where that is finer than what the slot shows without it. */
export function detailOf(bake: Bake, surface: Surface | undefined): Layer | undefined {
  const { route, assetClass, imported } = designOf(bake);
  const page = bake.world.get(levelAt(bake, 0), 'Packed').texelsPerMetre;
  const lacksDensity = route === 'baked' && !imported?.kept && page < bake.recipe.standard.texelDensity[assetClass];
  // An import that keeps its look borrows only relief, from the plain surface.
  if (!surface) return lacksDensity ? bake.surface?.layers[0] : undefined;
  const [first] = surface.layers;
  const layer = surface.detail ?? (lacksDensity || !(first.followsSurface || surface.transmission) ? first : undefined);
  const shown = route === 'baked' ? page : TILE_SIZE / first.metres;
  return layer && TILE_SIZE / layer.metres > shown ? layer : undefined;
}

export function describeSlots(bake: Bake): { slots: Manifest['slots']; sharedMaps: Set<SharedMap> } {
  const { finish, route, slotNames, imported } = designOf(bake);
  const lod0 = levelAt(bake, 0);
  const materials = materialReader(bake)(lod0);
  const { grain, offset, diagonal } = weatherOf(bake);
  const sharedMaps = new Set<SharedMap>();
  const use = (map: SharedMap | undefined): string => (map && sharedMaps.add(map) ? map.name : '');

  const slots = slotNames.map((name, slot) => {
    const surface = 'surfaces' in finish ? finish.surfaces[slot] : undefined;
    const painter = route === 'shared' ? surface?.painter : undefined;
    // Only the GLB names it.
    if (surface && painter?.cuts) use(cutMap(surface.layers[0], painter, bake.recipe.palette));
    const detail = detailOf(bake, surface);
    const layers = (surface?.layers ?? []).map((layer, index) => {
      const maps = route === 'shared' ? layerMaps(layer, bake.recipe.palette) : undefined;
      return {
        name: layer.name,
        metresPerTile: layer.metres,
        triplanar: !layer.followsSurface,
        cover: CAUSES.map((cause) => ({ cause, weight: layer.cover?.[cause] ?? 0 })).filter(({ weight }) => weight),
        softness: layer.softness ?? DEFAULT_SOFTNESS,
        opacity: layer.opacity ?? 1,
        translucency: layer.translucency ?? 0,
        baseColor: use(maps?.baseColor),
        // The GLB's material names the first layer's, however flat it is.
        normal: use(layer.relief || index === 0 ? maps?.normal : undefined),
        orm: use(maps?.orm),
        emission: use(maps?.emission),
        glow: layer.glow ?? 0,
        thickness: layer.thickness ?? 0,
      };
    });
    return {
      name,
      material: imported?.kept ? name : materials[slot].name,
      surface: surface?.name ?? '',
      layers,
      marks: use(painter && marksMap(surface?.name ?? name, painter)),
      marksArea: [...(painter?.area ?? [])],
      detailMap: use(detail && detailMap(detail, bake.recipe.palette)),
      detailTexelsPerMetre: detail ? TILE_SIZE / detail.metres : 0,
      detailTints: Boolean(detail && surface),
      marksDepth: painter?.depth ?? 0,
      patternRotation: [...grain],
      patternOffset: [...offset],
      patchMetres: diagonal / PATCHES_ACROSS,
    };
  });
  return { slots, sharedMaps };
}
