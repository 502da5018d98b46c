// A scene file, read and checked before anything is baked.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, parse } from 'node:path';
import { z } from 'zod';
import { endingOf } from '../batch/entry.js';
import { nameInIds } from '../batch/ids.js';
import { withCommas } from '../batch/limits.js';
import { checkCommas } from '../batch/recipe-yaml.js';
import type { EntryData } from '../batch/settings.js';
import { InputError, need, newerFormat } from '../io/errors.js';
import { sha256 } from '../io/hashes.js';
import { readText } from '../io/text-file.js';
import { suggestion, YamlFile, type YamlPath } from '../io/yaml.js';
import type { Lane } from '../lane/budgets.js';
import { MAX_TRIES } from './limits.js';
import { SCENE_VERSION, type SceneData, sceneSchema } from './schema.js';

export const BUILT_IN_SCENES = ['shallows', 'vent-field'];
const MAX_MEGABYTES = 4;
/** Leaves room in its assets' names for their own. */
const MAX_NAME_LENGTH = 40;

export interface SceneFile {
  /** As it stands in ids. */
  readonly name: string;
  readonly yaml: YamlFile;
  readonly data: SceneData;
  /** What its paths are relative to. */
  readonly folder: string;
}

/** Comments, spacing and the order of keys do not count. */
export function recipeHash({ data }: SceneFile, { name, runtime }: Lane): string {
  const inOrder = (_: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return sha256(JSON.stringify([data, name, runtime], inOrder));
}

/** What the rest of the file calls an entry. */
export const nameOf = ({ name, mesh, archetype = '' }: Pick<EntryData, 'name' | 'mesh' | 'archetype'>): string =>
  name ?? parse((mesh ?? archetype).replaceAll('\\', '/')).name;

/** One that the package ships. */
export const shippedScene = (name: string): string => createRequire(import.meta.url).resolve(`#scenes/${name}`);

function pathOf(source: string): string {
  need(typeof source === 'string' && source, "the source must be a scene's name or the path of a scene file");
  if (BUILT_IN_SCENES.includes(source.toLowerCase())) return shippedScene(source.toLowerCase());
  if (['.yaml', '.yml', '.json'].includes(endingOf(source))) return source;
  if (endingOf(source) || existsSync(source)) throw new InputError(`${source}: a scene file ends in .yaml`);
  throw new InputError(`there is no scene "${source}"; ${suggestion(source, BUILT_IN_SCENES)}`);
}

/** What the schema cannot see, since it takes two values to tell. */
function checkAgreement({ yaml, data }: SceneFile): void {
  const { size, zones, route, station, clear, place, grow } = data;
  const checkInside = (path: YamlPath, point: readonly number[] | undefined): void => {
    if (point && [point[0], point[point.length - 1]].some((metres) => Math.abs(metres) > size / 2))
      throw yaml.errorAt(path, `it lies outside the scene, which reaches ${size / 2} m each way from the origin`);
  };
  for (const [at, point] of route?.entries() ?? []) checkInside(['route', at], point);
  for (const [name, zone] of Object.entries(zones ?? {})) checkInside(['zones', name, 'at'], zone.at);
  for (const [at, area] of clear?.entries() ?? []) checkInside(['clear', at, 'at'], area.at);
  for (const [at, own] of place?.entries() ?? []) checkInside(['place', at, 'at'], own.at);
  checkInside(['station', 'at'], station?.at);
  const kinds = (grow ?? []).filter(({ school }) => !school).map(nameOf);
  let tries = 0;
  for (const [at, own] of place?.entries() ?? []) {
    for (const key of ['amid', 'overgrown'] as const) {
      for (const [name, count] of Object.entries(own[key] ?? {})) {
        const refuse = (complaint: string) => yaml.errorAt(['place', at, key, name], complaint);
        const hint = kinds.length ? suggestion(name, kinds) : 'name it under grow';
        if (!kinds.includes(name)) throw refuse(`there is no kind "${name}" that stands; ${hint}`);
        tries += count;
        if (tries > MAX_TRIES) throw refuse(`the counts so far pass the limit of ${withCommas(MAX_TRIES)}`);
      }
    }
  }
  const known = Object.keys(zones ?? {});
  for (const [at, { zone, density, school = 1 }] of grow?.entries() ?? []) {
    const unknown = zone?.find((name) => !known.includes(name));
    const hint = known.length ? suggestion(unknown ?? '', known) : 'name it under zones';
    if (unknown !== undefined) throw yaml.errorAt(['grow', at, 'zone'], `there is no zone "${unknown}"; ${hint}`);
    tries += density * school * size * size;
    if (tries > MAX_TRIES)
      throw yaml.errorAt(
        ['grow', at, 'density'],
        `the densities so far ask for ${withCommas(Math.round(tries))} over the whole scene, and the limit is ${withCommas(MAX_TRIES)}`,
      );
  }
}

export async function readScene(source: string): Promise<SceneFile> {
  const path = pathOf(source);
  const yaml = new YamlFile(readText(path, MAX_MEGABYTES), path);
  // First, or a key that the later format adds would be taken for a misspelling.
  const newer = z.object({ version: z.int().gt(SCENE_VERSION) }).safeParse(yaml.data).data;
  if (newer) throw yaml.errorAt(['version'], newerFormat('scene', newer.version, SCENE_VERSION));
  if (z.object({ assets: z.array(z.unknown()) }).safeParse(yaml.data).success)
    throw yaml.errorAt(['assets'], 'this is a recipe, which `meshkiln bake` takes; a scene has place and grow');
  checkCommas(yaml, yaml.data, []);
  const { name } = parse(path);
  need(name.length <= MAX_NAME_LENGTH, `${path}: a scene's name has at most ${MAX_NAME_LENGTH} characters`);
  const file = { name: await nameInIds(name), yaml, data: yaml.parse(sceneSchema), folder: dirname(path) };
  checkAgreement(file);
  return file;
}
