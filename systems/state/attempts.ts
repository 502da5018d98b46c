// The order in which the ways to make a level are tried: from the one that keeps most to the one that keeps least.
import { Local } from '../../src/ecs/world.js';
import { copyCounts } from '../../src/geometry/copies.js';
import { drawnTriangles } from '../../src/geometry/mesh.js';
import { BakeError } from '../../src/io/errors.js';
import { HLOD } from '../../src/model/kinds.js';
import { isPlant } from '../../src/standard/rules.js';
import { type Bake, designOf } from './bake.js';
import { Tree } from './kept.js';
import { keptWays } from './kept-ways.js';
import { copiesOf, levelAt, meshOf, setRejected } from './levels.js';
import { addFromFinishedLod0 } from './on-page.js';
import { rebakedWays } from './rebaked.js';
import { addReduced, addShell, isEmittedAsCards } from './reduced.js';

export interface Attempt {
  /** Ways of one kind fail alike. */
  readonly kind: 'kept' | 'own' | 'solid' | 'cards';
  /** Adds a level, or gives 0 where this way cannot reach the budget. */
  readonly add: () => number;
  /**
   * It is tried only where the way before looked best but was `broken`, or where the best is `marginal`. One for an `unfit`
   * level waits until a first fit has left the best marginal, unless that is desperate or its kind is promising.
   */
  readonly when?: 'broken' | 'marginal' | 'unfit';
}

/** On a level: the ways that are left, should it not look right. */
export const Untried = new Local<readonly Attempt[]>('attempts');

/** Of LOD0's triangles: what LOD1 tries first, where its budget is more. A mesh that is nearly fit for LOD2 stays whole. */
const LOD1_SHARES = [0.4, 0.7];
/** More cards than this leave each too few texels. */
const MOST_CARD_TRIANGLES = 700;

const ofKind = (kind: Attempt['kind'], ...ways: (() => number)[]): Attempt[] => ways.map((add) => ({ kind, add }));

function trianglesAt(bake: Bake, index: number): number {
  const level = levelAt(bake, index);
  return drawnTriangles(meshOf(bake, level), copyCounts(copiesOf(bake, level)));
}

function importAttempts(bake: Bake, index: number, budget: number): Attempt[] {
  const { plain, outer, leaves, united, trimmed, patched, cloud, stack } = rebakedWays(bake, index, budget);
  const whole = designOf(bake).imported?.kept ? [plain] : [];
  if (index === 0) return ofKind('solid', ...whole);
  return [
    ...ofKind('own', ...(index > 1 ? [outer, ...whole] : [...whole, outer])),
    ...ofKind('cards', leaves),
    ...ofKind('solid', ...(index > 1 ? [united] : []), trimmed, patched),
    ...ofKind('cards', cloud, ...(index === HLOD ? [stack] : [])),
  ];
}

function farAttempts(bake: Bake, index: number, budget: number, own: () => number): Attempt[] {
  const { outer, trimmed, patched, patchedFrom, cloud, crossed, stack } = rebakedWays(bake, index, budget);
  const cards = ofKind(
    'cards',
    ...(budget > MOST_CARD_TRIANGLES ? [] : [cloud]),
    ...(index === HLOD ? [stack, crossed] : []),
  );
  if (index === HLOD && isPlant(designOf(bake).assetClass)) return [...cards, ...ofKind('solid', patched)];
  // With LOD2's triangles, a made thing looks better as its own solids, fitted, than with more of it on cards.
  const when = index < HLOD && designOf(bake).surface === 'hard' ? 'unfit' : undefined;
  return [
    ...ofKind('solid', outer),
    { kind: 'solid', add: trimmed, when: 'broken' },
    ...ofKind('own', () => own() && patchedFrom(own())),
    ...[...ofKind('solid', patched), ...cards].map((attempt): Attempt => ({ ...attempt, when })),
  ];
}

