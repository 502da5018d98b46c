import { basename } from 'node:path';
import { SOURCE } from '../src/ecs/components.js';
import { blaming, importMesh } from '../src/import/import.js';
import { type Prepared, prepare } from '../src/import/prepare.js';
import { drawsOf } from '../src/model/walk.js';
import { maxSlots, SMOOTH_DEGREES } from '../src/standard/rules.js';
import { gradedSurface } from '../src/texture/color.js';
import type { Finish } from '../src/texture/source.js';
import { addFirstAttempt } from './state/attempts.js';
import { type Bake, Design } from './state/bake.js';
import { conformedLod0, withoutThinPlates } from './state/conform.js';
import { weldedMeshOf } from './state/kept.js';
import { addLevel, storeMesh } from './state/levels.js';
import { partEntity } from './state/parts.js';
import type { MeshSettings } from './state/recipe.js';

async function read({ recipe, root }: Bake, source: MeshSettings & { readonly path: string }): Promise<Prepared> {
  const repainted = source.material !== undefined;
  const conforms = repainted || source.conform === true;
  const smoothing = { degrees: SMOOTH_DEGREES[source.surface], splitSlots: source.surface === 'hard' };
  const options = conforms ? { smoothDegrees: smoothing.degrees } : { atlas: recipe.atlas };
  const imported = await importMesh(source.path, { ...source, ...options, root, repainted });
  const kept = imported.isAuthored && !conforms;
  if (!kept && imported.trees.slice(1).some(Boolean)) imported.leftOut.push('its own lower levels');
  if (!kept && imported.variants) imported.leftOut.push('material variants');
  return blaming(source.path, () => {
    const grade = recipe.grade?.imports ? recipe.grade : undefined;
    const prepared = prepare(imported, { kept, repainted, maxSlots: maxSlots(source.class), smoothing, grade });
    if (!kept) prepared.repaired();
    return prepared;
  });
}

function finishOf({ surface, recipe }: Bake, { hasLook, reference, slots, tagsOf }: Prepared): Finish {
  if (surface && !hasLook)
    return { surfaces: new Array(slots.length).fill(gradedSurface(surface, recipe.grade)), palette: recipe.palette };
  const parts = drawsOf(reference.levels[0]).map((draw) => tagsOf(draw).part);
  return { reference, parts, glass: slots.map(({ factors }) => Boolean(factors.transmission)) };
}

/** `emit` for a user's mesh: the whole import is the source, and LOD0 is as much of it as the budget holds. */
export async function emitImport(bake: Bake): Promise<void> {
  const { recipe, world } = bake;
  const { source } = recipe;
  if (source.kind !== 'mesh') throw new Error(`${recipe.id} has no archetype and no mesh`);
  const imported = await read(bake, source);
  const { kept, hasLook, warnings } = imported;
  const mayFlatten = recipe.bevel && source.surface === 'hard';
  const whole = kept
    ? undefined
    : mayFlatten
      ? withoutThinPlates(bake, imported.repaired(), imported)
      : imported.repaired();
  if (hasLook && !kept && recipe.textures === 'shared')
    warnings.push('its own look cannot be shared, so its textures are baked');
  if (imported.leftOut.length) warnings.push(`left out: ${imported.leftOut.join(', ')}`);
  const budgets = recipe.standard.budgets[source.class];
  world.attach(bake.asset, Design, {
    assetClass: source.class,
    surface: source.surface,
    plan: {},
    budgets,
    levels: 'collapse',
    slotNames: imported.slots.map(({ name }) => name),
    finish: finishOf(bake, imported),
    route: hasLook ? 'baked' : recipe.textures,
    imported,
    twoSided: whole?.twoSided,
  });
  for (const [at, { node }] of imported.groups.entries()) partEntity(bake, at ? node.name : basename(source.path));
  const dense = addLevel(bake, SOURCE, 'emit', Infinity);
  storeMesh(bake, dense, whole?.mesh ?? weldedMeshOf(bake, imported.trees[0]));
  if (!whole) addFirstAttempt(bake, 0);
  else storeMesh(bake, addLevel(bake, 0, 'collapse', budgets[0]), conformedLod0(bake, whole.mesh, budgets[0]), dense);
}
