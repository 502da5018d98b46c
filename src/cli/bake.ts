import { resolve } from 'node:path';
import type { Command } from 'commander';
import { MAX_THUMBNAILS } from '../batch/limits.js';
import type { BakeOptions, Ending } from '../batch/run.js';
import type { WorkerSlot } from '../batch/worker-slots.js';
import { addRecipeOptions, number } from './options.js';
import { WATCHED } from './results.js';

type Flags = BakeOptions & { seed?: number[]; json?: boolean; watch?: boolean };

function whereabouts({ folders, shown }: Ending, { sheet, queue }: Flags, made: number): string[] {
  const place = queue ? `the workers' ${folders.join(' and ')}` : resolve(folders[0]);
  const sample = shown < made ? `, with ${shown} of them` : '';
  return [...(made ? [`the packages are in ${place}`] : []), ...(shown ? [`the sheet is ${sheet}${sample}`] : [])];
}

/** A thread takes as long to load as this one does to load and plan, so the first starts before it is known to be needed. */
async function startedSlot(): Promise<WorkerSlot> {
  const slot = new (await import('../batch/worker-slots.js')).WorkerSlot();
  // If it cannot start, the asset that waits for it will say so.
  (await slot.ready()).start().catch(() => undefined);
  return slot;
}

async function run(sources: string[], { watch, ...flags }: Flags): Promise<void> {
  if (watch) return (await import('./watch.js')).watch(sources, flags);
  const keptSlots = flags.queue || process.env[WATCHED] ? [] : [await startedSlot()];
  const [{ runBatch }, { showBatch }] = await Promise.all([import('../batch/run.js'), import('./batch.js')]);
  const { seed, json = false, ...options } = flags;
  const watcher = process.env[WATCHED] ? (await import('./watched.js')).WATCHER : undefined;
  const { result, summary, made, exitCode } = await showBatch(
    (observer) => runBatch(sources, { ...options, seeds: seed }, { ...observer, keptSlots, ...watcher }),
    json ? 'json' : 'text',
  ).finally(() => Promise.all(keptSlots.map((slot) => slot.close())));
  (json ? console.error : console.log)([...summary, ...(result ? whereabouts(result, flags, made) : [])].join('; '));
  process.exitCode = exitCode;
}

export function addBake(program: Command): void {
  addRecipeOptions(program.command('bake'))
    .description('bake archetypes, meshes or recipes into packages')
    .argument('<source...>', "an archetype's name, a mesh, a recipe or your own archetype's file")
    .option('--out <folder>', 'where the packages go', 'out')
    .option('--workers <count>', 'threads (default: one for each core)', number)
    .option('--timeout <seconds>', 'for each asset (default: 600)', number)
    .option('--force', 'bake even what has not changed')
    .option('--replace', "write over another source's package, and over edited files")
    .option('--watch', 'bake again whenever a file that it reads is saved')
    .option('--shard <I/N>', 'bake only the Ith of N parts, from 1')
    .option('--queue <url>', 'have the workers of this Redis bake it')
    .option('--sheet <file.png>', `one picture of the batch, with up to ${MAX_THUMBNAILS} assets`)
    .option('--json', 'a line of JSON for each asset')
    .action(run);
}
