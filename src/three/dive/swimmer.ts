// Moves a camera as a diver moves, over a scene's ground and within its edges.
import { type Camera, Euler, MathUtils, Vector3 } from 'three';
import type { Seascape } from '../scene/seascape.js';

/** Metres a second, and the seconds that the water takes to bring a diver most of the way to that. */
const [SPEED, DRAG_SECONDS] = [3, 0.25];
/** Metres: how near the eye may come to the ground or to an edge, and how far over the sand it may rise. */
export const CLEARANCE = 0.5;
const CEILING = 40;
const STEEPEST = 1.5;
/** Metres a second. */
const AT_REST = 0.02;

const AROUND = [0, 1, 2, 3, 4, 5].map((sixth) => [Math.cos((sixth * Math.PI) / 3), Math.sin((sixth * Math.PI) / 3)]);

export class Swimmer {
  private readonly velocity = new Vector3();

  constructor(private readonly camera: Camera) {}

  get isMoving(): boolean {
    return this.velocity.length() > AT_REST;
  }

  stop(): void {
    this.velocity.setScalar(0);
  }

  /** In radians. */
  turn(right: number, down: number): void {
    const angles = new Euler().setFromQuaternion(this.camera.quaternion, 'YXZ');
    angles.set(MathUtils.clamp(angles.x - down, -STEEPEST, STEEPEST), angles.y - right, 0);
    this.camera.quaternion.setFromEuler(angles);
  }

  /** `stroke` is to the right, straight up, and back from where the camera looks; at length 1 it is an easy swim. */
  swim(stroke: Vector3, seconds: number, sea: Pick<Seascape, 'groundAt'> & { manifest: { size: number } }): void {
    const { position, quaternion } = this.camera;
    const wanted = new Vector3(stroke.x, 0, stroke.z).applyQuaternion(quaternion);
    wanted.y += stroke.y;
    this.velocity.lerp(wanted.multiplyScalar(SPEED), 1 - Math.exp(-seconds / DRAG_SECONDS));
    position.addScaledVector(this.velocity, seconds);
    const edge = sea.manifest.size / 2 - CLEARANCE;
    const [x, z] = [position.x, position.z].map((metres) => MathUtils.clamp(metres, -edge, edge));
    // A cliff beside the eye would cut into the picture too.
    const beside = AROUND.map(([east, south]) => sea.groundAt(x + CLEARANCE * east, z + CLEARANCE * south));
    position.set(x, Math.max(Math.min(position.y, CEILING), sea.groundAt(x, z) + CLEARANCE, ...beside), z);
  }
}
