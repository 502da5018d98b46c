import { setImmediate } from 'node:timers/promises';
import { DISK_FULL } from '../formats/package.js';
import type { Recipe } from '../standard/recipe.js';
import { settleAsset, type Terms } from './asset.js';
import type { BakeResult } from './bake.js';
import { type Seat, shareOut } from './crew.js';

/** `index` is the asset's place in the batch. */
export type Report = (result: BakeResult, index: number) => void;

/** Cached assets wait for nothing, and would keep signals and the workers' answers waiting. */
const CACHED_BETWEEN_PAUSES = 16;

/** Bakes on this machine's threads. A full disk ends it early. */
export async function bakeLocally(plan: Iterable<Recipe>, seats: readonly Seat[], terms: Terms, report: Report) {
  let full = false;
  const settle = async (recipe: Recipe, seat: Seat, index: number): Promise<void> => {
    const result = await settleAsset(recipe, seat, terms);
    full ||= result.code === DISK_FULL;
    report(result, index);
    if (index % CACHED_BETWEEN_PAUSES === 0) await setImmediate();
    terms.signal?.throwIfAborted();
  };
  const suspects: { recipe: Recipe; index: number; since: number }[] = [];
  await shareOut(seats, plan, async (recipe, seat, index) => {
    if (full) return;
    const since = terms.journal.cutOffAt(recipe.id);
    if (since === undefined) await settle(recipe, seat, index);
    else suspects.push({ recipe, index, since });
  });
  // These were in hand when a process died, and one may have killed it, as by using up the machine's memory.
  // They go last and alone, the one tried longest ago first, so that such an asset holds up no other.
  for (const { recipe, index } of suspects.sort((a, b) => a.since - b.since)) {
    if (!full) await settle(recipe, seats[0], index);
  }
}
