// The cameras of a scene's pictures: one on each thing that the file names, and then others along the route.
import { add, distance, lerp, sub } from '../authoring/vec.js';
import type { SceneCamera, SceneWater } from '../formats/scene.js';
import { mix, radians } from '../geometry/scalar.js';
import { highest } from '../lane/statistics.js';
import type { Vec3 } from '../model/model.js';
import { safeName } from '../standard/rules.js';
import type { Subject } from './frames.js';
import { FOREGROUND, framingOf } from './framing.js';
import { type Landmark, viewOfLandmark } from './landmark-view.js';
import { turnedBy } from './poses.js';
import type { Site } from './site.js';

const [LEAST_VIEWS, MOST_VIEWS] = [8, 12];

/** Of a stretch, where a picture of it may be taken; and degrees from the way ahead. */
const [SHARES_TRIED, GLANCES] = [
  [0, 0.12, 0.25, 0.37, 0.5, 0.62],
  [0, -18, 18, -36, 36, -54, 54],
];
const CROWDING_COST = 2.5;
/** Metres from the eye to anything that collides. */
const ELBOW_ROOM = 1.6;

/** Of the route, from 0 to 1. */
type Stretch = readonly [from: number, to: number];

interface View {
  readonly share: number;
  readonly camera: SceneCamera;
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

function shareNearest({ route: { points } }: Site, place: Vec3): number {
  return points.indexOf(highest(points, (point) => -distance(point, place))) / (points.length - 1);
}

/** `stretches` are named. In the order that a diver comes to them. */
export function viewsOf(
  site: Site,
  subjects: readonly Subject[],
  landmarks: readonly Landmark[],
  stretches: readonly (readonly [string, Stretch])[],
  water: SceneWater,
): SceneCamera[] {
  const along = (name: string, stretch: Stretch): View => viewAlong(name, stretch, site, subjects);
  const views = [
    ...stretches.map(([name, stretch]) => along(name, stretch)),
    ...landmarks.slice(0, MOST_VIEWS).flatMap((landmark) => {
      const camera = viewOfLandmark(landmark, site, subjects, water);
      return camera ? { camera, share: shareNearest(site, landmark.centre) } : [];
    }),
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
