// A whole batch. It keeps no results, so its memory does not grow with its size.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { HashedFile } from '../formats/hashes.js';
import { checkReport } from '../formats/reports.js';
import type { BakeOptions } from './bake.js';
import { inputFiles } from './inputs.js';
import { Journal } from './journal.js';
import { noticesOfLeftovers } from './leftovers.js';
import { bakeLocally, type Report } from './local.js';
import { planRecipes } from './plan.js';
import { checkOptions, runSchema } from './settings.js';
import { Sheet } from './sheet.js';
import { slotsFor, type WorkerSlot } from './worker-slots.js';

export interface Observer {
  /** The batch has been checked. A queue's batch has no slots. */
  onStart?(total: number, slots: readonly WorkerSlot[]): void;
  readonly onResult: Report;
  onNotice?(message: string): void;
  /** The files that an asset's bake read, whether it was baked now, failed or was cached. */
  onRead?(files: readonly HashedFile[]): void;
  /** Stops the batch at once, and has its reason thrown. */
  readonly signal?: AbortSignal;
}

export interface Ending {
  /** Where the packages are: on a queue, as the workers name it. */
  readonly folders: readonly string[];
  /** How many assets the sheet shows. */
  readonly shown: number;
}

export async function runBatch(sources: readonly string[], options: BakeOptions, observer: Observer): Promise<Ending> {
  const { out, workers, timeout, force, replace, shard, queue, sheet: sheetPath } = checkOptions(runSchema, options);
  const plan = await planRecipes(sources, options, shard);
  const { signal } = observer;
  if (sheetPath !== undefined) checkReport(sheetPath, existsSync(sheetPath) ? await inputFiles(sources, options) : []);
  const sheet = sheetPath === undefined ? undefined : new Sheet(sheetPath, plan.count);
  const report: Report = (result, index) => {
    if (result.status !== 'failed') sheet?.offer(index, result.id);
    observer.onResult(result, index);
  };
  const onRead = (files: readonly HashedFile[]): void => {
    sheet?.avoid(files);
    observer.onRead?.(files);
  };
  const slots = slotsFor(Math.min(workers ?? availableParallelism(), plan.count));
  const dismiss = () => Promise.all(slots.map((slot) => slot.close()));
  const journal = queue === undefined ? new Journal(out) : undefined;
  signal?.addEventListener('abort', dismiss);
  try {
    let folders = [out];
    observer.onStart?.(plan.count, journal ? slots : []);
    if (journal) await bakeLocally(plan, slots, { journal, force, replace, timeout, signal, onRead }, report);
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
    await dismiss();
    journal?.close();
  }
}
