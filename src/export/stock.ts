// Any material, as an engine's stock one can hold it: one set of coordinates for most maps, and a second for a few.
import { isDeepStrictEqual } from 'node:util';
import type { GLTF } from '@gltf-transform/core';
import { once } from '../formats/once.js';
import { type AuthoredImage, findAttribute } from '../model/authored.js';
import type { Image, Material, Model } from '../model/model.js';
import { authoredMap, extensionFactor, type MapUse, type Pbr, pbrOf } from '../model/pbr.js';
import { drawsOf, isOnPage, mapsOf, materialsOf } from '../model/walk.js';
import { safeName } from '../standard/rules.js';
import { toLinear } from '../texture/color.js';
import { composed, type EngineMap, type MapKind } from './maps.js';

const MAP_WORDS = {
  colorMap: 'base colour',
  normalMap: 'normal',
  roughnessMetalMap: 'roughness and metal',
  emissionMap: 'emission',
  occlusionMap: 'occlusion',
} as const;
type MapKey = keyof typeof MAP_WORDS;
const MAP_KEYS = Object.keys(MAP_WORDS) as MapKey[];

/** How much of what lies behind it the clearest glass lets through. */
const CLEAREST = 0.9;
const MAX_LABEL = 48;

/** What one engine's stock material can do. */
export interface StockLimits {
  /** The maps that it can read by the second set of coordinates. */
  readonly secondSet: readonly MapKey[];
  /** Whether its vertex colours are sRGB. */
  readonly srgbTints: boolean;
}

export interface StockLook {
  readonly name: string;
  readonly isShared: false;
  /** With only the maps that the engine can place. Glass has become a blend. */
  readonly pbr: Pbr;
  /** How the first and the second set of coordinates are made from the author's. */
  readonly sets: readonly [first?: MapUse, second?: MapUse];
  /** Set where vertex colours multiply it: how they are stored. */
  readonly tints?: 'linear' | 'srgb';
  readonly occlusionStrength: number;
  readonly clearcoatRoughness: number;
  /** What the engine will not show as its author meant. */
  readonly losses: readonly string[];
  /** One of its pictures. With `role`, the name of another that is made from it. */
  mapOf(use: MapUse, kind: MapKind, role?: string): EngineMap;
}

export const isSameSet = (a?: MapUse, b?: MapUse): boolean =>
  a?.texCoord === b?.texCoord && isDeepStrictEqual(a?.transform, b?.transform);

const repeats = ({ transform: [a, b, c, d] }: MapUse): boolean => Math.abs(a * d - b * c) > 1;

function meanOf({ pixels, channels }: Image, channel: number, decode = (share: number): number => share): number {
  const shares = Float64Array.from({ length: 256 }, (_, byte) => decode(byte / 255));
  let total = 0;
  for (let at = channel; at < pixels.length; at += channels) total += shares[pixels[at]];
  return (total * channels) / pixels.length;
}

/** Its mean goes into the factors, so that the whole surface does not glow, or turn to metal. */
function without(pbr: Pbr, key: MapKey, { image }: MapUse): Pbr {
  const bare = { ...pbr, [key]: undefined };
  if (key === 'roughnessMetalMap')
    return { ...bare, roughness: pbr.roughness * meanOf(image, 1), metal: pbr.metal * meanOf(image, 2) };
  if (key !== 'emissionMap') return bare;
  const [red, green, blue] = pbr.emission.map((factor, channel) => factor * meanOf(image, channel, toLinear));
  return { ...bare, emission: [red, green, blue] };
}

function placed(given: Pbr, { secondSet }: StockLimits): Pick<StockLook, 'pbr' | 'sets' | 'losses'> {
  const uses = MAP_KEYS.flatMap((key) => (given[key] ? [[key, given[key]] as const] : []));
  const first = uses[0]?.[1];
  const second = uses.find(([key, use]) => secondSet.includes(key) && !isSameSet(use, first))?.[1];
  const losses: string[] = [];
  let pbr = given;
  for (const [key, use] of uses) {
    if (isSameSet(use, first) || (secondSet.includes(key) && isSameSet(use, second))) continue;
    // A weave or a grain still looks right at another scale.
    const isPattern = use.texCoord === first.texCoord && repeats(use) && repeats(first);
    pbr = isPattern ? { ...pbr, [key]: { ...use, transform: first.transform } } : without(pbr, key, use);
    losses.push(
      `its ${MAP_WORDS[key]} map has coordinates of its own, and ${isPattern ? 'is rescaled' : 'is left out'}`,
    );
  }
  return { pbr, sets: [first, second], losses };
}

