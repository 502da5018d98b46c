import { NONE } from '../geometry/mesh.js';
import type { Attribute, AuthoredMaterial } from '../model/authored.js';
import { NO_ROTATION, ORIGIN, type PartNode, type Primitive, type Vec3 } from '../model/model.js';
import { gatherVertices, NO_FLOATS, NO_MASKS, withTriangles } from '../model/vertices.js';
import { toLinear } from '../texture/color.js';
import { CornerStream, withRoom } from './corner-stream.js';
import { isFar } from './placement.js';
import { triangulate } from './polygon.js';
import { checkTriangleCount, checkVertexCount } from './source.js';

const TRIANGLE = [0, 1, 2];
/** Of a vertex's copies, the latest this many are searched for an equal. The hub of a large fan has thousands. */
const MOST_COPIES = 32;

/** Pairs: a first triangle, and the one after the last. */
export type Ranges = number[];

export function addRange<Key>(ranges: Map<Key, Ranges>, key: Key, start: number, end: number): void {
  if (start === end) return;
  const own = ranges.get(key);
  if (!own) ranges.set(key, [start, end]);
  else if (own[own.length - 1] === start) own[own.length - 1] = end;
  else own.push(start, end);
}

/** Collects vertices and faces as a file gives them. */
export class Soup {
  vertexCount = 0;
  triangleCount = 0;
  /** Less `origin`. Both have room to spare. */
  positions = new Float32Array(768);
  indices: Uint32Array;
  readonly uvs = new CornerStream(2);
  readonly normals = new CornerStream(3);
  /** 4 a vertex, up to the last that has one: red, green, blue, and 1 more than alpha, so that 0 is unset. */
  private colours = new Float32Array(0);
  private colour: Attribute | undefined;
  /** For each vertex, its latest copy in the primitive in hand. */
  private latest: Int32Array | undefined;
  private readonly face: number[] = [];
  private readonly faceUvs: number[] = [];
  private readonly faceNormals: number[] = [];
  private faceSize = 0;

  constructor(
    readonly origin = ORIGIN,
    triangles = 256,
  ) {
    this.indices = new Uint32Array(triangles * 3);
  }

  get hasColours(): boolean {
    return this.colour !== undefined;
  }

  get hasAlpha(): boolean {
    return this.colour?.size === 4;
  }

  addVertex(x: number, y: number, z: number): number {
    if (!Number.isFinite(Math.fround(x) + Math.fround(y) + Math.fround(z))) {
      throw new Error(`vertex ${this.vertexCount + 1} is not finite (${x}, ${y}, ${z})`);
    }
    return this.append(x - this.origin[0], y - this.origin[1], z - this.origin[2]);
  }

  copyVertex(vertex: number): number {
    return this.append(this.positions[vertex * 3], this.positions[vertex * 3 + 1], this.positions[vertex * 3 + 2]);
  }

  private append(x: number, y: number, z: number): number {
    const at = this.vertexCount * 3;
    if (at + 3 > this.positions.length) {
      checkVertexCount(this.vertexCount);
      this.positions = withRoom(this.positions, at + 3);
    }
    this.positions[at] = x;
    this.positions[at + 1] = y;
    this.positions[at + 2] = z;
    return this.vertexCount++;
  }

  setColour(vertex: number, red: number, green: number, blue: number, alpha = 1): void {
    this.colours = withRoom(this.colours, vertex * 4 + 4);
    this.colours[vertex * 4] = red || 0;
    this.colours[vertex * 4 + 1] = green || 0;
    this.colours[vertex * 4 + 2] = blue || 0;
    this.colours[vertex * 4 + 3] = 1 + (alpha >= 0 && alpha < 1 ? alpha : 1);
  }

