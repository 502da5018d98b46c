// What a scene needs baked, as recipe entries.
import type { Archetype, Plan } from '../authoring/archetype.js';
import { type ParameterValue, resolveParameters, type Values } from '../authoring/parameters.js';
import { createRandom } from '../authoring/random.js';
import { list, loadArchetype } from '../batch/catalog.js';
import type { Entry } from '../batch/entry.js';
import { namingOf } from '../batch/family.js';
import { idOf } from '../batch/ids.js';
import { planRecipes } from '../batch/plan.js';
import { countSeeds, eachSeed } from '../batch/seeds.js';
import type { EntryData } from '../batch/settings.js';
import type { YamlPath } from '../io/yaml.js';
import { nameOf, type SceneFile } from './file.js';
import type { Ground } from './ground.js';
import { MAX_SCENE_ASSETS, TILE_METRES } from './limits.js';
import { ASSET_KEYS } from './schema.js';

/** The ground is baked at this, whatever is asked of the rest. */
const GROUND_QUALITY = 0.7;

export interface Order {
  readonly entry: Entry;
  /** One for each of its seeds. */
  readonly ids: readonly string[];
}

export class Orders {
  private readonly known = new Map<string, Order>();
  private usersAssets = 0;
  private readonly override: Pick<EntryData, 'quality'>;
  private readonly defaults: NonNullable<Entry['defaults']>;

  /** `quality` overrides the file's. */
  constructor(
    readonly file: SceneFile,
    readonly seed: number,
    quality?: number,
  ) {
    this.override = quality === undefined ? {} : { quality };
    // The route's pictures are a scene's proof, and tiles suit a field of variants.
    const data = { textures: 'shared', proof: false, ...file.data.defaults } as const;
    this.defaults = { data, errorAt: (path, complaint) => file.yaml.errorAt(['defaults', ...path], complaint) };
  }

  get entries(): Entry[] {
    return [...this.known.values()].map(({ entry }) => entry);
  }

  /** In the order that a batch of the entries gives them. */
  get ids(): string[] {
    return [...this.known.values()].flatMap(({ ids }) => ids);
  }

  /** The same data is one order, however often it is placed. */
  private async order(given: EntryData, path: YamlPath): Promise<Order> {
    const { yaml, name, folder } = this.file;
    const data = { ...given, name: `${name}_${given.name}` };
    const key = JSON.stringify(data);
    const known = this.known.get(key);
    if (known) return known;
    const place = `${yaml.fileName}:${yaml.lineOf(path)}`;
    const errorAt: Entry['errorAt'] = (rest, complaint) => yaml.errorAt([...path, ...rest], complaint);
    const entry = { data, place, folder, inRecipe: true, defaults: this.defaults, errorAt };
    const naming = await namingOf(entry, { ...this.defaults.data, ...data });
    const order = { entry, ids: [...eachSeed(naming.seeds)].map((seed) => idOf(naming, seed)) };
    this.known.set(key, order);
    return order;
  }

  /** What suits a scene, for those of our archetypes that have the parameter, unless the file says otherwise. */
  private async usualFor(name: string | undefined, isSwarm: boolean): Promise<Record<string, string>> {
    const { parameters = {} } = (await list()).find((listing) => listing.name === name?.toLowerCase()) ?? {};
    const usual = Object.entries({ base: 'none', ...(isSwarm && { animation: 'vat' }), biome: this.file.data.biome });
    return Object.fromEntries(usual.filter(([key]) => key in parameters && !(key in (this.defaults.data.set ?? {}))));
  }

  /** For something that the file places, grows or docks. Keys that say where are left out. */
  async forAsset(given: EntryData, path: YamlPath): Promise<Order> {
    const data: EntryData = Object.fromEntries(Object.entries(given).filter(([key]) => ASSET_KEYS.includes(key)));
    const name = nameOf(data);
    const count = countSeeds(data.seeds ?? this.defaults.data.seeds ?? [[1, 1]]);
    if (this.usersAssets + count > MAX_SCENE_ASSETS)
      throw this.file.yaml.errorAt(
        path,
        `a scene has at most ${MAX_SCENE_ASSETS} assets, besides its ground and its station`,
      );
    const set = { ...(await this.usualFor(data.archetype, 'school' in given)), ...data.set };
    const before = this.known.size;
    const order = await this.order({ ...data, name, set, ...this.override }, path);
    if (this.known.size > before) this.usersAssets += count;
    return order;
  }

  /** Every scene seed gives its station the same modules, so they are baked once. */
  async forStation(archetype: string, label: string, own: Readonly<Record<string, ParameterValue>>): Promise<Order> {
    const name = ['station', archetype, label].filter(Boolean).join('_');
    const set = { ...this.file.data.station?.set, ...own };
    return this.order({ archetype, name, seeds: [[1, 1]], set, ...this.override }, ['station']);
  }

  forGround({ terrain, size }: Ground, { column, row, x, z }: Ground['tiles'][number]): Promise<Order> {
    const stone = this.file.data.ground?.stone;
    const set = { ...terrain.land, ...(stone && { stone }), span: size, size: TILE_METRES, x, z };
    const settings = { textures: 'shared', quality: GROUND_QUALITY } as const;
    return this.order(
      { archetype: 'seabed', name: `ground_${column}_${row}`, seeds: [[this.seed, this.seed]], set, ...settings },
      ['ground'],
    );
  }

  /** The plan of an order for one of our archetypes. */
  async planOf({ entry }: Order): Promise<Plan> {
    const { set: _unreached, ...defaults } = this.defaults.data;
    const [{ seed, set }] = await planRecipes([{ ...entry, defaults: { ...this.defaults, data: defaults } }], {});
    const archetype = await loadArchetype({ kind: 'archetype', name: entry.data.archetype as string });
    const values = resolveParameters(archetype.name, archetype.parameters, set);
    return archetype.plan(values as Values<Archetype['parameters']>, createRandom(seed), seed);
  }
}
