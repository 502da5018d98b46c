// FBX's Phong and Lambert materials, and the physical ones of Maya and 3ds Max, as glTF's.
import type { GLTF } from '@gltf-transform/core';
import { imageOfPixels } from '../../formats/authored-image.js';
import { once } from '../../formats/once.js';
import { clamp } from '../../geometry/scalar.js';
import { type AuthoredImage, type AuthoredMaterial, authoredMaterial, mapTextures } from '../../model/authored.js';
import { NO_SCALE, type Vec3 } from '../../model/model.js';
import type { SourceFiles } from '../files.js';
import { channelAt, combineMaps, isGrey } from '../grey-maps.js';
import { materialOf } from '../source.js';
import { loadTextures, type PackedTexture } from '../textures.js';
import { childOf } from './records.js';
import { type FbxObject, type FbxScene, textIn } from './scene.js';

/** The properties that each map may be linked to, less their maker's prefix. */
const MAPS = {
  color: /^(DiffuseColor|TEX_color_map|baseColor|base_color_map)$/,
  normal: /^(NormalMap|Bump|TEX_normal_map|normalCamera|norm_map|bump_map)$/,
  emission: /^(EmissiveColor|EmissiveFactor|TEX_emissive_map|emissionColor|emit_color_map)$/,
  roughness: /^(ShininessExponent|Shininess|TEX_roughness_map|specularRoughness|roughness_map)$/,
  metal: /^(ReflectionFactor|TEX_metallic_map|metalness|metalness_map)$/,
  opacity: /^(TransparentColor|TransparencyFactor|opacity|opacity_map|cutout_map)$/,
};
type Role = keyof typeof MAPS;
type Textures = Partial<Record<Role, FbxObject>>;

const ROLES_BY_KEY: Readonly<Record<string, readonly Role[]>> = {
  baseColorTexture: ['color', 'opacity'],
  normalTexture: ['normal'],
  emissiveTexture: ['emission'],
  metallicRoughnessTexture: ['roughness', 'metal'],
};
const DEFAULT_COLOR: Vec3 = [0.8, 0.8, 0.8];
const DEFAULT_SHININESS = 20;
const CLAMP_TO_EDGE = 33071;
/** An alpha map with less than this share of half-clear texels cuts out, and does not blend. */
const MOST_SOFT_TEXELS = 0.1;

function texturesOf(material: FbxObject, leftOut: Set<string>): Textures {
  const textures: Textures = {};
  for (const { source, property } of material.links) {
    const layers = source.kind === 'LayeredTexture' ? source.sources('Texture') : [source];
    if (layers[0]?.kind !== 'Texture') continue;
    if (layers.length > 1) leftOut.add('texture layers past the first');
    const name = property.slice(property.lastIndexOf('|') + 1);
    const role = (Object.keys(MAPS) as Role[]).find((own) => MAPS[own].test(name));
    if (role) textures[role] ??= layers[0];
    else leftOut.add(`${name} maps`);
  }
  return textures;
}

const pathsOf = ({ record }: FbxObject): string[] =>
  ['RelativeFilename', 'FileName', 'Filename'].map((name) => textIn(record, name)).filter(Boolean);

/** A picture that several textures use is embedded with only one of them. */
function textureFinder({ objects }: FbxScene, files: SourceFiles): (texture: FbxObject) => PackedTexture | undefined {
  const embedded = new Map<string, Uint8Array>();
  for (const video of objects) {
    const content = childOf(video.record, 'Content')?.props[0];
    if (content instanceof Uint8Array && content.length) embedded.set(pathsOf(video)[0] ?? video.name, content);
  }
  const packed = once((name: string): PackedTexture => {
    // The FBX SDK unpacks a file's pictures into a folder of its name.
    const beside = () => files.find(name, files.meshPath.replace(/\.fbx$/i, '.fbm'))?.bytes;
    return { name, bytes: embedded.get(name) ?? files.readNamed(name) ?? beside() };
  });
  return (texture) => {
    const videos = texture.sources('Video');
    const paths = [...videos, texture].flatMap(pathsOf);
    const name = [...paths, ...videos.map((video) => video.name)].find((own) => embedded.has(own)) ?? paths[0];
    return name === undefined ? undefined : packed(name);
  };
}

const hasAlpha = ({ pixels }: AuthoredImage): boolean => pixels.some((value, at) => at % 4 === 3 && value < 255);

/** The colour map with the opacity map's alpha, or else its grey, as its own alpha. */
function withOpacity(color: AuthoredImage | undefined, opacity: AuthoredImage): AuthoredImage {
  if (color === opacity) return opacity;
  const size = color && color.width >= opacity.width ? color : opacity;
  const { name, width, height } = size;
  const from = hasAlpha(opacity) ? 3 : 0;
  const pixels = new Uint8Array(width * height * 4).map((_, at) => {
    if (at % 4 === 3) return channelAt(opacity, size, at >> 2, from);
    return color ? channelAt(color, size, at >> 2, at % 4) : 255;
  });
  return imageOfPixels(name, { width, height, channels: 4, pixels });
}

function alphaModeOf(alpha: number, map?: AuthoredImage): 'MASK' | 'BLEND' | undefined {
  if (alpha < 1) return 'BLEND';
  if (!map || !hasAlpha(map)) return undefined;
  const soft = map.pixels.reduce((sum, value, at) => sum + Number(at % 4 === 3 && value > 25 && value < 230), 0);
  return soft < MOST_SOFT_TEXELS * map.width * map.height ? 'MASK' : 'BLEND';
}

