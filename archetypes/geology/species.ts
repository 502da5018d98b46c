// What stands on a rock. Each is one shape, drawn many times.
import {
  type Kit,
  mix,
  noise,
  type Shape,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { TISSUE } from '../surfaces/encrusted.js';

const { plate, rim, sponge, stalk, frond } = TISSUE;

type Ring = readonly [radius: number, height: number, tissue: number];

/** A profile swept round +Y. `pointAt` may bend it. */
const revolved = (
  kit: Kit,
  profile: readonly Ring[],
  columns: number,
  pointAt: (angle: number, radius: number, y: number) => Vec3 = vec.polar,
): Shape =>
  kit.grid({
    columns,
    rows: profile.length - 1,
    wrap: true,
    point(vertex) {
      const [radius, y, growth] = profile[vertex.row];
      vertex.moveTo(pointAt(-TAU * vertex.s, radius, y));
      vertex.growth = growth;
    },
  });

/** Up a sponge a unit tall, over its lip and down into it: radius, height and tissue. */
// biome-ignore format: a ring to a triple
const TUBE = [
  [0, -0.25, stalk], [0.1, -0.08, stalk], [0.155, 0.45, 0.66], [0.165, 0.84, sponge],
  [0.135, 0.99, 0.47], [0.095, 0.93, 0.64], [0, 0.55, stalk],
] as const;

const tubeSponge = (kit: Kit, isLarge: boolean): Shape =>
  revolved(kit, TUBE, isLarge ? 13 : 10, (angle, radius, y) => {
    const [x, , z] = vec.polar(angle, radius);
    const swell = 1 + 0.25 * noise(x * 5, y * 4, z * 5);
    return [x * swell + 0.2 * y * (1.4 - y), y + 0.25 * x * smoothstep(0.5, 1, y), z * swell];
  });

/** Ribbons that rise from one holdfast, and wave. */
const weed = (kit: Kit): Shape =>
  kit.group(
    ...times(5, (blade) => {
      const [bearing, lean, length] = [blade * 2.4, 0.15 + 0.13 * blade, 1 - 0.1 * blade];
      const rows = shares(4).map((share, row) => {
        const out = lean * share + 0.075 * Math.sin(7 * share + 2 * blade) * Math.sqrt(share);
        const centre = vec.polar(bearing, out, (1.12 * share - 0.12) * length);
        const width = [0, 0.022, 0.04, 0.036, 0][row];
        const [aside, keel] = [TAU / 4, 0].map((turn) => vec.polar(bearing + turn + 1.5 * (share - 0.5), width));
        return [vec.add(centre, aside), vec.along(centre, keel, 0.5), vec.sub(centre, aside)];
      });
      return kit.grid({
        columns: 3,
        rows: 4,
        wrap: true,
        point(vertex) {
          vertex.moveTo(rows[vertex.row][vertex.column % 3]);
          vertex.growth = mix(stalk, frond, Math.sqrt(vertex.t));
        },
      });
    }),
  );

/** Out along the underside of a plate a unit wide, and back over its top: radius, height and tissue. */
// biome-ignore format: a ring to a triple
const PLATE = [[0, -0.2, plate], [0.49, 0.08, plate], [0.5, 0.11, 0.9 * rim], [0.38, 0.085, plate], [0, 0.01, plate]] as const;

/** A shallow dish with a wavy rim. On a wall, half of it is in the rock. */
const coralPlate = (kit: Kit, isLarge: boolean): Shape =>
  revolved(kit, PLATE, isLarge ? 24 : 20, (angle, radius, y) => {
    const wave = 0.16 * radius * radius * Math.sin(4 * angle + 1);
    return vec.polar(angle, radius * (1 + 0.07 * Math.sin(3 * angle)), y + wave);
  });

/** Out along the underside of a shelf, and back over its top. */
// biome-ignore format: a ring to a triple
const SHELF = [[0, -0.22, plate], [0.49, 0.085, 0.7 * rim], [0.5, 0.105, rim], [0.41, 0.075, plate], [0, 0.01, plate]] as const;

/** A thin, lobed plate whose rim is ruffled. */
const shelf = (kit: Kit): Shape =>
  revolved(kit, SHELF, 26, (angle, radius, y) => {
    const ruffle = radius * radius * (0.11 * Math.sin(5 * angle + 1) + 0.08 * Math.sin(2 * angle));
    return vec.polar(angle, radius * (1 + 0.06 * Math.sin(3 * angle) + 0.035 * Math.cos(5 * angle + 1)), y + ruffle);
  });

/** Round one arm of a star a unit wide: turns from its tip, radius and height at its edge, and the same on its back. */
// biome-ignore format: a point to a line
const ARM = [
  [0, 0.52, -0.02, 0.45, 0.045],
  [0.012, 0.47, -0.02, 0.3, 0.075],
  [0.04, 0.27, -0.01, 0.16, 0.085],
  [0.1, 0.16, -0.01, 0.1, 0.08],
  [0.16, 0.27, -0.01, 0.16, 0.085],
  [0.188, 0.47, -0.02, 0.3, 0.075],
] as const;

/** Its arms curl a little, each its own way. */
const star = (kit: Kit): Shape =>
  kit.grid({
    columns: 5 * ARM.length,
    rows: 3,
    wrap: true,
    point(vertex) {
      const arm = Math.floor(vertex.column / ARM.length) % 5;
      const [turn, edge, low, back, high] = ARM[vertex.column % ARM.length];
      const [radius, y] = [
        [0, -0.1],
        [edge, low],
        [back, high],
        [0, 0.12],
      ][vertex.row];
      const angle = -TAU * (arm / 5 + turn);
      vertex.moveTo(vec.polar(angle + 0.9 * radius * radius * Math.sin(2 * angle + 1), radius, y + 0.03));
      vertex.growth = vertex.row < 2 ? 0.52 : sponge;
    },
  });

/** A thin, three-sided branch through `centreAt`, whose tip is blunt and pale. */
const branch = (kit: Kit, centreAt: (share: number) => Vec3): Shape =>
  kit.grid({
    columns: 3,
    rows: 4,
    wrap: true,
    point(vertex) {
      const share = [0, 0.3, 0.6, 0.96, 1][vertex.row];
      const way = vec.direction(centreAt(share - 0.1), centreAt(share + 0.1));
      const aside = vec.rotate(vec.normalTo(way, [0.05, -0.2, 1]), way, TAU * vertex.s);
      vertex.moveTo(vec.along(centreAt(share), aside, vertex.row % 4 ? 0.019 : 0));
      vertex.growth = mix(0.68, 0.52, share);
    },
  });

/** A sea rod: each branch leaves an older one sideways and turns up, as on a candelabrum. */
function seaRod(kit: Kit): Shape {
  const limbs = [
    {
      side: 1,
      length: 1.1,
      at: (share: number): Vec3 => [0.04 * Math.sin(5 * share), share - 0.28 * Math.max(0, 1 - share / 0.3) - 0.19, 0],
    },
  ];
  for (let count = 1; count < 13; count++) {
    const parent = limbs[count < 5 ? 0 : (count - 3) >> 1];
    const side = count < 5 ? (count % 2) * 2 - 1 : parent.side;
    const start = (count < 5 ? count < 3 : count % 2) ? 0.3 : 0.6;
    const root = parent.at(start);
    const length = parent.length * (1 - 0.8 * start) * (0.88 + 0.12 * Math.sin(4.1 * count));
    const out: Vec3 = [side * (0.13 + 0.12 * length), 0, 0.12 * Math.sin(2.4 * count)];
    const at = (share: number): Vec3 =>
      vec.along(vec.along(root, out, share * (2.1 - share)), vec.UP, length * share * (0.3 + 0.6 * share));
    limbs.push({ side, length, at });
  }
  return kit.group(...limbs.map(({ at }) => branch(kit, at)));
}

/** Up a cup a unit tall, over its lip and into it: radius, height and tissue. */
// biome-ignore format: a ring to a triple
const CUP = [[0, -1.1, stalk], [0.4, 0.72, sponge], [0.3, 1, 0.47], [0, 0.6, 0.72]] as const;

/** A huddle of cup corals, a unit wide. */
const cupCorals = (kit: Kit): Shape =>
  kit.group(
    ...times(6, (cup) =>
      revolved(kit, CUP, 7).place({
        position: vec.polar(2.4 * cup, 0.14 * Math.sqrt(cup)),
        normal: vec.polar(2.4 * cup, 0.22 * Math.sqrt(cup), 1),
        scale: 0.42 - 0.035 * cup,
      }),
    ),
  );

export interface Species {
  readonly shape: (kit: Kit, isLarge: boolean) => Shape;
  /** Of one colony. */
  readonly members: number;
  /** In metres on a boulder: the largest one's height, and the distance between two. */
  readonly size: number;
  readonly pitch: number;
  /** How far it turns from the rock's normal to the light. */
  readonly rise: number;
  /** The least and the most that the rock under it may look up. */
  readonly slopes: Vec2;
  /** Times the usual number of colonies. */
  readonly plenty?: number;
  /** It lies flat on the rock, and is reduced with it. */
  readonly isLow?: boolean;
}

export const SPECIES = {
  sponges: { shape: tubeSponge, members: 4, size: 0.17, pitch: 0.027, rise: 2.4, slopes: [0.15, 1] },
  weed: { shape: weed, members: 3, size: 0.19, pitch: 0.035, rise: 1.5, slopes: [0.35, 1] },
  plates: { shape: coralPlate, members: 3, size: 0.16, pitch: 0.042, rise: 3, slopes: [-0.3, 0.45] },
  stars: { shape: star, members: 1, size: 0.15, pitch: 0.06, rise: 0, slopes: [0, 0.85], plenty: 0.7, isLow: true },
  rods: { shape: seaRod, members: 2, size: 0.37, pitch: 0.035, rise: 1.6, slopes: [0.35, 1] },
  shelves: { shape: shelf, members: 4, size: 0.19, pitch: 0.04, rise: 5, slopes: [-0.3, 0.4], plenty: 0.6 },
  pipes: { shape: tubeSponge, members: 4, size: 0.15, pitch: 0.024, rise: 2, slopes: [0, 1], plenty: 0.6 },
  cups: { shape: cupCorals, members: 3, size: 0.115, pitch: 0.055, rise: 0.2, slopes: [-0.6, 0.5], plenty: 0.7 },
} satisfies Record<string, Species>;
export type SpeciesName = keyof typeof SPECIES;
