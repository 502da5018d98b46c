// Strands that creep over a host, and rest on those that got there first.
import { hypot, smoothstep, times, type Vec3, vec } from '../../src/authoring/index.js';
import { smoothMin } from '../fields.js';

/** About the distance to a surface; negative inside. */
export type DistanceField = (point: Vec3) => number;

export const onGround =
  (rock: DistanceField): DistanceField =>
  (point) =>
    smoothMin(rock(point), point[1], 0.03);

/** Bare ground round a foot. It falls away, so that what creeps over it ends below y = 0 and grips an uneven bed. */
export const groundRound =
  (foot: Vec3, spread: number, depth: number): DistanceField =>
  ([x, y, z]) =>
    y + depth * smoothstep(0.6 * spread, 1.2 * spread, hypot(x - foot[0], z - foot[2]));

/** A point of a host. */
export interface Place {
  readonly position: Vec3;
  readonly normal: Vec3;
}

/** The nearest place where `field` is 0. */
export function project(field: DistanceField, from: Vec3): Place {
  const step = 0.004;
  let [position, normal] = [from, from];
  for (let round = 0; round < 3; round++) {
    const slope = (axis: Vec3): number =>
      field(vec.along(position, axis, step)) - field(vec.along(position, axis, -step));
    normal = vec.unit([slope(vec.RIGHT), slope(vec.UP), slope(vec.FRONT)]);
    position = vec.along(position, normal, -field(position));
  }
  return { position, normal };
}

/** `steps` places over a host. `veerAt` gives the radians off the straight way down and out from `origin`. */
export function crawl(
  host: DistanceField,
  { origin, from, stride, steps }: { origin: Vec3; from: Vec3; stride: number; steps: number },
  veerAt: (position: Vec3, step: number) => number,
): Place[] {
  let next = from;
  return times(steps, (step) => {
    const { position, normal } = project(host, next);
    const outward = vec.unit([position[0] - origin[0], 0, position[2] - origin[2]]);
    const down = vec.along(outward, vec.UP, -0.7 * Math.max(0, outward[0] * normal[0] + outward[2] * normal[2]));
    next = vec.along(position, vec.rotate(vec.normalTo(normal, down), normal, veerAt(position, step)), stride);
    return { position, normal };
  });
}

/** A ball of a strand that has been laid: the point of the host under it, and how far its middle stands off that. */
export interface Laid {
  readonly position: Vec3;
  readonly stand: number;
  readonly radius: number;
}

/** Soft tissue presses this far into what it lies on, as a share of their two radii. */
const GIVE = 0.3;

/** How far off the host a ball must stand to rest on the pile. 0 where the host is bare. */
export function restOn(pile: readonly Laid[], position: Vec3, radius: number): number {
  let stand = 0;
  for (const other of pile) {
    const [room, apart] = [radius + other.radius, vec.distance(position, other.position)];
    if (apart < room) stand = Math.max(stand, other.stand + Math.sqrt(room * room - apart * apart) - GIVE * room);
  }
  return stand;
}
