// Scores the levels that compete for one index, and keeps the best in place.
import type { ArchetypeGate } from '../../src/authoring/archetype.js';
import type { Likeness } from '../../src/likeness/likeness.js';
import type { Model } from '../../src/model/model.js';
import { pageSourceOf } from '../../src/model/walk.js';
import { Inspection } from '../../src/standard/gates/inspection.js';
import { failsAsALevel } from '../../src/standard/gates/judge.js';
import { likenessScore } from '../../src/standard/gates/likeness.js';
import { draftOf } from '../output/model.js';
import { withBones } from '../output/motion.js';
import { markersUnder } from '../output/nodes.js';
import { applyOwnGate } from '../validate.js';
import { type Bake, designOf } from './bake.js';
import { Tree } from './kept.js';
import { levelAt, setRejected } from './levels.js';

/** Added to the score of a level that breaks another gate. */
export const BROKEN = 100;
/** Taken off the score of a level that keeps materials, which no picture shows the whole worth of. */
const FAVOUR = 0.2;
/** The worst score that earns it: with its author's materials, and on LOD0's page. */
const [KEPT_LIMIT, BORROWED_LIMIT] = [1, 0.8];

/** An archetype's gate may need what a draft lacks, such as its colliders. It then fails whatever the levels are. */
function passes(gate: ArchetypeGate, draft: Model): boolean {
  try {
    return applyOwnGate(gate, draft).outcome === 'pass';
  } catch {
    return false;
  }
}

/** A score of 1 is at the limit of likeness. */
export class Trials {
  best: number;
  least = Infinity;
  /** The best one's. */
  draft?: Model;
  private readonly scores = new Map<number, number>();

  /** `nearer` are the levels before this one, as they were chosen. `isLod0Flawed` is dear, the first time. */
  constructor(
    private readonly bake: Bake,
    readonly index: number,
    private readonly likenessFor: (draft: Model) => Likeness,
    private readonly nearer: readonly Inspection[],
    private readonly isLod0Flawed: () => boolean,
  ) {
    this.best = levelAt(bake, index);
  }

  /** Whether this level fails, in a bake that will be refused whatever is done for it. */
  get isDoomed(): boolean {
    return this.index > 0 && this.least > 1 && this.isLod0Flawed();
  }

  private isBroken(model: Model): boolean {
    const { bake, index, nearer } = this;
    const { recipe, scratch, archetype } = bake;
    const own = model.levels[index];
    const placed = archetype ? { ...model, markers: markersUnder(bake, 0) } : model;
    const moving = designOf(bake).plan.bones ? withBones(bake, placed) : model;
    if (failsAsALevel(new Inspection(moving, recipe.standard, recipe.bevel, index, nearer.at(-1), scratch)))
      return true;
    const lod0 = nearer[0]?.model.levels[0] ?? own;
    const withTrial = { ...placed, levels: model.levels.map((_, at) => nearer[at]?.model.levels[at] ?? own) };
    const without = { ...placed, levels: model.levels.map(() => lod0) };
    return (archetype?.gates ?? []).some((gate) => !passes(gate, withTrial) && passes(gate, without));
  }

  /** The best of some kind that is not known to be broken. */
  bestOf(isWanted: (level: number) => boolean): number | undefined {
    const wanted = [...this.scores].filter(([level, score]) => score < BROKEN && isWanted(level));
    return wanted.sort(([, a], [, b]) => a - b)[0]?.[0];
  }

  /** The best of some kind that is not broken. A fit mends no gate, so one that starts from a broken level is wasted. */
  soundestOf(isWanted: (level: number) => boolean): number | undefined {
    const { scratch } = this.bake;
    for (let level = this.bestOf(isWanted); level; level = this.bestOf(isWanted)) {
      const mark = scratch.mark();
      const isSound = level === this.best || !this.isBroken(draftOf(this.bake, level));
      scratch.release(mark);
      if (isSound) return level;
      this.scores.set(level, Infinity);
    }
    return undefined;
  }

  /** Takes the level if it is the best so far, and returns its score. The other gates are put only to one that may be. */
  enter(level: number): number {
    const { bake, index } = this;
    const { world, recipe, scratch } = bake;
    const mark = scratch.mark();
    const model = draftOf(bake, level);
    const look = likenessScore(this.likenessFor(model), { rig: model, level: index }, recipe.standard);
    const limit = world.holds(level, Tree)
      ? KEPT_LIMIT
      : world.has(level, 'Borrows') && pageSourceOf(model.levels[index]) === 'painted'
        ? BORROWED_LIMIT
        : 0;
    const favoured = look < limit ? look - FAVOUR : look;
    const score = favoured < this.least && this.isBroken(model) ? favoured + BROKEN : favoured;
    scratch.release(mark);
    this.scores.set(level, score);
    setRejected(bake, level, true);
    if (score < this.least) {
      setRejected(bake, this.best, true);
      [this.best, this.least, this.draft] = [level, score, model];
    }
    setRejected(bake, this.best, false);
    return score;
  }
}
