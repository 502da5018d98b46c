// How a command shows a batch as it goes, and stops it on Ctrl-C.
import { withCommas } from '../batch/limits.js';
import type { BakeResult, Observer } from '../batch/result.js';
import { isUserFault } from '../io/errors.js';
import { duration, Progress } from './progress.js';
import { failureText, resultLine, stopSignal } from './results.js';

export interface Shown<Result> {
  /** Undefined where it was stopped. */
  readonly result?: Result;
  /** How many assets there were of each status, and how long it took. */
  readonly summary: readonly string[];
  /** Baked, cached or locked. */
  readonly made: number;
  readonly exitCode: number;
}

/** The first batch counts the process's start too. Each later one, of another seed or after a save, counts only its own time. */
let isFirst = true;

/** `lines` says how each asset is told on standard output, if at all. */
export async function showBatch<Result>(
  work: (observer: Observer) => Promise<Result>,
  lines: 'text' | 'json' | 'none',
): Promise<Shown<Result>> {
  const began = isFirst ? 0 : process.uptime();
  isFirst = false;
  const progress = new Progress();
  const failures: string[] = [];
  const [stop, ended] = [new AbortController(), new AbortController()];
  let exitCode = 0;
  let result: Result | undefined;

  const onResult = (asset: BakeResult): void => {
    progress.count(asset);
    if (asset.status === 'failed') {
      failures.push(failureText(asset));
      exitCode = Math.max(exitCode, isUserFault(asset.code) ? 2 : 1);
    }
    if (asset.status !== 'cached') for (const text of asset.warnings) progress.note(`warning: ${asset.id}: ${text}`);
    if (lines === 'none') return;
    const line = resultLine(asset, lines === 'json');
    if (!progress.hasBar || !process.stdout.isTTY) console.log(line);
    else if (lines === 'json' || asset.status === 'failed') progress.note(line);
  };

  try {
    result = await work({
      onStart(total, slots) {
        // Not before: checking a large recipe would keep Ctrl-C waiting.
        const signal = stopSignal(ended.signal);
        signal.addEventListener('abort', () => stop.abort(signal.reason));
        progress.start(total, slots);
      },
      onResult,
      onNotice: (message) => progress.note(message),
      signal: stop.signal,
    });
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    exitCode = stop.signal.reason === 'SIGINT' ? 130 : 143;
  } finally {
    ended.abort();
    progress.stop();
    for (const failure of failures) console.error(failure);
  }

  const { counts, total, done } = progress;
  const tally = Object.entries(counts)
    .filter(([status, count]) => count || status !== 'locked')
    .map(([status, count]) => `${withCommas(count)} ${status}`);
  const summary = [
    `${tally.join(', ')} in ${duration(process.uptime() - began)}`,
    ...(done < total ? [`stopped with ${withCommas(total - done)} to go, which the same command will finish`] : []),
  ];
  return { result, summary, made: done - counts.failed, exitCode };
}
