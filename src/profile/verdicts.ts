// A slow bake says nothing of how an asset runs, so each has a verdict of its own.
import type { Comparison } from './compare.js';
import type { Overrun } from './overruns.js';
import { type FailedAsset, UNREADABLE } from './sample.js';

export const SIDES = ['runtime', 'bake'] as const;
export type Side = (typeof SIDES)[number];

export interface Verdict {
  readonly passed: boolean;
  /** How many of each count against it. */
  readonly failed: number;
  readonly overruns: number;
  readonly regressions: number;
}

/** Null where there was nothing to judge. */
export type Verdicts = Readonly<Record<Side, Verdict | null>>;

export interface Findings {
  readonly failed: readonly FailedAsset[];
  readonly overruns: readonly Overrun[];
  readonly comparison: Comparison | null;
}

/** Those that bear on one side. */
export function findingsOn(side: Side, { failed, overruns, comparison }: Findings) {
  const isOwn = (isOfBake: boolean): boolean => isOfBake === (side === 'bake');
  const regressions = comparison?.changes.filter(({ verdict }) => verdict === 'regression') ?? [];
  return {
    failed: failed.filter(({ code }) => isOwn(code !== UNREADABLE)),
    overruns: overruns.filter(({ stage }) => isOwn(stage !== null)),
    regressions: regressions.filter(({ stage, figure }) => isOwn(stage !== null || figure === 'arenaMB')),
  };
}

export function verdictsOf(findings: Findings, isMeasured: Readonly<Record<Side, boolean>>): Verdicts {
  const verdictOn = (side: Side): Verdict | null => {
    const { failed, overruns, regressions } = findingsOn(side, findings);
    const passed = failed.length + overruns.length + regressions.length === 0;
    if (passed && !isMeasured[side]) return null;
    return { passed, failed: failed.length, overruns: overruns.length, regressions: regressions.length };
  };
  return { runtime: verdictOn('runtime'), bake: verdictOn('bake') };
}
