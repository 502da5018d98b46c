// Where the pipes go. They lie one above another, so either end of a run mates with either end of the next.
import { degrees, type Vec3, vec } from '../../../src/authoring/index.js';
import { between } from '../forms.js';
import type { PipeType } from '../sockets.js';

export const ROUTES = ['straight', 'corner', 'offset', 'riser', 'loop'] as const;
export type Route = (typeof ROUTES)[number];

/** A point on a pipe's axis, and the way that the pipe runs there. */
export interface Station {
  readonly position: Vec3;
  readonly way: Vec3;
}

export interface Line {
  readonly pipe: PipeType;
  /** The corners of its axis, from socket to socket. */
  readonly path: readonly Vec3[];
  /** Where two of its lengths are flanged together. */
  readonly joint: Station;
}

/** Metres from the start: the first bracket, the valves and the gauge. */
export const ALONG = { bracket: 0.24, valve: 0.66, gauge: 0.99 };
const JOG = 0.62;
const LOOP = { width: 0.86, height: 0.9 };
export const BEND_RADII = 2.6;

/** The run's centre line on the floor. Its first leg runs along +X and is at least 1.5 m long. */
export function centreLine(route: Route, length: number, hand: number): Vec3[] {
  const [start, end] = [-length / 2, length / 2];
  const line = (...points: Vec3[]): Vec3[] => points;
  if (route === 'corner') {
    const [x, z] = [0.3 * length, 0.2 * length * hand];
    return line([-x, 0, -z], [x, 0, -z], [x, 0, z]);
  }
  if (route === 'offset') {
    const z = (hand * JOG) / 2;
    return line([start, 0, -z], [0, 0, -z], [JOG, 0, z], [end, 0, z]);
  }
  if (route === 'riser') return line([start, 0, 0], [0, 0, 0], [JOG, JOG, 0], [end, JOG, 0]);
  return line([start, 0, 0], [end, 0, 0]);
}

/** `rank` is 0 for the top pipe, which alone climbs round an expansion loop. */
export function layLine(route: Route, centre: readonly Vec3[], pipe: PipeType, rank: number): Line {
  const path = centre.map(([x, y, z]): Vec3 => [x, y + pipe.height, z]);
  if (route === 'loop' && rank === 0) {
    const [low, high] = [pipe.height, pipe.height + LOOP.height];
    path.splice(1, 0, [0, low, 0], [0, high, 0], [LOOP.width, high, 0], [LOOP.width, low, 0]);
  }
  const [from, to] = path.length > 2 ? path.slice(1) : path;
  const way = vec.direction(from, to);
  const place = (): Vec3 => {
    if (path.length === 2) return between(from, to, 0.68 - 0.05 * rank);
    return route === 'corner' ? vec.along(from, way, 0.38) : between(from, to);
  };
  return { pipe, path, joint: { position: place(), way } };
}

export function endsOf(path: readonly Vec3[]): [start: Station, end: Station] {
  const last = path.length - 1;
  return [
    { position: path[0], way: vec.direction(path[1], path[0]) },
    { position: path[last], way: vec.direction(path[last - 1], path[last]) },
  ];
}

/** Where the top pipe's warning band goes: on a loop's crown, where a head would meet it, or else near the end. */
export function bandStation({ path }: Line): Station {
  if (path.length > 4) return { position: between(path[2], path[3]), way: vec.direction(path[2], path[3]) };
  const [, { position, way }] = endsOf(path);
  return { position: vec.along(position, way, -0.5), way };
}

/** One by each end, and one between where the span would pass two metres. */
export function bracketStations(centre: readonly Vec3[]): Station[] {
  const [start, end] = endsOf(centre);
  const inward = vec.direction(centre[0], centre[1]);
  const first = { position: vec.along(start.position, inward, ALONG.bracket), way: inward };
  const last = { position: vec.along(end.position, end.way, -ALONG.bracket), way: end.way };
  const leg = vec.distance(centre[0], centre[1]);
  const clear = centre.length > 2 ? leg - 0.32 : leg / 2 - 0.32;
  const middle = { position: vec.along(start.position, inward, clear), way: inward };
  return clear > ALONG.gauge + 0.15 ? [first, middle, last] : [first, last];
}

/** Degrees about Y that turn +X to a level `way`. */
export const yawOf = ([x, , z]: Vec3): number => degrees(Math.atan2(-z, x));