  /** Call it once all are set. They are sRGB, from 0 to 1 or, if any is well over 1, to 255. */
  decodeColours(): void {
    const { colours, vertexCount } = this;
    if (!colours.length) return;
    let [brightest, clearest, densest] = [0, 2, 0];
    for (let at = 0; at < colours.length; at += 4) {
      brightest = Math.max(brightest, colours[at], colours[at + 1], colours[at + 2]);
      clearest = Math.min(clearest, colours[at + 3] || 2);
      densest = Math.max(densest, colours[at + 3]);
    }
    const scale = brightest > 2 ? 1 / 255 : 1;
    // Scanners that have no use for alpha write 0 as often as 1.
    const size = clearest < 2 && densest > 1 ? 4 : 3;
    const values = new Float32Array(vertexCount * size).fill(1);
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      if (!colours[vertex * 4 + 3]) continue;
      for (let k = 0; k < 3; k++) values[vertex * size + k] = Math.min(1, toLinear(colours[vertex * 4 + k] * scale));
      if (size === 4) values[vertex * 4 + 3] = colours[vertex * 4 + 3] - 1;
    }
    this.colour = { semantic: 'COLOR_0', size, values, normalized: false };
    this.colours = NO_FLOATS;
  }

  /** `uv` and `normal` are entries of their streams, or 0. */
  addCorner(vertex: number, uv = 0, normal = 0): void {
    this.faceUvs[this.faceSize] = uv;
    this.faceNormals[this.faceSize] = normal;
    this.face[this.faceSize++] = vertex;
  }

  /** Makes triangles of the corners added since the last face. Fewer than three make none. */
  endFace(): void {
    const { face, faceUvs, faceNormals, faceSize } = this;
    this.faceSize = 0;
    if (faceSize < 3) return;
    const places = faceSize === 3 ? TRIANGLE : triangulate(this.positions, face.slice(0, faceSize));
    const start = this.triangleCount * 3;
    this.triangleCount += places.length / 3;
    checkTriangleCount(this.triangleCount);
    this.indices = withRoom(this.indices, this.triangleCount * 3);
    for (let k = 0, corner = start; k < places.length; k++, corner++) {
      const place = places[k];
      this.indices[corner] = face[place];
      if (faceUvs[place]) this.uvs.assign(corner, faceUvs[place]);
      if (faceNormals[place]) this.normals.assign(corner, faceNormals[place]);
    }
  }

  /** The middle of the underside of its faces, if they lie too far off for 32 bits to hold their shape. */
  farOrigin(): Vec3 | undefined {
    const { positions, indices, triangleCount } = this;
    const [min, max] = [new Float64Array(3).fill(Infinity), new Float64Array(3).fill(-Infinity)];
    for (let corner = 0; corner < triangleCount * 3; corner++) {
      for (let axis = 0; axis < 3; axis++) {
        const value = positions[indices[corner] * 3 + axis];
        if (value < min[axis]) min[axis] = value;
        if (value > max[axis]) max[axis] = value;
      }
    }
    return triangleCount && isFar(min, max) ? [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2] : undefined;
  }

  /** `withStreams` gives it the coordinates and normals of its corners. */
  primitive(material: AuthoredMaterial, ranges: Ranges = [0, this.triangleCount], withStreams = false): Primitive {
    const whole: Primitive = {
      ...{ material, normals: NO_FLOATS, tangents: NO_FLOATS, uv0: NO_FLOATS, uv1: NO_FLOATS, masks: NO_MASKS },
      positions: this.positions.subarray(0, this.vertexCount * 3),
      indices: this.indices.subarray(0, this.triangleCount * 3),
      ...(this.colour && { attributes: [this.colour] }),
    };
    const [uvs, normals] = [this.uvs, this.normals].map((stream) =>
      withStreams && stream.isUsed ? stream : undefined,
    );
    if (!uvs && !normals && ranges[1] - ranges[0] === this.triangleCount) return withTriangles(whole, whole.indices);
    const { indices, corners } = this.distinctCorners(ranges, uvs, normals);
    const sources = new Uint32Array(corners.length);
    for (let at = 0; at < corners.length; at++) sources[at] = this.indices[corners[at]];
    return {
      ...gatherVertices(whole, sources, indices),
      uv0: uvs?.gather(corners) ?? NO_FLOATS,
      normals: normals?.gather(corners) ?? NO_FLOATS,
    };
  }

  /** `corners` has the first of each kind, and `indices` the place in it of every one. */
  private distinctCorners(ranges: Ranges, uvs?: CornerStream, normals?: CornerStream) {
    this.latest ??= new Int32Array(this.vertexCount).fill(NONE);
    const { latest, indices: vertices } = this;
    let length = 0;
    for (let at = 0; at < ranges.length; at += 2) length += (ranges[at + 1] - ranges[at]) * 3;
    const [indices, corners, earlier] = [new Uint32Array(length), new Uint32Array(length), new Int32Array(length)];
    let count = 0;
    for (let at = 0, written = 0; at < ranges.length; at += 2) {
      for (let corner = ranges[at] * 3; corner < ranges[at + 1] * 3; corner++) {
        let copy = latest[vertices[corner]];
        for (let seen = 1; copy !== NONE; copy = seen++ < MOST_COPIES ? earlier[copy] : NONE) {
          const other = corners[copy];
          if ((!uvs || uvs.areEqual(corner, other)) && (!normals || normals.areEqual(corner, other))) break;
        }
        if (copy === NONE) {
          copy = count++;
          corners[copy] = corner;
          earlier[copy] = latest[vertices[corner]];
          latest[vertices[corner]] = copy;
        }
        indices[written++] = copy;
      }
    }
    for (let copy = 0; copy < count; copy++) latest[vertices[corners[copy]]] = NONE;
    return { indices, corners: corners.subarray(0, count) };
  }
}

/** What lies far off is read a second time, about its own origin. To hold every file in 64 bits would double it. */
export function readNearOrigin<Read extends { readonly soup: Soup }>(read: (soup: Soup) => Read): Read {
  const first = read(new Soup());
  const origin = first.soup.farOrigin();
  const result = origin ? read(new Soup(origin)) : first;
  result.soup.decodeColours();
  return result;
}

/** A node at the origin. With no name, it is no part of the author's tree. */
export const nodeOf = (primitives: readonly Primitive[], name?: string): PartNode => ({
  ...(name === undefined ? { name: 'mesh', title: '' } : { name }),
  translation: ORIGIN,
  rotation: NO_ROTATION,
  primitives,
  children: [],
});
