// One asset, from the cache check to its result. A local batch and a queue's worker do the same.
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Recipe } from '../../systems/state/recipe.js';
import { packageName } from '../formats/package.js';
import { BAD_INPUT, BakeError, IN_THE_WAY, InputError, messageOf } from '../io/errors.js';
import { fingerprint, type HashedFile } from '../io/hashes.js';
import { checkUnlocked, locksOn, manifestIn } from '../io/locks.js';
import { InTheWay } from '../io/ownership.js';
import { writeDump } from './dump.js';
import type { Journal } from './journal.js';
import { checkApproved, warningsOfChanges } from './locked.js';
import { checkSameSource, type Origin, originOf, type Whereabouts } from './origin.js';
import { PackageFolder } from './package-folder.js';
import { inspect } from './packages.js';
import { recipeChanges, sourcesFor } from './recipe-changes.js';
import type { BakeResult } from './result.js';
import { writeFailure } from './save-package.js';
import type { Failure, Reads } from './task.js';
import type { WorkerSlot } from './worker-slots.js';

export interface AssetOptions {
  readonly journal: Journal;
  readonly force: boolean;
  readonly replace?: boolean;
  /** Seconds. */
  readonly timeout: number;
  /** A folder outside which no mesh or texture is read. */
  readonly root?: string;
  /** There is an idle core for each asset. */
  readonly hasSpareCore?: boolean;
  /** When it is aborted, the asset in hand has no result: its reason is thrown. */
  readonly signal?: AbortSignal;
  /** The recipe that names the asset, and where else its source is known to lie. */
  readonly askedFrom?: Whereabouts;
  /** Asked before anything is saved or reused. A refusal is the result, and leaves the folder as it was. */
  readonly consent?: (reads: Reads) => Promise<Failure | undefined>;
  readonly onRead?: (files: readonly HashedFile[]) => void;
}

type Verdict = Omit<BakeResult, 'id' | 'ms'>;

export const failedWith = ({ code, message }: Failure): Verdict => ({
  status: 'failed',
  stages: {},
  warnings: [],
  error: message,
  code,
});

const UNTRACED = 'its archetype runs another program, whose files cannot be followed, so it is never cached';

function whereaboutsOf({ source }: Recipe, { askedFrom }: AssetOptions): Whereabouts {
  const paths = source.kind === 'archetype' ? [] : [source.path, ...(askedFrom?.paths ?? [])];
  return { paths, recipeFile: askedFrom?.recipeFile };
}

