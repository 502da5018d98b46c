import { once } from '../src/formats/once.js';
import { vertexCountOf } from '../src/geometry/mesh.js';
import { borrowing } from '../src/kernels/memory.js';
import { floatsIn } from '../src/kernels/scratch.js';
import { Likeness, type Subject } from '../src/likeness/likeness.js';
import { MOST_POLISHED_VERTICES, POLISH_VIEWS, polish } from '../src/likeness/polish.js';
import { HLOD, LEVEL_NAMES } from '../src/model/kinds.js';
import type { Model } from '../src/model/model.js';
import { Inspection } from '../src/standard/gates/inspection.js';
import { failsAsALevel } from '../src/standard/gates/judge.js';
import { likenessScore } from '../src/standard/gates/likeness.js';
import { LIKENESS_PIXELS } from '../src/standard/rules.js';
import { mask } from './mask.js';
import { draftOf } from './output/model.js';
import { pack } from './pack.js';
import { paintFrom, sourceOf } from './paint.js';
import { smooth } from './smooth.js';
import { Untried } from './state/attempts.js';
import { type Bake, designOf } from './state/bake.js';
import { Tree } from './state/kept.js';
import { diagonalOf, levelAt, meshOf, methodOf, setRejected } from './state/levels.js';
import { unwrap } from './unwrap.js';

/** Of the limit. Other cameras than the gate's give other figures, so a level that barely passes is not good enough. */
const GOOD = 0.55;
/** Taken off the score of a level that has its author's materials, which no picture shows the whole worth of. */
const KEPT_FAVOUR = 0.2;
/** A far shell that is still this near the limit is worth some seconds more. */
const MARGINAL = 0.8;
/** Added to the score of a level that breaks another gate. */
const BROKEN = 100;

/** Scores the level that is now at `index`: 1 is at the limit of likeness. */
function scorer(bake: Bake, index: number, likeness: Likeness): () => number {
  const { world, recipe, scratch } = bake;
  const inspect = (model: Model, at: number, finer?: Inspection): Inspection =>
    new Inspection(model, recipe.standard, recipe.bevel, at, finer, scratch);
  const lod0 = index > 0 ? inspect(draftOf(bake, 0), 0) : undefined;
  // Drawn now, since what a later score takes of the scratch memory is given back.
  lod0?.views;
  return () => {
    const mark = scratch.mark();
    const model = draftOf(bake, index);
    const score = likenessScore(likeness, { rig: model, level: index }, recipe.standard);
    const isBroken = failsAsALevel(inspect(model, index, lod0));
    scratch.release(mark);
    return score + (isBroken ? BROKEN : 0) - (score < 1 && world.holds(levelAt(bake, index), Tree) ? KEPT_FAVOUR : 0);
  };
}

/** Moves the HLOD's vertices by eye, and puts them back unless the gate agrees that it is better. */
function polishShell(bake: Bake, score: () => number, before: number): void {
  const { scratch } = bake;
  const level = levelAt(bake, HLOD);
  const mesh = methodOf(bake, level) === 'shell' && meshOf(bake, level);
  if (!mesh || vertexCountOf(mesh) > MOST_POLISHED_VERTICES) return;
  const start = floatsIn(scratch, mesh.positions);
  const likeness = new Likeness({ rig: draftOf(bake, 0), level: 0 }, false, POLISH_VIEWS);
  const wrong = (): number =>
    likeness.difference({ rig: draftOf(bake, HLOD), level: HLOD }, LIKENESS_PIXELS[HLOD]).share;
  // The first comparison keeps LOD0's pictures, so its memory is not given back.
  wrong();
  polish(mesh.positions, diagonalOf(bake) / LIKENESS_PIXELS[HLOD], () => borrowing(wrong));
  if (score() >= before) mesh.positions.set(start);
}

/** Draws each level beside what it stands for. One that does not look right is made in other ways, and the best is kept. */
export function refine(bake: Bake): void {
  const { world, scratch } = bake;
  const { imported } = designOf(bake);
  const source = once(() => sourceOf(bake));
  const againstLod0 = once(() => new Likeness({ rig: draftOf(bake, 0), level: 0 } satisfies Subject));
  for (const index of LEVEL_NAMES.keys()) {
    let best = levelAt(bake, index);
    const attempts = world.holds(best, Untried) ? world.read(best, Untried) : [];
    if (!(imported && attempts.length)) continue;
    const likeness = index ? againstLod0(0) : new Likeness({ rig: imported.reference, level: 0 }, !imported.hasLook);
    const scoreNow = scorer(bake, index, likeness);
    let least = scoreNow();
    for (const attempt of attempts) {
      if (least <= GOOD) break;
      const mark = scratch.mark();
      setRejected(bake, best, true);
      const level = attempt();
      for (const system of [smooth, unwrap, pack, mask]) system(bake);
      paintFrom(bake, () => source(0));
      scratch.release(mark);
      const score = level ? scoreNow() : Infinity;
      if (score < least) [best, least] = [level, score];
      else if (level) setRejected(bake, level, true);
      setRejected(bake, best, false);
    }
    if (index === HLOD && least > MARGINAL && least < BROKEN) polishShell(bake, scoreNow, least);
  }
}