function lod1Attempts(bake: Bake, budget: number): Attempt[] {
  const { route, budgets } = designOf(bake);
  const reduced = ofKind('own', () => addReduced(bake, 1, budget));
  const collapsed = (...mosts: number[]): Attempt[] =>
    ofKind('kept', ...mosts.map((most) => () => addFromFinishedLod0(bake, most)));
  if (isEmittedAsCards(bake, 1)) return reduced;
  const untiled = (): number => {
    const level = addReduced(bake, 1, budget);
    bake.world.set(level, 'Untiled', {});
    return level;
  };
  // On tiles the masks carry the look, and the archetype's own vertices hold those best.
  if (route === 'shared') return [...reduced, ...collapsed(budget), { kind: 'solid', add: untiled, when: 'marginal' }];
  const limit = (share: number): number =>
    Math.min(budget, Math.max(2 * budgets[2], Math.ceil(share * trianglesAt(bake, 0))));
  const mosts = new Set(LOD1_SHARES.map(limit));
  return [...collapsed(...mosts), ...reduced, ...(mosts.has(budget) ? [] : collapsed(budget))];
}

function attemptsAt(bake: Bake, index: number, budget: number): Attempt[] {
  const { imported } = designOf(bake);
  const rest = imported ? importAttempts(bake, index, budget) : [];
  if (imported?.kept) return [...ofKind('kept', ...keptWays(bake, index, budget)), ...rest];
  // Any other way would move its border.
  if (bake.archetype?.ground && index < HLOD) return ofKind('own', () => addReduced(bake, index, budget));
  if (bake.archetype?.ground) return ofKind('own', () => addShell(bake, levelAt(bake, 2), budget));
  if (index === 1) return [...lod1Attempts(bake, budget), ...(designOf(bake).route === 'baked' ? rest : [])];
  let own = 0;
  const addOwn = (): number => {
    own = index === HLOD ? addShell(bake, levelAt(bake, 2), budget) : addReduced(bake, index, budget);
    return own;
  };
  return [...ofKind('own', addOwn), ...(imported ? rest : farAttempts(bake, index, budget, () => own))];
}

/** No level but the HLOD is heavier than the one before. */
function budgetAt(bake: Bake, index: number): number {
  const own = Math.ceil((index > 0 ? bake.settings.budgets : 1) * designOf(bake).budgets[index]);
  return Math.min(own, index > 0 && index < HLOD ? trianglesAt(bake, index - 1) : Infinity);
}

/**
 * The level that `decimate` made. The level before may since have been made in another way: a lighter one has this made
 * again, and a heavier one gives its other ways more room.
 */
export function firstAttemptAt(bake: Bake, index: number): number {
  const { world } = bake;
  const first = levelAt(bake, index);
  if (!world.holds(first, Untried)) return first;
  const [had, budget] = [world.get(first, 'Level').budget, budgetAt(bake, index)];
  if (had < budget) world.attach(first, Untried, attemptsAt(bake, index, budget));
  if (had <= budget) return first;
  setRejected(bake, first, true);
  return addFirstAttempt(bake, index);
}

/** Makes a level in the first way that reaches its budget. */
export function addFirstAttempt(bake: Bake, index: number): number {
  const { world } = bake;
  const { imported } = designOf(bake);
  const budget = budgetAt(bake, index);
  const attempts = attemptsAt(bake, index, budget);
  for (const [at, { kind, add }] of attempts.entries()) {
    const level = add();
    if (!level) continue;
    const isOwn = index > 0 && kind === 'kept' && Boolean(imported?.kept && imported.trees[index]);
    world.set(level, 'Level', { isAuthors: Number(isOwn) });
    // Nothing can look more like the source than the source, and an author's own level is theirs to judge.
    const isSource = world.holds(level, Tree) && world.read(level, Tree) === imported?.trees[0];
    if (!(isOwn || isSource)) world.attach(level, Untried, attempts.slice(at + 1));
    return level;
  }
  throw new BakeError('empty', `nothing of it is left in ${budget} triangles; give a --class with a larger budget`);
}
