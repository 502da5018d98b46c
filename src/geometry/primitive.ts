// From values a corner to the indexed streams that a GPU draws.
import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import type { Primitive } from '../standard/model.js';
import { libraries } from './libraries.js';
import { type Mesh, NONE, vertexCountOf } from './mesh.js';
import type { Scratch } from './scratch.js';
import { transformVectors } from './transform.js';
import type { Influences } from './weights.js';

export type Streams = Omit<Primitive, 'material'>;
/** Each has values for every corner of a mesh. */
export type CornerStreams = Omit<Streams, 'positions' | 'indices'>;

function agree(values: Float32Array | Uint8Array, width: number, a: number, b: number): boolean {
  for (let k = 0; k < width; k++) if (values[a * width + k] !== values[b * width + k]) return false;
  return true;
}

function gather<T extends Float32Array | Uint8Array>(target: T, values: T, width: number, from: Uint32Array): T {
  for (let at = 0; at < from.length; at++) {
    for (let k = 0; k < width; k++) target[at * width + k] = values[from[at] * width + k];
  }
  return target;
}

/** The listed triangles, with corners that agree in everything sharing a vertex, in an order that suits the GPU's cache. */
export function indexTriangles(
  mesh: Mesh,
  corners: CornerStreams,
  triangles: readonly number[],
  scratch: Scratch,
  influences?: Influences,
): Streams {
  const mark = scratch.mark();
  const indices = new Uint32Array(triangles.length * 3);
  const cornerOfVertex = scratch.u32(indices.length);
  // The vertices made at each of the mesh's, as linked lists.
  const latest = scratch.i32(vertexCountOf(mesh)).fill(NONE);
  const earlier = scratch.i32(indices.length);
  const same = (a: number, b: number): boolean =>
    agree(corners.uv1, 2, a, b) &&
    agree(corners.normals, 3, a, b) &&
    agree(corners.tangents, 4, a, b) &&
    agree(corners.uv0, 2, a, b) &&
    agree(corners.masks, 4, a, b) &&
    (!corners.growth || agree(corners.growth, 1, a, b));
  let count = 0;
  for (let at = 0; at < indices.length; at++) {
    const corner = triangles[(at / 3) | 0] * 3 + (at % 3);
    let vertex = latest[mesh.indices[corner]];
    while (vertex !== NONE && !same(cornerOfVertex[vertex], corner)) vertex = earlier[vertex];
    if (vertex === NONE) {
      vertex = count++;
      cornerOfVertex[vertex] = corner;
      earlier[vertex] = latest[mesh.indices[corner]];
      latest[mesh.indices[corner]] = vertex;
    }
    indices[at] = vertex;
  }
  const [oldToNew] = libraries().meshopt.MeshoptEncoder.reorderMesh(indices, true, false);
  const from = scratch.u32(count);
  for (let vertex = 0; vertex < count; vertex++) from[oldToNew[vertex]] = cornerOfVertex[vertex];
  const floats = (values: Float32Array, width: number, order = from): Float32Array =>
    gather(new Float32Array(count * width), values, width, order);
  const uv1 = floats(corners.uv1, 2);
  const vertices = from.map((corner) => mesh.indices[corner]);
  const streams = {
    positions: floats(mesh.positions, 3, vertices),
    normals: floats(corners.normals, 3),
    tangents: floats(corners.tangents, 4),
    uv0: corners.uv0 === corners.uv1 ? uv1 : floats(corners.uv0, 2),
    uv1,
    masks: gather(new Uint8Array(count * 4), corners.masks, 4, from),
    indices,
    ...(corners.growth && { growth: floats(corners.growth, 1) }),
    ...(influences && {
      joints: gather(new Uint8Array(count * 4), influences.joints, 4, vertices),
      weights: floats(influences.weights, 4, vertices),
    }),
  };
  scratch.release(mark);
  return streams;
}

/** By a matrix that scales alike in every direction, and may mirror. */
export function transformStreams(streams: Streams, matrix: ReadonlyMat4): Streams {
  const [positions, normals, tangents] = [streams.positions, streams.normals, streams.tangents].map((values) =>
    values.slice(),
  );
  const determinant = mat4.determinant(matrix);
  const turn = mat4.multiplyScalar([], matrix, 1 / Math.cbrt(Math.abs(determinant)));
  transformVectors(positions, 3, matrix, 1);
  transformVectors(normals, 3, turn, 0);
  transformVectors(tangents, 4, turn, 0);
  if (determinant > 0) return { ...streams, positions, normals, tangents };
  for (let at = 3; at < tangents.length; at += 4) tangents[at] = -tangents[at];
  return { ...streams, positions, normals, tangents, indices: streams.indices.toReversed() };
}

export function joinStreams(pieces: readonly Streams[]): Streams {
  const join = <T extends Float32Array | Uint8Array | Uint32Array>(
    make: new (length: number) => T,
    pick: (piece: Streams) => T,
  ): T => {
    const joined = new make(pieces.reduce((sum, piece) => sum + pick(piece).length, 0));
    pieces.reduce((at, piece) => {
      joined.set(pick(piece), at);
      return at + pick(piece).length;
    }, 0);
    return joined;
  };
  const floats = (name: 'positions' | 'normals' | 'tangents' | 'uv0' | 'uv1'): Float32Array =>
    join<Float32Array>(Float32Array, (piece) => piece[name]);
  const indices = join<Uint32Array>(Uint32Array, (piece) => piece.indices);
  let at = 0;
  let vertices = 0;
  for (const piece of pieces) {
    for (const end = at + piece.indices.length; at < end; at++) indices[at] += vertices;
    vertices += piece.positions.length / 3;
  }
  const uv1 = floats('uv1');
  const uv0 = pieces[0].uv0 === pieces[0].uv1 ? uv1 : floats('uv0');
  return {
    positions: floats('positions'),
    normals: floats('normals'),
    tangents: floats('tangents'),
    uv0,
    uv1,
    masks: join<Uint8Array>(Uint8Array, (piece) => piece.masks),
    indices,
    ...(pieces[0].growth && { growth: join<Float32Array>(Float32Array, (piece) => piece.growth as Float32Array) }),
    ...(pieces[0].joints && {
      joints: join<Uint8Array>(Uint8Array, (piece) => piece.joints as Uint8Array),
      weights: join<Float32Array>(Float32Array, (piece) => piece.weights as Float32Array),
    }),
  };
}
