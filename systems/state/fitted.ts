// A painted far level, fitted to LOD0's pictures.
import { TAG_SLOT, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { cornerTangents } from '../../src/geometry/tangents.js';
import { fitLevel } from '../../src/likeness/fit.js';
import type { Reference } from '../../src/likeness/reference.js';
import { LIKENESS_PIXELS } from '../../src/standard/rules.js';
import { bleedAgain } from '../../src/texture/page.js';
import { materialReader } from '../output/materials.js';
import { canvasOf } from '../paint.js';
import type { Attempt } from './attempts.js';
import type { Bake } from './bake.js';
import { diagonalOf, drawnMeshOf, indexOf, methodOf } from './levels.js';
import { isClipped } from './materials.js';
import { atlasPageOf } from './pages.js';
import { addRemade, constraintOf } from './remade.js';
import { MARGINAL, tryOthers } from './search.js';
import { BROKEN, type Trials } from './trials.js';

/** The score above which each is made. */
const EFFORTS = [
  { above: 0.7, rounds: 4 },
  { above: 0.84, rounds: 12 },
  { above: 0.94, rounds: 24 },
  { above: 1, rounds: 48 },
];
/** A fit that leaves more than this share of the score has stalled. */
const STALLED = 0.95;
/** No longer fit brings a stalled score this high under the limit. */
const OUT_OF_REACH = 1.6;

function fit(bake: Bake, level: number, reference: Reference, rounds: number, moves: boolean): void {
  const { world, store, scratch } = bake;
  const canvas = canvasOf(bake, level);
  const { mesh, normals, uvs } = canvas;
  const far = {
    ...{ positions: mesh.positions, indices: mesh.indices, normals, uvs },
    materials: materialReader(bake)(level),
    materialOf: (triangle: number): number => mesh.tags[triangle * TAG_STRIDE + TAG_SLOT],
    constrain: moves ? constraintOf(bake, mesh) : undefined,
  };
  fitLevel(far, reference, LIKENESS_PIXELS[indexOf(bake, level)], rounds);
  if (moves) world.set(level, 'Packed', { tangents: store.put(cornerTangents(mesh, normals, uvs, scratch)) });
  bleedAgain(world.get(atlasPageOf(bake, level), 'Painted'), canvas);
}

/** Fits the trials' best level for longer and longer, while it is not good enough. Each fit is of a copy, which competes. */
export function fitBest(
  bake: Bake,
  trials: Trials,
  reference: () => Reference,
  finish: (level: number, twin?: number) => number,
  waiting: readonly Attempt[],
): void {
  const { world, scratch } = bake;
  const { index } = trials;
  const fitted = new Set<number>();
  const fitCopy = (level: number, rounds: number, moves: boolean, leastTrim = 0): [level: number, isSound: boolean] => {
    const { budget, trim } = world.get(level, 'Level');
    const mark = scratch.mark();
    const copy = addRemade(bake, index, methodOf(bake, level), budget, drawnMeshOf(bake, level), trim || leastTrim);
    if (world.has(level, 'Untiled')) world.set(copy, 'Untiled', {});
    fit(bake, finish(copy, fitted.has(level) ? undefined : level), reference(), rounds, moves);
    fitted.add(copy);
    scratch.release(mark);
    return [copy, trials.enter(copy) < BROKEN];
  };
  // After a refusal it is known where the usual start leads.
  let hasStalled = bake.settings.search > 0 && trials.least > 1;
  for (const [effort, { above, rounds }] of EFFORTS.entries()) {
    if ((effort > 0 || trials.least >= BROKEN) && trials.isDoomed) return;
    if (effort === 1) tryOthers(bake, trials, waiting, finish);
    // Only a level with a page of its own can be fitted. One that keeps materials gives way only when it is marginal.
    const painted = atlasPageOf(bake, trials.best)
      ? trials.best
      : trials.bestOf((level) => atlasPageOf(bake, level) > 0);
    if (!painted || trials.least <= (painted === trials.best ? above : Math.max(above, MARGINAL))) return;
    const before = trials.least;
    if (hasStalled && before % BROKEN > OUT_OF_REACH && !bake.settings.search) return;
    // Moves can turn a thin solid inside out. A cut-out has two sides, and its alpha can be fitted too.
    const start = (hasStalled && trials.soundestOf((level) => isClipped(bake, level))) || painted;
    const [moved, isSound] = fitCopy(start, rounds, true, hasStalled ? diagonalOf(bake) : 0);
    // Moves also stretch its islands, which only an HLOD's may be, so it is laid out again.
    if (!isSound) fitCopy(moved, rounds / 2, false);
    if (trials.least === before && !hasStalled) fitCopy(painted, rounds / 2, false);
    hasStalled = trials.least > STALLED * before;
  }
}
