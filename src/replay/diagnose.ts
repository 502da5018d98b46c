import { NARROWED_BEVELS, type Stage, UNBEVELLED_EDGES } from '../ecs/ring.js';
import { causesOf } from './causes.js';
import { type Finding, findingsOf } from './findings.js';
import type { Offender, Offenders } from './offenders.js';
import type { DumpStep, Evidence } from './read.js';
import { levelName, type State, stateBefore } from './state.js';

export interface TimelineStep {
  readonly family: string;
  readonly seed: number;
  readonly stage: Stage;
  /** Null for the whole asset. */
  readonly level: string | null;
  readonly entity: number;
  readonly vertices: number;
  readonly triangles: number;
  readonly warnings: readonly string[];
  readonly hash: string;
  readonly failure: string | null;
  /** From the start of its asset to the end of the stage. */
  readonly ms: number;
}

export interface Diagnosis {
  readonly id: string;
  readonly engineVersion: string;
  /** The code that the bake failed with. */
  readonly failure: string;
  readonly message: string;
  /** The stage that noticed, or that was running. */
  readonly stoppedIn: Stage | null;
  /** Null where the first stage is the invalid one. */
  readonly lastAccepted: Stage | null;
  /** The stage that did the damage. Null where the bake never began. */
  readonly firstInvalid: Stage | null;
  /** The code of what that stage did, which a later failure may only follow from. */
  readonly damage: string;
  readonly basis: Finding['basis'];
  readonly evidence: string;
  /** LOD0, LOD1, LOD2, HLOD or source; null for the whole asset. */
  readonly level: string | null;
  readonly part: string | null;
  readonly island: number | null;
  /** The file and line in the user's code that threw, or that called what threw. */
  readonly location: string | null;
  readonly stack: string;
  readonly offenders: { readonly what: string; readonly count: number; readonly listed: readonly Offender[] } | null;
  readonly causes: readonly string[];
  /** The other gates that failed, each traced to its stage. */
  readonly alsoFailed: readonly {
    readonly code: string;
    readonly level: string | null;
    readonly stage: Stage | null;
  }[];
  /** The asset's steps. */
  readonly timeline: readonly TimelineStep[];
  /** The first invalid step's place in the timeline, or its length where the stage never finished. */
  readonly invalidStep: number;
  /** The worker's steps on the assets before it. */
  readonly earlier: readonly TimelineStep[];
}

/** What the files are drawn from. */
export interface Scene {
  readonly before?: State;
  readonly after?: State;
  readonly offenders?: Offenders;
}

const WARNINGS = [
  [NARROWED_BEVELS, 'bevels narrowed'],
  [UNBEVELLED_EDGES, 'edges left sharp'],
] as const;

export function timelineStep(step: DumpStep): TimelineStep {
  const { family, seed, stage, entity, vertices, triangles, ms } = step;
  return {
    family,
    seed,
    stage,
    level: levelName(step.level),
    entity,
    vertices,
    triangles,
    warnings: WARNINGS.filter(([flag]) => step.warnings & flag).map(([, text]) => text),
    hash: step.hash.toString(16).padStart(8, '0'),
    failure: step.failure === 'none' ? null : step.failure,
    ms,
  };
}

function locationOf({ dump: { stack, sources } }: Evidence): string | null {
  for (const frame of stack.split('\n').filter((line) => /^\s+at /.test(line))) {
    const file = sources.find(({ path }) => frame.includes(`${path}:`));
    if (file) return `${file.path}:${Number.parseInt(frame.split(`${file.path}:`)[1], 10)}`;
  }
  return null;
}

/** Reads only the dump, and runs none of the code that it names. */
export function diagnose(evidence: Evidence): { diagnosis: Diagnosis; scene: Scene } {
  const { dump, recipe, steps } = evidence;
  const [first, ...others] = findingsOf(evidence);
  const { state, offenders } = first.inspect();
  const [worst] = offenders?.listed ?? [];
  const diagnosis: Diagnosis = {
    id: recipe.id,
    engineVersion: dump.engineVersion,
    failure: dump.code,
    message: dump.message,
    stoppedIn: (dump.stage || null) as Stage | null,
    lastAccepted: steps.slice(0, first.at).findLast(({ stage }) => stage !== first.stage)?.stage ?? null,
    firstInvalid: first.stage ?? null,
    damage: first.code,
    basis: first.basis,
    evidence: first.evidence,
    level: levelName(first.level),
    part: worst?.part ?? null,
    island: worst?.island ?? null,
    location: locationOf(evidence),
    stack: dump.stack,
    offenders: offenders?.count ? { what: offenders.what, count: offenders.count, listed: offenders.listed } : null,
    causes: causesOf(first.code, first.stage, recipe.source.kind === 'mesh'),
    alsoFailed: others
      .filter(({ basis }) => basis !== 'recorded')
      .map(({ code, level, stage }) => ({ code, level: levelName(level), stage: stage ?? null })),
    timeline: steps.map(timelineStep),
    invalidStep: first.at,
    earlier: (dump.steps.slice(0, dump.firstStep) as DumpStep[]).map(timelineStep),
  };
  return {
    diagnosis,
    scene: { before: stateBefore(evidence, Math.max(0, first.level), first.at), after: state, offenders },
  };
}
