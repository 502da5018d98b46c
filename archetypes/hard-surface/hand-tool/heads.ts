// The working heads. Each is built along +X from the housing's nose, at the origin.
import { circle, TAU, times, type Vec2, type Vec3 } from '../../../src/authoring/index.js';
import { lit, type Piece, trim } from '../finish.js';
import { bolt, sidesOf, sign } from '../fittings.js';
import { BOTH_SIDES, type HardKit, lathe, latheX, radial, slab, upright } from '../forms.js';
import { WARNING } from '../labels.js';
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
  readonly fixed: Piece;
  readonly moving?: Piece;
  /** Apart, or the texels at their sunken rims would take the normals of what holds them. */
  readonly lenses?: Piece;
}

const SPIN = { position: [0, 0, 0], axis: [1, 0, 0] } as const;
const SAW = { x: 0.092, radius: 0.072, teeth: 18 };

/** The stepped gear case that every head starts with. */
const gearCase = (kit: HardKit): Piece =>
  (kit.isFar
    ? latheX(kit, 5, [0.027, -0.004], [0.02, 0.034], [0, 0.034])
    : latheX(kit, sidesOf(kit), [0.026, -0.004], [0.026, 0.016], [0.019, 0.021], [0.019, 0.034], [0, 0.034])
  ).surface('metal');

/** A fluted collar, to be tightened by hand. */
function chuck(kit: HardKit): Piece {
  if (kit.isFar) return latheX(kit, 5, [0, 0.028], [0.022, 0.038], [0, 0.1]).surface('rubber');
  const ring = (size: number, x: number, flute: number): Vec3[] =>
    circle(1, kit.isNear ? 20 : 8).map(([y, z], at) => {
      const radius = size - (kit.isNear && at % 2 ? flute : 0);
      return [x, y * radius, z * radius];
    });
  const sleeve = kit.loft([
    ring(0.017, 0.032, 0),
    ring(0.023, 0.04, 0.002),
    ring(0.023, 0.062, 0.002),
    ring(0.017, 0.069, 0),
  ]);
  const jaws = latheX(kit, sidesOf(kit, 12), [0.016, 0.066], [0.009, 0.086], [0, 0.086]);
  return kit.group(sleeve.surface('rubber'), jaws.surface('metal'));
}

function auger(kit: HardKit): Piece {
  if (kit.isFar) return latheX(kit, 4, [0.01, 0.07], [0.011, 0.2], [0, 0.22]).surface('metal');
  const [turns, steps] = [4, sidesOf(kit, 14)];
  const flight = times(turns * steps + 1, (at) => {
    const [share, angle] = [at / (turns * steps), (at / steps) * TAU];
    // It rises out of the shank, and sinks back in at the point.
    const crest = 0.0045 + 0.0105 * Math.min(1, 6 * share, 4 * (1 - share));
    const thread: Vec2[] = [
      [0.003, -0.008],
      [crest, -0.0016],
      [crest, 0.0016],
      [0.003, 0.008],
    ];
    return thread.map(
      ([radius, x]): Vec3 => [0.096 + 0.102 * share + x, radius * Math.cos(angle), radius * Math.sin(angle)],
    );
  });
  const shank = latheX(kit, steps, [0.0062, 0.082], [0.0062, 0.205], [0, 0.222]);
  return kit.group(shank, kit.loft(flight, { open: true })).surface('metal');
}

/** A hollow barrel with a toothed crown, and a pilot down its middle. */
function corer(kit: HardKit): Piece {
  if (kit.isFar) return latheX(kit, 6, [0, 0.075], [0.028, 0.095], [0.028, 0.2], [0, 0.2]).surface('metal');
  const barrel = latheX(
    kit,
    sidesOf(kit),
    [0.007, 0.082],
    [0.026, 0.096],
    [0.026, 0.172],
    [0.029, 0.176],
    [0.029, 0.19],
    [0.021, 0.19],
    [0.021, 0.14],
    [0, 0.14],
  );
  const tooth = slab(kit, 0.0056, [0.186, -0.007], [0.204, -0.007], [0.195, 0.006], [0.186, 0.007]).move(0, 0, 0.0245);
  const pilot = latheX(kit, sidesOf(kit, 12), [0.0045, 0.138], [0.0045, 0.208], [0, 0.22]);
  return kit.group(barrel, pilot, ...radial(tooth, 'x', 8)).surface('metal');
}

function axleNuts(kit: HardKit, radius: number, x: number, z: number): Piece[] {
  if (!kit.isNear) return [];
  const nut = bolt(kit, radius).surface('metal');
  return BOTH_SIDES.map((side) => nut.turn('x', 90 * side).move(x, 0, z * side));
}

const onDisc = (radius: number, turns: number): Vec2 => [
  SAW.x + radius * Math.cos(turns * TAU),
  radius * Math.sin(turns * TAU),
];

function saw(kit: HardKit): HeadParts {
  const teeth = times(SAW.teeth, (at) => [
    onDisc(SAW.radius - 0.009, at / SAW.teeth),
    onDisc(SAW.radius, (at + 0.2) / SAW.teeth),
  ]);
  const smooth = kit.isFar ? 7 : 16;
  const blade = slab(
    kit,
    0.005,
    ...(kit.isNear ? teeth.flat() : times(smooth, (at) => onDisc(SAW.radius - 0.002, at / smooth))),
  );
  const spans = kit.count(3, 14);
  const arc = times(spans + 1, (at) => onDisc(SAW.radius + 0.009, 0.13 + (0.46 * at) / spans));
  const hood = slab(kit, 0.02, ...arc, [SAW.x - 0.008, 0.02]);
  if (kit.isFar) return { fixed: kit.group(gearCase(kit), hood), moving: blade.surface('metal') };
  const arm = slab(kit, 0.032, [0.02, -0.018], [SAW.x, -0.013], [SAW.x, 0.013], [0.02, 0.018]);
  const hub = upright(lathe(kit, sidesOf(kit), [0, -0.02], [0.019, -0.02], [0.019, 0.02], [0, 0.02])).move(SAW.x, 0, 0);
  const nuts = axleNuts(kit, 0.009, SAW.x, 0.02);
  const warnings = [0, 180].map((turn) =>
    upright(sign(kit, WARNING, 0.026, 0.001))
      .move(0, 0.052, 0.01)
      .turn('y', turn)
      .move(SAW.x - 0.012, 0, 0),
  );
  return {
    fixed: kit.group(gearCase(kit), hood, trim(arm), ...warnings),
    moving: kit.group(blade, hub, ...nuts).surface('metal'),
  };
}

