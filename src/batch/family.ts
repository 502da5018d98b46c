// One entry with its defaults and the options laid over it, and all that it names loaded and checked.
import { statSync } from 'node:fs';
import { parse } from 'node:path';
import type { Recipe, RecipeSource } from '../../systems/state/recipe.js';
import type { Archetype } from '../authoring/archetype.js';
import { MESH_ENDINGS } from '../import/formats.js';
import { InputError } from '../io/errors.js';
import { readText } from '../io/text-file.js';
import { suggestion, type YamlPath } from '../io/yaml.js';
import { DEFAULT_STANDARD, type Standard } from '../standard/standard.js';
import { findSurface, list, loadArchetype } from './catalog.js';
import { type Drawer, drawerOf } from './draws.js';
import { type Entry, endingOf, MODULE_ENDINGS, pathIn, plainError, type Written } from './entry.js';
import { type Naming, nameInIds } from './ids.js';
import { MAX_NAME_LENGTH } from './limits.js';
import { gradeOf, parsePalette } from './palette.js';
import { countSeeds } from './seeds.js';
import { DEFAULT_SETTINGS, type Draw, MESH_KEYS, type Settings } from './settings.js';
import { parseStandard } from './standard-file.js';

/** The assets of one entry, which differ only by seed. */
export interface Family extends Naming {
  /** The absolute path of the recipe that holds the entry. */
  readonly recipeFile?: string;
  readonly common: Omit<Recipe, 'id' | 'seed' | 'set'>;
  readonly drawers: readonly (readonly [name: string, draw: Drawer])[];
}

export const readStandard = (path: string): Standard => parseStandard(readText(path), path);

/** Gives an input's fault the file and line that caused it. */
async function blame<T>(written: Written<unknown>, path: YamlPath, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? written.errorAt(path, error.message) : error;
  }
}

const matchName = (given: string, known: readonly string[]): string | undefined =>
  known.includes(given) ? given : known.find((name) => name.toLowerCase() === given.toLowerCase());

export async function namingOf(entry: Entry, { seeds = [[1, 1]] }: Settings): Promise<Naming> {
  const { id, name, archetype = '', mesh } = entry.data;
  if (id !== undefined && name !== undefined) throw entry.errorAt(['id'], 'expected an id or a name, not both');
  const count = countSeeds(seeds);
  if (id !== undefined && count > 1)
    throw entry.errorAt(['id'], `a fixed id takes one seed, not ${count}; write name in place of id`);
  const given =
    id ??
    name ??
    (mesh || endingOf(archetype) ? parse(pathIn(entry, mesh ?? archetype)).name : archetype.toLowerCase());
  if (given.length > MAX_NAME_LENGTH)
    throw entry.errorAt([], `the name ${given} is over ${MAX_NAME_LENGTH} characters, which is the limit`);
  return { entry, name: await nameInIds(given), fixed: id !== undefined, seeds };
}

export class FamilyPlanner {
  private readonly loaded = new Map<string, unknown>();
  private readonly options: Written<Settings>;
  /** For the options and each file's defaults: the parameters of the archetypes that they reach. */
  private readonly reached = new Map<Written<Settings>, Set<string>>();
  private hasMesh = false;

  constructor(options: Settings) {
    this.options = { data: options, errorAt: plainError };
  }

  private once<T>(key: string, load: () => T): T {
    if (!this.loaded.has(key)) this.loaded.set(key, load());
    return this.loaded.get(key) as T;
  }

  /** From the weakest to the strongest. */
  private layersOf(entry: Entry): Written<Settings>[] {
    return [...(entry.defaults ? [entry.defaults] : []), entry, this.options];
  }

  private writerOf(entry: Entry, key: keyof Settings): Written<Settings> {
    return this.layersOf(entry).findLast(({ data }) => data[key] !== undefined) ?? entry;
  }

  private async meshOf(entry: Entry, mesh: string, settings: Settings): Promise<RecipeSource> {
    const path = pathIn(entry, mesh);
    const [parameter] = Object.keys(entry.data.set ?? {});
    if (parameter) throw entry.errorAt(['set', parameter], 'a mesh has no parameters');
    if (entry.inRecipe && !MESH_ENDINGS.includes(endingOf(path)))
      throw entry.errorAt(['mesh'], `expected one of ${MESH_ENDINGS.join(', ')}, found "${mesh}"`);
    if (entry.inRecipe && !statSync(path, { throwIfNoEntry: false })?.isFile())
      throw entry.errorAt(['mesh'], `there is no file ${path}`);
    const { class: assetClass, surface, size, conform, up, units, pivot } = { ...DEFAULT_SETTINGS, ...settings };
    const named = settings.material;
    const material =
      named && (await blame(this.writerOf(entry, 'material'), ['material'], () => findSurface(named))).name;
    this.hasMesh = true;
    return {
      kind: 'mesh',
      path,
      class: assetClass,
      surface,
      size,
      material,
      conform: conform || undefined,
      up,
      units,
      pivot,
    };
  }

