import { mat3, mat4 } from 'gl-matrix';
import { heapScratch } from '../kernels/scratch.js';
import { findAttribute, floatsOf } from './authored.js';
import type { Material, Vec3 } from './model.js';
import type { Draw } from './walk.js';

export interface Triangles {
  readonly positions: Float32Array | Float64Array;
  readonly indices: Uint32Array;
}

/** All that a level draws, as one mesh in the asset's space. A shared mesh is in it once for each node. */
export interface MergedMesh extends Triangles {
  readonly positions: Float64Array;
  readonly normals: Float64Array;
  /** 4 a vertex. */
  readonly tangents: Float64Array;
  readonly uv0: Float32Array;
  readonly uv1: Float32Array;
  readonly masks: Uint8Array;
  /** 1 a vertex, where any primitive has it. */
  readonly growth?: Float32Array;
  /** 4 a vertex, linear, where any primitive has an author's. */
  readonly colors?: Float32Array;
  readonly triangleCount: number;
  /** 3 a triangle, of unit length. */
  readonly faceNormals: Float64Array;
  readonly areas: Float64Array;
  readonly area: number;
  readonly materials: readonly Material[];
  readonly materialOfTriangle: Uint16Array;
  readonly drawOfTriangle: Uint32Array;
  /** For each draw. */
  readonly firstTriangles: readonly number[];
}

export const STREAMS = ['positions', 'normals', 'tangents'] as const;
export type Stream = (typeof STREAMS)[number];

export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
  readonly centre: Vec3;
  readonly diagonal: number;
}

/** The corner that ends the edge which `corner` starts. */
export const cornerAfter = (corner: number): number => corner + (corner % 3 === 2 ? -2 : 1);

/** Whether the maps are laid out on the atlas. Otherwise they tile. */
export const isBaked = ({ materials }: Pick<MergedMesh, 'materials'>): boolean => materials[0]?.page === 'painted';

/** On the shared route, a part with no coordinates of its own has its atlas in their place, scaled. */
export function isCharted({ indices, uv0, uv1 }: MergedMesh, triangle: number): boolean {
  for (let k = 0; k < 3; k++) {
    const at = indices[triangle * 3 + k] * 2;
    const across = uv0[at] * uv1[at + 1];
    if (Math.abs(across - uv0[at + 1] * uv1[at]) > 1e-5 * Math.abs(across)) return true;
  }
  return false;
}

/** Transforms the first three of every `stride` values in place. Directions keep their length. */
export function transform(values: Float64Array, stride: number, m: mat4, kind: 'points' | 'directions'): void {
  const scale = kind === 'points' ? 1 : 1 / Math.sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
  const shift = kind === 'points' ? 1 : 0;
  for (let at = 0; at < values.length; at += stride) {
    const x = values[at] * scale;
    const y = values[at + 1] * scale;
    const z = values[at + 2] * scale;
    values[at] = m[0] * x + m[4] * y + m[8] * z + m[12] * shift;
    values[at + 1] = m[1] * x + m[5] * y + m[9] * z + m[13] * shift;
    values[at + 2] = m[2] * x + m[6] * y + m[10] * z + m[14] * shift;
  }
}

/** As `transform`, for a stream of a drawn mesh, under a matrix that may also stretch or mirror. */
export function placeStream(values: Float64Array, stream: Stream, m: mat4): void {
  const stride = stream === 'tangents' ? 4 : 3;
  const [width, height, depth] = mat4.getScaling([], m);
  const isEven = Math.abs(width - height) + Math.abs(width - depth) < 1e-6 * width;
  if (stream === 'positions' || isEven) transform(values, stride, m, stream === 'positions' ? 'points' : 'directions');
  else {
    const n = (stream === 'normals' && mat3.normalFromMat4([], m)) || mat3.fromMat4([], m);
    transform(values, stride, [n[0], n[1], n[2], 0, n[3], n[4], n[5], 0, n[6], n[7], n[8], 0, 0, 0, 0, 1], 'points');
    normalizeAll(values, stride);
  }
  if (stream === 'tangents' && mat4.determinant(m) < 0) for (let at = 3; at < values.length; at += 4) values[at] *= -1;
}

export function normalizeAll(values: Float64Array, stride: number): void {
  for (let at = 0; at < values.length; at += stride) {
    const length = Math.sqrt(
      values[at] * values[at] + values[at + 1] * values[at + 1] + values[at + 2] * values[at + 2],
    );
    for (let k = 0; length > 0 && k < 3; k++) values[at + k] /= length;
  }
}

