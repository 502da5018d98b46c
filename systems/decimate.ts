import { LEVEL_NAMES } from '../src/model/kinds.js';
import { addFirstAttempt } from './state/attempts.js';
import type { Bake } from './state/bake.js';

/** Makes each lower level in the first way that reaches its budget. `refine` tries the others. */
export function decimate(bake: Bake): void {
  for (let index = 1; index < LEVEL_NAMES.length; index++) addFirstAttempt(bake, index);
}
