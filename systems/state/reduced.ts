// A lower level in the plainest way: emitted again where an archetype can, then collapsed to its budget.
import { copyCounts, eachPartOnce, expandCopies } from '../../src/geometry/copies.js';
import { drawnTriangles, type Mesh, triangleCountOf } from '../../src/geometry/mesh.js';
import { collapse, TRIANGLES_A_PIECE } from '../../src/geometry/reduce/collapse.js';
import { cardPieces } from '../../src/geometry/reduce/piece-cards.js';
import { shell } from '../../src/geometry/reduce/shell.js';
import { strayOutline } from '../../src/geometry/reduce/unlikeness.js';
import { mix } from '../../src/geometry/scalar.js';
import { findPieces } from '../../src/geometry/topology.js';
import { HLOD } from '../../src/model/kinds.js';
import { isPlant } from '../../src/standard/rules.js';
import { type Bake, designOf } from './bake.js';
import {
  addLevel,
  copiesOf,
  diagonalOf,
  levelAt,
  mergeCopies,
  meshOf,
  methodOf,
  rawMeshOf,
  setMethod,
  storeMesh,
} from './levels.js';
import { emitHlod, emitParts, storeParts } from './parts.js';
import { addRemade, keepTogether } from './remade.js';

/** By level, as shares of the diagonal: the error that no one sees in an import. */
const IMPORT_TOLERANCES = [0, 0.0005, 0.0015];
/** By level: the share of an import's outline that may stray before its loose pieces become cards. */
const STRAY_LIMITS = [0, 0.05, 0.1, 0.35];

/** How far a level strays from an import whose pieces are too many to stay solids. 0 where that is little, or they are not. */
function strayOfPieces(bake: Bake, index: number, budget: number, mesh: Mesh): number {
  const whole = rawMeshOf(bake, levelAt(bake, 0));
  const pieces = bake.archetype || eachPartOnce(whole).length > 1 ? 1 : findPieces(whole, bake.scratch).pieceCount;
  if (pieces === 1 || pieces * TRIANGLES_A_PIECE <= budget) return 0;
  const stray = strayOutline(whole, mesh);
  return stray > STRAY_LIMITS[index] ? stray : 0;
}

/** The collapsed level of an import, or cards for its pieces where those keep its outline better. */
function cardIfLoose(bake: Bake, level: number, collapsed: Mesh): Mesh {
  const { index, budget } = bake.world.get(level, 'Level');
  const stray = strayOfPieces(bake, index, budget, collapsed);
  if (!stray) return collapsed;
  const whole = rawMeshOf(bake, levelAt(bake, 0));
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

export const isEmittedAsCards = (bake: Bake, index: number): boolean =>
  isPlant(designOf(bake).assetClass) && index >= (designOf(bake).plan.cardsFrom ?? HLOD);

/** LOD1 or LOD2. */
export function addReduced(bake: Bake, index: number, budget: number): number {
  const { archetype, recipe, scratch, world, store } = bake;
  const { levels } = designOf(bake);
  const detail = index === 1 ? mix(0.2, 0.35, recipe.quality) + bake.settings.recut : 0;
  const lod0 = levelAt(bake, 0);
  const level = addLevel(bake, index, isEmittedAsCards(bake, index) ? 'cards' : levels, budget, detail);
  if (archetype && levels === 'emit') storeParts(bake, level, emitParts(bake, archetype, detail));
  else storeMesh(bake, level, rawMeshOf(bake, lod0), lod0);

  const copies = copiesOf(bake, level);
  // An archetype's masks live on its vertices, so its flat faces keep theirs.
  const tolerance = archetype ? 0 : IMPORT_TOLERANCES[index] * diagonalOf(bake);
  const options = { budget, copies: copyCounts(copies), lockBorders: index === 1, tolerance };
  const whole = meshOf(bake, level);
  const reduced = collapse(whole, options, scratch);
  const mayBeLoose = archetype && drawnTriangles(whole, options.copies) > budget;
  const joined = mayBeLoose ? keepTogether(bake, reduced, copies, index) : cardIfLoose(bake, level, reduced);
  // Far off, each copy has texels of its own, since what surrounds it is painted there.
  const mesh = store.putMesh(index > 1 ? expandCopies(joined, copies, scratch) : joined);
  if (index > 1) mergeCopies(bake, level, true);
  world.set(level, 'Geometry', { mesh, raw: mesh });
  return level;
}

/** The HLOD as a shell of LOD2, or else as cards for an import's loose pieces. 0 where only pictures can show so many. */
export function addShell(bake: Bake, lod2: number, budget: number): number {
  const { archetype, scratch } = bake;
  const add = (mesh: Mesh): number =>
    triangleCountOf(mesh) && !strayOfPieces(bake, HLOD, budget, mesh)
      ? addRemade(bake, HLOD, 'shell', budget, mesh)
      : 0;
  const coarse = methodOf(bake, lod2) === 'cards' ? undefined : (emitHlod(bake) ?? meshOf(bake, lod2));
  if (archetype) return coarse ? add(shell(coarse, budget, scratch)) : 0;
  // An import's parts move apart, so no shell may join them.
  const skin = coarse && add(collapse(coarse, { budget, copies: eachPartOnce(coarse), lockBorders: false }, scratch));
  return skin || add(cardPieces(rawMeshOf(bake, levelAt(bake, 0)), budget, scratch));
}
