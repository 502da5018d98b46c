import { createRequire } from 'node:module';
import { MessageChannel } from 'node:worker_threads';
import { Piscina } from 'piscina';
import type { Recipe } from '../../systems/state/recipe.js';
import { Arena } from '../ecs/arena.js';
import type { Pixels } from '../formats/png.js';
import { messageOf } from '../io/errors.js';
import { type HashedFile, isUnchanged } from '../io/hashes.js';
import type { Failure, Outcome, Reads, Task } from './task.js';

export interface RunOptions {
  /** Another module's export, to run in place of the bake. */
  readonly handler?: { readonly name: string; readonly filename?: string };
  /** Asked before the package is saved. */
  readonly consent?: (reads: Reads) => Promise<Failure | undefined>;
}

/** One worker thread, and the arena that it bakes in. */
export class Baker {
  readonly arena = new Arena();
  /** Its thread hung or died. It may still write to the arena for a moment, so neither is used again. */
  retired = false;
  /** The users' code that its thread has loaded, and all that the code has read. */
  private readonly loaded = new Map<string, HashedFile>();
  private started?: Promise<unknown>;
  private thread?: Piscina;

  private get pool(): Piscina {
    this.thread ??= new Piscina({
      filename: createRequire(import.meta.url).resolve('#worker'),
      minThreads: 1,
      maxThreads: 1,
      idleTimeout: Number.POSITIVE_INFINITY,
      workerData: this.arena.buffer,
    }).on('error', () => {
      // It died between two tasks.
      this.retired = true;
    });
    return this.thread;
  }

  start(): Promise<unknown> {
    this.started ??= this.pool.run(undefined, { name: 'start' });
    return this.started;
  }

  /** Has its thread drop users' code that has changed since it was loaded. False where only a new thread would do. */
  async refreshFor({ source }: Recipe): Promise<boolean> {
    if (source.kind !== 'module' || [...this.loaded.values()].every(isUnchanged)) return true;
    this.loaded.clear();
    return this.pool.run(undefined, { name: 'forget' }).catch(() => false);
  }

  /** The time that the thread takes to start is not counted. */
  async run(
    task: Task,
    timeoutSeconds: number,
    { handler = { name: 'default' }, consent }: RunOptions = {},
  ): Promise<Outcome> {
    const channel = consent && new MessageChannel();
    channel?.port1.once('message', async (reads: Reads) => channel.port1.postMessage(await consent?.(reads)));
    const deadline = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    try {
      await this.start();
      timer = setTimeout(() => deadline.abort(), timeoutSeconds * 1000);
      const options = { ...handler, signal: deadline.signal, transferList: channel && [channel.port2] };
      const outcome: Outcome = await this.pool.run({ ...task, consent: channel?.port2 }, options);
      if (task.recipe.source.kind === 'module')
        for (const file of outcome.reads.files) this.loaded.set(file.path, file);
      return outcome;
    } catch (error) {
      this.retired = true;
      const failure = deadline.signal.aborted
        ? { code: 'timeout', message: `it did not finish in ${timeoutSeconds} s` }
        : { code: 'worker-died', message: `its worker died: ${messageOf(error)}` };
      return { stages: {}, warnings: [], reads: { files: [] }, failure };
    } finally {
      clearTimeout(timer);
      channel?.port1.close();
    }
  }

  /** A thumbnail of a saved package. */
  draw(folder: string, size: number): Promise<Pixels> {
    return this.pool.run({ folder, size }, { name: 'draw' });
  }

  /** Runs another module's export on its thread. */
  call<Result>(handler: { readonly name: string; readonly filename: string }, argument: unknown): Promise<Result> {
    return this.pool.run(argument, handler);
  }

  async close(): Promise<void> {
    await this.thread?.destroy();
  }
}
