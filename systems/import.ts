import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SOURCE } from '../src/ecs/components.js';
import { type ImportedMesh, importMesh } from '../src/formats/import/import.js';
import { plainMaterial } from '../src/formats/import/source.js';
import { bevelCost } from '../src/geometry/bevel/bevel.js';
import { boundsOf } from '../src/geometry/measure.js';
import { type Mesh, triangleCountOf } from '../src/geometry/mesh.js';
import { collapse } from '../src/geometry/reduce/collapse.js';
import { BEVEL_DEGREES, maxSlots } from '../src/standard/rules.js';
import { type Bake, Design } from './state/bake.js';
import { addMarker } from './state/fittings.js';
import { addLevel, storeMesh } from './state/levels.js';
import { partEntity } from './state/parts.js';

const ONE_COPY = [1];
/** A share of the diagonal. When a mesh must be reduced, whatever moves it by less than this goes first. */
const UNSEEN = 2e-5;
const BEVEL_STEPS = 4;

const hasLook = ({ mesh, materials }: ImportedMesh): boolean =>
  mesh.layout.includes('red') ||
  materials.some((material) => !isDeepStrictEqual(material, plainMaterial(material.name)));

/** Inside the budget, with room left for the bevel where there will be one. */
function reduce({ scratch }: Bake, whole: Mesh, budget: number, bevelled: boolean): Mesh {
  const tolerance = UNSEEN * boundsOf(whole.positions).diagonal;
  const within = (mesh: Mesh, triangles: number): Mesh =>
    collapse(mesh, { budget: triangles, copies: ONE_COPY, lockBorders: true, tolerance }, scratch);
  let mesh = triangleCountOf(whole) > budget ? within(whole, budget) : whole;
  // Fewer triangles have fewer edges to bevel, but not in proportion, so the count is found in a few steps.
  for (let step = 0; bevelled && step < BEVEL_STEPS; step++) {
    const own = triangleCountOf(mesh);
    const total = own + bevelCost(mesh, { degrees: BEVEL_DEGREES, copies: ONE_COPY }, scratch);
    if (total <= budget) break;
    mesh = within(mesh, Math.floor((0.95 * own * budget) / total));
  }
  return mesh;
}

/** `emit` for a user's mesh: the whole import is the source, and LOD0 is as much of it as the budget holds. */
export async function emitImport(bake: Bake): Promise<void> {
  const { recipe, world, surface } = bake;
  const { source } = recipe;
  if (source.kind !== 'mesh') throw new Error(`${recipe.id} has no archetype and no mesh`);
  const whole = await importMesh(source.path, { size: source.size, maxSlots: maxSlots(source.class) });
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
  storeMesh(bake, lod0, reduce(bake, mesh, budgets[0], recipe.bevel && source.surface === 'hard'), dense);
}
