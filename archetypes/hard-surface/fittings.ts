// Small parts that equipment shares. Each stands on the origin, sunk a little below it, with +Y out of its host.
import {
  circle,
  type Kit,
  type Placement,
  rectangle,
  roundPath,
  type Shape,
  TAU,
  type Vec2,
  type Vec3,
} from '../../src/authoring/index.js';
import { lit, type Piece, type Slot, trim } from './finish.js';
import { DIALS, type Stencil } from './labels.js';
import { AMBER } from './screens.js';

const DOWN = [0, -1, 0] as const;

/** Whether this is LOD0 or the source of its textures, which alone have bolts and cables. */
export const isFine = ({ detail }: { detail: number }): boolean => detail > 0.5;

/** Of a round part: an even number from 12 to `most` at LOD0, 8 at LOD1 and 6 at LOD2. */
export function sidesOf(kit: { detail: number }, most = 16): number {
  if (!isFine(kit)) return kit.detail > 0 ? 8 : 6;
  return Math.max(12, 2 * Math.round((most * (0.3 + 0.7 * kit.detail)) / 2));
}

/** A plate with clipped corners: `width` along X, `length` along Z. */
export function plate<Slot extends string>(
  kit: Kit<Slot>,
  width: number,
  length: number,
  height: number,
  corner = 0,
): Shape<Slot> {
  const sunk = 0.004;
  return kit
    .extrude(rectangle(width, length, corner), { depth: height + sunk })
    .turn('x', -90)
    .move(0, (height - sunk) / 2, 0)
    .buried(DOWN);
}

/** A hexagon head whose crown is already chamfered. */
export function bolt<Slot extends string>(kit: Kit<Slot>, radius: number): Shape<Slot> {
  const height = radius * 0.75;
  return kit.lathe(
    [
      [radius, -0.002],
      [radius, height * 0.65],
      [radius * 0.72, height],
      [0, height],
    ],
    { sides: 6 },
  );
}

/** A round bar along X, with chamfered ends. */
export function pin<Slot extends string>(kit: Kit<Slot>, radius: number, length: number): Shape<Slot> {
  const end = length / 2;
  return kit
    .lathe(
      [
        [0, -end],
        [radius, -end],
        [radius, end],
        [0, end],
      ],
      { sides: sidesOf(kit, 12) },
    )
    .turn('z', 90);
}

/** A bent bar that stands `reach` out from two feet `span` apart along X. */
export function bail<Slot extends string>(kit: Kit<Slot>, span: number, reach: number, radius: number): Shape<Slot> {
  const half = span / 2;
  const path = roundPath(
    [
      [-half, -radius / 2, 0],
      [-half, reach, 0],
      [half, reach, 0],
      [half, -radius / 2, 0],
    ],
    radius * 2.6,
    kit.count(1, 4),
  );
  return kit.sweep(path, { radius, sides: kit.count(5, 10), ends: 'open' });
}

/** Places for `copies`, evenly round `centre` and straddling its upright, as a flange is drilled. */
export function boltCircle({ position, normal = [0, 1, 0] }: Placement, radius: number, count: number): Placement[] {
  const [x, y, z] = normal;
  const level = Math.sqrt(x * x + z * z);
  const size = Math.sqrt(level * level + y * y);
  const across: Vec3 = level > 1e-6 ? [z / level, 0, -x / level] : [1, 0, 0];
  const up = [y * across[2], z * across[0] - x * across[2], -y * across[0]].map((part) => part / size);
  return Array.from({ length: count }, (_, at) => {
    const angle = ((at + 0.5) / count) * TAU;
    const along = (axis: number): number =>
      position[axis] + radius * (across[axis] * Math.sin(angle) + up[axis] * Math.cos(angle));
    return { position: [along(0), along(1), along(2)], normal };
  });
}

/** A collar round a pipe of radius `bore` that rises along Y. Its face is at y = 0, and its bolts sit at `thickness`. */
export function flange(kit: Kit<Slot>, bore: number, radius: number, thickness: number): Piece {
  const profile: Vec2[] = [
    [bore * 0.85, 0],
    [radius, 0],
    [radius, thickness],
    [bore * 0.85, thickness],
  ];
  return kit.lathe(profile, { sides: sidesOf(kit, radius > 0.2 ? 24 : 16) });
}

