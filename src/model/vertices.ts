// Choosing, copying and joining the vertices of a primitive, with every stream that it has.

import { type Attribute, type AttributeValues, floatsOf } from './authored.js';
import { measureFaces } from './merged-mesh.js';
import type { Primitive } from './model.js';

/** For a stream that an author's primitive lacks. */
export const NO_FLOATS = new Float32Array(0);
export const NO_MASKS = new Uint8Array(0);

export const vertexCountOf = ({ positions }: Pick<Primitive, 'positions'>): number => positions.length / 3;

/** The primitive with `change` applied to each of its streams. */
export function mapStreams(
  primitive: Primitive,
  change: <Values extends AttributeValues>(values: Values, size: number) => Values,
): Primitive {
  const count = vertexCountOf(primitive);
  const own = <Values extends AttributeValues>(values: Values): Values =>
    values.length ? change(values, values.length / count) : values;
  const attribute = (stream: Attribute): Attribute => ({ ...stream, values: own(stream.values) });
  const { growth, joints, weights, vatUvs, attributes, targets } = primitive;
  const uv0 = own(primitive.uv0);
  return {
    ...primitive,
    positions: own(primitive.positions),
    normals: own(primitive.normals),
    tangents: own(primitive.tangents),
    uv0,
    uv1: primitive.uv1 === primitive.uv0 ? uv0 : own(primitive.uv1),
    masks: own(primitive.masks),
    ...(growth && { growth: own(growth) }),
    ...(joints && { joints: own(joints) }),
    ...(weights && { weights: own(weights) }),
    ...(vatUvs && { vatUvs: own(vatUvs) }),
    ...(attributes && { attributes: attributes.map(attribute) }),
    ...(targets && { targets: targets.map((target) => target.map(attribute)) }),
  };
}

/** A primitive whose vertex n is a copy of `sources[n]`. */
export function gatherVertices(primitive: Primitive, sources: Uint32Array, indices: Uint32Array): Primitive {
  const gather = <Values extends AttributeValues>(values: Values, size: number): Values => {
    const gathered = new (values.constructor as new (length: number) => Values)(sources.length * size);
    for (let vertex = 0; vertex < sources.length; vertex++)
      for (let k = 0; k < size; k++) gathered[vertex * size + k] = values[sources[vertex] * size + k];
    return gathered;
  };
  return { ...mapStreams(primitive, gather), indices };
}

/** With these triangles, and only the vertices that they use, in their old order. */
export function withTriangles(primitive: Primitive, indices: Uint32Array): Primitive {
  const oldToNew = new Uint32Array(vertexCountOf(primitive));
  for (let corner = 0; corner < indices.length; corner++) oldToNew[indices[corner]] = 1;
  const sources = new Uint32Array(oldToNew.length);
  let count = 0;
  for (let vertex = 0; vertex < oldToNew.length; vertex++) {
    if (!oldToNew[vertex]) continue;
    sources[count] = vertex;
    oldToNew[vertex] = count++;
  }
  if (count === oldToNew.length) return indices === primitive.indices ? primitive : { ...primitive, indices };
  const renumbered = indices.map((vertex) => oldToNew[vertex]);
  return gatherVertices(primitive, sources.subarray(0, count), renumbered);
}

/** For each vertex, the first that equals it in every stream. */
export function firstEqualVertices(primitive: Primitive): Uint32Array {
  const streams: { values: AttributeValues; size: number }[] = [];
  mapStreams(primitive, (values, size) => {
    streams.push({ values, size });
    return values;
  });
  const count = vertexCountOf(primitive);
  const hashes = new Int32Array(count);
  for (const { values, size } of streams.slice(0, 4)) {
    const floats = floatsOf({ values, normalized: false });
    const bits = new Int32Array(floats.buffer, floats.byteOffset, floats.length);
    for (let at = 0; at < bits.length; at++)
      hashes[(at / size) | 0] = Math.imul(hashes[(at / size) | 0] ^ bits[at] ^ (bits[at] >>> 15), 0x9e3779b1);
  }
  const areEqual = (a: number, b: number): boolean => {
    for (const { values, size } of streams)
      for (let k = 0; k < size; k++) if (values[a * size + k] !== values[b * size + k]) return false;
    return true;
  };
  const mask = (1 << (33 - Math.clz32(count))) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  return new Uint32Array(count).map((_, vertex) => {
    let slot = (hashes[vertex] ^ (hashes[vertex] >>> 15)) & mask;
    while (table[slot] >= 0 && !areEqual(table[slot], vertex)) slot = (slot + 1) & mask;
    if (table[slot] < 0) table[slot] = vertex;
    return table[slot];
  });
}

export function joinEqualVertices(primitive: Primitive): Primitive {
  const firsts = firstEqualVertices(primitive);
  return withTriangles(
    primitive,
    primitive.indices.map((vertex) => firsts[vertex]),
  );
}

/** Each triangle gets its own normal, as glTF asks where a file has none. */
export function withFlatNormals(primitive: Primitive): Primitive {
  const corners = primitive.indices.map((_, corner) => corner);
  const loose = gatherVertices({ ...primitive, normals: NO_FLOATS, tangents: NO_FLOATS }, primitive.indices, corners);
  const { faceNormals, areas } = measureFaces(loose);
  const normals = new Float32Array(loose.positions.length).map((_, at) => {
    const triangle = Math.floor(at / 9);
    // Adding 0 turns -0 into 0, so that equal normals have equal bits.
    return areas[triangle] ? faceNormals[triangle * 3 + (at % 3)] + 0 : Number(at % 3 === 1);
  });
  return joinEqualVertices({ ...loose, normals });
}
