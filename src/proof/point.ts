import type { Material } from '../model/model.js';
import type { Fragments, Frame } from './frame.js';
import type { Texture } from './texture.js';

export interface Maps {
  readonly baseColor: Texture;
  readonly normal: Texture;
  readonly orm: Texture;
  readonly emission?: Texture;
}

export const dot = (a: Float64Array, b: Float64Array): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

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
  private readonly uvScales: Float64Array;
  private readonly emissionStrengths: Float64Array;

  constructor(readonly frame: Frame) {
    this.eye = Float64Array.from(frame.lens.camera.position);
    this.uvScales = Float64Array.from(frame.mesh.materials, ({ uvScale }) => uvScale ?? 1);
    this.emissionStrengths = Float64Array.from(frame.mesh.materials, ({ emission, emissionStrength = 1 }) =>
      emission ? emissionStrength : 0,
    );
  }

  get material(): Material {
    return this.frame.mesh.materials[this.slot];
  }

  /** The occlusion mask: 1 in the open. */
  get openness(): number {
    return this.blend(this.frame.mesh.masks, 4, 2) / 255;
  }

  /** On the shared route, a part with no coordinates of its own has its atlas in their place, scaled. */
  get isCharted(): boolean {
    const { uv0, uv1 } = this.frame.mesh;
    for (let k = 0; k < 3; k++) {
      const at = this.vertices[k] * 2;
      const across = uv0[at] * uv1[at + 1];
      if (Math.abs(across - uv0[at + 1] * uv1[at]) > 1e-5 * Math.abs(across)) return true;
    }
    return false;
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
    this.lookup[2] = Math.abs(onMaps / onScreen) * this.uvScales[this.slot] * this.uvScales[this.slot];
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
  blend(values: Float32Array | Uint8Array, stride: number, component: number): number {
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

  /** After `readNormal`. The bitangent is N x T times the handedness. */
  private readTangents(): void {
    const { tangent: t, bitangent, smoothNormal: n } = this;
    const { tangents } = this.frame.mesh;
    const handedness = tangents[this.vertices[0] * 4 + 3];
    this.blendVector(tangents, 4, t);
    bitangent[0] = (n[1] * t[2] - n[2] * t[1]) * handedness;
    bitangent[1] = (n[2] * t[0] - n[0] * t[2]) * handedness;
    bitangent[2] = (n[0] * t[1] - n[1] * t[0]) * handedness;
    for (let k = 0; k < 3; k++) t[k] *= this.side;
  }

  /** After `readShape`: sets the material's values, and bends the normal by its map. */
  readMaps(maps: Maps): void {
    const { lookup, bump, tangent, bitangent, smoothNormal, normal } = this;
    const { uv0 } = this.frame.mesh;
    const scale = this.uvScales[this.slot];
    lookup[0] = this.blend(uv0, 2, 0) * scale;
    lookup[1] = this.blend(uv0, 2, 1) * scale;
    maps.baseColor.sample(lookup, this.albedo);
    maps.orm.sample(lookup, this.orm);
    maps.normal.sample(lookup, bump);
    maps.emission?.sample(lookup, this.emission);
    for (let k = 0; k < 3; k++) this.emission[k] *= this.emissionStrengths[this.slot];

    this.readTangents();
    for (let k = 0; k < 3; k++)
      normal[k] =
        tangent[k] * (2 * bump[0] - 1) + bitangent[k] * (2 * bump[1] - 1) + smoothNormal[k] * (2 * bump[2] - 1);
    normalise(normal, 1);
  }
}
