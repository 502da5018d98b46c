import type { RecipeOptions } from '../batch/plan.js';
import type { Profile } from './report.js';

export interface ProfileOptions extends RecipeOptions {
  /** `compact`, the default, or the path of a YAML file that overrides some of its figures. */
  readonly lane?: string;
  /** Measured bakes of each asset. Default: enough to give each archetype five. */
  readonly runs?: number;
  /** Bakes of each archetype, on each worker, that are kept apart. Default: 1. */
  readonly warmup?: number;
  /** Default: 1, since workers slow each other. */
  readonly workers?: number;
  /** Seconds for each bake. Default: 600. */
  readonly timeout?: number;
  /** The path of an earlier `save`, to compare with. */
  readonly baseline?: string;
  /** Paths to write: the figures for a later `baseline`, a trace for Perfetto, and a page of charts. */
  readonly save?: string;
  readonly trace?: string;
  readonly html?: string;
  /** Counts measured bakes. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** Measures what assets cost to bake and to draw, against a lane. It saves no package. A wrong call throws an InputError. */
export async function profile(sources: readonly string[], options: ProfileOptions = {}): Promise<Profile> {
  return (await import('./run.js')).runProfile(sources, options);
}
