// The draw latches, hinges, handles and seal that every form of crate has.
import { mix, shares, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { brass, type Piece, steel } from '../finish.js';
import { bail, sidesOf } from '../fittings.js';
import { BOTH_SIDES, type HardKit, spaced, upright } from '../forms.js';
import { blockPiece, knurled, pad, plainly, rounded, SHUT, sideCasting, turnedX } from '../moulded.js';
import { screw, slot } from '../seams.js';
import { type Body, GAP } from './body.js';

export const hingeOf = ({ joint, reach }: Body): Vec3 => [0, joint, -reach - 0.006];

const LEVER: Vec3[] = [
  [0.002, -0.016, 0.005],
  [0.027, -0.024, 0.012],
  [0.024, -0.1, 0.04],
  [0.03, -0.156, 0.005],
  [0.014, -0.158, 0.005],
  [-0.003, -0.11, 0],
];
const KEEPER: Vec3[] = [
  [-0.004, 0.012, 0],
  [0.026, 0.016, 0.007],
  [0.027, 0.05, 0.007],
  [-0.004, 0.075, 0],
];

/** One latch and one hinge, at x = 0. Each is copied along the crate. */
export function closures(kit: HardKit, body: Body): Record<'tub' | 'lid', Record<string, Piece[]>> {
  const { joint, reach } = body;
  const atFront = (shape: Piece): Piece => shape.move(0, joint, reach);
  const bar = (radius: number, half: number): Piece =>
    turnedX(
      kit,
      kit.count(5, 10),
      0,
      [0, -half],
      [radius, 0.4 * radius - half],
      [radius, half - 0.4 * radius],
      [0, half],
    );
  const loop = steel(kit.group(bail(plainly(kit), 0.062, 0.1, 0.0042), bar(0.0075, 0.039))).move(0, -0.06, 0.016);
  const leaf = steel(pad(plainly(kit), [0.05, 0.07, 0.01], 0.008, 0)).turn('x', -90);
  const lever = brass(sideCasting(kit, rounded(kit, 0, ...LEVER), 0.046, 0.002));
  return {
    tub: {
      latches: [lever, ...(kit.isNear ? [loop] : [])].map(atFront),
      hinges: [leaf.move(0, -0.043, 0.006), brass(bar(0.015, 0.045))].map((piece) => piece.move(...hingeOf(body))),
    },
    lid: {
      keepers: [atFront(steel(sideCasting(kit, rounded(kit, 0, ...KEEPER), 0.042, 0.003)))],
      'hinge-leaves': [leaf.move(0, joint + 0.043, -reach)],
    },
  };
}

/** The ribs that a thumb lifts a latch by, and its screw. */
export const latchMarks = (kit: HardKit, { joint, reach, latches }: Body): Piece[] =>
  [
    ...spaced(3, 0.012).map((y) => upright(slot(kit, 0.03, 0.005)).move(0, y - 0.128, 0.029)),
    upright(screw(kit, 0.007)).move(0, -0.05, 0.026),
  ].map((mark) => mark.move(latches[0], joint, reach));

/** A quarter of the foam inside a box of this size: from the rim at `joint`, `wall` in, to a floor at `floor`. */
export function foam(kit: HardKit, size: Vec3, wall: number, rim: number, floor: number): Piece {
  // Quilted and dished, so that no face of a long crate's is one flat panel.
  const seams = shares(2 * Math.ceil(Math.abs(rim - floor) / 0.6)).map(
    (share, at): Vec2 => [at % 2 ? -wall - 0.04 : 0.002 - wall, mix(rim, floor, share)],
  );
  const profile: Vec2[] = [
    ...(Math.abs(rim - floor) > 0.4 ? seams : [seams[0], [-wall - 0.012, floor] as const]),
    [SHUT, floor + 0.04 * Math.sign(rim - floor)],
  ];
  return blockPiece(kit, 'quarter', size, 0, ...(floor < rim ? profile : profile.toReversed())).surface('rubber');
}

/** The profile of the seal, `out` from a wall, between the flanges. */
export const sealAt = (out: number, joint: number): Vec2[] => [
  [out, joint - GAP - 0.002],
  [out + 0.003, joint],
  [out, joint + GAP + 0.002],
];

const HANDLE = { reach: 0.085, droop: 160 };

/** The middle of a handle's grip, from where it hangs on the +X end. */
export const gripBelow = ([x, y, z]: Vec3): Vec3 => [x + 0.342 * HANDLE.reach, y - 0.94 * HANDLE.reach, z];

/** A brass bail with a fluted sleeve, standing `reach` out along +Y. */
export function grip(kit: HardKit, reach: number): Piece {
  const sleeve = knurled(
    kit,
    kit.count(5, 12),
    0,
    10,
    [0.007, -0.062],
    [0.014, -0.052],
    [0.014, 0.052],
    [0.007, 0.062],
  );
  return kit.group(brass(bail(kit, 0.17, reach, 0.008)), sleeve.surface('rubber').turn('z', 90).move(0, reach, 0));
}

/** A folding handle, on a wall that faces +X. */
export function handle(kit: HardKit, at: Vec3): Piece {
  const lug = steel(upright(pad(plainly(kit), [0.034, 0.04, 0.008], 0.014, 0, 0.03)));
  return kit
    .group(
      grip(kit, HANDLE.reach).turn('x', HANDLE.droop),
      ...BOTH_SIDES.map((side) => lug.move(0.085 * side, 0.004, 0)),
    )
    .turn('y', 90)
    .move(...at);
}

/** Lets the pressure equalise before the lid is opened. */
export const purgeValve = (kit: HardKit): Piece =>
  brass(knurled(kit, sidesOf(kit, 14), 0, 12, [0.024, -0.004], [0.024, 0.018], [0.019, 0.023], [0, 0.024]));
