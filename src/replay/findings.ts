// Traces each sign of trouble in a dump back to a step.

import type { Stage } from '../ecs/ring.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import type { Measure } from '../standard/gates/gate.js';
import { TEXTURE_GATES } from '../standard/gates/textures.js';
import { findCorruption } from './corruption.js';
import { measurableFrom, StepInspector } from './gates.js';
import { type Offenders, shown } from './offenders.js';
import type { DumpStep, Evidence } from './read.js';
import { levelName, levelOfStep, PROGRESS, remakingOf, type State, stateAfter, stateOf } from './state.js';
import { heaviestPart, suspectsOf } from './suspects.js';

export interface Finding {
  readonly code: string;
  /** Absent where the bake stopped before its first stage. */
  readonly stage?: Stage;
  readonly level: number;
  /** The step, among the asset's. One past the last where the stage never finished. */
  readonly at: number;
  /** How the stage is known: from the ring or the cursor, by measuring the states again, or from what the gate reads. */
  readonly basis: 'recorded' | 'recomputed' | 'inferred';
  readonly evidence: string;
  /** Searched only for the finding that is reported. */
  readonly inspect: () => { state?: State; offenders?: Offenders };
}

/** What can bring a bake down before its own gate is reached. */
const UNJUDGED_CAUSES: readonly (readonly [gate: string, failures: readonly string[]])[] = [
  ['triangle-budget', ['arena-full', 'atlas-full', 'timeout', 'worker-died', 'degenerate']],
  ['degenerate', ['non-finite', 'exception', 'atlas-full']],
];

function failedStep(evidence: Evidence): Finding | undefined {
  const at = evidence.steps.findIndex(({ failure }) => failure !== 'none');
  if (at < 0) return undefined;
  const step = evidence.steps[at];
  const inspect = () => {
    const state = stateAfter(evidence, step);
    return { state, offenders: state && findCorruption(state, evidence.dump.partNames) };
  };
  const text = `The check after ${step.stage} failed${at ? ', and every check before it passed' : ''}.`;
  return { code: step.failure, stage: step.stage, level: step.level, at, basis: 'recorded', evidence: text, inspect };
}

function stoppedStage(evidence: Evidence): Finding {
  const { dump, steps } = evidence;
  const stage = (dump.stage || undefined) as Stage | undefined;
  const seconds = (Math.max(0, dump.ms - (steps.at(-1)?.ms ?? 0)) / 1000).toFixed(1);
  const text = stage
    ? `The worker had been in ${stage} for ${seconds} s, and never finished it.`
    : 'The bake stopped before its first stage, while its code was loading.';
  const inspect = () => ({ state: stage && stateOf(evidence, Math.max(0, dump.level), stage) });
  return { code: dump.code, stage, level: dump.level, at: steps.length, basis: 'recorded', evidence: text, inspect };
}

function offendersOf(evidence: Evidence, inspector: StepInspector, code: string, step: DumpStep, { culprit }: Measure) {
  const { partNames } = evidence.dump;
  const state = stateAfter(evidence, step);
  if (code === 'triangle-budget' || code === 'lod-order')
    return { state, offenders: state && heaviestPart(state, partNames) };
  // These blame what LOD0 has and the level or the colliders lack.
  const blamed = code === 'keeps-outline' ? evidence.steps.findLast((other) => levelOfStep(other) === 0) : step;
  const inspected = blamed && inspector.inspect(blamed);
  const offenders = inspected && suspectsOf(code, inspected, culprit, partNames);
  return {
    state,
    offenders:
      offenders && blamed !== step ? { ...offenders, what: 'of LOD0 that the level lost', triangles: [] } : offenders,
  };
}

