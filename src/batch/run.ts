import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { BakeOptions, BakeResult } from './bake.js';
import { seatsFor, shareOut } from './crew.js';
import { writeDump } from './dump.js';
import { planRecipes } from './plan.js';
import { checkOptions, runSchema } from './settings.js';
import { Sheet } from './sheet.js';

export interface Observer {
  /** `index` is the asset's place in the batch. */
  onResult(result: BakeResult, index: number): void;
}

export async function runBatch(sources: readonly string[], options: BakeOptions, observer: Observer) {
  const { out, workers = availableParallelism(), timeout, sheet: sheetPath } = checkOptions(runSchema, options);
  const plan = await planRecipes(sources, options);
  const sheet = sheetPath === undefined ? undefined : new Sheet(sheetPath, plan.count);
  const seats = seatsFor(workers);
  let baked = 0;
  try {
    await shareOut(seats, plan, async (recipe, seat, index) => {
      const baker = await seat.ready();
      const start = performance.now();
      const { stages, warnings, failure } = await baker.run({ recipe, out }, timeout);
      const ms = performance.now() - start;
      const dump =
        failure && failure.code !== 'bad-input' ? await writeDump(out, baker.arena, recipe, failure) : undefined;
      if (!failure) sheet?.offer(index, recipe.id);
      if (!failure) baked++;
      const status = failure ? 'failed' : 'baked';
      const { message: error, code } = failure ?? {};
      observer.onResult({ id: recipe.id, status, ms, stages, warnings, error, code, dump }, index);
    });
    return { baked, out: resolve(out), shown: await sheet?.save(out, seats) };
  } finally {
    await Promise.all(seats.map((seat) => seat.close()));
  }
}
