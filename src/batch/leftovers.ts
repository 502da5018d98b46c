// Packages that a recipe once made, and no longer names. A bake removes none, but says which they are.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { packageName } from '../formats/package.js';
import { locksOn } from '../io/locks.js';
import { isSameFile, relativeName } from '../io/paths.js';
import { JournalReader } from './journal.js';
import type { Plan } from './plan.js';

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Names in order, with each long run of seeds as its first and its last. */
function listed(ids: readonly string[]): string {
  const runs: string[][] = [];
  for (const id of ids.toSorted(byName)) {
    const follows =
      runs
        .at(-1)
        ?.at(-1)
        ?.replace(/\d+$/, (seed) => String(Number(seed) + 1)) === id;
    if (follows) runs.at(-1)?.push(id);
    else runs.push([id]);
  }
  const names = runs.map((run) => run.map(packageName));
  return names.map((run) => (run.length > 8 ? `${run[0]} to ${run.at(-1)}` : run.join(', '))).join(', ');
}

/** A notice for each of the plan's recipes that has left some in the folder. */
export function noticesOfLeftovers(plan: Plan, out: string): string[] {
  if (!plan.recipeFiles.length) return [];
  const journal = new JournalReader(out);
  // A locked package is wanted, whether or not a recipe names it.
  const isLeft = (folder: string): boolean => existsSync(folder) && !locksOn(folder).length;
  const unnamed = journal.ids.filter((id) => !plan.familyOf(id) && isLeft(join(out, packageName(id))));
  const makers = unnamed.map((id) => journal.whereaboutsOf(id)?.recipeFile);
  return plan.recipeFiles.flatMap((file) => {
    const ids = unnamed.filter((_, at) => makers[at] !== undefined && isSameFile(makers[at], file));
    if (!ids.length) return [];
    return `${relativeName('.', file)} no longer makes ${listed(ids)}. Export still takes them: to remove them, delete those folders from ${out}`;
  });
}
