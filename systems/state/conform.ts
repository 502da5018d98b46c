// The mesh of a conformed import's LOD0, before its bevel.
import { bevelCost } from '../../src/geometry/bevel/bevel.js';
import { THINNEST_BEVELLED } from '../../src/geometry/bevel/widths.js';
import { eachPartOnce } from '../../src/geometry/copies.js';
import { boundsOf, surfaceArea } from '../../src/geometry/measure.js';
import { type Mesh, triangleCountOf } from '../../src/geometry/mesh.js';
import { collapse } from '../../src/geometry/reduce/collapse.js';
import { flattenPlates } from '../../src/geometry/reduce/plates.js';
import { unlikeness } from '../../src/geometry/reduce/unlikeness.js';
import type { Prepared, Repaired } from '../../src/import/prepare.js';
import { BEVEL_DEGREES, RAZOR_DEGREES } from '../../src/standard/rules.js';
import { type Bake, designOf } from './bake.js';

/** A share of the diagonal. When a mesh must be reduced, whatever moves it by less than this goes first. */
const UNSEEN = 2e-5;
const ROOM_STEPS = 3;
/** The unlikeness that making room for the bevel may add, and the share of the area that it may change. */
const UNNOTICED = { look: 0.01, area: 0.005 };
/** Of the area. Fewer sharp rims than this pass the gate as they are. */
const THIN_SHARE = 0.1;

function within({ scratch }: Bake, mesh: Mesh, budget: number): Mesh {
  if (triangleCountOf(mesh) <= budget) return mesh;
  const tolerance = UNSEEN * boundsOf(mesh.positions).diagonal;
  return collapse(mesh, { budget, copies: eachPartOnce(mesh), lockBorders: true, tolerance }, scratch);
}

/** How many triangles the mesh may have, for a bevel on its edges of over `degrees` to fit beside them. */
function leavingRoom({ scratch }: Bake, mesh: Mesh, degrees: number, budget: number): number {
  const own = triangleCountOf(mesh);
  const total = own + bevelCost(mesh, { degrees, copies: eachPartOnce(mesh) }, scratch);
  return total <= budget ? own : Math.floor((0.95 * own * budget) / total);
}

/** The area tells of fins and ribs that are too fine for the pictures. */
function looksTheSame({ scratch }: Bake, full: Mesh, reduced: Mesh): boolean {
  const change = Math.abs(surfaceArea(reduced, scratch) / surfaceArea(full, scratch) - 1);
  return change <= UNNOTICED.area && unlikeness(full, reduced) <= UNNOTICED.look;
}

/** Gives up triangles only while the eye cannot tell: enough for the whole bevel, or else for the razor edges. */
function makeRoomForBevel(bake: Bake, full: Mesh, budget: number): Mesh {
  let mesh = full;
  for (const degrees of [BEVEL_DEGREES, RAZOR_DEGREES]) {
    // Fewer triangles have fewer edges to bevel, but not in proportion, so the count is found in a few steps.
    for (let step = 0; step < ROOM_STEPS; step++) {
      const count = leavingRoom(bake, mesh, degrees, budget);
      if (count === triangleCountOf(mesh)) return mesh;
      const reduced = within(bake, full, count);
      if (!looksTheSame(bake, full, reduced)) break;
      mesh = reduced;
    }
  }
  return mesh;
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

export function conformedLod0(bake: Bake, whole: Mesh, budget: number): Mesh {
  const full = within(bake, whole, budget);
  return bake.recipe.bevel && designOf(bake).surface === 'hard' ? makeRoomForBevel(bake, full, budget) : full;
}
