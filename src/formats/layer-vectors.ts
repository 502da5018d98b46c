import { MIN_SOFTNESS } from '../shader/constants.js';
import { CAUSES } from '../standard/rules.js';
import type { Manifest } from './manifest.js';

export const VECTORS_PER_LAYER = 5;

/** A layer as the shaders of every engine read it, in vectors of four. */
export const layerVectors = (layer: Manifest['slots'][number]['layers'][number]): number[] => [
  ...CAUSES.map((name) => layer.cover.find(({ cause }) => cause === name)?.weight ?? 0),
  layer.normal ? 1 : 0,
  ...[Math.max(MIN_SOFTNESS, layer.softness), layer.opacity, 1 / layer.metresPerTile, layer.triplanar ? 0 : 1],
  ...[layer.glow, layer.thickness, layer.translucency, 0],
];
