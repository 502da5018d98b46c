// What feeds and protects a machine under water: cables, their glands, anodes, access plates and warning bands.
import { hypot, type Placement, radians, roundPath, TAU, times, type Vec3 } from '../../src/authoring/index.js';
import { SHELL } from '../surfaces/overgrowth.js';
import { brass, type Piece, steel, trim } from './finish.js';
import { bolt, printed, sidesOf } from './fittings.js';
import { BOTH_SIDES, decalOnTop, type HardKit, lathe } from './forms.js';
import { HAZARD, type Stencil } from './labels.js';
import { block, pad, plainly, SHUT, turned } from './moulded.js';

/** Both ends must lie inside other parts. */
export const cable = (kit: HardKit, radius: number, ...corners: Vec3[]): Piece =>
  kit
    .sweep(roundPath(corners, 6 * radius, kit.count(2, 4)), { radius, sides: kit.count(6, 8), ends: 'open' })
    .surface('rubber');

/** The nut where a cable of this radius enters a wall. It stands on the origin, `2.4 * radius` tall. */
export const gland = (kit: HardKit, radius: number): Piece =>
  brass(
    turned(kit, 6, 0, [2 * radius, -radius], [2 * radius, 1.6 * radius], [radius, 2.4 * radius], [0, 2.4 * radius]),
  );

export const stud = (kit: HardKit, radius: number): Piece => steel(bolt(kit, radius));

/** A stud of the fewest triangles, whose hexagon is left to the maps. */
export const smallStud = (kit: HardKit, radius: number): Piece =>
  kit.tier === 'source'
    ? stud(kit, radius)
    : steel(turned(kit, 6, 0, [1.08 * radius, -0.3 * radius], [0.88 * radius, 0.66 * radius], [0, 0.9 * radius]));

/** Places for `copies` at the corners of a rectangle that lies `y` above the origin. */
export const cornersOf = (width: number, length: number, y: number): Placement[] =>
  BOTH_SIDES.flatMap((x) => BOTH_SIDES.map((z): Placement => ({ position: [(x * width) / 2, y, (z * length) / 2] })));

/** Studs as one shape, for a part that is then moved as a whole. None below LOD0. */
export const studsAt = (kit: HardKit, radius: number, places: readonly Placement[]): Piece[] =>
  kit.isNear ? places.map((place) => stud(kit, radius).place(place)) : [];

/** A stencilled plate with sloping edges, which lies as a `sign` does and may be sunk deep in a curved wall. */
export function placard(kit: HardKit, stencil: Stencil, width: number, sunk = 0.003): Piece {
  const length = (width * stencil.height) / stencil.width;
  const height = Math.min(0.004, 0.03 * width);

  const plate = block(
    plainly(kit),
    [width, length, 0.07 * length],
    0,
    [height + 0.3 * sunk, -sunk],
    [0, height],
    [SHUT, height],
  );
  // Only the rim: on the face, trim would hide the stencil's accent.
  return printed(plate, stencil, width).each((vertex) => {
    vertex.alpha = Math.abs(vertex.u - stencil.at[0]) > stencil.width ? 1 : 0;
  });
}

/** A block of zinc on a steel strap, `length` along Z. */
export function anode(kit: HardKit, length: number): Piece {
  const strap = pad(kit, [0.06, length + 0.16, 0.02], 0.016, 0.005, 0.03);
  const zinc = steel(
    block(kit, [0.13, length, 0.05], 0.015, [-0.02, -0.03], [0, 0.01], [-0.018, 0.085], [SHUT, 0.085]),
  );
  const ends = BOTH_SIDES.map((end): Placement => ({ position: [0, 0.016, end * (length / 2 + 0.045)] }));
  return kit.group(trim(strap), zinc, ...studsAt(kit, 0.02, ends));
}

/** Stripes round a column of this radius, centred on y = 0. At most 0.24 m tall. */
export function hazardBand(kit: HardKit, radius: number, height: number, sides = sidesOf(kit)): Piece {
  const [half, proud] = [height / 2, radius + 0.006];
  const squeeze = Math.min(1, (0.95 * HAZARD.width) / (TAU * proud));
  return lathe(
    kit,
    sides,
    [radius - 0.004, -half - 0.018],
    [proud, -half],
    [proud, half],
    [radius - 0.004, half + 0.018],
  ).each((vertex) => {
    vertex.u = HAZARD.at[0] - 0.49 * HAZARD.width + squeeze * vertex.u;
    vertex.v = HAZARD.at[1] + 0.85 * vertex.y;
  });
}

/** A flat strip of stripes, `width` along X and at most 1.9 m. */
export const hazardStrip = (kit: HardKit, width: number, length: number): Piece =>
  decalOnTop(block(plainly(kit), [width, length, 0.003], 0, [0.005, -0.002], [0, 0.003], [SHUT, 0.003]), HAZARD.at);

/** A label stuck round a tube that lies along X or stands on Y. It faces +Z, and reads level. */
export function sticker(kit: HardKit, stencil: Stencil, radius: number, width: number, axis: 'x' | 'y' = 'x'): Piece {
  const [steps, proud] = [kit.count(4, 8), 1.01 * radius + 0.001];
  return kit.grid({
    columns: axis === 'x' ? 1 : steps,
    rows: axis === 'x' ? steps : 1,
    point(vertex) {
      const [x, y] = [(vertex.s - 0.5) * width, ((vertex.t - 0.5) * width * stencil.height) / stencil.width];
      const angle = (axis === 'x' ? y : x) / radius;
      const [round, z] = [proud * Math.sin(angle), proud * Math.cos(angle)];
      vertex.moveTo(axis === 'x' ? [x, round, z] : [round, y, z]);
      vertex.u = stencil.at[0] + (0.97 * x * stencil.width) / width;
      vertex.v = stencil.at[1] + (0.97 * y * stencil.width) / width;
    },
  });
}

/** A barnacle with a dark mouth, which takes its colours from `seaSurfaces`. */
export const barnacle = (kit: HardKit, radius: number): Piece =>
  trim(turned(kit, 6, 0, [1.3 * radius, -0.35 * radius], [0.62 * radius, 0.7 * radius], [0, 0.7 * radius])).each(
    (vertex) => {
      vertex.growth = hypot(vertex.x, vertex.z) > 0.1 * radius ? SHELL + 2 : 0;
    },
  );

/** Places for `count` barnacles that crowd round a point of a tube's wall. The tube stands on Y, and the point is at `bearing` degrees from +Z. */
export const colony = (count: number, radius: number, bearing: number, y: number): Placement[] =>
  times(count, (at) => {
    const [out, turn] = [0.018 * Math.sqrt(at), 2.4 * at];
    const angle = radians(bearing) + (0.85 * out * Math.cos(turn)) / radius;
    const normal: Vec3 = [Math.sin(angle), 0, Math.cos(angle)];
    const scale = (1.25 - (0.6 * at) / count) * (0.85 + 0.15 * Math.sin(5 * at));
    return {
      position: [radius * normal[0], y + 1.3 * out * Math.sin(turn), radius * normal[2]],
      normal,
      turn: 37 * at,
      scale,
    };
  });
