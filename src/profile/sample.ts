// Bakes a plan again and again, saving nothing.

import type { Recipe } from '../../systems/state/recipe.js';
import { shareOut, slotsFor, type WorkerSlot } from '../batch/worker-slots.js';
import { groupBy } from '../lane/statistics.js';
import type { MeasuredOutcome, Measurement } from './measure.js';

/** Without `runs`, each archetype is measured at least this often. */
const ENOUGH_BAKES = 5;

const MEASURE = { filename: new URL('./worker.js', import.meta.url).href, name: 'measure' };

export interface Sample extends Measurement {
  readonly id: string;
  /** From 1. */
  readonly worker: number;
  readonly warmUp: boolean;
}

/** The code of a saved package that cannot be read. Every other is a bake's. */
export const UNREADABLE = 'package-unreadable';

export interface FailedAsset {
  readonly id: string;
  readonly code: string;
  readonly message: string;
}

export interface Sampling {
  readonly workers: number;
  readonly runs?: number;
  readonly warmup: number;
  readonly timeout: number;
  readonly onProgress?: (done: number, total: number) => void;
}

/** A worker's first bake of each kind loads code, makes tiles and runs before the compiler has caught up. */
const kindOf = ({ source, textures, proof, palette, grade }: Recipe): string =>
  JSON.stringify([source, textures, proof, palette, grade]);

export async function takeSamples(
  recipes: readonly Recipe[],
  { workers, runs, warmup, timeout, onProgress }: Sampling,
): Promise<{ samples: Sample[]; failed: FailedAsset[]; read: Set<string> }> {
  const jobs = [...groupBy(recipes, kindOf).values()].flatMap((kind) =>
    Array.from({ length: runs ?? Math.ceil(ENOUGH_BAKES / kind.length) }, () => kind).flat(),
  );
  const slots = slotsFor(Math.min(workers, jobs.length));
  const warmKinds = new WeakMap<object, Set<string>>();
  const samples: Sample[] = [];
  const failed = new Map<string, FailedAsset>();
  const read = new Set<string>();
  let done = 0;

  const measure = async (recipe: Recipe, slot: WorkerSlot): Promise<void> => {
    const { id } = recipe;
    const baker = await slot.ready();
    const warm = warmKinds.get(baker) ?? new Set();
    warmKinds.set(baker, warm);
    for (let left = warm.has(kindOf(recipe)) ? 0 : warmup; left >= 0 && !failed.has(id); left--) {
      const { measurement, failure, reads }: MeasuredOutcome = await baker.run({ recipe }, timeout, {
        handler: MEASURE,
      });
      for (const { path } of reads.files) read.add(path);
      if (failure) failed.set(id, { id, ...failure });
      if (!measurement) continue;
      samples.push({ ...measurement, id, worker: slots.indexOf(slot) + 1, warmUp: left > 0 });
      warm.add(kindOf(recipe));
    }
    onProgress?.(++done, jobs.length);
  };

  try {
    onProgress?.(0, jobs.length);
    await shareOut(slots, jobs, measure);
  } finally {
    await Promise.all(slots.map((slot) => slot.close()));
  }
  return { samples: samples.filter(({ id }) => !failed.has(id)), failed: [...failed.values()], read };
}
