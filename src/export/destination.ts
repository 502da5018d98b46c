// What differs between an engine's project and a folder for the web.
import type { Manifest } from '../formats/manifest.js';
import type { Ledger } from '../io/ledger.js';
import type { ProjectFile } from './files.js';
import type { Project } from './project.js';
import type { FoundScene } from './scenes.js';

/** One package, ready to be written. */
export interface Delivery {
  /** As it will be written. */
  readonly manifest: Manifest;
  /** The package's own folder, from the project's. Files outside it are shared. */
  readonly place: string;
  readonly files: readonly ProjectFile[];
  /** That of its own files. With `isSame`, the package is the one exported before. */
  ledger(isSame: boolean): Ledger;
  /** What will not show as its author meant. */
  readonly notices: readonly string[];
  readonly figures?: { readonly bytes: number; readonly encoded: number };
}

/** One scene, ready to be written. Its files have a ledger of their own. */
export type SceneDelivery = Pick<Delivery, 'place' | 'files' | 'notices' | 'figures'>;

export interface Destination {
  readonly project: Project;
  /** Of the files that packages share. */
  readonly shared: Ledger;
  /** Writes nothing. */
  prepare(folder: string, manifest: Manifest): Promise<Delivery>;
  /** Writes nothing. Without it, a scene's packages are exported and the scene is passed over. */
  prepareScene?(scene: FoundScene): Promise<SceneDelivery>;
}
