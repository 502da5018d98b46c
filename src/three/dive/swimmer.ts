// Moves a camera as a diver moves, over a scene's ground and within its edges, and round what is solid.
import { type Camera, Euler, MathUtils, Vector3 } from 'three';
import type { Seascape } from '../scene/seascape.js';
import { type Obstacle, pushOut } from './obstacles.js';

/** Metres a second, and the seconds that the water takes to bring a diver most of the way to that. */
const [SPEED, DRAG_SECONDS] = [3, 0.25];
/** Metres: how near the eye may come to the ground or to an edge, and how far over the sand it may rise. */
export const CLEARANCE = 0.5;
/** Metres: how near it may come to anything else. Less, so that it fits through a hatch. */
export const BERTH = 0.25;
const CEILING = 40;
const STEEPEST = 1.5;
/** Metres a second. */
const AT_REST = 0.02;

const AROUND = [0, 1, 2, 3, 4, 5].map((sixth) => [Math.cos((sixth * Math.PI) / 3), Math.sin((sixth * Math.PI) / 3)]);

type Sea = Pick<Seascape, 'groundAt'> & { manifest: { size: number } };

function keepInWater(position: Vector3, sea: Sea): void {
  const edge = sea.manifest.size / 2 - CLEARANCE;
  const [x, z] = [position.x, position.z].map((metres) => MathUtils.clamp(metres, -edge, edge));
  // A cliff beside the eye would cut into the picture too.
  const beside = AROUND.map(([east, south]) => sea.groundAt(x + CLEARANCE * east, z + CLEARANCE * south));
  position.set(x, Math.max(Math.min(position.y, CEILING), sea.groundAt(x, z) + CLEARANCE, ...beside), z);
}

export class Swimmer {
  obstacles: readonly Obstacle[] = [];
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
  swim(stroke: Vector3, seconds: number, sea: Sea): void {
    const { position, quaternion } = this.camera;
    const wanted = new Vector3(stroke.x, 0, stroke.z).applyQuaternion(quaternion);
    wanted.y += stroke.y;
    this.velocity.lerp(wanted.multiplyScalar(SPEED), 1 - Math.exp(-seconds / DRAG_SECONDS));
    const metres = this.velocity.length() * seconds;
    const near = this.obstacles.filter(({ bounds }) => bounds.distanceToPoint(position) < metres + 4 * BERTH);
    const depthAt = (point: Vector3): number => pushOut(point.clone(), BERTH, near);
    // Short steps, so that none passes the middle of a thin wall.
    const steps = Math.max(1, Math.ceil((2 * metres) / BERTH));
    keepInWater(position, sea);
    for (let step = 0; step < steps; step++) {
      const next = position.clone().addScaledVector(this.velocity, seconds / steps);
      pushOut(next, BERTH, near);
      keepInWater(next, sea);
      // In a crevice, the way out of one side leads into the other.
      if (depthAt(next) <= Math.max(BERTH / 5, depthAt(position))) position.copy(next);
    }
  }
}
