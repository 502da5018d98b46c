// The ways in which a level can be made, from the one that keeps most to the one that keeps least.
import type { LevelMethod } from '../../src/ecs/components.js';
import { Local } from '../../src/ecs/world.js';
import { once } from '../../src/formats/once.js';
import { eachPartOnce, selectParts } from '../../src/geometry/copies.js';
import { boundsOf } from '../../src/geometry/measure.js';
import { type Mesh, TAG_SLOT, triangleCountOf } from '../../src/geometry/mesh.js';
import { collapse } from '../../src/geometry/reduce/collapse.js';
import { envelope } from '../../src/geometry/reduce/envelope.js';
import { countFoliage, thinFoliage } from '../../src/geometry/reduce/foliage.js';
import { Joiner } from '../../src/geometry/reduce/joiner.js';
import { collapseOnUvs, type UvCollapse } from '../../src/geometry/reduce/on-uvs.js';
import { refit } from '../../src/geometry/reduce/refit.js';
import { type CardOptions, splitByTag, withCards } from '../../src/geometry/reduce/with-cards.js';
import { BakeError } from '../../src/io/errors.js';
import { HLOD } from '../../src/model/kinds.js';
import type { PartNode } from '../../src/model/model.js';
import { triangleCountOfLevel } from '../../src/model/walk.js';
import { LIKENESS_PIXELS } from '../../src/standard/rules.js';
import { withoutHidden } from '../../src/texture/hidden.js';
import { type Bake, importOf } from './bake.js';
import { addKeptLevel, Tree } from './kept.js';
import { addLevel, levelAt, storeMesh } from './levels.js';

/** Adds a level, or gives 0 where this way cannot reach the budget. */
export type Attempt = () => number;

/** On a level: the ways that are left, should it not look right. */
export const Untried = new Local<readonly Attempt[]>('attempts');

/** A lower level of a larger source starts from LOD0. */
const DENSE_TRIANGLES = 20_000;
/** A level with more of the source's triangles than this would nearly double the file, unless it shared their vertices. */
const SHARING_SHARE = 0.4;
/** The share of a budget that goes to cards, where there are cards and solids. */
const [FOLIAGE_SHARE, PATCH_SHARE] = [0.65, 0.3];
/** Times the budget: the mesh on which hidden triangles are looked for. */
const FINER = 5;
const ENVELOPE_CELLS = 56;
/** In pixels of the level's likeness pictures: the gap to the source that the eye would see. */
const SEEN_GAP = 1;

function startOf(bake: Bake, index: number): PartNode {
  const own = importOf(bake)
    .trees.slice(0, index + 1)
    .findLast(Boolean) as PartNode;
  const lod0 = index > 0 && levelAt(bake, 0);
  const isDense = triangleCountOfLevel({ node: own }) > DENSE_TRIANGLES;
  return lod0 && isDense && bake.world.holds(lod0, Tree) ? bake.world.read(lod0, Tree) : own;
}

/** On the author's own coordinates and materials. */
export function keptAttempts(bake: Bake, index: number, budget: number): Attempt[] {
  const start = startOf(bake, index);
  const triangles = triangleCountOfLevel({ node: start });
  const add = (method: LevelMethod, tree?: PartNode): number =>
    tree ? addKeptLevel(bake, index, method, budget, tree) : 0;
  if (triangles <= budget) return [() => add('kept', start)];
  const collapsed = (options: Omit<UvCollapse, 'budget'>, from = start): PartNode | undefined =>
    triangleCountOfLevel({ node: from }) <= budget ? from : collapseOnUvs(from, { ...options, budget });
  const foliage = countFoliage(start);
  const room = Math.max(FOLIAGE_SHARE * budget, budget - (triangles - foliage.triangles));
  const shares = [...new Set([room / foliage.triangles, room / (2 * foliage.cards)])].filter((share) => share < 1);
  const variants: Omit<UvCollapse, 'budget'>[] = [
    ...(index > 0 && budget > SHARING_SHARE * triangles ? [{ vertices: 'shared', normalWeight: 0.1 } as const] : []),
    { vertices: 'moved', normalWeight: 0.1 },
    { vertices: 'moved', normalWeight: 0.02 },
  ];
  return [
    ...shares.map((share) => () => add('thin', collapsed(variants[0], thinFoliage(start, share)))),
    ...variants.map((options) => () => add('collapse', collapsed(options))),
  ];
}

