// Small parts that equipment shares. Each stands on the origin, sunk a little below it, with +Y out of its host.
import {
  circle,
  hypot,
  mix,
  type Placement,
  rectangle,
  ringAt,
  roundPath,
  scaleOutline,
  TAU,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { accent, brass, lit, type Piece, trim } from './finish.js';
import { decalOnTop, type HardKit, lathe, radial, ringsOf, slab, spaced } from './forms.js';
import type { Stencil } from './labels.js';
import { block, pad, plainly, turned, turnedX } from './moulded.js';
import { AMBER, DIALS, GLOW } from './screens.js';

/** Of a round part: an even number from 12 to `most` at LOD0, 8 at LOD1 and 6 at LOD2. */
export function sidesOf(kit: HardKit, most = 16): number {
  if (!kit.isNear) return kit.isFar ? 6 : 8;
  return Math.max(12, 2 * Math.round((most * (0.3 + 0.7 * kit.detail)) / 2));
}

/** Sides of a round part that has `least` at quality 0 and `most` at 1, where the budget leaves no room for `sidesOf`. */
export const graded = (kit: HardKit, least: number, most: number): number =>
  kit.isNear ? Math.round(mix(least, most, (kit.detail - 0.55) / 0.45)) : sidesOf(kit);

/** A plate with clipped corners: `width` along X, `length` along Z. */
export function plate(kit: HardKit, width: number, length: number, height: number, corner = 0): Piece {
  const sunk = 0.004;
  return kit
    .extrude(rectangle(width, length, corner), { depth: height + sunk })
    .turn('x', -90)
    .move(0, (height - sunk) / 2, 0)
    .buried(vec.DOWN);
}

/** A hexagon head. Its flats are in the maps and its edges turn too little to need a bevel, so dozens cost little. */
export function bolt(kit: HardKit, radius: number): Piece {
  const height = radius * 0.8;
  const head: Vec2[] = [
    [radius, -0.5 * radius],
    [radius, height - 0.14 * radius],
    [0.72 * radius, height],
    [0, height],
  ];
  return kit.tier === 'source' ? kit.lathe(head, { sides: 6, faceted: true }) : turned(kit, 6, 0, ...head);
}

/** A round bar along X, with chamfered ends. */
export function pin(kit: HardKit, radius: number, length: number): Piece {
  const end = length / 2;
  return turnedX(kit, sidesOf(kit, 14), 0.2 * radius, [0, -end], [radius, -end], [radius, end], [0, end]);
}

/** A bent bar that stands `reach` out from two feet `span` apart along X. */
export function bail(kit: HardKit, span: number, reach: number, radius: number): Piece {
  const half = span / 2;
  const path = roundPath(
    [
      [-half, -radius / 2, 0],
      [-half, reach, 0],
      [half, reach, 0],
      [half, -radius / 2, 0],
    ],
    radius * 2.6,
    kit.isNear ? graded(kit, 2, 4) : 1,
  );
  return kit.sweep(path, { radius, sides: kit.isNear ? graded(kit, 6, 9) : 5, ends: 'open' });
}

/** Places for `copies`, evenly round `centre` and straddling its upright, as a flange is drilled. */
export function boltCircle({ position, normal = [0, 1, 0] }: Placement, radius: number, count: number): Placement[] {
  const [x, y, z] = normal;
  const level = hypot(x, z);
  const size = hypot(level, y);
  const across: Vec3 = level > 1e-6 ? [z / level, 0, -x / level] : [1, 0, 0];
  const up = [y * across[2], z * across[0] - x * across[2], -y * across[0]].map((part) => part / size);
  return times(count, (at) => {
    const angle = ((at + 0.5) / count) * TAU;
    const along = (axis: number): number =>
      position[axis] + radius * (across[axis] * Math.sin(angle) + up[axis] * Math.cos(angle));
    return { position: [along(0), along(1), along(2)], normal };
  });
}

/** A dished wheel whose hub stands on the origin, and whose rim lies `0.3 * radius` above it. */
export function handwheel(kit: HardKit, radius: number, spokes = 4): Piece {
  const [rise, bar, hub] = [0.3 * radius, 0.115 * radius, 0.22 * radius];
  const round = kit.byTier(3, 4, 6, 12);
  const ring = ringAt(circle(radius - bar, sidesOf(kit, 18) + 2), rise);
  const rim = kit.sweep(ring, { radius: bar, sides: round, ends: 'loop' });
  const spoke = kit.rod([0, hub * 0.5, 0], [radius - bar * 1.3, rise, 0], bar * 0.62, round);
  const arms = radial(spoke, 'y', spokes);
  if (kit.isFar) return kit.group(rim, ...arms);
  const boss = turned(
    kit,
    kit.byTier(6, 6, 10, 20),
    0,
    [0, -0.4 * hub],
    [hub, 0],
    [hub, hub],
    [0.6 * hub, 1.4 * hub],
    [0, 1.45 * hub],
  );
  return kit.group(rim, ...arms, brass(boss));
}

/** In pipe radii: how far from the pipe's axis a valve's wheel sits, and the wheel's radius. */
export const VALVE = { stem: 3.7, wheel: 1.9 };

/** A globe valve on a pipe of radius `bore` that runs along X through the origin. The wheel is apart, so it can turn. */
export function valve(kit: HardKit, bore: number): { body: Piece; wheel: Piece } {
  const inBores = (sides: number, ...profile: Vec2[]): Piece =>
    turned(kit, sides, 0.07 * bore, ...scaleOutline(profile, bore));
  const wheel = trim(handwheel(kit, VALVE.wheel * bore, 5)).move(0, VALVE.stem * bore, 0);
  if (kit.isFar) return { body: inBores(4, [1.5, 0], [0, VALVE.stem + 0.9]), wheel };
  const sides = sidesOf(kit, 14);
  // Its hubs end square, for a taper would cross the pipe's facets in a ragged line.
  const half: Vec2[] = [
    [0.9, 1.6],
    [1.2, 1.6],
    [1.2, 1.15],
    [1.42, 0.5],
  ];
  const profile = [...half.map(([radius, y]): Vec2 => [radius, -y]), ...half.toReversed()];
  const bulge = turned(kit, sidesOf(kit, 16), 0, ...scaleOutline(profile, bore));
  const neck = inBores(sides, [1.05, 0.6], [0.84, 1.8]);
  const bonnet = inBores(sides, [0.8, 1.75], [1.2, 1.75], [1.2, 2.1], [0.5, 2.2]);
  const stem = inBores(kit.byTier(6, 6, 10, 20), [0.62, 2.1], [0.46, 2.75], [0.2, 2.95], [0.18, VALVE.stem + 0.1]);
  return { body: kit.group(accent(kit.group(bulge.turn('z', 90), neck)), trim(bonnet), brass(stem)), wheel };
}

/** Maps the top of a part, so that `width` metres of it span the stencil. It reads from +Z, or upright on a wall. */
export const printed = (shape: Piece, stencil: Stencil, width: number): Piece =>
  decalOnTop(shape, stencil.at, (0.97 * stencil.width) / width);

/** A stencilled plate, `width` along X. Its top edge is to -Z: stand it on a wall that faces +Z with `turn('x', 90)`. */
export const sign = (kit: HardKit, stencil: Stencil, width: number, height = 0.005): Piece =>
  printed(plate(kit, width, (width * stencil.height) / stencil.width, height), stencil, width);

/** A round glass that swells `rise` above its rim at y = 0, and shows a part of screens.ts. */
export function lens(kit: HardKit, sides: number, radius: number, rise: number, shown: Stencil): Piece {
  const middle: Vec2[] = kit.isNear ? [[0.6 * radius, 0.66 * rise]] : [];
  return lit(lathe(kit, sides, [radius, 0], ...middle, [0, rise])).each((vertex) => {
    vertex.u = shown.at[0] + (0.485 * shown.width * vertex.x) / radius;
    vertex.v = shown.at[1] - (0.485 * shown.width * vertex.z) / radius;
  });
}

/** A dial behind a domed glass, in a brass case `0.7 * radius` tall. It lies as a `sign` does. */
export function gauge(kit: HardKit, radius: number, dial: Stencil = DIALS[0]): Piece {
  const sides = sidesOf(kit, radius > 0.03 ? 20 : 18);
  const [top, bezel] = [0.7 * radius, 0.84 * radius];
  const shell = turned(
    kit,
    sides,
    0,
    [0, -0.004],
    [0.9 * radius, -0.004],
    [radius, 0.1 * radius],
    [radius, 0.9 * top],
    [0.92 * radius, top],
    [0.97 * bezel, 0.84 * top],
  );
  return kit.group(brass(shell), lens(kit, sides, bezel, 0.11 * radius, dial).move(0, 0.82 * top, 0));
}

/** A lens in a dark housing, `width` along X. */
export function lamp(kit: HardKit, width: number, length: number, colour: 'plain' | 'amber' = 'plain'): Piece {
  const least = Math.min(width, length);
  const [rim, height] = [0.2 * least, 0.4 * least];
  const size: Vec3 = [width, length, 0.22 * least];
  const coarse = plainly(kit);
  const { at } = colour === 'amber' ? AMBER : GLOW;
  const glass = lit(
    pad(coarse, [width - 2 * rim, length - 2 * rim, 0.1 * least], 0.12 * least, 0.1 * least, 0.03 * least),
  ).each((vertex) => {
    vertex.u = at[0] + (0.22 * vertex.x) / Math.max(width, length);
    vertex.v = at[1] - (0.22 * vertex.z) / Math.max(width, length);
  });
  return kit.group(trim(pad(coarse, size, height, 0.1 * least, 0.004)), glass.move(0, height, 0));
}

/** A framed vent, `width` along X, whose blades shed water toward +Z: it lies as a `sign` does. */
export function louvres(kit: HardKit, width: number, length: number, blades = 5): Piece {
  const pitch = length / (blades + 1);
  const [rim, height] = [0.5 * pitch, 0.6 * pitch];
  const rings = ringsOf([width, length, 0], [0, -0.004], [-0.25 * rim, height], [-rim, height], [-rim, 0.001]);
  const frame = kit.loft(rings, { faceted: true, open: true });
  const dark = plate(kit, width - 1.4 * rim, length - 1.4 * rim, 0.003).surface('rubber');
  const at = (z: number, y: number): Vec2 => [z * pitch, y * height];
  const bar = slab(kit, width - 1.6 * rim, at(-0.3, 0), at(0.05, 0), at(0.38, 0.6), at(0.2, 0.85));
  const blade = bar.buried(vec.DOWN).buried(vec.FRONT).buried(vec.BACK).turn('y', -90);
  return kit.group(frame, dark, ...spaced(blades, pitch).map((z) => blade.move(0, 0, z)));
}

/** A page of screens.ts behind a swelling glass, in a bezel that stands `bezel` tall and wide. It lies as a `sign` does. */
export function screen(kit: HardKit, page: Stencil, width: number, bezel: number): Piece {
  const length = (width * page.height) / page.width;
  const face = 0.35 * bezel;
  const frame = block(
    kit,
    [width, length, 0.7 * bezel],
    0.2 * bezel,
    [bezel, -0.004],
    [0.9 * bezel, bezel],
    [0.25 * bezel, bezel],
    [-0.12 * bezel, 0.7 * face],
  );
  const cells = kit.byTier(1, 1, 2, 8);
  const glass = kit.grid({
    columns: cells,
    rows: cells,
    point(vertex) {
      const [x, z] = [vertex.s - 0.5, 0.5 - vertex.t];
      vertex.moveTo([x * width, face + 0.9 * bezel * (0.5 - x * x - z * z), z * length]);
    },
  });
  return kit.group(trim(frame), lit(printed(glass, page, width)));
}
