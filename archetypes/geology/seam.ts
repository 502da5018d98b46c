// An ore's vein, and where crystals grow from it.
import { mix, type Stream, shares, smoothstep, times, type Vec3, vec } from '../../src/authoring/index.js';
import type { Mineral } from '../surfaces/ore.js';
import { type Crystal, type Growth, growCrystal } from './crystals.js';
import { exitFrom, flipPlane, offsetPlane, type Plane } from './polytope.js';

/** Half the vein's width. */
export const VEIN = 0.05;
/** How many small crystals follow the vein's edge, and at most line its bare face. */
const DRUSE = 22;
const LINING = 64;
const LINING_PITCH = 0.036;
/** One in this many of them has outgrown the rest, and is clear. */
const THRIVING = 3;
/** Small crystals are this much wider for their length. */
const STOUT = 1.35;

/** Cubes and octahedra are far bulkier than prisms of their length. */
const BULK = { amethyst: 1, azurite: 1, fluorite: 0.8, pyrite: 0.72 };

export interface Seam {
  readonly centre: Vec3;
  readonly normal: Vec3;
  /** The way up within it. */
  readonly rise: Vec3;
  readonly walls: readonly Plane[];
  /** Above it the upper wall has broken away. */
  readonly fresh: Plane;
}

/** Where the vein comes to the surface, at an angle from its top. */
function outcropOf({ centre, normal, rise, walls }: Seam, angle: number, across: number): { at: Vec3; out: Vec3 } {
  const out = vec.rotate(rise, normal, angle);
  const from = vec.along(centre, normal, across);
  return { at: vec.along(from, out, exitFrom(walls, from, out) - 0.012), out };
}

/** Evenly spread places on that face of the vein which the break has laid bare. */
function bareWall({ centre, normal, rise, walls, fresh }: Seam, stream: Stream): Vec3[] {
  const [middle, side] = [vec.along(centre, normal, VEIN + 0.005), vec.cross(normal, rise)];
  const bounds = [...walls.map((wall) => offsetPlane(wall, -0.012)), offsetPlane(flipPlane(fresh), 0.045)];
  const tried = times(1500, () =>
    vec.along(vec.along(middle, side, stream.between(-0.7, 0.7)), rise, stream.between(-0.2, 0.6)),
  );
  const places: Vec3[] = [];
  for (const place of tried) {
    const isBare = bounds.every((bound) => vec.dot(place, bound.normal) < bound.offset);
    if (isBare && places.every((other) => vec.distance(other, place) > LINING_PITCH)) places.push(place);
  }
  return places.slice(0, LINING);
}

/** Copies of one crystal, which stands upright at the origin. */
export interface Brood {
  readonly crystal: Crystal;
  /** Longest first. */
  readonly places: readonly Growth[];
}

export interface Crop {
  /** Longest first. */
  readonly crystals: readonly Crystal[];
  /** The middling and the small ones. */
  readonly prisms: Brood;
  readonly points: Brood;
}

/** Each cluster fans out from its largest crystal, and small ones stand apart along the cleft. */
export function planCrystals(mineral: Mineral, seam: Seam, richness: number, stream: Stream): Crop {
  const side = stream.pick([-1, 1]);
  // From one crown on top, to two rivals on the shoulders.
  const parted = stream.between(0, 1);
  const clusters = [
    { angle: side * 0.75 * parted, length: stream.between(0.34, 0.48) },
    { angle: -side * mix(1.2, 0.55, parted), length: mix(0.2, 0.31, parted) * stream.between(0.9, 1.08) },
    { angle: side * mix(1.15, 1.5, parted), length: stream.between(0.15, 0.23) },
  ].slice(0, richness < 0.3 ? 2 : 3);
  const grown = clusters.flatMap(({ angle, length }, cluster) =>
    times(Math.round(mix(4, 7, richness)) - cluster, (rank) => {
      const [across, , round] = vec.polar(rank * 2.4 + angle, Math.sqrt(rank / 4.5));
      const { at, out } = outcropOf(seam, angle + round * length * 1.1, across * VEIN * 1.1);
      const fan = vec.along(vec.scale(seam.normal, across * 1.05 + 0.15), vec.cross(seam.normal, out), round * 0.6);
      const way = vec.unit(vec.add(vec.add(vec.along(out, vec.UP, 0.45), fan), stream.jitter(0.14)));
      const share = rank === 0 ? 1 : rank < 4 ? stream.between(0.58, 0.78) : stream.between(0.42, 0.56);
      // Prisms of quartz, which is amethyst without its colour, stand among pyrite's cubes.
      const habit = mineral === 'pyrite' && rank % 3 === 1 ? 'amethyst' : mineral;
      return growCrystal(
        habit,
        at,
        way,
        length * share * (habit === mineral ? BULK[mineral] : 1.35) * mix(0.85, 1.1, richness),
        stream,
      );
    }),
  );
  const druse = shares(DRUSE - 1).map((share) => {
    const { at, out } = outcropOf(seam, mix(-1.7, 1.7, share), stream.between(-0.7, 0.7) * VEIN);
    const way = vec.unit(vec.add(vec.along(out, vec.UP, 0.8), stream.jitter(0.6)));
    return { root: at, way, length: stream.between(0.08, 0.13) * BULK[mineral] };
  });
  const [{ root }] = grown;
  const lining = bareWall(seam, stream).map((at) => {
    const away = vec.direction(root, at);
    const length =
      mix(0.21, 0.12, smoothstep(0.1, 0.55, vec.distance(at, root))) * stream.between(0.6, 1) * BULK[mineral];
    const way = vec.unit(vec.add(vec.along(vec.along(seam.normal, seam.rise, 1.3), away, 0.6), stream.jitter(0.65)));
    return { root: at, way, length };
  });
  const longestFirst = (a: Growth, b: Growth): number => b.length - a.length;
  const small = [...druse, ...lining].filter(({ root }) => root[1] > 0.03);
  const broodOf = (habit: Mineral, growths: readonly Growth[], girth: number): Brood => {
    const places = growths.toSorted(longestFirst);
    return { places, crystal: growCrystal(habit, [0, 0, 0], vec.UP, places[0].length, stream, girth) };
  };
  const thriving = small.filter((_, at) => at % THRIVING === 0);
  const stunted = small
    .filter((_, at) => at % THRIVING)
    .map((own) => ({ ...own, length: (mineral === 'pyrite' ? 0.65 : 0.5) * own.length }));
  return {
    crystals: grown.toSorted(longestFirst),
    prisms: broodOf(mineral === 'pyrite' ? 'amethyst' : mineral, thriving, 1.05),
    points: broodOf(mineral, stunted, STOUT),
  };
}
