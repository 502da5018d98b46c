// An import's levels, each under a copy of its author's tree.
import { mat4 } from 'gl-matrix';
import { Local } from '../../src/ecs/world.js';
import { TAG_PART, TAG_PATCH, TAG_SLOT, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { indexTriangles, joinStreams } from '../../src/geometry/primitive.js';
import { cornersByVertex } from '../../src/geometry/topology.js';
import { rigOf } from '../../src/import/arrange.js';
import { inSpaceOf, MotionTransfer } from '../../src/import/transfer.js';
import { HLOD } from '../../src/model/kinds.js';
import { turnOver } from '../../src/model/merged-mesh.js';
import type { PartNode, Primitive } from '../../src/model/model.js';
import { vertexCountOf } from '../../src/model/vertices.js';
import { compose, drawsOf, identity, mapPrimitives, poseOfMatrix, poseWithin } from '../../src/model/walk.js';
import { type Bake, importOf } from '../state/bake.js';
import { Tree } from '../state/kept.js';
import { indexOf, meshOf, methodOf } from '../state/levels.js';
import type { MaterialReader } from './materials.js';
import { cornerStreamsOf } from './nodes.js';

/** By a primitive's positions, so that levels which share vertices share their masks too. */
export type KnownMasks = Map<Float32Array, Primitive['masks']>;

const Transfer = new Local<MotionTransfer>('motion transfer');

/** The author's primitives with their masks. A mesh that is drawn often has those of its first copy. */
function keptTree(bake: Bake, level: number, masked: Map<Primitive, Primitive>, known: KnownMasks): PartNode {
  const { world, store } = bake;
  const tree = world.read(level, Tree);
  const byCorner = store.u8(world.get(level, 'Masked').masks);
  let corner = 0;
  for (const { primitive, matrix } of drawsOf({ node: tree })) {
    const { positions } = primitive;
    if (!known.has(positions)) {
      const masks = new Uint8Array(vertexCountOf(primitive) * 4);
      const indices = primitive.indices.slice();
      if (mat4.determinant(matrix) < 0) turnOver(indices);
      for (let at = 0; at < indices.length * 4; at++)
        masks[indices[at >> 2] * 4 + (at & 3)] = byCorner[corner * 4 + at];
      known.set(positions, masks);
    }
    corner += primitive.indices.length;
    if (!masked.has(primitive)) masked.set(primitive, { ...primitive, masks: known.get(positions) as Uint8Array });
  }
  return mapPrimitives(tree, (primitive) => masked.get(primitive));
}

/** Where nothing moves, a conformed tree has no scale and no nameless node: its vertices are in metres, as an archetype's are. */
function plainTree(top: PartNode, hostOf: Map<string, string>): PartNode {
  const under = (node: PartNode, above: mat4, host: string, hostMatrix: mat4): PartNode[] => {
    const world = compose(above, node);
    const { translation, rotation } = poseOfMatrix(world);
    const isNameless = node.title === '' && !node.extras;
    const [own, ownMatrix] = isNameless
      ? [host, hostMatrix]
      : [node.name, compose(identity(), { translation, rotation })];
    hostOf.set(node.name, own);
    const children = node.children.flatMap((child) => under(child, world, own, ownMatrix));
    return isNameless
      ? children
      : [{ ...node, scale: undefined, ...poseWithin({ translation, rotation }, hostMatrix), children }];
  };
  return { ...top, children: top.children.flatMap((child) => under(child, identity(), top.name, identity())) };
}

/** Each triangle goes to the node that drew it in the source. The HLOD keeps apart only what moves apart. */
function rebakedTree(bake: Bake, level: number, materialsAt: MaterialReader): PartNode {
  const { world, asset, scratch, store } = bake;
  const imported = importOf(bake);
  const { trees, groups, kept, clips } = imported;
  const hostOf = new Map<string, string>();
  const frame = kept || clips || groups.length > 1 ? trees[0] : plainTree(trees[0], hostOf);
  const drawn = [trees[0], ...drawsOf({ node: trees[0] }).map(({ node }) => node)];
  const mesh = meshOf(bake, level);
  const materials = materialsAt(level);
  const corners = cornerStreamsOf(bake, level);
  const hosts = [...new Set([...drawn, ...groups.map(({ node }) => node)].map(({ name }) => hostOf.get(name) ?? name))];
  const placeOf = new Map(hosts.map((name, at) => [name, at]));
  const keys = scratch.u32(mesh.tags.length / TAG_STRIDE);
  const isFar = indexOf(bake, level) === HLOD || methodOf(bake, level) === 'cards';
  for (let triangle = 0, at = 0; triangle < keys.length; triangle++, at += TAG_STRIDE) {
    const { name } = isFar ? groups[mesh.tags[at + TAG_PART]].node : drawn[mesh.tags[at + TAG_PATCH]];
    keys[triangle] = placeOf.get(hostOf.get(name) ?? name) as number;
  }
  const { starts, corners: sorted } = cornersByVertex(keys, hosts.length, scratch);
  if (!world.holds(asset, Transfer)) world.attach(asset, Transfer, new MotionTransfer(rigOf(imported), imported));
  const place = (node: PartNode, above: mat4): PartNode => {
    const matrix = compose(above, node);
    const host = placeOf.get(node.name) ?? -1;
    const triangles = sorted.subarray(starts[host] ?? 0, host < 0 ? 0 : starts[host + 1]);
    const primitives = [...new Set(materials)].flatMap((material) => {
      const own = triangles.filter((triangle) => materials[mesh.tags[triangle * TAG_STRIDE + TAG_SLOT]] === material);
      if (!own.length) return [];
      const streams = joinStreams([{ streams: indexTriangles(mesh, corners, own, scratch) }], store.memory);
      return [inSpaceOf(world.read(asset, Transfer).onto({ ...streams, material }, node), matrix)];
    });
    const skin = primitives.length > 0 && node.skin ? world.read(asset, Transfer).skinAt(node.skin, matrix) : undefined;
    return { ...node, primitives, skin, children: node.children.map((child) => place(child, matrix)) };
  };
  return place(frame, identity());
}

/** Gives a maker of an import's trees, whose nodes have their names in the source. */
export function treeMaker(bake: Bake, materialsAt: MaterialReader): (level: number) => PartNode {
  const [masked, known] = [new Map<Primitive, Primitive>(), new Map() as KnownMasks];
  const made = new Map<PartNode, PartNode>();
  return (level) => {
    if (!bake.world.holds(level, Tree)) return rebakedTree(bake, level, materialsAt);
    const source = bake.world.read(level, Tree);
    made.set(source, made.get(source) ?? keptTree(bake, level, masked, known));
    return made.get(source) as PartNode;
  };
}
