// A worker process: it takes jobs from the queue until it is told to stop.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { availableParallelism, hostname } from 'node:os';
import { resolve } from 'node:path';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { BakeError, InputError, messageOf } from '../../io/errors.js';
import { sweepStaging } from '../../io/staging.js';
import { failedWith, settleAsset } from '../asset.js';
import { Journal } from '../journal.js';
import type { BakeResult } from '../result.js';
import { checkOptions, runSchema } from '../settings.js';
import type { Reads } from '../task.js';
import { slotsFor, type WorkerSlot } from '../worker-slots.js';
import { addressOf, answerOf, connect } from './connection.js';
import { askConsent } from './consent.js';
import { acceptJob, engineName, type JobAnswer, queueName, REFUSED, WITHDRAWN } from './job.js';
import { isAlive, membersOf, Presence } from './presence.js';

export interface ServeOptions {
  readonly queue: string;
  readonly out?: string;
  readonly root?: string;
  readonly workers?: number;
  /** Once it is aborted, the jobs in hand are finished and no more are taken. */
  readonly signal: AbortSignal;
  onResult(result: BakeResult): void;
  onNotice(message: string): void;
}

/** A dead worker's job goes to another when its lock has run out and a living worker has noticed. */
const WORKER_SETTINGS = { lockDuration: 15_000, stalledInterval: 3000, maxStalledCount: 3 };

const LOOK_ROUND_MS = 1000;

interface Workplace {
  readonly redis: Redis;
  readonly journal: Journal;
  readonly root: string;
}

async function settleJob(job: Job, slot: WorkerSlot, { redis, journal, root }: Workplace): Promise<BakeResult> {
  const { recipe, batch, ...options } = await acceptJob(job.data, root);
  if (!(await isAlive(redis, batch))) return { id: job.name, ms: 0, ...failedWith(WITHDRAWN) };
  const consent = (reads: Reads) => askConsent({ redis, job, batch, root }, recipe, reads).catch(() => WITHDRAWN);
  return settleAsset(recipe, slot, { ...options, journal, root, consent });
}

async function resultOf(job: Job, slot: WorkerSlot, workplace: Workplace): Promise<BakeResult> {
  const result = await settleJob(job, slot, workplace).catch((error: unknown): BakeResult => {
    if (!(error instanceof BakeError)) throw error;
    return { id: job.name, ms: 0, ...failedWith(error) };
  });
  return result.code === REFUSED
    ? { ...result, error: `the worker on ${hostname()} refused it: ${result.error}` }
    : result;
}

/** Says once of each batch from another build why this worker leaves it to others. */
function watchForOtherBuilds(redis: Redis, onNotice: (message: string) => void): NodeJS.Timeout {
  let told = new Set<string>();
  const look = async (): Promise<void> => {
    const others = (await membersOf(redis, 'submitter')).filter(({ engine }) => engine !== engineName());
    for (const { engine, host } of others.filter(({ id }) => !told.has(id)))
      onNotice(`standing aside from the batch of ${host}: it is for meshkiln ${engine}, and this is ${engineName()}`);
    told = new Set(others.map(({ id }) => id));
  };
  return setInterval(() => redis.status === 'ready' && look().catch(() => {}), LOOK_ROUND_MS);
}

export async function serve(options: ServeOptions): Promise<void> {
  const { out, workers = availableParallelism() } = checkOptions(runSchema, options);
  const { queue, signal, onResult, onNotice } = options;
  const root = resolve(options.root ?? '.');
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new InputError(`root: ${root} is not a folder`);
  const redis = await connect(queue);
  const presence = new Presence(redis, 'worker');
  const watching = watchForOtherBuilds(redis, onNotice);
  try {
    const journal = new Journal(resolve(out));
    // An archetype finds a file by a relative path here as it does in the submitter's working folder.
    process.chdir(root);
    await presence.renew();
    const slots = slotsFor(workers);
    const free = [...slots];
    const answer = async (job: Job): Promise<JobAnswer> => {
      const slot = free.pop() as WorkerSlot;
      const result = await resultOf(job, slot, { redis, journal, root }).finally(() => free.push(slot));
      if (result.code === WITHDRAWN.code) onNotice(`withdrawn ${result.id}: ${result.error}`);
      else onResult(result);
      return { result, out: journal.out };
    };
    const worker = new Worker(queueName(), answer, { connection: redis, concurrency: workers, ...WORKER_SETTINGS });
    let lastComplaint = '';
    worker.on('error', (error) => {
      const complaint = `Redis at ${addressOf(queue)}: ${messageOf(error)}; trying again`;
      if (complaint !== lastComplaint) onNotice(complaint);
      lastComplaint = complaint;
    });
    worker.on('drained', () => sweepStaging(journal.out, false));
    onNotice(`meshkiln ${engineName()} is taking jobs from ${addressOf(queue)}, ${workers} at a time`);
    if (!signal.aborted) await once(signal, 'abort');
    // With Redis gone, the jobs in hand could never be reported.
    await worker.close(redis.status !== 'ready');
    await Promise.all(slots.map((slot) => slot.close()));
    journal.close();
  } finally {
    clearInterval(watching);
    await answerOf(presence.leave(), '').catch(() => {});
    redis.disconnect();
  }
}
