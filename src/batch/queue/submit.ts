// Submits a batch to the queue, and follows it to its end.
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Recipe } from '../../../systems/state/recipe.js';
import { failedWith } from '../asset.js';
import type { Plan } from '../plan.js';
import type { BakeResult, Observer } from '../result.js';
import { addressOf, answerOf, connect } from './connection.js';
import { answerQuestion } from './consent.js';
import { engineName, type JobAnswer, type JobOptions, jobOf, queueName, WITHDRAWN } from './job.js';
import { membersOf, Presence } from './presence.js';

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
  readonly recipe: Recipe;
}

type BatchOptions = Omit<JobOptions, 'batch'>;

class Submission {
  readonly folders = new Set<string>();
  private readonly open = new Map<string, OpenJob>();
  private readonly arrived: { index: number; result: BakeResult }[] = [];
  private wake = (): void => {};
  /** Withdrawn because this process stood still for longer than its lease. */
  private readonly lapsed: OpenJob[] = [];
  private lastHeard = Date.now();
  private lastNotice = '';

  constructor(
    private readonly redis: Redis,
    private readonly queue: Queue,
    private readonly batch: string,
    private readonly complaint: string,
    private readonly observer: Observer,
  ) {}

  /** Other batches' jobs are heard of too. */
  hear(jobId: string, resultOf: (id: string) => BakeResult): void {
    const job = this.open.get(jobId);
    if (!job) return;
    const result = resultOf(job.name);
    if (result.code === WITHDRAWN.code) this.lapsed.push(job);
    else {
      this.open.delete(jobId);
      this.arrived.push({ index: job.index, result });
    }
    this.lastHeard = Date.now();
    this.wake();
  }

  answer(jobId: string, question: unknown): void {
    const job = this.open.get(jobId);
    if (job) this.observer.onRead?.(answerQuestion(this.redis, job.recipe, question));
  }

  /** Takes back the jobs that wait. One that a worker holds is dropped there, as the lease has ended. */
  async withdraw(): Promise<void> {
    await Promise.all([...this.open.keys()].map((jobId) => this.queue.remove(jobId)));
  }

  /** A job that Redis still holds is not added twice, since it has the same id. */
  private async offer(jobs: readonly OpenJob[]): Promise<void> {
    for (let at = 0; at < jobs.length; at += CHUNK)
      await answerOf(this.queue.addBulk(jobs.slice(at, at + CHUNK)), this.complaint);
  }

  private async noticeNoWorker(): Promise<void> {
    const workers = await answerOf(membersOf(this.redis, 'worker'), this.complaint);
    const others = [...new Set(workers.map(({ engine, host }) => `${host} has ${engine}`))].sort().join(', ');
    const advice = others || 'start one with meshkiln worker --queue URL --out FOLDER';
    const isFit = workers.some(({ engine }) => engine === engineName());
    const notice = isFit ? '' : `waiting for a worker that has this meshkiln, ${engineName()}: ${advice}`;
    if (notice && notice !== this.lastNotice) this.observer.onNotice?.(notice);
    this.lastNotice = notice;
  }

  private async waitUntilOpen(most: number): Promise<void> {
    for (;;) {
      for (const { result, index } of this.arrived.splice(0)) this.observer.onResult(result, index);
      this.observer.signal?.throwIfAborted();
      if (this.open.size <= most) return;
      await this.offer(this.lapsed.splice(0));
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, HEARTBEAT_MS);
        this.wake = () => resolve(clearTimeout(timer));
      });
      if (this.arrived.length) continue;
      await this.noticeNoWorker();
      if (Date.now() - this.lastHeard < SILENCE_MS) continue;
      this.lastHeard = Date.now();
      await this.offer([...this.open.values()]);
    }
  }

  async run(plan: Plan, options: BatchOptions): Promise<void> {
    await this.noticeNoWorker();
    const chunk: OpenJob[] = [];
    let index = 0;
    for (const recipe of plan) {
      const job = {
        name: recipe.id,
        data: await jobOf(recipe, { ...options, batch: this.batch, recipeFile: plan.familyOf(recipe.id)?.recipeFile }),
        opts: { jobId: `${this.batch}-${index}` },
        index,
        recipe,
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
  plan: Plan,
  url: string,
  options: BatchOptions,
  observer: Observer,
): Promise<string[]> {
  const redis = await connect(url);
  const complaint = `the queue at ${addressOf(url)} failed`;
  // The heartbeat decides when a lost connection is an error.
  const ignore = (): void => {};
  const presence = new Presence(redis, 'submitter');
  let events: QueueEvents | undefined;
  let withdraw = async (): Promise<void> => {};
  try {
    await answerOf(presence.renew(), complaint);
    // From a known moment: "from now" would begin only when the first read arrives, and could miss a quick job.
    const [seconds] = await answerOf(redis.time(), complaint);
    const queue = new Queue(queueName(), {
      connection: redis,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 10 * WINDOW } },
    }).on('error', ignore);
    const submission = new Submission(redis, queue, presence.id, complaint, observer);
    withdraw = () => submission.withdraw();
    events = new QueueEvents(queueName(), { connection: redis, lastEventId: `${Number(seconds) * 1000 - 1}-0` });
    events.on('error', ignore);
    events.on('completed', ({ jobId, returnvalue }) =>
      submission.hear(jobId, () => {
        const { result, out } = returnvalue as unknown as JobAnswer;
        submission.folders.add(out);
        return result;
      }),
    );
    events.on('progress', ({ jobId, data }) => submission.answer(jobId, data));
    events.on('failed', ({ jobId, failedReason }) => {
      const failure = { code: 'worker-died', message: `no worker finished it: ${failedReason}` };
      submission.hear(jobId, (id) => ({ id, ms: 0, ...failedWith(failure) }));
    });
    await submission.run(plan, options);
    return [...submission.folders];
  } finally {
    const leaving = presence.leave().then(() => (redis.status === 'ready' ? withdraw() : undefined));
    await answerOf(leaving, complaint).catch(ignore);
    await answerOf(Promise.resolve(events?.close()), complaint).catch(ignore);
    redis.disconnect();
  }
}
