import { beginBake, runStages, type StageTimes } from '../../systems/schedule.js';
import { Described } from '../../systems/state/bake.js';
import type { World } from '../ecs/world.js';
import { BakeError, InputError, messageOf } from '../standard/errors.js';
import type { Recipe } from '../standard/recipe.js';
import { loadJob } from './catalog.js';

export interface Task {
  readonly recipe: Recipe;
  /** Without it, nothing is saved. */
  readonly out?: string;
}

export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** The code of a failure whose cause is the user's input. It has no dump. */
export const BAD_INPUT = 'bad-input';

/** Returned, never thrown: an error loses its class and its code between threads. */
export interface Outcome {
  readonly stages: StageTimes;
  readonly warnings: readonly string[];
  readonly failure?: Failure;
}

/** Bakes one asset on this thread. */
export async function runTask({ recipe, out }: Task, world: World): Promise<Outcome> {
  const stages: StageTimes = {};
  try {
    const bake = await beginBake({ ...(await loadJob(recipe)), out }, world);
    await runStages(bake, stages);
    return { stages, warnings: world.read(bake.asset, Described).warnings };
  } catch (error) {
    const code = error instanceof BakeError ? error.code : error instanceof InputError ? BAD_INPUT : 'exception';
    return { stages, warnings: [], failure: { code, message: messageOf(error) } };
  }
}
