// Which of the ways to make a level are worth trying, given how the last ones did.
import type { Attempt } from './attempts.js';
import type { Bake } from './bake.js';
import { BROKEN, type Trials } from './trials.js';

/** Of the limit. Other cameras than the gate's give other figures, so a level that barely passes is not good enough. */
export const GOOD = 0.58;
/** Near enough to the limit for a dear way to be tried, and so far over it that even a hopeless one is. */
export const [MARGINAL, DESPERATE] = [0.85, 1.2];
/** With each way that has been tried, a little less will do. */
const PATIENCE = 0.04;
/** A way that scores this many times the best shows that the rest of its kind will not help. */
const HOPELESS = 1.7;
/** One within this many times a marginal best shows that the next of its kind may win, and should not wait for a fit. */
const PROMISING = 1.1;

/** Returns the ways that wait for a fit. */
export function tryOthers(
  bake: Bake,
  trials: Trials,
  attempts: readonly Attempt[],
  finish: (level: number) => number,
): Attempt[] {
  const waiting: Attempt[] = [];
  const givenUp = new Set<Attempt['kind']>();
  const scores = new Map<Attempt['kind'], number>();
  let [tried, last] = [0, 0];
  for (const { kind, add, when } of attempts) {
    if (trials.least <= GOOD + PATIENCE * tried || (trials.least >= BROKEN && tried > 0 && trials.isDoomed)) break;
    const maySkip = !(bake.settings.search && trials.least > 1);
    if (maySkip && givenUp.has(kind) && trials.least < DESPERATE) continue;
    if (when === 'marginal' && trials.least < MARGINAL) continue;
    if (maySkip && when === 'broken' && !(last > BROKEN && last - BROKEN < trials.least)) continue;
    const isPromising = trials.least >= MARGINAL && (scores.get(kind) ?? Infinity) < PROMISING * trials.least;
    if (maySkip && when === 'unfit' && trials.least < DESPERATE && !isPromising) {
      waiting.push({ kind, add, when: 'marginal' });
      continue;
    }
    const mark = bake.scratch.mark();
    const level = add();
    last = level ? trials.enter(finish(level)) : 0;
    bake.scratch.release(mark);
    if (last % BROKEN > HOPELESS * trials.least) givenUp.add(kind);
    if (!level) continue;
    scores.set(kind, last);
    tried++;
  }
  return waiting;
}
