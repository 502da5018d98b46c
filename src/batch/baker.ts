import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import { Arena } from '../ecs/arena.js';
import type { Pixels } from '../formats/png.js';
import { messageOf } from '../standard/errors.js';
import type { Outcome, Task } from './task.js';

/** One worker thread, and the arena that it bakes in. */
export class Baker {
  readonly arena = new Arena();
  /** Its thread hung or died. It may still write to the arena for a moment, so neither is used again. */
  retired = false;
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

  /** The time that the thread takes to start is not counted. */
  async run(task: Task, timeoutSeconds: number, name: 'default' | 'measure' = 'default'): Promise<Outcome> {
    const deadline = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    try {
      this.started ??= this.pool.run(undefined, { name: 'start' });
      await this.started;
      timer = setTimeout(() => deadline.abort(), timeoutSeconds * 1000);
      return await this.pool.run(task, { name, signal: deadline.signal });
    } catch (error) {
      this.retired = true;
      const failure = deadline.signal.aborted
        ? { code: 'timeout', message: `it did not finish in ${timeoutSeconds} s` }
        : { code: 'worker-died', message: `its worker died: ${messageOf(error)}` };
      return { stages: {}, warnings: [], failure };
    } finally {
      clearTimeout(timer);
    }
  }

  /** A thumbnail of a saved package. */
  draw(folder: string, size: number): Promise<Pixels> {
    return this.pool.run({ folder, size }, { name: 'draw' });
  }

  async close(): Promise<void> {
    await this.thread?.destroy();
  }
}
