// Forms whose edges are eased in their own profile. They ask nothing of the bevel, so an edge is as wide as it was
// drawn: a chamfer at LOD0, and in the source of the maps an arc, which takes knocks as a bevel does.
import {
  circle,
  hypot,
  radians,
  rectangle,
  ringAt,
  shares,
  type Vec2,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import type { Piece } from './finish.js';
import { type HardKit, tiledFlat } from './forms.js';

/** A corner that turns less is left as it is. */
const GENTLE = radians(36);
const RAZOR = radians(68);
const WORN = 0.9;
const HAIRLINE = 0.0004;

/** In a block's profile, in place of how far out a ring lies: the ring is a point, which shuts that end. */
export const SHUT = -1000;

/** Positive to the left. */
function turnAt([ax, ay]: Vec2, [bx, by]: Vec2, [cx, cy]: Vec2): number {
  return Math.atan2((bx - ax) * (cy - by) - (by - ay) * (cx - bx), (bx - ax) * (cx - bx) + (by - ay) * (cy - by));
}

/** An arc of `steps` pieces that leaves each side up to `setback` before the corner. */
function arcAt(before: Vec2, corner: Vec2, after: Vec2, setback: number, steps: number): Vec2[] {
  const [back, ahead] = [before, after].map(([x, y]): Vec2 => {
    const share = Math.min(0.42, setback / hypot(x - corner[0], y - corner[1]));
    return [share * (x - corner[0]), share * (y - corner[1])];
  });
  const weight = Math.cos(turnAt(before, corner, after) / 2);
  return shares(steps).map((t) => {
    const [from, to] = [(1 - t) * (1 - t), t * t];
    const sum = from + 2 * weight * t * (1 - t) + to;
    return [corner[0] + (from * back[0] + to * ahead[0]) / sum, corner[1] + (from * back[1] + to * ahead[1]) / sum];
  });
}

/** A closed outline with its corners rounded, more finely at nearer levels. A third figure is a corner's own setback. */
export function rounded(kit: HardKit, setback: number, ...corners: (Vec2 | Vec3)[]): Vec2[] {
  const flat = corners.map(([x, y]): Vec2 => [x, y]);
  if (kit.isFar) return flat;
  return flat.flatMap((corner, at) => {
    const [before, after] = [flat[(at + flat.length - 1) % flat.length], flat[(at + 1) % flat.length]];
    const own = corners[at][2] ?? setback;
    const steps = Math.ceil((cornerSteps(kit, own) * Math.abs(turnAt(before, corner, after))) / radians(95));
    return own ? arcAt(before, corner, after, own, Math.max(1, steps)) : [corner];
  });
}

/** Pieces of a quarter circle. */
export function cornerSteps(kit: HardKit, radius: number): number {
  if (!kit.isNear) return radius > 0.03 && !kit.isFar ? 2 : 1;
  return kit.tier === 'source' ? 6 : Math.max(1, Math.round(kit.detail * Math.min(4.4, 1.3 + 11 * Math.sqrt(radius))));
}

/** How far from a convex corner of a profile its easing starts. */
function setbackAt(kit: HardKit, edge: number, turn: number, [before, [out, y], after]: readonly Vec2[]): number {
  if (edge && turn > GENTLE) return edge;
  const sides = [before, after].map((point) => hypot(point[0] - out, point[1] - y));
  if (turn > RAZOR && kit.isNear) return 0.2 * Math.min(...sides);
  // Or a flat end would be shaded as a dome.
  return kit.tier === 'source' && (before[1] === y || after[1] === y) ? HAIRLINE : 0;
}

/**
 * A skin through a profile of (out, y), whose outside is to the right of its way. It is one smooth surface from one
 * hollow corner to the next. `ring` runs as `circle` does.
 */
export function skin(
  kit: HardKit,
  edge: number,
  profile: readonly Vec2[],
  ring: (out: number, y: number) => Vec3[],
  wrap = true,
): Piece {
  const runs: { point: Vec2; red: number }[][] = [[]];
  profile.forEach((point, at) => {
    const turn = at && profile[at + 1] ? turnAt(profile[at - 1], point, profile[at + 1]) : 0;
    const setback = turn > 0 && !kit.isFar ? setbackAt(kit, edge, turn, profile.slice(at - 1, at + 2)) : 0;
    const isEased = setback > 0;
    const steps = kit.tier === 'source' ? 4 : turn > radians(125) ? 2 : 1;
    const points = isEased ? arcAt(profile[at - 1], point, profile[at + 1], setback, steps) : [point];
    runs[runs.length - 1].push(...points.map((point, step) => ({ point, red: edge && step % steps ? WORN : 0 })));
    if (turn < -GENTLE) runs.push([{ point, red: 0 }]);
  });
  const sheets = runs.map((run) => {
    const rows = run.map(({ point }) => ring(...point).toReversed());
    const columns = rows[0].length;
    return kit.grid({
      columns: wrap ? columns : columns - 1,
      rows: rows.length - 1,
      wrap,
      faceted: kit.isFar,
      point(vertex) {
        vertex.moveTo(rows[vertex.row][vertex.column % columns]);
        vertex.red = run[vertex.row].red;
      },
    });
  });
  return tiledFlat(kit.isFar ? kit.weld(...sheets) : kit.group(...sheets), vec.UP, vec.DOWN);
}

/** A profile of (radius, y), turned about Y. */
export const turned = (kit: HardKit, sides: number, edge: number, ...profile: Vec2[]): Piece =>
  skin(kit, edge, profile, (radius, y) => ringAt(circle(radius, sides), y));

/** A profile of (radius, x), turned about X. */
export const turnedX = (kit: HardKit, sides: number, edge: number, ...profile: Vec2[]): Piece =>
  turned(kit, sides, edge, ...profile).turn('z', -90);

/** A rectangle with round corners, through a profile of (how far outside it, y). */
export function block(kit: HardKit, [width, length, corner]: Vec3, edge: number, ...profile: Vec2[]): Piece {
  const steps = kit.isFar && corner < 0.04 ? 0 : cornerSteps(kit, corner);
  return skin(kit, edge, profile, (out, y) => {
    const outline = rectangle(width + 2 * out, length + 2 * out, Math.max(0.25 * corner, corner + out), steps);
    return out === SHUT ? outline.map(() => [0, y, 0]) : ringAt(outline, y);
  });
}

/** The part of a `block` that lies toward +Z, or with `quarter` toward +X too. Mirrored, its pieces share their paint. */
export function blockPiece(
  kit: HardKit,
  piece: 'half' | 'quarter',
  [width, length, corner]: Vec3,
  edge: number,
  ...profile: Vec2[]
): Piece {
  const steps = kit.isFar && corner < 0.04 ? 0 : cornerSteps(kit, corner);
  const ring = (out: number, y: number): Vec3[] => {
    const [x, z] = [width / 2 + out, length / 2 + out];
    const whole = rectangle(2 * x, 2 * z, Math.max(0.25 * corner, corner + out), steps);
    const corners = whole.slice(0, whole.length / (piece === 'half' ? 2 : 4));
    const outline: Vec2[] = [[x, 0], ...corners, piece === 'half' ? [-x, 0] : [0, z]];
    return out === SHUT ? outline.map(() => [0, y, 0]) : ringAt(outline, y);
  };
  return skin(kit, edge, profile, ring, false);
}

/** A block with a flat top and no floor, whose foot is `sunk` in another part. */
export const pad = (kit: HardKit, size: Vec3, height: number, edge = 0.4 * height, sunk = 0.003): Piece =>
  block(kit, size, edge, [0, -sunk], [0, height], [SHUT, height]);

/** Moves each corner of an outline so that its sides lie `by` further in. */
function inset(outline: readonly Vec2[], by: number): Vec2[] {
  const around = (at: number): Vec2 => outline[(at + outline.length) % outline.length];
  const way = Math.sign(outline.reduce((sum, point, at) => sum + turnAt(around(at - 1), point, around(at + 1)), 0));
  return outline.map(([x, y], at) => {
    const turn = turnAt(around(at - 1), [x, y], around(at + 1));
    const heading = Math.atan2(y - around(at - 1)[1], x - around(at - 1)[0]) + turn / 2;
    const reach = (way * by) / Math.cos(turn / 2);
    return [x - reach * Math.sin(heading), y + reach * Math.cos(heading)];
  });
}

/** A `rounded` front view, as (x, y), made `depth` thick along Z. `edge` must be less than its tightest corner's radius. */
export function casting(kit: HardKit, outline: readonly Vec2[], depth: number, edge: number): Piece {
  if (kit.isFar) return kit.extrude(outline, { depth });
  // Shallow enough that the face and the chamfer shade as one.
  const drop = Math.min(0.52 * edge, 0.4 * depth);
  const steps = kit.tier === 'source' ? 3 : 1;
  const rim = shares(steps).map(
    (share): Vec2 => [
      edge * (1 - Math.sin((share * Math.PI) / 2)),
      depth / 2 - drop * (1 - Math.cos((share * Math.PI) / 2)),
    ],
  );
  const rings = [...rim.map(([by, z]): Vec2 => [by, -z]), ...rim.toReversed()];
  return kit.loft(rings.map(([by, z]) => inset(outline, by).map(([x, y]): Vec3 => [x, y, z]))).each((vertex) => {
    const below = depth / 2 - Math.abs(vertex.z);
    vertex.red = below > 0.05 * drop && below < 0.95 * drop ? WORN : 0;
  });
}

/** A side view, as (z, y), made `width` wide along X. */
export const sideCasting = (kit: HardKit, outline: readonly Vec2[], width: number, edge: number): Piece =>
  casting(kit, outline, width, edge).turn('y', -90);

/** `turned`, with flutes where it is widest. They are only in the maps. */
export function knurled(kit: HardKit, sides: number, edge: number, flutes: number, ...profile: Vec2[]): Piece {
  if (kit.tier !== 'source') return turned(kit, sides, edge, ...profile);
  const widest = Math.max(...profile.map(([radius]) => radius));
  return skin(kit, edge, profile, (radius, y) =>
    circle(radius, 4 * flutes).map(([x, z], at): Vec3 => {
      const share = radius > 0.999 * widest && at % 4 === 0 ? 1 - 1.4 / flutes : 1;
      return [x * share, y, z * share];
    }),
  );
}

/** A side view, as (z, y), from x = `start` to `end` and open at both, to lie between two cheeks. */
export const span = (kit: HardKit, outline: readonly Vec2[], start: number, end: number): Piece =>
  kit.loft(
    [start, end].map((x) => outline.map(([z, y]): Vec3 => [x, y, z])),
    { open: true, faceted: kit.isFar },
  );

/** The kit for small parts that come by the dozen, which have the least detail that LOD0 may at every quality. */
export const plainly = (kit: HardKit): HardKit => (kit.tier === 'near' ? kit.at(0.55) : kit);
