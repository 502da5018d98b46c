// How a recipe differs from the one that made a package. Only the manifest is asked, since a checkout has no journal.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Recipe } from '../../systems/state/recipe.js';
import { resolveParameters } from '../authoring/parameters.js';
import type { Manifest } from '../formats/manifest.js';
import { fingerprint, type HashedFile, sha256 } from '../io/hashes.js';
import { withLineFeeds } from '../io/ownership.js';
import { DEFAULT_STANDARD } from '../standard/standard.js';
import { loadArchetype } from './catalog.js';
import { recipeOfPackage } from './planned.js';

type Values = Readonly<Record<string, unknown>>;

const shown = (value: unknown): string => (value === undefined ? 'unset' : String(value));

function differences(before: Values, after: Values, names = Object.keys({ ...before, ...after })): string[] {
  return names
    .filter((name) => !isDeepStrictEqual(before[name], after[name]))
    .map((name) =>
      [before[name], after[name]].some((value) => typeof value === 'object')
        ? `the ${name} differs`
        : `${name} was ${shown(before[name])}, and is ${shown(after[name])}`,
    );
}

/** A checkout may have changed a text's line endings, either way. */
function isAsRead({ path, sha256: read }: HashedFile): boolean {
  if ([path, path + sep].some((name) => fingerprint(name).sha256 === read)) return true;
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const file = readFileSync(path);
  if (file.includes(0)) return false;
  const text = withLineFeeds(file);
  return [text, Buffer.from(text.toString('latin1').replaceAll('\n', '\r\n'), 'latin1')].map(sha256).includes(read);
}

/** The files that the package was made from, where the recipe would find them. A library's have no path to go by. */
export function sourcesFor({ source }: Recipe, { sources }: Manifest): HashedFile[] {
  if (source.kind === 'archetype') return [];
  return sources.flatMap((file, at) => {
    if (at > 0 && file.path.startsWith('node_modules/')) return [];
    return { ...file, path: at ? resolve(dirname(source.path), file.path) : source.path };
  });
}

const nameOf = ({ source }: Recipe): string => (source.kind === 'archetype' ? source.name : basename(source.path));

/** As a manifest stores them. */
function settingsOf(recipe: Recipe): Values {
  const { id: _id, set: _set, standard: _standard, instances: _instances, source, ...settings } = recipe;
  const mesh = source.kind === 'mesh' && { ...source, kind: undefined, path: undefined };
  return JSON.parse(JSON.stringify({ ...settings, ...mesh }));
}

/** A parameter that one version of an archetype lacks counts only where the recipe sets it. */
async function parameterChanges(old: Recipe, { source, set }: Recipe): Promise<string[]> {
  if (source.kind === 'mesh') return [];
  const { name, parameters } = await loadArchetype(source);
  const values = resolveParameters(name, parameters, set);
  const names = Object.keys(values).filter((key) => Object.hasOwn(old.set, key) || Object.hasOwn(set, key));
  return differences(old.set, values, names);
}

/** In words. Another version of the engine is no change. */
export async function recipeChanges(manifest: Manifest, recipe: Recipe): Promise<string[]> {
  const old = recipeOfPackage(manifest);
  if (nameOf(old) !== nameOf(recipe)) return [`the source was ${nameOf(old)}, and is ${nameOf(recipe)}`];
  const edited = sourcesFor(recipe, manifest).filter((file) => !isAsRead(file));
  const isCustom = manifest.customStandard || !isDeepStrictEqual(recipe.standard, DEFAULT_STANDARD);
  return [
    ...edited.map(({ path }) => `${basename(path)} has changed`),
    ...differences(settingsOf(old), settingsOf(recipe)),
    // Code that has changed may hang or throw, which only a worker's thread can bear.
    ...(edited.length ? [] : await parameterChanges(old, recipe)),
    ...(isCustom ? differences({ standard: old.standard }, { standard: recipe.standard }) : []),
  ];
}