/** A dished wheel whose hub stands on the origin, and whose rim lies `0.3 * radius` above it. */
export function handwheel(kit: Kit<Slot>, radius: number, spokes = 4): Piece {
  const [rise, bar, hub] = [0.3 * radius, 0.115 * radius, 0.22 * radius];
  const round = isFine(kit) ? kit.count(5, 7) : kit.detail > 0 ? 4 : 3;
  const ring = circle(radius - bar, sidesOf(kit, 20) + 2).map(([x, z]): Vec3 => [x, rise, z]);
  const rim = kit.sweep(ring, { radius: bar, sides: round, ends: 'loop' });
  const spoke = kit.sweep(
    [
      [0, hub * 0.5, 0],
      [radius - bar * 1.3, rise, 0],
    ],
    { radius: bar * 0.62, sides: round, ends: 'open' },
  );
  const arms = Array.from({ length: spokes }, (_, at) => spoke.turn('y', (360 * at) / spokes));
  if (kit.detail === 0) return kit.group(rim, ...arms);
  const boss: Vec2[] = [
    [0, -0.004],
    [hub, -0.004],
    [hub, hub * 1.2],
    [0, hub * 1.45],
  ];
  return kit.group(rim, ...arms, kit.lathe(boss, { sides: sidesOf(kit, 12) }).surface('metal'));
}

/** In pipe radii: how far from the pipe's axis a valve's wheel sits, and the wheel's radius. */
export const VALVE = { stem: 3.7, wheel: 1.9 };

/** A globe valve on a pipe of radius `bore` that runs along X through the origin. The wheel is apart, so it can turn. */
export function valve(kit: Kit<Slot>, bore: number): { body: Piece; wheel: Piece } {
  const turned = (profile: Vec2[], sides: number): Piece =>
    kit.lathe(
      profile.map(([radius, y]): Vec2 => [radius * bore, y * bore]),
      { sides, faceted: kit.detail === 0 },
    );
  const bulge: Vec2[] = [
    [0.85, -1.7],
    [1.34, -0.9],
    [1.48, 0],
    [1.34, 0.9],
    [0.85, 1.7],
  ];
  const bonnet: Vec2[] = [
    [0.86, 0.6],
    [0.86, 1.75],
    [1.2, 1.75],
    [1.2, 2.15],
    [0.62, 2.2],
    [0.42, 2.95],
    [0, 2.95],
  ];
  const stem: Vec2[] = [
    [0.2, 2.8],
    [0.2, VALVE.stem + 0.1],
  ];
  const plain: Vec2[] = [
    [1.5, 0],
    [0, VALVE.stem + 0.9],
  ];
  const sides = sidesOf(kit, 12);
  const body =
    kit.detail > 0
      ? kit.group(
          turned(bulge, sidesOf(kit)).turn('z', 90),
          turned(bonnet, sides),
          turned(stem, sides).surface('metal'),
        )
      : turned(plain, 4);
  return { body, wheel: handwheel(kit, VALVE.wheel * bore).move(0, VALVE.stem * bore, 0) };
}

/** Maps the top of a part, so that `width` metres of it span the stencil. It reads from +Z, or upright on a wall. */
export const printed = (shape: Piece, stencil: Stencil, width: number, up: Vec3 = [0, 0, -1]): Piece =>
  shape.decal({ facing: [0, 1, 0], up, origin: [0, 0, 0], at: stencil.at, scale: (0.97 * stencil.width) / width });

/** A stencilled plate, `width` along X. Its top edge is to -Z: stand it on a wall that faces +Z with `turn('x', 90)`. */
export const sign = (kit: Kit<Slot>, stencil: Stencil, width: number, height = 0.005): Piece =>
  printed(plate(kit, width, (width * stencil.height) / stencil.width, height), stencil, width);