/** Neither engine's stock material refracts. Metal lets no light through, and a map may say which parts are glass. */
function glassAsBlend(material: Material, pbr: Pbr): Pbr {
  const { color, transmission, colorMap, roughnessMetalMap, metal } = pbr;
  if (!transmission) return pbr;
  const glass = isOnPage(material)
    ? undefined
    : (material.definition.extensions?.KHR_materials_transmission as { transmissionTexture?: GLTF.ITextureInfo });
  const own = isOnPage(material) ? undefined : authoredMap(material, glass?.transmissionTexture);
  const lead = colorMap ?? roughnessMetalMap ?? own;
  const clearMap = isSameSet(own, lead) ? own : undefined;
  const share = own && !clearMap ? meanOf(own.image, 0) : 1;
  const cover = (clear: number, metalness: number): number =>
    1 - CLEAREST * transmission * share * clear * (1 - metal * metalness);
  const hasAlpha = pbr.alphaMode !== 'OPAQUE';
  const alpha = hasAlpha ? color[3] : 1;
  if (!(lead && (clearMap || roughnessMetalMap || (colorMap && !hasAlpha))))
    return { ...pbr, alphaMode: 'BLEND', color: color.with(3, alpha * cover(1, 1)) };
  const pixels = composed([colorMap?.image, clearMap?.image, roughnessMetalMap?.image], ([base, clear, finish], to) => {
    for (let k = 0; k < 3; k++) to[k] = base[k];
    to[3] = (hasAlpha ? base[3] : 1) * cover(clear[0], finish[2]);
  });
  return {
    ...pbr,
    alphaMode: 'BLEND',
    color: color.with(3, alpha),
    colorMap: { ...lead, image: { name: 'Glass', ...pixels } },
  };
}

/** The extensions of glTF that a stock material shows. */
const SHOWN = ['transmission', 'clearcoat', 'unlit', 'emissive_strength'];

function extensionsLeftOut(material: Material): string[] {
  const names = isOnPage(material) ? [] : Object.keys(material.definition.extensions ?? {});
  const lost = names.filter((name) => !SHOWN.includes(name.replace('KHR_materials_', '')));
  return lost.length ? [`the engine's material has nothing for ${lost.join(' or ')}`] : [];
}

/** Ours knows no blending and no unlit surface. A kept asset's levels all use one shader, so that they look alike. */
export const isStock = ({ kept }: Model, material: Material): boolean =>
  !isOnPage(material) || (material.page === 'painted' && Boolean(kept || material.blended || material.unlit));

/** Gives each material's look. Names are numbered, since an author's may be empty, repeated or in any script. */
export function stockLooks(model: Model, limits: StockLimits): (material: Material) => StockLook {
  const materials = [...new Set(model.levels.flatMap(materialsOf))];
  const images = [...new Set(materials.flatMap(mapsOf))];
  const primitives = model.levels.flatMap(drawsOf).map(({ primitive }) => primitive);
  const label = (name: string): string => safeName(name.replace(`TX_${model.id}_`, '')).slice(0, MAX_LABEL);
  return once((material) => {
    const name = `MAT_${safeName(model.id)}_${label(material.name.replace(`MAT_${model.id}_`, ''))}_${materials.indexOf(material)}`;
    const fitted = placed(pbrOf(material), limits);
    const pbr = glassAsBlend(material, fitted.pbr);
    const isTinted = primitives.some((own) => own.material === material && findAttribute(own.attributes, 'COLOR_0'));
    const authored = isOnPage(material) ? undefined : material;
    return {
      losses: [...fitted.losses, ...extensionsLeftOut(material)],
      name,
      isShared: false,
      pbr,
      sets: [fitted.sets[0] ?? pbr.colorMap, fitted.sets[1]],
      ...(isTinted && { tints: limits.srgbTints ? 'srgb' : 'linear' }),
      occlusionStrength: authored?.definition.occlusionTexture?.strength ?? 1,
      clearcoatRoughness: (authored && extensionFactor(authored, 'clearcoat', 'clearcoatRoughnessFactor')) ?? 0,
      mapOf({ image, wrap, nearest }, kind, role) {
        const place = images.indexOf(image);
        // An engine keeps one way of storing and sampling for each file.
        const sampling = [...(wrap.join() === 'repeat,repeat' ? [] : wrap), ...(nearest ? ['nearest'] : [])];
        const stem =
          role || place < 0
            ? `${name.replace('MAT', 'TX')}_${role ?? image.name}`
            : `TX_${safeName(model.id)}_${label(image.name)}_${place}_${kind}`;
        return {
          name: [stem, ...sampling].join('_'),
          isShared: false,
          kind,
          sampler: { wrap, nearest },
          ...(!role && 'file' in image && { own: image as AuthoredImage }),
          pixels: () => image,
        };
      },
    } satisfies StockLook;
  });
}
