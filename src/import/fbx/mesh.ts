// A model's geometry as one primitive for each of its materials.

import { mat4, vec3 } from 'gl-matrix';
import { transformVectors } from '../../geometry/transform.js';
import { need } from '../../io/errors.js';
import type { Attribute, AuthoredMaterial, MorphTarget } from '../../model/authored.js';
import { turnOver } from '../../model/merged-mesh.js';
import type { Primitive } from '../../model/model.js';
import { gatherVertices, joinEqualVertices, NO_FLOATS, NO_MASKS } from '../../model/vertices.js';
import { identity } from '../../model/walk.js';
import { toLinear } from '../../texture/color.js';
import { makeUnit } from '../normals.js';
import { channelsOf, clustersOf, influencesOf, offsetsOf } from './deformers.js';
import { type Corners, cornersOf, layersOf, streamOf } from './layers.js';
import type { FbxRecord } from './records.js';
import { type FbxObject, numbersIn, textIn } from './scene.js';

/** Vertices times morph targets, in one mesh. Each takes up to 24 bytes. */
const MAX_MORPHED_VERTICES = 40e6;

export interface MeshRequest {
  readonly geometry: FbxObject;
  /** From the geometry to its node. */
  readonly matrix: mat4;
  readonly materialAt: (slot: number, uvSets: readonly string[], hasColors: boolean) => AuthoredMaterial;
  readonly leftOut: Set<string>;
}

const attribute = (semantic: string, size: number, values: Attribute['values']): Attribute => ({
  semantic,
  size,
  values,
  normalized: false,
});

function gathered<Values extends Float32Array | Uint16Array>(values: Values, size: number, points: ArrayLike<number>) {
  const own = new (values.constructor as new (length: number) => Values)(points.length * size);
  for (let at = 0; at < own.length; at++) own[at] = values[points[(at / size) | 0] * size + (at % size)];
  return own;
}

function moved(vectors: Float32Array, matrix: mat4, w = 0): Float32Array {
  transformVectors(vectors, 3, matrix, w);
  return vectors;
}

/** In place. A face with no area often has a normal with no length. */
function unit(vectors: Float32Array): Float32Array {
  makeUnit(vectors);
  // Adding 0 turns -0 into 0, so that equal normals have equal bits.
  for (let at = 0; at < vectors.length; at++) vectors[at] += 0;
  return vectors;
}

const normalMatrix = (matrix: mat4): mat4 => mat4.transpose([], mat4.invert([], matrix) ?? identity());

function directionsOf(record: FbxRecord, corners: Corners, matrix: mat4): Pick<Primitive, 'normals' | 'tangents'> {
  const [normals, along, across] = ['Normal', 'Tangent', 'Binormal'].map((kind) => {
    const stream = streamOf(layersOf(record, kind)[0], `${kind}s`, 3, corners);
    return stream && unit(moved(stream, kind === 'Normal' ? normalMatrix(matrix) : matrix));
  });
  if (!normals || !along || !across) return { normals: normals ?? NO_FLOATS, tangents: NO_FLOATS };
  const tangents = new Float32Array(corners.points.length * 4);
  for (let corner = 0; corner < corners.points.length; corner++) {
    const [normal, tangent, binormal] = [normals, along, across].map((all) => all.subarray(corner * 3, corner * 3 + 3));
    tangents.set(tangent, corner * 4);
    tangents[corner * 4 + 3] = vec3.dot(vec3.cross([], normal, tangent), binormal) < 0 ? -1 : 1;
  }
  return { normals, tangents };
}

/** By name. FBX's V grows upward. */
function uvSetsOf(record: FbxRecord, corners: Corners): { name: string; values: Float32Array }[] {
  return layersOf(record, 'UV').flatMap((layer) => {
    const values = streamOf(layer, 'UV', 2, corners)?.map((value, at) => (at % 2 ? 1 - value : value));
    return values ? { name: textIn(layer, 'Name'), values } : [];
  });
}

const colorsOf = (record: FbxRecord, corners: Corners): Float32Array[] =>
  layersOf(record, 'Color').flatMap((layer) => {
    const shares = streamOf(layer, 'Colors', 4, corners)?.map((value) => Math.min(1, Math.max(0, value)));
    return shares ? [shares.map((share, at) => (at % 4 < 3 ? toLinear(share) : share))] : [];
  });

