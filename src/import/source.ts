// What every format's reader gives: the file's own tree, before any repair.
import {
  type AuthoredImage,
  type AuthoredMaterial,
  type AuthoredTexture,
  authoredMaterial,
} from '../model/authored.js';
import type { Clip, ColliderShape, PartNode, Vec3 } from '../model/model.js';

/** A physics shape, in the space of a node. */
export interface SourceShape {
  readonly node: string;
  readonly shape: ColliderShape;
  readonly trigger: boolean;
}

export interface Source {
  /** No two nodes have one `name`. A primitive has no masks, and may have no normals. */
  readonly nodes: readonly PartNode[];
  /** False where the file defines no material, or none could be found. */
  readonly hasMaterials: boolean;
  readonly clips?: readonly Clip[];
  readonly shapes?: readonly SourceShape[];
  readonly variants?: readonly string[];
  readonly copyright?: string;
  /** What the reader took off every position, so that 32 bits can hold the rest. */
  readonly origin?: Vec3;
  /** Where it has no normals, edges that turn by less are smooth. Without this, every face is flat. */
  readonly smoothDegrees?: number;
  /** How many repeats of a position the reader has joined already. */
  readonly welded?: number;
  /** Where the format says that its lengths are not metres, or that Z is up. */
  readonly metresPerUnit?: number;
  readonly up?: 'y' | 'z';
}

export const MAX_TRIANGLES = 8_000_000;
/** A triangle's tags name its draw in 16 bits. */
export const MAX_DRAWS = 65_000;

export function checkTriangleCount(count: number): void {
  if (count <= MAX_TRIANGLES) return;
  throw new Error(`it has more than ${MAX_TRIANGLES / 1e6} million triangles, which is the limit`);
}

export function checkVertexCount(count: number): void {
  if (count <= MAX_TRIANGLES * 3) return;
  throw new Error(`it has more than ${(MAX_TRIANGLES * 3) / 1e6} million vertices, which is the limit`);
}

export function checkDrawCount(count: number): void {
  if (count <= MAX_DRAWS) return;
  throw new Error(`it draws more than ${MAX_DRAWS / 1000},000 meshes, which is the limit; join some of them`);
}

export const PLAIN = { grey: 0.5, roughness: 0.6 };

/** For a format that has no materials of glTF's kind. Each factor is linear, and multiplies its map. */
export interface MaterialParts {
  readonly name?: string;
  readonly color?: readonly number[];
  readonly roughness?: number;
  readonly metal?: number;
  readonly emission?: readonly number[];
  readonly normalScale?: number;
  readonly alphaMode?: 'MASK' | 'BLEND';
  readonly doubleSided?: boolean;
  readonly colorMap?: AuthoredImage;
  readonly normalMap?: AuthoredImage;
  readonly roughnessMetalMap?: AuthoredImage;
  readonly emissionMap?: AuthoredImage;
  readonly sampler?: AuthoredTexture['sampler'];
}

export function materialOf(parts: MaterialParts): AuthoredMaterial {
  const { name = 'default', color = [PLAIN.grey, PLAIN.grey, PLAIN.grey], emission, sampler = {} } = parts;
  const textures: AuthoredTexture[] = [];
  const use = (image?: AuthoredImage) => image && { index: textures.push({ image, sampler }) - 1 };
  const [colorMap, normalMap] = [use(parts.colorMap), use(parts.normalMap)];
  const brightest = Math.max(1, ...(emission ?? []));
  const definition = {
    name,
    pbrMetallicRoughness: {
      baseColorFactor: [...color, 1].slice(0, 4).map((channel) => Math.min(1, Math.max(0, channel))),
      roughnessFactor: parts.roughness ?? PLAIN.roughness,
      metallicFactor: parts.metal ?? 0,
      baseColorTexture: colorMap,
      metallicRoughnessTexture: use(parts.roughnessMetalMap),
    },
    normalTexture: normalMap && { ...normalMap, scale: parts.normalScale },
    emissiveTexture: use(parts.emissionMap),
    emissiveFactor: emission?.some(Boolean) ? emission.map((channel) => Math.max(0, channel) / brightest) : undefined,
    alphaMode: parts.alphaMode,
    doubleSided: parts.doubleSided,
    ...(brightest > 1 && { extensions: { KHR_materials_emissive_strength: { emissiveStrength: brightest } } }),
  };
  return authoredMaterial(definition, textures);
}

/** Vertex colours multiply the material's, so under them it is white. */
export const plainMaterial = (name: string | undefined, isTinted: boolean): AuthoredMaterial =>
  materialOf({ name, ...(isTinted && { color: [1, 1, 1] }) });
