import { availableParallelism } from 'node:os';
import type { StageTimes } from '../../systems/schedule.js';
import type { RecipeOptions } from './plan.js';

export interface BakeOptions extends RecipeOptions {
  /** Default: `out`. */
  readonly out?: string;
  /** Default: one for each core. */
  readonly workers?: number;
  /** Seconds for each asset. Default: 600. */
  readonly timeout?: number;
  /** Called as each asset finishes. */
  readonly onResult?: (result: BakeResult) => void;
}

export interface BakeResult {
  readonly id: string;
  readonly status: 'baked' | 'cached' | 'failed';
  readonly ms: number;
  readonly stages: StageTimes;
  readonly warnings: readonly string[];
  readonly error?: string;
  /** Stable. `bad-input` means that the source is at fault, and there is no dump. */
  readonly code?: string;
  /** The dump's path. */
  readonly dump?: string;
}

/** Bakes every source at every seed. An asset that fails stops no other; a wrong call throws an InputError. */
export async function bake(sources: readonly string[], options: BakeOptions = {}): Promise<BakeResult[]> {
  const [{ planRecipes }, { Baker }, { writeDump }] = await Promise.all([
    import('./plan.js'),
    import('./baker.js'),
    import('./dump.js'),
  ]);
  const { out = 'out', workers = availableParallelism(), timeout = 600, onResult } = options;
  const recipes = [...(await planRecipes(sources, options))];
  const results: BakeResult[] = [];
  const waiting = recipes.entries();
  const work = async (): Promise<void> => {
    let baker = new Baker();
    try {
      for (const [index, recipe] of waiting) {
        const start = performance.now();
        const { stages, warnings, failure } = await baker.run({ recipe, out }, timeout);
        const ms = performance.now() - start;
        const dump =
          failure && failure.code !== 'bad-input' ? await writeDump(out, baker.arena, recipe, failure) : undefined;
        results[index] = {
          id: recipe.id,
          status: failure ? 'failed' : 'baked',
          ms,
          stages,
          warnings,
          error: failure?.message,
          code: failure?.code,
          dump,
        };
        onResult?.(results[index]);
        if (!baker.retired) continue;
        await baker.close();
        baker = new Baker();
      }
    } finally {
      await baker.close();
    }
  };
  await Promise.all(Array.from({ length: Math.min(workers, recipes.length) }, work));
  return results;
}
