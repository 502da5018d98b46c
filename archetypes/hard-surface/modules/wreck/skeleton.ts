// What outlasts a hull's skin: its ribs, stringers and deck, and the pipe and cables that hang from them.

import {
  clamp,
  mix,
  noise,
  type Placement,
  rectangle,
  roundPath,
  shares,
  smoothstep,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../../../src/authoring/index.js';
import { accent, type Piece, steel, trim } from '../../finish.js';
import { bolt } from '../../fittings.js';
import { BOTH_SIDES, bothHalves, type HardKit, spaced } from '../../forms.js';
import { rivets } from '../../seams.js';
import { pointsOf } from '../hardware.js';
import { TRIM, turned } from '../moulding.js';
import { innerRib, outerRib } from '../plating.js';
import { graded } from '../quality.js';
import { AXIS, DECK, FACET, FLOOR, hullHalf, onFacet, ring, skin, WALL } from '../section.js';
import { treaded } from '../surfaces.js';
import { bayMiddle, type Damage, PITCH, plateAt, strained } from './damage.js';
import { thickSheet } from './sheet.js';

/** A rib's section: its middle lies `out` from the inner wall. */
export const RIB = { out: 0.1, depth: 0.23, width: 0.09 };
/** Half of its T, from the web's edge to the flange, in half depths. Its tips are round, so it needs no bevel. */
const GIRDER = pointsOf(-0.07, 0.9, -0.16, 0.81, -0.16, -0.6, -0.39, -0.68, -0.48, -0.78, -0.48, -0.9, -0.38, -1);
const WEB = (-GIRDER[1][0] * RIB.depth) / 2;
/** Of a facet: where a rib's straight run starts and ends. */
const RIB_ENDS = [0.1, 0.9];
const ribZ = (bay: number): number => -(bay + 1) * PITCH;

/** About -1 to 1, and the same at every level. */
const variation = ({ seed }: Damage, what: number, which: number): number =>
  clamp(1.8 * noise(what * 7.31 + 0.37, which * 3.17 + 0.41, 0.29, seed), -1, 1);

/** The lengths that are left of the rib behind a bay. Each starts beside the keel, and a broken one ends in a bent stump. */
function ribLines(damage: Damage, bay: number, steps: readonly number[]): Vec3[][] {
  const gap = damage.gaps[bay];
  const held = (from: number, to: number): Vec3[] =>
    times(to - from, (at) => steps.map((along) => onFacet(from + at, RIB.out, ribZ(bay), along).position)).flat();
  const [start, end] = [0.8, 0.2].map((along) => onFacet(FACET.keel, RIB.out, ribZ(bay), along).position);
  if (!gap.length) return [held(0, FACET.keel)];
  const outward = damage.event === 'crush' ? -1 : 1;
  const stump = (facet: number, root: number): Vec3[] =>
    (steps.length > 1 ? [0.12, 0.28, 0.44] : [0.44]).map((share) => {
      const bend = (share / 0.44) * (share / 0.44);
      const { position, normal } = onFacet(facet, RIB.out, ribZ(bay), Math.abs(root - share));
      const [x, y] = vec.along(position, normal, outward * bend * (0.3 + 0.12 * variation(damage, bay, root)));
      return [x, y, position[2] - bend * (0.12 + 0.22 * variation(damage, bay, root + 2))];
    });
  const last = gap[gap.length - 1];
  const corner = steps.length > 1 ? [] : [onFacet(gap[0], RIB.out, ribZ(bay), 0).position];
  return [
    [...(gap[0] ? held(0, gap[0]) : [start]), ...corner, ...stump(gap[0], 0)],
    [...stump(last, 1).reverse(), ...(last + 1 < FACET.keel ? held(last + 1, FACET.keel) : [end])],
  ];
}

/** A bar that is drawn out to a neck at each end, as steel is before it parts. Its section is in shares of `radius`. */
function snapped(
  kit: HardKit,
  line: readonly Vec3[],
  section: readonly Vec2[],
  [radius, neck]: Vec2,
  seam: Vec3,
): Piece {
  const past = (end: Vec3, inner: Vec3): Vec3 => vec.along(end, vec.direction(inner, end), neck);
  const path = [past(line[0], line[1]), ...line, past(line[line.length - 1], line[line.length - 2])];
  const radii = path.map((_, at) => radius * ([0, 0.8][Math.min(at, path.length - 1 - at)] ?? 1));
  return trim(kit.sweep(path, { section, seam, radius: radii, ends: 'open' })).each((vertex) => {
    vertex.green = 0.12 + 0.7 * noise(2.3 * vertex.x, 2.3 * vertex.y, 2.3 * vertex.z);
  });
}

const bareLines = (damage: Damage, steps: readonly number[]): Vec3[][] =>
  damage.gaps.flatMap((_, bay) => (bay < damage.spared ? [] : ribLines(damage, bay, steps)));

export function ribs(kit: HardKit, damage: Damage): Piece[] {
  const steps = kit.byTier([0], [0.12, 0.88], RIB_ENDS);
  const section = kit.isNear ? bothHalves(...GIRDER) : rectangle((2 * RIB.width) / RIB.depth, 2);
  return bareLines(damage, steps).map((line) => snapped(kit, line, section, [RIB.depth / 2, 0.2], vec.BACK));
}

/** Bolts along each crown, and rivets in both faces of each web. */
export function ribMarks(kit: HardKit, damage: Damage): Piece[] {
  const head = steel(bolt(kit, 0.032));
  const rivet = trim(rivets(kit.at(0.3), [[0, 0, 0]], vec.UP, 0.028, 1)[0]).set({ green: 0.7 });
  return damage.gaps.flatMap((gap, bay) =>
    [FACET.lowerRight, FACET.right, FACET.upperRight, FACET.roof, FACET.upperLeft, FACET.left]
      .filter((facet) => bay >= damage.spared && !gap.includes(facet))
      .flatMap((facet) =>
        spaced(6, 0.17).flatMap((fromMiddle) => {
          // A rib runs straight between the ends that the event has moved.
          const at = (out: number, aside: number): Vec3 => {
            const [from, to] = RIB_ENDS.map((along) =>
              strained(damage, onFacet(facet, out, ribZ(bay) + aside, along).position),
            );
            return vec.lerp(from, to, 0.5 + fromMiddle);
          };
          const seat = (out: number, aside: number): Placement => ({
            position: at(RIB.out + out, aside),
            normal: vec.direction(at(RIB.out, 0), at(RIB.out + out, aside)),
          });
          return [head.place(seat(RIB.depth / 2, 0)), ...BOTH_SIDES.map((side) => rivet.place(seat(0, side * WEB)))];
        }),
      ),
  );
}

/** The last whole rib, with the web that shuts the wall's cavity, as a right half. */
export function lastRib(kit: HardKit): Piece {
  const at = (out: number, z: number, floor = 0): Vec3[] => ring(hullHalf(kit, out, floor), z);
  const shut = kit.sheet([at(0.006, -0.085, DECK - 0.01), at(0.11, -0.085)]);
  const sleeve = kit.sheet([at(0.006, 0.3, DECK - 0.01), at(0.006, 0.05, DECK - 0.01)]);
  return kit.group(outerRib(kit, 'box'), innerRib(kit), trim(kit.group(shut, sleeve)));
}

/** Bars along the octagon's corners, wherever both plates beside one have gone. Some reach the next rib. */
export function stringerLines(damage: Damage, steps: readonly number[]): Vec3[][] {
  const hasRib = (bay: number, corner: number): boolean =>
    ![corner, corner - 1].every((facet) => damage.gaps[bay]?.includes(facet));
  return times((damage.bays + 1) * 8, (at) => [Math.floor(at / 8), at % 8]).flatMap(([bay, corner]) => {
    const isBare = [corner, corner + 7].every((facet) => (plateAt(damage, bay, facet)?.state ?? 'gone') !== 'whole');
    const isOpen = [corner, corner + 7].some((facet) => (plateAt(damage, bay, facet)?.state ?? 'gone') === 'gone');
    // Those beside the keel would lie in the silt.
    if (corner % FACET.keel === 0 || !isBare || !isOpen || !hasRib(bay - 1, corner)) return [];
    const [x, y] = skin(0.04)[corner];
    const luck = variation(damage, 10 + bay, corner);
    const isWhole = bay < damage.bays && hasRib(bay, corner) && luck > 0;
    const [length, bend] = isWhole
      ? [PITCH, 0]
      : [0.55 + 0.2 * luck, (damage.event === 'crush' ? -0.14 : 0.17) * (1 + 0.6 * luck)];
    const path = steps.map(
      (share): Vec3 => [
        x * (1 + bend * share * share),
        y + Math.max(-0.2, y - AXIS) * bend * share * share,
        ribZ(bay - 1) - share * length,
      ],
    );
    return [path];
  });
}

/** Flat bars, which lie as the plates did. */
export const stringers = (kit: HardKit, damage: Damage): Piece[] =>
  stringerLines(damage, kit.isNear ? [0, 0.35, 0.7, 1] : [0, 0.5, 1]).map((line) => {
    const outward = vec.unit([line[0][0], line[0][1] - AXIS, 0]);
    return snapped(kit, line, rectangle(0.6, 2, kit.isNear ? 0.17 : 0), [0.043, 0.035], outward);
  });

/** One of a bay's two deck plates, on the origin. */
export const deckPlate = (kit: HardKit): Piece =>
  treaded(
    thickSheet(kit, {
      columns: 2,
      rows: 2,
      thickness: 0.05,
      face: (s, t) => [0.7 * (s - 0.5), 0.04 * Math.sin(3 * s + 2 * t) - 0.03, (PITCH - 0.06) * (0.5 - t)],
    }),
  );

/** Each has sprung from its seat, and more so toward the break. */
export const deckSeats = (damage: Damage): Placement[] =>
  times(2 * (damage.bays - damage.spared), (at) => {
    const [bay, sprung] = [damage.spared + (at >> 1), 0.06 + 0.022 * at];
    return {
      position: [at % 2 ? 0.38 : -0.38, DECK - 0.05, bayMiddle(bay)],
      normal: [sprung * variation(damage, 20, at), 1, sprung * variation(damage, 21, at)],
      turn: 180 * (at % 3) + 6 * variation(damage, 22, at),
    };
  });

/** The main, which follows a shoulder for as long as that has ribs, and then is bent clear. */
export function main(kit: HardKit, damage: Damage): Piece {
  const facet = FACET.upperLeft;
  const parted = damage.gaps.findIndex((gap, bay) => gap.length > 0 || bay === damage.bays - 1);
  const at = (out: number, z: number): Vec3 => onFacet(facet, out, z, 0.32).position;
  const out = RIB.out + RIB.depth / 2 + 0.055;
  const last = Math.min(ribZ(parted - 1), -PITCH);
  const seats = times(Math.round(-last / PITCH), (bay) => at(out, ribZ(bay)));
  const path = [at(WALL / 2, -0.3), at(out, -0.3), ...seats, at(out, last - 0.4), at(out + 0.5, last - 0.95)];
  const radius = 0.07;
  const line = roundPath(path, 0.2, kit.isNear ? 3 : 1);
  // The broken end turns in on itself, to show its bore.
  const [before, tip] = line.slice(-2);
  const sides = graded(kit, 10, 14);
  const mouth = turned(
    kit,
    [radius, -0.03, 1.12 * radius, 0.02, 0.75 * radius, 0.02, TRIM, 0.6 * radius, 0.005, 0, 0.003],
    { sides },
  );
  return steel(
    kit.group(
      kit.sweep(line, { radius, sides, ends: 'open' }),
      mouth.place({ position: tip, normal: vec.direction(before, tip) }),
    ),
  );
}

/** From each bared rib, one cable slung from the rib before, and one that has dropped to the deck. */
export function cables(kit: HardKit, damage: Damage): Piece[] {
  const hang = (from: Vec3, to: Vec3, sag: number, radius: number): Piece => {
    const path = shares(graded(kit, 9, 14)).map((share): Vec3 => {
      const drop = from[1] - to[1] > 1 ? smoothstep(-0.8, 0.8, share) * 2 - 1 : share;
      return [
        mix(from[0], to[0], share * share),
        mix(from[1], to[1], drop) - 4 * sag * share * (1 - share),
        mix(from[2], to[2], share),
      ];
    });
    const cable = kit.sweep(path, { radius, sides: 7, ends: 'open' });
    return radius < 0.025 ? accent(cable) : cable.surface('rubber');
  };
  return times(damage.bays - 1, (at) => at + 1)
    .flatMap((bay) => {
      const facet = [FACET.upperRight, FACET.roof, FACET.upperLeft].find(
        (upper) => plateAt(damage, bay, upper)?.state === 'gone' && !damage.gaps[bay - 1].includes(upper),
      );
      if (facet === undefined) return [];
      const hook = (rib: number, along: number): Vec3 => onFacet(facet, RIB.out, ribZ(rib), along).position;
      const fallen = hang(
        hook(bay - 1, 0.3),
        [0.45 * variation(damage, 30, bay), FLOOR - 0.12, bayMiddle(bay) - 0.3],
        0,
        0.03,
      );
      if (damage.gaps[bay].includes(facet)) return [fallen];
      return [fallen, hang(hook(bay - 1, 0.6), hook(bay, 0.5), 0.65 + 0.25 * variation(damage, 31, bay), 0.024)];
    })
    .slice(0, 4);
}
