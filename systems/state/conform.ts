// The mesh of a conformed import's LOD0, before its bevel.
import { bevel, bevelCost } from '../../src/geometry/bevel/bevel.js';
import { THINNEST_BEVELLED } from '../../src/geometry/bevel/widths.js';
import { eachPartOnce } from '../../src/geometry/copies.js';
import { boundsOf } from '../../src/geometry/measure.js';
import { type Mesh, triangleCountOf } from '../../src/geometry/mesh.js';
import { collapse, TRIANGLES_A_PIECE } from '../../src/geometry/reduce/collapse.js';
import { flattenPlates } from '../../src/geometry/reduce/plates.js';
import { unlikeness } from '../../src/geometry/reduce/unlikeness.js';
import { findPieces } from '../../src/geometry/topology.js';
import type { Prepared, Repaired } from '../../src/import/prepare.js';
import { BEVEL_DEGREES, RAZOR_DEGREES } from '../../src/standard/rules.js';
import { type Bake, designOf } from './bake.js';

/** A share of the diagonal. When a mesh must be reduced, whatever moves it by less than this goes first. */
const UNSEEN = 2e-5;
const BEVEL_STEPS = 4;
const NOTICEABLE = 0.05;
/** Times the budget. A bevel that is collapsed from more than this has sharp edges again. */
const BEVEL_OVERDRAFT = 2;
/** Of the area. Fewer sharp rims than this pass the gate as they are. */
const THIN_SHARE = 0.1;

function within({ scratch }: Bake, mesh: Mesh, budget: number): Mesh {
  if (triangleCountOf(mesh) <= budget) return mesh;
  const tolerance = UNSEEN * boundsOf(mesh.positions).diagonal;
  return collapse(mesh, { budget, copies: eachPartOnce(mesh), lockBorders: true, tolerance }, scratch);
}

/** Up to half of the budget goes to the bevel as a whole. More goes only to the razor edges, which must have one. */
function makeRoomForBevel(bake: Bake, full: Mesh, budget: number): Mesh {
  const fitting = (mesh: Mesh, degrees: number): number => {
    const own = triangleCountOf(mesh);
    const total = own + bevelCost(mesh, { degrees, copies: eachPartOnce(mesh) }, bake.scratch);
    return total <= budget ? own : Math.floor((0.95 * own * budget) / total);
  };
  let mesh = within(bake, full, Math.max(Math.floor(budget / 2), fitting(full, BEVEL_DEGREES)));
  // Fewer triangles have fewer edges to bevel, but not in proportion, so the count is found in a few steps.
  for (let step = 0; step < BEVEL_STEPS; step++) {
    const count = fitting(mesh, RAZOR_DEGREES);
    if (count === triangleCountOf(mesh)) break;
    mesh = within(bake, full, count);
  }
  return mesh;
}

/**
 * A small piece has no triangle to spare: a box that gives some up is a wedge. So where pieces are that many, the bevel
 * comes first, and it is the bevel that is collapsed.
 */
function bevelThenCollapse(bake: Bake, full: Mesh, budget: number): Mesh | undefined {
  const total =
    triangleCountOf(full) + bevelCost(full, { degrees: BEVEL_DEGREES, copies: eachPartOnce(full) }, bake.scratch);
  if (total > BEVEL_OVERDRAFT * budget) return undefined;
  const [width] = bake.recipe.standard.bevelWidths[designOf(bake).assetClass];
  const options = { degrees: BEVEL_DEGREES, width, segments: 1, budget: 2 * total, copies: eachPartOnce(full) };
  return within(bake, bevel(full, options, bake.scratch).mesh, budget);
}

/** Plates that are too thin to bevel become sheets, which have no rim. */
export function withoutThinPlates(bake: Bake, whole: Repaired, { warnings, repairs }: Prepared): Repaired {
  const { mesh, plates, plateShare, otherShare } = flattenPlates(whole.mesh, THINNEST_BEVELLED, bake.scratch);
  const tooThin = `under ${(THINNEST_BEVELLED * 1000).toFixed(1)} mm thick, too thin to bevel`;
  if (otherShare > THIN_SHARE) warnings.push(`parts of it are ${tooThin}; give --no-bevel, or a larger --size`);
  if (plateShare <= THIN_SHARE) return whole;
  warnings.push(`plates ${tooThin}, became two-sided sheets; --no-bevel keeps them`);
  repairs['flattened-plates'] = plates;
  return { mesh, twoSided: true };
}

export function conformedLod0(bake: Bake, whole: Mesh, budget: number, warnings: string[]): Mesh {
  const full = within(bake, whole, budget);
  if (!bake.recipe.bevel || designOf(bake).surface !== 'hard') return full;
  const mesh = makeRoomForBevel(bake, full, budget);
  const [before, after] = [triangleCountOf(full), triangleCountOf(mesh)];
  if (after < 0.75 * before && unlikeness(full, mesh) > NOTICEABLE) {
    const isCrowded = findPieces(full, bake.scratch).pieceCount * TRIANGLES_A_PIECE > after;
    const other = isCrowded && bevelThenCollapse(bake, full, budget);
    if (other && unlikeness(full, other) < unlikeness(full, mesh)) return other;
    warnings.push(`it was cut from ${before} to ${after} triangles to make room for the bevel; --no-bevel keeps them`);
  }
  return mesh;
}
