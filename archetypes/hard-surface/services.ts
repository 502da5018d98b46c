// What feeds and protects a machine under water: cables, their glands, anodes, access plates and warning bands.
import { type Placement, roundPath, TAU, type Vec3 } from '../../src/authoring/index.js';
import { brass, type Piece, steel, trim } from './finish.js';
import { bolt, printed, sidesOf } from './fittings.js';
import { BOTH_SIDES, boss, decalOnTop, type HardKit, lathe } from './forms.js';
import { HAZARD, type Stencil } from './labels.js';
import { block, SHUT, turned } from './moulded.js';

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
  const coarse = kit.tier === 'near' ? kit.at(0.55) : kit;
  const plate = block(coarse, [width, length, 0.07 * length], 0, [height + 0.3 * sunk, -sunk], [0, height], [SHUT, height]);
  // Only the rim: on the face, trim would hide the stencil's accent.
  return printed(plate, stencil, width).each((vertex) => {
    vertex.alpha = Math.abs(vertex.u - stencil.at[0]) > stencil.width ? 1 : 0;
  });
}

/** A block of zinc on a steel strap, `length` along Z. */
export function anode(kit: HardKit, length: number): Piece {
  const strap = boss(kit, [0.06, length + 0.16, 0], [0, -0.03], [0, 0.016]);
  const zinc = boss(kit, [0.13, length, 0.03], [0, -0.03], [0, 0.035], [-0.025, 0.085]).surface('metal');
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
  decalOnTop(boss(kit, [width, length, 0], [0.006, -0.002], [0, 0.003]), HAZARD.at);
