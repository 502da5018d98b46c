import type { Material, Texture, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, PBRSpecularGlossiness, Transform } from '@gltf-transform/extensions';
import { mat2d } from 'gl-matrix';
import { once } from '../formats/once.js';
import type { SourceMaterial } from '../texture/source-material.js';
import type { SourceFiles } from './files.js';
import { hasMap, plainMaterial } from './source.js';
import { decodeTextures, type PackedTexture } from './textures.js';

/** Which texture coordinates a material's maps use, and their transform. */
export interface Mapping {
  readonly set: number;
  readonly matrix: mat2d;
}

const glossOf = (material: Material) =>
  material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');

function mappingOfMap(info: TextureInfo): Mapping {
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const matrix = mat2d.fromTranslation([], transform?.getOffset() ?? [0, 0]);
  mat2d.rotate(matrix, matrix, -(transform?.getRotation() ?? 0));
  mat2d.scale(matrix, matrix, transform?.getScale() ?? [1, 1]);
  return { set: transform?.getTexCoord() ?? info.getTexCoord(), matrix };
}

/** A corner has one pair of source coordinates, so the first map's mapping serves them all. */
export function mappingOf(material: Material, files: SourceFiles): Mapping | undefined {
  const [first, ...others] = [
    glossOf(material)?.getDiffuseTextureInfo() ?? material.getBaseColorTextureInfo(),
    material.getNormalTextureInfo(),
    material.getMetallicRoughnessTextureInfo(),
    material.getEmissiveTextureInfo(),
  ].flatMap((info) => (info ? [mappingOfMap(info)] : []));
  if (others.some(({ set, matrix }) => set !== first.set || !mat2d.equals(matrix, first.matrix))) {
    files.warnings.add(`the maps of ${material.getName()} are placed differently; all follow the first`);
  }
  return first;
}

const colourTextureOf = (material: Material): Texture | null =>
  glossOf(material)?.getDiffuseTexture() ?? material.getBaseColorTexture();

/** Decodes each image of the materials once, and gives a converter for them. */
export async function materialConverter(
  materials: readonly Material[],
  files: SourceFiles,
): Promise<(material: Material, at: number) => SourceMaterial> {
  const packed = once(
    (texture: Texture): PackedTexture => ({
      name: texture.getURI() || texture.getName() || 'inside it',
      bytes: texture.getImage(),
    }),
  );
  const textures = materials.flatMap((material) => [
    material.getEmissiveTexture(),
    material.getMetallicRoughnessTexture(),
    colourTextureOf(material),
    material.getNormalTexture(),
  ]);
  const maps = await decodeTextures(textures.filter((texture) => texture !== null).map(packed), files);
  const mapOf = (texture: Texture | null) => (texture ? maps.get(packed(texture)) : undefined);
  return (material, at) => {
    const gloss = glossOf(material);
    const strength = material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength();
    const emissionMap = mapOf(material.getEmissiveTexture());
    const roughnessMetalMap = mapOf(material.getMetallicRoughnessTexture());
    // A factor that was meant to scale a missing map would light the whole surface, or turn it all to metal.
    const glow = material.getEmissiveTexture() && !emissionMap ? 0 : (strength ?? 1);
    const isDielectric = gloss || (material.getMetallicRoughnessTexture() && !roughnessMetalMap);
    const [red, green, blue] = material.getEmissiveFactor();
    const colorTexture = colourTextureOf(material);
    const source: SourceMaterial = {
      name: material.getName() || `material${at}`,
      baseColor: gloss?.getDiffuseFactor() ?? material.getBaseColorFactor(),
      roughness: gloss ? Math.max(0.4, 1 - gloss.getGlossinessFactor()) : material.getRoughnessFactor(),
      metal: isDielectric ? 0 : material.getMetallicFactor(),
      emission: [red * glow, green * glow, blue * glow],
      normalScale: material.getNormalScale(),
      baseColorMap: mapOf(colorTexture),
      normalMap: mapOf(material.getNormalTexture()),
      roughnessMetalMap,
      emissionMap,
    };
    // White is what a factor is set to so as to leave its map alone. Without the map, it is no one's choice.
    const isBlank = colorTexture && !hasMap(source) && source.baseColor.every((channel) => channel === 1);
    return isBlank ? { ...plainMaterial(source.name), emission: source.emission } : source;
  };
}
