// From a scene's plan and its baked packages to its manifest.

import { createRandom } from '../authoring/random.js';
import { distance } from '../authoring/vec.js';
import { withCommas } from '../batch/limits.js';
import { SCENE_FORMAT, type SceneManifest, type ScenePlacement } from '../formats/scene.js';
import { radians, TAU } from '../geometry/scalar.js';
import { ENGINE_VERSION } from '../io/version.js';
import type { Lane, RuntimeFigure } from '../lane/budgets.js';
import { NO_ROTATION } from '../model/model.js';
import { LOD_FIELD_OF_VIEW_DEGREES } from '../standard/rules.js';
import { placeByHand, placeInDock, sunned } from './by-hand.js';
import { recipeHash } from './file.js';
import { subjectsOf } from './frames.js';
import { givenGlows, glowOf, WORK_LIGHT } from './glow.js';
import type { Host } from './hosts.js';
import type { Landmark } from './landmark-view.js';
import type { Order } from './orders.js';
import type { ScenePlan } from './plan.js';
import { placedPoint, yawOf } from './poses.js';
import { DIVER_RADIUS } from './route.js';
import { scatter } from './scatter.js';
import { roleOf, Site } from './site.js';
import type { Stock } from './stock.js';
import { sunFor } from './sun.js';
import { thin } from './thin.js';
import { viewsOf } from './views.js';
import { isDark, REACH, waterOf } from './water.js';

/** Sets out the ground, the station and what is placed by hand. Returns what a picture should show of them, and fills `hosts`. */
function build(
  site: Site,
  { file, ground, station, tiles, places, dock }: ScenePlan,
  sun: number,
  hosts: Host[],
): Landmark[] {
  const { yaml, data } = file;
  for (const [at, { x, z }] of ground.tiles.entries())
    site.add({ asset: tiles[at].ids[0], position: [x, 0, z], rotation: NO_ROTATION, scale: 1 });
  for (const placement of station?.placements ?? []) site.add(placement);
  const landmarkOf = ({ entry }: Order, placement: ScenePlacement): Landmark => {
    const { centre, radius, solid } = site.assetOf(placement.asset);
    const { box = { centre, diagonal: 2 * radius } } = solid ?? {};
    const name = String(entry.data.name).slice(file.name.length + 1);
    const size = (placement.scale * box.diagonal) / 2;
    return { name, centre: placedPoint(placement, box.centre), radius: size, pieces: [placement] };
  };
  const isVehicle = ({ asset }: ScenePlacement): boolean => site.assetOf(asset).model.assetClass === 'hero';
  const docked =
    dock && station?.dock
      ? [{ ...landmarkOf(dock, placeInDock(site, dock.ids[0], station.dock)), facing: station.dock.yaw }]
      : [];
  if (site.route.points.some((point) => site.solids.clearanceAt(point, DIVER_RADIUS) < DIVER_RADIUS))
    throw yaml.errorAt([data.route ? 'route' : 'station'], 'the route passes through the station; move one of them');
  const landmarks = (data.place ?? []).flatMap((place, at) => {
    const placement = placeByHand(
      site,
      places[at].ids[0],
      place.sunny ? sunned(site.route, place, sun) : place,
      (complaint) => yaml.errorAt(['place', at], complaint),
    );
    const solid = site.solidOf(placement);
    const { amid, overgrown } = place;
    const front = place.front === undefined ? undefined : yawOf(placement) + radians(place.front);
    if (solid && (amid || overgrown || front !== undefined)) hosts.push({ solid, amid, overgrown, front });
    else if (amid || overgrown) throw yaml.errorAt(['place', at], 'amid and overgrown need something that collides');
    if (place.picture === false) return [];
    return {
      ...landmarkOf(places[at], placement),
      ...(isVehicle(placement) && { facing: yawOf(placement) }),
      ...(place.across && { isGate: true, facing: site.route.yawAt(place.along ?? 0) }),
      front,
      isWanted: place.picture === true,
      ...(place.lamp && { lamp: placedPoint(placement, place.lamp.at) }),
    };
  });
  // A heap of things gets one picture, of its largest.
  const isChief = (own: Landmark, at: number): boolean =>
    landmarks.every(
      (other, index) =>
        distance(own.centre, other.centre) > own.radius + other.radius + 4 ||
        other.radius < own.radius ||
        (other.radius === own.radius && index >= at),
    );
  const chiefs = landmarks.filter((own, at) => own.isWanted || isChief(own, at)).sort((a, b) => b.radius - a.radius);
  return station
    ? [
        {
          name: 'station',
          centre: station.centre,
          radius: station.radius,
          facing: station.exit.yaw,
          pieces: station.placements,
        },
        ...(data.station?.dock?.picture === false ? [] : docked),
        ...chiefs,
      ]
    : chiefs;
}

