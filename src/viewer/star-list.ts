// What starred.yaml bakes, and whether the folder holds it. None of the user's code is run.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Recipe } from '../../systems/state/recipe.js';
import { type ParameterValue, resolveParameters } from '../authoring/parameters.js';
import { loadArchetype } from '../batch/catalog.js';
import { drawerOf } from '../batch/draws.js';
import { type Entry, endingOf, pathIn } from '../batch/entry.js';
import { namingOf, readStandard } from '../batch/family.js';
import { idOf } from '../batch/ids.js';
import { gradeOf, parsePalette } from '../batch/palette.js';
import { recipeOfPackage } from '../batch/planned.js';
import { readYamlRecipe } from '../batch/recipe-yaml.js';
import { countSeeds, eachSeed } from '../batch/seeds.js';
import { DEFAULT_SETTINGS, type EntryData, MESH_KEYS } from '../batch/settings.js';
import { decodeManifest, type Manifest } from '../formats/manifest.js';
import { InputError } from '../io/errors.js';
import { hashSharedFile } from '../io/hashes.js';
import { readText } from '../io/text-file.js';
import { DEFAULT_STANDARD } from '../standard/standard.js';
import { manifestPath, readIn } from './files.js';

const MAX_STARS = 10_000;

export interface Star {
  readonly id: string;
  readonly seed: number;
  readonly entry: Entry;
  /** The entry's place among the recipe's assets. */
  readonly line: number;
}

export async function listStars(path: string): Promise<Star[]> {
  const stars: Star[] = [];
  for (const [line, entry] of readYamlRecipe(path).entries()) {
    const naming = await namingOf(entry, { ...entry.defaults?.data, ...entry.data });
    if (stars.length + countSeeds(naming.seeds) > MAX_STARS)
      throw entry.errorAt([], `the viewer lists at most ${MAX_STARS} stars`);
    for (const seed of eachSeed(naming.seeds)) stars.push({ id: idOf(naming, seed), seed, entry, line });
  }
  return stars;
}

/** Only its code knows a user's archetype's defaults and draws, so there the plain values alone are compared. */
async function hasParameters({ seed, entry }: Star, { source, set }: Recipe): Promise<boolean> {
  const given = Object.entries({ ...entry.defaults?.data.set, ...entry.data.set }).flatMap(([name, draw]) => {
    const known = Object.keys(set).find((key) => key.toLowerCase() === name.toLowerCase());
    return known ? [[known, draw] as const] : [];
  });
  if (source.kind !== 'archetype')
    return given.every(([name, draw]) => typeof draw === 'object' || String(draw) === String(set[name]));
  const archetype = await loadArchetype(source);
  const drawn = given.map(([name, draw]): [string, ParameterValue] => [name, drawerOf(archetype, name, draw)(seed)]);
  return isDeepStrictEqual(
    { ...resolveParameters(archetype.name, archetype.parameters, Object.fromEntries(drawn)) },
    set,
  );
}

function hasSource(entry: Entry, settings: EntryData, { source }: Recipe, { sources, kept, slots }: Manifest): boolean {
  const { archetype = '', mesh } = entry.data;
  if (source.kind === 'archetype') return !endingOf(archetype) && archetype.toLowerCase() === source.name;
  const path = pathIn(entry, mesh ?? archetype);
  if (basename(path) !== source.path || hashSharedFile(path).sha256 !== sources[0]?.sha256) return false;
  if (source.kind === 'module') return true;
  // A mesh that wears one of our surfaces is conformed, whether or not it is asked for.
  const conformsAnyway = !kept && slots.every(({ surface }) => surface);
  const conform = conformsAnyway ? source.conform : settings.conform || undefined;
  const wanted = { ...settings, conform, material: settings.material?.toLowerCase() };
  return MESH_KEYS.every((key) => source[key] === wanted[key]);
}

function hasColors(entry: Entry, { palette, grade }: Recipe): boolean {
  const name = entry.data.palette ?? entry.defaults?.data.palette;
  const file = name ? parsePalette(readText(pathIn(entry, name)), name, Object.keys(palette)) : undefined;
  const layers = [entry.defaults ?? [], entry].flat();
  return isDeepStrictEqual([palette, grade], [file?.colors ?? {}, gradeOf(layers, file)]);
}

async function isWhatItBakes(star: Star, manifest: Manifest): Promise<boolean> {
  const { entry, seed } = star;
  const recipe = recipeOfPackage(manifest);
  const settings = { ...DEFAULT_SETTINGS, ...entry.defaults?.data, ...entry.data };
  const { standard } = settings;
  return (
    recipe.seed === seed &&
    (['quality', 'textures', 'masks', 'atlas', 'bevel'] as const).every((key) => recipe[key] === settings[key]) &&
    hasSource(entry, settings, recipe, manifest) &&
    isDeepStrictEqual(recipe.standard, standard ? readStandard(pathIn(entry, standard)) : DEFAULT_STANDARD) &&
    hasColors(entry, recipe) &&
    hasParameters(star, recipe)
  );
}

/** Undefined where the folder's package is the variant that the star bakes. */
export async function faultOf(star: Star, folder: string): Promise<'missing' | 'differs' | undefined> {
  let manifest: Manifest;
  try {
    manifest = decodeManifest(readIn(folder, manifestPath(star.id)), star.id);
  } catch {
    return 'missing';
  }
  try {
    return (await isWhatItBakes(star, manifest)) ? undefined : 'differs';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return 'differs';
  }
}
