// What a swimmer bumps into: the solid colliders of all that stands on a scene's ground.
import { Box3, MathUtils, type Matrix4, Plane, Sphere, Triangle, Vector3 } from 'three';
import type { ColliderShape } from '../../model/model.js';
import type { Seascape } from '../scene/seascape.js';

/** Gives the distance from a shape to a point in its space, negative inside, and sets `out` to the way out. */
type Gauge = (point: Vector3, out: Vector3) => number;

interface Form {
  readonly gauge: Gauge;
  readonly bounds: Sphere;
}

function roundForm(radius: number, height: number): Form {
  const gauge: Gauge = ({ x, y, z }, out) => {
    const distance = out.set(x, y - MathUtils.clamp(y, -height / 2, height / 2), z).length();
    if (distance) out.divideScalar(distance);
    else out.set(1, 0, 0);
    return distance - radius;
  };
  return { gauge, bounds: new Sphere(new Vector3(), radius + height / 2) };
}

/** The planes of its box keep a sharp corner from reaching far past its tip. */
function flatForm(box: Box3, faces: readonly Plane[]): Form {
  const sides = [0, 1, 2].flatMap((axis) => [
    new Plane(new Vector3().setComponent(axis, 1), -box.max.getComponent(axis)),
    new Plane(new Vector3().setComponent(axis, -1), box.min.getComponent(axis)),
  ]);
  const planes = [...sides, ...faces];
  const gauge: Gauge = (point, out) => {
    const furthest = planes.reduce((a, b) => (b.distanceToPoint(point) > a.distanceToPoint(point) ? b : a));
    out.copy(furthest.normal);
    return furthest.distanceToPoint(point);
  };
  return { gauge, bounds: box.getBoundingSphere(new Sphere()) };
}

function formOf(shape: ColliderShape): Form {
  if (shape.type === 'sphere') return roundForm(shape.radius, 0);
  if (shape.type === 'capsule') return roundForm(shape.radius, shape.height);
  if (shape.type === 'box')
    return flatForm(new Box3().setFromCenterAndSize(new Vector3(), new Vector3(...shape.size)), []);
  const corners = Array.from(shape.indices, (vertex) => new Vector3().fromArray(shape.positions, 3 * vertex));
  const middle = corners.reduce((sum, corner) => sum.add(corner), new Vector3()).divideScalar(corners.length);
  const faces = Array.from(
    { length: corners.length / 3 },
    (_, at) => new Triangle(...corners.slice(3 * at, 3 * at + 3)),
  )
    .filter((face) => face.getArea() > 1e-8)
    .map((face) => face.getPlane(new Plane()))
    .map((plane) => (plane.distanceToPoint(middle) > 0 ? plane.negate() : plane));
  return flatForm(new Box3().setFromPoints(corners), faces);
}

export interface Obstacle {
  readonly gauge: Gauge;
  /** In the scene's space. */
  readonly bounds: Sphere;
  readonly matrix: Matrix4;
}

/** The ground is a height, and creatures make way. */
export function obstaclesOf({ colliders, manifest }: Pick<Seascape, 'colliders' | 'manifest'>): Obstacle[] {
  const passed = new Set(
    manifest.assets.filter(({ role }) => ['ground', 'creature'].includes(role)).map(({ id }) => id),
  );
  const forms = new Map<ColliderShape, Form>();
  return colliders.flatMap(({ placement, shape, matrix, trigger }) => {
    if (trigger || shape.type === 'trimesh' || passed.has(manifest.placements[placement].asset)) return [];
    const form = forms.get(shape) ?? formOf(shape);
    forms.set(shape, form);
    return { gauge: form.gauge, bounds: form.bounds.clone().applyMatrix4(matrix), matrix };
  });
}

/** Moves a ball out of each obstacle in turn, and gives the longest of those moves. */
export function pushOut(centre: Vector3, radius: number, obstacles: readonly Obstacle[]): number {
  const out = new Vector3();
  let deepest = 0;
  for (const { gauge, matrix } of obstacles) {
    const own = centre.clone().applyMatrix4(matrix.clone().invert());
    const depth = radius - gauge(own, out) * matrix.getMaxScaleOnAxis();
    if (depth > 0) centre.addScaledVector(out.transformDirection(matrix), depth);
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}
