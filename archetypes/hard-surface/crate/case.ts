// A transit case: a deep-drawn tub with bumpers, bound by straps that are also its skids.
import { rectangle, ringAt, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, type Piece, trim, weathered } from '../finish.js';
import { gauge, lamp } from '../fittings.js';
import { type HardKit, spaced, upright } from '../forms.js';
import { BADGE, CARGO } from '../labels.js';
import { block, blockPiece, plainly, rounded, SHUT, sideCasting } from '../moulded.js';
import { panelLine, rivets } from '../seams.js';
import { placard, smallStud } from '../services.js';
import { type Body, type Build, type Form, GAP, type Parts, STRAP, spansOf } from './body.js';
import { foam, gripBelow, handle, purgeValve, sealAt } from './hardware.js';

const FLOOR = 0.04;
const FLANGE = 0.02;
const CORNER = 0.075;
const WALL = 0.03;

const sizeOf = ({ length, depth }: Body): Vec3 => [length - 2 * FLANGE, depth, CORNER];
const lidTop = ({ height }: Body): number => height - 0.024;
/** The middle and the height of the wall's plain part. */
const fieldOf = ({ joint }: Body): Vec2 => [(joint + FLOOR - 0.035) / 2, joint - FLOOR - 0.165];
const handleAt = (body: Body): Vec3 => [body.length / 2 - FLANGE + 0.006, fieldOf(body)[0] + 0.06, 0];

function tub(kit: HardKit, body: Body): Piece {
  const below = kit.isFar ? body.joint : body.joint - GAP;
  const half = (edge: number, ...profile: Vec2[]): Piece => blockPiece(kit, 'half', sizeOf(body), edge, ...profile);
  return kit.group(
    weathered(half(0.04, [SHUT, FLOOR], [0, FLOOR], [0, below - 0.045]), 0.66, 0),
    half(0.008, [-0.002, below - 0.05], [FLANGE, below - 0.034], [FLANGE, below], [-WALL, below]),
  );
}

function lid(kit: HardKit, body: Body): Piece {
  const [above, top] = [kit.isFar ? body.joint : body.joint + GAP, lidTop(body)];
  const half = (edge: number, ...profile: Vec2[]): Piece => blockPiece(kit, 'half', sizeOf(body), edge, ...profile);
  const dome = half(
    0,
    [-0.004, above + 0.036],
    [0, above + 0.052],
    [0, top - 0.05],
    [-0.007, top - 0.026],
    [-0.026, top - 0.007],
    [-0.05, top],
    [SHUT, top],
  );
  return kit.group(
    half(0.008, [-WALL, above], [FLANGE, above], [FLANGE, above + 0.032], [-0.012, above + 0.05]),
    accent(weathered(dome, 0.7, 0.1)),
  );
}

/** A rubber pillar that stands in a corner, through a profile of (how proud, y). */
function bumper(kit: HardKit, body: Body, ...profile: Vec2[]): Piece {
  const [length, depth] = sizeOf(body);
  const size: Vec3 = [0.14, 0.14, 0.068];
  return block(body.latches.length > 2 ? plainly(kit) : kit, size, 0.016, ...profile)
    .surface('rubber')
    .move(length / 2 - 0.07, 0, depth / 2 - 0.07);
}

const onFront = (body: Body, piece: Piece, x: number): Piece =>
  upright(piece).move(x, fieldOf(body)[0], body.depth / 2);

function wallTrim(kit: HardKit, body: Body): Piece[] {
  const [, tall] = fieldOf(body);
  return spansOf(body).flatMap(({ x, width }, at) => {
    const wide = Math.min(width - 0.17, 2 * (tall - (body.ribbedWalls ? 0.06 : 0.02)), 0.34);
    const pieces = at
      ? [placard(kit, BADGE, Math.min(0.16, wide / 2))]
      : [
          placard(kit, CARGO[body.label], wide).move(-0.045, 0, 0),
          ...(body.latches.length > 2 ? [] : [gauge(kit, 0.03).move(width / 2 - 0.07, 0, -0.036)]),
          purgeValve(kit).move(width / 2 - 0.07, 0, 0.036),
        ];
    return pieces.map((piece) => onFront(body, piece, x));
  });
}

const rib = (kit: HardKit, width: number, length: number, height: number): Piece =>
  block(
    kit,
    [width, length, Math.min(0.03, 0.3 * length)],
    0,
    [0.5 * height, -0.002],
    [-0.5 * height, height],
    [SHUT, height],
  );

function lidTrim(kit: HardKit, body: Body): Piece[] {
  const field = body.depth - 0.16;
  const count = body.ribbedLid && body.latches.length < 3 ? 4 : 2;
  return spansOf(body).flatMap(({ x, width }) =>
    spaced(count, field / count)
      .filter((z) => z > 0)
      .map((z) => weathered(rib(kit, width - 0.06, field / count - 0.03, 0.014), 0.7, 0).move(x, lidTop(body), z)),
  );
}

