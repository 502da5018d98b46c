// From sources and options to recipes, checked whole before anything bakes.
import { resolve } from 'node:path';
import type { MaskCarrier, Recipe, TextureRoute } from '../../systems/state/recipe.js';
import type { ParameterValue } from '../authoring/parameters.js';
import type { Placement } from '../import/placement.js';
import { InputError } from '../io/errors.js';
import type { AssetClass, SurfaceKind } from '../model/kinds.js';
import type { Grade } from '../texture/grade.js';
import { type Entry, endingOf, entryOfSource } from './entry.js';
import { type Family, FamilyPlanner } from './family.js';
import { idOf, indexIds } from './ids.js';
import { MAX_ASSETS, tooManyAssets } from './limits.js';
import { countSeeds, eachSeed } from './seeds.js';
import { checkOptions, settingsSchema } from './settings.js';

/** Each overrides what a recipe file says. */
export interface RecipeOptions extends Placement {
  /** Default: 1. */
  readonly seeds?: readonly number[];
  /** 0 to 1. Default: 0.7. */
  readonly quality?: number;
  /** Parameters, for each archetype that has them. */
  readonly set?: Readonly<Record<string, ParameterValue>>;
  readonly textures?: TextureRoute;
  readonly masks?: MaskCarrier;
  /** The largest page, in pixels. */
  readonly atlas?: number;
  /** Paths of YAML files. */
  readonly standard?: string;
  readonly palette?: string;
  /** Each control overrides that of the palette. */
  readonly grade?: Grade;
  readonly proof?: boolean;
  readonly bevel?: boolean;
  /** For meshes. */
  readonly class?: AssetClass;
  readonly surface?: SurfaceKind;
  readonly conform?: boolean;
  readonly material?: string;
}

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

/** Makes each recipe as it is asked for, and can be walked again. */
export interface Plan extends Iterable<Recipe> {
  readonly count: number;
  /** Absolute paths. */
  readonly recipeFiles: readonly string[];
  /** In whichever shard the id is. */
  familyOf(id: string): Family | undefined;
}

const hashName = (name: string): number =>
  [...name].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0, 0);

/** Seeds are dealt out in turn. An asset's shard depends on its id alone, so editing a recipe moves no other asset. */
function* seedsIn({ name, fixed, seeds }: Family, { index, count }: Shard): Generator<number> {
  const offset = hashName(name);
  for (const seed of eachSeed(seeds)) if ((offset + (fixed ? 0 : seed)) % count === index - 1) yield seed;
}

/** `ownSeeds` says that no option replaces the file's seeds, so that it can be refused by their count. */
export async function entriesOf(source: string, ownSeeds = false): Promise<Entry[]> {
  if (/^rediss?:/i.test(source)) throw new InputError("a queue's URL is not a source; give it with --queue");
  const ending = endingOf(source);
  if (['.yaml', '.yml', '.json'].includes(ending)) return (await import('./recipe-yaml.js')).readYamlRecipe(source);
  if (['.csv', '.tsv', '.txt'].includes(ending))
    return (await import('./recipe-csv.js')).readCsvRecipe(source, ownSeeds);
  return [entryOfSource(source)];
}

/** As a user names it, or an entry that a scene has made. */
export type Source = string | Entry;

const isSource = (source: Source): boolean =>
  typeof source === 'string' ? source !== '' : typeof source?.errorAt === 'function';

async function planFamilies(sources: readonly Source[], options: RecipeOptions): Promise<Family[]> {
  if (!Array.isArray(sources) || !sources.every(isSource))
    throw new InputError('the sources must be a list of names and paths, none of them empty');
  const planner = new FamilyPlanner(checkOptions(settingsSchema, options));
  const families: Family[] = [];
  let count = 0;
  for (const source of sources) {
    const isNamed = typeof source === 'string';
    for (const entry of isNamed ? await entriesOf(source, options.seeds === undefined) : [source]) {
      const family = await planner.plan(entry);
      count += countSeeds(family.seeds);
      if (count > MAX_ASSETS) throw entry.errorAt([], tooManyAssets(count));
      families.push(isNamed && entry.inRecipe ? { ...family, recipeFile: resolve(source) } : family);
    }
  }
  planner.checkAllUsed();
  for (const [at, family] of families.entries()) families[at] = await planner.withPalette(family);
  return families;
}

export async function planRecipes(
  sources: readonly Source[],
  options: RecipeOptions,
  shard: Shard = { index: 1, count: 1 },
): Promise<Plan> {
  const families = await planFamilies(sources, options);
  const placeOf = indexIds(families);
  let count = 0;
  for (const family of families) for (const _ of seedsIn(family, shard)) count++;
  return {
    count,
    recipeFiles: [...new Set(families.flatMap(({ recipeFile }) => recipeFile ?? []))],
    familyOf: (id) => families[placeOf(id) ?? -1],
    *[Symbol.iterator]() {
      for (const family of families) {
        for (const seed of seedsIn(family, shard)) {
          const set = Object.fromEntries(family.drawers.map(([name, draw]) => [name, draw(seed)]));
          yield { id: idOf(family, seed), seed, set, ...family.common };
        }
      }
    },
  };
}
