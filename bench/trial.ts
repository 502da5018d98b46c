// The sweep's worker: one bake, as far as the validator.
import { loadJob } from '../src/batch/catalog.js';
import type { SaferSetting } from '../src/formats/manifest.js';
import { messageOf } from '../src/io/errors.js';
import { bakeSafely } from '../systems/retry.js';
import { SCHEDULE } from '../systems/schedule.js';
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
  readonly safer: readonly SaferSetting[];
  /** LOD0's triangles and then each lower level's likeness figure, over their limits. */
  readonly shares: readonly number[];
}

export default async function trial({ name, ...settings }: Trial): Promise<Result> {
  try {
    const job = await loadJob(recipeWith({ ...settings, source: { kind: 'archetype', name } }));
    const { asset, safer } = await bakeSafely(job, world, { schedule: THROUGH_VALIDATE });
    const gates = world
      .read(asset, Verdict)
      .filter(({ code, subject }) => code === 'likeness' || (code === 'triangle-budget' && subject === 'LOD0'));
    return { safer: safer?.settings ?? [], shares: gates.map(({ figure, limit }) => figure / limit) };
  } catch (error) {
    return { failure: messageOf(error), safer: [], shares: [] };
  }
}
