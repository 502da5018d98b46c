// The motor's housing, in three makes. Each is built about y = 0, and is a girth high wherever a fitting sits on it.
import { times, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { accent, brass, lit, type Piece, steel, trim, weathered } from '../finish.js';
import { boltCircle, gauge, sidesOf } from '../fittings.js';
import { type HardKit, spaced, upright } from '../forms.js';
import { BADGE, DATA_PLATE } from '../labels.js';
import { block, casting, pad, rounded, SHUT, skin, turned, turnedX } from '../moulded.js';
import { DIALS } from '../screens.js';
import { engrave, panelLine, screw, slot } from '../seams.js';
import { placard, stud } from '../services.js';
import { axisHeight, superellipse, type Tool } from './tool.js';

interface Housing {
  readonly shell: Piece[];
  readonly core?: Piece;
  /** On the +Z flank, and mirrored to the other. */
  readonly flank: Piece[];
  readonly screws: Vec3[];
  readonly engraved: () => Piece[];
  /** What must read from either side: each lies as a `sign` does, and has its place on the +Z flank. */
  readonly legends: readonly (readonly [Piece, Vec3])[];
}

const SLIMNESS = 0.86;
const EDGE = 0.0018;

const onFlank = (shape: Piece, ...place: Vec3): Piece => upright(shape).move(...place);

/** A streamlined shell with a finned tail and a coloured nose, and a cheek on each side that holds a depth gauge. */
function moulded(kit: HardKit, { tail, nose, girth, squareness }: Tool): Housing {
  const outline = superellipse(sidesOf(kit, 32), squareness);
  const shell = (...profile: Vec2[]): Piece =>
    skin(
      kit,
      EDGE,
      profile.map(([size, x]): Vec2 => [size * girth, x]),
      (radius, x) => outline.map(([y, z]): Vec3 => [y * radius, x, z * radius * SLIMNESS]),
    ).turn('z', -90);
  const [seam, band, side] = [tail + 0.03, nose - 0.04, girth * SLIMNESS + 0.003];
  const [from, to, tall] = [seam + 0.008, band - 0.006, 0.6 * girth];
  const cheek = rounded(
    kit,
    0.012,
    [from, -tall],
    [to - 0.02, -tall],
    [to, 0.1 * tall, 0.007],
    [to - 0.006, tall],
    [from, tall],
  );
  const ring = (size: number, x: number): Piece => shell([size, x - 0.0008], [size, x + 0.0008]).surface('rubber');
  return {
    shell: [
      shell([0.97, seam], [1, seam + 0.006], [1.02, (seam + band) / 2], [1, band - 0.001]),
      accent(
        shell([1, band - 0.001], [0.97, band + 0.012], [0.89, nose - 0.014], [0.76, nose - 0.002], [0, nose - 0.002]),
      ),
      trim(
        shell(
          [0, tail - 0.004],
          [0.5, tail - 0.003],
          [0.8, tail + 0.002],
          [0.97, tail + 0.011],
          [1.05, seam - 0.008],
          [1.05, seam + 0.002],
          [0.9, seam + 0.002],
        ),
      ),
    ],
    flank: [trim(casting(kit, cheek, 0.024, 0.003)).move(0, 0, side - 0.012)],
    screws: [
      [from + 0.007, tall - 0.007, side],
      [from + 0.007, 0.007 - tall, side],
      [to - 0.012, tall - 0.007, side],
    ],
    engraved: () => [
      ring(1.01, band - 0.001),
      ring(1.06, seam - 0.006),
      ring(1.02, tail + 0.014),
      ...times(4, (at) =>
        onFlank(slot(kit, 0.003, 0.34 * girth).turn('y', -24), from + 0.018 + 0.008 * at, -0.3 * girth, side),
      ),
    ],
    legends: [
      [gauge(kit, 0.4 * girth, DIALS[1]), [to - 0.012 - 0.4 * girth, -0.001, side]],
      [placard(kit, DATA_PLATE, 0.95 * girth), [from + 0.014 + 0.48 * girth, 0.22 * girth, side]],
    ],
  };
}

/** A domed pressure can, and a core that glows between cooling fins, drawn together by tie rods. */
function canister(kit: HardKit, { tail, nose, girth }: Tool): Housing {
  const round = (edge: number, ...profile: Vec2[]): Piece =>
    turnedX(kit, sidesOf(kit, 26), edge, ...profile.map(([size, x]): Vec2 => [size * girth, x]));
  const [joint, front, band] = [nose - 0.066, nose - 0.024, tail + 0.016];
  const flange = (x: number): Piece =>
    round(EDGE, [0.6, x - 0.004], [1.14, x - 0.004], [1.14, x + 0.004], [0.6, x + 0.004]);
  const fin = (x: number): Piece =>
    round(0, [0.66, x - 0.003], [0.94, x - 0.0012], [0.96, x], [0.94, x + 0.0012], [0.66, x + 0.003]);
  const fins = kit.isFar ? [] : spaced(2, 0.0125).map((x) => steel(fin(x + (joint + front) / 2)));
  const ties = boltCircle({ position: [front + 0.004, 0, 0], normal: vec.RIGHT }, 1.0 * girth, 4).filter(
    ({ position }) => position[2] > 0,
  );
  const [middle, side] = [(band + joint) / 2, girth + 0.002];
  const wide = joint - band - 0.018;
  return {
    shell: [
      round(0, [1, band], [1, joint]),
      accent(round(0, [0, tail - 0.014], [0.45, tail - 0.011], [0.78, tail - 0.003], [0.95, tail + 0.007], [1, band])),
      accent(round(0, [0.93, front], [0.88, front + 0.012], [0.72, nose], [0.4, nose + 0.001])),
      ...[joint, front].map((x) => trim(flange(x))),
      ...fins,
    ],
    core: lit(round(0, [0.8, joint], [0.8, front])),
    flank: [
      onFlank(trim(pad(kit, [wide, 0.86 * girth, 0.008], 0.002, EDGE, 0.008)), middle, 0, girth),
      ...ties.map(({ position: [, y, z] }) => brass(kit.rod([joint, y, z], [front, y, z], 0.003, kit.count(4, 8)))),
      ...(kit.isNear ? ties.map((place) => brass(stud(kit, 0.0042)).place(place)) : []),
    ],
    screws: [
      [middle - wide / 2 + 0.006, 0, side],
      [middle + wide / 2 - 0.006, 0, side],
    ],
    engraved: () => [
      round(0, [1.01, band - 0.0008], [1.01, band + 0.0008]).surface('rubber'),
      ...[-1, 1].flatMap((way) =>
        spaced(6, 0.008).map((x) => onFlank(slot(kit, 0.003, 0.01), middle + x, 0, girth).turn('x', 42 * way)),
      ),
    ],
    legends: [[placard(kit, DATA_PLATE, Math.min(wide - 0.024, 1.45 * girth)), [middle, 0, side]]],
  };
}

/** A slab-sided case between rubber bumpers, with a bolted gear cover on each flank. */
function armoured(kit: HardKit, { tail, nose, girth }: Tool): Housing {
  const side = 0.8 * girth;
  const length = (edge: number, ...profile: Vec2[]): Piece =>
    block(kit, [2 * girth, 2 * side, 0.013], edge, ...profile).turn('z', -90);
  const [hub, radius, waist] = [nose - 0.062, 0.62 * girth, tail + 0.032];
  const cover = turned(
    kit,
    sidesOf(kit, 26),
    EDGE,
    [radius, -0.002],
    [radius, 0.005],
    [0.6 * radius, 0.007],
    [0, 0.007],
  );
  const [from, to] = [waist + 0.006, hub - radius - 0.005];
  const bumper = (start: number, end: number, back: number): Piece =>
    length(0.003, [back, start], [0.004, start], [0.004, end], [-0.002, end]).surface('rubber');
  const hatch = [
    [from - 0.002, -0.62],
    [to + 0.001, -0.62],
    [to + 0.001, 0.62],
    [from - 0.002, 0.62],
  ] as const;
  return {
    shell: [
      length(0, [0, waist], [0, nose - 0.03]),
      accent(length(0, [0, tail + 0.01], [0, waist])),
      accent(length(0.003, [0, nose - 0.02], [-0.001, nose - 0.011], [-0.007, nose], [SHUT, nose])),
      bumper(tail - 0.004, tail + 0.016, SHUT),
      bumper(nose - 0.034, nose - 0.018, -0.002),
    ],
    flank: [onFlank(trim(cover), hub, 0, side)],
    screws: boltCircle({ position: [hub, 0, side + 0.006], normal: vec.FRONT }, 0.76 * radius, 4).map(
      ({ position }) => position,
    ),
    engraved: () => [
      panelLine(
        kit,
        rounded(kit, 0.004, ...hatch.map(([x, y]): Vec2 => [x, y * girth])).map(([x, y]): Vec3 => [x, y, side]),
        vec.FRONT,
        0.0016,
        true,
      ),
      ...[-0.16, -0.32, -0.48].map((y) =>
        onFlank(slot(kit, to - from - 0.01, 0.003), (from + to) / 2, y * girth, side),
      ),
      ...[-0.45, 0.45].map((y) => onFlank(screw(kit, 0.0026), waist - 0.008, y * girth, side)),
    ],
    legends: [
      [placard(kit, DATA_PLATE, Math.min(to - from - 0.006, girth)), [(from + to) / 2, 0.27 * girth, side]],
      [placard(kit, BADGE, 0.75 * radius), [hub, 0, side + 0.007]],
    ],
  };
}

const MAKES = { moulded, canister, armoured };

export function addHousing(kit: HardKit, tool: Tool): void {
  const { shell, core, flank, screws, engraved, legends } = MAKES[tool.housing](kit, tool);
  const axis = axisHeight(tool);
  const copies = [{ position: [0, axis, 0] as const }];
  kit.part(
    'housing',
    shell.map((piece) => weathered(piece, 0.5, 0.08)),
    { copies },
  );
  if (core) kit.part('core', core, { copies });
  if (kit.isFar) return;
  kit.part('flanks', flank, { copies, mirror: ['z'] });
  legends.forEach(([legend, [x, y, z]], at) => {
    kit.part(`legend-${at}`, onFlank(legend, 0, 0, z), {
      copies: [0, 180].map((turn) => ({ position: [x, axis + y, 0], turn })),
    });
  });
  if (!kit.isNear) return;
  kit.part('screws', brass(stud(kit, 0.003)), {
    copies: screws.map(([x, y, z]) => ({ position: [x, axis + y, z], normal: vec.FRONT })),
    mirror: ['z'],
  });
  engrave(kit, 'housing-marks', engraved, { copies, mirror: ['z'] });
}
