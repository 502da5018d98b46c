// A scene as it is being laid out: what stands in it so far, and how one more thing is set on its ground.

import { add, lerp, UP, unit } from '../authoring/vec.js';
import { once } from '../formats/once.js';
import type { ScenePlacement, SceneRole } from '../formats/scene.js';
import { hypot, TAU } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import { isPlant } from '../standard/rules.js';
import type { Ground } from './ground.js';
import { perchesOn } from './perches.js';
import { leant, placedPoint } from './poses.js';
import type { Route } from './route.js';
import { PlacedSolid, Solids } from './solid.js';
import type { Stock, Stocked } from './stock.js';

/** Metres that a plant's foot is set into the ground. */
export const ROOTED = 0.03;
/** Metres: how far a seedling moves to a perch, and how far over that the water must be open. */
const [PERCH_WITHIN, PERCH_ROOM] = [0.35, 0.12];
/** On a larger one, the gap to its collider would be over 10 cm. */
const LARGEST_PERCHED = 2;
/** Of its height: a solid's points that are lower than this are its footing. */
const FOOTING = 0.12;
/** A thing that is this many times as tall as it is wide stands nearly upright, and so does a plant that is no mere dome. */
const [SLENDER, RISING] = [1.3, 0.62];
/** Of the ground's slope: how far those lean, and rock, whose beds run level into a bank. */
const UPRIGHT_LEAN = 0.3;
/** Metres: a lower rock has fallen, and lies with the slope. */
const SCREE = 0.9;

export const roleOf = ({ manifest, solid, model }: Stocked): SceneRole =>
  model.ground ? 'ground' : manifest.assetClass === 'fauna' ? 'creature' : solid ? 'solid' : 'dressing';

/** Ore and vents are rock too, but have markers, for what a game does with them. */
export const isBareRock = ({ model }: Stocked): boolean => model.surface === 'rock' && !model.markers.length;

/** A diver sees over it. */
export const isLowCover = ({ manifest, spread }: Stocked): boolean => manifest.boundsMax[1] < 4 * spread;

export class Site {
  readonly placements: ScenePlacement[] = [];
  readonly solids = new Solids();

  constructor(
    readonly ground: Ground,
    readonly route: Route,
    private readonly stock: Stock,
  ) {}

  assetOf(id: string): Stocked {
    return this.stock.get(id) as Stocked;
  }

  /** Undefined where nothing that stands still collides with it. */
  solidOf(placement: ScenePlacement): PlacedSolid | undefined {
    const asset = this.assetOf(placement.asset);
    return asset.solid && roleOf(asset) === 'solid' ? new PlacedSolid(placement, asset.solid) : undefined;
  }

  add(placement: ScenePlacement): void {
    this.placements.push(placement);
    const solid = this.solidOf(placement);
    if (solid) this.solids.add(solid);
  }

  /** Whether a point is within the bounds of something made, and so perhaps inside its hull. */
  isIndoors(point: Vec3): boolean {
    const isMade = ({ placement }: PlacedSolid): boolean => this.assetOf(placement.asset).manifest.surface === 'hard';
    return this.solids.near(point[0], point[2], 0).some((solid) => isMade(solid) && solid.encloses(point));
  }

  /** Whether something that collides is within this many metres of the ground there. */
  isBeside(x: number, z: number, metres: number): boolean {
    return this.solids.clearanceAt([x, this.ground.heightAt(x, z), z], metres) < metres;
  }

  private readonly perchesOf = once(({ placement }: PlacedSolid): Vec3[] =>
    this.ownPerches(this.assetOf(placement.asset)).map((perch) => placedPoint(placement, perch)),
  );
  private readonly ownPerches = once(perchesOn);

  /** The nearest place on top of a rock where a plant can take hold, if one is close and in open water. */
  perchNear(x: number, z: number): Vec3 | undefined {
    const gapTo = (point: Vec3): number => hypot(point[0] - x, point[2] - z);
    return this.solids
      .near(x, z, 0)
      .filter(({ placement }) => placement.scale <= LARGEST_PERCHED && isBareRock(this.assetOf(placement.asset)))
      .flatMap(this.perchesOf)
      .filter((point) => gapTo(point) < PERCH_WITHIN && point[1] > this.ground.heightAt(point[0], point[2]))
      .sort((a, b) => gapTo(a) - gapTo(b))
      .find((point) => this.solids.clearanceAt(add(point, [0, PERCH_ROOM, 0]), PERCH_ROOM) > 0);
  }

  /** The least room between a solid and the route, up to `enough`. */
  routeClearance(solid: PlacedSolid, enough: number): number {
    return this.route
      .near(solid.x, solid.z, solid.radius + enough)
      .reduce((least, point) => Math.min(least, solid.clearanceAt(point, least)), enough);
  }

  /** The way that the ground faces, over a disc. */
  normalOver(x: number, z: number, radius: number): Vec3 {
    const { heightAt } = this.ground;
    return unit([
      heightAt(x - radius, z) - heightAt(x + radius, z),
      2 * radius,
      heightAt(x, z - radius) - heightAt(x, z + radius),
    ]);
  }

  /** Leant with the ground and set into it, so that no part of its foot is clear. With `isLevel` it does not lean. `tilt` is added to its up. */
  standing(
    id: string,
    x: number,
    z: number,
    yaw: number,
    scale: number,
    isLevel = false,
    tilt: Vec3 = [0, 0, 0],
  ): ScenePlacement {
    const { manifest, solid, model } = this.assetOf(id);
    const isRooted = isPlant(model.assetClass);
    const [min, max] = solid ? [solid.box.min, solid.box.max] : [manifest.boundsMin, manifest.boundsMax];
    const [width, height] = [Math.max(max[0] - min[0], max[2] - min[2]), max[1] - min[1]];
    const isUpright =
      (manifest.surface === 'rock' && height * scale > SCREE) || height > (isRooted ? RISING : SLENDER) * width;
    const lean = isLevel ? 0 : isUpright ? UPRIGHT_LEAN : 1;
    const normal = this.normalOver(x, z, isRooted ? 0.3 : Math.max(0.2, 0.35 * width * scale));
    const up = unit(add(lerp(UP, normal, lean), tilt));
    const posed = { asset: id, position: [x, 0, z] as Vec3, rotation: leant(yaw, up), scale };
    if (isRooted || !solid || model.assetClass === 'fauna')
      return { ...posed, position: [x, this.ground.heightAt(x, z) - (isRooted ? ROOTED : 0), z] };
    // An archetype's ground is y = 0, and it may be bedded below that. A mesh stands on its lowest point.
    const base = model.imported ? min[1] : Math.max(min[1], 0);
    const footing = solid.points
      .filter(([, y]) => y <= base + FOOTING * height)
      .map(([across, , along]) => placedPoint(posed, [across, base, along]));
    const lifts = footing.map(([across, y, along]) => this.ground.heightAt(across, along) - y);
    return { ...posed, position: [x, Math.min(...lifts), z] };
  }

  /** Metres by which the ground stands over its middle, and over each of a ring of points round its foot. */
  depthsOf(placement: ScenePlacement, radius: number): number[] {
    const ring = Array.from({ length: 8 }, (_, at) =>
      placedPoint(placement, [radius * Math.sin((TAU * at) / 8), 0, radius * Math.cos((TAU * at) / 8)]),
    );
    return [placement.position, ...ring].map(([x, y, z]) => this.ground.heightAt(x, z) - y);
  }

  /** The greatest of those. */
  burialOf(placement: ScenePlacement, radius: number): number {
    return Math.max(...this.depthsOf(placement, radius));
  }
}
