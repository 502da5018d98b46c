// The inside of a passage, as a right half: deck plates, a dark dado, pale panels that the lamps light, and pipes overhead.

import { type Placement, smoothstep, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, brass, lit, type Piece, steel, trim } from '../finish.js';
import type { HardKit } from '../forms.js';
import { panelLine, rivets } from '../seams.js';
import { pipe, striplight } from './hardware.js';
import { pad } from './moulding.js';
import { type Span, strake } from './plating.js';
import { affords, FIRST_EXTRAS, graded } from './quality.js';
import {
  type AddPart,
  AXIS,
  CEILING,
  DECK,
  FACET,
  HALF_WIDTH,
  hullHalf,
  SIDE,
  strakesOf,
  underFacet,
} from './section.js';
import { lined, treaded, warm } from './surfaces.js';

/** Brightest beside the lamps on the shoulders. */
export const lamplit = (shape: Piece): Piece =>
  lined(shape).each((vertex) => {
    vertex.growth = 0.2 + 0.68 * smoothstep(1, 2.7, vertex.y) - 0.45 * smoothstep(2.75, CEILING, vertex.y);
  });

/** All but the flat of the side wall. */
export function liningStrakes(kit: HardKit, span: Span): Piece {
  const [low, high] = strakesOf(hullHalf(kit, 0, DECK));
  const facingIn = (points: readonly Vec2[]): Piece => strake(kit, points.toReversed().flat(), span);
  const cove = (low.length + 1) / 2;
  const [drain, tray]: Vec2[] = [
    [0.18, DECK],
    [0.22, CEILING],
  ];
  return kit.group(
    trim(facingIn([low[0], drain])),
    treaded(facingIn([drain, low[1]])),
    trim(facingIn(low.slice(1, cove))),
    lamplit(facingIn(low.slice(cove - 1))),
    lamplit(facingIn([...high.slice(0, -1), tray])),
    trim(facingIn([tray, high[high.length - 1]])),
  );
}

/** A plain side wall, outside or, with a stripe along its middle, in. */
export function sideStrake(kit: HardKit, out: number, span: Span): Piece {
  const band = (from: number, to: number): Piece =>
    strake(kit, [HALF_WIDTH + out, AXIS + from, HALF_WIDTH + out, AXIS + to], span);
  if (out) return band(-SIDE / 2, SIDE / 2);
  return kit.group(lamplit(band(-SIDE / 2, -0.06)), accent(band(-0.06, 0.06)), lamplit(band(0.06, SIDE / 2))).flip();
}

/** A lamp on the shoulder of each half, and a guide light by its deck, about `length` long and centred on `z`. */
export function addCabinLamps(
  kit: HardKit,
  add: AddPart,
  name: string,
  [length, z]: Vec2,
  copies: readonly Placement[],
): void {
  add(`${name}-lamps`, striplight(kit, 0.15, length).place(underFacet(FACET.upperRight, 0, z, 0.52)), { copies });
  const guide = striplight(kit, 0.05, 0.7 * length, lit).place(underFacet(FACET.lowerRight, 0, z, 0.56));
  if (affords(kit, FIRST_EXTRAS)) add(`${name}-guide-lights`, guide, { copies });
}

/** A bare panel of light in the place of a cabin's lamp, for a third of its triangles. */
export const plainLamp = (kit: HardKit, length: number): Piece =>
  warm(pad(kit, 0.12, length, 0.03, 0)).place(underFacet(FACET.upperRight, 0, 0, 0.52));

/** The joints between the lining's panels, and their screws. */
export function liningEngraving(kit: HardKit, span: Span): Piece[] {
  const line = (facet: number, along: number, width: number): Piece => {
    const {
      position: [x, y],
      normal = vec.UP,
    } = underFacet(facet, 0, 0, along);
    const [from, to] = span(x);
    return panelLine(
      kit,
      [
        [x, y, from],
        [x, y, to],
      ],
      normal,
      width,
    );
  };
  const screws = (facet: number, along: number): Piece[] => {
    const {
      position: [x, y],
      normal = vec.UP,
    } = underFacet(facet, 0, 0, along);
    const [from, to] = span(x);
    return rivets(
      kit,
      [
        [x, y, from + 0.13],
        [x, y, to - 0.13],
      ],
      normal,
      0.014,
      0.14,
    ).map(steel);
  };
  return [
    line(FACET.lowerRight, 0.45, 0.014),
    line(FACET.upperRight, 0.2, 0.014),
    line(FACET.upperRight, 0.8, 0.014),
    ...screws(FACET.upperRight, 0.25),
    ...screws(FACET.upperRight, 0.75),
  ];
}

/** Two pipes under the ceiling and one along the wall, whose ends lie in the ribs. */
export function conduits(kit: HardKit, span: Span): Piece {
  const run = (x: number, radius: number): Piece => {
    const [from, to] = span(x).map((z): Vec3 => [x, CEILING - 0.6 * radius, z]);
    return kit.rod(from, to, radius, graded(kit, 6, 10));
  };
  const [from, to] = span(HALF_WIDTH).map((z): Vec3 => [HALF_WIDTH - 0.035, AXIS + SIDE / 2 + 0.06, z]);
  return kit.group(steel(run(0.1, 0.032)), accent(run(0.21, 0.024)), brass(kit.rod(from, to, 0.017, 6)));
}

/** Where a handrail runs, and the foot that it turns into at each end. */
export const HANDRAIL = { x: HALF_WIDTH - 0.115, y: 1.26 };

export const handrail = (kit: HardKit, path: readonly Vec3[]): Piece => accent(pipe(kit, path, 0.021, 0.08));

export function straightHandrail(kit: HardKit, length: number): Piece {
  const at = (x: number, end: number): Vec3 => [x, HANDRAIL.y, (end * length) / 2];
  return handrail(kit, [at(HALF_WIDTH + 0.02, -1), at(HANDRAIL.x, -1), at(HANDRAIL.x, 1), at(HALF_WIDTH + 0.02, 1)]);
}

/** It holds the rail off a rib. */
export const railBracket = (kit: HardKit): Piece =>
  steel(kit.rod([HANDRAIL.x, HANDRAIL.y, 0], [HALF_WIDTH - 0.04, HANDRAIL.y - 0.03, 0], 0.014, 6));