/** Walks back from a level's last state for as long as the gate fails. A fault that a stage mended is not the cause. */
function traceGate(evidence: Evidence, inspector: StepInspector, code: string, level: number): Finding | undefined {
  const from = measurableFrom(evidence, code);
  if (!from) return undefined;
  const last = Math.max(PROGRESS[from], PROGRESS.mask);
  // What became of a level that was rejected is no cause.
  const remade = PROGRESS[from] < PROGRESS.refine && remakingOf(evidence, level);
  const history = remade
    ? [remade]
    : evidence.steps.filter(
        (step) => levelOfStep(step) === level && PROGRESS[step.stage] >= PROGRESS[from] && PROGRESS[step.stage] <= last,
      );
  // A gate on the mesh alone reads the same until the mesh is replaced.
  const onMeshAlone = PROGRESS[from] <= PROGRESS.bevel;
  const changes = history.filter((step, at) => !onMeshAlone || step.mesh < 0 || step.mesh !== history[at - 1]?.mesh);
  let first: { step: DumpStep; measure: Measure } | undefined;
  let sound = '';
  for (const step of changes.toReversed()) {
    const measure = inspector.measure(code, step);
    if (measure?.passes) sound = `${shown([measure.figure])} after ${step.stage}, but `;
    if (!measure || measure.passes) break;
    first = { step, measure };
  }
  if (!first) return undefined;
  const { step, measure } = first;
  const figures = `${sound}${shown([measure.figure])} after ${step.stage}; the limit is ${measure.limit}`;
  return {
    code,
    stage: step.stage,
    level: step.level,
    at: evidence.steps.indexOf(step),
    basis: 'recomputed',
    evidence: `Measured again on ${levelName(level)} as each stage left it, ${code} reads ${figures}.`,
    inspect: () => offendersOf(evidence, inspector, code, step, measure),
  };
}

/** For a gate that cannot be measured again: the stage that made what it reads. */
function inferGate(evidence: Evidence, code: string, level: number): Finding | undefined {
  const readsMaps = TEXTURE_GATES.some((gate) => gate.code === code) || code.startsWith('texture-');
  const maker = measurableFrom(evidence, code) ?? (readsMaps ? 'paint' : 'emit');
  const readsLevel = readsMaps || code.startsWith('likeness') || measurableFrom(evidence, code);
  const own = (step: DumpStep): boolean => step.level === level || step.level < 0;
  const made = (step: DumpStep): boolean => PROGRESS[step.stage] === PROGRESS[maker];
  const remade = readsLevel && PROGRESS[maker] < PROGRESS.refine ? remakingOf(evidence, level) : undefined;
  const step = remade ?? evidence.steps.find((other) => made(other) && own(other)) ?? evidence.steps.find(made);
  if (!step) return undefined;
  return {
    code,
    stage: step.stage,
    level,
    at: evidence.steps.indexOf(step),
    basis: 'inferred',
    evidence: `${code} cannot be measured again from a dump. It reads what ${step.stage} made.`,
    inspect: () => ({ state: stateAfter(evidence, step) }),
  };
}

/** Earliest first, and never empty. What was measured comes before what was inferred. */
export function findingsOf(evidence: Evidence): Finding[] {
  const { dump, recipe, steps } = evidence;
  const inspector = new StepInspector(evidence);
  const judged = dump.gates.map(({ code, subject }) => {
    const level = Math.max(
      0,
      LEVEL_NAMES.findIndex((name) => subject.startsWith(name)),
    );
    return traceGate(evidence, inspector, code, level) ?? inferGate(evidence, code, level);
  });
  const bevelled = (level: number): boolean => steps.some((step) => step.stage === 'bevel' && step.level === level);
  const unjudged = UNJUDGED_CAUSES.filter(
    ([code, failures]) => failures.includes(dump.code) && !recipe.standard.warnings.includes(code),
  ).flatMap(([code]) =>
    // The bevel clears away triangles with no area, so they count only after it.
    LEVEL_NAMES.map((_, level) =>
      code === 'degenerate' && !bevelled(level) ? undefined : traceGate(evidence, inspector, code, level),
    ),
  );
  const direct = failedStep(evidence) ?? (judged.some(Boolean) ? undefined : stoppedStage(evidence));
  const isInferred = ({ basis }: Finding): number => Number(basis === 'inferred');
  return [direct, ...judged, ...unjudged]
    .filter((finding) => finding !== undefined)
    .sort((a, b) => isInferred(a) - isInferred(b) || a.at - b.at);
}
