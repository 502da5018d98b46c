// The camera for a thing that a scene's file names: from the side that shows it whole, amid the most life.
import { times } from '../authoring/series.js';
import { add, cross, distance, dot, FRONT, sub, UP, unit } from '../authoring/vec.js';
import { once } from '../formats/once.js';
import type { SceneCamera, ScenePlacement, SceneWater } from '../formats/scene.js';
import { clamp, hypot, radians } from '../geometry/scalar.js';
import { highest } from '../lane/statistics.js';
import type { Vec3 } from '../model/model.js';
import type { Subject } from './frames.js';
import { FOREGROUND, framingOf, repetitionAt } from './framing.js';
import { turnedBy } from './poses.js';
import { backedShare, croppedShare, hiddenShare, marksOf, walledShare } from './sight-lines.js';
import { isLowCover, roleOf, type Site } from './site.js';
import { smokeOver } from './suspended.js';

/** How far off a landmark is seen from: times its radius, but at least these metres, and at most this share of the visibility. */
const [BY_RADIUS, NEAREST, FURTHEST] = [1.6, 3.5, 0.46];
/** The first two, for a thing with a front: a large one fills the picture, and a small one is seen in its setting. */
const FOR_A_FRONT = [1.25, 5.5];
/** Metres within which a camera repeats another's picture. */
const APART = 8;
/** Times that distance, and metres over the ground: the rings that a camera may stand on. */
const [RANGES, HEIGHTS] = [
  [0.9, 1.05, 1.2, 1.45],
  [1.2, 2, 3.2],
];
const SIDES = 30;
/** Degrees that a camera may look aside, which puts the landmark on a third of the picture. */
const GLANCES = [-17, 17, -9, 9];
/** Rise over run. A camera that looked further down would show no water. */
const MOST_DIP = 0.06;
/** Metres from the eye to anything that collides, and how far from the route the eye strays at no cost. */
const [ELBOW_ROOM, NEAR_THE_ROUTE] = [1.1, 5];
/** Degrees from the front of a thing that has one, and from the way through one that the route passes. */
const [BEST_SIDE, BEST_ENTRY] = [42, 15];
/** Degrees from the sun, or from its own lamp: light from the side shows its form, and its shadows. */
const BEST_LIGHT = 48;
/** Of its radius: from this far under its middle, a single thing stands against open water. A station is too low for its width. */
const LOOKING_UP = 0.12;
/** The same, from where only its belly shows. */
const BENEATH = 0.45;
/** Of the distance that is wanted: a piece that is nearer hides the others. */
const LOOMS_WITHIN = 0.65;
/** Of its radius: a corner that is nearer is stretched by the lens, and its maps blur. */
const PRESSES_WITHIN = 0.85;
/** What a camera loses for each fault. */
const COSTS = {
  range: 15,
  hidden: 50,
  cropped: 60,
  crowding: 10,
  straying: 0.5,
  loftiness: 11,
  looming: 4,
  pressing: 70,
  repeated: 12,
  upstaged: 2.5,
  side: 15,
  front: 45,
  poverty: 4,
  backlight: 11,
  unlit: 24,
  narrowness: 27,
  backed: 12,
  walled: 80,
  centred: 0.4,
};

