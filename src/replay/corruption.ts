// Finds the values that are not finite, and the indices that name no vertex.
import { matricesOf } from '../geometry/copies.js';
import { triangleCountOf, triangleOf, vertexCountOf } from '../geometry/mesh.js';
import type { Collider } from '../model/model.js';
import {
  colliderOffenders,
  MAX_LISTED,
  type Offender,
  type Offenders,
  placeOf,
  row,
  shown,
  triangleOffenders,
} from './offenders.js';
import { partOf, type State } from './state.js';

type Search = (state: State, partNames: readonly string[]) => Offenders;

/** The rows, of `width` values each, that have one which is not finite. */
function badRows(values: Float32Array | undefined, width: number): number[] {
  const rows = new Set<number>();
  values?.forEach((value, at) => {
    if (!Number.isFinite(value)) rows.add(Math.floor(at / width));
  });
  return [...rows];
}

const trianglesWhere = ({ mesh }: State, holds: (triangle: number) => boolean): number[] =>
  [...Array(triangleCountOf(mesh)).keys()].filter(holds);

const usesVertex =
  ({ mesh: { indices } }: State, holds: (vertex: number) => boolean) =>
  (triangle: number) =>
    holds(indices[triangle * 3]) || holds(indices[triangle * 3 + 1]) || holds(indices[triangle * 3 + 2]);

const badPositions: Search = (state, partNames) => {
  const { positions, indices } = state.mesh;
  const vertices = new Set(badRows(positions, 3));
  const listed = [...vertices].slice(0, MAX_LISTED).map(
    (index): Offender => ({
      kind: 'vertex',
      index,
      ...placeOf(state, partNames, Math.floor(indices.indexOf(index) / 3)),
      values: { position: row(positions, 3, index) },
    }),
  );
  const triangles = vertices.size
    ? trianglesWhere(
        state,
        usesVertex(state, (vertex) => vertices.has(vertex)),
      )
    : [];
  return { what: 'with a position that is not finite', count: vertices.size, listed, triangles };
};

const badIndices: Search = (state, partNames) => {
  const count = vertexCountOf(state.mesh);
  const triangles = trianglesWhere(
    state,
    usesVertex(state, (vertex) => vertex >= count),
  );
  return triangleOffenders(state, partNames, `with an index past the last vertex, ${count - 1}`, triangles, () => ({}));
};

const badCorners =
  (name: string, streamOf: (state: State) => Float32Array | undefined): Search =>
  (state, partNames) => {
    const values = streamOf(state) ?? new Float32Array(0);
    const width = values.length / state.mesh.indices.length;
    const corners = new Map(badRows(values, width).map((corner) => [triangleOf(corner), corner]));
    return triangleOffenders(state, partNames, `with a ${name} that is not finite`, [...corners.keys()], (triangle) => {
      const found = row(values, width, corners.get(triangle) ?? 0);
      if (name !== 'channel') return { [name]: found };
      return Object.fromEntries(
        found.flatMap((value, at) => (typeof value === 'string' ? [[state.mesh.layout[at], [value]]] : [])),
      );
    });
  };

const badCopies: Search = (state, partNames) => {
  const parts = new Set<number>();
  const found = state.copies.flatMap((matrices, part) =>
    matricesOf(matrices).flatMap((matrix, at): Offender[] => {
      if (matrix.every(Number.isFinite)) return [];
      parts.add(part);
      const values = { translation: shown(matrix.subarray(12, 15)) };
      return [{ kind: 'copy', index: at + 1, part: partNames[part] ?? null, island: null, values }];
    }),
  );
  const triangles = trianglesWhere(state, (triangle) => parts.has(partOf(state, triangle)));
  return {
    what: 'with a placement that is not finite',
    count: found.length,
    listed: found.slice(0, MAX_LISTED),
    triangles,
  };
};

export function isSoundCollider({ shape, translation, rotation }: Collider): boolean {
  const figures = 'positions' in shape ? [...shape.positions] : Object.values(shape).flat().slice(1);
  const inRange = !('positions' in shape) || shape.indices.every((index) => index * 3 < shape.positions.length);
  return inRange && [...figures, ...translation, ...rotation].every(Number.isFinite);
}

const badColliders: Search = (state) =>
  colliderOffenders(
    state,
    'with a value that is not finite',
    state.colliders.filter((collider) => !isSoundCollider(collider)).map(({ name }) => name),
  );

/** In the order that they are made, so that a cause comes before what follows from it. */
const SEARCHES: readonly Search[] = [
  badPositions,
  badIndices,
  badCorners('channel', ({ mesh }) => mesh.channels),
  badCopies,
  badCorners('normal', ({ normals }) => normals),
  badCorners('UV', ({ uvs }) => uvs),
  badCorners('tiling UV', ({ tiling }) => tiling),
  badCorners('tangent', ({ tangents }) => tangents),
  badColliders,
];

export function findCorruption(state: State, partNames: readonly string[]): Offenders | undefined {
  for (const search of SEARCHES) {
    const found = search(state, partNames);
    if (found.count) return found;
  }
  return undefined;
}
