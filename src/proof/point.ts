import type { Material } from '../model/model.js';
import { dot } from '../standard/gates/measure/vectors.js';
import type { Fragments, Frame } from './frame.js';
import type { Maps, PlacedMap } from './maps.js';

function normalise(vector: Float64Array, sign: number): void {
  const scale = sign / (Math.sqrt(dot(vector, vector)) || 1);
  vector[0] *= scale;
  vector[1] *= scale;
  vector[2] *= scale;
}

/** A cursor over the fragments of a frame: the place on the surface that one shows, and what it is made of. */
export class SurfacePoint {
  pixel = 0;
  triangle = -1;
  slot = 0;
  /** The triangle's vertices, and their weights here. */
  readonly vertices = new Uint32Array(3);
  readonly weights = new Float64Array(3);
  readonly position = new Float64Array(3);
  readonly toEye = new Float64Array(3);
  /** All three normals are on the side that is seen. */
  readonly faceNormal = new Float64Array(3);
  readonly smoothNormal = new Float64Array(3);
  readonly normal = new Float64Array(3);
  /** In linear light. */
  readonly albedo = new Float64Array(3);
  readonly emission = new Float64Array(3);
  /** Occlusion, roughness and metal. */
  readonly orm = new Float64Array(3);
  /** -1 on a back face. */
  side = 1;
  /** The area of the surface that a pixel covers. */
  footprint = 0;
  /** Turned over on a back face, as the normals are. */
  private readonly tangent = new Float64Array(3);
  private readonly bitangent = new Float64Array(3);
  private readonly bump = new Float64Array(3);
  /** u, v, and the area of the maps that a pixel covers. */
  private readonly lookup = new Float64Array(3);
  private readonly eye: Float64Array;
  /** The area of the mesh's first coordinates that a pixel covers. */
  private uvFootprint = 0;

  constructor(readonly frame: Frame) {
    this.eye = Float64Array.from(frame.lens.camera.position);
  }

  get material(): Material {
    return this.frame.mesh.materials[this.slot];
  }

  /** The occlusion mask: 1 in the open. */
  get openness(): number {
    return this.blend(this.frame.mesh.masks, 4, 2) / 255;
  }

  private enter(triangle: number): void {
    const { points, mesh } = this.frame;
    const { indices, uv0: uv, faceNormals } = mesh;
    const a = indices[triangle * 3];
    const b = indices[triangle * 3 + 1];
    const c = indices[triangle * 3 + 2];
    const onScreen =
      (points[b * 3] - points[a * 3]) * (points[c * 3 + 1] - points[a * 3 + 1]) -
      (points[c * 3] - points[a * 3]) * (points[b * 3 + 1] - points[a * 3 + 1]);
    const onMaps =
      (uv[b * 2] - uv[a * 2]) * (uv[c * 2 + 1] - uv[a * 2 + 1]) -
      (uv[c * 2] - uv[a * 2]) * (uv[b * 2 + 1] - uv[a * 2 + 1]);
    this.triangle = triangle;
    this.slot = mesh.materialOfTriangle[triangle];
    this.side = onScreen < 0 ? 1 : -1;
    this.footprint = Math.abs((2 * mesh.areas[triangle]) / onScreen);
    this.uvFootprint = Math.abs(onMaps / onScreen);
    for (let k = 0; k < 3; k++) {
      this.vertices[k] = indices[triangle * 3 + k];
      this.faceNormal[k] = faceNormals[triangle * 3 + k] * this.side;
    }
  }

  moveTo({ pixels, triangles, weights }: Fragments, fragment: number): void {
    if (triangles[fragment] !== this.triangle) this.enter(triangles[fragment]);
    this.pixel = pixels[fragment];
    this.weights[0] = 1 - weights[fragment * 2] - weights[fragment * 2 + 1];
    this.weights[1] = weights[fragment * 2];
    this.weights[2] = weights[fragment * 2 + 1];
  }

  /** One component of a vertex stream, here. */
  blend(values: Float64Array | Float32Array | Uint8Array, stride: number, component: number): number {
    const { vertices, weights } = this;
    return (
      values[vertices[0] * stride + component] * weights[0] +
      values[vertices[1] * stride + component] * weights[1] +
      values[vertices[2] * stride + component] * weights[2]
    );
  }