export function measureFaces(
  { positions: p, indices }: Triangles,
  scratch = heapScratch,
): Pick<MergedMesh, 'faceNormals' | 'areas' | 'area'> {
  const faceNormals = scratch.f64(indices.length);
  const areas = scratch.f64(indices.length / 3);
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at] * 3;
    const b = indices[at + 1] * 3;
    const c = indices[at + 2] * 3;
    const x = (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1]);
    const y = (p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2]);
    const z = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a]);
    const doubleArea = Math.sqrt(x * x + y * y + z * z);
    faceNormals[at] = x / doubleArea;
    faceNormals[at + 1] = y / doubleArea;
    faceNormals[at + 2] = z / doubleArea;
    areas[at / 3] = doubleArea / 2;
    area += doubleArea / 2;
  }
  return { faceNormals, areas, area };
}

function spreadColors(values: Float32Array, size: number, colors: Float32Array): void {
  for (let at = 0; at < values.length; at++) colors[((at / size) | 0) * 4 + (at % size)] = values[at];
}

export function turnOver(indices: Uint32Array): void {
  for (let at = 0; at < indices.length; at += 3) {
    const second = indices[at + 1];
    indices[at + 1] = indices[at + 2];
    indices[at + 2] = second;
  }
}

export function mergeDraws(draws: readonly Draw[], scratch = heapScratch): MergedMesh {
  const vertexCount = draws.reduce((sum, { primitive }) => sum + primitive.positions.length / 3, 0);
  const triangleCount = draws.reduce((sum, { primitive }) => sum + primitive.indices.length / 3, 0);
  const colors = draws.map(({ primitive }) => findAttribute(primitive.attributes, 'COLOR_0'));
  const flat = {
    positions: scratch.f64(vertexCount * 3),
    normals: scratch.f64(vertexCount * 3),
    tangents: scratch.f64(vertexCount * 4),
    uv0: scratch.f32(vertexCount * 2),
    uv1: scratch.f32(vertexCount * 2),
    masks: scratch.u8(vertexCount * 4),
    growth: draws.some(({ primitive }) => primitive.growth) ? scratch.f32(vertexCount) : undefined,
    colors: colors.some(Boolean) ? scratch.f32(vertexCount * 4).fill(1) : undefined,
    indices: scratch.u32(triangleCount * 3),
    triangleCount,
    materials: [...new Set(draws.map(({ primitive }) => primitive.material))],
    materialOfTriangle: scratch.u16(triangleCount),
    drawOfTriangle: scratch.u32(triangleCount),
    firstTriangles: [] as number[],
  };
  let vertex = 0;
  let triangle = 0;
  for (const [draw, { primitive, matrix }] of draws.entries()) {
    for (const stream of STREAMS) {
      const start = vertex * (stream === 'tangents' ? 4 : 3);
      flat[stream].set(primitive[stream], start);
      placeStream(flat[stream].subarray(start, start + primitive[stream].length), stream, matrix);
    }
    const color = colors[draw];
    if (color && flat.colors) spreadColors(floatsOf(color), color.size, flat.colors.subarray(vertex * 4));
    flat.uv0.set(primitive.uv0, vertex * 2);
    flat.uv1.set(primitive.uv1, vertex * 2);
    flat.masks.set(primitive.masks, vertex * 4);
    if (primitive.growth) flat.growth?.set(primitive.growth, vertex);
    const { indices } = primitive;
    for (let corner = 0; corner < indices.length; corner++)
      flat.indices[triangle * 3 + corner] = vertex + indices[corner];
    const end = triangle + indices.length / 3;
    if (mat4.determinant(matrix) < 0) turnOver(flat.indices.subarray(triangle * 3, end * 3));
    flat.materialOfTriangle.fill(flat.materials.indexOf(primitive.material), triangle, end);
    flat.drawOfTriangle.fill(draw, triangle, end);
    flat.firstTriangles.push(triangle);
    triangle = end;
    vertex += primitive.positions.length / 3;
  }
  // A spread would give each mesh a hidden class of its own, and the code that reads them would never settle.
  return Object.assign(flat, measureFaces(flat, scratch));
}

function enclose({ positions, indices }: Triangles, min: number[], max: number[]): void {
  for (let corner = 0; corner < indices.length; corner++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[indices[corner] * 3 + axis];
      if (value < min[axis]) min[axis] = value;
      if (value > max[axis]) max[axis] = value;
    }
  }
}

/** The bounds of the vertices that are in use. */
export function boxOf(triangles: Triangles): Box {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  enclose(triangles, min, max);
  const [x, y, z] = max.map((high, axis) => high - min[axis]);
  return {
    min,
    max,
    centre: [min[0] + x / 2, min[1] + y / 2, min[2] + z / 2],
    diagonal: Math.sqrt(x * x + y * y + z * z),
  };
}
