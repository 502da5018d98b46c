// Submits a batch to the queue, and follows it to its end.
import { randomUUID } from 'node:crypto';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Recipe } from '../../standard/recipe.js';
import { failedWith } from '../asset.js';
import type { BakeResult } from '../bake.js';
import type { Observer } from '../run.js';
import { addressOf, answerOf, connect, QUEUE_NAME } from './connection.js';
import { type JobAnswer, type JobTerms, jobOf } from './job.js';

/** A batch has at most this many jobs in Redis, whatever its size. */
const WINDOW = 5000;
const CHUNK = 250;
const HEARTBEAT_MS = 1000;
/** After this long with no result, the open jobs are offered again: Redis may have restarted and lost them. */
const SILENCE_MS = 30_000;

interface OpenJob {
  readonly name: string;
  readonly data: object;
  readonly opts: { readonly jobId: string };
  readonly index: number;
}

class Submission {
  readonly folders = new Set<string>();
  private readonly batch = randomUUID().slice(0, 13);
  private readonly open = new Map<string, OpenJob>();
  private readonly arrived: { index: number; result: BakeResult }[] = [];
  private wake = (): void => {};
  private lastHeard = Date.now();

  constructor(
    private readonly redis: Redis,
    private readonly queue: Queue,
    private readonly complaint: string,
    private readonly observer: Observer,
  ) {}

  /** Other batches' jobs are heard of too. */
  hear(jobId: string, resultOf: (id: string) => BakeResult): void {
    const job = this.open.get(jobId);
    if (!job) return;
    this.open.delete(jobId);
    this.arrived.push({ index: job.index, result: resultOf(job.name) });
    this.lastHeard = Date.now();
    this.wake();
  }

  /** A job that Redis still holds is not added twice, since it has the same id. */
  private async offer(jobs: readonly OpenJob[]): Promise<void> {
    for (let at = 0; at < jobs.length; at += CHUNK)
      await answerOf(this.queue.addBulk(jobs.slice(at, at + CHUNK)), this.complaint);
  }

  private async noticeNoWorker(): Promise<void> {
    // A hosted Redis may refuse to list its clients.
    const count = this.queue.getWorkersCount().catch(() => undefined);
    if ((await answerOf(count, this.complaint)) === 0)
      this.observer.onNotice?.('waiting for a worker: start one with meshkiln worker --queue URL --out FOLDER');
  }

  private async waitUntilOpen(most: number): Promise<void> {
    for (;;) {
      for (const { result, index } of this.arrived.splice(0)) this.observer.onResult(result, index);
      this.observer.signal?.throwIfAborted();
      if (this.open.size <= most) return;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, HEARTBEAT_MS);
        this.wake = () => resolve(clearTimeout(timer));
      });
      if (this.arrived.length) continue;
      await answerOf(this.redis.ping(), this.complaint);
      if (Date.now() - this.lastHeard < SILENCE_MS) continue;
      this.lastHeard = Date.now();
      await this.offer([...this.open.values()]);
      await this.noticeNoWorker();
    }
  }

  async run(plan: Iterable<Recipe>, terms: JobTerms): Promise<void> {
    await this.noticeNoWorker();
    const chunk: OpenJob[] = [];
    let index = 0;
    for (const recipe of plan) {
      const job = {
        name: recipe.id,
        data: await jobOf(recipe, terms),
        opts: { jobId: `${this.batch}-${index}` },
        index,
      };
      index++;
      this.open.set(job.opts.jobId, job);
      if (chunk.push(job) < CHUNK) continue;
      await this.offer(chunk.splice(0));
      await this.waitUntilOpen(WINDOW - CHUNK);
    }
    await this.offer(chunk);
    await this.waitUntilOpen(0);
  }
}

/** Gives the folders that the workers wrote to. */
export async function bakeOnQueue(
  plan: Iterable<Recipe>,
  url: string,
  terms: JobTerms,
  observer: Observer,
): Promise<string[]> {
  const redis = await connect(url);
  const complaint = `the queue at ${addressOf(url)} failed`;
  // The heartbeat decides when a lost connection is an error.
  const ignore = (): void => {};
  let events: QueueEvents | undefined;
  try {
    // From a known moment: "from now" would begin only when the first read arrives, and could miss a quick job.
    const [seconds] = await answerOf(redis.time(), complaint);
    const queue = new Queue(QUEUE_NAME, {
      connection: redis,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 10 * WINDOW } },
    }).on('error', ignore);
    const submission = new Submission(redis, queue, complaint, observer);
    events = new QueueEvents(QUEUE_NAME, { connection: redis, lastEventId: `${Number(seconds) * 1000 - 1}-0` });
    events.on('error', ignore);
    events.on('completed', ({ jobId, returnvalue }) =>
      submission.hear(jobId, () => {
        const { result, out } = returnvalue as unknown as JobAnswer;
        submission.folders.add(out);
        return result;
      }),
    );
    events.on('failed', ({ jobId, failedReason }) => {
      const failure = { code: 'worker-died', message: `no worker finished it: ${failedReason}` };
      submission.hear(jobId, (id) => ({ id, ms: 0, ...failedWith(failure) }));
    });
    await submission.run(plan, terms);
    return [...submission.folders];
  } finally {
    await answerOf(Promise.resolve(events?.close()), complaint).catch(ignore);
    redis.disconnect();
  }
}
