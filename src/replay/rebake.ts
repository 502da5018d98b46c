// Bakes a dump's recipe again, saving nothing, and compares the two runs.

import type { Recipe } from '../../systems/state/recipe.js';
import { Baker } from '../batch/baker.js';
import { dumpOf } from '../batch/dump.js';
import type { Failure } from '../batch/task.js';
import type { Arena } from '../ecs/arena.js';
import type { Stage } from '../ecs/ring.js';
import { clamp } from '../geometry/scalar.js';
import { type TimelineStep, timelineStep } from './diagnose.js';
import { type DumpStep, type Evidence, evidenceOf } from './read.js';

const DEFAULT_TIMEOUT = 600;
/** The least and the most seconds to wait in the stage where the first bake hung. */
const PATIENCE = [10, 60] as const;
const POLL_MS = 100;

export interface Rebake {
  /** Null where the bake passed. */
  readonly failure: string | null;
  readonly message: string;
  readonly stoppedIn: Stage | null;
  /** How many steps, from the first, have the same counts and hash in both runs. */
  readonly matchingSteps: number;
  /** The first step that both runs made, and made differently. */
  readonly parted: { readonly dump: TimelineStep; readonly now: TimelineStep } | null;
}

const COMPARED = ['stage', 'level', 'vertices', 'triangles', 'hash', 'failure'] as const;
const sameStep = (a: DumpStep, b?: DumpStep): boolean => COMPARED.every((field) => a[field] === b?.[field]);

/** Gives up once the bake has sat where the first one hung, so that a hang does not cost its whole timeout again. */
function watchForHang(arena: Arena, { dump, steps }: Evidence, giveUp: (failure: Failure) => void): NodeJS.Timeout {
  const seconds = clamp((dump.ms - (steps.at(-1)?.ms ?? 0)) / 1000, ...PATIENCE);
  let since = performance.now();
  return setInterval(() => {
    const { stage = '', firstStep } = arena.cursor;
    const stuck = stage === dump.stage && arena.ring.count - firstStep === steps.length;
    if (!stuck) since = performance.now();
    else if (performance.now() - since > seconds * 1000)
      giveUp({ code: 'timeout', message: `it made no progress for ${Math.round(seconds)} s` });
  }, POLL_MS);
}

async function bakeAgain(first: Evidence, recipe: Recipe, timeout?: number): Promise<Evidence> {
  const baker = new Baker();
  let watch: NodeJS.Timeout | undefined;
  try {
    const failure = await new Promise<Failure | undefined>((resolve, reject) => {
      if (first.dump.code === 'timeout' && timeout === undefined) watch = watchForHang(baker.arena, first, resolve);
      baker.run({ recipe }, timeout ?? DEFAULT_TIMEOUT).then((outcome) => resolve(outcome.failure), reject);
    });
    return evidenceOf(dumpOf(baker.arena, recipe, failure ?? { code: '', message: '' }), recipe);
  } finally {
    clearInterval(watch);
    await baker.close();
  }
}

export async function rebake(
  first: Evidence,
  recipe: Recipe,
  timeout?: number,
): Promise<{ reproduced: boolean; rebake: Rebake; second: Evidence }> {
  const second = await bakeAgain(first, recipe, timeout);
  const { code, message, stage } = second.dump;
  const differs = first.steps.findIndex((step, at) => !sameStep(step, second.steps[at]));
  const now = second.steps[differs];
  return {
    second,
    reproduced: code === first.dump.code && stage === first.dump.stage && second.steps.length === first.steps.length,
    rebake: {
      failure: code || null,
      message,
      stoppedIn: code && stage ? (stage as Stage) : null,
      matchingSteps: differs < 0 ? first.steps.length : differs,
      parted: now ? { dump: timelineStep(first.steps[differs]), now: timelineStep(now) } : null,
    },
  };
}
