// The skin of a hull and its ring frames, built as right halves. Halves share their place on the page, so each comes in
// a few variants that weather differently, and these are dealt out and turned end for end.
import { type Placement, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import { BOTH_SIDES, type HardKit } from '../forms.js';
import { panelLine, rivets, weldBead } from '../seams.js';
import { reversed } from './frames.js';
import { addEngraving, anode } from './hardware.js';
import { ACCENT, mould, PAINT, type Profile, pad, roundedBox, TRIM } from './moulding.js';
import { affords, FIRST_EXTRAS } from './quality.js';
import {
  type AddPart,
  AXIS,
  DECK,
  FACET,
  HALF_WIDTH,
  hullHalf,
  onFacet,
  ring,
  SIDE,
  skin,
  strakesOf,
  tube,
  WALL,
} from './section.js';
import { awash } from './surfaces.js';

/** Where a strake starts and ends along Z, at a distance from the axis. */
export type Span = (x: number) => Vec2;

export const evenSpan =
  (length: number): Span =>
  () => [-length / 2, length / 2];

/** A profile of (x, y), drawn along Z. It faces out of the hull if the profile runs counter-clockwise. */
export const strake = (kit: HardKit, profile: Profile, span: Span, isWide = false): Piece =>
  mould(kit, profile, (x, y) => {
    const [from, to] = span(x);
    // Its ends are buried, so at LOD0 a wide one has a middle row to carry its masks.
    return (kit.isNear && isWide ? [to, (from + to) / 2, from] : [to, from]).map((z) => [x, y, z]);
  });

/** The belly is dark below its boot line, and the shoulder has the livery's stripe. */
export function outerStrakes(kit: HardKit, span: Span): Piece[] {
  const [belly, back] = strakesOf(hullHalf(kit, WALL));
  const arc = (belly.length - 1) / 2;
  const [[bootX, bootY], [stripeX, stripeY]] = [
    onFacet(FACET.lowerRight, WALL, 0, 0.6).position,
    onFacet(FACET.upperRight, WALL, 0, 0.2).position,
  ];
  return [
    [TRIM, ...belly.slice(0, arc + 1).flat(), bootX, bootY, PAINT, ...belly.slice(arc + 1).flat()],
    [ACCENT, ...back.slice(0, arc).flat(), stripeX, stripeY, PAINT, ...back.slice(arc).flat()],
  ].map((profile) => awash(strake(kit, profile, span, true)));
}

/** The half-round bar that covers the joint above a side wall, or below it. */
export function rubbingStrake(kit: HardKit, side: number, span: Span): Piece {
  const [x, y] = [HALF_WIDTH + WALL, AXIS + (side * SIDE) / 2];
  return strake(
    kit,
    [TRIM, x - 0.008, y - 0.03, x + 0.016, y - 0.012, x + 0.016, y + 0.012, x - 0.008, y + 0.03],
    span,
  );
}

/** Deals the places out among `count` variants, so that no two neighbours look alike. */
export function dealt(places: readonly Placement[], count: number, from: number, canReverse = true): Placement[][] {
  const hands: Placement[][] = Array.from({ length: count }, () => []);
  const isPaired = places.some(({ mirrored }) => mirrored);
  places.forEach((place, at) => {
    const hand = hands[(from + (isPaired ? (at >> 1) + (at & 1) : at)) % count];
    hand.push(canReverse && hand.length % 4 > 1 ? reversed(place) : place);
  });
  return hands;
}

/** What each variant of a shoulder carries, lying on it. `length` is what shows between two ribs. */
const SHOULDERS: readonly ((kit: HardKit, length: number) => Piece[])[] = [
  (kit, length) => [pad(kit, 0.42, length - 0.16, 0.018, 0.07)],
  (kit, length) => [anode(kit, 0.45 * length).move(0.1, 0, 0), anode(kit, 0.45 * length).move(-0.1, 0, 0)],
  (kit, length) =>
    [trim(pad(kit, 0.36, 0.34, 0.014, 0.07)), accent(pad(kit, 0.29, 0.27, 0.034, 0.065))].map((piece) =>
      piece.move(0, 0, 0.12 * length),
    ),
];

const onShoulder = (piece: Piece): Piece => piece.place(onFacet(FACET.upperRight, WALL, 0, 0.53));

/** Rivets beside each rib, a weld along the roof's edge, and a line round each plate. */
export function strakeEngraving(kit: HardKit, span: Span): Piece[] {
  const at = (facet: number, along: number, end: number): Required<Pick<Placement, 'position' | 'normal'>> => {
    const { position, normal } = onFacet(facet, WALL, 0, along);
    const z = span(position[0])[(end + 1) / 2] - end * 0.075;
    return { position: [position[0], position[1], z], normal };
  };
  const rows = BOTH_SIDES.flatMap((end) =>
    [
      [FACET.lowerRight, 0.24, 0.78],
      [FACET.upperRight, 0.24, 0.78],
      [FACET.roof, 0.19, 0.46],
    ].flatMap(([facet, from, to]) =>
      rivets(kit, [at(facet, from, end).position, at(facet, to, end).position], at(facet, to, end).normal, 0.015, 0.1),
    ),
  );
  const along = (facet: number, share: number): Vec3[] =>
    BOTH_SIDES.map((end) => vec.along(at(facet, share, end).position, vec.FRONT, 0.06 * end));
  return [
    ...rows,
    weldBead(kit, along(FACET.roof, 0.165), 0.024),
    panelLine(kit, along(FACET.upperRight, 0.81), onFacet(FACET.upperRight, 0).normal, 0.014),
  ];
}

function shoulderEngraving(kit: HardKit, variant: number, length: number): Piece[] {
  const corners = (width: number, long: number, y: number, z = 0): Placement[] =>
    roundedBox(width, long, 0, 1)
      .filter((_, at) => at % 2)
      .map(([x, along]) => ({ position: [x, y, along + z] }));
  const places = [corners(0.29, length - 0.29, 0.018), [], corners(0.16, 0.14, 0.034, 0.12 * length)][variant];
  return places.map((place) => onShoulder(steel(bolt(kit, 0.018)).place(place)));
}

/** The skin of each half bay but for its side wall. `deal` is the first one's variant; without it, all are alike. */
export function addPlating(
  kit: HardKit,
  add: AddPart,
  length: number,
  halves: readonly Placement[],
  deal?: number,
): void {
  const span = evenSpan(length);
  const [belly, back] = outerStrakes(kit, span);
  (deal === undefined ? [halves] : dealt(halves, SHOULDERS.length, deal)).forEach((copies, variant) => {
    const bars = BOTH_SIDES.map((side) => rubbingStrake(kit, side, span));
    add(`plating-${variant}`, kit.group(belly, back, ...bars), { copies });
    if (affords(kit, FIRST_EXTRAS))
      add(`shoulders-${variant}`, onShoulder(kit.group(...SHOULDERS[variant](kit, length))), { copies });
    const engraving = (): Piece[] => [...strakeEngraving(kit, span), ...shoulderEngraving(kit, variant, length)];
    addEngraving(kit, add, `plating-${variant}`, engraving, copies);
  });
}

/** Half of each rib's outside, as (out, z) from its root to its crown. */
const RIB_STYLES = {
  box: [0.1, 0.085, 0.225, 0.06],
  tapered: [0.1, 0.11, 0.245, 0.03],
  ridged: [0.1, 0.095, 0.19, 0.08, 0.24, 0.018],
};
export type RibStyle = keyof typeof RIB_STYLES;
export const RIB_CHOICES = Object.keys(RIB_STYLES) as RibStyle[];

/** Half of a ring frame's outside. */
export function outerRib(kit: HardKit, style: RibStyle): Piece {
  const pairs = RIB_STYLES[style].flatMap((out, at, all): Vec2[] => (at % 2 ? [] : [[out, all[at + 1]]]));
  const profile = [...pairs.flatMap(([out, z]) => [out, -z]), ...pairs.toReversed().flat()];
  return awash(mould(kit, [TRIM, ...profile], (out, z) => ring(hullHalf(kit, out), z), { round: 0.016 }));
}

/** Half of what shows of it from within. It crosses the deck as a low threshold. */
export const innerRib = (kit: HardKit): Piece =>
  mould(
    kit,
    [TRIM, 0.02, 0.1, -0.06, 0.05, -0.06, -0.05, 0.02, -0.1],
    (out, z) => ring(hullHalf(kit, out, DECK - 0.002 - 0.14 * out), z),
    { wear: 0.3 },
  );

/** A whole rib at LOD2. */
export const coarseRib = (kit: HardKit): Piece =>
  tube(kit, [ring(skin(0.09), -0.1), ring(skin(0.22), -0.05), ring(skin(0.22), 0.05), ring(skin(0.09), 0.1)]);

/** Bolts along the crown of a rib, which may have been stretched along X to lie on a mitre. */
export function ribEngraving(kit: HardKit, style: RibStyle, stretch = 1): Piece[] {
  const crown = RIB_STYLES[style][RIB_STYLES[style].length - 2];
  const places = [FACET.lowerRight, FACET.right, FACET.upperRight].flatMap((facet) =>
    [0.26, 0.42, 0.58, 0.74].map((along) => onFacet(facet, crown, 0, along)),
  );
  return places.map(({ position: [x, y, z], normal }) =>
    steel(bolt(kit, 0.019)).place({ position: [x * stretch, y, z], normal }),
  );
}
