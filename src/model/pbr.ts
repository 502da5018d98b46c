// Any material, ours or an author's, as a plain viewer shades it.
import type { GLTF } from '@gltf-transform/core';
import type { AuthoredMaterial } from './authored.js';
import type { Image, Material, PageMaterial, Vec3 } from './model.js';

export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;
export type Wrap = (typeof WRAPS)[number];

export interface MapUse {
  readonly image: Image;
  /** 0 or 1. A map on a later set is read from the second. */
  readonly texCoord: number;
  /** u' = [0] u + [2] v + [4], and v' = [1] u + [3] v + [5]. */
  readonly transform: readonly number[];
  readonly wrap: readonly [Wrap, Wrap];
  readonly nearest: boolean;
  readonly noMips?: boolean;
}

/** As in glTF, each factor is linear and multiplies its map. */
export interface Pbr {
  readonly color: readonly number[];
  readonly roughness: number;
  readonly metal: number;
  readonly emission: Vec3;
  readonly normalScale: number;
  readonly alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  readonly alphaCutoff: number;
  readonly doubleSided: boolean;
  readonly transmission: number;
  readonly clearcoat: number;
  readonly unlit: boolean;
  /** The cosine and sine of its turn from the tangent, each times its strength. */
  readonly anisotropy?: readonly [number, number];
  readonly anisotropyMap?: MapUse;
  readonly colorMap?: MapUse;
  readonly normalMap?: MapUse;
  /** Roughness in green, metal in blue. */
  readonly roughnessMetalMap?: MapUse;
  readonly occlusionMap?: MapUse;
  readonly emissionMap?: MapUse;
}

const NEAREST = 9728;
const WRAP_CODES: Readonly<Record<number, Wrap>> = { 33071: 'clamp', 33648: 'mirror' };

interface TextureTransform {
  readonly offset?: readonly number[];
  readonly rotation?: number;
  readonly scale?: readonly number[];
  readonly texCoord?: number;
}

export function authoredMap({ textures }: AuthoredMaterial, reference?: GLTF.ITextureInfo): MapUse | undefined {
  if (!reference) return undefined;
  const { image, sampler } = textures[reference.index];
  const moved: TextureTransform = reference.extensions?.KHR_texture_transform ?? {};
  const { offset = [0, 0], rotation = 0, scale = [1, 1], texCoord = reference.texCoord ?? 0 } = moved;
  const [cosine, sine] = [Math.cos(rotation), Math.sin(rotation)];
  return {
    image,
    texCoord: Math.min(1, texCoord),
    transform: [cosine * scale[0], -sine * scale[0], sine * scale[1], cosine * scale[1], offset[0], offset[1]],
    wrap: [WRAP_CODES[sampler.wrapS ?? 0] ?? 'repeat', WRAP_CODES[sampler.wrapT ?? 0] ?? 'repeat'],
    nearest: sampler.magFilter === NEAREST,
  };
}

/** A number in one of a material's extensions. */
export const extensionFactor = ({ definition }: AuthoredMaterial, extension: string, key: string): number | undefined =>
  (definition.extensions?.[`KHR_materials_${extension}`] as Record<string, number> | undefined)?.[key];

function anisotropyOf(material: AuthoredMaterial): Pick<Pbr, 'anisotropy' | 'anisotropyMap'> {
  const [strength, turn] = ['Strength', 'Rotation'].map(
    (key) => extensionFactor(material, 'anisotropy', `anisotropy${key}`) ?? 0,
  );
  if (!(strength > 0)) return {};
  const own = material.definition.extensions?.KHR_materials_anisotropy as { anisotropyTexture?: GLTF.ITextureInfo };
  return {
    anisotropy: [strength * Math.cos(turn), strength * Math.sin(turn)],
    anisotropyMap: authoredMap(material, own.anisotropyTexture),
  };
}

