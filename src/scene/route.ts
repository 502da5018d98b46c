// A diver's way through a scene.
import { squaredFrom } from '../../archetypes/geology/seabed/terrain.js';
import { add, distance, lerp } from '../authoring/vec.js';
import type { SceneCamera } from '../formats/scene.js';
import type { Vec2 } from '../geometry/emit/lattice.js';
import { clamp, hypot, smoothstep } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import type { SceneFile } from './file.js';
import type { Ground } from './ground.js';
import { turnedBy } from './poses.js';
import type { Area } from './schema.js';
import { Spots } from './spots.js';
import type { Station } from './station/station.js';

/** Metres: between its points, and from it to anything that is scattered. */
const STEP = 0.5;
export const ROUTE_CLEARANCE = 1.1;
/** What must be clear of things that are placed by hand: a diver's own radius, and a little. */
export const DIVER_RADIUS = 0.45;
/** Over the ground. */
const [USUAL_HEIGHT, LEAST_HEIGHT] = [1.9, 1];
/** Metres: between its cameras, how far ahead each looks, and how far down. */
const [CAMERA_STEP, LOOK_AHEAD, LOOK_DOWN] = [3, 9, 0.5];
/** Where it starts: before the airlock's door, and over its sill. */
const FROM_DOOR: Vec3 = [0, 1, 1.6];
const SMOOTHINGS = 30;
/** Every this many of its points are enough to say how far off it is. */
const COARSE = 6;

function evenly(points: readonly Vec3[]): Vec3[] {
  const spaced = [points[0]];
  let ahead = STEP;
  for (let at = 1; at < points.length; at++) {
    const length = distance(points[at - 1], points[at]);
    for (; ahead <= length; ahead += STEP) spaced.push(lerp(points[at - 1], points[at], ahead / length));
    ahead -= length;
  }
  return spaced.length > 1 ? spaced : [points[0], points[points.length - 1]];
}

/** Rounds its corners, and keeps it off the ground. Its ends stay. */
function smoothed(points: readonly Vec3[], ground: Ground): Vec3[] {
  const offGround = ([x, y, z]: Vec3): Vec3 => {
    const around = [-STEP, STEP].flatMap((step) => [ground.heightAt(x + step, z), ground.heightAt(x, z + step)]);
    return [x, Math.max(y, Math.max(...around) + LEAST_HEIGHT), z];
  };
  let line = points.map(offGround);
  for (let round = 0; round < SMOOTHINGS; round++)
    line = line.map((point, at, all) =>
      all[at - 1] && all[at + 1] ? offGround(lerp(point, lerp(all[at - 1], all[at + 1], 0.5), 0.6)) : point,
    );
  return line;
}

/** One that follows the ground, and eases from the height of `start` where it has one. */
function overGround(way: readonly Vec2[], ground: Ground, start?: Vec3): Vec3[] {
  const flat = evenly(way.map(([x, z]) => [x, 0, z]));
  return flat.map(([x, , z], at) => {
    const usual = ground.heightAt(x, z) + USUAL_HEIGHT;
    return [x, start ? usual + (start[1] - usual) * smoothstep(12, 0, at * STEP) : usual, z];
  });
}

function wayOf({ data }: SceneFile, ground: Ground, station: Station | undefined): Vec3[] {
  const { channel } = ground.terrain;
  if (data.route) {
    const isLevel = data.route.every(({ length }) => length === 2);
    if (isLevel)
      return overGround(
        data.route.map(([x, z]) => [x, z]),
        ground,
      );
    return evenly(
      data.route.map(([x, y, z]) => (z === undefined ? [x, ground.heightAt(x, y) + USUAL_HEIGHT, y] : [x, y, z])),
    );
  }
  if (!station) return overGround(channel, ground);
  const [start, clear] = [1, 3].map((times) =>
    add(station.exit.position, turnedBy(station.exit.yaw, [0, FROM_DOOR[1], times * FROM_DOOR[2]])),
  );
  const apart = channel.map(([x, z]) => hypot(x - clear[0], z - clear[2]));
  const nearest = apart.indexOf(Math.min(...apart));
  const rest = channel.filter((_, at) => at > nearest && (at > nearest + 4 || apart[at] > 3));
  return overGround([[start[0], start[2]], [clear[0], clear[2]], ...rest], ground, start);
}

export class Route {
  readonly points: readonly Vec3[];
  private readonly spots = new Spots<{ x: number; z: number; radius: number; point: Vec3 }>();

  constructor(file: SceneFile, ground: Ground, station: Station | undefined) {
    this.points = smoothed(wayOf(file, ground, station), ground);
    for (const point of this.points) this.spots.add({ x: point[0], z: point[2], radius: 0, point });
  }

  get metres(): number {
    return STEP * (this.points.length - 1);
  }

  /** `share` runs from 0 to 1. Past its end it goes straight on. */
  pointAt(share: number): Vec3 {
    const place = share * (this.points.length - 1);
    const before = clamp(Math.floor(place), 0, this.points.length - 2);
    return lerp(this.points[before], this.points[before + 1], place - before);
  }

  /** The way that it goes, as a turn about +Y. */
  yawAt(share: number): number {
    const [from, to] = [-2, 2].map((metres) => this.pointAt(share + metres / this.metres));
    return Math.atan2(to[0] - from[0], to[2] - from[2]);
  }

  /** Its points within a disc. */
  near(x: number, z: number, radius: number): Vec3[] {
    return this.spots.near(x, z, radius).map(({ point }) => point);
  }

  /** Gives the metres from the middle of an area, or from its stretch of the route. */
  distanceFrom({ at, along = [0, 1] }: Area): (x: number, z: number) => number {
    const count = Math.min(32, Math.ceil(((along[1] - along[0]) * this.points.length) / COARSE)) + 1;
    const line = Array.from({ length: count + 1 }, (_, step): Vec2 => {
      const [x, , z] = this.pointAt(along[0] + ((along[1] - along[0]) * step) / count);
      return at ?? [x, z];
    });
    return (x, z) => Math.sqrt(squaredFrom(line, x, z));
  }

  cameraAt(share: number, name = ''): SceneCamera {
    return {
      name,
      position: this.pointAt(share),
      target: add(this.pointAt(share + LOOK_AHEAD / this.metres), [0, -LOOK_DOWN, 0]),
    };
  }

  get cameras(): SceneCamera[] {
    const count = Math.ceil(this.metres / CAMERA_STEP);
    return Array.from({ length: count + 1 }, (_, at) => this.cameraAt(at / count));
  }
}
