// How near a point is to things that collide. Only colliders are read, since no quality changes those.
import { mat4, vec3 } from 'gl-matrix';
import type { ScenePlacement } from '../formats/scene.js';
import { hypot } from '../geometry/scalar.js';
import { type Box, boxOf, measureFaces, type Triangles } from '../model/merged-mesh.js';
import type { Model, Vec3 } from '../model/model.js';
import { colliderTriangles } from '../standard/gates/measure/collider-mesh.js';
import { matrixOfPlacement, placedPoint } from './poses.js';
import { Spots } from './spots.js';

/** 4 a plane: its normal, and its distance from the origin. Its box's six come first, and round off a sharp corner. */
function planesOf(hull: Triangles): Float64Array {
  const { min, max, centre } = boxOf(hull);
  const planes = [0, 1, 2].flatMap((axis) => [
    ...[0, 0, 0].with(axis, 1),
    max[axis],
    ...[0, 0, 0].with(axis, -1),
    -min[axis],
  ]);
  const { faceNormals, areas } = measureFaces(hull);
  for (let face = 0; face < areas.length; face++) {
    if (!(areas[face] > 1e-8)) continue;
    const normal = [...faceNormals.subarray(face * 3, face * 3 + 3)];
    const reach = vec3.dot(normal, hull.positions.subarray(hull.indices[face * 3] * 3));
    const side = reach < vec3.dot(normal, centre) ? -1 : 1;
    planes.push(...[...normal, reach].map((value) => side * value));
  }
  return Float64Array.from(planes);
}

export class Solid {
  /** The furthest that it reaches from its origin, seen from above. */
  readonly reach: number;

  private constructor(
    private readonly hulls: readonly Float64Array[],
    readonly box: Box,
    /** Of all its hulls' vertices. */
    readonly points: readonly Vec3[],
  ) {
    this.reach = Math.max(...points.map(([x, , z]) => hypot(x, z)));
  }

  static of(model: Model): Solid | undefined {
    const solids = model.colliders.filter(({ trigger }) => !trigger);
    if (!solids.length) return undefined;
    const all = colliderTriangles(model, solids);
    const points = Array.from({ length: all.positions.length / 3 }, (_, at): Vec3 => {
      const [x, y, z] = all.positions.subarray(at * 3);
      return [x, y, z];
    });
    return new Solid(
      solids.map((solid) => planesOf(colliderTriangles(model, [solid]))),
      boxOf(all),
      points,
    );
  }

  /** Never more than the true distance, and negative inside. It stops looking at `enough`. */
  clearanceAt([x, y, z]: Readonly<vec3>, enough: number): number {
    let least = enough;
    for (const planes of this.hulls) {
      let furthest = -Infinity;
      for (let at = 0; at < planes.length && furthest < least; at += 4)
        furthest = Math.max(furthest, planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3]);
      least = Math.min(least, furthest);
    }
    return least;
  }
}

export class PlacedSolid {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
  private readonly toOwn: mat4;

  constructor(
    readonly placement: ScenePlacement,
    readonly solid: Solid,
  ) {
    [this.x, , this.z] = placedPoint(placement, solid.box.centre);
    this.radius = (placement.scale * solid.box.diagonal) / 2;
    const matrix = matrixOfPlacement(placement);
    this.toOwn = mat4.invert(matrix, matrix) ?? matrix;
  }

  /** Whether a point is within its box. */
  encloses(point: Vec3): boolean {
    const { min, max } = this.solid.box;
    return [...vec3.transformMat4([0, 0, 0], point, this.toOwn)].every(
      (own, axis) => own > min[axis] && own < max[axis],
    );
  }

  clearanceAt(point: Vec3, enough: number): number {
    const { scale } = this.placement;
    const own = this.solid.clearanceAt(vec3.transformMat4([0, 0, 0], point, this.toOwn), enough / scale);
    // Scaling back can round `enough` down, and callers ask whether there is less.
    return own < enough / scale ? scale * own : enough;
  }
}

export class Solids extends Spots<PlacedSolid> {
  /** From the nearest of them, up to `enough`. */
  clearanceAt(point: Vec3, enough: number): number {
    let least = enough;
    for (const solid of this.near(point[0], point[2], enough)) least = Math.min(least, solid.clearanceAt(point, least));
    return least;
  }
}
