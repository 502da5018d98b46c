// An author's materials, to and from glTF's JSON. They bypass glTF-Transform, which drops what it does not know.
import type { GLTF } from '@gltf-transform/core';
import { z } from 'zod';
import { need } from '../../io/errors.js';
import {
  type AuthoredImage,
  type AuthoredMaterial,
  type AuthoredTexture,
  authoredMaterial,
  mapTextures,
} from '../../model/authored.js';
import { once } from '../once.js';

const TRANSFORM = 'KHR_texture_transform';
export const GLOSS = 'KHR_materials_pbrSpecularGlossiness';

const numbers = (count: number) => z.array(z.number()).length(count).optional();
const factor = z.number().optional();
const definitionSchema = z.object({
  name: z.string().optional(),
  pbrMetallicRoughness: z
    .object({ baseColorFactor: numbers(4), metallicFactor: factor, roughnessFactor: factor })
    .optional(),
  emissiveFactor: numbers(3),
  alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']).optional(),
  alphaCutoff: factor,
  extensions: z
    .record(z.string(), z.object({ transmissionFactor: factor, emissiveStrength: factor, clearcoatFactor: factor }))
    .optional(),
});
const referenceSchema = z.object({
  index: z.int(),
  texCoord: z.int().min(0).optional(),
  scale: factor,
  strength: factor,
  extensions: z
    .object({
      [TRANSFORM]: z
        .object({ offset: numbers(2), rotation: factor, scale: numbers(2), texCoord: z.int().min(0).optional() })
        .optional(),
    })
    .optional(),
});

export interface MaterialSources {
  readonly json: GLTF.IGLTF;
  /** Undefined for one that is missing. */
  imageAt(index: number): AuthoredImage | undefined;
  readonly leftOut: Set<string>;
  /** Is given each material once it is read. */
  convert?(material: AuthoredMaterial): AuthoredMaterial;
}

/** A factor that was meant to scale a missing map would light the whole surface, or turn it all to metal. */
function withoutMaps(definition: GLTF.IMaterial, lost: ReadonlySet<string>): GLTF.IMaterial {
  const { pbrMetallicRoughness: base, extensions } = definition;
  return {
    ...definition,
    ...(lost.has('emissiveTexture') && { emissiveFactor: [0, 0, 0] }),
    ...(lost.has('metallicRoughnessTexture') && { pbrMetallicRoughness: { ...base, metallicFactor: 0 } }),
    ...(lost.has('specularGlossinessTexture') && {
      extensions: {
        ...extensions,
        [GLOSS]: { ...(extensions?.[GLOSS] as object), specularFactor: [0.04, 0.04, 0.04], glossinessFactor: 0.4 },
      },
    }),
  };
}

export function readAuthoredMaterial(index: number, sources: MaterialSources): AuthoredMaterial {
  const { json, imageAt, leftOut, convert } = sources;
  const { extensions = {}, ...core } = json.materials?.[index] ?? {};
  const malformed = `it is not valid glTF 2: material ${index} has a value of the wrong type; export it again`;
  const known = Object.entries(extensions).filter(([name]) => name.startsWith('KHR_materials_'));
  for (const name of Object.keys(extensions)) if (!name.startsWith('KHR_materials_')) leftOut.add(name);
  const given = { ...core, ...(known.length > 0 && { extensions: Object.fromEntries(known) }) };
  need(definitionSchema.safeParse(given).success, malformed);
  const textures: AuthoredTexture[] = [];
  const lost = new Set<string>();
  const definition = mapTextures(given, (reference, key) => {
    const { extensions: moved, ...own } = referenceSchema.safeParse(reference).data ?? {};
    const texture = json.textures?.[reference.index];
    need(texture && 'index' in own, malformed);
    const image = imageAt(texture.source ?? -1);
    if (!image) return void lost.add(key);
    const { magFilter, minFilter, wrapS, wrapT } = json.samplers?.[texture.sampler ?? -1] ?? {};
    const place = textures.push({ image, sampler: { magFilter, minFilter, wrapS, wrapT } }) - 1;
    return { ...own, index: place, ...(moved?.[TRANSFORM] && { extensions: moved }) };
  });
  const material = authoredMaterial(withoutMaps(definition, lost), textures);
  return convert?.(material) ?? material;
}

export function useExtension(json: GLTF.IGLTF, name: string): void {
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), name])].sort();
}

/** Gives a writer of materials into a file that already holds their images. */
export function authoredMaterialWriter(
  json: GLTF.IGLTF,
  placeOfImage: (image: AuthoredImage) => number,
): (material: AuthoredMaterial) => GLTF.IMaterial {
  const samplerAt = once((text: string) => {
    json.samplers ??= [];
    return json.samplers.push(JSON.parse(text)) - 1;
  });
  const textureAt = once((text: string) => {
    json.textures ??= [];
    return json.textures.push(JSON.parse(text)) - 1;
  });
  return ({ definition, textures }) => {
    for (const name of Object.keys(definition.extensions ?? {})) useExtension(json, name);
    return mapTextures(definition, (reference) => {
      const { image, sampler } = textures[reference.index];
      if (reference.extensions) useExtension(json, TRANSFORM);
      const texture = { sampler: samplerAt(JSON.stringify(sampler)), source: placeOfImage(image) };
      return { ...reference, index: textureAt(JSON.stringify(texture)) };
    });
  };
}
