// A material of the model, to and from glTF. A new property needs a line in each half.
import type * as gltf from '@gltf-transform/core';
import { TextureInfo } from '@gltf-transform/core';
import {
  type Anisotropy,
  type Clearcoat,
  type EmissiveStrength,
  type IOR,
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMaterialsVolume,
  KHRTextureTransform,
  type Transform,
  type Transmission,
  type Volume,
} from '@gltf-transform/extensions';
import { need } from '../../io/errors.js';
import type { Image, PageMaterial } from '../../model/model.js';

function setSampling(document: gltf.Document, material: gltf.Material, uvScale: number | undefined): void {
  const uses = [
    material.getBaseColorTextureInfo(),
    material.getNormalTextureInfo(),
    material.getOcclusionTextureInfo(),
    material.getMetallicRoughnessTextureInfo(),
    material.getEmissiveTextureInfo(),
  ];
  for (const use of uses) {
    use?.setMagFilter(TextureInfo.MagFilter.LINEAR).setMinFilter(TextureInfo.MinFilter.LINEAR_MIPMAP_LINEAR);
    if (uvScale === undefined) continue;
    const transform = document.createExtension(KHRTextureTransform).createTransform();
    use?.setExtension(transform.extensionName, transform.setScale([uvScale, uvScale]));
  }
}

export function writeMaterial(
  document: gltf.Document,
  source: PageMaterial,
  textureOf: (image: Image) => gltf.Texture,
): gltf.Material {
  const material = document
    .createMaterial(source.name)
    .setDoubleSided(source.doubleSided)
    .setBaseColorTexture(textureOf(source.baseColor))
    .setNormalTexture(textureOf(source.normal))
    .setOcclusionTexture(textureOf(source.orm))
    .setMetallicRoughnessTexture(textureOf(source.orm));
  if (source.emission) material.setEmissiveTexture(textureOf(source.emission)).setEmissiveFactor([1, 1, 1]);
  if (source.emission && source.emissionStrength) {
    const strength = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    material.setExtension(strength.extensionName, strength.setEmissiveStrength(source.emissionStrength));
  }
  if (source.alphaCutoff !== undefined) material.setAlphaMode('MASK').setAlphaCutoff(source.alphaCutoff);
  if (source.blended) material.setAlphaMode('BLEND');
  if (source.unlit)
    material.setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
  if (source.transmission) {
    const glass = document.createExtension(KHRMaterialsTransmission).createTransmission();
    material.setExtension(glass.extensionName, glass.setTransmissionFactor(source.transmission));
  }
  if (source.refraction) {
    const { ior, thickness, attenuationColor, attenuationDistance } = source.refraction;
    const index = document.createExtension(KHRMaterialsIOR).createIOR().setIOR(ior);
    const volume = document.createExtension(KHRMaterialsVolume).createVolume().setThicknessFactor(thickness);
    volume.setAttenuationColor([...attenuationColor]).setAttenuationDistance(attenuationDistance);
    material.setExtension(index.extensionName, index).setExtension(volume.extensionName, volume);
  }
  if (source.clearcoat) {
    const coat = document.createExtension(KHRMaterialsClearcoat).createClearcoat();
    material.setExtension(coat.extensionName, coat.setClearcoatFactor(source.clearcoat));
  }
  if (source.anisotropy) {
    const grain = document.createExtension(KHRMaterialsAnisotropy).createAnisotropy().setAnisotropyStrength(1);
    material.setExtension(grain.extensionName, grain.setAnisotropyTexture(textureOf(source.anisotropy)));
  }
  if (source.slot !== undefined) material.setExtras({ slot: source.slot });
  setSampling(document, material, source.uvScale);
  if (source.noMips) material.getBaseColorTextureInfo()?.setMinFilter(TextureInfo.MinFilter.LINEAR);
  return material;
}

export function readMaterial(
  source: gltf.Material,
  page: PageMaterial['page'],
  imported: boolean,
  imageOf: (texture: gltf.Texture) => Image,
): PageMaterial {
  const name = source.getName();
  const [baseColor, normal, orm] = [
    source.getBaseColorTexture(),
    source.getNormalTexture(),
    source.getMetallicRoughnessTexture(),
  ];
  need(baseColor && normal && orm, `${name} lacks a base colour, normal or occlusion-roughness-metal map`);
  need(imported || source.getAlphaMode() !== 'BLEND', `${name} is alpha blended`);
  const emission = source.getEmissiveTexture();
  const transform = source.getBaseColorTextureInfo()?.getExtension<Transform>('KHR_texture_transform');
  const glass = source.getExtension<Transmission>('KHR_materials_transmission');
  const index = source.getExtension<IOR>('KHR_materials_ior');
  const volume = source.getExtension<Volume>('KHR_materials_volume');
  const strength = source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength');
  const coat = source.getExtension<Clearcoat>('KHR_materials_clearcoat');
  const anisotropy = source.getExtension<Anisotropy>('KHR_materials_anisotropy')?.getAnisotropyTexture();
  const { slot } = source.getExtras();
  return {
    name,
    page,
    baseColor: imageOf(baseColor),
    normal: imageOf(normal),
    orm: imageOf(orm),
    doubleSided: source.getDoubleSided(),
    ...(emission && { emission: imageOf(emission) }),
    ...(anisotropy && { anisotropy: imageOf(anisotropy) }),
    ...(strength && { emissionStrength: strength.getEmissiveStrength() }),
    ...(transform && { uvScale: transform.getScale()[0] }),
    ...(source.getAlphaMode() === 'MASK' && { alphaCutoff: source.getAlphaCutoff() }),
    ...(source.getBaseColorTextureInfo()?.getMinFilter() === TextureInfo.MinFilter.LINEAR && { noMips: true }),
    ...(source.getAlphaMode() === 'BLEND' && { blended: true }),
    ...(source.getExtension('KHR_materials_unlit') && { unlit: true }),
    ...(glass && { transmission: glass.getTransmissionFactor() }),
    ...(index &&
      volume && {
        refraction: {
          ior: index.getIOR(),
          thickness: volume.getThicknessFactor(),
          attenuationColor: volume.getAttenuationColor(),
          attenuationDistance: volume.getAttenuationDistance(),
        },
      }),
    ...(coat && { clearcoat: coat.getClearcoatFactor() }),
    ...(typeof slot === 'number' && { slot }),
  };
}
