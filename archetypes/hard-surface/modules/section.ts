// The cross-section that every module shares: an octagon about +Z, with a deck across its bottom.

import { hypot, mix, type Placement, roundPath, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import type { Piece } from '../finish.js';
import { bothHalves, type HardKit } from '../forms.js';
import { graded } from './quality.js';

/** As `kit.part`, for one shape. A bend or a wreck passes one that deforms what it is given. */
export type AddPart = (name: string, shape: Piece, options?: Parameters<HardKit['part']>[2]) => void;

/** The side of a grid cell. */
export const CELL = 4;
/** Heights over the ground. */
export const AXIS = 1.7;
export const FLOOR = 0.65;
export const WALL = 0.12;
/** Of the inside. */
export const HALF_WIDTH = 1.15;
export const HALF_HEIGHT = 1.25;
const CHAMFER = 0.62;
export const CEILING = AXIS + HALF_HEIGHT;
export const ROOF = CEILING + WALL;
/** The deck plates lie just under the thresholds. */
export const DECK = FLOOR - 0.008;
/** The radius of the inner wall's corners. */
const FILLET = 0.3;
/** The height of the flat of a side wall, inside and out. */
export const SIDE = 2 * (HALF_HEIGHT - CHAMFER - 0.414 * FILLET);
/** How far behind its socket a hull ends, inside the flange's collar. */
export const END = 0.2;

/** About the depth of a rib's shadow. The default would darken the whole inside. */
export const OCCLUSION_REACH = 0.35;

/** A facet runs from the corner of its number to the next. */
export const FACET = { lowerRight: 0, right: 1, upperRight: 2, roof: 3, upperLeft: 4, left: 5, lowerLeft: 6, keel: 7 };

/** The octagon `out` metres outside the inner wall, counter-clockwise from the bottom right. */
export function skin(out: number): Vec2[] {
  const [x, y, cut] = [HALF_WIDTH + out, HALF_HEIGHT + out, CHAMFER + 0.586 * out];
  return bothHalves([x - cut, AXIS - y], [x, AXIS - y + cut], [x, AXIS + y - cut], [x - cut, AXIS + y]);
}

/** The same, cut off at a floor. */
export const bore = (out: number, floor = FLOOR): Vec2[] =>
  skin(out).map(([x, y]) => (y < floor ? [x + Math.sign(x) * (floor - y), floor] : [x, y]));

/** The right half of an octagon, from the middle of its keel to the middle of its roof. */
export const halfOf = (outline: readonly Vec2[]): Vec2[] => [
  [0, outline[0][1]],
  ...outline.slice(0, 4),
  [0, outline[3][1]],
];

/** The same with rounded corners. It has as many points at any radius. */
export const filleted = (kit: HardKit, outline: readonly Vec2[], radius: number): Vec2[] =>
  roundPath(ring(halfOf(outline), 0), radius, graded(kit, 2, 4)).map(([x, y]) => [x, y]);

/** Half of the hull as it is built, `out` from the inner wall, and cut off at a floor if it is given one. */
export const hullHalf = (kit: HardKit, out: number, floor = 0): Vec2[] => filleted(kit, bore(out, floor), FILLET + out);

/** What lies below the side wall's flat, and what lies above it. */
export const strakesOf = (half: readonly Vec2[]): Vec2[][] => [
  half.slice(0, half.length / 2),
  half.slice(half.length / 2),
];

export const ring = (outline: readonly Vec2[], z: number): Vec3[] => outline.map(([x, y]) => [x, y, z]);

/** A ring that closes a tube to a point on the axis. */
export const pole = (like: readonly unknown[], z: number): Vec3[] => like.map(() => [0, AXIS, z]);

/** An open skin over counter-clockwise rings. It faces out where they advance along +Z, and in where they come back. */
export const tube = (kit: HardKit, rings: readonly (readonly Vec3[])[], faceted = true): Piece =>
  kit.sheet(rings, { wrap: true, faceted });

/** A point `along` a facet of `skin(out)`. A shape placed there keeps its Z along the module. */
export function onFacet(
  facet: number,
  out: number,
  z = 0,
  along = 0.5,
): Required<Pick<Placement, 'position' | 'normal'>> {
  const outline = skin(out);
  const [[fromX, fromY], [toX, toY]] = [outline[facet], outline[(facet + 1) % 8]];
  const width = facetWidth(facet, out);
  return {
    position: [mix(fromX, toX, along), mix(fromY, toY, along), z],
    normal: [(toY - fromY) / width, (fromX - toX) / width, 0],
  };
}

/** The same, facing into the module. */
export function underFacet(facet: number, out: number, z = 0, along = 0.5): Placement {
  const { position, normal } = onFacet(facet, out, z, along);
  return { position, normal: [-normal[0], -normal[1], 0] };
}

export function facetWidth(facet: number, out: number): number {
  const outline = skin(out);
  const [x, y] = [0, 1].map((axis) => outline[(facet + 1) % 8][axis] - outline[facet][axis]);
  return hypot(x, y);
}
