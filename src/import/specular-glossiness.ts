// KHR_materials_pbrSpecularGlossiness, which engines no longer read, as metal and roughness.
import type { GLTF } from '@gltf-transform/core';
import { z } from 'zod';
import { imageOfPixels } from '../formats/authored-image.js';
import { GLOSS } from '../formats/glb/authored-materials.js';
import { clamp } from '../geometry/scalar.js';
import { type AuthoredMaterial, type AuthoredTexture, authoredMaterial, mapTextures } from '../model/authored.js';
import { toLinear, toSrgb } from '../texture/color.js';
import { resampled } from './resample.js';

/** What anything but a metal reflects, face on. */
const DIELECTRIC = 0.04;
const SRGB_STEPS = 8191;

const reference = z.custom<GLTF.ITextureInfo>().optional();
const glossSchema = z.object({
  diffuseFactor: z.array(z.number()).length(4).default([1, 1, 1, 1]),
  specularFactor: z.array(z.number()).length(3).default([1, 1, 1]),
  glossinessFactor: z.number().default(1),
  diffuseTexture: reference,
  specularGlossinessTexture: reference,
});
type Gloss = z.infer<typeof glossSchema>;

const brightnessOf = (colour: ArrayLike<number>): number =>
  Math.sqrt(0.299 * colour[0] * colour[0] + 0.587 * colour[1] * colour[1] + 0.114 * colour[2] * colour[2]);

/**
 * Writes the base colour, and gives the metalness, that come nearest to these two colours. A base b at metalness m
 * scatters 0.96 (1 - m) b and reflects 0.04 (1 - m) + m b; without b, that is a quadratic in m.
 */
function solve(diffuse: ArrayLike<number>, specular: ArrayLike<number>, base: Float64Array): number {
  const kept = (1 - Math.max(specular[0], specular[1], specular[2])) / (1 - DIELECTRIC);
  const reflected = brightnessOf(specular);
  const b = brightnessOf(diffuse) * kept + reflected - 2 * DIELECTRIC;
  const root = Math.sqrt(b * b + 4 * DIELECTRIC * Math.max(0, reflected - DIELECTRIC));
  const metal = reflected <= DIELECTRIC ? 0 : clamp((root - b) / (2 * DIELECTRIC));
  for (let k = 0; k < 3; k++) {
    const asPaint = (diffuse[k] * kept) / Math.max(1e-6, 1 - metal);
    const asMetal = (specular[k] - DIELECTRIC * (1 - metal)) / Math.max(1e-6, metal);
    base[k] = clamp(asPaint * (1 - metal * metal) + asMetal * metal * metal);
  }
  return metal;
}

function fromFactors({ diffuseFactor, specularFactor, glossinessFactor, diffuseTexture }: Gloss) {
  const base = new Float64Array(3);
  const metallicFactor = solve(diffuseFactor, specularFactor, base);
  return {
    baseColorFactor: [...base, diffuseFactor[3]],
    baseColorTexture: diffuseTexture,
    metallicFactor,
    roughnessFactor: clamp(1 - glossinessFactor),
  };
}

/** Adds the two new maps to `textures`. They lie as `placed` does. */
function fromMaps(gloss: Gloss, placed: GLTF.ITextureInfo, textures: AuthoredTexture[]) {
  const { diffuseFactor, specularFactor, glossinessFactor } = gloss;
  const images = [gloss.diffuseTexture, gloss.specularGlossinessTexture].map((use) => use && textures[use.index].image);
  const width = Math.max(...images.map((image) => image?.width ?? 1));
  const height = Math.max(...images.map((image) => image?.height ?? 1));
  // Each is converted in place.
  const [colours, finishes] = images.map((image) => resampled(image, width, height));
  const linear = Float64Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));
  const bytes = Uint8Array.from({ length: SRGB_STEPS + 1 }, (_, step) => Math.round(255 * toSrgb(step / SRGB_STEPS)));
  const [diffuse, specular, base] = [new Float64Array(3), new Float64Array(3), new Float64Array(3)];
  for (let at = 0; at < colours.length; at += 4) {
    for (let k = 0; k < 3; k++) {
      diffuse[k] = linear[colours[at + k]] * diffuseFactor[k];
      specular[k] = linear[finishes[at + k]] * specularFactor[k];
    }
    finishes[at + 2] = Math.round(255 * solve(diffuse, specular, base));
    finishes[at + 1] = Math.round(255 - finishes[at + 3] * clamp(glossinessFactor));
    finishes[at] = finishes[at + 3] = 255;
    for (let k = 0; k < 3; k++) colours[at + k] = bytes[Math.round(base[k] * SRGB_STEPS)];
  }
  const { image: first, sampler } = textures[placed.index];
  const use = (role: string, pixels: Uint8Array): GLTF.ITextureInfo => {
    const image = imageOfPixels(`${first.name}_${role}`, { width, height, channels: 4, pixels }, first.mimeType);
    return { ...placed, index: textures.push({ image, sampler }) - 1 };
  };
  return {
    baseColorFactor: [1, 1, 1, diffuseFactor[3]],
    baseColorTexture: use('BaseColor', colours),
    metallicRoughnessTexture: use('RoughnessMetal', finishes),
  };
}

/** The factors times the mean of the specular map, for one that does not lie as the diffuse map does. */
function withMeanSpecular(gloss: Gloss, { image: { pixels } }: AuthoredTexture): Gloss {
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < pixels.length; at++) sums[at & 3] += pixels[at];
  const means = sums.map((sum) => sum / (pixels.length / 4) / 255);
  return {
    ...gloss,
    specularFactor: gloss.specularFactor.map((factor, k) => factor * toLinear(means[k])),
    glossinessFactor: gloss.glossinessFactor * means[3],
    specularGlossinessTexture: undefined,
  };
}

const placementOf = ({ texCoord = 0, extensions }: GLTF.ITextureInfo): string => JSON.stringify([texCoord, extensions]);

/** Any other material is given back as it is. */
export function asMetalRoughness(material: AuthoredMaterial): AuthoredMaterial {
  const { extensions: { [GLOSS]: given, ...others } = {}, ...core } = material.definition;
  if (!given) return material;
  let gloss = glossSchema.safeParse(given).data;
  if (!gloss) throw new Error(`it is not valid glTF 2: a material's ${GLOSS} has a value of the wrong type`);
  const all = [...material.textures];
  const { diffuseTexture: diffuse, specularGlossinessTexture: specular } = gloss;
  if (diffuse && specular && placementOf(diffuse) !== placementOf(specular))
    gloss = withMeanSpecular(gloss, all[specular.index]);
  // Under a reflection as weak as paint's, the diffuse map is the base colour already, and keeps its bytes.
  const isPaint = !gloss.specularGlossinessTexture && brightnessOf(gloss.specularFactor) <= 1.25 * DIELECTRIC;
  const placed = isPaint ? undefined : (diffuse ?? specular);
  const converted = {
    ...core,
    pbrMetallicRoughness: placed ? fromMaps(gloss, placed, all) : fromFactors(gloss),
    ...(Object.keys(others).length > 0 && { extensions: others }),
  };
  const textures: AuthoredTexture[] = [];
  const definition = mapTextures(converted, (use) => ({ ...use, index: textures.push(all[use.index]) - 1 }));
  return authoredMaterial(definition, textures);
}
