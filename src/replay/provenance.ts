// Whether this machine has the very code and files that a dump was made from.
import { dirname, resolve } from 'node:path';
import type { Recipe } from '../../systems/state/recipe.js';
import { engineHash } from '../batch/engine-hash.js';
import { sourceFiles } from '../batch/sources.js';
import { fingerprint } from '../io/hashes.js';
import { nameOfRead, pathOfRead } from '../io/paths.js';
import { ENGINE_VERSION } from '../io/version.js';
import type { Evidence } from './read.js';

function engineChanges({ dump }: Evidence): string[] {
  if (dump.engineVersion !== ENGINE_VERSION)
    return [`the dump is from meshkiln ${dump.engineVersion}, and this is ${ENGINE_VERSION}`];
  return dump.engineHash === engineHash() ? [] : [`the dump is from another build of meshkiln ${ENGINE_VERSION}`];
}

/** The recipe to bake, and each reason not to. `moved` is where the archetype or mesh lies now. Runs none of its code. */
export async function checkProvenance(
  evidence: Evidence,
  moved?: string,
): Promise<{ recipe: Recipe; changes: string[] }> {
  const { source } = evidence.recipe;
  const changes = engineChanges(evidence);
  if (source.kind === 'archetype') return { recipe: evidence.recipe, changes };

  const path = resolve(moved ?? source.path);
  const recipe = { ...evidence.recipe, source: { ...source, path } };
  const placeOf = (file: string): string =>
    file === source.path ? path : pathOfRead(dirname(path), nameOfRead(dirname(source.path), file));
  const recorded = new Map(evidence.dump.sources.map((file) => [placeOf(file.path), file.sha256]));
  if (!recorded.get(path)) return { recipe, changes: [...changes, `the dump has no hash of ${path}`] };
  for (const [file, expected] of recorded) {
    const found = fingerprint(file).sha256;
    if (found === expected) continue;
    const hint = file === path ? '; --source says where it is now' : '';
    changes.push(found ? `${file} ${expected ? 'has changed' : 'is new'}` : `${file} is missing${hint}`);
  }
  // The list is the dump's word alone, so the code's imports are followed afresh.
  const imported = source.kind === 'module' && !changes.length ? await sourceFiles(recipe) : [];
  for (const file of imported)
    if (!recorded.has(file.path)) changes.push(`${file.path} is imported, and the dump has no hash of it`);
  return { recipe, changes };
}
