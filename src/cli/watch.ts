import { fork } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { inputFiles } from '../batch/inputs.js';
import type { RecipeOptions } from '../batch/plan.js';
import { everyRead, observeReads } from '../batch/reads.js';
import { fingerprint, type HashedFile, isUnchanged } from '../io/hashes.js';
import { WATCHED } from './results.js';

/** Polled, because an editor that saves by renaming would end a watch on the file. */
const POLL_MS = 200;

const stampOf = (files: readonly string[]): string =>
  files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs).join();

/** In a bake that `watch` started: gathers all that is read, here and on the threads, to send to the watcher. */
export function reportReads(): { onRead(files: readonly HashedFile[]): void; send(): Promise<unknown> } {
  observeReads();
  const read = new Map<string, HashedFile>();
  return {
    onRead(files) {
      for (const file of files) read.set(file.path, file);
    },
    send: () => new Promise((resolve) => process.send?.([...everyRead(), ...read.values()], resolve) ?? resolve(0)),
  };
}

/** Runs this command without --watch after each change, in a new process, so that no old code is left loaded. */
export async function watch(sources: readonly string[], options: RecipeOptions): Promise<never> {
  const [, command, ...args] = process.argv.filter((arg) => arg !== '--watch');
  const read = new Map<string, HashedFile>();
  for (;;) {
    const named = await inputFiles(sources, options);
    const baked = stampOf(named);
    // A bake that hangs or stops early does not get as far as every file that the last one read.
    for (const path of read.keys()) read.set(path, fingerprint(path));
    const child = fork(command, args, { env: { ...process.env, [WATCHED]: '1' } });
    child.on('message', (files: HashedFile[]) => {
      for (const file of files) read.set(file.path, file);
    });
    await once(child, 'close');
    console.error('waiting for a change; Ctrl-C stops');
    while (stampOf(named) === baked && [...read.values()].every(isUnchanged)) await setTimeout(POLL_MS);
  }
}
