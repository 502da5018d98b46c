import { crossedCards } from '../src/geometry/cards.js';
import { type Copies, copyCounts, eachPartOnce, expandCopies } from '../src/geometry/copies.js';
import { BASE_LAYOUT } from '../src/geometry/emit/vertex.js';
import { impostor } from '../src/geometry/impostor.js';
import { drawnTriangles, type Mesh, meshWith, triangleCountOf } from '../src/geometry/mesh.js';
import { collapse, TRIANGLES_A_PIECE } from '../src/geometry/reduce/collapse.js';
import { cardPieces } from '../src/geometry/reduce/piece-cards.js';
import { reattach } from '../src/geometry/reduce/reattach.js';
import { shell } from '../src/geometry/reduce/shell.js';
import { strayOutline } from '../src/geometry/reduce/unlikeness.js';
import { mix } from '../src/geometry/scalar.js';
import { findPieces } from '../src/geometry/topology.js';
import { HLOD } from '../src/model/kinds.js';
import { type Box, boxOf } from '../src/model/merged-mesh.js';
import { groundHeight } from '../src/standard/gates/measure/floating.js';
import { isPlant } from '../src/standard/rules.js';
import { addFirstAttempt, rebakedAttempts, Untried } from './state/attempts.js';
import { type Bake, designOf } from './state/bake.js';
import {
  addLevel,
  copiesOf,
  drawnMeshOf,
  levelAt,
  meshOf,
  methodOf,
  rawMeshOf,
  setMethod,
  storeMesh,
} from './state/levels.js';
import { emitHlod, emitParts, storeParts } from './state/parts.js';

/** By level, as shares of the diagonal: the gap that counts as contact, and the error that no one sees in an import. */
const CONTACT_GAPS = [0, 1 / 128, 1 / 64];
const IMPORT_TOLERANCES = [0, 0.0005, 0.0015];
/** By level: the share of an import's outline that may stray before its loose pieces become cards. */
const STRAY_LIMITS = [0, 0.05, 0.1, 0.35];

/** How far a level strays from an import whose pieces are too many to stay solids. 0 where that is little, or they are not. */
function strayOfPieces(bake: Bake, level: number, mesh: Mesh): number {
  const { index, budget } = bake.world.get(level, 'Level');
  const whole = rawMeshOf(bake, levelAt(bake, 0));
  const pieces = bake.archetype || eachPartOnce(whole).length > 1 ? 1 : findPieces(whole, bake.scratch).pieceCount;
  if (pieces === 1 || pieces * TRIANGLES_A_PIECE <= budget) return 0;
  const stray = strayOutline(whole, mesh);
  return stray > STRAY_LIMITS[index] ? stray : 0;
}

/** The collapsed level of an import, or cards for its pieces where those keep its outline better. */
function cardIfLoose(bake: Bake, level: number, collapsed: Mesh): Mesh {
  const stray = strayOfPieces(bake, level, collapsed);
  if (!stray) return collapsed;
  const whole = rawMeshOf(bake, levelAt(bake, 0));
  const { index, budget } = bake.world.get(level, 'Level');
  const cards = cardPieces(whole, budget, bake.scratch);
  const cardStray = strayOutline(whole, cards);
  if (Math.min(stray, cardStray) > STRAY_LIMITS[index]) {
    const warning = `its loose pieces are too many for LOD${index}'s ${budget} triangles; give a --class with a larger budget`;
    designOf(bake).imported?.warnings.push(warning);
  }
  if (cardStray >= stray) return collapsed;
  setMethod(bake, level, 'cards');
  return cards;
}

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
  const isCards = isPlant(assetClass) && index >= (plan.cardsFrom ?? HLOD);
  const level = addLevel(bake, index, isCards ? 'cards' : levels, budget, detail);
  if (archetype && levels === 'emit') storeParts(bake, level, emitParts(bake, archetype, detail));
  else storeMesh(bake, level, rawMeshOf(bake, above), above);

  const copies = copiesOf(bake, level);
  // An archetype's masks live on its vertices, so its flat faces keep theirs.
  const tolerance = archetype ? 0 : IMPORT_TOLERANCES[index] * frame.diagonal;
  const options = { budget, copies: copyCounts(copies), lockBorders: index === 1, tolerance };
  const whole = meshOf(bake, level);
  const reduced = collapse(whole, options, scratch);
  const mayBeLoose = archetype && triangleCountOf(reduced) < triangleCountOf(whole);
  const mesh = store.putMesh(
    mayBeLoose ? keepTogether(bake, reduced, copies, frame, index) : cardIfLoose(bake, level, reduced),
  );
  world.set(level, 'Geometry', { mesh, raw: mesh });
  return level;
}

/** A shell, or else cards for an import's loose pieces. Undefined where only pictures can show so many. */
function solidHlod(bake: Bake, level: number, lod2: number): Mesh | undefined {
  const { budget } = bake.world.get(level, 'Level');
  if (methodOf(bake, lod2) !== 'cards') {
    const coarse = emitHlod(bake) ?? drawnMeshOf(bake, lod2);
    // An import's parts move apart, so no shell may join them.
    const options = { budget, copies: eachPartOnce(coarse), lockBorders: false };
    const skin = bake.archetype ? shell(coarse, budget, bake.scratch) : collapse(coarse, options, bake.scratch);
    if (!strayOfPieces(bake, level, skin)) return skin;
  }
  const cards = cardPieces(rawMeshOf(bake, levelAt(bake, 0)), budget, bake.scratch);
  return strayOfPieces(bake, level, cards) ? undefined : cards;
}

function addHlod(bake: Bake, lod0: number, lod2: number): void {
  const { budgets, assetClass, imported } = designOf(bake);
  const { scratch } = bake;
  const budget = budgets[HLOD];
  const level = addLevel(bake, HLOD, 'shell', budget);
  const isSolid = (imported?.groups.length ?? 0) > 1 || (!isPlant(assetClass) && assetClass !== 'fauna');
  const solid = isSolid && solidHlod(bake, level, lod2);
  if (solid) storeMesh(bake, level, solid);
  else {
    setMethod(bake, level, 'cards');
    const cardsOf = assetClass === 'fauna' ? impostor : crossedCards;
    const cards = cardsOf(drawnMeshOf(bake, lod0), Math.floor(budget / 2), { layout: BASE_LAYOUT, scratch });
    storeMesh(bake, level, cards);
  }
}

/** Makes the lower levels: emitted again where the archetype can, then collapsed to their budgets. */
export function decimate(bake: Bake): void {
  const { imported, budgets } = designOf(bake);
  const lod0 = levelAt(bake, 0);
  if (imported?.kept) {
    for (const index of [1, 2, HLOD]) {
      const above = index === HLOD ? Infinity : triangleCountOf(meshOf(bake, levelAt(bake, index - 1)));
      addFirstAttempt(bake, index, Math.min(budgets[index], above));
    }
    return;
  }
  const frame = boxOf(drawnMeshOf(bake, lod0));
  const lod1 = addLod(bake, 1, lod0, frame);
  addHlod(bake, lod0, addLod(bake, 2, lod1, frame));
  for (const index of imported ? [1, 2, HLOD] : []) {
    const level = levelAt(bake, index);
    bake.world.attach(level, Untried, rebakedAttempts(bake, index, bake.world.get(level, 'Level').budget));
  }
}
