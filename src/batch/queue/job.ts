// What travels through the queue. A job is data, and a worker trusts none of it.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { Recipe, RecipeSource } from '../../../systems/state/recipe.js';
import { BakeError } from '../../io/errors.js';
import { hashSharedFile } from '../../io/hashes.js';
import { isBelow, relativeName } from '../../io/paths.js';
import { ENGINE_VERSION } from '../../io/version.js';
import { DEFAULT_STANDARD } from '../../standard/standard.js';
import { engineHash } from '../engine-hash.js';
import type { Whereabouts } from '../origin.js';
import { pathSchema, plannedSchema } from '../planned.js';
import type { BakeResult } from '../result.js';
import { runSchema } from '../settings.js';
import { codeDigest } from '../sources.js';

const JOB_VERSION = 2;

export const REFUSED = 'job-refused';
export const WITHDRAWN = { code: 'withdrawn', message: 'its submitter has stopped' };

const jobSchema = z.object({
  version: z.literal(JOB_VERSION),
  /** The submitter's lease. */
  batch: z.string(),
  force: runSchema.shape.force,
  replace: runSchema.shape.replace,
  recipeFile: pathSchema.optional(),
  timeout: runSchema.shape.timeout,
  /** The standard is left out where it is the default, which would be most of the job. */
  recipe: plannedSchema.partial({ standard: true }),
  /** For a user's file: its path from the submitter's working folder, and what it must hash to. */
  file: z.object({ path: pathSchema, digest: z.string() }).optional(),
});

export interface JobOptions {
  readonly batch: string;
  readonly force: boolean;
  readonly replace: boolean;
  readonly recipeFile?: string;
  readonly timeout: number;
}

export interface JobAnswer {
  readonly result: BakeResult;
  /** The worker's output folder. */
  readonly out: string;
}

export const engineName = (): string => `${ENGINE_VERSION} (build ${engineHash().slice(0, 16)})`;

/** Each build has a queue of its own, so that no worker takes a job which it would bake to other bytes. */
export const queueName = (): string => `meshkiln-${engineHash().slice(0, 16)}`;

type FileSource = Exclude<RecipeSource, { kind: 'archetype' }>;

const digestAt = async ({ kind }: FileSource, at: string): Promise<string> =>
  kind === 'module' ? codeDigest(at) : hashSharedFile(at).sha256;

export async function jobOf({ instances: _, ...recipe }: Recipe, options: JobOptions): Promise<object> {
  const { source, standard } = recipe;
  return {
    version: JOB_VERSION,
    ...options,
    recipe: { ...recipe, standard: standard === DEFAULT_STANDARD ? undefined : standard },
    file:
      source.kind === 'archetype'
        ? undefined
        : { path: relativeName('.', source.path), digest: await digestAt(source, source.path) },
  };
}

const refusal = (cause: string): BakeError => new BakeError(REFUSED, cause);

/** The worker's own copy: at the same place in its root as in the submitter's folder, or at the same whole path. */
async function findCopy(source: FileSource, file: { path: string; digest: string }, root: string): Promise<string> {
  const copies = [file.path, source.path].map((name) => resolve(root, name)).filter((at) => isBelow(root, at));
  if (!copies.length) throw refusal(`it has no ${file.path} below its --root`);
  for (const copy of copies) {
    // Anyone can know the hash of a library's script.
    if (source.kind === 'module' && /(^|\/)node_modules\//.test(relativeName(realpathSync(root), realpathSync(copy))))
      throw refusal(`${file.path} is in node_modules; export it from a file of your own`);
    if ((await digestAt(source, copy)) === file.digest) return copy;
  }
  throw refusal(
    `its ${file.path}${source.kind === 'module' ? ', or a file that it imports,' : ''} is not the submitter's`,
  );
}

export interface AcceptedJob extends JobOptions {
  readonly recipe: Recipe;
  readonly askedFrom: Whereabouts;
}

/** Throws a BakeError for a job that this worker must not do. */
export async function acceptJob(data: unknown, root: string): Promise<AcceptedJob> {
  const { data: job, error } = jobSchema.safeParse(data);
  if (error) throw refusal(`the job is not valid: ${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  const { batch, force, replace, timeout, recipeFile, file } = job;
  const recipe = { ...job.recipe, standard: job.recipe.standard ?? DEFAULT_STANDARD };
  const { source } = recipe;
  const accepted = { batch, force, replace, timeout, recipe, askedFrom: { paths: [], recipeFile } };
  if (source.kind === 'archetype') return accepted;
  if (!file) throw refusal('the job is not valid: it does not say what its file must hash to');
  const copy = { ...source, path: await findCopy(source, file, root) };
  return { ...accepted, recipe: { ...recipe, source: copy }, askedFrom: { paths: [source.path], recipeFile } };
}
