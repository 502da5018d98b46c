// A whole batch. It keeps no results, so its memory does not grow with its size.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { HashedFile } from '../io/hashes.js';
import { checkReport } from '../io/reports.js';
import { inputFiles } from './inputs.js';
import { Journal } from './journal.js';
import { noticesOfLeftovers } from './leftovers.js';
import { bakeLocally } from './local.js';
import { planRecipes, type RecipeOptions, type Source } from './plan.js';
import type { BakeResult, Observer, Report } from './result.js';
import { checkOptions, runSchema } from './settings.js';
import { Sheet } from './sheet.js';
import { slotsFor } from './worker-slots.js';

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

export interface Ending {
  /** Where the packages are: on a queue, as the workers name it. */
  readonly folders: readonly string[];
  /** How many assets the sheet shows. */
  readonly shown: number;
}

export async function runBatch(sources: readonly Source[], options: BakeOptions, observer: Observer): Promise<Ending> {
  const { out, workers, timeout, force, replace, shard, queue, sheet: sheetPath } = checkOptions(runSchema, options);
  const plan = await planRecipes(sources, options, shard);
  const { signal } = observer;
  const named = sources.filter((source) => typeof source === 'string');
  if (sheetPath !== undefined) checkReport(sheetPath, existsSync(sheetPath) ? await inputFiles(named, options) : []);
  const sheet = sheetPath === undefined ? undefined : new Sheet(sheetPath, plan.count);
  const report: Report = (result, index) => {
    if (result.status !== 'failed') sheet?.offer(index, result.id);
    observer.onResult(result, index);
  };
  const onRead = (files: readonly HashedFile[]): void => {
    sheet?.avoid(files);
    observer.onRead?.(files);
  };
  const threads = workers ?? availableParallelism();
  const [wanted, hasSpareCore] = [Math.min(threads, plan.count), threads >= 2 * plan.count];
  const kept = observer.keptSlots ?? [];
  kept.push(...slotsFor(Math.max(0, wanted - kept.length)));
  const slots = kept.slice(0, wanted);
  const dismiss = () => Promise.all(slots.map((slot) => slot.close()));
  const journal = queue === undefined ? new Journal(out) : undefined;
  signal?.addEventListener('abort', dismiss);
  try {
    let folders = [out];
    observer.onStart?.(plan.count, journal ? slots : []);
    if (journal)
      await bakeLocally(plan, slots, { journal, force, replace, timeout, hasSpareCore, signal, onRead }, report);
    if (queue !== undefined) {
      const { bakeOnQueue } = await import('./queue/submit.js');
      folders = await bakeOnQueue(plan, queue, { force, replace, timeout }, { ...observer, onResult: report, onRead });
    }
    // Other seeds than its own say nothing of what a recipe makes.
    for (const folder of options.seeds ? [] : folders)
      for (const notice of noticesOfLeftovers(plan, folder)) observer.onNotice?.(notice);
    return { folders, shown: (await sheet?.save(out, slots)) ?? 0 };
  } finally {
    signal?.removeEventListener('abort', dismiss);
    if (!observer.keptSlots || signal?.aborted) await dismiss();
    journal?.close();
  }
}
