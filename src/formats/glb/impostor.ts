// An impostor, to and from a level's extras. Its maps are textures that no material names, so a plain viewer reads none.
import type { GLTF } from '@gltf-transform/core';
import { z } from 'zod';
import { need } from '../../io/errors.js';
import { IMPOSTOR_VERSION } from '../../model/impostor.js';
import type { Image, Impostor } from '../../model/model.js';

const [LINEAR, LINEAR_MIPMAP_LINEAR, CLAMP_TO_EDGE] = [9729, 9987, 33071] as const;

const point = z.tuple([z.number(), z.number(), z.number()]);
const four = z.array(z.number()).length(4);
const map = z.object({ index: z.int().nonnegative() });
const schema = z.object({
  views: z.int(),
  viewSize: z.int(),
  centre: point,
  radius: z.number(),
  extents: point,
  cutoffs: four,
  footMask: four,
  topMask: four,
  emissionStrength: z.number(),
  baseColorTexture: map,
  normalTexture: map,
  ormTexture: map,
  emissiveTexture: map.optional(),
});

/** Adds its textures to the file, and gives its extras. `sourceOf` gives a map's place among the file's images. */
export function writeImpostor(json: GLTF.IGLTF, impostor: Impostor, sourceOf: (image: Image) => number): object {
  const { baseColor, normal, orm, emission, ...figures } = impostor;
  const { samplers = [], textures = [] } = json;
  Object.assign(json, { samplers, textures });
  const filters = { magFilter: LINEAR, minFilter: LINEAR_MIPMAP_LINEAR };
  const sampler = samplers.push({ ...filters, wrapS: CLAMP_TO_EDGE, wrapT: CLAMP_TO_EDGE }) - 1;
  const use = (image: Image) => ({ index: textures.push({ source: sourceOf(image), sampler }) - 1 });
  return {
    version: IMPOSTOR_VERSION,
    // In one order, however it was made.
    ...schema.parse({
      ...figures,
      baseColorTexture: use(baseColor),
      normalTexture: use(normal),
      ormTexture: use(orm),
      emissiveTexture: emission && use(emission),
    }),
  };
}

/** Nothing where there is none, or it is of a later version. `imageAt` gives a texture's map. */
export function readImpostor(
  level: string,
  extras: unknown,
  imageAt: (texture: number) => Image,
): Impostor | undefined {
  const version = z.object({ version: z.int() }).safeParse(extras).data?.version ?? 0;
  if (extras === undefined || version > IMPOSTOR_VERSION) return undefined;
  const found = schema.safeParse(extras).data;
  need(found && version > 0, `${level} has a malformed extras.impostor`);
  const { baseColorTexture, normalTexture, ormTexture, emissiveTexture, ...figures } = found;
  return {
    ...figures,
    baseColor: imageAt(baseColorTexture.index),
    normal: imageAt(normalTexture.index),
    orm: imageAt(ormTexture.index),
    ...(emissiveTexture && { emission: imageAt(emissiveTexture.index) }),
  };
}
