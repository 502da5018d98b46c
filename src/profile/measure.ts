// Runs in a worker: an ordinary bake, with a meter on each stage.

import { GCProfiler, getHeapStatistics } from 'node:v8';
import { describeSlots } from '../../systems/output/slots.js';
import { Assembled, type Bake, designOf, Files } from '../../systems/state/bake.js';
import { copiesOf, levelAt, meshOf } from '../../systems/state/levels.js';
import { type Outcome, runTask, type Task } from '../batch/task.js';
import { SOURCE } from '../ecs/components.js';
import type { Stage } from '../ecs/ring.js';
import type { World } from '../ecs/world.js';
import { copyCounts } from '../geometry/copies.js';
import { drawnTriangles, vertexCountOf } from '../geometry/mesh.js';
import type { Work } from '../lane/budgets.js';
import { type AssetCost, costOf, downloadOf } from '../lane/cost.js';
import { sum } from '../lane/statistics.js';

export interface Timing {
  /** Milliseconds, on a clock that all threads share. */
  readonly start: number;
  readonly ms: number;
  /** Without the time that other processes took from it. */
  readonly cpuMs: number;
}

/** One run of a stage. Those that finish levels run twice in a bake, and so does `write`. */
export interface Span extends Timing {
  readonly stage: Stage;
  /** The store as the stage left it, and the most scratch that the stage held. */
  readonly arenaBytes: number;
  /** Allocated, whether kept or not. */
  readonly heapBytes: number;
}

export interface Measurement extends Timing {
  /** The archetype's name, or the mesh's. */
  readonly archetype: string;
  readonly spans: readonly Span[];
  readonly work: Work;
  readonly cost: AssetCost;
}

export interface MeasuredOutcome extends Outcome {
  readonly measurement?: Measurement;
}

const clock = (): number => Number(process.hrtime.bigint()) / 1e6;

/** Node 20 counts CPU time only for the whole process. That and the clock each bound this thread's from above. */
export function startTimer(): () => Timing {
  const [start, cpu] = [clock(), process.cpuUsage()];
  return () => {
    const { user, system } = process.cpuUsage(cpu);
    const ms = clock() - start;
    return { start, ms, cpuMs: Math.min(ms, (user + system) / 1000) };
  };
}

export function startSpan({ world: { arena } }: Pick<Bake, 'world'>, stage: Stage): () => Span {
  const stopTimer = startTimer();
  const collector = new GCProfiler();
  collector.start();
  arena.scratch.peak = 0;
  const heapBefore = getHeapStatistics().used_heap_size;
  return () => {
    const grown = getHeapStatistics().used_heap_size - heapBefore;
    const freed = collector
      .stop()
      .statistics.map(
        ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      );
    const arenaBytes = arena.store.memory.peak + arena.scratch.peak;
    return { stage, ...stopTimer(), arenaBytes, heapBytes: Math.max(0, grown + sum(freed)) };
  };
}

function workOf(bake: Bake, { levels }: AssetCost): Work {
  const { world } = bake;
  const source = levelAt(bake, SOURCE);
  const emitted = source && drawnTriangles(meshOf(bake, source), copyCounts(copiesOf(bake, source)));
  const pages = world
    .query(['Painted'])
    .map((page) => world.get(page, 'Atlas').level)
    .filter((level) => !world.get(level, 'Level').rejected)
    .map((level) => world.get(level, 'Packed').pageSize);
  return {
    triangles: sum(levels.map(({ triangles }) => triangles)),
    sourceTriangles: designOf(bake).imported?.sourceTriangles ?? emitted,
    texels: sum(pages.map((side) => side * side)),
    vertices: sum(world.query(['Level']).map((level) => vertexCountOf(meshOf(bake, level)))),
  };
}

export async function measureTask(task: Task, world: World): Promise<MeasuredOutcome> {
  const spans: Span[] = [];
  let bake: Bake | undefined;
  const stopTimer = startTimer();
  const outcome = await runTask(task, world, (begun, stage) => {
    bake = begun;
    const stopSpan = startSpan(begun, stage);
    return () => spans.push(stopSpan());
  });
  const timing = stopTimer();
  if (outcome.failure || !bake) return outcome;
  const files = world.read(bake.asset, Files);
  const download = downloadOf([...files.keys()], (path) => files.get(path)?.length ?? 0);
  const { slots, sharedMaps: maps } = describeSlots(bake);
  const cost = costOf(world.read(bake.asset, Assembled), { maps, slots }, download);
  const archetype = world.nameOf(bake.asset);
  return { ...outcome, measurement: { ...timing, archetype, spans, work: workOf(bake, cost), cost } };
}
