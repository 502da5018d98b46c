// Before a worker saves a package or reuses one, it asks the submitter whether they hold the same files.
// Only a bake shows all that it reads, so the question cannot be settled in the job.
import { randomUUID } from 'node:crypto';
import { dirname, isAbsolute } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import type { Recipe } from '../../../systems/state/recipe.js';
import { fingerprint, type HashedFile } from '../../io/hashes.js';
import { nameOfRead, pathOfRead, relativeName } from '../../io/paths.js';
import type { Failure, Reads } from '../task.js';
import { REFUSED, WITHDRAWN } from './job.js';
import { isAlive } from './presence.js';

const ANSWER_MS = 60_000;
/** The question is put again after the last of these, in case it was lost. */
const WAITS_MS = [1, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512];

const questionSchema = z.object({
  id: z.uuid(),
  /** Each file's name from the source's folder, its whole path if it lies outside the worker's root, and its hash. */
  files: z.array(z.tuple([z.string(), z.string().nullable(), z.string()])),
});

const answerKey = (id: string): string => `meshkiln:answer:${id}`;

interface Asker {
  readonly redis: Redis;
  readonly job: Job;
  /** The submitter's lease. */
  readonly batch: string;
  readonly root: string;
}

export async function askConsent(asker: Asker, { source }: Recipe, reads: Reads): Promise<Failure | undefined> {
  const { redis, job, batch, root } = asker;
  const isOutside = (path: string): boolean =>
    /^\.\.(\/|$)/.test(relativeName(root, path)) || isAbsolute(relativeName(root, path));
  const folder = source.kind === 'archetype' ? root : dirname(source.path);
  const files = reads.files.map(({ path, sha256 }) => [
    nameOfRead(folder, path),
    isOutside(path) ? path : null,
    sha256,
  ]);
  const id = randomUUID();
  while (await isAlive(redis, batch)) {
    if (!files.length) return undefined;
    await job.updateProgress({ id, files });
    for (const ms of WAITS_MS) {
      await setTimeout(ms);
      const differing = await redis.get(answerKey(id));
      if (differing !== null)
        return differing ? { code: REFUSED, message: `its ${differing} is not the submitter's` } : undefined;
    }
  }
  return WITHDRAWN;
}

/** Answers with the first file that differs, and tells no hash. Gives the files as they are here. */
export function answerQuestion(redis: Redis, { source }: Recipe, data: unknown): HashedFile[] {
  const question = questionSchema.safeParse(data).data;
  if (!question || source.kind === 'archetype') return [];
  const here = question.files.map(([name, whole, hash]) => {
    const beside = fingerprint(pathOfRead(dirname(source.path), name));
    return beside.sha256 || whole === null || !hash ? beside : fingerprint(whole);
  });
  const differing = here.find(({ sha256 }, at) => sha256 !== question.files[at][2]);
  const answer = differing ? nameOfRead('.', differing.path) : '';
  redis.set(answerKey(question.id), answer, 'PX', ANSWER_MS).catch(() => {});
  return here;
}
