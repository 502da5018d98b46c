// The extensions of a package that glTF-Transform does not know. Without them it drops levels and colliders.
import { Extension, type Mesh, type Node, type ReaderContext, type WriterContext } from '@gltf-transform/core';
import { z } from 'zod';

const index = z.int().nonnegative();
const length = z.number();

function extendNode(context: WriterContext, node: Node, name: string, value: unknown): void {
  const definition = context.jsonDoc.json.nodes?.[context.nodeIndexMap.get(node) ?? -1];
  if (definition) definition.extensions = { ...definition.extensions, [name]: value };
}

function parse<T>(schema: z.ZodType<T>, value: unknown, complaint: string): T {
  const result = schema.safeParse(value);
  if (!result.success) throw new Error(complaint);
  return result.data;
}

/** Each node that carries the extension, with its parsed value. */
function extendedNodes<T>(context: ReaderContext, name: string, schema: z.ZodType<T>): [Node, T][] {
  return (context.jsonDoc.json.nodes ?? []).flatMap((definition, at): [Node, T][] => {
    const value = definition.extensions?.[name];
    return value ? [[context.nodes[at], parse(schema, value, `${definition.name} has a malformed ${name}`)]] : [];
  });
}

export class LodExtension extends Extension {
  static override EXTENSION_NAME = 'MSFT_lod';
  override readonly extensionName = LodExtension.EXTENSION_NAME;
  /** From the finest level to the coarser ones. */
  readonly chains = new Map<Node, Node[]>();

  read(context: ReaderContext): this {
    for (const [node, { ids }] of extendedNodes(context, this.extensionName, z.object({ ids: z.array(index) }))) {
      this.chains.set(node, ids.map((id) => context.nodes[id]).filter(Boolean));
    }
    return this;
  }

  write(context: WriterContext): this {
    for (const [node, coarser] of this.chains) {
      extendNode(context, node, this.extensionName, { ids: coarser.map((level) => context.nodeIndexMap.get(level)) });
    }
    return this;
  }
}

const shapeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('box'), box: z.object({ size: z.tuple([length, length, length]) }) }),
  z.object({ type: z.literal('sphere'), sphere: z.object({ radius: length }) }),
  z.object({
    type: z.literal('capsule'),
    capsule: z
      .object({ radiusTop: length, radiusBottom: length, height: length })
      .refine(({ radiusTop, radiusBottom }) => radiusTop === radiusBottom),
  }),
  z.object({ type: z.literal('convex'), convex: z.object({ mesh: index }) }),
  z.object({ type: z.literal('trimesh'), trimesh: z.object({ mesh: index }) }),
]);

type OfMesh = 'convex' | 'trimesh';

/** As in the file, except that a hull holds its mesh and not an index. */
export type PhysicsShape = Exclude<z.infer<typeof shapeSchema>, { type: OfMesh }> | { type: OfMesh; mesh: Mesh };

export class ShapeExtension extends Extension {
  static override EXTENSION_NAME = 'OMI_physics_shape';
  override readonly extensionName = ShapeExtension.EXTENSION_NAME;
  readonly shapes: PhysicsShape[] = [];

  read(context: ReaderContext): this {
    const { shapes } = parse(
      z.object({ shapes: z.array(shapeSchema) }),
      context.jsonDoc.json.extensions?.[this.extensionName],
      'a collider is not a box, a sphere, a mesh or a capsule with equal radii',
    );
    for (const shape of shapes) {
      if (shape.type === 'convex') this.shapes.push({ type: shape.type, mesh: context.meshes[shape.convex.mesh] });
      else if (shape.type === 'trimesh')
        this.shapes.push({ type: shape.type, mesh: context.meshes[shape.trimesh.mesh] });
      else this.shapes.push(shape);
    }
    return this;
  }

  write(context: WriterContext): this {
    const { json } = context.jsonDoc;
    const shapes = this.shapes.map((shape) =>
      'mesh' in shape ? { type: shape.type, [shape.type]: { mesh: context.meshIndexMap.get(shape.mesh) } } : shape,
    );
    json.extensions = { ...json.extensions, [this.extensionName]: { shapes } };
    return this;
  }
}

const bodySchema = z.object({
  motion: z.object({ type: z.string() }).optional(),
  collider: z.object({ shape: index }).optional(),
  trigger: z.object({ shape: index }).optional(),
});

export class BodyExtension extends Extension {
  static override EXTENSION_NAME = 'OMI_physics_body';
  override readonly extensionName = BodyExtension.EXTENSION_NAME;
  readonly bodies = new Map<Node, z.infer<typeof bodySchema>>();

  read(context: ReaderContext): this {
    for (const [node, body] of extendedNodes(context, this.extensionName, bodySchema)) this.bodies.set(node, body);
    return this;
  }

  write(context: WriterContext): this {
    for (const [node, body] of this.bodies) extendNode(context, node, this.extensionName, body);
    return this;
  }
}
