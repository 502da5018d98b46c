// What `scene` says of a locked scene, in place of making it.
import { join } from 'node:path';
import { checkApproved, someOf, warningsOfChanges } from '../batch/locked.js';
import { inspect } from '../batch/packages.js';
import type { Plan } from '../batch/plan.js';
import { recipeChanges } from '../batch/recipe-changes.js';
import { packageName } from '../formats/package.js';
import type { SceneManifest } from '../formats/scene.js';
import type { Lock } from '../io/locks.js';
import { inspectScene } from './folder.js';

export interface LockedScene {
  readonly manifest: SceneManifest;
  readonly changes: readonly string[];
  readonly warnings: readonly string[];
}

/** `asked` is what the call would put in the manifest, and `recipes` are the assets that it would bake. */
export async function reviewScene(
  lock: Lock,
  asked: Pick<SceneManifest, 'recipeSha256' | 'quality'>,
  recipes: Plan,
): Promise<LockedScene> {
  const damage = checkApproved(lock, lock.folder);
  const manifest = inspectScene(lock.folder);
  const placed = new Set(manifest.assets.map(({ id }) => id));
  const changed: string[] = [];
  for (const recipe of recipes) {
    if (!placed.has(recipe.id)) continue;
    const saved = inspect(join(lock.folder, '..', packageName(recipe.id)));
    if ((await recipeChanges(saved, recipe)).length) changed.push(recipe.id);
  }
  const changes = [
    ...(manifest.recipeSha256 === asked.recipeSha256 ? [] : ['its file or its lane has changed']),
    ...(manifest.quality === asked.quality ? [] : [`quality was ${manifest.quality}, and is ${asked.quality}`]),
    ...(changed.length ? [`the recipe or the source of ${someOf(changed)} has changed`] : []),
  ];
  return { manifest, changes, warnings: [...damage, ...warningsOfChanges(changes, [lock])] };
}
