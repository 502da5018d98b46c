import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { radians } from '../geometry/scalar.js';
import { boxOf, type Triangles } from '../model/merged-mesh.js';
import type { Vec3 } from '../model/model.js';

/** Upright, with +Y up. A triangle that reaches behind it is not drawn. */
export interface Camera {
  readonly position: Vec3;
  readonly target: Vec3;
  /** Vertical, in degrees. */
  readonly fieldOfView: number;
}

const STUDIO_LENS_DEGREES = 28;

/** A unit vector. Azimuth turns from the front, +Z, toward +X. Both are in degrees. */
export function direction(azimuth: number, elevation: number): Vec3 {
  const level = Math.cos(radians(elevation));
  return [level * Math.sin(radians(azimuth)), Math.sin(radians(elevation)), level * Math.cos(radians(azimuth))];
}

/** Unit vectors to the right and up, for one who looks against `back`. */
export function axesAcross(back: ReadonlyVec3): [right: vec3, up: vec3] {
  const right = vec3.cross([0, 0, 0], Math.abs(back[1]) > 0.9999 ? [0, 0, -1] : [0, 1, 0], back);
  vec3.normalize(right, right);
  return [right, vec3.cross([0, 0, 0], back, right)];
}

/** A camera with a picture of a given size. */
export class Lens {
  readonly back: vec3;
  readonly right: vec3;
  readonly up: vec3;
  /** In pixels. */
  readonly focalLength: number;
  readonly distance: number;

  constructor(
    readonly camera: Camera,
    readonly width: number,
    readonly height: number,
  ) {
    const offset = vec3.sub([0, 0, 0], camera.position, camera.target);
    this.distance = vec3.length(offset);
    this.back = vec3.normalize(offset, offset);
    [this.right, this.up] = axesAcross(this.back);
    this.focalLength = height / 2 / Math.tan(radians(camera.fieldOfView) / 2);
  }

  get azimuth(): number {
    return (Math.atan2(this.back[0], this.back[2]) * 180) / Math.PI;
  }

  /** 3 a point: x and y in pixels from the top left, then 1 / depth, which is linear across the picture. */
  project(positions: ArrayLike<number>): Float64Array {
    const { right, up, back, focalLength } = this;
    const [eyeX, eyeY, eyeZ] = this.camera.position;
    const points = new Float64Array(positions.length);
    for (let at = 0; at < points.length; at += 3) {
      const x = positions[at] - eyeX;
      const y = positions[at + 1] - eyeY;
      const z = positions[at + 2] - eyeZ;
      const nearness = -1 / (x * back[0] + y * back[1] + z * back[2]);
      points[at] = this.width / 2 + (x * right[0] + y * right[1] + z * right[2]) * nearness * focalLength;
      points[at + 1] = this.height / 2 - (x * up[0] + y * up[1] + z * up[2]) * nearness * focalLength;
      points[at + 2] = nearness;
    }
    return points;
  }
}

/** A camera on the given side, as close as lets the mesh take `fill` of a picture, and centred on its outline. */
export function frameMesh(
  mesh: Triangles,
  azimuth: number,
  elevation: number,
  fill: number,
  { fieldOfView = STUDIO_LENS_DEGREES, aspect = 1 } = {},
): Camera {
  const { centre, diagonal } = boxOf(mesh);
  const back = direction(azimuth, elevation);
  const target: [number, number, number] = [...centre];
  const cameraAt = (distance: number): Camera => ({
    position: [target[0] + back[0] * distance, target[1] + back[1] * distance, target[2] + back[2] * distance],
    target,
    fieldOfView,
  });
  let distance = 2.5 * diagonal;
  for (let round = 0; round < 4; round++) {
    const lens = new Lens(cameraAt(distance), 1, 1);
    const { min, max, centre: middle } = boxOf({ positions: lens.project(mesh.positions), indices: mesh.indices });
    vec3.scaleAndAdd(target, target, lens.right, ((middle[0] - 0.5) * distance) / lens.focalLength);
    vec3.scaleAndAdd(target, target, lens.up, ((0.5 - middle[1]) * distance) / lens.focalLength);
    distance = Math.max(diagonal, (distance * Math.max((max[0] - min[0]) / aspect, max[1] - min[1])) / fill);
  }
  return cameraAt(distance);
}
