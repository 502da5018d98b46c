import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { SOURCE } from '../src/ecs/components.js';
import { type ImportedMesh, importMesh } from '../src/formats/import/import.js';
import { plainMaterial } from '../src/formats/import/source.js';
import { bevelCost } from '../src/geometry/bevel/bevel.js';
import { type Mesh, triangleCountOf } from '../src/geometry/mesh.js';
import { collapse } from '../src/geometry/reduce/collapse.js';
import { BEVEL_DEGREES, maxSlots } from '../src/standard/rules.js';
import { type Bake, Design } from './state/bake.js';
import { addMarker } from './state/fittings.js';
import { addLevel, storeMesh } from './state/levels.js';
import { partEntity } from './state/parts.js';

const ONE_COPY = [1];

const hasLook = ({ mesh, materials }: ImportedMesh): boolean =>
  mesh.layout.includes('red') ||
  materials.some((material) => !isDeepStrictEqual(material, plainMaterial(material.name)));

/** Inside the budget, with room left for the bevel where there will be one. */
function reduce({ scratch }: Bake, mesh: Mesh, budget: number, bevelled: boolean): Mesh {
  const within = (triangles: number): Mesh =>
    collapse(mesh, { budget: triangles, copies: ONE_COPY, lockBorders: true }, scratch);
  const reduced = within(budget);
  const cost = bevelled ? bevelCost(reduced, { degrees: BEVEL_DEGREES, copies: ONE_COPY }, scratch) : 0;
  return triangleCountOf(reduced) + cost <= budget ? reduced : within(Math.max(Math.ceil(budget / 3), budget - cost));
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
