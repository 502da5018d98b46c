import { once } from '../src/formats/once.js';
import { kernelMemory } from '../src/kernels/memory.js';
import { Likeness } from '../src/likeness/likeness.js';
import { Reference } from '../src/likeness/reference.js';
import { MaterialUploader } from '../src/likeness/upload.js';
import { HLOD, LEVEL_NAMES } from '../src/model/kinds.js';
import type { Model } from '../src/model/model.js';
import { drawsOf, pageSourceOf } from '../src/model/walk.js';
import { Inspection } from '../src/standard/gates/inspection.js';
import { failsAsALevel } from '../src/standard/gates/judge.js';
import { likenessScore } from '../src/standard/gates/likeness.js';
import { LIKENESS_PIXELS } from '../src/standard/rules.js';
import { type Source, uploadLook } from '../src/texture/source.js';
import { bevel } from './bevel.js';
import { mask } from './mask.js';
import { draftOf } from './output/model.js';
import { pack } from './pack.js';
import { paintFrom, sourceOf } from './paint.js';
import { smooth } from './smooth.js';
import { firstAttemptAt, Untried } from './state/attempts.js';
import { type Bake, designOf } from './state/bake.js';
import { shareFarPage, takeSidesOfLod2 } from './state/far-page.js';
import { fitBest } from './state/fitted.js';
import { indexOf, levelAt, occlusionReach } from './state/levels.js';
import { keepOnlyPages } from './state/pages.js';
import { GOOD, tryOthers } from './state/search.js';
import { paintedLod0 } from './state/stand-in.js';
import { Trials } from './state/trials.js';
import { copyPageOfTwin } from './state/twin-page.js';
import { unwrap } from './unwrap.js';

/** What a far level may lose by sharing the other's material. */
const SLIGHTLY = 0.01;

/** Gives each of LOD0's forms when it is first asked for, which is once LOD0 has been chosen. They share their uploaded maps. */
function formsOfLod0(bake: Bake) {
  const uploader = new MaterialUploader();
  const painted = once(() => draftOf(bake, paintedLod0(bake)));
  return {
    likeness: once((isTiled: boolean) => {
      const rig = isTiled ? draftOf(bake, levelAt(bake, 0)) : painted(0);
      return new Likeness({ rig, level: 0 }, { uploader, album: bake.album });
    }),
    reference: once(() => new Reference(painted(0), uploader, bake.scratch)),
    source: once((): Source => {
      const parts = drawsOf(painted(0).levels[0]).map(() => 0);
      return uploadLook({ reference: painted(0), parts, glass: [] }, occlusionReach(bake), uploader, bake.scratch);
    }),
  };
}

/**
 * Draws each level beside what it stands for. One that does not look right is made in other ways, and the best is fitted
 * to LOD0's pictures. Lower levels with our surfaces are painted here, from LOD0.
 */
export function refine(bake: Bake): void {
  const { world, recipe, scratch } = bake;
  const { imported, plan, finish: look } = designOf(bake);
  const start = kernelMemory().mark();
  const lod0 = formsOfLod0(bake);
  const ownSource = once(() => sourceOf(bake));
  const nearer: Inspection[] = [];
  // With a flaw in LOD0 the bake is refused, whatever the other levels are. A draft has no bones to judge a skin by.
  const isFlawed = once(() => !plan.bones && failsAsALevel(nearer[0]));
  for (const index of LEVEL_NAMES.keys()) {
    const source = index > 0 && 'surfaces' in look ? lod0.source : ownSource;
    const finish = (level: number, twin?: number): number => {
      const mark = scratch.mark();
      for (const system of [bevel, smooth, unwrap, pack, mask]) {
        system(bake);
        scratch.release(mark);
      }
      if (index === HLOD) takeSidesOfLod2(bake, level);
      if (twin) copyPageOfTwin(bake, level, twin);
      paintFrom(
        bake,
        (other) => other === level,
        () => source(0),
      );
      return level;
    };
    const before = scratch.mark();
    const first = finish(firstAttemptAt(bake, index));
    scratch.release(before);
    const ofSource =
      index === 0 &&
      imported &&
      once(
        () => new Likeness({ rig: imported.reference, level: 0 }, { shapeOnly: !imported.hasLook, album: bake.album }),
      );
    const likenessFor = (rig: Model): Likeness =>
      ofSource ? ofSource(0) : lod0.likeness(pageSourceOf(rig.levels[index]) === 'tiles');
    const trials = world.holds(first, Untried)
      ? new Trials(bake, index, likenessFor, nearer, () => isFlawed(0))
      : undefined;
    if (trials) {
      trials.enter(first);
      const waiting = tryOthers(bake, trials, world.read(first, Untried), finish);
      if (index > 0) fitBest(bake, trials, () => lod0.reference(0), finish, waiting);
    }
    const level = levelAt(bake, index);
    const rig = trials?.draft ?? draftOf(bake, level);
    nearer.push(
      new Inspection(rig, recipe.standard, recipe.bevel, index, nearer.at(-1), scratch, { atlas: recipe.atlas }),
    );
    // Drawn now, since what a trial takes of the scratch memory is given back.
    if (index === 0) nearer[0].outlines;
    else world.set(level, 'Error', { pixels: likenessFor(rig).errorOf({ rig, level: index }, LIKENESS_PIXELS[index]) });
  }
  shareFarPage(bake, (level) => {
    const subject = { rig: draftOf(bake, level), level: indexOf(bake, level) };
    const before = likenessScore(
      lod0.likeness(false),
      { ...subject, rig: nearer[subject.level].model },
      recipe.standard,
    );
    return likenessScore(lod0.likeness(false), subject, recipe.standard) <= Math.max(GOOD, before + SLIGHTLY);
  });
  keepOnlyPages(bake, start);
}
