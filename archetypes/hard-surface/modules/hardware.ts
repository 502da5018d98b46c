// Small parts that the modules share. Like the family's fittings, each stands on the origin with +Y out of its host.
import {
  circle,
  type Placement,
  ringAt,
  roundPath,
  shares,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { accent, brass, lit, type Piece, steel, trim } from '../finish.js';
import { bolt, printed } from '../fittings.js';
import { decalOnTop, type HardKit, radial } from '../forms.js';
import { HAZARD, type Stencil } from '../labels.js';
import { ACCENT, boxOutline, pad, relief, TRIM, turned } from './moulding.js';
import { affords, FIRST_EXTRAS, graded, LAST_EXTRAS, sidesAt } from './quality.js';
import type { AddPart } from './section.js';
import { warm } from './surfaces.js';

/** Metres of stencil to a metre of module. */
const STRIPE_SCALE = 0.55;

export const pointsOf = (...pairs: number[]): Vec2[] =>
  times(pairs.length / 2, (at) => [pairs[2 * at], pairs[2 * at + 1]]);

/** Stripes of up to 3.5 by 0.44 m. */
export const hazardStrip = (kit: HardKit, width: number, length: number): Piece =>
  decalOnTop(trim(pad(kit, width, length, 0.005, 0.015)), HAZARD.at, STRIPE_SCALE);

/** A stencilled plate, `width` along X. Its top edge is to -Z. */
export const plaque = (kit: HardKit, stencil: Stencil, width: number): Piece =>
  printed(trim(pad(kit, width + 0.02, (width * stencil.height) / stencil.width + 0.02, 0.008, 0.02)), stencil, width);

/** Fills a convex outline of (x, z) that has an even number of points, facing up. */
export function lid(kit: HardKit, outline: readonly Vec2[], y: number): Piece {
  const rows = [outline.toReversed(), outline].map((points) => ringAt(points.slice(0, outline.length / 2), y));
  return kit.sheet(rows, { faceted: true });
}

/** A pipe or a rail whose ends are buried. */
export const pipe = (kit: HardKit, path: readonly Vec3[], radius: number, bend = 2.6 * radius): Piece =>
  kit.sweep(roundPath(path, bend, graded(kit, 2, 4)), {
    radius,
    sides: Math.max(4, radius > 0.035 ? graded(kit, 8, 14) : graded(kit, 6, 9)),
    ends: 'open',
  });

/** A bent bar that stands `reach` out from two feet `span` apart along X. */
export const grab = (kit: HardKit, span: number, reach: number, radius = 0.016): Piece =>
  pipe(kit, uprightPath(-span / 2, -0.01, -span / 2, reach, span / 2, reach, span / 2, -0.01), radius, 0.6 * reach);

const uprightPath = (...pairs: number[]): Vec3[] => pointsOf(...pairs).map(([x, y]) => [x, y, 0]);

/** A collar round a pipe of this radius that runs along Y. */
export const collar = (kit: HardKit, radius: number, length: number, proud = 0.3 * radius): Piece =>
  turned(kit, [
    radius - 0.003,
    -length / 2,
    radius + proud,
    Math.min(proud, 0.3 * length) - length / 2,
    radius + proud,
    length / 2 - Math.min(proud, 0.3 * length),
    radius - 0.003,
    length / 2,
  ]);

/** A long lens in a dark housing, `width` along X. */
export function striplight(kit: HardKit, width: number, length: number, glow: (lens: Piece) => Piece = warm): Piece {
  const least = Math.min(width, length);
  const outline = boxOutline(width, length, 0.3 * least, kit.tier === 'source' ? 2 : 1);
  return kit.group(
    relief(kit, outline, [TRIM, 0.1 * least, -0.006, -0.1 * least, 0.24 * least, -0.24 * least, 0.24 * least]),
    // The tube lies under the lens's ridge.
    glow(relief(kit, outline, [-0.2 * least, 0.23 * least, -0.5 * least, 0.36 * least])).each((vertex) => {
      vertex.red = vertex.y > 0.3 * least ? 1 : 0;
    }),
  );
}

/** A signal lamp under a cap, 0.36 m tall. */
export function beacon(kit: HardKit): Piece {
  if (kit.isFar) return turned(kit, [0.13, -0.04, 0.09, 0.34, 0, 0.38], { sides: 4 });
  const sides = sidesAt(kit, 0.1);
  const base = turned(kit, [TRIM, 0.14, -0.06, 0.12, 0.08, 0.07, 0.115], { sides });
  const cap = turned(kit, [TRIM, 0.07, 0.265, 0.1, 0.285, 0.095, 0.315, 0, 0.36], { sides });
  return kit.group(base, lit(turned(kit, [0.08, 0.1, 0.078, 0.28], { sides })), cap);
}

/** A rod whose ends are shut. */
export function dowel(kit: HardKit, from: Vec3, to: Vec3, radius: number, sides: number): Piece {
  const way = vec.direction(from, to);
  const path = [vec.along(from, way, -0.5 * radius), from, to, vec.along(to, way, 0.5 * radius)];
  return kit.sweep(path, { radius: [0, radius, radius, 0], sides, ends: 'open' });
}

/** A gas flask along Y, with two straps and its valve on top. */
export function flask(kit: HardKit, radius: number, length: number): Piece {
  const end = length / 2 - 0.85 * radius;
  const dome = shares(kit.isFar ? 1 : graded(kit, 3, 6)).map((share): Vec2 => {
    const angle = (share * Math.PI) / 2;
    return [share < 1 ? radius * Math.cos(angle) : 0, end + 0.85 * radius * Math.sin(angle)];
  });
  const foot = [0, -length / 2, ...(kit.isFar ? [] : [0.7 * radius, -end - 0.6 * radius]), radius, -end];
  if (kit.isFar) return turned(kit, [...foot, ...dome.flat()]);
  const body = turned(kit, [...foot, radius, 0.62 * end, ACCENT, ...dome.flat()]);
  if (!affords(kit, FIRST_EXTRAS)) return body;
  const strap = steel(collar(kit, radius, 0.07, 0.02));
  const valve = brass(turned(kit, [0.055, -0.03, 0.04, 0.06, 0, 0.075], { sides: 8 }));
  return kit.group(body, strap.move(0, 0.62 * end, 0), strap.move(0, -0.6 * end, 0), valve.move(0, length / 2, 0));
}

/** A dished wheel whose hub stands on the origin, and whose rim lies `0.3 * radius` above it. */
export function wheel(kit: HardKit, radius: number, spokes: number): Piece {
  const [rise, bar, hub] = [0.3 * radius, 0.1 * radius, 0.24 * radius];
  const sides = Math.max(4, graded(kit, 6, 8));
  const rim = kit.sweep(
    ringAt(circle(radius - bar, sidesAt(kit, radius) + (kit.isNear && radius > 0.2 ? 8 : 4)), rise),
    {
      radius: bar,
      sides,
      ends: 'loop',
    },
  );
  const spoke = kit.rod([0, 0.4 * hub, 0], [radius - bar, rise, 0], 0.65 * bar, sides);
  const boss = turned(kit, [hub, -0.03, hub, hub, 0.6 * hub, 1.35 * hub, 0, 1.45 * hub], { sides: 2 * sides - 2 });
  return kit.group(accent(kit.group(rim, ...radial(spoke, 'y', spokes))), brass(boss));
}

/** A block of zinc, `length` along Z. */
export const anode = (kit: HardKit, length: number): Piece =>
  kit.group(trim(pad(kit, 0.05, length + 0.12, 0.012, 0.02)), steel(pad(kit, 0.11, length, 0.055, 0.04)));

/** Only LOD0 has them, and at a low quality their crowns are left to the maps. */
export function addBolts(kit: HardKit, add: AddPart, name: string, radius: number, copies: readonly Placement[]): void {
  const head = pointsOf(1.04, -0.1, 0.93, 0.66, 0, 0.95).map(([out, y]) =>
    ringAt(circle(out * radius, 6).reverse(), y * radius),
  );
  const plain = (): Piece => kit.sheet(head, { wrap: true });
  if (kit.isNear) add(name, steel(affords(kit, LAST_EXTRAS) ? bolt(kit, radius) : plain()), { copies });
}

/** `engrave`, for a part whose first copy lends its paint to all the others. */
export function addEngraving(
  kit: HardKit,
  add: AddPart,
  name: string,
  build: () => Piece[],
  copies?: readonly Placement[],
): void {
  const pieces = kit.tier === 'source' ? build() : [];
  if (pieces.length) add(`${name}-engraving`, kit.group(...pieces), { copies: copies?.slice(0, 1) });
}
