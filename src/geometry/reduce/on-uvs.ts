// Collapses finished primitives on their own coordinates, so that the result reads the same maps.
import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { findAttribute, floatsOf } from '../../model/authored.js';
import { normalizeAll, placeStream } from '../../model/merged-mesh.js';
import type { PartNode, Primitive } from '../../model/model.js';
import { firstEqualVertices, vertexCountOf, withFlatNormals, withTriangles } from '../../model/vertices.js';
import { drawsOf, mapPrimitives, mapsOf, triangleCountOfLevel } from '../../model/walk.js';
import { libraries } from '../libraries.js';
import { boundsOf } from '../measure.js';

export interface UvCollapse {
  /** Drawn triangles. */
  readonly budget: number;
  /** `shared` keeps the very vertex arrays; `kept`, those vertices that are still used; `moved` also refits them. */
  readonly vertices: 'shared' | 'kept' | 'moved';
  /** How much a change of normal counts, beside a move by the asset's own size. */
  readonly normalWeight: number;
  /** Whether an edge may collapse across a seam in the coordinates. */
  readonly crossSeams?: boolean;
}

/** Where each kind of attribute starts. `MOTION` stands for a vertex's weights and morph targets. */
const [NORMAL, UV, COLOR, MOTION, WIDTH] = [0, 3, 5, 8, 11];
const [UV_WEIGHT, COLOR_WEIGHT, MOTION_WEIGHT] = [1, 0.5, 1];
/** Coordinates that hardly move pick colours from a palette. They count as if the asset took this share of the map. */
const LEAST_UV_SPAN = 0.25;
/** meshoptimizer's flag for a seam that must stay one. */
const PROTECT = 2;
const MOST_TRIES = 6;

/** One primitive among the joined vertices. It lies where its first copy is drawn. */
interface Member {
  readonly primitive: Primitive;
  readonly node: PartNode;
  readonly matrix: ReadonlyMat4;
  readonly first: number;
  copies: number;
  uvScale: number;
}

function membersOf(tree: PartNode): Member[] {
  const members = new Map<Primitive, Member>();
  let first = 0;
  for (const { primitive, node, matrix } of drawsOf({ node: tree })) {
    const known = members.get(primitive);
    if (known) known.copies++;
    else {
      members.set(primitive, { primitive, node, matrix, first, copies: 1, uvScale: 0 });
      first += vertexCountOf(primitive);
    }
  }
  return [...members.values()];
}

function placed(values: Float32Array, stream: 'positions' | 'normals', matrix: ReadonlyMat4): Float64Array {
  const copy = new Float64Array(values);
  placeStream(copy, stream, matrix as mat4);
  return copy;
}

/** The length on the surface of one unit of the coordinates. */
function metresPerUv({ indices, uv0 }: Primitive, p: Float64Array): number {
  const [a, b, normal] = [vec3.create(), vec3.create(), vec3.create()];
  let [area, uvArea] = [0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    const i = indices[at];
    const j = indices[at + 1];
    const k = indices[at + 2];
    for (let axis = 0; axis < 3; axis++) {
      a[axis] = p[j * 3 + axis] - p[i * 3 + axis];
      b[axis] = p[k * 3 + axis] - p[i * 3 + axis];
    }
    area += vec3.length(vec3.cross(normal, a, b));
    uvArea += Math.abs(
      (uv0[j * 2] - uv0[i * 2]) * (uv0[k * 2 + 1] - uv0[i * 2 + 1]) -
        (uv0[k * 2] - uv0[i * 2]) * (uv0[j * 2 + 1] - uv0[i * 2 + 1]),
    );
  }
  return uvArea > 0 ? Math.sqrt(area / uvArea) : Infinity;
}

/** 3 a vertex, in the mesh's units: the mean place of its joints, plus its morph targets. Unlike values move apart in a pose. */
function motionOf({ primitive, node }: Member): Float32Array {
  const { joints, weights, targets = [] } = primitive;
  const motion = new Float32Array(primitive.positions.length);
  const binds = node.skin?.inverseBinds;
  if (joints && weights && binds) {
    const places = Array.from({ length: binds.length / 16 }, (_, joint) =>
      mat4.getTranslation([], mat4.invert([], binds.subarray(joint * 16, joint * 16 + 16)) ?? mat4.create()),
    );
    for (let at = 0; at < weights.length; at++)
      for (let k = 0; weights[at] && k < 3; k++) motion[(at >> 2) * 3 + k] += weights[at] * places[joints[at]][k];
  }
  targets.forEach((target, index) => {
    // Each on other axes, so that opposite targets do not cancel.
    const offsets = findAttribute(target, 'POSITION')?.values ?? [];
    for (let at = 0; at < offsets.length; at++) motion[at - (at % 3) + ((at + index) % 3)] += Math.abs(offsets[at]);
  });
  return motion;
}

