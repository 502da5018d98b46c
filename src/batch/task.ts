import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { bakeSafely } from '../../systems/retry.js';
import type { StageTimes, StageWatch } from '../../systems/schedule.js';
import { type Bake, Described, Files, type Job, sourcesOf } from '../../systems/state/bake.js';
import type { Recipe } from '../../systems/state/recipe.js';
import type { World } from '../ecs/world.js';
import type { PackageFiles } from '../formats/package.js';
import { BAD_INPUT, BakeError, IN_THE_WAY, InputError } from '../io/errors.js';
import { type HashedFile, hashed } from '../io/hashes.js';
import { InTheWay } from '../io/ownership.js';
import { messageAtLine } from './blame.js';
import { loadJob } from './catalog.js';
import type { Permit } from './package-folder.js';
import { logOf, recording } from './reads.js';
import { savePackage } from './save-package.js';
import { spareThread } from './spare.js';

export interface Task {
  readonly recipe: Recipe;
  /** Without it, nothing is saved. */
  readonly destination?: Permit & { readonly out: string };
  /** A folder outside which no mesh or texture is read. */
  readonly root?: string;
  /** There is an idle core for it. */
  readonly hasSpareCore?: boolean;
  /** Before saving, the thread sends what it read here, and waits for a `Failure` or for nothing. */
  readonly consent?: MessagePort;
}

export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** Every file that a bake read or looked for. The cache, `--watch` and the queue all go by it. */
export interface Reads {
  /** By absolute path, as they were when they were read. The source's own comes first. */
  readonly files: readonly HashedFile[];
  /** Some were not named in its code, and so may have been found from the working folder. */
  readonly followsCwd?: boolean;
  /** It ran another program, whose reads cannot be seen. */
  readonly untraced?: boolean;
}

/** Returned, never thrown: an error loses its class and its code between threads. */
export interface Outcome {
  readonly stages: StageTimes;
  readonly warnings: readonly string[];
  readonly reads: Reads;
  readonly failure?: Failure;
  /** What the package is made of, by path from its folder. */
  readonly files?: readonly HashedFile[];
  readonly safer?: Bake['safer'];
}

export function codeOf(error: unknown): string {
  if (error instanceof BakeError) return error.code;
  return error instanceof InTheWay ? IN_THE_WAY : error instanceof InputError ? BAD_INPUT : 'exception';
}

/** Node loads a JavaScript file once for a thread, so what it read for one archetype counts for all that import it. */
function readsOfModule(path: string, code: readonly HashedFile[]): Reads {
  const own = logOf(path);
  const logs = [own, ...code.filter((file) => /\.[cm]?js$/.test(file.path)).map((file) => logOf(file.path))];
  const files = new Map(code.map((file) => [file.path, file]));
  const named = files.size;
  for (const [name, file] of logs.flatMap((log) => [...log.files])) if (!files.has(name)) files.set(name, file);
  const untraced = logs.some((log) => log.untraced);
  for (const log of logs) {
    for (const file of [...files.values()].slice(named)) log.files.set(file.path, file);
    log.untraced = untraced;
  }
  return { files: [...files.values()], followsCwd: files.size > named, untraced };
}

/** Bakes one asset on this thread. */
export async function runTask(task: Task, world: World, watch?: StageWatch): Promise<Outcome> {
  const { recipe, destination, root, hasSpareCore, consent } = task;
  const { source } = recipe;
  const stages: StageTimes = {};
  let job: Job | undefined;
  let bake: Bake | undefined;
  const readSoFar = (): Reads =>
    source.kind === 'module' ? readsOfModule(source.path, job?.code ?? []) : { files: bake ? sourcesOf(bake) : [] };

  async function save(files: PackageFiles): Promise<void> {
    const reads = readSoFar();
    consent?.postMessage(reads);
    const [refusal]: (Failure | undefined)[] = consent ? await once(consent, 'message') : [];
    if (refusal) throw new BakeError(refusal.code, refusal.message);
    const inputs = reads.files.map(({ path }) => path);
    if (destination) await recording(undefined, () => savePackage(files, { ...destination, id: recipe.id, inputs }));
  }

  try {
    // Without proofs there is too little to hand over.
    const spare = hasSpareCore && recipe.proof ? spareThread() : undefined;
    job = await loadJob(recipe);
    const saved = { ...job, save, root, spare };
    const onAttempt = (begun: Bake): void => {
      bake = begun;
    };
    const log = source.kind === 'module' ? logOf(source.path) : undefined;
    const { asset, safer } = await recording(log, () => bakeSafely(saved, world, { times: stages, watch, onAttempt }));
    const files = [...world.read(asset, Files)].map(([path, bytes]) => hashed(path, bytes));
    return { stages, warnings: world.read(asset, Described).warnings, reads: readSoFar(), files, safer };
  } catch (error) {
    const failure = { code: codeOf(error), message: messageAtLine(error, job?.code ?? []) };
    return { stages, warnings: [], reads: readSoFar(), failure };
  }
}
