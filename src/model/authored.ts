// What only an import has: materials, pictures and vertex data as their author saved them.
import type { GLTF } from '@gltf-transform/core';

export type Extras = Readonly<Record<string, unknown>>;

export interface AuthoredImage {
  readonly name: string;
  readonly mimeType: 'image/png' | 'image/jpeg';
  readonly file: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly channels: 4;
  /** Decoded when first read. */
  readonly pixels: Uint8Array;
}

export interface AuthoredTexture {
  readonly image: AuthoredImage;
  readonly sampler: GLTF.ISampler;
}

/** It stays glTF's own JSON, so that a property which we never read is still written back. */
export interface AuthoredMaterial {
  readonly page: 'authored';
  readonly name: string;
  /** Each texture's `index` is a place in `textures`. */
  readonly definition: GLTF.IMaterial;
  readonly textures: readonly AuthoredTexture[];
  readonly doubleSided: boolean;
  readonly transmission: number;
}

export type AttributeValues = Float32Array | Uint32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;

/** A stream of vertex data, in the author's own encoding. */
export interface Attribute {
  /** Such as `COLOR_0`. */
  readonly semantic: string;
  /** Values for each vertex. */
  readonly size: number;
  readonly values: AttributeValues;
  readonly normalized: boolean;
}

/** Offsets to some of a primitive's streams. */
export type MorphTarget = readonly Attribute[];

/** KHR_materials_variants: the material that a primitive has in some of the model's variants. */
export interface VariantMapping {
  readonly material: AuthoredMaterial;
  readonly variants: readonly number[];
}

export interface MeshFacts {
  readonly name: string;
  readonly extras?: Extras;
  /** Of its morph targets, at rest. */
  readonly weights?: readonly number[];
}

export function authoredMaterial(
  definition: GLTF.IMaterial,
  textures: readonly AuthoredTexture[] = [],
): AuthoredMaterial {
  const glass = definition.extensions?.KHR_materials_transmission as { transmissionFactor?: number } | undefined;
  return {
    page: 'authored',
    name: definition.name ?? '',
    definition,
    textures,
    doubleSided: definition.doubleSided === true,
    transmission: glass?.transmissionFactor ?? 0,
  };
}

/** A copy in which `change` has had each reference to a texture, by its key. Those for which it gives nothing are gone. */
export function mapTextures(
  definition: GLTF.IMaterial,
  change: (reference: GLTF.ITextureInfo, key: string) => GLTF.ITextureInfo | undefined,
): GLTF.IMaterial {
  const copy = (value: unknown, key: string): unknown => {
    if (typeof value !== 'object' || !value || Array.isArray(value) || key === 'extras') return value;
    if (key.endsWith('Texture')) return change(value as GLTF.ITextureInfo, key);
    const entries = Object.entries(value).map(([name, item]) => [name, copy(item, name)]);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  };
  return copy(definition, '') as GLTF.IMaterial;
}

export function floatsOf({ values, normalized }: Pick<Attribute, 'values' | 'normalized'>): Float32Array {
  if (values instanceof Float32Array) return values;
  const floats = new Float32Array(values);
  const isSigned = values instanceof Int8Array || values instanceof Int16Array;
  const most = (values.BYTES_PER_ELEMENT === 1 ? 255 : 65535) >> Number(isSigned);
  for (let at = 0; normalized && at < floats.length; at++) floats[at] = Math.max(-1, floats[at] / most);
  return floats;
}

export const findAttribute = (attributes: readonly Attribute[] | undefined, semantic: string): Attribute | undefined =>
  attributes?.find((attribute) => attribute.semantic === semantic);