/** The first of these properties that a material has. */
const firstSet = (material: FbxObject, ...names: string[]): string | undefined =>
  names.find((name) => material.sets(name));

function factorsOf(material: FbxObject, isBlenders: boolean) {
  const mean = ([r, g, b]: Vec3): number => (r + g + b) / 3;
  const color = firstSet(material, 'Maya|baseColor', 'Maya|base_color', '3dsMax|Parameters|base_color');
  const roughness = firstSet(material, 'Maya|specularRoughness', 'Maya|roughness', '3dsMax|Parameters|roughness');
  const metal = firstSet(material, 'Maya|metalness', 'Maya|metallic', '3dsMax|Parameters|metalness');
  const shininess = material.number('Shininess', material.number('ShininessExponent', DEFAULT_SHININESS));
  const clearness = material.number('TransparencyFactor') * mean(material.vector('TransparentColor'));
  return {
    color: material.vector(color ?? 'DiffuseColor', DEFAULT_COLOR),
    alpha: clamp(material.number('Opacity', 1 - clearness)),
    roughness: clamp(roughness ? material.number(roughness) : 1 - Math.sqrt(Math.max(0, shininess)) / 10),
    // Only Blender means metal by it. Elsewhere it is the strength of a mirror image, and is set on every Phong.
    metal: clamp(metal ? material.number(metal) : isBlenders ? material.number('ReflectionFactor') : 0),
    emission: material.vector('EmissiveColor').map((channel) => channel * material.number('EmissiveFactor', 1)),
  };
}

function build(material: FbxObject, maps: Partial<Record<Role, AuthoredImage>>, isBlenders: boolean) {
  const { color, alpha, roughness, metal, emission } = factorsOf(material, isBlenders);
  const colorMap = maps.opacity ? withOpacity(maps.color, maps.opacity) : maps.color;
  const ownAlpha = maps.opacity ? 1 : alpha;
  // A map replaces its factor.
  return materialOf({
    name: material.name,
    color: [...(maps.color ? NO_SCALE : color), ownAlpha],
    roughness: maps.roughness ? 1 : roughness,
    metal: maps.metal ? 1 : metal,
    emission: maps.emission ? NO_SCALE.map((full) => full * (material.number('EmissiveFactor') || 1)) : emission,
    alphaMode: alphaModeOf(ownAlpha, maps.opacity && colorMap),
    // FBX's exporters turn culling off.
    doubleSided: true,
    colorMap,
    normalMap: maps.normal,
    roughnessMetalMap: combineMaps(maps.roughness, maps.metal),
    emissionMap: maps.emission,
  });
}

/** With each texture's wrapping, tiling and set of coordinates. */
function placed(built: AuthoredMaterial, textures: Textures, uvSets: readonly string[]): AuthoredMaterial {
  const sampled = [...built.textures];
  const definition = mapTextures(built.definition, (reference, key): GLTF.ITextureInfo => {
    const texture = ROLES_BY_KEY[key].map((role) => textures[role]).find(Boolean) as FbxObject;
    const [wrapS, wrapT] = ['U', 'V'].map((axis) => (texture.number(`WrapMode${axis}`) ? CLAMP_TO_EDGE : undefined));
    sampled[reference.index] = { ...sampled[reference.index], sampler: { wrapS, wrapT } };
    const [[u, v], [across, down]] = [texture.vector('Translation'), texture.vector('Scaling', NO_SCALE)];
    const transform = { offset: [u, 1 - down - v], scale: [across, down] };
    const texCoord = uvSets.indexOf(texture.text('UVSet'));
    return {
      ...reference,
      ...(texCoord > 0 && { texCoord }),
      ...((u || v || across !== 1 || down !== 1) && { extensions: { KHR_texture_transform: transform } }),
    };
  });
  return authoredMaterial(definition, sampled);
}

/** Loads the textures of `materials`, and gives each as it is on a mesh with these sets of coordinates. */
export async function loadMaterials(materials: ReadonlySet<FbxObject>, scene: FbxScene, files: SourceFiles) {
  const [find, isBlenders] = [textureFinder(scene, files), scene.creator.startsWith('Blender')];
  const textures = once((material: FbxObject) => texturesOf(material, files.leftOut));
  const named = [...materials].flatMap((material) =>
    Object.values(textures(material)).flatMap((own) => find(own) ?? []),
  );
  const images = await loadTextures(named, files);
  const built = once((material: FbxObject) => {
    const maps: Partial<Record<Role, AuthoredImage>> = Object.fromEntries(
      Object.entries(textures(material)).map(([role, texture]) => [role, images.get(find(texture) as PackedTexture)]),
    );
    if (maps.normal && isGrey(maps.normal)) {
      files.warnings.add(`the bump map ${maps.normal.name} holds heights, not normals, and is left out`);
      maps.normal = undefined;
    }
    return build(material, maps, isBlenders);
  });
  const distinct = new Map<string, AuthoredMaterial>();
  return (material: FbxObject, uvSets: readonly string[]): AuthoredMaterial => {
    // A mesh with no coordinates can read no map.
    const own = uvSets.length ? placed(built(material), textures(material), uvSets) : build(material, {}, isBlenders);
    const key = `${material.record.props[0]} ${JSON.stringify(own.definition)}`;
    if (!distinct.has(key)) distinct.set(key, own);
    return distinct.get(key) ?? own;
  };
}
