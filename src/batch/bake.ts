import type { StageTimes } from '../../systems/schedule.js';
import type { RecipeOptions } from './plan.js';

export interface BakeOptions extends RecipeOptions {
  /** Default: `out`. */
  readonly out?: string;
  /** Default: one for each core. */
  readonly workers?: number;
  /** Seconds for each asset. Default: 600. */
  readonly timeout?: number;
  /** Bakes even what has not changed. */
  readonly force?: boolean;
  /** Writes over another source's package, and over edited files. */
  readonly replace?: boolean;
  /** `I/N`: only the Ith of N parts of the batch, from 1. */
  readonly shard?: string;
  /** The URL of a Redis, whose workers then do the baking. */
  readonly queue?: string;
  /** The path of a PNG that shows the batch, each asset over its id. It holds at most 240. */
  readonly sheet?: string;
  /** Called as each asset finishes. */
  readonly onResult?: (result: BakeResult) => void;
  /** Told what is about no one asset, such as the packages that a recipe no longer makes. */
  readonly onNotice?: (message: string) => void;
}

export interface BakeResult {
  readonly id: string;
  readonly status: 'baked' | 'cached' | 'failed';
  readonly ms: number;
  readonly stages: StageTimes;
  readonly warnings: readonly string[];
  readonly error?: string;
  /** Stable. `bad-input` means that the source is at fault, and `in-the-way` that someone's work is; neither has a dump. */
  readonly code?: string;
  /** The dump's path. */
  readonly dump?: string;
}

/** Bakes every source at every seed. An asset that fails stops no other; a wrong call throws an InputError. */
export async function bake(sources: readonly string[], options: BakeOptions = {}): Promise<BakeResult[]> {
  const results: BakeResult[] = [];
  const { runBatch } = await import('./run.js');
  await runBatch(sources, options, {
    onResult(result, index) {
      results[index] = result;
      options.onResult?.(result);
    },
    onNotice: options.onNotice,
  });
  // A full disk leaves gaps.
  return results.filter(Boolean);
}