/** Two hooked jaws on one pin, closed by a ram. */
function shears(kit: HardKit): HeadParts {
  const outline: Vec2[] = kit.isFar
    ? [
        [0.05, -0.026],
        [0.125, 0.015],
        [0.192, 0.02],
        [0.125, 0.054],
      ]
    : [
        [0.05, -0.026],
        [0.062, -0.03],
        [0.108, 0.001],
        [0.122, 0.019],
        [0.15, 0.028],
        [0.192, 0.017],
        [0.17, 0.043],
        [0.128, 0.052],
        [0.092, 0.034],
      ];
  const jaw = slab(kit, 0.011, ...outline)
    .move(0, 0, 0.006)
    .surface('metal');
  const fork = trim(
    slab(kit, 0.036, [0.028, -0.024], [0.075, -0.019], [0.106, -0.012], [0.106, 0.012], [0.075, 0.019], [0.028, 0.024]),
  );
  const nuts = axleNuts(kit, 0.0105, 0.09, 0.018);
  return { fixed: kit.group(gearCase(kit), fork, jaw.turn('x', 180), ...nuts), moving: jaw };
}

function dish(kit: HardKit): HeadParts {
  const sides = kit.isFar ? 8 : sidesOf(kit, 26) + 4;
  if (kit.isFar) return { fixed: latheX(kit, sides, [0.02, -0.004], [0.022, 0.034], [0.07, 0.072], [0, 0.06]) };
  const bowl = latheX(
    kit,
    sides,
    [0.016, 0.03],
    [0.042, 0.042],
    [0.064, 0.062],
    [0.07, 0.063],
    [0.07, 0.074],
    [0.063, 0.074],
    [0.04, 0.052],
    [0, 0.042],
  );
  const round = sidesOf(kit, 12);
  const feed = latheX(kit, round, [0, 0.092], [0.0095, 0.096], [0.0095, 0.112], [0.006, 0.114]).surface('metal');
  const tip = lit(latheX(kit, round, [0.007, 0.112], [0.005, 0.119], [0, 0.121]));
  const stay = kit.rod([0.068, 0.064, 0], [0.104, 0.004, 0], 0.0026, kit.count(4, 8)).surface('metal');
  return { fixed: kit.group(gearCase(kit), bowl, feed, ...radial(stay, 'x', 3)), lenses: tip };
}

/** A hooded lens between two wound antennae. */
function probe(kit: HardKit): HeadParts {
  const sides = sidesOf(kit, 24);
  const whip = (y: number): Piece => {
    if (kit.isFar) return latheX(kit, 3, [0, 0.02], [0.009, 0.06], [0, 0.165]).move(0, y, 0);
    const coil = times(
      kit.isNear ? 5 : 2,
      (at): Vec2 => [at % 2 && kit.isNear ? 0.0062 : 0.008, 0.08 + at * (kit.isNear ? 0.007 : 0.028)],
    );
    const round = sidesOf(kit, 12);
    const mast = latheX(kit, round, [0.005, 0.04], [0.005, 0.075], ...coil, [0.003, 0.113], [0.003, 0.152]).surface(
      'metal',
    );
    return mast.move(0, y, 0);
  };
  const yoke = trim(
    slab(kit, 0.02, [0.022, -0.03], [0.036, -0.062], [0.05, -0.062], [0.05, 0.062], [0.036, 0.062], [0.022, 0.03]),
  );
  const whips = BOTH_SIDES.map((side) => whip(0.052 * side));
  if (kit.isFar) return { fixed: kit.group(latheX(kit, 6, [0.024, -0.004], [0.036, 0.09], [0, 0.09]), yoke, ...whips) };
  const hood = latheX(
    kit,
    sides,
    [0.017, 0.03],
    [0.028, 0.04],
    [0.028, 0.066],
    [0.036, 0.088],
    [0.031, 0.09],
    [0.023, 0.072],
  );
  const lens = lit(latheX(kit, sides, [0.025, 0.073], [0.015, 0.079], [0, 0.081]));
  const tip = lit(latheX(kit, sidesOf(kit, 12), [0, 0.146], [0.0055, 0.152], [0.0055, 0.158], [0, 0.164]));
  return {
    fixed: kit.group(gearCase(kit), hood.surface('rubber'), yoke, ...whips),
    lenses: kit.group(lens, ...BOTH_SIDES.map((side) => tip.move(0, 0.052 * side, 0))),
  };
}

const drill = (bit: (kit: HardKit) => Piece, width: number): HeadPlan => ({
  reach: 0.22,
  bulk: [0, width, width],
  rotor: SPIN,
  build: (kit) => ({ fixed: gearCase(kit), moving: kit.group(chuck(kit), bit(kit)) }),
});

export const HEAD_PLANS: Readonly<Record<Head, HeadPlan>> = {
  auger: drill(auger, 0.032),
  corer: drill(corer, 0.05),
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
