import { SOURCE } from '../src/ecs/components.js';
import { fitColliders } from '../src/geometry/colliders/fit.js';
import { expandCopies, selectParts } from '../src/geometry/copies.js';
import { type Mesh, triangleCountOf } from '../src/geometry/mesh.js';
import { isPlant, MAX_COLLIDERS, MAX_HULL_TRIANGLES } from '../src/standard/rules.js';
import { type Bake, designOf } from './state/bake.js';
import { addCollider } from './state/fittings.js';
import { copiesOf, levelAt, rawMeshOf } from './state/levels.js';
import { carrierOf, emitParts, packMatrices } from './state/parts.js';

/** Fixed, so that quality cannot change a collider. */
const COLLISION_DETAIL = 0.2;

function collisionMesh(bake: Bake): Mesh {
  const { archetype, world, scratch } = bake;
  if (!archetype || designOf(bake).levels === 'collapse') {
    const source = levelAt(bake, SOURCE);
    return expandCopies(rawMeshOf(bake, source), copiesOf(bake, source), scratch);
  }
  const { mesh, parts } = emitParts(bake, archetype, COLLISION_DETAIL);
  const copies = world.query(['Part']).map(() => scratch.f32(0));
  for (const [part, emitted] of parts) copies[world.get(part, 'Part').index] = packMatrices(emitted);
  return expandCopies(mesh, copies, scratch);
}

/** What collides, by the pivot that it moves with. */
function movingGroups(bake: Bake, ignored: readonly string[]): [carrier: number, mesh: Mesh][] {
  const mesh = collisionMesh(bake);
  const carriers = bake.world
    .query(['Part'])
    .map((part) => (ignored.includes(bake.world.nameOf(part)) ? undefined : carrierOf(bake, part)));
  return [...new Set(carriers)]
    .filter((carrier) => carrier !== undefined)
    .map((carrier): [number, Mesh] => [carrier, selectParts(mesh, (part) => carriers[part] === carrier, bake.scratch)])
    .filter(([, group]) => triangleCountOf(group) > 0);
}

export function fit(bake: Bake): void {
  const { plan, assetClass, surface, imported } = designOf(bake);
  const usual = isPlant(assetClass) ? 'none' : surface === 'rock' ? 'hulls' : 'primitives';
  const { fit: prefer = usual, ignore = [], shapes = imported?.colliders ?? [] } = plan.collision ?? {};
  for (const shape of shapes) addCollider(bake, shape);

  // An import's own COL_ nodes stand in for the whole.
  const own = imported?.colliderMeshes.map((mesh): [number, Mesh] => [0, mesh]) ?? [];
  const groups = own.length || imported?.colliders.length || prefer === 'none' ? own : movingGroups(bake, ignore);
  for (const [carrier, mesh] of groups) {
    const options = {
      maxShapes: own.length ? 1 : Math.floor((MAX_COLLIDERS - shapes.length) / groups.length),
      hullTriangles: Math.floor(MAX_HULL_TRIANGLES / groups.length),
      prefer: prefer === 'hulls' ? prefer : 'primitives',
      imported: imported !== undefined,
    } as const;
    for (const shape of fitColliders(mesh, options, bake.scratch)) addCollider(bake, shape, carrier);
  }
}
