// What a scene file places itself.
import { times } from '../authoring/series.js';
import { add, polar } from '../authoring/vec.js';
import type { ScenePlacement } from '../formats/scene.js';
import { clamp, radians, TAU } from '../geometry/scalar.js';
import type { InputError } from '../io/errors.js';
import { highest } from '../lane/statistics.js';
import { placedPoint, tilted, turnedBy, yawed } from './poses.js';
import { DIVER_RADIUS, ROUTE_CLEARANCE, type Route } from './route.js';
import type { Place } from './schema.js';
import type { Site } from './site.js';
import type { Station } from './station/station.js';

/** Metres between the places that are tried for something that the route must pass through. */
const ACROSS_STEP = 0.25;
/** Metres that it may add to its `aside`. */
const MOST_FURTHER = 4;
/** Metres round the route within which the ground tells how open it is. */
const OPEN_WITHIN = 8;
/** Metres between a docked thing and what it lies under or over. */
const DOCK_GAP = 0.1;

function upright(site: Site, id: string, place: Place, aside: number): ScenePlacement {
  const { at, along = 0, above, turn = 0, scale = 1, across } = place;
  const heading = at ? 0 : site.route.yawAt(along);
  const [x, y, z] = at
    ? [at[0], at[1], at[at.length - 1]]
    : add(site.route.pointAt(along), turnedBy(heading, [-aside, 0, 0]));
  const yaw = heading + radians(turn);
  if (at?.length === 3) return { asset: id, position: [x, y, z], rotation: yawed(yaw), scale };
  const standing = site.standing(id, x, z, yaw, scale, across || above !== undefined);
  return { ...standing, position: add(standing.position, [0, above ?? 0, 0]) };
}

function posed(site: Site, id: string, place: Place, aside: number): ScenePlacement {
  const placement = upright(site, id, place, aside);
  if (!place.tilt) return placement;
  return { ...placement, rotation: tilted(placement.rotation, radians(place.tilt[0]), radians(place.tilt[1])) };
}

/** Of the places across the route, that which leaves it most room between two sides. */
function straddling(site: Site, id: string, place: Place): ScenePlacement {
  const { box } = site.assetOf(id).solid ?? {};
  const steps = box ? Math.floor((0.3 * (box.max[0] - box.min[0]) * (place.scale ?? 1)) / ACROSS_STEP) : 0;
  const tried = Array.from({ length: 2 * steps + 1 }, (_, at) => {
    const placement = posed(site, id, place, (place.aside ?? 0) + (at - steps) * ACROSS_STEP);
    const solid = site.solidOf(placement);
    return { placement, room: solid ? site.routeClearance(solid, 3 * ROUTE_CLEARANCE) : 0 };
  });
  return tried.reduce((best, other) => (other.room > best.room ? other : best)).placement;
}

function blocksRoute(site: Site, placement: ScenePlacement): boolean {
  const solid = site.solidOf(placement);
  return solid !== undefined && site.routeClearance(solid, DIVER_RADIUS) < DIVER_RADIUS;
}

/** Each seed bends the route in its own way, so what stands beside it may have to stand further off. */
function beside(site: Site, id: string, place: Place): ScenePlacement {
  const { aside = 0 } = place;
  for (let more = 0; ; more += ACROSS_STEP) {
    const placement = posed(site, id, place, aside + Math.sign(aside) * more);
    if (!aside || more >= MOST_FURTHER || !blocksRoute(site, placement)) return placement;
  }
}

/** The share of the route, within its leeway, round which the ground is lowest. Each seed has its clearings elsewhere. */
export function openest({ route, ground }: Pick<Site, 'route' | 'ground'>, along: number, leeway: number): number {
  const shares = times(2 * Math.floor(leeway) + 1, (at) => clamp(along + (at - Math.floor(leeway)) / route.metres));
  const ring = times(24, (at) => polar((TAU * at) / 24, OPEN_WITHIN * (at % 2 ? 1 : 0.7)));
  return highest(shares, (share) => {
    const [x, , z] = route.pointAt(share);
    return -ring.reduce((sum, [across, , ahead]) => sum + ground.heightAt(x + across, z + ahead), 0);
  });
}

/** As it is, or turned about to the other bank: whichever has its front toward the sun, whose azimuth is in degrees. */
export function sunned(route: Pick<Route, 'yawAt'>, place: Place, sun: number): Place {
  const { along = 0, aside = 0, turn = 0, front = 0 } = place;
  const isLit = Math.cos(route.yawAt(along) + radians(turn + front - sun)) >= 0;
  return isLit ? place : { ...place, aside: -aside, turn: turn + 180 };
}

export function placeByHand(
  site: Site,
  id: string,
  given: Place,
  refuse: (complaint: string) => InputError,
): ScenePlacement {
  const place = given.leeway ? { ...given, along: openest(site, given.along ?? 0, given.leeway) } : given;
  const placement = place.across ? straddling(site, id, place) : beside(site, id, place);
  const [x, , z] = placement.position;
  if (!site.ground.holds(x, z, 0)) throw refuse('it lies outside the scene');
  if (blocksRoute(site, placement))
    throw refuse(
      place.across ? 'the route finds no way through it; make it larger' : 'it blocks the route; move it aside',
    );
  site.add(placement);
  return placement;
}

/** Under the moon pool, as high as it goes without touching the station. */
export function placeInDock(site: Site, id: string, { position, yaw }: NonNullable<Station['dock']>): ScenePlacement {
  const { solid, manifest } = site.assetOf(id);
  const { min, max, centre } = solid?.box ?? { min: manifest.boundsMin, max: manifest.boundsMax, centre: [0, 0, 0] };
  const [x, , z] = add(position, turnedBy(yaw, [-centre[0], 0, -centre[2]]));
  const lowest = site.ground.heightAt(x, z) - min[1] + DOCK_GAP;
  const at = (y: number): ScenePlacement => ({ asset: id, position: [x, y, z], rotation: yawed(yaw), scale: 1 });
  const touches = (y: number): boolean =>
    solid?.points.some((point) => site.solids.clearanceAt(placedPoint(at(y), point), DOCK_GAP) < DOCK_GAP) ?? false;
  let y = position[1] - max[1];
  while (y > lowest && touches(y)) y -= DOCK_GAP;
  const placement = at(Math.max(y, lowest));
  site.add(placement);
  return placement;
}
