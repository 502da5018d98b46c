import { mat3, quat, vec3 } from 'gl-matrix';
import type { Archetype, Attachment, Plan } from '../src/authoring/archetype.js';
import { checkPlan, checkSurfaces } from '../src/authoring/misuse.js';
import { resolveParameters, type Values } from '../src/authoring/parameters.js';
import { createRandom } from '../src/authoring/random.js';
import { SOURCE } from '../src/ecs/components.js';
import { copyCounts } from '../src/geometry/copies.js';
import { collapseSparing } from '../src/geometry/reduce/collapse.js';
import { mix } from '../src/geometry/scalar.js';
import { NO_ROTATION, type Quat } from '../src/model/model.js';
import { markerName } from '../src/standard/rules.js';
import { gradedSurface } from '../src/texture/color.js';
import { emitImport } from './import.js';
import { type Bake, Design, designOf } from './state/bake.js';
import { addBones, boneMarker } from './state/bones.js';
import { addLevel, copiesOf, meshOf, storeMesh } from './state/levels.js';
import { emitLod0 } from './state/lod0.js';
import { addMarker } from './state/nodes.js';
import { emitParts, storeParts } from './state/parts.js';
import { adjustedSurface, qualityOfLod0 } from './state/safer.js';

const SOURCE_DETAIL = 1.5;

/** Turns +Z to `forward`, and keeps +Y as near to up as it can. */
function facing({ forward, up }: Attachment): Quat {
  if (!forward) return NO_ROTATION;
  const z = vec3.normalize([0, 0, 0], forward);
  const x = vec3.cross([0, 0, 0], up ?? (Math.abs(z[1]) > 0.999 ? [0, 0, -z[1]] : [0, 1, 0]), z);
  vec3.normalize(x, x);
  const [qx, qy, qz, qw] = quat.fromMat3([0, 0, 0, 1], mat3.copy([], [...x, ...vec3.cross([0, 0, 0], z, x), ...z]));
  return [qx, qy, qz, qw];
}

function addMarkers(bake: Bake, { bones, pivots = {}, sockets = {}, anchors = {} }: Plan): void {
  if (bones) addBones(bake, bones);
  for (const [name, { position, axis }] of Object.entries(pivots)) {
    addMarker(bake, {
      name: markerName('pivot', name),
      role: 'pivot',
      translation: position,
      rotation: NO_ROTATION,
      extras: { axis },
    });
  }
  for (const [role, points] of [
    ['socket', sockets],
    ['anchor', anchors],
  ] as const) {
    for (const [name, point] of Object.entries(points)) {
      const { type, mates = [type], hidden = false } = point;
      const extras = type === undefined ? undefined : { type, mates, hidden };
      const marker = {
        name: markerName(role, name),
        role,
        translation: point.position,
        rotation: facing(point),
        extras,
      };
      addMarker(bake, marker, boneMarker(bake, point.bone, marker.name));
    }
  }
}

function design({ recipe, settings }: Bake, archetype: Archetype): Design {
  const values = resolveParameters(archetype.name, archetype.parameters, recipe.set);
  const plan = archetype.plan(values as Values<Archetype['parameters']>, createRandom(recipe.seed), recipe.seed);
  checkPlan(archetype.name, plan);
  const surfaces = archetype.surfaces(plan);
  checkSurfaces(archetype.name, surfaces);
  const budget = (level: number): number =>
    Math.min(recipe.standard.budgets[archetype.class][level], plan.budgets?.[level] ?? Infinity);
  return {
    assetClass: archetype.class,
    surface: archetype.surface,
    plan,
    budgets: [budget(0), budget(1), budget(2), budget(3)],
    levels: archetype.levels ?? 'emit',
    slotNames: Object.keys(surfaces),
    finish: {
      surfaces: Object.values(surfaces).map((own) => gradedSurface(adjustedSurface(own, settings), recipe.grade)),
      palette: recipe.palette,
    },
    route: recipe.textures,
  };
}

/** Plans the asset, and makes LOD0 and the dense source that its textures are baked from. */
export async function emit(bake: Bake): Promise<void> {
  const { archetype, recipe, world, scratch } = bake;
  if (!archetype) return emitImport(bake);
  world.attach(bake.asset, Design, design(bake, archetype));
  const { plan, budgets, levels, route } = designOf(bake);
  addMarkers(bake, plan);

  const wholeParts = new Set<number>();
  const emitLevel = (index: number, budget: number): number => {
    const mark = scratch.mark();
    const level = addLevel(bake, index, 'emit', budget);
    const [emitted, detail] =
      index === 0 ? emitLod0(bake, archetype) : [emitParts(bake, archetype, SOURCE_DETAIL), SOURCE_DETAIL];
    world.set(level, 'Level', { detail });
    storeParts(bake, level, emitted);
    for (const [part, { options }] of emitted.parts) if (options.whole) wholeParts.add(world.get(part, 'Part').index);
    scratch.release(mark);
    return level;
  };
  if (levels === 'emit') {
    emitLevel(0, budgets[0]);
    if (route === 'baked') emitLevel(SOURCE, Infinity);
    return;
  }
  const source = emitLevel(SOURCE, Infinity);
  const lod0 = addLevel(bake, 0, 'collapse', budgets[0]);
  const budget = Math.floor(budgets[0] * mix(0.5, 1, qualityOfLod0(recipe.quality, bake.settings)));
  const copies = copyCounts(copiesOf(bake, source));
  storeMesh(
    bake,
    lod0,
    collapseSparing(meshOf(bake, source), wholeParts, { budget, copies, lockBorders: true }, scratch),
    source,
  );
}
