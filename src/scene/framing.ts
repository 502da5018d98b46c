// How good a picture a camera would take, judged by the balls round what it sees.
import { along, direction, distance, dot, FRONT } from '../authoring/vec.js';
import type { SceneCamera } from '../formats/scene.js';
import { mix, smoothstep } from '../geometry/scalar.js';
import { highest } from '../lane/statistics.js';
import type { Vec3 } from '../model/model.js';
import { LOD_FIELD_OF_VIEW_DEGREES } from '../standard/rules.js';
import { type Subject, sightsFrom } from './frames.js';
import { turnedBy, yawOf } from './poses.js';
import { croppedShare } from './sight-lines.js';
import { isBareRock, isLowCover, roleOf } from './site.js';

/** Metres within which things show their colour. */
export const FOREGROUND = 16;
const VIEWING = { fieldOfView: LOD_FIELD_OF_VIEW_DEGREES, reach: FOREGROUND, lodBias: 1 };
/** Of a `Sight`'s size: the most that one thing counts for, and from where a plant is in the way. */
const [LARGEST, LOOMING_PLANT] = [0.05, 0.05];
/** Times that, at the side of a picture and in its middle. */
const [ASIDE, AHEAD] = [0.5, 4];
/** A vent or a hull is tall, and the picture cuts it off sooner. */
const LOOMING_SOLID = 0.12;
/** A school is copies of one fish, which shows when they are near. */
const [LOOMING_CREATURE, CREATURE_COST] = [0.003, 8];
/** Bare rock is drab, and there are many kinds of it. */
const ROCK_WORTH = 0.02;
/** Ground cover is everywhere, and is no subject. */
const COVER_WORTH = 0.25;
/** Metres of radius from which a creature gives a picture its scale, what that is worth, and what it costs where it reads badly. */
const [GREAT, GREAT_WORTH, AWKWARD_COST] = [1.5, 20, 50];
/** Of what a picture is meant to show. */
const FEATURED_WORTH = 14;

export interface Framing {
  /** Higher for many kinds, each of them plain to see. */
  readonly richness: number;
  /** How far things press on the lens. */
  readonly crowding: number;
}

/** How far a plant presses on the lens. At the picture's side it frames the rest, unless it is very near. */
function screeningOf({ asset: { manifest }, placement, centre }: Subject, { position, target }: SceneCamera): number {
  const { boundsMin: min, boundsMax: max } = manifest;
  const half = placement.scale * Math.max((max[0] - min[0] + max[2] - min[2]) / 6, max[1] / 5);
  // A plant that leans has its stem and its crown in two places.
  const places = [centre, placement.position].map(([x, , z]): Vec3 => [x, position[1], z]);
  const level = highest(places, (place) => -distance(position, place));
  const share = half / Math.max(half, distance(position, level));
  if (share * share <= LOOMING_PLANT) return 0;
  const middling = smoothstep(0.75, 1, dot(direction(position, level), direction(position, target)));
  return (share * share - LOOMING_PLANT) * mix(ASIDE, AHEAD, Math.max(middling, smoothstep(0.35, 0.7, share)));
}

/** A great creature reads badly end on, or cut by the picture's edge. */
function awkwardnessOf({ placement, centre, radius }: Subject, camera: SceneCamera): number {
  const heading = turnedBy(yawOf(placement), FRONT);
  const endOn = dot(direction(camera.position, centre), heading);
  const ends = [-0.7, 0.7].map((share) => along(centre, heading, share * radius));
  return endOn * endOn * endOn * endOn + croppedShare(camera, ends);
}

/** 1 where a picture has been taken already, falling to 0 at `apart` metres from the nearest. */
export const repetitionAt = (position: Vec3, taken: readonly SceneCamera[], apart: number): number =>
  Math.max(0, ...taken.map((camera) => 1 - distance(camera.position, position) / apart));

/** `featured` are the ids of assets. */
export function framingOf(
  camera: SceneCamera,
  subjects: readonly Subject[],
  featured: readonly string[] = [],
): Framing {
  const shown = new Map<Subject['asset'], number>();
  let crowding = 0;
  for (const { subject, size } of sightsFrom(camera, subjects, VIEWING)) {
    const { asset, centre } = subject;
    const role = roleOf(asset);
    if (role === 'ground' || distance(centre, camera.position) > FOREGROUND) continue;
    const isGreat = role === 'creature' && subject.radius > GREAT;
    const usual = isGreat ? GREAT_WORTH : isBareRock(asset) ? ROCK_WORTH : isLowCover(asset) ? COVER_WORTH : 1;
    const worth = featured.includes(subject.placement.asset) ? FEATURED_WORTH : usual;
    shown.set(asset, (shown.get(asset) ?? 0) + worth * Math.min(size, LARGEST));
    if (role === 'dressing') crowding += screeningOf(subject, camera);
    else if (isGreat) crowding += AWKWARD_COST * size * awkwardnessOf(subject, camera);
    else if (role === 'creature') crowding += CREATURE_COST * Math.max(0, size - LOOMING_CREATURE);
    else if (!isBareRock(asset)) crowding += Math.max(0, size - LOOMING_SOLID);
  }
  return { richness: [...shown.values()].reduce((sum, share) => sum + Math.sqrt(share), 0), crowding };
}
