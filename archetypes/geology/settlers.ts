// What stands on a rock: tube sponges, tufts of weed and plates of coral. Each is one shape drawn many times.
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

const tubeSponge = (kit: Kit): Shape =>
  kit.grid({
    columns: 10,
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
      const [bearing, lean, length] = [blade * 2.4, 0.12 + 0.09 * blade, 1 - 0.1 * blade];
      const rows = shares(4).map((share, row) => {
        const out = lean * share + 0.075 * Math.sin(7 * share + 2 * blade) * Math.sqrt(share);
        const centre = vec.polar(bearing, out, (1.12 * share - 0.12) * length);
        const width = [0, 0.035, 0.058, 0.05, 0][row];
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
const PLATE = [[0, -0.2, plate], [0.48, 0.07, plate], [0.5, 0.11, rim], [0.41, 0.1, plate], [0, 0.01, plate]] as const;

/** A shallow dish with a wavy rim. On a wall, half of it is in the rock. */
const coralPlate = (kit: Kit): Shape =>
  kit.grid({
    columns: 16,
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

interface Species {
  readonly shape: (kit: Kit) => Shape;
  /** Of one colony. */
  readonly members: number;
  /** In metres on a boulder: the largest one's height, and the distance between two. */
  readonly size: number;
  readonly pitch: number;
  /** How far it turns from the rock's normal to the light. */
  readonly rise: number;
  /** The least and the most that the rock under it may look up. */
  readonly slopes: Vec2;
}

const SPECIES = {
  sponges: { shape: tubeSponge, members: 4, size: 0.17, pitch: 0.027, rise: 2.4, slopes: [0.15, 1] },
  weed: { shape: weed, members: 3, size: 0.19, pitch: 0.035, rise: 1.5, slopes: [0.35, 1] },
  plates: { shape: coralPlate, members: 4, size: 0.16, pitch: 0.042, rise: 3, slopes: [-0.3, 0.45] },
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
    const { shape, members, size, pitch, rise, slopes } = SPECIES[name];
    const suits = ({ position, normal: [, up] }: Site): boolean =>
      up >= slopes[0] && up <= slopes[1] && isOpen(position);
    const seats = seatColonies(rock, tries, colonies, { members, pitch: pitch * scale, suits }, taken);
    kit.part(name, fullSize(shape(kit), size * scale).set(masks), { copies: standing(seats, rise), whole: true });
  }
}

const fullSize = (shape: Shape, metres: number): Shape =>
  shape.scale(metres).each((vertex) => {
    vertex.u *= metres;
    vertex.v *= metres;
  });
