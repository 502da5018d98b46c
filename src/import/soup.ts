import { cornersByVertex } from '../geometry/topology.js';
import { heapScratch } from '../kernels/scratch.js';
import type { AuthoredMaterial } from '../model/authored.js';
import { NO_ROTATION, ORIGIN, type PartNode, type Primitive } from '../model/model.js';
import { gatherVertices, joinEqualVertices, NO_FLOATS, NO_MASKS, withTriangles } from '../model/vertices.js';
import { toLinear } from '../texture/color.js';
import { triangulate } from './polygon.js';
import { checkTriangleCount, checkVertexCount } from './source.js';

const TRIANGLE = [0, 1, 2];
const MAX_MATERIALS = 65536;

function withRoom<Items extends Float32Array | Uint32Array | Uint16Array>(items: Items, length: number): Items {
  if (length <= items.length) return items;
  const larger = new (items.constructor as new (length: number) => Items)(Math.max(length, items.length * 2));
  larger.set(items);
  return larger;
}

/** Collects vertices and faces as a file gives them. */
export class Soup {
  vertexCount = 0;
  triangleCount = 0;
  private positions: Float32Array;
  private indices: Uint32Array;
  private materials: Uint16Array;
  /** 2 a corner, up to the last corner that has any. */
  private uvs = new Float32Array(0);
  /** 4 a vertex, up to the last that has one: linear red, green and blue, then 1 where they are set. */
  private colours = new Float32Array(0);
  private readonly face: number[] = [];
  private readonly faceUvs: number[] = [];
  private faceSize = 0;

  constructor(vertices = 256, triangles = 256) {
    this.positions = new Float32Array(vertices * 3);
    this.indices = new Uint32Array(triangles * 3);
    this.materials = new Uint16Array(triangles);
  }

  get hasColours(): boolean {
    return this.colours.length > 0;
  }

  addVertex(x: number, y: number, z: number): number {
    const at = this.vertexCount * 3;
    if (!Number.isFinite(Math.fround(x) + Math.fround(y) + Math.fround(z))) {
      throw new Error(`vertex ${this.vertexCount + 1} is not finite (${x}, ${y}, ${z})`);
    }
    if (at + 3 > this.positions.length) {
      checkVertexCount(this.vertexCount);
      this.positions = withRoom(this.positions, at + 3);
    }
    this.positions[at] = x;
    this.positions[at + 1] = y;
    this.positions[at + 2] = z;
    return this.vertexCount++;
  }

  copyVertex(vertex: number): number {
    return this.addVertex(this.positions[vertex * 3], this.positions[vertex * 3 + 1], this.positions[vertex * 3 + 2]);
  }

  setColour(vertex: number, red: number, green: number, blue: number): void {
    this.colours = withRoom(this.colours, vertex * 4 + 4);
    this.colours[vertex * 4] = red || 0;
    this.colours[vertex * 4 + 1] = green || 0;
    this.colours[vertex * 4 + 2] = blue || 0;
    this.colours[vertex * 4 + 3] = 1;
  }

  /** For formats whose colours are sRGB, from 0 to 1 or, if any is well over 1, to 255. */
  decodeColours(): void {
    const { colours } = this;
    const scale = colours.some((value) => value > 2) ? 1 / 255 : 1;
    for (let at = 0; at < colours.length; at++) if (at % 4 < 3) colours[at] = toLinear(colours[at] * scale);
  }

  addCorner(vertex: number, u = 0, v = 0): void {
    this.faceUvs[this.faceSize * 2] = Number.isFinite(Math.fround(u)) ? u : 0;
    this.faceUvs[this.faceSize * 2 + 1] = Number.isFinite(Math.fround(v)) ? v : 0;
    this.face[this.faceSize++] = vertex;
  }

  /** Makes triangles of the corners added since the last face. Fewer than three make none. */
  endFace(material = 0): void {
    const { face, faceUvs, faceSize } = this;
    this.faceSize = 0;
    if (faceSize < 3) return;
    if (material >= MAX_MATERIALS) throw new Error(`it has more than ${MAX_MATERIALS} materials`);
    const places = faceSize === 3 ? TRIANGLE : triangulate(this.positions, face.slice(0, faceSize));
    const start = this.triangleCount * 3;
    this.triangleCount += places.length / 3;
    checkTriangleCount(this.triangleCount);
    this.indices = withRoom(this.indices, this.triangleCount * 3);
    this.materials = withRoom(this.materials, this.triangleCount);
    for (let k = 0, corner = start; k < places.length; k++, corner++) {
      const place = places[k];
      this.indices[corner] = face[place];
      this.materials[(corner / 3) | 0] = material;
      if (faceUvs[place * 2] === 0 && faceUvs[place * 2 + 1] === 0) continue;
      this.uvs = withRoom(this.uvs, corner * 2 + 2);
      this.uvs[corner * 2] = faceUvs[place * 2];
      this.uvs[corner * 2 + 1] = faceUvs[place * 2 + 1];
    }
  }

  /** One for each material in use, among the triangles that are wanted. */
  toPrimitives(materials: readonly AuthoredMaterial[], isWanted?: (triangle: number) => boolean): Primitive[] {
    const { colours, vertexCount } = this;
    const color = new Float32Array(this.hasColours ? vertexCount * 3 : 0).map((_, at) => {
      const vertex = (at / 3) | 0;
      return colours[vertex * 4 + 3] ? colours[vertex * 4 + (at % 3)] : 1;
    });
    const all = {
      ...{ normals: NO_FLOATS, tangents: NO_FLOATS, uv0: NO_FLOATS, uv1: NO_FLOATS, masks: NO_MASKS },
      positions: this.positions.subarray(0, vertexCount * 3),
      indices: this.indices.subarray(0, this.triangleCount * 3),
      ...(this.hasColours && { attributes: [{ semantic: 'COLOR_0', size: 3, values: color, normalized: false }] }),
    };
    const labels = Uint32Array.from(this.materials.subarray(0, this.triangleCount), (own, at) =>
      isWanted?.(at) === false ? materials.length : own,
    );
    const { starts, corners: triangles } = cornersByVertex(labels, materials.length + 1, heapScratch);
    return materials.flatMap((material, at) => {
      const own = triangles.subarray(starts[at], starts[at + 1]);
      if (!own.length) return [];
      const cornerAt = (k: number): number => own[(k / 3) | 0] * 3 + (k % 3);
      const indices = new Uint32Array(own.length * 3).map((_, k) => all.indices[cornerAt(k)]);
      if (!material.textures.length) return withTriangles({ ...all, material }, indices);
      const loose = gatherVertices(
        { ...all, material },
        indices,
        indices.map((_, k) => k),
      );
      const uv0 = new Float32Array(indices.length * 2).map((_, k) => this.uvs[cornerAt(k >> 1) * 2 + (k & 1)] ?? 0);
      return joinEqualVertices({ ...loose, uv0 });
    });
  }
}

/** A node at the origin. With no name, it is no part of the author's tree. */
export const nodeOf = (primitives: readonly Primitive[], name?: string): PartNode => ({
  ...(name === undefined ? { name: 'mesh', title: '' } : { name }),
  translation: ORIGIN,
  rotation: NO_ROTATION,
  primitives,
  children: [],
});
