// Life and debris: each kind's seedlings, less those for which there is no room.
import { noise } from '../authoring/noise.js';
import type { Random, Stream } from '../authoring/random.js';
import { add, distance, lerp } from '../authoring/vec.js';
import { once } from '../formats/once.js';
import type { ScenePlacement, SceneRole } from '../formats/scene.js';
import { hypot, mix, radians, TAU } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import { type Seedling, seedlingsOf, USUAL_SCALES } from './ecology.js';
import { nameOf, type SceneFile } from './file.js';
import { type Host, screens, seedlingsAmid } from './hosts.js';
import type { Order } from './orders.js';
import { Overgrowth } from './overgrowth.js';
import { bears } from './perches.js';
import { placedPoint } from './poses.js';
import { ROUTE_CLEARANCE } from './route.js';
import type { Kind } from './schema.js';
import { schoolOf } from './school.js';
import { isBareRock, ROOTED, roleOf, type Site } from './site.js';
import type { PlacedSolid } from './solid.js';
import { type Spot, Spots } from './spots.js';

/** What collides comes first, so that no dressing can move it. */
const TURNS: readonly SceneRole[] = ['solid', 'creature', 'dressing'];
/** The share of the dressing that quality 0 keeps. */
const LEAST_DRESSING = 0.55;
/** Of its reach: the disc that a rock keeps to itself among rocks, and a plant among plants. */
const [ROCK_ROOM, PLANT_ROOM] = [0.42, 0.55];
/** Of its height: the most that a tall plant keeps to itself, whose blades may stream over its neighbours. */
const TALL_ROOM = 0.11;
/** Of its height: the radius of a plant's foot. */
const FOOT = 0.045;
/** Of its height: the most by which the ground may stand over the rim of its foot, or over a rock's middle. */
const MOST_BURIED = { solid: 0.45, rock: 0.72, dressing: 0.4 };
/** Divers and boats pass beneath these. */
const KEPT_CLEAR_UNDER: readonly string[] = ['module', 'hero'];
/** Of its height: how far a rock has settled. */
const BEDDED = 0.14;
/** Metres: how far a walker's feet may be from the ground. */
const STEP_HEIGHT = 0.03;
/** Degrees either way from the current, for what sways in it. */
const STREAMING = 28;
/** Metres of sway from which a plant streams with the current. */
const LEAST_STREAMING_SWAY = 0.03;
/** Rise over run: how far the beds of rock dip, and how far a stiff plant leans its own way. So copies differ in outline. */
const [DIP, ASKEW] = [0.3, 0.3];
/** Rise over run: how far what has fallen from a host lies askew. */
const TUMBLED = 0.7;
/** Metres over which rocks dip alike, and over which plants do. */
const [FOLD_METRES, TUFT_METRES] = [7, 0.37];
/** Two copies of a stiff plant whose sizes differ by less than this share keep this many times their room apart. */
const [ALIKE, TWINS_APART] = [0.3, 4];

/** Of its spread: the disc that a patch of cover keeps to itself. Patches overlap, or a meadow would show each one. */
const PATCH_ROOM = 0.5;
/** Metres: the most that the ground may fall away under the rim of a patch. */
const MOST_HANGING = 0.06;
/** The cosine of the gentlest slope along which a rock lies lengthwise, and the degrees by which it may differ. */
const [RISER, ASTRAY] = [0.88, 20];

/** Times its usual scale: a plant on a host is small, which makes the host look large. */
const STUNTED = 0.65;

type Sown = Spot & { readonly id: string };

const tiltAt = (x: number, z: number, metres: number, most: number): Vec3 => [
  most * noise(x / metres, 0.37, z / metres, 1),
  0,
  most * noise(x / metres, 0.37, z / metres, 2),
];

export interface Sowing {
  readonly file: SceneFile;
  readonly random: Random;
  readonly quality: number;
  /** The way that the current flows, as a turn about +Y. */
  readonly current: number;
  readonly hosts: readonly Host[];
}

class Scatterer {
  readonly gathered = new Set<ScenePlacement>();
  /** What was placed by hand, and the station: no rock may touch them. */
  private readonly built = new Spots<PlacedSolid>();
  private readonly rocks = new Spots();
  /** It keeps the plants that lost their place to another plant too, so that a change does not spread from one to the next. */
  private readonly plants = new Spots();
  private readonly patches = new Spots();
  private readonly walkers = new Spots();
  private readonly cleared: { radius: number; from: (x: number, z: number) => number }[];

