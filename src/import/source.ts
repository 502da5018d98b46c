// What every format's reader gives, before any repair.

import type { Mesh } from '../geometry/mesh.js';
import type { Marker, PosedShape } from '../model/model.js';
import type { SourceMaterial } from '../texture/source-material.js';

export interface Source {
  /** Not yet welded. TAG_PATCH is an index into `materials`. */
  readonly mesh: Mesh;
  readonly materials: SourceMaterial[];
  readonly markers?: Marker[];
  readonly colliderMeshes?: Mesh[];
  readonly colliders?: PosedShape[];
}

export const MAX_TRIANGLES = 8_000_000;

export function checkTriangleCount(count: number): void {
  if (count <= MAX_TRIANGLES) return;
  throw new Error(`it has more than ${MAX_TRIANGLES / 1e6} million triangles, which is the limit`);
}

export function checkVertexCount(count: number): void {
  if (count <= MAX_TRIANGLES * 3) return;
  throw new Error(`it has more than ${(MAX_TRIANGLES * 3) / 1e6} million vertices, which is the limit`);
}

export const plainMaterial = (name = 'default', grey = 0.5): SourceMaterial => ({
  name,
  baseColor: [grey, grey, grey, 1],
  roughness: 0.6,
  metal: 0,
  emission: [0, 0, 0],
  normalScale: 1,
});

export const hasMap = (material: SourceMaterial): boolean =>
  Boolean(material.baseColorMap ?? material.normalMap ?? material.roughnessMetalMap ?? material.emissionMap);
