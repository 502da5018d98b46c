import type { mat4 } from 'gl-matrix';
import type { PartNode } from '../model/model.js';
import { compose, identity, nodesUnder } from '../model/walk.js';
import { isOnlyCollider } from './conventions.js';
import type { Source } from './source.js';

/** Where a node of a source stands. */
export interface Place {
  readonly node: PartNode;
  readonly parent?: Place;
  /** At rest. */
  readonly world: mat4;
  readonly isJoint: boolean;
  /** It is a joint, or lies under one. */
  readonly inSkeleton: boolean;
  /** It is a joint, or lies above one. */
  leadsToJoint: boolean;
  /** It is named as a collider that is not drawn, or lies under one. */
  readonly inCollider: boolean;
  /** The nearest node that can move it: itself or one above, which is in a skeleton or has a track. */
  mover?: Place;
}

/** By name, with parents first. */
export function placesOf({ nodes, clips = [] }: Source): Map<string, Place> {
  const joints = new Set(nodes.flatMap(nodesUnder).flatMap(({ skin }) => skin?.joints ?? []));
  const animated = new Set(
    clips.flatMap(({ tracks }) => tracks.filter(({ path }) => path !== 'weights').map(({ node }) => node)),
  );
  const places = new Map<string, Place>();
  const visit = (node: PartNode, parent?: Place): void => {
    const isJoint = joints.has(node.name);
    const world = compose(parent?.world ?? identity(), node);
    if (!Array.from(world).every(Number.isFinite)) throw new Error(`the transform of ${node.name} is not finite`);
    const inSkeleton = isJoint || Boolean(parent?.inSkeleton);
    const inCollider = isOnlyCollider(node) || Boolean(parent?.inCollider);
    const place: Place = { node, parent, world, isJoint, inSkeleton, inCollider, leadsToJoint: false };
    place.mover = (inSkeleton || animated.has(node.name)) && !inCollider ? place : parent?.mover;
    for (let above: Place | undefined = place; isJoint && above; above = above.parent) above.leadsToJoint = true;
    places.set(node.name, place);
    for (const child of node.children) visit(child, place);
  };
  for (const node of nodes) visit(node);
  return places;
}
