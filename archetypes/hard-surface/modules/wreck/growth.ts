// Where things have settled on a wreck: sponges on top, shelves and barnacles on its walls, and weed in the silt beside it.
import {
  degrees,
  mix,
  type Placement,
  type Random,
  type Stream,
  times,
  type Vec3,
  vec,
} from '../../../../src/authoring/index.js';
import type { HardKit } from '../../forms.js';
import { affords, FIRST_EXTRAS } from '../quality.js';
import { DECK, FACET, onFacet } from '../section.js';
import { type Damage, PITCH, strained } from './damage.js';
import { barnacles, rusticles, shelves, sponges, streamer, weed } from './life.js';
import { normalOn } from './sheet.js';
import { RIB, stringerLines } from './skeleton.js';
import { brokenPlates, facesOf } from './skin.js';

type Seat = Required<Pick<Placement, 'position' | 'normal'>>;

/** All in the asset's space. */
export interface Growth {
  readonly sponges: readonly Placement[];
  readonly barnacles: readonly Placement[];
  readonly shelves: readonly Placement[];
  readonly weed: readonly Placement[];
  readonly streamers: readonly Placement[];
  readonly rusticles: readonly Placement[];
}

function onPlates(damage: Damage, stream: Stream): Seat[] {
  return brokenPlates(damage)
    .filter(({ state, facet }) => state === 'whole' && facet >= FACET.right && facet <= FACET.upperLeft)
    .flatMap((plate) =>
      facesOf(damage, plate).map(({ face }): Seat => {
        const [s, t] = [stream.between(0.25, 0.75), stream.pick([0.24, 0.76])];
        return { position: face(s, t), normal: normalOn(face, s, t) };
      }),
    );
}

/** On the crown of each rib, where it still stands. */
const onRibs = (damage: Damage, facets: readonly number[], stream: Stream, lift = 0.06): Seat[] =>
  damage.gaps.flatMap((gap, bay) =>
    facets
      .filter((facet) => !gap.includes(facet))
      .map((facet) => {
        const { position, normal } = onFacet(facet, RIB.out + lift, -(bay + 1) * PITCH, stream.between(0.2, 0.8));
        return { position: strained(damage, position), normal };
      }),
  );

/** `toWorld` takes a point of the upright hull to the sea floor. `whole` are seats on what is still whole. */
export function planGrowth(
  damage: Damage,
  whole: readonly Seat[],
  { age, isSilted }: { age: number; isSilted: boolean },
  random: Random,
  toWorld: (point: Vec3) => Vec3,
): Growth {
  const stream = random('growth');
  const carried = ({ position, normal }: Seat): Seat => ({
    position: toWorld(position),
    normal: vec.sub(toWorld(normal), toWorld([0, 0, 0])),
  });
  const skin = [...onPlates(damage, stream), ...whole].map(carried).filter(({ position }) => position[1] > 0.35);
  const ribs = onRibs(damage, [FACET.right, FACET.upperRight, FACET.roof, FACET.upperLeft], stream).map(carried);
  const ahead = carried({ position: [0, 0, 0], normal: vec.FRONT }).normal;
  const bars = stringerLines(damage, [0.35])
    .map(([point]) => carried({ position: strained(damage, point), normal: [point[0], 0, 0] }))
    .filter(({ position }) => position[1] > 0.7);
  const taken = new Set<Seat>();
  /** The broken side is the sheltered one, and gathers most. */
  const some = (seats: readonly Seat[], most: number): Seat[] =>
    seats
      .filter((seat) => !taken.has(seat))
      .map((seat) => ({ seat, rank: stream.between(0, 1) - 0.5 * seat.normal[0] }))
      .sort((a, b) => a.rank - b.rank)
      .slice(0, Math.round(most * Math.sqrt(age)))
      .map(({ seat }) => taken.add(seat) && seat);
  const walls = [...skin, ...ribs].filter(({ normal }) => Math.abs(normal[1]) <= 0.5);
  const crown = ribs.filter(({ normal }) => normal[1] > 0.6);
  const eaves = onRibs(damage, [FACET.upperRight, FACET.roof], stream, -0.04).map(carried);
  const standing = ({ position }: Seat): Placement => ({
    position,
    turn: stream.between(0, 360),
    scale: stream.between(0.85, 1.2),
  });
  // One current combs all the weed.
  const streaming = (seat: Seat): Placement => ({ ...standing(seat), turn: stream.between(-40, 40) });
  /** The second may stand `within` the hull, on the silt that has drifted over its deck. */
  const onSand = (count: number, first: number, within?: Vec3): Seat[] =>
    times(isSilted ? Math.round(count) : 0, (at) => {
      if (within && at === 1) return { position: toWorld(within), normal: vec.UP };
      const along = mix(0.3, -damage.bays * PITCH, (first + 0.41 * at) % 1);
      const [x, , z] = toWorld([stream.between(1.5, 1.8), 0.5, along]);
      return { position: [x, 0.03, z], normal: vec.UP };
    });
  return {
    shelves: some(
      walls.filter(({ position }) => position[1] > 1),
      2.6,
    ).map((seat) => ({
      ...standing(seat),
      turn: degrees(Math.atan2(seat.normal[0], seat.normal[2])),
    })),
    barnacles: some(skin, 2.8).map((seat) => ({ ...standing(seat), normal: seat.normal })),
    sponges: [
      ...some(
        skin.filter(({ normal }) => normal[1] > 0.6),
        1.3,
      ).map((seat) => ({
        ...standing(seat),
        normal: vec.unit(vec.add(seat.normal, vec.UP)),
        scale: 0.95,
      })),
      ...onSand(2.4 * Math.sqrt(age), 0.1, [-0.3, DECK + 0.12, -1.5]).map(standing),
    ],
    weed: [...onSand(1.6 * Math.sqrt(age), 0.2), ...some(crown, 1.4)].map(streaming),
    streamers: some(eaves, 5).flatMap(({ position }) =>
      [1.2, 0.9, 0.65].map((scale, at) => ({ position, scale, turn: 70 * (at - 1) + stream.between(-20, 20) })),
    ),
    rusticles: some(bars, 4).map((seat) => ({ ...standing(seat), turn: degrees(Math.atan2(-ahead[2], ahead[0])) })),
  };
}

export function addGrowth(kit: HardKit, growth: Growth): void {
  kit.part('sponges', sponges(kit), { copies: growth.sponges });
  if (kit.isFar) return;
  kit.part('weed', weed(kit), { copies: growth.weed });
  if (!affords(kit, FIRST_EXTRAS)) return;
  kit.part('streamers', streamer(kit), { copies: growth.streamers });
  kit.part('shelves', shelves(kit), { copies: growth.shelves });
  kit.part('rusticles', rusticles(kit), { copies: growth.rusticles });
  kit.part('barnacles', barnacles(kit), { copies: growth.barnacles });
}
