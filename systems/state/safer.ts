// The settings that a refused bake may change, and what each does. No plan, marker or collider reads any of them.
import { shade } from '../../src/texture/color.js';
import type { Layer, Surface } from '../../src/texture/surface.js';

export interface Settings {
  /** Added to the quality that LOD0 is built at, toward the middle of its range, and to LOD1's. */
  readonly recut: number;
  /** Times that quality. */
  readonly detail: number;
  /** Times the stretch that an island may have. */
  readonly stretch: number;
  /** Times the side of LOD0's page. */
  readonly page: number;
  /** Times each layer's relief. */
  readonly relief: number;
  /** Times each layer's light colour, and divides its dark one. */
  readonly contrast: number;
  /** Times each layer's colours. */
  readonly brightness: number;
  /** 1 to try every way to make a level that is over its limit, and to fit the best cut-out first. */
  readonly search: number;
  /** Times the budgets of the lower levels. */
  readonly budgets: number;
}

/** Those of every first attempt. */
export const USUAL: Settings = {
  recut: 0,
  detail: 1,
  stretch: 1,
  page: 1,
  relief: 1,
  contrast: 1,
  brightness: 1,
  search: 0,
  budgets: 1,
};

export const qualityOfLod0 = (quality: number, { recut, detail }: Settings): number =>
  detail * (quality < 0.5 ? quality + recut : quality - recut);

export function adjustedSurface(surface: Surface, { relief, contrast, brightness }: Settings): Surface {
  if (relief === 1 && contrast === 1 && brightness === 1) return surface;
  const adjusted = (layer: Layer): Layer => {
    const [dark, light, accent] = layer.colors;
    const range = [shade(dark, brightness / contrast), shade(light, brightness * contrast)] as const;
    return {
      ...layer,
      colors: accent ? [...range, shade(accent, brightness)] : range,
      relief: layer.relief && relief * layer.relief,
    };
  };
  return { ...surface, layers: surface.layers.map((layer) => (layer.glow ? layer : adjusted(layer))) };
}