  private async sourceOf(entry: Entry, settings: Settings): Promise<{ source: RecipeSource; archetype?: Archetype }> {
    const { archetype: name, mesh } = entry.data;
    if (mesh !== undefined && name === undefined) return { source: await this.meshOf(entry, mesh, settings) };
    if (name === undefined || mesh !== undefined)
      throw entry.errorAt([], `expected an archetype or a mesh, found ${name ? 'both' : 'neither'}`);
    const meshKey = MESH_KEYS.find((key) => entry.data[key] !== undefined);
    if (meshKey) throw entry.errorAt([meshKey], "it is only for meshes; an archetype's parameters go under set");
    const source = MODULE_ENDINGS.includes(endingOf(name))
      ? ({ kind: 'module', path: pathIn(entry, name) } as const)
      : ({ kind: 'archetype', name: name.toLowerCase() } as const);
    const load = () => this.once(JSON.stringify(source), () => loadArchetype(source));
    return { source, archetype: await blame(entry, ['archetype'], load) };
  }

  private async drawersOf(entry: Entry, archetype: Archetype | undefined): Promise<Family['drawers']> {
    const known = Object.keys(archetype?.parameters ?? {});
    const writers = new Map<string, { writer: Written<Settings>; given: string; draw: Draw }>();
    for (const layer of this.layersOf(entry)) {
      if (!layer.data.set) continue;
      if (layer !== entry) this.reached.set(layer, new Set([...(this.reached.get(layer) ?? []), ...known]));
      for (const [given, draw] of Object.entries(layer.data.set)) {
        const name = matchName(given, known);
        if (name || layer === entry) writers.set(name ?? given, { writer: layer, given, draw });
      }
    }
    const drawers: [string, Drawer][] = [];
    for (const [name, { writer, given, draw }] of writers) {
      if (archetype) drawers.push([name, await blame(writer, ['set', given], () => drawerOf(archetype, name, draw))]);
    }
    return drawers;
  }

  private async fileOf<T>(entry: Entry, key: 'standard' | 'palette', read: (path: string) => T) {
    const writer = this.writerOf(entry, key);
    const given = writer.data[key];
    if (given === undefined) return undefined;
    const path = writer === this.options ? given : pathIn(entry, given);
    return blame(writer, [key], () => this.once(`${key} ${path}`, () => read(path)));
  }

  async plan(entry: Entry): Promise<Family> {
    const settings: Settings = Object.assign({}, ...this.layersOf(entry).map(({ data }) => data));
    const { source, archetype } = await this.sourceOf(entry, settings);
    const { quality, textures, masks, bevel, proof, atlas, instances } = { ...DEFAULT_SETTINGS, ...settings };
    const standard = (await this.fileOf(entry, 'standard', readStandard)) ?? DEFAULT_STANDARD;
    return {
      ...(await namingOf(entry, settings)),
      drawers: await this.drawersOf(entry, archetype),
      common: { source, quality, textures, masks, bevel, proof, atlas, palette: {}, standard, instances },
    };
  }

  /** Call it once every entry is planned: a palette may name the colour roles of any archetype in the batch. */
  async withPalette(family: Family): Promise<Family> {
    if (this.writerOf(family.entry, 'palette').data.palette !== undefined) await this.once('built-in roles', list);
    const file = await this.fileOf(family.entry, 'palette', (path) => parsePalette(readText(path), path));
    const grade = gradeOf(this.layersOf(family.entry), file);
    if (!file && !grade) return family;
    return { ...family, common: { ...family.common, palette: file?.colors ?? {}, ...(grade && { grade }) } };
  }

  /** A setting that reaches no asset is a mistake. */
  checkAllUsed(): void {
    const meshKey = MESH_KEYS.find((key) => this.options.data[key] !== undefined);
    if (meshKey && !this.hasMesh)
      throw new InputError(`${meshKey} is for meshes, and there is none; an archetype takes --set name=value`);
    for (const [layer, known] of this.reached) {
      const name = Object.keys(layer.data.set ?? {}).find((given) => !matchName(given, [...known]));
      if (name === undefined) continue;
      const hint = known.size ? suggestion(name, [...known]) : 'set is only for archetypes that have some';
      throw layer.errorAt(['set', name], `nothing here has a parameter "${name}"; ${hint}`);
    }
  }
}
