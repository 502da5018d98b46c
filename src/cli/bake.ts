import { resolve } from 'node:path';
import type { Command } from 'commander';
import { MAX_THUMBNAILS, withCommas } from '../batch/limits.js';
import type { BakeResult } from '../batch/result.js';
import type { BakeOptions, Ending } from '../batch/run.js';
import { isUserFault } from '../io/errors.js';
import { addRecipeOptions, number } from './options.js';
import { failureText, resultLine, stopSignal, WATCHED } from './results.js';

type Flags = BakeOptions & { seed?: number[]; json?: boolean; watch?: boolean };

function whereabouts({ folders, shown }: Ending, { sheet, queue }: Flags, made: number): string[] {
  const place = queue ? `the workers' ${folders.join(' and ')}` : resolve(folders[0]);
  const sample = shown < made ? `, with ${shown} of them` : '';
  return [...(made ? [`the packages are in ${place}`] : []), ...(shown ? [`the sheet is ${sheet}${sample}`] : [])];
}

async function run(sources: string[], { watch, ...flags }: Flags): Promise<void> {
  if (watch) return (await import('./watch.js')).watch(sources, flags);
  const [{ runBatch }, { Progress, duration }] = await Promise.all([
    import('../batch/run.js'),
    import('./progress.js'),
  ]);
  const { seed, json = false, ...options } = flags;
  const watcher = process.env[WATCHED] ? (await import('./watch.js')).reportReads() : undefined;
  const progress = new Progress();
  const failures: string[] = [];
  const stop = new AbortController();
  let exitCode = 0;
  let ending: Ending | undefined;

  const onResult = (result: BakeResult): void => {
    progress.count(result);
    if (result.status === 'failed') {
      failures.push(failureText(result));
      exitCode = Math.max(exitCode, isUserFault(result.code) ? 2 : 1);
    }
    if (result.status !== 'cached') for (const text of result.warnings) progress.note(`warning: ${result.id}: ${text}`);
    if (!progress.hasBar || !process.stdout.isTTY) console.log(resultLine(result, json));
    else if (json || result.status === 'failed') progress.note(resultLine(result, json));
  };

  try {
    ending = await runBatch(
      sources,
      { ...options, seeds: seed },
      {
        onStart(total, seats) {
          // Not before: checking a large recipe would keep Ctrl-C waiting.
          const signal = stopSignal();
          signal.addEventListener('abort', () => stop.abort(signal.reason));
          progress.start(total, seats);
        },
        onResult,
        onNotice: (message) => progress.note(message),
        onRead: watcher?.onRead,
        signal: stop.signal,
      },
    );
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    exitCode = stop.signal.reason === 'SIGINT' ? 130 : 143;
  } finally {
    progress.stop();
    await watcher?.send();
    for (const failure of failures) console.error(failure);
  }

  const { counts, total, done } = progress;
  const tally = Object.entries(counts).map(([status, count]) => `${withCommas(count)} ${status}`);
  const summary = [
    `${tally.join(', ')} in ${duration(process.uptime())}`,
    ...(done < total ? [`stopped with ${withCommas(total - done)} to go, which the same command will finish`] : []),
    ...(ending ? whereabouts(ending, flags, done - counts.failed) : []),
  ];
  (json ? console.error : console.log)(summary.join('; '));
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
