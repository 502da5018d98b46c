// The weed on an arch: beds of it on the ledges, and curtains under the overhangs. Each frond is one clipped card.
import {
  type Kit,
  mix,
  type Placement,
  type Shape,
  type Stream,
  type Vec2,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { stepOf } from '../flora/sheet.js';
import { type Frond, placeOnFrond, TINTS } from '../surfaces/thatch.js';
import { type Colony, landingOf, planColonies, type Site, seatColonies } from './colonies.js';

interface Bed {
  readonly frond: Frond;
  readonly tint: keyof typeof TINTS;
  readonly colonies: number;
  readonly members: number;
  /** Of the usual height. */
  readonly size: number;
  /** The least and the most that the rock under it may look up. */
  readonly slopes: Vec2;
  /** How far it turns from the rock's normal to the light. Below 0 it hangs. */
  readonly rise: number;
  /** In usual heights: it grows no nearer to the ground. */
  readonly lowest?: number;
}

// biome-ignore format: a bed to a line
const BEDS: readonly Bed[] = [
  { frond: 'kelp', tint: 'amber', colonies: 5, members: 3, size: 1.6, slopes: [0.7, 1], rise: 3, lowest: 4.5 },
  { frond: 'fan', tint: 'violet', colonies: 11, members: 2, size: 1.05, slopes: [-0.2, 0.7], rise: 1.2 },
  { frond: 'fan', tint: 'gold', colonies: 11, members: 2, size: 0.95, slopes: [-0.3, 0.7], rise: 1 },
  { frond: 'grass', tint: 'olive', colonies: 18, members: 5, size: 0.85, slopes: [0.35, 1], rise: 1.8 },
  { frond: 'bush', tint: 'red', colonies: 22, members: 4, size: 0.6, slopes: [-0.4, 0.8], rise: 1 },
  { frond: 'kelp', tint: 'olive', colonies: 6, members: 3, size: 1, slopes: [-1, -0.4], rise: -5, lowest: 5 },
];

const TRIES = 200;

/** It leans to one side, so that two open like a tuft. */
const card = (kit: Kit, { frond, tint }: Bed, side: number, metres: number): Shape =>
  kit.grid({
    columns: 1,
    rows: 1,
    point(vertex) {
      const [x, y] = [(vertex.s - 0.5) * mix(0.65, 1, vertex.t), vertex.t];
      vertex.moveTo(vec.scale([x, y, 0.2 * y], metres));
      placeOnFrond(vertex, frond, side, x, y);
      vertex.growth = TINTS[tint];
    },
  });

export interface Thatch {
  /** Of a usual tuft, in metres. */
  readonly height: number;
  /** Of a panel of the sheet, which rocks of about one size share. */
  readonly side: number;
  readonly tries: readonly Colony[];
}

/** `targets` are points within the rock, in metres. */
export const planThatch = (targets: readonly Vec3[], height: number, stream: Stream): Thatch => ({
  height,
  side: stepOf(height),
  tries: planColonies(
    targets.flatMap((target) => [0, 1, 2, 3].map(() => vec.along(target, stream.jitter(1.3), height))),
    TRIES,
    stream,
    [-0.35, 0.95],
  ),
});

/** It takes the surface `weed`. `isOpen` says where a thing of some metres may stand. */
export function addThatch(
  kit: Kit,
  rock: Shape,
  { height, side, tries }: Thatch,
  isOpen: (at: Vec3, metres: number) => boolean,
): void {
  const taken: Vec3[] = [];
  const landings = tries.map((colony) => landingOf(rock, colony));
  for (const bed of BEDS) {
    const { colonies, members, size, slopes, rise, lowest = 0 } = bed;
    const metres = size * height;
    const suits = ({ position, normal: [, up] }: Site): boolean =>
      up >= slopes[0] && up <= slopes[1] && position[1] > lowest * height;
    const seats = seatColonies(
      rock,
      tries.filter((_, own) => landings[own] && suits(landings[own])),
      colonies,
      { members, pitch: 0.34 * metres, suits },
      taken,
    );
    const copies = seats
      .filter(({ position }) => isOpen(position, 1.7 * metres))
      .flatMap(({ position, normal, outward, share, turn }) =>
        [0, 125].map(
          (more): Placement => ({
            position: vec.along(position, normal, -0.1 * metres),
            normal: vec.unit(vec.along(vec.along(normal, vec.UP, rise), outward, 0.3)),
            turn: turn + more,
            // Copies share their texels, so none may be much smaller.
            scale: 0.76 + 0.24 * share,
          }),
        ),
      );
    kit.part(`${bed.tint}_${bed.frond}`, card(kit, bed, side, metres).surface('weed'), { copies, whole: true });
  }
}
