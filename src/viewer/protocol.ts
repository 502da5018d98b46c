// What the server tells its page. Both come from one build, and none of it is stored.
import type { Diagnosis } from '../replay/diagnose.js';

export const STARS_FILE = 'starred.yaml';

/** What the gallery needs of a manifest. */
export interface Summary {
  readonly assetClass: string;
  /** At LOD0. */
  readonly triangles: number;
  readonly warned: boolean;
  /** Whether `proof/final.png` is there, and shows the finished look. */
  readonly pictured: boolean;
  /** What a search looks through, besides the id. */
  readonly words: string;
}

export interface Locking {
  /** It has a lock of its own. */
  readonly locked?: boolean;
  /** The id of a locked scene that places it. */
  readonly heldBy?: string;
}

/** An id that has a package, a dump or both. */
export interface Row extends Locking {
  readonly id: string;
  /** Changes whenever the package is replaced. Empty where there is none. */
  readonly packageStamp: string;
  readonly dumpStamp: string;
  /** Milliseconds since 1970. */
  readonly changed: number;
  /** These three come once the files have been read. */
  readonly summary?: Summary;
  /** Why the manifest cannot be read. */
  readonly damage?: string;
  /** Why the last bake failed. */
  readonly failure?: string;
}

export interface SceneRow extends Locking {
  readonly id: string;
  /** Changes whenever its manifest is replaced. */
  readonly stamp: string;
  /** `picture` is a path from the folder. */
  readonly summary?: {
    readonly size: number;
    readonly biome: string;
    readonly placements: number;
    readonly picture?: string;
  };
  /** Why the manifest cannot be read. */
  readonly damage?: string;
}

export interface Changes {
  /** Send it back to get only what has changed since. */
  readonly cursor: string;
  /** The cursor was not this server's, so these are all the rows. */
  readonly whole: boolean;
  readonly rows: readonly Row[];
  readonly removed: readonly string[];
  /** All of them, every time. */
  readonly scenes: readonly SceneRow[];
  /** How many rows are yet to be read. */
  readonly unread: number;
}

/** The folder has no package of that id, or has another variant than the star bakes. */
export type StarFault = 'missing' | 'differs';

export interface Stars {
  /** All that the recipe bakes. */
  readonly ids: readonly string[];
  readonly faults?: Readonly<Record<string, StarFault>>;
  /** What the user should know about the recipe. */
  readonly note?: string;
}

export interface News extends Changes {
  /** As the user typed it. */
  readonly folder: string;
  readonly stars: Stars;
}

export interface FailureReport extends Diagnosis {
  /** A data URL. */
  readonly picture?: string;
}