  constructor(
    private readonly site: Site,
    private readonly sowing: Sowing,
  ) {
    for (const solid of site.placements.flatMap((placement) => site.solidOf(placement) ?? [])) this.built.add(solid);
    this.cleared = (sowing.file.data.clear ?? []).map((area) => ({
      radius: area.radius,
      from: site.route.distanceFrom(area),
    }));
  }

  /** `height` is its top's over the ground. */
  private isOpen(x: number, z: number, reach: number, height = 0): boolean {
    if (this.sowing.hosts.some((host) => screens(host, x, z, reach, height))) return false;
    return this.site.ground.holds(x, z, reach) && this.cleared.every(({ radius, from }) => from(x, z) > radius + reach);
  }

  private sowSolid(id: string, { x, z, scale, turn }: Seedling, host?: Host): void {
    const { site } = this;
    const { solid: own, manifest } = site.assetOf(id);
    const reach = (own?.reach ?? 0) * scale;
    const isRock = manifest.surface === 'rock';
    const room = reach * (isRock ? ROCK_ROOM : 1);
    const height = own ? (own.box.max[1] - own.box.min[1]) * scale : 0;
    if (!this.isOpen(x, z, reach, height) || this.rocks.near(x, z, room).length) return;
    const isBare = isBareRock(site.assetOf(id));
    const [eastward, up, southward] = site.normalOver(x, z, 1);
    const isLedge = isBare && up < RISER;
    const yaw = isLedge
      ? Math.atan2(eastward, southward) + Math.PI * Math.round(turn) + radians(ASTRAY) * (2 * ((2 * turn) % 1) - 1)
      : TAU * turn;
    const tilt = isBare ? tiltAt(x, z, FOLD_METRES, DIP) : tiltAt(x, z, TUFT_METRES, host ? TUMBLED : 0);
    const stood = site.standing(id, x, z, yaw, scale, false, tilt);
    const placement = isRock ? { ...stood, position: add(stood.position, [0, -BEDDED * height, 0]) } : stood;
    const solid = site.solidOf(placement) as PlacedSolid;
    const burial = site.burialOf(placement, isRock ? 0 : room / scale) / height;
    if (burial > MOST_BURIED[isRock ? 'rock' : 'solid']) return;
    // One that leans into a riser may be lost in it, though its foot is clear.
    const top = placedPoint(placement, [0, solid.solid.box.max[1], 0]);
    if (top[1] <= site.ground.heightAt(top[0], top[2])) return;
    const touches = (other: PlacedSolid): boolean => {
      const { asset, position, scale: size } = other.placement;
      // A rock that beds its host lies against it, as one rock does against another.
      const gap = other.placement === host?.solid.placement ? room : reach;
      return KEPT_CLEAR_UNDER.includes(site.assetOf(asset).model.assetClass)
        ? hypot(position[0] - x, position[2] - z) < other.solid.reach * size + reach
        : other.clearanceAt(placedPoint(placement, solid.solid.box.centre), gap) < gap;
    };
    if (this.built.near(x, z, reach).some(touches) || site.routeClearance(solid, ROUTE_CLEARANCE) < ROUTE_CLEARANCE)
      return;
    this.rocks.add({ x, z, radius: room });
    site.add(placement);
  }

  private sowWalker(id: string, { x, z, scale, turn }: Seedling): void {
    const { site } = this;
    const reach = 1.5 * (site.assetOf(id).solid?.reach ?? 0) * scale;
    const placement = site.standing(id, x, z, TAU * turn, scale);
    const isFree = this.isOpen(x, z, reach) && !this.walkers.near(x, z, reach).length;
    if (!isFree || site.solids.clearanceAt(placement.position, reach) < reach) return;
    if (site.burialOf(placement, reach / scale) > STEP_HEIGHT) return;
    this.walkers.add({ x, z, radius: reach });
    site.add(placement);
  }

