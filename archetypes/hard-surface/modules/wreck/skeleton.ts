// What outlasts a hull's skin: its ribs, stringers and deck, and the pipe and cables that hang from them.
import {
  clamp,
  mix,
  noise,
  rectangle,
  roundPath,
  smoothstep,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../../../src/authoring/index.js';
import { type Piece, trim } from '../../finish.js';
import { sidesOf } from '../../fittings.js';
import { type HardKit, spaced } from '../../forms.js';
import { AXIS, FACET, FLOOR, onFacet, PAN, skin, WALL } from '../section.js';
import { bayMiddle, type Damage, PITCH, plateAt } from './damage.js';

/** A rib's section: its middle lies `out` from the inner wall. */
export const RIB = { out: 0.08, depth: 0.27, width: 0.13 };
const ribZ = (bay: number): number => -(bay + 1) * PITCH;

/** About -1 to 1, and the same at every level. */
const variation = ({ seed }: Damage, what: number, which: number): number =>
  clamp(1.8 * noise(what * 7.31 + 0.37, which * 3.17 + 0.41, 0.29, seed), -1, 1);

/** The line of the rib behind a bay. A broken one runs from one stump round the keel to the other. */
function ribLine(damage: Damage, bay: number, shares: readonly number[]): Vec3[] {
  const gap = damage.gaps[bay];
  const first = gap.length ? gap[gap.length - 1] + 1 : FACET.keel;
  const held = times(8 - gap.length, (at) => (first + at) % 8).flatMap((facet) =>
    shares.map((along) => onFacet(facet, RIB.out, ribZ(bay), along).position),
  );
  if (!gap.length) return held;
  const outward = damage.event === 'crush' ? -1 : 1;
  const stump = (facet: number, root: number): Vec3[] =>
    (shares.length > 1 ? [0.12, 0.28, 0.44] : [0.44]).map((share) => {
      const bend = (share / 0.44) * (share / 0.44);
      const out = RIB.out + outward * bend * (0.3 + 0.12 * variation(damage, bay, root));
      const { position, normal } = onFacet(facet, RIB.out, ribZ(bay), Math.abs(root - share));
      const [x, y] = vec.along(position, normal, out - RIB.out);
      return [x, y, position[2] - bend * (0.12 + 0.22 * variation(damage, bay, root + 2))];
    });
  const corner = shares.length > 1 ? [] : [onFacet(gap[0], RIB.out, ribZ(bay), 0).position];
  return [...stump(gap[gap.length - 1], 1).reverse(), ...held, ...corner, ...stump(gap[0], 0)];
}

export function bareRib(kit: HardKit, line: readonly Vec3[], isBroken = false): Piece {
  // A stump is drawn out to a neck before it parts.
  const radius = line.map((_, at) => (isBroken && (at === 0 || at === line.length - 1) ? 0.55 : 1));
  const options = { section: rectangle(RIB.width, RIB.depth), seam: vec.BACK, radius, faceted: true };
  return trim(kit.sweep(line, { ...options, ends: isBroken ? 'flat' : 'loop' }));
}

export function ribs(kit: HardKit, damage: Damage): Piece[] {
  const shares = kit.byTier([0], [0.1, 0.9], [0.1, 0.5, 0.9]);
  return damage.gaps.map((gap, bay) => bareRib(kit, ribLine(damage, bay, shares), gap.length > 0));
}

/** Bars along the octagon's corners, wherever both plates beside one have gone. Some reach the next rib. */
export function stringers(kit: HardKit, damage: Damage): Piece[] {
  const hasRib = (bay: number, corner: number): boolean =>
    ![corner, corner - 1].every((facet) => damage.gaps[bay]?.includes(facet));
  return times((damage.bays + 1) * 8, (at) => [Math.floor(at / 8), at % 8]).flatMap(([bay, corner]) => {
    const isBare = [corner, corner + 7].every((facet) => (plateAt(damage, bay, facet)?.state ?? 'gone') !== 'whole');
    const isOpen = [corner, corner + 7].some((facet) => (plateAt(damage, bay, facet)?.state ?? 'gone') === 'gone');
    if (!isBare || !isOpen || !hasRib(bay - 1, corner)) return [];
    const [x, y] = skin(0.04)[corner];
    const luck = variation(damage, 10 + bay, corner);
    const isWhole = bay < damage.bays && hasRib(bay, corner) && luck > 0;
    const [length, bend] = isWhole
      ? [PITCH, 0]
      : [0.55 + 0.2 * luck, (damage.event === 'crush' ? -0.14 : 0.17) * (1 + 0.6 * luck)];
    const path = (kit.isNear ? [0, 0.35, 0.7, 1] : [0, 0.5, 1]).map(
      (share): Vec3 => [
        x * (1 + bend * share * share),
        y + Math.max(-0.2, y - AXIS) * bend * share * share,
        ribZ(bay - 1) - share * length,
      ],
    );
    return [trim(kit.sweep(path, { section: rectangle(0.075, 0.075), seam: vec.UP, faceted: true }))];
  });
}

/** The pan, and the grating's bars, which run on past it by unequal lengths. */
export function deck(kit: HardKit, damage: Damage): Piece {
  const end = ribZ(damage.bays - 1);
  const stations = (x: number, y: number): Vec3[] =>
    (kit.isNear ? times(damage.bays + 1, (at) => at * -PITCH) : [0, end]).map((z) => [x, y, z]);
  const along = (path: readonly Vec3[], section: readonly Vec2[]): Piece =>
    kit.sweep(path, { section, seam: vec.RIGHT, faceted: true });
  const pan = along(stations(0, PAN - 0.075), rectangle(1.2, 0.14));
  if (kit.isFar) return pan;
  const bars = spaced(7, 0.178).map((x, at) => {
    const [reach, lift] = [0.45 + 0.3 * variation(damage, 20, at), 0.06 + 0.16 * variation(damage, 21, at)];
    const y = FLOOR - 0.034;
    const tip: Vec3[] = [
      [x, y + 0.25 * lift, end - 0.55 * reach],
      [x * 1.1, y + lift, end - reach],
    ];
    return along([...stations(x, y), ...tip], rectangle(0.11, 0.056));
  });
  return kit.group(pan.surface('rubber'), kit.group(...bars).surface('metal'));
}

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
  const tube = kit.sweep(line, { radius, sides: sidesOf(kit, 12) });
  const bore = kit.rod(vec.lerp(before, tip, 0.95), vec.lerp(before, tip, 1.005), 0.7 * radius, 8, 'flat');
  return kit.group(tube.surface('metal'), ...(kit.isNear ? [bore.surface('rubber')] : []));
}

/** From each bared rib, one cable slung from the rib before, and one that has dropped to the deck. */
export function cables(kit: HardKit, damage: Damage): Piece[] {
  const hang = (from: Vec3, to: Vec3, sag: number, radius: number): Piece => {
    const path = times(11, (at): Vec3 => {
      const share = at / 10;
      const drop = from[1] - to[1] > 1 ? smoothstep(-0.8, 0.8, share) * 2 - 1 : share;
      return [
        mix(from[0], to[0], share * share),
        mix(from[1], to[1], drop) - 4 * sag * share * (1 - share),
        mix(from[2], to[2], share),
      ];
    });
    return kit.sweep(path, { radius, sides: 8, ends: 'open' }).surface('rubber');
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
        [0.45 * variation(damage, 30, bay), FLOOR - 0.04, bayMiddle(bay) - 0.3],
        0,
        0.03,
      );
      if (damage.gaps[bay].includes(facet)) return [fallen];
      return [fallen, hang(hook(bay - 1, 0.6), hook(bay, 0.5), 0.65 + 0.25 * variation(damage, 31, bay), 0.024)];
    })
    .slice(0, 5);
}
