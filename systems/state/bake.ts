// What every system is given, and the components that stay in the worker.
import type { Archetype, Plan } from '../../src/authoring/archetype.js';
import type { Store } from '../../src/ecs/store.js';
import { Local, type World } from '../../src/ecs/world.js';
import type { Manifest } from '../../src/formats/manifest.js';
import type { PackageFiles } from '../../src/formats/package.js';
import type { Prepared } from '../../src/import/prepare.js';
import type { HashedFile } from '../../src/io/hashes.js';
import type { Scratch } from '../../src/kernels/scratch.js';
import type { Album } from '../../src/likeness/album.js';
import type { AssetClass, SurfaceKind } from '../../src/model/kinds.js';
import type { Model } from '../../src/model/model.js';
import type { GateResult } from '../../src/standard/gates/judge.js';
import type { PerLevel } from '../../src/standard/standard.js';
import type { Finish } from '../../src/texture/source.js';
import type { Surface } from '../../src/texture/surface.js';
import type { Recipe, TextureRoute } from './recipe.js';
import type { Settings } from './safer.js';
import type { Spare } from './spare.js';

/** A recipe, with the code that it names loaded. */
export interface Job {
  readonly recipe: Recipe;
  /** Absent for a mesh. */
  readonly archetype?: Archetype;
  /** For a mesh: the surface asked for, or the plain one for a mesh with no look of its own. */
  readonly surface?: Surface;
  /** For a user's archetype: its files, as they were when it was loaded. */
  readonly code?: readonly HashedFile[];
  /** A folder outside which no mesh or texture is read. */
  readonly root?: string;
  readonly spare?: Spare;
  /** Given the finished package, with its manifest last. */
  readonly save?: (files: PackageFiles) => Promise<void>;
}

export interface Bake extends Job {
  readonly world: World;
  readonly store: Store;
  /** Emptied after each stage. */
  readonly scratch: Scratch;
  /** The entity that all the others descend from. Its name is the family's. */
  readonly asset: number;
  /** The likeness pictures that have been drawn so far. */
  readonly album: Album;
  readonly settings: Settings;
  /** Why those are not the usual ones, where they are not. */
  readonly safer?: Manifest['safer'];
}

export type System = (bake: Bake) => void | Promise<void>;

/** What `emit` settled about the asset. */
export interface Design {
  readonly assetClass: AssetClass;
  readonly surface: SurfaceKind;
  readonly plan: Plan;
  readonly budgets: PerLevel;
  /** Whether the levels are emitted one by one, or collapsed from the source. */
  readonly levels: 'emit' | 'collapse';
  readonly slotNames: readonly string[];
  readonly finish: Finish;
  readonly route: TextureRoute;
  readonly imported?: Prepared;
  /** Of a conformed import: a back face could show. */
  readonly twoSided?: boolean;
}

export const Design = new Local<Design>('design');
/** The asset as it will be saved. */
export const Assembled = new Local<Model>('model');
export const Verdict = new Local<readonly GateResult[]>('verdict');
export const Files = new Local<PackageFiles>('files');
export const Described = new Local<Manifest>('manifest');

export const designOf = ({ world, asset }: Bake): Design => world.read(asset, Design);

/** Whether shaders read the mask's A as thickness. */
export const alphaIsThickness = (bake: Bake): boolean =>
  bake.archetype?.alphaIsThickness ?? (designOf(bake).surface === 'organic' && bake.archetype?.maskAlpha === undefined);

export function importOf(bake: Bake): Prepared {
  const { imported } = designOf(bake);
  if (!imported) throw new Error(`${bake.recipe.id} is no import`);
  return imported;
}

/** The user's files that the asset was made from, and those that were looked for in vain. Its own comes first. */
export const sourcesOf = (bake: Bake): readonly HashedFile[] =>
  bake.code ?? (bake.world.holds(bake.asset, Design) ? designOf(bake).imported?.files : undefined) ?? [];
