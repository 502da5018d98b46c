// The motor's housing, in three makes. Each is built about y = 0, and is a girth high wherever a fitting sits on it.
import { rectangle, times, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { sidesOf, sign } from '../fittings.js';
import { BOTH_SIDES, boss, type HardKit, lathe, latheX, slab, upright } from '../forms.js';
import { DATA_PLATE, WARNING } from '../labels.js';
import { axisHeight, superellipse, type Tool } from './tool.js';

type Parts = Record<string, Piece>;

const SLIMNESS = 0.84;

/** A length of housing, through sections of (share of the girth, x), about y = 0. */
function shell(kit: HardKit, { girth, squareness }: Tool, ...profile: Vec2[]): Piece {
  const outline = superellipse(kit.byTier(8, 12, 16), squareness);
  const rings = profile.map(([size, x]) =>
    outline.map(([z, y]): Vec3 => [x, y * size * girth, z * size * girth * SLIMNESS]),
  );
  return kit.loft(rings, { faceted: !kit.isFar });
}

/** A screw head down in a counterbore. */
const screw = (kit: HardKit): Piece =>
  kit.group(
    lathe(kit, 12, [0.0062, -0.003], [0.005, 0.002], [0.0036, 0.002], [0.003, -0.001]),
    lathe(kit, 6, [0.0042, 0.0002], [0, 0.001]).surface('metal'),
  );

/** The capped port through which the case is pressure-tested, in its back wall at `x`. */
const testPort = (kit: HardKit, x: number): Piece =>
  kit
    .group(
      trim(lathe(kit, sidesOf(kit, 12), [0.016, -0.006], [0.0145, 0.003], [0, 0.003])),
      lathe(kit, 6, [0.01, 0.002], [0.01, 0.007], [0.0075, 0.009], [0, 0.009]).surface('metal'),
    )
    .turn('z', 90)
    .move(x, 0, 0);

/** Stands a fitting on both flanks, so that lettering reads on each. */
const onFlanks = (kit: HardKit, shape: Piece, x: number, y: number, side: number): Piece =>
  kit.group(...[0, 180].map((turn) => upright(shape).move(0, 0, side).turn('y', turn))).move(x, y, 0);

/** A swelling shell with a cap, and a screwed cheek on each side. */
function moulded(kit: HardKit, tool: Tool): Parts {
  const { tail, nose, girth } = tool;
  const seam = tail + 0.034;
  if (kit.isFar) return { housing: shell(kit, tool, [0.8, tail], [1.05, seam], [1, nose - 0.02], [0.8, nose]) };
  const [from, to] = [seam + 0.01, nose - 0.034];
  const side = girth * SLIMNESS + 0.002;
  const cheek = boss(kit, [to - from, 1.05 * girth, 0.009], [0, -0.018], [0, 0]);
  const label = to - from > 0.105 ? sign(kit, DATA_PLATE, 0.044, 0.001) : sign(kit, WARNING, 0.024, 0.001);
  const gill = boss(kit, [0.005, 0.62 * girth, 0], [0.0016, -0.0005], [-0.001, 0.002]).surface('rubber');
  const gills = upright(kit.group(...times(4, (at) => gill.turn('y', -15).move(from + 0.022 + 0.009 * at, side, 0))));
  return {
    housing: shell(kit, tool, [0.96, seam + 0.0015], [1, seam + 0.005], [1, to], [0.93, nose - 0.016], [0.78, nose]),
    'end-cap': trim(shell(kit, tool, [0.7, tail], [0.98, tail + 0.011], [1.05, seam - 0.005], [1, seam - 0.0015])),
    seal: shell(kit, tool, [0.92, seam - 0.004], [0.92, seam + 0.004]).surface('rubber'),
    cheeks: onFlanks(kit, cheek, (from + to) / 2, 0, side),
    labels: onFlanks(kit, label, (from + 0.056 + to - 0.014) / 2, 0, side),
    ...(kit.isNear && {
      gills: kit.group(gills, gills.mirror('z')),
      screws: kit.group(...[from + 0.009, to - 0.009].map((x) => onFlanks(kit, screw(kit), x, 0, side))),
    }),
  };
}

/** A domed pressure can and a finned motor, drawn together by tie rods, on a saddle. */
function canister(kit: HardKit, { tail, nose, girth }: Tool): Parts {
  const sides = sidesOf(kit);
  const round = (...profile: Vec2[]): Piece =>
    latheX(kit, sides, ...profile.map(([size, x]): Vec2 => [size * girth, x]));
  if (kit.isFar)
    return { housing: round([0, tail - 0.014], [1.05, tail + 0.012], [1.1, nose - 0.02], [0.7, nose], [0, nose]) };
  const [joint, front] = [nose - 0.078, nose - 0.022];
  const flange = (x: number): Vec2[] => [
    [1.2, x - 0.005],
    [1.2, x + 0.005],
  ];
  const pitch = (front - joint - 0.01) / 4;
  const fin = (at: number): Vec2[] => {
    const x = joint + 0.005 + pitch * (at + 0.5);
    return [
      [0.72, x - 0.004],
      [0.98, x - 0.0015],
      [0.98, x + 0.0015],
      [0.72, x + 0.004],
    ];
  };
  const motor = kit.isNear ? round(...times(4, fin).flat()) : round([0.88, joint], [0.88, front]);
  const core = round([0.74, joint], [0.74, front]);
  const tie = kit.rod([joint, 0, 0], [front, 0, 0], 0.003, kit.count(3, 8));
  const nut = latheX(kit, 6, [0.005, front + 0.004], [0.005, front + 0.009], [0, front + 0.01]);
  const ties = (kit.isNear ? kit.group(tie, nut) : tie).move(0, 1.06 * girth, 0);
  const saddle = slab(kit, 0.04, [-0.04, -girth - 0.005], [0.074, -girth - 0.005], [0.082, -0.02], [-0.052, -0.02]);
  const middle = (tail + 0.024 + joint) / 2;
  return {
    housing: kit.group(
      round([0, tail - 0.014], [0.5, tail - 0.01], [0.86, tail + 0.001], [1, tail + 0.018], [1, joint - 0.004]),
      round([1, front + 0.004], [0.72, nose], [0, nose]),
    ),
    flanges: trim(
      kit.group(...[joint, front].map((x) => round([0.7, x - 0.005], ...flange(x), [0.7, x + 0.005])), saddle),
    ),
    seal: round([0.96, tail + 0.014], [1.08, tail + 0.018], [1.08, tail + 0.026], [0.96, tail + 0.03]).surface(
      'rubber',
    ),
    motor: (kit.isNear ? kit.group(motor, core) : motor).surface('metal'),
    port: testPort(kit, tail - 0.012),
    ties: kit.group(...times(4, (at) => ties.turn('x', 45 + 90 * at))).surface('metal'),
    cheeks: onFlanks(kit, boss(kit, [0.066, 0.034, 0.006], [0, -0.012], [0, 0]), middle, 0, girth + 0.002),
    labels: onFlanks(kit, sign(kit, DATA_PLATE, 0.04, 0.001), middle, 0, girth + 0.002),
    ...(kit.isNear && {
      screws: kit.group(...BOTH_SIDES.map((end) => onFlanks(kit, screw(kit), middle + 0.0265 * end, 0, girth + 0.002))),
    }),
  };
}

/** A slab-sided case between rubber bumpers, with a gear cover on each flank. */
function armoured(kit: HardKit, { tail, nose, girth }: Tool): Parts {
  const side = 0.8 * girth;
  const clipped = (...profile: Vec2[]): Piece =>
    kit.loft(
      profile.map(([out, x]) =>
        rectangle(2 * (side + out), 2 * (girth + out), 0.013 + 0.586 * out).map(([z, y]): Vec3 => [x, y, z]),
      ),
      { faceted: true },
    );
  if (kit.isFar) return { housing: clipped([0.002, tail], [0.001, nose - 0.016], [-0.008, nose]) };
  const bumper = (from: number, to: number): Piece =>
    clipped([0.001, from], [0.005, from + 0.004], [0.005, to - 0.004], [0.001, to]).surface('rubber');
  const [hub, radius] = [nose - 0.062, 0.66 * girth];
  const cover = kit.group(
    trim(lathe(kit, sidesOf(kit), [radius, -0.002], [radius - 0.002, 0.007], [0.55 * radius, 0.009], [0, 0.009])),
    lathe(kit, 6, [0.009, 0.008], [0.009, 0.013], [0.0065, 0.015], [0, 0.015]).surface('metal'),
  );
  const [from, to] = [tail + 0.026, hub - radius - 0.004];
  const louvre = boss(kit, [to - from - 0.006, 0.005, 0], [0.0016, -0.0005], [-0.001, 0.0025]).surface('rubber');
  const label = onFlanks(kit, sign(kit, DATA_PLATE, 0.04, 0.001), (from + to) / 2, 0.3 * girth, side);
  return {
    housing: clipped([0, tail + 0.01], [0, nose - 0.014], [-0.008, nose]),
    bumpers: kit.group(bumper(tail - 0.004, tail + 0.02), bumper(nose - 0.034, nose - 0.016)),
    covers: onFlanks(kit, cover, hub, 0, side),
    labels: label,
    port: testPort(kit, tail - 0.004),
    ...(kit.isNear && {
      gills: kit.group(...[-0.008, -0.018].map((y) => onFlanks(kit, louvre, (from + to) / 2, y, side))),
      screws: kit.group(...[from + 0.005, to - 0.005].map((x) => onFlanks(kit, screw(kit), x, 0.4 * girth, side))),
    }),
  };
}

const MAKES = { moulded, canister, armoured };

export function addHousing(kit: HardKit, tool: Tool): void {
  for (const [name, shape] of Object.entries(MAKES[tool.housing](kit, tool)))
    kit.part(name, shape.move(0, axisHeight(tool), 0));
}
