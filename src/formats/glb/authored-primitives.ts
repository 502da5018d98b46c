// Reads a primitive with whatever streams its author gave it.
import { type Accessor, Primitive as GltfPrimitive, type PrimitiveTarget } from '@gltf-transform/core';
import { need } from '../../io/errors.js';
import { type Attribute, type AttributeValues, floatsOf } from '../../model/authored.js';
import type { Primitive } from '../../model/model.js';
import { NO_FLOATS, NO_MASKS, withTriangles } from '../../model/vertices.js';
import { once } from '../once.js';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = GltfPrimitive.Mode;
/** The streams that have a field of their own, and their sizes. */
const SIZES: Readonly<Record<string, number>> = {
  POSITION: 3,
  NORMAL: 3,
  TANGENT: 4,
  TEXCOORD_0: 2,
  TEXCOORD_1: 2,
  JOINTS_0: 4,
  WEIGHTS_0: 4,
};

/** Points and lines have none. */
export function trianglesIn(primitive: GltfPrimitive): number {
  const positions = primitive.getAttribute('POSITION');
  const corners = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, corners - 2) : 0;
}

function triangleList(primitive: GltfPrimitive, vertexCount: number): Uint32Array {
  const listed = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  return new Uint32Array(trianglesIn(primitive) * 3).map((_, corner) => {
    const triangle = (corner / 3) | 0;
    const k = mode === TRIANGLE_STRIP && triangle % 2 ? 2 - (corner % 3) : corner % 3;
    const at = mode === TRIANGLES ? corner : mode === TRIANGLE_FAN && k === 0 ? 0 : triangle + k;
    const vertex = listed ? listed[at] : at;
    if (!(vertex >= 0 && vertex < vertexCount)) throw new Error(`a triangle uses vertex ${vertex}, of ${vertexCount}`);
    return vertex;
  });
}

export const floatsIn = (accessor: Accessor): Float32Array =>
  floatsOf({ values: accessor.getArray() as AttributeValues, normalized: accessor.getNormalized() });

/** Gives a reader of primitives. Those that shared a stream in the file still do. */
export function primitiveReader(): (primitive: GltfPrimitive, maskAttribute?: string) => Omit<Primitive, 'material'> {
  const floats = once(floatsIn);
  return (primitive, maskAttribute) => {
    const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
    const checked = (owner: GltfPrimitive | PrimitiveTarget, semantic: string): Accessor => {
      const accessor = owner.getAttribute(semantic) as Accessor;
      const size = owner !== primitive && semantic === 'TANGENT' ? 3 : (SIZES[semantic] ?? accessor.getElementSize());
      need(
        accessor.getArray()?.length === count * size,
        `it is not valid glTF 2: a mesh's ${semantic} does not fit its vertices`,
      );
      return accessor;
    };
    const field = (semantic: string): Float32Array | undefined =>
      primitive.getAttribute(semantic) ? floats(checked(primitive, semantic)) : undefined;
    const attribute = (owner: GltfPrimitive | PrimitiveTarget, semantic: string): Attribute => {
      const accessor = checked(owner, semantic);
      // Only KHR_mesh_quantization allows these as whole numbers, and a package requires no extension.
      const asFloats = owner !== primitive || semantic.startsWith('TEXCOORD');
      const values = asFloats ? floats(accessor) : (accessor.getArray() as AttributeValues);
      return { semantic, size: accessor.getElementSize(), values, normalized: !asFloats && accessor.getNormalized() };
    };
    const others = primitive.listSemantics().filter((semantic) => !(semantic in SIZES) && semantic !== maskAttribute);
    const [weights, targets, extras] = [field('WEIGHTS_0'), primitive.listTargets(), primitive.getExtras()];
    const joints = weights && primitive.getAttribute('JOINTS_0') && checked(primitive, 'JOINTS_0').getArray();
    const masks = maskAttribute && primitive.getAttribute(maskAttribute)?.getArray();
    const read = {
      positions: field('POSITION') ?? NO_FLOATS,
      normals: field('NORMAL') ?? NO_FLOATS,
      tangents: field('TANGENT') ?? NO_FLOATS,
      uv0: field('TEXCOORD_0') ?? NO_FLOATS,
      uv1: field('TEXCOORD_1') ?? NO_FLOATS,
      masks: masks instanceof Uint8Array ? masks : NO_MASKS,
      indices: triangleList(primitive, count),
      ...(joints && { joints: joints instanceof Uint8Array ? joints : Uint16Array.from(joints), weights }),
      ...(others.length > 0 && { attributes: others.map((semantic) => attribute(primitive, semantic)) }),
      ...(targets.length > 0 && {
        targets: targets.map((target) => target.listSemantics().map((semantic) => attribute(target, semantic))),
      }),
      ...(Object.keys(extras).length > 0 && { extras }),
    };
    return withTriangles(read as Primitive, read.indices);
  };
}
