import { type ChildProcess, fork } from 'node:child_process';
import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { inputFiles } from '../batch/inputs.js';
import type { RecipeOptions } from '../batch/plan.js';
import { fingerprint, type HashedFile, isUnchanged } from '../io/hashes.js';
import { WATCHED } from './results.js';
import type { Round } from './watched.js';

/** Polled, because an editor that saves by renaming would end a watch on the file. */
const POLL_MS = 200;

const stampOf = (files: readonly string[]): string =>
  files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs).join();

/** Undefined where the process ended instead. */
function roundOf(child: ChildProcess): Promise<Round | undefined> {
  return new Promise((resolve) => {
    child.removeAllListeners('exit').once('message', resolve);
    child.once('exit', () => resolve(undefined));
  });
}

/** Has another process run this command without --watch after each change, so that a crash does not end the watch. */
export async function watch(sources: readonly string[], options: RecipeOptions): Promise<never> {
  const [, command, ...args] = process.argv.filter((arg) => arg !== '--watch');
  const read = new Map<string, HashedFile>();
  let child: ChildProcess | undefined;
  for (;;) {
    const named = await inputFiles(sources, options);
    const baked = stampOf(named);
    // A bake that hangs or stops early does not get as far as every file that the last one read.
    for (const path of read.keys()) read.set(path, fingerprint(path));
    // Should it have just died, its exit ends the round.
    if (child?.connected) child.send('again', () => {});
    else child = fork(command, args, { env: { ...process.env, [WATCHED]: '1' } });
    const round = await roundOf(child);
    for (const file of round?.files ?? []) read.set(file.path, file);
    if (!round?.mayRepeat && child.connected) child.disconnect();
    console.error('waiting for a change; Ctrl-C stops');
    while (stampOf(named) === baked && [...read.values()].every(isUnchanged)) await setTimeout(POLL_MS);
  }
}
