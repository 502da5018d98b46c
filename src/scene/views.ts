// The cameras of a scene's pictures: one on each thing that the file names, and then others along the route.
import { add, cross, distance, dot, lerp, sub, UP, unit } from '../authoring/vec.js';
import type { SceneCamera } from '../formats/scene.js';
import { clamp, radians } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import { safeName } from '../standard/rules.js';
import type { Subject } from './frames.js';
import { turnedBy } from './poses.js';
import { ROUTE_CLEARANCE } from './route.js';
import type { Site } from './site.js';

const [LEAST_VIEWS, MOST_VIEWS] = [8, 12];
/** Times its radius, and in metres: how far off a landmark is seen from. */
const [BY_RADIUS, NEAREST, FURTHEST] = [2, 3.5, 17];
/** Places along the route that are weighed for each view. */
const TRIES = 300;
/** Degrees from its front, the best first, and of the distance: the room over the ground and from any solid. */
const SIDES = [55, -55, 75, -75, 38, -38, 100, -100, 0];
const SIDE_ROOM = 0.18;
const SIDE_DISTANCE = 1.1;
/** Metres: how far over a landmark's middle the eye would be, and the most that it rises from the route for that. */
const [OVER_LANDMARK, MOST_RISE] = [0.8, 2];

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
    const miss = Math.abs(distance(camera.position, centre) - wanted) + 4 * hidden + 3 * Number(isBehind) - spread;
    return { share, camera: { ...camera, target: add(centre, [0, 0.1 * radius, 0]) }, miss };
  });
  return weighed.reduce((best, other) => (other.miss < best.miss ? other : best));
}

/** `stretches` are named places along the route, from 0 to 1. In the order that a diver comes to them. */
export function viewsOf(
  site: Site,
  subjects: readonly Subject[],
  landmarks: readonly Landmark[],
  stretches: readonly (readonly [string, number])[],
): SceneCamera[] {
  const along = (name: string, share: number): View => ({ share, camera: site.route.cameraAt(share, name) });
  const views = [
    ...stretches.map(([name, share]) => along(name, share)),
    ...landmarks.map((landmark) => viewOf(landmark, site, subjects)),
  ].slice(0, MOST_VIEWS);
  while (views.length < LEAST_VIEWS) {
    const shares = [0, ...views.map(({ share }) => share).sort((a, b) => a - b), 1];
    const gaps = shares.slice(1).map((share, at) => share - shares[at]);
    const widest = gaps.indexOf(Math.max(...gaps));
    views.push(along('route', shares[widest] + gaps[widest] / 2));
  }
  return views
    .sort((a, b) => a.share - b.share)
    .map(({ camera }, at) => ({
      ...camera,
      name: `${String(at + 1).padStart(2, '0')}_${safeName(camera.name).slice(0, 40)}`,
    }));
}
