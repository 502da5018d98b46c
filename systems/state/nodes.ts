// Nodes as entities: pivots, bones, sockets, anchors and colliders. Their poses are in the asset's space.
import type { GivenShape } from '../../src/authoring/archetype.js';
import { COLLIDER_SHAPES } from '../../src/ecs/components.js';
import {
  type ColliderShape,
  type Marker,
  NODE_ROLES,
  type NodeRole,
  type Pose,
  sizeOf,
} from '../../src/model/model.js';
import { markerName } from '../../src/standard/rules.js';
import type { Bake } from './bake.js';

function addNode({ world, store }: Bake, entity: number, role: NodeRole, pose: Pose, extras?: object): number {
  const [[x, y, z], [qx, qy, qz, qw]] = [pose.translation, pose.rotation];
  world.set(entity, 'Node', {
    role: NODE_ROLES.indexOf(role),
    extras: extras ? store.putText(JSON.stringify(extras)) : 0,
  });
  world.set(entity, 'Pose', { x, y, z, qx, qy, qz, qw });
  return entity;
}

export const roleOf = ({ world }: Bake, node: number): NodeRole => NODE_ROLES[world.get(node, 'Node').role];

/** Every node but the colliders. */
export const markersOf = ({ world }: Bake): number[] => world.query(['Node'], { without: 'Collider' });

/** By the plan's name for it. */
export const findMarker = (bake: Bake, role: Marker['role'], name: string): number | undefined =>
  markersOf(bake).find((node) => bake.world.nameOf(node) === markerName(role, name));

/** Relative to the node `carrier`, if there is one. A pivot or a bone is never turned, so only the position changes. */
export function poseOf({ world }: Bake, node: number, carrier = 0): Pose {
  const { x, y, z, qx, qy, qz, qw } = world.get(node, 'Pose');
  const origin = world.get(carrier, 'Pose');
  return { translation: [x - origin.x, y - origin.y, z - origin.z], rotation: [qx, qy, qz, qw] };
}

/** `bone` is the node that it moves with, or 0. */
export const addMarker = (bake: Bake, marker: Marker, bone = 0): number =>
  addNode(bake, bake.world.spawn('node', bone || bake.asset, marker.name), marker.role, marker, marker.extras);

/** An import's markers are its author's tree, and no entities, so its colliders name theirs. */
export interface ImportedShape extends GivenShape {
  readonly carrier?: string;
  readonly authored?: boolean;
}

/** `carrier` is the pivot or bone that it moves with, or 0. */
export function addCollider(bake: Bake, posed: ImportedShape, carrier = 0): void {
  const { world, store } = bake;
  const { shape } = posed;
  const [a, b, c] = [...sizeOf(shape), 0, 0, 0];
  const hull =
    'positions' in shape
      ? store.putMesh({ ...shape, tags: new Uint16Array(0), channels: new Float32Array(0), layout: [] })
      : 0;
  world.set(addNode(bake, world.spawn('collider', carrier || bake.asset), 'collider', posed), 'Collider', {
    shape: COLLIDER_SHAPES.indexOf(shape.type),
    trigger: Number(posed.trigger ?? false),
    a,
    b,
    c,
    hull,
    layer: posed.layer ? store.putText(posed.layer) : 0,
    carrier: posed.carrier ? store.putText(posed.carrier) : 0,
    isAuthors: Number(posed.authored ?? false),
  });
}

export function shapeOf({ world, store }: Bake, collider: number): ColliderShape {
  const { shape, a, b, c, hull } = world.get(collider, 'Collider');
  const type = COLLIDER_SHAPES[shape];
  if (type === 'box') return { type, size: [a, b, c] };
  if (type === 'sphere') return { type, radius: a };
  if (type === 'capsule') return { type, radius: a, height: b };
  const { positions, indices } = store.mesh(hull);
  return { type, positions, indices };
}
