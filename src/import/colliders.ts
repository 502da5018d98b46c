// The colliders that an author made, in the asset's space.
import { mat4 } from 'gl-matrix';
import type { Mesh } from '../geometry/mesh.js';
import { transformVectors } from '../geometry/transform.js';
import type { ColliderShape, PosedShape, Vec3 } from '../model/model.js';
import { poseOfMatrix } from '../model/walk.js';
import { dropJunk } from './clean.js';
import { type ColliderKind, colliderKindOf } from './conventions.js';
import { flatten } from './flatten.js';
import type { Place } from './places.js';
import type { Source } from './source.js';

interface Carried {
  /** The marker that it moves with. */
  readonly carrier?: string;
}

export interface AuthoredColliders {
  readonly colliders: readonly (PosedShape & Carried & { readonly trigger: boolean })[];
  /** Meshes that are named as colliders. */
  readonly colliderMeshes: readonly (Carried & { readonly mesh: Mesh; readonly kind: ColliderKind })[];
}

function scaledShape(shape: ColliderShape, scale: Vec3): ColliderShape {
  const [x, y, z] = scale.map(Math.abs);
  switch (shape.type) {
    case 'box':
      return { type: 'box', size: [shape.size[0] * x, shape.size[1] * y, shape.size[2] * z] };
    case 'sphere':
      return { type: 'sphere', radius: shape.radius * Math.max(x, y, z) };
    case 'capsule':
      return { type: 'capsule', radius: shape.radius * Math.max(x, z), height: shape.height * y };
    case 'convex':
    case 'trimesh': {
      const positions = shape.positions.slice();
      transformVectors(positions, 3, mat4.fromScaling([], scale), 0);
      return { type: shape.type, positions, indices: scale[0] < 0 ? shape.indices.toReversed() : shape.indices };
    }
  }
}

const kindAt = (place: Place | undefined): ColliderKind | undefined =>
  place && (colliderKindOf(place.node) ?? (place.inCollider ? kindAt(place.parent) : undefined));

export function collidersOf(
  { shapes = [] }: Source,
  places: ReadonlyMap<string, Place>,
  markerOf: (place: Place) => string,
): AuthoredColliders {
  const carrierOf = ({ mover }: Place): Carried => ({ carrier: mover && markerOf(mover) });
  const colliders = shapes.map(({ node, shape, trigger }) => {
    const place = places.get(node) as Place;
    const { scale, ...pose } = poseOfMatrix(place.world);
    return { ...pose, ...carrierOf(place), shape: scaledShape(shape, scale), trigger };
  });
  const colliderMeshes = [...places.values()].flatMap((place) => {
    const { node, world } = place;
    const kind = kindAt(place);
    if (!(kind && node.primitives.length) || shapes.some((shape) => shape.node === node.name)) return [];
    const alone = { name: '', ...poseOfMatrix(world), primitives: node.primitives, children: [] };
    return [{ ...carrierOf(place), kind, mesh: dropJunk(flatten({ markers: [], levels: [{ node: alone }] })) }];
  });
  return { colliders, colliderMeshes };
}
