// The colliders of OMI_physics_body.
import type { Document, Node } from '@gltf-transform/core';
import { BodyExtension, type PhysicsShape, ShapeExtension } from '../formats/glb/extensions.js';
import type { TreeReader } from '../formats/glb/tree.js';
import type { ColliderShape } from '../model/model.js';
import type { SourceShape } from './source.js';

function shapeOf(shape: PhysicsShape, tree: TreeReader): ColliderShape {
  switch (shape.type) {
    case 'box':
      return { type: 'box', size: shape.box.size };
    case 'sphere':
      return { type: 'sphere', radius: shape.sphere.radius };
    case 'capsule':
      return { type: 'capsule', radius: shape.capsule.radiusTop, height: shape.capsule.height };
    case 'convex': {
      const { positions, indices } = tree.authoredPrimitive(shape.mesh, 0);
      return { type: 'convex', positions, indices };
    }
  }
}

export function physicsShapes(document: Document, nodes: readonly Node[], tree: TreeReader): SourceShape[] {
  const extensions = document.getRoot().listExtensionsUsed();
  const shapes = extensions.find((extension) => extension instanceof ShapeExtension)?.shapes;
  const bodies = extensions.find((extension) => extension instanceof BodyExtension)?.bodies;
  return nodes.flatMap((node) => {
    const body = bodies?.get(node);
    const shape = shapes?.[(body?.collider ?? body?.trigger)?.shape ?? -1];
    return shape ? [{ node: tree.nameOf(node), shape: shapeOf(shape, tree), trigger: !body?.collider }] : [];
  });
}
