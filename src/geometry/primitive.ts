// From values a corner to the indexed streams that a GPU draws.
import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import type { Scratch } from '../kernels/scratch.js';
import type { Primitive } from '../model/model.js';
import { libraries } from './libraries.js';
import { type Mesh, NONE, vertexCountOf } from './mesh.js';
import { transformVectors } from './transform.js';
import type { Influences } from './weights.js';

export type Streams = Pick<
  Primitive,
  'positions' | 'normals' | 'tangents' | 'uv0' | 'uv1' | 'masks' | 'growth' | 'indices' | 'joints' | 'weights'
>;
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
  triangles: Uint32Array,
  scratch: Scratch,
  influences?: Influences,
): Streams {
  const indices = scratch.u32(triangles.length * 3);
  const cornerOfVertex = scratch.u32(indices.length);
  const mark = scratch.mark();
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
  scratch.release(mark);
  const [oldToNew] = libraries().meshopt.MeshoptEncoder.reorderMesh(indices, true, false);
  const from = scratch.u32(count);
  const vertices = scratch.u32(count);
  for (let vertex = 0; vertex < count; vertex++) {
    from[oldToNew[vertex]] = cornerOfVertex[vertex];
    vertices[oldToNew[vertex]] = mesh.indices[cornerOfVertex[vertex]];
  }
  const floats = (values: Float32Array, width: number, order = from): Float32Array =>
    gather(scratch.f32(count * width), values, width, order);
  const uv1 = floats(corners.uv1, 2);
  return {
    positions: floats(mesh.positions, 3, vertices),
    normals: floats(corners.normals, 3),
    tangents: floats(corners.tangents, 4),
    uv0: corners.uv0 === corners.uv1 ? uv1 : floats(corners.uv0, 2),
    uv1,
    masks: gather(scratch.u8(count * 4), corners.masks, 4, from),
    indices,
    ...(corners.growth && { growth: floats(corners.growth, 1) }),
    ...(influences && {
      joints: gather(scratch.u8(count * 4), influences.joints, 4, vertices),
      weights: floats(influences.weights, 4, vertices),
    }),
  };
}

/** Streams, and where they go. The matrix scales alike in every direction, and may mirror. */
export interface PlacedStreams {
  readonly streams: Streams;
  readonly matrix?: ReadonlyMat4;
}

type Placeable = Pick<Streams, 'positions' | 'normals' | 'tangents' | 'indices'>;

function transformInPlace({ positions, normals, tangents, indices }: Placeable, matrix: ReadonlyMat4): void {
  const determinant = mat4.determinant(matrix);
  const turn = mat4.multiplyScalar([], matrix, 1 / Math.cbrt(Math.abs(determinant)));
  transformVectors(positions, 3, matrix, 1);
  transformVectors(normals, 3, turn, 0);
  transformVectors(tangents, 4, turn, 0);
  if (determinant > 0) return;
  for (let at = 3; at < tangents.length; at += 4) tangents[at] = -tangents[at];
  indices.reverse();
}

/** One set of streams that draws all the pieces, each in its place. */
export function joinStreams(pieces: readonly PlacedStreams[], memory: Scratch): Streams {
  const join = <Kind extends 'f32' | 'u32' | 'u8'>(kind: Kind, name: keyof Streams): ReturnType<Scratch[Kind]> => {
    const arrays = pieces.map(({ streams }) => streams[name] ?? []);
    const joined = memory[kind](arrays.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const array of arrays) {
      joined.set(array, at);
      at += array.length;
    }
    return joined as ReturnType<Scratch[Kind]>;
  };
  const [{ streams: first }] = pieces;
  const uv1 = join('f32', 'uv1');
  const joined = {
    positions: join('f32', 'positions'),
    normals: join('f32', 'normals'),
    tangents: join('f32', 'tangents'),
    uv0: first.uv0 === first.uv1 ? uv1 : join('f32', 'uv0'),
    uv1,
    masks: join('u8', 'masks'),
    indices: join('u32', 'indices'),
    ...(first.growth && { growth: join('f32', 'growth') }),
    ...(first.joints && { joints: join('u8', 'joints'), weights: join('f32', 'weights') }),
  };
  let vertex = 0;
  let corner = 0;
  for (const { streams, matrix } of pieces) {
    const end = vertex + streams.positions.length / 3;
    const own = {
      positions: joined.positions.subarray(vertex * 3, end * 3),
      normals: joined.normals.subarray(vertex * 3, end * 3),
      tangents: joined.tangents.subarray(vertex * 4, end * 4),
      indices: joined.indices.subarray(corner, corner + streams.indices.length),
    };
    if (matrix) transformInPlace(own, matrix);
    for (let at = 0; at < own.indices.length; at++) own.indices[at] += vertex;
    vertex = end;
    corner += own.indices.length;
  }
  return joined;
}