  /** Whether a plant's body, from its foot to the middle of its top, touches a solid or crowds the route. */
  private isInTheWay(placement: ScenePlacement, girth: number, isPerched: boolean): boolean {
    const { site } = this;
    const { centre, manifest, radius } = site.assetOf(placement.asset);
    const [foot, top] = [
      placement.position,
      placedPoint(placement, [1.5 * centre[0], manifest.boundsMax[1], 1.5 * centre[2]]),
    ];
    const steps = Math.ceil(distance(foot, top) / girth);
    const body = Array.from({ length: steps + 1 }, (_, at): Vec3 => lerp(foot, top, at / steps));
    const passing = site.route.near(foot[0], foot[2], 2 * radius * placement.scale + ROUTE_CLEARANCE);
    return body.some((point, at) => {
      // It is narrow at the foot, and may stand close under a rock.
      const width = girth * mix(0.25, 1.2, at / steps);
      const room = site.solids.clearanceAt(point, width);
      const touches = isPerched ? at > 0 && room < 0 : room < width;
      return touches || passing.some((way) => distance(way, point) < width + ROUTE_CLEARANCE);
    });
  }

  private sowPlant(id: string, seedling: Seedling, own: Spots<Sown>, mayPerch = false): void {
    const { site, sowing } = this;
    const { scale, turn, rank } = seedling;
    const perch = mayPerch ? site.perchNear(seedling.x, seedling.z) : undefined;
    const [x, , z] = perch ?? [seedling.x, 0, seedling.z];
    const { boundsMin: min, boundsMax: max, sway } = site.assetOf(id).manifest;
    const [reach, height] = [(scale * (max[0] - min[0] + max[2] - min[2])) / 4, scale * max[1]];
    const radius = Math.max(0.02, Math.min(PLANT_ROOM * reach, height > 2 * reach ? TALL_ROOM * height : Infinity));
    if (!this.isOpen(x, z, reach, height) || own.near(x, z, radius).length) return;
    const streams = sway >= LEAST_STREAMING_SWAY;
    const isTwin = (other: Sown): boolean => other.id === id && Math.abs(other.radius / radius - 1) < ALIKE;
    if (!streams && own.near(x, z, TWINS_APART * radius).some(isTwin)) return;
    own.add({ x, z, radius, id });
    if (rank >= mix(LEAST_DRESSING, 1, sowing.quality)) return;
    if (perch && !bears(site.solids, perch, FOOT * height)) return;
    // A plant grew in a current toward its own +X.
    const streaming = sowing.current - Math.PI / 2 + radians(STREAMING) * (2 * turn - 1);
    const [yaw, askew] = streams ? [streaming, 0] : [TAU * turn, ASKEW];
    const stood = site.standing(id, x, z, yaw, scale, Boolean(perch), tiltAt(x, z, TUFT_METRES, askew));
    const placement = perch ? { ...stood, position: add(perch, [0, -ROOTED, 0]) } : stood;
    if (site.burialOf(placement, radius / scale) > MOST_BURIED.dressing * height) return;
    if (this.walkers.near(x, z, radius).length || this.isInTheWay(placement, radius, Boolean(perch))) return;
    const isCrowded = this.plants.near(x, z, radius).length > 0;
    this.plants.add({ x, z, radius });
    if (!isCrowded) site.add(placement);
  }

  /** Cover runs under other plants and up to a rock's foot, but never out over a ledge. */
  private sowPatch(id: string, seedling: Seedling, mayPerch = false): void {
    const { site, sowing } = this;
    const { scale, turn, rank } = seedling;
    const perch = mayPerch ? site.perchNear(seedling.x, seedling.z) : undefined;
    const [x, , z] = perch ?? [seedling.x, 0, seedling.z];
    const { spread, manifest } = site.assetOf(id);
    const [radius, height] = [PATCH_ROOM * spread * scale, scale * manifest.boundsMax[1]];
    if (rank >= mix(LEAST_DRESSING, 1, sowing.quality)) return;
    if (!this.isOpen(x, z, spread * scale, height) || this.patches.near(x, z, radius).length) return;
    const stood = site.standing(id, x, z, TAU * turn, scale, Boolean(perch));
    // It is not sunk as a plant is, or its pebbles would be.
    const position: Vec3 = perch ? add(perch, [0, -ROOTED, 0]) : [x, site.ground.heightAt(x, z), z];
    const placement = { ...stood, position };
    if (perch && !bears(site.solids, perch, spread * scale)) return;
    const depths = perch ? [0] : site.depthsOf(placement, spread);
    if (Math.min(...depths) < -MOST_HANGING || Math.max(...depths) > MOST_BURIED.dressing * height) return;
    if (this.isInTheWay(placement, Math.max(radius, TALL_ROOM * height), Boolean(perch))) return;
    this.patches.add({ x, z, radius });
    site.add(placement);
  }

