// Shapes whose edges are rounded in their own profile. A module's bevel is some 5 cm wide, which only an edge of 25 cm
// has room for. Each of these is one smooth sheet, so the engine finds nothing on it to bevel.

import { circle, hypot, mix, radians, shares, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import type { Piece } from '../finish.js';
import type { HardKit } from '../forms.js';
import { graded, sidesAt } from './quality.js';

/** The mask that picks a surface's colour. */
export interface Coat {
  readonly alpha: number;
}

export const PAINT: Coat = { alpha: 0 };
export const ACCENT: Coat = { alpha: 0.5 };
export const TRIM: Coat = { alpha: 1 };

/** Pairs of numbers, with the outside to the right of their way. A coat holds from the point before it. */
export type Profile = readonly (number | Coat)[];

export interface Edging {
  /** The radius of the profile's corners. */
  readonly round?: number;
  /** How hard its convex corners have been struck, from 0 to 1. */
  readonly wear?: number;
}

interface Row {
  readonly point: Vec2;
  readonly coat: Coat;
  readonly red: number;
}

function knotsOf(profile: Profile): Row[] {
  const knots: Row[] = [];
  let coat = PAINT;
  for (let at = 0; at < profile.length; at++) {
    const [step, next] = [profile[at], profile[at + 1]];
    if (typeof step !== 'number') {
      coat = step;
      if (knots.length) knots[knots.length - 1] = { ...knots[knots.length - 1], coat };
    } else if (typeof next === 'number') {
      knots.push({ point: [step, next], coat, red: 0 });
      at++;
    }
  }
  return knots;
}

/** How far chips spread from an edge in the maps' source. */
const FEATHER = 0.03;

function facetsFor(kit: HardKit, turn: number): number {
  if (kit.tier === 'source') return turn > radians(25) ? 3 : 0;
  return kit.isFar || turn < radians(62) ? 0 : turn > radians(125) ? 2 : 1;
}

/** One corner, rounded. Two rows at one point weld into one, and leave a sharp border in the masks. */
function eased(kit: HardKit, before: Row, knot: Row, after: Row, { round = 0.012, wear = 0.85 }: Edging): Row[] {
  const { point, coat } = knot;
  const [back, ahead] = [before, after].map((other): Vec2 => [other.point[0] - point[0], other.point[1] - point[1]]);
  const [behind, beyond] = [hypot(...back), hypot(...ahead)];
  const turn = Math.atan2(back[1] * ahead[0] - back[0] * ahead[1], -back[0] * ahead[0] - back[1] * ahead[1]);
  const facets = facetsFor(kit, Math.abs(turn));
  const at = (toBack: number, toAhead: number): Vec2 => [
    point[0] + (back[0] * toBack) / behind + (ahead[0] * toAhead) / beyond,
    point[1] + (back[1] * toBack) / behind + (ahead[1] * toAhead) / beyond,
  ];
  if (!facets) return before.coat === coat ? [knot] : [{ ...knot, coat: before.coat }, knot];
  const cut = Math.min(round, 0.35 * behind, 0.35 * beyond);
  const red = turn > 0 ? wear : 0;
  const arc = shares(facets).map((t): Row => ({ point: at(cut * (1 - t) * (1 - t), cut * t * t), coat, red }));
  if (!red && before.coat === coat) return arc;
  const spread = (length: number): number => (facets > 2 ? Math.min(cut + FEATHER, 0.48 * length) : cut);
  return [
    { point: at(spread(behind), 0), coat: before.coat, red: 0 },
    ...(before.coat === coat || facets < 3 ? [] : [{ ...arc[0], coat: before.coat }]),
    ...arc,
    { point: at(0, spread(beyond)), coat, red: 0 },
  ];
}

function rowsOf(kit: HardKit, profile: Profile, edging: Edging): Row[] {
  const knots = knotsOf(profile);
  return knots.flatMap((knot, at) =>
    at && at < knots.length - 1 ? eased(kit, knots[at - 1], knot, knots[at + 1], edging) : [knot],
  );
}

function skinned(
  kit: HardKit,
  rows: Row[],
  rings: readonly (readonly Vec3[])[],
  wrap: boolean,
  flat?: Vec2[][],
): Piece {
  const points = rings[0].length;
  return kit.grid({
    columns: wrap ? points : points - 1,
    rows: rows.length - 1,
    wrap,
    faceted: kit.isFar,
    point(vertex) {
      const { coat, red } = rows[vertex.row];
      vertex.moveTo(rings[vertex.row][vertex.column % points]);
      vertex.alpha = coat.alpha;
      vertex.red = red;
      if (!flat) return;
      vertex.u = flat[vertex.row][vertex.column % points][0];
      vertex.v = flat[vertex.row][vertex.column % points][1];
    },
  });
}

/** A sheet through the line that `lineAt` gives for each point of the profile. */
export function mould(
  kit: HardKit,
  profile: Profile,
  lineAt: (a: number, b: number) => readonly Vec3[],
  options: Edging & { readonly wrap?: boolean } = {},
): Piece {
  const rows = rowsOf(kit, profile, options);
  return skinned(
    kit,
    rows,
    rows.map(({ point }) => lineAt(...point)),
    options.wrap ?? false,
  );
}

/** Counter-clockwise, `out` metres larger all round. Its +y is up when the part is stood on a wall. */
export type Outline = (out: number) => Vec2[];

/** It has as many points at any radius, down to none, so any two of these can be joined. */
export function roundedBox(width: number, height: number, corner: number, steps: number): Vec2[] {
  const radius = Math.max(0, Math.min(corner, width / 2, height / 2));
  return [0, 1, 2, 3].flatMap((quarter) =>
    shares(steps).map((share): Vec2 => {
      const angle = ((quarter + share) * Math.PI) / 2;
      return [
        (quarter % 3 ? -1 : 1) * (width / 2 - radius) + radius * Math.cos(angle),
        (quarter < 2 ? 1 : -1) * (height / 2 - radius) + radius * Math.sin(angle),
      ];
    }),
  );
}

export const boxOutline =
  (width: number, height: number, corner: number, steps: number): Outline =>
  (out) =>
    roundedBox(width + 2 * out, height + 2 * out, corner + out, steps);

/** The right half of a `roundedBox`, from the bottom up. */
export function rightHalf(points: readonly Vec2[]): Vec2[] {
  const side = [...points.slice(0.75 * points.length), ...points.slice(0, 0.25 * points.length)];
  return [[0, side[0][1]], ...side, [0, side[side.length - 1][1]]];
}

const lying = (outline: readonly Vec2[], y: number): Vec3[] => outline.map(([x, up]) => [x, y, -up]);

/** An outline through a profile of (out, y), lying on the ground as a fitting does. With `isHalf` it is not closed. */
export function relief(
  kit: HardKit,
  outline: Outline,
  profile: Profile,
  options: Edging & { readonly isHalf?: boolean } = {},
): Piece {
  const rows = rowsOf(kit, profile, options);
  // Its coordinates are those of the blank that it was pressed from.
  let out = rows[rows.length - 1].point[0];
  const blank = rows.toReversed().map(({ point }, at, inward) => {
    const [lastOut, lastY] = inward[Math.max(0, at - 1)].point;
    out += hypot(point[0] - lastOut, point[1] - lastY);
    return outline(out);
  });
  const rings = rows.map(({ point: [offset, y] }) => lying(outline(offset), y));
  return skinned(kit, rows, rings, !options.isHalf, blank.reverse());
}

/** The flat between an outline and a hole with as many points, facing up. */
export function pierced(kit: HardKit, outer: readonly Vec2[], hole: readonly Vec2[], y: number, isHalf = false): Piece {
  const rings = [outer, hole].map((outline) => lying(outline, y));
  return skinned(kit, knotsOf([0, 0, 0, 0]), rings, !isHalf, [[...outer], [...hole]]);
}

/** A profile of (radius, y), turned about +Y. */
export function turned(kit: HardKit, profile: Profile, options: Edging & { readonly sides?: number } = {}): Piece {
  const points = knotsOf(profile).map(({ point }) => point);
  const [radii, heights] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const widest = Math.max(...radii);
  const { sides = sidesAt(kit, widest) } = options;
  const outline: Outline = (radius) => circle(radius, sides);
  const isSquat = Math.max(...heights) - Math.min(...heights) < widest && radii[0] > radii[radii.length - 1];
  if (isSquat) return relief(kit, outline, profile, options);
  return mould(kit, profile, (radius, y) => lying(outline(radius), y), { ...options, wrap: true });
}

/** A plate `width` along X that stands on something flat, and so has no underside. A low one has sloping sides. */
export function pad(kit: HardKit, width: number, length: number, height: number, corner = 0.03): Piece {
  const middle = -Math.min(width, length) / 2;
  const slope =
    height < 0.04 ? Math.min(0.8 * (height + 0.006), -0.5 * middle) : Math.min(0.06 * height, -0.1 * middle);
  const outline = boxOutline(width, length, corner, corner > 0.06 ? graded(kit, 2, 4) : kit.byTier(1, 1, 1, 2));
  return relief(kit, outline, [0, -0.006, -slope, height, middle, height], {
    round: Math.min(0.02, 0.3 * height, -0.3 * middle),
  });
}

/** A convex plate in X and Y from counter-clockwise pairs. `hole` is the share of its size that is cut out of it. */
export function web(kit: HardKit, thickness: number, pairs: readonly number[], hole = 0): Piece {
  const corners = knotsOf(pairs);
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, { point }) => sum + point[axis], 0) / corners.length);
  const reach = Math.min(...corners.map(({ point }) => hypot(point[0] - x, point[1] - y)));
  const around = (at: number): Row => corners[(at + corners.length) % corners.length];
  const outline = corners.flatMap((knot, at) =>
    eased(kit, around(at - 1), knot, around(at + 1), { round: 0.22 * reach, wear: 0 }),
  );
  const [inner, half] = [hole * reach, thickness / 2];
  const faces = [inner, -half, reach, -half, reach, half, inner, half];
  return mould(
    kit,
    hole ? [inner - half, 0, ...faces, inner - half, 0] : faces,
    (out, z) => outline.map(({ point }) => [mix(x, point[0], out / reach), mix(y, point[1], out / reach), z]),
    { wrap: true, round: 0.3 * thickness },
  );
}
