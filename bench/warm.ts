// One build of meshkiln in a process of its own, which bakes what its parent asks for.
//   node warm.js ROOT
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { StageTimes } from '../systems/schedule.js';
import type { Recipe } from '../systems/state/recipe.js';

/** CPU milliseconds. A bake that is refused has only `refusal`. */
export interface WarmCost {
  readonly stages: StageTimes;
  readonly peakMegabytes: number;
  readonly refusal?: string;
}

const own = <Module>(path: string): Promise<Module> => import(pathToFileURL(join(process.argv[2], 'dist', path)).href);
const { loadJob } = await own<typeof import('../src/batch/catalog.js')>('src/batch/catalog.js');
const { beginBake } = await own<typeof import('../systems/schedule.js')>('systems/schedule.js');
const { cpuByStage, peakMegabytes, recipeWith, world } = await own<typeof import('./harness.js')>('bench/harness.js');

process.on('message', async (changes: Partial<Recipe>) => {
  const cost = await loadJob(recipeWith(changes))
    .then(async (job) => ({ stages: await cpuByStage(await beginBake(job, world)) }))
    .catch((error: Error) => ({ stages: {}, refusal: error.message }));
  process.send?.({ ...cost, peakMegabytes: peakMegabytes() } satisfies WarmCost);
});
process.send?.('ready');
