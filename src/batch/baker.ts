import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import { Arena } from '../ecs/arena.js';
import { messageOf } from '../standard/errors.js';
import type { Outcome, Task } from './task.js';

/** One worker thread, and the arena that it bakes in. */
export class Baker {
  readonly arena = new Arena();
  /** Its thread hung or died. It may still write to the arena for a moment, so neither is used again. */
  retired = false;
  private readonly pool = new Piscina<Task, Outcome>({
    filename: createRequire(import.meta.url).resolve('#worker'),
    minThreads: 1,
    maxThreads: 1,
    idleTimeout: Number.POSITIVE_INFINITY,
    workerData: this.arena.buffer,
  });

  async run(task: Task, timeoutSeconds: number): Promise<Outcome> {
    const signal = AbortSignal.timeout(timeoutSeconds * 1000);
    try {
      return await this.pool.run(task, { signal });
    } catch (error) {
      this.retired = true;
      const failure = signal.aborted
        ? { code: 'timeout', message: `it did not finish in ${timeoutSeconds} s` }
        : { code: 'worker-died', message: `its worker died: ${messageOf(error)}` };
      return { stages: {}, warnings: [], failure };
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
