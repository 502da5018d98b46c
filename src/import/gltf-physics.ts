// The colliders and triggers of OMI_physics_body, in any of the forms that its specification has had.

import type { Document, GLTF, Node } from '@gltf-transform/core';
import { z } from 'zod';
import { trianglesIn } from '../formats/glb/authored-primitives.js';
import type { TreeReader } from '../formats/glb/tree.js';
import { once } from '../formats/once.js';
import { convexHull, type Point, pointsOf } from '../geometry/colliders/hulls.js';
import { TAU } from '../geometry/scalar.js';
import type { ColliderShape, Primitive } from '../model/model.js';
import type { SourceFiles } from './files.js';
import type { SourceShape } from './source.js';

/** Of the hull that stands for a cylinder, and of that for a tapered capsule. */
const [CYLINDER_SIDES, CAPSULE_SIDES] = [12, 8];

const length = z.number().nonnegative();
const sizesSchema = z.object({
  size: z.tuple([length, length, length]).default([1, 1, 1]),
  radius: length.optional(),
  radiusTop: length.optional(),
  radiusBottom: length.optional(),
  height: length.optional(),
  mesh: z.int().default(-1),
});
const shapesSchema = z.object({ shapes: z.array(z.looseObject({ type: z.string() })) });
/** With no shape it is a compound, whose members each name their own. */
const useSchema = z.object({ shape: z.int().default(-1) }).optional();
const nodeSchema = z.object({
  OMI_physics_body: z
    .object({
      collider: useSchema,
      trigger: useSchema,
      motion: z.object({ type: z.string().optional() }).optional(),
      type: z.string().optional(),
    })
    .optional(),
  OMI_physics_shape: useSchema,
});

const ring = (sides: number, radius: number, y: number): Point[] =>
  Array.from({ length: sides }, (_, at) => [
    radius * Math.cos((TAU * at) / sides),
    y,
    radius * Math.sin((TAU * at) / sides),
  ]);

/** A negative radius hangs down. */
const dome = (radius: number, y: number): Point[] => [
  ...ring(CAPSULE_SIDES, radius, y),
  ...ring(CAPSULE_SIDES, radius * Math.SQRT1_2, y + radius * Math.SQRT1_2),
  [0, y + radius, 0],
];

function solidOf(type: string, sizes: z.infer<typeof sizesSchema>): ColliderShape | undefined {
  const { size, radius = 0.5, radiusTop: top = radius, radiusBottom: bottom = radius, height } = sizes;
  if (type === 'box') return { type, size };
  if (type === 'sphere') return { type, radius };
  const half = (height ?? 2) / 2;
  if (type === 'cylinder')
    return convexHull([...ring(CYLINDER_SIDES, top, half), ...ring(CYLINDER_SIDES, bottom, -half)]);
  if (type !== 'capsule') return undefined;
  // While a capsule had one `radius`, its height took in its caps. Godot writes it so.
  const isWholeHeight = sizes.radius !== undefined && sizes.radiusTop === undefined;
  const middle = isWholeHeight ? Math.max(0, 2 * (half - radius)) : (height ?? 1);
  if (top !== bottom) return convexHull([...dome(top, middle / 2), ...dome(-bottom, -middle / 2)]);
  return middle > 0 ? { type, radius: top, height: middle } : { type: 'sphere', radius: top };
}

export interface Physics {
  readonly shapes: SourceShape[];
  /** A package holds no triangle mesh as a collider, so shapes are fitted to these. */
  readonly meshes: Map<Node, Primitive[]>;
}

export function readPhysics(
  { document, json }: { document: Document; json: GLTF.IGLTF },
  inScene: ReadonlySet<Node>,
  tree: TreeReader,
  { warnings, leftOut }: SourceFiles,
): Physics {
  const [nodes, meshes] = [document.getRoot().listNodes(), document.getRoot().listMeshes()];
  const listed = shapesSchema.safeParse(json.extensions?.OMI_physics_shape).data?.shapes ?? [];
  const shapeAt = once((index: number) => {
    const { type = '', ...rest } = listed[index] ?? {};
    const sizes = sizesSchema.safeParse(rest[type] ?? rest).data;
    const mesh = meshes[sizes?.mesh ?? -1];
    const primitives = (mesh?.listPrimitives() ?? []).flatMap((primitive, at) =>
      trianglesIn(primitive) ? tree.authoredPrimitive(mesh, at) : [],
    );
    const solid = once(() =>
      primitives.length
        ? convexHull(primitives.flatMap(({ positions }) => pointsOf(positions)))
        : sizes && solidOf(type, sizes),
    );
    return { type, primitives, solid };
  });
  const uses = new Map<Node | null, z.infer<typeof nodeSchema> | undefined>(
    nodes.map((node, at) => [node, nodeSchema.safeParse(json.nodes?.[at].extensions ?? {}).data]),
  );
  const physics: Physics = { shapes: [], meshes: new Map() };
  const drop = (node: Node) => warnings.add(`the physics shape of ${tree.nameOf(node)} is malformed, and is left out`);
  const add = (node: Node, trigger: boolean, index = -1): void => {
    if (index < 0) return;
    const { type, primitives, solid } = shapeAt(index);
    // A trigger needs an inside.
    const shape = type === 'trimesh' && !trigger ? undefined : solid(0);
    if (shape) physics.shapes.push({ node: tree.nameOf(node), shape, trigger });
    else if (primitives.length && !trigger) physics.meshes.set(node, primitives);
    else drop(node);
  };
  for (const node of inScene) {
    if (!uses.get(node)) drop(node);
    const { OMI_physics_body: body, OMI_physics_shape: own } = uses.get(node) ?? {};
    add(node, false, body?.collider?.shape);
    add(node, true, body?.trigger?.shape);
    // At first a node named its shape, and the body above it said what kind it was.
    add(node, (body ?? uses.get(node.getParentNode())?.OMI_physics_body)?.type === 'trigger', own?.shape);
    if (/^(dynamic|rigid)$/.test(body?.motion?.type ?? body?.type ?? '')) leftOut.add('the motion of physics bodies');
  }
  return physics;
}
