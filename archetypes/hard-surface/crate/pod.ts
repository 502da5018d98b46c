// A pressure pod: a round-ended shell that splits along its flange, in square hoops that let it stack.
import { mix, radians, ringAt, shares, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { accent, brass, type Piece, trim, weathered } from '../finish.js';
import { gauge, graded, lamp } from '../fittings.js';
import { type HardKit, spaced, upright } from '../forms.js';
import { BADGE, CARGO } from '../labels.js';
import { pad, rounded, sideCasting, skin, turnedX } from '../moulded.js';
import { DIALS } from '../screens.js';
import { screw, slot } from '../seams.js';
import { smallStud, sticker } from '../services.js';
import { type Body, type Build, type Form, GAP, type Parts, STRAP, spansOf } from './body.js';
import { grip, purgeValve, sealAt } from './hardware.js';

const FLANGE = { width: 0.036, thickness: 0.024 };
/** How far a hoop stands above the shell, and a handle beyond the flange. */
const [HOOP, HANDLE] = [0.032, 0.05];
/** The ends are flatter than half spheres. */
const DISH = 0.75;
/** The radius of an end's boss, as a share of the shell's. */
const BOSS = 0.52;
/** How far a tread stands proud of its hoop. */
const TREAD = 0.0015;

const radiusOf = ({ depth }: Body): number => depth / 2;
/** X of the middle of the +X end's curve. */
const shoulderOf = (body: Body): number => body.length / 2 - HANDLE - DISH * (radiusOf(body) + FLANGE.width);

const onShell = (radius: number, degrees: number): Vec2 => [
  radius * Math.cos(radians(degrees)),
  radius * Math.sin(radians(degrees)),
];

/** Steps in a quarter circle of the shell. */
const stepsOf = (kit: HardKit, { latches }: Body): number =>
  kit.byTier(2, 4, graded(kit, 5, latches.length > 2 ? 7 : 9), 16);

/** The plan from x = 0 round to the +X end, through a profile of (radius, y). With `end`, only the curve. */
function quarter(kit: HardKit, body: Body, edge: number, profile: Vec2[], part: 'all' | 'end' = 'all'): Piece {
  const ring = (radius: number, y: number): Vec3[] => {
    const end = shares(stepsOf(kit, body)).map((share): Vec2 => {
      const [x, z] = onShell(radius, 90 * share);
      return [shoulderOf(body) + DISH * x, z];
    });
    return ringAt(part === 'end' ? end : [...end, [0, radius]], y);
  };
  return skin(kit, edge, profile, ring, false);
}

/** The profile of a dome from just above y = 0 to its crown. */
const domeOf = (kit: HardKit, body: Body): Vec2[] =>
  shares(stepsOf(kit, body)).map(
    (share): Vec2 => (share < 1 ? onShell(radiusOf(body), 3 + 87 * share) : [0, radiusOf(body)]),
  );

/** A quarter of the +X end, above y = 0 and toward +Z, through a profile of (radius, x) that runs toward the axis. */
function head(kit: HardKit, body: Body, edge: number, profile: Vec2[]): Piece {
  const [radius, arc] = [radiusOf(body), domeOf(kit, body)];
  // Its foot stays within the flange all the way to the axis.
  const ring = (out: number, x: number): Vec3[] =>
    arc.map(([z, y]) => [shoulderOf(body) + x, mix(arc[0][1], y, out / radius), (z * out) / radius]);
  return skin(kit, edge, profile, ring, false);
}

/** The dished end, and the cast boss that closes it. */
function endOf(kit: HardKit, body: Body): Piece {
  if (kit.isFar) return quarter(kit, body, 0, domeOf(kit, body), 'end');
  const radius = radiusOf(body);
  const dish = shares(kit.byTier(2, 2, 5, 12)).map((share): Vec2 => {
    const [out, along] = onShell(radius, 62 * share);
    return [out, DISH * along];
  });
  const face = DISH * radius - 0.004;
  const boss = head(kit, body, kit.isNear ? 0.006 : 0, [
    [BOSS * radius, 0.56 * radius],
    [BOSS * radius, face],
    [0, face],
  ]);
  return kit.group(weathered(head(kit, body, 0, dish), 0.79, 0.25), trim(weathered(boss, 0.6)));
}

/** The front of the upper half's straight part, about y = 0. */
const barrel = (kit: HardKit, body: Body): Piece =>
  kit.sheet(domeOf(kit, body).map(([z, y]) => [-1, 1].map((end): Vec3 => [end * shoulderOf(body), y, z])));

/** The round of a hoop, as (z, y), from the top of its flat front to its flat top. */
function shoulder(kit: HardKit, { reach, joint, latches }: Body, flat: number): Vec2[] {
  const round = joint - flat;
  const most = round < 0.1 ? 3 : latches.length > 2 ? 6 : 8;
  return shares(kit.byTier(1, 2, most, 16)).map((share) => {
    const [z, y] = onShell(round, 90 * share);
    return [reach - round + z, flat + y];
  });
}

/** The height of a lid hoop's flat front. */
const lidFlatOf = ({ joint }: Body): number => 0.3 * joint;

/** The rubber strip over a lid's hoop, on which the next crate stands. */
function tread(kit: HardKit, body: Body): Piece {
  const round = shoulder(kit, body, lidFlatOf(body));
  const over = [...round, ...round.map(([z, y]): Vec2 => [-z, y]).reverse()];
  const rows = over.map(([z, y]) => [-0.013, 0.013].map((x): Vec3 => [x, y, z + (TREAD * z) / body.reach]));
  return kit.sheet(rows).surface('rubber');
}

/** Half a hoop, above y = 0, whose flat front is `flat` tall. */
function hoop(kit: HardKit, body: Body, flat: number): Piece {
  const [radius, { reach, joint }] = [radiusOf(body), body];
  const inner = kit.isFar
    ? []
    : [...[70, 35].map((degrees) => onShell(radius - 0.008, degrees)), [radius - 0.008, GAP + 0.002]];
  const half: Vec3[] = [
    ...inner.map(([z, y]): Vec3 => [z, y, 0]),
    [reach, GAP + 0.002, 0.008],
    ...(kit.isFar ? [[reach, joint, 0] as const] : shoulder(kit, body, flat).map(([z, y]): Vec3 => [z, y, 0])),
  ];
  const outline = rounded(kit, 0, ...half, ...half.map(([z, y, setback]): Vec3 => [-z, y, setback]).reverse());
  return accent(weathered(sideCasting(kit, outline, 0.8 * STRAP, 0.007), 0.6));
}

/** Sets a part that lies as a `sign` does on the lid, `degrees` up from the front. */
function onLid(body: Body, shape: Piece, x: number, degrees: number): Piece {
  const [z, y] = onShell(radiusOf(body), degrees);
  return shape.turn('x', 90 - degrees).move(x, body.joint + y, z);
}

function lidTrim(kit: HardKit, body: Body): Piece[] {
  const radius = radiusOf(body);
  return spansOf(body).flatMap(({ x, width }, at) => {
    const wide = Math.min(width - 0.14, 1.3 * radius);
    const label = sticker(kit, at ? BADGE : CARGO[body.label], radius, at ? wide / 2 : wide);
    const cluster = kit.group(
      trim(pad(kit, [0.086, 0.086, 0.042], 0.008, 0.005, 0.024)),
      gauge(kit, 0.036, DIALS[body.label % 2]).move(0, 0.008, 0),
    );
    return [
      // A coarser shell would leave it standing clear.
      ...(kit.isNear ? [label.turn('x', -33).move(x - 0.05, body.joint, 0)] : []),
      ...(at ? [] : [onLid(body, cluster, x + width / 2 - 0.062, 30)]),
      onLid(body, at || body.ribbedLid ? purgeValve(kit) : lamp(kit, 0.13, 0.032).move(0, -0.003, 0), x, 68),
    ];
  });
}

function marks(kit: HardKit, body: Body): Piece[] {
  const { joint, latches, reach } = body;
  const radius = radiusOf(body);
  const [outer] = latches.slice(-1);
  const bead = turnedX(kit, 64, 0, [radius, -0.012], [radius + 0.006, 0], [radius, 0.012]);
  const swages = spansOf(body).flatMap(({ x, width }) =>
    spaced(body.ribbedWalls ? 5 : 2, body.ribbedWalls ? width / 5 : width - 0.05).map((along) =>
      bead.move(x + along, joint, 0),
    ),
  );
  const onHoop = (piece: Piece, z: number, y: number): Piece =>
    upright(piece)
      .turn('y', 90)
      .move(outer + 0.4 * STRAP, joint + y, z);
  const round = shoulder(kit, body, lidFlatOf(body));
  const onBoss = (piece: Piece, degrees: number): Piece => {
    const [z, y] = onShell(0.76 * BOSS * radius, degrees);
    return piece.turn('z', -90).move(shoulderOf(body) + DISH * radius - 0.004, joint + y, z);
  };
  return [
    ...[-68, -35, 35, 68].map((degrees) => onBoss(screw(kit, 0.009), degrees)),
    ...round
      .filter((_, at) => at % 4 === 2 && at > 2)
      .flatMap(([z, y]) => [-1, 1].map((side) => onHoop(screw(kit, 0.007), side * 0.93 * z, 0.93 * y))),
    // Only the tub is swaged: the lid carries the labels.
    ...swages.map((swage) =>
      swage.each((vertex) => {
        vertex.y = Math.min(vertex.y, joint - 0.02);
      }),
    ),
    ...[-1, 1].flatMap((side) => [
      onHoop(slot(kit, 0.034, 0.034), side * (reach - 0.05), 0.05 - joint),
      onHoop(screw(kit, 0.008), side * (reach - 0.024), 0.07),
      onHoop(screw(kit, 0.008), side * (reach - 0.024), -0.07),
    ]),
  ];
}

function build(kit: HardKit, body: Body): Build {
  const { joint, latches, length } = body;
  const radius = radiusOf(body);
  const [rim, back, face] = [radius + FLANGE.width, GAP + FLANGE.thickness, kit.isFar ? 0 : GAP];
  const upper = (piece: Piece): Piece => piece.move(0, joint, 0);
  const lower = (piece: Piece): Piece => piece.mirror('y').move(0, joint, 0);
  const end = endOf(kit, body);
  const lip: Vec2[] = [
    [radius - 0.03, face],
    [rim, face],
    [rim, back],
    [radius - 0.012, back],
  ];
  const flange = weathered(quarter(kit, body, 0.006, lip.slice(kit.isFar ? 1 : 0)), 0.6);
  const lining = quarter(kit, body, 0, [[0, 0.8 * radius], onShell(0.84 * radius, 50), [radius - 0.028, GAP]]).surface(
    'rubber',
  );
  const half = (name: string, set: (piece: Piece) => Piece, flat: number, sunk = 0): Parts => {
    const hoops = latches
      .filter((x) => x >= 0)
      .map((x) => set(hoop(kit, body, flat).scale(1, 1 - sunk / joint, 1)).move(x, 0, 0));
    return {
      [`${name}-ends`]: ['corners', set(end)],
      [`${name}-flange`]: ['corners', set(flange)],
      [`${name}-hoops`]: ['ends', ...hoops.slice(-1)],
      [`${name}-middle-hoop`]: ['once', ...hoops.slice(0, -1)],
      [`${name}-lining`]: ['corners', ...(kit.isFar ? [] : [set(lining)])],
    };
  };
  const straight = weathered(barrel(kit, body), 0.7, 0.15);
  // The lower hoops are squarer, to carry the latches and to stand steady.
  const [onTub, onTop] = [
    half('tub', lower, Math.max(0.165, 0.72 * joint)),
    half('lid', upper, lidFlatOf(body), TREAD),
  ];
  const plain = { tub: lower(straight), lid: upper(straight), marks: () => marks(kit, body) };
  const tip = length / 2 - HANDLE;
  if (kit.isFar) {
    const tab = trim(kit.box(HANDLE + 0.04, 0.02, 0.17)).move(tip + 0.005, joint - 0.017, 0);
    return { ...plain, onTub: { ...onTub, handles: ['ends', tab] }, onLid: onTop };
  }
  const handle = grip(kit, HANDLE + 0.03)
    .turn('x', 90)
    .turn('y', 90)
    .move(tip - 0.04, joint - GAP - FLANGE.thickness / 2, 0);
  const treads = (kit.isNear ? latches : []).map((x) => upper(tread(kit, body)).move(x, 0, 0));
  const bolts = (kit.isNear ? [10, 29, 48] : []).map((degrees) => {
    const [x, z] = onShell(radius + FLANGE.width / 2, degrees);
    return brass(smallStud(kit, 0.01)).move(shoulderOf(body) + DISH * x, joint + back, z);
  });
  return {
    ...plain,
    onTub: {
      ...onTub,
      gasket: ['corners', quarter(kit, body, 0, sealAt(rim - 0.011, joint)).surface('rubber')],
      handles: ['ends', handle],
    },
    onLid: {
      ...onTop,
      treads: ['once', ...treads],
      'lid-trim': ['once', ...lidTrim(kit, body)],
      bolts: ['corners', ...bolts],
    },
  };
}

export const pressurePod: Form = {
  measure(length, stream) {
    const radius = 0.11 + length * stream.between(0.07, 0.12);
    const latches = length < 1.4 ? spaced(2, 0.62 * length - 0.14) : spaced(3, 0.29 * length);
    return {
      length,
      depth: 2 * radius,
      height: 2 * (radius + HOOP),
      joint: radius + HOOP,
      latches,
      reach: radius + FLANGE.width + 0.006,
    };
  },
  build,
  grip: ({ length, joint }) => [length / 2 - 0.01, joint - GAP - FLANGE.thickness / 2, 0],
};
