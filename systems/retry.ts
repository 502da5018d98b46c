// A bake that a gate refuses starts again with safer settings. Which ones follows from the refusal alone, so the
// package is still a function of its recipe.
import type { World } from '../src/ecs/world.js';
import type { SaferSetting } from '../src/formats/manifest.js';
import { BakeError } from '../src/io/errors.js';
import { LEVEL_NAMES } from '../src/model/kinds.js';
import { CORRUPTION_GATES } from '../src/standard/gates/corruption.js';
import { isOfLowerLevel, nextStep, type Refusal, STAGE_OF } from './remedies.js';
import { beginBake, runStages, SCHEDULE, type StageTimes, type StageWatch } from './schedule.js';
import { type Bake, type Job, Verdict } from './state/bake.js';

/** After the first. */
const MOST_RETRIES = 4;

export interface BakeRun {
  /** Every attempt's time is added to it. */
  readonly times?: StageTimes;
  readonly schedule?: typeof SCHEDULE;
  readonly watch?: StageWatch;
  /** Told of each attempt as it begins. The one before is gone by then. */
  readonly onAttempt?: (bake: Bake) => void;
}

/** None where the bake stopped for any other cause than a gate. */
function refusalsOf({ world, asset }: Bake, error: unknown): Refusal[] {
  if (!(error instanceof BakeError)) return [];
  // Clips that fit no map are found as they are drawn, before their gate is reached.
  if (error.code === 'vat-size' && !world.holds(asset, Verdict))
    return [{ code: error.code, subject: LEVEL_NAMES[0], message: error.message }];
  const failed = (world.holds(asset, Verdict) ? world.read(asset, Verdict) : []).filter(
    ({ outcome }) => outcome === 'fail',
  );
  // Little is spent on the lower levels of a LOD0 that is refused, so their failures say nothing.
  return failed.every(isOfLowerLevel) ? failed : failed.filter((refusal) => !isOfLowerLevel(refusal));
}

const isCorruption = ({ code }: Refusal): boolean => CORRUPTION_GATES.some((gate) => gate.code === code);

const nameOf = ({ setting, value }: Pick<SaferSetting, 'setting' | 'value'>): string => `${setting} ${value}`;

/** The next that has not been tried, unless one of the refusals has none left. */
function nextSetting(bake: Bake, refusals: readonly Refusal[], tried: readonly string[]): SaferSetting | undefined {
  const untried = refusals.map((refusal) =>
    nextStep(refusal, bake, ([setting, value]) => tried.includes(nameOf({ setting, value }))),
  );
  const [step] = untried;
  if (!step || untried.includes(undefined)) return undefined;
  const [setting, value] = step;
  return { stage: STAGE_OF[setting], setting, value, gate: refusals[0].code, refusal: refusals[0].message };
}

function withNote(error: unknown, note: string): unknown {
  if (error instanceof Error) error.message += `. ${note}`;
  return error;
}

/** Runs a schedule until no gate refuses it. After a failure the world holds the attempt that the error tells of. */
export async function bakeSafely(job: Job, world: World, run: BakeRun = {}): Promise<Bake> {
  const { times, schedule = SCHEDULE, watch, onAttempt } = run;
  async function attempt(safer?: Bake['safer']): Promise<{ bake: Bake; failure?: { error: unknown } }> {
    const bake = await beginBake(job, world, safer);
    onAttempt?.(bake);
    return runStages(bake, times, schedule, watch).then(
      () => ({ bake }),
      (error: unknown) => ({ bake, failure: { error } }),
    );
  }

  const tried: string[] = [];
  let { bake, failure } = await attempt();
  while (failure) {
    const inForce = bake.safer?.settings ?? [];
    const refusals = refusalsOf(bake, failure.error);
    const next = tried.length < MOST_RETRIES ? nextSetting(bake, refusals, tried) : undefined;
    if (next) {
      tried.push(nameOf(next));
      const settings = [...inForce.filter(({ setting }) => setting !== next.setting), next];
      ({ bake, failure } = await attempt({ retries: tried.length, settings }));
      continue;
    }
    if (!bake.safer) throw failure.error;
    if (!refusals.length || refusals.some(isCorruption))
      throw withNote(failure.error, `It was being baked again, with ${inForce.map(nameOf).join(', ')}`);
    // The message and the dump should be those of the recipe as it was written.
    ({ bake, failure } = await attempt());
    if (failure) throw withNote(failure.error, `Safer settings did not help: ${tried.join(', ')}`);
  }
  return bake;
}