export interface Layout {
  readonly scene: SceneManifest;
  /** The lane's limits that it breaks even when thinned. */
  readonly over: readonly RuntimeFigure[];
}

export function layOut(plan: ScenePlan, stock: Stock, quality: number, lane: Lane): Layout {
  const { file, seed, route, station } = plan;
  const { size, biome, visibility, zones, grow } = file.data;
  const random = createRandom(seed);
  const current = random('current').between(0, TAU);
  const site = new Site(plan.ground, route, stock);
  const hosts: Host[] = [];
  const gates = (file.data.place ?? []).flatMap(({ across, along = 0 }) =>
    across ? { isGate: true, facing: route.yawAt(along), pieces: [] } : [],
  );
  const sun = sunFor(station ? [{ facing: station.exit.yaw, pieces: station.placements }, ...gates] : gates, route);
  const landmarks = build(site, plan, sun, hosts);
  const fixed = new Set<ScenePlacement>(site.placements);
  const gathered = scatter(site, plan.kinds, { file, random, quality, current, hosts });
  const growingOnlyIn = (name: string): string[] =>
    plan.kinds.flatMap(({ ids }, at) => (grow?.[at].zone?.every((zone) => zone === name) ? ids : []));
  const stretches = Object.entries(zones ?? {}).flatMap(([name, { along, picture = true }]) =>
    along && picture ? { name, along, featured: growingOnlyIn(name) } : [],
  );
  const subjects = subjectsOf(site.placements, stock);
  const water = waterOf(biome, sun, current, visibility);
  const [cameras, views] = [route.cameras, viewsOf(site, subjects, landmarks, stretches, water)];
  const viewing = {
    fieldOfView: LOD_FIELD_OF_VIEW_DEGREES,
    reach: REACH * water.visibility,
    lodBias: lane.runtime.lodBias,
  };
  const sown = new Set(site.placements.map(({ asset }) => asset));
  const { kept, over } = thin(
    subjects,
    ({ placement, asset }) => roleOf(asset) === 'dressing' && !fixed.has(placement),
    [...views, ...cameras],
    { viewing, stock, lane, ground: plan.ground, prized: gathered },
  );
  const thinned = subjects.length - kept.length;
  const used = new Set(kept.map(({ placement }) => placement.asset));
  const ofStation = new Set(station?.placements.map(({ asset }) => asset));
  const lamps = givenGlows(plan);
  for (const id of isDark(biome) ? ofStation : [])
    if (site.assetOf(id).manifest.family !== 'support') lamps.set(id, WORK_LIGHT);
  const barren = plan.kinds.filter(({ ids }) => !ids.some((id) => sown.has(id)));
  const scene: SceneManifest = {
    ...{ formatVersion: SCENE_FORMAT.version, id: `${file.name}_${seed}`, engineVersion: ENGINE_VERSION },
    ...{ seed, quality, size, biome, water, route: cameras, views, ...viewing, lane: lane.name, thinned, files: [] },
    recipeSha256: recipeHash(file, lane),
    assets: [...stock]
      .filter(([id]) => used.has(id))
      .map(([id, asset]) => ({
        id,
        sha256: asset.sha256,
        role: ofStation.has(id) ? 'station' : roleOf(asset),
        ...(lamps.get(id) ?? glowOf(asset, isDark(biome))),
      })),
    placements: kept.map(({ placement }) => placement),
    warnings: [
      ...barren.map(
        (order) =>
          `grow[${plan.kinds.indexOf(order)}], ${grow?.[plan.kinds.indexOf(order)].name ?? order.ids[0]}, found nowhere to grow`,
      ),
      ...(thinned
        ? [
            `${withCommas(thinned)} of ${withCommas(subjects.length)} placements were thinned out, least seen first, to fit the ${lane.name} lane`,
          ]
        : []),
      ...(over.length
        ? [
            `it is over the ${lane.name} lane's ${over.join(', ')}, which no thinning can mend; \`meshkiln profile\` names the assets to blame`,
          ]
        : []),
    ],
  };
  return { scene, over };
}