function trianglesBySlot(record: FbxRecord, corners: Corners): [number, Uint32Array][] {
  const slots = streamOf(layersOf(record, 'Material')[0], 'Materials', 1, corners);
  const lists = new Map<number, number[]>();
  for (const corner of corners.triangles) {
    const slot = slots?.[corner] ?? 0;
    if (!lists.has(slot)) lists.set(slot, []);
    lists.get(slot)?.push(corner);
  }
  return [...lists].sort(([a], [b]) => a - b).map(([slot, list]) => [slot, Uint32Array.from(list)]);
}

/** By control point. */
function targetsOf({ geometry, matrix, leftOut }: MeshRequest, pointCount: number, hasNormals: boolean): MorphTarget[] {
  return channelsOf(geometry).map((channel) => {
    if (channel.sources('Geometry', 'Shape').length > 1) leftOut.add('in-between blend shapes');
    const turns = moved(offsetsOf(channel, 'Normals', pointCount), normalMatrix(matrix));
    const positions = attribute('POSITION', 3, moved(offsetsOf(channel, 'Vertices', pointCount), matrix));
    return hasNormals && turns.some(Boolean) ? [positions, attribute('NORMAL', 3, turns)] : [positions];
  });
}

export function primitivesOf(request: MeshRequest): Primitive[] {
  const { geometry, matrix, materialAt, leftOut } = request;
  const { record } = geometry;
  const controlPoints = moved(Float32Array.from(numbersIn(record, 'Vertices')), matrix, 1);
  const pointCount = Math.floor(controlPoints.length / 3);
  const corners = cornersOf(record, controlPoints, leftOut);
  if (mat4.determinant(matrix) < 0) turnOver(corners.triangles);
  const [uvSets, colors, clusters] = [uvSetsOf(record, corners), colorsOf(record, corners), clustersOf(geometry)];
  const streams = {
    positions: gathered(controlPoints, 3, corners.points),
    ...directionsOf(record, corners, matrix),
    uv0: uvSets[0]?.values ?? NO_FLOATS,
    uv1: uvSets[1]?.values ?? NO_FLOATS,
    masks: NO_MASKS,
  };
  const checkMorphed = (vertices: number): void =>
    need(
      vertices * channelsOf(geometry).length <= MAX_MORPHED_VERTICES,
      `the blend shapes of ${geometry.name} hold more than ${MAX_MORPHED_VERTICES / 1e6} million vertices, which is the limit`,
    );
  checkMorphed(pointCount);
  const targets = targetsOf(request, pointCount, streams.normals.length > 0);
  const influences = clusters.length > 0 && influencesOf(clusters, pointCount, leftOut);
  const uvNames = uvSets.map(({ name }) => name);
  return trianglesBySlot(record, corners).map(([slot, used]) => {
    const material = materialAt(slot, uvNames, colors.length > 0);
    // glTF multiplies by COLOR_0. FBX does not, and beside a colour map its vertex colours are masks.
    const prefix = material.definition.pbrMetallicRoughness?.baseColorTexture ? '_' : '';
    const attributes = [
      attribute('_POINT', 1, corners.points),
      ...uvSets.slice(2).map(({ values }, at) => attribute(`TEXCOORD_${at + 2}`, 2, values)),
      ...colors.map((values, at) => attribute(`${prefix}COLOR_${at}`, 4, values)),
    ];
    const inOrder = used.map((_, at) => at);
    const loose = gatherVertices({ ...streams, material, attributes, indices: used }, used, inOrder);
    const { attributes: [{ values: points }, ...others] = [], ...joined } = joinEqualVertices(loose);
    checkMorphed(points.length);
    const ofPoints = (own: Attribute): Attribute => ({
      ...own,
      values: gathered(own.values as Float32Array, 3, points),
    });
    return {
      ...joined,
      ...(others.length > 0 && { attributes: others }),
      ...(influences && {
        joints: gathered(influences.joints, 4, points),
        weights: gathered(influences.weights, 4, points),
      }),
      ...(targets.length > 0 && { targets: targets.map((target) => target.map(ofPoints)) }),
    };
  });
}
