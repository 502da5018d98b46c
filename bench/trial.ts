// The sweep's worker: one bake, as far as the validator.
import { loadJob } from '../src/batch/catalog.js';
import { messageOf } from '../src/io/errors.js';
import { beginBake, runStages, SCHEDULE } from '../systems/schedule.js';
import type { Recipe } from '../systems/state/recipe.js';
import { recipeWith, world } from './harness.js';

export interface Trial extends Pick<Recipe, 'seed' | 'quality' | 'textures' | 'set'> {
  readonly name: string;
}

const THROUGH_VALIDATE = SCHEDULE.slice(0, SCHEDULE.findIndex(([stage]) => stage === 'validate') + 1);

/** Returns why it failed, if it did. */
export default async function trial({ name, ...settings }: Trial): Promise<string | undefined> {
  try {
    const job = await loadJob(recipeWith({ ...settings, source: { kind: 'archetype', name } }));
    await runStages(await beginBake(job, world), {}, THROUGH_VALIDATE);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
