// From samples to each stage's figures, beside its budgets.
import { STAGES, type Stage } from '../ecs/ring.js';
import type { Lane } from '../lane/budgets.js';
import { allowance, MEGABYTE } from '../lane/lane.js';
import { groupBy, highest, median, most, quantile, sum } from '../lane/statistics.js';
import type { Span } from './measure.js';
import type { Sample } from './sample.js';

/** By the clock, over the warm bakes, but for `cpuMs` and `warmUpMs`, which are medians. */
export interface Times {
  readonly medianMs: number;
  readonly p95Ms: number;
  readonly worstMs: number;
  readonly totalMs: number;
  readonly cpuMs: number;
  /** Null where there was no warm-up. */
  readonly warmUpMs: number | null;
  /** The asset whose median is highest. */
  readonly worstAsset: string;
}

export interface StageProfile extends Times {
  readonly stage: Stage;
  /** Of the time of all the warm bakes, from 0 to 1. */
  readonly share: number;
  readonly budgetMs: number;
  /** The figure that `budgetMs` limits. */
  readonly budgetOn: 'cpuMs' | 'medianMs';
  readonly arenaPeakBytes: number;
  readonly arenaBudgetBytes: number;
  readonly heapBytesPerVertex: number;
  readonly heapBudgetPerVertex: number;
}

export interface BakeProfile {
  readonly assets: number;
  /** Warm ones. */
  readonly bakes: number;
  /** The whole bake, timed apart from its stages. */
  readonly bake: Times;
  readonly slowestStage: Stage;
  readonly stages: readonly StageProfile[];
}

export const spansOf = ({ spans }: Sample, stage: Stage): Span[] => spans.filter((span) => span.stage === stage);
export const totalIn = (sample: Sample, stage: Stage, field: 'ms' | 'cpuMs' | 'heapBytes'): number =>
  sum(spansOf(sample, stage).map((span) => span[field]));
export const warmOf = (samples: readonly Sample[]): Sample[] => samples.filter(({ warmUp }) => !warmUp);

function timesOf(samples: readonly Sample[], read: (sample: Sample, field: 'ms' | 'cpuMs') => number): Times {
  const clocked = (some: readonly Sample[]): number[] => some.map((sample) => read(sample, 'ms'));
  const warm = warmOf(samples);
  const cold = samples.filter(({ warmUp }) => warmUp);
  const times = clocked(warm);
  const byAsset = Array.from(
    groupBy(warm, ({ id }) => id),
    ([id, own]) => ({ id, ms: median(clocked(own)) }),
  );
  return {
    medianMs: median(times),
    p95Ms: quantile(times, 0.95),
    worstMs: most(times),
    totalMs: sum(times),
    cpuMs: median(warm.map((sample) => read(sample, 'cpuMs'))),
    warmUpMs: cold.length ? median(clocked(cold)) : null,
    worstAsset: highest(byAsset, ({ ms }) => ms).id,
  };
}

/** `scale` is how many times slower this machine is than the reference. There must be a warm sample. */
export function profileBakes(samples: readonly Sample[], lane: Lane, scale: number): BakeProfile {
  const warm = warmOf(samples);
  const bake = timesOf(samples, (sample, field) => sample[field]);
  const perVertex = (bytesOf: (sample: Sample) => number): number =>
    median(warm.map((sample) => bytesOf(sample) / sample.work.vertices));
  const stages = STAGES.map((stage): StageProfile => {
    const { ms, time, arenaMB, heapBytesPerVertex, heap } = lane.stages[stage];
    const times = timesOf(samples, (sample, field) => totalIn(sample, stage, field));
    return {
      stage,
      ...times,
      share: times.totalMs / bake.totalMs,
      budgetMs: ms ?? scale * median(warm.map(({ work }) => allowance(time, work))),
      budgetOn: ms === undefined ? 'cpuMs' : 'medianMs',
      arenaPeakBytes: most(warm.flatMap((sample) => spansOf(sample, stage).map(({ arenaBytes }) => arenaBytes))),
      arenaBudgetBytes: arenaMB * MEGABYTE,
      heapBytesPerVertex: perVertex((sample) => totalIn(sample, stage, 'heapBytes')),
      heapBudgetPerVertex: heapBytesPerVertex ?? perVertex(({ work }) => allowance(heap, work) * MEGABYTE),
    };
  });
  return {
    assets: new Set(warm.map(({ id }) => id)).size,
    bakes: warm.length,
    bake,
    slowestStage: highest(stages, ({ share }) => share).stage,
    stages,
  };
}
