import { crossedCards } from '../src/geometry/cards.js';
import { copyCounts, expandCopies } from '../src/geometry/copies.js';
import { BASE_LAYOUT } from '../src/geometry/emit/vertex.js';
import { drawnTriangles } from '../src/geometry/mesh.js';
import { collapse } from '../src/geometry/reduce/collapse.js';
import { shell } from '../src/geometry/reduce/shell.js';
import { mix } from '../src/geometry/scalar.js';
import { isPlant } from '../src/standard/rules.js';
import { HLOD } from '../src/standard/standard.js';
import { type Bake, designOf } from './state/bake.js';
import { addLevel, copiesOf, drawnMeshOf, levelAt, meshOf, rawMeshOf, storeMesh } from './state/levels.js';
import { emitParts, storeParts } from './state/parts.js';

/** LOD1 or LOD2, never heavier than the level `above`. */
function addLod(bake: Bake, index: number, above: number, ceiling: number): number {
  const { archetype, recipe, scratch, world, store } = bake;
  const { budgets, levels } = designOf(bake);
  const budget = Math.min(budgets[index], ceiling);
  const detail = index === 1 ? mix(0.2, 0.35, recipe.quality) : 0;
  const level = addLevel(bake, index, budget, detail);
  if (archetype && levels === 'emit') storeParts(bake, level, emitParts(bake, archetype, detail));
  else storeMesh(bake, level, rawMeshOf(bake, above), above);
  const copies = copyCounts(copiesOf(bake, level));
  const mesh = store.putMesh(collapse(meshOf(bake, level), { budget, copies, lockBorders: index === 1 }, scratch));
  world.set(level, 'Geometry', { mesh, raw: mesh });
  return level;
}

function addHlod(bake: Bake, lod0: number, lod2: number): void {
  const { budgets, assetClass } = designOf(bake);
  const { scratch } = bake;
  const level = addLevel(bake, HLOD, budgets[HLOD]);
  if (isPlant(assetClass)) {
    bake.world.set(level, 'Cards', {});
    storeMesh(
      bake,
      level,
      crossedCards(drawnMeshOf(bake, lod0), Math.floor(budgets[HLOD] / 2), { layout: BASE_LAYOUT, scratch }),
    );
  } else
    storeMesh(
      bake,
      level,
      shell(expandCopies(meshOf(bake, lod2), copiesOf(bake, lod2), scratch), budgets[HLOD], scratch),
    );
}

/** Makes the lower levels: emitted again where the archetype can, then collapsed to their budgets. */
export function decimate(bake: Bake): void {
  const drawn = (level: number): number => drawnTriangles(meshOf(bake, level), copyCounts(copiesOf(bake, level)));
  const lod0 = levelAt(bake, 0);
  const lod1 = addLod(bake, 1, lod0, drawn(lod0));
  addHlod(bake, lod0, addLod(bake, 2, lod1, drawn(lod1)));
}