interface Joined {
  readonly positions: Float32Array;
  readonly attributes: Float32Array;
  readonly indices: Uint32Array;
  readonly memberOfVertex: Uint32Array;
}

function join(members: readonly Member[]): Joined {
  const total = (countOf: (primitive: Primitive) => number): number =>
    members.reduce((sum, { primitive }) => sum + countOf(primitive), 0);
  const count = total(vertexCountOf);
  const [positions, attributes] = [new Float32Array(count * 3), new Float32Array(count * WIDTH)];
  const [indices, memberOfVertex] = [
    new Uint32Array(total((primitive) => primitive.indices.length)),
    new Uint32Array(count),
  ];
  const points = members.map(({ primitive, matrix }) => placed(primitive.positions, 'positions', matrix));
  for (const [at, { first }] of members.entries()) positions.set(points[at], first * 3);
  const { longestSide } = boundsOf(positions);
  let corner = 0;
  members.forEach((member, index) => {
    const { primitive, matrix, first } = member;
    const put = (field: number, values: ArrayLike<number>, size: number, scale: number, used = size): void => {
      for (let at = 0; at < values.length; at++)
        if (at % size < used)
          attributes[(first + Math.floor(at / size)) * WIDTH + field + (at % size)] = values[at] * scale;
    };
    const colors = findAttribute(primitive.attributes, 'COLOR_0');
    if (primitive.uv0.length && mapsOf(primitive.material).length)
      member.uvScale = Math.min(metresPerUv(primitive, points[index]) / longestSide, 1 / LEAST_UV_SPAN);
    put(NORMAL, placed(primitive.normals, 'normals', matrix), 3, 1);
    put(UV, primitive.uv0, 2, member.uvScale);
    if (colors) put(COLOR, floatsOf(colors), colors.size, 1, 3);
    put(MOTION, motionOf(member), 3, Math.cbrt(Math.abs(mat4.determinant(matrix))) / longestSide);
    memberOfVertex.fill(index, first, first + vertexCountOf(primitive));
    const firsts = firstEqualVertices(primitive);
    for (const vertex of primitive.indices) indices[corner++] = first + firsts[vertex];
  });
  return { positions, attributes, indices, memberOfVertex };
}

/** A hard edge may go. A border between primitives may not, nor may a seam in the coordinates or colours. */
function protectSeams({ positions, attributes, memberOfVertex }: Joined, crossSeams: boolean): Uint8Array {
  const firsts = libraries().meshopt.MeshoptSimplifier.generatePositionRemap(positions, 3);
  const locks = new Uint8Array(firsts.length);
  firsts.forEach((first, vertex) => {
    let isSeam = memberOfVertex[first] !== memberOfVertex[vertex];
    for (let k = UV; k < MOTION && !crossSeams; k++)
      isSeam ||= attributes[first * WIDTH + k] !== attributes[vertex * WIDTH + k];
    if (isSeam) locks[first] = PROTECT;
  });
  return locks.map((_, vertex) => locks[firsts[vertex]]);
}

function simplify(joined: Joined, locks: Uint8Array, triangles: number, options: UvCollapse): Joined {
  const { simplifyWithAttributes, simplifyWithUpdate } = libraries().meshopt.MeshoptSimplifier;
  const { normalWeight: n } = options;
  const weights = [
    n,
    n,
    n,
    UV_WEIGHT,
    UV_WEIGHT,
    COLOR_WEIGHT,
    COLOR_WEIGHT,
    COLOR_WEIGHT,
    MOTION_WEIGHT,
    MOTION_WEIGHT,
    MOTION_WEIGHT,
  ];
  const moves = options.vertices === 'moved';
  const [indices, positions, attributes] = [
    joined.indices.slice(),
    joined.positions.slice(),
    joined.attributes.slice(),
  ];
  const target = Math.min(indices.length, triangles * 3);
  const [kept] = (moves ? simplifyWithUpdate : simplifyWithAttributes)(
    indices,
    positions,
    3,
    attributes,
    WIDTH,
    weights,
    locks,
    target,
    1,
    ['Permissive', 'Prune'],
  );
  return { ...joined, positions, attributes, indices: typeof kept === 'number' ? indices.subarray(0, kept) : kept };
}