  private blendVector(values: Float64Array, stride: number, result: Float64Array): void {
    const { vertices, weights } = this;
    const a = vertices[0] * stride;
    const b = vertices[1] * stride;
    const c = vertices[2] * stride;
    for (let k = 0; k < 3; k++)
      result[k] = values[a + k] * weights[0] + values[b + k] * weights[1] + values[c + k] * weights[2];
  }

  readNormal(): void {
    this.blendVector(this.frame.mesh.normals, 3, this.smoothNormal);
    normalise(this.smoothNormal, this.side);
  }

  /** Sets the position, the way to the eye and the normals, with no map. */
  readShape(): void {
    this.readNormal();
    this.blendVector(this.frame.mesh.positions, 3, this.position);
    for (let k = 0; k < 3; k++) {
      this.toEye[k] = this.eye[k] - this.position[k];
      this.normal[k] = this.smoothNormal[k];
    }
    normalise(this.toEye, 1);
  }

  /** For a mesh that has none: the way that u grows across the triangle. Returns the handedness. */
  private deriveTangent(): number {
    const { positions, uv0 } = this.frame.mesh;
    const [a, b, c] = this.vertices;
    const [second, third] = [uv0[b * 2 + 1] - uv0[a * 2 + 1], uv0[c * 2 + 1] - uv0[a * 2 + 1]];
    const handedness = (uv0[b * 2] - uv0[a * 2]) * third < (uv0[c * 2] - uv0[a * 2]) * second ? 1 : -1;
    for (let k = 0; k < 3; k++)
      this.tangent[k] =
        (positions[c * 3 + k] - positions[a * 3 + k]) * second - (positions[b * 3 + k] - positions[a * 3 + k]) * third;
    normalise(this.tangent, handedness);
    return handedness;
  }

  /** After `readNormal`. The bitangent is N x T times the handedness. */
  private readTangents(): void {
    const { tangent: t, bitangent, smoothNormal: n } = this;
    const { tangents } = this.frame.mesh;
    let handedness = tangents[this.vertices[0] * 4 + 3];
    if (handedness) this.blendVector(tangents, 4, t);
    else handedness = this.deriveTangent();
    bitangent[0] = (n[1] * t[2] - n[2] * t[1]) * handedness;
    bitangent[1] = (n[2] * t[0] - n[0] * t[2]) * handedness;
    bitangent[2] = (n[0] * t[1] - n[1] * t[0]) * handedness;
    for (let k = 0; k < 3; k++) t[k] *= this.side;
  }

  /** White where there is no map. */
  private sample(map: PlacedMap | undefined, result: Float64Array): void {
    if (!map) {
      result[0] = result[1] = result[2] = 1;
      return;
    }
    const { lookup } = this;
    const { transform: m, texCoord } = map;
    const uvs = texCoord ? this.frame.mesh.uv1 : this.frame.mesh.uv0;
    const u = this.blend(uvs, 2, 0);
    const v = this.blend(uvs, 2, 1);
    lookup[0] = m[0] * u + m[2] * v + m[4];
    lookup[1] = m[1] * u + m[3] * v + m[5];
    lookup[2] = this.uvFootprint * map.areaScale;
    map.texture.sample(lookup, result, map);
  }

  /** After `readShape`: sets the material's values, and bends the normal by its map. */
  readMaps(maps: Maps): void {
    const { bump, tangent, bitangent, smoothNormal, normal, albedo, orm, emission } = this;
    const { pbr } = maps;
    const { colors } = this.frame.mesh;
    this.sample(maps.color, albedo);
    this.sample(maps.roughnessMetal, orm);
    this.sample(maps.emission, emission);
    for (let k = 0; k < 3; k++) {
      albedo[k] *= colors ? pbr.color[k] * this.blend(colors, 4, k) : pbr.color[k];
      emission[k] *= pbr.emission[k];
    }
    if (maps.occlusion) this.sample(maps.occlusion, bump);
    orm[0] = maps.occlusion ? bump[0] : pbr.occlusionMap ? orm[0] : this.openness;
    orm[1] *= pbr.roughness;
    orm[2] *= pbr.metal;
    if (!maps.normal) return;
    this.sample(maps.normal, bump);
    this.readTangents();
    for (let k = 0; k < 3; k++)
      normal[k] =
        (tangent[k] * (2 * bump[0] - 1) + bitangent[k] * (2 * bump[1] - 1)) * pbr.normalScale +
        smoothNormal[k] * (2 * bump[2] - 1);
    normalise(normal, 1);
  }
}
