import { SOURCE } from '../src/ecs/components.js';
import { fitColliders } from '../src/geometry/colliders/fit.js';
import { expandCopies, selectParts } from '../src/geometry/copies.js';
import { type Mesh, triangleCountOf } from '../src/geometry/mesh.js';
import type { Prepared } from '../src/import/prepare.js';
import type { PosedShape } from '../src/model/model.js';
import { isPlant, MAX_COLLIDERS, MAX_HULL_TRIANGLES } from '../src/standard/rules.js';
import { type Bake, designOf } from './state/bake.js';
import { boneMarker } from './state/bones.js';
import { copiesOf, levelAt, rawMeshOf } from './state/levels.js';
import { addCollider, type ImportedShape } from './state/nodes.js';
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
function movingGroups(bake: Bake, ignored: readonly string[]): Body[] {
  const mesh = collisionMesh(bake);
  const carriers = bake.world
    .query(['Part'])
    .map((part) => (ignored.includes(bake.world.nameOf(part)) ? undefined : carrierOf(bake, part)));
  return [...new Set(carriers)]
    .filter((carrier) => carrier !== undefined)
    .map((pivot) => ({ pivot, mesh: selectParts(mesh, (part) => carriers[part] === pivot, bake.scratch) }))
    .filter((body) => triangleCountOf(body.mesh) > 0);
}

const hullTrianglesOf = (shapes: readonly PosedShape[]): number =>
  shapes.reduce((sum, { shape }) => sum + (shape.type === 'convex' ? shape.indices.length / 3 : 0), 0);

/** A mesh to fit shapes to, and what they are then given: a pivot's entity, or an import's marker. */
interface Body extends Pick<ImportedShape, 'carrier' | 'authored'> {
  readonly mesh: Mesh;
  readonly pivot?: number;
}

/** An author's own colliders stand in for the whole. */
function bodiesOfImport(bake: Bake, { colliders, colliderMeshes, groups }: Prepared, isWanted: boolean): Body[] {
  if (colliderMeshes.length || colliders.some(({ trigger }) => !trigger) || !isWanted)
    return colliderMeshes.map(({ mesh, carrier }) => ({ mesh, carrier, authored: true }));
  const whole = collisionMesh(bake);
  return [...new Set(groups.map(({ carrier }) => carrier))]
    .map((carrier) => ({ carrier, mesh: selectParts(whole, (part) => groups[part].carrier === carrier, bake.scratch) }))
    .filter(({ mesh }) => triangleCountOf(mesh) > 0);
}

export function fit(bake: Bake): void {
  const { plan, assetClass, surface, imported } = designOf(bake);
  const usual = isPlant(assetClass) ? 'none' : surface === 'rock' ? 'hulls' : 'primitives';
  const { fit: prefer = usual, ignore = [] } = plan.collision ?? {};
  const shapes: readonly ImportedShape[] =
    plan.collision?.shapes ?? imported?.colliders.map((shape) => ({ ...shape, authored: true })) ?? [];
  for (const shape of shapes)
    addCollider(
      bake,
      shape,
      boneMarker(bake, shape.bone, 'a collider') || pivotMarker(bake, shape.pivot, 'a collider'),
    );
  const bodies = imported
    ? bodiesOfImport(bake, imported, prefer !== 'none')
    : prefer === 'none'
      ? []
      : movingGroups(bake, ignore);

  // Smallest first, each with an even share of what is left, so that the main body gets what the others do not use.
  const all: PosedShape[] = [...shapes];
  const waiting = bodies.toSorted((a, b) => triangleCountOf(a.mesh) - triangleCountOf(b.mesh));
  for (const [done, { mesh, pivot, ...traits }] of waiting.entries()) {
    const shareOf = (left: number): number => Math.floor(left / (waiting.length - done));
    const options = {
      // One at least: the gate then names the excess, where a part would otherwise silently not collide.
      maxShapes: Math.max(1, shareOf(MAX_COLLIDERS - all.length)),
      hullTriangles: Math.max(0, shareOf(MAX_HULL_TRIANGLES - hullTrianglesOf(all))),
      prefer: prefer === 'hulls' ? prefer : 'primitives',
      imported: imported !== undefined,
    } as const;
    for (const shape of fitColliders(mesh, options, bake.scratch)) {
      addCollider(bake, { ...shape, ...traits }, pivot);
      all.push(shape);
    }
  }
}
