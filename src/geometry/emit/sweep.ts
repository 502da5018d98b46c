import { quat, vec3 } from 'gl-matrix';
import { BakeError } from '../../io/errors.js';
import type { Vec3 } from '../../model/model.js';
import type { Mesh } from '../mesh.js';
import { TAU } from '../scalar.js';
import { rearOf, ringNormal } from './cap.js';
import { createLattice, type EmitContext, type Vec2 } from './lattice.js';
import { closeTube } from './loft.js';

export interface SweepOptions {
  /** One for the whole path, or one for each of its points. It scales the section. Default 1. */
  readonly radius?: number | readonly number[];
  /** Of the round section. Default 12. */
  readonly sides?: number;
  /** An outline to sweep in place of a circle. Its X starts along `seam`. */
  readonly section?: readonly Vec2[];
  /** Where the seam lies at the path's start. By default, at the rear. */
  readonly seam?: Vec3;
  /** `loop` joins the path's last point to its first. Default `flat`. */
  readonly ends?: 'flat' | 'round' | 'open' | 'loop';
  /** Keeps the section's corners sharp. */
  readonly faceted?: boolean;
}

interface Station {
  centre: vec3;
  tangent: vec3;
  across: vec3;
  radius: number;
  /** The way that the path turns here, and how much a ring must widen that way to keep the tube's width. */
  bend: vec3;
  mitre: number;
}

const ROUND_END_RINGS = 3;
const unit = (vector: vec3): vec3 => vec3.normalize(vector, vector);

function headings(path: readonly Vec3[], loop: boolean): vec3[] {
  return path.slice(0, loop ? undefined : -1).map((point, at) => {
    const next = (at + 1) % path.length;
    if (vec3.distance(point, path[next]) < 1e-6) {
      throw new BakeError(
        'repeated-point',
        `points ${at} and ${next} of a sweep's path are both at (${point.join(', ')})`,
      );
    }
    return unit(vec3.subtract([0, 0, 0], path[next], point));
  });
}

/** Parallel transport: each frame is the last, turned by the least that follows the path. */
function stationsAlong(path: readonly Vec3[], { radius = 1, seam, ends }: SweepOptions): Station[] {
  const loop = ends === 'loop';
  const spans = headings(path, loop);
  const stations: Station[] = [];
  const turn: quat = [0, 0, 0, 1];
  for (let at = 0; at <= spans.length; at++) {
    const before = spans[at - 1] ?? spans[loop ? spans.length - 1 : 0];
    const after = spans[at] ?? spans[loop ? 0 : at - 1];
    const tangent = unit(vec3.add([0, 0, 0], before, after));
    const last = stations.at(-1);
    const across = last
      ? vec3.transformQuat([0, 0, 0], last.across, quat.rotationTo(turn, last.tangent, tangent))
      : seam
        ? vec3.copy([0, 0, 0], seam)
        : rearOf(tangent);
    stations.push({
      centre: vec3.copy([0, 0, 0], path[at % path.length]),
      tangent,
      across: unit(vec3.scaleAndAdd(across, across, tangent, -vec3.dot(across, tangent))),
      radius: typeof radius === 'number' ? radius : radius[at % path.length],
      bend: unit(vec3.subtract([0, 0, 0], after, before)),
      mitre: 1 / Math.max(0.5, vec3.dot(tangent, after)) - 1,
    });
  }
  return stations;
}

/** A frame carried round a loop comes back turned. Shares that turn out, so that the ends meet. */
function untwist(stations: Station[]): void {
  const [first, last] = [stations[0], stations[stations.length - 1]];
  const sine = vec3.dot(vec3.cross([0, 0, 0], last.across, first.across), first.tangent);
  const twist = Math.atan2(sine, vec3.dot(last.across, first.across));
  stations.forEach(({ across, tangent }, at) => {
    vec3.transformQuat(across, across, quat.setAxisAngle([0, 0, 0, 1], tangent, (twist * at) / (stations.length - 1)));
  });
  stations[stations.length - 1] = first;
}

function dome(end: Station, outward: number): Station[] {
  return Array.from({ length: ROUND_END_RINGS }, (_, ring) => {
    const angle = ((ring + 1) / ROUND_END_RINGS) * (Math.PI / 2);
    const centre = vec3.scaleAndAdd([0, 0, 0], end.centre, end.tangent, outward * end.radius * Math.sin(angle));
    return { ...end, centre, radius: ring === ROUND_END_RINGS - 1 ? 0 : end.radius * Math.cos(angle) };
  });
}

export const circle = (radius: number, sides: number): Vec2[] =>
  Array.from({ length: sides }, (_, at) => [
    radius * Math.cos((at / sides) * TAU),
    radius * Math.sin((at / sides) * TAU),
  ]);

export function emitSweep(path: readonly Vec3[], options: SweepOptions, context: EmitContext): Mesh {
  const { sides = 12, section = circle(1, sides), ends = 'flat', faceted } = options;
  const outline = ringNormal(section.map(([x, y]) => [x, y, 0]))[2] > 0 ? section : section.toReversed();
  let stations = stationsAlong(path, options);
  if (ends === 'loop') untwist(stations);
  if (ends === 'round')
    stations = [...dome(stations[0], -1).reverse(), ...stations, ...dome(stations[stations.length - 1], 1)];
  const lattice = createLattice(outline.length, stations.length - 1, context);
  const up: vec3 = [0.5, 0.5, 0.5];
  const offset: vec3 = [0.5, 0.5, 0.5];
  let at = 0;
  for (const { centre, tangent, across, radius, bend, mitre } of stations) {
    vec3.cross(up, tangent, across);
    for (let column = 0; column <= outline.length; column++) {
      const point = outline[column % outline.length];
      for (let axis = 0; axis < 3; axis++) offset[axis] = (across[axis] * point[0] + up[axis] * point[1]) * radius;
      const widening = vec3.dot(offset, bend) * mitre;
      for (let axis = 0; axis < 3; axis++)
        lattice.positions[at++] = centre[axis] + offset[axis] + bend[axis] * widening;
    }
  }
  return closeTube(lattice, { open: ends !== 'flat', faceted }, context);
}
