// An author's vertices with every stream that an engine needs, whichever of them the file had.
import { vec3 } from 'gl-matrix';
import { cornerTangents } from '../geometry/tangents.js';
import { heapScratch } from '../kernels/scratch.js';
import { findAttribute, floatsOf } from '../model/authored.js';
import type { Primitive } from '../model/model.js';
import type { MapUse } from '../model/pbr.js';
import { gatherVertices, joinEqualVertices, vertexCountOf } from '../model/vertices.js';
import { toSrgb } from '../texture/color.js';
import type { StockLook } from './stock.js';

/** The map's transform goes into them, since neither engine's stock material can turn one. */
function coordinatesFor(
  primitive: Primitive,
  { texCoord, transform: m }: Pick<MapUse, 'texCoord' | 'transform'>,
): Float32Array {
  const given = texCoord && primitive.uv1.length ? primitive.uv1 : primitive.uv0;
  const uvs = new Float32Array(vertexCountOf(primitive) * 2);
  for (let at = 0; at < uvs.length; at += 2) {
    const u = given[at] ?? 0;
    const v = given[at + 1] ?? 0;
    uvs[at] = m[0] * u + m[2] * v + m[4];
    uvs[at + 1] = m[1] * u + m[3] * v + m[5];
  }
  return uvs;
}

function withTangents(primitive: Primitive): Primitive {
  const corners = primitive.indices.map((_, corner) => corner);
  const loose = gatherVertices(primitive, primitive.indices, corners);
  return joinEqualVertices({ ...loose, tangents: cornerTangents(loose, loose.normals, loose.uv0, heapScratch) });
}

/** Of unit length. A tangent that is missing, or has no length, is any that lies across its normal. */
function unitFrames(primitive: Primitive): Pick<Primitive, 'normals' | 'tangents'> {
  const count = vertexCountOf(primitive);
  const [normals, tangents] = [primitive.normals.slice(), new Float32Array(count * 4)];
  tangents.set(primitive.tangents);
  for (let vertex = 0; vertex < count; vertex++) {
    const normal = normals.subarray(vertex * 3, vertex * 3 + 3);
    const tangent = tangents.subarray(vertex * 4, vertex * 4 + 4);
    vec3.normalize(normal, vec3.length(normal) > 1e-6 ? normal : [0, 1, 0]);
    if (!(vec3.length(tangent) > 1e-6)) vec3.cross(tangent, normal, Math.abs(normal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]);
    vec3.normalize(tangent, tangent);
    tangent[3] = tangent[3] < 0 ? -1 : 1;
  }
  return { normals, tangents };
}

function tintsOf(primitive: Primitive, isSrgb: boolean): Uint8Array {
  const bytes = new Uint8Array(vertexCountOf(primitive) * 4).fill(255);
  const colors = findAttribute(primitive.attributes, 'COLOR_0');
  const values = colors ? floatsOf(colors) : [];
  for (let at = 0; colors && at < values.length; at++) {
    const [vertex, channel] = [Math.floor(at / colors.size), at % colors.size];
    const share = Math.min(1, Math.max(0, values[at]));
    bytes[vertex * 4 + channel] = Math.round(255 * (isSrgb && channel < 3 ? toSrgb(share) : share));
  }
  return bytes;
}

/** Of an author's eight joints, the four that weigh most. */
function fourJoints({ joints, weights, attributes }: Primitive): Pick<Primitive, 'joints' | 'weights'> {
  const [moreJoints, more] = ['JOINTS_1', 'WEIGHTS_1'].map((semantic) => findAttribute(attributes, semantic));
  if (!(joints && weights && moreJoints && more)) return {};
  const moreWeights = floatsOf(more);
  const kept = { joints: new Uint16Array(joints.length), weights: new Float32Array(weights.length) };
  for (let first = 0; first < joints.length; first += 4) {
    const heaviest = [first, first + 1, first + 2, first + 3]
      .flatMap((at) => [
        [joints[at], weights[at]],
        [moreJoints.values[at], moreWeights[at]],
      ])
      .sort(([, a], [, b]) => b - a)
      .slice(0, 4);
    const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0) || 1;
    for (const [k, [joint, weight]] of heaviest.entries()) {
      kept.joints[first + k] = joint;
      kept.weights[first + k] = weight / total;
    }
  }
  return kept;
}

/** Its `masks` are what the engine takes as its vertex colours. */
export function stockVertices(source: Primitive, { sets: [first, second], pbr, tints }: StockLook): Primitive {
  const unmoved = (texCoord: number) => ({ texCoord, transform: [1, 0, 0, 1, 0, 0] });
  const mapped = {
    ...source,
    ...fourJoints(source),
    uv0: coordinatesFor(source, first ?? unmoved(0)),
    uv1: coordinatesFor(source, second ?? unmoved(1)),
    ...(tints && { masks: tintsOf(source, tints === 'srgb') }),
  };
  const framed = pbr.normalMap && !source.tangents.length ? withTangents(mapped) : mapped;
  return { ...framed, ...unitFrames(framed) };
}
