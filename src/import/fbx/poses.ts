// FBX's eleven transforms as one pose. A node's origin is put at its rotation pivot, so that it turns in place.
import { mat4, quat, vec3 } from 'gl-matrix';
import { NO_ROTATION, NO_SCALE, ORIGIN, type Pose, type Quat, type Vec3 } from '../../model/model.js';
import { compose, identity } from '../../model/walk.js';
import type { FbxObject } from './scene.js';

export const MOVING = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'] as const;
export type Moving = (typeof MOVING)[number];
/** A property of a model, at some moment. */
export type Reading = (model: FbxObject, property: Moving) => Vec3;

/** By `RotationOrder`: the axes, in the order that they are turned about. */
const ORDERS = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
];
const TURNS = [quat.rotateX, quat.rotateY, quat.rotateZ];
/** The `InheritType` of Maya's joints, which are moved by their parent's scale and not resized by it. */
const IGNORES_PARENT_SCALE = 2;

export const asSaved: Reading = (model, property) =>
  model.vector(property, property === 'Lcl Scaling' ? NO_SCALE : ORIGIN);

export const pivotOf = (model?: FbxObject): Vec3 => model?.vector('RotationPivot') ?? ORIGIN;
export const ignoresParentScale = (model: FbxObject): boolean => model.number('InheritType') === IGNORES_PARENT_SCALE;

const turnOf = (degrees: Vec3, order = ORDERS[0]): quat =>
  order.reduceRight<quat>((turn, axis) => TURNS[axis]([], turn, (degrees[axis] * Math.PI) / 180), [...NO_ROTATION]);

/** Gives a model's pose under its parent, for any reading of its properties. */
export function poserOf(model: FbxObject, parent?: FbxObject): (read: Reading) => Required<Pose> {
  const isActive = model.number('RotationActive') !== 0;
  const order = isActive ? ORDERS[model.number('RotationOrder')] : undefined;
  const [before, after] = ['PreRotation', 'PostRotation'].map((name) => turnOf(isActive ? model.vector(name) : ORIGIN));
  quat.conjugate(after, after);
  const [pivot, parentPivot, offset] = [pivotOf(model), pivotOf(parent), model.vector('RotationOffset')];
  const [scalingPivot, scalingOffset] = [model.vector('ScalingPivot'), model.vector('ScalingOffset')];
  const compensated = ignoresParentScale(model) ? parent : undefined;
  return (read) => {
    const [moved, degrees, scale] = MOVING.map((property) => read(model, property));
    const rotation = quat.multiply([], quat.multiply([], before, turnOf(degrees, order)), after);
    const drift = pivot.map((own, axis) => scalingOffset[axis] + (scale[axis] - 1) * (own - scalingPivot[axis]));
    const turned = vec3.transformQuat([], drift, rotation);
    const undone = compensated ? read(compensated, 'Lcl Scaling') : NO_SCALE;
    const each = (value: (axis: number) => number): Vec3 => [value(0), value(1), value(2)];
    return {
      translation: each((axis) => moved[axis] + offset[axis] + pivot[axis] + turned[axis] - parentPivot[axis]),
      rotation: rotation as unknown as Quat,
      scale: each((axis) => scale[axis] / (undone[axis] || 1)),
    };
  };
}

/** From a model's geometry to its node. Its children do not inherit this. */
export function geometricMatrix(model: FbxObject): mat4 {
  return compose(identity(), {
    translation: vec3.subtract([], model.vector('GeometricTranslation'), pivotOf(model)) as unknown as Vec3,
    rotation: turnOf(model.vector('GeometricRotation')) as unknown as Quat,
    scale: model.vector('GeometricScaling', NO_SCALE),
  });
}

/** A matrix from a model's own space, as one from its node's. */
export const fromPivot = (matrix: mat4, model: FbxObject): mat4 => mat4.translate([], matrix, pivotOf(model));
