// A whole batch. It keeps no results, so its memory does not grow with its size.
import { availableParallelism } from 'node:os';
import type { BakeOptions } from './bake.js';
import { type Seat, seatsFor } from './crew.js';
import { Journal } from './journal.js';
import { bakeLocally, type Report } from './local.js';
import { planRecipes } from './plan.js';
import { checkOptions, runSchema } from './settings.js';
import { Sheet } from './sheet.js';

export interface Observer {
  /** The batch has been checked. A queue's batch has no seats. */
  onStart?(total: number, seats: readonly Seat[]): void;
  readonly onResult: Report;
  onNotice?(message: string): void;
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
  const { out, workers, timeout, force, shard, queue, sheet: sheetPath } = checkOptions(runSchema, options);
  const plan = await planRecipes(sources, options, shard);
  const { signal } = observer;
  const sheet = sheetPath === undefined ? undefined : new Sheet(sheetPath, plan.count);
  const report: Report = (result, index) => {
    if (result.status !== 'failed') sheet?.offer(index, result.id);
    observer.onResult(result, index);
  };
  const seats = seatsFor(Math.min(workers ?? availableParallelism(), plan.count));
  const dismiss = () => Promise.all(seats.map((seat) => seat.close()));
  const journal = queue === undefined ? new Journal(out) : undefined;
  signal?.addEventListener('abort', dismiss);
  try {
    let folders = [out];
    observer.onStart?.(plan.count, journal ? seats : []);
    if (journal) await bakeLocally(plan, seats, { journal, force, timeout, signal }, report);
    if (queue !== undefined) {
      const { bakeOnQueue } = await import('./queue/submit.js');
      folders = await bakeOnQueue(plan, queue, { force, timeout }, { ...observer, onResult: report });
    }
    return { folders, shown: (await sheet?.save(out, seats)) ?? 0 };
  } finally {
    signal?.removeEventListener('abort', dismiss);
    await dismiss();
    journal?.close();
  }
}
