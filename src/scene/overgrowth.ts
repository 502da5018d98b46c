// What grows on a thing that is placed by hand: plants on its skin, and ore in a seam across it.
import { noise } from '../authoring/noise.js';
import type { Stream } from '../authoring/random.js';
import { times } from '../authoring/series.js';
import { add, along, applyQuat, distance, lerp, polar, UP, unit } from '../authoring/vec.js';
import type { ScenePlacement } from '../formats/scene.js';
import { mix, smoothstep, TAU } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import { pbrOf } from '../model/pbr.js';
import { meshAtRest } from '../model/poser.js';
import { leant, placedPoint } from './poses.js';
import { ROUTE_CLEARANCE } from './route.js';
import { ROOTED, type Site } from './site.js';
import type { PlacedSolid } from './solid.js';
import { type Spot, Spots } from './spots.js';

/** Metres between the points at which a skin is known, and the most of those. */
const [GRAIN, MOST_SEATS] = [0.11, 30000];
/** The height of the normal of the steepest face that anything holds to, and of the steepest that a tall plant does. */
const [STEEPEST, STEEPEST_FOR_TALL] = [-0.1, 0.45];
/** Metres: the height of a tall plant, and from one thicket to the next. */
const [TALL, THICKETS] = [1.1, 1.7];
/** Of its reach, the room that a plant keeps; and of its face's slope, how far it leans. */
const [ROOM, LEAN] = [0.36, 0.6];
/** Of its height, how deep a solid is set into its host; and of its reach, the room that it keeps there. */
const [SET_IN, SEAM_ROOM] = [0.46, 0.22];
/** Of the way out from a host's middle: how far a seam wanders. */
const WANDER = 0.3;

interface Seat extends Spot {
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** Evenly over the faces of its LOD0 that look up or sideways, are no glass, and are out of the ground. */
function seatsOn({ placement }: PlacedSolid, site: Site, stream: Stream): Seat[] {
  const mesh = meshAtRest(site.assetOf(placement.asset).model, 0);
  const { positions, indices, areas, faceNormals, materials, materialOfTriangle } = mesh;
  const isGlass = materials.map((material) => pbrOf(material).transmission > 0);
  const vectorAt = (values: ArrayLike<number>, at: number): Vec3 => [
    values[3 * at],
    values[3 * at + 1],
    values[3 * at + 2],
  ];
  const whole = areas.reduce((sum, area) => sum + area, 0);
  const each = Math.max((GRAIN * GRAIN) / (placement.scale * placement.scale), whole / MOST_SEATS);
  const seats: Seat[] = [];
  for (let triangle = 0, owed = 0; triangle < areas.length; triangle++) {
    for (owed += areas[triangle]; owed > each; owed -= each) {
      const normal = applyQuat(vectorAt(faceNormals, triangle), placement.rotation);
      if (!(normal[1] > STEEPEST) || isGlass[materialOfTriangle[triangle]]) continue;
      const [a, b, c] = [0, 1, 2].map((corner) => vectorAt(positions, indices[3 * triangle + corner]));
      const point = placedPoint(placement, lerp(a, lerp(b, c, stream.between(0, 1)), Math.sqrt(stream.between(0, 1))));
      const [x, y, z] = point;
      if (y > site.ground.heightAt(x, z)) seats.push({ x, z, radius: 0, point, normal });
    }
  }
  return seats;
}

export class Overgrowth {
  private readonly seats: readonly Seat[];
  private readonly skin = new Spots<Seat>();
  private readonly taken: { point: Vec3; room: number }[] = [];

  constructor(
    private readonly host: PlacedSolid,
    private readonly site: Site,
    stream: Stream,
  ) {
    this.seats = seatsOn(host, site, stream);
    for (const seat of this.seats) this.skin.add(seat);
  }

  /** Whether the room was free. */
  private take(point: Vec3, room: number): boolean {
    if (this.taken.some((other) => distance(other.point, point) < room + other.room)) return false;
    this.taken.push({ point, room });
    return true;
  }

  /** Whether the skin is close under the whole rim of a patch. */
  private bears(patch: ScenePlacement, spread: number): boolean {
    return times(5, (at) => placedPoint(patch, polar((TAU * at) / 5, spread))).every((rim) =>
      this.skin.near(rim[0], rim[2], 2 * GRAIN).some(({ point }) => distance(point, rim) < 2 * GRAIN),
    );
  }

  /** Each kind keeps to thickets of its own, which `seed` decides, and does best on top. */
  plant(asset: string, scale: number, seed: number, stream: Stream): ScenePlacement | undefined {
    const { site, host, seats } = this;
    if (!seats.length) return undefined;
    const { spread, manifest, radius } = site.assetOf(asset);
    const vigourOf = ({ point: [x, y, z], normal }: Seat): number =>
      noise(x / THICKETS, y / THICKETS, z / THICKETS, seed) + smoothstep(0, 0.8, normal[1]) + (0.5 * y) / host.radius;
    const { point, normal } = times(4, () => stream.pick(seats)).reduce((best, other) =>
      vigourOf(other) > vigourOf(best) ? other : best,
    );
    const isTall = scale * manifest.boundsMax[1] > TALL;
    const up = unit(lerp(UP, normal, isTall ? 0.2 : spread ? 0.9 : LEAN));
    const rotation = leant(stream.between(0, TAU), up);
    const placement = { asset, position: along(point, normal, -ROOTED), rotation, scale };
    const reach = scale * radius;
    if (isTall && normal[1] < STEEPEST_FOR_TALL) return undefined;
    if (spread && !this.bears(placement, spread)) return undefined;
    const middle = along(point, up, reach);
    const passing = site.route.near(middle[0], middle[2], reach + ROUTE_CLEARANCE);
    if (passing.some((way) => distance(way, middle) < reach + ROUTE_CLEARANCE)) return undefined;
    return this.take(point, ROOM * Math.min(reach, 1)) ? placement : undefined;
  }

  /** It is seated by the host's colliders, since quality must not move it. */
  solid(asset: string, scale: number, stream: Stream): ScenePlacement | undefined {
    const { site, host } = this;
    const { box, reach } = site.assetOf(asset).solid ?? { box: host.solid.box, reach: 0 };
    const angle = stream.between(0, Math.PI);
    const course: Vec3 = [Math.cos(angle), 0.7 * Math.sin(angle), 0.6 * Math.sin(angle) + 0.35 * Math.cos(angle)];
    const out = applyQuat(unit(add(course, stream.jitter(WANDER))), host.placement.rotation);
    let point = along(placedPoint(host.placement, host.solid.box.centre), out, host.radius);
    for (let step = 0; step < 24; step++) point = along(point, out, -host.clearanceAt(point, host.radius));
    const up = unit(lerp(UP, out, mix(0.5, 0.9, stream.between(0, 1))));
    const position = along(point, up, -SET_IN * scale * box.max[1]);
    const placement = { asset, position, rotation: leant(stream.between(0, TAU), up), scale };
    const solid = site.solidOf(placement) as PlacedSolid;
    const isSeated =
      Math.abs(host.clearanceAt(point, 1)) < GRAIN && point[1] > site.ground.heightAt(point[0], point[2]);
    if (!isSeated || site.routeClearance(solid, ROUTE_CLEARANCE) < ROUTE_CLEARANCE) return undefined;
    return this.take(point, SEAM_ROOM * scale * reach) ? placement : undefined;
  }
}
