// The cameras of a scene's pictures: one on each thing that the file names, and then others along the route.
import { add, cross, distance, dot, lerp, sub, UP, unit } from '../authoring/vec.js';
import type { SceneCamera } from '../formats/scene.js';
import { clamp, mix, radians } from '../geometry/scalar.js';
import { highest } from '../lane/statistics.js';
import type { Vec3 } from '../model/model.js';
import { safeName } from '../standard/rules.js';
import type { Subject } from './frames.js';
import { FOREGROUND, framingOf } from './framing.js';
import { turnedBy } from './poses.js';
import { ROUTE_CLEARANCE } from './route.js';
import { roleOf, type Site } from './site.js';

const [LEAST_VIEWS, MOST_VIEWS] = [8, 12];
/** Times its radius, and in metres: how far off a landmark is seen from. */
const [BY_RADIUS, NEAREST, FURTHEST] = [1.7, 3.5, 17];
/** Places along the route that are weighed for each view. */
const TRIES = 300;
/** Degrees from its front, the best first, and of the distance: the room over the ground and from any solid. */
const SIDES = [55, -55, 75, -75, 38, -38, 100, -100, 0];
const SIDE_ROOM = 0.18;
const SIDE_DISTANCE = 1.1;
/** Metres: how far over a landmark's middle the eye would be, and the most that it rises from the route for that. */
const [OVER_LANDMARK, MOST_RISE] = [0.8, 2];

/** Of a stretch, where a picture of it may be taken; and degrees from the way ahead. */
const [SHARES_TRIED, GLANCES] = [
  [0, 0.12, 0.25, 0.37, 0.5, 0.62],
  [0, -18, 18, -36, 36],
];
const CROWDING_COST = 1.5;
/** Metres from the eye to anything that collides. */
const ELBOW_ROOM = 1.6;

/** Of the route, from 0 to 1. */
type Stretch = readonly [from: number, to: number];

export interface Landmark {
  readonly name: string;
  readonly centre: Vec3;
  readonly radius: number;
  /** The way that it faces, where the route would not show it. The picture is then taken from one side. */
  readonly facing?: number;
  /** Where its pieces are. A side from which they spread wide is better. */
  readonly parts?: readonly Vec3[];
}

interface View {
  readonly share: number;
  readonly camera: SceneCamera;
}

/** From where the route comes to the right distance, with least between; sooner, where two places are alike. */
function viewOf(
  { name, centre, radius, facing, parts = [centre] }: Landmark,
  { route, ground, solids }: Site,
  subjects: readonly Subject[],
): View {
  const around = subjects.filter(
    (other) =>
      other.radius > radius / 4 &&
      other.radius < 3 * radius &&
      distance(other.centre, centre) > radius &&
      distance(other.centre, centre) < FURTHEST + radius,
  );
  const living = subjects.filter(
    (other) => roleOf(other.asset) !== 'solid' && distance(other.centre, centre) < FURTHEST + FOREGROUND,
  );
  const wanted = clamp(BY_RADIUS * radius, NEAREST, FURTHEST);
  const room = SIDE_ROOM * wanted;
  const fromSide = (turn: number): View => {
    const [x, y, z] = add(centre, turnedBy(turn, [0, 0, SIDE_DISTANCE * wanted]));
    const position: Vec3 = [x, Math.max(y - 1.5, ground.heightAt(x, z) + room), z];
    return { share: 0, camera: { name, position, target: centre } };
  };
  const aside = (facing === undefined ? [] : SIDES.map((side) => fromSide(facing + radians(side)))).filter(
    ({ camera: { position } }) =>
      ground.holds(position[0], position[2], 0) && solids.clearanceAt(position, room) >= room,
  );
  // From under its foot, a bank would fill the picture.
  const raised = (camera: SceneCamera): SceneCamera => {
    const position = add(camera.position, [0, clamp(centre[1] - camera.position[1] + OVER_LANDMARK, 0, MOST_RISE), 0]);
    return solids.clearanceAt(position, ROUTE_CLEARANCE) < ROUTE_CLEARANCE ? camera : { ...camera, position };
  };
  const tried = aside.length
    ? aside
    : Array.from({ length: TRIES + 1 }, (_, at) => ({
        share: at / TRIES,
        camera: raised(route.cameraAt(at / TRIES, name)),
      }));
  const weighed = tried.map(({ share, camera }) => {
    const between = [0.1, 0.3, 0.5, 0.7].map((part) => lerp(camera.position, centre, part));
    const isInTheWay = (other: Subject): boolean =>
      between.some((point) => distance(point, other.centre) < 0.6 * other.radius);
    const hidden = between.filter(([x, y, z]) => y < ground.heightAt(x, z)).length + around.filter(isInTheWay).length;
    const isBehind = distance(camera.target, centre) > distance(camera.position, centre) + 3;
    const right = unit(cross(sub(centre, camera.position), UP));
    const across = parts.map((part) => dot(part, right));
    const spread = Math.max(...across) - Math.min(...across);
    const aimed = { ...camera, target: add(centre, [0, 0.1 * radius, 0]) };
    const off = Math.abs(distance(camera.position, centre) - wanted);
    const crowding = off < FOREGROUND / 2 ? framingOf(aimed, living).crowding : 1;
    return { share, camera: aimed, miss: off + 4 * hidden + 3 * Number(isBehind) + 10 * crowding - spread };
  });
  return highest(weighed, ({ miss }) => -miss);
}

