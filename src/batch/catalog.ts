// Finds the code that a recipe names.
import { basename } from 'node:path';
import type { Job } from '../../systems/state/bake.js';
import type { Recipe, RecipeSource } from '../../systems/state/recipe.js';
import type { Archetype } from '../authoring/archetype.js';
import type { Parameters } from '../authoring/parameters.js';
import { InputError } from '../io/errors.js';
import { nearestName } from '../io/nearest.js';
import { ASSET_CLASSES, type AssetClass, SURFACE_KINDS, type SurfaceKind } from '../model/kinds.js';
import type { Surface } from '../texture/surface.js';
import { messageAtLine } from './blame.js';
import { everyRead, forgetReads, isHeldByNode, logOf, recording } from './reads.js';

export interface ArchetypeListing {
  readonly name: string;
  readonly class: AssetClass;
  readonly surface: SurfaceKind;
  readonly description: string;
  readonly parameters: Parameters;
}

/** Loaded late: a program that only validates or inspects packages never needs them. */
const builtIn = () => import('../../archetypes/index.js');

function findNamed<T extends { readonly name: string }>(kind: string, name: string, known: readonly T[]): T {
  const found = known.find((item) => item.name === name.toLowerCase());
  if (found) return found;
  const names = known.map((item) => item.name);
  const nearest = nearestName(name, names);
  throw new InputError(
    `there is no ${kind} "${name}". ${nearest ? `Did you mean "${nearest}"?` : `There are: ${names.join(', ')}.`}`,
  );
}

export const findSurface = async (name: string): Promise<Surface> =>
  findNamed('material', name, (await builtIn()).SURFACES);

/** What a user's archetype lacks, if anything. Plain JavaScript has no type checker to say so. */
function faultOf(archetype: Partial<Archetype> | undefined): string | undefined {
  if (typeof archetype?.name !== 'string')
    return 'its default export must be the result of defineArchetype, with a name';
  if (!ASSET_CLASSES.some((name) => name === archetype.class))
    return `its class must be one of ${ASSET_CLASSES.join(', ')}`;
  if (!SURFACE_KINDS.some((name) => name === archetype.surface))
    return `its surface must be one of ${SURFACE_KINDS.join(', ')}`;
  if (typeof archetype.parameters !== 'object') return 'it needs parameters, even if only {}';
  const missing = (['plan', 'surfaces', 'emit'] as const).find((name) => typeof archetype[name] !== 'function');
  return missing && `it needs a function named ${missing}`;
}

/** A user's archetype gets the whole library, by the name that it asks for. */
const PACKAGE_NAME: string = 'meshkiln';

async function loadModule(path: string): Promise<Archetype> {
  const [{ createJiti }, api, surfaces] = await Promise.all([
    import('jiti'),
    import(PACKAGE_NAME),
    import('../../archetypes/surfaces/library.js'),
  ]);
  // With default interop, every imported function is reached through a proxy: 200 ns a vertex.
  const jiti = createJiti(import.meta.url, {
    interopDefault: false,
    moduleCache: false,
    virtualModules: { meshkiln: api, 'meshkiln/surfaces': surfaces },
  });
  const loaded = await recording(logOf(path), () => jiti.import<{ default?: Archetype }>(path)).catch(
    async (error: unknown) => {
      const message = messageAtLine(error, await (await import('./sources.js')).moduleFiles(path));
      throw new InputError(`${path}: ${message.split('\nRequire stack')[0]}`);
    },
  );
  const fault = faultOf(loaded.default);
  if (fault) throw new InputError(`${basename(path)}: ${fault}`);
  return loaded.default as Archetype;
}

export async function loadArchetype(source: Exclude<RecipeSource, { kind: 'mesh' }>): Promise<Archetype> {
  return source.kind === 'module'
    ? loadModule(source.path)
    : findNamed('archetype', source.name, (await builtIn()).ARCHETYPES);
}

const modules = new Map<string, Pick<Job, 'archetype' | 'code'>>();

/** A thread loads a user's archetype once, and keeps the hashes that its files had then. */
async function loadOnce(path: string): Promise<Pick<Job, 'archetype' | 'code'>> {
  const loaded = modules.get(path) ?? {
    code: await (await import('./sources.js')).moduleFiles(path),
    archetype: await loadModule(path),
  };
  modules.set(path, loaded);
  return loaded;
}

/** False where this thread cannot load users' code afresh. */
export function forgetUsersCode(): boolean {
  const files = [...everyRead(), ...[...modules.values()].flatMap(({ code }) => code ?? [])];
  if (files.some(({ path }) => isHeldByNode(path))) return false;
  modules.clear();
  forgetReads();
  return true;
}

export async function loadJob(recipe: Recipe): Promise<Job> {
  const { source } = recipe;
  if (source.kind === 'module') return { recipe, ...(await loadOnce(source.path)) };
  if (source.kind === 'archetype') return { recipe, archetype: await loadArchetype(source) };
  const surface =
    source.material === undefined
      ? (await builtIn()).PLAIN_SURFACES[source.surface]
      : await findSurface(source.material);
  return { recipe, surface };
}

/** The built-in archetypes, or the one named. */
export async function list(name?: string): Promise<ArchetypeListing[]> {
  const { ARCHETYPES } = await builtIn();
  return (name === undefined ? ARCHETYPES : [findNamed('archetype', name, ARCHETYPES)]).map((archetype) => {
    const { name, surface, description, parameters } = archetype;
    return { name, class: archetype.class, surface, description, parameters };
  });
}
