// A material as the proofs read it.
import type { Image, Material } from '../model/model.js';
import { type MapUse, type Pbr, pbrOf } from '../model/pbr.js';
import { Texture } from './texture.js';

export interface PlacedMap extends MapUse {
  readonly texture: Texture;
  /** How much larger an area is on the map than in the mesh's coordinates. */
  readonly areaScale: number;
}

export interface Maps {
  readonly pbr: Pbr;
  readonly color?: PlacedMap;
  readonly normal?: PlacedMap;
  readonly roughnessMetal?: PlacedMap;
  /** Unset where the last holds it too. */
  readonly occlusion?: PlacedMap;
  readonly emission?: PlacedMap;
}

/** Gives a reader of materials that keeps the mips of their maps. */
export function mapReader(): (material: Material) => Maps {
  const known = { srgb: new Map<Image, Texture>(), linear: new Map<Image, Texture>() };
  const place = (use: MapUse | undefined, encoding: keyof typeof known): PlacedMap | undefined => {
    if (!use) return undefined;
    const { image, transform: m } = use;
    const texture = known[encoding].get(image) ?? new Texture(image, encoding);
    known[encoding].set(image, texture);
    return { ...use, texture, areaScale: Math.abs(m[0] * m[3] - m[1] * m[2]) };
  };
  return (material) => {
    const pbr = pbrOf(material);
    return {
      pbr,
      color: place(pbr.colorMap, 'srgb'),
      normal: place(pbr.normalMap, 'linear'),
      roughnessMetal: place(pbr.roughnessMetalMap, 'linear'),
      occlusion:
        pbr.occlusionMap?.image === pbr.roughnessMetalMap?.image ? undefined : place(pbr.occlusionMap, 'linear'),
      emission: place(pbr.emissionMap, 'srgb'),
    };
  };
}
