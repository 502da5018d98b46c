// How a material is drawn in likeness pictures.
import type { Image, Material } from '../model/model.js';
import { type Pbr, pbrOf } from '../model/pbr.js';

/** Odd, so that the texels that are read fall in every column. */
const STRIDE = 61;

/** Only the shape counts: for a mesh that had no look of its own, or was given another. */
export function asClay(material: Material): Pbr {
  const { normalMap, doubleSided, alphaMode, alphaCutoff, colorMap } = pbrOf(material);
  const plain = { color: [0.5, 0.5, 0.5, 1], roughness: 0.7, metal: 0, emission: [0, 0, 0], normalScale: 1 } as const;
  const isCards = material.page === 'painted' && alphaMode === 'MASK' && colorMap;
  return {
    ...plain,
    ...{ alphaMode: 'OPAQUE', alphaCutoff, doubleSided, transmission: 0, clearcoat: 0, unlit: false },
    ...(isCards && { alphaMode, colorMap }),
    normalMap: material.page === 'tiles' ? undefined : normalMap,
  };
}

/** From 0 to 1. */
function meanOf({ pixels, channels }: Image, channel: number): number {
  let [sum, count] = [0, 0];
  for (let at = channel; at < pixels.length; at += STRIDE * channels, count++) sum += pixels[at];
  return sum / (255 * count);
}

/** Only a shader can blend tiles, and each level lays them in its own way. So they get the mean of their first layer. */
export function asDrawn(material: Material): Pbr {
  const pbr = pbrOf(material);
  if (material.page !== 'tiles') return pbr;
  const { baseColor, orm } = material;
  // A square is near enough to sRGB's curve.
  const color = [0, 1, 2].map((channel) => meanOf(baseColor, channel)).map((value) => value * value);
  const maps = { colorMap: undefined, normalMap: undefined, roughnessMetalMap: undefined, emissionMap: undefined };
  return {
    ...pbr,
    ...maps,
    // A cut sheet lies alike at every level, and its holes count.
    ...(pbr.alphaMode === 'MASK' ? { colorMap: pbr.colorMap } : { color: [...color, 1] }),
    roughness: meanOf(orm, 1),
    metal: meanOf(orm, 2),
    emission: [0, 0, 0],
  };
}
