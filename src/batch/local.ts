import { setImmediate } from 'node:timers/promises';
import type { Recipe } from '../../systems/state/recipe.js';
import { type AssetOptions, settleAsset } from './asset.js';
import type { Plan } from './plan.js';
import type { Report } from './result.js';
import { DISK_FULL } from './save-package.js';
import { shareOut, type WorkerSlot } from './worker-slots.js';

/** Cached assets wait for nothing, and would keep signals and the workers' answers waiting. */
const CACHED_BETWEEN_PAUSES = 16;

/** Bakes on this machine's threads. A full disk ends it early. */
export async function bakeLocally(plan: Plan, slots: readonly WorkerSlot[], options: AssetOptions, report: Report) {
  let full = false;
  const settle = async (recipe: Recipe, slot: WorkerSlot, index: number): Promise<void> => {
    const askedFrom = { paths: [], recipeFile: plan.familyOf(recipe.id)?.recipeFile };
    const result = await settleAsset(recipe, slot, { ...options, askedFrom });
    full ||= result.code === DISK_FULL;
    report(result, index);
    if (index % CACHED_BETWEEN_PAUSES === 0) await setImmediate();
    options.signal?.throwIfAborted();
  };
  const suspects: { recipe: Recipe; index: number; since: number }[] = [];
  await shareOut(slots, plan, async (recipe, slot, index) => {
    if (full) return;
    const since = options.journal.cutOffAt(recipe.id);
    if (since === undefined) await settle(recipe, slot, index);
    else suspects.push({ recipe, index, since });
  });
  // These were in hand when a process died, and one may have killed it, as by using up the machine's memory.
  // They go last and alone, the one tried longest ago first, so that such an asset holds up no other.
  for (const { recipe, index } of suspects.sort((a, b) => a.since - b.since)) {
    if (!full) await settle(recipe, slots[0], index);
  }
}