export interface Landmark {
  readonly name: string;
  readonly centre: Vec3;
  readonly radius: number;
  /** The way that it faces, where it has a front. */
  readonly facing?: number;
  /** The side that the file wants it seen from, which goes before `facing` and `lamp`. */
  readonly front?: number;
  /** The route passes through it, that way or back. */
  readonly isGate?: boolean;
  /** Where its own lamp is, which in the dark matters more than the sun. */
  readonly lamp?: Vec3;
  readonly pieces: readonly ScenePlacement[];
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

/** From the cosine between the ways to the eye and to the light. */
export const missOfLight = (cosine: number): number => Math.abs(cosine - Math.cos(radians(BEST_LIGHT)));

/** What is wrong with a standpoint, whatever grows round it. */
function missOf(
  position: Vec3,
  landmark: Landmark,
  wanted: number,
  site: Site,
  { toSun, caustics }: SceneWater,
): number {
  const { centre, radius, facing, front, isGate, lamp, pieces } = landmark;
  const out = unit(sub(position, centre));
  const fromRoute = site.route.points.reduce(
    (least, [x, , z]) => Math.min(least, hypot(x - position[0], z - position[2])),
    Infinity,
  );
  const nearest = Math.min(...pieces.map((piece) => distance(piece.position, position)));
  const ahead = clamp(dot(out, turnedBy(facing ?? 0, [0, 0, 1])), -1, 1);
  const turned = isGate ? Math.acos(Math.abs(ahead)) - radians(BEST_ENTRY) : Math.acos(ahead) - radians(BEST_SIDE);
  const offLight = (toLight: Vec3): number => missOfLight(dot(out, unit(toLight)));
  const offSide = (): number =>
    (facing === undefined ? COSTS.straying * Math.max(0, fromRoute - NEAR_THE_ROUTE) : COSTS.side * Math.abs(turned)) +
    (lamp ? COSTS.unlit * offLight([lamp[0] - centre[0], 0, lamp[2] - centre[2]]) : 0);
  const largest = highest(pieces, ({ asset, scale }) => scale * site.assetOf(asset).radius);
  return (
    COSTS.upstaged * (distance(largest.position, position) - nearest) +
    COSTS.range * Math.abs(distance(position, centre) / wanted - 1) +
    COSTS.looming * Math.max(0, LOOMS_WITHIN * wanted - nearest) +
    COSTS.loftiness * Math.max(0, position[1] - centre[1] + (pieces.length > 1 ? 0 : LOOKING_UP * radius)) +
    COSTS.loftiness * Math.max(0, centre[1] - BENEATH * radius - position[1]) +
    (front === undefined ? offSide() : COSTS.front * distance(out, turnedBy(front, FRONT))) +
    (lamp && !caustics ? 0 : COSTS.backlight * offLight([toSun[0], 0, toSun[2]]))
  );
}

/** How badly its outline reads: it is best seen broadside, and against open water. */
function muddleOf(position: Vec3, { centre, radius }: Landmark, marks: readonly Vec3[], site: Site): number {
  const aside = unit(cross(sub(position, centre), UP));
  const across = marks.map((mark) => dot(mark, aside) / radius);
  const nearest = Math.min(...marks.map((mark) => distance(mark, position)));
  return (
    COSTS.pressing * Math.max(0, PRESSES_WITHIN - nearest / radius) +
    COSTS.backed * backedShare(position, marks, site) -
    COSTS.narrowness * (Math.max(...across) - Math.min(...across))
  );
}

/** Undefined where there is no room round it. */
export function viewOfLandmark(
  landmark: Landmark,
  site: Site,
  subjects: readonly Subject[],
  water: SceneWater,
  taken: readonly SceneCamera[],
): SceneCamera | undefined {
  const { name, centre, radius } = landmark;
  const [byRadius, nearest] = landmark.front === undefined ? [BY_RADIUS, NEAREST] : FOR_A_FRONT;
  const wanted = Math.max(nearest, Math.min(byRadius * radius, FURTHEST * water.visibility));
  const around = subjects.filter(({ asset, centre: own }) => {
    const gap = distance(own, centre);
    return gap < 2 * wanted + FOREGROUND && (gap > radius || roleOf(asset) !== 'solid');
  });
  const best = <Standpoint extends { miss: number }>(count: number, all: Standpoint[]): Standpoint[] =>
    all.sort((a, b) => a.miss - b.miss).slice(0, count);
  const isOwn = ({ placement }: Subject): boolean => landmark.pieces.includes(placement);
  const marks = [
    ...marksOf(landmark, site),
    ...subjects
      .filter(isOwn)
      .flatMap(smokeOver)
      .map((ball) => ball.centre),
  ];
  const aimed = standpoints(landmark, wanted, site).flatMap((position) => {
    const miss =
      missOf(position, landmark, wanted, site, water) +
      muddleOf(position, landmark, marks, site) +
      COSTS.repeated * repetitionAt(position, taken, APART);
    const [x, y, z] = sub(centre, position);
    const rise = Math.max(y, -MOST_DIP * hypot(x, z));
    return GLANCES.map((glance) => {
      const camera = { name, position, target: add(position, turnedBy(radians(glance), [x, rise, z])) };
      return { camera, miss: miss + COSTS.cropped * croppedShare(camera, marks) - COSTS.centred * Math.abs(glance) };
    });
  });
  const veils = [
    ...around.filter(({ asset }) => ['dressing', 'creature'].includes(roleOf(asset)) && !isLowCover(asset)),
    ...subjects.filter((subject) => !isOwn(subject)).flatMap(smokeOver),
  ];
  const hiddenFrom = once((position: Vec3) => hiddenShare(position, marks, landmark.pieces, site, veils));
  const sighted = best(15 * SIDES, aimed).map(({ camera, miss }) => ({
    camera,
    miss: miss + COSTS.hidden * hiddenFrom(camera.position),
  }));
  const tried = best(3 * SIDES, sighted).map(({ camera, miss }) => {
    const { richness, crowding } = framingOf(camera, around);
    const faults = COSTS.crowding * crowding + COSTS.walled * walledShare(camera, site, landmark.pieces);
    return { camera, worth: COSTS.poverty * richness - faults - miss };
  });
  return tried.length ? highest(tried, ({ worth }) => worth).camera : undefined;
}
