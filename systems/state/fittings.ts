// Markers and colliders as entities. Their poses are in the asset's space.
import type { GivenShape } from '../../src/authoring/archetype.js';
import { COLLIDER_SHAPES } from '../../src/ecs/components.js';
import type { ColliderShape, Marker, Pose } from '../../src/standard/model.js';
import type { Bake } from './bake.js';

function setPose({ world }: Bake, entity: number, { translation: [x, y, z], rotation: [qx, qy, qz, qw] }: Pose): void {
  world.set(entity, 'Pose', { x, y, z, qx, qy, qz, qw });
}

/** Relative to the marker `carrier`, if there is one. A pivot or a bone is never turned, so only the position changes. */
export function poseOf({ world }: Bake, entity: number, carrier = 0): Pose {
  const { x, y, z, qx, qy, qz, qw } = world.get(entity, 'Pose');
  const origin = world.get(carrier, 'Pose');
  return { translation: [x - origin.x, y - origin.y, z - origin.z], rotation: [qx, qy, qz, qw] };
}

/** `bone` is the marker that it moves with, or 0. */
export function addMarker(bake: Bake, marker: Marker, bone = 0): void {
  const entity = bake.world.spawn('marker', bone || bake.asset, marker.name);
  bake.world.set(entity, 'Marker', { extras: marker.extras ? bake.store.putText(JSON.stringify(marker.extras)) : 0 });
  setPose(bake, entity, marker);
}

/** `carrier` is the marker of the pivot or bone that it moves with, or 0. */
export function addCollider(bake: Bake, posed: GivenShape, carrier = 0): void {
  const { shape } = posed;
  const entity = bake.world.spawn('collider', carrier || bake.asset);
  const [a, b, c] = [...sizeOf(shape), 0, 0, 0];
  const hull =
    shape.type === 'convex'
      ? bake.store.putMesh({ ...shape, tags: new Uint16Array(0), channels: new Float32Array(0), layout: [] })
      : 0;
  bake.world.set(entity, 'Collider', {
    shape: COLLIDER_SHAPES.indexOf(shape.type),
    trigger: Number(posed.trigger ?? false),
    a,
    b,
    c,
    hull,
    layer: posed.layer ? bake.store.putText(posed.layer) : 0,
  });
  setPose(bake, entity, posed);
}

export function sizeOf(shape: ColliderShape): number[] {
  if (shape.type === 'box') return [...shape.size];
  if (shape.type === 'capsule') return [shape.radius, shape.height];
  return shape.type === 'sphere' ? [shape.radius] : [];
}

export function shapeOf({ world, store }: Bake, collider: number): ColliderShape {
  const { shape, a, b, c, hull } = world.get(collider, 'Collider');
  const type = COLLIDER_SHAPES[shape];
  if (type === 'box') return { type, size: [a, b, c] };
  if (type === 'sphere') return { type, radius: a };
  if (type === 'capsule') return { type, radius: a, height: b };
  const { positions, indices } = store.mesh(hull);
  return { type, positions: positions.slice(), indices: indices.slice() };
}
