// What a camera takes in. It is brought into an object's space, so that a placement which is not seen costs no matrix.
import { type Camera, Frustum, Matrix4, Plane, type Sphere, Vector3, WebGLCoordinateSystem } from 'three';

const NOWHERE = new Vector3();
const matrix = new Matrix4();
const eye = new Vector3();

export class Sight {
  private readonly frustum = new Frustum();
  private readonly end = new Plane();
  private readonly planes = [...this.frustum.planes, this.end];

  /** It ends `reach` ahead of the camera, or at the camera's own far plane. */
  aim(camera: Camera, toWorld: Matrix4, reach: number): void {
    const { frustum, end } = this;
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(toWorld);
    frustum.setFromProjectionMatrix(matrix, WebGLCoordinateSystem, camera.reversedDepth);
    matrix.copy(toWorld).invert().multiply(camera.matrixWorld);
    end.normal.setFromMatrixColumn(matrix, 2).normalize();
    end.constant = reach - end.normal.dot(eye.setFromMatrixPosition(matrix));
  }

  /** Whether a sphere may be seen, anywhere along a sweep. */
  takesIn({ center, radius }: Sphere, sweep = NOWHERE): boolean {
    for (const plane of this.planes)
      if (plane.distanceToPoint(center) + Math.max(0, plane.normal.dot(sweep)) < -radius) return false;
    return true;
  }
}
