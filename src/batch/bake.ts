import type { BakeResult } from './result.js';
import type { BakeOptions } from './run.js';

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
