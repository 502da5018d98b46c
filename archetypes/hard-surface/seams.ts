// Detail that costs no triangles: weld beads, panel lines and rivets, which only the source of the maps has.
import { circle, ringAt, shares, type Vec3, vec } from '../../src/authoring/index.js';
import { type Piece, steel, weathered } from './finish.js';
import { type HardKit, lathe } from './forms.js';
import { block, SHUT, turned } from './moulded.js';

/**
 * Adds a part that every level leaves to its maps. It must lie just above the surface that is to show it, and three
 * texels wide or more. Where that surface has `copies`, all show what lies over the first.
 */
export function engrave(
  kit: HardKit,
  name: string,
  pieces: () => Piece[],
  options?: Parameters<HardKit['part']>[2],
): void {
  if (kit.tier === 'source') kit.part(name, pieces(), options);
}

/** The path with a point about every `pitch`. */
export const stepped = (path: readonly Vec3[], pitch: number): Vec3[] => [
  path[0],
  ...path.slice(1).flatMap((to, leg) =>
    shares(Math.max(1, Math.round(vec.distance(path[leg], to) / pitch)))
      .slice(1)
      .map((share) => vec.lerp(path[leg], to, share)),
  ),
];

/** A rippled bead, `width` across, along a path that lies on a plate or in a corner. */
export function weldBead(kit: HardKit, path: readonly Vec3[], width: number): Piece {
  const points = stepped(path, 0.45 * width);
  const radius = points.map((_, at) => width * (0.46 + 0.045 * (at % 2) + 0.025 * Math.sin(0.9 * at)));
  return kit.sweep(points, { radius, sides: 6, ends: 'open' }).set({ green: 0.35 });
}

/** A bead round a tube that stands on +Y. */
export function weldRing(kit: HardKit, radius: number, width: number): Piece {
  const ring = ringAt(circle(radius - 0.2 * width, 32), 0);
  return weldBead(kit, [...ring, ring[0]], width);
}

/** A groove, along a path on a flat face that looks toward `normal`. */
export function panelLine(kit: HardKit, path: readonly Vec3[], normal: Vec3, width: number, closed = false): Piece {
  const points = closed ? [...path, path[0]] : path;
  const beside = (at: number): Vec3 =>
    closed ? path[(at + path.length) % path.length] : (path[at] ?? path[at < 0 ? 0 : at - 1]);
  const row = (aside: number, above: number): Vec3[] =>
    points.map((point, at) => {
      const across = vec.unit(vec.cross(normal, vec.direction(beside(at - 1), beside(at + 1))));
      return vec.along(vec.along(point, across, aside * width), normal, 0.0003 + above * width);
    });
  // One smooth sheet: a darker strip down its middle would be a staircase on the page.
  const groove = kit.sheet([row(-1.1, 0.4), row(-0.7, 0.4), row(0, 0), row(0.7, 0.4), row(1.1, 0.4)]);
  return weathered(groove, 0.5, 0.3);
}

/** Round heads about `pitch` apart, from one end of a path to the other. */
export function rivets(kit: HardKit, path: readonly Vec3[], normal: Vec3, radius: number, pitch: number): Piece[] {
  const head = lathe(
    kit,
    8,
    [radius, 0],
    [0.75 * radius, 0.4 * radius],
    [0.35 * radius, 0.6 * radius],
    [0, 0.63 * radius],
  );
  return stepped(path, pitch).map((position) => head.set({ red: 0.8, green: 0.45 }).place({ position, normal }));
}

/** A dark slot with round ends, `width` along X. It lies on y = 0. */
export function slot(kit: HardKit, width: number, length: number): Piece {
  const least = Math.min(width, length);
  const size: Vec3 = [width, length, 0.49 * least];
  return block(kit, size, 0, [0.12 * least, 0.0003 + 0.2 * least], [-0.2 * least, 0.0003], [SHUT, 0.0003]).surface(
    'rubber',
  );
}

/** A socket screw, sunk flush. It lies on y = 0. */
export function screw(kit: HardKit, radius: number): Piece {
  const head = turned(kit, 12, 0, [radius, 0.0004], [0.8 * radius, 0.3 * radius], [0.42 * radius, 0.3 * radius]);
  return kit.group(steel(head), turned(kit, 12, 0, [1.3 * radius, 0.0003], [0, 0.0003]).surface('rubber'));
}