function checkSourceIsThere({ source }: Recipe): void {
  if (source.kind === 'mesh' && !statSync(source.path, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`${source.path}: there is no such file`);
}

/** The recipe's source, with the same files hashed as for the `old` one. */
function originAsked(recipe: Recipe, old: Origin, options: AssetOptions): Origin {
  const { source } = recipe;
  const whereabouts = whereaboutsOf(recipe, options);
  if (source.kind === 'archetype') return { ...whereabouts, name: source.name, sources: [] };
  const named = [source.path, ...old.sources.slice(1).map(([path]) => resolve(dirname(source.path), path))];
  return {
    ...whereabouts,
    name: basename(source.path),
    sources: named.map((path) => [path, fingerprint(path).sha256]),
  };
}

/** Throws where a bake would cost someone's work, or has no source. Gives warnings. */
function checkBeforeBaking(recipe: Recipe, options: AssetOptions): string[] {
  const { id } = recipe;
  const { journal, replace = false } = options;
  checkSourceIsThere(recipe);
  const folder = new PackageFolder(journal.out, id, journal.filesOf(id));
  checkUnlocked(folder.path);
  try {
    folder.checkIsPackage(replace);
    folder.checkUnedited(recipe.proof, replace);
  } catch (error) {
    if (folder.hasChanged) return checkBeforeBaking(recipe, options);
    throw error;
  }
  const old = folder.manifest ? originOf(folder.manifest, journal.whereaboutsOf(id)) : journal.originOf(id);
  if (!old || replace || !folder.exists) return [];
  const asked = originAsked(recipe, old, options);
  checkSameSource(folder.path, old, asked);
  const { name, sources } = asked;
  const isGuess = !old.paths.length && !old.recipeFile && old.sources[0]?.[1] !== sources[0]?.[1];
  return isGuess ? [`the package that it replaced was from a ${name} with other contents, taken to be this file`] : [];
}

async function bakeAnew(recipe: Recipe, slot: WorkerSlot, options: AssetOptions): Promise<Verdict> {
  const { journal, replace = false, timeout, root, hasSpareCore, signal, consent } = options;
  const { id } = recipe;
  const cautions = [...checkBeforeBaking(recipe, options), ...journal.warningsAbout(id)];
  const baker = await slot.ready(recipe);
  signal?.throwIfAborted();
  const takeBack = journal.begin(id);
  const destination = { out: journal.out, replace, remembered: journal.filesOf(id) };
  let refusal: Failure | undefined;
  const ask = consent && (async (reads: Reads) => (refusal ??= await consent(reads)));
  const task = { recipe, destination, root, hasSpareCore };
  const { stages, warnings, reads, failure, files, safer } = await baker.run(task, timeout, { consent: ask });
  options.onRead?.(reads.files);
  if (!failure) {
    const lasting = reads.untraced ? [...warnings, UNTRACED] : warnings;
    journal.record(recipe, { reads, files: files ?? [], warnings: lasting, safer }, whereaboutsOf(recipe, options));
    return { status: 'baked', stages, warnings: [...cautions, ...lasting], ...(safer && { safer }) };
  }
  // A failure that came of other files than those asked for is not the asset's.
  await ask?.(reads);
  const failed = { ...failedWith(refusal ?? failure), stages };
  if (refusal || failure.code === IN_THE_WAY) {
    takeBack();
    return failed;
  }
  try {
    journal.fail(id, signal?.aborted ? 'it was stopped' : failure.message);
    if (signal?.aborted || failure.code === BAD_INPUT) return failed;
    return { ...failed, dump: await writeDump(journal.out, baker.arena, recipe, failure, reads.files) };
  } catch (error) {
    return { ...failed, warnings: [`its dump could not be saved: ${messageOf(error)}`] };
  }
}

async function reuse(recipe: Recipe, options: AssetOptions): Promise<Verdict | undefined> {
  const cached = options.journal.current(recipe);
  if (!cached) return undefined;
  const refusal = await options.consent?.(cached.reads);
  if (refusal) return failedWith(refusal);
  options.onRead?.(cached.reads.files);
  cached.nowFrom(whereaboutsOf(recipe, options));
  return { status: 'cached', stages: {}, warnings: cached.warnings, ...(cached.safer && { safer: cached.safer }) };
}

async function keepLocked(recipe: Recipe, options: AssetOptions): Promise<Verdict | undefined> {
  const { journal, replace } = options;
  const folder = join(journal.out, packageName(recipe.id));
  const locks = locksOn(folder);
  if (!locks.length) return undefined;
  const manifestName = basename(manifestIn(folder));
  checkApproved(locks[0], folder, [manifestName]);
  const manifest = inspect(manifestIn(folder));
  const damage = checkApproved(locks[0], folder, [manifestName, ...manifest.files.map(({ path }) => path)]);
  checkSourceIsThere(recipe);
  const old = originOf(manifest, journal.whereaboutsOf(recipe.id));
  if (!replace) checkSameSource(folder, old, originAsked(recipe, old, options), 'since that package is locked');
  options.onRead?.(sourcesFor(recipe, manifest).map(({ path }) => fingerprint(path)));
  const changes = await recipeChanges(manifest, recipe);
  const warnings = [...damage, ...warningsOfChanges(changes, locks)];
  return { status: 'locked', stages: {}, warnings, changes, ...(manifest.safer && { safer: manifest.safer }) };
}

async function verdictOn(recipe: Recipe, slot: WorkerSlot, options: AssetOptions): Promise<Verdict> {
  const ready = (await keepLocked(recipe, options)) ?? (options.force ? undefined : await reuse(recipe, options));
  if (ready) return ready;
  const verdict = await bakeAnew(recipe, slot, options);
  // It may have been locked while it baked.
  return (verdict.code === IN_THE_WAY && (await keepLocked(recipe, options))) || verdict;
}

function failureOf(error: unknown, out: string): Failure {
  if (error instanceof InputError)
    return { code: error instanceof InTheWay ? IN_THE_WAY : BAD_INPUT, message: error.message };
  if (error instanceof BakeError) return error;
  if (error instanceof Error && 'syscall' in error) return writeFailure(out, error);
  throw error;
}

export async function settleAsset(recipe: Recipe, slot: WorkerSlot, options: AssetOptions): Promise<BakeResult> {
  const { id } = recipe;
  const { journal, signal } = options;
  const start = performance.now();
  let verdict: Verdict;
  slot.id = id;
  try {
    verdict = await verdictOn(recipe, slot, options);
    if (verdict.status !== 'failed' && !verdict.changes?.length) journal.finish(id);
  } catch (error) {
    verdict = failedWith(failureOf(error, journal.out));
  } finally {
    slot.id = undefined;
  }
  if (verdict.status === 'failed') signal?.throwIfAborted();
  const { status, ...rest } = verdict;
  return { id, status, ms: performance.now() - start, ...rest };
}
