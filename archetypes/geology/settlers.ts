// What stands on a rock: tube sponges, tufts of weed, plates of coral and stars. Each is one shape drawn many times.
import {
  type Kit,
  mix,
  noise,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { TISSUE } from '../surfaces/encrusted.js';
import { type Colony, planColonies, type Site, seatColonies, standing } from './colonies.js';

const { plate, rim, sponge, stalk, frond } = TISSUE;

/** Up a sponge a unit tall, over its lip and down into it: radius, height and tissue. */
// biome-ignore format: a ring to a triple
const TUBE = [
  [0, -0.25, stalk], [0.1, -0.08, stalk], [0.155, 0.45, 0.66], [0.165, 0.84, sponge],
  [0.135, 0.99, 0.47], [0.095, 0.93, 0.64], [0, 0.55, stalk],
] as const;

const tubeSponge = (kit: Kit, isLarge: boolean): Shape =>
  kit.grid({
    columns: isLarge ? 13 : 10,
    rows: TUBE.length - 1,
    wrap: true,
    point(vertex) {
      const [radius, y, growth] = TUBE[vertex.row];
      const [x, , z] = vec.polar(-TAU * vertex.s, radius);
      const swell = 1 + 0.25 * noise(x * 5, y * 4, z * 5);
      vertex.moveTo([x * swell + 0.2 * y * (1.4 - y), y + 0.25 * x * smoothstep(0.5, 1, y), z * swell]);
      vertex.growth = growth;
    },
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
  kit.grid({
    columns: isLarge ? 30 : 20,
    rows: PLATE.length - 1,
    wrap: true,
    point(vertex) {
      const [radius, y, growth] = PLATE[vertex.row];
      const angle = -TAU * vertex.s;
      const wave = 0.16 * radius * radius * Math.sin(4 * angle + 1);
      vertex.moveTo(vec.polar(angle, radius * (1 + 0.07 * Math.sin(3 * angle)), y + wave));
      vertex.growth = growth;
    },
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

/** From this scale, their outlines need more sides. */
const LARGE = 1.7;

interface Species {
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

const SPECIES = {
  sponges: { shape: tubeSponge, members: 4, size: 0.17, pitch: 0.027, rise: 2.4, slopes: [0.15, 1] },
  weed: { shape: weed, members: 3, size: 0.19, pitch: 0.035, rise: 1.5, slopes: [0.35, 1] },
  plates: { shape: coralPlate, members: 3, size: 0.16, pitch: 0.042, rise: 3, slopes: [-0.3, 0.45] },
  stars: { shape: star, members: 1, size: 0.15, pitch: 0.06, rise: 0, slopes: [0, 0.85], plenty: 0.7, isLow: true },
} satisfies Record<string, Species>;
export const SETTLERS = Object.keys(SPECIES) as (keyof typeof SPECIES)[];

export interface Settlement {
  /** Enlarges them all. */
  readonly scale: number;
  /** Of each species. */
  readonly colonies: number;
  readonly tries: readonly Colony[];
}

/** `targets` are points within the rock, in metres, near which they may settle. */
export const planSettlement = (
  targets: readonly Vec3[],
  scale: number,
  colonies: number,
  stream: Stream,
): Settlement => ({ scale, colonies, tries: planColonies(targets, 30 * colonies + 30, stream) });

/** Adds a part for each species. `isOpen` says where anything may stand, and `masks` are the rock's there. */
export function settle(
  kit: Kit,
  rock: Shape,
  { scale, colonies, tries }: Settlement,
  isOpen: (at: Vec3) => boolean,
  masks = { alpha: 0.6, green: 0 },
): void {
  const taken: Vec3[] = [];
  for (const name of SETTLERS) {
    const { shape, members, size, pitch, rise, slopes, plenty = 1, isLow }: Species = SPECIES[name];
    const suits = ({ position, normal: [, up] }: Site): boolean =>
      up >= slopes[0] && up <= slopes[1] && isOpen(position);
    const seats = seatColonies(
      rock,
      tries,
      Math.floor(plenty * colonies),
      { members, pitch: pitch * scale, suits },
      taken,
    );
    kit.part(name, fullSize(shape(kit, scale > LARGE), size * scale).set(masks), {
      copies: standing(seats, rise),
      whole: !isLow,
    });
  }
}

const fullSize = (shape: Shape, metres: number): Shape =>
  shape.scale(metres).each((vertex) => {
    vertex.u *= metres;
    vertex.v *= metres;
  });
