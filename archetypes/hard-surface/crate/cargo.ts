// A cargo box: stiffened walls in a frame of corner posts, on a base with pockets for a fork.
import { degrees, hypot, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, brass, type Piece, trim, weathered } from '../finish.js';
import { bail, lamp, sidesOf } from '../fittings.js';
import { BOTH_SIDES, type HardKit, spaced, upright } from '../forms.js';
import { CARGO } from '../labels.js';
import { block, blockPiece, pad, plainly, rounded, SHUT, turned } from '../moulded.js';
import { rivets, screw, slot, weldBead } from '../seams.js';
import { cornersOf, hazardStrip, placard, smallStud } from '../services.js';
import { type Body, type Build, type Form, GAP } from './body.js';
import { foam, gripBelow, handle, sealAt } from './hardware.js';

const BASE = 0.12;
const POST = 0.095;
/** How far the walls lie inside the frame, and how far the frame's rails lie inside its posts. */
const [RECESS, RAIL] = [0.042, 0.012];
const TOP_RAIL = 0.075;

const sizeOf = ({ length, depth }: Body): Vec3 => [length, depth, 0.05];
const lidTop = ({ height }: Body): number => height - 0.04;
const fieldOf = ({ joint }: Body): Vec2 => [(BASE + joint - TOP_RAIL) / 2, joint - TOP_RAIL - BASE];
const handleAt = (body: Body): Vec3 => [body.length / 2 - RECESS + 0.04, fieldOf(body)[0] + 0.045, 0];

/** A quarter of the plinth, with a pocket for a fork. */
function base(kit: HardKit, body: Body): Piece {
  const plinth = blockPiece(
    kit,
    'quarter',
    sizeOf(body),
    0.01,
    [SHUT, 0.09],
    [-RAIL, 0.014],
    [-RAIL, BASE],
    [-RECESS - 0.004, BASE],
  );
  const size: Vec3 = [Math.min(0.24, 0.22 * body.length), 0.062, 0.012];
  const mouth = block(plainly(kit), size, 0, [0.012, -0.002], [0.007, 0.008], [0, 0.008], [-0.005, 0.001]);
  const dark = block(plainly(kit), size, 0, [0, 0.0015], [SHUT, 0.0015]).surface('rubber');
  const pocket = upright(kit.group(accent(mouth), dark)).move(
    0.19 * body.length,
    BASE / 2 + 0.006,
    body.depth / 2 - RAIL,
  );
  return kit.group(trim(plinth), ...(kit.isFar ? [] : [pocket]));
}

/** A pressing with sloping sides, `width` along X. */
const swage = (kit: HardKit, width: number, length: number, height: number): Piece =>
  weathered(
    block(
      plainly(kit),
      [width, length, 0.3 * Math.min(width, length)],
      0,
      [0.7 * height, -0.002],
      [0, height],
      [SHUT, height],
    ),
    0.72,
    0.1,
  );

/** A pressing `length` along Z, whose ends run into the frame. */
function corrugation(kit: HardKit, width: number, length: number, height: number): Piece {
  const [top, foot] = [width / 2, width / 2 + height];
  const section = rounded(
    kit.tier === 'source' ? kit : kit.at(0),
    0.006,
    [-foot, -0.002, 0],
    [-top, height],
    [top, height],
    [foot, -0.002, 0],
  );
  return weathered(kit.sheet([length / 2, -length / 2].map((z) => section.map(([x, y]): Vec3 => [x, y, z]))), 0.7, 0.1);
}

/** Corrugations or a saltire, lying on a wall `width` wide. */
function stiffeners(kit: HardKit, body: Body, width: number): Piece[] {
  const [, tall] = fieldOf(body);
  if (body.ribbedWalls) {
    const count = Math.min(7, Math.round(width / 0.125));
    return spaced(count, width / count).map((x) =>
      corrugation(kit, (0.3 * width) / count, tall + 0.05, 0.016).move(x, 0, 0),
    );
  }
  const angle = degrees(Math.atan2(tall, width));
  return BOTH_SIDES.map((side) =>
    corrugation(kit, 0.034, hypot(tall, width) + 0.03, 0.016 + 0.002 * side).turn('y', 90 + side * angle),
  );
}

const boardOf = (body: Body): number => Math.min(0.36 * body.length, 1.1 * fieldOf(body)[1]);
const onFront = (body: Body, piece: Piece): Piece => upright(piece).move(0, fieldOf(body)[0], body.depth / 2 - RECESS);
const onEnd = (body: Body, piece: Piece): Piece =>
  upright(piece)
    .move(0, fieldOf(body)[0], body.length / 2 - RECESS)
    .turn('y', 90);

function lidTrim(kit: HardKit, body: Body): Piece[] {
  const [long, wide] = [body.length - 2 * POST - 0.06, body.depth - 2 * POST];
  if (body.ribbedLid) {
    const count = long > 0.6 ? 6 : 4;
    return spaced(count, long / count)
      .slice(count / 2)
      .map((x) => swage(kit, 0.06, wide - 0.08, 0.02).move(x, 0, 0));
  }
  const radius = 0.3 * wide;
  const well = turned(
    kit,
    sidesOf(kit, 24),
    0.008,
    [radius + 0.02, -0.002],
    [radius + 0.005, 0.03],
    [radius - 0.02, 0.03],
    [radius - 0.035, 0.004],
    [0, 0.004],
  );
  const spine = swage(kit, 0.5 * long - radius - 0.04, 0.06, 0.018).move(0.25 * long + radius / 2 + 0.02, 0, 0);
  const ring = brass(bail(kit, 0.9 * radius, 0.55 * radius, 0.011))
    .turn('x', 90)
    .move(0, 0.016, -0.25 * radius);
  const keeper = pad(kit, [1.15 * radius, 0.04, 0.012], 0.032, 0.008, 0).move(0, 0, -0.25 * radius - 0.008);
  return [trim(kit.group(well, keeper)), ring, spine, spine.mirror('x')];
}