function marks(kit: HardKit, body: Body): Piece[] {
  const [[length], [middle, tall]] = [sizeOf(body), fieldOf(body)];
  const swage = (width: number): Piece[] =>
    body.ribbedWalls
      ? spaced(2, tall + 0.01).map((z) => rib(kit, width, 0.018, 0.009).move(0, 0, z))
      : [panelLine(kit, ringAt(rectangle(width, tall + 0.03, 0.03, 4), 0), vec.UP, 0.008, true)];
  const onEnd = (piece: Piece): Piece =>
    upright(piece)
      .turn('y', 90)
      .move(length / 2, middle, 0);
  const ends = swage(body.depth - 0.3).map(onEnd);
  const flange = (y: number): Piece[] =>
    rivets(
      kit,
      [-1, 1].map((side): Vec3 => [side * (length / 2 - CORNER), y, body.depth / 2 + FLANGE]),
      vec.FRONT,
      0.0055,
      0.06,
    );
  return [
    ...spansOf(body).flatMap(({ x, width }) => swage(width - 0.04).map((piece) => onFront(body, piece, x))),
    ...ends,
    ...ends.map((piece) => piece.mirror('x')),
    ...flange(body.joint - 0.023),
    ...flange(body.joint + 0.022),
  ];
}

function build(kit: HardKit, body: Body): Build {
  const { depth, joint, height, reach, latches } = body;
  const [size, inside, top] = [sizeOf(body), depth / 2 - 0.012, lidTop(body)];
  const straps = (...half: Vec3[]): Piece[] => {
    const outline = rounded(kit, 0, ...half, ...half.map(([z, y, setback]): Vec3 => [-z, y, setback]).reverse());
    const strap = trim(weathered(sideCasting(kit, outline, STRAP, 0.008), 0.55));
    return latches.filter((x) => x >= 0).map((x) => strap.move(x, 0, 0));
  };
  const pair = (name: string, [first, second]: Piece[]): Parts =>
    second ? { [`middle-${name}`]: ['once', first], [name]: ['ends', second] } : { [name]: ['ends', first] };
  const hollow = (...corners: Vec3[]): Vec3[] => (kit.isFar ? [] : corners);
  const lower = pair(
    'straps',
    straps(
      [reach, 0, 0.05],
      [reach, joint - 0.04, 0.008],
      ...hollow([inside, joint - 0.04, 0], [inside, FLOOR + 0.03, 0]),
    ),
  );
  const upper = pair(
    'lid-straps',
    straps(
      ...hollow([inside, top - 0.04, 0], [inside, joint + 0.04, 0]),
      [reach, joint + 0.04, 0.008],
      [reach, height, 0.075],
    ),
  );
  const plain = { tub: tub(kit, body), lid: lid(kit, body), marks: () => marks(kit, body) };
  if (kit.isFar) return { ...plain, onTub: lower, onLid: upper };
  const bolts = kit.isNear
    ? latches.flatMap((x) =>
        [0.075, 0.115].map((y) => smallStud(kit, 0.012).place({ position: [x, y, reach], normal: vec.FRONT })),
      )
    : [];
  const [{ x }] = spansOf(body);
  return {
    ...plain,
    onTub: {
      ...lower,
      bumpers: [
        'corners',
        bumper(kit, body, [SHUT, FLOOR - 0.016], [0.014, FLOOR - 0.016], [0.014, FLOOR + 0.1], [-0.02, FLOOR + 0.115]),
      ],
      gasket: ['corners', blockPiece(kit, 'quarter', size, 0, ...sealAt(FLANGE - 0.009, joint)).surface('rubber')],
      lining: ['corners', foam(kit, size, WALL, joint - GAP, FLOOR + 0.125)],
      handles: ['ends', handle(kit, handleAt(body))],
      'wall-trim': ['opposite', ...wallTrim(kit, body)],
      bolts: ['sides', ...bolts],
    },
    onLid: {
      ...upper,
      'lid-trim': ['sides', ...lidTrim(kit, body)],
      'lid-lining': ['corners', foam(kit, size, WALL, joint + GAP, joint + 0.055)],
      'seal-lamp': ['once', upright(lamp(kit, 0.13, 0.034)).move(x, joint + 0.074, depth / 2)],
    },
  };
}

export const transitCase: Form = {
  measure(length, stream) {
    // A chest, or a long flat locker.
    const bulk = stream.between(0, 1);
    const [depth, height] = [
      0.3 + length * (0.16 + 0.26 * bulk),
      0.42 + length * (0.05 + 0.2 * bulk * stream.between(0.4, 1)),
    ];
    const latches = length < 1.4 ? spaced(2, 0.54 * length) : spaced(3, 0.33 * length);
    return { length, depth, height, joint: height - stream.between(0.145, 0.16), latches, reach: depth / 2 + FLANGE };
  },
  build,
  grip: (body) => gripBelow(handleAt(body)),
};
