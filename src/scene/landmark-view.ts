// The camera for a thing that a scene's file names: from the side that shows it whole, amid the most life.
import { times } from '../authoring/series.js';
import { add, along, cross, distance, dot, lerp, sub, UP, unit } from '../authoring/vec.js';
import type { SceneCamera, SceneWater } from '../formats/scene.js';
import { clamp, hypot, radians } from '../geometry/scalar.js';
import { highest } from '../lane/statistics.js';
import type { Vec3 } from '../model/model.js';
import type { Subject } from './frames.js';
import { FOREGROUND, framingOf } from './framing.js';
import { turnedBy } from './poses.js';
import { roleOf, type Site } from './site.js';

/** How far off a landmark is seen from: times its radius, but at least these metres, and at most this share of the visibility. */
const [BY_RADIUS, NEAREST, FURTHEST] = [1.5, 3.5, 0.4];
/** Times that distance, and metres over the ground: the rings that a camera may stand on. */
const [RANGES, HEIGHTS] = [
  [0.85, 1, 1.2],
  [1.3, 2.2],
];
const SIDES = 30;
/** Of its radius, to the side and up: the points of it that should be in plain sight. */
const SIGHTED = [
  [0, 0],
  [-0.5, 0],
  [0.5, 0],
  [0, -0.25],
  [0, 0.3],
];
/** Metres between the points at which a line of sight is tried. */
const SIGHT_STEP = 0.5;
/** Degrees that a camera may look aside, which puts the landmark off the middle. */
const GLANCES = [0, -12, 12];
/** Metres from the eye to anything that collides, and how far from the route the eye strays at no cost. */
const [ELBOW_ROOM, NEAR_THE_ROUTE] = [1.1, 5];
/** Degrees from the front of a thing that has one. */
const BEST_SIDE = 55;
/** What a camera loses for each fault. */
const COSTS = {
  range: 16,
  hidden: 3,
  crowding: 10,
  straying: 0.5,
  side: 2.5,
  poverty: 3.5,
  backlight: 1.5,
  narrowness: 0.5,
};

export interface Landmark {
  readonly name: string;
  readonly centre: Vec3;
  readonly radius: number;
  /** The way that it faces, where it has a front. */
  readonly facing?: number;
  /** Where its pieces are. A side from which they spread wide is better. */
  readonly parts?: readonly Vec3[];
}

function standpoints({ centre }: Landmark, wanted: number, site: Site): Vec3[] {
  const { ground, solids } = site;
  return times(SIDES, (side) => radians((360 * side) / SIDES))
    .flatMap((turn) => RANGES.map((range) => add(centre, turnedBy(turn, [0, 0, range * wanted]))))
    .filter(([x, , z]) => ground.holds(x, z, 0))
    .flatMap(([x, , z]) =>
      HEIGHTS.map((height): Vec3 => [x, Math.max(ground.heightAt(x, z), centre[1] - 0.6 * wanted) + height, z]),
    )
    .filter((position) => solids.clearanceAt(position, ELBOW_ROOM) >= ELBOW_ROOM && !site.isIndoors(position));
}

/** How many lines of sight the ground or a solid blocks, short of the landmark itself. */
function blockedFrom(position: Vec3, { centre, radius }: Landmark, { ground, solids }: Site): number {
  const right = unit(cross(sub(position, centre), UP));
  const length = distance(position, centre);
  const shares = times(
    Math.max(0, Math.ceil((length - radius) / SIGHT_STEP)),
    (step) => ((step + 1) * SIGHT_STEP) / length,
  );
  return SIGHTED.filter(([aside, up]) => {
    const end = along(along(centre, right, aside * radius), UP, up * radius);
    return shares.some((share) => {
      const point = lerp(position, end, share);
      return point[1] < ground.heightAt(point[0], point[2]) || solids.clearanceAt(point, SIGHT_STEP) < SIGHT_STEP / 3;
    });
  }).length;
}

/** What is wrong with a standpoint, whatever grows round it. */
function missOf(position: Vec3, landmark: Landmark, wanted: number, { route }: Site, toSun: Vec3): number {
  const { centre, facing, parts = [centre] } = landmark;
  const out = unit(sub(position, centre));
  const across = parts.map((part) => dot(part, unit(cross(out, UP))));
  const fromRoute = route.points.reduce(
    (least, [x, , z]) => Math.min(least, hypot(x - position[0], z - position[2])),
    Infinity,
  );
  const turned =
    facing === undefined ? 0 : Math.acos(clamp(dot(out, turnedBy(facing, [0, 0, 1])), -1, 1)) - radians(BEST_SIDE);
  return (
    COSTS.range * Math.abs(distance(position, centre) / wanted - 1) +
    (facing === undefined ? COSTS.straying * Math.max(0, fromRoute - NEAR_THE_ROUTE) : COSTS.side * Math.abs(turned)) -
    COSTS.backlight * dot(out, toSun) -
    COSTS.narrowness * (Math.max(...across) - Math.min(...across))
  );
}

/** Undefined where there is no room round it. */
export function viewOfLandmark(
  landmark: Landmark,
  site: Site,
  subjects: readonly Subject[],
  { toSun, visibility }: SceneWater,
): SceneCamera | undefined {
  const { name, centre, radius } = landmark;
  const wanted = Math.max(NEAREST, Math.min(BY_RADIUS * radius, FURTHEST * visibility));
  const around = subjects.filter(({ asset, centre: own }) => {
    const gap = distance(own, centre);
    return gap < 2 * wanted + FOREGROUND && (gap > radius || roleOf(asset) !== 'solid');
  });
  const target = add(centre, [0, 0.1 * radius, 0]);
  const best = (count: number, all: { position: Vec3; miss: number }[]) =>
    all.sort((a, b) => a.miss - b.miss).slice(0, count);
  const placed = standpoints(landmark, wanted, site).map((position) => ({
    position,
    miss: missOf(position, landmark, wanted, site, toSun),
  }));
  const sighted = best(4 * SIDES, placed).map(({ position, miss }) => ({
    position,
    miss: miss + COSTS.hidden * blockedFrom(position, landmark, site),
  }));
  const tried = best(SIDES, sighted).flatMap(({ position, miss }) =>
    GLANCES.map((glance) => {
      const camera = { name, position, target: add(position, turnedBy(radians(glance), sub(target, position))) };
      const { richness, crowding } = framingOf(camera, around);
      return { camera, worth: COSTS.poverty * richness - COSTS.crowding * crowding - miss };
    }),
  );
  return tried.length ? highest(tried, ({ worth }) => worth).camera : undefined;
}
