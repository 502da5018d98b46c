import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SOURCE } from '../src/ecs/components.js';
import { bevel, bevelCost } from '../src/geometry/bevel/bevel.js';
import { THINNEST_BEVELLED } from '../src/geometry/bevel/widths.js';
import { boundsOf } from '../src/geometry/measure.js';
import { type Mesh, triangleCountOf } from '../src/geometry/mesh.js';
import { collapse, TRIANGLES_A_PIECE } from '../src/geometry/reduce/collapse.js';
import { unlikeness } from '../src/geometry/reduce/likeness.js';
import { flattenPlates } from '../src/geometry/reduce/plates.js';
import { findPieces } from '../src/geometry/topology.js';
import { type ImportedMesh, importMesh } from '../src/import/import.js';
import { plainMaterial } from '../src/import/source.js';
import { BEVEL_DEGREES, maxSlots, RAZOR_DEGREES } from '../src/standard/rules.js';
import { type Bake, Design, designOf } from './state/bake.js';
import { addLevel, storeMesh } from './state/levels.js';
import { addMarker } from './state/nodes.js';
import { partEntity } from './state/parts.js';

const ONE_COPY = [1];
/** A share of the diagonal. When a mesh must be reduced, whatever moves it by less than this goes first. */
const UNSEEN = 2e-5;
const BEVEL_STEPS = 4;
const NOTICEABLE = 0.05;
/** Times the budget. A bevel that is collapsed from more than this has sharp edges again. */
const BEVEL_OVERDRAFT = 2;
/** Of the area. Fewer sharp rims than this pass the gate as they are. */
const THIN_SHARE = 0.1;

const hasLook = ({ mesh, materials }: ImportedMesh): boolean =>
  mesh.layout.includes('red') ||
  materials.some((material) => !isDeepStrictEqual(material, plainMaterial(material.name)));

function within({ scratch }: Bake, mesh: Mesh, budget: number): Mesh {
  if (triangleCountOf(mesh) <= budget) return mesh;
  const tolerance = UNSEEN * boundsOf(mesh.positions).diagonal;
  return collapse(mesh, { budget, copies: ONE_COPY, lockBorders: true, tolerance }, scratch);
}

/** Up to half of the budget goes to the bevel as a whole. More goes only to the razor edges, which must have one. */
function makeRoomForBevel(bake: Bake, full: Mesh, budget: number): Mesh {
  const fitting = (mesh: Mesh, degrees: number): number => {
    const own = triangleCountOf(mesh);
    const total = own + bevelCost(mesh, { degrees, copies: ONE_COPY }, bake.scratch);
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
  const total = triangleCountOf(full) + bevelCost(full, { degrees: BEVEL_DEGREES, copies: ONE_COPY }, bake.scratch);
  if (total > BEVEL_OVERDRAFT * budget) return undefined;
  const [width] = bake.recipe.standard.bevelWidths[designOf(bake).assetClass];
  const options = { degrees: BEVEL_DEGREES, width, segments: 1, budget: 2 * total, copies: ONE_COPY };
  return within(bake, bevel(full, options, bake.scratch).mesh, budget);
}

/** Plates that are too thin to bevel become sheets, which have no rim. */
function withoutThinPlates(bake: Bake, whole: ImportedMesh): ImportedMesh {
  const { mesh, plates, plateShare, otherShare } = flattenPlates(whole.mesh, THINNEST_BEVELLED, bake.scratch);
  const tooThin = `under ${(THINNEST_BEVELLED * 1000).toFixed(1)} mm thick, too thin to bevel`;
  if (otherShare > THIN_SHARE) whole.warnings.push(`parts of it are ${tooThin}; give --no-bevel, or a larger --size`);
  if (plateShare <= THIN_SHARE) return whole;
  whole.warnings.push(`plates ${tooThin}, became two-sided sheets; --no-bevel keeps them`);
  return { ...whole, mesh, twoSided: true, repairs: { ...whole.repairs, 'flattened-plates': plates } };
}

function reduce(bake: Bake, whole: Mesh, budget: number, warnings: string[]): Mesh {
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

/** `emit` for a user's mesh: the whole import is the source, and LOD0 is as much of it as the budget holds. */
export async function emitImport(bake: Bake): Promise<void> {
  const { recipe, world, surface } = bake;
  const { source } = recipe;
  if (source.kind !== 'mesh') throw new Error(`${recipe.id} has no archetype and no mesh`);
  const read = await importMesh(source.path, {
    size: source.size,
    maxSlots: maxSlots(source.class),
    root: bake.root,
    repainted: source.material !== undefined,
  });
  const whole = recipe.bevel && source.surface === 'hard' ? withoutThinPlates(bake, read) : read;
  const { mesh, ...imported } = whole;
  const repainted = surface && (source.material !== undefined || !hasLook(whole));
  if (!repainted && recipe.textures === 'shared')
    imported.warnings.push('its own look cannot be shared, so its textures are baked');
  const budgets = recipe.standard.budgets[source.class];
  world.attach(bake.asset, Design, {
    assetClass: source.class,
    surface: source.surface,
    plan: {},
    budgets,
    levels: 'collapse',
    slotNames: imported.slotNames,
    finish: repainted
      ? { surfaces: imported.slotNames.map(() => surface), palette: recipe.palette }
      : { materials: imported.materials },
    route: repainted ? recipe.textures : 'baked',
    imported,
  });
  partEntity(bake, basename(source.path));
  for (const marker of imported.markers) addMarker(bake, marker);

  const dense = addLevel(bake, SOURCE, 'emit', Infinity);
  storeMesh(bake, dense, mesh);
  const lod0 = addLevel(bake, 0, 'collapse', budgets[0]);
  storeMesh(bake, lod0, reduce(bake, mesh, budgets[0], imported.warnings), dense);
}
