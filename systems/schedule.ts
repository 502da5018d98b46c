import { parse } from 'node:path';
import type { Stage } from '../src/ecs/ring.js';
import type { World } from '../src/ecs/world.js';
import { loadLibraries } from '../src/geometry/libraries.js';
import { kernelMemory } from '../src/kernels/memory.js';
import { Album } from '../src/likeness/album.js';
import { forgetOldMaps } from '../src/texture/shared-map.js';
import { forgetOldTiles } from '../src/texture/tiles.js';
import { assemble } from './assemble.js';
import { bevel } from './bevel.js';
import { causes } from './causes.js';
import { decimate } from './decimate.js';
import { emit } from './emit.js';
import { injectFault, readFault } from './fault.js';
import { fit } from './fit.js';
import { impostor } from './impostor.js';
import { mask } from './mask.js';
import { pack } from './pack.js';
import { paint } from './paint.js';
import { proof } from './proof.js';
import { recordFailure, recordJob } from './record-notes.js';
import { recordRing } from './record-ring.js';
import { refine } from './refine.js';
import { smooth } from './smooth.js';
import type { Bake, Job, System } from './state/bake.js';
import { USUAL } from './state/safer.js';
import { unwrap } from './unwrap.js';
import { validate } from './validate.js';
import { encodeAhead, save, write } from './write.js';

type Entry = readonly [Stage, System];

/** Each finds by query the levels that still need it. */
const FINISH_LEVELS: readonly Entry[] = [
  ['bevel', bevel],
  ['smooth', smooth],
  ['unwrap', unwrap],
  ['pack', pack],
];

/** Only once its levels are final is it known which of them read tiles. */
function settleLevels(bake: Bake): void {
  refine(bake);
  causes(bake);
}

/** With its impostor the model is whole, so its maps can be encoded while the gates judge it. */
function completeModel(bake: Bake): void {
  impostor(bake);
  encodeAhead(bake);
}

/** The whole pipeline. */
export const SCHEDULE: readonly Entry[] = [
  ['emit', emit],
  ...FINISH_LEVELS,
  ['decimate', decimate],
  ...FINISH_LEVELS,
  ['mask', mask],
  ['paint', paint],
  ['refine', settleLevels],
  ['fit', fit],
  ['assemble', assemble],
  ['assemble', completeModel],
  ['validate', validate],
  ['write', write],
  ['proof', proof],
  ['write', save],
];

/** Milliseconds, each stage summed over the levels. */
export type StageTimes = Partial<Record<Stage, number>>;

/** Clears the world of the last asset. */
export async function beginBake(job: Job, world: World, safer?: Bake['safer']): Promise<Bake> {
  await loadLibraries();
  world.reset();
  kernelMemory().reset();
  forgetOldMaps();
  forgetOldTiles();
  const { source } = job.recipe;
  const family = job.archetype?.name ?? (source.kind === 'archetype' ? source.name : parse(source.path).name);
  const bake = {
    ...job,
    world,
    store: world.arena.store,
    scratch: world.arena.scratch,
    asset: world.spawn('asset', 0, family),
    album: new Album(world.arena.store),
    settings: { ...USUAL, ...Object.fromEntries(safer?.settings.map(({ setting, value }) => [setting, value]) ?? []) },
    safer,
  };
  recordJob(bake);
  return bake;
}

/** Called as a stage starts. What it returns is called as the stage ends, in whatever way. */
export type StageWatch = (bake: Bake, stage: Stage) => () => void;

/** Runs a schedule once, and adds each stage's time to `times` even when one throws. */
export async function runStages(
  bake: Bake,
  times: StageTimes = {},
  schedule = SCHEDULE,
  watch?: StageWatch,
): Promise<void> {
  const fault = readFault();
  for (const [stage, system] of schedule) {
    const start = performance.now();
    const mark = bake.scratch.mark();
    bake.world.arena.moveCursor(stage, bake.asset);
    const ended = watch?.(bake, stage);
    try {
      await system(bake);
      if (fault?.stage === stage) injectFault(bake, fault);
      recordRing(bake, stage);
    } catch (error) {
      recordFailure(bake, error);
      throw error;
    } finally {
      ended?.();
      bake.scratch.release(mark);
      times[stage] = (times[stage] ?? 0) + performance.now() - start;
    }
  }
}
