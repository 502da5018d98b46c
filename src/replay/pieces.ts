// A state as plain, finite triangles that any viewer can draw, with the bad ones kept apart.
import { vec3 } from 'gl-matrix';
import { nextCorner, previousCorner, triangleOf, vertexCountOf } from '../geometry/mesh.js';
import type { Streams } from '../geometry/primitive.js';
import { colliderTriangles } from '../standard/gates/measure/collider-mesh.js';
import { isSoundCollider } from './corruption.js';
import { drawnOf } from './drawn.js';
import type { Offenders } from './offenders.js';
import type { State } from './state.js';

/** Further out than this, in metres, a point is as good as infinite. */
const FAR = 1e9;
/** Each search for a lost vertex reads the whole mesh. */
const MAX_SEARCHES = 200;
const isNear = (value: number): boolean => Math.abs(value) < FAR;

/** Every three vertices are a triangle. */
export interface Piece extends Partial<Pick<Streams, 'normals' | 'uv1' | 'masks'>> {
  readonly name: string;
  readonly kind: 'sound' | 'bad' | 'collider' | 'bad collider';
  readonly positions: Float32Array;
}

/** The vertex that would close the hole which a bad corner leaves: the end of the open edge from the next corner. */
function lostVertex(indices: Uint32Array, corner: number): number | undefined {
  const next = indices[nextCorner(corner)];
  const [leaving, arriving] = [new Set<number>(), new Set<number>()];
  for (let other = indices.indexOf(next); other >= 0; other = indices.indexOf(next, other + 1)) {
    if (triangleOf(other) === triangleOf(corner)) continue;
    leaving.add(indices[nextCorner(other)]);
    arriving.add(indices[previousCorner(other)]);
  }
  return [...leaving].find((vertex) => !arriving.has(vertex));
}

/** What is lost, a coordinate or a corner's vertex, is made up from the neighbours. */
function mended(state: State): State {
  const { mesh } = state;
  const count = vertexCountOf(mesh);
  const indices = mesh.indices.slice();
  let added = count;
  let searches = 0;
  for (const [corner, vertex] of indices.entries()) {
    if (vertex < count) continue;
    const found = searches++ < MAX_SEARCHES ? lostVertex(mesh.indices, corner) : undefined;
    indices[corner] = found !== undefined && found < count ? found : added++;
  }
  const positions = new Float32Array(added * 3).fill(Number.NaN);
  positions.set(mesh.positions);
  const sums = new Float64Array(positions.length);
  const weights = new Uint32Array(positions.length);
  for (const [corner, vertex] of indices.entries()) {
    for (let k = 0; k < 9; k++) {
      const value = positions[indices[corner - (corner % 3) + Math.floor(k / 3)] * 3 + (k % 3)];
      if (!isNear(value)) continue;
      sums[vertex * 3 + (k % 3)] += value;
      weights[vertex * 3 + (k % 3)]++;
    }
  }
  const finite = positions.map((value, at) => (isNear(value) ? value : sums[at] / weights[at] || 0));
  return { ...state, mesh: { ...mesh, positions: finite, indices } };
}

function gather(values: ArrayLike<number>, width: number, vertices: ArrayLike<number>): Float32Array {
  return new Float32Array(vertices.length * width).map((_, at) => {
    const value = values[vertices[Math.floor(at / width)] * width + (at % width)];
    return isNear(value) ? value : 0;
  });
}

function unitNormals(normals: Float32Array): Float32Array {
  for (let at = 0; at < normals.length; at += 3) {
    const normal = normals.subarray(at, at + 3);
    if (vec3.length(normal) > 1e-6) vec3.normalize(normal, normal);
    else normal.set([0, 1, 0]);
  }
  return normals;
}

export function piecesOf(state: State, partNames: readonly string[], offenders?: Offenders): Piece[] {
  const bad = new Set(offenders?.triangles);
  const parts = drawnOf(mended(state)).flatMap(({ part, streams, origins }) =>
    (['sound', 'bad'] as const).map((kind): Piece => {
      const vertices = streams.indices.filter((_, at) => bad.has(origins[Math.floor(at / 3)]) === (kind === 'bad'));
      return {
        name: partNames[part] ?? 'mesh',
        kind,
        positions: gather(streams.positions, 3, vertices),
        normals: state.normals && unitNormals(gather(streams.normals, 3, vertices)),
        uv1: state.uvs && gather(streams.uv1, 2, vertices),
        masks: state.masks && Uint8Array.from(gather(streams.masks, 4, vertices)),
      };
    }),
  );
  const colliders = state.colliders.map((collider): Piece => {
    const kind = offenders?.colliders?.includes(collider.name) ? 'bad collider' : 'collider';
    const [x, y, z] = collider.translation.map((value) => (isNear(value) ? value : 0));
    const placed = { ...collider, translation: [x, y, z] } as const;
    // The poses are in the asset's space already, so no marker is looked up.
    const { positions, indices } = colliderTriangles({ markers: [] }, isSoundCollider(placed) ? [placed] : []);
    return { name: collider.name, kind, positions: gather(positions, 3, indices) };
  });
  return [...parts, ...colliders].filter(({ positions }) => positions.length > 0);
}
