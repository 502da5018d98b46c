import type { GivenShape } from '../src/authoring/archetype.js';
import { SOURCE } from '../src/ecs/components.js';
import { fitColliders } from '../src/geometry/colliders/fit.js';
import { expandCopies, selectParts } from '../src/geometry/copies.js';
import { type Mesh, triangleCountOf } from '../src/geometry/mesh.js';
import type { PosedShape } from '../src/model/model.js';
import { isPlant, MAX_COLLIDERS, MAX_HULL_TRIANGLES } from '../src/standard/rules.js';
import { type Bake, designOf } from './state/bake.js';
import { boneMarker } from './state/bones.js';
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

const hullTrianglesOf = (shapes: readonly PosedShape[]): number =>
  shapes.reduce((sum, { shape }) => sum + (shape.type === 'convex' ? shape.indices.length / 3 : 0), 0);

export function fit(bake: Bake): void {
  const { plan, assetClass, surface, imported } = designOf(bake);
  const usual = isPlant(assetClass) ? 'none' : surface === 'rock' ? 'hulls' : 'primitives';
  const { fit: prefer = usual, ignore = [] } = plan.collision ?? {};
  const shapes: readonly GivenShape[] = plan.collision?.shapes ?? imported?.colliders ?? [];
  for (const shape of shapes)
    addCollider(
      bake,
      shape,
      boneMarker(bake, shape.bone, 'a collider') || pivotMarker(bake, shape.pivot, 'a collider'),
    );

  // An import's own COL_ nodes stand in for the whole.
  const own = imported?.colliderMeshes.map((mesh): [number, Mesh] => [0, mesh]) ?? [];
  const groups = own.length || imported?.colliders.length || prefer === 'none' ? own : movingGroups(bake, ignore);
  // Smallest first, each with an even share of what is left, so that the main body gets what the others do not use.
  const all: PosedShape[] = [...shapes];
  const waiting = groups.toSorted(([, a], [, b]) => triangleCountOf(a) - triangleCountOf(b));
  for (const [done, [carrier, mesh]] of waiting.entries()) {
    const shareOf = (left: number): number => Math.floor(left / (waiting.length - done));
    const options = {
      // One at least: the gate then names the excess, where a part would otherwise silently not collide.
      maxShapes: Math.max(1, shareOf(MAX_COLLIDERS - all.length)),
      hullTriangles: Math.max(0, shareOf(MAX_HULL_TRIANGLES - hullTrianglesOf(all))),
      prefer: prefer === 'hulls' ? prefer : 'primitives',
      imported: imported !== undefined,
    } as const;
    for (const shape of fitColliders(mesh, options, bake.scratch)) {
      addCollider(bake, shape, carrier);
      all.push(shape);
    }
  }
}
