import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SOURCE } from '../src/ecs/components.js';
import { type ImportedMesh, importMesh } from '../src/formats/import/import.js';
import { plainMaterial } from '../src/formats/import/source.js';
import { bevelCost } from '../src/geometry/bevel/bevel.js';
import { boundsOf } from '../src/geometry/measure.js';
import { type Mesh, triangleCountOf } from '../src/geometry/mesh.js';
import { collapse } from '../src/geometry/reduce/collapse.js';
import { unlikeness } from '../src/geometry/reduce/likeness.js';
import { BEVEL_DEGREES, maxSlots, RAZOR_DEGREES } from '../src/standard/rules.js';
import { type Bake, Design, designOf } from './state/bake.js';
import { addMarker } from './state/fittings.js';
import { addLevel, storeMesh } from './state/levels.js';
import { partEntity } from './state/parts.js';

const ONE_COPY = [1];
/** A share of the diagonal. When a mesh must be reduced, whatever moves it by less than this goes first. */
const UNSEEN = 2e-5;
const BEVEL_STEPS = 4;
const NOTICEABLE = 0.05;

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

function reduce(bake: Bake, whole: Mesh, budget: number, warnings: string[]): Mesh {
  const full = within(bake, whole, budget);
  if (!bake.recipe.bevel || designOf(bake).surface !== 'hard') return full;
  const mesh = makeRoomForBevel(bake, full, budget);
  const [before, after] = [triangleCountOf(full), triangleCountOf(mesh)];
  if (after < 0.75 * before && unlikeness(full, mesh) > NOTICEABLE) {
    warnings.push(`it was cut from ${before} to ${after} triangles to make room for the bevel; --no-bevel keeps them`);
  }
  return mesh;
}

/** `emit` for a user's mesh: the whole import is the source, and LOD0 is as much of it as the budget holds. */
export async function emitImport(bake: Bake): Promise<void> {
  const { recipe, world, surface } = bake;
  const { source } = recipe;
  if (source.kind !== 'mesh') throw new Error(`${recipe.id} has no archetype and no mesh`);
  const whole = await importMesh(source.path, {
    size: source.size,
    maxSlots: maxSlots(source.class),
    root: bake.root,
    repainted: source.material !== undefined,
  });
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

  const dense = addLevel(bake, SOURCE, Infinity);
  storeMesh(bake, dense, mesh);
  const lod0 = addLevel(bake, 0, budgets[0]);
  storeMesh(bake, lod0, reduce(bake, mesh, budgets[0], imported.warnings), dense);
}
