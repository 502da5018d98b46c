// An import's own look under a grade. A colour is a map times a factor times a vertex's colour, and each is graded where it lies.
import { imageOfPixels } from '../formats/authored-image.js';
import { clamp } from '../geometry/scalar.js';
import {
  type Attribute,
  type AuthoredImage,
  type AuthoredMaterial,
  type AuthoredTexture,
  authoredMaterial,
  floatsOf,
  mapTextures,
} from '../model/authored.js';
import type { PartNode, Primitive } from '../model/model.js';
import { pbrOf } from '../model/pbr.js';
import { mapPrimitives } from '../model/walk.js';
import { gradeLinear, toLinear } from '../texture/color.js';
import { applyGrade, type Grade, gradeOfLight } from '../texture/grade.js';

const WHITE = [1, 1, 1];
const LINEAR = Float64Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));

/** Each is made once, so that what was shared still is. */
function remembered<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

function gradedImage(image: AuthoredImage, grade: Grade, suffix: string): AuthoredImage {
  const pixels = new Uint8Array(image.pixels);
  const rgb = new Float64Array(3);
  for (let at = 0; at < pixels.length; at += 4) {
    for (let k = 0; k < 3; k++) rgb[k] = pixels[at + k] / 255;
    applyGrade(rgb, grade);
    for (let k = 0; k < 3; k++) pixels[at + k] = Math.round(255 * rgb[k]);
  }
  const { name, width, height, mimeType } = image;
  return imageOfPixels(`${name}_${suffix}`, { width, height, channels: 4, pixels }, mimeType);
}

function meanColor({ pixels }: Pick<AuthoredImage, 'pixels'>): number[] {
  const sums = [0, 0, 0];
  for (let at = 0; at < pixels.length; at += 4) for (let k = 0; k < 3; k++) sums[k] += LINEAR[pixels[at + k]];
  return sums.map((sum) => sum / (pixels.length / 4));
}

const product = (color: readonly number[], tint: ArrayLike<number>): number[] =>
  [0, 1, 2].map((k) => color[k] * tint[k]);

/** What to multiply a graded colour by, for the graded product of that colour and a tint. With no colour, the tint itself. */
function tintOver(color: readonly number[] | undefined, grade: Grade): (tint: ArrayLike<number>) => number[] {
  const under = color ? gradeLinear(color, grade) : WHITE;
  return (tint) =>
    gradeLinear(product(color ?? WHITE, tint), grade).map((channel, k) =>
      under[k] > 0 ? clamp(channel / under[k]) : tint[k],
    );
}

function gradedColors(attribute: Attribute, tinted: ReturnType<typeof tintOver>): Attribute {
  const values = floatsOf(attribute).slice();
  for (let at = 0; at < values.length; at += attribute.size) values.set(tinted(values.subarray(at, at + 3)), at);
  return { ...attribute, values, normalized: false };
}

/** Gives a grader of trees. Their materials, and those of their variants, keep all but their colour and light. */
export function treeGrader(grade: Grade): (tree: PartNode) => PartNode {
  const light = gradeOfLight(grade);
  const meanOf = remembered(meanColor);
  const graders: Readonly<Record<string, (image: AuthoredImage) => AuthoredImage>> = {
    baseColorTexture: remembered((image) => gradedImage(image, grade, 'Graded')),
    ...(light.saturation !== undefined && {
      emissiveTexture: remembered((image) => gradedImage(image, light, 'GradedLight')),
    }),
  };

  const materialOf = remembered((material: AuthoredMaterial): AuthoredMaterial => {
    const { color, colorMap, emissionMap } = pbrOf(material);
    const textures: AuthoredTexture[] = [];
    const definition = mapTextures(material.definition, (use, key) => {
      const { image, sampler } = material.textures[use.index];
      return { ...use, index: textures.push({ image: graders[key]?.(image) ?? image, sampler }) - 1 };
    });
    const baseColorFactor = [...tintOver(colorMap && meanOf(colorMap.image), grade)(color), color[3]];
    definition.pbrMetallicRoughness = { ...definition.pbrMetallicRoughness, baseColorFactor };
    if (definition.emissiveFactor && light.saturation !== undefined)
      definition.emissiveFactor = tintOver(emissionMap && meanOf(emissionMap.image), light)(definition.emissiveFactor);
    return authoredMaterial(definition, textures);
  });

  const primitiveOf = remembered((primitive: Primitive): Primitive => {
    const { material, attributes, variants } = primitive;
    if (material.page !== 'authored') return primitive;
    const { color, colorMap } = pbrOf(material);
    const tinted = tintOver(product(color, colorMap ? meanOf(colorMap.image) : WHITE), grade);
    return {
      ...primitive,
      material: materialOf(material),
      attributes: attributes?.map((own) => (own.semantic === 'COLOR_0' ? gradedColors(own, tinted) : own)),
      variants: variants?.map((variant) => ({ ...variant, material: materialOf(variant.material) })),
    };
  });
  return (tree) => mapPrimitives(tree, primitiveOf);
}