/** A dial sunk in a steel case, `0.7 * radius` tall, lying as a `sign` does. */
export function gauge(kit: Kit<Slot>, radius: number, dial: Stencil = DIALS[0]): Piece {
  const sides = sidesOf(kit);
  const [top, face, bezel] = [0.7 * radius, 0.52 * radius, 0.84 * radius];
  const shell: Vec2[] = [
    [0, -0.004],
    [radius, -0.004],
    [radius, top],
    [bezel, top],
    [bezel * 0.94, face - 0.002],
  ];
  const disc: Vec2[] = [
    [bezel, face],
    [0, face],
  ];
  return kit.group(kit.lathe(shell, { sides }).surface('metal'), printed(kit.lathe(disc, { sides }), dial, 2 * bezel));
}

/** A lens in a dark housing, `width` along X. */
export function lamp(kit: Kit<Slot>, width: number, length: number, colour: 'plain' | 'amber' = 'plain'): Piece {
  const least = Math.min(width, length);
  const [rim, height] = [0.24 * least, 0.45 * least];
  const ring = (inset: number, y: number): Vec3[] =>
    rectangle(width - 2 * inset, length - 2 * inset).map(([x, z]): Vec3 => [x, y, z]);
  const lens = kit.loft([ring(rim, height - 0.003), ring(rim * 1.3, height + 0.12 * least)], { faceted: true });
  const glass = lit(lens.buried(DOWN));
  const amber = (): Piece =>
    glass.each((vertex) => {
      vertex.u = AMBER.at[0] + (0.3 * vertex.x) / Math.max(width, length);
      vertex.v = AMBER.at[1] - (0.3 * vertex.z) / Math.max(width, length);
    });
  return kit.group(trim(plate(kit, width, length, height, 0.2 * least)), colour === 'amber' ? amber() : glass);
}

/** A framed vent, `width` along X, whose blades shed water toward +Z: it lies as a `sign` does. */
export function louvres(kit: Kit<Slot>, width: number, length: number, blades = 5): Piece {
  const pitch = length / (blades + 1);
  const [rim, height] = [0.5 * pitch, 0.6 * pitch];
  const ring = (inset: number, y: number): Vec3[] =>
    rectangle(width - 2 * inset, length - 2 * inset).map(([x, z]): Vec3 => [x, y, z]);
  const frame = kit.loft([ring(0, -0.004), ring(0.25 * rim, height), ring(rim, height), ring(rim, 0.001)], {
    faceted: true,
    open: true,
  });
  const dark = plate(kit, width - 1.4 * rim, length - 1.4 * rim, 0.003).surface('rubber');
  const section: Vec2[] = [
    [-0.3 * pitch, 0],
    [0.05 * pitch, 0],
    [0.38 * pitch, 0.6 * height],
    [0.2 * pitch, 0.85 * height],
  ];
  const blade = kit
    .extrude(section, { depth: width - 1.6 * rim })
    .buried(DOWN)
    .buried([0, 0, 1])
    .buried([0, 0, -1])
    .turn('y', -90);
  const row = Array.from({ length: blades }, (_, at) => blade.move(0, 0, (at - (blades - 1) / 2) * pitch));
  return kit.group(frame, dark, ...row);
}

/** A page of screens.ts, sunk in a bevelled bezel that stands `bezel` tall and wide. It lies as a `sign` does. */
export function screen(kit: Kit<Slot>, page: Stencil, width: number, bezel: number): Piece {
  const length = (width * page.height) / page.width;
  const ring = (out: number, y: number): Vec3[] =>
    rectangle(width + 2 * out, length + 2 * out, 0.4 * bezel + 0.586 * out).map(([x, z]): Vec3 => [x, y, z]);
  const face = 0.35 * bezel;
  const rings = [
    ring(bezel, -0.004),
    ring(0.85 * bezel, bezel),
    ring(0.25 * bezel, bezel),
    ring(-0.1 * bezel, 0.5 * face),
  ];
  const glass = kit.grid({
    columns: 1,
    rows: 1,
    point(vertex) {
      vertex.x = (vertex.s - 0.5) * width;
      vertex.y = face;
      vertex.z = (0.5 - vertex.t) * length;
    },
  });
  return kit.group(trim(kit.loft(rings, { faceted: true, open: true })), lit(printed(glass, page, width)));
}
