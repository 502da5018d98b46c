// A cargo box: stiffened walls in a frame of corner posts, on a base with pockets for a fork.
import { degrees, hypot, rectangle, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { bail, lamp, sidesOf } from '../fittings.js';
import { BOTH_SIDES, boss, type HardKit, lathe, loftBox, spaced, tiledFlat, upright } from '../forms.js';
import { CARGO } from '../labels.js';
import { hazardStrip, placard, stud } from '../services.js';
import { andOpposite, atCorners, type Body, type Build, type Form, GAP } from './body.js';
import { battens, gasket, gripBelow, handle, lining } from './hardware.js';

const BASE = 0.12;
const POST = 0.095;
/** How far the walls lie inside the frame, and how far the frame's rails lie inside its posts. */
const [RECESS, RAIL] = [0.042, 0.012];
const TOP_RAIL = 0.075;

const sizeOf = ({ length, depth }: Body): Vec3 => [length, depth, 0];
const lidTop = ({ height }: Body): number => height - 0.04;
const fieldOf = ({ joint }: Body): Vec2 => [(BASE + joint - TOP_RAIL) / 2, joint - TOP_RAIL - BASE];
const handleAt = (body: Body): Vec3 => [body.length / 2 - RECESS + 0.04, fieldOf(body)[0] + 0.045, 0];

function base(kit: HardKit, { length, depth }: Body): Piece {
  const pockets = BOTH_SIDES.map((side) =>
    rectangle(Math.min(0.24, 0.22 * length), 0.06).map(([x, y]): Vec2 => [x + side * 0.19 * length, y]),
  );
  const beam = kit.extrude(rectangle(length - 2 * RAIL, BASE - 0.014), {
    depth: depth - 2 * RAIL,
    holes: kit.isFar ? [] : pockets,
  });
  return trim(beam).move(0, BASE / 2 + 0.007, 0);
}

/** Corrugations or a saltire, lying on a wall `width` wide. */
function stiffeners(kit: HardKit, body: Body, width: number): Piece[] {
  const [, tall] = fieldOf(body);
  if (body.ribbedWalls) {
    const count = Math.min(7, Math.round(width / 0.135));
    const rib = boss(kit, [(0.34 * width) / count, tall + 0.02, 0], [0.016, -0.002], [0, 0.02]);
    return spaced(count, width / count).map((x) => rib.move(x, 0, 0));
  }
  const angle = degrees(Math.atan2(tall, width));
  const span = hypot(tall, width) - 0.03;
  return BOTH_SIDES.map((side) =>
    boss(kit, [span, 0.04, 0], [0.01, -0.002], [0, 0.018 + 0.002 * side]).turn('y', side * angle),
  );
}

function wallTrim(kit: HardKit, body: Body): Piece[] {
  const { length, depth, label } = body;
  const [middle, tall] = fieldOf(body);
  const wide = Math.min(0.4 * length, 1.2 * tall);
  const board = (width: number, height: number): Piece => boss(kit, [width, height, 0.02], [0, -0.002], [0, 0.028]);
  const front = kit.group(
    ...stiffeners(kit, body, length - 2 * POST),
    board(wide + 0.04, wide / 2 + 0.04),
    placard(kit, CARGO[label], wide).move(0, 0.028, 0),
  );
  const end = kit.group(...stiffeners(kit, body, depth - 2 * POST), board(0.25, 0.17));
  return [
    upright(front).move(0, middle, depth / 2 - RECESS),
    upright(end)
      .move(0, middle, length / 2 - RECESS)
      .turn('y', 90),
  ].flatMap(andOpposite);
}

function lidTrim(kit: HardKit, body: Body): Piece[] {
  const [long, wide] = [body.length - 2 * POST - 0.06, body.depth - 2 * POST];
  const strip = hazardStrip(kit, long, 0.055).move(0, 0, body.depth / 2 - 0.075);
  if (body.ribbedLid) {
    const count = Math.round(long / 0.22) + 1;
    const rib = trim(boss(kit, [0.05, wide - 0.1, 0], [0.018, -0.002], [0, 0.022]));
    return [strip, ...spaced(count, long / count).map((x) => rib.move(x, 0, 0))];
  }
  const radius = 0.36 * wide;
  const well = lathe(
    kit,
    sidesOf(kit, 20),
    [radius + 0.02, -0.002],
    [radius, 0.03],
    [radius - 0.03, 0.03],
    [radius - 0.045, 0.004],
    [0, 0.004],
  );
  const spine = boss(kit, [0.5 * long - radius + 0.02, 0.06, 0], [0.016, -0.002], [0, 0.02]).move(
    0.25 * long + radius / 2 - 0.02,
    0,
    0,
  );
  const ring = bail(kit, 0.9 * radius, 0.5 * radius, 0.011)
    .turn('x', 90)
    .move(0, 0.016, -0.25 * radius)
    .surface('metal');
  const keeper = boss(kit, [1.15 * radius, 0.04, 0], [0, 0], [0, 0.032]).move(0, 0, -0.25 * radius - 0.008);
  return [strip, trim(well), ring, keeper, ...andOpposite(spine)];
}

function build(kit: HardKit, body: Body): Build {
  const { length, depth, joint, height, latches, reach } = body;
  const [size, below, above, top] = [sizeOf(body), joint - GAP, joint + GAP, lidTop(body)];
  const [x, z] = [(length - POST) / 2, (depth - POST) / 2];
  const corners = (corner: number, ...profile: Vec2[]): Piece[] =>
    atCorners(trim(loftBox(kit, [POST, POST, corner], ...profile)).move(x, 0, z));
  if (kit.isFar) {
    return {
      tub: loftBox(
        kit,
        size,
        [-RECESS, BASE - 0.01],
        [-RECESS, below - TOP_RAIL],
        [-RAIL, below - TOP_RAIL + 0.02],
        [-RAIL, joint],
      ),
      lid: loftBox(kit, size, [-RAIL, joint], [-RAIL, top]),
      onTub: { base: [base(kit, body)], posts: corners(0, [0, 0], [0, below]) },
      onLid: { castings: corners(0, [0, above], [0, height]) },
    };
  }
  const hollow = (...profile: Vec2[]): Piece => tiledFlat(loftBox(kit, size, ...profile), vec.UP, vec.DOWN);
  const pad = upright(boss(kit, [0.075, 0.19, 0], [0, -RECESS], [0, 0]));
  const boltHeights = kit.isNear ? [0.06, below - 0.05] : [];
  return {
    tub: hollow(
      [-RECESS, BASE - 0.01],
      [-RECESS, below - TOP_RAIL],
      [-RAIL, below - TOP_RAIL + 0.02],
      [-RAIL, below],
      [-0.07, below],
      [-0.07, BASE + 0.02],
    ),
    lid: hollow([-0.07, above + 0.04], [-0.07, above], [-RAIL, above], [-RAIL, top]),
    onTub: {
      base: [base(kit, body)],
      posts: corners(0.02, [0, 0], [0, below - 0.003]),
      gasket: [gasket(kit, rectangle(length - 0.05, depth - 0.05, 0.02), joint)],
      'latch-pads': latches.flatMap((along) => andOpposite(trim(pad).move(along, below - 0.098, reach))),
      'wall-trim': wallTrim(kit, body),
      lining: lining(kit, body, depth - 0.14, BASE + 0.02, joint),
      runners: [
        trim(battens(kit, body, depth - 0.08))
          .mirror('y')
          .move(0, 0.014, 0),
      ],
      handles: andOpposite(handle(kit, handleAt(body))),
      bolts: boltHeights.flatMap((y) =>
        atCorners(stud(kit, 0.016).place({ position: [x, y, depth / 2], normal: [0, 0, 1] })),
      ),
    },
    onLid: {
      castings: corners(0.02, [0, above + 0.003], [0, height], [-0.022, height], [-0.028, height - 0.02]),
      'lid-trim': lidTrim(kit, body).map((piece) => piece.move(0, top, 0)),
      'lid-lining': [
        battens(kit, body, depth - 0.14)
          .mirror('y')
          .move(0, above + 0.04, 0),
      ],
      'seal-lamp': [upright(lamp(kit, 0.14, 0.042)).move(0, (above + top) / 2, depth / 2 - RAIL)],
    },
  };
}

export const cargoBox: Form = {
  measure(length, stream) {
    const [depth, height] = [0.16 + 0.62 * length, 0.25 + length * stream.between(0.42, 0.58)];
    return {
      length,
      depth,
      height,
      joint: height - 0.13,
      latches: spaced(2, 0.62 * length - 0.08),
      reach: depth / 2 - RAIL + 0.003,
    };
  },
  build,
  grip: (body) => gripBelow(handleAt(body)),
};
