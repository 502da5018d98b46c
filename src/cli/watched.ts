// The process that `--watch` bakes in. It stays between bakes, since most of a first bake's time goes to warming up.
import { once } from 'node:events';
import { everyRead, forgetReads, isHeldByNode, observeReads } from '../batch/reads.js';
import type { Observer } from '../batch/result.js';
import type { HashedFile } from '../io/hashes.js';

/** What it sends after each bake. */
export interface Round {
  /** All that was read, here and on the threads. */
  readonly files: readonly HashedFile[];
  /** False where it holds users' code that it could not load afresh. */
  readonly mayRepeat: boolean;
}

const read = new Map<string, HashedFile>();

export const WATCHER: Pick<Observer, 'onRead' | 'keptSlots'> = {
  onRead(files) {
    for (const file of files) read.set(file.path, file);
  },
  keptSlots: [],
};

/** Runs the command now, and again whenever the watcher asks. */
export async function serveWatcher(run: () => Promise<void>): Promise<never> {
  observeReads();
  for (;;) {
    await run();
    if (!process.connected) process.exit();
    const files = [...everyRead(), ...read.values()];
    process.once('disconnect', process.exit);
    // Without the watcher there is no one to tell.
    process.send?.({ files, mayRepeat: !files.some(({ path }) => isHeldByNode(path)) } satisfies Round, () => {});
    await once(process, 'message');
    process.off('disconnect', process.exit);
    read.clear();
    forgetReads();
  }
}
