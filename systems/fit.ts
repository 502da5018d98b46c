import { SOURCE } from '../src/ecs/components.js';
import { shareOut } from '../src/geometry/colliders/allowance.js';
import { fitColliders } from '../src/geometry/colliders/fit.js';
import { expandCopies, selectParts } from '../src/geometry/copies.js';
import { type Mesh, triangleCountOf } from '../src/geometry/mesh.js';
import { isPlant } from '../src/standard/rules.js';
import { type Bake, designOf } from './state/bake.js';
import { boneMarker } from './state/bones.js';
import { collidersOfImport } from './state/import-colliders.js';
import { copiesOf, levelAt, rawMeshOf } from './state/levels.js';
import { addCollider } from './state/nodes.js';
import { carrierOf, emitParts, packMatrices, pivotMarker } from './state/parts.js';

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
function movingGroups(bake: Bake, ignored: readonly string[]): { pivot: number; mesh: Mesh }[] {
  const mesh = collisionMesh(bake);
  const carriers = bake.world
    .query(['Part'])
    .map((part) => (ignored.includes(bake.world.nameOf(part)) ? undefined : carrierOf(bake, part)));
  return [...new Set(carriers)]
    .filter((carrier) => carrier !== undefined)
    .map((pivot) => ({ pivot, mesh: selectParts(mesh, (part) => carriers[part] === pivot, bake.scratch) }))
    .filter((body) => triangleCountOf(body.mesh) > 0);
}

function fitArchetype(bake: Bake): void {
  const { plan, assetClass, surface } = designOf(bake);
  const usual = isPlant(assetClass) ? 'none' : surface === 'rock' ? 'hulls' : 'primitives';
  const { fit: prefer = usual, ignore = [], shapes = [] } = plan.collision ?? {};
  for (const shape of shapes)
    addCollider(
      bake,
      shape,
      boneMarker(bake, shape.bone, 'a collider') || pivotMarker(bake, shape.pivot, 'a collider'),
    );
  if (prefer === 'none') return;
  const fitted = shareOut(movingGroups(bake, ignore), shapes, ({ mesh, pivot }, allowance) =>
    fitColliders(mesh, { ...allowance, prefer }, bake.scratch).map((shape) => ({ ...shape, on: pivot })),
  );
  for (const { on, ...shape } of fitted) addCollider(bake, shape, on);
}

export function fit(bake: Bake): void {
  if (!designOf(bake).imported) fitArchetype(bake);
  else for (const shape of collidersOfImport(bake)) addCollider(bake, shape);
}