/** Each member's triangles, by its own vertices' numbers. */
function trianglesByMember({ indices, memberOfVertex }: Joined, members: readonly Member[]): Uint32Array[] {
  const lists: number[][] = members.map(() => []);
  for (let at = 0; at < indices.length; at += 3) {
    const member = memberOfVertex[indices[at]];
    if (member !== memberOfVertex[indices[at + 1]] || member !== memberOfVertex[indices[at + 2]]) continue;
    for (let k = 0; k < 3; k++) lists[member].push(indices[at + k] - members[member].first);
  }
  return lists.map((list) => Uint32Array.from(list));
}

/** The primitive with the positions, normals and coordinates that the simplifier solved for. */
function refitted({ primitive, matrix, first, uvScale }: Member, { positions, attributes }: Joined): Primitive {
  const back = mat4.invert([], matrix);
  if (!back) return primitive;
  const count = vertexCountOf(primitive);
  const field = (start: number, size: number, scale: number): Float32Array =>
    new Float32Array(count * size).map(
      (_, at) => attributes[(first + Math.floor(at / size)) * WIDTH + start + (at % size)] * scale,
    );
  const normals = placed(field(NORMAL, 3, 1), 'normals', back);
  normalizeAll(normals, 3);
  const isLost = (at: number): boolean =>
    !(normals[at - (at % 3)] || normals[at - (at % 3) + 1] || normals[at - (at % 3) + 2]);
  const uv0 = uvScale ? field(UV, 2, 1 / uvScale) : primitive.uv0;
  return {
    ...primitive,
    positions: new Float32Array(placed(positions.subarray(first * 3, (first + count) * 3), 'positions', back)),
    normals: primitive.normals.map((own, at) => (isLost(at) ? own : normals[at])),
    uv0,
    uv1: primitive.uv1 === primitive.uv0 ? uv0 : primitive.uv1,
  };
}

/** Whether every corner has its own triangle's normal. */
function isFaceted({ indices, normals }: Primitive): boolean {
  for (let at = 0; at < indices.length; at++) {
    const first = indices[at - (at % 3)] * 3;
    for (let k = 0; k < 3; k++) if (Math.abs(normals[indices[at] * 3 + k] - normals[first + k]) > 1e-3) return false;
  }
  return true;
}

/** All of a tree's primitives are collapsed together, by one measure of error. Undefined where seams keep it over the budget. */
export function collapseOnUvs(tree: PartNode, options: UvCollapse): PartNode | undefined {
  const { budget, vertices, crossSeams = false } = options;
  const members = membersOf(tree);
  const joined = join(members);
  const locks = protectSeams(joined, crossSeams);
  let target = Math.floor((budget * joined.indices.length) / 3 / triangleCountOfLevel({ node: tree }));
  for (let tries = 0; tries < MOST_TRIES && target > 0; tries++) {
    const result = simplify(joined, locks, target, options);
    const lists = trianglesByMember(result, members);
    const drawn = lists.reduce((sum, { length }, at) => sum + (length / 3) * members[at].copies, 0);
    if (drawn === 0 || (drawn > budget && result.indices.length > 3 * target)) return undefined;
    if (drawn > budget) {
      target = Math.floor((0.97 * target * budget) / drawn);
      continue;
    }
    const reduce = (member: Member, indices: Uint32Array): Primitive => {
      if (vertices === 'shared') return { ...member.primitive, indices };
      const own = withTriangles(vertices === 'moved' ? refitted(member, result) : member.primitive, indices);
      return vertices === 'moved' && !own.tangents.length && isFaceted(member.primitive) ? withFlatNormals(own) : own;
    };
    const reduced = new Map(
      members.map((member, at) => [member.primitive, lists[at].length ? reduce(member, lists[at]) : undefined]),
    );
    return mapPrimitives(tree, (primitive) => reduced.get(primitive));
  }
  return undefined;
}
