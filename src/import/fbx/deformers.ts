// Skins and blend shapes. FBX gives both for control points, which several vertices may share.
import { mat4, vec3 } from 'gl-matrix';
import { need } from '../../io/errors.js';
import { fromPivot, pivotOf } from './poses.js';
import { damaged, type FbxRecord } from './records.js';
import { type FbxObject, type FbxScene, numbersIn, textIn } from './scene.js';

const INFLUENCES = 4;

export interface Cluster {
  readonly joint: FbxObject;
  readonly record: FbxRecord;
}

export const clustersOf = (geometry: FbxObject): Cluster[] =>
  (geometry.sources('Deformer', 'Skin')[0]?.sources('Deformer', 'Cluster') ?? []).flatMap((cluster) => {
    const [joint] = cluster.sources('Model');
    return joint ? { joint, record: cluster.record } : [];
  });

/** Each is one morph target. */
export const channelsOf = (geometry: FbxObject): FbxObject[] =>
  geometry.sources('Deformer', 'BlendShape').flatMap((shapes) => shapes.sources('Deformer', 'BlendShapeChannel'));

function matrixIn(record: FbxRecord, name: string): mat4 {
  const matrix = numbersIn(record, name);
  need(matrix.length === 16, damaged(`a skin has no ${name}`));
  return matrix;
}

export function inverseBindOf({ joint, record }: Cluster, model: FbxObject): number[] {
  const toJointNode = mat4.fromTranslation([], vec3.negate([], pivotOf(joint)));
  return Array.from(mat4.multiply([], toJointNode, fromPivot(matrixIn(record, 'Transform'), model)));
}

/** Where the nodes stood in the scene when their skins were bound. The file's own pose is any frame of a clip. */
export function bindMatrices({ objects, byId }: FbxScene): Map<FbxObject, mat4> {
  const bound = new Map<FbxObject, mat4>();
  const note = (model: FbxObject | undefined, record: FbxRecord, name: string): void => {
    if (model && !bound.has(model)) bound.set(model, fromPivot(matrixIn(record, name), model));
  };
  for (const { joint, record } of objects.flatMap(clustersOf)) note(joint, record, 'TransformLink');
  for (const { kind, record } of objects) {
    if (kind !== 'Pose' || textIn(record, 'Type') !== 'BindPose') continue;
    for (const entry of record.nodes.filter(({ name }) => name === 'PoseNode'))
      note(byId.get(entry.nodes.find(({ name }) => name === 'Node')?.props[0]), entry, 'Matrix');
  }
  return bound;
}

function pointsIn(record: FbxRecord, pointCount: number): number[] {
  const points = numbersIn(record, 'Indexes');
  const isKnown = (point: number): boolean => Number.isInteger(point) && point >= 0 && point < pointCount;
  need(points.every(isKnown), damaged('a skin or a blend shape moves a vertex that is not there'));
  return points;
}

/** For each control point, its heaviest joints. One that has none follows the first. */
export function influencesOf(clusters: readonly Cluster[], pointCount: number, leftOut: Set<string>) {
  const [joints, weights] = [new Uint16Array(pointCount * INFLUENCES), new Float32Array(pointCount * INFLUENCES)];
  clusters.forEach(({ record }, joint) => {
    const [points, given] = [pointsIn(record, pointCount), numbersIn(record, 'Weights')];
    need(points.length === given.length, damaged("a skin's weights do not fit its vertices"));
    points.forEach((point, at) => {
      let lightest = point * INFLUENCES;
      for (let k = lightest + 1; k < (point + 1) * INFLUENCES; k++) if (weights[k] < weights[lightest]) lightest = k;
      if (weights[lightest] > 0 && given[at] > 0) leftOut.add('skin weights past the four heaviest of a vertex');
      if (given[at] <= weights[lightest]) return;
      joints[lightest] = joint;
      weights[lightest] = given[at];
    });
  });
  for (let at = 0; at < weights.length; at += INFLUENCES) {
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    for (let k = 0; k < INFLUENCES; k++) weights[at + k] = sum ? weights[at + k] / sum : Number(k === 0);
  }
  return { joints, weights };
}

/** What a channel at full weight adds to each control point's `Vertices` or `Normals`. */
export function offsetsOf(channel: FbxObject, name: 'Vertices' | 'Normals', pointCount: number): Float32Array {
  const offsets = new Float32Array(pointCount * 3);
  const shape = channel.sources('Geometry', 'Shape').at(-1)?.record;
  const given = shape ? numbersIn(shape, name) : [];
  if (!shape || !given.length) return offsets;
  const points = pointsIn(shape, pointCount);
  need(given.length === points.length * 3, damaged("a blend shape's offsets do not fit its vertices"));
  for (let at = 0; at < given.length; at++) offsets[points[(at / 3) | 0] * 3 + (at % 3)] = given[at];
  return offsets;
}
