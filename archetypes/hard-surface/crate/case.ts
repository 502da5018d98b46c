// A transit case: a pressed tub with bumpers, bound by straps that are also its skids.
import { rectangle, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { lamp } from '../fittings.js';
import { boss, bothHalves, type HardKit, loftBox, section, spaced, upright } from '../forms.js';
import { CARGO } from '../labels.js';
import { hazardStrip, placard, stud } from '../services.js';
import { andOpposite, atCorners, type Body, type Build, type Form, GAP, STRAP, spansOf } from './body.js';
import { battens, gasket, gripBelow, handle, lining, purgeValve } from './hardware.js';

const FLOOR = 0.04;
const FLANGE = 0.02;
const CORNER = 0.055;
const BAY_DEPTH = 0.018;

const sizeOf = ({ length, depth }: Body): Vec3 => [length - 2 * FLANGE, depth, CORNER];
const lidTop = ({ height }: Body): number => height - 0.024;
/** The middle and the height of the wall's plain part. */
const fieldOf = ({ joint }: Body): Vec2 => [(joint + FLOOR - 0.035) / 2, joint - FLOOR - 0.165];
const handleAt = (body: Body): Vec3 => [body.length / 2 - FLANGE - 0.002, fieldOf(body)[0] + 0.042, 0];

function tub(kit: HardKit, body: Body): Piece {
  const { joint, depth, ribbedWalls } = body;
  const [size, below] = [sizeOf(body), joint - GAP];
  if (kit.isFar) return loftBox(kit, size, [0, FLOOR], [0, below - 0.06], [FLANGE, below - 0.03], [FLANGE, joint]);
  const shell = loftBox(
    kit,
    size,
    [-0.02, FLOOR],
    [0, FLOOR + 0.035],
    [0, below - 0.07],
    [FLANGE, below - 0.036],
    [FLANGE, below],
    [-0.035, below],
    [-0.035, FLOOR + 0.06],
  );
  const [middle, tall] = fieldOf(body);
  const bay = (width: number): Piece =>
    kit.extrude(rectangle(width, tall, 0.03), { depth: 2 * BAY_DEPTH }).move(0, middle, 0);
  // The ends' bays keep the handles inside the outline.
  const end = bay(depth - 2 * CORNER - 0.1)
    .turn('y', 90)
    .move(size[0] / 2, 0, 0);
  const fronts = ribbedWalls ? [] : spansOf(body).map(({ x, width }) => bay(width - 0.05).move(x, 0, depth / 2));
  return shell.subtract(...[end, ...fronts].flatMap(andOpposite));
}

function lid(kit: HardKit, body: Body): Piece {
  const [size, above, top] = [sizeOf(body), body.joint + GAP, lidTop(body)];
  const inside: Vec2[] = kit.isFar
    ? [[FLANGE, body.joint]]
    : [
        [-0.035, above + 0.05],
        [-0.035, above],
        [FLANGE, above],
      ];
  return loftBox(
    kit,
    size,
    ...inside,
    [FLANGE, above + 0.034],
    [0, above + 0.066],
    ...(kit.isFar ? [] : [[0, top - 0.03] as const]),
    [kit.isFar ? -0.03 : -0.05, top],
  );
}

/** Wraps a clipped corner, through a profile of (how proud, y). */
function bumper(kit: HardKit, body: Body, ...profile: Vec2[]): Piece {
  const [end, wall] = [sizeOf(body)[0] / 2, body.depth / 2];
  const [fromEnd, fromWall] = [end - CORNER - 0.04, wall - CORNER - 0.04];
  const rings = profile.map(([proud, y]): Vec3[] => {
    const [x, z, cut] = [end + proud, wall + proud, CORNER + 0.586 * proud];
    return [
      [x, y, fromWall],
      [x, y, z - cut],
      [x - cut, y, z],
      [fromEnd, y, z],
      [fromEnd, y, wall - 0.03],
      [end - 0.03, y, fromWall],
    ];
  });
  return kit.loft(rings, { faceted: true }).surface('rubber');
}

function wallTrim(kit: HardKit, body: Body): Piece[] {
  const [middle, tall] = fieldOf(body);
  return spansOf(body).flatMap(({ x, width }, at) => {
    const hasValve = width > 0.4;
    const wide = Math.min(width - (hasValve ? 0.2 : 0.1), 2 * (tall - (body.ribbedWalls ? 0.07 : 0.04)), 0.4);
    const rib = boss(kit, [width + 0.02, 0.018, 0], [0.012, -0.002], [0, 0.014]);
    const pieces = [
      ...(at === 0 ? [placard(kit, CARGO[body.label], wide).move(hasValve ? -0.045 : 0, 0, 0)] : []),
      ...(hasValve ? [purgeValve(kit).move(width / 2 - 0.08, 0, 0)] : []),
      ...(body.ribbedWalls ? spaced(2, tall).map((z) => rib.move(0, 0, z)) : []),
    ];
    return pieces.flatMap((piece) =>
      andOpposite(upright(piece).move(x, middle, body.depth / 2 - (body.ribbedWalls ? 0 : BAY_DEPTH))),
    );
  });
}

function lidTrim(kit: HardKit, body: Body): Piece[] {
  const field = body.depth - 0.23;
  const count = body.ribbedLid ? Math.min(4, Math.round(field / 0.11)) : 1;
  return spansOf(body).flatMap(({ x, width }) => {
    const dish: Vec2[] = body.ribbedLid
      ? []
      : [
          [-0.035, 0.016],
          [-0.05, 0.004],
        ];
    const rib = boss(
      kit,
      [width - 0.05, field / count - 0.022, body.ribbedLid ? 0 : 0.05],
      [0.003, -0.003],
      [-0.016, 0.016],
      ...dish,
    );
    const pieces = [
      hazardStrip(kit, width - 0.06, 0.06).move(0, 0, body.depth / 2 - 0.105),
      ...spaced(count, field / count).map((z) => rib.move(0, 0, z - 0.045)),
    ];
    return pieces.map((piece) => piece.move(x, lidTop(body), 0));
  });
}

function build(kit: HardKit, body: Body): Build {
  const { depth, joint, height, reach, latches } = body;
  const [inside, top] = [depth / 2 - 0.01, lidTop(body)];
  const straps = (...half: Vec2[]): Piece[] =>
    latches.map((x) => trim(section(kit, STRAP, ...bothHalves(...half))).move(x, 0, 0));
  const shells = { tub: tub(kit, body), lid: lid(kit, body) };
  if (kit.isFar) {
    return {
      ...shells,
      onTub: { straps: straps([reach, 0], [reach, joint - 0.04]) },
      onLid: { 'lid-straps': straps([reach, joint + 0.045], [reach, height - 0.055], [reach - 0.06, height]) },
    };
  }
  const bolts = kit.isNear
    ? latches.flatMap((x) =>
        [0.07, 0.115].flatMap((y) =>
          andOpposite(stud(kit, 0.012).place({ position: [x, y, reach], normal: vec.FRONT })),
        ),
      )
    : [];
  const [{ x }] = spansOf(body);
  return {
    ...shells,
    onTub: {
      straps: straps(
        [reach - 0.035, 0],
        [reach, 0.035],
        [reach, joint - 0.045],
        [inside, joint - 0.045],
        [inside, FLOOR + 0.03],
      ),
      bumpers: atCorners(bumper(kit, body, [0.016, FLOOR - 0.012], [0.016, FLOOR + 0.125])),
      gasket: [gasket(kit, rectangle(sizeOf(body)[0] + 0.012, depth + 0.012, CORNER + 0.004), joint)],
      handles: andOpposite(handle(kit, handleAt(body))),
      'wall-trim': wallTrim(kit, body),
      lining: lining(kit, body, depth - 0.07, FLOOR + 0.06, joint),
      bolts,
    },
    onLid: {
      'lid-straps': straps(
        [inside, top - 0.035],
        [inside, joint + 0.045],
        [reach, joint + 0.045],
        [reach, height - 0.055],
        [reach - 0.06, height],
      ),
      'lid-bumpers': atCorners(bumper(kit, body, [0.014, joint + 0.05], [0.014, top - 0.02], [-0.014, top + 0.01])),
      'lid-trim': lidTrim(kit, body),
      'lid-lining': [
        battens(kit, body, depth - 0.07)
          .mirror('y')
          .move(0, joint + GAP + 0.05, 0),
      ],
      'seal-lamp': [upright(lamp(kit, 0.14, 0.042)).move(x, joint + 0.07, depth / 2 + 0.002)],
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