/** Unwrapped, and painted from the source. */
export function rebakedAttempts(bake: Bake, index: number, budget: number): Attempt[] {
  const { world, store, scratch } = bake;
  const { repaired, slots, groups, hasLook, kept } = importOf(bake);
  const gapOf = (): number => (SEEN_GAP * boundsOf(repaired().mesh.positions).diagonal) / LIKENESS_PIXELS[index];
  const solid = (share: number, mesh = repaired().mesh): Mesh =>
    collapse(mesh, { budget: Math.floor(share * budget), copies: eachPartOnce(mesh), lockBorders: index < 2 }, scratch);
  const add = (method: LevelMethod, mesh: Mesh | undefined, trim = 0): number => {
    if (!mesh?.indices.length) return 0;
    const level = addLevel(bake, index, method, budget);
    storeMesh(bake, level, mesh);
    world.set(level, 'Level', { trim });
    world.set(level, 'Bevelled', {});
    return level;
  };
  // A card cannot be glass, and shows what lies behind it.
  const isSeen = (slot: number): boolean => !(hasLook && slots[slot].factors.transmission);
  const cards = (options: Partial<CardOptions>, source = repaired().mesh): Mesh | undefined =>
    withCards(
      splitByTag(source, TAG_SLOT, isSeen, scratch)[0],
      { budget, arrangement: 'cloud', groupOfPart: [...groups.keys()], ...options },
      scratch,
    );
  const isLeaf = (slot: number): boolean =>
    hasLook && Boolean(slots[slot].factors.alphaCutoff || slots[slot].factors.blended);
  const leavesAsCards = (): number => {
    const [leaves, rest] = splitByTag(repaired().mesh, TAG_SLOT, isLeaf, scratch);
    return triangleCountOf(rest) ? add('cards', cards({ solid: solid(1 - FOLIAGE_SHARE, rest) }, leaves)) : 0;
  };
  const method = index === HLOD ? 'shell' : 'collapse';
  const seen = once(() => {
    const fine = solid(FINER);
    const [occluders] = splitByTag(fine, TAG_SLOT, (slot) => isSeen(slot) && !isLeaf(slot), scratch);
    return store.mesh(store.putMesh(withoutHidden(fine, occluders, scratch)));
  });
  const fitted = (coarse: Mesh): Mesh => (triangleCountOf(coarse) ? refit(coarse, seen(0), scratch) : coarse);
  const outer = (share: number): Mesh => fitted(solid(share, seen(0)));
  // Each part gets one skin, in which no triangle is spent where its pieces cross.
  const united = (): Mesh => {
    const skins = [...groups.keys()]
      .map((part) => selectParts(seen(0), (other) => other === part, scratch))
      .filter(triangleCountOf)
      .map((part) => envelope(part, ENVELOPE_CELLS, scratch));
    const all = new Joiner(
      skins.reduce((sum, skin) => sum + triangleCountOf(skin), 0),
      [],
      scratch,
    );
    for (const skin of skins) all.add(skin);
    return fitted(solid(1, all.mesh()));
  };
  const plain = kept ? [() => add(method, solid(1))] : [];
  if (index === 0) return plain;
  const whole = index > 1 ? [() => add(method, outer(1)), ...plain] : [...plain, () => add(method, outer(1))];
  return [
    ...whole,
    ...(slots.some((_, slot) => isLeaf(slot)) ? [leavesAsCards] : []),
    ...(index > 1 ? [() => add(method, united())] : []),
    () => add(method, outer(1), gapOf()),
    () => add('cards', cards({ solid: outer(1 - PATCH_SHARE), gap: gapOf() }), gapOf()),
    () => add('cards', cards({})),
    ...(index === HLOD ? [() => add('cards', cards({ arrangement: 'stack' }))] : []),
  ];
}

/** Makes a kept import's level in the first way that reaches its budget. */
export function addFirstAttempt(bake: Bake, index: number, budget: number): number {
  const kept = keptAttempts(bake, index, budget);
  const attempts = [...kept, ...rebakedAttempts(bake, index, budget)];
  for (const [at, attempt] of attempts.entries()) {
    const level = attempt();
    if (!level) continue;
    const isOwn = index > 0 && at < kept.length && importOf(bake).trees[index] !== undefined;
    bake.world.set(level, 'Level', { isAuthors: Number(isOwn) });
    // Nothing can look more like the source than the source, and an author's own level is theirs to judge.
    const isFinal =
      isOwn || (bake.world.holds(level, Tree) && bake.world.read(level, Tree) === importOf(bake).trees[0]);
    if (!isFinal) bake.world.attach(level, Untried, attempts.slice(at + 1));
    return level;
  }
  throw new BakeError('empty', `nothing of it is left in ${budget} triangles; give a --class with a larger budget`);
}