  private readonly overgrowthOf = once(
    ({ solid }: Host) => new Overgrowth(solid, this.site, this.sowing.random(`skin ${solid.placement.asset}`)),
  );

  private overgrow(host: Host, count: number, kind: Kind, ids: readonly string[], stream: Stream): void {
    const { site, sowing } = this;
    const [[least, most], seed] = [kind.scale ?? USUAL_SCALES, stream.integer(0, 1 << 18)];
    for (let at = 0; at < count; at++) {
      // The largest go first, and the rest fill in.
      const early = 1 - at / count;
      const id = stream.pick(ids);
      const isSolid = roleOf(site.assetOf(id)) === 'solid';
      const scale = mix(least, most, early * early) * (isSolid ? 1 : STUNTED);
      const growth = this.overgrowthOf(host);
      const placement = isSolid ? growth.solid(id, scale, stream) : growth.plant(id, scale, seed, stream);
      const isKept = stream.between(0, 1) < mix(LEAST_DRESSING, 1, sowing.quality);
      if (placement && (isSolid || isKept)) site.add(placement);
    }
  }

  sow(kind: Kind, { entry, ids }: Order, role: SceneRole): void {
    const { site, sowing } = this;
    const zones = sowing.file.data.zones ?? {};
    const habitat = { ground: site.ground, route: site.route, zones: (kind.zone ?? []).map((name) => zones[name]) };
    const own = new Spots<Sown>();
    const name = String(entry.data.name).slice(sowing.file.name.length);
    const sowOne = (seedling: Seedling, host?: Host): void => {
      const id = ids[Math.floor(seedling.variant * ids.length)];
      if (roleOf(site.assetOf(id)) !== role) return;
      if (!host && kind.beside && !site.isBeside(seedling.x, seedling.z, kind.beside)) return;
      if (kind.school) {
        const swimmers = schoolOf(site, id, seedling, kind.school, sowing.random(seedling.name));
        for (const swimmer of swimmers) if (this.isOpen(swimmer.position[0], swimmer.position[2], 0)) site.add(swimmer);
      } else if (role === 'solid') this.sowSolid(id, seedling, host);
      else if (role === 'creature') this.sowWalker(id, seedling);
      else if (site.assetOf(id).spread) this.sowPatch(id, seedling, kind.perch);
      else this.sowPlant(id, seedling, own, kind.perch);
    };
    const ofRole = ids.filter((id) => roleOf(site.assetOf(id)) === role);
    const before = site.placements.length;
    for (const [at, host] of sowing.hosts.entries()) {
      const [on, round] = [host.overgrown, host.amid].map((counts) => counts?.[nameOf(kind)] ?? 0);
      this.overgrow(host, on, kind, ofRole, sowing.random(`${name} on ${at}`));
      for (const seedling of seedlingsAmid(
        host,
        round,
        kind.scale ?? USUAL_SCALES,
        sowing.random(`${name} round ${at}`),
      ))
        sowOne(seedling, host);
    }
    for (const placement of site.placements.slice(before)) this.gathered.add(placement);
    for (const seedling of seedlingsOf(kind, name, habitat, sowing.random)) sowOne(seedling);
  }
}

/** `orders` are those of the file's kinds. Returns what has gathered on and round the hosts. */
export function scatter(site: Site, orders: readonly Order[], sowing: Sowing): ReadonlySet<ScenePlacement> {
  const scatterer = new Scatterer(site, sowing);
  for (const role of TURNS) {
    for (const [at, kind] of (sowing.file.data.grow ?? []).entries())
      if (orders[at].ids.some((id) => roleOf(site.assetOf(id)) === role)) scatterer.sow(kind, orders[at], role);
  }
  return scatterer.gathered;
}
