// From sources and options to recipes, checked whole before anything bakes.
import { readFile } from 'node:fs/promises';
import { extname, parse, resolve } from 'node:path';
import { type ParameterValue, resolveParameters } from '../authoring/parameters.js';
import { InputError, messageOf } from '../standard/errors.js';
import { parseStandard } from '../standard/override.js';
import type { MaskCarrier, Recipe, RecipeSource, TextureRoute } from '../standard/recipe.js';
import { safeName } from '../standard/rules.js';
import { type AssetClass, DEFAULT_STANDARD, type Standard, type SurfaceKind } from '../standard/standard.js';
import { findSurface, loadArchetype } from './catalog.js';
import { parsePalette } from './palette.js';

export interface RecipeOptions {
  /** Default: 1. */
  readonly seeds?: readonly number[];
  /** 0 to 1. Default: 0.7. */
  readonly quality?: number;
  /** Archetype parameters. */
  readonly set?: Readonly<Record<string, ParameterValue>>;
  readonly textures?: TextureRoute;
  readonly masks?: MaskCarrier;
  /** The largest page, in pixels. */
  readonly atlas?: number;
  /** Paths of YAML files. */
  readonly standard?: string;
  readonly palette?: string;
  readonly proof?: boolean;
  readonly bevel?: boolean;
  /** For meshes. */
  readonly class?: AssetClass;
  readonly surface?: SurfaceKind;
  readonly size?: number;
  readonly material?: string;
}

const MODULE_ENDINGS = ['.ts', '.js', '.mjs'];

async function readText(path: string): Promise<string> {
  return readFile(path, 'utf8').catch((error: unknown) => {
    throw new InputError(`${path}: it cannot be read: ${messageOf(error)}`);
  });
}

export const readStandard = async (path: string): Promise<Standard> => parseStandard(await readText(path), path);

function sourceOf(text: string, options: RecipeOptions): RecipeSource {
  const ending = extname(text).toLowerCase();
  if (!ending) return { kind: 'archetype', name: text.toLowerCase() };
  if (MODULE_ENDINGS.includes(ending)) return { kind: 'module', path: resolve(text) };
  const { surface = 'hard', size, material } = options;
  return { kind: 'mesh', path: resolve(text), class: options.class ?? 'prop', surface, size, material };
}

export async function planRecipes(sources: readonly string[], options: RecipeOptions): Promise<Iterable<Recipe>> {
  const {
    seeds = [1],
    quality = 0.7,
    set = {},
    textures = 'baked',
    masks = 'mask',
    bevel = true,
    proof = true,
    atlas,
  } = options;
  if (!(quality >= 0 && quality <= 1)) throw new InputError(`quality must be from 0 to 1, not ${quality}`);
  await (options.material === undefined
    ? loadArchetype({ kind: 'archetype', name: 'crate' })
    : findSurface(options.material));
  const found = sources.map((text) => sourceOf(text, options));
  for (const source of found) {
    if (source.kind === 'mesh') continue;
    const { name, parameters } = await loadArchetype(source);
    resolveParameters(name, parameters, set);
  }
  const standard = options.standard ? await readStandard(options.standard) : DEFAULT_STANDARD;
  const palette = options.palette ? parsePalette(await readText(options.palette), options.palette) : {};
  const settings = { quality, set, textures, masks, bevel, proof, atlas, palette, standard };
  return found.flatMap((source) => {
    const name = safeName(source.kind === 'archetype' ? source.name : parse(source.path).name);
    return seeds.map((seed) => ({ id: `${name}_${seed}`, source, seed, ...settings }));
  });
}
