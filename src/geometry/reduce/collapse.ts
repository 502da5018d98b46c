import type { Scratch } from '../../kernels/scratch.js';
import { selectParts } from '../copies.js';
import { joinMeshes } from '../emit/combine.js';
import { boundsOf, facePlanes } from '../measure.js';
import { drawnTriangles, type Mesh, TAG_PART, TAG_STRIDE, triangleCountOf } from '../mesh.js';
import { findPieces } from '../topology.js';
import { Joiner } from './joiner.js';
import { rescue } from './rescue.js';
import { type CollapseOptions, collapseInRounds, drawnBorderEdges, type Reduction } from './rounds.js';
import { thin } from './thin.js';

export type { CollapseOptions } from './rounds.js';

/** A mesh over this many times its budget is first thinned to half as many, within a share of its diagonal. */
const DENSE = 8;
const THINNING_ERROR = 2e-4;
/** A part may have fallen apart if it kept less of its area than this, or if more handles than this were cut. */
const KEPT_AREA = 0.85;
const FEW_CUTS = 8;
/** With fewer than this for each, a part's pieces cannot even be boxes. */
export const TRIANGLES_A_PIECE = 12;

/**
 * Reduces any mesh to the budget, keeping its outline, borders, creases, slot borders and locked vertices as far as
 * the budget goes. A closed, manifold mesh stays so.
 */
export function collapse(mesh: Mesh, options: CollapseOptions, scratch: Scratch): Mesh {
  const most = Math.min(triangleCountOf(mesh), Math.floor(options.budget));
  const result = new Joiner(most, mesh.layout, scratch);
  const mark = scratch.mark();
  const source = thinIfDense(mesh, options, scratch);
  const reduction = collapseWithoutWaste(source, options, scratch);
  addBestOfEachPart(result, source, reduction, options, scratch);
  scratch.release(mark);
  return result.mesh();
}

/** Parts are spared only while they leave the rest this share of the budget. */
const LEAST_LEFT = 0.35;

/**
 * The same, but the `spared` parts stay as they are. By error alone, a small round thing on a large rough one would be flattened.
 * Where they would take too much of the budget, only the cheapest stays, which has least to lose.
 */
export function collapseSparing(
  mesh: Mesh,
  spared: ReadonlySet<number>,
  options: CollapseOptions,
  scratch: Scratch,
): Mesh {
  if (!spared.size) return collapse(mesh, options, scratch);
  const [whole, rest] = [true, false].map((wanted) =>
    selectParts(mesh, (part) => spared.has(part) === wanted, scratch),
  );
  const budget = options.budget - drawnTriangles(whole, options.copies);
  if (!triangleCountOf(rest)) return collapse(mesh, options, scratch);
  if (budget < LEAST_LEFT * options.budget) {
    const costs = [...spared].map((own) =>
      drawnTriangles(
        selectParts(mesh, (part) => part === own, scratch),
        options.copies,
      ),
    );
    const cheapest = [...spared][costs.indexOf(Math.min(...costs))];
    return collapseSparing(mesh, new Set(spared.size > 1 ? [cheapest] : []), options, scratch);
  }
  return joinMeshes([collapse(rest, { ...options, budget }, scratch), whole], scratch);
}

function thinIfDense(mesh: Mesh, { budget, copies, lockBorders }: CollapseOptions, scratch: Scratch): Mesh {
  if (triangleCountOf(mesh) <= DENSE * budget) return mesh;
  const error = THINNING_ERROR * boundsOf(mesh.positions).diagonal;
  const thinned = thin(mesh, { triangles: Math.floor((DENSE / 2) * budget), error, lockBorders }, scratch);
  const isPinched = drawnBorderEdges(thinned, copies, scratch) > drawnBorderEdges(mesh, copies, scratch);
  return isPinched ? mesh : thinned;
}

/** When a part that is drawn many times goes, it frees more than was needed. The rest then start again without it. */
function collapseWithoutWaste(mesh: Mesh, options: CollapseOptions, scratch: Scratch): Reduction {
  const { budget, copies } = options;
  const reduction = collapseInRounds(mesh, options, scratch);
  if (drawnTriangles(reduction.mesh, copies) > 0.9 * Math.min(budget, drawnTriangles(mesh, copies))) return reduction;
  const areas = areasByPart(reduction.mesh, copies.length, scratch);
  const rest = selectParts(mesh, (part) => areas[part] > 0, scratch);
  return triangleCountOf(rest) < triangleCountOf(mesh) ? collapseInRounds(rest, options, scratch) : reduction;
}

function addBestOfEachPart(
  result: Joiner,
  source: Mesh,
  reduction: Reduction,
  options: CollapseOptions,
  scratch: Scratch,
): void {
  const partCount = options.copies.length;
  const before = areasByPart(source, partCount, scratch);
  const after = areasByPart(reduction.mesh, partCount, scratch);
  const isReplaced = scratch.u8(partCount);
  for (let part = 0; part < partCount; part++) {
    if (after[part] >= KEPT_AREA * before[part] && reduction.cuts <= FEW_CUTS) continue;
    const mark = scratch.mark();
    const whole = selectParts(source, (other) => other === part, scratch);
    const collapsed = selectParts(reduction.mesh, (other) => other === part, scratch);
    const isCrowded = findPieces(whole, scratch).pieceCount * TRIANGLES_A_PIECE > triangleCountOf(collapsed);
    const isFree = !(reduction.keptBorders && drawnBorderEdges(whole, options.copies, scratch) > 0);
    const better = isFree && (isCrowded || reduction.cuts > FEW_CUTS) && rescue(whole, collapsed, partCount, scratch);
    if (better) result.add(better);
    isReplaced[part] = better ? 1 : 0;
    scratch.release(mark);
  }
  result.add(selectParts(reduction.mesh, (part) => !isReplaced[part], scratch));
}

function areasByPart(mesh: Mesh, partCount: number, scratch: Scratch): Float64Array {
  const areas = scratch.f64(partCount);
  const mark = scratch.mark();
  const faces = facePlanes(mesh, scratch);
  for (let triangle = 0; triangle < triangleCountOf(mesh); triangle++) {
    areas[mesh.tags[triangle * TAG_STRIDE + TAG_PART]] += faces[triangle * 4 + 3];
  }
  scratch.release(mark);
  return areas;
}
