// The ways in which a level can be made again from the original, to be unwrapped and painted.
import type { LevelMethod } from '../../src/ecs/components.js';
import { Local } from '../../src/ecs/world.js';
import { once } from '../../src/formats/once.js';
import { eachPartOnce, selectParts } from '../../src/geometry/copies.js';
import { boundsOf } from '../../src/geometry/measure.js';
import { type Mesh, TAG_SLOT, triangleCountOf } from '../../src/geometry/mesh.js';
import { collapse } from '../../src/geometry/reduce/collapse.js';
import { envelope } from '../../src/geometry/reduce/envelope.js';
import { Joiner } from '../../src/geometry/reduce/joiner.js';
import { refit } from '../../src/geometry/reduce/refit.js';
import { type CardOptions, splitByTag, withCards } from '../../src/geometry/reduce/with-cards.js';
import { HLOD } from '../../src/model/kinds.js';
import { LIKENESS_PIXELS } from '../../src/standard/rules.js';
import { withoutHidden } from '../../src/texture/hidden.js';
import type { Bake } from './bake.js';
import { meshOf, methodOf } from './levels.js';
import { originalOf } from './original.js';
import { addRemade } from './remade.js';

/** The share of a budget that goes to cards, where there are cards and solids. */
export const FOLIAGE_SHARE = 0.65;
/** By level: the share that goes to cards for what the solids have lost. */
const PATCH_SHARES = [0, 0.15, 0.15, 0.3];
/** Times the budget: the mesh on which hidden triangles are looked for. */
const FINER = 5;
const ENVELOPE_CELLS = 56;
/** In pixels of the level's likeness pictures: the gap to the source that the eye would see, and that a card fills. */
const [SEEN_GAP, PATCHED_GAP] = [1, 0.6];

/** On an archetype's asset: the original, collapsed part of the way to LOD2. An import's HLOD looks worse for going on from there. */
const Halfway = new Local<Mesh>('halfway mesh');

/** Each adds a level, or gives 0 where it has nothing to offer. */
export function rebakedWays(bake: Bake, index: number, budget: number) {
  const { world, asset, store, scratch } = bake;
  const { mesh: whole, groupOfPart, isGlass, isLeaf } = originalOf(bake, index);
  const pixel = (): number => boundsOf(whole().positions).diagonal / LIKENESS_PIXELS[index];
  const start = (): Mesh => (index > 1 && world.holds(asset, Halfway) ? world.read(asset, Halfway) : whole());
  const solid = (share: number, mesh = start()): Mesh =>
    collapse(mesh, { budget: Math.floor(share * budget), copies: eachPartOnce(mesh), lockBorders: index < 2 }, scratch);
  const add = (method: LevelMethod, mesh: Mesh | undefined, trim = 0): number =>
    addRemade(bake, index, method, budget, mesh, trim);
  // A card cannot be glass, and shows what lies behind it.
  const cards = (options: Partial<CardOptions>, source = whole()): Mesh | undefined =>
    withCards(
      splitByTag(source, TAG_SLOT, isGlass, scratch)[1],
      { budget, arrangement: 'cloud', groupOfPart, ...options },
      scratch,
    );
  const eachGroup = (mesh: Mesh, change: (group: Mesh) => Mesh): Mesh => {
    const meshes = [...new Set(groupOfPart)]
      .map((group) => selectParts(mesh, (part) => groupOfPart[part] === group, scratch))
      .filter(triangleCountOf)
      .map(change);
    const all = new Joiner(
      meshes.reduce((sum, own) => sum + triangleCountOf(own), 0),
      meshes[0]?.layout ?? [],
      scratch,
    );
    for (const own of meshes) all.add(own);
    return all.mesh();
  };
  // What a door hides shows when it opens, so each group hides only its own.
  const seen = once(() => {
    const unhidden = (group: Mesh): Mesh =>
      withoutHidden(group, splitByTag(group, TAG_SLOT, (slot) => isGlass(slot) || isLeaf(slot), scratch)[1], scratch);
    const finer = solid(FINER);
    if (index === 2 && bake.archetype) world.attach(asset, Halfway, store.mesh(store.putMesh(finer)));
    return store.mesh(store.putMesh(eachGroup(finer, unhidden)));
  });
  const fitted = (coarse: Mesh): Mesh => (triangleCountOf(coarse) ? refit(coarse, seen(0), scratch) : coarse);
  const outer = once((share: number): Mesh => store.mesh(store.putMesh(fitted(solid(share, seen(0))))));
  const patched = (body: (share: number) => Mesh, gap: number): number =>
    add('cards', cards({ solid: body(1 - PATCH_SHARES[index]), gap: gap * pixel() }));
  // An archetype's own level is better left whole, with fewer cards.
  const withRoomForCards = (share: number, mesh: Mesh): Mesh =>
    triangleCountOf(mesh) <= ((1 + share) / 2) * budget ? mesh : solid(share, mesh);
  const method = index === HLOD ? 'shell' : 'collapse';
  return {
    /** All of it, collapsed. */
    plain: (): number => add(method, solid(1)),
    /** Only what can be seen gets triangles. */
    outer: (): number => add(method, outer(1)),
    /** Each group gets one skin, in which no triangle is spent where its pieces cross. */
    united: (): number =>
      add(
        method,
        fitted(
          solid(
            1,
            eachGroup(seen(0), (group) => envelope(group, ENVELOPE_CELLS, scratch)),
          ),
        ),
      ),
    trimmed: (): number => add(method, outer(1), SEEN_GAP * pixel()),
    /** Solids, with cards for the struts and twigs that they lose. */
    patched: (): number => patched(outer, SEEN_GAP),
    patchedFrom: (level: number): number =>
      methodOf(bake, level) === 'cards'
        ? 0
        : patched((share) => withRoomForCards(share, meshOf(bake, level)), PATCHED_GAP),
    leaves: (): number => {
      const [leaves, rest] = splitByTag(whole(), TAG_SLOT, isLeaf, scratch);
      const isMixed = triangleCountOf(rest) && triangleCountOf(leaves);
      return isMixed ? add('cards', cards({ solid: solid(1 - FOLIAGE_SHARE, rest) }, leaves)) : 0;
    },
    cloud: (): number => add('cards', cards({})),
    crossed: (): number => add('cards', cards({ arrangement: 'crossed' })),
    stack: (): number => add('cards', cards({ arrangement: 'stack' })),
  };
}
