// All that differs between two assets of one surface goes in their vertices, so that they can share a material.
// Engines also skin a mesh before its shader runs, and a pattern must stay where it was at rest.
import { mat3, type mat4, quat, vec3 } from 'gl-matrix';
import type { Manifest } from '../formats/manifest.js';
import type { Model, Primitive } from '../model/model.js';
import { texelOf } from '../model/vat.js';
import { impostorStreams } from './impostor.js';
import type { Look } from './looks.js';

/** Folds a direction into a square, as Cigolle et al., "A survey of efficient representations for unit vectors". */
function octahedral([x, y, z]: vec3): [number, number] {
  const sum = Math.abs(x) + Math.abs(y) + Math.abs(z);
  if (z >= 0) return [x / sum, y / sum];
  return [(1 - Math.abs(y / sum)) * (x < 0 ? -1 : 1), (1 - Math.abs(x / sum)) * (y < 0 ? -1 : 1)];
}

function streamCount({ features, floats }: Look): number {
  if (features.includes('layers')) return 3;
  if (features.includes('detail')) return 2;
  return Number(features.includes('vat') || floats._Sways > 0);
}

export interface Placing {
  readonly model: Model;
  readonly manifest: Manifest;
  readonly level: number;
  /** From the mesh to its asset, at rest. */
  readonly rest: mat4;
}

/**
 * As many of three streams as the look reads, with four floats a vertex:
 * 1. how far it may sway; twice its animation texel, plus 1 where it has surface coordinates; its normal in the pattern
 * 2. its point in the pattern; its growth
 * 3. its point in the noise of `patches`; how far it faces up
 */
export function streamsOf(primitive: Primitive, look: Look, { model, manifest, level, rest }: Placing): Float32Array[] {
  const { impostor } = model.levels[level];
  if (impostor) return impostorStreams(primitive, impostor, manifest.sway);
  const { positions, normals, uv0, uv1, masks, growth, vatUvs } = primitive;
  const { patternRotation, patternOffset, patchMetres } = manifest.slots[look.source.slot ?? 0];
  const { atlasSize, texelsPerMetre } = manifest.levels[level];
  const { vat } = model.levels[level];
  const metresPerPage = atlasSize / texelsPerMetre;
  const toPattern = quat.conjugate(quat.create(), patternRotation);
  const turn = mat3.fromMat4(mat3.create(), rest);
  const reach = manifest.sway && manifest.sway / 255 / Math.cbrt(mat3.determinant(turn));
  const count = positions.length / 3;
  const streams = Array.from({ length: streamCount(look) }, () => new Float32Array(count * 4));
  const [point, normal, work] = [vec3.create(), vec3.create(), vec3.create()];
  for (let vertex = 0; vertex < count && streams.length; vertex++) {
    const at = vertex * 3;
    vec3.transformMat4(point, positions.subarray(at, at + 3), rest);
    vec3.normalize(normal, vec3.transformMat3(normal, normals.subarray(at, at + 3), turn));
    // A part with no coordinates of its own has its atlas in their place, scaled to metres.
    const apart = (axis: number): number => Math.abs(uv0[vertex * 2 + axis] / metresPerPage - uv1[vertex * 2 + axis]);
    const isCharted = apart(0) + apart(1) > 1e-5;
    const texel = vat && vatUvs ? texelOf(vat, vatUvs, vertex) : 0;
    const facing = octahedral(vec3.transformQuat(work, normal, toPattern));
    streams[0].set([reach * masks[vertex * 4], 2 * texel + Number(isCharted), ...facing], vertex * 4);
    vec3.add(work, vec3.transformQuat(work, point, toPattern), patternOffset);
    streams[1]?.set([...work, growth?.[vertex] ?? 0], vertex * 4);
    vec3.scaleAndAdd(work, patternOffset, point, 1 / (patchMetres || 1));
    streams[2]?.set([...work, normal[1]], vertex * 4);
  }
  return streams;
}
