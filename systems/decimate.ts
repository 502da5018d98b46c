import { crossedCards } from '../src/geometry/cards.js';
import { type Copies, copyCounts, expandCopies } from '../src/geometry/copies.js';
import { BASE_LAYOUT } from '../src/geometry/emit/vertex.js';
import { impostor } from '../src/geometry/impostor.js';
import { drawnTriangles, type Mesh, meshWith, triangleCountOf } from '../src/geometry/mesh.js';
import { collapse } from '../src/geometry/reduce/collapse.js';
import { reattach } from '../src/geometry/reduce/reattach.js';
import { shell } from '../src/geometry/reduce/shell.js';
import { mix } from '../src/geometry/scalar.js';
import { groundHeight } from '../src/standard/gates/measure/floating.js';
import { type Box, boxOf } from '../src/standard/gates/measure/merged-mesh.js';
import { isPlant } from '../src/standard/rules.js';
import { HLOD } from '../src/standard/standard.js';
import { type Bake, designOf } from './state/bake.js';
import { addLevel, copiesOf, drawnMeshOf, levelAt, meshOf, rawMeshOf, storeMesh } from './state/levels.js';
import { emitHlod, emitParts, storeParts } from './state/parts.js';

/** By level, as shares of the diagonal: the gap that counts as contact, and the error that no one sees in an import. */
const CONTACT_GAPS = [0, 1 / 128, 1 / 64];
const IMPORT_TOLERANCES = [0, 0.0005, 0.0015];

/** The mesh with any piece that has come loose put back. A copy follows its original. */
function keepTogether({ scratch }: Bake, mesh: Mesh, copies: Copies, frame: Box, index: number): Mesh {
  const options = { gap: CONTACT_GAPS[index] * frame.diagonal, ground: groundHeight(frame) };
  const positions = reattach(expandCopies(mesh, copies, scratch), options, scratch);
  return meshWith(mesh, { positions: positions.subarray(0, mesh.positions.length) });
}

/** LOD1 or LOD2, never heavier than the level `above`. `frame` is LOD0's bounds. */
function addLod(bake: Bake, index: number, above: number, frame: Box): number {
  const { archetype, recipe, scratch, world, store } = bake;
  const { budgets, levels, plan, assetClass } = designOf(bake);
  const budget = Math.min(budgets[index], drawnTriangles(meshOf(bake, above), copyCounts(copiesOf(bake, above))));
  const detail = index === 1 ? mix(0.2, 0.35, recipe.quality) : 0;
  const level = addLevel(bake, index, budget, detail);
  if (isPlant(assetClass) && index >= (plan.cardsFrom ?? HLOD)) world.set(level, 'Cards', {});
  if (archetype && levels === 'emit') storeParts(bake, level, emitParts(bake, archetype, detail));
  else storeMesh(bake, level, rawMeshOf(bake, above), above);

  const copies = copiesOf(bake, level);
  // An archetype's masks live on its vertices, so its flat faces keep theirs.
  const tolerance = archetype ? 0 : IMPORT_TOLERANCES[index] * frame.diagonal;
  const options = { budget, copies: copyCounts(copies), lockBorders: index === 1, tolerance };
  const whole = meshOf(bake, level);
  const reduced = collapse(whole, options, scratch);
  const mayBeLoose = archetype && triangleCountOf(reduced) < triangleCountOf(whole);
  const mesh = store.putMesh(mayBeLoose ? keepTogether(bake, reduced, copies, frame, index) : reduced);
  world.set(level, 'Geometry', { mesh, raw: mesh });
  return level;
}

function addHlod(bake: Bake, lod0: number, lod2: number): void {
  const { budgets, assetClass } = designOf(bake);
  const { scratch } = bake;
  const budget = budgets[HLOD];
  const level = addLevel(bake, HLOD, budget);
  if (isPlant(assetClass) || assetClass === 'fauna') {
    bake.world.set(level, 'Cards', {});
    const cardsOf = isPlant(assetClass) ? crossedCards : impostor;
    const cards = cardsOf(drawnMeshOf(bake, lod0), Math.floor(budget / 2), { layout: BASE_LAYOUT, scratch });
    storeMesh(bake, level, cards);
  } else storeMesh(bake, level, shell(emitHlod(bake) ?? drawnMeshOf(bake, lod2), budget, scratch));
}

/** Makes the lower levels: emitted again where the archetype can, then collapsed to their budgets. */
export function decimate(bake: Bake): void {
  const lod0 = levelAt(bake, 0);
  const frame = boxOf(drawnMeshOf(bake, lod0));
  const lod1 = addLod(bake, 1, lod0, frame);
  addHlod(bake, lod0, addLod(bake, 2, lod1, frame));
}