/** From somewhere along a stretch of the route, turned toward whichever bank has most to show. */
function viewAlong(
  name: string,
  [from, to]: Stretch,
  { route, ground, solids }: Site,
  subjects: readonly Subject[],
): View {
  const tried = SHARES_TRIED.flatMap((part) => {
    const share = mix(from, to, part);
    const { position, target } = route.cameraAt(share);
    const near = subjects.filter(({ centre }) => distance(centre, position) < FOREGROUND);
    const cramped = ELBOW_ROOM - solids.clearanceAt(position, ELBOW_ROOM);
    return GLANCES.map((glance) => {
      const ahead = turnedBy(radians(glance), sub(target, position));
      const camera = { name, position, target: add(position, ahead) };
      const [x, y, z] = lerp(position, camera.target, 0.55);
      const { richness, crowding } = framingOf(camera, near);
      return {
        share,
        camera,
        worth: richness - CROWDING_COST * (crowding + cramped) - Math.max(0, ground.heightAt(x, z) + 0.5 - y),
      };
    });
  });
  return highest(tried, ({ worth }) => worth);
}

/** `stretches` are named. In the order that a diver comes to them. */
export function viewsOf(
  site: Site,
  subjects: readonly Subject[],
  landmarks: readonly Landmark[],
  stretches: readonly (readonly [string, Stretch])[],
): SceneCamera[] {
  const along = (name: string, stretch: Stretch): View => viewAlong(name, stretch, site, subjects);
  const views = [
    ...stretches.map(([name, stretch]) => along(name, stretch)),
    ...landmarks.map((landmark) => viewOf(landmark, site, subjects)),
  ].slice(0, MOST_VIEWS);
  while (views.length < LEAST_VIEWS) {
    const shares = [0, ...views.map(({ share }) => share).sort((a, b) => a - b), 1];
    const gaps = shares.slice(1).map((share, at) => share - shares[at]);
    const widest = gaps.indexOf(Math.max(...gaps));
    views.push(along('route', [shares[widest] + 0.4 * gaps[widest], shares[widest] + 0.7 * gaps[widest]]));
  }
  return views
    .sort((a, b) => a.share - b.share)
    .map(({ camera }, at) => ({
      ...camera,
      name: `${String(at + 1).padStart(2, '0')}_${safeName(camera.name).slice(0, 40)}`,
    }));
}
