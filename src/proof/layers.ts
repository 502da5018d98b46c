// The shared route: the kernel that paints pages blends a slot's layers for each fragment, as a shader would.

import { vec3 } from 'gl-matrix';
import type { Manifest } from '../formats/manifest.js';
import { clamp, mix } from '../geometry/scalar.js';
import { AUTHORED, COORDINATES, CORNER, NORMAL, POSITION } from '../kernels/corners.js';
import { kernels } from '../kernels/kernels.js';
import { kernelMemory, word, writeRecord } from '../kernels/memory.js';
import { isCharted } from '../model/merged-mesh.js';
import type { Image, PageMaterial } from '../model/model.js';
import { MAX_SLOPE, MIN_AMBIENT } from '../shader/constants.js';
import { dot } from '../standard/gates/measure/vectors.js';
import { BitmapUploader } from '../texture/bitmap.js';
import { uploadPatternFrame, uploadSlot } from '../texture/materials.js';
import type { SurfacePoint } from './point.js';

/** What a GLB cannot say of its materials, and its manifest does. */
export interface Layering extends Pick<Manifest, 'slots' | 'surface' | 'textureRoute' | 'alphaIsThickness'> {
  readonly levels: readonly { readonly texelsPerMetre: number }[];
  /** One of the shared maps that the slots name. */
  mapOf(name: string): Image;
}

/** Where a Shading takes its triangle from, and where it leaves its results. */
interface ShadingRoom {
  readonly corners: Float32Array;
  readonly results: Float32Array;
}

/** The Shading of kernels/assembly/records.ts, for a material that reads tiles. */
export function uploadShading(
  { slot: index = 0 }: PageMaterial,
  { slots, surface, mapOf }: Layering,
  causes: Image | undefined,
  pixelsPerMetre: number,
  { corners, results }: ShadingRoom,
  bitmaps = new BitmapUploader(),
): number {
  const slot = slots[index];
  return writeRecord([
    uploadPatternFrame(slot.patternRotation, slot.patternOffset),
    word(uploadSlot(slot, mapOf, pixelsPerMetre, bitmaps)),
    word(corners.byteOffset),
    1 / (slot.patchMetres || 1),
    Number(surface !== 'organic' && !causes),
    word(results.byteOffset),
    bitmaps.upload(causes, 1),
  ]);
}

/** In pixels. Relief is measured over a longer step on a face that slants away, or it would sparkle. */
const LONGEST_STEP = 3;

/** It lives in the kernels' memory, so it is made and used inside one `borrowing`. */
export class LayerShader {
  readonly corners = kernelMemory().f32(3 * CORNER);
  /** As the Shading of kernels/assembly/records.ts lays them out. */
  readonly results = kernelMemory().f32(12);
  private readonly record: number;
  private triangle = -1;
  /** Metres from a fragment to its neighbours. */
  private step = 0;
  /** Two directions in the triangle's plane, at right angles, and that step along them as `shadeFragment` takes it. */
  private readonly along = new Float64Array(3);
  private readonly across = new Float64Array(3);
  private readonly steps = new Float64Array(3);
  private readonly gradient = new Float64Array(3);
  private readonly sideways = new Float64Array(3);

  constructor(
    material: PageMaterial,
    layering: Layering,
    causes: Image | undefined,
    private readonly pixelsPerMetre: number,
  ) {
    this.record = uploadShading(material, layering, causes, pixelsPerMetre, this);
  }

  private enter(point: SurfacePoint): void {
    const { corners, along, across, steps, pixelsPerMetre } = this;
    this.step = clamp(Math.sqrt(point.footprint), 1 / pixelsPerMetre, LONGEST_STEP / pixelsPerMetre);
    const { vertices } = point;
    const { positions, normals, uv0, uv1, growth, masks } = point.frame.mesh;
    for (let corner = 0, at = 0; corner < 3; corner++, at += CORNER) {
      const vertex = vertices[corner];
      for (let k = 0; k < 3; k++) corners[at + POSITION + k] = positions[vertex * 3 + k];
      for (let k = 0; k < 3; k++) corners[at + NORMAL + k] = normals[vertex * 3 + k];
      for (let k = 0; k < 2; k++) corners[at + COORDINATES + k] = uv0[vertex * 2 + k];
      corners[at + POSITION + 3] = uv1[vertex * 2];
      corners[at + NORMAL + 3] = uv1[vertex * 2 + 1];
      corners[at + COORDINATES + 2] = growth ? growth[vertex] : 0;
      corners[at + COORDINATES + 3] = Number(isCharted(point.frame.mesh, point.triangle));
      for (let k = 0; k < 4; k++) corners[at + AUTHORED + k] = masks[vertex * 4 + k] / 255;
    }
    for (let k = 0; k < 3; k++) {
      along[k] = positions[vertices[1] * 3 + k] - positions[vertices[0] * 3 + k];
      across[k] = positions[vertices[2] * 3 + k] - positions[vertices[0] * 3 + k];
    }
    const skew = dot(along, across) / dot(along, along);
    for (let k = 0; k < 3; k++) across[k] -= skew * along[k];
    steps[0] = this.step / Math.sqrt(dot(along, along));
    steps[2] = this.step / Math.sqrt(dot(across, across));
    steps[1] = -skew * steps[2];
    for (let k = 0; k < 3; k++) {
      along[k] *= steps[0] / this.step;
      across[k] *= steps[2] / this.step;
    }
    this.triangle = point.triangle;
  }

  /** Mikkelsen, "Bump mapping unparametrized surfaces on the GPU". */
  private emboss({ smoothNormal, normal }: SurfacePoint): void {
    const { along, across, results, gradient, sideways } = this;
    vec3.cross(gradient, across, smoothNormal);
    vec3.cross(sideways, smoothNormal, along);
    const perArea = 1 / (this.step * dot(along, gradient) || 1);
    for (let k = 0; k < 3; k++) gradient[k] = (results[8] * gradient[k] + results[9] * sideways[k]) * perArea;
    const slope = Math.sqrt(dot(gradient, gradient));
    const scale = Math.min(1, MAX_SLOPE / slope);
    const length = Math.sqrt(1 + scale * scale * slope * slope);
    for (let k = 0; k < 3; k++) normal[k] = (smoothNormal[k] - scale * gradient[k]) / length;
  }

  /** In place of `point.readMaps`. */
  read(point: SurfacePoint): void {
    const { results, steps } = this;
    if (point.triangle !== this.triangle) this.enter(point);
    kernels().shadeFragment(this.record, point.weights[1], point.weights[2], steps[0], steps[1], steps[2]);
    for (let k = 0; k < 3; k++) {
      point.albedo[k] = results[k];
      point.emission[k] = results[4 + k] * ((point.material as PageMaterial).emissionStrength ?? 1);
    }
    point.orm[0] = mix(MIN_AMBIENT, 1, results[10]);
    point.orm[1] = results[3];
    point.orm[2] = results[7];
    this.emboss(point);
  }
}