function authoredPbr(material: AuthoredMaterial): Pbr {
  const { definition, doubleSided, transmission } = material;
  const { pbrMetallicRoughness: base = {}, emissiveFactor: [red, green, blue] = [0, 0, 0] } = definition;
  const strength = extensionFactor(material, 'emissive_strength', 'emissiveStrength') ?? 1;
  return {
    color: base.baseColorFactor ?? [1, 1, 1, 1],
    roughness: base.roughnessFactor ?? 1,
    metal: base.metallicFactor ?? 1,
    emission: [red * strength, green * strength, blue * strength],
    normalScale: definition.normalTexture?.scale ?? 1,
    alphaMode: definition.alphaMode ?? 'OPAQUE',
    alphaCutoff: definition.alphaCutoff ?? 0.5,
    doubleSided,
    transmission,
    clearcoat: extensionFactor(material, 'clearcoat', 'clearcoatFactor') ?? 0,
    unlit: Boolean(definition.extensions?.KHR_materials_unlit),
    ...anisotropyOf(material),
    colorMap: authoredMap(material, base.baseColorTexture),
    normalMap: authoredMap(material, definition.normalTexture),
    roughnessMetalMap: authoredMap(material, base.metallicRoughnessTexture),
    occlusionMap: authoredMap(material, definition.occlusionTexture),
    emissionMap: authoredMap(material, definition.emissiveTexture),
  };
}

function pagePbr(material: PageMaterial): Pbr {
  const { uvScale = 1, alphaCutoff, emission, emissionStrength = 1 } = material;
  const use = (image: Image): MapUse => ({
    image,
    texCoord: 0,
    transform: [uvScale, 0, 0, uvScale, 0, 0],
    wrap: ['repeat', 'repeat'],
    nearest: false,
  });
  const glow = emission ? emissionStrength : 0;
  return {
    color: [1, 1, 1, 1],
    roughness: 1,
    metal: 1,
    emission: [glow, glow, glow],
    normalScale: 1,
    alphaMode: material.blended ? 'BLEND' : alphaCutoff === undefined ? 'OPAQUE' : 'MASK',
    alphaCutoff: alphaCutoff ?? 0.5,
    doubleSided: material.doubleSided,
    transmission: material.transmission ?? 0,
    clearcoat: material.clearcoat ?? 0,
    unlit: material.unlit ?? false,
    ...(material.anisotropy && { anisotropy: [1, 0], anisotropyMap: use(material.anisotropy) }),
    colorMap: { ...use(material.baseColor), noMips: material.noMips },
    normalMap: use(material.normal),
    roughnessMetalMap: use(material.orm),
    occlusionMap: use(material.orm),
    emissionMap: emission && use(emission),
  };
}

export const pbrOf = (material: Material): Pbr =>
  material.page === 'authored' ? authoredPbr(material) : pagePbr(material);

/** A coordinate, brought into 0 to 1. */
export function wrapped(value: number, wrap: Wrap): number {
  if (wrap === 'repeat') return value - Math.floor(value);
  if (wrap === 'clamp') return Math.min(1, Math.max(0, value));
  return 1 - Math.abs(1 - (value - 2 * Math.floor(value / 2)));
}

/** Whether a material's alpha removes the point with these coordinates. */
export type AlphaTest = (uv: Float64Array) => boolean;

/** A blended surface counts as there where it is more than half opaque. Glass is whole. */
export function alphaTestOf(material: Material): AlphaTest | undefined {
  const { alphaMode, alphaCutoff, color, colorMap, transmission } = pbrOf(material);
  if (alphaMode === 'OPAQUE' || transmission > 0 || colorMap?.image.channels !== 4) return undefined;
  const { width, height, pixels } = colorMap.image;
  const { transform: m, wrap } = colorMap;
  const least = 255 * (alphaMode === 'MASK' ? alphaCutoff / color[3] : 0.5);
  return (uv) => {
    const x = Math.min(width - 1, Math.floor(wrapped(m[0] * uv[0] + m[2] * uv[1] + m[4], wrap[0]) * width));
    const y = Math.min(height - 1, Math.floor(wrapped(m[1] * uv[0] + m[3] * uv[1] + m[5], wrap[1]) * height));
    return pixels[(y * width + x) * 4 + 3] < least;
  };
}

export const isAlphaTested = (material: Material): boolean => alphaTestOf(material) !== undefined;
