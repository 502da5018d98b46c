// The sweep's worker: one bake, as far as the validator.
import { loadJob } from '../src/batch/catalog.js';
import { messageOf } from '../src/io/errors.js';
import { beginBake, runStages, SCHEDULE } from '../systems/schedule.js';
import { Verdict } from '../systems/state/bake.js';
import type { Recipe } from '../systems/state/recipe.js';
import { recipeWith, world } from './harness.js';

export interface Trial extends Pick<Recipe, 'seed' | 'quality' | 'textures' | 'set'> {
  readonly name: string;
}

const THROUGH_VALIDATE = SCHEDULE.slice(0, SCHEDULE.findIndex(([stage]) => stage === 'validate') + 1);

export interface Result {
  /** Why it failed, if it did. */
  readonly failure?: string;
  /** Each lower level's likeness figure, over its limit. */
  readonly likeness: readonly number[];
}

export default async function trial({ name, ...settings }: Trial): Promise<Result> {
  try {
    const job = await loadJob(recipeWith({ ...settings, source: { kind: 'archetype', name } }));
    const bake = await beginBake(job, world);
    await runStages(bake, {}, THROUGH_VALIDATE);
    const gates = world.read(bake.asset, Verdict).filter(({ code }) => code === 'likeness');
    return { likeness: gates.map(({ figure, limit }) => figure / limit) };
  } catch (error) {
    return { failure: messageOf(error), likeness: [] };
  }
}