function marks(kit: HardKit, body: Body): Piece[] {
  const { length, depth, joint } = body;
  const [x, z, wide] = [length / 2 - POST, depth / 2 - POST, boardOf(body)];
  const [front, end, rail] = [depth / 2 - RECESS, length / 2 - RECESS, joint - GAP - 0.028];
  return [
    weldBead(
      kit,
      [
        [-x, BASE, front],
        [x, BASE, front],
      ],
      0.016,
    ),
    weldBead(
      kit,
      [
        [end, BASE, 0],
        [end, BASE, z],
      ],
      0.016,
    ),
    ...rivets(
      kit,
      [
        [0.04 - x, rail, depth / 2 - RAIL],
        [x - 0.04, rail, depth / 2 - RAIL],
      ],
      vec.FRONT,
      0.007,
      0.07,
    ),
    ...rivets(
      kit,
      [
        [length / 2 - RAIL, rail, 0.03],
        [length / 2 - RAIL, rail, z - 0.04],
      ],
      vec.RIGHT,
      0.007,
      0.07,
    ),
    ...cornersOf(wide + 0.028, wide / 2 + 0.028, 0.026).map((place) => onFront(body, screw(kit, 0.006).place(place))),
    ...[0.3, 0.5, 0.7].flatMap((share) => {
      const hole = upright(slot(kit, 0.02, 0.11 * joint));
      return [
        hole.move(x + POST / 2, share * joint, depth / 2),
        hole.turn('y', 90).move(length / 2, share * joint, z + POST / 2),
      ];
    }),
  ];
}

function build(kit: HardKit, body: Body): Build {
  const { length, depth, joint, height, latches, reach, label } = body;
  const [size, top] = [sizeOf(body), lidTop(body)];
  const [below, above] = kit.isFar ? [joint, joint] : [joint - GAP, joint + GAP];
  const [x, z] = [(length - POST) / 2, (depth - POST) / 2];
  const post = (...profile: Vec2[]): Piece =>
    trim(weathered(block(kit, [POST, POST, 0.026], 0.012, ...profile), 0.66)).move(x, 0, z);
  const half = (edge: number, ...profile: Vec2[]): Piece => blockPiece(kit, 'half', size, edge, ...profile);
  const plain = {
    tub: weathered(
      half(
        0.008,
        [-RECESS, BASE - 0.01],
        [-RECESS, below - TOP_RAIL],
        [-RAIL, below - TOP_RAIL + 0.024],
        [-RAIL, below],
        [-0.07, below],
      ),
      0.6,
      0.15,
    ),
    lid: accent(weathered(half(0.014, [-0.07, above], [-RAIL, above], [-RAIL, top], [SHUT, top]), 0.68, 0.1)),
    onTub: {
      base: ['corners', base(kit, body)],
      posts: ['corners', post([SHUT, 0], [0, 0], [0, joint - 0.008], [SHUT, joint - 0.008])],
    },
    onLid: { castings: ['corners', post([SHUT, joint + 0.008], [0, joint + 0.008], [0, height], [SHUT, height])] },
    marks: () => marks(kit, body),
  } as const;
  if (kit.isFar) return plain;
  const seat = trim(upright(pad(plainly(kit), [0.072, 0.19, 0.014], 0, 0.006, RECESS)));
  const wide = boardOf(body);
  const board = (width: number, length: number): Piece => pad(kit, [width, length, 0.02], 0.026, 0.007);
  const bolts = (kit.isNear ? [0.07, below - 0.06] : []).flatMap((y) => [
    smallStud(kit, 0.016).place({ position: [x, y, depth / 2], normal: vec.FRONT }),
    smallStud(kit, 0.016).place({ position: [length / 2, y, z], normal: vec.RIGHT }),
  ]);
  return {
    ...plain,
    onTub: {
      ...plain.onTub,
      gasket: ['corners', blockPiece(kit, 'quarter', size, 0, ...sealAt(-RAIL - 0.012, joint)).surface('rubber')],
      lining: ['corners', foam(kit, size, 0.07, below, BASE + 0.02)],
      'latch-seats': ['corners', seat.move(latches[1], below - 0.098, reach)],
      fronts: ['sides', ...stiffeners(kit, body, length - 2 * POST).map((piece) => onFront(body, piece))],
      ends: [
        'ends',
        ...[...stiffeners(kit, body, depth - 2 * POST), accent(board(0.25, 0.18))].map((piece) => onEnd(body, piece)),
      ],
      boards: [
        'opposite',
        onFront(
          body,
          kit.group(board(wide + 0.056, wide / 2 + 0.056), placard(kit, CARGO[label], wide).move(0, 0.026, 0)),
        ),
      ],
      handles: ['ends', handle(kit, handleAt(body))],
      bolts: ['corners', ...bolts.map(brass)],
    },
    onLid: {
      ...plain.onLid,
      'lid-trim': [body.ribbedLid ? 'ends' : 'once', ...lidTrim(kit, body).map((piece) => piece.move(0, top, 0))],
      stripes: ['sides', hazardStrip(kit, length - 2 * POST - 0.06, 0.04).move(0, top, depth / 2 - 0.066)],
      'lid-lining': ['corners', foam(kit, size, 0.07, above, above + 0.04)],
      'seal-lamp': ['once', upright(lamp(kit, 0.14, 0.04)).move(0, (above + top) / 2, depth / 2 - RAIL)],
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
