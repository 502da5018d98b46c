// The cameras of a scene's pictures: one on each thing that the file names, and then others along the route.
import { add, along, distance, lerp, sub, unit } from '../authoring/vec.js';
import type { SceneCamera, SceneWater } from '../formats/scene.js';
import { clamp, mix, radians } from '../geometry/scalar.js';
import { highest } from '../lane/statistics.js';
import type { Vec3 } from '../model/model.js';
import { safeName } from '../standard/rules.js';
import type { Subject } from './frames.js';
import { FOREGROUND, framingOf, repetitionAt } from './framing.js';
import { type Landmark, viewOfLandmark } from './landmark-view.js';
import { turnedBy } from './poses.js';
import { isGroundBetween, walledShare } from './sight-lines.js';
import { roleOf, type Site } from './site.js';

const [LEAST_VIEWS, MOST_VIEWS] = [8, 12];

/** Of a stretch, where a picture of it may be taken; and degrees from the way ahead. */
const [SHARES_TRIED, GLANCES] = [
  [0, 0.08, 0.16, 0.24, 0.32, 0.4, 0.48, 0.56, 0.64, 0.72],
  [0, -14, 14, -28, 28, -42, 42],
];
/** A forest is best seen from its edge. Metres: how far before it, and the height of plant that makes one. */
const [APPROACHES, FOREST] = [[12, 9, 6, 3], 4];
/** Metres within which a picture repeats an earlier one, and what that costs. */
const [APART, REPEAT_COST] = [10, 2];
const [CROWDING_COST, WALLED_COST] = [1.5, 7];
/** Rise over run: the most that a camera tilts up at what is tall. */
const MOST_TILT = 0.14;
/** Degrees across a picture at which it may see this many metres. One that does so at fewer than three has no depth. */
const [OUTLOOKS, FAR_ENOUGH, BLIND_COST] = [[-30, -15, 0, 15, 30], 14, 0.2];
/** Metres from the eye to anything that collides. */
const ELBOW_ROOM = 1.6;

export interface Stretch {
  readonly name: string;
  /** Of the route, from 0 to 1. */
  readonly along: readonly [from: number, to: number];
  /** The ids of the assets that grow nowhere else. */
  readonly featured?: readonly string[];
}

interface View {
  readonly share: number;
  readonly camera: SceneCamera;
}

/** From somewhere along a stretch of the route, turned toward whichever bank has most to show. */
function viewAlong(stretch: Stretch, site: Site, subjects: readonly Subject[], taken: readonly SceneCamera[]): View {
  const {
    name,
    along: [from, to],
    featured = [],
  } = stretch;
  const { route, ground, solids } = site;
  const isForest = featured
    .map((id) => site.assetOf(id))
    .some((asset) => roleOf(asset) === 'dressing' && asset.manifest.boundsMax[1] > FOREST);
  const approaches = isForest ? APPROACHES.map((metres) => Math.max(0, from - metres / route.metres)) : [];
  const tried = [...approaches, ...SHARES_TRIED.map((part) => mix(from, to, part))].flatMap((share) => {
    const { position, target: level } = route.cameraAt(share);
    const near = subjects.filter(({ centre }) => distance(centre, position) < FOREGROUND);
    const rises = near.flatMap(({ placement, centre }) =>
      featured.includes(placement.asset) ? centre[1] - level[1] : [],
    );
    const rise = rises.reduce((sum, own) => sum + own / rises.length, 0);
    const target = add(level, [0, clamp(rise, 0, MOST_TILT * distance(position, level)), 0]);
    const cramped = ELBOW_ROOM - solids.clearanceAt(position, ELBOW_ROOM);
    const repeated = repetitionAt(position, taken, APART);
    return GLANCES.map((glance) => {
      const ahead = turnedBy(radians(glance), sub(target, position));
      const camera = { name, position, target: add(position, ahead) };
      const [x, y, z] = lerp(position, camera.target, 0.55);
      const { richness, crowding } = framingOf(camera, near, featured);
      const open = OUTLOOKS.map((turn) => along(position, unit(turnedBy(radians(turn), ahead)), FAR_ENOUGH)).filter(
        (end) => !isGroundBetween(ground, position, end),
      );
      const faults =
        CROWDING_COST * (crowding + cramped) +
        REPEAT_COST * repeated +
        BLIND_COST * Math.max(0, 3 - open.length) +
        WALLED_COST * walledShare(camera, site);
      return {
        share,
        camera,
        worth: Math.log(1 + richness) - faults - Math.max(0, ground.heightAt(x, z) + 0.5 - y),
      };
    });
  });
  return highest(tried, ({ worth }) => worth);
}

function shareNearest({ route: { points } }: Site, place: Vec3): number {
  return points.indexOf(highest(points, (point) => -distance(point, place))) / (points.length - 1);
}

/** In the order that a diver comes to them. */
export function viewsOf(
  site: Site,
  subjects: readonly Subject[],
  landmarks: readonly Landmark[],
  stretches: readonly Stretch[],
  water: SceneWater,
): SceneCamera[] {
  const views: View[] = [];
  const taken = (): SceneCamera[] => views.map(({ camera }) => camera);
  const shown = stretches.slice(0, MOST_VIEWS);
  // A landmark has few good sides, so it chooses first, and a zone keeps away from its camera.
  for (const landmark of landmarks.slice(0, MOST_VIEWS - shown.length)) {
    const camera = viewOfLandmark(landmark, site, subjects, water, taken());
    if (camera) views.push({ camera, share: shareNearest(site, landmark.centre) });
  }
  for (const stretch of shown) views.push(viewAlong(stretch, site, subjects, taken()));
  while (views.length < LEAST_VIEWS) {
    const shares = [0, ...views.map(({ share }) => share).sort((a, b) => a - b), 1];
    const gaps = shares.slice(1).map((share, at) => share - shares[at]);
    const widest = gaps.indexOf(Math.max(...gaps));
    const middle = [shares[widest] + 0.4 * gaps[widest], shares[widest] + 0.7 * gaps[widest]] as const;
    views.push(viewAlong({ name: 'route', along: middle }, site, subjects, taken()));
  }
  return views
    .sort((a, b) => a.share - b.share)
    .map(({ camera }, at) => ({
      ...camera,
      name: `${String(at + 1).padStart(2, '0')}_${safeName(camera.name).slice(0, 40)}`,
    }));
}
