// A recipe in YAML or JSON.
import { dirname } from 'node:path';
import { z } from 'zod';
import { newerFormat } from '../io/errors.js';
import { readText } from '../io/text-file.js';
import { YamlFile, type YamlPath } from '../io/yaml.js';
import type { Entry } from './entry.js';
import { MAX_YAML_MEGABYTES } from './limits.js';
import { entrySchema, expected, settingsSchema } from './settings.js';

const RECIPE_VERSION = 1;
const newerSchema = z.object({ version: z.int().gt(RECIPE_VERSION) });

export const recipeSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(RECIPE_VERSION, expected(String(RECIPE_VERSION))).optional(),
    defaults: settingsSchema.nullish().describe('For every entry that does not say otherwise.'),
    assets: z.array(entrySchema).min(1, expected('a list of one entry or more')),
  })
  .meta({ title: 'meshkiln recipe' });

/** Inside braces, `seeds: 3,9` and `quality: 0,7` each end at the comma, and leave a number that stands as a name. */
export function checkCommas(file: YamlFile, value: unknown, path: YamlPath): void {
  if (typeof value !== 'object' || value === null || path.length > 4) return;
  for (const [key, inner] of Object.entries(value)) {
    if (inner === null && !Array.isArray(value) && /^\d/.test(key))
      throw file.errorAt(path, `a comma cuts off "${key}"; write a list as [3, 9] and a fraction as 0.7`);
    checkCommas(file, inner, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}

export function readYamlRecipe(path: string): Entry[] {
  const file = new YamlFile(readText(path, MAX_YAML_MEGABYTES), path);
  // First, or a key that the later format adds would be taken for a misspelling.
  const newer = newerSchema.safeParse(file.data).data;
  if (newer) throw file.errorAt(['version'], newerFormat('recipe', newer.version, RECIPE_VERSION));
  const ofScene = ['station', 'place', 'grow'].find((key) => Object.hasOwn(Object(file.data), key));
  if (ofScene) throw file.errorAt([ofScene], 'this is a scene, which `meshkiln scene` takes; a recipe has assets');
  checkCommas(file, file.data, []);
  const recipe = file.parse(recipeSchema);
  const below =
    (...start: YamlPath) =>
    (rest: YamlPath, complaint: string) =>
      file.errorAt([...start, ...rest], complaint);
  const defaults = { data: recipe.defaults ?? {}, errorAt: below('defaults') };
  return recipe.assets.map((data, at) => ({
    data,
    place: `${path}:${file.lineOf(['assets', at])}`,
    folder: dirname(path),
    inRecipe: true,
    defaults,
    errorAt: below('assets', at),
  }));
}
