// The working heads. Each is built along +X from the housing's nose, at the origin.
import { hypot, mix, roundPath, smoothstep, TAU, times, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { accent, brass, lit, type Piece, steel, trim } from '../finish.js';
import { bolt, lens, sidesOf } from '../fittings.js';
import { BOTH_SIDES, type HardKit, radial, spaced, upright } from '../forms.js';
import { WARNING } from '../labels.js';
import { casting, knurled, rounded, turned, turnedX } from '../moulded.js';
import { GLOW, SCOPE } from '../screens.js';
import { screw, slot } from '../seams.js';
import { placard } from '../services.js';
import type { Head } from './tool.js';

export interface HeadPlan {
  /** How far it reaches from the nose, and where the work is done if that is elsewhere. */
  readonly reach: number;
  readonly focus?: number;
  /** The box that stands in for it: the x where it starts, its height and its width. */
  readonly bulk: Vec3;
  /** Where a part of it turns. */
  readonly rotor?: { readonly position: Vec3; readonly axis: Vec3 };
  build(kit: HardKit): HeadParts;
}

interface HeadParts {
  readonly fixed?: Piece;
  readonly moving?: Piece;
  /** Apart, or the texels at their sunken rims would take the normals of what holds them. */
  readonly lenses?: Piece;
  /** What is cut into it, for the maps alone. */
  readonly marks?: () => Piece[];
}

const SPIN = { position: [0, 0, 0], axis: [1, 0, 0] } as const;
const SAW = { x: 0.092, radius: 0.072, teeth: 26 };

/** The gear case that every head starts with, and the ring that locks it on. */
export function gearCase(kit: HardKit): Piece {
  const sides = sidesOf(kit, 26);
  const ring = knurled(
    kit,
    sides,
    0,
    30,
    [0.022, -0.004],
    [0.028, 0.001],
    [0.028, 0.011],
    [0.026, 0.013],
    [0.018, 0.014],
  );
  const cone = turned(kit, sides, 0, [0.022, 0.012], [0.021, 0.026], [0.017, 0.034], [0, 0.035]);
  return kit.group(brass(ring), trim(steel(cone))).turn('z', -90);
}

/** A fluted collar, to be tightened by hand. */
function chuck(kit: HardKit): Piece {
  const sides = sidesOf(kit, 26);
  const sleeve = knurled(
    kit,
    sides,
    0,
    14,
    [0.014, 0.033],
    [0.022, 0.039],
    [0.022, 0.061],
    [0.02, 0.064],
    [0.012, 0.065],
  );
  const jaws = turned(kit, sides, 0, [0.016, 0.062], [0.016, 0.072], [0.009, 0.086], [0, 0.087]);
  return kit.group(sleeve.surface('rubber'), steel(jaws)).turn('z', -90);
}

/** Half of a twist bit's section, as (turns, share of the radius, 1 in the flute). Points pair up to keep its edges keen. */
const FLUTE: Vec3[] = [
  [0, 1, 0],
  [0.012, 1, 0],
  [0.148, 1, 0],
  [0.16, 0.97, 0],
  [0.172, 0.9, 1],
  [0.33, 0.36, 1],
  [0.488, 0.92, 1],
];

function auger(kit: HardKit): Piece {
  if (kit.isFar) return turnedX(kit, 4, 0, [0.01, 0.07], [0.011, 0.2], [0, 0.22]).surface('metal');
  const [rows, radius] = [kit.isNear ? sidesOf(kit, 18) : 10, 0.0115];
  const section = kit.isNear ? FLUTE : [FLUTE[0], FLUTE[3], FLUTE[5]];
  const bit = kit.grid({
    columns: 2 * section.length,
    rows: rows + 2,
    wrap: true,
    point(vertex) {
      const [turns, out, dark] = section[vertex.column % section.length];
      const share = Math.min(1, vertex.row / rows);
      const angle = TAU * (turns + 0.5 * Math.floor(vertex.column / section.length) - 1.1 * share);
      // The flutes run out into the shank, and the point is ground to a cone across them.
      const fluted = mix(0.0062, radius * out, smoothstep(0, 0.14, share));
      const reach = fluted * [1, 0.93, 0][Math.max(0, vertex.row - rows)];
      const x = 0.083 + 0.128 * share + share * share * 0.85 * (radius - reach);
      vertex.moveTo([x, reach * Math.cos(angle), reach * Math.sin(angle)]);
      vertex.alpha = vertex.row > rows ? 0 : dark;
    },
  });
  return steel(bit);
}

/** A hollow barrel with a toothed crown, and a pilot down its middle. */
function corer(kit: HardKit): Piece {
  if (kit.isFar) return steel(turnedX(kit, 6, 0, [0, 0.075], [0.028, 0.095], [0.028, 0.2], [0, 0.2]));
  const sides = sidesOf(kit, 22);
  const barrel = turnedX(kit, sides, 0, [0.007, 0.084], [0.022, 0.092], [0.026, 0.099], [0.026, 0.176]);
  const crown = turnedX(
    kit,
    sides,
    0.0012,
    [0.025, 0.172],
    [0.029, 0.176],
    [0.029, 0.19],
    [0.021, 0.19],
    [0.02, 0.165],
    [0, 0.14],
  );
  const tooth = turnedX(kit, 6, 0, [0.0038, 0.188], [0.0036, 0.195], [0.0018, 0.2], [0, 0.201]).move(0, 0, 0.025);
  const pilot = turnedX(kit, 8, 0, [0.0045, 0.138], [0.0045, 0.208], [0, 0.22]);
  return kit.group(brass(crown), steel(kit.group(barrel, pilot, ...radial(tooth, 'x', kit.isNear ? 10 : 0))));
}

/** Two rows of ports, which clear a corer of its cuttings. */
const ports = (kit: HardKit): Piece[] =>
  [0.118, 0.15].flatMap((x, row) =>
    radial(
      slot(kit, 0.022, 0.005)
        .move(x, 0.026, 0)
        .turn('x', 30 * row),
      'x',
      6,
    ),
  );

function axleNuts(kit: HardKit, radius: number, x: number, z: number): Piece[] {
  if (!kit.isNear) return [];
  const nut = bolt(kit, radius).surface('metal');
  return BOTH_SIDES.map((side) => nut.turn('x', 90 * side).move(x, 0, z * side));
}

const onDisc = (radius: number, turns: number): Vec2 => [
  SAW.x + radius * Math.cos(turns * TAU),
  radius * Math.sin(turns * TAU),
];

/** The rings that cutting has scored in a blade's dark plate. Its teeth stay bright. */
function scoring(kit: HardKit): Piece {
  const rings = times(29, (at): Vec2 => [0.06 - 0.0015 * at, 0.0001 * (at % 2) + 0.0001]);
  return steel(upright(turned(kit, 64, 0, ...rings))).each((vertex) => {
    const out = hypot(vertex.x, vertex.y);
    vertex.alpha = out < 0.034 || out > 0.055 ? 1 : 0;
  });
}

function saw(kit: HardKit): HeadParts {
  const teeth = times(SAW.teeth, (at) => [
    onDisc(SAW.radius - 0.007, at / SAW.teeth),
    onDisc(SAW.radius, (at + 0.15) / SAW.teeth),
  ]);
  const smooth = kit.isFar ? 7 : 16;
  const rim = kit.isNear ? teeth.flat() : times(smooth, (at) => onDisc(SAW.radius - 0.002, at / smooth));
  const spans = kit.count(3, 14);
  const arc = times(
    spans + 1,
    (at): Vec3 => [...onDisc(SAW.radius + 0.009, 0.13 + (0.46 * at) / spans), at % spans ? 0 : 0.006],
  );
  const hood = accent(casting(kit, rounded(kit, 0.016, ...arc, [SAW.x - 0.012, 0.024]), 0.02, 0.003));
  const blade = steel(casting(kit, rim, 0.004, 0.0016));
  if (kit.isFar) return { fixed: hood, moving: blade };
  const arm = casting(
    kit,
    rounded(kit, 0.012, [0.02, -0.019, 0], [SAW.x + 0.012, -0.012], [SAW.x + 0.012, 0.012], [0.02, 0.019, 0]),
    0.032,
    0.003,
  );
  const boss = upright(turned(kit, sidesOf(kit, 18), 0, [0.018, 0.001], [0.018, 0.017], [0.015, 0.02], [0, 0.02])).move(
    SAW.x,
    0,
    0,
  );
  const warnings = [0, 180].map((turn) =>
    upright(placard(kit, WARNING, 0.022))
      .move(0, 0.056, 0.01)
      .turn('y', turn)
      .move(SAW.x - 0.008, 0, 0),
  );
  const round = (shape: Piece, radius: number, turns: number, z: number): Piece =>
    upright(shape)
      .move(0, radius, z)
      .turn('z', 360 * turns - 90)
      .move(SAW.x, 0, 0);
  return {
    fixed: kit.group(hood, trim(arm), ...warnings),
    moving: kit.group(blade, brass(boss), brass(boss).mirror('z'), ...axleNuts(kit, 0.008, SAW.x, 0.02)),
    marks: () => [
      ...times(4, (at) => round(slot(kit, 0.004, 0.026).turn('y', 20), 0.046, 0.66 + 0.125 * at, 0.002)),
      scoring(kit).move(SAW.x, 0, 0.0021),
      ...[0.17, 0.37, 0.46, 0.55].map((turns) => round(screw(kit, 0.0028), 0.071, turns, 0.01)),
      ...spaced(3, 0.008).map((x) => upright(slot(kit, 0.003, 0.014)).move(0.055 + x, 0, 0.016)),
    ],
  };
}

/** Two hooked jaws on one pin, closed by a pair of rams. */
function shears(kit: HardKit): HeadParts {
  const outline = rounded(
    kit,
    0.035,
    [0.048, -0.02, 0.005],
    [0.058, -0.034, 0.005],
    [0.108, -0.002, 0],
    [0.13, 0.026],
    [0.196, 0.012, 0.004],
    [0.164, 0.05],
    [0.106, 0.052],
    [0.08, 0.014],
  );
  const jaw = steel(casting(kit, outline, 0.011, 0.001)).move(0, 0, 0.006);
  // As it left the forge: all but the ground edge.
  const blank = rounded(
    kit,
    0.03,
    [0.1, 0.018, 0.004],
    [0.124, 0.035],
    [0.18, 0.026, 0.002],
    [0.16, 0.046],
    [0.112, 0.048],
  );
  const forged = trim(steel(kit.extrude(blank, { depth: 0.0118 })));
  const fork = casting(
    kit,
    rounded(kit, 0.012, [0.022, -0.02], [0.108, -0.015], [0.108, 0.015], [0.022, 0.02]),
    0.036,
    0.003,
  );
  const ram = kit
    .group(
      brass(turnedX(kit, sidesOf(kit, 12), 0, [0.004, 0.002], [0.007, 0.008], [0.007, 0.036], [0.003, 0.04])),
      steel(kit.rod([0.036, 0, 0], [0.056, 0, 0], 0.003, kit.count(4, 8))),
    )
    .move(0, -0.027, 0.006);
  return {
    fixed: kit.group(
      accent(fork),
      jaw.turn('x', 180),
      ...(kit.isFar ? [] : radial(ram, 'x', 2)),
      ...axleNuts(kit, 0.0095, 0.09, 0.018),
    ),
    moving: jaw,
    marks: () => [
      ...spaced(4, 0.008).map((x) => upright(slot(kit, 0.003, 0.016).turn('y', -24)).move(0.056 + x, 0, 0.018)),
      ...radial(forged.move(0, 0, 0.006), 'x', 2),
    ],
  };
}

function dish(kit: HardKit): HeadParts {
  const sides = kit.isFar ? 8 : sidesOf(kit, 28) + 4;
  if (kit.isFar) return { fixed: turnedX(kit, sides, 0, [0.02, -0.004], [0.022, 0.034], [0.07, 0.072], [0, 0.06]) };
  const back = turnedX(kit, sides, 0, [0.016, 0.03], [0.042, 0.042], [0.066, 0.065]);
  const rim = turnedX(kit, sides, 0, [0.064, 0.062], [0.07, 0.066], [0.07, 0.072], [0.066, 0.075], [0.061, 0.071]);
  const bowl = turnedX(kit, sides, 0, [0.063, 0.072], [0.04, 0.052], [0, 0.042]);
  const round = sidesOf(kit, 12);
  const feed = turnedX(kit, round, 0, [0, 0.092], [0.007, 0.094], [0.0095, 0.099], [0.0095, 0.11], [0.006, 0.114]);
  const stay = kit.rod([0.07, 0.064, 0], [0.104, 0.004, 0], 0.002, kit.count(4, 8));
  const rib = kit.sweep(
    [
      [0.0432, 0.004, 0],
      [0.0522, 0.04, 0],
      [0.0705, 0.061, 0],
    ],
    { radius: 0.0008, sides: 6, ends: 'open' },
  );
  return {
    fixed: kit.group(back, accent(rim), trim(steel(bowl)), brass(kit.group(feed, ...radial(stay, 'x', 3)))),
    lenses: lens(kit, round, 0.007, 0.008, GLOW).turn('z', -90).move(0.112, 0, 0),
    marks: () => [
      ...radial(brass(rib), 'x', 12),
      lit(turnedX(kit, sides, 0, [0.0425, 0.0546], [0.0405, 0.053])),
      lit(turnedX(kit, sides, 0, [0.022, 0.0481], [0.02, 0.0476])),
    ],
  };
}

/** A hooded lens between two wound antennae. */
function probe(kit: HardKit): HeadParts {
  const [sides, round] = [sidesOf(kit, 24), kit.byTier(3, 6, 10)];
  const corners: Vec3[] = [
    [0.022, 0.012, 0],
    [0.034, 0.052, 0],
    [0.08, 0.052, 0],
  ];
  const arm = kit.sweep(kit.isFar ? corners : roundPath(corners, 0.022, kit.count(1, 4)), {
    radius: 0.0062,
    sides: round,
    ends: 'open',
  });
  const turns = kit.tier === 'source' ? times(24, (at): Vec2 => [at % 2 ? 0.0072 : 0.0082, 0.079 + 0.0015 * at]) : [];
  const coil = turnedX(kit, round, 0, [0.005, 0.072], [0.0082, 0.077], ...turns, [0.0082, 0.116], [0.003, 0.122]);
  const mast = steel(turnedX(kit, round, 0, [0.003, 0.118], [0.0022, 0.152]));
  const whips = radial(kit.group(trim(arm), kit.group(brass(coil), mast).move(0, 0.052, 0)), 'x', 2);
  const hood = turnedX(kit, sides, 0, [0.016, 0.03], [0.027, 0.04], [0.032, 0.056], [0.033, 0.072]);
  const bezel = knurled(
    kit,
    sides,
    0,
    36,
    [0.026, 0.07],
    [0.034, 0.071],
    [0.036, 0.073],
    [0.036, 0.083],
    [0.033, 0.087],
    [0.028, 0.084],
    [0.023, 0.075],
  );
  const tip = lit(turnedX(kit, round, 0, [0, 0.148], [0.0036, 0.151], [0.0036, 0.16], [0, 0.164])).move(0, 0.052, 0);
  return {
    fixed: kit.group(hood, trim(steel(bezel)).turn('z', -90), ...whips),
    lenses: kit.group(lens(kit, sides, 0.025, 0.008, SCOPE).turn('z', -90).move(0.075, 0, 0), ...radial(tip, 'x', 2)),
    marks: () => radial(slot(kit, 0.01, 0.003).move(0.062, 0.0326, 0), 'x', 12),
  };
}

const drill = (bit: (kit: HardKit) => Piece, width: number, marks?: (kit: HardKit) => Piece[]): HeadPlan => ({
  reach: 0.22,
  bulk: [0, width, width],
  rotor: SPIN,
  build: (kit) => ({ moving: kit.group(chuck(kit), bit(kit)), marks: marks && (() => marks(kit)) }),
});

export const HEAD_PLANS: Readonly<Record<Head, HeadPlan>> = {
  auger: drill(auger, 0.032),
  corer: drill(corer, 0.05, ports),
  saw: {
    reach: SAW.x + SAW.radius,
    bulk: [0, 0.135, 0.024],
    rotor: { position: [SAW.x, 0, 0], axis: [0, 0, 1] },
    build: saw,
  },
  shears: { reach: 0.17, bulk: [0, 0.075, 0.03], rotor: { position: [0.09, 0, 0], axis: [0, 0, -1] }, build: shears },
  dish: { reach: 0.1, focus: 0.121, bulk: [0.025, 0.115, 0.115], build: dish },
  probe: { reach: 0.14, focus: 0.082, bulk: [0, 0.11, 0.045], build: probe },
};
