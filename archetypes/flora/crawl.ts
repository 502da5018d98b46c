// Strands that creep over a host, and ride over those that got there first.
import { hypot, shares, smoothstep, type Vec3, vec } from '../../src/authoring/index.js';
import { type Boulder, distanceTo, project } from './boulder.js';
import type { Knot } from './tube.js';

/** About the distance to a surface; negative inside. */
export type DistanceField = (point: Vec3) => number;

/** Like the lesser of two distances, but filling the corner between them over `width`. */
export function smoothMin(a: number, b: number, width: number): number {
  const overlap = Math.max(0, 1 - Math.abs(a - b) / width);
  return Math.min(a, b) - (overlap * overlap * width) / 4;
}

export const bouldersOnGround =
  (boulders: readonly Boulder[]): DistanceField =>
  (point) =>
    boulders.reduce((nearest, boulder) => smoothMin(nearest, distanceTo(boulder, point), 0.03), point[1]);

/** Bare ground round a foot. It falls away, so that what creeps over it ends below y = 0 and grips an uneven bed. */
export const groundRound =
  (foot: Vec3, spread: number, depth: number): DistanceField =>
  ([x, y, z]) =>
    y + depth * smoothstep(0.4 * spread, 1.2 * spread, hypot(x - foot[0], z - foot[2]));

export interface Course {
  readonly from: Vec3;
  /** The point that it grows away from. */
  readonly origin: Vec3;
  readonly length: number;
  readonly steps: number;
  /** Radians off the straight way down and out, at a share of the length. */
  veer(share: number): number;
  section(share: number): Pick<Knot, 'radius' | 'tall' | 'growth' | 'glow'>;
  /** How far its middle stands off the host, in heights of its section. */
  stand(share: number): number;
}

export interface Strand {
  readonly knots: Knot[];
  /** The points of the host below them. */
  readonly track: Vec3[];
  readonly crosses: boolean;
}

/** In their two radii: strands further apart than this do not lift each other. */
const CLEAR = 1.2;

const heightOf = ({ radius, tall = 1 }: Pick<Knot, 'radius' | 'tall'>): number => radius * tall;

/** What grips never sways, so every knot's reach is 0. */
export function crawl(host: DistanceField, course: Course, earlier: readonly Strand[] = []): Strand {
  const { origin, length, steps } = course;
  let next = course.from;
  const places = shares(steps).map((share) => {
    const { position, normal } = project(host, next);
    const outward = vec.unit([position[0] - origin[0], 0, position[2] - origin[2]]);
    const down = vec.along(outward, vec.UP, -1.2 * Math.max(0, outward[0] * normal[0] + outward[2] * normal[2]));
    next = vec.along(position, vec.rotate(vec.normalTo(normal, down), normal, course.veer(share)), length / steps);
    return { share, position, normal, section: course.section(share) };
  });
  const climbs = places.map(({ share, position, section }) => {
    let climb = 0;
    for (const { knots, track } of earlier)
      for (let at = 0; at < knots.length; at++) {
        const knot = knots[at];
        const gap = vec.distance(position, track[at]) / (knot.radius + section.radius);
        if (gap >= CLEAR) continue;
        const top = vec.distance(knot.position, track[at]) + 0.7 * heightOf(knot);
        climb = Math.max(climb, Math.min(top, 2.2 * section.radius) * smoothstep(CLEAR, 0.4, gap));
      }
    return climb * smoothstep(0.35, 0.55, share) * smoothstep(1, 0.85, share);
  });
  const centres = places.map(({ share, position, normal, section }, at) => {
    const ramp = Math.max(...climbs.map((climb, other) => climb * smoothstep(0.2 * steps, 0, Math.abs(other - at))));
    return vec.along(position, normal, course.stand(share) * heightOf(section) + ramp * smoothstep(1, 0.9, share));
  });
  for (let round = 0; round < 3; round++)
    for (let at = 1; at < steps; at++)
      centres[at] = vec.lerp(centres[at], vec.lerp(centres[at - 1], centres[at + 1], 0.5), 0.4);
  const knots = places.map(({ normal, section }, at) => ({
    ...section,
    position: centres[at],
    up: normal,
    reach: 0,
    life: 1,
  }));
  return { knots, track: places.map(({ position }) => position), crosses: Math.max(...climbs) > 0.015 };
}
