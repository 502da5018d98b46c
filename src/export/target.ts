// What differs from one engine to the next.
import type { ProjectFile } from './files.js';
import type { Look } from './looks.js';
import type { EngineMap } from './maps.js';
import type { StockLimits, StockLook } from './stock.js';

/** Where things lie, from the project's folder. */
export interface Places {
  /** The package's own folder. */
  readonly folder: string;
  /** The folder of a map or a material: the package's own, or the one that all share. */
  folderOf(kind: 'textures' | 'materials', item: { readonly isShared: boolean }): string;
  pathOf(map: EngineMap): string;
}

export interface Dressing {
  /** What the importer is told of the material. */
  readonly entry: object;
  readonly maps: readonly EngineMap[];
  readonly files: readonly ProjectFile[];
  /** What this engine will not show as its author meant. */
  readonly losses?: readonly string[];
}

export interface Target {
  /** The folder that holds the assets. */
  readonly assets: string;
  /** The folder that holds the importer. */
  readonly plugin: string;
  /** The importer and the shaders. A new project opens with `firstScene`, an id. */
  support(firstScene?: string): ProjectFile[];
  /** What goes beside a scene's own file, in its folder. */
  sceneFiles?(id: string): ProjectFile[];
  dress(look: Look, places: Places): Dressing;
  readonly stockLimits: StockLimits;
  dressStock(look: StockLook, places: Places): Dressing;
}
