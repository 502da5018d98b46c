import { fork } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { inputFiles } from '../batch/inputs.js';
import type { RecipeOptions } from '../batch/plan.js';

/** Polled, because an editor that saves by renaming would end a watch on the file. */
const POLL_MS = 200;

const stampOf = (files: readonly string[]): string =>
  files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs).join();

/** Runs this command without --watch after each change, in a new process, so that no old code is left loaded. */
export async function watch(sources: readonly string[], options: RecipeOptions): Promise<never> {
  const [, command, ...args] = process.argv.filter((arg) => arg !== '--watch');
  for (;;) {
    const files = await inputFiles(sources, options);
    const baked = stampOf(files);
    await once(fork(command, args), 'exit');
    console.error('waiting for a change; Ctrl-C stops');
    while (stampOf(files) === baked) await setTimeout(POLL_MS);
  }
}
