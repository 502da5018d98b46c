import type { Command } from 'commander';
import { number } from './options.js';
import { failureText, resultLine, stopSignal } from './results.js';

interface Flags {
  readonly queue: string;
  readonly json?: boolean;
}

export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('take bakes from a queue, until stopped')
    .requiredOption('--queue <url>', 'redis://[user:password@]host[:port][/db]')
    .option('--out <folder>', 'where the packages go; every worker shares it', 'out')
    .option('--root <folder>', 'read meshes and archetypes only below this (default: the working folder)')
    .option('--workers <count>', 'threads (default: one for each core)', number)
    .option('--json', 'a line of JSON for each asset')
    .action(async ({ json = false, ...options }: Flags) => {
      const { serve } = await import('../batch/queue/serve.js');
      await serve({
        ...options,
        signal: stopSignal(),
        onNotice: console.error,
        onResult(result) {
          console.log(resultLine(result, json));
          if (result.status === 'failed') console.error(failureText(result));
        },
      });
    });
}
